"""Where leaders are, and what becomes of them when their ship or their planet is lost."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from rulesets.kernel import Action, Ask, Choice, Flow, Move, Option, Ref, Seat, Step, Values, counted, read, who
from rulesets.ti3.content.terms import Rank
from rulesets.ti3.content.units import Unit, count
from rulesets.ti3.pieces import Leader
from rulesets.ti3.rules.doctrine import ByDoctrine
from rulesets.ti3.rules.galaxy import enemies, fleet, planets_of
from rulesets.ti3.rules.rolls import Roll
from rulesets.ti3.state import Ti3

Steps = list[Step[Ti3]]
Captive = tuple[Seat, int]
_BEST_BERTHS = (Unit.WAR_SUN, Unit.DREADNOUGHT, Unit.CRUISER, Unit.CARRIER, Unit.DESTROYER, Unit.FIGHTER)


def berths(force: Mapping[Unit, int]) -> list[Unit]:
    """The kinds of ship that a leader could board, best first."""
    return [kind for kind in _BEST_BERTHS if count(force, kind)]


def leaders_at(game: Ti3, seat: Seat, *places: str) -> list[Leader]:
    return [leader for leader in game.players[seat].leaders if leader.place in places]


def is_at(game: Ti3, seat: Seat, rank: Rank, *places: str) -> bool:
    return any(leader.rank is rank and leader.place in places for leader in game.players[seat].leaders)


def titled(seat: Seat, leader: Leader) -> str:
    return f"{who(seat)}'s {leader.rank.title()}"


def by_rank(ranks: Iterable[Rank]) -> list[str]:
    """Such as "the Admiral" and "2 Generals"."""
    numbers = Counter(rank.title() for rank in ranks)
    return [f"the {title}" if number == 1 else counted(number, title) for title, number in numbers.items()]


def _relocate(leader: Leader, planet: str = "", captor: Seat | None = None) -> None:
    leader.place = planet
    leader.ship = None
    leader.captor = captor


def kill(game: Ti3, seat: Seat, leader: Leader, how: str = "is killed") -> None:
    _relocate(leader)
    game.announce(f"{titled(seat, leader)} {how}.")


def capture(game: Ti3, seat: Seat, leader: Leader, captor: Seat, roll: str = "") -> None:
    _relocate(leader, captor=captor)
    game.announce(f"{titled(seat, leader)} is captured by {who(captor)}{roll}.")


def refuges(game: Ti3, seat: Seat) -> list[str]:
    """The seat's unblockaded planets, home first."""
    home = game.players[seat].home
    safe = [planet for planet in planets_of(game, seat) if not enemies(game, game.worlds[planet].system, seat)]
    return sorted(safe, key=lambda planet: game.worlds[planet].system != home)


def escape(game: Ti3, seat: Seat, leader: Leader, how: str = "escapes") -> Steps:
    safe = refuges(game, seat)
    if not safe:
        kill(game, seat, leader, f"{how}, but has no safe planet to go to and is lost")
        return []
    _relocate(leader, planet=safe[0])
    game.announce(f"{titled(seat, leader)} {how} to {safe[0]}.")
    return [Shelter(seat=seat, leader=_index(game, seat, leader))]


def lose_with_ships(game: Ti3, system: str, seat: Seat, victor: Seat | None, aimed_at: Collection[Unit] = ()) -> Steps:
    """A leader's ship is the last of its kind to go, unless an opponent has aimed at that kind.

    Only in a battle, which has a victor, can a leader survive it.
    """
    steps: Steps = []
    for leader in leaders_at(game, seat, system):
        if leader.ship and leader.ship not in aimed_at and count(fleet(game, system, seat), leader.ship):
            continue
        if victor is None:
            kill(game, seat, leader, "dies with their ship")
        else:
            _relocate(leader)
            steps += Fate(seat=seat, leader=_index(game, seat, leader), foe=victor, in_space=True).cast(game)
    return steps


def lose_with_planet(game: Ti3, planet: str, seat: Seat, invader: Seat | None) -> Steps:
    steps: Steps = []
    for leader in leaders_at(game, seat, planet):
        if invader is None:
            steps += escape(game, seat, leader)
        else:
            _relocate(leader)
            steps += Fate(seat=seat, leader=_index(game, seat, leader), foe=invader, in_space=False).cast(game)
    return steps


def _index(game: Ti3, seat: Seat, leader: Leader) -> int:
    return next(index for index, other in enumerate(game.players[seat].leaders) if other is leader)


