"""The map as a scene. Alliances are told apart by shade, and factions by letter as well as colour."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.pieces import Piece, Trail
from rulesets.fsw4.rules.income import worth
from rulesets.fsw4.rules.position import holder
from rulesets.fsw4.rules.scoring import SIDE_NAMES, holdings, standings
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Arrow, Box, Disc, Label, Polygon, Scene, Shape, hexes, theme, who

_SIDE, _SYSTEM, _MARGIN, _HEAD, _FOOT = 150, 58, 16, 220, 150
_SIDE_COLOURS = ((3, 7, 4), (0, 2, 6))
"""Which of the theme's colours each faction has: darker ones on the Alien side, and lighter on the Imperial."""


def picture(game: Fsw4) -> Scene:
    return _Map(game).scene()


class _Map:
    def __init__(self, game: Fsw4) -> None:
        self.game, self.board, self.chart = game, game.board, game.chart
        xs, ys = zip(*map(self.chart.spot, self.chart.areas), strict=True)
        across = (max(xs) - min(xs) + 2) * _SIDE + 2 * _MARGIN
        self.width = max(1200, int(across))
        self.left = (self.width - across) / 2 + _MARGIN + (1 - min(xs)) * _SIDE
        self.top = _HEAD + (hexes.HEIGHT / 2 - min(ys)) * _SIDE
        self.height = int(self.top + (max(ys) + hexes.HEIGHT / 2) * _SIDE + _FOOT)

    def scene(self) -> Scene:
        game = self.game
        pieces = [shape for area in self.chart.areas for shape in self._fleets(area)]
        pieces += [shape for system in self.chart.systems for shape in self._system(system)]
        # A short arrow would be hidden beneath the pieces at its ends, and a long one would hide those between.
        trails = list(dict.fromkeys(self.board.trails))
        short = [trail for trail in trails if math.dist(self._at(trail.start), self._at(trail.end)) < 1.1 * _SIDE]
        shapes: list[Shape] = [self._cell(area) for area in self.chart.areas]
        shapes += [self._trail(trail) for trail in trails if trail not in short]
        shapes += [shape for shape in pieces if not isinstance(shape, Label)]
        shapes += [*map(self._trail, short), *(shape for shape in pieces if isinstance(shape, Label))]
        alt = f"The {game.options.map} map in round {game.round}. {standings(game)} The text lists every piece."
        return Scene(self.width, self.height, theme.GROUND, [*shapes, *self._heading(), *self._key()], alt)

    def _at(self, place: str) -> tuple[float, float]:
        x, y = self.chart.spot(place)
        return self.left + x * _SIDE, self.top + y * _SIDE

    def _colours(self, faction: Faction | None) -> tuple[str, str]:
        if faction is None:
            return theme.LINE, theme.QUIET
        if not self.game.ideology:
            return theme.QUIET, theme.GROUND
        side = self.game.side_of(faction)
        return theme.colour_of(_SIDE_COLOURS[side][self.game.sides[side].index(faction)]), theme.GROUND

    def _cell(self, area: str) -> Shape:
        return Polygon(hexes.corners(self._at(area), _SIDE), theme.PANEL, theme.LINE, 3)

    def _trail(self, trail: Trail) -> Shape:
        (x, y), (to_x, to_y) = self._at(trail.start), self._at(trail.end)
        length = math.dist((x, y), (to_x, to_y))
        along, up = (to_x - x) / length, (to_y - y) / length
        # Set to one side, so that moves in opposite directions do not hide each other.
        x, y, to_x, to_y = x - 12 * up, y + 12 * along, to_x - 12 * up, to_y + 12 * along
        gap = min(_SYSTEM + 20, length / 2 - 22)
        start, end = (x + along * gap, y + up * gap), (to_x - along * gap, to_y - up * gap)
        return Arrow(start, end, self._colours(trail.faction)[0], 10, theme.TROUBLE if trail.hostile else theme.TEXT)

    def _fleets(self, area: str) -> Iterator[Shape]:
        x, y = self._at(area)
        factions = list(dict.fromkeys(piece.faction for piece in self.board.at(area)))
        tall = {0: 0, 1: 92, 2: 52}.get(len(factions), 126 // max(len(factions), 1))
        top = y - (tall * len(factions) - 36) / 2
        yield Label((x, top - 22 if factions else y), area, 38, theme.QUIET, 100, "centre", bold=True)
        for faction in factions:
            fill, ink = self._colours(faction)
            ships = self.board.at(area, faction)
            yield Box((x - 78, top), (156, tall - 3), fill, radius=12)
            headline = f"▲{faction.letter} {len(ships)}{self._star(faction, area)}"
            lines = self._make_up(ships) if len(factions) == 1 else []
            yield Label(
                (x, top + (tall - 3 - 20 * len(lines)) / 2), headline, min(44, tall - 10), ink, 146, "centre", bold=True
            )
            for number, line in enumerate(reversed(lines)):
                yield Label((x, top + tall - 17 - 20 * number), line, 20, ink, 148, "centre")
            top += tall

    def _make_up(self, pieces: Sequence[Piece]) -> list[str]:
        units = self.game.pack.unit
        counts = Counter(piece.unit for piece in sorted(pieces, key=lambda piece: -units[piece.unit].cost))
        parts = [f"{count}{units[unit].code}" for unit, count in counts.items()]
        half = -(-len(parts) // 2) if len(parts) > 3 else len(parts)
        return [" ".join(line) for line in (parts[:half], parts[half:]) if line]

    def _system(self, name: str) -> Iterator[Shape]:
        (x, y), game = self._at(name), self.game
        faction = holder(game, self.board, name)
        fill, ink = self._colours(faction)
        garrison = self.board.at(name, faction) if faction else []
        troops = [piece for piece in garrison if game.pack.unit[piece.unit].kind == "surface"]
        if len(troops) < len(garrison):
            yield Box((x - _SYSTEM, y - _SYSTEM), (2 * _SYSTEM, 2 * _SYSTEM), fill, theme.TEXT, radius=6, stroke=7)
        else:
            yield Disc((x, y), _SYSTEM, fill, theme.GROUND if faction else theme.QUIET, 3)
        if faction is None:
            yield Label((x, y - 16), name, 28, theme.TEXT, 104, "centre")
            yield Label((x, y + 20), f"${worth(game, name)}", 32, ink, 90, "centre", bold=True)
            return
        yield Label((x, y - 32), name, 25, ink, 90, "centre")
        yield Label(
            (x, y + 1), f"{faction.letter} {len(troops)}{self._star(faction, name)}", 42, ink, 104, "centre", bold=True
        )
        yield Label((x, y + 35), f"${worth(game, name)}", 25, ink, 80, "centre")

    def _star(self, faction: Faction, place: str) -> str:
        leader = self.board.leaders.get(faction)
        return "★" if leader and leader.place == place else ""

    def _heading(self) -> Iterator[Shape]:
        game, half = self.game, self.width / 2
        stage = f"Round {game.round} of {game.options.rounds}" if game.round else "Setup"
        yield Label((2 * _MARGIN, _HEAD + 30), stage, 40, theme.QUIET, 340, bold=True)
        for side, factions in enumerate(game.sides if game.ideology else ()):
            left = 2 * _MARGIN + side * half
            title = f"{SIDE_NAMES[side]}: {holdings(game, side).systems} systems"
            yield Label((left, 36), title, 40, theme.TEXT, half - 4 * _MARGIN, bold=True)
            for row, faction in enumerate(factions):
                (fill, ink), y = self._colours(faction), 88 + 46 * row
                yield Box((left, y - 20), (52, 40), fill)
                yield Label((left + 26, y), faction.letter, 34, ink, 48, "centre", bold=True)
                moving = " ◀" if game.phase == faction else ""
                yield Label(
                    (left + 66, y),
                    f"{faction.label}{moving} · {who(game.commander(faction))}",
                    34,
                    theme.TEXT,
                    half - 140,
                )

    def _key(self) -> Iterator[Shape]:
        game = self.game
        codes = [f"{unit.code} {unit.name}" for unit in game.pack.unit.values() if unit.kind == "ship"]
        leader = " ★ Leader." if game.options.leaders else ""
        lines = [
            "G 4: four Goth troops. ▲G 4: four ships. $: income. Square: Fortress or Hive.",
            f"Arrows: each faction's last turn, edged red for an attack.{leader}",
            "   ".join(codes),
        ]
        for row, line in enumerate(lines):
            yield Label(
                (self.width / 2, self.height - 112 + 40 * row), line, 28, theme.QUIET, self.width - 40, "centre"
            )
