"""The GM's overrides that every game has."""

import pytest

from tests.support.gm import bids, files_of, game_of, manager, suggested
from tests.support.messages import controls, everything_in, labels, text_of
from tests.support.server import Person


def commands(server, outsider):
    """In an order in which each works during 4D Space's first bid, with what it then announces."""
    user = {"user": outsider.member}
    return [
        ("gm move", {"what": "x", "from": "the row", "to": "ann"}, "from the row (1 → 0) to ann (0 → 1)"),
        ("gm set", {"what": "ann and bo", "value": "war"}, "ann and bo: peace → war"),
        ("gm deck draw", {"count": 2}, "Face up, and discarded"),
        ("gm deck stack", {"card": "y"}, "puts a card of their choice at the top"),
        ("gm deck shuffle", {"discards": True}, "shuffled with its discards"),
        ("gm void", {"player": "ann"}, "answered → awaited"),
        ("gm reopen", {}, "Asked again from the start"),
        ("gm ruling", {"text": "Ties go left"}, "**Ruling:** “Ties go left”"),
        ("gm whisper", {"player": "bo", "text": "psst"}, "Only bo hears it"),
        ("gm call bid", {"prize": "The moon"}, "Sealed bids, of up to 99"),
        ("gm call vote", {"question": "Tea?"}, "Yes or No?"),
        ("gm peek", {"at": "cy"}, "has seen all that cy holds"),
        ("gm extend", {"time": "1h30"}, "Time left: 5 minutes → 1 hour 35 minutes"),
        ("game pace", {"pace": "post"}, "Live → By post"),
        ("gm export", {"full": True}, "shows the GM every hand"),
        ("gm substitute", {"player": "cy"}, "A caretaker plays for cy"),
        ("gm substitute", {"player": "cy", **user}, "Will you take the seat of cy"),
        ("gm role add", user, "dee can now use /gm"),
        ("gm role remove", user, "dee can no longer use /gm"),
        ("gm role handover", user, "dee is now the GM"),
    ]


async def test_each_command_is_refused_to_a_player_and_works_for_the_gm_with_its_reason_announced(server):
    await server.start_bidding()
    await bids(server, 7)
    game = await game_of(server)
    cards = {"x": next(each for each in game.row if game.card(each).kind != "event"), "y": game.deck.cards[-1]}
    for name, options, result in commands(server, Person(server, "dee")):
        options = {key: cards.get(value, value) if isinstance(value, str) else value for key, value in options.items()}
        before, said, latest = await server.table(), server.said(), server.posts()[-1].id
        assert "Only this game's GM" in text_of(await server.people[1].slash(name, **options)), name
        assert (await server.table(), server.said()) == (before, said)
        assert text_of(await server.gm.slash(name, reason="why not", **options)).startswith("✅"), name
        news = "\n".join(text_of(post) for post in server.posts() if post.id > latest)
        assert result in news
        assert "Reason: “why not”" in news
    assert "psst" not in server.shown()
    assert any("psst" in text_of(message) for message in server.people[1].dms)
    assert "psst" not in everything_in(await server.people[0].slash("log"))
    assert "$7" not in text_of(server.posts()[-1])


async def test_the_commands_that_announce_nothing_at_first_are_refused_to_a_player_too(server):
    await server.start_bidding()
    ann = server.people[0]
    for name in ("gm rewind", "gm export"):
        reply = await ann.slash(name)
        assert ("Only this game's GM" in text_of(reply), reply.attachments, controls(reply)) == (True, [], [])
    assert "already has a game" in text_of(await ann.slash("gm import", file=("a.json", b"{}")))
    assert "needs Manage Server" in text_of(await ann.slash("gm role takeover"))
    for command, option in (("gm rewind", "to"), ("gm peek", "at"), ("gm move", "what"), ("gm deck stack", "card")):
        assert await suggested(ann, command, option) == []
        assert await suggested(server.gm, command, option)


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("void", {"player": "bo"}, "bo has no bid or answer standing"),
        ("deck draw", {"count": 21}, "too high"),
        ("deck shuffle", {"deck": "tarot"}, "Deck: discovery"),
        ("call vote", {"question": "Q", "choices": "tea, Tea"}, "spelled alike"),
        ("call bid", {"prize": "P", "players": "ann, zed"}, "“zed” is not a choice"),
        ("extend", {"time": "soon"}, "Try 2d, 36 hours or 1h30"),
        ("ruling", {"text": "x" * 1001}, "up to 1000 characters"),
        ("peek", {"at": "the future"}, "ann, bo, cy or the discovery deck"),
        ("rewind", {"to": "99"}, "1 move at most"),
    ],
)
async def test_a_bad_command_is_refused_with_its_cause_and_changes_nothing(server, name, options, reason):
    await server.start_bidding()
    before, said = await server.table(), server.said()
    assert reason in text_of(await server.gm.slash(f"gm {name}", **options))
    assert (await server.table(), server.said()) == (before, said)


