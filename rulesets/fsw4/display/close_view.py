"""A few areas at close range, with every kind of unit."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rulesets.fsw4.content import insignia
from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.display import tokens
from rulesets.fsw4.display.arrows import Style
from rulesets.fsw4.display.canvas import MAP, Canvas
from rulesets.fsw4.display.overlay import Force, Overlay, Status, merged
from rulesets.fsw4.display.room import Point, Rect, shifted
from rulesets.fsw4.display.whole_map import whole_map, whole_map_key
from rulesets.fsw4.rules.income import worth
from rulesets.kernel import Box, Group, Shape, draw, hexes, icons, theme

RADIUS = 84
_WORLD = 15
_TALLEST = 470
_ROOM_FOR_AREA, _ROOM_FOR_FLEETS, _ROOM_FOR_SYSTEM = (112, 104), (112, 130), (62, 92)
_GARRISON_HEIGHT = 40
_NUDGES = ((0, 0), (0, -6), (0, 6), (0, -13), (0, 13), (-16, 0), (16, 0), (0, 22), (0, -22), (-16, 12), (16, 12))
_MOST_IN_KEY = 16
_MEANINGS = {Status.DRAFTED: "In your draft", Status.MOVED: "Moved, may still act", Status.SPENT: "Spent"}


class Map(NamedTuple):
    """A map, and the key to what is on it."""

    picture: draw.Part
    key: draw.Part
    detailed: Sequence[str]
    """The places that are shown closely. On the whole map, none is."""


def framing(overlay: Overlay, wishes: Iterable[Sequence[str]], least_height: float = 330) -> Map:
    """A close view of the first group of places that fits in one, or else the whole map."""
    for places in filter(None, wishes):
        bounds = _bounds(overlay, places)
        if bounds.width <= theme.WIDTH and bounds.height <= _TALLEST:
            return _framed(overlay, bounds, least_height).drawn()
    return Map(whole_map(overlay), whole_map_key(overlay), ())


def close_up(overlay: Overlay) -> Group:
    """All of the map at close range, which is too wide for any picture but the browser's."""
    whole = _bounds(overlay, list(overlay.game.chart.refs))
    width, height = whole.width + RADIUS, whole.height + RADIUS / 2
    view = _CloseView(overlay, RADIUS, (RADIUS / 2 - whole.left, RADIUS / 4 - whole.top), height, width)
    ground = Box((0, RADIUS / 4), (width, whole.height), theme.GROUND, radius=0)
    return Group([view.anchor(), ground, *view.drawn().picture.shapes], ref=MAP)


def _framed(overlay: Overlay, bounds: Rect, least_height: float) -> "_CloseView":
    whole = _bounds(overlay, list(overlay.game.chart.refs))
    height = max(bounds.height, least_height)
    x = _middle((bounds.left, bounds.right), (whole.left, whole.right), theme.WIDTH)
    y = _middle((bounds.top, bounds.bottom), (whole.top, whole.bottom), height)
    return _CloseView(overlay, RADIUS, (theme.WIDTH / 2 - x, height / 2 - y), height)


def _bounds(overlay: Overlay, places: Sequence[str]) -> Rect:
    chart, rects = overlay.game.chart, []
    for place in places:
        x, y = chart.spot(place)
        size = _ROOM_FOR_SYSTEM
        if place in chart.areas:
            size = _ROOM_FOR_FLEETS if len(overlay.forces.get(place, ())) > 1 else _ROOM_FOR_AREA
        rects.append(Rect.around((x * RADIUS, y * RADIUS), *size))
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def _middle(wanted: tuple[float, float], whole: tuple[float, float], length: float) -> float:
    """Along one axis: centred on what is wanted, but slid to show more of the map and less of the void."""
    middle = (wanted[0] + wanted[1]) / 2
    if whole[1] - whole[0] <= length:
        return (whole[0] + whole[1]) / 2
    return min(max(middle, whole[0] + length / 2), whole[1] - length / 2)


def _stacked(whole: Rect, parts: Sequence[draw.Part], gap: float) -> list[Rect]:
    """Where each part of a centred column lies."""
    rects, top = [], whole.top
    for part in parts:
        rects.append(Rect.around((whole.centre[0], top + part.height / 2), part.width, part.height))
        top += part.height + gap
    return rects


