"""A seat's draft, with the order that it is putting together, read into what a picture needs."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.rows import FORTRESS, HIVE
from rulesets.fsw4.display import tokens
from rulesets.fsw4.display.overlay import Route
from rulesets.fsw4.phases.deployment import Deploy
from rulesets.fsw4.phases.turn import QUEUE, GiveOrders
from rulesets.fsw4.pieces import Attack, Piece
from rulesets.fsw4.rules.drafts import Sketch
from rulesets.fsw4.rules.engagement import Engagement
from rulesets.fsw4.rules.position import LEADER, Position
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Move, Seat, read


class Order(NamedTuple):
    """One line of a draft. An order that moves nothing has no `start`, and one that is unfinished no `end`."""

    number: int
    verb: str
    faction: Faction
    words: str
    units: Counter[str]
    start: str = ""
    end: str = ""
    hostile: bool = False

    @property
    def places(self) -> list[str]:
        return [place for place in (self.start, self.end) if place]


def scratch(game: Fsw4, seat: Seat, moves: list[Move]) -> Fsw4:
    """The game with another draft, and a cache of its own. It shares all else, so it is only for reading."""
    return game.model_copy(update={"drafts": {seat: moves}, "last_sketch": list(game.last_sketch)})


def sketched(game: Fsw4, seat: Seat, question: GiveOrders | Deploy, moves: list[Move]) -> Sketch:
    return question.sketch(scratch(game, seat, moves))


@dataclass(frozen=True)
class Plan:
    """The order being put together is `unfinished`, or else `finished` and then also in `sketch` and `orders`."""

    game: Fsw4
    question: GiveOrders | Deploy
    sketch: Sketch
    orders: list[Order]
    unfinished: Order | None = None
    finished: Order | None = None

    @classmethod
    def of(cls, game: Fsw4, seat: Seat, question: GiveOrders | Deploy, draft: Move | None) -> Self:
        sketch = sketched(game, seat, question, game.drafts.get(seat, []))
        adding = draft if draft and draft.action in sketch.book and draft.action != QUEUE else None
        longer = sketched(sketch.game, seat, question, [*sketch.moves, adding]) if adding else sketch
        plan = cls(game, question, longer, [])
        for move in longer.moves:
            plan.orders.append(plan._read(move))
        if len(longer.moves) > len(sketch.moves):
            return replace(plan, finished=plan.orders[-1])
        return replace(plan, unfinished=plan._read(adding)) if adding and adding.values else plan

    @property
    def routes(self) -> list[Route]:
        moving = (order for order in self.orders if order.start and order.start != order.end)
        return [Route(order.faction, order.start, order.end, order.hostile, str(order.number)) for order in moving]

    @property
    def gathered(self) -> list[Order]:
        """The orders of the attack that is being gathered."""
        return self._attack_before(len(self.orders) + 1)

    @property
    def set_aside(self) -> list[Piece]:
        queued = (order for order in self.orders if order.verb == QUEUE)
        return [piece for queue in queued for piece in self._attackers(queue)]

    def fight(self) -> Engagement | None:
        return _engagement(self.sketch, self.question)

    def fight_with(self, moves: list[Move]) -> Engagement | None:
        """The attack that another draft would gather, if all of that draft is legal."""
        sketch = sketched(self.sketch.game, self.sketch.seat, self.question, moves)
        return _engagement(sketch, self.question) if len(sketch.moves) == len(moves) else None

    def queued_fight(self, queue: Order) -> Engagement:
        board = self.game.board.twin()
        board.leaders = self.sketch.board.leaders
        first = self._attack_before(queue.number)[0]
        for piece in self._attackers(queue):
            board.add(piece.origin if first.verb == "bombard" else queue.end, [piece])
        return Engagement(Position(self.game, board, queue.faction), Attack("battle", queue.end))

    def _attackers(self, queue: Order) -> list[Piece]:
        orders = self._attack_before(queue.number)
        return [Piece(order.faction, unit, origin=order.start) for order in orders for unit in order.units.elements()]

    def _attack_before(self, number: int) -> list[Order]:
        earlier = self.orders[: number - 1]
        last_queue = max((order.number for order in earlier if order.verb == QUEUE), default=0)
        return [order for order in earlier[last_queue:] if order.hostile]

    def _read(self, move: Move) -> Order:
        def given(key: str) -> str:
            return read.optional_choice(move.values, key) or ""

        def named(key: str) -> str:
            return _short(given(key))

        units = Counter(read.amounts(move.values, "units") if "units" in move.values else {})
        del units[LEADER]
        order = Order(len(self.orders) + 1, move.action, self._faction(move), "", units)
        match move.action:
            case "build":
                yard = given("yard")
                return order._replace(words=f"Build at {named('yard')}", start=yard, end=given("area") or yard)
            case "hive":
                return order._replace(words=f"Build at {named('system')}", units=Counter([HIVE]), end=given("system"))
            case "mutate":
                words = f"Mutate {given('unit') or 'a unit'} at {named('place')}"
                into = Counter([given("into")] if given("into") else [])
                return order._replace(words=words, units=into, start=given("place"), end=given("end") or given("place"))
            case "leader":
                return order._replace(words=f"Leader at {named('place')}: {given('power') or '…'}", end=given("place"))
            case "queue":
                return order._replace(words=f"Queued: fight at {named('target')}", end=given("target"))
        return self._journey(order._replace(start=given("start"), end=given("end")))

    def _journey(self, order: Order) -> Order:
        start, end = _short(order.start), _short(order.end)
        if order.verb == "land":
            return order._replace(words=f"Land on {end} from {start}", units=Counter([FORTRESS]))
        hostile = bool(Position(self.game, self.game.board, order.faction).enemies(order.end))
        if hostile and self.gathered:
            words = f"Join from {start}"
        elif order.verb == "bombard":
            words = f"Bombard {end} from {start}"
        elif hostile:
            words = f"Attack {end} from {start}"
        else:
            words = f"{order.verb.capitalize()}, {start} to {end}"
        return order._replace(words=words, hostile=hostile)

    def _faction(self, move: Move) -> Faction:
        if isinstance(self.question, GiveOrders):
            return self.question.faction
        if self.question.aliens:
            return Faction.ALIENS
        if named := read.optional_choice(move.values, "faction"):
            return Faction(named)
        # Human fleets start far enough apart for a place to belong to one of them.
        start, chart = read.optional_choice(move.values, "start"), self.game.chart
        humans = [faction for faction in self.game.factions_of(self.sketch.seat) if faction is not Faction.ALIENS]
        at_home = (faction for faction in humans if start in (*chart.zone(faction), *chart.homeworld(faction).borders))
        return next(at_home, humans[0])


def _short(place: str) -> str:
    return tokens.shortened(place, 62, 13, 600) or "…"


def _engagement(sketch: Sketch, question: GiveOrders | Deploy) -> Engagement | None:
    if sketch.board.attack is None or not isinstance(question, GiveOrders):
        return None
    return Engagement(Position(sketch.game, sketch.board, question.faction), sketch.board.attack)
