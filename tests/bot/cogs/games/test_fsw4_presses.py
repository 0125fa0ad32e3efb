"""How many presses FSW4-AD's moves take, and what they leave on the board.

Ann has the Aliens, Capitalists and Soviets, and Bo the Imperials, Goths and Aquarians. The Aquarians start with a
Cruiser, 2 Destroyers and 2 Frigates in each of A3 and B5, and the rest in B4. A Soviet fleet is in A2.
"""

from collections import Counter

import pytest

from rulesets.fsw4.display.pictures import Fsw4Pictures
from tests.support.fsw4 import ALIENS, AQUARIANS
from tests.support.messages import everything_in, labels, menu, text_of

A_FLEET = {"Cruiser": 1, "Destroyer": 2, "Frigate": 2}


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    for picture in ("prompt", "news"):
        monkeypatch.setattr(Fsw4Pictures, picture, lambda *_: [])


class Thumb:
    """It presses on the latest screen, finds a control by how its label begins, and counts."""

    def __init__(self, person, screen):
        self.person, self.screen, self.presses = person, screen, 0

    async def press(self, beginning):
        label = next(label for label in labels(self.screen) if label.startswith(beginning))
        self._saw(await self.person.click(self.screen, label))

    async def choose(self, placeholder, beginning):
        options = [option["label"] for option in menu(self.screen, placeholder)["options"]]
        wanted = next(label for label in options if label.startswith(beginning))
        self._saw(await self.person.choose(self.screen, placeholder, wanted))

    async def add(self, kind):
        self._saw(await self.person.step(self.screen, kind))

    def _saw(self, screen):
        self.screen = screen
        self.presses += 1


async def game_of(server):
    return (await server.table()).match.game


async def units(server, place, faction=AQUARIANS):
    return Counter(piece.unit for piece in (await game_of(server)).board.at(place, faction))


async def deployed(server, people=2):
    await server.start("fsw4", people=server.people[:people], pace="post")
    await server.people[0].do("back Rationalist")
    await server.advance_to("give orders")


async def pass_until(server, stage):
    while (await server.table()).stage != stage:
        await Thumb(await server.awaited(), server.posts()[-1]).press("Pass")


async def aquarian_panel(server):
    await deployed(server)
    await pass_until(server, "round 1, aquarians")
    bo = server.people[1]
    return Thumb(bo, await bo.click(server.posts()[-1], "Your move"))


async def test_picking_allies_keeping_a_deployment_and_passing_take_one_press_each(server):
    ann, bo, cy = server.people
    await server.start("fsw4")
    await Thumb(ann, server.posts()[-1]).press("Rationalist")
    assert (await game_of(server)).ideology == "Rationalist"
    for person in (cy, bo, ann):
        await person.click(server.posts()[-1], "Ready")
    assert (await server.table()).stage == "round 1, aliens"
    await Thumb(ann, server.posts()[-1]).press("Pass")
    game = await game_of(server)
    assert game.phase == game.order[1]


async def test_passing_from_the_post_asks_before_it_sends_a_draft(server):
    thumb = await aquarian_panel(server)
    await thumb.choose("Take a system", "Wezen")
    passing = Thumb(thumb.person, server.posts()[-1])
    await passing.press("Pass")
    assert "2 orders in your draft" in text_of(passing.screen)
    assert (await game_of(server)).phase == "aquarians"


async def test_a_whole_fleet_moves_in_two_presses(server):
    thumb = await aquarian_panel(server)
    await thumb.choose("Move a whole fleet", "From B5")
    await thumb.choose("To", "C5")
    assert thumb.presses == 2
    await thumb.press("End turn")
    assert (await units(server, "B5"), await units(server, "C5")) == ({}, A_FLEET)


async def test_a_whole_fleet_attacks_in_two_presses(server):
    thumb = await aquarian_panel(server)
    await thumb.choose("Attack with a whole fleet", "A2 from A3")
    await thumb.press("Fight at A2")
    assert thumb.presses == 2
    assert "1 Cruiser, 2 Destroyers, 2 Frigates from A3 to attack A2" in server.said()
    assert "**Battle at A2**" in server.said()


async def test_an_empty_system_is_taken_in_one_press_with_a_ship_fetched_to_carry_the_unit(server):
    thumb = await aquarian_panel(server)
    await thumb.choose("Take a system", "Wezen")
    assert thumb.presses == 1
    await thumb.press("End turn")
    assert (await units(server, "Wezen"), await units(server, "C5")) == ({"Reaper": 1}, {"Frigate": 1})