class _CloseView(Canvas):
    def drawn(self) -> Map:
        room = self.room
        frame = Rect(0, 0, room.width, room.height)
        size = 2 * RADIUS, hexes.HEIGHT * RADIUS
        areas = [area for area in self.chart.areas if frame.meets(Rect.around(self.at(area), *size))]
        under = [*self.hexagons(areas)]
        systems = []
        for system in self.chart.systems:
            x, y = point = self.at(system)
            if room.holds(Rect(x - 20, y - 30, x + 20, y + 35)):
                systems.append(system)
            elif -_WORLD < x < room.width + _WORLD and _WORLD < y < room.height - _WORLD:
                under.append(self._globe(system, faint=True).centred(point))
                room.reserve(Rect.around(point, 2 * _WORLD, 2 * _WORLD))
        for system in systems:
            under += self._world(system)
        for system in systems:
            self._garrison(system)
        for system in systems:
            self._signs(system)
        for area in areas:
            x, y = self.at(area)
            if -12 < x < room.width + 12 and -36 < y < room.height + 36:
                self._area(area)
        under += self.arrows(Style(width=3.6, badge_radius=8.5, length=46))
        shapes = [*under, *room.shapes]
        shown = [place for place, rects in self.drawn_at.items() if rects]
        return Map(draw.Part(shapes, room.width, room.height), self._key(shown), shown)

    def _globe(self, system: str, *, faint: bool = False) -> draw.Part:
        faction = self.overlay.holders[system]
        ring = self.game.colour(faction) if faction else "#7C89A6"
        if faint:
            ring = theme.tint(ring, 0.45, theme.GROUND)
        globe = draw.planet(_WORLD, theme.tint(ring, 0.55, theme.GROUND), ring)
        thorns = tokens.thorns(self.game, faction, (_WORLD, _WORLD), _WORLD, ring) if faction else []
        return draw.Part([*thorns, *globe.shapes], globe.width, globe.height)

    def _world(self, system: str) -> list[Shape]:
        """Put a system and its name in the room, and return the halo that goes beneath it."""
        point = self.at(system)
        world = draw.layered(self._globe(system), draw.text(f"${worth(self.game, system)}", 15, weight=900))
        self.put(system, world, [point], slack=2)
        name = tokens.name_label(system, RADIUS - 8, 12)
        self.put(system, name, [self.room.inward(name, (point[0], point[1] - _WORLD - 8.5))])
        colour = self.ring_colour(system)
        return [tokens.halo(_WORLD + 7, colour).centred(point)] if colour else []

    def _garrison(self, system: str) -> None:
        forces = [self._troops(force) for force in self.overlay.forces.get(system, ())]
        forces = [force for force in forces if force.units or force.led]
        faction = self.overlay.holders[system]
        if faction and all(force.faction is not faction for force in forces):
            forces.insert(0, Force(faction, Status.READY, Counter()))
        x, y = self.at(system)
        for plates in self._plates(forces, (RADIUS + 14, RADIUS - 2), 11):
            stack = draw.column(plates, 1, "centre")
            spot = self.room.inward(stack, (x, y + _WORLD - 1.9 + stack.height / 2))
            # A wide plate must leave room for its neighbour's, which may not be in the room yet.
            crowds = stack.width > RADIUS - 1 and self._has_neighbour(system)
            if stack.height <= _GARRISON_HEIGHT and not crowds and self.put(system, stack, [spot]):
                return

    def _has_neighbour(self, system: str) -> bool:
        x, y = self.at(system)
        return any(not self.room.is_free(Rect.around((x + step, y), 2, 2)) for step in (-RADIUS, RADIUS))

    def _troops(self, force: Force) -> Force:
        known = self.game.pack.unit
        units = {name: count for name, count in force.units.items() if known[name].kind != "installation"}
        return force._replace(units=Counter(units))

    def _plates(self, forces: Sequence[Force], widths: Sequence[float], size: float) -> Iterator[list[draw.Part]]:
        """Ways to show some forces, from the fullest to the smallest."""
        if not forces:
            return
        for width in widths:
            # A plate is drawn a little smaller if that saves it a line.
            sizes = ([tokens.plate(self.game, force, width, tried) for tried in (size, 10)] for force in forces)
            yield [small if small.height < usual.height * 0.7 else usual for usual, small in sizes]
        yield [tokens.plate(self.game, force, widths[0], 10) for force in forces]
        yield [tokens.plate(self.game, force, widths[0], 10, brief=True) for force in forces]
        yield [tokens.plate(self.game, force, widths[0], 10, brief=True) for force in merged(forces)]
        yield [tokens.small_plate(self.game, merged(forces), 1)]

    def _signs(self, system: str) -> None:
        overlay, known, signs = self.overlay, self.game.pack.unit, []
        for force in overlay.forces.get(system, ()):
            fill = self.game.colour(force.faction) if force.status is Status.DRAFTED else theme.TEXT
            yards = [known[name] for name in force.units if known[name].kind == "installation"]
            signs += [tokens.yard_sign(insignia.outline(yard), 10, fill) for yard in yards]
        if system in overlay.odds:
            signs.append(tokens.tag(tokens.percent(overlay.odds[system]), 12))
        if system in overlay.blockaded:
            signs.append(tokens.blockade_sign(8))
        if lost := sum(loss.target == system for loss in overlay.losses):
            signs.append(tokens.burst(11, str(lost)))
        # Signs go first along the level edge that every corner has, where they are in no area's way.
        outward = 1 if round(self.chart.spot(system)[0] * 2) % 3 == 2 else -1
        for sign in signs:
            near = _WORLD - 2.9 + sign.width / 2
            shifts = [(side * reach, -2) for reach in (near, near + 19) for side in (outward, -outward)]
            shifts += [(side * (near + 12), -22) for side in (outward, -outward)]
            self.put(system, sign, shifted(self.at(system), shifts), slack=1)

    def _area(self, area: str) -> None:
        overlay, forces = self.overlay, self.overlay.forces.get(area, ())
        heading = [
            tokens.name_label(area, 40 if area in overlay.odds else 76, 14, self.ring_colour(area) or theme.QUIET)
        ]
        if area in overlay.offered:
            heading = [tokens.on_offer(heading[0])]
        if area in overlay.odds:
            heading.append(tokens.tag(tokens.percent(overlay.odds[area])))
        if lost := sum(loss.target == area for loss in overlay.losses):
            heading.append(tokens.burst(10, str(lost)))
        name = draw.row(heading, 4)
        for plates in self._plates(forces, (132, 96), 12) if forces else [[]]:
            stack = draw.column([name, *plates], 2, "centre")
            spots = shifted(self.room.inward(stack, self.at(area)), _NUDGES)
            inside = (spot for spot in spots if self._within(area, stack, spot))
            if self.put(area, stack, inside):
                whole = self.drawn_at[area][0]
                self.drawn_at[area] = [Rect.around(whole.centre, 0, 0), *_stacked(whole, [name, *plates], 2)]
                return
        if forces:
            # At the picture's edge there may be no room for a name, but an area with ships must not look empty.
            plate = tokens.small_plate(self.game, merged(forces), 1)
            self.put(area, plate, shifted(self.room.inward(plate, self.at(area)), _NUDGES))

    def _within(self, area: str, part: draw.Part, centre: Point) -> bool:
        """Whether a part would plainly be in its own hexagon."""
        x, y = self.at(area)
        across, down = abs(centre[0] - x) + part.width / 2, abs(centre[1] - y) + part.height / 2
        return down <= RADIUS * hexes.HEIGHT / 2 and across + down / hexes.HEIGHT <= RADIUS + 10

    def _key(self, shown: Sequence[str]) -> draw.Part:
        overlay, game = self.overlay, self.game
        forces = [force for place in shown for force in overlay.forces.get(place, ())]
        present = sum((force.units for force in forces), Counter[str]())
        units = []
        unexplained = [name for name in tokens.strongest_first(game, present) if name not in overlay.explained]
        for name in unexplained[:_MOST_IN_KEY]:
            unit = game.pack.unit[name]
            words = f"{insignia.code(unit)} {tokens.shortened(name, 110, 11)} d{unit.die}".strip()
            units.append((draw.stamp(insignia.outline(unit), 9, theme.TEXT), words))
        marks = []
        owners: dict[Status, Faction] = {force.status: force.faction for force in forces}
        for status, meaning in _MEANINGS.items():
            if status in owners:
                marks.append((tokens.plate(game, Force(owners[status], status, Counter()), 40, 9), meaning))
        if any(force.led for force in forces):
            marks.append((draw.stamp(icons.CROWN, 10, theme.TEXT), "Leader"))
        if not set(overlay.blockaded).isdisjoint(shown):
            marks.append((tokens.blockade_sign(6), "Blockaded"))
        if any(loss.target in shown for loss in overlay.losses):
            marks.append((tokens.burst(9, "2"), "Units lost"))
        if overlay.offered:
            marks.append((tokens.halo(5.5, theme.AVAILABLE), overlay.offer))
        if overlay.odds and overlay.odds_meaning:
            marks.append((tokens.tag("%", 10), overlay.odds_meaning))
        return draw.legend([*units, *marks])
