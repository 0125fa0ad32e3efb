"""Computer seats, practice games and /orders, through the real bot."""

import pytest

from tests.support.messages import controls, everything_in, labels, menu, text_of


async def test_a_lobby_is_filled_with_computers_who_play_their_turns(server):
    ann = server.people[0]
    await server.open(people=[])
    assert "Only this game's GM" in text_of(await ann.slash("game add-bot"))
    assert "room for 8 more, so 9 cannot" in text_of(await server.gm.slash("game add-bot", count=9))
    assert "Altair (bot) and Bellatrix (bot)" in text_of(await server.gm.slash("game add-bot", count=2))
    await server.gm.click(server.posts()[-1], "Add a computer")
    assert "need a person" in text_of(await server.gm.slash("game start"))
    await server.gm.choose(server.posts()[-1], "Kick", "Bellatrix (bot)")
    await ann.slash("game join")
    await server.gm.slash("game start")
    await ann.dm("Hagglefolk")
    assert "bid for first pick" in text_of(ann.request)
    assert (await server.table()).waiting == (2,)
    assert "Answered: " in text_of(server.posts()[-1])
    assert "<@-" not in server.shown()
    assert "already started" in text_of(await server.gm.slash("game add-bot"))
    assert "computer player already" in text_of(await server.gm.slash("gm substitute", player="Altair"))


async def test_a_practice_game_is_finished_on_suggestions_with_each_hint_given_once(server):
    ann, hints = server.people[0], []
    panel = await ann.slash("game practice", ruleset="fourd", options="rounds=2", level="basic")
    while (await server.table()).status == "running":
        panel = panel if "Suggest a move" in labels(panel) else await ann.slash("play")
        hints += [line for line in text_of(panel).splitlines() if line.startswith("💡")]
        suggestion = await ann.click(panel, "Suggest a move")
        assert text_of(suggestion).startswith("💡 The computer would play: ")
        panel = await ann.click(suggestion, "Send")
        if "Do it anyway" in labels(panel):
            panel = await ann.click(panel, "Do it anyway")
    assert "Final score" in server.said()
    assert len(hints) == len(set(hints)) >= 5
    await ann.click(server.posts()[-1], "Rematch")
    assert "ann, Altair (bot) and Bellatrix (bot)" in text_of(server.posts()[-1])


async def test_practice_is_refused_where_it_cannot_be_played(server):
    ann = server.people[0]
    assert "server channel" in text_of(await ann.slash_in_dm("game practice", ruleset="fourd"))
    assert "3 to 7 players, not 0" in text_of(await ann.slash("game practice", ruleset="fourd", players=0))
    await server.start_bidding()
    assert "already has a game" in text_of(await ann.slash("game practice", ruleset="fourd", level="basic"))
    assert "💡" not in everything_in(panel := await ann.slash("play"))
    assert "Suggest a move" not in labels(panel)


async def test_a_game_ends_when_its_last_person_concedes(server):
    ann = server.people[0]
    await ann.slash("game practice", ruleset="sidereal", level="basic")
    await ann.do("any")
    await ann.do("anyway concede")
    assert "Only computer players are left" in server.said()
    assert (await server.table()).status == "finished"


async def test_a_person_takes_over_a_computers_seat_and_hears_of_its_orders(server):
    ann, bo, _ = server.people
    await ann.slash("game practice", ruleset="fourd", level="basic")
    await ann.do("any")
    await ann.slash("gm substitute", player="Altair", user=bo.member)
    await bo.slash("game join")
    assert any("This seat has standing orders" in text_of(each) for each in bo.dms)
    assert "When invaded, bid up to" in text_of(await bo.slash("orders"))
    assert (await server.table()).automated() == {2}


async def test_orders_are_given_by_buttons_with_the_bid_kept_private_and_revoked(server):
    await server.start_bidding()
    ann, bo, cy = server.people
    card, posted = (await server.table()).match.game.row[2], server.said()
    form = await ann.choose(await ann.click(ann.request, "Rank the row"), "Cards", card)
    assert f"Pick {card} (once, this round)" in text_of(await ann.click(form, "Send"))
    await ann.slash("orders", order="defend $4 anyone")
    await server.restart()
    listing = await ann.slash_in_dm("orders")
    assert f"1. Pick {card}" in text_of(listing)
    assert "2. When invaded, bid up to $4" in text_of(listing)
    assert "You have none" in text_of(
        await bo.click(await bo.click(await bo.slash("play"), "More…"), "Standing orders")
    )
    assert server.said() == posted
    assert "$4" not in everything_in(await server.gm.slash("gm act-as", player="ann", order="revoke 9"))

    form = await ann.click(listing, "Revoke an order")
    actor, choices = ann.member.user, menu(form, "Orders")
    form = (await actor.select(form, ["defend"], custom_id=choices["custom_id"])).response
    assert "Revoked 1 standing order" in text_of(await ann.click(form, "Send"))
    for person, bid in ((ann, "1"), (bo, "0"), (cy, "0")):
        await person.do(bid)
    assert f"ann picks **{card}**" in server.said()
    assert "You have none" in text_of(screen := await ann.slash("orders"))
    assert len(controls(screen)) > 3


@pytest.mark.parametrize(("people", "outcome"), [(1, "Taken back"), (2, "another player has moved")])
async def test_a_computers_reply_bars_undo_only_if_another_person_plays(server, people, outcome):
    await server.open(people=server.people[:people])
    await server.gm.slash("game add-bot", count=3 - people, level="basic")
    await server.gm.slash("game start")
    person = await server.advance_to("offer a deal")
    card = (await server.table()).match.game.held(2 if people == 2 else 1)[0].card
    await person.do(f"offer Altair $1 for {card}; no invasion")
    assert "Altair (bot) declines" in server.said()
    assert outcome in text_of(await person.slash("undo"))


async def test_a_hint_comes_back_with_its_question_after_an_undo(server):
    ann = server.people[0]
    panel = await ann.slash("game practice", ruleset="fourd", level="basic")
    while "💡" not in text_of(panel) or "deal" not in (await server.table()).match.prompts()[0].title:
        await ann.slash("gm advance")
        panel = await ann.slash("play")
    (hint,) = [line for line in text_of(panel).splitlines() if line.startswith("💡")]
    await ann.do("pass")
    assert hint in text_of(await ann.slash("undo"))


async def test_giving_an_order_does_not_empty_catchup(server):
    await server.start_bidding()
    for person, bid in zip(server.people, "021", strict=True):
        await person.do(bid)
    await server.people[0].do("defend $2")
    assert "Bids:" in text_of(await server.people[0].slash("catchup"))
