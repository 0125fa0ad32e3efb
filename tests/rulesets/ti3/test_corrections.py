"""The GM reaches every variable that the house rules say the GM keeps."""

import pytest

from rulesets.kernel import Refusal
from rulesets.ti3.content.terms import Strategy
from tests.support.games import ADAM, BOBBY


def move(t, what, source, target, count=1):
    t.gm("move", what=what, to=target, count=count, **{"from": source})


def test_points_goods_and_counters(t):
    for what, amount in (("VP", 3), ("trade goods", 4), ("Fleet Supply", 2)):
        t.gm("adjust", player="0", what=what, amount=amount)
    move(t, "Sol counter", "Command Pool", "D3")
    assert (t.adam.points, t.adam.goods, t.pools(ADAM), t.game.systems["D3"].counters) == (3, 4, (2, 2, 5), [ADAM])
    with pytest.raises(Refusal, match="too high"):
        t.gm("adjust", player="0", what="Command Pool", amount=7)
    t.gm("adjust", player="0", what="VP", amount=7)
    assert t.game.winners == [ADAM]


def test_units_and_leaders(t):
    leader = t.leader(ADAM, "agent")
    move(t, "Sol cruiser", "the supply", "D3", 2)
    move(t, "Sol PDS", "the supply", "Jord")
    move(t, "Sol Agent", "the dead", "D3")
    assert (t.fleet(ADAM, "D3"), t.on("Jord"), leader.place, leader.ship) == ("2 cruisers", "1 PDS", "D3", "cruiser")
    for target, reason in (("Jord", "goes in a system"), ("F2", "Nothing can stay")):
        with pytest.raises(Refusal, match=reason):
            move(t, "Sol cruiser", "D3", target)


def test_the_board_and_planet_cards(t):
    t.gm("set", what="Abyz owner", value="1")
    t.gm("set", what="Abyz exhausted", value="no")
    t.gm("set", what="D3 tile", value="Tar'Mann")
    assert (t.owner("Abyz"), t.exhausted(), t.game.worlds["Tar'Mann"].system) == (BOBBY, set(), "D3")


def test_strategy_cards_bonus_counters_and_the_speaker(t):
    move(t, "Trade", "the table", "⟦1⟧")
    move(t, "bonus counter", "the supply", "Warfare", 2)
    t.gm("set", what="Trade played", value="yes")
    t.gm("set", what="Speaker", value="1")
    assert (t.bobby.strategies, t.game.spent, t.game.speaker) == ([Strategy.TRADE], [Strategy.TRADE], BOBBY)
    assert t.game.bonus == {Strategy.WARFARE: 2}


def test_trade_cards_technologies_and_action_cards(t):
    t.gm("set", what="Sol and Mentak agreement", value="2/1")
    move(t, "War Sun", "the supply", "⟦0⟧")
    move(t, "Veto", "the action deck", "⟦1⟧'s hand")
    assert (t.game.agreements[0].gave, t.adam.techs, t.game.hands[BOBBY]) == ({0: 2, 1: 1}, ["War Sun"], ["Veto"])
    assert "Veto" not in t.told()


def test_a_law_set_by_the_gm_takes_effect_and_can_be_lifted(t):
    t.gm("set", what="Crown of Thalnos law", value="0")
    assert t.dice(7, 7).invade("1 carrier, 1 gf", "1 gf").owner("Saudor") == ADAM
    t.gm("set", what="Crown of Thalnos law", value="none")
    assert (t.game.laws, t.game.lasting, t.game.political_deck.discards) == ([], [], ["Crown of Thalnos"])


def test_public_and_secret_objectives(t):
    name = t.game.stage_one.cards[-1]
    move(t, name, "the stage I deck", "play")
    move(t, "Sol claim", "the supply", name)
    t.gm("set", what="Sol secret objective", value="Focused")
    assert (t.game.objectives, t.adam.claimed, t.game.secrets[ADAM]) == ([name], [name], "Focused")
    assert "is set, in secret" in t.told()