async def test_a_void_bid_is_asked_for_again_with_a_full_clock_and_the_others_stand(server):
    await server.start_bidding()
    ann, _bo, cy = server.people
    await bids(server, 7, 2)
    await server.env.advance_time(200)
    dms = len(ann.dms)
    await server.gm.slash("gm void", player="ann")
    assert (len(ann.dms), server.pinged()) == (dms + 1, [ann])
    await server.env.advance_time(200)
    await cy.dm("1")
    await ann.dm("0")
    assert "bo pays $2" in server.said()


async def test_reopening_drops_every_answer_and_makes_the_old_buttons_stale(server):
    await server.start_bidding()
    ann = server.people[0]
    old = ann.request
    await bids(server, 7, 2)
    await server.gm.slash("gm reopen")
    assert (await server.table()).waiting == tuple((await game_of(server)).ring)
    assert "has closed" in text_of(await ann.click(old, "$1"))


async def test_a_card_is_stacked_and_dealt_with_its_targets_suggested(server):
    await server.start_bidding()
    game = await game_of(server)
    planet = next(card for card in reversed(game.deck.cards) if game.card(card).kind == "planet")
    assert planet in await suggested(server.gm, "gm deck stack", "card", planet)
    await server.gm.slash("gm deck stack", card=planet)
    assert planet not in server.shown()
    assert "bo" in await suggested(server.gm, "gm deck draw", "to")
    await server.gm.slash("gm deck draw", to="bo")
    assert planet in text_of(await server.people[1].slash("hand"))
    assert await suggested(server.gm, "gm move", "from", what=planet) == ["bo", "the deck"]
    await server.gm.slash("gm deck stack", card=planet)
    assert "now knows that it is not there" in text_of(server.posts()[-1])


async def test_a_called_bid_and_vote_run_beside_the_game_sealed_and_survive_a_restart(server):
    await server.start_bidding()
    ann, bo, cy = server.people
    assert await suggested(server.gm, "gm call bid", "players", "ann, ") == ["ann, bo", "ann, cy"]
    await server.gm.slash("gm call bid", prize="@everyone **the moon**", most=5, players="ann, cy")
    await ann.click(ann.request, "4")
    await server.restart()
    assert "ann 4" not in server.shown()
    await cy.click(cy.request, "2")
    assert "ann 4, cy 2. **ann is highest.**" in text_of(server.posts()[-1])
    assert "@everyone" not in server.shown()

    await server.gm.slash("gm call vote", question="Snack?", choices="tea, cake")
    assert labels(bo.request)[:3] == ["tea", "cake", "Abstain"]
    for person, choice in ((ann, "cake"), (bo, "cake"), (cy, "abstain")):
        await person.slash("vote", choice=choice)
    assert "cake 2 (ann and bo); Abstain 1 (cy). **cake wins.**" in text_of(server.posts()[-1])
    assert [prompt.title for prompt in (await server.table()).match.prompts()] == ["bid for first pick"]


async def test_a_peek_shows_the_gm_a_secret_and_tells_the_table_only_that_it_happened(server):
    await server.start_bidding()
    await bids(server, 7)
    assert "Bid: $7" in text_of(await server.gm.slash("gm peek", at="ann"))
    assert "$7" not in text_of(server.posts()[-1])
    reply, cards = await server.gm.slash("gm peek", at="discovery"), (await game_of(server)).deck.cards
    whole = (await files_of(reply)).get("txt", text_of(reply).replace("\\", "").encode()).decode()
    assert f"1. {cards[0]}\n" in whole
    assert f"{len(cards)}. {cards[-1]}" in whole
    assert "has seen the discovery deck" in text_of(server.posts()[-1])


async def test_a_gm_who_plays_is_named_when_they_override(server):
    await server.start(people=[*server.people, server.gm])
    await server.gm.slash("gm peek", at="bo")
    assert "**The GM, gm, peeks.**" in text_of(server.posts()[-1])


