"""Action cards, but for those played in the council."""

from pathlib import Path

import pytest

from rulesets.ti3.content.terms import Pool, Strategy
from rulesets.ti3.phases.status import EndRound, StatusPhase
from rulesets.ti3.phases.strategy import StrategyPhase
from rulesets.ti3.rules.tidy import Tidy
from rulesets.ti3.strategy.council import tokens
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.ti3 import Galaxy


def test_every_card_and_technology_is_named_by_a_test(t):
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    pack = t.game.pack
    assert [name for name in (*pack.action, *pack.agenda, *pack.tech) if f'"{name}"' not in tests] == []


def test_a_card_says_why_it_cannot_be_played(t):
    t.deal(ADAM, "Rise of a Messiah", "Plague", "Veto").turn()
    assert t.refused(ADAM, "play Veto").startswith("Veto is played as an agenda is put up.")
    assert t.refused(ADAM, "play Plague").startswith("Plague has nothing that it could apply to now.")


def test_armistice_stops_one_opponent_invading_one_planet(t):
    t.hold(BOBBY, "Saudor").play("Armistice", "Adam Saudor", BOBBY)
    assert t.ships(ADAM, "E3", "1 carrier, 1 gf").turn().go(ADAM, "activate E3").calm().idle
    t.ships(ADAM, "E3", "").ships(CHXTHOR, "E3", "1 carrier, 1 gf").turn(CHXTHOR).go(
        CHXTHOR, "activate E3", "land all", "done"
    )
    assert t.owner("Saudor") == CHXTHOR


def test_civil_defense(t):
    assert t.play("Civil Defense", "Jord").on("Jord") == "2 PDS"


def test_clarification_9_diplomatic_immunity_lasts_the_whole_round(t):
    t.ships(ADAM, "D3", "1 cruiser").play("Diplomatic Immunity", "D3").turn().go(ADAM, "activate D3")
    assert "Diplomatic Immunity bars you" in t.turn(BOBBY).refused(BOBBY, "activate D3")
    t.run(EndRound()).turn(BOBBY).go(BOBBY, "activate D3")


def test_ghost_ship(t):
    t.ships(BOBBY, "F5", "1 fighter").deal(ADAM, "Ghost Ship").turn()
    assert "not a choice" in t.refused(ADAM, "play Ghost Ship F5")
    assert t.react(ADAM, "play Ghost Ship Quann").fleet(ADAM, "G3") == "1 destroyer"


def test_good_year(t):
    assert t.hold(ADAM, "Abyz, Fria").play("Good Year").adam.goods == 2


def test_influence_in_the_merchants_guild(t):
    t.agree(BOBBY, CHXTHOR).agree(ADAM, BOBBY).play("Influence in the Merchants' Guild", "Bobby and Ch'xthor")
    assert [list(each.gave) for each in t.game.agreements] == [[ADAM, BOBBY]]


def test_insubordination(t):
    assert t.play("Insubordination", "Bobby").pools(BOBBY) == (2, 2, 3)


def test_local_unrest_and_no_second_copy_on_the_same_planet(t):
    t.hold(BOBBY, "Saudor", "2 gf").hold(BOBBY, "Quann", "1 gf, 1 dock").play("Local Unrest", "Saudor")
    assert (t.on("Saudor"), t.exhausted()) == ("1 ground force", {"Saudor"})
    assert "two copies" in t.deal(ADAM, "Local Unrest").turn().refused(ADAM, "play Local Unrest Saudor")
    t.react(ADAM, "play Local Unrest Quann")
    assert (t.owner("Quann"), t.on("Quann")) == (None, "nothing")


def test_lucky_shot(t):
    t.ships(BOBBY, "D1", "1 dn, 1 carrier").ships(BOBBY, "D3", "1 cruiser").play("Lucky Shot", "dreadnought")
    assert t.fleet(BOBBY, "D1") == "1 carrier"


def test_massive_transport_needs_a_clear_route(t):
    t.hold(ADAM, "Jord", "1 dock").hold(ADAM, "Saudor, Thibah").ships(BOBBY, "E5", "1 cruiser").deal(
        ADAM, "Massive Transport"
    ).turn()
    assert "not a choice" in t.refused(ADAM, "play Massive Transport Jord to Thibah")
    t.react(ADAM, "play Massive Transport Jord to Saudor")
    assert (t.on("Jord"), t.on("Saudor")) == ("nothing", "1 space dock")


