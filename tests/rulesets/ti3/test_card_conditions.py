"""The exact conditions on action cards, agendas and technologies, and our rulings where no source settles one."""

import pytest

from rulesets.kernel import Refusal
from rulesets.ti3.content.terms import Pool, Strategy
from rulesets.ti3.phases.redeploy import Redeploy
from rulesets.ti3.phases.status import EndRound, Upkeep
from rulesets.ti3.phases.strategy import StrategyPhase
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.ti3 import Galaxy

SLATE = ("Code of Honor", "Free Trade", "Imperial Academy")


def buying(t, card, goods=20):
    t.deal(BOBBY, card).goods(0, goods)
    return t.primary("Technology").go(ADAM, "Antimass").go(BOBBY, "follow").react(BOBBY, f"play {card}")


def in_strategy_phase(t, card, aim="", seat=ADAM):
    return t.deal(seat, card).run(StrategyPhase()).react(seat, f"play {card} {aim}")


def cannot(t, seat, order):
    with pytest.raises(Refusal):
        t.react(seat, order)
    return True


# Action cards.


def test_corporate_sponsorship_lowers_one_purchase_and_grants_nothing(t):
    buying(t.tech(BOBBY, "Antimass Deflectors").hold(BOBBY, "Moll Primus", exhausted=True), "Corporate Sponsorship")
    t.go(BOBBY, "research Cybernetics")
    assert (t.bobby.goods, len(t.bobby.techs), t.idle) == (16, 2, True)


def test_focused_research_adds_six_to_the_price(t):
    buying(t.hold(BOBBY, "Moll Primus", exhausted=True), "Focused Research").go(BOBBY, "research XRD")
    assert t.bobby.goods == 6


@pytest.mark.parametrize(("tech", "price"), [("Hylar", 6), ("Antimass", 7)])
def test_opening_the_black_box_helps_only_a_red_technology(t, tech, price):
    buying(t.law("Research Grant").hold(BOBBY, "Bereg"), "Opening the Black Box").go(BOBBY, f"research {tech}")
    assert f"for {price}," in t.told()


def test_direct_hit_does_not_work_on_pds_damage(t):
    t.hold(BOBBY, "Saudor", "1 pds").deal(BOBBY, "Direct Hit").ships(ADAM, "D3", "1 dn").dice(6).turn()
    t.go(ADAM, "activate E3", "move all", "done").go(BOBBY, "fire")
    assert cannot(t, BOBBY, "play Direct Hit dreadnought")


def test_experimental_battlestation_gets_every_pds_bonus_and_their_range(t):
    t.tech(BOBBY, "Deep Space Cannon", "Magen Defense Grid", "Graviton Laser System").hold(BOBBY, "Saudor", "1 dock")
    t.deal(BOBBY, "Experimental Battlestation").leader(BOBBY, "scientist", "Saudor")
    t.ships(ADAM, "D2", "3 cruiser").turn().go(ADAM, "activate D3", "move all", "done").dice(4, 3, 3, 4, 3)
    assert t.react(BOBBY, "play Experimental Battlestation").finish().fleet(ADAM, "D3") == "1 cruiser"


def test_experimental_battlestation_needs_ships_to_have_moved_in(t):
    t.hold(BOBBY, "Fria", "1 dock").hold(ADAM, "Abyz", "1 gf").deal(BOBBY, "Experimental Battlestation")
    t.ships(ADAM, "D2", "1 carrier").turn().go(ADAM, "activate D2", "load 1 gf", "done")
    assert not t.window


def test_in_the_silence_of_space_cannot_end_among_enemy_ships(t):
    t.deal(ADAM, "In the Silence of Space").ships(ADAM, "D1", "1 cruiser").ships(BOBBY, "D2", "1 cruiser")
    assert "play" not in t.ships(BOBBY, "D3", "1 fighter").turn().go(ADAM, "activate D3").verbs(ADAM)


