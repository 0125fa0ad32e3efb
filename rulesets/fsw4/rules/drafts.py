"""Draft orders: private, tried on a copy of the board, and free to take back until they are sent."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from rulesets.fsw4.pieces import Board
from rulesets.fsw4.state import Fsw4, TriedDraft
from rulesets.kernel import WAIT, Action, Flow, Move, Number, Refusal, Seat, Shortcut, Values, listed, read, who

MOST_ORDERS = 150
_MOST_SHOWN = 8
_MOST_IN_A_MENU = 25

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
            longer = sketch.followed_by([move])
            if longer and not (peaceful and longer.board.attack):
                sketch = longer
        game.last_sketch[:] = [
            TriedDraft(game.board.twin(), list(sketch.moves), sketch.board.twin(), list(sketch.lines))
        ]
        return sketch

    def followed_by(self, moves: Sequence[Move]) -> "Sketch | None":
        """A sketch with these orders too, if they are all legal."""
        board, lines = self.board.twin(), []
        for move in moves:
            action = self.book[move.action](board)
            if action is None or action.do is None:
                return None
            try:
                values = action.clean(move.values)
            except Refusal:
                return None
            lines.append(action.describe(values))
            action.do(values)
        return replace(self, board=board, moves=[*self.moves, *moves], lines=[*self.lines, *lines])

    @property
    def numbered(self) -> list[str]:
        return [f"{number}. {line}" for number, line in enumerate(self.lines, 1)]

    def shown(self) -> list[str]:
        """The end of the draft, which is what `undo` would take back."""
        if not self.lines:
            return []
        numbered = self.numbered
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

    def revising(self) -> list[Action]:
        """What can be done with the draft itself."""
        return [self._undoing(), self._removing(), *self._showing()] if self.moves else []

    def removals(self) -> list[Shortcut]:
        """A press names the order as well as its number, so an old menu cannot remove another."""
        if not 1 < len(self.moves) <= _MOST_IN_A_MENU:
            return []
        return [
            Shortcut(line, Move(action="remove", values={"order": number}), menu="Remove an order…")
            for number, line in enumerate(self.numbered, 1)
        ]

    def _undoing(self) -> Action:
        def undo(_: Values) -> Flow:
            self.game.drafts[self.seat] = self.moves[:-1]
            return WAIT

        return Action(
            "undo", "Take back the last", do=undo, summary=lambda _: f"Taken back: {self.lines[-1]}", weight=0.1
        )

    def _removing(self) -> Action:
        def remove(values: Values) -> Flow:
            self.game.drafts[self.seat], _ = self._without(read.number(values, "order"))
            return WAIT

        def warn(values: Values) -> str:
            _, stranded = self._without(read.number(values, "order"))
            return f"These later orders need that one, and would go too: {'; '.join(stranded)}." if stranded else ""

        return Action(
            "remove",
            "Remove an order",
            [Number("order", "Its number", 1, len(self.moves))],
            do=remove,
            warn=warn,
            summary=lambda values: f"Removed: {self.lines[read.number(values, 'order') - 1]}",
            unlisted=len(self.moves) <= _MOST_IN_A_MENU,
            weight=0.02,
        )

    def _without(self, number: int) -> tuple[list[Move], list[str]]:
        """The orders that stay legal if one is removed, and the lines of those that do not."""
        sketch, stranded = replace(self, board=self.game.board, moves=[], lines=[]), []
        for place, (move, line) in enumerate(zip(self.moves, self.numbered, strict=True), 1):
            if place == number:
                continue
            if longer := sketch.followed_by([move]):
                sketch = longer
            else:
                stranded.append(line)
        return sketch.moves, stranded

    def _showing(self) -> list[Action]:
        game = self.game
        allies = tuple(seat for seat in game.team(game.side_at(self.seat)) if seat not in (self.seat, *game.computers))

        def unseen(_: Values) -> None:
            if game.shown_drafts.get(self.seat) == self.lines:
                raise Refusal("Your allies have been shown this draft already.")

        def show(_: Values) -> Flow:
            game.shown_drafts[self.seat] = self.lines
            heading = f"{who(self.seat)} shows you a draft, which has not been sent and may change:"
            game.tell(allies, "\n".join((heading, *self.numbered)))
            return WAIT

        told = f"Your draft is shown to {listed(map(who, allies))}, in private"
        action = Action("share", "Show my allies", do=show, check=unseen, summary=lambda _: told, weight=0.02)
        return [action] if allies else []

    def send(self) -> None:
        self.game.board = self.board
        self.game.drafts.pop(self.seat, None)
        for line in self.lines:
            self.game.announce(f"• {line}")