def test_transport(t):
    t.hold(ADAM, "Jord", "5 gf").hold(ADAM, "Saudor").play("Transport", "Jord to Saudor 3")
    assert (t.on("Jord"), t.on("Saudor")) == ("2 ground forces", "3 ground forces")


def test_patrol(t):
    t.ships(ADAM, "D3", "2 cruiser").mark(ADAM, "D3").play("Patrol", "D3").go(
        ADAM, "patrol cruiser to D2", "patrol cruiser to D4"
    )
    assert [(t.fleet(ADAM, each), t.game.systems[each].counters) for each in ("D2", "D4")] == [
        ("1 cruiser", [ADAM])
    ] * 2


def test_plague(t):
    t.hold(BOBBY, "Saudor", "3 gf").dice(2, 3, 10).play("Plague", "Saudor")
    assert t.on("Saudor") == "1 ground force"


def test_privateers(t):
    t.goods(0, 5)
    assert t.play("Privateers", "Bobby").goods() == [2, 0, 0]


def test_rally_of_the_people_but_not_under_blockade(t):
    t.deal(BOBBY, "Rally of the People").ships(ADAM, "G4", "1 destroyer").turn(BOBBY)
    assert "play" not in t.verbs(BOBBY)
    assert t.ships(ADAM, "G4", "").react(BOBBY, "play Rally G4").fleet(BOBBY, "G4") == "1 dreadnought"


def test_rise_of_a_messiah(t):
    t.hold(ADAM, "Abyz", "1 gf").play("Rise of a Messiah")
    assert (t.on("Jord"), t.on("Abyz")) == ("1 ground force", "2 ground forces")


def test_secret_industrial_agent(t):
    t.hold(BOBBY, "Moll Primus, Quann", "1 dock").deal(ADAM, "Secret Industrial Agent").turn()
    assert "not a choice" in t.refused(ADAM, "play Secret Industrial Agent Moll Primus")
    assert t.react(ADAM, "play Secret Industrial Agent Quann").on("Quann") == "nothing"


def test_spacedock_accident(t):
    t.hold(BOBBY, "Quann", "1 dock").play("Spacedock Accident", "Quann")
    assert t.turn(BOBBY).go(BOBBY, "activate G3").idle


def test_stellar_criminals(t):
    t.hold(BOBBY, "Quann, Saudor, Thibah, Wellon").play("Stellar Criminals", "Bobby")
    assert "Choose 2" in t.refused(BOBBY, "choose Quann")
    assert t.go(BOBBY, "choose Quann, Wellon").exhausted() == {"Quann", "Wellon"}


@pytest.mark.parametrize(("roll", "kept"), [(5, 0), (6, 1)])
def test_strategic_bombardment(t, roll, kept):
    t.ships(ADAM, "D2", "1 war sun").hold(BOBBY, "Abyz").hold(ADAM, "Fria").dice(roll).play(
        "Strategic Bombardment", "D2"
    )
    assert (t.exhausted(), t.held()[ADAM]) == ({"Abyz"}, kept)


def test_successful_spy(t):
    t.deal(BOBBY, "Veto", "Thugs", "Plague").play("Successful Spy", "Bobby")
    assert t.held() == [2, 1, 0]
    assert not any(card in t.told(CHXTHOR) for card in ("Veto", "Thugs", "Plague"))


def test_unexpected_action(t):
    t.mark(ADAM, "D3").play("Unexpected Action", "D3")
    assert (t.game.systems["D3"].counters, t.pools(ADAM)) == ([], (2, 3, 3))


def test_uprising(t):
    assert t.hold(BOBBY, "Abyz").hold(CHXTHOR, "Fria").play("Uprising", "D2").exhausted() == {"Abyz", "Fria"}


def test_voluntary_annexation(t):
    t.play("Voluntary Annexation", "Lodor")
    assert (t.owner("Lodor"), t.on("Lodor")) == (ADAM, "3 ground forces")


