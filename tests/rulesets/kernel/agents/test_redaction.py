from rulesets.kernel import Move, Standing
from rulesets.kernel.agents.redaction import seen_by
from rulesets.kernel.testing import ScriptedGame
from tests.support.games import ADAM, BOBBY, CHXTHOR, start


def test_an_agent_sees_its_own_secrets_and_no_others():
    table = ScriptedGame(start("bazaar", 3))
    table.do(BOBBY, "pass")
    table.do(CHXTHOR, "pass")
    table.do_each("bid 1", "bid 2")
    table.game.set_standing(BOBBY, "haggle", Standing(move=Move(action="pass")))
    before = table.match.dump()
    seen = seen_by(table.match.ruleset, table.game, ADAM)
    assert seen.charms == {ADAM: table.game.charms[ADAM]}
    assert seen.deck.cards == ["?"] * len(table.game.deck.cards)
    assert list(seen.main.steps[-1].answers) == [ADAM]
    assert seen.standing == {}
    assert table.game.chance.seed not in seen.model_dump_json()
    assert seen.coins == table.game.coins
    assert table.match.dump() == before
