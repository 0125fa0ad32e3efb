"""What each political card does, for and against."""

import pytest

from rulesets.ti3.content.terms import Pool, Strategy
from rulesets.ti3.phases.redeploy import Redeploy
from rulesets.ti3.phases.status import EndRound, StatusPhase
from rulesets.ti3.phases.strategy import StrategyPhase
from rulesets.ti3.rules.money import Purse
from rulesets.ti3.strategy.technology import price, why_not
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.ti3 import Galaxy

BOBBY_AGAINST = {ADAM: ("for", 1), BOBBY: ("against", 2)}
FIRSTS = ("Hylar V Assault Laser", "Cybernetics", "Antimass Deflectors", "Enviro Compensator")


def prices(t, seat=ADAM):
    """For a red, a green, a blue and a yellow technology."""
    return [price(t.game, seat, t.game.pack.tech[name]) for name in FIRSTS]


def barred(t, *, buying=False):
    t.goods(20)
    t.tech(ADAM, "Stasis Capsules")
    purse = Purse(t.game, ADAM) if buying else None
    return [t.game.pack.tech[name].colour for name in FIRSTS if why_not(t.game, ADAM, t.game.pack.tech[name], purse)]


def at_dock(t):
    t.goods(20)
    return t.hold(ADAM, "Jord", "1 dock").turn().go(ADAM, "activate D1")


def orbit(t, system):
    return t.ships(ADAM, system, "1 carrier, 2 gf").turn().go(ADAM, f"activate {system}")


def status(t):
    return t.cards("Imperial", "Trade", "Warfare").run(StatusPhase())


def laws(t):
    return [law.name for law in t.game.laws]


def test_a_law_that_passes_shows_on_the_board_and_one_that_fails_is_discarded(t):
    t.resolve("Minister of War", BOBBY).resolve("Code of Honor", "against")
    assert "Minister of War" in str(t.match.view(None).board)
    assert t.game.political_deck.discards == ["Code of Honor"]


def test_checks_and_balances():
    t = Galaxy(5).resolve("Checks and Balances", "for").run(StrategyPhase())
    assert "not a choice" in t.refused(ADAM, "pick Adam Imperial")
    t.do_each("Bobby Imperial", "Adam Trade", "Dee 2", "Ch'xthor 3", "4")
    assert [each.strategies[0] for each in t.game.players] == [
        "Trade",
        "Imperial",
        "Political",
        "Diplomacy",
        "Logistics",
    ]
    t = Galaxy().cards("Political", "Trade", "Warfare").resolve("Checks and Balances", "against")
    assert [each.strategies for each in t.game.players] == [["Warfare"], ["Political"], ["Trade"]]


def test_closing_the_wormholes_against(t):
    t.ships(ADAM, "C1", "1 cruiser, 1 destroyer").ships(BOBBY, "F5", "1 dn").ships(BOBBY, "D3", "1 dn")
    t.resolve("Closing the Wormholes", "against").go(ADAM, "lose 1 cruiser")
    assert [t.fleet(*at) for at in ((ADAM, "C1"), (BOBBY, "F5"), (BOBBY, "D3"))] == [
        "1 destroyer",
        "nothing",
        "1 dreadnought",
    ]


def test_code_of_honor(t):
    assert t.law("Code of Honor").mark(BOBBY, "D4").dice(7, 1).attack("1 cruiser", "1 carrier").idle


def test_colonization_licensing(t):
    orbit(t.law("Colonization Licensing"), "D2").go(ADAM, "land Abyz 1 gf")
    assert "cannot pay the 5" in t.refused(ADAM, "land Fria 1 gf")
    assert t.go(ADAM, "done").exhausted() == {"Jord", "Abyz"}
    t = (
        Galaxy()
        .hold(ADAM, "Abyz, Fria, Lodor, Lor, Arnor")
        .hold(BOBBY, "Quann")
        .resolve("Colonization Licensing", "against")
    )
    assert t.go(ADAM, "Lor").exhausted() == {"Lor"}