def test_in_the_silence_of_space_crosses_one_system_however_fast_and_for_one_activation(t):
    t.deal(ADAM, "In the Silence of Space").tech(ADAM, "Type IV Drive").ships(ADAM, "D1", "1 cruiser")
    t.ships(BOBBY, "D2", "1 cruiser").ships(BOBBY, "D3", "1 cruiser").turn().go(ADAM, "activate D4")
    assert "move" not in t.react(ADAM, "play In the Silence of Space D2").verbs(ADAM)
    assert t.finish().turn().go(ADAM, "activate E3").game.activation is None


@pytest.mark.parametrize("owner", [ADAM, BOBBY])
def test_local_unrest_turns_anyones_bare_planet_neutral_with_its_dock_and_pds(t, owner):
    t.hold(owner, "Mecatol Rex", "1 dock, 1 pds").play("Local Unrest", "Mecatol Rex")
    assert (t.owner("Mecatol Rex"), t.on("Mecatol Rex")) == (None, "nothing")


def test_whoever_plays_lucky_shot_picks_an_enemys_ship_and_so_its_admiral(t):
    admiral = (
        t.hold(ADAM, "Saudor").ships(BOBBY, "E3", "2 cruiser, 1 destroyer").leader(BOBBY, "admiral", "E3", "cruiser")
    )
    t.ships(ADAM, "D1", "1 dn").deal(ADAM, "Lucky Shot").turn()
    assert t.refused(ADAM, "play Lucky Shot D1 dreadnought")
    t.react(ADAM, "play Lucky Shot E3 cruiser")
    assert (t.fleet(BOBBY, "E3"), admiral.place) == ("1 cruiser and 1 destroyer", "")


def test_minelayers_need_your_fleet_in_the_system_entered(t):
    t.deal(CHXTHOR, "Minelayers").ships(CHXTHOR, "D4", "2 cruiser").attack("1 cruiser", "1 cruiser")
    assert cannot(t, CHXTHOR, "play Minelayers")


def test_political_stability_keeps_neither_imperial_nor_initiative_and_replaces_one_pick(t):
    t.deal(ADAM, "Political Stability").cards("Initiative Imperial").run(Redeploy(seat=ADAM, gain=0))
    assert "play" not in t.verbs(ADAM)
    t.cards("Trade Imperial").react(ADAM, "play Political Stability Trade").run(EndRound()).calm()
    assert t.waiting == [BOBBY]
    t.time_out_until(lambda: t.game.phase == "action")
    assert (t.adam.strategies[0], len(t.adam.strategies)) == (Strategy.TRADE, 2)


def test_scientist_assassination_leaves_the_technology_action_to_be_taken(t):
    in_strategy_phase(t, "Scientist Assassination", "Bobby").cards("", "Technology").turn(BOBBY)
    assert "must play" in t.refused(BOBBY, "pass")
    assert t.go(BOBBY, "technology").finish().bobby.techs == []


def test_skilled_retreat_beats_an_admiral_before_any_round_and_needs_a_reserve_counter(t):
    t.deal(BOBBY, "Skilled Retreat").leader(ADAM, "admiral", "D2", "cruiser")
    t.attack("1 cruiser", "1 carrier").dice(1, 1, 1).time_out_until(lambda: t.game.fight.round == 2)
    t.bobby.pools[Pool.COMMAND] = 11
    assert t.refused(BOBBY, "play Skilled Retreat D4")
    t.bobby.pools[Pool.COMMAND] = 3
    assert t.react(BOBBY, "play Skilled Retreat D4").game.systems["D4"].counters == [BOBBY]


def test_strategic_flexibility_leaves_the_bonus_on_the_card_given_back(t):
    t.game.bonus[Strategy.INITIATIVE] = 2
    t.deal(ADAM, "Strategic Flexibility").run(StrategyPhase()).time_out_until(lambda: len(t.chxthor.strategies) == 2)
    t.react(ADAM, "play Strategic Flexibility Initiative for Imperial").finish()
    assert (t.game.bonus[Strategy.INITIATIVE], t.adam.goods) == (3, 0)


def test_thugs_can_answer_a_council_elder_which_leaves_it_to_the_speaker(t):
    t.law("Council Elder", CHXTHOR).deal(BOBBY, "Thugs").council("Minister of War", *SLATE[:2])
    assert t.react(CHXTHOR, "preside").react(BOBBY, "play Thugs Ch'xthor").calm().waiting == [ADAM]


