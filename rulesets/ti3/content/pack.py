"""The shape of a TI3 pack."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rulesets.kernel import Fault, Pack, Row, did_you_mean, lookalikes, repeats, strays
from rulesets.ti3.content.errata import mended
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
from rulesets.ti3.content.vocabulary import SUBJECTS, Modifier, read_clause, read_modifier

TILES_NEEDED = 32
MOST_PLAYERS = 6
OPEN_SECRETS = 6
_LATER_ORDERS = ("forgo", "probe", "raze", "rearrange")
"""A stored pack may have a power of such a name, so only an upload is stopped by one."""


class Grant(NamedTuple):
    """A modifier that a technology or an ability, its `source`, gives to whoever has it."""

    source: str
    subject: str
    amount: int


class _ModifierCell(NamedTuple):
    """A modifier, and where in the pack it is written."""

    table: str
    row: Row
    column: str
    modifier: Modifier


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
        return {row.name: mended(row) for row in self.agendas}

    @cached_property
    def action(self) -> dict[str, ActionCard]:
        return {row.name: mended(row) for row in self.actions}

    @cached_property
    def cards_at(self) -> dict[Timing, list[ActionCard]]:
        return {timing: [row for row in self.action.values() if timing in row.when] for timing in Timing}

    @cached_property
    def powers_at(self) -> dict[Timing, list[Power]]:
        return {timing: [row for row in map(mended, self.powers) if timing in row.when] for timing in Timing}

    @cached_property
    def grants(self) -> dict[Trait, list[Grant]]:
        found: dict[Trait, list[Grant]] = {trait: [] for trait in Trait}
        rows: tuple[Tech | Ability, ...] = (*self.techs, *self.abilities)
        for row in rows:
            for modifier in map(read_modifier, row.modifiers):
                found[modifier.trait].append(Grant(row.name, modifier.subject, modifier.amount.number))
        return found

    def abilities_of(self, race: str) -> list[str]:
        return [row.name for row in self.abilities if row.race == race]

    def loose_tiles(self) -> list[str]:
        return [row.name for row in self.tiles if row.kind not in ("home", "centre") for _ in range(row.copies)]

    def faults(self) -> Iterator[Fault]:
        for table in ("units", "tiles", "planets", "races", "powers", "objectives"):
            yield from repeats({table: getattr(self, table)})
        yield from repeats({table: getattr(self, table) for table in ("techs", "abilities", "agendas", "actions")})
        yield from self._loose_ends()
        yield from self._shortages()

    def clashes(self) -> Iterator[Fault]:
        for table in ("tiles", "planets", "objectives"):
            yield from lookalikes({table: getattr(self, table)}, "name")
        cards = {table: getattr(self, table) for table in ("techs", "abilities", "agendas", "actions")}
        yield from lookalikes(cards, "name")
        yield from lookalikes({"units": self.units}, "code")
        yield from lookalikes({"races": self.races}, "name", "title", "code")
        yield from lookalikes({"powers": self.powers}, "label")
        for power in self.powers:
            if power.name in _LATER_ORDERS:
                yield Fault(
                    f"“{power.name}” is an order already, so a power needs another name", "powers", power, "name"
                )

    def _loose_ends(self) -> Iterator[Fault]:
        settled = {row.tile for row in self.planets}
        homes = [name for name, tile in self.tile.items() if tile.kind == "home" and name in settled]
        yield from strays("planets", self.planets, "tile", self.tile, "a tile")
        yield from strays("races", self.races, "home", homes, "a home tile with a planet")
        yield from strays("races", self.races, "techs", self.tech, "a technology")
        yield from strays("techs", self.techs, "needs_all", self.tech, "a technology")
        yield from strays("techs", self.techs, "needs_one", self.tech, "a technology")
        yield from strays("abilities", self.abilities, "race", self.race, "a race")
        for tech in self.techs:
            if tech.name in tech.needs_all or tech.needs_one == (tech.name,):
                yield Fault(f"{tech.name} needs itself, so nobody could gain it", "techs", tech, "name")
        codes: dict[str, str] = {}
        for race in self.races:
            if codes.setdefault(race.code, race.name) != race.name:
                yield Fault(
                    f"{codes[race.code]} has that code, so the map could not tell them apart", "races", race, "code"
                )
        known = {"planet": list(self.planet), "power": [row.name for row in self.powers]}
        for table, row, column, modifier in self._modifiers():
            kind, name = SUBJECTS.get(modifier.trait, ""), modifier.subject
            if kind in known and name and not name.startswith("@") and name not in known[kind]:
                yield Fault(f"{name} is not a {kind}{did_you_mean(name, known[kind])}", table, row, column, name)

    def _modifiers(self) -> Iterator[_ModifierCell]:
        for table in ("techs", "abilities"):
            for row in getattr(self, table):
                for text in row.modifiers:
                    yield _ModifierCell(table, row, "modifiers", read_modifier(text))
        scripts = (("actions", "effects"), ("powers", "effects"), ("agendas", "effects"), ("agendas", "against"))
        for table, column in scripts:
            for row in getattr(self, table):
                clauses = (read_clause(text) for sentence in getattr(row, column) for text in sentence.split(","))
                for clause in clauses:
                    if clause.verb == "modify":
                        yield _ModifierCell(table, row, column, clause.words[1])

    def _shortages(self) -> Iterator[Fault]:
        units = {row.name for row in self.units}
        yield from (Fault(f"the unit {kind} is missing", "units") for kind in KINDS if kind not in units)
        for unit in self.units:
            if not unit.dice and unit.name is not Unit.DOCK:
                yield Fault("every unit but the space dock must roll a die", "units", unit, "dice")
        centres = [row.name for row in self.tiles if row.kind == "centre"]
        if MECATOL not in self.planet or centres != [self.planet[MECATOL].tile]:
            yield Fault(f"there must be one centre tile, with the planet {MECATOL}", "tiles", sought=MECATOL)
        if len(self.loose_tiles()) < TILES_NEEDED:
            yield Fault(f"the galaxy needs {TILES_NEEDED} tiles, besides the centre and the homes", "tiles")
        planets: Counter[str] = Counter()
        for planet in self.planets:
            planets[planet.tile] += 1
            if planets[planet.tile] > 3:
                yield Fault("a tile can have at most 3 planets", "planets", planet, "tile")
        for tile in self.tiles:
            if tile.copies > 1 and planets[tile.name]:
                yield Fault("a tile with planets can have only one copy", "tiles", tile, "copies")
        if len(self.races) < MOST_PLAYERS or len({row.home for row in self.races}) < len(self.races):
            yield Fault(f"there must be at least {MOST_PLAYERS} races, each with a home of its own", "races")
        stages = Counter(row.stage for row in self.objectives if row.ends != "game")
        if stages["secret"] < OPEN_SECRETS or not stages["I"]:
            yield Fault(f"there must be {OPEN_SECRETS} secret objectives and a Stage I one", "objectives")
