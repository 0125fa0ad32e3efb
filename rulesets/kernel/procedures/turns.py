"""Seats acting one after another."""

from collections.abc import Sequence

from rulesets.kernel.display.markup import Seat
from rulesets.kernel.engine.steps import G, Question


def starting_from(first: Seat, ring: Sequence[Seat]) -> list[Seat]:
    """Once round the ring. A list of one `Turn` for each of these seats is a round of turns."""
    start = ring.index(first)
    return [*ring[start:], *ring[:start]]


class Turn(Question[G]):
    """A question for one seat."""

    seat: Seat

    def asked(self, game: G) -> Sequence[Seat]:
        return (self.seat,)