def test_conventions_of_war(t):
    t.law("Conventions of War").dice(1, 8).invade("1 war sun, 1 gf", "1 gf, 1 dock")
    assert "bombards" not in t.told()
    t = Galaxy().hold(ADAM, "Abyz", "1 dock").hold(BOBBY, "Quann, Moll Primus", "1 dock")
    t.resolve("Conventions of War", "against", votes=BOBBY_AGAINST)
    assert [t.on(each) for each in ("Abyz", "Quann", "Moll Primus")] == ["1 space dock", "nothing", "1 space dock"]


def test_clarification_11_core_stability_deals_face_up_by_influence_before_planets_refresh(t):
    t.law("Core Stability").hold(CHXTHOR, "Mecatol Rex", exhausted=True).hold(BOBBY, "Meer")
    t.game.action_deck.cards[:3] = ["Veto", "Thugs", "Plague"]
    status(t).go(BOBBY, "Thugs")
    assert t.exhausted() == {"Mecatol Rex"}
    t.go(ADAM, "Plague")
    assert (list(t.game.hands.values()), t.exhausted()) == ([["Plague"], ["Thugs"], ["Veto"]], set())


def test_core_stability_against(t):
    assert status(t.resolve("Core Stability", "against")).held() == [0, 0, 0]


def test_fleet_regulations(t):
    t.adam.pools[Pool.FLEET] = 7
    assert t.resolve("Fleet Regulations", "for").pools(ADAM)[2] == 5
    assert "too high" in t.run(Redeploy(seat=ADAM, gain=2)).refused(ADAM, "deploy fleet 6")
    assert Galaxy().resolve("Fleet Regulations", "against").pools(BOBBY) == (2, 3, 4)


def test_free_trade_and_micro_technology(t):
    t.law("Free Trade").agree(ADAM, BOBBY).agree(ADAM, CHXTHOR).tech(ADAM, "Micro Technology").primary("Trade").go(
        ADAM, "collect"
    )
    assert t.adam.goods == 3 + 2 + 1 + 2


@pytest.mark.parametrize(
    ("name", "choice", "after"),
    [
        ("Free Trade", "against", [3, 0, 0]),
        ("Trade War", "against", [4, 0, 0]),
        ("Cost Overruns", "for", [2, 0, 0]),
        ("Cost Overruns", "against", [5, 1, 0]),
        ("Open the Trade Routes", "for", [7, 3, 2]),
        ("Economic Revitalization", CHXTHOR, [4, 0, 2]),
    ],
)
def test_agendas_that_move_trade_goods(t, name, choice, after):
    t.hold(ADAM, "Abyz, Fria").goods(5, 1)
    assert t.resolve(name, choice).goods() == after


def test_open_the_trade_routes_against(t):
    assert t.resolve("Open the Trade Routes", "against").primary("Trade").goods() == [0, 3, 0]


def test_humane_labor(t):
    assert "2 in D1" in at_dock(t.law("Humane Labor")).asked(ADAM)
    assert "3 in D1" in at_dock(Galaxy().law("Humane Labor").tech(ADAM, "Enviro Compensator")).asked(ADAM)
    assert at_dock(Galaxy().resolve("Humane Labor", "against")).idle


def test_imperial_academy(t):
    t.law("Imperial Academy").hold(BOBBY, "Mecatol Rex").primary("Logistics").go(ADAM, "allot").go(
        BOBBY, "buy 3", "allot"
    )
    assert t.pools(BOBBY)[1] == 6


def test_clarification_6_imperial_peace_allows_neutral_and_friendly_landings(t):
    orbit(t.law("Imperial Peace"), "D4").go(ADAM, "land 1 gf", "done").game.systems["D4"].counters.clear()
    assert orbit(t, "D4").go(ADAM, "land all").on("Mecatol Rex") == "3 ground forces"
    t.game.systems["D4"].counters.clear()
    assert orbit(t.hold(BOBBY, "Mecatol Rex"), "D4").idle


def test_clarification_6_imperial_peace_against_bars_only_other_invasions(t):
    orbit(t.resolve("Imperial Peace", "against").hold(BOBBY, "Abyz, Mecatol Rex"), "D2")
    assert "Imperial Peace bars you" in t.refused(ADAM, "land Abyz 1 gf")
    t.go(ADAM, "land Fria 1 gf", "done")
    t.ships(ADAM, "D2", "").invade("1 carrier, 1 gf", "", planet="Mecatol Rex")
    assert (t.owner("Fria"), t.owner("Mecatol Rex")) == (ADAM, ADAM)


