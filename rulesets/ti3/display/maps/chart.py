"""What a map shows: a copy of the position that a draft can be drawn on, and the marks laid over it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rulesets.kernel import Seat
from rulesets.ti3.content.rows import Tile
from rulesets.ti3.content.terms import Colour, Rank
from rulesets.ti3.content.units import SHIPS, Force, Unit, only, plus
from rulesets.ti3.pieces import Leader
from rulesets.ti3.rules import galaxy, money
from rulesets.ti3.rules.leaders import leaders_at
from rulesets.ti3.rules.planets import domain_note
from rulesets.ti3.state import Ti3


@dataclass
class Party:
    """One seat's units and leaders in one place. A `draft` party is about to leave, land or be built."""

    seat: Seat
    force: Force
    ranks: list[Rank] = field(default_factory=list)
    draft: bool = False

    def __bool__(self) -> bool:
        return bool(self.force or self.ranks)

    @property
    def ships(self) -> Force:
        return only(self.force, SHIPS)


@dataclass
class Globe:
    name: str
    resources: int
    influence: int
    specialty: Colour | None
    owner: Seat | None = None
    exhausted: bool = False
    irradiated: bool = False
    parties: list[Party] = field(default_factory=list)
    unexplored: bool = False
    danger: str = ""
    """A domain counter that is face up, and fights or kills whoever lands."""

    @property
    def values(self) -> str:
        return f"{self.resources}/{self.influence}"

    @property
    def has_dock(self) -> bool:
        return any(Unit.DOCK in party.force for party in self.parties)


@dataclass
class Sector:
    """A system. `cover` is how many enemy PDS could fire into it, where that is worth showing."""

    name: str
    tile: Tile
    globes: list[Globe]
    parties: list[Party] = field(default_factory=list)
    counters: list[Seat] = field(default_factory=list)
    draft_counter: Seat | None = None
    home: Seat | None = None
    cover: int = 0

    @property
    def holder(self) -> Seat | None:
        """The only seat with planets or ships here, if there is just one."""
        seats = {globe.owner for globe in self.globes if globe.owner is not None}
        seats |= {party.seat for party in self.parties if party}
        return seats.pop() if len(seats) == 1 else None


@dataclass(frozen=True)
class Course:
    """An arrow. It is dashed until the move has been made."""

    seat: Seat
    origin: str
    target: str
    draft: bool = False


@dataclass
class Chart:
    game: Ti3
    sectors: dict[str, Sector]
    outlined: dict[str, str] = field(default_factory=dict)
    """The colour of the heavy edge of each system that is active, chosen or changed."""
    lit: set[str] = field(default_factory=set)
    """The systems and planets that may be chosen."""
    dimmed: set[str] = field(default_factory=set)
    courses: list[Course] = field(default_factory=list)

    def parties_at(self, place: str) -> list[Party]:
        if place in self.sectors:
            return self.sectors[place].parties
        return self.globe(place).parties

    def globe(self, planet: str) -> Globe:
        sector = self.sectors[self.game.worlds[planet].system]
        return next(globe for globe in sector.globes if globe.name == planet)

    def lift(self, seat: Seat, place: str, force: Mapping[Unit, int], leaders: Iterable[Leader] = ()) -> None:
        """Take units off a system or a planet, with those of the leaders who are there."""
        for party in self.parties_at(place):
            if party.seat == seat and not party.draft:
                party.force = plus(party.force, force, -1)
                for leader in leaders:
                    if leader.place == place:
                        party.ranks.remove(leader.rank)

    def pencil(self, seat: Seat, place: str, force: Mapping[Unit, int], leaders: Iterable[Leader] = ()) -> None:
        """Add to the seat's draft in a system or on a planet."""
        parties = self.parties_at(place)
        if not any(party.draft for party in parties):
            parties.append(Party(seat, {}, draft=True))
        parties[-1].force = plus(parties[-1].force, force)
        parties[-1].ranks += [leader.rank for leader in leaders]


def chart_of(game: Ti3) -> Chart:
    return Chart(game, {system: _sector(game, system) for system in game.systems})


def party_at(game: Ti3, seat: Seat, place: str) -> Party:
    force = game.worlds[place].units if place in game.worlds else galaxy.fleet(game, place, seat)
    return Party(seat, dict(force), [leader.rank for leader in leaders_at(game, seat, place)])


def loose_sector(game: Ti3, tile: str, system: str = "") -> Sector:
    """A tile that has not been placed."""
    rows = (game.pack.planet[planet] for planet in game.pack.planets_on[tile])
    globes = [Globe(row.name, row.resources, row.influence, row.specialty) for row in rows]
    return Sector(system, game.pack.tile[tile], globes)


def _sector(game: Ti3, system: str) -> Sector:
    tile = galaxy.tile(game, system)
    if not tile.wormhole and (found := game.systems[system].found_wormholes):
        tile = tile.model_copy(update={"wormhole": found[0]})
    return Sector(
        system,
        tile,
        [_globe(game, planet) for planet in galaxy.planets_in(game, system)],
        [party_at(game, seat, system) for seat in game.systems[system].fleets],
        list(game.systems[system].counters),
        home=next((seat for seat in game.seats if game.players[seat].home == system), None),
    )


def _globe(game: Ti3, planet: str) -> Globe:
    world = game.worlds[planet]
    resources, influence = money.worth(game, planet)
    specialty = game.pack.planet[planet].specialty
    garrison = [] if world.owner is None else [party_at(game, world.owner, planet)]
    globe = Globe(planet, resources, influence, specialty, world.owner, world.exhausted, world.irradiated, garrison)
    globe.unexplored = world.unexplored
    globe.danger = "" if world.unexplored else domain_note(world)
    return globe
