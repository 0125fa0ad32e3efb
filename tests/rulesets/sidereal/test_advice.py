"""What a player is told at each decision: suggestions, warnings, reasons and their own prices."""

from random import Random

import pytest

from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.engine.runner import vet
from rulesets.sidereal.content.goods import worth
from rulesets.sidereal.phases.suggestions import suggested
from rulesets.sidereal.state import Debt
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.sidereal import goods, new_game, position


def terms(table, seat):
    return [(found.partner, found.give, found.get) for found in suggested(table.game, seat)]


def test_the_first_suggestion_meets_what_both_sides_lack():
    table = (
        position()
        .give(ADAM, "4g 3w", "Independent Smugglers")
        .give(BOBBY, "3Y", "Non-Indigenous Fauna")
        .give(CHXTHOR, "2Y")
    )
    assert terms(table, ADAM)[0] == (BOBBY, goods("3g"), goods("2Y"))
    assert terms(table, BOBBY)[0] == (ADAM, goods("2Y"), goods("3g"))
    assert CHXTHOR in [partner for partner, _, _ in terms(table, ADAM)]


def test_no_suggestion_takes_cubes_that_a_converter_an_invention_or_a_debt_needs():
    table = position().give(ADAM, "6w", "Independent Smugglers").give(BOBBY, "2Y", "Independent Smugglers")
    table.give(CHXTHOR, "4Y", "Mechanical Engineers")
    assert terms(table, ADAM) == []
    table.give(BOBBY, "2Y")
    assert terms(table, ADAM) == [(BOBBY, goods("3w"), goods("2Y"))]
    table.game.debts = [Debt(number=1, debtor=ADAM, creditor=CHXTHOR, goods={"w": 6}, due=1)]
    assert terms(table, ADAM) == []


def test_a_suggestion_completes_an_invention():
    table = position().give(ADAM, "1U 3b", "Mechanical Engineers").give(BOBBY, "1U")
    assert terms(table, ADAM) == [(BOBBY, goods("3b"), goods("1U"))]


def test_a_counter_offer_leaves_an_offer_for_anyone_open_and_ends_one_made_to_its_maker():
    table = position().give(ADAM, "4w").give(BOBBY, "2Y")
    table.do(ADAM, "offer 1w for 1Y", "offer Bobby 2w for 2Y")
    table.do(BOBBY, "counter 1 1Y for 2w", "counter 2 2Y for 3w")
    assert [offer.number for offer in table.game.offers] == [1, 3, 4]
    table.do(ADAM, "accept 4")
    assert table.has(BOBBY) == goods("3w 10ship")


def in_debt(owed, held):
    table = position().give(ADAM, held)
    table.game.debts = [Debt(number=1, debtor=ADAM, creditor=BOBBY, goods=goods(owed), due=1)]
    return table


def test_the_panel_shows_a_debt_to_both_sides_and_done_warns_of_a_default():
    table = in_debt("3g 1U", "1g 1a")
    assert "You owe Bobby 3g 1U" in table.asked(ADAM)
    assert "Adam owes you 3g 1U" in table.asked(BOBBY)
    warning = table.warned(ADAM, "done")
    assert "1g 1U" in warning
    assert "3 VP" in warning
    table.close_trade()
    assert table.game.vp[ADAM] == -3
    assert "-3 VP for defaulting on 1g 1U" in table.told(ADAM)


def test_done_does_not_warn_of_a_debt_that_another_will_pay_for():
    table = in_debt("2g", "").give(CHXTHOR, "2g")
    table.game.debts.append(Debt(number=2, debtor=CHXTHOR, creditor=ADAM, goods={"g": 2}, due=1))
    table.do_each("done", "done", "done")
    assert (table.game.vp[ADAM], table.has(BOBBY)["g"]) == (0, 2)


def test_done_warns_of_two_debts_that_can_only_be_paid_one_at_a_time():
    table = in_debt("2g", "3g")
    table.game.debts.append(Debt(number=2, debtor=ADAM, creditor=CHXTHOR, goods={"g": 2}, due=1))
    assert "1g owed to Ch'xthor" in table.warned(ADAM, "done")


def test_done_warns_before_donations_go_by_lot():
    table = position()
    table.game.gain(ADAM, goods("2g"), donated=True)
    assert "by lot" in table.refused(ADAM, "done")
    table.do(ADAM, "donate 2g to Bobby", "done")
    assert ADAM not in table.waiting