def test_labor_force_politics(t):
    assert "4 in D1" in at_dock(t.law("Labor Force Politics")).asked(ADAM)
    t = at_dock(Galaxy().hold(ADAM, "Saudor", "1 dock").resolve("Labor Force Politics", "against")).go(
        ADAM, "build 2 gf"
    )
    assert t.turn().go(ADAM, "activate E3").idle


def hands(t):
    return t.deal(ADAM, "Veto", "Thugs", "Plague", "Patrol").deal(BOBBY, "Uprising", "Dug In")


@pytest.mark.parametrize(
    ("name", "choice", "after"),
    [
        ("Limits to Individual Power", "for", [3, 2, 0]),
        ("Limits to Individual Power", "against", [3, 1, 0]),
        ("Regressive Rhetoric", "against", [3, 1, 0]),
        ("Resource Management", "against", [2, 2, 0]),
    ],
)
def test_agendas_that_cost_action_cards(t, name, choice, after):
    assert hands(t).resolve(name, choice).finish().held() == after


def test_planetary_conscription(t):
    assert orbit(t.law("Planetary Conscription"), "E3").go(ADAM, "land 1 gf", "done").on("Saudor") == "2 ground forces"
    assert orbit(Galaxy().resolve("Planetary Conscription", "against"), "E3").idle


def test_planetary_security(t):
    t.hold(ADAM, "Abyz", "1 dock").hold(ADAM, "Fria", "1 gf").resolve("Planetary Security", "for")
    assert [t.owner(each) for each in ("Jord", "Abyz", "Fria")] == [ADAM, None, ADAM]


def test_regressive_rhetoric(t):
    assert prices(t.law("Regressive Rhetoric")) == [10] * 4
    assert t.primary("Technology").go(ADAM, "Antimass").calm().held() == [0, 1, 1]


def test_regulated_conscription(t):
    assert " for 3," in at_dock(t.law("Regulated Conscription")).do(ADAM, "build 3 gf")
    assert t.race(ADAM, "Sol").turn().go(ADAM, "levy Jord").on("Jord") == "4 ground forces and 1 space dock"


def test_laws_on_the_price_of_technology():
    assert prices(Galaxy().hold(ADAM, "Lor, Quann").law("Research Grant")) == [6] * 4
    assert prices(Galaxy().law("Technology Tariffs")) == [12, 8, 8, 8]
    assert prices(Galaxy().resolve("Subsidized Studies", "blue")) == [10, 10, 5, 10]


def test_agendas_that_bar_technology_for_a_round():
    assert barred(Galaxy().resolve("Research Grant", "against")) == ["yellow"]
    assert barred(Galaxy().resolve("Technology Tariffs", "against")) == ["green"]
    assert len(barred(Galaxy().resolve("Technology Buy-back", "against"))) == 4
    t = Galaxy().resolve("Technology Investigation Committee", "for")
    assert (barred(t), len(barred(t, buying=True))) == ([], 4)
    assert barred(t.run(EndRound()), buying=True) == []


def test_technology_investigation_committee_against(t):
    hands(t).stack("Free Trade", "Trade War").resolve("Technology Investigation Committee", "against")
    assert (t.held(), t.game.council.agenda, t.game.council.slate) == ([3, 1, 0], "Free Trade", ["Trade War"])


def test_science_community_speaker(t):
    t.law("Science Community Speaker", BOBBY).goods(0, 3)
    t.primary("Technology").go(ADAM, "Antimass").go(BOBBY, "research Antimass")
    assert (t.pools(BOBBY)[0], t.bobby.goods, prices(t)) == (2, 0, [8] * 4)


def test_technology_buy_back(t):
    t.law("Technology Buy-back").tech(ADAM, "Antimass Deflectors", "XRD Transporters").run(Redeploy(seat=ADAM, gain=0))
    assert "not a choice" in t.refused(ADAM, "sell Antimass")
    t.go(ADAM, "sell XRD")
    assert (t.adam.techs, t.adam.goods) == (["Antimass Deflectors"], 6)


