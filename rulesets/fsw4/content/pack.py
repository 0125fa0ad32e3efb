"""The shape of an FSW4 pack."""

from collections.abc import Iterator
from functools import cached_property

from rulesets.fsw4.content import rows
from rulesets.fsw4.content.rows import CRUISER, FORTRESS, LOADED, Area, Scenario, Supply, System, Unit
from rulesets.fsw4.content.star_map import Chart
from rulesets.kernel import CardSheet, Fault, Pack, lookalikes, repeats, strays

_LOADED_CODE = "LC"
_MAPS = ("standard", "small")
_NAMED_BY_THE_RULES = (
    FORTRESS,
    rows.HIVE,
    rows.FIGHTER,
    rows.SERPENT,
    rows.SCORPION,
    rows.REAPER,
    *rows.STARTING_FLEET,
)


class Fsw4Pack(Pack, frozen=True):
    units: tuple[Unit, ...]
    maps: tuple[Scenario, ...]
    areas: tuple[Area, ...]
    systems: tuple[System, ...]
    supply: tuple[Supply, ...] = ()

    @cached_property
    def unit(self) -> dict[str, Unit]:
        units = {unit.name: unit for unit in self.units}
        carrier, cost = units[CRUISER], units[CRUISER].cost + units[FORTRESS].cost
        return {**units, LOADED: carrier.model_copy(update={"name": LOADED, "code": _LOADED_CODE, "cost": cost})}

    @cached_property
    def charts(self) -> dict[str, Chart]:
        return {scenario.name: self._chart(scenario) for scenario in self.maps}

    def faults(self) -> Iterator[Fault]:
        units, maps = [unit.name for unit in self.units], [scenario.name for scenario in self.maps]
        yield from repeats({"units": self.units})
        yield from repeats({"maps": self.maps})
        yield from strays("supply", self.supply, "unit", units, "a unit")
        for table in ("areas", "systems", "supply"):
            yield from strays(table, getattr(self, table), "map", maps, "in the maps table")
        limited = set()
        for supply in self.supply:
            if (supply.map, supply.unit) in limited:
                yield Fault(f"{supply.unit} has two limits on the map {supply.map}", "supply", supply, "unit")
            limited.add((supply.map, supply.unit))
        yield from (Fault(f"the map {name} is missing", "maps") for name in _MAPS if name not in maps)
        yield from strays("maps", self.maps, "name", _MAPS, "standard or small, so no lobby could choose it")
        yield from (
            Fault(f"{LOADED} is the rules' name for a Cruiser with a Fortress", "units", unit, "name")
            for unit in self.units
            if unit.name == LOADED
        )
        missing = [name for name in _NAMED_BY_THE_RULES if name not in units]
        yield from (Fault(f"the unit {name} is missing", "units") for name in missing)
        if not missing:
            for chart in self.charts.values():
                yield from chart.faults()

    def clashes(self) -> Iterator[Fault]:
        # An order may name a unit by its code.
        yield from lookalikes({"units": self.units}, "name", "code")
        for unit in self.units:
            if unit.code.upper() == _LOADED_CODE:
                yield Fault(f"{unit.code} is already the code of a {LOADED}", "units", unit, "code")

    def sheets(self) -> list[CardSheet]:
        return [
            CardSheet(
                name=unit.name,
                deck="units",
                kind=unit.kind,
                copies=unit.limit,
                automated=True,
                stand_in=True,
                text=f"d{unit.die}, costs ${unit.cost}, for the {unit.builders}. {unit.code} on the map. "
                f"Only the piece limit, {unit.limit} on the standard map, is our stand-in.",
            )
            for unit in self.units
        ]

    def _chart(self, scenario: Scenario) -> Chart:
        limits = {unit.name: unit.limit for unit in self.units}
        limits |= {supply.unit: supply.limit for supply in self.supply if supply.map == scenario.name}
        areas = [area for area in self.areas if area.map == scenario.name]
        return Chart(scenario, areas, [system for system in self.systems if system.map == scenario.name], limits)