def test_war_footing_until_the_round_ends(t):
    t.play("War Footing", "D3").ships(ADAM, "D3", "6 cruiser").run(Tidy())
    assert t.fleet(ADAM, "D3") == "5 cruisers"
    assert t.run(EndRound()).fleet(ADAM, "D3") == "3 cruisers"


def opening(t, card, aim="", seat=ADAM):
    return t.deal(seat, card).run(StrategyPhase()).react(seat, f"play {card} {aim}")


def test_command_summit(t):
    assert opening(t, "Command Summit").pools(ADAM) == (2, 5, 3)


def test_cultural_crisis_takes_the_good_and_the_bad_for_one_round(t):
    opening(t.race(BOBBY, "Jol-Nar"), "Cultural Crisis", "Bobby").dice(1, 7).attack("1 cruiser", "1 cruiser")
    assert t.fleet(ADAM, "D3") == "nothing"
    assert t.run(EndRound()).bobby.abilities == ["Mentak ambush", "Mentak piracy"]


def test_multiculturalism(t):
    opening(t.race(BOBBY, "Mentak"), "Multiculturalism", "Mentak ambush").dice(7).attack("1 cruiser", "1 carrier")
    assert "Adam fires (Ambush)" in t.told()


def test_grand_armada(t):
    assert opening(t, "Grand Armada").ships(ADAM, "D1", "8 cruiser").run(Tidy()).fleet(ADAM, "D1") == "8 cruisers"


def test_productivity_spike(t):
    opening(t.hold(ADAM, "Jord", "1 dock"), "Productivity Spike", "Jord").turn().go(ADAM, "activate D1")
    assert "8 in D1" in t.asked(ADAM)


def test_scientist_assassination(t):
    opening(t, "Scientist Assassination", "Bobby").primary("Technology", BOBBY)
    assert "Bobby can gain no technology" in t.told()


def test_signal_jamming(t):
    opening(t, "Signal Jamming", "Bobby F4")
    assert "already activated" in t.turn(BOBBY).refused(BOBBY, "activate F4")


def test_synchronicity(t):
    opening(t, "Synchronicity").do(ADAM, "take Direct Hit")
    assert (t.game.hands[ADAM], "Direct Hit" in t.told(BOBBY)) == (["Direct Hit"], False)


def test_trade_stop(t):
    assert opening(t.agree(ADAM, BOBBY).agree(BOBBY, CHXTHOR, (1, 1)), "Trade Stop").game.agreements == []


def test_usurper_doubles_mecatol_even_exhausted_until_it_is_lost(t):
    opening(t.hold(BOBBY, "Mecatol Rex"), "Usurper", seat=BOBBY)
    assert tokens(t.game, BOBBY) == 13
    assert tokens(t.hold(BOBBY, "Mecatol Rex", exhausted=True).game, BOBBY) == 13
    t.invade("1 carrier, 1 gf", "", planet="Mecatol Rex").hold(BOBBY, "Mecatol Rex")
    assert tokens(t.game, BOBBY) == 7


def pick(t, *cards):
    for seat, card in enumerate(cards):
        t.go(seat, card)
    return t


def test_clarification_4_strategic_flexibility_cannot_take_what_strategic_shift_barred():
    t = opening(Galaxy(5).deal(BOBBY, "Strategic Flexibility"), "Strategic Shift", "Imperial").calm()
    assert "barred this round" in t.refused(ADAM, "Imperial")
    pick(t, "1", "2", "3", "4", "5").time_out()
    assert "not a choice" in t.refused(BOBBY, "play Strategic Flexibility Diplomacy for Imperial")
    t.react(BOBBY, "play Strategic Flexibility Diplomacy for Technology").calm()
    assert (t.bobby.strategies, Strategy.DIPLOMACY in t.game.bonus) == ([Strategy.TECHNOLOGY], True)


def test_public_disgrace(t):
    t.deal(BOBBY, "Public Disgrace").run(StrategyPhase()).go(ADAM, "Imperial").react(BOBBY, "play Public Disgrace")
    assert "different card" in t.refused(ADAM, "Imperial")
    pick(t, "Trade", "Imperial")
    assert (t.adam.strategies, t.bobby.strategies) == ([Strategy.TRADE], [Strategy.IMPERIAL])


