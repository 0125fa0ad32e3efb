"""The whole map at phone width. On a large one, names and then counts are left out, and nothing is shrunk."""

from collections import Counter

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.display import tokens
from rulesets.fsw4.display.arrows import Style
from rulesets.fsw4.display.canvas import MAP, Canvas
from rulesets.fsw4.display.overlay import Force, Overlay, Status, merged
from rulesets.fsw4.display.room import shifted
from rulesets.fsw4.rules.income import worth
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Arrow, Disc, Group, Shape, draw, hexes, icons, theme

_LARGEST_RADIUS, _TALLEST = 52, 620
_ROOMY_RADIUS, _NAMED_RADIUS, _COUNTED_RADIUS = 44, 33, 27
_MARGIN = 20
_MOST_TROOPS = 99
"""A world has room for two digits. The close view has the true number."""


def whole_map(overlay: Overlay, *, anchored: bool = False) -> draw.Part:
    """The browser lays the close-up of the board over one that is `anchored`, which would hide any draft or news."""
    canvas = _WholeMap(overlay)
    part = canvas.drawn()
    if not anchored:
        return part
    return draw.Part([Group([canvas.anchor()], ref=MAP), *part.shapes], part.width, part.height)


def whole_map_key(overlay: Overlay) -> draw.Part:
    game, sample = overlay.game, Faction.IMPERIALS
    entries = []
    if overlay.board.forces:
        fleet = Force(sample, Status.READY, Counter({"Cruiser": 1, "Frigate": 4}))
        entries.append((_held(game, sample, 10, "3"), "Troops"))
        entries.append((_ringed(_held(game, sample, 8, ""), theme.TEXT), "Fortress or Hive"))
        entries.append((tokens.small_plate(game, [fleet], 2), "Best ship and 4 more"))
    entries.append((_neutral(game, 10, "$3"), "Neutral"))
    if overlay.board.leaders:
        entries.append((draw.stamp(icons.CROWN, 10), "Leader"))
    if overlay.blockaded:
        entries.append((tokens.blockade_sign(5.5), "Blockaded"))
    if overlay.losses:
        entries.append((tokens.burst(7, colour=tokens.BLAST), "Battle"))
    if any(not route.number for route in overlay.routes):
        entries.append((draw.Part([Arrow((0, 5), (18, 5), theme.QUIET, 2.2)], 18, 10), "Moves"))
    if overlay.offered:
        entries.append((tokens.halo(5.5, theme.AVAILABLE), overlay.offer))
    return draw.legend(entries)


def _held(game: Fsw4, faction: Faction, radius: float, troops: str, *, dim: bool = False) -> draw.Part:
    colour = theme.tint(game.colour(faction), 0.55, theme.GROUND) if dim else game.colour(faction)
    mark = draw.stamp(game.emblem(faction), radius * 1.15, colour)
    if troops:
        share = 1 if len(troops) == 1 else 0.8
        count = draw.text(troops, max(10, radius * share), theme.QUIET if dim else theme.TEXT, 700)
        mark = draw.row([draw.stamp(game.emblem(faction), radius * share * 0.85, colour), count], 0.5)
    return draw.layered(tokens.world(game, faction, radius, dim=dim), mark)


def _neutral(game: Fsw4, radius: float, value: str) -> draw.Part:
    number = draw.text(value, max(10, radius * 0.85), theme.QUIET, 700) if value else draw.space()
    return draw.layered(tokens.world(game, None, radius), number)


def _ringed(world: draw.Part, colour: str) -> draw.Part:
    middle = (world.width / 2, world.height / 2)
    ring = Disc(middle, world.height / 2 - 0.5, None, colour, min(2.2, world.height / 8))
    return draw.Part([*world.shapes, ring], world.width, world.height)