@pytest.mark.parametrize("card", ["Thugs Ch'xthor", "Veto"])
def test_thugs_and_veto_come_before_the_first_vote(t, card):
    t.deal(ADAM, card.split()[0]).council(*SLATE).go(ADAM, "1").go(BOBBY, "1").go(CHXTHOR, "1").go(BOBBY, "for")
    assert cannot(t, ADAM, f"play {card}")


def test_a_vetoed_agenda_is_discarded(t):
    assert t.deal(BOBBY, "Veto").council(*SLATE).react(BOBBY, "play Veto").game.political_deck.discards == [SLATE[0]]


def test_council_dissolved_leaves_the_look_at_the_deck(t):
    t.deal(BOBBY, "Council Dissolved").primary("Political").go(ADAM, "allot").react(BOBBY, "play Council Dissolved")
    assert t.calm().verbs(ADAM) == ["top"]


@pytest.mark.parametrize(("chosen", "is_shuffled"), [("Trade War", False), ("Repeal", True)])
def test_determine_policy_leaves_the_top_card_and_shuffles_only_a_deck_that_it_took_from(t, chosen, is_shuffled):
    t.law("Trade War").deal(BOBBY, "Determine Policy").council(*SLATE).react(BOBBY, "play Determine Policy")
    unshuffled = [name for name in (SLATE[0], *t.game.political_deck.cards) if name != chosen]
    assert (t.go(BOBBY, f"choose {chosen}").game.political_deck.cards != unshuffled) == is_shuffled


def test_discredit_comes_straight_after_that_players_vote_in_an_election_too(t):
    t.deal(ADAM, "Discredit").council("Minister of War", *SLATE[:2]).go(ADAM, "0").go(BOBBY, "1").go(CHXTHOR, "1")
    t.go(BOBBY, "vote Bobby").go(CHXTHOR, "vote Ch'xthor")
    assert t.refused(ADAM, "play Discredit Bobby")
    assert t.react(ADAM, "play Discredit Ch'xthor").calm().game.laws[0].elected == [str(BOBBY)]


def test_chemical_warfare_needs_a_dreadnought_and_an_enemys_planet_but_no_invasion(t):
    t.deal(ADAM, "Chemical Warfare").hold(BOBBY, "Saudor", "5 gf").ships(ADAM, "E3", "1 dn").turn()
    t.go(ADAM, "activate E3").react(ADAM, "play Chemical Warfare Saudor")
    assert t.on("Saudor") == "2 ground forces"


def test_cultural_crisis_may_be_played_on_yourself(t):
    assert in_strategy_phase(t.race(ADAM, "Jol-Nar"), "Cultural Crisis", "Adam").adam.abilities == []


def test_dug_in_protects_only_your_own_ground_forces(t):
    t.deal(CHXTHOR, "Dug In").dice(5).invade("1 dn, 1 carrier, 1 gf", "1 gf")
    assert cannot(t, CHXTHOR, "play Dug In")


def test_fighter_prototype_is_for_the_first_round(t):
    t.deal(ADAM, "Fighter Prototype").attack("1 carrier, 1 fighter", "1 carrier").dice(1, 1, 1, 1, 7, 1, 9, 1, 1)
    assert "rolls round 3" in t.react(ADAM, "play Fighter Prototype").finish().told()


def test_flank_speed_may_follow_a_transfer(t):
    t.deal(ADAM, "Flank Speed").ships(ADAM, "D1", "1 cruiser").ships(ADAM, "D2", "1 cruiser").turn()
    assert "play" in t.go(ADAM, "transfer D1 and D2").verbs(ADAM)


def test_good_year_counts_planets_in_other_players_homes(t):
    assert t.hold(ADAM, "Moll Primus, Abyz").hold(BOBBY, "Quann").play("Good Year").adam.goods == 2


