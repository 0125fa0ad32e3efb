"""What one picture puts on the map: the forces as its viewer should see them, and the marks over them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.pieces import Board, Loss, Piece
from rulesets.fsw4.rules import income
from rulesets.fsw4.rules.position import Position, holder
from rulesets.fsw4.state import Fsw4


class Status(Enum):
    READY = "ready"
    MOVED = "moved"
    """Ships that may still act, but not move."""
    SPENT = "spent"
    DRAFTED = "drafted"


class Force(NamedTuple):
    faction: Faction
    status: Status
    units: Counter[str]
    led: bool = False


class Route(NamedTuple):
    """An arrow. One with a `number` is an order in the viewer's draft."""

    faction: Faction
    start: str
    end: str
    hostile: bool
    number: str = ""


@dataclass(frozen=True)
class Overlay:
    """`board` is the real one, or a copy with the viewer's draft on it."""

    game: Fsw4
    board: Board
    _: KW_ONLY
    routes: Sequence[Route] = ()
    offered: Collection[str] = ()
    """The places that can be chosen now."""
    offer: str = "You can choose"
    subjects: Mapping[str, str] = field(default_factory=dict)
    """The places that the picture is about, each with the colour to ring it in."""
    odds: Mapping[str, float] = field(default_factory=dict)
    """The chance of taking each of some places."""
    odds_meaning: str = ""
    losses: Sequence[Loss] = ()
    set_aside: Sequence[Piece] = ()
    """The forces of queued attacks, which are off a draft's board. Each has its `origin`."""
    only: Collection[Faction] = frozenset(Faction)
    """The factions to draw brightly."""
    explained: Collection[str] = ()
    """The units that the picture names elsewhere, which its key leaves out."""

    @cached_property
    def forces(self) -> dict[str, list[Force]]:
        """A drafted attack has not set out, so its units are shown where they come from."""
        found: dict[str, dict[tuple[Faction, Status], Counter[str]]] = {}
        drafting = self.board is not self.game.board

        def add(place: str, piece: Piece, status: Status) -> None:
            found.setdefault(place, {}).setdefault((piece.faction, status), Counter())[piece.unit] += 1

        for place, pieces in self.board.forces.items():
            real = Counter(self.game.board.at(place))
            for piece in pieces:
                real[piece] -= 1
                where = piece.origin if piece.origin and drafting else place
                add(where, piece, self._status(piece, drafted=real[piece] < 0))
        for piece in self.set_aside:
            add(piece.origin, piece, Status.DRAFTED)
        return {place: self._in_order(place, groups) for place, groups in found.items()}

    @cached_property
    def holders(self) -> dict[str, Faction | None]:
        return {system: holder(self.game, self.board, system) for system in self.game.chart.systems}

    @cached_property
    def blockaded(self) -> list[str]:
        return blockaded(self.game, self.board)

    def fleet_side(self, area: str) -> int | None:
        """The side whose ships hold an area. Those who are only attacking it do not."""
        holding = (piece.faction for piece in self.board.at(area) if piece.origin in ("", area))
        faction = next(holding, None)
        return None if faction is None else self.game.side_of(faction)

    def _status(self, piece: Piece, *, drafted: bool) -> Status:
        if piece.acted and not piece.origin:
            return Status.SPENT
        if drafted:
            return Status.DRAFTED
        if piece.moved and not piece.origin:
            return Status.MOVED if self.game.pack.unit[piece.unit].kind == "ship" else Status.SPENT
        return Status.READY

    def _in_order(self, place: str, groups: dict[tuple[Faction, Status], Counter[str]]) -> list[Force]:
        factions = list(dict.fromkeys(faction for faction, _ in groups))
        forces: list[Force] = []
        for faction in factions:
            led = self._leader_at(faction) == place
            for status in Status:
                if units := groups.get((faction, status)):
                    forces.append(Force(faction, status, units, led))
                    led = False
        return forces

    def _leader_at(self, faction: Faction) -> str:
        leader = self.board.leaders.get(faction)
        if leader is None:
            return ""
        drafted = (route for route in self.routes if route.number and route.hostile and route.faction is faction)
        return next((route.start for route in drafted if route.end == leader.place), leader.place)


def merged(forces: Iterable[Force]) -> list[Force]:
    """One force for each faction, for where there is no room to tell the ready from the spent."""
    by_faction: dict[Faction, Force] = {}
    for force in forces:
        if other := by_faction.get(force.faction):
            status = Status.DRAFTED if Status.DRAFTED in (force.status, other.status) else other.status
            by_faction[force.faction] = Force(force.faction, status, other.units + force.units, other.led or force.led)
        else:
            by_faction[force.faction] = force
    return list(by_faction.values())


def blockaded(game: Fsw4, board: Board) -> list[str]:
    """The systems that enemy ships wholly surround, or whose income they keep from every Fortress or Hive."""
    if not game.round:
        return []
    found = []
    for factions in game.sides:
        side = Position(game, board, factions[0])
        pockets = income.pockets(side)
        for pocket in pockets:
            found += [system for system in pocket if not side.clear(game.chart.systems[system].borders)]
        for faction in factions:
            found += _cut_off(Position(game, board, faction), pockets)
    return list(dict.fromkeys(found))


def _cut_off(position: Position, pockets: list[list[str]]) -> list[str]:
    pieces = position.board.everywhere(position.faction)
    yards = {place for place, piece in pieces if position.unit(piece.unit).kind == "installation"}
    stranded = [pocket for pocket in pockets if yards and yards.isdisjoint(pocket)]
    return [system for pocket in stranded for system in pocket if income.earns(position, system)]