class _WholeMap(Canvas):
    def __init__(self, overlay: Overlay) -> None:
        chart = overlay.game.chart
        xs, ys = zip(*map(chart.spot, chart.areas), strict=True)
        across, down = max(xs) - min(xs) + 2, max(ys) - min(ys) + hexes.HEIGHT
        radius = min(_LARGEST_RADIUS, draw.FULL / across, _TALLEST / down)
        # A system on the rim hangs over the hexagons, so the map is narrowed if one would reach the edge.
        middle = (max(xs) + min(xs)) / 2
        reach = max(abs(chart.spot(system)[0] - middle) for system in chart.systems)
        radius = min(radius, (theme.WIDTH / 2 - 15) / max(reach, 1))
        levels = [chart.spot(system)[1] * radius for system in chart.systems]
        top = min((min(ys) - hexes.HEIGHT / 2) * radius - 1, min(levels) - _MARGIN)
        foot = max((max(ys) + hexes.HEIGHT / 2) * radius + 1, max(levels) + _MARGIN + 4)
        super().__init__(overlay, radius, (theme.WIDTH / 2 - middle * radius, -top), foot - top)
        self.world_radius = min(13, radius * 0.3)

    def drawn(self) -> draw.Part:
        chart = self.chart
        under = [*self.hexagons(list(chart.areas))]
        for target in dict.fromkeys(loss.target for loss in self.overlay.losses):
            under.append(tokens.burst(self.world_radius * 2, colour=tokens.BLAST).centred(self.at(target)))
        for system in chart.systems:
            under += self._system(system)
        for area in chart.areas:
            self._fleets(area)
        if self.radius >= _NAMED_RADIUS:
            for system in chart.systems:
                self._name_system(system)
        for area in chart.areas:
            self._name_area(area)
        self._signs()
        under += self.arrows(Style(width=2.6, badge_radius=6.5, length=self.radius * 0.55))
        return draw.Part([*under, *self.room.shapes], self.room.width, self.room.height)

    def _system(self, system: str) -> list[Shape]:
        """Put a system in the room, and return the halo that goes beneath it."""
        overlay, radius, point = self.overlay, self.world_radius, self.at(system)
        faction, counted = overlay.holders[system], self.radius >= _COUNTED_RADIUS
        if faction is None:
            world = _neutral(self.game, radius, f"${worth(self.game, system)}" if counted else "")
        else:
            forces = (force for force in overlay.forces.get(system, ()) if force.faction is faction)
            kinds = Counter(self.game.pack.unit[unit].kind for force in forces for unit in force.units.elements())
            troops, dim = kinds["surface"] if counted else 0, faction not in overlay.only
            world = _held(self.game, faction, radius, str(min(troops, _MOST_TROOPS) or ""), dim=dim)
            if kinds["installation"]:
                world = _ringed(world, tokens.NEUTRAL if dim else theme.TEXT)
        self.put(system, world, [point], slack=0.5)
        colour = self.ring_colour(system)
        return [tokens.halo(radius * 1.42, colour).centred(point)] if colour else []

    def _fleets(self, area: str) -> None:
        forces = merged(self.overlay.forces.get(area, ()))
        if not forces:
            return
        dim = all(force.faction not in self.overlay.only for force in forces)
        details = (2, 1, 0) if len(forces) == 1 and self.radius >= _COUNTED_RADIUS else (1, 0)
        sizes = (12, 10) if self.radius >= _ROOMY_RADIUS else (10,)
        plates = [tokens.small_plate(self.game, forces, detail, size, dim=dim) for detail in details for size in sizes]
        if len(forces) > 1:
            pairs = (forces[:2], forces[2:])
            plates.insert(
                len(sizes), draw.column((tokens.small_plate(self.game, pair, 1) for pair in pairs), align="centre")
            )
        plates.append(tokens.small_plate(self.game, forces[:1], 0, dim=dim))
        for plate in plates:
            spots = shifted(self.at(area), [(0, 0), (0, 6)])
            if plate.width < self.radius * 1.75 and self.put(area, plate, spots):
                return

    def _name_system(self, system: str) -> None:
        faction = self.overlay.holders[system]
        colour = theme.TEXT if faction in self.overlay.only else theme.QUIET
        size = 12 if self.radius >= _ROOMY_RADIUS else 10
        label = draw.slot(tokens.name_label(system, self.radius - 1, size, colour, 600), height=size * 0.8)
        drop = self.world_radius + 5.2 + (size - 10) * 1.2
        spots = [self.room.inward(label, spot) for spot in shifted(self.at(system), [(0, drop), (0, -drop)])]
        # Arrows pass under a name, since stopping short of each would leave nothing of them.
        self.room.fit(label, spots, self.chart.refs[system])

    def _name_area(self, area: str) -> None:
        size = min(13, max(10, self.radius * 0.31))
        label = tokens.name_label(area, self.radius * 1.1, size, self.ring_colour(area) or theme.QUIET)
        label = draw.slot(label, height=size * 0.82)
        if fleets := self.drawn_at[area]:
            drop = fleets[0].height / 2 + label.height / 2 + 1.5
            self.room.fit(label, shifted(fleets[0].centre, [(0, drop), (0, -drop)]), self.chart.refs[area])
        else:
            self.put(area, label, [self.at(area)])

    def _signs(self) -> None:
        overlay = self.overlay
        for system in overlay.blockaded:
            self._beside(system, tokens.blockade_sign(5), 2.5)
        for place, forces in overlay.forces.items():
            if any(force.led and force.faction in overlay.only for force in forces):
                self._beside(place, draw.stamp(icons.CROWN, 9), 0)

    def _beside(self, place: str, sign: draw.Part, slack: float) -> None:
        """Put a sign against whatever stands for a place, on whichever side has room."""
        if not self.drawn_at[place]:
            return
        anchor = self.drawn_at[place][0]
        across, down = (anchor.width + sign.width) / 2 - slack + 0.1, (anchor.height + sign.height) / 2 - slack + 0.1
        shifts = [(across, -down / 2), (-across, -down / 2), (0, -down), (across, 0), (-across, 0)]
        shifts += [(across * 0.7, down), (-across * 0.7, down), (across * 0.7, -down), (-across * 0.7, -down)]
        self.room.fit(sign, shifted(anchor.centre, shifts), self.chart.refs[place], slack=slack)
