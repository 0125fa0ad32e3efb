from random import Random

import pytest
from hypothesis import given, settings, strategies

from rulesets.kernel import Refusal
from rulesets.kernel.agents.random_agent import RandomAgent
from rulesets.kernel.engine.journal import Command
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.sidereal import goods, new_game, position


def market(*factions, **settings):
    return (
        position(*factions, ships=0, **settings).give(ADAM, "2g 1Y 1b 1B").give(BOBBY, "1U 2w").give(CHXTHOR, "1U 3T")
    )


def test_shorthand_goes_on_the_board_for_anyone_and_the_first_to_accept_gets_it():
    table = market()
    table.do(ADAM, "2g 1Y for 1U")
    assert "#1, for anyone" in table.asked(BOBBY)
    table.refused(ADAM, "accept 1")
    table.do(CHXTHOR, "accept 1")
    table.refused(BOBBY, "accept 1")
    assert (table.has(ADAM), table.has(CHXTHOR)) == (goods("1b 1B 1U"), goods("3T 2g 1Y"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("1b", "1b"), ("1B", "1B"), ("1y", "1Y"), ("2 green, 1 black", "2g 1B"), ("brown and power", "1b 1Y")],
)
def test_cubes_are_typed_by_letter_or_by_name(typed, meant):
    assert market().command(ADAM, f"offer Bobby {typed} for 1u").values["give"] == goods(meant)


def test_an_offer_to_one_player_pings_them_and_is_theirs_alone():
    table = market()
    table.do(BOBBY, "done")
    table.do(ADAM, "offer Bobby 2g for 1U")
    assert (table.match.take_journal().alerts, BOBBY in table.waiting) == ([BOBBY], True)
    table.refused(CHXTHOR, "accept 1")
    table.do(BOBBY, "decline 1")
    assert table.game.offers == []


def test_an_offer_sets_nothing_aside_and_is_checked_again_on_acceptance():
    table = market()
    table.do(ADAM, "offer Bobby 2g for 1U", "offer Ch'xthor 2g for 1U")
    table.do(BOBBY, "accept 1")
    assert table.refused(CHXTHOR, "accept 2").startswith("Adam is short of 2g for that.")


def test_a_three_way_deal_completes_as_one_when_the_last_accepts():
    table = market()
    before = table.everything()
    table.do(ADAM, "deal Adam gives 2g to Bobby then Bobby 2w to Ch'xthor then Ch'xthor 1T to Adam")
    table.do(BOBBY, "accept 1")
    assert table.has(BOBBY) == goods("1U 2w")
    table.do(CHXTHOR, "accept 1")
    assert [table.has(seat) for seat in range(3)] == [goods("1Y 1b 1B 1T"), goods("1U 2g"), goods("1U 2T 2w")]
    assert table.everything() == before


def test_one_cube_cannot_be_given_twice_in_a_deal():
    assert "short of 1Y" in market().refused(ADAM, "deal Adam 1Y to Bobby then Adam 1Y to Ch'xthor")


def test_points_cannot_be_traded_and_a_gift_to_anyone_is_queried():
    table = market()
    table.game.vp[ADAM] = 5
    table.refused(ADAM, "offer Bobby 1 VP")
    assert "asks nothing in return" in table.refused(ADAM, "2g")


def test_a_lent_card_runs_for_the_borrower_and_goes_home_but_colonies_and_teams_move_for_good():
    table = (
        market()
        .give(ADAM, "", "Ubiquitous Cultural Repository", "Vega", "Sociologists")
        .give(BOBBY, "2Y", "Quantum Computers")
    )
    table.do(ADAM, "offer Bobby Ubiquitous, Vega, Sociologists")
    table.do(BOBBY, "accept 1")
    table.refused(BOBBY, "upgrade Ubiquitous using Quantum")
    table.next_round()
    assert (table.cards(ADAM), table.cards(BOBBY)) == (
        ["Ubiquitous Cultural Repository"],
        ["Quantum Computers", "Vega"],
    )
    assert ("Y" in table.has(BOBBY), table.game.players[BOBBY].teams) == (False, ["Sociologists"])


def loan(owing="3g 2U"):
    table = market()
    table.do(ADAM, f"offer Bobby for 1U owing {owing}")
    table.do(BOBBY, "accept 1")
    return table.next_round()


def test_a_promise_is_collected_when_its_trade_phase_closes():
    table = loan("2g")
    assert "g" not in table.has(BOBBY)
    assert (table.next_round().has(BOBBY)["g"], table.game.vp[ADAM], table.game.debts) == (2, 0, [])


def test_a_defaulter_delivers_what_they_can_and_loses_one_point_a_cube_and_two_an_ultratech():
    table = loan().next_round()
    assert (table.has(BOBBY), table.game.vp[ADAM]) == (goods("2w 2g 1U"), -(1 + 2))