def test_resource_management(t):
    t.law("Resource Management").run(Redeploy(seat=ADAM, gain=2))
    assert "too low" in t.refused(ADAM, "deploy fleet 2")
    assert "only 2" in t.refused(ADAM, "deploy strategy 4 fleet 4")
    assert t.go(ADAM, "deploy strategy 3 fleet 4").pools(ADAM) == (3, 3, 4)


def test_short_term_truce_holds_next_round_only(t):
    t.law("Short Term Truce").ships(BOBBY, "D3", "1 cruiser").hold(BOBBY, "Saudor")
    t.turn().go(ADAM, "activate D3").game.systems["D3"].counters.clear()
    assert "Truce bars you" in t.run(EndRound()).turn().refused(ADAM, "activate D3")
    assert orbit(t, "E3").idle
    assert laws(t.run(EndRound())) == []


def test_short_term_truce_can_be_bought_off(t):
    t.law("Short Term Truce").goods(8)
    t.do(ADAM, "resume")
    assert (laws(t), t.adam.goods, t.exhausted()) == ([], 0, {"Jord"})


def test_short_term_truce_against(t):
    t.hold(BOBBY, "Quann").resolve("Short Term Truce", "against", votes=BOBBY_AGAINST)
    assert t.go(CHXTHOR, "Moll Primus").exhausted() == {"Moll Primus"}


def test_trade_war(t):
    t.law("Trade War").primary("Trade").time_out()
    assert t.go(BOBBY, "follow against Adam").goods() == [2, 0, 0]


def test_traffic_tariffs(t):
    t.law("Traffic Tariffs").hold(BOBBY, "Saudor, Quann, Thibah").goods(1)
    assert t.turn().go(ADAM, "activate D3").turn().go(ADAM, "activate E3").goods()[0] == 0
    assert t.turn().go(ADAM, "activate G3").exhausted() == {"Jord"}
    t.adam.pools[Pool.COMMAND] = 1
    assert "no trade good or planet" in t.turn().refused(ADAM, "activate E5")
    t = Galaxy().resolve("Traffic Tariffs", "against")
    t.do_each("Strategy", "Command", "Command")
    assert [t.pools(seat) for seat in (ADAM, BOBBY)] == [(1, 3, 3), (2, 2, 3)]


def test_unconventional_weapons(t):
    t.law("Unconventional Weapons").dice(4, 4, 5, 6, 1, 1, 5, 1).attack("1 war sun", "1 dn")
    assert all(text in t.told() for text in ("War Sun (5+)", "dreadnought (7+)"))
    t = Galaxy().ships(ADAM, "D3", "2 dn, 1 war sun").hold(ADAM, "Abyz").resolve("Unconventional Weapons", "against")
    assert t.exhausted() == {"Jord", "Abyz"}


def test_councils_censure(t):
    t.law("Council's Censure", ADAM).run(StrategyPhase()).go(ADAM, "Imperial")
    assert t.pools(ADAM)[0] == 0
    t.adam.strategies = []
    assert "cannot pay" in t.run(StrategyPhase()).refused(ADAM, "Imperial")


def test_crown_of_thalnos(t):
    assert t.law("Crown of Thalnos", ADAM).dice(7, 7).invade("1 carrier, 1 gf", "1 gf").owner("Saudor") == ADAM


def test_forced_economic_independence(t):
    t.agree(ADAM, BOBBY).agree(BOBBY, CHXTHOR, (1, 1)).resolve("Forced Economic Independence", ADAM, BOBBY)
    assert [list(each.gave) for each in t.game.agreements] == [[BOBBY, CHXTHOR]]
    assert "not a choice" in t.primary("Trade").go(ADAM, "collect").refused(ADAM, "offer Bobby")


def test_holy_planet_of_ixth(t):
    assert t.hold(ADAM, "Saudor", "1 dock").resolve("Holy Planet of Ixth", "Saudor").turn().go(ADAM, "activate E3").idle


