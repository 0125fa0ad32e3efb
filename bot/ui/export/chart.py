"""The score chart. Every line ends at its name, so no colour has to be told from another."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise

from rulesets.kernel import Box, Disc, Label, Polygon, Scene, Shape, theme

Scores = Mapping[str, Mapping[str, float]]
"""By column, and then by line."""

_WIDTH, _HEIGHT = 1100, 680
_LEFT, _RIGHT, _TOP, _BOTTOM = 90, 730, 100, 580
_LINE_HEIGHT = 44
_MOST_MARKS = 14


def score_chart(title: str, scores: Scores) -> Scene:
    columns = list(scores)
    final = scores[columns[-1]]
    values = [value for column in scores.values() for value in column.values()]
    step = _step(max(0, *values) - min(0, *values))
    low, high = math.floor(min(0, *values) / step), max(1, math.ceil(max(values) / step))

    def x(column: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (column / (len(columns) - 1) if len(columns) > 1 else 1)

    def y(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (value / step - low) / (high - low)

    shapes: list[Shape] = [
        Label((30, 45), f"Scores in {title}", 34, theme.TEXT, _WIDTH - 60, bold=True),
        Label(((_LEFT + _RIGHT) / 2, _HEIGHT - 30), "At the start of each round", 24, theme.QUIET, 600, "centre"),
    ]
    for value in range(low * step, high * step + 1, step):
        shapes.append(Box((_LEFT, y(value) - 1), (_RIGHT - _LEFT, 2), theme.LINE, radius=0))
        shapes.append(Label((_LEFT - 16, y(value)), str(value), 24, theme.QUIET, 70, "right"))
    every = math.ceil(len(columns) / _MOST_MARKS)
    marks = list(enumerate(columns))[::-every]
    shapes += [Label((x(at), _BOTTOM + 30), name, 24, theme.QUIET, 70, "centre") for at, name in marks]
    ranked = sorted(final, key=lambda line: -final[line])
    heights = _spread([y(final[line]) for line in ranked])
    for line, height in reversed(list(zip(ranked, heights, strict=True))):
        colour = theme.colour_of(list(final).index(line))
        points = [(x(at), y(column[line])) for at, column in enumerate(scores.values()) if line in column]
        shapes += [Polygon(pair, None, colour, 4) for pair in pairwise(points)]
        shapes += [Disc(point, 6, colour) for point in points]
        shapes.append(Polygon([points[-1], (_RIGHT + 42, height)], None, colour, 1))
        shapes.append(Label((_RIGHT + 50, height), f"{final[line]:g}  {line}", 28, colour, 300, bold=True))
    alt = "Scores by round. At the end: " + ", ".join(f"{line} {final[line]:g}" for line in ranked)
    return Scene(_WIDTH, _HEIGHT, theme.GROUND, shapes, alt)


def _step(span: float) -> int:
    """The smallest round number that gives no more than eight grid lines."""
    scale = 10 ** max(0, math.floor(math.log10(max(span, 1) / 8)))
    return next(int(scale * factor) for factor in (1, 2, 5, 10) if span <= 8 * scale * factor)


def _spread(heights: list[float]) -> Iterator[float]:
    """Keep labels, given top first, from overlapping each other or leaving the plot."""
    last = float(_TOP - _LINE_HEIGHT)
    for index, height in enumerate(heights):
        last = min(max(height, last + _LINE_HEIGHT), _BOTTOM - _LINE_HEIGHT * (len(heights) - 1 - index))
        yield last
