"""The smart computer player: its deals, its promises, its memory and its advice."""

from collections import Counter
from random import Random

import pytest

from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import commands
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import offers
from tests.support.sidereal import new_game, table_of

ADAM, BOBBY, CH = range(3)


def decision(table, seat=BOBBY):
    return Computer(Random(0)).answer(table.match, seat, table.prompt.id)


def play(table, seat=BOBBY):
    """Until the seat is done, and return its moves."""
    moves, prompt = [], table.prompt.id
    while table.match.awaits(seat, prompt):
        moves.append(decision(table, seat))
        table.match.apply(moves[-1])
    return [command.action for command in moves]


def quiet_table(round=3, **settings):
    """Nobody has cards or ships, and nobody is a thief."""
    return table_of("Ascendancy", "Yengii Society", "Directorate", round=round, **settings)


def test_it_gathers_an_inventions_cubes_from_two_partners_at_a_fair_price():
    table = quiet_table(round=6).give(ADAM, "5w").give(CH, "5w").give(BOBBY, "3w 12g", "Organic Architects")
    play(table)
    sides = [offers.side_of(offer, BOBBY) for offer in table.game.offers]
    assert sum((gets for _, gets in sides), Counter()) == {"w": 6}
    assert all(goods.worth(gets) <= goods.worth(gives) <= goods.worth(gets) + 1 for gives, gets in sides)
    for seat, offer in [(offer.legs[0].taker, offer) for offer in table.game.offers]:
        table.do(seat, f"accept {offer.number}")
    assert "invent" in play(table)


@pytest.mark.parametrize(("cubes", "is_bought"), [("4U 6g", True), ("3U 9g", False)])
def test_in_the_last_round_it_buys_a_team_only_if_it_has_the_cubes_to_invent(cubes, is_bought):
    table = quiet_table(round=6).give(ADAM, "", "Quantum Statisticians").give(CH, "6U").give(BOBBY, cubes)
    table.do(ADAM, "offer Bobby Quantum Statisticians for 2g")
    assert (decision(table).action == "accept") == is_bought


def test_it_counters_a_low_offer_for_what_it_can_spare():
    table = quiet_table().give(ADAM, "8g", "Sociologists").give(BOBBY, "4B")
    table.do(ADAM, "offer Bobby 2g for 4B")
    assert play(table)[0] == "counter"
    gives, gets = offers.side_of(table.game.offers[0], BOBBY)
    assert gives == {"B": 4}
    assert 6 <= gets["g"] <= 8


def test_a_counter_offer_never_has_one_colour_on_both_sides():
    table = quiet_table().give(ADAM, "8b 4g").give(BOBBY, "3b")
    table.do(ADAM, "offer Bobby 1b 1g for 3b")
    assert play(table)[0] == "counter"
    gives, gets = offers.side_of(table.game.offers[0], BOBBY)
    assert (gives, gets.keys()) == ({"b": 2}, {"g"})


def test_it_gives_up_on_a_partner_who_keeps_refusing():
    table = quiet_table(round=6).give(ADAM, "9w").give(BOBBY, "20g", "Organic Architects")
    prices = []
    while "offer" in play(table):
        prices.append(goods.worth(offers.side_of(table.game.offers[0], BOBBY)[0]))
        table.do(ADAM, f"decline {table.game.offers[0].number}")
        table.do(BOBBY, "resume")
    assert len(prices) == 2
    assert prices[0] < prices[1]


def test_it_keeps_the_cubes_of_an_invention_that_is_nearly_paid_for():
    table = quiet_table(round=6).give(ADAM, "9g").give(CH, "6b").give(BOBBY, "15b 4Y", "Chronophysicists")
    table.do(ADAM, "offer Bobby 9g for 5b")
    assert "accept" not in play(table)


def test_it_borrows_against_its_income_and_repays():
    table = table_of("Ascendancy", "Plutocracy", "Directorate")
    table.give(ADAM, "4b").give(BOBBY, "5b", "Organic Chemists", "Planetary Ecological Dominance")
    play(table)
    (loan,) = table.game.offers
    table.do(ADAM, f"accept {loan.number}")
    assert [(debt.debtor, debt.due) for debt in table.game.debts] == [(BOBBY, 2)]
    table.next_round()
    assert "repay" in play(table)
    assert (table.game.debts, table.game.players[BOBBY].defaulted) == ([], False)