def test_political_stability():
    t = Galaxy(5).cards("Trade", "Imperial", "Warfare", "Political", "Logistics").deal(ADAM, "Political Stability")
    t.run(StatusPhase()).react(ADAM, "play Political Stability Trade").time_out_until(lambda: "pick" in t.prompt.title)
    assert (t.calm().waiting, t.adam.strategies, t.bobby.strategies) == ([BOBBY], [Strategy.TRADE], [])


def test_policy_paralysis(t):
    t.hold(BOBBY, "Mecatol Rex").deal(CHXTHOR, "Policy Paralysis").primary("Logistics").go(ADAM, "allot")
    assert t.react(CHXTHOR, "play Policy Paralysis Bobby").calm().idle


def test_tech_bubble(t):
    t.goods(4)
    t.deal(ADAM, "Tech Bubble").primary("Technology").go(ADAM, "Antimass").react(ADAM, "play Tech Bubble").go(
        ADAM, "research XRD"
    )
    assert (len(t.adam.techs), t.adam.goods, t.pools(ADAM)[0]) == (2, 0, 1)


def test_ruinous_tariffs(t):
    t.goods(0, 3)
    t.agree(ADAM, BOBBY).deal(ADAM, "Ruinous Tariffs").primary("Trade", CHXTHOR).go(CHXTHOR, "collect").time_out()
    t.go(ADAM, "decline").go(BOBBY, "follow").react(ADAM, "play Ruinous Tariffs Bobby")
    assert t.goods()[:2] == [3, 2]


@pytest.mark.parametrize(
    ("card", "tech", "price"),
    [
        ("Corporate Sponsorship", "Cybernetics", 4),
        ("Focused Research", "Sarween Tools", 14),
        ("Opening the Black Box", "Hylar", 6),
    ],
)
def test_cards_for_buying_a_technology(t, card, tech, price):
    t.goods(0, 20)
    t.tech(BOBBY, "Antimass Deflectors", "XRD Transporters").hold(BOBBY, "Vefut II").deal(BOBBY, card)
    t.primary("Technology").go(ADAM, "Antimass").go(BOBBY, "follow").react(BOBBY, f"play {card}")
    assert f" for {price}," in t.do(BOBBY, f"research {tech}")
    assert t.game.lasting == []


def test_flank_speed_once_for_one_activation(t):
    t.ships(ADAM, "D1", "2 carrier").deal(ADAM, "Flank Speed", "Flank Speed").turn().go(ADAM, "activate D3")
    assert t.react(ADAM, "play Flank Speed").verbs(ADAM) == ["move", "done"]
    assert t.go(ADAM, "move 1 carrier", "done").game.lasting == []


def test_in_the_silence_of_space_lets_one_fleet_past(t):
    t.ships(ADAM, "D1", "1 cruiser").ships(ADAM, "C1", "1 cruiser").ships(BOBBY, "D2", "1 dn").deal(
        ADAM, "In the Silence of Space"
    )
    t.turn().go(ADAM, "activate D3").react(ADAM, "play In the Silence of Space D2").go(ADAM, "move D1 all")
    assert (t.fleet(ADAM, "D3"), t.verbs(ADAM)) == ("1 cruiser", ["done"])


def test_experimental_battlestation(t):
    t.hold(BOBBY, "Saudor", "1 dock").deal(BOBBY, "Experimental Battlestation").ships(ADAM, "D3", "3 cruiser").turn()
    t.go(ADAM, "activate E3", "move all", "done").dice(6, 5, 10).react(BOBBY, "play Experimental")
    assert t.fleet(ADAM, "E3") == "1 cruiser"


def test_fighter_prototype(t):
    t.deal(BOBBY, "Fighter Prototype").attack("1 cruiser", "1 carrier, 1 fighter").dice(1, 1, 7).react(
        BOBBY, "play Fighter"
    )
    assert t.fleet(ADAM, "D3") == "nothing"


def test_into_the_breach(t):
    t.deal(ADAM, "Into the Breach").attack("1 dn, 2 cruiser", "2 cruiser").dice(1, 1, 1, 7, 7, 6, 6, 1, 1)
    assert t.react(ADAM, "play Into the Breach").fleet(ADAM, "D3") == "2 cruisers"
    assert t.fleet(BOBBY, "D3") == "nothing"


