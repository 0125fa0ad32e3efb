from comet import RULESET, Auction, TurnUp

from rulesets.kernel.testing import ScriptedGame

ADAM, BOBBY = 0, 1


def test_the_highest_bid_pays_and_scores():
    table = ScriptedGame.start(RULESET, 2)
    table.jump(Auction(find="Nickel"), TurnUp())
    table.do(ADAM, "bid 4")
    assert table.waiting == [BOBBY]
    table.do(BOBBY, "bid 2")
    assert (table.game.fuel, table.game.points) == ([6, 10], [3, 0])
    assert "Adam takes Nickel" in table.told()
    assert "Adam: 3 points" in table.shown(BOBBY)


def test_nobody_may_bid_more_fuel_than_they_have():
    assert "0 to 10" in ScriptedGame.start(RULESET, 2).refused(ADAM, "bid 11")


def test_the_table_chooses_how_many_rounds_to_play():
    table = ScriptedGame.start(RULESET, 3, options="rounds=5")
    table.time_out_until(lambda: table.game.over)
    assert table.game.round == 5
