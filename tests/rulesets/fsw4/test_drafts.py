"""Editing a draft, showing it, planning it ahead, and what the panel says of a turn."""

from random import Random

import pytest

from rulesets.fsw4.phases.rounds import EndRound
from rulesets.fsw4.phases.turn import BeginTurn, GiveOrders
from rulesets.kernel import Command, Move
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.engine.journal import AHEAD
from tests.support.fsw4 import ALIENS, GOTHS, IMPERIALS, new_game, position
from tests.support.games import ADAM, BOBBY, CHXTHOR, DEE


def draft(table):
    return table.game.pending(GiveOrders)[0].sketch(table.game).lines


def test_removing_an_order_keeps_those_before_and_after_it():
    table = position().put(IMPERIALS, "D6", Frigate=3).turn(IMPERIALS)
    table.order("move D6 1 frigate to D5", "move D6 1 frigate to D7", "move D6 1 frigate to E6")
    table.do(BOBBY, "remove 2", "end")
    assert [table.at(area) for area in ("D5", "D6", "D7", "E6")] == [{"Frigate": 1}, {"Frigate": 1}, {}, {"Frigate": 1}]


def test_removing_an_order_warns_of_those_that_need_it():
    table = position().put(IMPERIALS, "D6", Frigate=1).put(IMPERIALS, "Dux", Reaper=1).turn(IMPERIALS)
    table.order("move D6 all to C5", "convey Dux 1 reaper to Wezen")
    assert "Convey 1 Reaper from Dux to Wezen" in table.warned(BOBBY, "remove 1")
    assert draft(table) == []


def test_removing_a_fight_does_not_pass_its_attack_to_the_next():
    table = position().put(IMPERIALS, "D6", Frigate=2).put(GOTHS, "D5", Frigate=1).put(GOTHS, "C5", Frigate=1)
    table.turn(IMPERIALS).order("move D6 1 frigate to D5", "queue", "move D6 1 frigate to C5", "queue")
    assert "Fight at C5" in table.warned(BOBBY, "remove 2")
    assert draft(table) == ["Move 1 Frigate from D6 to attack D5"]


def test_a_draft_is_shown_to_allies_once_until_it_changes():
    table = position(4).put(IMPERIALS, "D6", Frigate=2).turn(IMPERIALS).order("move D6 1 frigate to D5", "share")
    assert "D6 to D5" in table.told(DEE)
    assert "D6 to D5" not in table.told(ADAM, CHXTHOR)
    assert "already" in table.no("share")
    assert "D6 to D7" in table.order("move D6 1 frigate to D7", "share").told(DEE)


def test_the_panel_lists_every_yard_and_every_idle_ship():
    table = position().put(IMPERIALS, "Sol", Fortress=1).put(IMPERIALS, "Rex", Fortress=1)
    table.put(IMPERIALS, "D6", Cruiser=1, Frigate=1).put(IMPERIALS, "A1", Destroyer=2).turn(IMPERIALS)
    for fact in ("Sol and Rex: $24", "A1: 2 Destroyers", "D6: 1 Cruiser, 1 Frigate"):
        assert fact in table.asked(BOBBY)
    idle, moved = table.order("move D6 1 frigate to D5").asked(BOBBY).split("Idle ships")[1].split("Moved")
    assert "D6: 1 Cruiser\n" in idle
    assert "D5: 1 Frigate" in moved


def before_wezen(**garrison):
    table = position(round=1).put(IMPERIALS, "D5", Cruiser=2).put(GOTHS, "Wezen", Reaper=1)
    return table.put(IMPERIALS, "Dux", **garrison)


def test_a_bombardment_warns_if_it_spends_the_last_ships_that_could_land_troops():
    assert "land troops on Wezen" in before_wezen(Reaper=2).turn(IMPERIALS).warned(BOBBY, "bombard D5 all at Wezen")


