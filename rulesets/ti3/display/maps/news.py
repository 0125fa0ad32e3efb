"""What has changed on the map since an earlier state. Moves are worked out from where units are, not from the log."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from rulesets.kernel import Scene, Seat, draw, icons, listed, theme
from rulesets.ti3.content.hexes import distance
from rulesets.ti3.content.units import KIND, SHIPS, Force, Unit, add, only, plus, shown
from rulesets.ti3.display.maps import art, forces, key
from rulesets.ti3.display.maps.chart import Course, Party
from rulesets.ti3.display.maps.scenes import current_chart, galaxy_scene, turn_of
from rulesets.ti3.rules import galaxy
from rulesets.ti3.state import Ti3

_CHANGED = theme.AVAILABLE
_MOST_ROWS = 5
_MOST_LINES = 12
_MOST_ARROWS = 8


@dataclass
class Change:
    """What one seat did or suffered in one system."""

    seat: Seat
    system: str
    gained: Force
    lost: Force
    taken: list[str]
    activated: bool
    arrived: Force = field(default_factory=dict)
    origins: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.gained or self.lost or self.taken or self.arrived)


def map_moment(game: Ti3) -> Hashable:
    """It changes when a turn or a tactical action ends, and each time that every player has placed a tile."""
    if not game.round:
        return len(game.systems) // game.seat_count
    counters = sum(len(system.counters) for system in game.systems.values())
    under_way = len(game.activation.systems) if game.activation else 0
    return turn_of(game), counters - under_way


def news_scene(earlier: Ti3, game: Ti3, viewer: Seat | None) -> Scene | None:
    """Nothing, unless the map or the round has changed or the game has ended."""
    laid = [system for system in game.systems if system not in earlier.systems]
    changes = changes_since(earlier, game) if earlier.round else []
    if not (changes or laid or earlier.round != game.round or earlier.over != game.over):
        return None
    chart = current_chart(game)
    changed = [change.system for change in changes[:_MOST_ROWS]]
    changed += [change.system for change in changes if change.activated or change.taken]
    if len(laid) <= game.seat_count:
        changed += laid
    chart.outlined = dict.fromkeys(changed, _CHANGED) | chart.outlined
    courses = [Course(change.seat, origin, change.system) for change in changes for origin in change.origins]
    chart.courses = courses[:_MOST_ARROWS]
    marks = [key.outline(_CHANGED, "Changed")] if _CHANGED in chart.outlined.values() else []
    if courses:
        marks.append(key.arrow(courses[0].seat, "Ships moved"))
    return galaxy_scene(chart, viewer, marks, _panel(changes), [_words(change) for change in changes[:_MOST_LINES]])


def changes_since(earlier: Ti3, game: Ti3) -> list[Change]:
    """Conquests come first, and then battles, moves and building."""
    changes: list[Change] = []
    for seat in game.seats:
        own = [_change(earlier, game, seat, system) for system in game.systems if system in earlier.systems]
        if earlier.round == game.round:
            _trace_moves(earlier, game, own)
        changes += filter(None, own)
    conquered = {change.system for change in changes if change.taken}
    bloodied = {change.system for change in changes if change.lost}
    return sorted(
        changes,
        key=lambda change: (
            change.system not in conquered,
            change.system not in bloodied,
            change.system,
            not change.activated,
        ),
    )


def _units(game: Ti3, seat: Seat, system: str) -> Force:
    """In space and on planets, damaged or not."""
    garrisons = [game.worlds[planet].units for planet in galaxy.held_in(game, system, seat)]
    found: Force = {}
    for force in (galaxy.fleet(game, system, seat), *garrisons):
        for unit, number in force.items():
            add(found, KIND[unit], number)
    return found


def _change(earlier: Ti3, game: Ti3, seat: Seat, system: str) -> Change:
    before, after = _units(earlier, seat, system), _units(game, seat, system)
    held = galaxy.held_in(earlier, system, seat)
    taken = [planet for planet in galaxy.held_in(game, system, seat) if planet not in held]
    activated = seat in game.systems[system].counters and seat not in earlier.systems[system].counters
    return Change(seat, system, plus(after, before, -1), plus(before, after, -1), taken, activated)


def _trace_moves(earlier: Ti3, game: Ti3, changes: list[Change]) -> None:
    """Units that went from one system and appeared in another moved, and the nearest such pair is the likeliest."""
    sources = [change for change in changes if change.lost]
    targets = [change for change in changes if change.gained]
    legs = [(source, target) for source in sources for target in targets if source is not target]
    for source, target in sorted(legs, key=lambda leg: distance(leg[0].system, leg[1].system)):
        moved = {unit: min(number, target.gained.get(unit, 0)) for unit, number in source.lost.items()}
        moved.pop(Unit.DOCK, None)
        if only(moved, SHIPS) or source.system in target.origins:
            _move(source, target, moved)
            target.gained = plus(target.gained, moved, -1)
    activated = [change for change in changes if change.activated]
    if len(activated) != 1:
        return
    # What left a system that nobody attacked, and never appeared, died where its owner had activated.
    (target,) = activated
    for source in sources:
        attacked = set(game.systems[source.system].counters) - set(earlier.systems[source.system].counters)
        if not attacked and (only(source.lost, SHIPS) or source.system in target.origins):
            target.lost = plus(target.lost, source.lost)
            _move(source, target, source.lost)


def _move(source: Change, target: Change, moved: Force) -> None:
    target.arrived = plus(target.arrived, moved)
    source.lost = plus(source.lost, moved, -1)
    if source.system not in target.origins:
        target.origins.append(source.system)


def _words(change: Change) -> str:
    deeds = []
    if change.arrived:
        deeds.append(f"moves in {shown(change.arrived)} from {listed(change.origins)}")
    if change.lost:
        deeds.append(f"loses {shown(change.lost)}")
    if change.taken:
        deeds.append(f"takes {listed(change.taken)}")
    if change.gained:
        deeds.append(f"gains {shown(change.gained)}")
    return f"In {change.system}, {icons.named(change.seat)} {'; '.join(deeds)}."


def _panel(changes: list[Change]) -> draw.Part:
    rows = [_row(change) for change in changes[:_MOST_ROWS]]
    if others := list(dict.fromkeys(change.system for change in changes[_MOST_ROWS:])):
        rows.append(draw.paragraph(f"More has changed in {listed(others)}.", draw.INNER, 11, theme.QUIET))
    return draw.panel("", draw.ruled(rows)) if rows else draw.space()


def _row(change: Change) -> draw.Part:
    room = draw.INNER - 104
    system = draw.text(change.system, 13, weight=900, width=22)
    name = draw.text(icons.named(change.seat), 12, weight=700, width=74)
    return draw.row([system, name, draw.slot(draw.flow(_deeds(change, room), room, (10, 2)), room, align="left")], 4)


def _deeds(change: Change, room: float) -> Iterator[draw.Part]:
    def units(verb: str, force: Force, colour: str | None = None) -> draw.Part:
        label = draw.text(verb, 12, colour or theme.QUIET, 600)
        return draw.row([label, forces.line(Party(change.seat, force), room - label.width - 5, 11, colour)], 5)

    if change.taken:
        names = listed(art.shortened(planet, (room - 70) / len(change.taken), 12, 700) for planet in change.taken)
        yield draw.row([draw.text("takes", 12, theme.QUIET, 600), draw.text(names, 12, weight=700)], 4)
    if change.arrived:
        yield units("moves in", change.arrived)
    if change.lost:
        yield units("loses", change.lost, theme.TROUBLE)
    if change.gained:
        yield units("gains", change.gained)