@pytest.mark.parametrize("card", ["Grand Armada", "War Footing"])
def test_extra_ships_are_removed_as_the_status_phase_ends(t, card):
    if card == "War Footing":
        t.play(card, "D1")
    else:
        in_strategy_phase(t, card)
    assert t.ships(ADAM, "D1", "5 cruiser").run(Upkeep()).fleet(ADAM, "D1") == "5 cruisers"
    t.time_out_until(lambda: t.game.phase == "strategy" and not t.game.lasting)
    assert t.fleet(ADAM, "D1") == "3 cruisers"


def test_into_the_breach_needs_a_dreadnought_and_helps_the_barrage_too(t):
    t.deal(ADAM, "Into the Breach").hold(BOBBY, "Saudor", "1 dock").attack("1 dn, 1 destroyer", "1 fighter", "E3", "D3")
    assert t.dice(8, 1).react(ADAM, "play Into the Breach").finish().fleet(BOBBY, "E3") == "nothing"
    assert cannot(Galaxy().deal(ADAM, "Into the Breach").attack("1 cruiser", "1 cruiser"), ADAM, "play Into the Breach")


def test_productivity_spike_is_for_your_own_dock(t):
    t.hold(BOBBY, "Moll Primus", "1 dock").hold(ADAM, "Jord", "1 dock").deal(ADAM, "Productivity Spike").run(
        StrategyPhase()
    )
    assert t.refused(ADAM, "play Productivity Spike Moll Primus")


def test_public_disgrace_puts_the_first_card_back_for_others(t):
    t.deal(BOBBY, "Public Disgrace").run(StrategyPhase()).go(ADAM, "pick Imperial").react(BOBBY, "play Public Disgrace")
    assert t.go(ADAM, "pick Trade").go(BOBBY, "pick Imperial").bobby.strategies == [Strategy.IMPERIAL]


def test_reparations_are_not_for_a_planet_that_turns_neutral(t):
    t.hold(BOBBY, "Quann").hold(BOBBY, "Thibah", exhausted=True).deal(BOBBY, "Reparations").play(
        "Local Unrest", "Quann"
    )
    assert t.refused(BOBBY, "play Reparations Jord Thibah")


def test_reparations_refresh_no_more_than_they_exhaust(t):
    t.hold(BOBBY, "Bereg, Thibah", exhausted=True).hold(ADAM, "Wellon").deal(BOBBY, "Reparations")
    t.invade("1 carrier, 1 gf", "").finish()
    assert t.refused(BOBBY, "play Reparations Wellon Bereg")
    assert "Thibah" not in t.react(BOBBY, "play Reparations Wellon Thibah").exhausted()


@pytest.mark.parametrize(("planet", "owner"), [("Jord", ADAM), ("Moll Primus", BOBBY), ("Mecatol Rex", None)])
def test_star_of_death_may_strike_any_planet(t, planet, owner):
    system = t.hold(ADAM, "Abyz").hold(BOBBY, "Quann").game.worlds[planet].system
    t.deal(ADAM, "Star of Death").ships(ADAM, system, "1 war sun, 1 gf").turn().go(ADAM, f"activate {system}")
    assert t.owner(planet) == owner
    assert t.react(ADAM, f"play Star of Death {planet}").game.worlds[planet].irradiated


def test_the_victim_of_stellar_criminals_picks_the_planets(t):
    assert t.hold(BOBBY, "Quann").play("Stellar Criminals", "Bobby").go(BOBBY, "choose Quann").exhausted() == {"Quann"}


def test_strategic_bombardment_needs_a_rivals_planet_and_exhausts_them_all(t):
    assert "play" not in t.ships(ADAM, "D2", "1 war sun").deal(ADAM, "Strategic Bombardment").turn().verbs(ADAM)
    t.hold(BOBBY, "Abyz").hold(CHXTHOR, "Fria").react(ADAM, "play Strategic Bombardment D2")
    assert t.exhausted() == {"Abyz", "Fria"}


def test_usurper_needs_mecatol_and_adds_no_influence_to_spend(t):
    assert cannot(t.deal(ADAM, "Usurper").run(StrategyPhase()), ADAM, "play Usurper")
    t.hold(ADAM, "Mecatol Rex").run(StrategyPhase()).react(ADAM, "play Usurper").primary("Logistics", BOBBY)
    t.time_out_until(lambda: t.waiting == [ADAM])
    assert "You have 8" in t.asked(ADAM)


