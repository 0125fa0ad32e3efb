from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings, strategies

from bot.tables.core import catalog
from rulesets.fsw4 import RULESET
from rulesets.fsw4.phases.battle import Battle
from rulesets.fsw4.phases.turn import GiveOrders
from rulesets.fsw4.pieces import Attack, Board, Piece
from rulesets.fsw4.rules.dice import Die
from rulesets.fsw4.rules.odds import round_odds
from rulesets.kernel import Refusal
from tests.support.fsw4 import GOTHS, IMPERIALS, SOVIETS, position

PACK = catalog.default_pack(RULESET)


def odds(attack, defend, options=""):
    return RULESET.odds(PACK, RULESET.options().changed(options), attack, defend).attacker_wins


def fought(attackers, defenders, times, options="", **doctrine):
    """Fight one battle over and over through the kernel, and count the survivors each time."""
    table, results = position(options=options), Counter()
    table.doctrine(IMPERIALS, **doctrine)
    for _ in range(times):
        table.game.board = Board()
        table.put(GOTHS, "D5", **defenders).put(SOVIETS, "A1", Frigate=1)
        table.game.board.add("D5", [Piece(IMPERIALS, unit, origin="D6") for unit in Counter(attackers).elements()])
        table.jump(
            Battle(faction=IMPERIALS, attack=Attack("battle", "D5")), GiveOrders(faction=SOVIETS, producing=False)
        )
        table.match.take_journal()
        results[len(table.game.board.at("D5", GOTHS))] += 1
    return results


def within_chance(count, times, expected):
    return abs(count / times - expected) < 3.5 * (expected * (1 - expected) / times) ** 0.5


def test_a_round_of_destroyers_has_risks_known_split():
    d6 = Die(6, 0, False)
    assert [round(chance * 7776, 6) for chance in round_odds((d6,) * 3, (d6,) * 2)] == [2275, 2611, 2890]


def test_fought_rounds_of_destroyers_have_risks_known_split():
    survivors = fought({"Destroyer": 3}, {"Destroyer": 2}, 1000, retreat=101)
    for left, ways in ((0, 2890), (1, 2611), (2, 2275)):
        assert within_chance(survivors[left], 1000, ways / 7776)


@pytest.mark.parametrize(
    ("attackers", "defenders", "options"),
    [
        ({"Cruiser": 2, "Destroyer": 1, "Frigate": 1}, {"Battleship": 1, "Frigate": 2}, ""),
        ({"Battleship": 3, "Frigate": 1}, {"Battleship": 2, "Frigate": 2}, "rolled_casualties"),
        ({"Destroyer": 3}, {"Cruiser": 2}, "tactical=attack psychic=defence"),
    ],
)
def test_fought_battles_agree_with_the_odds(attackers, defenders, options):
    typed = (", ".join(f"{count} {unit}" for unit, count in force.items()) for force in (attackers, defenders))
    assert within_chance(fought(attackers, defenders, 400, options)[0], 400, odds(*typed, options))


@pytest.mark.parametrize(
    ("attack", "defend", "any_unit", "rollers"),
    [
        ("3 Battleships", "a Fortress and 5 Reapers", 0.17, 0.51),
        ("10 Reapers", "1 fortress, 5 reapers", 0.08, 0.24),
        ("2 cruiser, 2 destroyer, 2 frigate", "2Cr 2De 2Fr", 0.48, 0.63),
    ],
)
def test_the_figures_that_the_casualty_ruling_rests_on(attack, defend, any_unit, rollers):
    assert odds(attack, defend) == pytest.approx(any_unit, abs=0.01)
    assert odds(attack, defend, "rolled_casualties") == pytest.approx(rollers, abs=0.01)


@cache
def by_every_throw(attack, defence):
    """The same question, answered by listing every throw. Each side's dice are largest first."""
    if not attack or not defence:
        return Fraction(bool(attack))
    outcomes = Counter()
    for mine in product(*(range(sides) for sides in attack[:3])):
        for theirs in product(*(range(sides) for sides in defence[:2])):
            won = [a > b for a, b in zip(sorted(mine)[::-1], sorted(theirs)[::-1], strict=False)]
            outcomes[attack[: len(attack) - won.count(False)], defence[: len(defence) - won.count(True)]] += 1
    return sum(count * by_every_throw(*left) for left, count in outcomes.items()) / outcomes.total()


FLEETS = strategies.lists(strategies.sampled_from(["Frigate", "Destroyer", "Cruiser"]), min_size=1, max_size=4)


@settings(max_examples=10)
@given(FLEETS, FLEETS)
def test_the_odds_are_exact(attack, defence):
    dice = (tuple(sorted((PACK.unit[unit].die for unit in fleet), reverse=True)) for fleet in (attack, defence))
    assert odds(", ".join(attack), ", ".join(defence)) == pytest.approx(float(by_every_throw(*dice)), abs=1e-9)


@pytest.mark.parametrize(
    ("attack", "reason"),
    [
        ("3 crusier", "Did you mean Cruiser"),
        ("2 battle", "Battleship or Battlecruiser"),
        ("1 fortress", "can only defend"),
        ("", "Choose at least one"),
        ("0 cruiser", "Choose at least one"),
        ("-1 cruiser", "not a"),
        ("1.5 cruiser", "not a whole amount"),
        ("999999 cruiser", "too high"),
        ("40 cruiser, 40 frigate", "at most 60"),
    ],
)
def test_a_force_that_cannot_be_read_is_refused(attack, reason):
    with pytest.raises(Refusal, match=reason):
        odds(attack, "1 frigate")
