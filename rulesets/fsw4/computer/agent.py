"""The basic computer player. It fights each battle by the usual doctrine."""

from collections.abc import Iterator

from rulesets.fsw4.computer.campaign import next_orders, reinforcing
from rulesets.fsw4.content.factions import IDEOLOGIES
from rulesets.fsw4.phases.rounds import BackIdeology
from rulesets.fsw4.phases.turn import QUEUE, GiveOrders, queued_targets
from rulesets.fsw4.rules.doctrine import Doctrine
from rulesets.fsw4.rules.position import Position
from rulesets.fsw4.rules.purchases import purchases
from rulesets.fsw4.rules.survey import Survey
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Agent, Ask, Move, Question, move

_HOPELESS = 0.3


class Admiral(Agent[Fsw4]):
    """Builds at the front, takes the systems that the odds allow, and ferries the rest of its troops forward."""

    def answers(self, question: Question[Fsw4], ask: Ask) -> Iterator[Move]:
        if isinstance(question, BackIdeology):
            yield move("back", ideology=self.rng.choice(list(IDEOLOGIES)))
        elif isinstance(question, GiveOrders):
            yield from self._orders(question, {action.key for action in ask.actions})

    def asides(self, question: Question[Fsw4]) -> Iterator[Move]:
        doctrines = (Doctrine.of(self.game, self.seat, faction) for faction in self.game.factions_of(self.seat))
        if any(doctrine.mode != "auto" for doctrine in doctrines):
            yield move("doctrine", mode="auto")

    def dares(self, move: Move, warning: str) -> bool:
        """The warnings are of unspent income and idle turns, and it has spent and done what it can."""
        return True

    def _orders(self, turn: GiveOrders, verbs: set[str]) -> Iterator[Move]:
        sketch = turn.sketch(self.game)
        survey = Survey(Position(self.game, sketch.board, turn.faction), queued_targets(sketch))
        if attack := sketch.board.attack:
            yield from reinforcing(survey, attack)
            if survey.chance(survey.engaged, attack.target) > _HOPELESS:
                yield move(QUEUE)
            # It never takes an order back, since it might then give the same one again.
            yield move("fight")
            return
        if "build" in verbs:
            yield from purchases(survey)
        if "hive" in verbs:
            sites = (system for system in survey.mine if survey.to_front.get(system) == 1)
            yield from (move("hive", system=system) for system in sites)
        yield from next_orders(survey)
        yield move("end")
