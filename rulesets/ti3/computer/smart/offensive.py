"""The smart player's tactical actions: for each system, which ships would go, and what that would be worth."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil, inf
from typing import NamedTuple

from rulesets.kernel import Move, Seat, listed, move, who
from rulesets.ti3.actions.cargo import leader_options
from rulesets.ti3.actions.landing import is_defended
from rulesets.ti3.actions.prospects import why_closed
from rulesets.ti3.actions.voyage import Voyage
from rulesets.ti3.combat import forecast
from rulesets.ti3.computer.campaign import Campaign
from rulesets.ti3.computer.smart.goals import POINT, Goals
from rulesets.ti3.computer.smart.threats import Threats
from rulesets.ti3.content.hexes import CENTRE, distance
from rulesets.ti3.content.terms import MECATOL, Rank
from rulesets.ti3.content.units import HURT, SHIPS, WARSHIPS, Force, Unit, add, as_amounts, count, only, plus, total
from rulesets.ti3.pieces import Activation
from rulesets.ti3.rules import fleets, galaxy, money
from rulesets.ti3.rules.holds import STOWED
from rulesets.ti3.rules.leaders import leaders_at
from rulesets.ti3.state import Ti3

_LEAST_CHANCE = 0.7
_FADE = 0.5
"""How much less a prize is worth for each step that is still between it and a fleet."""
_FIGHTING = (Rank.ADMIRAL, Rank.GENERAL, Rank.AGENT)


@dataclass
class Sailing:
    ships: Force = field(default_factory=dict)
    troops: int = 0


class Prize(NamedTuple):
    planet: str
    system: str
    worth: float
    troops: int
    """How many it takes."""
    resistance: float


@dataclass
class Plan:
    system: str
    sailings: dict[str, Sailing] = field(default_factory=dict)
    """By where they set out from."""
    worth: float = 0
    reason: str = ""


def _hulls(force: Force) -> list[Unit]:
    """Each warship, the heaviest first."""
    return [unit for unit in reversed(WARSHIPS) for _ in range(force.get(unit, 0))]


@dataclass
class Offensive:
    game: Ti3
    seat: Seat
    goals: Goals
    threats: Threats
    _worths: dict[str, tuple[float, str]] = field(default_factory=dict)

    @cached_property
    def campaign(self) -> Campaign:
        return Campaign(self.game, self.seat)

    def worth(self, planet: str) -> tuple[float, str]:
        """Of taking a planet, with any reason beyond its own value."""
        if planet not in self._worths:
            self._worths[planet] = self._worth(planet)
        return self._worths[planet]

    def _worth(self, planet: str) -> tuple[float, str]:
        game, world = self.game, self.game.worlds[planet]
        if world.system == game.players[self.seat].home:
            return 3 * POINT, "you score nothing until your home is yours again"
        resources, influence = money.worth(game, planet)
        own = 2.5 + max(resources, 0.7 * influence) + 0.3 * min(resources, influence)
        for_goals, objective = self.goals.of_planet(planet)
        reason = f"it brings {objective} nearer" if objective else ""
        if (owner := world.owner) is None:
            return own + for_goals, reason
        harm = own + (4 if Unit.DOCK in world.units else 0)
        if world.system == game.players[owner].home and galaxy.holds_home(game, owner):
            harm += POINT * (2 if owner == self.goals.leader else 0.7)
            reason = f"{who(owner)} cannot score without it"
        return own + for_goals + self.goals.hostility(owner) * harm, reason

    def wanted(self, system: str) -> list[str]:
        """The planets there that it would take, the best for the fewest troops first."""
        planets = [planet for planet in self.campaign.wanted(system) if not self._is_spared(planet)]
        return sorted(planets, key=lambda planet: -self.worth(planet)[0] / self.troops_needed(planet))

    def _is_spared(self, planet: str) -> bool:
        world = self.game.worlds[planet]
        is_own_home = world.system == self.game.players[self.seat].home
        is_needed = planet == MECATOL and self.goals.needs("mecatol_dock")
        return world.owner is not None and self.goals.keeps_peace_with(world.owner) and not (is_own_home or is_needed)

    def troops_needed(self, planet: str) -> int:
        world = self.game.worlds[planet]
        defenders = world.units.get(Unit.TROOP, 0) + world.locals
        return (2 if world.biohazard else 1) + ceil(1.2 * defenders + 0.6 * world.units.get(Unit.PDS, 0))

    def spare_troops(self, origin: str) -> int:
        game, seat = self.game, self.seat
        ashore = galaxy.on_planets(game, origin, seat, Unit.TROOP) - self.threats.garrison(origin)
        return galaxy.fleet(game, origin, seat).get(Unit.TROOP, 0) + max(0, ashore)

    def plans(self) -> list[Plan]:
        game = self.game
        places = dict.fromkeys((*self.campaign.in_range, *(system for system, _ in galaxy.fleets_of(game, self.seat))))
        return [self.plan(system) for system in places if not why_closed(game, self.seat, system)]

    def plan(self, system: str) -> Plan:
        """Ships that are there already count, so it can be asked again after each of its own orders."""
        game, seat = self.game, self.seat
        plan, wanted = Plan(system), self.wanted(system)
        enemies = galaxy.enemies(game, system, seat)
        is_vital = any(self.worth(planet)[0] > POINT for planet in wanted) or galaxy.held_in(game, system, seat)
        if any(map(self.goals.keeps_peace_with, enemies)) and not is_vital:
            return plan
        lacking = self.threats.garrison(system) - galaxy.on_planets(game, system, seat, Unit.TROOP)
        needed = sum(map(self.troops_needed, wanted)) + max(0, lacking)
        beyond = None if wanted else self._pull(system, inf, inf)[1]
        self._add_carriers(plan, max(needed, 2, beyond.troops) if beyond else needed)
        self._add_escorts(plan, hostile=bool(enemies or (beyond and beyond.resistance and plan.sailings)))
        self._appraise(plan, wanted, lacking)
        return plan

    def _force(self, plan: Plan) -> Force:
        """What would be in the system."""
        force = dict(galaxy.fleet(self.game, plan.system, self.seat))
        for origin, sailing in plan.sailings.items():
            force = plus(
                force, sailing.ships | {Unit.TROOP: sailing.troops, Unit.FIGHTER: self._fighters(origin, sailing)}
            )
        return force

    def _fighters(self, origin: str, sailing: Sailing) -> int:
        room = fleets.homeless(self.game, self.seat, sailing.ships)[1] - sailing.troops
        return max(0, min(room, galaxy.fleet(self.game, origin, self.seat).get(Unit.FIGHTER, 0)))

    def _places(self, plan: Plan) -> int:
        return fleets.fleet_cap(self.game, self.seat, plan.system) - total(self._force(plan), WARSHIPS)

    def _add_carriers(self, plan: Plan, needed: int) -> None:
        game, in_range = self.game, self.campaign.in_range.get(plan.system, [])
        for origin, able in sorted(in_range, key=lambda found: -self.spare_troops(found[0])):
            hulls = [unit for unit in _hulls(able) if game.pack.unit[unit].capacity]
            left = self.spare_troops(origin)
            for number, hull in enumerate(hulls):
                short = needed - self._force(plan).get(Unit.TROOP, 0)
                if short <= 0 or left <= 0 or self._places(plan) <= 0:
                    break
                # A second carrier in the same system will want its share.
                troops = min(game.pack.unit[hull].capacity, left, max(short, ceil(left / (len(hulls) - number))))
                sailing = plan.sailings.setdefault(origin, Sailing())
                add(sailing.ships, hull, 1)
                sailing.troops += troops
                left -= troops

    def _add_escorts(self, plan: Plan, *, hostile: bool) -> None:
        """Against a fleet, all that can go. Otherwise enough for what could come, from beside the carriers first."""
        game, system = self.game, plan.system
        gathering = system == CENTRE and self.threats.needs_guard(system)
        enough = 99 if hostile or gathering else self.threats.strength(system) + self.campaign.resistance(system)
        in_range = self.campaign.in_range.get(system, [])
        for origin, able in sorted(in_range, key=lambda found: found[0] not in plan.sailings):
            if self.threats.needs_guard(origin) and system != game.players[self.seat].home:
                continue
            left = plus(able, plan.sailings.get(origin, Sailing()).ships, -1)
            for unit in _hulls(left):
                is_idle = origin in plan.sailings and not any(self.game.pack.unit[hull].capacity for hull in left)
                is_wanted = is_idle or self.campaign.strength(self._force(plan)) < enough
                if unit is not Unit.CARRIER and is_wanted and self._places(plan) > 0:
                    add(plan.sailings.setdefault(origin, Sailing()).ships, unit, 1)

    def _appraise(self, plan: Plan, wanted: list[str], lacking: int) -> None:
        game, seat, system = self.game, self.seat, plan.system
        force = self._force(plan)
        chance = self._chance(system, force)
        if chance < _LEAST_CHANCE:
            plan.sailings = {}
            return
        troops, taken = force.get(Unit.TROOP, 0), []
        guns = sum(count(force, kind) for kind in HURT)
        for planet in wanted:
            is_shelled = guns and only(game.worlds[planet].units, STOWED).keys() == {Unit.TROOP}
            if troops >= (needed := self.troops_needed(planet) - (1 if is_shelled else 0)):
                taken.append(planet)
                troops -= needed
        gains = [(self.worth(planet)[0], self._taking(taken, planet)) for planet in taken]
        gains += self._other_gains(plan, force, min(troops, lacking))
        if not taken:
            gains.append(self._staging(plan, force))
        risk = (1 - chance) * fleets.cost_of(game.pack, force) + 0.3 * self.campaign.resistance(system)
        exposure = max(0.0, self.threats.strength(system) - 1.3 * self.campaign.strength(force)) if plan.sailings else 0
        plan.worth = chance * sum(gain for gain, _ in gains) - risk - min(3, exposure)
        plan.reason = max(gains)[1]
        if galaxy.enemies(game, system, seat):
            plan.reason += f", and you win the battle {chance:.0%} of the time"

    def _taking(self, taken: list[str], planet: str) -> str:
        why = self.worth(planet)[1]
        return f"You can take {listed(taken)}" + (f": {why}" if why else "")

    def _other_gains(self, plan: Plan, force: Force, reinforcements: int) -> Iterator[tuple[float, str]]:
        game, seat, system, goals = self.game, self.seat, plan.system, self.goals
        for enemy in galaxy.enemies(game, system, seat):
            yield (
                goals.hostility(enemy) * fleets.cost_of(game.pack, galaxy.fleet(game, system, enemy)),
                "You can sink a weaker fleet",
            )
            if galaxy.on_planets(game, system, seat, Unit.DOCK):
                yield 6, "It lifts the blockade of your dock"
        if reinforcements > 0:
            vital = system in (CENTRE, game.players[seat].home)
            yield reinforcements * (2 if vital else 0.5), "Your planets there need more ground forces"
        if plan.sailings and self.threats.needs_guard(system):
            present = galaxy.fleet(game, system, seat)
            if system == CENTRE or not total(present, WARSHIPS):
                yield 2 * total(plus(force, present, -1), WARSHIPS), "You need warships there"

    def _staging(self, plan: Plan, force: Force) -> tuple[float, str]:
        """Carrying troops nearer to something that they could take."""
        troops = force.get(Unit.TROOP, 0)
        origins = [origin for origin, sailing in plan.sailings.items() if sailing.troops]
        if not origins or troops < 2:
            return 0, ""
        strength = self.campaign.strength(force)
        there, prize = self._pull(plan.system, troops, strength)
        here = max(self._pull(origin, troops, strength)[0] for origin in origins)
        if prize is None or there <= here:
            return 0, ""
        return there - 0.6 * here, f"It brings your troops nearer to {prize.planet}"

    def _pull(self, system: str, troops: float, strength: float) -> tuple[float, Prize | None]:
        """The prize that draws such a fleet on from a system most strongly."""
        pulls = [
            (prize.worth * _FADE**steps, prize)
            for prize in self._prizes
            if prize.troops <= troops and prize.resistance < strength and (steps := distance(system, prize.system))
        ]
        return max(pulls, default=(0, None))

    @cached_property
    def _prizes(self) -> list[Prize]:
        """The planets that are near enough to aim for, and that no fleet is already placed to take."""
        game = self.game
        bases = [system for system, _ in galaxy.fleets_of(game, self.seat)]
        near = [system for system in game.systems if any(distance(system, base) <= 3 for base in bases)]
        prizes = (
            Prize(planet, system, self.worth(planet)[0], self.troops_needed(planet), self.campaign.resistance(system))
            for system in near
            for planet in self.wanted(system)
        )
        return [prize for prize in prizes if not self._is_covered(prize)]

    def _is_covered(self, prize: Prize) -> bool:
        return any(
            distance(system, prize.system) == 1
            and force.get(Unit.TROOP, 0) >= prize.troops
            and self.campaign.strength(force) > 1.3 * prize.resistance
            for system, force in galaxy.fleets_of(self.game, self.seat)
        )

    def _chance(self, system: str, force: Force) -> float:
        game, seat = self.game, self.seat
        enemies = galaxy.enemies(game, system, seat)
        if not enemies:
            return 1 if self.campaign.resistance(system) < 1.5 * self.campaign.strength(force) + 0.01 else 0
        lead = self.campaign.strength(force) / self.campaign.resistance(system)
        if lead < 0.9 or forecast.is_too_large(only(force, SHIPS), only(galaxy.fleet(game, system, enemies[0]), SHIPS)):
            return 0.9 if lead > 1.4 else 0
        return forecast.attack_odds(game, seat, system, force, [], pds=True).attacker_wins

    def orders(self, plan: Plan) -> Iterator[Move]:
        """Each sailing, and in case it is refused or would strand something, the same with less aboard."""
        for origin, sailing in plan.sailings.items():
            quay = Voyage(self.game, self.seat, origin, plan.system).quay({})
            is_safe = total(sailing.ships, WARSHIPS) > 1 or not self.threats.strength(plan.system)
            leaders = [leader for leader in quay.leaders() if leader.rank in _FIGHTING and is_safe]
            if not sailing.troops:
                leaders = [leader for leader in leaders if leader.rank is Rank.ADMIRAL]
            party = {option.value: option.limit for option in leader_options(leaders)}
            troops = {f"any//{Unit.TROOP}": sailing.troops} if sailing.troops else {}
            fighters = {f"any//{Unit.FIGHTER}": number} if (number := self._fighters(origin, sailing)) else {}
            for cargo in (troops | fighters | party, troops | party, troops, {}):
                values = {"from": origin, "ships": as_amounts(sailing.ships), "cargo": cargo}
                yield Move(action="move", values=values)

    def landings(self, action: Activation) -> Iterator[tuple[Move, str]]:
        game, seat, system = self.game, self.seat, action.system
        sent = sum(landing.units.get(Unit.TROOP, 0) for landing in action.landings.values())
        aboard = galaxy.fleet(game, system, seat).get(Unit.TROOP, 0) - sent
        left = [planet for planet in self.wanted(system) if planet not in action.landings]
        for planet in left:
            others = sum(self.troops_needed(other) for other in left if other != planet)
            defended = is_defended(game.worlds[planet], seat) and self.troops_needed(planet) > 1
            troops = max(self.troops_needed(planet), aboard - others) if defended or planet == MECATOL else 1
            if aboard and (chance := self._invasion_chance(planet, min(troops, aboard))) >= 0.55:
                helpers = [leader for leader in leaders_at(game, seat, system) if leader.rank in _FIGHTING[1:]]
                party = {option.value: option.limit for option in leader_options(helpers)} if defended else {}
                reason = f"You take {planet} {chance:.0%} of the time." if defended else f"Nobody defends {planet}."
                for extra in (party, {}):
                    yield move("land", planet=planet, units={Unit.TROOP.value: min(troops, aboard), **extra}), reason
        held = galaxy.held_in(game, system, seat)
        lacking = self.threats.garrison(system) - galaxy.on_planets(game, system, seat, Unit.TROOP)
        if aboard and lacking > 0:
            weakest = min(held, key=lambda planet: game.worlds[planet].units.get(Unit.TROOP, 0))
            troops = min(aboard, ceil(lacking / len(held)))
            yield move("land", planet=weakest, units={Unit.TROOP.value: troops}), f"{weakest} needs a garrison."

    def _invasion_chance(self, planet: str, troops: int) -> float:
        game, seat, world = self.game, self.seat, self.game.worlds[planet]
        if self.troops_needed(planet) == 1:
            return 1
        guns = forecast.able_guns(game, seat, planet, galaxy.fleet(game, world.system, seat))
        ranks = [leader.rank for leader in leaders_at(game, seat, world.system)]
        invaders = forecast.Invaders({Unit.TROOP: min(troops, 24)}, ranks, guns)
        return forecast.invasion_odds(game, seat, planet, invaders).attacker_wins
