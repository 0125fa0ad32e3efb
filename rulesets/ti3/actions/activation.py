"""Which systems may be activated, and the steps of a tactical or a transfer action."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from random import Random

from rulesets.kernel import Action, Choice, Field, Flow, Option, Refusal, Seat, Step, Values, counted, read, strong, who
from rulesets.ti3.actions.landing import Land
from rulesets.ti3.actions.movement import Manoeuvre
from rulesets.ti3.actions.production import Produce
from rulesets.ti3.cards.playing import Occasion, Offer
from rulesets.ti3.combat.battle import Battle
from rulesets.ti3.combat.cannon import batteries, cannonade
from rulesets.ti3.content.terms import Pool, Timing
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.content.units import SHIPS, Unit, shown
from rulesets.ti3.pieces import Activation
from rulesets.ti3.rules import counters, galaxy, money, routes
from rulesets.ti3.rules.tidy import Tidy
from rulesets.ti3.state import Ti3


def _toll(game: Ti3, seat: Seat, system: str) -> str:
    """The law by which activating here must be paid for, if any."""
    owners = (game.worlds[planet].owner for planet in galaxy.planets_in(game, system))
    return game.cause(seat, Trait.TOLL) if any(owner not in (None, seat) for owner in owners) else ""


def why_closed(game: Ti3, seat: Seat, system: str) -> str:
    if not galaxy.is_open(game, system):
        return f"{galaxy.named(game, system)} can never be activated."
    if seat in game.systems[system].counters:
        return f"You have already activated {galaxy.named(game, system)} this round."
    if not game.lasting:
        return ""
    ban = game.cause(seat, Trait.CLOSED, system)
    for other in sorted(galaxy.occupants(game, system) - {seat}):
        ban = ban or game.cause(seat, Trait.PEACE, str(other))
        if not ban and galaxy.has_ships(game, system, other):
            ban = game.cause(seat, Trait.TRUCE)
    if ban:
        return f"{ban} bars you from {galaxy.named(game, system)}."
    if (law := _toll(game, seat, system)) and not (game.players[seat].goods or money.ready_planets(game, seat)):
        return f"You have no trade good or planet to pay {law} with."
    return ""


@dataclass
class Reach:
    """How many of a seat's ships could get to a system, and roughly how many ground forces with them."""

    ships: int = 0
    troops: int = 0


def reach_of(game: Ti3, seat: Seat) -> dict[str, Reach]:
    found = {system: Reach() for system in game.systems}
    for origin, force in galaxy.fleets_of(game, seat):
        speeds = {unit: routes.speed(game, seat, unit, origin) for unit in force if unit in SHIPS}
        if seat in game.systems[origin].counters or not any(speeds.values()):
            continue
        troops = force.get(Unit.TROOP, 0) + galaxy.on_planets(game, origin, seat, Unit.TROOP)
        crossable = partial(routes.is_crossable, game, seat, origin=origin)
        for system, steps in routes.distances(game, seat, origin, crossable, max(speeds.values())).items():
            going = [unit for unit, speed in speeds.items() if speed >= steps > 0]
            room = sum(game.pack.unit[unit].capacity * force[unit] for unit in going)
            found[system].ships += sum(force[unit] for unit in going)
            found[system].troops += min(room, troops)
    return found


def _prospects(game: Ti3, seat: Seat) -> Iterator[tuple[float, Option]]:
    """Each system as an option, with how likely it is to be wanted, so that menus can lead with those."""
    for system, reach in reach_of(game, seat).items():
        enemies = galaxy.enemies(game, system, seat)
        held = galaxy.held_in(game, system, seat)
        worth = 1 if held else 0
        notes = []
        if galaxy.on_planets(game, system, seat, Unit.DOCK):
            worth += 6
            notes.append("your space dock")
        if reach.ships:
            worth += 4 if enemies else 1
            notes.append(f"{counted(reach.ships, 'ship')} in range")
        if reach.troops:
            worth += 5 * (len(galaxy.planets_in(game, system)) - len(held))
        notes += [f"{game.players[enemy].race} has {shown(galaxy.fleet(game, system, enemy))}" for enemy in enemies]
        yield worth, galaxy.system_option(game, system, "; ".join(notes), why_closed(game, seat, system))


def activation_cost(game: Ti3, seat: Seat) -> int:
    return 1 + max(0, game.plus(seat, Trait.ACTIVATION_COST))


