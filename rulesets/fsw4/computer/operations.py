"""The ways to take something this turn, each valued by what it should win, cost and leave open to the enemy's reply."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from rulesets.fsw4.computer.estimates import Force
from rulesets.fsw4.computer.orders import Order, convey, muster, use
from rulesets.fsw4.computer.theatre import Theatre, toll
from rulesets.fsw4.content.rows import FORTRESS, LOADED
from rulesets.fsw4.pieces import Piece
from rulesets.fsw4.rules.ferries import Lift, Posted, counts
from rulesets.fsw4.rules.movement import is_spared
from rulesets.fsw4.rules.survey import FAR
from rulesets.kernel import move

_ONLY_YARD, _WORTH_WAITING = 3, 2
"""How many yards the only one is worth, and the dollars that a better site may be worth next turn."""
_CERTAIN = 0.97
"""The chance beyond which no larger force is weighed."""
_LAST_GAMBLE = 0.4
"""The least chance at which to attack in the last round, when units have no other use."""
_STILL_FREE = 0.3
"""Ships that win a battle may still act, so it takes only this much of their turn."""


class Operation(NamedTuple):
    gain: float
    ships: float
    orders: Callable[[], Iterator[Order]]
    is_attack: bool


class _Size(NamedTuple):
    gain: float
    members: list[Posted]
    exchange: float
    """How much more the enemy should lose, in dollars."""


class Staff:
    """Finds operations. It must be replaced once any order has been given."""

    def __init__(self, theatre: Theatre) -> None:
        self.theatre, self.chart, self.weights = theatre, theatre.chart, theatre.weights
        self.least_chance = self.weights.odds if theatre.turns_left else _LAST_GAMBLE
        self._pools: dict[str, list[Posted]] = {}
        self._spare: dict[str, list[Piece]] = {}

    def best(self, target: str) -> Operation | None:
        if target in self.chart.areas:
            found = self._battles(target)
        elif target in self.theatre.wanted:
            found = self._captures(target)
        else:
            return None
        return max((plan for plan in found if plan.gain > 0), key=lambda plan: plan.gain, default=None)

    def _captures(self, target: str) -> Iterator[Operation]:
        lanes = [area for area in self.theatre.clear(self.chart.systems[target].borders) if self._pool(area)]
        if not lanes:
            return
        if target not in self.theatre.enemies:
            for lane in lanes:
                yield from self._landings(target, self._lifts(target, [lane], best_first=False)[:1])
            return
        party = self._lifts(target, lanes, best_first=True)
        yield from self._landings(target, party)
        if not is_spared(self.theatre.position, target):
            ferry = min(party, key=lambda lift: self.theatre.stats[lift.ship.unit], default=None)
            yield from self._bombardments(target, lanes, None if self.theatre.is_home(target) else ferry)

    def _pool(self, area: str) -> list[Posted]:
        """The ships that could act in an area, cheapest first."""
        if area not in self._pools:
            theatre = self.theatre
            pool = [Posted(area, ship) for ship in theatre.ships(area)]
            for near in self.chart.adjacent[area]:
                if theatre.mine[near]:
                    pool += [Posted(near, ship) for ship in theatre.ships(near) if not ship.moved]
            pool.sort(key=lambda ship: (theatre.stats[ship.piece.unit], ship.place != area, ship.place, ship.piece))
            self._pools[area] = pool
        return self._pools[area]

    def _lifts(self, target: str, lanes: list[str], *, best_first: bool) -> list[Lift]:
        """Every unit that could reach a system, for as long as there are ships."""
        waiting = []
        for start in dict.fromkeys(start for lane in lanes for start in self.chart.bordering[lane]):
            if start not in self._spare:
                self._spare[start] = self.theatre.spare_troops(start)
            waiting += [Posted(start, troop) for troop in self._spare[start]]
        waiting.sort(key=lambda troop: self.theatre.stats[troop.piece.unit], reverse=best_first)
        free, party = {lane: list(self._pool(lane)) for lane in lanes}, []
        for start, troop in waiting if best_first else waiting[:1]:
            if shared := [lane for lane in lanes if free[lane] and lane in self.chart.systems[start].borders]:
                lane = max(shared, key=lambda lane: free[lane][0].place == lane)
                ship = free[lane][0]
                party.append(Lift(troop, start, lane, ship.piece, ship.place))
                for ships in free.values():
                    if ship in ships:
                        ships.remove(ship)
        return party

    def _stake(self, target: str, *, occupied: bool) -> float:
        """What it is worth to clear a system, and then to land on it or not."""
        theatre = self.theatre
        if occupied or theatre.is_home(target):
            stake = theatre.prize(target)
        else:
            stake = 0 if self.chart.systems[target].home else theatre.worth(target)
        if theatre.threatened(target):
            stake *= self.weights.insecure
        if theatre.has_yard(theatre.enemies.get(target, ())):
            stake += self.weights.yard * theatre.material
        return stake

    def _risk(self, area: str, ships: list[Posted]) -> float:
        """How much more the enemy's reply would destroy if ships came to an area."""
        coming = [ship for start, ship in ships if start != area]
        if not coming:
            return 0
        here = self.theatre.mine[area]
        return max(0.1, self.theatre.exposure(area, here + coming) - self.theatre.exposure(area, here))

    def _best_size(self, sizes: Iterable[list[Posted]], defenders: Force, stake: float, price: float) -> _Size | None:
        """Of ever larger forces, the one that gains most. `price` is what each member could have done instead."""
        theatre, best = self.theatre, None
        for members in sizes:
            force = theatre.force([piece for _, piece in members])
            if theatre.estimator.chance(force, defenders) < self.least_chance:
                continue
            chance, spent, destroyed = theatre.estimator.battle(force, defenders)
            gain = chance * stake + theatre.material * (destroyed - spent) - price * len(members)
            if best is None or gain > best.gain:
                best = _Size(gain, members, destroyed - spent)
            if chance > _CERTAIN or len(members) > len(best.members) + 1:
                break
        return best

    def _landings(self, target: str, lifts: list[Lift]) -> Iterator[Operation]:
        if not lifts:
            return
        theatre, troops = self.theatre, [Posted(lift.start, lift.troop) for lift in lifts]
        garrison, stake = theatre.force(theatre.enemies.get(target, ())), self._stake(target, occupied=True)
        sizes = (troops[:size] for size in range(1, len(troops) + 1))
        if best := self._best_size(sizes, garrison, stake, self.weights.ship_turn):
            party = lifts[: len(best.members)]
            risk = sum(self._risk(lane, ships) for lane, ships in _ships_by_lane(party).items())
            yield Operation(best.gain - risk, len(party), partial(_land, theatre, target, party), bool(garrison))

    def _bombardments(self, target: str, lanes: list[str], ferry: Lift | None) -> Iterator[Operation]:
        """`ferry` is kept back, to land a unit afterwards."""
        theatre, price = self.theatre, self.weights.ship_turn
        garrison, stake = theatre.force(theatre.enemies[target]), self._stake(target, occupied=bool(ferry))
        for lane in lanes:
            pool = list(self._pool(lane))
            if ferry and Posted(ferry.berth, ferry.ship) in pool:
                pool.remove(Posted(ferry.berth, ferry.ship))
            if best := self._best_size(_squadrons(pool), garrison, stake, price):
                gain = best.gain - self._risk(lane, best.members) - (price if ferry else 0)
                orders = partial(_bombard, theatre, target, lane, best.members, bool(ferry))
                yield Operation(gain, len(best.members) + bool(ferry), orders, True)

    def _battles(self, target: str) -> Iterator[Operation]:
        theatre = self.theatre
        if not self._pool(target):
            return
        fleet = theatre.force(theatre.enemies[target])
        value = theatre.prize if theatre.turns_left else theatre.lure
        beyond = sum(value(system) for system in self.chart.bordering[target] if system in theatre.wanted)
        stake = self.weights.opening * beyond + shielded(theatre, target)
        price = self.weights.ship_turn * _STILL_FREE
        best = self._best_size(_squadrons(self._pool(target)), fleet, stake, price)
        if best is None:
            return
        gain = best.gain - self._risk(target, best.members)
        if any(not theatre.mine[near] and near not in theatre.allied for near in self.chart.adjacent[target]):
            escaping = 1 - toll(fleet) / sum(cost for cost, _ in fleet)
            gain -= theatre.material * escaping * best.exchange
        aim = "opens the way to the systems round it" if beyond else "keeps it from your systems"
        orders = partial(
            muster, theatre, best.members, target, f"You should beat the fleet in {target}, and that {aim}."
        )
        yield Operation(gain, len(best.members) * _STILL_FREE, orders, True)