# Agendas.


def test_aggressive_strategy_goes_in_order_of_play_and_waives_only_the_counter(t):
    t.cards("Technology", "Political", "Initiative").goods(4)
    t.resolve("Aggressive Strategy", "for")
    assert [prompt.waiting for prompt in t.match.prompts()] == [(BOBBY,)]
    t.go(BOBBY, "draw").go(ADAM, "research Antimass")
    assert (t.pools(ADAM)[0], t.adam.goods) == (2, 0)


def test_the_artifacts_blast_spares_docks_and_pds_and_reaches_leaders_after_ground_forces(t):
    leaders = [t.leader(BOBBY, "general", "Saudor"), t.leader(BOBBY, "agent", "Saudor")]
    t.hold(BOBBY, "Saudor", "1 gf, 1 pds, 1 dock").dice(5, 5, 5, 4).resolve("Ancient Artifact", "for")
    assert (t.on("Saudor"), [leader.place for leader in leaders]) == ("1 PDS and 1 space dock", ["", "Saudor"])


def test_the_artifacts_first_technology_can_unlock_the_second(t):
    t.dice(6).resolve("Ancient Artifact", "for")
    assert "needs" in t.refused(ADAM, "research XRD")
    assert len(t.go(ADAM, "Antimass", "XRD").adam.techs) == 2


def test_checks_and_balances_voted_down_moves_both_cards_and_the_order_but_not_the_speaker(t):
    t.cards("Political Imperial", "Trade Warfare", "Initiative Technology").game.spent = [
        Strategy.POLITICAL,
        Strategy.IMPERIAL,
    ]
    t.game.speaker = CHXTHOR
    t.resolve("Checks and Balances", "against")
    assert (t.game.order(), t.game.speaker) == ([ADAM, BOBBY, CHXTHOR], CHXTHOR)
    assert "pass" in t.turn(BOBBY).verbs(BOBBY)


def test_checks_and_balances_with_two_cards_each_gives_to_whoever_has_fewest(t):
    t.law("Checks and Balances").run(StrategyPhase()).finish()
    assert [len(player.strategies) for player in t.game.players] == [2, 2, 2]


@pytest.mark.parametrize("planet", ["Jord", "Mecatol Rex"])
def test_colonial_redistribution_takes_any_planet_of_the_leaders_own(t, planet):
    t.adam.points, t.chxthor.points = 3, 1
    t.hold(ADAM, "Mecatol Rex").resolve("Colonial Redistribution", "for")
    assert t.refused(ADAM, "choose Moll Primus")
    assert t.go(ADAM, f"choose {planet}").go(BOBBY, f"choose {planet}").owner(planet) == BOBBY


def test_colonization_licensing_voted_down_counts_planets_in_other_homes_and_lets_the_owner_choose(t):
    t.hold(ADAM, "Moll Primus, Abyz, Fria, Lodor, Saudor").hold(BOBBY, "Quann").resolve(
        "Colonization Licensing", "against"
    )
    assert t.go(ADAM, "choose Jord").exhausted() == {"Jord"}


def test_under_core_stability_each_player_takes_a_whole_share_in_turn(t):
    t.law("Core Stability").tech(ADAM, "Neural Motivator").game.action_deck.cards[:4] = [
        "Veto",
        "Thugs",
        "Plague",
        "Patrol",
    ]
    assert len(t.run(Upkeep()).game.spread) == 4
    assert t.go(ADAM, "pick Veto", "pick Plague").waiting == [BOBBY]


@pytest.mark.parametrize(
    ("agenda", "choice", "left"),
    [
        ("Cost Overruns", "for", [0, 0, 0]),
        ("Free Trade", "against", [0, 0, 0]),
        ("Economic Revitalization", CHXTHOR, [0, 0, 1]),
    ],
)
def test_a_loss_if_able_takes_what_there_is(t, agenda, choice, left):
    t.hold(ADAM, "Abyz, Fria").goods(1)
    assert t.resolve(agenda, choice).goods() == left


