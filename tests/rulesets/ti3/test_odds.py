"""Odds are worked out from what the dice are rolled from, so they agree with fights that are really fought."""

from collections import Counter
from random import Random

import pytest

from rulesets.kernel import Refusal
from rulesets.kernel.agents.selfplay import seed_for
from rulesets.ti3 import RULESET
from rulesets.ti3.combat import forecast
from rulesets.ti3.combat.battle import Battle
from rulesets.ti3.combat.cannon import cannonade
from rulesets.ti3.combat.invasion import Assault
from rulesets.ti3.content.units import Unit
from rulesets.ti3.pieces import Activation, Landing
from rulesets.ti3.rules.leaders import berths
from tests.support.games import ADAM, BOBBY
from tests.support.ti3 import Galaxy, force

RACES = ["Jol-Nar", "N'orr", "Mentak", "L1Z1X", "Xxcha", "Naalu", "Sol"]
TECHS = ["Hylar V Assault Laser", "Cybernetics", "Assault Cannon", "Magen Defense Grid", "Graviton Laser System"]


def odds(attack, defend, options=""):
    return RULESET.odds(Galaxy().game.pack, RULESET.options().changed(options), attack, defend)


def duel(one, other):
    """The first of two single units wins, given each one's chance to hit."""
    return one * (1 - other) / (1 - (1 - one) * (1 - other))


def test_odds_worked_out_by_hand():
    # A cruiser hits 4 in 10 and a carrier 2 in 10. Rounds in which both miss, 48 in 100, do not count.
    assert vars(odds("1 cruiser", "1 carrier")) == pytest.approx({"attacker_wins": 32 / 52, "defender_wins": 12 / 52})
    # The barrage kills the fighter 36 times in 100. Otherwise it is an even fight, in which each wins 16 of 36.
    assert odds("1 destroyer", "1 fighter").attacker_wins == pytest.approx(0.36 + 0.64 * 16 / 36)
    # The cruiser must hit twice while the dreadnought, at 6 in 10, never does: 16 of 76 each time.
    assert odds("1 dreadnought", "1 cruiser").defender_wins == pytest.approx((16 / 76) ** 2)


@pytest.mark.parametrize(
    ("attack", "defend", "wins"),
    [
        ("N'orr, Hylar, 1 cruiser", "1 carrier", duel(0.6, 0.2)),
        ("Jol-Nar, Hylar, admiral, 1 cruiser", "1 carrier", duel(1 - 0.6**2, 0.2)),
        ("1 cruiser", "1 carrier, nebula", duel(0.4, 0.3)),
        ("Mentak, 1 cruiser", "1 carrier", 0.4 + 0.6 * duel(0.4, 0.2)),
        ("1 cruiser", "Xxcha, 1 carrier", 0.3 * 0.8 + 0.7 * 0.8 * duel(0.4, 0.2)),
        ("1 cruiser, Morale Boost", "1 carrier", 0.5 * 0.8 + 0.5 * 0.8 * duel(0.4, 0.2)),
        ("1 cruiser", "1 carrier, 1 pds", 0.5 * duel(0.4, 0.2)),
        ("Naalu, Cybernetics, 1 fighters", "1 carrier", duel(0.4, 0.2)),
        ("1 ground force", "1 ground force", duel(0.3, 0.3)),
        ("1 gf", "1 gf, general, 1 pds, Magen", 0.4 * duel(0.3, 0.5)),
        ("1 gf, agent", "1 gf, 2 pds", duel(0.3, 0.3)),
        ("1 gf, general", "1 gf", duel(1 - 0.7**3, 0.3)),
        ("1 gf, 1 dreadnought", "1 gf", 0.6 + 0.4 * duel(0.3, 0.3)),
        ("1 gf, 1 dreadnought, X-89", "9 gf, 1 pds", 0.5),
        ("1 gf", "1 gf, Gen Synthesis, home planet", duel(0.3 * 0.4, 0.4)),
    ],
)
def test_races_technologies_leaders_and_invasions_are_counted(attack, defend, wins):
    assert odds(attack, defend).attacker_wins == pytest.approx(wins)


def test_without_clarification_3_a_general_re_rolls_one_die_once():
    assert odds("1 gf, general", "1 gf", "same_die=off").attacker_wins == pytest.approx(duel(1 - 0.7**2, 0.3))


def test_a_dreadnought_with_an_admiral_is_told_its_true_chance_and_stays(t):
    assert odds("admiral, 1 dreadnought", "1 dreadnought, 1 destroyer").attacker_wins == pytest.approx(0.345, abs=0.001)
    t.leader(ADAM, "admiral", "D2", "dreadnought")
    t.mark(ADAM, "D4").attack("1 dn", "1 dn, 1 destroyer").calm()
    assert "35%" in t.asked(ADAM) or "34%" in t.asked(ADAM)
    assert t.match.ask(ADAM, t.prompt.id).default.action == "fight"


