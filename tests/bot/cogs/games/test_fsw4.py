"""FSW4-AD through the real bot."""

import io
from random import Random

import pytest
from PIL import Image

from tests.support.fsw4 import ALIENS
from tests.support.messages import everything_in, labels, text_of


async def deployed(server, **settings):
    """Ann runs the Alien side and Bo the Imperial. It is the Aliens' first turn."""
    await server.start("fsw4", people=server.people[:2], **settings)
    await server.people[0].do("back Rationalist")
    await server.advance_to("give orders")
    return server.people[:2]


async def test_a_whole_live_game_by_buttons(server):
    await server.start("fsw4", options="map=small rounds=4 leaders")
    await server.people[0].choose(await server.people[0].slash("play"), "Ideology", "Rationalist")
    rng = Random(2)
    while (table := await server.table()).status != "finished":
        person = await server.awaited()
        panel = await person.click(server.posts()[-1], "Your move")
        if table.round == 3 and "Fight" in labels(panel):
            await server.restart()
        await person.muddle_through(panel, rng)
    for sign in ("Round 4 of 4", "• Build", "• Move", "• Convey", "🎲", "**Final score**"):
        assert sign in server.said()


async def test_by_post_an_attack_is_confirmed_with_its_odds_and_fought_in_one_message(server):
    ann, bo = await deployed(server, pace="post", options="map=small")
    for person in (ann, bo):
        await person.do("doctrine auto")
    game = (await server.table()).match.game
    start, target = next(
        (area, near)
        for area in game.chart.areas
        for near in game.chart.adjacent[area]
        if game.board.at(area, ALIENS) and any(game.side_of(piece.faction) for piece in game.board.at(near))
    )
    posts = len(server.posts())

    form = await ann.choose(await ann.click(await ann.slash("play"), "Move ships"), "From", start)
    panel = await ann.choose(await ann.choose(form, "Units", "All of them"), "To", target)
    assert "Your draft, private until you send it" in text_of(panel)
    assert "attack" not in everything_in(await bo.slash("board")) + everything_in(await bo.slash("hand"))
    confirmation = await ann.click(panel, "Fight")
    assert "Fought to the death, the attacker wins" in text_of(confirmation)
    assert len(server.posts()) == posts

    await ann.click(confirmation, "Send")
    (battle,) = server.posts()[posts:]
    assert f"**Battle at {target}**" in text_of(battle)
    assert "🎲" in text_of(battle)
    assert server.pinged() == []
    assert f"at {target}" in text_of(bo.dms[-1])


async def test_giving_orders_late_extends_the_clock(server):
    ann, _ = await deployed(server)
    await server.env.advance_time(290)
    draft = await ann.do("move D1 1 serpent to D2")
    assert text_of(draft).startswith("✅")
    await server.env.advance_time(110)
    assert "end their turn" not in server.shown()
    await server.env.advance_time(11)
    assert "• Move 1 Serpent from D1 to D2" in server.said()


async def test_a_doctrine_is_set_by_menus_and_shown_only_to_its_owner(server):
    ann, bo = await deployed(server)
    form = await bo.click(await bo.slash("orders"), "Set doctrine")
    form = await bo.click(await bo.click(form, "When to retreat…"), "Under 75%")
    await bo.click(await bo.choose(form, "Lose first", "Destroyer"), "Send")
    assert "lose Destroyer, then the cheapest first, retreat under a 75% chance" in text_of(await bo.slash("hand"))
    assert "75%" not in server.shown() + everything_in(await ann.slash("hand")) + everything_in(await ann.slash("log"))


@pytest.mark.pixels
async def test_the_board_opens_beside_the_panel_as_a_map_with_a_text_form(server):
    ann, _ = await deployed(server)
    panel = await ann.slash("play")
    board = await ann.click(panel, "Board")
    assert board.id != panel.id
    (picture,) = board.attachments
    assert "Alien alliance 21, Imperial alliance 18" in picture.description
    assert Image.open(io.BytesIO(await picture.read())).width == 800
    assert "Sol (5): 1 Fortress, 5 Reapers" in text_of(board) + text_of(await ann.click(board, "Next ▶"))


async def test_odds_anywhere_and_with_a_tables_options(server):
    ann, battle = server.people[0], {"attack": "1 destroyer", "defend": "1 destroyer"}
    assert "attacker wins 41.7%" in text_of(await ann.slash_in_dm("odds", **battle))
    assert "Did you mean Destroyer" in text_of(await ann.slash("odds", attack="1 destoyer", defend="1 frigate"))
    assert "no battles with dice" in text_of(await ann.slash("odds", ruleset="fourd", **battle))
    await deployed(server, options="tactical=attack")
    assert "attacker wins 72.2%" in text_of(await ann.slash("odds", **battle))


async def test_an_old_confirmation_does_not_roll_a_different_attack(server):
    ann, _ = await deployed(server, pace="post", options="map=small")
    confirmation = await ann.click(await ann.do("move B1 all to A1"), "Fight")
    await ann.do("undo; move C2 1 serpent to D2")
    assert "Things have changed" in text_of(await ann.click(confirmation, "Send"))
    assert "🎲" not in server.shown()


async def test_whoever_inherits_a_turn_gets_a_fresh_clock(server):
    await server.start("fsw4")
    ann = await server.advance_to("give orders")
    await server.env.advance_time(280)
    await ann.do("anyway concede")
    await server.env.advance_time(200)
    assert await server.awaited() is server.people[2]
    assert "end their turn" not in server.shown()
