"""One map: what borders what, and whether the setup rules can be followed on it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations

from rulesets.fsw4.content.factions import HUMANS, PRODUCTION_LEVELS, Faction
from rulesets.fsw4.content.rows import FORTRESS, HIVE, REAPER, SCORPION, SERPENT, Area, Scenario, System
from rulesets.kernel import Fault, Ref, did_you_mean, hexes

HOMEWORLD_VALUE = 5


def _mean(points: Sequence[hexes.Point]) -> hexes.Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


class Chart:
    """Areas are hexagons, and a system sits where two or three of them meet."""

    def __init__(
        self, scenario: Scenario, areas: Sequence[Area], systems: Sequence[System], limits: dict[str, int]
    ) -> None:
        self.scenario, self.limits = scenario, limits
        self._area_rows, self._system_rows = areas, systems
        self.areas = {area.name: (area.q, area.r) for area in areas}
        self.systems = {system.name: system for system in systems}
        at = {cell: name for name, cell in self.areas.items()}
        self.adjacent = {
            name: sorted(at[near] for near in hexes.neighbours(cell) if near in at) for name, cell in self.areas.items()
        }
        self.bordering = {name: [system.name for system in systems if name in system.borders] for name in self.areas}
        self.refs = {name: Ref("area", name) for name in self.areas}
        self.refs |= {name: Ref("system", name) for name in self.systems}

    @cached_property
    def across(self) -> dict[str, list[str]]:
        """For each system, the others that troops can reach in one crossing."""
        return {
            name: sorted({other for area in system.borders for other in self.bordering[area]} - {name})
            for name, system in self.systems.items()
        }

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

    def spot(self, place: str) -> hexes.Point:
        """Where a place is drawn, in units of a hexagon's side."""
        if place in self.areas:
            return hexes.centre(self.areas[place])
        cells = [self.areas[area] for area in self.systems[place].borders]
        if len(cells) == 2:
            beside_both = set(hexes.neighbours(cells[0])) & set(hexes.neighbours(cells[1]))
            cells += sorted(beside_both - set(self.areas.values()))[:1]
        return _mean([hexes.centre(cell) for cell in cells])

    def faults(self) -> Iterator[Fault]:
        found = [*self._faults_of_areas(), *self._faults_of_systems()]
        if not found:
            found += [Fault(text, "systems") for text in self._faults_of_homes()]
            found += [Fault(text, "systems") for text in self._faults_for_aliens()]
            found += [
                Fault(f"{system.name} is neutral, so cannot be worth 5", "systems", system, "value")
                for system in self.homes(None)
                if system.value == HOMEWORLD_VALUE
            ]
            found += [
                Fault("the Aliens can have no home system", "systems", system, "home")
                for system in self.homes(Faction.ALIENS)
            ]
        return (replace(fault, text=f"map {self.scenario.name}: {fault.text}") for fault in found)

    def _faults_of_areas(self) -> Iterator[Fault]:
        names: set[str] = set()
        cells: dict[hexes.Hex, str] = {}
        for area in self._area_rows:
            if area.name.casefold() in names:
                yield Fault(f"two places are named {area.name}", "areas", area, "name")
            elif other := cells.get((area.q, area.r)):
                yield Fault(f"{area.name} and {other} have the same q and r", "areas", area, "q")
            names.add(area.name.casefold())
            cells[area.q, area.r] = area.name
        reached = list(self.areas)[:1]
        for name in reached:
            reached += [near for near in self.adjacent[name] if near not in reached]
        if len(cells) == len(self.areas) > len(reached):
            cut_off = [name for name in self.areas if name not in reached]
            smaller = min(cut_off, reached, key=len)
            yield Fault(f"{', '.join(smaller[:8])} cannot be reached from the other areas", "areas")

    def _faults_of_systems(self) -> Iterator[Fault]:
        names = {name.casefold() for name in self.areas}
        corners: set[frozenset[str]] = set()
        for system in self._system_rows:
            name, borders = system.name, system.borders
            if name.casefold() in names:
                yield Fault(f"two places are named {name}", "systems", system, "name")
            names.add(name.casefold())
            if unknown := [area for area in borders if area not in self.areas]:
                text = f"{name} borders {unknown[0]}, which is not an area{did_you_mean(unknown[0], self.areas)}"
                yield Fault(text, "systems", system, "borders", unknown[0])
            elif len(borders) < 2 or any(a not in self.adjacent[b] for a, b in combinations(borders, 2)):
                text = f"{name} must border two or three areas that all touch each other"
                yield Fault(text, "systems", system, "borders")
            elif frozenset(borders) in corners:
                yield Fault(f"two systems lie between {', '.join(sorted(borders))}", "systems", system, "borders")
            corners.add(frozenset(borders))

    def _faults_of_homes(self) -> Iterator[str]:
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
