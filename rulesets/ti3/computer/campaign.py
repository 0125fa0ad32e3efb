"""Where the computer sends its ships, what it puts aboard, and where it lands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import ceil

from rulesets.kernel import Move, Seat, move
from rulesets.ti3.actions.landing import why_no_landing
from rulesets.ti3.actions.prospects import why_closed
from rulesets.ti3.actions.voyage import Voyage
from rulesets.ti3.combat.cannon import batteries
from rulesets.ti3.content.terms import MECATOL
from rulesets.ti3.content.units import HURT, SHIPS, WARSHIPS, Force, Unit, as_amounts, only, plus, total
from rulesets.ti3.pieces import Activation
from rulesets.ti3.rules import agreements, fleets, galaxy, money, routes
from rulesets.ti3.state import Ti3

_MARGIN = 1.5
"""How much stronger a fleet must be before it attacks."""


@dataclass
class Campaign:
    game: Ti3
    seat: Seat

    def strength(self, force: Force) -> float:
        """Hits a round times hits survived, as its root, so that fleets compare in proportion."""
        ships, rows = only(force, SHIPS), self.game.pack.unit
        fire = sum(number * rows[unit].dice * (11 - rows[unit].combat) / 10 for unit, number in ships.items())
        return float((fire * (sum(ships.values()) + total(ships, HURT))) ** 0.5)

    def resistance(self, system: str) -> float:
        game = self.game
        guns = sum(
            game.worlds[planet].units[Unit.PDS]
            for other in game.others(self.seat)
            for planet in batteries(game, other, system)
        )
        enemies = galaxy.enemies(game, system, self.seat)
        return 0.35 * guns + sum(self.strength(galaxy.fleet(game, system, other)) for other in enemies)

    def troops_needed(self, planet: str) -> int:
        world = self.game.worlds[planet]
        defenders = world.units.get(Unit.TROOP, 0) + world.locals
        return (2 if world.biohazard else 1) + ceil(1.5 * defenders + 0.6 * world.units.get(Unit.PDS, 0))

    def worth(self, planet: str) -> float:
        game, world = self.game, self.game.worlds[planet]
        resources, influence = money.worth(game, planet)
        value = 3 + resources + influence / 2
        if game.pack.planet[planet].specialty:
            value += 1
        if planet == MECATOL:
            value += 2
        if world.owner is not None and world.owner in agreements.partners(game, self.seat):
            value /= 3
        if world.system == game.players[self.seat].home:
            value += 30
        return value

    def wanted(self, system: str) -> list[str]:
        """The planets there that the seat could take, the best for the fewest troops first."""
        game, action = self.game, Activation(seat=self.seat, system=system)
        free = (name for name in galaxy.planets_in(game, system) if game.worlds[name].owner != self.seat)
        open_ = (name for name in free if not game.worlds[name].irradiated and not why_no_landing(game, action, name))
        return sorted(open_, key=lambda name: -self.worth(name) / self.troops_needed(name))

    def spare_troops(self, origin: str) -> int:
        """Every planet keeps one, after the first round's rush."""
        game, held = self.game, galaxy.held_in(self.game, origin, self.seat)
        garrison = 1 if game.round > 1 else 0
        ashore = (max(0, game.worlds[planet].units.get(Unit.TROOP, 0) - garrison) for planet in held)
        return galaxy.fleet(game, origin, self.seat).get(Unit.TROOP, 0) + sum(ashore)

    @cached_property
    def in_range(self) -> dict[str, list[tuple[str, Force]]]:
        """For each system, the ships that could get there, by where they are."""
        game, seat = self.game, self.seat
        found: dict[str, list[tuple[str, Force]]] = {}
        for origin, force in galaxy.fleets_of(game, seat):
            speeds = {unit: routes.speed(game, seat, unit, origin) for unit in force if unit in WARSHIPS}
            if speeds and seat not in game.systems[origin].counters:
                crossable = partial(routes.is_crossable, game, seat, origin=origin)
                for system, steps in routes.distances(game, seat, origin, crossable, max(speeds.values())).items():
                    if ships := {unit: force[unit] for unit, speed in speeds.items() if speed >= steps > 0}:
                        found.setdefault(system, []).append((origin, ships))
        return found

    def _room(self, ships: Force) -> int:
        return fleets.homeless(self.game, self.seat, ships)[1]

    def gain(self, system: str) -> float:
        """What activating a system to move in is worth."""
        game = self.game
        coming = self.in_range.get(system, [])
        force = dict(galaxy.fleet(game, system, self.seat))
        troops = force.get(Unit.TROOP, 0)
        for origin, ships in coming:
            force = plus(force, ships)
            troops += min(self._room(ships), self.spare_troops(origin))
        crowding = min(1.0, fleets.fleet_cap(game, self.seat, system) / max(1, total(force, WARSHIPS)))
        resistance = self.resistance(system)
        if resistance and self.strength(force) * crowding < _MARGIN * resistance:
            return 0
        value = 0.0
        for planet in self.wanted(system):
            if troops >= (needed := self.troops_needed(planet)):
                value += self.worth(planet)
                troops -= needed
        besieged = galaxy.enemies(game, system, self.seat) and galaxy.on_planets(game, system, self.seat, Unit.DOCK)
        if besieged:
            value += 6
        return value or self._staging(system, troops)

    def _staging(self, system: str, troops: int) -> float:
        """Carrying troops to where they will be next to something worth taking."""
        game = self.game
        if troops < 2 or not self.in_range.get(system) or galaxy.fleet(game, system, self.seat).get(Unit.TROOP):
            return 0
        near = (planet for neighbour in galaxy.linked(game, self.seat, system) for planet in self.wanted(neighbour))
        return min(2.5, sum(self.worth(planet) for planet in near if self.troops_needed(planet) <= troops) / 6)

    def targets(self) -> list[tuple[float, str]]:
        game = self.game
        places = dict.fromkeys((*self.in_range, *(system for system, _ in galaxy.fleets_of(game, self.seat))))
        return [(self.gain(system), system) for system in places if not why_closed(game, self.seat, system)]

    def moves(self, system: str) -> Iterator[Move]:
        """The next ships to send, if any more are needed."""
        game, seat = self.game, self.seat
        there = galaxy.fleet(game, system, seat)
        places = fleets.fleet_cap(game, seat, system) - total(there, WARSHIPS)
        if places <= 0:
            return
        wanted = self.wanted(system)
        docked = galaxy.on_planets(game, system, seat, Unit.DOCK)
        needed = sum(map(self.troops_needed, wanted))
        if not wanted and not docked:
            needed = 2
        short = needed - there.get(Unit.TROOP, 0)
        resistance = self.resistance(system)
        outgunned = resistance and self.strength(there) < 2 * _MARGIN * resistance
        able_at = dict(self.in_range.get(system, ()))
        for origin in sorted(able_at, key=lambda start: -min(self._room(able_at[start]), self.spare_troops(start))):
            able = able_at[origin]
            hulls = sorted((unit for unit, number in able.items() for _ in range(number)), key=self._usefulness)
            carrier = next((unit for unit in hulls if game.pack.unit[unit].capacity), None)
            if carrier and short > 0 and self.spare_troops(origin):
                yield from self._sail(origin, system, [carrier], short)
            elif carrier and docked and not wanted and not self.spare_troops(origin) and places > 1:
                yield from self._sail(origin, system, [carrier], 0)
            if outgunned and (escorts := [unit for unit in hulls if unit is not Unit.CARRIER][:places]):
                yield from self._sail(origin, system, escorts, 0)

    def _usefulness(self, unit: Unit) -> int:
        return -self.game.pack.unit[unit].cost

    def _sail(self, origin: str, system: str, hulls: Sequence[Unit], short: int) -> Iterator[Move]:
        ships: Force = {}
        for unit in hulls:
            ships = plus(ships, {unit: 1})
        here = Voyage(self.game, self.seat, origin, system).force
        room = self._room(ships)
        carriers = sum(number for unit, number in here.items() if self.game.pack.unit[unit].capacity)
        # A second carrier in the same system will want its share.
        share = max(short, ceil(self.spare_troops(origin) / max(1, carriers)))
        troops = min(room, self.spare_troops(origin), share) if short else 0
        fighters = min(room - troops, here.get(Unit.FIGHTER, 0))
        for carried in (fighters, 0):
            cargo = {
                f"any//{unit}": number for unit, number in ((Unit.TROOP, troops), (Unit.FIGHTER, carried)) if number
            }
            yield Move(action="move", values={"from": origin, "ships": as_amounts(ships), "cargo": cargo})

    def landings(self, action: Activation) -> Iterator[Move]:
        game, system = self.game, action.system
        sent = sum(landing.units.get(Unit.TROOP, 0) for landing in action.landings.values())
        aboard = galaxy.fleet(game, system, self.seat).get(Unit.TROOP, 0) - sent
        left = [planet for planet in self.wanted(system) if planet not in action.landings]
        for planet in left:
            if aboard >= (needed := self.troops_needed(planet)):
                contested = game.worlds[planet].owner is not None or planet == MECATOL
                others = sum(self.troops_needed(other) for other in left if other != planet)
                troops = max(needed, aboard - others) if contested else needed
                yield move("land", planet=planet, units={Unit.TROOP.value: troops})