@pytest.mark.parametrize(
    ("attack", "defend", "reason"),
    [
        ("2 gf", "1 cruiser", "attacker has none"),
        ("2 cruiser", "1 gf", "needs a ground force"),
        ("40 fighter, 30 cruiser", "1 cruiser", "at most 60"),
        ("", "1 cruiser", "at least one"),
        ("Sol, admiral", "1 cruiser", "at least one"),
        ("Sol, Hacan, 1 cruiser", "1 cruiser", "one race"),
        ("1 cruiser, zeppelin", "1 cruiser", "zeppelin"),
    ],
)
def test_odds_refuse_what_is_no_fight(attack, defend, reason):
    with pytest.raises(Refusal, match=reason):
        odds(attack, defend)


def test_a_place_on_the_map_is_written_as_odds_reads_it(t):
    t.race(ADAM, "N'orr").tech(ADAM, "Hylar V Assault Laser", "Sarween Tools").ships(ADAM, "D2", "1 cruiser")
    t.ships(BOBBY, "E2", "1 carrier").hold(BOBBY, "Quann", "2 gf")
    battle, invasion = RULESET.matchups(t.game, ADAM)
    assert (battle.place.value, invasion.place.value, invasion.attack) == ("E2", "Quann", "")
    assert odds(battle.attack, battle.defend).attacker_wins == pytest.approx(duel(0.6, 0.3))


def armed(rng):
    t = Galaxy(options=rng.choice(("", "same_die=off late_rerolls=off")))
    for seat in (ADAM, BOBBY):
        t.race(seat, rng.choice(RACES)).tech(seat, *rng.sample(TECHS, 2))
        t.game.players[seat].pools = dict(zip(t.game.players[seat].pools, (0, 0, 9), strict=True))
        t.do(seat, "doctrine auto pds always", "waive dice, battles")
    return t


def assert_agree(t, expected, set_up, winners, fights=300):
    wins = Counter()
    for fight in range(fights):
        t.game.chance.seed = seed_for(expected, fight)
        t.run(*set_up()).finish()
        wins.update(winners())
        t.match.take_journal()
    # Three standard errors at the most.
    assert wins[ADAM] / fights == pytest.approx(expected.attacker_wins, abs=1.5 / fights**0.5)
    assert wins[BOBBY] / fights == pytest.approx(expected.defender_wins, abs=1.5 / fights**0.5)


SEEDS = [*range(2), *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(2, 12))]


@pytest.mark.parametrize("seed", SEEDS)
def test_shown_odds_agree_with_fought_battles_over_random_forces_and_modifiers(seed):
    rng = Random(seed)
    t, system = armed(rng), rng.choice(("E2", "E3"))
    kinds = ["1 dn", "1 cruiser", "2 destroyer", "1 carrier, 2 fighter"]
    fleets = {seat: ", ".join(rng.sample(kinds, 2)) for seat in (ADAM, BOBBY)}
    admirals = [seat for seat in fleets if rng.random() < 0.6]
    t.hold(BOBBY, "Saudor", "1 pds")

    def set_up():
        t.game.activation = Activation(seat=ADAM, system=system)
        for seat, fleet in fleets.items():
            t.ships(seat, system, fleet).game.players[seat].leaders = []
            if seat in admirals:
                t.leader(seat, "admiral", system, berths(force(fleet))[0])
        return [*cannonade(t.game, t.game.activation), Battle()]

    set_up()
    expected = forecast.attack_odds(t.game, ADAM, system, force(fleets[ADAM]), [], pds=True)
    assert_agree(t, expected, set_up, lambda: t.game.systems[system].fleets.keys())


@pytest.mark.parametrize("seed", SEEDS)
def test_shown_odds_agree_with_fought_invasions_over_random_forces_and_modifiers(seed):
    rng = Random(seed)
    t, planet = armed(rng), rng.choice(("Saudor", "Moll Primus"))
    system = t.tech(BOBBY, "Gen Synthesis").game.worlds[planet].system
    troops, garrison = f"{rng.randint(2, 4)} gf", f"{rng.randint(1, 2)} gf, {rng.randint(0, 1)} pds"
    ranks = rng.sample(["general", "general", "agent"], rng.randint(0, 2))
    defending_general = rng.random() < 0.5

    def set_up():
        t.adam.leaders, t.bobby.leaders = [], []
        t.hold(BOBBY, "Moll Primus, Quann").hold(BOBBY, planet, garrison).ships(
            ADAM, system, f"1 dn, 1 carrier, {troops}"
        )
        for rank in ranks:
            t.leader(ADAM, rank, system, "carrier")
        if defending_general:
            t.leader(BOBBY, "general", planet)
        landing = Landing(units=force(troops), leaders=list(range(len(ranks))), guns=force("1 dn"))
        t.game.activation = Activation(seat=ADAM, system=system, landings={planet: landing})
        return [Assault(seat=ADAM, planet=planet)]

    set_up()
    guns = forecast.able_guns(t.game, ADAM, planet, force("1 dn"))
    invaders = forecast.Invaders(force(troops), [leader.rank for leader in t.adam.leaders], guns)
    expected = forecast.invasion_odds(t.game, ADAM, planet, invaders)
    world = t.game.worlds[planet]
    assert_agree(t, expected, set_up, lambda: [world.owner] if Unit.TROOP in world.units else [])