def test_a_warning_stops_neither_the_clock_nor_an_order_that_was_confirmed():
    table = in_debt("1g", "")
    assert "1 VP" in table.warned(ADAM, "nodeal")
    assert ADAM not in table.waiting
    silent = in_debt("1g", "")
    silent.time_out()
    assert silent.game.vp[ADAM] == -1


def test_a_refused_bid_names_the_tie_breakers_and_what_would_lead():
    table = position()
    table.do(ADAM, "bid 3 on C1")
    refusal = table.refused(BOBBY, "bid 3 on C1")
    assert "yours is 2 to Adam's 3" in refusal
    assert "4 ships would lead" in refusal
    assert "3 ships would lead" in table.refused(CHXTHOR, "bid 1 on C1")


def test_a_refused_bid_names_regret_which_no_ships_overcome():
    table = position()
    table.game.players[BOBBY].regret = 1
    table.do(ADAM, "bid 1 on C1")
    refusal = table.refused(BOBBY, "bid 9 on C1")
    assert "regret" in refusal
    assert "would lead" not in refusal


def test_a_refused_bid_names_the_halving():
    table = position("Plutocracy")
    table.do(BOBBY, "bid 2 on C1")
    refusal = table.refused(ADAM, "bid 3 on C1")
    assert "half" in refusal
    assert "5 ships would lead" in refusal
    assert "4 ships would lead" in table.refused(ADAM, "bid 2 on C2")


def test_a_bid_that_can_lead_nowhere_says_what_would():
    table = position()
    table.do(ADAM, "bid 2 on C1", "bid 2 on R1")
    assert "3 ships would lead" in table.refused(BOBBY, "bid 1")


def test_points_for_inventing_and_for_sharing_name_the_technology():
    table = position().give(ADAM, "2U", "Mechanical Engineers")
    table.do(ADAM, "invent Mechanical Engineers")
    table.next_round()
    notices = [line for line in table.told(ADAM).splitlines() if " VP " in line and "making" in line]
    assert [(line[:2], "Nanotechnology" in line, "sharing" in line) for line in notices] == [
        ("+1", True, False),
        ("+6", True, True),
    ]


def test_falling_light_sees_its_own_prices_and_others_see_the_printed_ones():
    table = position("Falling Light").on_track("R1", "Sociologists").give(ADAM, "1Y", "Mechanical Engineers")
    for text in (table.asked(ADAM), table.shown(ADAM)):
        assert ("3w or 2B" in text, "2Y or 1U" in text, "6w" in text, "4Y" in text) == (True, True, False, False)
    details = [shortcut.detail for shortcut in table.match.shortcuts(ADAM, table.prompt.id)]
    assert any("3w or 2B" in detail for detail in details)
    assert "lack 1Y or 1U" in table.refused(ADAM, "invent Mechanical Engineers")
    assert "6w or 4B" in table.asked(BOBBY)


def test_a_lone_colony_that_cannot_be_supported_is_discarded_unasked():
    table = position("Unity")
    table.give(ADAM, "", next(card.name for card in table.game.pack.cards if card.support_needed == 2))
    assert (table.close_trade().game.round, table.game.colonies(ADAM)) == (2, [])


def test_the_primer_marks_our_rulings():
    (closing,) = [line for line in position().match.ruleset.primer if "close" in line]
    assert "our ruling" in closing.lower()


@pytest.mark.parametrize("options", ["", "live_bidding=off"])
def test_in_play_every_example_and_whole_shortcut_is_legal_and_every_suggestion_is_fair(options):
    table = new_game("Falling Light", "Independent Nations", "Plutocracy", "Unity", options=options)
    computer, checked = Computer(Random(1), basic=True), 0
    while table.game.round < 3:
        seat, prompt = table.waiting[0], table.prompt.id
        for ask in table.match.asks(seat).values():
            for example in (action.example for action in ask.actions if action.example):
                vet(ask, table.command(seat, example))
                checked += 1
        for shortcut in table.match.shortcuts(seat, prompt):
            if not shortcut.review and shortcut.move.action != "plan":
                table.match.ask(seat, prompt).describe(shortcut.move)
        assert all(abs(worth(give) - worth(get)) <= 0.5 for _, give, get in terms(table, seat))
        table.match.apply(computer.answer(table.match, seat, prompt))
    assert checked > 100
