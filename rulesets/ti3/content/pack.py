"""The shape of a TI3 pack."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Self

from pydantic import model_validator

from rulesets.kernel import Pack
from rulesets.ti3.content.rows import (
    Ability,
    ActionCard,
    Agenda,
    Objective,
    Planet,
    Power,
    Race,
    Tech,
    Tile,
    UnitRow,
)
from rulesets.ti3.content.terms import MECATOL, Timing
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import KIND, KINDS, UNITS, Unit
from rulesets.ti3.content.vocabulary import read_modifier

TILES_NEEDED = 32
MOST_PLAYERS = 6
OPEN_SECRETS = 6


class Ti3Pack(Pack, frozen=True):
    units: tuple[UnitRow, ...]
    tiles: tuple[Tile, ...]
    planets: tuple[Planet, ...]
    races: tuple[Race, ...]
    abilities: tuple[Ability, ...]
    powers: tuple[Power, ...]
    techs: tuple[Tech, ...]
    objectives: tuple[Objective, ...]
    agendas: tuple[Agenda, ...]
    actions: tuple[ActionCard, ...]

    @cached_property
    def unit(self) -> dict[Unit, UnitRow]:
        rows = {row.name: row for row in self.units}
        return {unit: rows[KIND[unit]] for unit in UNITS}

    @cached_property
    def tile(self) -> dict[str, Tile]:
        return {row.name: row for row in self.tiles}

    @cached_property
    def planet(self) -> dict[str, Planet]:
        return {row.name: row for row in self.planets}

    @cached_property
    def planets_on(self) -> dict[str, tuple[str, ...]]:
        return {tile: tuple(row.name for row in self.planets if row.tile == tile) for tile in self.tile}

    @cached_property
    def race(self) -> dict[str, Race]:
        return {row.name: row for row in self.races}

    @cached_property
    def tech(self) -> dict[str, Tech]:
        return {row.name: row for row in self.techs}

    @cached_property
    def objective(self) -> dict[str, Objective]:
        return {row.name: row for row in self.objectives}

    @cached_property
    def agenda(self) -> dict[str, Agenda]:
        return {row.name: row for row in self.agendas}

    @cached_property
    def action(self) -> dict[str, ActionCard]:
        return {row.name: row for row in self.actions}

    @cached_property
    def cards_at(self) -> dict[Timing, list[ActionCard]]:
        return {timing: [row for row in self.actions if timing in row.when] for timing in Timing}

    @cached_property
    def powers_at(self) -> dict[Timing, list[Power]]:
        return {timing: [row for row in self.powers if timing in row.when] for timing in Timing}

    @cached_property
    def grants(self) -> dict[Trait, list[tuple[str, str, int]]]:
        """For each trait: the technology or ability that gives it, its subject and its amount."""
        found: dict[Trait, list[tuple[str, str, int]]] = {trait: [] for trait in Trait}
        rows: tuple[Tech | Ability, ...] = (*self.techs, *self.abilities)
        for row in rows:
            for each in map(read_modifier, row.modifiers):
                found[each.trait].append((row.name, each.subject, each.amount.number))
        return found

    def abilities_of(self, race: str) -> list[str]:
        return [row.name for row in self.abilities if row.race == race]

    def loose_tiles(self) -> list[str]:
        return [row.name for row in self.tiles if row.kind not in ("home", "centre") for _ in range(row.copies)]

    @model_validator(mode="after")
    def _can_be_set_up(self) -> Self:
        if problems := [*self._repeats(), *self._loose_ends(), *self._shortages()]:
            raise ValueError("; ".join(problems))
        return self

    def _repeats(self) -> Iterator[str]:
        cards = (*self.techs, *self.abilities, *self.agendas, *self.actions)
        tables: tuple[Iterable[Any], ...] = (
            self.units,
            self.tiles,
            self.planets,
            self.races,
            self.powers,
            self.objectives,
        )
        for table in (*tables, cards):
            yield from (f"{name} is listed twice" for name, n in Counter(row.name for row in table).items() if n > 1)

    def _loose_ends(self) -> Iterator[str]:
        def missing(names: Iterable[str], among: Iterable[str], what: str) -> Iterator[str]:
            return (f"the {what} {name} is missing" for name in sorted(set(names) - set(among)))

        homes = [name for name, tile in self.tile.items() if tile.kind == "home" and self.planets_on[name]]
        needed = [name for tech in self.techs for name in (*tech.needs_all, *tech.needs_one)]
        yield from missing(KINDS, (row.name for row in self.units), "unit")
        yield from missing((row.tile for row in self.planets), self.tile, "tile")
        yield from missing((row.home for row in self.races), homes, "home tile with a planet")
        yield from missing((*needed, *(name for row in self.races for name in row.techs)), self.tech, "technology")
        yield from missing((row.race for row in self.abilities), self.race, "race")
        yield from missing((each[1] for each in self.grants[Trait.POWER]), (row.name for row in self.powers), "power")

    def _shortages(self) -> Iterator[str]:
        stages = Counter(row.stage for row in self.objectives if row.ends != "game")
        if MECATOL not in self.planet or [row.name for row in self.tiles if row.kind == "centre"] != [
            self.planet[MECATOL].tile
        ]:
            yield f"there must be one centre tile, with the planet {MECATOL}"
        if len(self.loose_tiles()) < TILES_NEEDED:
            yield f"the galaxy needs {TILES_NEEDED} tiles, besides the centre and the homes"
        if any(len(planets) > 3 for planets in self.planets_on.values()):
            yield "a tile can have at most 3 planets"
        if len(self.races) < MOST_PLAYERS or len({row.home for row in self.races}) < len(self.races):
            yield f"there must be at least {MOST_PLAYERS} races, each with a home of its own"
        if stages["secret"] < OPEN_SECRETS or not stages["I"]:
            yield f"there must be {OPEN_SECRETS} secret objectives and a Stage I one"
        if any(not row.dice for row in self.units if row.name is not Unit.DOCK):
            yield "every unit but the space dock must roll a die"