def activate_action(game: Ti3, seat: Seat, after: list[Step[Ti3]]) -> Action:
    @cache
    def systems() -> Choice:
        ranked = sorted(_prospects(game, seat), key=lambda prospect: -prospect[0])
        return Choice("system", "System", [option for _, option in ranked])

    def sample(rng: Random) -> Values:
        weights = {option.value: worth + 0.02 for worth, option in _prospects(game, seat) if not option.barred}
        if not weights:
            raise Refusal("No system can be activated.")
        return {"system": rng.choices(list(weights), list(weights.values()))[0]}

    def activate(values: Values) -> Flow:
        system = read.choice(values, "system")
        game.players[seat].pools[Pool.COMMAND] -= activation_cost(game, seat)
        game.systems[system].counters.append(seat)
        game.activation = Activation(seat=seat, system=system)
        game.announce(strong(f"{who(seat)} activates {galaxy.named(game, system)}."))
        if law := _toll(game, seat, system):
            _pay_toll(game, seat, law)
        return [*_steps(game, seat), *after]

    home = game.players[seat].home
    nearby = (planet for system in galaxy.beside(game, home) for planet in galaxy.planets_in(game, system))
    example = f"activate {next(nearby, home)}"
    return Action(
        "activate",
        "Activate a system",
        lambda _: [systems()],
        do=activate,
        warn=lambda values: _pointless(game, seat, read.choice(values, "system")),
        sampler=sample,
        rephrase=lambda text: re.sub(
            r"(?i)^(?:my )?home(?: system)?$", game.players[seat].home, text.removeprefix("system ")
        ),
        example=example,
        weight=5,
    )


def _pointless(game: Ti3, seat: Seat, system: str) -> str:
    present = galaxy.fleet(game, system, seat) or galaxy.held_in(game, system, seat) or batteries(game, seat, system)
    if present or reach_of(game, seat)[system].ships:
        return ""
    return f"You have nothing in {galaxy.named(game, system)}, and no ship can reach it without a card or a leader."


def _pay_toll(game: Ti3, seat: Seat, law: str) -> None:
    if money.move_goods(game, seat, None, 1):
        game.announce(f"{who(seat)} pays a trade good for {law}.")
    else:
        planet = min(money.ready_planets(game, seat), key=lambda ready: sum(money.worth(game, ready)))
        game.worlds[planet].exhausted = True
        game.announce(f"{who(seat)} exhausts {planet} for {law}.")


def _steps(game: Ti3, seat: Seat) -> list[Step[Ti3]]:
    return [Manoeuvre(seat=seat), Arrive(), Battle(), Tidy(), Land(seat=seat), Tidy(), Produce(seat=seat), EndAction()]


def transfer_pairs(game: Ti3, seat: Seat) -> dict[str, list[str]]:
    """Adjacent systems that each hold the seat's units and nobody else's."""
    if counters.reserve(game, seat) <= 0:
        return {}
    places = {system for system, _ in galaxy.fleets_of(game, seat)}
    places |= {world.system for world in game.worlds.values() if world.owner == seat and world.units}
    mine = [
        system
        for system in sorted(places)
        if galaxy.occupants(game, system) == {seat} and not why_closed(game, seat, system)
    ]
    pairs = {system: [other for other in galaxy.linked(game, seat, system) if other in mine] for system in mine}
    return {system: others for system, others in pairs.items() if others}


def transfer_action(game: Ti3, seat: Seat, pairs: dict[str, list[str]]) -> Action:
    def form(values: Values) -> Iterator[Field]:
        yield Choice("system", "One system", [galaxy.system_option(game, system) for system in pairs])
        others = [galaxy.system_option(game, system) for system in pairs[read.choice(values, "system")]]
        yield Choice("other", "The other", others, word="and")

    def check(values: Values) -> None:
        both = (read.choice(values, "system"), read.choice(values, "other"))
        tolls = [law for system in both if (law := _toll(game, seat, system))]
        if len(tolls) > game.players[seat].goods + len(money.ready_planets(game, seat)):
            raise Refusal(f"You cannot pay {tolls[0]} for both systems.")

    def transfer(values: Values) -> Flow:
        one, other = read.choice(values, "system"), read.choice(values, "other")
        counters.mark(game, seat, other)
        game.players[seat].pools[Pool.COMMAND] -= 1
        game.systems[one].counters.append(seat)
        game.activation = Activation(seat=seat, system=one, other=other)
        game.announce(
            strong(f"{who(seat)} transfers between {galaxy.named(game, one)} and {galaxy.named(game, other)}.")
        )
        for law in filter(None, (_toll(game, seat, system) for system in (one, other))):
            _pay_toll(game, seat, law)
        return _steps(game, seat)

    return Action("transfer", "Transfer", form, do=transfer, check=check, weight=0.3)


class Arrive(Step[Ti3], tag="ti3.arrive"):
    def run(self, game: Ti3) -> Flow:
        action = game.activation
        if action is None:
            return None
        moment = Occasion(timings=[Timing.ARRIVAL], key=str(game.next_id()))
        ships = shown(galaxy.fleet(game, action.system, action.seat))
        text = f"{who(action.seat)} has moved into {galaxy.named(game, action.system)}, and has {ships} there."
        window = [Offer.of(moment, game.others(action.seat), text)] if action.moves and not action.other else []
        return [Tidy(), *window, *cannonade(game, action)]


class EndAction(Step[Ti3], tag="ti3.end_action"):
    def run(self, game: Ti3) -> Flow:
        game.activation = None
        game.lapse(Span.ACTION)
        return Tidy()
