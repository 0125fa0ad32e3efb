"""Domain counters: landing on them, probing them and razing them."""

import pytest

from rulesets.kernel.testing import ScriptedGame
from rulesets.ti3 import RULESET
from rulesets.ti3.rules import galaxy
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.ti3 import Galaxy

SLATE = ("Code of Honor", "Free Trade", "Imperial Academy")


def hiding(counter, fleet="1 carrier, 2 gf"):
    """Saudor has the counter, and Adam has activated its system."""
    t = Galaxy(options="distant_suns").ships(ADAM, "E3", fleet)
    t.game.domain_deck.cards = [counter, "Peaceful Annexation"]
    t.game.worlds["Saudor"].unexplored = True
    return t


def land(t, units="all"):
    t.game.systems["E3"].counters = []
    t.turn().go(ADAM, "activate E3")
    if "move" in t.prompt.title:
        t.do(ADAM, "done")
    return t.go(ADAM, f"land Saudor {units}", "done")


def test_each_neutral_planet_but_mecatol_gets_one_of_47_counters():
    table = ScriptedGame.start(RULESET, 4, options="galaxy=quick distant_suns")
    table.time_out_until(lambda: table.game.round)
    hidden = [name for name, world in table.game.worlds.items() if world.unexplored]
    assert (len(hidden), len(table.game.domain_deck.cards)) == (32, 47)
    assert "Mecatol Rex" not in hidden


@pytest.mark.parametrize(
    ("counter", "goods"), [("Peaceful Annexation", 0), ("Natural Wealth 2", 2), ("Natural Wealth 4", 4)]
)
def test_a_counter_is_turned_up_by_a_landing(counter, goods):
    t = land(hiding(counter))
    assert (t.owner("Saudor"), t.adam.goods, t.game.worlds["Saudor"].unexplored) == (ADAM, goods, False)


def test_hostile_locals_that_hold_return_to_full_strength_and_kill_the_leader():
    t = hiding("Hostile Locals 2", "1 carrier, 1 gf")
    agent = t.leader(ADAM, "agent", "E3", "carrier")
    land(t.dice(8, 8, 1))
    assert (t.owner("Saudor"), t.game.worlds["Saudor"].locals, agent.place, agent.captor) == (None, 2, "", None)
    land(t.ships(ADAM, "E3", "1 dn, 1 carrier, 2 gf").dice(8, 8, 8, 7))
    assert (t.on("Saudor"), t.game.worlds["Saudor"].locals) == ("1 ground force", 0)


def test_a_card_helps_against_hostile_locals():
    t = land(hiding("Hostile Locals 1", "1 carrier, 1 gf").deal(ADAM, "Morale Boost").dice(7, 1))
    assert t.react(ADAM, "play Morale Boost").finish().owner("Saudor") == ADAM


def test_a_biohazard_kills_the_first_of_each_landing_until_the_planet_is_taken():
    t = land(hiding("Biohazard", "1 carrier, 4 gf"), "1 gf")
    assert t.owner("Saudor") is None
    assert (land(t).on("Saudor"), t.game.worlds["Saudor"].biohazard) == ("2 ground forces", False)


def test_radiation_kills_one_whole_landing_so_there_is_no_rare_mineral():
    t = land(hiding("Radiation", "1 carrier, 3 gf").deal(ADAM, "Rare Mineral"), "2 gf")
    assert t.owner("Saudor") is None
    assert t.refused(ADAM, "play Rare Mineral Saudor")
    assert land(t).on("Saudor") == "1 ground force"


def test_an_industrial_society_comes_ready_with_a_dock_that_is_idle():
    t = land(hiding("Industrial Society")).go(ADAM, "choose Saudor")
    assert (t.on("Saudor"), t.exhausted(), t.idle) == ("2 ground forces and 1 space dock", set(), True)


def test_the_left_neighbour_picks_a_technological_societys_gift():
    t = land(hiding("Technological Society"))
    assert "needs" in t.refused(BOBBY, "research XRD")
    assert (t.go(BOBBY, "research Antimass").adam.techs, t.bobby.techs) == (["Antimass Deflectors"], [])