@pytest.mark.parametrize(
    ("table", "ships"),
    [
        (lambda: before_wezen(Reaper=2), "1 cruiser"),
        (lambda: before_wezen(Reaper=2).put(IMPERIALS, "D6", Frigate=1), "all"),
        (lambda: before_wezen(Fortress=1), "all"),
    ],
    ids=["one is kept back", "another can come", "there are no troops"],
)
def test_a_bombardment_does_not_warn_if_it_costs_no_landing(table, ships):
    assert "Bombard Wezen" in table().turn(IMPERIALS).do(BOBBY, f"bombard D5 {ships} at Wezen")


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("move A1 all to A2", "no ships in A1"),
        ("move D5 all to D4", "already moved"),
        ("move D6 all to A1", "D6 does not border A1"),
        ("convey Lux 1 reaper to Sol", "no troops on Lux"),
        ("convey Sol 1 reaper to Wezen", "none borders both"),
        ("convey Sol 1 reaper to Pax", "needs a ship in D7 or E6"),
        ("bombard D6 all at Rex", "borders an enemy's garrison"),
        ("land on Rex", "no Fortress aboard"),
        ("share", "Nobody else"),
    ],
)
def test_a_refusal_gives_its_cause(order, cause):
    table = position().put(IMPERIALS, "D6", Frigate=2).put(IMPERIALS, "Sol", Reaper=1).turn(IMPERIALS)
    assert cause in table.order("move D6 1 frigate to D5").no(order)


def plan(table, seat, action, **values):
    table.match.apply(Command(seat=seat, prompt=AHEAD, action=action, values=values, confirmed=True))


def test_a_plan_becomes_the_draft_less_what_the_board_has_ruled_out():
    table = position().put(IMPERIALS, "D6", Frigate=1).put(IMPERIALS, "E6", Frigate=1).put(ALIENS, "D5", Serpent=1)
    table.put(IMPERIALS, "Sol", Fortress=1).jump(BeginTurn(faction=ALIENS), BeginTurn(faction=IMPERIALS), EndRound())
    plan(table, BOBBY, "build", yard="Sol", units={"Reaper": 2})
    plan(table, BOBBY, "move", start="D6", units={"Frigate": 1}, end="C6")
    plan(table, BOBBY, "move", start="E6", units={"Frigate": 1}, end="D7")
    table.dice(12, 1).do(ADAM, "move D5 all to D6", "fight", "end")
    assert draft(table) == ["Build 2 Reapers at Sol for $2", "Move 1 Frigate from E6 to D7"]
    assert "dropped: Move 1 Frigate from D6 to C6" in table.told(BOBBY)
    assert table.game.plans[BOBBY] == {}


def test_nobody_plans_in_the_middle_of_their_own_turn_or_past_the_last_round():
    table = position(round=7).put(IMPERIALS, "D6", Frigate=1).put(ALIENS, "A1", Serpent=1).turn(ALIENS)
    assert [bool(table.match.coming(seat)) for seat in (ADAM, BOBBY)] == [False, True]
    table.game.round = 8
    assert table.match.coming(BOBBY) == ""


def test_every_example_and_ready_made_order_of_a_game_is_legal():
    table, rng, tried = new_game(options="map=small rounds=3"), Random(1), set()
    match, computer = table.match, Computer(rng, basic=True)
    while not table.game.over:
        prompt, seat = table.prompt.id, table.waiting[0]
        if match.kind(prompt) == GiveOrders.tag and rng.random() < 0.3:
            ask, sketch = match.ask(seat, prompt), table.game.pending(GiveOrders)[0].sketch(table.game)
            for action in ask.actions:
                if action.example:
                    example = table.command(seat, action.example)
                    after = sketch.followed_by([Move(action=example.action, values=example.values)])
                    assert after.board.attack == sketch.board.attack, action.example
                    tried.add(action.key)
            for shortcut in match.shortcuts(seat, prompt):
                if shortcut.move.values.keys() & {"end", "yard"}:
                    assert sketch.followed_by([shortcut.move, *(order for _, order in shortcut.then)]), shortcut
                    tried.add(shortcut.menu)
        for command in computer.turn(match, seat, prompt):
            match.apply(command)
    assert tried >= {"build", "move", "convey", "Take a system…", "Attack with a whole fleet…"}
