"""Effects on planets, units and the counters on the board."""

from collections import Counter
from dataclasses import replace
from random import Random

from rulesets.kernel import (
    WAIT,
    Action,
    Amounts,
    Ask,
    Flow,
    Move,
    Option,
    Ref,
    Refusal,
    Seat,
    Turn,
    Values,
    counted,
    listed,
    read,
    strong,
    who,
)
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.combat.casualties import Casualties
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.content.units import KIND, LABELS, SHIPS, Unit, add, cheapest, count, some
from rulesets.ti3.content.vocabulary import verb
from rulesets.ti3.phases.status import repaired
from rulesets.ti3.rules import counters, fleets, galaxy, planets
from rulesets.ti3.rules.leaders import Steps
from rulesets.ti3.rules.rolls import Roll
from rulesets.ti3.rules.tidy import Shed
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.warfare import Patrol


@verb("planet")
def exhaust(game: Ti3, scope: Scope) -> None:
    owned = [planet for planet in scope.all("planet") if game.worlds[planet].owner is not None]
    for planet in owned:
        game.worlds[planet].exhausted = True
    game.announce(f"Exhausted: {listed(owned) or 'no planet'}.")


@verb("refreshed")
def refresh(game: Ti3, scope: Scope) -> None:
    for planet in scope.all("refreshed"):
        game.worlds[planet].exhausted = False
    game.announce(f"Refreshed: {listed(scope.all('refreshed'))}.")


@verb()
def place(game: Ti3, scope: Scope, unit: Unit, number: int) -> None:
    """Ships go only where they can stay in peace. What goes on a planet is its owner's."""
    gains: dict[Seat, list[str]] = {}
    for where in scope.all("system" if unit in SHIPS else "planet"):
        if unit not in SHIPS:
            if (owner := game.worlds[where].owner) is not None:
                gains.setdefault(owner, []).append(f"{some(planets.put(game, where, unit, number), unit)} on {where}")
        elif galaxy.is_open(game, where) and (
            galaxy.has_ships(game, where, scope.seat) or not galaxy.enemies(game, where, scope.seat)
        ):
            ships = max(0, min(number, galaxy.spare(game, scope.seat, KIND[unit])))
            fleets.reinforce(game, where, scope.seat, {unit: ships})
            gains.setdefault(scope.seat, []).append(f"{some(ships, unit)} in {where}")
    for seat, placed in gains.items():
        game.announce(f"{who(seat)} gains {listed(placed)}.")
    if not gains:
        game.announce(f"No {LABELS[unit]} can be placed there.")


@verb("planet")
def kill(game: Ti3, scope: Scope, unit: Unit, number: int) -> None:
    for planet in scope.all("planet"):
        planets.kill(game, planet, unit, number)


@verb("planet", "destination")
def carry(game: Ti3, scope: Scope, unit: Unit) -> None:
    for start in scope.all("planet")[:1]:
        origin, target = game.worlds[start], game.worlds[scope.one("destination")]
        room = planets.room_on(game, scope.one("destination"), unit) if origin.owner == target.owner else 0
        number = min(int(scope.one("count") or 1), origin.units.get(unit, 0), room)
        add(origin.units, unit, -number)
        add(target.units, unit, number)
        if unit is Unit.DOCK and number:
            target.dock_built = origin.dock_built
            for effect in game.lasting:
                about_the_dock = effect.trait in (Trait.IDLE, Trait.DOCK_LIMIT) and effect.subject == start
                if about_the_dock and effect.span is Span.ROUND:
                    effect.subject = scope.one("destination")
        game.announce(f"{who(scope.seat)} moves {some(number, unit)} from {start} to {scope.one('destination')}.")


@verb("planet")
def annex(game: Ti3, scope: Scope) -> Steps:
    game.announce(f"{who(scope.seat)} takes {strong(listed(scope.all('planet')))}.")
    return [step for planet in scope.all("planet") for step in planets.take(game, planet, scope.seat)]


@verb("planet")
def neutralize(game: Ti3, scope: Scope) -> Steps:
    steps: Steps = []
    for planet in scope.all("planet"):
        planets.kill(game, planet, Unit.TROOP, game.worlds[planet].units.get(Unit.TROOP, 0))
        steps += planets.transfer(game, planet, None)
        game.announce(f"{planet} turns neutral.")
    return steps


@verb("planet")
def desert(game: Ti3, scope: Scope) -> Steps:
    bare = [planet for planet in scope.all("planet") if Unit.TROOP not in game.worlds[planet].units]
    return neutralize(game, scope.picking("planet", bare))


@verb("planet")
def irradiate(game: Ti3, scope: Scope) -> None:
    for planet in scope.all("planet"):
        game.worlds[planet].irradiated = True


@verb("planet")
def plague(game: Ti3, scope: Scope) -> Steps:
    steps: Steps = []
    for planet in scope.all("planet"):
        steps += Plague(seat=scope.actor, planet=planet).cast(game, game.worlds[planet].units.get(Unit.TROOP, 0))
    return steps


class Plague(Roll, tag="ti3.plague"):
    planet: str

    def purpose(self, game: Ti3) -> str:
        return f"for the plague on {self.planet}, where even numbers kill"

    def succeeds(self, game: Ti3, face: int) -> bool:
        return face % 2 == 0

    def outcome(self, game: Ti3) -> Steps:
        game.announce(f"Plague on {self.planet}, where even numbers kill: {self.shown()}.")
        planets.kill(game, self.planet, Unit.TROOP, self.successes(game))
        return []


