"""Typed orders."""

import contextlib

import pytest
from hypothesis import given, settings, strategies

from rulesets.fourd.state import FourDOptions
from rulesets.kernel import Refusal
from rulesets.kernel.errors import Incomplete
from rulesets.kernel.parsing.line import read_order, split_orders
from tests.rulesets.typed_lines.outcomes import CONFIRMED, outcome
from tests.support.fourd import position
from tests.support.games import ADAM, BOBBY


@pytest.fixture
def market():
    table = position().give(ADAM, "Ice Planet", "Mining Moon", "Mining Moon II")
    return table.give(BOBBY, "Forge World", "Fortress Rock", "Radical Lasers").begin("develop")


@pytest.mark.parametrize("line", ["3", "$3", "3$", "bid 3", "BID $3", "/bid 3", "  bi   3. ", "+3", "bids 3"])
def test_ways_to_bid_three(line):
    assert position().begin("discover").command(ADAM, line).values == {"amount": 3}


@pytest.mark.parametrize("line", ["lots", "3.5", "3 4", "1,000", "-$1", "9" * 50, "3 or so", "²"])
def test_what_is_not_plainly_a_bid_is_refused(line):
    position().begin("discover").refused(ADAM, line)


@pytest.mark.parametrize(
    ("line", "give", "get"),
    [
        ("offer bobby $2 for radical lasers", {"$": 2}, {"Radical Lasers": 1}),
        ("trade to BOB 2 for lasers", {"$": 2}, {"Radical Lasers": 1}),
        ("offer Bobby for forge, fortress", {}, {"Forge World": 1, "Fortress Rock": 1}),
        ("offer Bobby ice planets and 2 dollars for $1", {"Ice Planet": 1, "$": 2}, {"$": 1}),
        ("offer Bobby ice for plasma", {"$lend Ice": 1}, {"$lend Plasma": 1}),
        ("offer Bobby Mining Moon, $2", {"Mining Moon": 1, "$": 2}, {}),
        ("offer Bobby Mining Moon $2", {"Mining Moon": 1, "$": 2}, {}),
        ("offer Bobby mining moon ii", {"Mining Moon II": 1}, {}),
        ("offer Bobby all money", {"$": 10}, {}),
    ],
)
def test_ways_to_word_an_offer(market, line, give, get):
    values = market.command(ADAM, line).values
    assert (values["partner"], values["give"], values["get"]) == ("1", give, get)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("offer Zed $1", "Deal with: Bobby or Ch'xthor"),
        ("offer Bobby $2.50", "not a whole amount"),
        ("offer Bobby -$2", "not a choice"),
        ("offer Bobby $1,000", "not a whole amount"),
        ("offer Bobby money for Forge World", "Say how much money"),
        ("dance", "You could type: offer Bobby"),
    ],
)
def test_a_refusal_says_what_was_wrong_or_what_is_legal(market, line, reason):
    assert reason in market.refused(ADAM, line)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("ofer Bobby $1", "offer Bobby $1"),
        ("offer Bobyb $1", "offer Bobby $1"),
        ("offer Bobby for Radicle Lasers", "offer Bobby for Radical Lasers"),
        ("offer Bobby mining", "offer Bobby Mining Moon"),
        ("offer Bobby $2 for promise not to attack me", "offer Bobby $2 expect not to attack me"),
        ("pass quickly", "pass"),
    ],
)
def test_a_line_that_is_nearly_an_order_is_shown_for_confirming(market, line, meant):
    assert outcome((market.match, market.names, ADAM), line, [meant]) == CONFIRMED


def test_a_missing_field_is_named():
    assert "Who is paid: Adam or Ch'xthor" in position().begin("delegate").refused(
        ADAM, "propose pay Bobby 3", Incomplete
    )


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Zoë", "zoe"), ("🚀🚀", "🚀🚀"), ("for", "for"), ("A, B", "a, b"), ("42", "42"), ("李雷", "李雷")],
)
def test_any_name_can_be_typed(market, name, typed):
    (command,) = read_order(f"offer {typed} $1", ADAM, market.match.asks(ADAM), ["Adam", name, "Zed"])
    assert (command.values["partner"], command.values["give"]) == ("1", {"$": 1})


def test_text_cannot_forge_a_players_name_or_a_new_line(market):
    market.do(ADAM, "promise Bobby ⟦2⟧ ⟪wins⟫\x00\u202e now")
    assert market.game.promises[0].text == "[2] «wins» now"


def test_orders_split_at_lines_and_at_semicolons_outside_quotes():
    assert split_orders('a; b\n\n c "d; e"\r\n') == ["a", "b", 'c "d; e"']


@pytest.mark.parametrize("text", ["", " ;\n", "x" * 1001, "a;" * 51, "a" * 6001])
def test_orders_past_the_limits_are_refused(text):
    with pytest.raises(Refusal):
        split_orders(text)


WORDS = 'offer propose pay for to Bobby ice $ $2 -1 0 all and promise " , ; anyway custom cap this next ⟦ 🚀 x2 2x #2'


@settings(max_examples=400)
@given(
    strategies.lists(strategies.sampled_from(WORDS.split()) | strategies.text(max_size=4), max_size=7),
    strategies.sampled_from(["discover", "develop", "delegate", "dominate"]),
    strategies.sampled_from(["", "offer Bobby ", "propose ", "invade ", "ahead ", "promise "]),
)
def test_any_line_is_obeyed_or_refused(words, phase, opening):
    table = position().give(BOBBY, "Ice Planet").begin(phase)
    before = table.match.dump()
    with contextlib.suppress(Refusal):
        table.do(ADAM, opening + " ".join(words))
        return
    assert table.match.dump() == before


def test_table_options_are_typed_loosely():
    assert FourDOptions().changed("Rounds = 4, all-pay edict:no") == FourDOptions(rounds=4, all_pay=True)


@pytest.mark.parametrize(
    ("typed", "reason"), [("rounds=9", "Rounds: 1, 2"), ("ronds=2", "Did you mean rounds"), ("all_pay=2", "on or off")]
)
def test_a_bad_option_is_named(typed, reason):
    with pytest.raises(Refusal, match=reason):
        FourDOptions().changed(typed)


def test_a_clause_out_of_place_is_put_right_without_changing_sides_or_text(market):
    values = market.command(ADAM, "offer $2 to Bobby for Forge World promise to vote for you").values
    assert (values["give"], values["get"], values["promise"]) == ({"$": 2}, {"Forge World": 1}, "to vote for you")
