"""The score chart. Every line ends at its name, so no colour has to be told from another."""

import math
from collections.abc import Iterator, Mapping

from rulesets.kernel import Disc, Label, Line, Scene, Shape, draw, icons, theme, who

Scores = Mapping[str, Mapping[str, float]]
"""By column, and then by line."""

_LEFT, _RIGHT, _TOP, _BOTTOM = 26, 236, 10, 210
_NAME_LEFT = 250
_LINE_HEIGHT = 18
_MOST_MARKS = 9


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

    shapes: list[Shape] = []
    for value in range(low * step, high * step + 1, step):
        shapes.append(Line([(_LEFT, y(value)), (_RIGHT, y(value))], theme.LINE))
        shapes.append(Label((_LEFT - 5, y(value)), str(value), 11, theme.QUIET, _LEFT, "right"))
    marks = list(enumerate(columns))[:: -math.ceil(len(columns) / _MOST_MARKS)]
    shapes += [Label((x(at), _BOTTOM + 13), name, 11, theme.QUIET, 24, "centre") for at, name in marks]
    ranked = sorted(final, key=lambda line: -final[line])
    heights = dict(zip(ranked, _spread([y(final[line]) for line in ranked]), strict=True))
    for line in reversed(ranked):
        place = list(final).index(line)
        colour = theme.colour_of(place)
        points = [(x(at), y(column[line])) for at, column in enumerate(scores.values()) if line in column]
        name = icons.named(place) if line == who(place) else line
        shapes += [Line(points, colour, 2), *(Disc(point, 2.5, colour) for point in points)]
        shapes.append(Line([points[-1], (_NAME_LEFT - 3, heights[line])], colour, 0.6))
        label = f"{final[line]:g} {name}"
        shapes.append(Label((_NAME_LEFT, heights[line]), label, 13, colour, draw.INNER - _NAME_LEFT, bold=True))
    alt = "Scores by round. At the end: " + ", ".join(f"{line} {final[line]:g}" for line in ranked)
    plot = draw.panel("At the start of each round", draw.Part(shapes, draw.INNER, _BOTTOM + 20))
    return draw.page("Scores", title, [plot], alt)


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
