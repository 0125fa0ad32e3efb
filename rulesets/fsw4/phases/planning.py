"""Drafting a faction's next turn while others take theirs."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.rows import FIGHTER
from rulesets.fsw4.phases.turn import BeginTurn, EndTurn, GiveOrders
from rulesets.fsw4.pieces import Board
from rulesets.fsw4.rules import income
from rulesets.fsw4.rules.position import Position
from rulesets.fsw4.state import Fsw4, TurnPlan
from rulesets.kernel import WAIT, Action, Ask, Flow, Question, Seat, Shortcut, Values

_SENDING = ("fight", "end", "abandon", "idle")
_HOW = "This is the board as it stands. When the turn comes, the orders that are still legal become your draft."


class PlanTurn(Question[Fsw4], tag="fsw4.plan_turn"):
    """It is never on the stack. It asks what the turn would ask if it began now, of a game that is only imagined."""

    builds_plan = True

    faction: Faction
    round: int

    @property
    def turn(self) -> GiveOrders:
        return GiveOrders(faction=self.faction, producing=self.round > 1)

    def title(self, game: Fsw4) -> str:
        return self.turn.title(game)

    def asked(self, game: Fsw4) -> Sequence[Seat]:
        return self.turn.asked(game)

    def imagined(self, game: Fsw4) -> Fsw4:
        """It has its own board and draft, and shares all else with the game."""
        drafts = {game.commander(self.faction): self._plan(game).moves}
        changes = {"board": _at_rest(game.board), "drafts": drafts, "round": self.round, "last_sketch": []}
        future = game.model_copy(update={**changes, "phase": self.faction.value})
        if self.turn.producing:
            income.collect(Position(future, future.board, self.faction))
        return future

    def shortcuts(self, game: Fsw4, seat: Seat) -> Sequence[Shortcut]:
        return self.turn.ready_orders(self.turn.sketch(self.imagined(game)), self.tag)

    def ask(self, game: Fsw4, seat: Seat) -> Ask:
        future = self.imagined(game)
        ask = self.turn.ask(future, seat)
        lines = [_HOW]
        if lapsed := self._plan(game).lapsed(self.turn.sketch(future).moves):
            lines.append(f"No longer possible: {'; '.join(lapsed)}.")
        actions = [self._planning(game, future, action) for action in ask.actions if action.key not in _SENDING]
        return Ask("\n".join((*lines, ask.text)), actions, None, ask.closed)

    def _plan(self, game: Fsw4) -> TurnPlan:
        return game.plans.get(game.commander(self.faction), {}).get(self.faction, TurnPlan())

    def _planning(self, game: Fsw4, future: Fsw4, action: Action) -> Action:
        def keep(values: Values) -> Flow:
            if action.do:
                action.do(values)
            sketch = self.turn.sketch(future)
            game.plans.setdefault(sketch.seat, {})[self.faction] = TurnPlan(moves=sketch.moves, lines=sketch.lines)
            return WAIT

        return replace(action, do=keep, standing=False)


def next_turn(game: Fsw4, seat: Seat) -> PlanTurn | None:
    """The seat's next turn in this round or the next, unless it is in the middle of one."""
    if any(game.commander(step.faction) == seat for step in game.pending(EndTurn)):
        return None
    turns = [PlanTurn(faction=step.faction, round=game.round) for step in reversed(game.pending(BeginTurn))]
    if game.round < game.options.rounds:
        turns += [PlanTurn(faction=faction, round=game.round + 1) for faction in game.order]
    return next((turn for turn in turns if turn.asked(game) == (seat,) and _has_orders(game, turn, seat)), None)


def _has_orders(game: Fsw4, turn: PlanTurn, seat: Seat) -> bool:
    """Asking is the sure way to know, but any ship that can move says so sooner."""
    pieces = game.board.everywhere(turn.faction)
    has_ship = any(place in game.chart.areas and piece.unit != FIGHTER for place, piece in pieces)
    return has_ship or bool(turn.ask(game, seat).actions)


def _at_rest(board: Board) -> Board:
    """With no mark of the present turn, and the attackers of any battle back where they came from."""
    rested = Board(leaders=dict(board.leaders), banked=dict(board.banked))
    for place, pieces in board.forces.items():
        for piece in pieces:
            rested.add(piece.origin or place, [piece.unmarked()])
    return rested
