"""Where every piece is. A board is cheap to copy, so that draft orders can be tried on one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.rows import CRUISER, FORTRESS, LOADED
from rulesets.kernel import counted


class Piece(NamedTuple):
    """The marks last one turn. `origin` is set on a piece that is attacking, to where it came from."""

    faction: Faction
    unit: str
    moved: bool = False
    acted: bool = False
    fresh: bool = False
    origin: str = ""

    def unmarked(self) -> "Piece":
        return Piece(self.faction, self.unit)


class Power(StrEnum):
    TACTICAL_ATTACK = "tactical attack"
    TACTICAL_DEFENCE = "tactical defence"
    PSYCHIC_ATTACK = "psychic attack"
    PSYCHIC_DEFENCE = "psychic defence"
    PRODUCTION = "production"


class Leader(NamedTuple):
    place: str
    power: Power


class Attack(NamedTuple):
    kind: Literal["battle", "landing", "bombardment"]
    target: str


class Trail(NamedTuple):
    faction: Faction
    start: str
    end: str
    hostile: bool


class Loss(NamedTuple):
    """A unit that was destroyed in the `attacker`'s attack on a `target`."""

    attacker: Faction
    target: str
    faction: Faction
    unit: str


class Board(BaseModel):
    forces: dict[str, list[Piece]] = {}
    leaders: dict[Faction, Leader] = {}
    banked: dict[str, int] = {}
    purses: list[int] = []
    """What each pocket of the faction on the move has left to spend."""
    purse_of: dict[str, int] = {}
    attack: Attack | None = None
    trails: list[Trail] = []
    losses: list[Loss] = []
    """Like the trails, they are those of each faction's last turn, and are kept only for pictures."""

    def twin(self) -> Self:
        forces = {place: list(pieces) for place, pieces in self.forces.items()}
        shallow = {name: getattr(self, name).copy() for name in ("leaders", "banked", "purses", "trails", "losses")}
        return self.model_copy(update={"forces": forces, **shallow})

    def at(self, place: str, faction: Faction | None = None) -> list[Piece]:
        return [piece for piece in self.forces.get(place, ()) if faction in (None, piece.faction)]

    def everywhere(self, faction: Faction) -> Iterator[tuple[str, Piece]]:
        return ((place, piece) for place, pieces in self.forces.items() for piece in pieces if piece.faction is faction)

    def add(self, place: str, pieces: Iterable[Piece]) -> None:
        for piece in pieces:
            self.forces.setdefault(place, []).append(piece)

    def remove(self, place: str, pieces: Iterable[Piece]) -> None:
        for piece in pieces:
            self.forces[place].remove(piece)
        if not self.forces.get(place):
            self.forces.pop(place, None)

    def destroy(self, place: str, piece: Piece, attacker: Faction, target: str) -> None:
        self.remove(place, [piece])
        self.losses.append(Loss(attacker, target, piece.faction, piece.unit))

    def mark(self, place: str, pieces: Iterable[Piece], changed: Iterable[Piece]) -> None:
        self.remove(place, pieces)
        self.add(place, changed)

    def lead(self, faction: Faction, start: str, end: str, *, asked: bool = False) -> None:
        """Take a leader along if asked, or if the last of their units has left."""
        leader = self.leaders.get(faction)
        if leader and leader.place == start and (asked or not self.at(start, faction)):
            self.leaders[faction] = leader._replace(place=end)

    def in_play(self, faction: Faction) -> Counter[str]:
        used = Counter(piece.unit for _, piece in self.everywhere(faction))
        return used + Counter({CRUISER: used[LOADED], FORTRESS: used[LOADED]})


def roster(units: Iterable[str]) -> str:
    """Name some units, as in "2 Cruisers, 1 Frigate"."""
    plurals = {FORTRESS: "Fortresses"}
    return ", ".join(counted(count, unit, plurals.get(unit, "")) for unit, count in Counter(units).items()) or "nothing"