def test_lazax_survivors_add_three_votes_to_every_agenda_with_no_token_spent():
    t = land(hiding("Lazax Survivors")).council(*SLATE)
    for _ in SLATE[:2]:
        t.go(ADAM, "0").go(BOBBY, "0").go(CHXTHOR, "0").go(ADAM, "for")
    assert t.calm().told().count("Adam casts 3 votes") == 2


@pytest.mark.parametrize(("face", "owners"), [(6, [ADAM]), (5, [BOBBY, CHXTHOR])])
def test_settlers_send_the_landing_back_and_join_someone(face, owners):
    t = land(hiding("Settlers").dice(face))
    assert t.owner("Saudor") in owners
    assert (t.on("Saudor"), t.fleet(ADAM, "E3")) == ("2 ground forces", "1 carrier and 2 ground forces")


def test_a_discovered_wormhole_is_used_for_movement_and_ignored_by_keeper_of_gates():
    t = land(hiding("Wormhole Discovery alpha")).ships(ADAM, "E3", "")
    assert "C1" in galaxy.linked(t.game, ADAM, "E3")
    for system in ("C1", "G3", "F5", "C4"):
        t.ships(ADAM, system, "1 cruiser")
    t.game.secrets[ADAM] = "Keeper of Gates"
    assert "You meet it now" in t.shown(ADAM)


def test_a_planet_gained_without_a_landing_loses_its_counter_unresolved():
    t = hiding("Natural Wealth 4").hold(ADAM, "Arnor, Bereg").primary("Diplomacy").go(ADAM, "annex Saudor").finish()
    assert (t.adam.goods, t.game.worlds["Saudor"].unexplored) == (0, False)


def probe(counter):
    return hiding(counter, "1 carrier, 1 fighter, 1 gf").turn().go(ADAM, "activate E3", "anyway probe")


def test_a_probe_is_secret_bars_the_landing_and_tells_the_truth():
    t = probe("Natural Wealth 4")
    assert t.idle
    assert "Natural Wealth" in t.told(ADAM)
    assert "Natural Wealth" in t.shown(ADAM)
    assert "Natural Wealth" not in t.told(BOBBY) + t.shown(BOBBY)
    assert land(t).adam.goods == 4


def test_probing_lazax_survivors_gives_a_point_and_three_cards():
    t = probe("Lazax Survivors")
    assert (t.adam.points, t.held()[ADAM], t.game.worlds["Saudor"].unexplored) == (1, 3, False)


def raze(counter, *dice):
    t = hiding(counter, "1 dn, 1 carrier, 1 gf").deal(ADAM, "Plague", "Armistice", "Uprising", "Good Year").dice(*dice)
    t.goods(2)
    t.turn().go(ADAM, "activate E3")
    if "move" in t.prompt.title:
        t.do(ADAM, "done")
    return t.go(ADAM, "anyway raze Saudor")


@pytest.mark.parametrize(("face", "cards", "exhausted"), [(7, 4, set()), (8, 1, set()), (10, 1, {"Jord"})])
def test_razing_removes_a_counter_unresolved_at_a_price(face, cards, exhausted):
    t = raze("Radiation", face)
    assert (t.held()[ADAM], t.exhausted()) == (cards, exhausted)
    assert t.go(ADAM, "land Saudor all", "done").owner("Saudor") == ADAM


def test_a_ship_that_razes_cannot_bombard():
    t = hiding("Radiation").ships(ADAM, "D2", "1 war sun").hold(BOBBY, "Fria", "1 gf").dice(1)
    t.game.worlds["Abyz"].unexplored = True
    assert "bombard" in t.turn().go(ADAM, "activate D2").verbs(ADAM)
    assert "bombard" not in t.go(ADAM, "anyway raze Abyz").verbs(ADAM)


def test_razing_lazax_survivors_costs_cards_goods_planets_and_one_vote():
    t = raze("Lazax Survivors").finish()
    assert (t.held()[ADAM], t.adam.goods, t.exhausted()) == (0, 0, {"Jord"})
    assert t.council(*SLATE).calm().waiting == [BOBBY, CHXTHOR]
    t.time_out_until(lambda: t.game.council.number == 2)
    assert ADAM in t.calm().waiting