def shielded(theatre: Theatre, area: str) -> float:
    """What it is worth to keep enemy ships out of an area, for the sake of the side's systems round it."""
    ours = (system for system in theatre.chart.bordering[area] if system not in theatre.wanted)
    return theatre.weights.shield * sum(map(theatre.worth, ours)) if theatre.is_contested(area) else 0


def plantings(theatre: Theatre) -> Iterator[Order]:
    """Land each Fortress that can reach the front, or any free system if the faction has no yard."""
    chart = theatre.chart
    carriers = [Posted(area, ship) for area in chart.areas for ship in theatre.mine[area] if ship.unit == LOADED]
    for carrier in carriers:
        if carrier.piece.acted:
            continue
        to_front = theatre.to_front()
        reach = [carrier.place, *(() if carrier.piece.moved else theatre.clear(chart.adjacent[carrier.place]))]
        sites = {
            (area, system): _site_value(theatre, system, to_front)
            for area in reach
            for system in chart.bordering[area]
            if _is_site(theatre, system)
        }
        area, system = max(sites, key=sites.__getitem__, default=("", ""))
        if not system or sites[area, system] <= 0:
            continue
        reason = f"A Fortress on {system} holds it with a d20"
        reason += ", and lets you build there from your next turn." if theatre.turns_left else "."
        yield from muster(theatre, [carrier], area, reason)
        landed = next(ship for ship in reversed(theatre.mine[area]) if ship.unit == LOADED and not ship.acted)
        theatre.mine[area].remove(landed)
        theatre.mine[system].append(Piece(theatre.faction, FORTRESS, fresh=True))
        theatre.wanted.pop(system, None)
        yield Order(move("land", start=area, end=system), reason)