def test_councils_censure_bars_imperial_without_two_counters(t):
    t.law("Council's Censure", ADAM).adam.pools[Pool.STRATEGY] = 1
    assert "cannot pay" in t.run(StrategyPhase()).refused(ADAM, "pick Imperial")


def test_the_council_elder_acts_only_as_an_election_is_put_up(t):
    assert cannot(t.law("Council Elder", BOBBY).council("Minister of War", *SLATE[:2]).calm(), BOBBY, "preside")


def test_dispute_resolution_destroys_docks_too(t):
    t.hold(ADAM, "Abyz", "1 dock").hold(BOBBY, "Quann", "1 pds").resolve("Dispute Resolution", "Abyz", "Quann")
    assert (t.on("Abyz"), t.owner("Abyz")) == ("nothing", None)


def test_fleet_regulations_cut_the_counters_at_once_and_leave_the_letnev_their_extra_ship(t):
    t.race(ADAM, "Letnev").ships(ADAM, "D1", "7 cruiser").adam.pools[Pool.FLEET] = 7
    t.resolve("Fleet Regulations", "for")
    assert (t.pools(ADAM)[2], t.fleet(ADAM, "D1")) == (5, "6 cruisers")


def test_free_trade_gives_one_good_in_all_and_none_without_income(t):
    t.law("Free Trade").agree(BOBBY, CHXTHOR, (1, 1)).agree(BOBBY, ADAM, (1, 2)).primary("Trade", BOBBY).go(
        BOBBY, "collect"
    )
    assert t.bobby.goods == 3 + (1 + 2) + 1
    assert Galaxy().law("Free Trade").primary("Trade").adam.goods == 3


def test_imperial_containment_counts_other_homes_and_spares_transfers(t):
    t.hold(ADAM, "Moll Primus, Abyz", "1 gf").hold(BOBBY, "Quann").ships(ADAM, "D1", "1 cruiser")
    t.resolve("Imperial Containment", "for").turn().go(ADAM, "transfer D1 and D2").finish()
    assert t.turn().go(ADAM, "activate D3").pools(ADAM)[1] == 0


def test_limits_to_individual_power_cut_hands_at_once_and_after_each_card_drawn(t):
    t.game.hands[ADAM] = t.game.action_deck.draw(t.game, 5)
    assert t.resolve("Limits to Individual Power", "for").finish().held()[ADAM] == 3
    assert t.primary("Political").held()[ADAM] == 4


def test_mass_mobilization_counts_only_the_votes_in_favour(t):
    t.resolve("Mass Mobilization", "for", votes={ADAM: ("for", 9), BOBBY: ("against", 8)})
    assert "up to 1 " in t.asked(ADAM)


def test_the_minister_of_war_strikes_in_defence_and_the_victim_does_not_fire(t):
    t.law("Minister of War", BOBBY).attack("1 cruiser", "1 carrier").react(BOBBY, "strike")
    assert (list(t.game.systems["D3"].fleets), "rolls" in t.told()) == ([BOBBY], False)
    assert cannot(Galaxy().law("Minister of War", CHXTHOR).attack("1 cruiser", "1 carrier"), CHXTHOR, "strike")


def test_new_constitution_lets_each_pick_two_planets_or_takes_what_there_is(t):
    t.hold(ADAM, "Abyz, Fria").resolve("New Constitution", "for").go(ADAM, "choose Jord, Fria")
    assert t.exhausted() == {"Jord", "Fria", "Moll Primus", "[0.0.0]"}


def test_planetary_security_takes_effect_as_it_passes(t):
    assert t.hold(ADAM, "Abyz").resolve("Planetary Security", "for").owner("Abyz") is None


def test_prophecy_of_ixth_helps_invading_fighters_and_skips_the_quota_of_its_first_round(t):
    t.tech(ADAM, "Graviton Negator").resolve("Prophecy of Ixth", ADAM).run(EndRound())
    assert t.dice(1, 8, 1).invade("1 carrier, 1 fighter, 1 gf", "1 gf").owner("Saudor") == ADAM


