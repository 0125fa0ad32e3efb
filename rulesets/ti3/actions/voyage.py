"""One order to move: ships from one system, and what they carry."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise, permutations

from rulesets.kernel import Refusal, Seat
from rulesets.ti3.actions.cargo import Load, Quay, own_action, system_of, take_aboard, unmoved
from rulesets.ti3.content.terms import Rank
from rulesets.ti3.content.units import CARGO, KIND, LABELS, SHIPS, Force, Unit, add, count, only, plus, shown
from rulesets.ti3.rules import fleets, galaxy, routes
from rulesets.ti3.rules.holds import STOWED, Stowage
from rulesets.ti3.rules.leaders import berths, leaders_at
from rulesets.ti3.state import Ti3

_MOST_STOPS = 4


@dataclass
class Voyage:
    """`extra` is movement that a card might add, for judging what could be possible."""

    game: Ti3
    seat: Seat
    origin: str
    target: str
    extra: int = 0
    _charts: dict[tuple[str, bool], dict[str, int]] = field(default_factory=dict)

    @cached_property
    def force(self) -> Force:
        return unmoved(self.game, self.seat, self.origin)

    @cached_property
    def speeds(self) -> dict[Unit, int]:
        speeds = {unit: routes.speed(self.game, self.seat, unit, self.origin) for unit in SHIPS if unit in self.force}
        return {unit: speed + self.extra for unit, speed in speeds.items() if speed}

    def here(self, rank: Rank) -> bool:
        return any(leader.rank is rank for leader in Quay(self.game, self.seat, self.origin).leaders())

    @cached_property
    def flagship(self) -> bool:
        """Whether an Admiral could speed up a dreadnought."""
        hindered = galaxy.tile(self.game, self.origin).kind == "nebula"
        return count(self.force, Unit.DREADNOUGHT) > 0 and not hindered and self.here(Rank.ADMIRAL)

    @cached_property
    def top_speed(self) -> int:
        """No ship here can go further, even with an Admiral."""
        fastest = max(self.speeds.values(), default=0)
        return fastest + 1 if self.flagship else fastest

    @cached_property
    def escortable(self) -> bool:
        action = own_action(self.game, self.seat)
        return bool(action and any(action.passage.values())) and self.here(Rank.DIPLOMAT)

    def steps(self, start: str, end: str, escorted: bool) -> int:
        return self._chart(start, escorted).get(end, routes.FAR)

    def _chart(self, start: str, escorted: bool) -> dict[str, int]:
        if (start, escorted) not in self._charts:
            crossable = partial(routes.is_crossable, self.game, self.seat, origin=self.origin, escorted=escorted)
            self._charts[start, escorted] = routes.distances(self.game, self.seat, start, crossable, self.top_speed)
        return self._charts[start, escorted]

    @cached_property
    def able(self) -> Force:
        """The ships that can make it."""
        if not self.speeds:
            return {}
        distance = self.steps(self.origin, self.target, self.escortable)
        able = {unit: self.force[unit] for unit, speed in self.speeds.items() if speed >= distance}
        for unit, speed in self.speeds.items():
            if KIND[unit] is Unit.DREADNOUGHT and speed + 1 == distance and self.flagship:
                able[unit] = 1
        return able

    def pace(self, ships: Mapping[Unit, int]) -> int:
        """The slowest ship's, given that an Admiral goes along if one is needed."""
        if count(ships, Unit.DREADNOUGHT) != 1 or not self.flagship:
            return self._plain_pace(ships)
        return min(self.speeds[unit] + 1 if KIND[unit] is Unit.DREADNOUGHT else self.speeds[unit] for unit in ships)

    def quay(self, ships: Mapping[Unit, int]) -> Quay:
        game, seat = self.game, self.seat
        pace = self.pace(ships) if ships else 0
        stops = [
            system
            for system, steps in self._chart(self.origin, self.escortable).items()
            if 0 < steps < pace
            and system != self.target
            and seat in galaxy.occupants(game, system)
            and seat not in game.systems[system].counters
            and not galaxy.enemies(game, system, seat)
            and routes.is_navigable(game, seat, system)
            and steps + self.steps(system, self.target, self.escortable) <= pace
        ]
        action = own_action(game, seat)
        return Quay(game, seat, self.origin, () if action and action.other else stops)

    def manifest(self, ships: Force, amounts: Mapping[str, int]) -> Load:
        """What was ordered aboard, and what must come too. Refuses an order that cannot be sailed."""
        load = self._loaded(ships, amounts)
        fighters = ships.get(Unit.FIGHTER, 0) + load.units.get(self.origin, {}).get(Unit.FIGHTER, 0)
        if fighters > self.force.get(Unit.FIGHTER, 0):
            raise Refusal(f"There are not that many fighters in {self.origin}.")
        if over := self._overflow(ships, load):
            raise Refusal(f"There is no room aboard for {over} of those. A carrier or a War Sun holds 6.")
        self._add_escorts(ships, load)
        self._add_stranded(ships, load)
        return load

    def arrival(self, ships: Force, load: Load) -> Force:
        """The whole fleet that would then be in the target."""
        return plus(plus(galaxy.fleet(self.game, self.target, self.seat), ships), load.force)

    def left_behind(self, ships: Force, load: Load) -> Force:
        whole = galaxy.fleet(self.game, self.origin, self.seat)
        return plus(plus(whole, ships, -1), load.units.get(self.origin, {}), -1)

    def sail(self, ships: Force, load: Load, aboard: Unit | None) -> None:
        action = self.game.activation
        if action and action.silent and not action.silent_from and self._needs_silence(ships, load):
            action.silent_from = self.origin
        needs_admiral = self._length(load, load.has(Rank.DIPLOMAT)) > self._plain_pace(ships)
        if action:
            action.arrived[self.target] = plus(plus(action.arrived.get(self.target, {}), ships), load.force)
        self._carry(ships, load, aboard or berths(ships)[0])
        for leader in load.leaders:
            if needs_admiral and leader.rank is Rank.ADMIRAL:
                leader.ship = Unit.DREADNOUGHT
        for place in load.units:
            self._follow_fighters(place)

    def wording(self, ships: Force, load: Load) -> str:
        carrying = f", carrying {load.wording()}" if load.force or load.leaders else ""
        return f"{shown(ships)} from {galaxy.named(self.game, self.origin)} to {self.target}{carrying}"

    def _loaded(self, ships: Force, amounts: Mapping[str, int]) -> Load:
        """Ground forces and PDS that are in space go with the ships that carry them, and with no others."""
        quay = self.quay(ships)
        load = quay.load(amounts)
        if not only(self.force, STOWED):
            return load
        wanted = only(load.units.get(self.origin, {}), STOWED)
        if self._overflow(ships, load):
            return load
        stowage = Stowage(self.game, self.seat)
        for way in stowage.nearest_partings(self.origin, ships, wanted):
            try:
                load = replace(quay, stowed=way.cargo).load(amounts)
            except Refusal:
                continue
            if way.cargo:
                load.units[self.origin] = load.units.get(self.origin, {}) | way.cargo
            if not self._overflow(ships, load):
                return load
        holds = stowage.wording(self.origin) or f"{shown(only(self.force, STOWED))} aboard already, which take up room"
        raise Refusal(f"Ground forces and PDS cannot change ships in space. In {self.origin} you have {holds}.")

    def _carry(self, ships: Force, load: Load, berth: Unit) -> None:
        game, seat = self.game, self.seat
        stowage = Stowage(game, seat)
        waiting = stowage.in_system(self.target)
        parting = stowage.parting(self.origin, ships, only(load.units.get(self.origin, {}), STOWED))
        fleets.withdraw(game, self.origin, seat, ships)
        fleets.reinforce(game, self.target, seat, ships)
        take_aboard(game, seat, load, self.target, berth)
        arrived = stowage.loaded(parting.going, plus(only(load.force, STOWED), parting.cargo, -1))
        stowage.keep(self.origin, parting.staying)
        stowage.keep(self.target, [*(parting.staying if self.origin == self.target else waiting), *arrived])

    def _overflow(self, ships: Force, load: Load) -> int:
        hulls: Force = {unit: number for unit, number in ships.items() if unit is not Unit.FIGHTER}
        return fleets.overflow(self.game, self.seat, plus(hulls, load.force))

    def _plain_pace(self, ships: Mapping[Unit, int]) -> int:
        return min(self.speeds[unit] for unit in ships)

    def _length(self, load: Load, escorted: bool) -> int:
        places = (*load.units, *(leader.place for leader in load.leaders))
        stops = {system_of(self.game, place) for place in places} - {self.origin}
        if len(stops) > _MOST_STOPS:
            return routes.FAR
        ways = ((self.origin, *order, self.target) for order in permutations(stops))
        return min(sum(self.steps(start, end, escorted) for start, end in pairwise(way)) for way in ways)

    def _add_escorts(self, ships: Force, load: Load) -> None:
        def bring(rank: Rank) -> None:
            if not load.has(rank):
                leaders = Quay(self.game, self.seat, self.origin).leaders()
                load.leaders.append(next(leader for leader in leaders if leader.rank is rank))

        if self._length(load, self.escortable) > self.pace(ships):
            slow = LABELS[min(ships, key=self.speeds.__getitem__)]
            raise Refusal(f"That way is too long for a {slow}. An Admiral speeds up only one dreadnought.")
        if self.escortable and self._length(load, False) > self.pace(ships):
            bring(Rank.DIPLOMAT)
        if self._length(load, self.escortable and load.has(Rank.DIPLOMAT)) > self._plain_pace(ships):
            bring(Rank.ADMIRAL)

    def _add_stranded(self, ships: Force, load: Load) -> None:
        """Cargo that would be lost without these ships goes with them, as far as there is room."""
        for unit in reversed(CARGO):
            while True:
                needing, over = fleets.cargo_surplus(self.game, self.seat, self.origin, self.left_behind(ships, load))
                more = Load({self.origin: plus(load.force, {unit: 1})})
                free = plus(plus(self.force, ships, -1), load.units.get(self.origin, {}), -1)
                if not over or unit not in needing or unit not in free or self._overflow(ships, more):
                    break
                add(load.units.setdefault(self.origin, {}), unit, 1)
        left = self.left_behind(ships, load)
        for leader in leaders_at(self.game, self.seat, self.origin):
            stranded = leader.ship and not count(left, leader.ship)
            if stranded and all(leader is not going for going in load.leaders):
                load.leaders.append(leader)

    def _needs_silence(self, ships: Force, load: Load) -> bool:
        action = self.game.activation
        assert action
        silent, action.silent = action.silent, ""
        without = Voyage(self.game, self.seat, self.origin, self.target)._length(load, load.has(Rank.DIPLOMAT))
        action.silent = silent
        return without > self._length(load, load.has(Rank.DIPLOMAT)) and without > self._plain_pace(ships)

    def _follow_fighters(self, place: str) -> None:
        """A leader aboard the last fighter that was picked up on the way."""
        if place not in self.game.systems:
            return
        for leader in leaders_at(self.game, self.seat, place):
            if leader.ship and not count(galaxy.fleet(self.game, place, self.seat), leader.ship):
                leader.place = self.target


