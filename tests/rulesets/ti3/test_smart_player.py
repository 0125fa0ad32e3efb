"""The smart player, in positions where any person would know what to do."""

from random import Random

import pytest

from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.testing import ScriptedGame
from rulesets.ti3 import RULESET
from rulesets.ti3.content.terms import Pool, Strategy
from rulesets.ti3.content.units import Unit
from rulesets.ti3.phases.redeploy import Redeploy
from rulesets.ti3.phases.strategy import Pick
from rulesets.ti3.rules import galaxy
from tests.support.games import ADAM, BOBBY, CHXTHOR


def advice(t, seat=ADAM):
    return Computer(Random(0), orders=False).advise(t.match, seat, t.prompt.id)


def plays(t):
    """Answer for everyone until the step is over."""
    computer = Computer(Random(0), orders=False, asides=False)
    while not (t.idle or t.game.over):
        t.match.apply(computer.answer(t.match, t.waiting[0], t.prompt.id))
    return t


def thinks(t):
    return plays(t.turn())


def barren(t):
    """Leave no neutral planet to tempt it."""
    for world in t.game.worlds.values():
        world.irradiated = world.owner is None
    return t


def test_it_takes_its_general_to_an_invasion(t):
    t.leader(ADAM, "general", "Jord")
    t.ships(ADAM, "D1", "1 carrier, 1 cruiser").hold(ADAM, "Jord", "6 gf").hold(BOBBY, "Abyz", "1 gf")
    thinks(barren(t))
    assert (t.owner("Abyz"), t.adam.leaders[0].place) == (ADAM, "Abyz")


def test_it_escorts_a_carrier_into_a_rivals_reach(t):
    t.ships(ADAM, "D1", "1 carrier, 2 cruiser").hold(ADAM, "Jord", "3 gf").hold(ADAM, "Lodor")
    thinks(t.ships(BOBBY, "D4", "1 cruiser"))
    assert (t.owner("Abyz"), galaxy.fleet(t.game, "D2", ADAM).get(Unit.CRUISER)) == (ADAM, 2)


def test_it_does_not_attack_a_stronger_fleet(t):
    thinks(t.ships(ADAM, "D1", "1 carrier").hold(ADAM, "Jord", "3 gf").ships(BOBBY, "D2", "2 cruiser"))
    assert "Space battle" not in t.told()


def test_it_attacks_a_player_who_has_left_home_undefended(t):
    barren(t).ships(ADAM, "G3", "1 carrier, 1 cruiser, 4 gf")
    assert thinks(t).owner("Moll Primus") == ADAM


@pytest.mark.parametrize(("secret", "system"), [("Usurper", "D4"), ("Conqueror", "D2")])
def test_its_secret_objective_decides_where_it_goes(t, secret, system):
    t.game.secrets[ADAM] = secret
    t.ships(ADAM, "D3", "1 carrier, 4 gf").hold(ADAM, "Arnor, Lor, Saudor").turn()
    assert advice(t).command.values["system"] == system


def test_it_builds_the_dock_that_its_secret_asks_for(t):
    t.hold(ADAM, "Mecatol Rex", "6 gf")
    assert "space dock" in thinks(t.hold(ADAM, "Abyz")).on("Mecatol Rex")


def test_it_saves_for_an_objective_rather_than_build(t):
    t.game.round, t.game.objectives = 4, ["Ten Resources"]
    t.hold(ADAM, "Jord", "1 dock").hold(ADAM, "Abyz, Bereg")
    assert (thinks(t).adam.deeds.passed, t.exhausted()) == (True, set())


def test_it_builds_no_fleet_in_the_last_round(t):
    t.game.objectives = ["Imperium Rex"]
    assert thinks(t.hold(ADAM, "Jord", "1 dock, 3 gf")).exhausted() == set()


