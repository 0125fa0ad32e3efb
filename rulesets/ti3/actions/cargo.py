"""What ships can take aboard, and from where."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rulesets.kernel import Option, Refusal, Seat, listed
from rulesets.ti3.content.hexes import AXIAL
from rulesets.ti3.content.signs import LEADERS
from rulesets.ti3.content.terms import Rank
from rulesets.ti3.content.units import CARGO, ICONS, LABELS, Force, Unit, add, only, plus, some, spellings
from rulesets.ti3.pieces import Activation, Leader
from rulesets.ti3.rules import galaxy
from rulesets.ti3.rules.leaders import by_rank, leaders_at
from rulesets.ti3.state import Ti3


def own_action(game: Ti3, seat: Seat) -> Activation | None:
    """Another player's may be under way while the seat plans ahead."""
    return game.activation if game.activation and game.activation.seat == seat else None


def unmoved(game: Ti3, seat: Seat, system: str) -> Force:
    action = own_action(game, seat)
    return plus(galaxy.fleet(game, system, seat), action.arrived.get(system, {}) if action else {}, -1)


def _stores(game: Ti3, seat: Seat, system: str, *, aboard: bool) -> dict[str, Force]:
    """Cargo in space, and then on each planet, the fullest first. En route, only fighters are taken from space."""
    planets = sorted(
        galaxy.held_in(game, system, seat), key=lambda planet: -game.worlds[planet].units.get(Unit.TROOP, 0)
    )
    in_space = only(unmoved(game, seat, system), CARGO if aboard else [Unit.FIGHTER])
    if galaxy.enemies(game, system, seat):
        planets = []
    return {system: in_space} | {planet: only(game.worlds[planet].units, CARGO) for planet in planets}


def _names(unit: Unit) -> tuple[str, ...]:
    return (LABELS[unit], *spellings(unit))


def _placed(place: str, unit: Unit) -> tuple[str, ...]:
    return tuple(f"{place} {name}" for name in _names(unit))


def _option(place: str, unit: Unit, number: int, detail: str = "") -> Option:
    label, *aliases = _placed(place, unit)
    return Option(f"at/{place}/{unit}", label, detail, tuple(aliases), number, icon=ICONS[unit])


def leader_options(leaders: Sequence[Leader]) -> list[Option]:
    ranks = Counter(leader.rank for leader in leaders)
    return [
        Option(f"leader//{rank}", rank.title(), "A leader takes no room", limit=number, icon=LEADERS[rank])
        for rank, number in ranks.items()
    ]


def chosen_leaders(leaders: Sequence[Leader], amounts: Mapping[str, int]) -> list[Leader]:
    chosen: list[Leader] = []
    for rank in Rank:
        of_rank = [leader for leader in leaders if leader.rank is rank]
        chosen += of_rank[: amounts.get(f"leader//{rank}", 0)]
    return chosen


@dataclass
class Load:
    """Units by the place that they are taken from, and leaders."""

    units: dict[str, Force] = field(default_factory=dict)
    leaders: list[Leader] = field(default_factory=list)

    @property
    def force(self) -> Force:
        whole: Force = {}
        for force in self.units.values():
            whole = plus(whole, force)
        return whole

    def has(self, rank: Rank) -> bool:
        return any(leader.rank is rank for leader in self.leaders)

    def wording(self) -> str:
        parts = []
        for place, force in self.units.items():
            source = f" from {place}" if place and place not in AXIAL else ""
            parts += [some(number, unit) + source for unit, number in force.items()]
        parts += by_rank(leader.rank for leader in self.leaders)
        return listed(parts)


@dataclass
class Quay:
    """All that ships could load in the system that they leave, and in the `stops` on their way."""

    game: Ti3
    seat: Seat
    origin: str
    stops: Sequence[str] = ()
    ashore: bool = False
    """Only what is on planets, for ships that stay where they are."""
    stowed: Force | None = None
    """The ground forces and PDS aboard the ships that are leaving, once it is known which ships those are."""

    def stores(self, system: str) -> dict[str, Force]:
        stores = _stores(self.game, self.seat, system, aboard=system == self.origin)
        if system == self.origin and self.stowed is not None:
            stores[system] = only(stores[system], [Unit.FIGHTER]) | self.stowed
        return {place: force for place, force in stores.items() if not (self.ashore and place == system)}

    def leaders(self) -> list[Leader]:
        places = [place for system in (self.origin, *self.stops) for place in self.stores(system)]
        return [
            leader for place in places if place not in self.stops for leader in leaders_at(self.game, self.seat, place)
        ]

    def options(self) -> Iterator[Option]:
        stores = self.stores(self.origin)
        for unit in (Unit.TROOP, Unit.FIGHTER, Unit.PDS):
            places = {place: force[unit] for place, force in stores.items() if unit in force}
            if places:
                aliases = spellings(unit)
                if len(places) == 1:
                    aliases += _placed(next(iter(places)), unit)
                detail = f"From {listed(places)}"
                yield Option(f"any//{unit}", LABELS[unit], detail, aliases, sum(places.values()), icon=ICONS[unit])
            if len(places) > 1:
                yield from (_option(place, unit, n) for place, n in places.items() if place != self.origin)
        on_the_way = {place: force for stop in self.stops for place, force in self.stores(stop).items()}
        for place, force in on_the_way.items():
            for unit, number in force.items():
                option = _option(place, unit, number, "On the way")
                names = [f"{name}{plural} from {place}" for name in _names(unit) for plural in ("", "s")]
                if sum(unit in store for store in (*stores.values(), *on_the_way.values())) == 1:
                    names += _names(unit)
                yield replace(option, aliases=(*option.aliases, *names))
        yield from leader_options(self.leaders())

    def load(self, amounts: Mapping[str, int]) -> Load:
        """Units named with their place are taken first. The rest come from space, and then from the fullest planet."""
        load = Load(leaders=chosen_leaders(self.leaders(), amounts))
        left = self.stores(self.origin)
        from_anywhere: Force = {}
        for value, number in amounts.items():
            source, place, name = value.split("/")
            if source == "at":
                add(load.units.setdefault(place, {}), Unit(name), number)
                add(left.get(place, {}), Unit(name), -number)
            elif source == "any":
                from_anywhere[Unit(name)] = number
        for unit, number in from_anywhere.items():
            # "All" names every unit both with its place and without.
            if number == sum(force.get(unit, 0) for force in self.stores(self.origin).values()):
                number = sum(force.get(unit, 0) for force in left.values())
            for _ in range(number):
                place = self._best_store(left, unit)
                add(load.units.setdefault(place, {}), unit, 1)
                add(left[place], unit, -1)
        return load

    def _best_store(self, left: Mapping[str, Force], unit: Unit) -> str:
        places = [place for place, force in left.items() if unit in force]
        if not places:
            raise Refusal(f"There are not that many {LABELS[unit]}s in {self.origin}.")
        if self.origin in places:
            return self.origin
        return max(places, key=lambda place: left[place][unit])


def system_of(game: Ti3, place: str) -> str:
    return game.worlds[place].system if place in game.worlds else place


def take_aboard(game: Ti3, seat: Seat, load: Load, system: str, ship: Unit) -> None:
    for place, force in load.units.items():
        if place in game.worlds:
            game.worlds[place].units = plus(game.worlds[place].units, force, -1)
        else:
            galaxy.set_fleet(game, place, seat, plus(galaxy.fleet(game, place, seat), force, -1))
    galaxy.set_fleet(game, system, seat, plus(galaxy.fleet(game, system, seat), load.force))
    for leader in load.leaders:
        leader.place, leader.ship = system, ship