def test_a_debt_may_be_repaid_early_or_forgiven_and_none_is_made_in_the_last_round():
    table = loan("2g")
    table.refused(ADAM, "forgive 1")
    table.do(ADAM, "repay 1")
    assert table.has(BOBBY)["g"] == 2
    table = loan()
    table.do(BOBBY, "forgive 1")
    assert table.next_round().game.vp[ADAM] == 0
    market(round=6).refused(ADAM, "offer Bobby for 1U owing 1g")


def test_donations_cannot_be_spent_and_any_left_over_go_to_another_player():
    table = new_game("Independent Nations")
    nations, before = table.game.players[ADAM], table.everything()
    assert (nations.goods, nations.donations) == ({}, goods("3g 1w 2b 2Y 1B 1T"))
    assert not {"upgrade", "invent"} & set(table.verbs(ADAM))
    table.do(ADAM, "donate 3g to Bobby")
    table.close_trade()
    assert "go by lot" in table.told()
    assert (nations.donations, nations.teams, table.everything()) == ({}, [], before)
    assert table.next_round().game.players[ADAM].donations


def test_trade_stays_open_until_everyone_is_done_and_then_offers_lapse():
    table = market()
    table.do(ADAM, "2g for 1U", "done")
    table.do(BOBBY, "done", "resume")
    table.do(CHXTHOR, "done")
    assert table.waiting == [BOBBY]
    assert table.close_trade().game.offers == []


def test_a_player_has_at_most_eight_offers_open():
    table = market()
    table.do(ADAM, *["1g for 1U"] * 8)
    assert "at most 8" in table.refused(ADAM, "1g for 1U")


MOVING = {"bid", "max", "offer", "deal", "accept", "decline", "repay", "donate"}


@settings(max_examples=12)
@given(strategies.integers(0, 10**6), strategies.integers(3, 9))
def test_no_ship_or_cube_is_made_or_lost_by_any_bids_and_trades(seed, players):
    table, agent = (
        new_game("Plutocracy", "Independent Nations", "Falling Light", players=players, seed=seed),
        RandomAgent(Random(seed)),
    )
    for seat in table.game.seats:
        table.give(seat, "4ship").game.players[seat].regret = agent.rng.randint(0, 1)
    total, applied = table.everything(), set()
    for _ in range(150):
        seat = agent.rng.choice(table.game.seats)
        action = agent.rng.choice(
            [each for each in table.match.ask(seat, table.prompt.id).actions if each.key in MOVING]
        )
        try:
            table.match.apply(
                Command(seat=seat, prompt=table.prompt.id, action=action.key, values=agent.fill(action), confirmed=True)
            )
        except Refusal:
            continue
        applied.add(action.key)
        assert table.everything() == total
        assert all(count > 0 for player in table.game.players for count in player.goods.values())
    assert {"bid", "max", "offer", "accept"} <= applied


@pytest.mark.parametrize(
    "typed", ["2g 1Y -> 1U", "2g 1Y → 1U", "2g1Y for 1U", "2g 1Y / 1U", "2g + 1Y = 1U", "2g 1Y > 1U"]
)
def test_an_arrow_means_for_and_never_makes_a_gift(typed):
    values = market().command(ADAM, f"offer Bobby {typed}").values
    assert (values["give"], values["get"]) == (goods("2g 1Y"), goods("1U"))


def test_what_is_asked_for_is_never_silently_dropped():
    table = market().give(BOBBY, "1a")
    assert table.command(ADAM, "Bobby 1g for a").values["get"] == goods("1a")
    for line in ("offer Bobby 2g - 1Y", "offer Bobby 2g for", "offer Bobby 2g for and", "offer Bobby 2g->1U"):
        table.refused(ADAM, line)
    assert "green: 0 to 2" in table.refused(ADAM, "9g for 1U")


def test_whoever_made_an_offer_is_called_back_when_it_is_accepted():
    table = market()
    table.do(ADAM, "1g for 1U", "done")
    table.do(CHXTHOR, "done")
    table.do(BOBBY, "accept 1", "done")
    assert (table.game.phase, table.waiting) == ("trade", [ADAM])


def test_an_offer_lapses_when_its_card_is_changed_or_its_maker_concedes():
    table = market().give(ADAM, "1harvest", "Vega")
    table.do(ADAM, "offer Bobby Vega for 1U", "1g for 1U", "use Harvest on Vega")
    assert [offer.number for offer in table.game.offers] == [2]
    assert "Vega (harvested)" in table.do(ADAM, "offer Bobby Vega for 1U")
    table.warned(ADAM, "concede")
    assert table.game.offers == []


def test_wild_cubes_pay_a_debt():
    table = loan("3g").give(ADAM, "1a").next_round()
    assert (table.has(BOBBY), table.game.vp[ADAM]) == (goods("2w 2g 1a"), 0)