@verb("player", "system")
def jam(game: Ti3, scope: Scope) -> None:
    for other in map(int, scope.all("player")):
        for system in scope.all("system"):
            counters.mark(game, other, system)
            game.announce(f"{galaxy.named(game, system)} now holds a counter of {who(other)}'s.")


@verb("system")
def lift_counter(game: Ti3, scope: Scope) -> None:
    for name in scope.all("system"):
        system = game.systems[name]
        system.counters = [seat for seat in system.counters if seat != scope.seat]


@verb("system")
def patrol(game: Ti3, scope: Scope) -> Steps:
    return [Patrol(seat=scope.seat, only=scope.one("system"))]


@verb("system")
def repair(game: Ti3, scope: Scope) -> None:
    """Hits that are waiting to be assigned there do their damage first, so that the ships can take more."""
    for system in scope.all("system"):
        for casualties in game.pending(Casualties):
            if (casualties.seat, casualties.system) == (scope.seat, system):
                casualties.absorb(game)
        galaxy.set_fleet(game, system, scope.seat, repaired(galaxy.fleet(game, system, scope.seat)))
        if game.fight and game.fight.system == system:
            game.fight.just_damaged.pop(scope.seat, None)


@verb("crossing", during="activation")
def slip_past(game: Ti3, scope: Scope) -> None:
    if game.activation:
        game.activation.silent, game.activation.silent_from = scope.one("crossing"), ""


@verb("system")
def lose_ship(game: Ti3, scope: Scope) -> Steps:
    return [Shed(seat=scope.seat, system=system, toll=1, cause=scope.source) for system in scope.all("system")]


@verb()
def muster(game: Ti3, scope: Scope, number: int) -> Steps:
    return [Muster(seat=scope.seat, number=number)]


@verb()
def cut(game: Ti3, scope: Scope, unit: Unit, number: int) -> Steps:
    return [Disarm(seat=scope.seat, kind=KIND[unit], keep=number)]


class Muster(Turn[Ti3], tag="ti3.muster"):
    number: int

    def run(self, game: Ti3) -> Flow:
        return WAIT if self.number > 0 and galaxy.planets_of(game, self.seat) else None

    def title(self, game: Ti3) -> str:
        return f"place {some(self.number, Unit.TROOP)}"

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        held = galaxy.planets_of(game, seat)

        def check(values: Values) -> None:
            if sum(read.amounts(values, "planets").values()) > self.number:
                raise Refusal(f"You have only {self.number} to place.")

        def place(values: Values) -> None:
            placed = []
            for planet, wanted in read.amounts(values, "planets").items():
                number = planets.put(game, planet, Unit.TROOP, wanted)
                placed.append(f"{some(number, Unit.TROOP)} on {planet}")
            game.announce(f"{who(seat)} gains {listed(placed) or 'nothing'}.")

        options = [Option(planet, planet, limit=self.number, ref=Ref("planet", planet)) for planet in held]
        form = [Amounts("planets", "Planets", options, optional=True)]
        action = Action("place", "Place", form, do=place, check=check, example=f"place {self.number} {held[0]}")
        default = Move(action="place", values={"planets": {held[0]: self.number}})
        return Ask(f"Place up to {some(self.number, Unit.TROOP)} on your planets.", [action], default)


class Disarm(Turn[Ti3], tag="ti3.disarm"):
    kind: Unit
    keep: int

    def ships(self, game: Ti3) -> dict[str, int]:
        return {system: n for system, force in galaxy.fleets_of(game, self.seat) if (n := count(force, self.kind))}

    def run(self, game: Ti3) -> Flow:
        ships = self.ships(game)
        over = sum(ships.values()) - self.keep
        if over <= 0:
            return None
        return WAIT if len(ships) > 1 and self.keep > 0 else self._scrap(game, self._any(game, None))

    def title(self, game: Ti3) -> str:
        return f"scrap {LABELS[self.kind]}s"

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        ships = self.ships(game)
        over = sum(ships.values()) - self.keep

        def check(values: Values) -> None:
            if sum(read.amounts(values, "from").values()) != over:
                raise Refusal(f"Scrap exactly {counted(over, LABELS[self.kind])}.")

        options = [replace(galaxy.system_option(game, system), limit=number) for system, number in ships.items()]
        action = Action(
            "scrap",
            "Scrap",
            [Amounts("from", "From", options)],
            do=lambda values: self._scrap(game, read.amounts(values, "from")),
            check=check,
            sampler=lambda rng: {"from": self._any(game, rng)},
            example="scrap " + ", ".join(f"{number} {system}" for system, number in self._any(game, None).items()),
        )
        text = f"You may keep only {some(self.keep, self.kind)}. Choose where {over} will be scrapped."
        return Ask(text, [action], Move(action="scrap", values={"from": self._any(game, None)}))

    def _any(self, game: Ti3, rng: Random | None) -> dict[str, int]:
        places = [system for system, number in self.ships(game).items() for _ in range(number)]
        if rng:
            places = rng.sample(places, len(places))
        return dict(Counter(places[max(0, self.keep) :]))

    def _scrap(self, game: Ti3, chosen: dict[str, int]) -> Steps:
        steps: Steps = []
        for system, number in chosen.items():
            force = {unit: n for unit, n in galaxy.fleet(game, system, self.seat).items() if KIND[unit] is self.kind}
            steps += fleets.sink(game, system, self.seat, cheapest(force, number), "scraps")
        return steps
