"""Draft orders: private, tried on a copy of the board, and free to take back until they are sent."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from rulesets.fsw4.pieces import Board
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import WAIT, Action, Flow, Move, Refusal, Seat, Values

MOST_ORDERS = 150

Book = Mapping[str, Callable[[Board], Action | None]]
"""For each verb, the action as it stands on a board, if it is possible at all."""


@dataclass
class Sketch:
    """The board as it will be if the draft is sent. An order that is no longer legal is left out."""

    game: Fsw4
    seat: Seat
    book: Book
    board: Board
    moves: list[Move]
    lines: list[str]

    @classmethod
    def of(cls, game: Fsw4, seat: Seat, book: Book, *, peaceful: bool = False, upto: int | None = None) -> "Sketch":
        sketch = cls(game, seat, book, game.board.twin(), [], [])
        draft = game.drafts.get(seat, [])[:upto]
        for before, moves, after, lines in game.last_sketch if not peaceful else ():
            if before == game.board and draft[: len(moves)] == moves:
                sketch.board, sketch.moves, sketch.lines = after.twin(), list(moves), list(lines)
        for move in draft[len(sketch.moves) :]:
            board = sketch.board.twin()
            action = book[move.action](board)
            if action is None or action.do is None:
                continue
            try:
                values = action.clean(move.values)
            except Refusal:
                continue
            line = action.describe(values)
            action.do(values)
            if not (peaceful and board.attack):
                sketch.board = board
                sketch.moves.append(move)
                sketch.lines.append(line)
        game.last_sketch[:] = [(game.board.twin(), list(sketch.moves), sketch.board.twin(), list(sketch.lines))]
        return sketch

    def shown(self) -> list[str]:
        """The end of the draft, which is what `undo` would take back."""
        numbered = [f"{number}. {line}" for number, line in enumerate(self.lines, 1)]
        earlier = [f"… {len(numbered) - 8} earlier orders: see My cards"] * (len(numbered) > 8)
        return ["Your draft, private until you send it:", *earlier, *numbered[-8:]] if numbered else []

    def adding(self, verb: str) -> list[Action]:
        """The action that adds such an order to the draft, if there can be one."""
        action = self.book[verb](self.board) if len(self.moves) < MOST_ORDERS else None
        if action is None:
            return []

        def add(values: Values) -> Flow:
            self.game.drafts[self.seat] = [*self.moves, Move(action=verb, values=values)]
            return WAIT

        return [replace(action, do=add, extends=True, summary=lambda values: f"Draft: {action.describe(values)}")]

    def undoing(self) -> list[Action]:
        def undo(_: Values) -> Flow:
            self.game.drafts[self.seat] = self.moves[:-1]
            return WAIT

        action = Action("undo", "Take back", do=undo, summary=lambda _: f"Taken back: {self.lines[-1]}", weight=0.1)
        return [action] if self.moves else []

    def send(self) -> None:
        self.game.board = self.board
        self.game.drafts.pop(self.seat, None)
        for line in self.lines:
            self.game.announce(f"• {line}")
