"""How the smart computer player spends its income: on mutations, Fortresses, troops and ships."""

from collections import Counter
from collections.abc import Iterator

from rulesets.fsw4.computer.orders import Order
from rulesets.fsw4.computer.theatre import Theatre
from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.rows import CRUISER, FIGHTER, FORTRESS, HIVE, LOADED, SCORPION, SERPENT, Unit
from rulesets.fsw4.pieces import Piece
from rulesets.fsw4.rules.income import yards
from rulesets.fsw4.rules.movement import FIGHTERS_PER_CARRIER
from rulesets.fsw4.rules.mutation import COSTS
from rulesets.fsw4.rules.position import Position
from rulesets.fsw4.rules.survey import FAR
from rulesets.kernel import move

_TURNS_TO_PLANT = 2
_SAFE_ENOUGH, _MOST_ON_THE_LAST_YARD = 0.6, 0.35


class Spending:
    def __init__(self, theatre: Theatre) -> None:
        self.theatre, self.chart, self.faction = theatre, theatre.chart, theatre.faction
        self.purse_of, self.spare = theatre.position.board.purse_of, theatre.position.spare()
        self.to_front, self.pull = theatre.to_front(), theatre.pull()
        self.yards = sorted(yards(theatre.position), key=lambda yard: (self._distance(yard), -self._pull(yard), yard))
        units = theatre.position.game.pack.unit.values()
        self.catalogue = sorted(
            (unit for unit in units if unit.built_by(self.faction) and unit.name not in (FIGHTER, LOADED)),
            key=lambda unit: (unit.die, -unit.cost),
        )

    def orders(self) -> Iterator[Order]:
        if self.faction is Faction.ALIENS:
            yield from self._settle()
            yield from self._grow_hives()
            yield from self._take_wing()
        for purse in dict.fromkeys(self.purse_of[yard] for yard in self.yards if yard in self.purse_of):
            yield from self._spend([yard for yard in self.yards if self.purse_of.get(yard) == purse])

    def _distance(self, system: str) -> int:
        return self.to_front.get(system, FAR)

    def _berths(self, system: str) -> list[str]:
        """The best first."""
        return sorted(self.theatre.clear(self.chart.systems[system].borders), key=lambda area: -self.pull[area])

    def _pull(self, system: str) -> float:
        return max((self.pull[area] for area in self._berths(system)), default=0)

    def _funds(self, system: str) -> int:
        return self.theatre.purses[self.purse_of[system]] if system in self.purse_of else 0

    def _pay(self, system: str, amount: int) -> None:
        if amount:
            self.theatre.purses[self.purse_of[system]] -= amount

    def _can_mutate(self, place: str, unit: str, into: str) -> bool:
        is_there = Piece(self.faction, unit) in self.theatre.mine[place]
        return is_there and self.spare[into] > 0 and self._funds(place) >= COSTS[unit, into]

    def _mutate(self, place: str, unit: str, into: str, end: str, reason: str) -> Order:
        self._pay(place, COSTS[unit, into])
        self.spare[unit] += 1
        self.spare[into] -= 1
        self.theatre.mine[place].remove(Piece(self.faction, unit))
        self.theatre.mine[end].append(Piece(self.faction, into, fresh=True))
        self.theatre.wanted.pop(end, None)
        where = {} if end == place else {"end": end}
        return Order(move("mutate", place=place, unit=unit, into=into, **where), reason)

    def _settle(self) -> Iterator[Order]:
        """A Serpent takes an empty system that no Scorpion is near."""
        theatre = self.theatre
        for system in [system for system in theatre.wanted if system not in theatre.enemies]:
            areas = [area for area in self.chart.systems[system].borders if self._can_mutate(area, SERPENT, SCORPION)]
            if areas and not any(theatre.spare_troops(port) for area in areas for port in self.chart.bordering[area]):
                area = max(areas, key=lambda area: len(theatre.mine[area]))
                reason = f"{system} is undefended, and a Serpent that turns into a Scorpion takes it for nothing."
                yield self._mutate(area, SERPENT, SCORPION, system, reason)

    def _grow_hives(self) -> Iterator[Order]:
        theatre = self.theatre
        held = [system for system in self.chart.systems if theatre.mine[system]]
        sites = [system for system in held if not theatre.has_yard(theatre.mine[system])]
        sites.sort(key=lambda system: (-len(theatre.mine[system]), -self._pull(system)))
        needed = [system for system in sites if not self.yards or theatre.threatened(system)]
        able = [system for system in needed if self._can_mutate(system, SCORPION, HIVE)]
        for system in able[: round(theatre.weights.hives)]:
            if self._can_mutate(system, SCORPION, HIVE):
                reason = f"A Hive defends {system} with a d20, still earns its income, and can build from next turn."
                yield self._mutate(system, SCORPION, HIVE, system, reason)

    def _take_wing(self) -> Iterator[Order]:
        """Scorpions that the front does not need are the cheapest Serpents."""
        theatre = self.theatre
        for system in self.chart.systems:
            kept = 0 if self._distance(system) > 1 else round(theatre.weights.scorpions)
            for _ in theatre.spare_troops(system)[kept:]:
                if self._berths(system) and self._can_mutate(system, SCORPION, SERPENT):
                    reason = f"{system} can spare a Scorpion, and mutating it is the cheapest way to get a Serpent."
                    yield self._mutate(system, SCORPION, SERPENT, self._berths(system)[0], reason)

    def _spend(self, pocket: list[str]) -> Iterator[Order]:
        """`pocket` is the yards that share a purse, nearest the front first."""
        barracks = pocket[0]
        dock = max(pocket, key=self._pull)
        berth = next(iter(self._berths(dock)), "")
        baskets: dict[str, Counter[str]] = {yard: Counter() for yard in (dock, *pocket)}
        for yard in pocket:
            self._garrison(yard, baskets[yard])
        if berth:
            self._buy_fortress(dock, berth, baskets[dock])
        kept = self._funds(dock) * (1 - self.theatre.weights.troops)
        for yard in pocket:
            for _ in range(self._troops_needed(yard, is_nearest=yard == barracks) - baskets[yard].total()):
                if self._funds(yard) > kept:
                    self._buy("surface", yard, baskets[yard])
        while berth and self._buy("ship", dock, baskets[dock]):
            pass
        if berth:
            self._buy_fighters(dock, berth, baskets[dock])
        while self._buy("surface", barracks, baskets[barracks]):
            pass
        for yard, basket in baskets.items():
            if basket:
                yield self._build(yard, basket, berth)

    def _garrison(self, yard: str, basket: Counter[str]) -> None:
        """Troops for a faction's last yard while it is in danger, since without one there is no more building."""
        theatre, kept = self.theatre, self._funds(yard) * (1 - _MOST_ON_THE_LAST_YARD)
        while len(self.yards) == 1 and theatre.turns_left and self._funds(yard) > kept:
            garrison = theatre.mine[yard] + [Piece(self.faction, unit) for unit in basket.elements()]
            if theatre.peril(yard, garrison) < _SAFE_ENOUGH or not self._buy("surface", yard, basket):
                return

    def _troops_needed(self, yard: str, *, is_nearest: bool) -> int:
        theatre = self.theatre
        guards = 3 - len(theatre.troops(yard)) if theatre.threatened(yard) else 0
        if not is_nearest:
            return guards
        at_hand = sum(len(theatre.spare_troops(system)) for system in (yard, *self.chart.across[yard]))
        return max(guards, round(theatre.weights.reserve) - at_hand)

    def _buy(self, kind: str, yard: str, basket: Counter[str]) -> bool:
        """By turns, the best to roll the dice and the cheapest to be lost."""
        able = [unit for unit in self.catalogue if unit.kind == kind and self._affords(yard, unit)]
        if able:
            bought = sum(count for name, count in basket.items() if self.theatre.kinds[name] == kind)
            cheapest = min(able, key=lambda unit: unit.cost)
            is_escorted = basket[cheapest.name] >= round(
                self.theatre.weights.escorts * (bought - basket[cheapest.name])
            )
            self._add(yard, able[-1] if is_escorted else cheapest, basket)
        return bool(able)

    def _affords(self, yard: str, unit: Unit) -> bool:
        return self.spare[unit.name] > 0 and unit.cost <= self._funds(yard)

    def _add(self, yard: str, unit: Unit, basket: Counter[str]) -> None:
        self._pay(yard, unit.cost)
        self.spare[unit.name] -= 1
        basket[unit.name] += 1

    def _buy_fortress(self, yard: str, berth: str, basket: Counter[str]) -> None:
        """One is wanted if the last could be lost, or if the front has moved on from every yard."""
        theatre = self.theatre
        fortress, cruiser = theatre.position.unit(FORTRESS), theatre.position.unit(CRUISER)
        is_carried = any(ship.unit == LOADED for area in self.chart.areas for ship in theatre.mine[area])
        is_wanted = len(self.yards) < 2 or self._distance(self.yards[0]) > 1
        if not fortress.built_by(self.faction) or is_carried or not is_wanted or theatre.turns_left < _TURNS_TO_PLANT:
            return
        has_carrier = any(ship.unit == CRUISER for ship in theatre.mine[berth])
        needed = [fortress] if has_carrier else [fortress, cruiser]
        if all(self.spare[unit.name] > 0 for unit in needed) and sum(unit.cost for unit in needed) <= self._funds(yard):
            for unit in needed:
                self._add(yard, unit, basket)

    def _buy_fighters(self, yard: str, berth: str, basket: Counter[str]) -> None:
        fighter, here = self.theatre.position.unit(FIGHTER), Counter(ship.unit for ship in self.theatre.mine[berth])
        room = FIGHTERS_PER_CARRIER * (here[CRUISER] + basket[CRUISER] - basket[FORTRESS]) - here[FIGHTER]
        while fighter.built_by(self.faction) and basket[FIGHTER] < room and self._affords(yard, fighter):
            self._add(yard, fighter, basket)

    def _build(self, yard: str, basket: Counter[str], berth: str) -> Order:
        theatre = self.theatre
        for unit in basket.elements():
            if unit != FORTRESS:
                place = berth if theatre.kinds[unit] == "ship" else yard
                theatre.mine[place].append(Piece(self.faction, unit, fresh=True))
        if basket[FORTRESS]:
            carrier = next(ship for ship in theatre.mine[berth] if ship.unit == CRUISER)
            theatre.mine[berth].remove(carrier)
            theatre.mine[berth].append(carrier._replace(unit=LOADED))
        if all(theatre.kinds[unit] == "surface" for unit in basket):
            reason = f"Only troops take and hold systems, and those built at {yard} are close to where they are needed."
            return Order(move("build", yard=yard, units=dict(basket)), reason)
        if basket[FORTRESS]:
            reason = "Another Fortress will let you build nearer the front, and go on building if one is lost."
        else:
            reason = f"New ships can move at once, and {berth} is the nearest to the front that you can launch them."
        return Order(move("build", yard=yard, units=dict(basket), area=berth), reason)


def leftovers(position: Position) -> Iterator[Order]:
    """Every purchase of one unit, legal or not. A person is warned if they move while any is still possible."""
    reason = "Income that you do not spend now is lost, so even this is better than nothing."
    for yard in yards(position):
        for unit in position.game.pack.unit:
            for berth in (None, *position.clear(position.chart.systems[yard].borders)):
                yield Order(move("build", yard=yard, units={unit: 1}, area=berth), reason)
