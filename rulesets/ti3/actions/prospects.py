"""What a counter would buy in each system: whether it may be activated, what could get there, and what is at stake."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from rulesets.kernel import Option, Seat, counted, listed, who
from rulesets.ti3.actions.voyage import RoundTrip
from rulesets.ti3.actions.yard import Yard
from rulesets.ti3.combat.cannon import batteries
from rulesets.ti3.combat.exploration import unexplored_in
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import HURT, SHIPS, WHOLE, Unit, only, shown
from rulesets.ti3.rules import agreements, fleets, galaxy, money, routes
from rulesets.ti3.rules.planets import domain_note
from rulesets.ti3.state import Ti3


def toll(game: Ti3, seat: Seat, system: str) -> str:
    """The law by which activating here must be paid for, if any."""
    owners = (game.worlds[planet].owner for planet in galaxy.planets_in(game, system))
    return game.cause(seat, Trait.TOLL) if any(owner not in (None, seat) for owner in owners) else ""


def why_closed(game: Ti3, seat: Seat, system: str) -> str:
    if not galaxy.is_open(game, system):
        return f"{galaxy.named(game, system)} can never be activated."
    if seat in game.systems[system].counters:
        return f"You have already activated {galaxy.named(game, system)} this round."
    if not game.lasting:
        return ""
    ban = game.cause(seat, Trait.CLOSED, system)
    for other in sorted(galaxy.occupants(game, system) - {seat}):
        ban = ban or game.cause(seat, Trait.PEACE, str(other))
        if not ban and galaxy.has_ships(game, system, other):
            ban = game.cause(seat, Trait.TRUCE)
    if ban:
        return f"{ban} bars you from {galaxy.named(game, system)}."
    if (law := toll(game, seat, system)) and not (game.players[seat].goods or money.ready_planets(game, seat)):
        return f"You have no trade good or planet to pay {law} with."
    return ""


@dataclass
class Reach:
    """How many of a seat's ships could get to a system, and roughly how many ground forces with them."""

    ships: int = 0
    troops: int = 0
    covered: bool = False
    """By another player's PDS."""


def reach_of(game: Ti3, seat: Seat) -> dict[str, Reach]:
    found = {system: Reach() for system in game.systems}
    for world in game.worlds.values():
        if world.owner is not None and world.owner != seat and Unit.PDS in world.units:
            far = galaxy.beside(game, world.system) if game.has(world.owner, Trait.PDS_RANGE) else ()
            for system in (world.system, *far):
                found[system].covered = True
    for origin, force in galaxy.fleets_of(game, seat):
        speeds = {unit: routes.speed(game, seat, unit, origin) for unit in force if unit in SHIPS}
        if seat in game.systems[origin].counters or not any(speeds.values()):
            continue
        troops = force.get(Unit.TROOP, 0) + galaxy.on_planets(game, origin, seat, Unit.TROOP)
        crossable = partial(routes.is_crossable, game, seat, origin=origin)
        for system, steps in routes.distances(game, seat, origin, crossable, max(speeds.values())).items():
            going = [unit for unit, speed in speeds.items() if speed >= steps > 0]
            room = sum(game.pack.unit[unit].capacity * force[unit] for unit in going)
            found[system].ships += sum(force[unit] for unit in going)
            found[system].troops += min(room, troops)
    return found


def valued(game: Ti3, planet: str) -> str:
    resources, influence = money.worth(game, planet)
    return f"{planet} {resources}/{influence}"


