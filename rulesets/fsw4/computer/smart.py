"""The smart computer player. It plans as far as its next battle, sees how that goes, and plans again."""

from collections.abc import Iterator
from itertools import islice

from rulesets.fsw4.computer.agent import Admiral
from rulesets.fsw4.computer.alliances import best_ideologies
from rulesets.fsw4.computer.campaign import reinforcing
from rulesets.fsw4.computer.orders import Order
from rulesets.fsw4.computer.plan import END, FIGHT, plan
from rulesets.fsw4.computer.spending import leftovers
from rulesets.fsw4.computer.theatre import Theatre
from rulesets.fsw4.computer.weights import WEIGHTS
from rulesets.fsw4.phases.battle import ChooseDice, Decision
from rulesets.fsw4.phases.deployment import Deploy
from rulesets.fsw4.phases.ready_orders import odds
from rulesets.fsw4.phases.rounds import BackIdeology, granted
from rulesets.fsw4.phases.turn import GiveOrders, queued_targets
from rulesets.fsw4.rules.doctrine import Doctrine
from rulesets.fsw4.rules.drafts import Sketch
from rulesets.fsw4.rules.engagement import Engagement
from rulesets.fsw4.rules.position import Position
from rulesets.fsw4.rules.survey import Survey
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Agent, Ask, Move, Question, move, read

_WORTH_A_ROLL = 0.4
"""The least chance at which to go on with an attack that somebody else has gathered."""


class Strategist(Agent[Fsw4]):
    basic = Admiral

    def answers(self, question: Question[Fsw4], ask: Ask) -> Iterator[Move]:
        if isinstance(question, BackIdeology):
            yield move("back", ideology=self.rng.choice(best_ideologies(self.game)))
        elif isinstance(question, GiveOrders):
            yield from (order.move for order in self._orders(question))

    def asides(self, question: Question[Fsw4]) -> Iterator[Move]:
        doctrines = (Doctrine.of(self.game, self.seat, faction) for faction in self.game.factions_of(self.seat))
        if any(doctrine.mode != "auto" for doctrine in doctrines):
            yield move("doctrine", mode="auto", retreat=str(WEIGHTS.retreat))

    def dares(self, move: Move, warning: str) -> bool:
        """The warnings are of unspent income, idle turns and ships that cannot then convey, and it has weighed them."""
        return True

    def why(self, question: Question[Fsw4], move: Move) -> str:
        if isinstance(question, GiveOrders):
            return next((order.reason for order in self._orders(question) if _is_given(order.move, move)), "")
        if isinstance(question, BackIdeology):
            if granted(self.game, read.choice(move.values, "ideology")):
                return "These allies are as well placed as any, and somebody has asked to play one of them."
            return "No other pair of allies is clearly richer, or nearer to the neutral systems."
        if isinstance(question, Deploy):
            return "The pieces already face the front, so nothing needs shifting."
        if isinstance(question, ChooseDice):
            chance = odds(question.chance(self.game))
            if move.action == "retreat":
                return f"Fighting on is only {chance} to win, and units that break off now are kept."
            return f"Fighting on is {chance} to win, and only your best results count, so more dice are better."
        if isinstance(question, Decision):
            return "Losing the cheapest keeps your big dice rolling."
        return ""

    def _orders(self, turn: GiveOrders) -> Iterator[Order]:
        """The next order of the plan that the draft has followed, and then those of one made from where it stands."""
        game, sketch = self.game, turn.sketch(self.game)
        theatre = Theatre(Position(game, game.board, turn.faction), WEIGHTS)
        orders = plan(theatre, producing=turn.producing)
        if all(_is_given(next(orders, END).move, given) for given in sketch.moves):
            yield from (_with_odds(order, turn, sketch) for order in islice(orders, 1))
        if sketch.board.attack:
            yield from self._finishing(turn, sketch)
            return
        position, producing = Position(game, sketch.board, turn.faction), turn.still_producing(sketch)
        set_aside = queued_targets(sketch)
        while True:
            order = next(plan(Theatre(position, WEIGHTS, set_aside), producing=producing))
            yield order
            if order.move.action != "bombard":
                break
            # Advice may draw no warning, as one does that leaves no ship to land troops.
            set_aside.add(read.choice(order.move.values, "end"))
        if producing:
            yield from leftovers(position)
        yield from (END, Order(move("abandon"), END.reason))

    def _finishing(self, turn: GiveOrders, sketch: Sketch) -> Iterator[Order]:
        """A person, or the plan that they left, has gathered an attack."""
        attack = sketch.board.attack
        assert attack
        survey = Survey(Position(self.game, sketch.board, turn.faction), queued_targets(sketch))
        for order in reinforcing(survey, attack):
            yield Order(order, f"The attack on {attack.target} is not yet safe, and these can join it.")
        chance = Engagement(survey.position, attack).chance()
        if chance >= _WORTH_A_ROLL:
            yield _with_odds(FIGHT, turn, sketch)
        elif self.advising:
            yield Order(move("undo"), f"The attack on {attack.target} is only {odds(chance)} to win.")
        yield Order(move("abandon"), "The attack would probably fail.")


def _with_odds(order: Order, turn: GiveOrders, sketch: Sketch) -> Order:
    if order is not FIGHT or sketch.board.attack is None:
        return order
    fight = Engagement(Position(sketch.game, sketch.board, turn.faction), sketch.board.attack)
    return Order(order.move, f"The attack is gathered, and is {odds(fight.chance())} to win.")


def _is_given(planned: Move, given: Move) -> bool:
    """An order as it is stored also has the values that were left to the form."""
    return planned.action == given.action and all(
        given.values.get(key) == value for key, value in planned.values.items()
    )