@pytest.mark.parametrize("terms", ["6g owed 1U", "6g promise you will never bid"])
def test_it_makes_no_promise_that_it_might_not_keep(terms):
    table = quiet_table().give(ADAM, "6g")
    table.do(ADAM, f"offer Bobby {terms}")
    assert "accept" not in play(table)


@pytest.mark.parametrize(("repaid", "lends_again"), [(True, True), (False, False)])
def test_it_lends_again_only_to_whoever_kept_their_promise(repaid, lends_again):
    table = quiet_table(round=1).give(BOBBY, "6b")
    table.do(ADAM, "offer Bobby for 2b owing 4g")
    assert "accept" in play(table)
    if repaid:
        table.give(ADAM, "4g")
    table.next_round().next_round()
    table.do(ADAM, "offer Bobby for 2b owing 4w")
    assert ("accept" in play(table)) == lends_again


@pytest.mark.parametrize(("lead", "accepts"), [(0, True), (20, False)])
def test_it_asks_more_of_the_leader(lead, accepts):
    table = quiet_table().give(ADAM, "3g 4w", "Sociologists").give(BOBBY, "2w 4g").give(CH, "7b")
    table.game.players[ADAM].open_points = lead
    table.do(ADAM, "offer Bobby 3g for 2w")
    assert (decision(table).action == "accept") == accepts


def test_it_judges_the_lead_by_inventions_and_never_by_secret_points():
    table = quiet_table(round=1).give(ADAM, "6w", "Sociologists")
    table.do(ADAM, "invent Sociologists", "adjust gain 9 VP")
    table.next_round()
    assert (table.game.vp[ADAM], table.game.players[ADAM].open_points) == (1 + 6 + 9, 1 + 6)
    table.game.gain(BOBBY, {"VP": 1}, donated=True)
    table.game.vp[CH] = 50
    play(table)
    assert table.game.players[BOBBY].heir == CH


def test_it_runs_the_converters_that_score_most_in_the_last_round():
    """All take black, and only one of them scores: 4B for 3 points."""
    table = table_of("Ascendancy", "Plutocracy", "Directorate", round=6)
    table.give(BOBBY, "4B", "Galactic Telecomm Control", "Quantum Computers", "Distributed Telenet").close_trade()
    play(table)
    assert table.game.vp[BOBBY] == 3


@pytest.mark.parametrize("options", ["", pytest.param("live_bidding=off", marks=pytest.mark.thorough)])
def test_a_newcomer_who_takes_every_suggestion_is_told_why_owes_nothing_and_beats_basic_players(options):
    table, rng = new_game("Collaborative", "Anocracy", "Deep Unity", options=options, seed=1), Random(1)
    reasons = {}
    while not table.game.over:
        seat, prompt = rng.choice(table.waiting), table.prompt.id
        if seat == ADAM:
            advice = Computer(rng).advise(table.match, ADAM, prompt)
            reasons.setdefault(advice.command.action, set()).add(advice.reason)
            assert not advice.command.confirmed
            table.match.apply(advice.command)
        else:
            table.match.apply(Computer(rng, basic=True).answer(table.match, seat, prompt))
        assert not table.game.debts
    assert table.game.winners == [ADAM]
    assert {"offer", "invent", "bid", "upgrade", "use"} <= reasons.keys()
    assert all(reason.endswith(".") for given in reasons.values() for reason in given)
    assert not reasons["invent"] & reasons["offer"]


@pytest.mark.thorough
@pytest.mark.parametrize(("players", "options"), [(9, ""), (5, "live_bidding=off"), (4, "mode=auctioneer")])
def test_smart_players_finish_a_game_among_themselves_and_keep_every_promise(players, options):
    table, rng = new_game(players=players, options=options), Random(0)
    for command in commands(table.match, [Computer(rng)] * players, rng):
        table.match.apply(command)
    assert table.game.over
    assert not any(player.defaulted for player in table.game.players)
