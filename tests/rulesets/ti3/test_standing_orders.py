from random import Random

from bot.conformance import leaks
from rulesets.kernel.agents.driver import Computer
from rulesets.ti3.content.terms import Pool
from rulesets.ti3.phases.action import ActionPhase
from rulesets.ti3.phases.status import StatusPhase
from rulesets.ti3.phases.strategy import StrategyPhase
from rulesets.ti3.rules.doctrine import Doctrine
from tests.support.games import ADAM, BOBBY, CHXTHOR, start


def test_ranked_strategy_cards_are_picked_until_the_ranking_runs_out(t):
    t.do(BOBBY, "rank Imperial, Trade")
    t.run(StrategyPhase()).go(ADAM, "Imperial")
    assert (t.bobby.strategies, t.waiting) == (["Trade"], [CHXTHOR])
    assert t.go(CHXTHOR, "Warfare").go(ADAM, "Political").waiting == [BOBBY]


def test_secondaries_are_answered_ahead_and_a_wishlist_alone_spends_nothing(t):
    t.goods(0, 9, 9)
    t.do(ADAM, "wishlist War Sun, Antimass")
    t.do(BOBBY, "wishlist XRD, Hylar", "secondary follow Technology")
    t.do(CHXTHOR, "wishlist Hylar")
    t.primary("Technology")
    assert (t.adam.techs, t.bobby.techs, t.waiting) == (["Antimass Deflectors"], ["Hylar V Assault Laser"], [CHXTHOR])
    t.do(CHXTHOR, "secondary decline Technology")
    assert (t.idle, t.chxthor.goods) == (True, 9)
    assert "cannot be made ahead" in t.refused(ADAM, "secondary follow Imperial")


def test_following_logistics_and_diplomacy_ahead(t):
    t.hold(BOBBY, "Mecatol Rex").hold(BOBBY, "Thibah, Bereg, Meer", exhausted=True).goods(0, 9)
    t.do(BOBBY, "secondary follow Logistics, Diplomacy", "pools strategy 3 fleet 3")
    t.primary("Diplomacy").go(ADAM, "peace Bobby")
    assert t.exhausted() == {"Thibah"}
    t.primary("Logistics").go(ADAM, "allot")
    assert (t.pools(BOBBY), t.bobby.goods) == ((3, 5, 3), 9)


def test_pledges_run_a_whole_council_and_a_vote_can_follow_anothers(t):
    t.hold(BOBBY, "Mecatol Rex").council("Free Trade", "Minister of War", "Trade War").calm()
    t.do(ADAM, "pledge Free Trade 1 against like Bobby", "pledge Minister 1 Adam like Bobby", "pledge Trade War 0")
    t.do(CHXTHOR, "pledge Free Trade 1 against")
    leaks.require_stored_secrets_hidden(t.match, ADAM)
    t.do(BOBBY, "pledge Minister 0", "pledge Trade War 1 against", "pledge Free Trade 1 for")
    assert "Result: for 2; against 1." in t.calm().told()
    t.time_out_until(lambda: "stack" in t.prompt.title)
    assert [(law.name, law.elected) for law in t.game.laws] == [("Free Trade", []), ("Minister of War", ["0"])]


def test_a_pledge_of_more_tokens_than_are_left_is_dropped_and_the_player_asked(t):
    t.council("Free Trade", "Minister of War", "Trade War").calm().do(ADAM, "pledge Minister 2 Adam")
    t.do_each("commit 1", "0", "0")
    t.go(ADAM, "for").calm()
    assert (ADAM in t.waiting, "dropped" in t.told(ADAM)) == (True, True)


def test_claims_and_counters_in_the_status_phase(t):
    t.goods(6, 6)
    t.game.objectives = ["Six Trade Goods"]
    t.do(ADAM, "claims best", "pools strategy 1 fleet 4")
    t.do(BOBBY, "claims free")
    t.cards("Imperial", "Trade", "Warfare").run(StatusPhase())
    assert t.waiting == [BOBBY]
    assert (t.go(BOBBY, "none").adam.points, t.pools(ADAM)) == (1, (2, 4, 4))


