"""Cards in a grid, rows in a panel, and sharing them out among pictures that are short enough to read."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

from rulesets.kernel import Box, Ref, Scene, Seat, draw, icons, theme, who
from rulesets.sidereal.state import ROUNDS, Sidereal

_GAP = 5
_PAD = 6
_TALL = 760
_TALLEST = 1080
_TALLEST_PANEL = 500
_MOST_PAGES = 4
_LONGEST_ALT = 950
_LONGEST_NAME = 32


@dataclass(frozen=True)
class Tile:
    """A card. Its `foot` lies along the bottom, level with its neighbours'."""

    body: draw.Part
    ref: Ref
    _: KW_ONLY
    foot: draw.Part = field(default_factory=draw.space)
    outline: str | None = None


@dataclass(frozen=True)
class Page:
    """`words` is the text that stands in for the picture."""

    title: str
    subtitle: str
    parts: Sequence[draw.Part]
    alt: str
    _: KW_ONLY
    corner: draw.Part | None = None
    words: Sequence[str] = ()

    def scenes(self) -> list[Scene]:
        """As few pictures as will hold it, of about the same height."""
        parts = [part for part in self.parts if 0 < part.height <= _TALLEST]
        groups = _grouped(parts, _TALL, _GAP + 1)
        for height in range(_TALL // 2, _TALL, 40):
            if len(even := _grouped(parts, height, _GAP + 1)) == len(groups):
                groups = even
                break
        groups = groups[:_MOST_PAGES] or [[]]
        groups[-1] = self._closed(groups[-1], sum(map(len, groups)))
        first, *later = groups
        places = [f"Picture {number} of {len(groups)}" for number in range(2, len(groups) + 1)]
        return [self._scene(first, ""), *map(self._scene, later, places)]

    def scene(self) -> Scene:
        """One picture, however much there is."""
        parts = [part for part in self.parts if 0 < part.height <= _TALLEST]
        kept = next(iter(_grouped(parts, _TALLEST, _GAP + 1)), [])
        return self._scene(self._closed(kept, len(kept)), "")

    def _closed(self, last: list[draw.Part], shown: int) -> list[draw.Part]:
        if shown == sum(1 for part in self.parts if part.height):
            return last
        return [*last, draw.text("There is more than fits here. The text has it all.", 11, theme.QUIET)]

    def _scene(self, parts: Sequence[draw.Part], place: str) -> Scene:
        if place:
            return draw.page(self.title, place, parts, f"{place}. {self.alt}", words=self.words)
        return draw.page(self.title, self.subtitle, parts, self.alt, corner=self.corner, words=self.words)


def stage(game: Sidereal) -> str:
    return f"round {game.round} of {ROUNDS}" if game.round else "setup"


def byline(game: Sidereal, seat: Seat | None) -> str:
    if seat is None:
        return "Points stay secret until the end"
    return f"{icons.named(seat)} · {game.players[seat].faction}"


def described(opening: str, facts: Sequence[str]) -> str:
    """Alt text: an opening, and then as many whole facts as there is room for."""
    alt = opening
    for fact in facts:
        longer = f"{alt} {fact.removesuffix('.')}."
        names = sum(longer.count(who(seat)) for seat in range(len(icons.EMBLEMS)))
        if len(longer) + names * _LONGEST_NAME > _LONGEST_ALT:
            break
        alt = longer
    return alt


def name_of(seat: Seat, width: float, size: float = 12.5) -> draw.Part:
    return draw.text(icons.named(seat), size, weight=700, width=width)


def note(markup: str, colour: str = theme.QUIET) -> draw.Part:
    return draw.text(markup, 11, colour, 600)


def inside(across: int) -> float:
    """The width of a tile's body."""
    return (draw.FULL - _GAP * (across - 1)) / across - 2 * _PAD


def grid(title: str, tiles: Sequence[Tile], across: int, aside: draw.Part | None = None) -> list[draw.Part]:
    """A part for each row of tiles, the first with the heading."""
    rows = [_tile_row(tiles[first : first + across], across) for first in range(0, len(tiles), across)]
    if rows and title:
        aside = aside or draw.space()
        heading = draw.spread(draw.caption(title, draw.INNER - aside.width), aside, draw.INNER)
        rows[0] = draw.column([draw.slot(heading, height=17), rows[0]], 2, "centre")
    return rows


def together(rows: Sequence[draw.Part]) -> list[draw.Part]:
    """Rows that are best kept in one picture."""
    return [draw.column(group, _GAP) for group in _grouped(rows, _TALL, _GAP)]


def panels(title: str, rows: Sequence[draw.Part], aside: draw.Part | None = None, gap: float = 3) -> list[draw.Part]:
    """Ruled rows in a panel, or in several if they are many. With no rows there is none."""
    groups = _grouped(rows, _TALLEST_PANEL, 2 * gap + 1)
    return [draw.panel(title, draw.ruled(group, gap=gap), note=aside) for group in groups]


def _tile_row(tiles: Sequence[Tile], across: int) -> draw.Part:
    width = inside(across) + 2 * _PAD
    height = max(tile.body.height + tile.foot.height + (4 if tile.foot.height else 0) for tile in tiles) + 2 * _PAD

    def drawn(tile: Tile) -> draw.Part:
        backing = Box((0, 0), (width, height), theme.PANEL, tile.outline, 8, 1.6)
        foot = tile.foot.at(width / 2, height - _PAD + 2, "centre", "bottom")
        return draw.Part([backing, tile.body.at(_PAD, _PAD), foot], width, height).standing_for(tile.ref)

    return draw.slot(draw.row(map(drawn, tiles), _GAP), draw.FULL, align="left")


def _grouped(parts: Sequence[draw.Part], height: float, gap: float) -> list[list[draw.Part]]:
    groups: list[list[draw.Part]] = []
    used = 0.0
    for part in parts:
        if not groups or used + part.height > height:
            groups.append([])
            used = 0
        groups[-1].append(part)
        used += part.height + gap
    return groups
