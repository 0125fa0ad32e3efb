"""The computer player. It fights each battle by the usual doctrine."""

from collections import Counter
from collections.abc import Iterator

from rulesets.fsw4.computer.campaign import next_orders, reinforcing
from rulesets.fsw4.computer.survey import FAR, Survey
from rulesets.fsw4.content.factions import IDEOLOGIES
from rulesets.fsw4.content.rows import FIGHTER, LOADED
from rulesets.fsw4.phases.rounds import BackIdeology
from rulesets.fsw4.phases.turn import QUEUE, GiveOrders
from rulesets.fsw4.rules.doctrine import Doctrine
from rulesets.fsw4.rules.income import funds, yards
from rulesets.fsw4.rules.position import Position
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Agent, Ask, Move, Question, move, read

_HOPELESS = 0.3
_IDLE_WEIGHTS = {"ship": 1, "surface": 0.7}
"""How much an idle unit counts against buying another of its kind."""

_STRONGEST = ["Mystical", "Rationalist"]


class Admiral(Agent[Fsw4]):
    """Builds at the front, takes the systems that the odds allow, and ferries the rest of its troops forward."""

    def answers(self, question: Question[Fsw4], ask: Ask) -> Iterator[Move]:
        if isinstance(question, BackIdeology):
            # Computers vary the game, but a learner is told the choice that the hint recommends.
            choices = _STRONGEST if self.seat in self.game.learners else list(IDEOLOGIES)
            yield move("back", ideology=self.rng.choice(choices))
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
        queued = {read.choice(order.values, "target") for order in sketch.moves if order.action == QUEUE}
        survey = Survey(Position(self.game, sketch.board, turn.faction), queued)
        if attack := sketch.board.attack:
            yield from reinforcing(survey, attack)
            if survey.chance(survey.engaged, attack.target) > _HOPELESS:
                yield move(QUEUE)
            # It never takes an order back, since it might then give the same one again.
            yield move("fight")
            return
        if "build" in verbs:
            yield from _purchases(survey)
        if "hive" in verbs:
            sites = (system for system in survey.mine if survey.to_front.get(system) == 1)
            yield from (move("hive", system=system) for system in sites)
        yield from next_orders(survey)
        yield move("end")


def _purchases(survey: Survey) -> Iterator[Move]:
    """Each landing takes a ship for every unit, so troops and ships are bought in step."""
    own = survey.position
    for yard in sorted(yards(own), key=lambda yard: survey.to_front.get(yard, FAR)):
        berths = own.clear(own.chart.systems[yard].borders)
        money, spare, order = funds(own, yard), own.spare(), Counter[str]()
        idle = {"surface": sum(map(len, survey.troops.values())) - 2, "ship": sum(map(len, survey.ships.values()))}
        kinds = ("surface", "ship") if berths else ("surface",)
        catalogue = [
            unit
            for unit in own.game.pack.unit.values()
            if unit.built_by(own.faction) and unit.kind in kinds and unit.name not in (FIGHTER, LOADED)
        ]
        while able := [unit for unit in catalogue if unit.cost <= money and order[unit.name] < spare[unit.name]]:
            unit = min(able, key=lambda unit: (idle[unit.kind] * _IDLE_WEIGHTS[unit.kind], -unit.die))
            order[unit.name] += 1
            idle[unit.kind] += 1
            money -= unit.cost
        area = min(berths, key=lambda berth: survey.to_work.get(berth, FAR), default=None)
        if order:
            yield move("build", yard=yard, units=dict(order), area=area)
