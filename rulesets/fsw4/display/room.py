"""Placing parts on a map so that none covers another, whatever the map and the position."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from rulesets.kernel import Group, Ref, Shape, draw, hexes

Point = hexes.Point

_CELL = 48


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> Self:
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def meets(self, other: "Rect") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Room:
    """A canvas that knows what is on it. `shapes` are the parts that have been put there."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.shapes: list[Shape] = []
        self._taken: defaultdict[tuple[int, int], list[Rect]] = defaultdict(list)

    def holds(self, rect: Rect) -> bool:
        return rect.left >= 0 and rect.top >= 0 and rect.right <= self.width and rect.bottom <= self.height

    def is_free(self, rect: Rect) -> bool:
        return not any(rect.meets(taken) for cell in _cells(rect) for taken in self._taken[cell])

    def inward(self, part: draw.Part, centre: Point) -> Point:
        """The nearest centre at which a part is wholly on the canvas."""
        across, down = part.width / 2 + 1, part.height / 2 + 1
        return min(max(centre[0], across), self.width - across), min(max(centre[1], down), self.height - down)

    def reserve(self, rect: Rect) -> None:
        for cell in _cells(rect):
            self._taken[cell].append(rect)

    def fit(
        self, part: draw.Part, centres: Iterable[Point], ref: Ref | None = None, *, slack: float = 0
    ) -> Rect | None:
        """Put a part at the first of some centres that is free. If none is, it is left out.

        `slack` is a margin of the part's own that others may overlap, such as the corners round a disc.
        """
        for centre in centres:
            rect = Rect.around(centre, part.width - 2 * slack, part.height - 2 * slack)
            if self.holds(Rect.around(centre, part.width, part.height)) and self.is_free(rect):
                self.shapes.append(Group([part.centred(centre)], ref=ref))
                self.reserve(rect)
                return rect
        return None


def shifted(point: Point, shifts: Sequence[Point]) -> list[Point]:
    return [(point[0] + across, point[1] + down) for across, down in shifts]


def _cells(rect: Rect) -> Iterator[tuple[int, int]]:
    for column in range(int(rect.left // _CELL), int(rect.right // _CELL) + 1):
        for row in range(int(rect.top // _CELL), int(rect.bottom // _CELL) + 1):
            yield column, row