def test_minister_of_commerce_and_minister_of_policy(t):
    t.law("Minister of Commerce", ADAM).law("Minister of Policy", CHXTHOR).agree(ADAM, BOBBY).goods(0, 2, 2)
    assert (status(t).goods(), t.held()) == ([1, 1, 2], [1, 1, 2])


def test_minister_of_exploration(t):
    orbit(t.law("Minister of Exploration", BOBBY), "D2").go(ADAM, "land Abyz 1 gf", "land Fria 1 gf", "done")
    assert t.goods() == [0, 2, 0]


def test_minister_of_internal_security(t):
    t.law("Minister of Internal Security", ADAM).hold(BOBBY, "Mecatol Rex", "6 gf").do(ADAM, "purge Mecatol 4")
    assert (t.on("Mecatol Rex"), laws(t)) == ("2 ground forces", [])


def test_minister_of_war(t):
    t.law("Minister of War", ADAM).attack("1 cruiser", "1 carrier").react(ADAM, "strike")
    assert (t.fleet(BOBBY, "D3"), t.pools(ADAM)[0], t.idle) == ("nothing", 1, True)


def test_aggressive_strategy(t):
    t.cards("Political", "Initiative", "Warfare").resolve("Aggressive Strategy", "for").go(ADAM, "follow")
    assert (t.held(), t.pools(ADAM)[0], t.idle) == ([1, 0, 0], 2, True)
    t = Galaxy().hold(BOBBY, "Mecatol Rex").resolve("Aggressive Strategy", "against")
    assert t.primary("Logistics").go(ADAM, "allot").idle


def test_ancient_artifact_explodes_on_five(t):
    t.hold(ADAM, "Mecatol Rex", "3 gf, 1 dock").ships(ADAM, "D4", "1 war sun").ships(BOBBY, "D3", "3 cruiser")
    t.hold(BOBBY, "Saudor", "4 gf").dice(5, 5, 4, 10, 5, 5, 5).resolve("Ancient Artifact", "for")
    assert [t.on("Mecatol Rex"), t.fleet(ADAM, "D4")] == ["nothing"] * 2
    assert (t.fleet(BOBBY, "D3"), t.on("Saudor")) == ("1 cruiser", "1 ground force")


def test_ancient_artifact_gives_everyone_two_technologies_on_six(t):
    assert [len(each.techs) for each in t.dice(6).resolve("Ancient Artifact", "for").finish().game.players] == [2, 2, 2]


def test_arms_reduction(t):
    t.ships(ADAM, "D3", "3 dn").ships(BOBBY, "E4", "3 cruiser").ships(BOBBY, "F4", "2 cruiser").resolve(
        "Arms Reduction", "for"
    )
    t.go(BOBBY, "scrap 1 F4")
    assert (t.fleet(ADAM, "D3"), t.fleet(BOBBY, "F4")) == ("2 dreadnoughts", "1 cruiser")
    assert Galaxy().hold(ADAM, "Lor, Fria").resolve("Arms Reduction", "against").exhausted() == {"Lor"}


def test_colonial_redistribution(t):
    t.bobby.points, t.adam.points = 3, 1
    t.hold(BOBBY, "Quann", "2 gf").resolve("Colonial Redistribution", "for").go(BOBBY, "Quann").go(CHXTHOR, "Quann")
    assert (t.owner("Quann"), t.on("Quann")) == (CHXTHOR, "3 ground forces")


def test_holder_of_mecatol_rex(t):
    t.law("Free Trade").hold(BOBBY, "Mecatol Rex").resolve("Holder of Mecatol Rex", "for").go(BOBBY, "Free Trade")
    assert laws(t) == []
    assert (
        Galaxy().hold(BOBBY, "Mecatol Rex").resolve("Holder of Mecatol Rex", "against").on("Mecatol Rex")
        == "2 ground forces"
    )


def test_imperial_containment(t):
    t.hold(ADAM, "Abyz").resolve("Imperial Containment", "for").turn().go(ADAM, "activate D3").turn(BOBBY).go(
        BOBBY, "activate D3"
    )
    assert (t.pools(ADAM)[1], t.pools(BOBBY)[1]) == (1, 2)


