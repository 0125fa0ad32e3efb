"""The board as the smart computer player reads it: what each place is worth, and what the enemy can do next."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from rulesets.fsw4.computer.estimates import Force, estimator
from rulesets.fsw4.computer.weights import Weights
from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.rows import FIGHTER, LOADED
from rulesets.fsw4.pieces import Piece
from rulesets.fsw4.rules.dice import Stance
from rulesets.fsw4.rules.position import Position
from rulesets.fsw4.rules.survey import distances

_HORIZON = 4
"""Income further off than this many turns is not counted on."""
_NEW_SHIPS = [(5, 12)] * 2
"""What an enemy yard is expected to add to an attack."""
_FADING = 0.6
"""How much of a place's pull is felt one move further off."""
_YARD_GUARDS = 2
_WITHOUT_TROOPS = 0.4
_LOST_BEFORE_A_RETREAT = 2


class Theatre:
    """`mine` follows the orders as they are planned. Nobody else's pieces change until dice are rolled."""

    def __init__(self, position: Position, weights: Weights, spoken_for: Collection[str] = ()) -> None:
        game = position.game
        self.position, self.weights, self.spoken_for = position, weights, spoken_for
        self.chart, self.faction, self.allies = position.chart, position.faction, game.allies(position.faction)
        self.turns_left = game.options.rounds - game.round
        self.stats = {name: (unit.cost, unit.die) for name, unit in game.pack.unit.items()}
        self.kinds = {name: unit.kind for name, unit in game.pack.unit.items()}
        self.estimator = estimator(Stance.of(game.options, attacking=True), Stance.of(game.options, attacking=False))
        self.purses = list(position.board.purses)
        self.mine: dict[str, list[Piece]] = defaultdict(list)
        self.allied: dict[str, list[Piece]] = {}
        self.enemies: dict[str, list[Piece]] = {}
        for place, pieces in position.board.forces.items():
            if pieces[0].faction not in self.allies:
                self.enemies[place] = pieces
                continue
            self.mine[place] = [piece for piece in pieces if piece.faction is self.faction]
            if len(self.mine[place]) < len(pieces):
                self.allied[place] = [piece for piece in pieces if piece.faction is not self.faction]
        self.wanted = {name: None for name in self.chart.systems if not self._is_ours(name)}
        """The systems that the side does not hold, in the map's order."""
        self._threats: dict[str, list[Force]] = {}
        self._besiegers: dict[str, list[Force]] = {}

    def _is_ours(self, system: str) -> bool:
        if system in self.enemies:
            return False
        return bool(self.mine.get(system)) or system in self.allied or self.is_home(system)

    def is_home(self, system: str) -> bool:
        return self.chart.systems[system].home in self.allies

    def force(self, pieces: Iterable[Piece]) -> Force:
        return tuple(sorted([self.stats[piece.unit] for piece in pieces]))

    def cheapest_first(self, pieces: Iterable[Piece]) -> list[Piece]:
        """Of like pieces, one that has moved comes first, as it does when an order names them."""
        return sorted(pieces, key=lambda piece: (self.stats[piece.unit], piece.unit, not piece.moved))

    def has_yard(self, pieces: Iterable[Piece]) -> bool:
        return any(self.kinds[piece.unit] == "installation" for piece in pieces)

    def clear(self, areas: Iterable[str]) -> list[str]:
        return [area for area in areas if area not in self.enemies]

    def ships(self, area: str) -> list[Piece]:
        """Those that can still act. A Loaded Carrier is kept for its Fortress, and Fighters go with their Carriers."""
        return [ship for ship in self.mine[area] if not ship.acted and ship.unit not in (FIGHTER, LOADED)]

    def troops(self, system: str) -> list[Piece]:
        return [piece for piece in self.mine[system] if self.kinds[piece.unit] == "surface"]

    def spare_troops(self, system: str) -> list[Piece]:
        """Those that can leave without giving the system away, cheapest first."""
        if not self.mine[system]:
            return []
        troops = self.troops(system)
        free = self.cheapest_first(troop for troop in troops if not troop.moved)
        has_yard = len(troops) < len(self.mine[system])
        if self.threatened(system):
            needed = _YARD_GUARDS if has_yard else 1
        else:
            needed = 0 if self.is_home(system) or (has_yard and self.faction is Faction.ALIENS) else 1
        return free[max(0, needed - (len(troops) - len(free))) :]

    def worth(self, system: str) -> float:
        value = self.chart.systems[system].value
        return self.weights.point + value * (self.weights.income * min(self.turns_left, _HORIZON) + 0.05)

    def prize(self, system: str) -> float:
        """What taking a system changes between the sides."""
        is_theirs = system in self.enemies or self.chart.systems[system].home is not None
        return self.worth(system) * (2 if is_theirs else 1)

    @cached_property
    def _raiders(self) -> list[dict[str, list[tuple[int, int]]]]:
        """By area, the ships of each enemy that has another turn, and those that it could launch."""
        order = self.position.game.order
        to_come = order if self.turns_left else order[order.index(self.faction) :]
        fleets: dict[Faction, dict[str, list[tuple[int, int]]]] = {faction: defaultdict(list) for faction in to_come}
        for place, pieces in self.enemies.items():
            if place in self.chart.areas:
                for ship in pieces:
                    if ship.faction in fleets:
                        fleets[ship.faction][place].append(self.stats[ship.unit])
            elif pieces[0].faction in fleets and self.has_yard(pieces):
                berths = [area for area in self.chart.systems[place].borders if not self.position.board.at(area)]
                for berth in berths[:1]:
                    fleets[pieces[0].faction][berth] += _NEW_SHIPS
        return [fleet for fleet in fleets.values() if fleet]

    @cached_property
    def material(self) -> float:
        """What a dollar's worth of units still counts for, since they do not score."""
        return min(1, 0.1 + self.turns_left / 3) if self.turns_left or self._raiders else 0

    def is_contested(self, area: str) -> bool:
        return bool(self.threats(area)) or any(area in fleet for fleet in self._raiders)

    def threats(self, area: str) -> list[Force]:
        """What each enemy could send against an area before this faction's next turn."""
        if area not in self._threats:
            nearby = self.chart.adjacent[area]
            reach = ([ship for near in nearby if near in fleet for ship in fleet[near]] for fleet in self._raiders)
            self._threats[area] = [tuple(sorted(ships)) for ships in reach if ships]
        return self._threats[area]

    def _sieges(self, system: str) -> list[Force]:
        """What each enemy could bombard a system with."""
        if system not in self._besiegers:
            borders = self.chart.systems[system].borders
            nearby = {near for area in borders for near in self.chart.adjacent[area]}
            reach = ([ship for near in nearby & fleet.keys() for ship in fleet[near]] for fleet in self._raiders)
            self._besiegers[system] = [tuple(sorted(ships)) for ships in reach if ships]
        return self._besiegers[system]

    def threatened(self, system: str) -> bool:
        return bool(self._sieges(system))

    def peril(self, system: str, garrison: list[Piece]) -> float:
        """The chance that the strongest enemy in reach would destroy a garrison, if it tried."""
        force = self.force(garrison)
        return max((self.estimator.chance(siege, force) for siege in self._sieges(system)), default=0)

    def outlook(self, area: str, ships: list[Piece]) -> tuple[float, float]:
        """The chance that ships and their allies hold an area, and what they would lose there if they did not."""
        threats = self.threats(area)
        if not threats:
            return 1, 0
        force = self.force(ships + self.allied.get(area, []))
        driven_out = max(self.estimator.chance(threat, force) for threat in threats)
        return 1 - driven_out, self.material * self.weights.exposure * toll(force)

    def exposure(self, area: str, ships: list[Piece]) -> float:
        holds, loss = self.outlook(area, ships)
        return (1 - holds) * loss

    def to_front(self, *, undefended: bool = False) -> dict[str, int]:
        """How many crossings troops need, from each system, to land on one that is wanted."""
        closed = self.allied.keys() | self.enemies.keys()
        targets = [system for system in self.wanted if not (undefended and system in self.enemies)]
        return distances(targets, lambda system: [near for near in self.chart.across[system] if near not in closed])

    def lure(self, system: str) -> float:
        """Ships alone gain little at a system that only a landing would change."""
        home = self.chart.systems[system].home
        yields_to_ships = system in self.enemies and (home is None or home in self.allies)
        if yields_to_ships or any(map(self.spare_troops, self.chart.across[system])):
            return self.prize(system)
        if not self.turns_left:
            return 0
        return self.prize(system) * (_WITHOUT_TROOPS if system in self.enemies else _WITHOUT_TROOPS**2)

    def pull(self) -> dict[str, float]:
        """For each area, the worth of what ships could take from there, or from nearby."""
        pull = dict.fromkeys(self.chart.areas, 0.0)
        for system in self.wanted:
            lure = self.lure(system)
            for area in self.chart.systems[system].borders:
                pull[area] += lure
        queue = sorted((area for area in pull if pull[area]), key=lambda area: -pull[area])
        for area in queue:
            for near in self.chart.adjacent[area]:
                if pull[near] < pull[area] * _FADING:
                    pull[near] = pull[area] * _FADING
                    queue.append(near)
        return pull


def toll(force: Force) -> int:
    """The most that a fleet loses if it retreats after the first roll."""
    return sum(cost for cost, _ in force[:_LOST_BEFORE_A_RETREAT])