def test_skilled_retreat(t):
    t.leader(ADAM, "admiral", "D2", "cruiser")
    t.deal(BOBBY, "Skilled Retreat").mark(BOBBY, "C3").attack("1 cruiser", "1 carrier")
    assert "not a choice" in t.refused(BOBBY, "play Skilled Retreat C3")
    t.react(BOBBY, "play Skilled Retreat D4")
    assert (t.fleet(BOBBY, "D4"), t.game.systems["D4"].counters, t.idle) == ("1 carrier", [BOBBY], True)


def test_morale_boost_for_one_round_in_space_or_on_the_ground(t):
    t.deal(ADAM, "Morale Boost").attack("1 cruiser", "1 carrier").dice(5, 1, 7, 1).react(ADAM, "play Morale Boost")
    t.deal(ADAM, "Morale Boost").invade("1 carrier, 1 gf", "1 gf").dice(7, 1).react(ADAM, "play Morale Boost")
    assert all(text in t.told() for text in ("1: cruiser (6+)", "2: cruiser (7+)", "ground force (7+)"))


def test_clarification_8_recheck_waits_for_a_whole_side_and_can_take_the_enemys_hit(t):
    t.deal(BOBBY, "Recheck").dice(7, 1).attack("2 cruiser", "1 cruiser")
    t.time_out_until(lambda: "rolls" in t.prompt.title)
    assert ("cruiser (7+) 7 1" in t.asked(BOBBY), "Bobby rolls" in t.told()) == (True, False)
    t.dice(6, 7, 1, 7).react(BOBBY, "play Recheck hit")
    assert (t.fleet(ADAM, "D3"), t.fleet(BOBBY, "D3")) == ("nothing", "1 cruiser")


def test_shields_holding(t):
    t.deal(BOBBY, "Shields Holding").dice(3, 3, 3).attack("1 war sun", "2 cruiser").dice(7, 7).react(
        BOBBY, "play Shields"
    )
    assert (t.fleet(ADAM, "D3"), t.fleet(BOBBY, "D3")) == ("nothing", "1 cruiser")


def test_direct_hit(t):
    t.deal(ADAM, "Direct Hit").dice(7, 1, 1, 1).attack("1 cruiser", "1 war sun").react(ADAM, "play Direct Hit War Sun")
    assert (t.fleet(BOBBY, "D3"), t.idle) == ("nothing", True)


def test_star_of_death_and_its_radiation(t):
    t.do(BOBBY, "doctrine auto pds never")
    t.deal(ADAM, "Star of Death").invade("1 war sun, 2 gf", "5 gf, 2 pds", "play Star of Death Saudor").calm()
    assert (t.owner("Saudor"), t.on("Saudor")) == (None, "nothing")
    assert "Radiation" in t.warned(ADAM, "land 1 gf")
    t.go(ADAM, "done")
    assert (t.owner("Saudor"), t.fleet(ADAM, "E3")) == (None, "1 War Sun and 1 ground force")
    assert not t.game.worlds["Saudor"].irradiated


def test_dug_in(t):
    t.deal(BOBBY, "Dug In").invade("1 war sun", "1 gf", "bombard Saudor 1 war sun", "done").react(BOBBY, "play Dug In")
    assert (t.on("Saudor"), "bombards" in t.told()) == ("1 ground force", False)


def test_chemical_warfare(t):
    t.do(BOBBY, "doctrine auto pds never")
    t.deal(ADAM, "Chemical Warfare").dice(1).invade("1 dn, 1 carrier, 1 gf", "5 gf, 1 pds").dice(1, 8, 8).react(
        ADAM, "play Chemical"
    )
    assert t.on("Saudor") == "2 ground forces and 1 PDS"


def test_rare_mineral_once_for_each_planet_until_your_next_turn(t):
    t.deal(ADAM, "Rare Mineral", "Rare Mineral").ships(ADAM, "D2", "1 carrier, 2 gf").turn()
    t.go(ADAM, "activate D2", "land Abyz 1 gf", "land Fria 1 gf", "done").react(ADAM, "play Rare Mineral Abyz")
    assert t.adam.goods == 3
    assert "two copies" in t.refused(ADAM, "play Rare Mineral Abyz")
    assert t.turn().go(ADAM, "activate D6").refused(ADAM, "play Rare Mineral Fria")