def test_imperial_mandate_obeys_homeworlds_and_the_floor_of_zero(t):
    t.hold(ADAM, "Moll Primus").hold(BOBBY, "Quann").resolve("Imperial Mandate", "for")
    assert [each.points for each in t.game.players] == [2, 0, 2]
    t.game.political_deck.cards.append("Imperial Mandate")
    assert [each.points for each in t.resolve("Imperial Mandate", "against").game.players] == [1, 0, 1]


def test_mass_mobilization(t):
    t.hold(ADAM, "Abyz").resolve("Mass Mobilization", "for", votes={ADAM: ("for", 14)})
    assert "only 2" in t.refused(ADAM, "place 2 Jord, 1 Abyz")
    assert t.go(ADAM, "place 1 Jord, 1 Abyz").on("Abyz") == "1 ground force"
    assert "forbids it" in at_dock(Galaxy().resolve("Mass Mobilization", "against")).refused(ADAM, "build 2 gf")


def test_new_constitution(t):
    t.law("Free Trade").law("Trade War").hold(ADAM, "Abyz, Fria").resolve("New Constitution", "for").go(
        ADAM, "Abyz, Fria"
    )
    assert (laws(t), t.exhausted()) == ([], {"Abyz", "Fria", "Moll Primus", "[0.0.0]"})
    t = Galaxy().law("Free Trade").hold(BOBBY, "Meer").resolve("New Constitution", "against")
    assert laws(t.go(BOBBY, "Free Trade")) == []


def test_compensated_disarmament(t):
    t.hold(BOBBY, "Quann", "3 gf, 1 pds").resolve("Compensated Disarmament", "Quann")
    assert (t.owner("Quann"), t.on("Quann"), t.goods()) == (BOBBY, "1 PDS", [0, 3, 0])


def test_official_sanction(t):
    assert orbit(t.hold(BOBBY, "Abyz").resolve("Official Sanction", ADAM), "D2").idle


def test_prophecy_of_ixth_lasts_while_two_fighters_are_bought_each_round(t):
    at_dock(t.resolve("Prophecy of Ixth", ADAM).run(EndRound())).go(ADAM, "build 2 fighters").run(EndRound())
    t.dice(1, 8, 1).attack("1 carrier, 1 fighter", "1 carrier")
    assert "fighter (8+) 8. 1 hit." in t.told()
    assert t.run(EndRound()).game.lasting == []


def test_public_execution(t):
    hands(t).resolve("Public Execution", ADAM).dice(7, 9).attack("1 cruiser", "1 carrier").calm()
    assert (t.held()[ADAM], t.exhausted(), t.fleet(BOBBY, "D3")) == (0, {"Jord"}, "1 carrier")


def test_repeal_ends_a_laws_effect(t):
    t.law("Technology Tariffs").resolve("Repeal", "Technology Tariffs")
    assert (laws(t), prices(t), "Technology Tariffs" in t.game.political_deck.discards) == ([], [8] * 4, True)


def test_revote(t):
    t.law("Free Trade").resolve("Revote", "Free Trade")
    assert (laws(t), t.game.council.agenda, t.prompt.title) == (["Free Trade"], "Free Trade", "commit vote tokens")
    assert (laws(t.finish()), t.game.political_deck.discards) == ([], ["Revote", "Free Trade"])


def test_subsidized_industry(t):
    assert t.hold(BOBBY, "Quann").resolve("Subsidized Industry", BOBBY).go(BOBBY, "Quann").on("Quann") == "1 space dock"


def test_trade_embargo_lasts_this_round_and_next(t):
    t.agree(ADAM, BOBBY).resolve("Trade Embargo", BOBBY).run(EndRound())
    assert "not a choice" in t.primary("Trade").refused(ADAM, "offer Bobby")
    t.run(EndRound()).primary(Strategy.TRADE).go(ADAM, "offer Bobby")


def test_a_player_who_is_passed_an_unplayed_card_must_still_play_it(t):
    t.bobby.deeds.passed = True
    assert not t.cards("Imperial", "Initiative", "Trade").resolve("Checks and Balances", "against").bobby.deeds.passed
