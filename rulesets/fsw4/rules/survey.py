"""A reading of the map: where the front is, and what can be spared for it."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulesets.fsw4.content.rows import FIGHTER, LOADED
from rulesets.fsw4.pieces import Piece
from rulesets.fsw4.rules.dice import Stance
from rulesets.fsw4.rules.odds import attacker_wins
from rulesets.fsw4.rules.position import Position, holder

FAR = 99
_MOST_COUNTED = 14
"""Larger forces are scaled down before their odds are worked out, which would otherwise take seconds."""


def distances(starts: Iterable[str], links: Callable[[str], Iterable[str]]) -> dict[str, int]:
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for place in queue:
        for near in links(place):
            if near not in found:
                found[near] = found[place] + 1
                queue.append(near)
    return found


@dataclass
class Survey:
    """`spoken_for` are the targets of attacks that are already queued."""

    position: Position
    spoken_for: Collection[str]

    @cached_property
    def hostile(self) -> dict[str, list[Piece]]:
        position = self.position
        enemies = {place: position.enemies(place) for place in position.board.forces}
        return {place: pieces for place, pieces in enemies.items() if pieces}

    @cached_property
    def mine(self) -> dict[str, list[Piece]]:
        """Best die first."""
        found: dict[str, list[Piece]] = {}
        for place, piece in self.position.board.everywhere(self.position.faction):
            found.setdefault(place, []).append(piece)
        return {place: sorted(pieces, key=lambda piece: -self.die(piece)) for place, pieces in found.items()}

    def die(self, piece: Piece) -> int:
        return self.position.unit(piece.unit).die

    @cached_property
    def wanted(self) -> list[str]:
        """The systems that the side does not hold."""
        own = self.position
        return [system for system in own.chart.systems if not own.friendly(holder(own.game, own.board, system))]

    @cached_property
    def to_front(self) -> dict[str, int]:
        """How many crossings troops need, from each system, to land on one that is wanted."""
        return distances(
            self.wanted, lambda system: filter(self.position.open_to_me, self.position.chart.across[system])
        )

    @cached_property
    def to_work(self) -> dict[str, int]:
        """How many moves ships need, from each area, to reach troops that are waiting to cross."""
        chart = self.position.chart
        manned = {system for system, pieces in self.mine.items() if system in chart.systems and len(pieces) > 1}
        nearest = min((self.to_front.get(system, FAR) for system in manned), default=FAR)
        ports = [
            area
            for area, systems in chart.bordering.items()
            if any(system in manned and self.to_front.get(system) == nearest for system in systems)
            and any(self.to_front.get(system, FAR) < nearest for system in systems)
        ]
        ports = ports or [area for system in self.wanted for area in chart.systems[system].borders]
        return distances(ports, chart.adjacent.__getitem__)

    def best_berth(self, berths: Iterable[str]) -> str | None:
        return min(berths, key=lambda berth: self.to_work.get(berth, FAR), default=None)

    @cached_property
    def troops(self) -> dict[str, list[Piece]]:
        """Those that can still be conveyed, less a garrison wherever one is needed."""
        own, spare = self.position, {}
        for system in self.mine.keys() & own.chart.systems.keys():
            pieces = [piece for piece in self.mine[system] if own.unit(piece.unit).kind == "surface"]
            free = [piece for piece in pieces if not piece.moved]
            home = own.friendly(own.chart.systems[system].home)
            held = len(free) < len(self.mine[system] if home else pieces)
            safe = home and self.to_front.get(system, FAR) > 1
            spare[system] = free if held or safe else free[:-1]
        return spare

    @cached_property
    def ships(self) -> dict[str, list[Piece]]:
        """Those that have yet to act. A Loaded Carrier is kept for landing its Fortress."""
        return {
            area: [ship for ship in ships if not (ship.acted or ship.origin or ship.unit in (FIGHTER, LOADED))]
            for area, ships in self.mine.items()
            if area in self.position.chart.areas
        }

    @cached_property
    def engaged(self) -> list[Piece]:
        return [piece for pieces in self.mine.values() for piece in pieces if piece.origin]

    def chance(self, attackers: Sequence[Piece], target: str) -> float:
        own, defenders = self.position, self.hostile.get(target, [])
        if not attackers:
            return 0
        stride = math.ceil(max(len(attackers), len(defenders)) / _MOST_COUNTED)
        mine, theirs = (
            [own.unit(piece.unit) for piece in sorted(force, key=self.die, reverse=True)[::stride]]
            for force in (attackers, defenders)
        )
        options = own.game.options
        stances = Stance.of(options, attacking=True), Stance.of(options, attacking=False)
        return attacker_wins(mine, theirs, *stances, rolled_only=options.rolled_casualties)
