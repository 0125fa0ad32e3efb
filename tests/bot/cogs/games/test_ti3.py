"""Twilight Imperium through the real bot."""

import io
from random import Random

import pytest
from PIL import Image

from tests.support.gm import game_of, rewind
from tests.support.messages import everything_in, labels, menu, text_of

pytestmark = pytest.mark.pictures


async def launched(server, **settings):
    """Sol, Hacan and Letnev in a quick galaxy, about to pick strategy cards. Returns the people, Speaker first."""
    await server.start("ti3", options="galaxy=quick races=choose", **settings)
    people = []
    for race in ("Sol", "Hacan", "Letnev"):
        people.append(await server.awaited())
        await people[-1].do(race)
    for person in people:
        await person.choose(person.request, "Secret objective", (await game_of(server)).open_secrets[2])
    return people


async def next_up(server):
    """Whoever is awaited first, in a window too, with the prompt."""
    table = await server.table()
    prompt = table.match.prompts()[0]
    seats = table.match.awaited(prompt.id)
    return prompt, next((each for each in server.people if seats and each.id == table.players[seats[0]].user_id), None)


async def play_until(server, reached, rng):
    """By buttons alone."""
    while True:
        prompt, person = await next_up(server)
        if reached(prompt, await game_of(server)):
            return
        if person is None:
            await server.env.advance_time(13)
        else:
            await person.muddle_through(await person.slash("play"), rng)


async def pass_windows(server):
    while (found := await next_up(server))[0].anonymous:
        await (found[1].click(found[1].request, "Pass") if found[1] else server.env.advance_time(13))


async def test_two_full_rounds_with_a_three_agenda_council_by_dm(server):
    sol, hacan, letnev = people = await launched(server)
    for person, card in zip(
        people * 2, ("Political", "Trade", "Imperial", "Warfare", "Logistics", "Technology"), strict=True
    ):
        await person.do(card)
    async with server.arranging() as transaction:
        deck, slate = transaction.match.game.political_deck, ["Free Trade", "Minister of Policy", "Code of Honor"]
        deck.cards = slate + [name for name in deck.cards if name not in slate]
        transaction.match.game.announce("The political deck is stacked.")
    for person in people:
        await person.do("activate home; done; build 2 gf")
    await sol.do("political; allot")
    await pass_windows(server)
    await sol.do("order Minister of Policy, Free Trade, Code of Honor")

    # Building has left Sol 1 token, Hacan 2 and Letnev 1.
    for tokens, votes in (
        ({sol: 0, hacan: 1, letnev: 0}, {hacan: "Hacan"}),
        ({sol: 1, hacan: 1, letnev: 0}, {hacan: "for", sol: "for"}),
        ({letnev: 1}, {letnev: "against"}),
    ):
        await pass_windows(server)
        shown = server.said().count("Tokens committed")
        for person, number in tokens.items():
            assert "vote token" in text_of(person.request)
            assert server.said().count("Tokens committed") == shown
            await person.dm(str(number))
        assert server.said().count("Tokens committed") == shown + 1
        for person, vote in votes.items():
            await person.slash("vote", choice=vote)
    await pass_windows(server)
    assert [law.name for law in (await game_of(server)).laws] == ["Minister of Policy", "Free Trade"]
    five = next(iter((await game_of(server)).looking.values()))
    panel = await sol.slash("play")
    assert all(name in text_of(panel) for name in five)
    assert not any(name in server.shown() for name in five)

    await play_until(server, lambda _, game: game.round == 2, rng := Random(1))
    await server.restart()
    await play_until(server, lambda _, game: game.round == 3, rng)
    said = server.said()
    assert said.count("The Status Phase") == 2
    assert all(sign in said for sign in (" activates ", " builds ", " deploys", "A public objective is revealed"))


async def test_a_planet_is_settled_by_buttons_with_one_post_for_the_move(server):
    sol, *_ = people = await launched(server, pace="post")
    for person, card in zip(
        people * 2, ("Initiative", "Trade", "Imperial", "Warfare", "Logistics", "Technology"), strict=True
    ):
        await person.do(card)
    game = await game_of(server)
    form = await sol.click(await sol.click(server.posts()[-1], "Your move"), "Activate a system")
    nearest = next(option for option in menu(form, "System")["options"] if "in range" in option.get("description", ""))
    planet = game.pack.planets_on[game.systems[nearest["value"]].tile][0]
    panel = await sol.choose(form, "System", nearest["label"])
    posts = len(server.posts())
    panel = await sol.do("move 1 carrier with 2 gf, Admiral")
    assert len(server.posts()) == posts
    panel = await sol.click(panel, "Finish moving")
    form = await sol.click(await sol.choose(await sol.click(panel, "Land"), "Planet", planet), "All")
    await sol.click(form, "Send")
    assert f"takes **{planet}** with 2 ground forces" in server.said()


