"""The shape of an FSW4 pack."""

from functools import cached_property
from typing import Self

from pydantic import model_validator

from rulesets.fsw4 import rows
from rulesets.fsw4.chart import Chart
from rulesets.fsw4.rows import CRUISER, FORTRESS, LOADED, Area, Scenario, Supply, System, Unit
from rulesets.kernel import CardSheet, Pack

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
        return {**units, LOADED: carrier.model_copy(update={"name": LOADED, "code": "LC", "cost": cost})}

    @cached_property
    def charts(self) -> dict[str, Chart]:
        return {scenario.name: self._chart(scenario) for scenario in self.maps}

    @model_validator(mode="after")
    def _can_be_set_up(self) -> Self:
        units, maps = {unit.name for unit in self.units}, {scenario.name for scenario in self.maps}
        problems = [f"the unit {name} is missing" for name in _NAMED_BY_THE_RULES if name not in units]
        problems += [f"{each.unit} has a limit but is not a unit" for each in self.supply if each.unit not in units]
        used = {"standard", "small", *(row.map for table in (self.areas, self.systems, self.supply) for row in table)}
        problems += [f"the map {name} is missing" for name in sorted(used - maps)]
        if problems := problems or [problem for chart in self.charts.values() for problem in chart.problems()]:
            raise ValueError("; ".join(problems))
        return self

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
        limits |= {each.unit: each.limit for each in self.supply if each.map == scenario.name}
        areas = [area for area in self.areas if area.map == scenario.name]
        return Chart(scenario, areas, [system for system in self.systems if system.map == scenario.name], limits)