def test_regressive_rhetoric_gives_the_technology_holder_no_card(t):
    assert t.law("Regressive Rhetoric").primary("Technology").finish().held() == [0, 1, 1]


@pytest.mark.parametrize("agenda", ["Regressive Rhetoric", "Resource Management"])
def test_a_discard_that_is_not_said_to_be_random_is_its_owners_choice(t, agenda):
    assert t.deal(ADAM, "Veto", "Plague", "Thugs").resolve(agenda, "against").verbs(ADAM) == ["discard"]


@pytest.mark.parametrize(
    ("agenda", "side", "tech", "allowed"),
    [
        ("Research Grant", "against", "Enviro", False),
        ("Technology Tariffs", "against", "Cybernetics", False),
        ("Technology Buy-back", "against", "XRD", False),
        ("Technology Investigation Committee", "for", "XRD", True),
        ("Technology Tariffs", "for", "Hylar", True),
    ],
)
def test_a_ban_on_acquiring_reaches_free_technologies_and_one_on_purchases_does_not(t, agenda, side, tech, allowed):
    t.tech(ADAM, "Antimass Deflectors").resolve(agenda, side).primary("Technology")
    if allowed:
        assert len(t.go(ADAM, f"research {tech}").adam.techs) == 2
    else:
        assert t.refused(ADAM, f"research {tech}")


def test_short_term_truce_leaves_neutral_planets_open_and_is_bought_off_at_any_time(t):
    t.resolve("Short Term Truce", "for").run(EndRound())
    t.invade("1 carrier, 2 gf", "", "land Abyz 1 gf", planet="Fria")
    assert "Truce" in t.refused(ADAM, "land Fria 1 gf")
    t.goods(0, 0, 10)
    t.do(CHXTHOR, "resume")
    assert t.game.laws == []


def test_the_committees_two_agendas_come_at_once_in_the_order_drawn(t):
    t.council("Technology Investigation Committee", *SLATE[:2], "Trade War", "Repeal")
    t.time_out_until(lambda: t.game.council.number == 2)
    assert [t.game.council.agenda, *t.game.council.slate] == ["Trade War", "Repeal", *SLATE[:2]]


def test_traffic_tariffs_must_be_paid_to_activate(t):
    t.law("Traffic Tariffs").hold(BOBBY, "Abyz").hold(ADAM, "Jord", exhausted=True).turn()
    assert "Traffic Tariffs" in t.refused(ADAM, "anyway activate D2")


def test_unconventional_weapons_weaken_bombardment_and_assault_cannon(t):
    t.law("Unconventional Weapons").tech(ADAM, "Assault Cannon").dice(6, 7, 1).attack("1 dn", "1 carrier")
    assert t.finish().dice(6, 1, 8).invade("1 dn, 1 carrier, 1 gf", "1 gf").on("Saudor") == "1 ground force"


# Technologies.


@pytest.mark.parametrize("gunner", [ADAM, BOBBY])
def test_the_victims_of_assault_cannon_do_not_fire(t, gunner):
    fleets = ["1 dn", "1 carrier"]
    t.tech(gunner, "Assault Cannon").dice(5).attack(*(fleets if gunner == ADAM else fleets[::-1]))
    assert (list(t.game.systems["D3"].fleets), "round 1" in t.told()) == ([gunner], False)


@pytest.mark.parametrize("tech", ["Cybernetics", "Advanced Fighters"])
def test_fighters_bonuses_hold_in_an_invasion_and_the_survivors_go_back_to_space(t, tech):
    t.tech(ADAM, "Graviton Negator", tech).dice(1, 8, 1).invade("1 carrier, 1 fighter, 1 gf", "1 gf")
    assert (t.owner("Saudor"), t.fleet(ADAM, "E3")) == (ADAM, "1 carrier and 1 fighter")


def test_fighters_cannot_invade_without_a_ground_force(t):
    t.tech(ADAM, "Graviton Negator").hold(BOBBY, "Saudor").ships(ADAM, "E3", "1 carrier, 1 fighter, 1 gf").turn()
    assert "needs a ground force" in t.go(ADAM, "activate E3").refused(ADAM, "land Saudor 1 fighter")


