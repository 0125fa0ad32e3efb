"""Seats acting one after another."""

from collections.abc import Sequence
from typing import ClassVar

from rulesets.kernel.display.markup import Seat
from rulesets.kernel.engine.steps import G, Question


def starting_from(first: Seat, ring: Sequence[Seat]) -> list[Seat]:
    """Once round the ring. A list of one `Turn` for each of these seats is a round of turns."""
    start = ring.index(first)
    return [*ring[start:], *ring[:start]]


class Turn(Question[G]):
    """A question for one seat."""

    planned_ahead: ClassVar[bool] = False
    """Its player may draft an answer while others take their turns. `ask` must then work before it is open."""

    seat: Seat

    def coming(self, game: G, seat: Seat) -> Question[G] | None:
        return self if self.planned_ahead and seat == self.seat else None

    def asked(self, game: G) -> Sequence[Seat]:
        return (self.seat,)
