"""Computer seats, practice games and /orders, through the real bot."""

import pytest

from tests.support.server import controls, labels, menu


async def test_a_lobby_is_filled_with_computers_who_play_their_turns(server):
    ann = server.people[0]
    await server.open(people=[])
    assert "Only this game's GM" in (await ann.slash("game add-bot")).content
    assert "room for 8 more, so 9 cannot" in (await server.gm.slash("game add-bot", count=9)).content
    assert "Altair (bot) and Bellatrix (bot)" in (await server.gm.slash("game add-bot", count=2)).content
    await server.gm.click(server.posts()[-1], "Add a computer")
    assert "need a person" in (await server.gm.slash("game start")).content
    await server.gm.choose(server.posts()[-1], "Kick", "Bellatrix (bot)")
    await ann.slash("game join")
    await server.gm.slash("game start")
    await ann.dm("Hagglefolk")
    assert "Bid for first pick" in ann.request.content
    assert (await server.table()).waiting == (2,)
    assert "Answered: " in server.posts()[-1].content
    assert "<@-" not in server.said()
    assert "already started" in (await server.gm.slash("game add-bot")).content
    assert "computer player already" in (await server.gm.slash("gm substitute", player="Altair")).content


async def test_a_practice_game_is_finished_on_suggestions_with_each_hint_given_once(server):
    ann, hints = server.people[0], []
    panel = await ann.slash("game practice", ruleset="fourd", options="rounds=2")
    while (await server.table()).status == "running":
        panel = panel if "Suggest a move" in labels(panel) else await ann.slash("play")
        hints += [line for line in panel.content.splitlines() if line.startswith("💡")]
        suggestion = await ann.click(panel, "Suggest a move")
        assert suggestion.content.startswith("💡 The computer would play: ")
        panel = await ann.click(suggestion, "Send")
        if "Do it anyway" in labels(panel):
            panel = await ann.click(panel, "Do it anyway")
    assert "Final score" in server.said()
    assert len(hints) == len(set(hints)) >= 5
    await ann.click(server.posts()[-1], "Rematch")
    assert "ann, Altair (bot) and Bellatrix (bot)" in server.posts()[-1].content


async def test_practice_is_refused_where_it_cannot_be_played(server):
    ann = server.people[0]
    assert "server channel" in (await ann.slash_in_dm("game practice", ruleset="fourd")).content
    assert "3 to 7 players, not 0" in (await ann.slash("game practice", ruleset="fourd", players=0)).content
    await server.start_bidding()
    assert "already has a game" in (await ann.slash("game practice", ruleset="fourd")).content
    assert "💡" not in (panel := await ann.slash("play")).content
    assert "Suggest a move" not in labels(panel)


async def test_a_game_ends_when_its_last_person_concedes(server):
    ann = server.people[0]
    await ann.slash("game practice", ruleset="sidereal")
    await ann.do("any")
    await ann.do("anyway concede")
    assert "Only computer players are left" in server.said()
    assert (await server.table()).status == "finished"


async def test_a_person_takes_over_a_computers_seat_and_hears_of_its_orders(server):
    ann, bo, _ = server.people
    await ann.slash("game practice", ruleset="fourd")
    await ann.do("any")
    await ann.slash("gm substitute", player="Altair", user=bo.member)
    assert any("This seat has standing orders" in each.content for each in bo.dms)
    assert "When invaded, bid up to" in (await bo.slash("orders")).content
    assert (await server.table()).automated() == {2}


async def test_orders_are_given_by_buttons_with_the_bid_kept_private_and_revoked(server):
    await server.start_bidding()
    ann, bo, cy = server.people
    card, posted = (await server.table()).match.game.row[2], server.said()
    form = await ann.choose(await ann.click(ann.request, "Rank the row"), "Cards", card)
    assert f"Pick {card} (once, this round)" in (await ann.click(form, "Send")).content
    await ann.slash("orders", order="defend $4 anyone")
    await server.restart()
    listing = await ann.slash_in_dm("orders")
    assert f"1. Pick {card}" in listing.content
    assert "2. When invaded, bid up to $4" in listing.content
    assert (
        "You have none" in (await bo.click(await bo.click(await bo.slash("play"), "More…"), "Standing orders")).content
    )
    assert server.said() == posted
    assert "$4" not in (await server.gm.slash("gm act-as", player="ann", order="revoke 9")).content

    form = await ann.click(listing, "Revoke an order")
    actor, choices = ann.member.user, menu(form, "Orders")
    form = (await actor.select(form, ["defend"], custom_id=choices["custom_id"])).response
    assert "Revoked 1 standing order" in (await ann.click(form, "Send")).content
    for person, bid in ((ann, "1"), (bo, "0"), (cy, "0")):
        await person.do(bid)
    assert f"ann picks **{card}**" in server.said()
    assert "You have none" in (screen := await ann.slash("orders")).content
    assert len(controls(screen)) > 3


@pytest.mark.parametrize(("people", "outcome"), [(1, "Taken back"), (2, "another player has moved")])
async def test_a_computers_reply_bars_undo_only_if_another_person_plays(server, people, outcome):
    await server.open(people=server.people[:people])
    await server.gm.slash("game add-bot", count=3 - people)
    await server.gm.slash("game start")
    person = await server.advance_to("offer a deal")
    card = (await server.table()).match.game.held(2 if people == 2 else 1)[0].card
    await person.do(f"offer Altair $1 for {card}; no invasion")
    assert "Altair (bot) declines" in server.said()
    assert outcome in (await person.slash("undo")).content


async def test_a_hint_comes_back_with_its_question_after_an_undo(server):
    ann = server.people[0]
    panel = await ann.slash("game practice", ruleset="fourd")
    while "💡" not in panel.content or "deal" not in (await server.table()).match.prompts()[0].title:
        await ann.slash("gm advance")
        panel = await ann.slash("play")
    (hint,) = [line for line in panel.content.splitlines() if line.startswith("💡")]
    await ann.do("pass")
    assert hint in (await ann.slash("undo")).content


async def test_giving_an_order_does_not_empty_catchup(server):
    await server.start_bidding()
    for person, bid in zip(server.people, "021", strict=True):
        await person.do(bid)
    await server.people[0].do("defend $2")
    assert "Bids:" in (await server.people[0].slash("catchup")).content
