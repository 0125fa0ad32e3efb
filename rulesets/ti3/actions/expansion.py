"""Taking neutral planets in one order: activating, moving and landing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from rulesets.kernel import (
    Action,
    Choice,
    Field,
    Flow,
    Guide,
    Move,
    Option,
    Refusal,
    Seat,
    Shortcut,
    Step,
    Values,
    listed,
    read,
)
from rulesets.ti3.actions import convoys
from rulesets.ti3.actions.activation import after_moving, begin_action
from rulesets.ti3.actions.landing import free_planets
from rulesets.ti3.actions.move_order import move_action
from rulesets.ti3.actions.movement import open_voyages, report_moves
from rulesets.ti3.actions.prospects import Prospect, prospects, valued
from rulesets.ti3.actions.voyage import Voyage
from rulesets.ti3.content.units import Unit, as_force, plus
from rulesets.ti3.pieces import Activation
from rulesets.ti3.rules import galaxy, money
from rulesets.ti3.state import Ti3


@dataclass
class Expansion:
    """A system whose free planets can be taken with no fight, and the likeliest way to do it."""

    prospect: Prospect
    action: Activation
    planets: list[str]
    convoy: convoys.Convoy

    @cached_property
    def voyages(self) -> dict[str, Voyage]:
        return {voyage.origin: voyage for voyage in open_voyages(self.prospect.game, self.action)}

    @cached_property
    def moving(self) -> Action:
        return move_action(self.prospect.game, self.action, self.voyages)

    @property
    def taken(self) -> list[str]:
        return self.planets[: self.convoy.cargo[Unit.TROOP]]

    def values(self) -> Values:
        return {"system": self.prospect.system, **self.convoy.values()}

    def option(self) -> Option:
        game, system = self.prospect.game, self.prospect.system
        values = ", ".join(valued(game, planet) for planet in self.taken)
        notes = [values, *self.prospect.dangers(), f"{self.convoy.wording()} from {self.convoy.voyage.origin}"]
        return galaxy.system_option(game, system, "; ".join(notes))


def expansions(game: Ti3, seat: Seat) -> list[Expansion]:
    """The richest first."""
    found = []
    for prospect in prospects(game, seat):
        if not (prospect.reach.troops and prospect.prizes) or prospect.enemies or prospect.closed:
            continue
        action = Activation(seat=seat, system=prospect.system)
        planets = free_planets(game, action)
        able = [convoy for voyage in open_voyages(game, action) if (convoy := convoys.settlers(voyage))]
        able = [convoy for convoy in able if not convoy.strands_units()]
        if planets and able:
            fullest = max(able, key=lambda convoy: convoy.cargo[Unit.TROOP])
            found.append(Expansion(prospect, action, planets, fullest))
    return sorted(found, key=lambda way: -sum(sum(money.worth(game, planet)) for planet in way.taken))


def expansion_shortcuts(game: Ti3, seat: Seat) -> list[Shortcut]:
    """Each opens the form, since the ships and the cargo are a guess."""
    ways = expansions(game, seat)
    shortcuts = []
    for way in ways:
        option, order = way.option(), Move(action="expand", values=way.values())
        if len(ways) == 1:
            shortcuts.append(Shortcut(f"Expand to {option.label}", order, review=True))
        else:
            menu = "Expand: take neutral planets…"
            shortcuts.append(Shortcut(option.label, order, review=True, menu=menu, detail=option.detail))
    return shortcuts


@dataclass
class _Order:
    """The form of a move, with the system before it. The activation is pencilled in until the order is given."""

    game: Ti3
    seat: Seat
    after: Sequence[Step[Ti3]]

    @cached_property
    def ways(self) -> dict[str, Expansion]:
        return {way.prospect.system: way for way in expansions(self.game, self.seat)}

    @cached_property
    def systems(self) -> Choice:
        barred = [
            galaxy.system_option(self.game, prospect.system, barred=_why_not(prospect))
            for prospect in prospects(self.game, self.seat)
            if prospect.system not in self.ways
        ]
        return Choice("system", "System", [*(way.option() for way in self.ways.values()), *barred])

    def way(self, values: Values) -> Expansion:
        return self.ways[read.choice(values, "system")]

    def form(self, values: Values) -> Iterator[Field]:
        yield self.systems
        yield from self.way(values).moving.fields(values)

    def taken(self, values: Values) -> list[str]:
        way = self.way(values)
        voyage = way.voyages[read.choice(values, "from")]
        load = voyage.manifest(as_force(read.amounts(values, "ships")), read.amounts(values, "cargo"))
        troops = plus(load.force, galaxy.fleet(self.game, voyage.target, self.seat)).get(Unit.TROOP, 0)
        if not troops:
            raise Refusal("Only a ground force can take a planet, and none would be aboard.")
        return way.planets[:troops]

    def summary(self, values: Values) -> str:
        way, planets = self.way(values), self.taken(values)
        where = listed(valued(self.game, planet) for planet in planets)
        landing = f"Land a ground force on {'each of ' if len(planets) > 1 else ''}{where}"
        return f"Activate {way.action.system}. {way.moving.describe(values)}. {landing}"

    def warn(self, values: Values) -> str:
        warning = self.way(values).moving.warn
        return warning(values) if warning else ""

    def give(self, values: Values) -> Flow:
        way = self.way(values)
        sail = way.moving.do
        assert sail
        begin_action(self.game, way.action)
        sail(values)
        report_moves(self.game, way.action)
        return [*after_moving(self.seat, settle=True), *self.after]

    def fill(self, values: Values) -> Values:
        if "system" not in values:
            return {}
        guess = self.way(values).moving.guide.fill
        return guess(values) if guess and "from" in values else self.way(values).values()

    def total(self, values: Values) -> str:
        running = self.way(values).moving.guide.total if "system" in values else None
        return running(values) if running else ""

    def sample(self, rng: Random) -> Values:
        if not self.ways:
            raise Refusal("There is nowhere to expand to.")
        return rng.choice(list(self.ways.values())).values()


def expand_action(game: Ti3, seat: Seat, after: Sequence[Step[Ti3]]) -> Action:
    """Its shortcuts are its buttons."""
    order = _Order(game, seat, after)
    return Action(
        "expand",
        "Expand",
        order.form,
        do=order.give,
        check=order.taken,
        warn=order.warn,
        summary=order.summary,
        sampler=order.sample,
        unlisted=True,
        guide=Guide(fill=order.fill, total=order.total),
    )


def _why_not(prospect: Prospect) -> str:
    where = galaxy.named(prospect.game, prospect.system)
    if prospect.closed:
        return prospect.closed
    if prospect.enemies:
        return f"There are enemy ships in {where}. To attack them, activate it."
    if not free_planets(prospect.game, Activation(seat=prospect.seat, system=prospect.system)):
        return f"{where} has no neutral planet that is free to land on."
    return f"No ship of yours can bring a ground force to {where} without a loss."
