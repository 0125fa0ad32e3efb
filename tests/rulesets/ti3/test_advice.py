"""What a player is told at a decision: warnings, reasons, examples and ready-filled moves."""

from random import Random

import pytest

from rulesets.kernel import Pace, Refusal
from rulesets.kernel.agents.selfplay import random_commands
from rulesets.kernel.display.markup import plain
from rulesets.kernel.engine import runner
from rulesets.kernel.engine.journal import AHEAD
from rulesets.kernel.errors import Incomplete
from rulesets.kernel.testing import NAMES, ScriptedGame
from rulesets.ti3 import RULESET
from rulesets.ti3.content.terms import Pool
from rulesets.ti3.strategy.secondaries import Follow
from tests.support.games import ADAM, BOBBY
from tests.support.ti3 import Galaxy


@pytest.fixture
def table():
    return Galaxy().ships(ADAM, "D1", "1 carrier, 1 cruiser").hold(ADAM, "Jord", "3 gf, 1 dock")


def systems(table):
    action = table.match.ask(ADAM, table.prompt.id).action("activate")
    return {option.value: option.detail for option in next(action.fields({})).offered()}


def test_the_activation_menu_leads_with_what_troops_can_take_and_ends_with_what_is_out_of_reach(table):
    offered = systems(table.turn())
    assert list(offered)[:3] == ["D2", "C1", "D1"]
    assert "Abyz 3/0, Fria 2/0" in offered["D2"]
    out_of_reach = ["out of reach" in detail for detail in offered.values()]
    assert out_of_reach == sorted(out_of_reach)


def test_a_counter_is_not_spent_for_nothing_without_a_warning(table):
    assert "Mecatol Rex" in table.turn().warned(ADAM, "activate D4")
    assert "0 to spend" in table.hold(ADAM, "Jord", "1 dock", exhausted=True).turn().warned(ADAM, "activate D1")
    assert "no working space dock" in table.hold(ADAM, "Thibah", exhausted=True).turn().warned(ADAM, "activate E5")


def test_a_transfer_with_no_ship_and_no_dock_draws_a_warning():
    table = Galaxy().hold(ADAM, "Jord, Lodor", "1 gf", exhausted=True).turn()
    assert "no ship" in table.warned(ADAM, "transfer D1 and C1")


def test_following_for_nothing_draws_a_warning(table):
    table.deal(ADAM, "Plague").run(Follow(seat=ADAM, card="Technology"))
    assert "no technology" in table.warned(ADAM, "follow")


def test_attacking_a_trade_partner_is_warned_of_before_the_counter_is_spent(table):
    table.ships(BOBBY, "D2", "1 destroyer").turn().do(ADAM, "activate D2")
    table.game.systems["D2"].counters, table.game.activation = [], None
    assert "trade partner" in systems(table.agree(ADAM, BOBBY).turn())["D2"]
    assert "trade agreement" in table.warned(ADAM, "activate D2")


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ("Diplomacy", "no exhausted planet"),
        ("Logistics", "3 influence, and they have 2"),
        ("Trade", "no income"),
        ("Warfare", "no destroyer or cruiser"),
        ("Technology", "8, and they have 4"),
        ("Imperial", "no space dock"),
    ],
)
def test_a_skipped_secondary_says_why(card, cause):
    table = Galaxy().run(Follow(seat=ADAM, card=card))
    assert table.idle
    assert cause in table.told()


def test_a_secondary_that_cannot_be_paid_for_says_so(table):
    table.adam.pools[Pool.STRATEGY] = 0
    assert "no Strategy counter" in table.run(Follow(seat=ADAM, card="Political")).told()


def test_an_expansion_lands_after_the_window_on_its_arrival(table):
    table.deal(BOBBY, "Plague").hold(BOBBY, "Lodor", "1 dock").tech(BOBBY, "Deep Space Cannon")
    table.turn().do(ADAM, "expand Abyz from D1 1 carrier with 2 gf")
    assert table.window
    assert table.owner("Abyz") is None
    assert table.calm().idle
    assert (table.on("Abyz"), table.on("Fria"), table.pools(ADAM)) == ("1 ground force", "1 ground force", (2, 2, 3))


def test_a_refused_expansion_gives_the_cause(table):
    table.ships(BOBBY, "C1", "1 destroyer").turn()
    assert "enemy ships" in table.refused(ADAM, "expand Lodor")
    assert "no neutral planet" in table.refused(ADAM, "expand E1")
    assert "bring a ground force" in table.refused(ADAM, "expand D4")
    assert "ground force" in table.refused(ADAM, "expand D2 from D1 1 cruiser")


def test_the_primer_says_that_rulings_are_ours():
    assert any("our rulings" in line for line in RULESET.primer)


def faults_in(table, seat, prompt):
    """Examples must be legal and draw no warning. A ready-filled move must be legal, and may warn."""
    match = table.match
    ask = match.ask(seat, prompt)
    for shortcut in (*match.shortcuts(seat, prompt), *match.public_shortcuts(prompt)):
        try:
            ask.action(shortcut.move.action).clean(shortcut.move.values)
        except Incomplete:
            continue
        except Refusal as refusal:
            yield shortcut.label, str(refusal)
    for action in ask.actions if prompt != AHEAD else ():
        if action.example:
            try:
                command = table.command(seat, plain(action.example, NAMES))
                runner.vet(match.ask(seat, command.prompt), command)
            except Refusal as refusal:
                yield action.example, str(refusal)


def test_every_example_and_ready_filled_move_of_a_random_game_is_legal():
    table = ScriptedGame.start(RULESET, 3, seed=3, options="galaxy=quick", pace=Pace.LIVE)
    match, faults = table.match, []
    for command in random_commands(match, Random(3)):
        if match.game.round > 3:
            break
        faults += faults_in(table, command.seat, command.prompt)
        waiting = match.game.left_of(command.seat)
        if command.action == "done" and match.coming(waiting):
            faults += faults_in(table, waiting, AHEAD)
        match.apply(command)
    assert faults == []