def test_reparations(t):
    t.deal(BOBBY, "Reparations").hold(BOBBY, "Quann, Bereg", exhausted=True).hold(ADAM, "Fria").invade(
        "1 carrier, 1 gf", ""
    ).calm()
    assert "not a choice" in t.refused(BOBBY, "play Reparations Fria Bereg")
    assert t.react(BOBBY, "play Reparations Fria Quann").exhausted() == {"Fria", "Bereg", "Saudor"}


def test_disclosure(t):
    t.deal(BOBBY, "Veto", "Thugs").deal(ADAM, "Disclosure").react(ADAM, "play Disclosure Bobby").do(
        ADAM, "discard Thugs"
    )
    assert (t.game.hands[BOBBY], "Veto" in t.told(ADAM), "Veto" in t.told(CHXTHOR)) == (["Veto"], True, False)


def test_emergency_repairs(t):
    t.ships(ADAM, "D3", "2 damaged dreadnought").deal(ADAM, "Emergency Repairs").react(
        ADAM, "play Emergency Repairs D3"
    )
    assert t.fleet(ADAM, "D3") == "2 dreadnoughts"


def test_master_of_trade(t):
    t.hold(ADAM, "Jord, Abyz, Fria", exhausted=True).deal(ADAM, "Master of Trade").agree(ADAM, BOBBY)
    assert t.refused(ADAM, "play Master of Trade Jord")
    assert t.agree(ADAM, CHXTHOR).react(ADAM, "play Master of Trade Jord, Abyz").exhausted() == {"Fria"}


def test_sabotage_cancels_a_card_which_then_costs_no_turn_and_cannot_itself_be_sabotaged(t):
    t.deal(ADAM, "Rise of a Messiah", "Sabotage").deal(BOBBY, "Sabotage").turn().do(ADAM, "play Rise")
    t.do(BOBBY, "play Sabotage")
    assert (t.on("Jord"), t.prompt.title, t.held()) == ("nothing", "take a turn", [1, 0, 0])


def test_of_two_sabotages_at_once_the_second_is_kept(t):
    t.deal(ADAM, "Good Year").hold(ADAM, "Abyz").deal(BOBBY, "Sabotage").deal(CHXTHOR, "Sabotage").turn().do(
        ADAM, "play Good"
    )
    t.do(CHXTHOR, "play Sabotage")
    t.do(BOBBY, "play Sabotage")
    assert t.held() == [0, 0, 1]


def test_touch_of_genius_copies_a_discard_for_three_influence(t):
    t.hold(ADAM, "Meer").play("Rise of a Messiah").game.plays.clear()
    t.play("Touch of Genius")
    assert (t.on("Jord"), t.exhausted(), t.held()[ADAM]) == ("2 ground forces", {"Meer"}, 0)


def test_a_card_with_no_effects_is_shown_and_entered_with_adjust(t):
    pack = t.game.pack
    cards = tuple(
        each.model_copy(update={"effects": ()}) if each.name == "Rise of a Messiah" else each for each in pack.actions
    )
    t.game.pack = type(pack)(**{name: getattr(pack, name) for name in type(pack).model_fields} | {"actions": cards})
    assert [each.name for each in t.match.ruleset.cards(t.game.pack) if not each.automated] == ["Rise of a Messiah"]
    assert t.refused(ADAM, "adjust Adam trade goods 2")
    t.play("Rise of a Messiah").do(ADAM, "adjust Adam trade goods 2")
    assert ("is not automated" in t.told(), t.adam.goods, t.adam.pools[Pool.FLEET]) == (True, 2, 3)


def test_direct_hits_on_two_ships_damaged_at_once(t):
    t.deal(ADAM, "Direct Hit", "Direct Hit").do(BOBBY, "doctrine auto")
    t.dice(7, 7, 1, 1).attack("2 cruiser", "2 dn").react(ADAM, "play Direct Hit dreadnought")
    assert t.react(ADAM, "play Direct Hit dreadnought").fleet(BOBBY, "D3") == "nothing"
