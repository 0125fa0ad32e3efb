"""What the smart player's rivals could bring against each system, and what it keeps back in answer."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from rulesets.kernel import Seat
from rulesets.ti3.computer.campaign import Campaign
from rulesets.ti3.computer.smart.goals import Goals
from rulesets.ti3.content.hexes import CENTRE, distance
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import Force, Unit, only, plus
from rulesets.ti3.rules import galaxy, routes
from rulesets.ti3.state import Ti3


@dataclass
class Threats:
    game: Ti3
    seat: Seat
    goals: Goals

    @cached_property
    def _reach(self) -> dict[str, list[tuple[float, int]]]:
        """By system, each rival's strength and troops. Counters are ignored, since they are gone next round."""
        game = self.game
        found: dict[str, list[tuple[float, int]]] = {}
        for rival in game.others(self.seat):
            ships: dict[str, Force] = {}
            troops: Counter[str] = Counter()
            for origin, force in galaxy.fleets_of(game, rival):
                speed = max(routes.speed(game, rival, unit, origin) for unit in force)
                room = sum(game.pack.unit[unit].capacity * number for unit, number in force.items())
                aboard = min(room, force.get(Unit.TROOP, 0) + galaxy.on_planets(game, origin, rival, Unit.TROOP))
                carrying = routes.speed(game, rival, Unit.CARRIER, origin)
                for system in game.systems:
                    if (steps := distance(origin, system)) <= speed:
                        fast = [unit for unit in force if routes.speed(game, rival, unit, origin) >= steps]
                        coming = force if steps <= carrying else only(force, fast)
                        ships[system] = plus(ships.get(system, {}), coming)
                        troops[system] += aboard if steps <= carrying else 0
            trust = 0.5 if self.goals.keeps_peace_with(rival) else 1
            for system, force in ships.items():
                strength = Campaign(game, rival).strength(force)
                found.setdefault(system, []).append((trust * strength, round(trust * troops[system])))
        return found

    def strength(self, system: str) -> float:
        return max((strength for strength, _ in self._reach.get(system, ())), default=0)

    def troops(self, system: str) -> int:
        return max((troops for _, troops in self._reach.get(system, ())), default=0)

    def garrison(self, system: str) -> int:
        """The ground forces that should stay on its planets there."""
        game = self.game
        held = galaxy.held_in(game, system, self.seat)
        if not held:
            return 0
        if system == CENTRE:
            return max(3, self.goals.needs("mecatol_troops"))
        if system == game.players[self.seat].home:
            return len(held) * min(3, ceil(self.troops(system) * 0.7)) or (1 if game.round > 2 else 0)
        return len(held) if self.troops(system) or game.has(self.seat, Trait.GARRISONS) else 0

    def needs_guard(self, system: str) -> bool:
        """Whether the warships there should stay."""
        game, goals = self.game, self.goals
        if system == CENTRE and galaxy.held_in(game, system, self.seat):
            return bool(goals.needs("mecatol_dreadnoughts") or goals.needs("mecatol_ships"))
        if galaxy.tile(game, system).wormhole and goals.needs("gates"):
            return True
        exposed = self.troops(system) > galaxy.on_planets(game, system, self.seat, Unit.TROOP)
        return system == game.players[self.seat].home and exposed