class RoundTrip(Voyage):
    """Ships that are in the active system already go out, to fetch something, and come back."""

    @cached_property
    def able(self) -> Force:
        fast = (unit for unit in self.speeds if self.pace({unit: 1}) > 1)
        return {unit: self.force[unit] for unit in fast if self._could_fetch(unit)}

    def _could_fetch(self, unit: Unit) -> bool:
        quay = self.quay({unit: 1})
        cargo = {kind for stop in quay.stops for store in quay.stores(stop).values() for kind in store}
        has_room = any(not fleets.overflow(self.game, self.seat, {unit: 1, kind: 1}) for kind in cargo - {unit})
        return has_room or any(system_of(self.game, leader.place) != self.origin for leader in quay.leaders())

    def quay(self, ships: Mapping[Unit, int]) -> Quay:
        return super().quay(ships or {max(self.speeds, key=self.speeds.__getitem__): 1})

    def manifest(self, ships: Force, amounts: Mapping[str, int]) -> Load:
        load = super().manifest(ships, amounts)
        places = (*load.units, *(leader.place for leader in load.leaders))
        if all(system_of(self.game, place) == self.origin for place in places):
            raise Refusal(f"Those ships are in {self.origin} already. Name what they fetch from another system.")
        return load

    def arrival(self, ships: Force, load: Load) -> Force:
        return plus(plus(self.left_behind(ships, load), ships), load.force)

    def wording(self, ships: Force, load: Load) -> str:
        return f"{shown(ships)} out of {galaxy.named(self.game, self.origin)} and back, carrying {load.wording()}"
