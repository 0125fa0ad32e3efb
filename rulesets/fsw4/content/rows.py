"""The tables of an FSW4 pack."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rulesets.fsw4.content.factions import OTHER_NAMES, Faction
from rulesets.kernel import SEMICOLONS, Name, Refers, Row

FORTRESS, HIVE, CRUISER, FIGHTER = "Fortress", "Hive", "Cruiser", "Fighter"
SERPENT, SCORPION, REAPER = "Serpent", "Scorpion", "Reaper"
STARTING_FLEET = (CRUISER, "Destroyer", "Frigate")
LOADED = "Loaded Carrier"
"""A Cruiser with a Fortress aboard. It uses one piece of each."""

Pieces = Annotated[int, Field(ge=1, le=99)]
Coordinate = Annotated[int, Field(ge=-6, le=6)]
MapName = Annotated[Name, Refers("maps")]


def _by_either_name(cell: Any) -> Any:
    name = cell.casefold() if isinstance(cell, str) else cell
    return next((faction for faction, other in OTHER_NAMES.items() if other == name), name)


class Unit(Row, frozen=True):
    name: Name
    code: Annotated[Name, Field(max_length=3)]
    kind: Literal["ship", "surface", "installation"]
    die: Annotated[int, Field(ge=2, le=20)]
    cost: Annotated[int, Field(ge=1, le=50)]
    builders: Literal["humans", "imperials", "aliens"]
    limit: Pieces

    def built_by(self, faction: Faction) -> bool:
        return self.builders == faction or (self.builders == "humans" and faction is not Faction.ALIENS)


class Scenario(Row, frozen=True):
    """A map. A full-size one must have the production levels and Alien forces that the rules give."""

    name: Name
    full_size: bool = True
    serpents: Pieces = 8
    scorpions: Pieces = 8


class Area(Row, frozen=True):
    """A hexagon of space, in axial coordinates: `q` rises to the right and `r` downward."""

    map: MapName
    name: Name
    q: Coordinate
    r: Coordinate


class System(Row, frozen=True):
    map: MapName
    name: Name
    value: Annotated[int, Field(ge=2, le=5)]
    borders: Annotated[tuple[Name, ...], SEMICOLONS, Refers("areas")]
    home: Annotated[Faction | None, BeforeValidator(_by_either_name)] = None
    bonus: Annotated[int, Field(ge=0, le=2)] = 0


class Supply(Row, frozen=True):
    """A piece limit that one map sets in place of the unit's own."""

    map: MapName
    unit: Annotated[Name, Refers("units")]
    limit: Pieces
