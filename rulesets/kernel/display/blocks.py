"""The closed set of things that a view or a prompt can show. Each has a text form as well as a drawn one."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from rulesets.kernel.display import theme
from rulesets.kernel.display.card_faces import CardFace, Figure, card_grid
from rulesets.kernel.display.layout import Part, column, flow, paragraph, row, slot, space, stamp, text
from rulesets.kernel.display.markup import strong
from rulesets.kernel.display.metrics import text_width
from rulesets.kernel.display.scene import Scene
from rulesets.kernel.display.widgets import FULL, INNER, bar, caption, page, panel, ruled

__all__ = [
    "Block",
    "CardFace",
    "Cards",
    "Figure",
    "Picture",
    "Stats",
    "Table",
    "Track",
    "card_grid",
    "lines_of",
    "sheet",
]

_LEAST_FIRST_COLUMN = 110


@dataclass(frozen=True)
class Stats:
    """A few numbers that matter now."""

    title: str
    figures: Sequence[Figure]

    def lines(self) -> list[str]:
        return [" · ".join(f"{figure.label} {figure.value}" for figure in self.figures)] if self.figures else []

    def drawn(self) -> Part:
        return panel(self.title, flow(map(_stat, self.figures), INNER, (20, 6), level="top"))


@dataclass(frozen=True)
class Cards:
    title: str
    faces: Sequence[CardFace]

    def lines(self) -> list[str]:
        return [face.line() for face in self.faces]

    def drawn(self) -> Part:
        heading = row([space(9), caption(self.title)]) if self.title else space()
        return slot(column([heading, card_grid(self.faces)], 4), FULL, align="left")


@dataclass(frozen=True)
class Table:
    """Rows of markup. The first cell names its row, and `headings` name the other columns."""

    title: str
    rows: Sequence[Sequence[str]]
    headings: Sequence[str] = ()

    def lines(self) -> list[str]:
        return [self._line(*cells) for cells in self.rows]

    def drawn(self) -> Part:
        widths = self._widths()
        lines = [_table_row(cells, widths, 13, theme.TEXT) for cells in self.rows]
        if self.headings:
            lines.insert(0, _table_row(["", *self.headings], widths, 11, theme.QUIET))
        return panel(self.title, ruled(lines))

    def _line(self, name: str, *cells: str) -> str:
        headings = self.headings or [""] * len(cells)
        facts = [f"{heading} {cell}".strip() for heading, cell in zip(headings, cells, strict=True) if cell]
        return f"{name}: {' · '.join(facts)}" if facts else name

    def _widths(self) -> list[float]:
        rows = [["", *self.headings], *self.rows] if self.headings else self.rows
        _, *others = zip(*rows, strict=True)
        wanted = [max(text_width(cell, 13, 600) for cell in cells) + 10 for cells in others]
        squeeze = min(1.0, (INNER - _LEAST_FIRST_COLUMN) / sum(wanted)) if wanted else 1
        widths = [width * squeeze for width in wanted]
        return [INNER - sum(widths), *widths]


@dataclass(frozen=True)
class Track:
    """How far each of several has come toward a `goal`. Each figure's value is a whole number."""

    title: str
    figures: Sequence[Figure]
    goal: int

    def lines(self) -> list[str]:
        return [f"{figure.label}: {figure.value} of {self.goal}" for figure in self.figures]

    def drawn(self) -> Part:
        lanes = [self._lane(figure) for figure in self.figures]
        return panel(self.title, column(lanes, 4), note=text(f"of {self.goal}", 11, theme.QUIET))

    def _lane(self, figure: Figure) -> Part:
        come = min(max(0, int(figure.value)), self.goal)
        lane = bar([(come, figure.colour or theme.AVAILABLE), (self.goal - come, theme.LINE)], self.goal, INNER - 176)
        value = text(figure.value, 16, weight=700, width=34, align="right")
        return row([paragraph(figure.label, 130, 13, weight=700), value, lane], 6)


@dataclass(frozen=True)
class Picture:
    """Anything else, laid out by the game, with the same facts in words."""

    part: Part
    words: Sequence[str]
    _: KW_ONLY
    title: str = ""

    def lines(self) -> list[str]:
        return list(self.words)

    def drawn(self) -> Part:
        return panel(self.title, self.part) if self.title else self.part


Block = Stats | Cards | Table | Track | Picture


def lines_of(blocks: Sequence[Block]) -> list[str]:
    """The text form. A block with nothing in it is left out."""
    lines = []
    for block in blocks:
        body = block.lines()
        if body and block.title:
            lines.append(strong(block.title))
        lines += body
    return lines


def sheet(title: str, subtitle: str, blocks: Sequence[Block], alt: str = "", *, corner: Part | None = None) -> Scene:
    """Blocks as one picture, with their text form. Without an `alt`, that is the alt text too."""
    lines = lines_of(blocks)
    parts = [block.drawn() for block in blocks if isinstance(block, Picture) or block.lines()]
    return page(title, subtitle, parts, alt or "\n".join([title, *lines]), corner=corner, words=lines)


def _stat(figure: Figure) -> Part:
    sign = stamp(figure.icon, 18, figure.colour) if figure.icon else space()
    number = row([sign, text(figure.value, 23, weight=900, most=INNER - 40)], 4)
    return column([number, text(figure.label, 11, theme.QUIET, 600, most=INNER)])


def _table_row(cells: Sequence[str], widths: Sequence[float], size: float, colour: str) -> Part:
    name = slot(paragraph(cells[0], widths[0], size, colour, 600), widths[0], align="left")
    values = [
        slot(paragraph(cell, width - 6, size, colour, 600, align="right"), width, align="right")
        for cell, width in zip(cells[1:], widths[1:], strict=True)
    ]
    return row([name, *values])