class Fate(Roll, tag="ti3.fate"):
    """Of a leader whose ship has died in battle, or whose planet has fallen."""

    leader: int
    foe: Seat
    in_space: bool

    def stream(self) -> str:
        return "leaders"

    def purpose(self, game: Ti3) -> str:
        rank = game.players[self.seat].leaders[self.leader].rank.title()
        return f"for your {rank}, who escapes on 6 to {8 if self.in_space else 9}"

    def succeeds(self, game: Ti3, face: int) -> bool:
        return 6 <= face <= (8 if self.in_space else 9)

    def outcome(self, game: Ti3) -> Steps:
        leader, (face,) = game.players[self.seat].leaders[self.leader], self.faces
        if self.succeeds(game, face):
            return escape(game, self.seat, leader, f"rolls {face} and escapes")
        is_captured = face >= 9 if self.in_space else face <= 5
        if is_captured:
            capture(game, self.seat, leader, self.foe, f" (rolled {face})")
        else:
            kill(game, self.seat, leader, f"{'dies with their ship' if self.in_space else 'is killed'} (rolled {face})")
        return []


def captives_of(game: Ti3, captor: Seat) -> list[Captive]:
    return [
        (seat, index)
        for seat in game.seats
        for index, leader in enumerate(game.players[seat].leaders)
        if leader.captor == captor
    ]


def captive_options(game: Ti3, captives: Iterable[Captive]) -> list[Option]:
    """Two of one rank and owner are alike, so only one is listed."""
    options = {}
    for seat, index in captives:
        leader = game.players[seat].leaders[index]
        aliases = (f"{game.players[seat].race} {leader.rank}", leader.rank.value)
        options[seat, leader.rank] = Option(f"{seat}/{index}", titled(seat, leader), aliases=aliases)
    return list(options.values())


def captive(value: str) -> Captive:
    seat, index = value.split("/")
    return int(seat), int(index)


def hand_over(game: Ti3, prisoner: Captive, to: Seat) -> Steps:
    """Handed to their own side, a captive is free."""
    seat, index = prisoner
    leader = game.players[seat].leaders[index]
    if to == seat:
        return escape(game, seat, leader, "is freed and goes")
    leader.captor = to
    game.announce(f"{titled(seat, leader)} is now held by {who(to)}.")
    return []


def search_for_captives(game: Ti3, finder: Seat, captor: Seat) -> Steps:
    """After taking one of the captor's planets."""
    held = captives_of(game, captor)
    if not held:
        return []
    if not planets_of(game, captor):
        return [step for prisoner in held for step in hand_over(game, prisoner, finder)]
    return Search(seat=finder, captor=captor).cast(game)


class Search(Roll, tag="ti3.search"):
    captor: Seat

    def stream(self) -> str:
        return "leaders"

    def purpose(self, game: Ti3) -> str:
        return "in the search for captives, which finds one on 9 or 10"

    def succeeds(self, game: Ti3, face: int) -> bool:
        return face >= 9

    def outcome(self, game: Ti3) -> Steps:
        found = self.successes(game)
        result = f"rolls {self.shown()}: {'one' if found else 'none'} is found"
        game.announce(f"{who(self.seat)} searches for captives and {result}.")
        return [Rescue(seat=self.seat, captor=self.captor)] if found else []


class Shelter(ByDoctrine, tag="ti3.shelter"):
    """A leader who has got away may go to any safe planet."""

    leader: int

    def run(self, game: Ti3) -> Flow:
        safe = refuges(game, self.seat)
        leader = game.players[self.seat].leaders[self.leader]
        return super().run(game) if len(safe) > 1 and leader.place in safe else None

    def title(self, game: Ti3) -> str:
        return "choose where a leader takes shelter"

    def choices(self, game: Ti3) -> Ask:
        leader = game.players[self.seat].leaders[self.leader]

        def shelter(values: Values) -> None:
            planet = read.choice(values, "planet")
            if planet != leader.place:
                leader.place = planet
                game.announce(f"{titled(self.seat, leader)} goes on to {leader.place}.")

        options = [Option(planet, planet, ref=Ref("planet", planet)) for planet in refuges(game, self.seat)]
        form = [Choice("planet", "Planet", options)]
        action = Action("shelter", "Shelter", form, do=shelter, bare=True)
        stay = Move(action="shelter", values={"planet": leader.place})
        return Ask(f"Where does your {leader.rank.title()} go?", [action], stay)


class Rescue(ByDoctrine, tag="ti3.rescue"):
    captor: Seat

    def found(self, game: Ti3) -> list[Option]:
        own_first = sorted(captives_of(game, self.captor), key=lambda prisoner: prisoner[0] != self.seat)
        return captive_options(game, own_first)

    def run(self, game: Ti3) -> Flow:
        found = self.found(game)
        if len(found) > 1:
            return super().run(game)
        return hand_over(game, captive(found[0].value), self.seat) if found else None

    def title(self, game: Ti3) -> str:
        return "choose the captive they have found"

    def choices(self, game: Ti3) -> Ask:
        found = self.found(game)
        action = Action(
            "find",
            "Find",
            [Choice("leader", "Captive", found)],
            do=lambda values: hand_over(game, captive(read.choice(values, "leader")), self.seat),
            bare=True,
        )
        text = "You have found one captive. Your own goes free, and another's becomes your captive."
        return Ask(text, [action], Move(action="find", values={"leader": found[0].value}))