def _is_site(theatre: Theatre, system: str) -> bool:
    """An ally's home is left for the ally."""
    if theatre.is_home(system) and theatre.chart.systems[system].home is not theatre.faction:
        return False
    return system not in theatre.enemies and system not in theatre.allied and not theatre.has_yard(theatre.mine[system])


def _site_value(theatre: Theatre, system: str, to_front: dict[str, int]) -> float:
    """A Fortress with no troops to lose first falls to one good roll."""
    value = theatre.prize(system) if system in theatre.wanted else 0
    if not theatre.turns_left:
        return value + theatre.threatened(system)
    falls = theatre.weights.peril * theatre.peril(system, [Piece(theatre.faction, FORTRESS), *theatre.mine[system]])
    if not any(theatre.has_yard(theatre.mine[other]) for other in theatre.chart.systems):
        return (1 - falls) * (value + _ONLY_YARD * theatre.weights.yard)
    if not any(theatre.has_yard(theatre.mine[near]) for near in theatre.chart.across[system]):
        value += theatre.weights.yard / max(1, to_front.get(system, FAR)) ** 2 - _WORTH_WAITING
    return (1 - falls) * value - falls * theatre.stats[LOADED][0]


def _squadrons(pool: list[Posted]) -> Iterator[list[Posted]]:
    """Ever larger forces: the best ships to roll, and the cheapest to be lost."""
    left, squadron = list(pool), list[Posted]()
    while left:
        squadron = [*squadron, left.pop(-1 if len(squadron) in (0, 1, 3) else 0)]
        yield squadron


def _ships_by_lane(party: list[Lift]) -> dict[str, list[Posted]]:
    lanes = defaultdict(list)
    for lift in party:
        lanes[lift.area].append(Posted(lift.berth, lift.ship))
    return lanes


def _land(theatre: Theatre, target: str, party: list[Lift]) -> Iterator[Order]:
    if target in theatre.enemies:
        reason = f"Your troops should beat the garrison of {target}, and each system counts toward the win."
    else:
        reason = f"{target} is undefended, so one unit takes it, and each system counts toward the win."
    for lane, ships in _ships_by_lane(party).items():
        yield from muster(theatre, ships, lane, f"You can take {target}, but each unit needs a ship in {lane}.")
    crossings = defaultdict(list)
    for lift in party:
        crossings[lift.start, lift.area].append(lift)
    for (start, lane), lifts in crossings.items():
        troops, ferries = [lift.troop for lift in lifts], [lift.ship.unit for lift in lifts]
        yield convey(theatre, start, troops, target, via=lane, ships=ferries, reason=reason)


def _bombard(theatre: Theatre, target: str, lane: str, guns: list[Posted], landing: bool) -> Iterator[Order]:
    if landing:
        outcome = "one unit can then land and take it"
    elif theatre.is_home(target):
        outcome = "an empty home system goes back to its owner"
    elif theatre.chart.systems[target].home:
        outcome = "the enemy should lose more than you"
    else:
        outcome = "the enemy loses the system with it"
    reason = f"From {lane} your ships should destroy the garrison of {target}, and {outcome}."
    yield from muster(theatre, guns, lane, reason)
    ships = use(theatre, lane, [ship.unit for _, ship in guns], origin=lane)
    yield Order(move("bombard", start=lane, units=counts(ships), end=target), reason)
