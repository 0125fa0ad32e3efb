"""The galaxy as a picture."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.kernel import Box, Label, Polygon, Scene, Seat, Shape, hexes, theme, who
from rulesets.ti3.content.units import KINDS, LABELS
from rulesets.ti3.display import palette
from rulesets.ti3.rules import galaxy, money
from rulesets.ti3.rules.hexes import HOMES, board, position
from rulesets.ti3.rules.leaders import leaders_at
from rulesets.ti3.state import Ti3

RADIUS = 164
_HEIGHT = RADIUS * hexes.HEIGHT
_WIDTH, _TOP = round(11 * RADIUS + 24), 12
_FILLS = {"asteroids": "#3b3229", "nebula": "#3d2350", "supernova": "#5a2418", "centre": "#34304f"}
_HOLES = {"alpha": "\N{GREEK SMALL LETTER ALPHA}", "beta": "\N{GREEK SMALL LETTER BETA}"}
_LINE = 26


@dataclass(frozen=True)
class _Block:
    """Lines of text on one band of colour."""

    lines: list[str]
    fill: str
    ink: str
    rounded: bool


def picture(game: Ti3) -> Scene:
    shapes = [shape for system in board(game.seat_count) for shape in _hex(game, system)]
    foot = _TOP + 7 * _HEIGHT + 30
    units = "   ".join(f"{game.pack.unit[kind].code} {LABELS[kind]}" for kind in KINDS)
    key = (
        "Round-ended bands are planets: resources/influence, specialty, (x) if exhausted. Square bands are fleets. "
        "Small tags are command counters."
    )
    leaders = "* damaged   Adm Admiral   Age Agent   Dip Diplomat   Gen General   Sci Scientist"
    shapes += [
        Label((20, foot + 32 * row), text, 22, theme.QUIET, _WIDTH - 40)
        for row, text in enumerate((key, units, leaders))
    ]
    shapes += _corners(game)
    alt = f"The galaxy in round {game.round}. The text of /board lists every system, planet and unit."
    return Scene(_WIDTH, round(foot + 96), theme.GROUND, shapes, alt)


def _corners(game: Ti3) -> Iterator[Shape]:
    yield Label((20, 40), f"Round {game.round}" if game.round else "Setup", 40, theme.TEXT, 440, bold=True)
    if game.round and not game.over:
        yield Label((20, 88), f"{game.phase.title()} Phase", 28, theme.QUIET, 440)
    for row, seat in enumerate(game.ring):
        y = 30 + 34 * row
        yield from palette.chip(game, seat, _WIDTH - 46, y)
        yield Label((_WIDTH - 82, y), f"{game.players[seat].points} VP", 22, theme.TEXT, 70, "right", bold=True)
        yield Label((_WIDTH - 160, y), who(seat), 22, theme.TEXT, 230, "right")


def _hex(game: Ti3, system: str) -> Iterator[Shape]:
    dx, dy = position(system)
    x, y = _WIDTH / 2 + dx * RADIUS, _TOP + 3.5 * _HEIGHT + dy * RADIUS
    corners = hexes.corners((x, y), RADIUS - 4)
    top = y - _HEIGHT / 2
    if system not in game.systems:
        yield Polygon(corners, None, theme.LINE)
        note = "face down" if system == game.face_down else "a home" if system in HOMES[game.seat_count] else ""
        yield Label((x, y), system, 44, theme.QUIET, RADIUS, "centre", bold=True)
        yield Label((x, y + 44), note, 24, theme.QUIET, RADIUS, "centre")
        return
    tile, active = galaxy.tile(game, system), game.activation and system in game.activation.systems
    home = next((seat for seat in game.seats if game.players[seat].home == system), None)
    edge, stroke = theme.LINE, 2
    if active:
        edge, stroke = theme.TEXT, 8
    elif tile.special:
        edge, stroke = theme.TROUBLE, 4
    elif home is not None:
        edge, stroke = theme.colour_of(home), 4
    yield Polygon(corners, _FILLS.get(tile.kind, theme.PANEL), edge, stroke)
    yield Label(
        (x, top + 24), f"{system} {_HOLES.get(tile.wormhole, '')}".strip(), 28, theme.TEXT, 150, "centre", bold=True
    )
    blocks = list(_blocks(game, system))
    if not galaxy.planets_in(game, system) and (tile.special or tile.wormhole):
        yield Label((x, top + 52), tile.name, 20, theme.TROUBLE if tile.special else theme.QUIET, 190, "centre")
    yield from _stack(blocks, x, y + 2)
    foot, extra = game.systems[system].counters[:4], game.systems[system].counters[4:]
    for index, seat in enumerate(foot):
        width = min(52, 176 / len(foot))
        yield from palette.chip(game, seat, x + width * (index - (len(foot) - 1) / 2), top + _HEIGHT - 21, width)
    for side, seat in zip((-1, 1), extra, strict=False):
        yield from palette.chip(game, seat, x + 64 * side, top + 24, 46)


def _words(game: Ti3, seat: Seat, place: str, force: list[str]) -> list[str]:
    return [palette.code(game, seat), *force, *(leader.rank.title()[:3] for leader in leaders_at(game, seat, place))]


def _wrapped(words: list[str]) -> list[str]:
    lines = [""]
    for word in words:
        if len(lines[-1]) + len(word) > 20:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    return lines


def _blocks(game: Ti3, system: str) -> Iterator[_Block]:
    for planet in galaxy.planets_in(game, system):
        world, specialty = game.worlds[planet], game.pack.planet[planet].specialty or ""
        title = f"{planet} {'/'.join(map(str, money.worth(game, planet)))} {specialty[:1].upper()}".strip()
        if world.owner is None:
            yield _Block([f"{title} ☢" if world.irradiated else title], theme.LINE, theme.TEXT, True)
        else:
            held = _wrapped(_words(game, world.owner, planet, palette.codes(game, world.units)))
            yield _Block(
                [f"{title} (x)" if world.exhausted else title, *held], theme.colour_of(world.owner), theme.GROUND, True
            )
    for seat, force in game.systems[system].fleets.items():
        yield _Block(
            _wrapped(_words(game, seat, system, palette.codes(game, force))), theme.GROUND, theme.colour_of(seat), False
        )


def _stack(blocks: list[_Block], x: float, y: float) -> Iterator[Shape]:
    """Centred on the hex, and shrunk if that is the only way for all to fit."""
    gap, count = 5, sum(len(block.lines) for block in blocks)
    line = min(_LINE + 2, (_HEIGHT - 80 - gap * len(blocks)) / max(1, count))
    top = y - (line * count + gap * (len(blocks) - 1)) / 2
    for block in blocks:
        height = line * len(block.lines)
        furthest = max(abs(top - y), abs(top + height - y))
        width = min(264, 2 * (RADIUS - 4 - furthest / hexes.HEIGHT) + 6)
        outline = None if block.rounded else block.ink
        yield Box((x - width / 2, top), (width, height), block.fill, outline, 14 if block.rounded else 0)
        for row, text in enumerate(block.lines):
            bold = not block.rounded or row > 0
            yield Label((x, top + line * (row + 0.5)), text, round(line * 0.78), block.ink, width - 10, "centre", bold)
        top += height + gap