@dataclass
class Prospect:
    game: Ti3
    seat: Seat
    system: str
    reach: Reach

    @cached_property
    def closed(self) -> str:
        return why_closed(self.game, self.seat, self.system)

    @cached_property
    def prizes(self) -> list[str]:
        """The planets here that are not the seat's."""
        planets = galaxy.planets_in(self.game, self.system)
        return [planet for planet in planets if self.game.worlds[planet].owner != self.seat]

    @cached_property
    def enemies(self) -> list[Seat]:
        return galaxy.enemies(self.game, self.system, self.seat)

    @cached_property
    def yard(self) -> Yard:
        return Yard(self.game, self.seat, self.system)

    @cached_property
    def can_build(self) -> bool:
        return bool(galaxy.held_in(self.game, self.system, self.seat) and self.yard.options)

    @cached_property
    def can_act_in_place(self) -> bool:
        """Whether units that are already there have something to fire at, or somewhere to land."""
        game, seat, system = self.game, self.seat, self.system
        fleet, planets = galaxy.fleet(game, system, seat), galaxy.planets_in(game, system)
        if self.enemies and (fleet or batteries(game, seat, system)):
            return True
        if fleet and RoundTrip(game, seat, system, system).able:
            return True
        if not (fleet and planets):
            return False
        if unexplored_in(game, system) and only(fleet, (Unit.FIGHTER, *HURT, *WHOLE)):
            return True
        leaders = any(leader.place in (system, *planets) for leader in game.players[seat].leaders)
        aboard = Unit.TROOP in fleet or Unit.PDS in fleet
        ferry = len(planets) > 1 and galaxy.held_in(game, system, seat)
        defended = any(game.worlds[planet].owner is not None for planet in self.prizes)
        return bool(aboard or leaders or ferry or defended)

    @property
    def is_worth_a_counter(self) -> bool:
        return bool(self.reach.ships) or self.can_build or self.can_act_in_place

    @property
    def appeal(self) -> int:
        """How often the random player tries it."""
        game, seat, system = self.game, self.seat, self.system
        appeal = 1 if galaxy.held_in(game, system, seat) else 0
        if galaxy.on_planets(game, system, seat, Unit.DOCK):
            appeal += 6
        if self.reach.ships:
            appeal += 4 if self.enemies else 1
        if self.reach.troops:
            appeal += 5 * len(self.prizes)
        return appeal

    def rank(self) -> tuple[int, ...]:
        """The greatest leads the menu: planets that troops can reach, then docks, then whatever else ships can."""
        troops = self.reach.troops or Unit.TROOP in galaxy.fleet(self.game, self.system, self.seat)
        takeable = bool(self.prizes and troops)
        undefended = takeable and not galaxy.occupants(self.game, self.system) - {self.seat}
        value = sum(sum(money.worth(self.game, planet)) for planet in self.prizes)
        return takeable, undefended, self.can_build, self.is_worth_a_counter, value

    def option(self) -> Option:
        return galaxy.system_option(self.game, self.system, "; ".join(self._notes()), self.closed)

    def _notes(self) -> Iterator[str]:
        game, seat, system = self.game, self.seat, self.system
        if self.prizes:
            yield ", ".join(map(self._prize, self.prizes))
        if self.reach.ships:
            troopless = ", but no troops" if self.prizes and not self.reach.troops else ""
            yield f"{counted(self.reach.ships, 'ship')} in range{troopless}"
        if self.can_build:
            yield f"build with {self.yard.purse.total} to spend" if self.yard.docks else "room for a space dock"
        if not self.is_worth_a_counter:
            yield "out of reach" if seat not in galaxy.occupants(game, system) else "nothing to do here"
        elif pinned := fleets.warships(game, system, seat):
            yield f"pins your {counted(pinned, 'ship')} here"
        yield from self.dangers()
        for enemy in self.enemies:
            yield f"{game.players[enemy].race} has {shown(galaxy.fleet(game, system, enemy))}"

    def dangers(self) -> Iterator[str]:
        game, seat = self.game, self.seat
        owners = {game.worlds[planet].owner for planet in self.prizes}
        if owners.union(self.enemies).intersection(agreements.partners(game, seat)):
            yield "your trade partner"
        if notes := [note for planet in self.prizes if (note := domain_note(game.worlds[planet]))]:
            yield listed(dict.fromkeys(notes))
        if self.reach.covered:
            yield "under enemy PDS"
        if law := toll(game, seat, self.system):
            yield f"{law} takes a toll"

    def _prize(self, planet: str) -> str:
        owner = self.game.worlds[planet].owner
        return valued(self.game, planet) + ("" if owner is None else f" ({self.game.players[owner].race})")

    def warning(self) -> str:
        game, seat = self.game, self.seat
        if not self.is_worth_a_counter:
            return f"{self._why_pointless()} The counter would be spent for nothing."
        partners = [who(enemy) for enemy in self.enemies if enemy in agreements.partners(game, seat)]
        if partners and self.reach.ships:
            where = galaxy.named(game, self.system)
            return f"Moving into {where} starts a battle, which ends your trade agreement with {listed(partners)}."
        return ""

    def _why_pointless(self) -> str:
        where = galaxy.named(self.game, self.system)
        unreachable = "no ship can reach it without a card or a leader"
        if not galaxy.held_in(self.game, self.system, self.seat):
            having = "to do " if galaxy.fleet(self.game, self.system, self.seat) else ""
            return f"You have nothing {having}in {where}, and {unreachable}."
        if self.yard.docks:
            return f"You can build nothing in {where} with {self.yard.purse.total} to spend, and {unreachable}."
        return f"You have no working space dock in {where}, and {unreachable}."


def prospects(game: Ti3, seat: Seat) -> list[Prospect]:
    """Every system, in the order of the map."""
    return [Prospect(game, seat, system, reach) for system, reach in reach_of(game, seat).items()]


def best_prospects(game: Ti3, seat: Seat) -> list[Prospect]:
    """The systems that are open and worth a counter, the likeliest first."""
    found = (prospect for prospect in prospects(game, seat) if prospect.is_worth_a_counter and not prospect.closed)
    return sorted(found, key=Prospect.rank, reverse=True)
