"""Which ships carry which ground forces and PDS. Unlike fighters, these cannot change ships in space.

Ships that are loaded together share a `Hold`. How its cargo is spread among them is left open until it matters, and
is then taken to be whatever suits its owner best.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from rulesets.kernel import Seat
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import Force, Unit, add, count, only, plus, shown
from rulesets.ti3.pieces import Hold
from rulesets.ti3.state import Ti3

STOWED = (Unit.TROOP, Unit.PDS)
_CARRIERS = (Unit.WAR_SUN, Unit.CARRIER, Unit.DREADNOUGHT, Unit.CRUISER, Unit.DESTROYER)
"""The kinds that might carry anything, in the order in which they are filled."""


@dataclass
class Parting:
    """A fleet's holds, once some of its ships have left."""

    going: list[Hold] = field(default_factory=list)
    staying: list[Hold] = field(default_factory=list)

    @property
    def cargo(self) -> Force:
        """What goes."""
        return _summed([hold.cargo for hold in self.going])


@dataclass(frozen=True)
class Stowage:
    game: Ti3
    seat: Seat

    def in_system(self, system: str) -> list[Hold]:
        """Every ship that can carry is in one of these. The last has the ships and the cargo that were in no other."""
        force = self.game.systems[system].fleets.get(self.seat, {})
        ships = self.hulls(force)
        holds = []
        for stored in self.game.systems[system].holds.get(self.seat, ()):
            hold = Hold(
                ships={kind: min(n, ships[kind]) for kind, n in stored.ships.items() if kind in ships}, cargo={}
            )
            self._fill(hold, stored.cargo)
            ships = plus(ships, hold.ships, -1)
            holds.append(hold)
        # Whatever has landed came from the emptiest holds.
        for unit in STOWED:
            gone = sum(hold.cargo.get(unit, 0) for hold in holds) - force.get(unit, 0)
            for hold in sorted(holds, key=lambda hold: sum(hold.cargo.values())):
                share = max(0, min(gone, hold.cargo.get(unit, 0)))
                add(hold.cargo, unit, -share)
                gone -= share
        laden = [hold for hold in holds if hold.cargo]
        unlisted = plus(only(force, STOWED), _summed([hold.cargo for hold in laden]), -1)
        return self.loaded([*laden, Hold(ships=self._others(force, laden), cargo={})], unlisted)

    def keep(self, system: str, holds: list[Hold]) -> None:
        if laden := [hold for hold in holds if hold.cargo and hold.ships]:
            self.game.systems[system].holds[self.seat] = laden
        else:
            self.game.systems[system].holds.pop(self.seat, None)

    def hulls(self, force: Mapping[Unit, int]) -> Force:
        """Those of the ships that can carry, by kind."""
        return {kind: count(force, kind) for kind in _CARRIERS if count(force, kind) and any(self._room({kind: 1}))}

    def loaded(self, holds: list[Hold], cargo: Mapping[Unit, int]) -> list[Hold]:
        """These holds with more cargo, which tops up the laden ones first. Any that has no room is left in the last."""
        holds = [hold.model_copy(deep=True) for hold in holds]
        left = dict(cargo)
        for hold in sorted(holds, key=lambda hold: not hold.cargo):
            left = self._fill(hold, left)
        if left and holds:
            holds[-1].cargo = plus(holds[-1].cargo, left)
        return holds

    def parting(self, system: str, ships: Mapping[Unit, int], wanted: Mapping[Unit, int]) -> Parting:
        """Which ships leave, so that their cargo is as near as it can be to what is wanted, and if not that, less."""
        return self.nearest_partings(system, ships, wanted)[0]

    def nearest_partings(self, system: str, ships: Mapping[Unit, int], wanted: Mapping[Unit, int]) -> list[Parting]:
        return sorted(self.partings(system, ships), key=lambda way: _mismatch(way.cargo, wanted))

    def partings(self, system: str, ships: Mapping[Unit, int]) -> list[Parting]:
        """One way for each cargo that these ships could leave with."""
        hulls = self.hulls(ships)
        ways = [Parting()]
        for hold in self.in_system(system):
            further = {}
            for way, (going, staying) in product(ways, list(self._splits(hold, hulls))):
                joined = Parting([*way.going, going], [*way.staying, staying])
                taken = _summed([part.ships for part in joined.going])
                if not plus(taken, hulls, -1):
                    further[frozenset(taken.items()), frozenset(joined.cargo.items())] = joined
            ways = list(further.values())
        return [way for way in ways if _summed([part.ships for part in way.going]) == hulls] or [Parting()]

    def sinking(self, system: str, ships: Mapping[Unit, int], *, aimed: bool = False) -> Parting:
        """Its owner gives up the emptiest ships. An opponent who has `aimed` takes the fullest."""
        ways = self.partings(system, ships)
        if aimed:
            return max(ways, key=lambda way: sum(way.cargo.values()))
        return min(ways, key=lambda way: (sum(way.cargo.values()), way.cargo.get(Unit.PDS, 0)))

    def wording(self, system: str) -> str:
        """Such as "1 carrier holds 3 ground forces; 1 carrier holds 2 PDS". Nothing, if all is in one hold."""
        holds = [hold for hold in self.in_system(system) if hold.ships]
        if len(holds) < 2:
            return ""
        return "; ".join(f"{shown(hold.ships)} with {shown(hold.cargo)} aboard" for hold in holds)

    def _others(self, force: Mapping[Unit, int], holds: list[Hold]) -> Force:
        return plus(self.hulls(force), _summed([hold.ships for hold in holds]), -1)

    def _room(self, ships: Mapping[Unit, int]) -> tuple[int, int]:
        """The room for any cargo, and the berths that take only ground forces."""
        room = sum(self.game.pack.unit[kind].capacity * number for kind, number in ships.items())
        return room, sum(self._berths[kind] * number for kind, number in ships.items())

    @cached_property
    def _berths(self) -> Force:
        return {kind: self.game.plus(self.seat, Trait.BERTH, kind) for kind in _CARRIERS}

    def _excess(self, ships: Force, cargo: Force) -> int:
        room, berths = self._room(ships)
        return max(0, cargo.get(Unit.PDS, 0) + max(0, cargo.get(Unit.TROOP, 0) - berths) - room)

    def _fill(self, hold: Hold, cargo: Mapping[Unit, int]) -> Force:
        """Put in what fits, and return the rest."""
        left = dict(cargo)
        for unit in reversed(STOWED):
            if offered := left.get(unit, 0):
                fitting = max(0, offered - self._excess(hold.ships, plus(hold.cargo, {unit: offered})))
                add(hold.cargo, unit, fitting)
                add(left, unit, -fitting)
        return left

    def _splits(self, hold: Hold, most: Force) -> Iterator[tuple[Hold, Hold]]:
        """Each way for some of a hold's ships to leave it. Cargo that had no room stays, unless it would fit."""
        for going in _subsets({kind: min(number, most.get(kind, 0)) for kind, number in hold.ships.items()}):
            staying = plus(hold.ships, going, -1)
            unavoidable = self._excess(hold.ships, hold.cargo)
            for taken in _subsets(hold.cargo) if going else [{}]:
                left = plus(hold.cargo, taken, -1)
                if not self._excess(going, taken) and self._excess(staying, left) <= unavoidable:
                    yield Hold(ships=going, cargo=taken), Hold(ships=staying, cargo=left)


def _subsets(force: Force) -> list[Force]:
    counts = product(*(range(number + 1) for number in force.values()))
    return [{unit: number for unit, number in zip(force, numbers, strict=True) if number} for numbers in counts]


def _summed(forces: list[Force]) -> Force:
    whole: Force = {}
    for force in forces:
        whole = plus(whole, force)
    return whole


def _mismatch(cargo: Force, wanted: Mapping[Unit, int]) -> tuple[int, int]:
    """How much is over, and how much short."""
    return sum(plus(cargo, wanted, -1).values()), sum(plus(wanted, cargo, -1).values())