@pytest.mark.pixels
async def test_the_board_is_two_pictures_and_a_hand_is_private(server):
    sol, hacan, _ = await launched(server)
    await server.gm.slash("gm move", what="Direct Hit", to=f"{sol.name}'s hand", **{"from": "the action deck"})
    board = await hacan.slash("board")
    sizes = [Image.open(io.BytesIO(await each.read())).size for each in board.attachments]
    assert len(sizes) == 2
    assert "1 action card" in text_of(board)
    assert "Direct Hit" not in everything_in(board) + everything_in(await hacan.slash("hand")) + server.shown()
    assert "Direct Hit" in text_of(await sol.slash("hand"))


async def test_rules_finds_things_by_a_rough_name_and_says_whose_rule_it_is(server):
    ann = server.people[0]
    for query, found in {
        "sabotoge": "**Sabotage** (action card)",
        "hylar": "(red technology)",
        "admiral": "**Admiral** (the game's rule)",
        "vote tokens": "(a house rule)",
        "annexing": "(our ruling)",
        "jol nar": "Universities of Jol",
    }.items():
        assert found in text_of(await ann.slash("rules", query=query, ruleset="ti3"))


async def test_odds_away_from_a_table_come_from_every_game_that_knows_the_units(server):
    ann = server.people[0]
    both = text_of(await ann.slash_in_dm("odds", attack="1 cruiser", defend="1 destroyer"))
    assert "FSW4" in both
    assert "**Twilight Imperium 3:** the attacker wins 61.5%, the defender 23.1%, and both are wiped out 15.4%" in both
    assert "FSW4" not in everything_in(await ann.slash_in_dm("odds", attack="1 war sun", defend="2 dn"))


async def test_odds_start_from_a_system_and_either_side_can_be_replaced(server):
    sol, hacan, _ = await launched(server)
    game = await game_of(server)
    home = game.players[(await server.table()).seats_of(hacan.id)[0]].home
    assert "can bring nothing" in text_of(await sol.slash("odds", system=home))
    answer = text_of(await sol.slash("odds", system=home, attack="5 war sun"))
    assert "attacker wins 100.0%" in answer
    assert "2 carriers" in answer
    assert "Give both" in text_of(await sol.slash("odds", attack="1 cruiser"))


async def test_the_lobby_stays_short_and_reaches_every_option(server):
    await server.open("ti3", options="house_rules=off")
    gm, lobby = server.gm, server.posts()[-1]
    assert "Leaders" not in text_of(lobby)
    more = await gm.choose(lobby, "Change an option", "More options…")
    await gm.choose(await gm.choose(more, "Change an option", "Leaders: off"), "Leaders", "on")
    assert "32 tiles" in text_of(await gm.slash("game options", options="map=4p/abyz"))
    await gm.slash("game options", options="long_war distant_suns")
    settings = (await server.table()).settings
    assert (settings.leaders, settings.annexing, settings.points, settings.map) == (True, False, 14, "")
    assert "Distant Suns: on" in text_of(server.posts()[-1])


async def test_private_settings_neither_block_an_undo_nor_are_lost_to_it_and_a_rewind_says_so(server):
    sol, hacan, _ = await launched(server, pace="post")
    await sol.do("pick Trade")
    await hacan.do("rank Trade; hold dice")
    assert "Taken back: pick" in text_of(await sol.slash("undo"))
    assert "Rank the strategy cards" in str((await game_of(server)).standing)
    await rewind(server, "strategy")
    assert "standing orders have gone back" in text_of(hacan.dms[-1])


async def test_acting_for_a_player_does_not_show_the_gm_their_doctrine(server):
    sol, *_ = await launched(server)
    await sol.do("doctrine retreat 75")
    assert "75" not in everything_in(await server.gm.slash("gm act-as", player=sol.name, order="doctrine auto"))


async def test_caretakers_do_not_play_the_game_out_when_the_last_person_concedes(server):
    sol, hacan, letnev = await launched(server)
    for away in (hacan, letnev):
        await server.gm.slash("gm substitute", player=away.name)
    await sol.do("anyway concede")
    table = await server.table()
    assert (table.status, table.round) == ("paused", 1)
    await hacan.slash("back")
    await server.gm.slash("gm resume")
    assert await server.awaited() is hacan


async def test_a_practice_game_is_played_by_suggestion_with_a_hint_at_each_new_question(server):
    ann = server.people[0]
    await ann.slash("game practice", ruleset="ti3", level="basic")
    seen = ""
    while (await server.table()).round < 2:
        panel = await ann.slash("play")
        seen += text_of(panel)
        if "Suggest a move" not in labels(panel):
            await server.env.advance_time(13)
            continue
        await ann.click(await ann.click(panel, "Suggest a move"), "Send")
    assert "Imperial is a point a round" in seen + server.said()
    assert "ann takes **" in server.said()
