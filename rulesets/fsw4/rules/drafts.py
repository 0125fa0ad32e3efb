"""Draft orders: private, tried on a copy of the board, and free to take back until they are sent."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from rulesets.fsw4.pieces import Board
from rulesets.fsw4.state import Fsw4, TriedDraft
from rulesets.kernel import WAIT, Action, Flow, Move, Refusal, Seat, Values

MOST_ORDERS = 150
_MOST_SHOWN = 8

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
        for tried in game.last_sketch:
            if not peaceful and tried.before == game.board and tried.begins(draft):
                sketch.board, sketch.moves, sketch.lines = tried.after.twin(), list(tried.moves), list(tried.lines)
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
        game.last_sketch[:] = [
            TriedDraft(game.board.twin(), list(sketch.moves), sketch.board.twin(), list(sketch.lines))
        ]
        return sketch

    def shown(self) -> list[str]:
        """The end of the draft, which is what `undo` would take back."""
        if not self.lines:
            return []
        numbered = [f"{number}. {line}" for number, line in enumerate(self.lines, 1)]
        shown = ["Your draft, private until you send it:"]
        if len(numbered) > _MOST_SHOWN:
            shown.append(f"… {len(numbered) - _MOST_SHOWN} earlier orders: see My cards")
        return shown + numbered[-_MOST_SHOWN:]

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