async def test_a_garrison_is_attacked_in_two_presses_with_troops_and_ferries_found(server):
    thumb = await aquarian_panel(server)
    await thumb.choose("Take a system", "Volga")
    await thumb.press("Fight at Volga")
    assert thumb.presses == 2
    assert "**Landing at Volga**: Aquarians (3 Reapers) against Soviets (3 Reapers)" in server.said()


async def test_a_turn_with_a_build_of_two_kinds_and_four_orders_takes_no_more_than_sixteen(server):
    await deployed(server)
    await pass_until(server, "round 2, aquarians")
    thumb = Thumb(server.people[1], server.posts()[-1])
    await thumb.press("Your move")
    await thumb.press("Build")
    for kind in ("Battleship", "Battleship", "Garganaught"):
        await thumb.add(kind)
    assert "$15 of your $22" in text_of(thumb.screen)
    await thumb.press("Send")
    await thumb.choose("Take a system", "Wezen")
    assert "$7 at Tide is unspent" in text_of(thumb.screen)
    await thumb.press("Do it anyway")
    await thumb.choose("Take a system", "Maia")
    for start, end in (("B5", "A4"), ("A3", "B3")):
        await thumb.choose("Move a whole fleet", f"From {start}")
        await thumb.choose("To", end)
    await thumb.press("End turn")

    assert thumb.presses == 14
    assert (await game_of(server)).phase != "aquarians"
    assert (await units(server, "Tide"))["Garganaught"] == 1
    assert (await units(server, "B3"))["Battleship"] == 2
    assert [await units(server, system) for system in ("Wezen", "Maia")] == [{"Reaper": 1}] * 2
    assert (await units(server, "A4"), await units(server, "B5"), await units(server, "A3")) == (A_FLEET, {}, {})


async def test_any_order_is_removed_in_one_press_and_an_old_menu_removes_no_other(server):
    thumb = await aquarian_panel(server)
    bo = thumb.person
    old = Thumb(bo, await bo.do("move A3 all to B3; move B5 all to C5; move B4 all to C4"))
    await Thumb(bo, await bo.slash("play")).choose("Remove an order", "1.")
    await old.choose("Remove an order", "1.")
    assert "Things have changed" in text_of(old.screen)
    await old.press("End turn")
    assert (await units(server, "A3"), await units(server, "C5")) == (A_FLEET, A_FLEET)


async def test_a_turn_is_planned_in_private_and_sent_in_two_presses_when_it_comes(server):
    await deployed(server)
    ann, bo, _ = server.people
    posts = server.shown()
    thumb = Thumb(bo, await bo.slash("play"))
    await thumb.press("Plan ahead: give orders for the Aquarians")
    await thumb.choose("Take a system", "Wezen")
    await thumb.choose("Move a whole fleet", "From B5")
    await thumb.choose("To", "A4")
    assert server.shown() == posts
    assert "to Wezen" not in everything_in(await ann.slash("play")) + everything_in(await ann.slash("log"))
    assert await units(server, "Wezen") == {}

    await server.restart()
    await pass_until(server, "round 1, aquarians")
    thumb = Thumb(bo, server.posts()[-1])
    await thumb.press("Your move")
    await thumb.press("End turn")
    assert (await units(server, "Wezen"), await units(server, "A4")) == ({"Reaper": 1}, A_FLEET)


async def test_a_plan_asks_before_it_leaves_income_unspent(server):
    await deployed(server, people=3)
    await pass_until(server, "round 1, aquarians")
    ann = server.people[0]
    thumb = Thumb(ann, await ann.slash("play"))
    await thumb.press("Plan ahead: give orders for the Aliens")
    await thumb.choose("Move a whole fleet", "From D2")
    await thumb.choose("To", "D1")
    assert "is unspent" in text_of(thumb.screen)
    await thumb.press("Do it anyway")
    assert "Back" in labels(thumb.screen)
    assert (await game_of(server)).plans[0][ALIENS].lines == ["Move 3 Serpents from D2 to D1"]


async def test_a_draft_is_shown_to_an_ally_and_to_nobody_else(server):
    await deployed(server, people=3)
    ann, bo, cy = server.people
    thumb = Thumb(ann, await ann.slash("play"))
    await thumb.choose("Move a whole fleet", "From D2")
    await thumb.choose("To", "D1")
    await thumb.press("Show my allies")
    assert "Move 3 Serpents from D2 to D1" in text_of(cy.dms[-1])
    seen_by_the_enemy = [*bo.dms, await bo.slash("log"), await bo.slash("play"), *server.posts()]
    assert not any("D2 to D1" in everything_in(message) for message in seen_by_the_enemy)