def test_deals_and_winding_up(t):
    t.do(BOBBY, "deals accept", "windup")
    t.do(CHXTHOR, "deals decline", "windup")
    t.bobby.pools[Pool.COMMAND] = t.chxthor.pools[Pool.COMMAND] = 0
    t.cards("Initiative", "Warfare", "Trade").run(ActionPhase()).go(
        ADAM, "pass", "offer Ch'xthor", "offer Bobby", "done"
    )
    assert ([list(each.gave) for each in t.game.agreements], t.idle) == ([[ADAM, BOBBY]], True)


def thinks(t, seat=ADAM):
    """Let the computer take the seat's whole turn."""
    computer = Computer(Random(0), orders=False, basic=True)
    t.turn(seat)
    while not t.idle:
        waiting = t.waiting[0]
        for command in computer.turn(t.match, waiting, t.prompt.id):
            t.match.apply(command)
    return t


def test_the_computer_settles_the_richest_system_in_reach(t):
    thinks(t.ships(ADAM, "D1", "1 carrier").hold(ADAM, "Jord", "3 gf"))
    assert (t.owner("Abyz"), t.owner("Fria")) == (ADAM, ADAM)


def test_the_computer_does_not_attack_a_stronger_fleet(t):
    thinks(t.ships(ADAM, "D1", "1 carrier").hold(ADAM, "Jord", "3 gf").ships(BOBBY, "D2", "2 cruiser"))
    assert (t.owner("Lodor"), "Space battle" in t.told()) == (ADAM, False)


def test_the_computer_saves_for_an_objective_rather_than_build(t):
    t.game.round, t.game.objectives = 4, ["Ten Resources"]
    t.hold(ADAM, "Jord", "1 dock").hold(ADAM, "Abyz, Bereg")
    assert (thinks(t).adam.deeds.passed, t.exhausted()) == (True, set())


def test_a_corrected_pledge_replaces_the_tokens_that_the_first_committed(t):
    t.hold(ADAM, "Mecatol Rex").council("Free Trade", "Minister of War", "Trade War").calm()
    t.do(ADAM, "pledge Free Trade 0", "pledge Free Trade 2 for")
    t.do(BOBBY, "commit 0")
    t.do(CHXTHOR, "commit 1")
    assert "Adam 2 (" in t.told()


def test_a_player_whose_wishlist_is_used_up_is_asked_about_technology(t):
    t.goods(0, 20, 0)
    t.tech(BOBBY, "Hylar V Assault Laser")
    t.do(BOBBY, "wishlist Hylar", "secondary follow Technology")
    t.do(ADAM, "wishlist Antimass")
    assert t.primary("Technology").calm().waiting == [BOBBY]


def test_a_doctrine_is_listed_and_revoked_like_any_order(t):
    t.do(ADAM, "doctrine auto retreat 75")
    assert "retreat under 75%" in t.match.ruleset.orders_in_force(t.game, ADAM)["doctrine"]
    t.do(ADAM, "revoke all")
    assert (t.match.ruleset.orders_in_force(t.game, ADAM), Doctrine.of(t.game, ADAM).mode) == ({}, "ask")


def test_a_computer_player_waits_for_the_same_windows_whatever_it_holds():
    def waived(*hand):
        match = start("ti3", 3)
        match.game.computers, match.game.hands[ADAM] = [ADAM], list(hand)
        for command in Computer(Random(0), basic=True).turn(match, ADAM, match.prompts()[0].id):
            match.apply(command)
        return [topic for topic in match.game.standing_of(ADAM) if topic.startswith("window")]

    assert waived() == waived("Morale Boost") == ["window:dice"]