def test_fleet_logistics_is_optional_and_neither_action_is_a_transfer(t):
    t.tech(ADAM, "Fleet Logistics").ships(ADAM, "D1", "1 cruiser").ships(ADAM, "D2", "1 cruiser")
    assert t.turn().go(ADAM, "activate C6").verbs(ADAM) == ["activate", "done"]
    assert t.turn().go(ADAM, "transfer D1 and D2", "done", "skip").idle


def test_graviton_laser_and_magen_help_shots_at_invaders(t):
    t.silent_guns(BOBBY).tech(BOBBY, "Graviton Laser System", "Magen Defense Grid").dice(4, 5)
    assert t.invade("1 carrier, 1 gf", "1 pds").owner("Saudor") == BOBBY


def test_magen_helps_no_ground_force_whose_pds_is_on_another_planet(t):
    t.silent_guns(BOBBY).tech(BOBBY, "Magen Defense Grid").hold(BOBBY, "Abyz", "1 pds").dice(8, 7)
    assert t.invade("1 carrier, 1 gf", "1 gf", planet="Fria").owner("Fria") == ADAM


def test_hylar_helps_the_barrage_and_the_ambush(t):
    t.tech(ADAM, "Hylar V Assault Laser").race(ADAM, "Mentak").attack("1 destroyer", "1 carrier, 1 fighter")
    assert t.dice(8, 1, 8).go(BOBBY, "order barrage").fleet(BOBBY, "D3") == "nothing"


def test_integrated_economy_puts_ground_forces_only_on_your_own_planets(t):
    t.tech(ADAM, "Integrated Economy").hold(ADAM, "Jord", "1 dock").hold(ADAM, "Abyz").mark(ADAM, "D2").turn()
    assert t.go(ADAM, "activate D1").refused(ADAM, "build 2 Fria gf")
    assert t.go(ADAM, "build 2 Abyz gf").on("Abyz") == "2 ground forces"


def test_light_wave_deflector_passes_advanced_fighters_but_loads_nothing_there(t):
    t.tech(ADAM, "Light/Wave Deflector", "XRD Transporters").tech(BOBBY, "Advanced Fighters").hold(ADAM, "Abyz", "1 gf")
    t.ships(BOBBY, "D2", "1 fighter").ships(ADAM, "D1", "1 carrier").turn().go(ADAM, "activate D3")
    assert t.refused(ADAM, "move D1 1 carrier with 1 gf from Abyz")
    assert t.go(ADAM, "move D1 1 carrier").fleet(ADAM, "D3") == "1 carrier"


def test_sarween_tools_builds_on_its_own_and_two_docks_cannot_share_a_ship(t):
    t.tech(ADAM, "Sarween Tools").hold(ADAM, "Abyz, Fria", "1 dock", exhausted=True).hold(ADAM, "Jord", exhausted=True)
    assert "costs 1" in t.turn().go(ADAM, "activate D2").refused(ADAM, "build 1 cruiser")
    assert t.go(ADAM, "build 2 destroyer").fleet(ADAM, "D2") == "2 destroyers"


def test_transit_diodes_work_between_activated_systems(t):
    t.tech(ADAM, "Transit Diodes").hold(ADAM, "Jord", "2 gf").hold(ADAM, "Quann").mark(ADAM, "D1", "G3").turn()
    assert t.go(ADAM, "diodes Jord to Quann 2").on("Quann") == "2 ground forces"


def test_a_stored_pack_with_a_wrong_cell_is_mended_and_a_groups_own_card_is_not(t):
    pack = t.game.pack
    wrong = pack.agenda["Humane Labor"].model_copy(update={"against": ("round no_building",)})
    own = pack.action["Into the Breach"].model_copy(update={"effects": ("battle battle 2",)})
    stored = pack.model_dump() | {"agendas": [wrong.model_dump()], "actions": [own.model_dump()]}
    opened = type(pack).model_validate(stored)
    assert opened.agenda["Humane Labor"].against == pack.agenda["Humane Labor"].against
    assert (opened.action["Into the Breach"], opened.agendas) == (own, (wrong,))