def test_it_puts_spare_counters_where_they_can_be_used(t):
    t.adam.pools = {Pool.STRATEGY: 7, Pool.COMMAND: 0, Pool.FLEET: 3}
    plays(t.run(Redeploy(seat=ADAM, gain=0)))
    assert t.adam.pools[Pool.STRATEGY] <= 4 <= t.adam.pools[Pool.COMMAND]


def test_it_picks_initiative_when_imperial_is_gone(t):
    t.bobby.strategies = [Strategy.IMPERIAL]
    assert plays(t.run(Pick(seat=ADAM))).adam.strategies == [Strategy.INITIATIVE]


def between_two(t):
    """Bobby and Ch'xthor each hold a like planet in its reach."""
    t.game.secrets[ADAM] = "Merciless"
    t.game.stage_one.cards = t.game.stage_two.cards = []
    t.ships(ADAM, "D4", "1 carrier, 1 cruiser, 1 gf").hold(ADAM, "Mecatol Rex", "3 gf")
    return barren(t.hold(BOBBY, "Wellon").hold(CHXTHOR, "Saudor"))


@pytest.mark.parametrize(("leader", "planet"), [(BOBBY, "Wellon"), (CHXTHOR, "Saudor")])
def test_it_turns_on_the_leader(t, leader, planet):
    between_two(t).game.players[leader].points = 6
    assert thinks(t).owner(planet) == ADAM


@pytest.mark.parametrize(("points", "owner"), [(4, BOBBY), (8, ADAM)])
def test_it_keeps_peace_with_a_trade_partner_unless_they_are_about_to_win(t, points, owner):
    between_two(t).hold(ADAM, "Saudor").agree(ADAM, BOBBY).bobby.points = points
    assert thinks(t).owner("Wellon") == owner


def test_it_remembers_who_broke_an_agreement(t):
    t.agree(ADAM, BOBBY).invade("1 carrier, 1 gf", "", "anyway land Saudor all", "done").finish()
    assert (t.bobby.betrayed_by, t.adam.betrayed_by) == ([ADAM], [])
    t.primary("Trade").go(ADAM, "offer Bobby")
    assert advice(t, BOBBY).command.action == "decline"


def test_it_has_a_voice_on_every_agenda_and_most_on_the_one_that_matters(t):
    t.hold(ADAM, "Mecatol Rex, Meer").council("Imperial Academy", "Public Execution", "Trade War").calm()
    assert 1 <= advice(t).command.values["amount"] < 4


def test_it_elects_the_leader_for_a_punishment(t):
    t.hold(ADAM, "Mecatol Rex").hold(CHXTHOR, "Abyz").chxthor.points = 6
    t.council("Public Execution", "Imperial Academy", "Trade War").calm()
    t.do(ADAM, "commit 5")
    t.do(BOBBY, "commit 0")
    t.do(CHXTHOR, "commit 0")
    assert advice(t.calm()).command.values == {"player": str(CHXTHOR)}


@pytest.mark.parametrize(("price", "answer"), [(1, "accept"), (9, "decline")])
def test_it_pays_no_more_for_a_card_than_it_is_worth(t, price, answer):
    t.race(ADAM, "Hacan").deal(ADAM, "Command Summit").goods(0, 9, 0)
    t.run(Redeploy(seat=ADAM, gain=0)).go(ADAM, f"swap Command Summit with Bobby for {price}")
    assert advice(t, BOBBY).command.action == answer


def test_advice_names_the_planets_and_the_odds(t):
    t.ships(ADAM, "D1", "1 carrier, 2 dreadnought").hold(ADAM, "Jord", "4 gf")
    reason = advice(barren(t.hold(BOBBY, "Abyz")).ships(BOBBY, "D2", "1 destroyer").turn()).reason
    assert ("Abyz" in reason, "%" in reason) == (True, True)


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(2, 200))])
def test_the_guided_game_is_won_by_following_it(seed):
    t = ScriptedGame.start_lesson(RULESET, seed=seed)
    assert {"activate", "move", "land", "build", "research", "claim"} <= {each.action for each in t.follow_lesson()}
