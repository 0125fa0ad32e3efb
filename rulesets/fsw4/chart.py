"""One map: what borders what, and whether the setup rules can be followed on it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from rulesets.fsw4.factions import HUMANS, PRODUCTION_LEVELS, Faction
from rulesets.fsw4.rows import FORTRESS, HIVE, REAPER, SCORPION, SERPENT, Area, Scenario, System

_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
HOMEWORLD_VALUE = 5

Point = tuple[float, float]


def _centre(q: int, r: int) -> Point:
    return 1.5 * q, math.sqrt(3) * (r + q / 2)


def _around(q: int, r: int) -> list[tuple[int, int]]:
    return [(q + right, r + down) for right, down in _STEPS]


def _mean(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


class Chart:
    """Areas are hexagons, and a system sits where two or three of them meet."""

    def __init__(
        self, scenario: Scenario, areas: Sequence[Area], systems: Sequence[System], limits: dict[str, int]
    ) -> None:
        self.scenario, self.limits = scenario, limits
        self._names = [area.name for area in areas] + [system.name for system in systems]
        self.areas = {area.name: (area.q, area.r) for area in areas}
        self.systems = {system.name: system for system in systems}
        at = {cell: name for name, cell in self.areas.items()}
        self.adjacent = {
            name: sorted(at[near] for near in _around(*cell) if near in at) for name, cell in self.areas.items()
        }
        self.bordering = {name: [each.name for each in systems if name in each.borders] for name in self.areas}

    def homes(self, faction: Faction | None) -> list[System]:
        """With None, the neutral systems."""
        return [system for system in self.systems.values() if system.home is faction]

    def homeworld(self, faction: Faction) -> System:
        return max(self.homes(faction), key=lambda system: system.value)

    def zone(self, faction: Faction) -> list[str]:
        """Where a human fleet may start."""
        touching = Counter(area for system in self.homes(faction) for area in system.borders)
        return sorted(area for area, count in touching.items() if count >= 2)

    def clockwise(self) -> list[Faction]:
        middle_x, middle_y = _mean([self.spot(area) for area in self.areas])

        def bearing(faction: Faction) -> float:
            x, y = self.spot(self.homeworld(faction).name)
            return math.atan2(y - middle_y, x - middle_x)

        return sorted(HUMANS, key=bearing)

    def spot(self, place: str) -> Point:
        """Where a place is drawn, in units of a hexagon's side."""
        if place in self.areas:
            return _centre(*self.areas[place])
        cells = [self.areas[area] for area in self.systems[place].borders]
        if len(cells) == 2:
            beside_both = set(_around(*cells[0])) & set(_around(*cells[1]))
            cells += sorted(beside_both - set(self.areas.values()))[:1]
        return _mean([_centre(*cell) for cell in cells])

    def problems(self) -> list[str]:
        found = list(self._faults_of_shape()) or [*self._faults_of_homes(), *self._faults_for_aliens()]
        return [f"map {self.scenario.name}: {problem}" for problem in found]

    def _faults_of_shape(self) -> Iterator[str]:
        names = Counter(name.casefold() for name in self._names)
        yield from (f"two places are named {name}" for name, count in names.items() if count > 1)
        if len(set(self.areas.values())) < len(self.areas):
            yield "two areas have the same q and r"
        for name, system in self.systems.items():
            if unknown := [area for area in system.borders if area not in self.areas]:
                yield f"{name} borders {unknown[0]}, which is not an area"
            elif len(system.borders) < 2 or any(a not in self.adjacent[b] for a, b in combinations(system.borders, 2)):
                yield f"{name} must border two or three areas that all touch each other"
        corners = Counter(frozenset(system.borders) for system in self.systems.values())
        yield from (f"two systems lie between {', '.join(sorted(at))}" for at, count in corners.items() if count > 1)
        reached = list(self.areas)[:1]
        for area in reached:
            reached += [near for near in self.adjacent[area] if near not in reached]
        if len(reached) < len(self.areas):
            yield "some areas cannot be reached from the others"

    def _faults_of_homes(self) -> Iterator[str]:
        if self.homes(Faction.ALIENS):
            yield "the Aliens can have no home system"
        yield from (f"{each.name} is neutral, so cannot be worth 5" for each in self.homes(None) if each.value == 5)
        for faction in HUMANS:
            values = [system.value for system in self.homes(faction)]
            if values.count(HOMEWORLD_VALUE) != 1:
                yield f"the {faction.label} need exactly one home system worth 5"
            elif not set(self.zone(faction)) & set(self.homeworld(faction).borders):
                yield f"the {faction.label} need an area that borders their homeworld and another home system"
            if self.scenario.full_size and sum(values) != PRODUCTION_LEVELS[faction]:
                yield f"the {faction.label}' home systems sum to {sum(values)}, not {PRODUCTION_LEVELS[faction]}"
            if sum(values) > self.limits[REAPER]:
                yield f"the {faction.label} need {sum(values)} Reapers, but the limit is {self.limits[REAPER]}"
        for one, other in combinations(HUMANS, 2):
            if shared := sorted(set(self.zone(one)) & set(self.zone(other))):
                yield f"the {one.label} and the {other.label} could both start in {shared[0]}"
        if self.limits[FORTRESS] < 2:
            yield "each human faction starts with two Fortresses, but the limit is one"

    def _faults_for_aliens(self) -> Iterator[str]:
        forces = {HIVE: 1, SERPENT: self.scenario.serpents, SCORPION: self.scenario.scorpions}
        if self.scenario.full_size and (forces[SERPENT], forces[SCORPION]) != (8, 8):
            yield "the Aliens start with 8 Serpents and 8 Scorpions on a full-size map"
        yield from (f"the Aliens start over their {unit} limit" for unit in forces if forces[unit] > self.limits[unit])
        if not self.homes(None):
            yield "the Aliens need a neutral system"
        if set(self.areas) <= {area for faction in HUMANS for area in self.zone(faction)}:
            yield "the Aliens need an area in which no human fleet can start"
