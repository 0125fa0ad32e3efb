"""FSW4-AD through the real bot."""

import io
from random import Random

import pytest
from PIL import Image

from rulesets.fsw4.display.pictures import Fsw4Pictures
from tests.support.fsw4 import ALIENS
from tests.support.messages import everything_in, labels, menu, text_of

pytestmark = pytest.mark.pictures


async def deployed(server, **settings):
    """Ann runs the Alien side and Bo the Imperial. It is the Aliens' first turn."""
    await server.start("fsw4", people=server.people[:2], **settings)
    await server.people[0].do("back Rationalist")
    await server.advance_to("give orders")
    return server.people[:2]


async def play_a_turn(person, panel, rng, before_fighting):
    """Build, take a system, attack once or else press whatever comes, and end the turn."""
    if suggested := label_from(panel, "Suggested build"):
        panel = await person.click(await person.click(panel, suggested), "Send")
    for placeholder in ("Take a system", "Attack with"):
        if label_from(panel, placeholder):
            panel = await person.choose(panel, placeholder, menu(panel, placeholder)["options"][0]["label"])
        if "Do it anyway" in labels(panel):
            panel = await person.click(panel, "Do it anyway")
    if fight := label_from(panel, "Fight at"):
        await before_fighting()
        await person.click(panel, fight)
    else:
        await person.muddle_through(panel, rng)


def label_from(message, beginning):
    return next((label for label in labels(message) if label.startswith(beginning)), None)


async def test_a_whole_live_game_by_buttons(server, monkeypatch):
    for picture in ("prompt", "news"):
        monkeypatch.setattr(Fsw4Pictures, picture, lambda *_: [])
    await server.start("fsw4", options="map=small rounds=2 leaders")
    await server.people[0].choose(await server.people[0].slash("play"), "Ideology", "Rationalist")
    rng, played, restarts = Random(2), set(), []

    async def restart_once():
        if not restarts:
            restarts.append(await server.restart())

    while (table := await server.table()).status != "finished":
        person, post = await server.awaited(), server.posts()[-1]
        panel = await person.click(post, "Your move")
        if table.round and table.stage not in played:
            played.add(table.stage)
            await play_a_turn(person, panel, rng, restart_once)
        elif ending := label_from(panel, "End"):
            if "Do it anyway" in labels(asked := await person.click(panel, ending)):
                await person.click(asked, "Do it anyway")
        else:
            await person.muddle_through(panel, rng)
    assert restarts
    for sign in ("Round 2 of 2", "• Build", "• Move", "• Convey", "🎲", "**Final score**"):
        assert sign in server.said()


async def test_by_post_an_attack_is_shown_with_its_odds_and_fought_in_one_message(server):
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

    form = await ann.choose(await ann.slash("play"), "Move a whole fleet", start)
    panel = await ann.choose(form, "To", target)
    assert "Your draft, private until you send it" in text_of(panel)
    assert "attack" not in everything_in(await bo.slash("board")) + everything_in(await bo.slash("hand"))
    assert "Fought to the death, the attacker wins" in text_of(panel)
    assert len(server.posts()) == posts

    await ann.click(panel, label_from(panel, f"Fight at {target}"))
    (battle,) = [post for post in server.posts() if "Battle at" in text_of(post)]
    assert len(server.posts()) <= posts + 1
    assert f"**Battle at {target}**" in text_of(battle)
    assert "🎲" in text_of(battle)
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


async def test_an_old_button_does_not_roll_a_different_attack(server):
    ann, _ = await deployed(server, pace="post", options="map=small")
    panel = await ann.do("move C1 all to D1")
    await ann.do("undo; move C2 1 serpent to D2")
    assert "Things have changed" in text_of(await ann.click(panel, label_from(panel, "Fight at")))
    assert "🎲" not in server.shown()


async def test_whoever_inherits_a_turn_gets_a_fresh_clock(server):
    await server.start("fsw4")
    ann = await server.advance_to("give orders")
    await server.env.advance_time(280)
    await ann.do("anyway concede")
    await server.env.advance_time(200)
    assert await server.awaited() is server.people[2]
    assert "end their turn" not in server.shown()