async def test_the_gm_learns_nothing_of_a_hand_or_a_window_in_silence(server):
    await server.start("bazaar")
    await server.gm.slash("gm set", what="tolls", value="yes")
    await server.advance_to("bid for the last")
    while not (await server.table()).match.prompts()[0].anonymous:
        await server.gm.slash("gm advance")
    game = await game_of(server)
    lacking = next(each for seat, each in enumerate(server.people) if game.charms[seat] != game.pack.charms[0])

    async def probes():
        return [
            *[everything_in(await server.gm.slash("gm void", player=each.name)) for each in server.people],
            *[await suggested(server.gm, "gm act-as", "order", player=each.name) for each in server.people],
            await suggested(server.gm, "gm rewind", "to"),
            everything_in(await server.gm.slash("gm rewind")),
            await files_of(await server.gm.slash("gm export")),
            everything_in(await server.gm.slash("game list")),
            everything_in(await server.others(lacking)[0].slash("catchup")),
            everything_in(await server.others(lacking)[0].slash("undo")),
        ]

    before = await probes()
    await lacking.dm("pass")
    assert await probes() == before
    assert before[3:6] == [[], [], []]
    assert "pass" not in everything_in(await server.gm.slash("gm peek", at=lacking.name)).casefold()
    assert "❌" in text_of(await server.gm.slash("gm act-as", player=lacking.name, order="object"))
    assert f"may have shown the GM what {lacking.name} holds" in text_of(server.posts()[-1])


async def test_a_co_gm_has_the_powers_but_cannot_change_who_has_them(server):
    dee = Person(server, "dee")
    await server.open()
    await server.gm.slash("gm role add", user=dee.member)
    assert f"with <@{dee.id}>" in text_of(server.posts()[-1])
    await dee.slash("game start")
    await server.restart()
    await dee.slash("gm advance")
    assert "A co-GM moves the game on" in server.said()
    assert "you are a GM" in text_of(await dee.slash_in_dm("game list"))
    assert "cannot change who the GMs are" in text_of(await dee.slash("gm role handover", user=dee.member))
    await dee.slash("gm role remove", user=dee.member)
    assert "Only this game's GM" in text_of(await dee.slash("gm advance"))


async def test_a_server_manager_takes_over_and_the_old_gm_loses_the_powers(server):
    await server.start_bidding()
    staff = manager(server)
    await staff.slash(server.channel, "gm role takeover")
    assert "A server manager takes over as GM" in text_of(server.posts()[-1])
    assert "Only this game's GM" in text_of(await server.gm.slash("gm advance"))
    assert text_of((await staff.slash(server.channel, "gm advance")).response).startswith("✅")


async def test_fsw4s_pieces_money_and_leaders_can_be_corrected(server):
    await server.start("fsw4", people=server.people[:2], options="map=small leaders")
    await server.advance_to("give orders")
    (money,) = [each for each in await suggested(server.gm, "gm adjust", "what", player="ann") if "money" in each]
    await server.gm.slash("gm adjust", player="ann", what=money, amount=4)
    assert f"{money} 0 → 4" in text_of(server.posts()[-1])
    await server.gm.slash("gm set", what="production", value="yes")
    assert f"{money.removeprefix('money at ')}: $4" in text_of(await server.people[0].slash("play"))

    hive, serpent = money.removeprefix("money at "), {"what": "aliens serpent", "from": "supply"}
    area = (await suggested(server.gm, "gm move", "to", **serpent))[1]
    assert "Ships go in areas" in text_of(await server.gm.slash("gm move", to=hive, **serpent))
    before = len((await game_of(server)).board.at(area))
    await server.gm.slash("gm move", to=area, count=2, **serpent)
    assert len((await game_of(server)).board.at(area)) == before + 2
    await server.gm.slash("gm set", what="aliens leader's place", value=area)
    assert (await game_of(server)).board.leaders["aliens"].place == area


async def test_proliferations_bids_cards_and_marks_can_be_corrected(server):
    await server.start("sidereal")
    await server.gm.slash("gm advance")
    game = await game_of(server)
    seat = max(game.seats, key=game.ships)
    bidder, lot = server.people[seat], game.track("research")[0]
    await bidder.dm(f"max 2 on {lot.code}")
    move = {"what": lot.name, "from": "track", "to": "ann"}
    assert "Use /gm void first" in text_of(await server.gm.slash("gm move", **move))
    await server.gm.slash("gm void", player=bidder.name)
    assert (await game_of(server)).ships(seat) == game.ships(seat)
    await server.gm.slash("gm move", **move)
    assert lot.name in (await game_of(server)).players[0].teams
    flag = (await suggested(server.gm, "gm set", "what", "bo's upgraded"))[0]
    await server.gm.slash("gm set", what=flag, value="yes")
    assert any(card.upgraded for card in (await game_of(server)).players[1].cards)
