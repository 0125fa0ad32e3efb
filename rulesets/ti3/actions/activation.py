"""Which systems may be activated, and the steps of a tactical or a transfer action."""

import re
from collections.abc import Iterator
from functools import cache, partial
from random import Random

from rulesets.kernel import Action, Choice, Field, Flow, Option, Refusal, Seat, Step, Values, counted, strong, who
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
        ban = ban or (game.cause(seat, Trait.TRUCE) if galaxy.has_ships(game, system, other) else "")
    if ban:
        return f"{ban} bars you from {galaxy.named(game, system)}."
    if (law := _toll(game, seat, system)) and not (game.players[seat].goods or money.ready_planets(game, seat)):
        return f"You have no trade good or planet to pay {law} with."
    return ""


def _reach(game: Ti3, seat: Seat) -> dict[str, tuple[int, int]]:
    """For each system: how many of the seat's ships could get there, and roughly how many ground forces with them."""
    found: dict[str, tuple[int, int]] = {}
    for origin, force in galaxy.fleets_of(game, seat):
        speeds = {unit: routes.speed(game, seat, unit, origin) for unit in force if unit in SHIPS}
        if seat in game.systems[origin].counters or not any(speeds.values()):
            continue
        troops = force.get(Unit.TROOP, 0) + galaxy.on_planets(game, origin, seat, Unit.TROOP)
        crossable = partial(routes.is_crossable, game, seat, origin=origin)
        for system, steps in routes.distances(game, seat, origin, crossable, max(speeds.values())).items():
            going = [unit for unit, speed in speeds.items() if speed >= steps > 0]
            ships, carried = found.get(system, (0, 0))
            room = sum(game.pack.unit[unit].capacity * force[unit] for unit in going)
            found[system] = ships + sum(force[unit] for unit in going), carried + min(room, troops)
    return found


def _prospects(game: Ti3, seat: Seat) -> Iterator[tuple[float, Option]]:
    """Each system as an option, with how likely it is to be wanted, so that menus can lead with those."""
    reach = _reach(game, seat)
    for system in game.systems:
        (ships, troops), enemies = reach.get(system, (0, 0)), galaxy.enemies(game, system, seat)
        docks = galaxy.on_planets(game, system, seat, Unit.DOCK)
        free = len(galaxy.planets_in(game, system)) - len(galaxy.held_in(game, system, seat))
        notes = ["your space dock"] * bool(docks) + [f"{counted(ships, 'ship')} in range"] * bool(ships)
        notes += [f"{game.players[each].race} has {shown(galaxy.fleet(game, system, each))}" for each in enemies]
        worth = 6 * bool(docks) + bool(ships) * (1 + 3 * bool(enemies)) + 5 * free * bool(troops)
        worth += bool(galaxy.held_in(game, system, seat))
        yield worth, galaxy.system_option(game, system, "; ".join(notes), why_closed(game, seat, system))


def activation_cost(game: Ti3, seat: Seat) -> int:
    return 1 + max(0, game.plus(seat, Trait.ACTIVATION_COST))


def activate_action(game: Ti3, seat: Seat, after: list[Step[Ti3]]) -> Action:
    @cache
    def systems() -> Choice:
        ranked = sorted(_prospects(game, seat), key=lambda each: -each[0])
        return Choice("system", "System", [option for _, option in ranked])

    def sample(rng: Random) -> Values:
        found = [(worth + 0.02, option.value) for worth, option in _prospects(game, seat) if not option.barred]
        if not found:
            raise Refusal("No system can be activated.")
        return {"system": rng.choices([system for _, system in found], [worth for worth, _ in found])[0]}

    def activate(values: Values) -> Flow:
        system = values["system"]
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
        warn=lambda values: _pointless(game, seat, values["system"]),
        sampler=sample,
        rephrase=lambda text: re.sub(
            r"(?i)^(?:my )?home(?: system)?$", game.players[seat].home, text.removeprefix("system ")
        ),
        example=example,
        weight=5,
    )


def _pointless(game: Ti3, seat: Seat, system: str) -> str:
    present = galaxy.fleet(game, system, seat) or galaxy.held_in(game, system, seat) or batteries(game, seat, system)
    if present or _reach(game, seat).get(system, (0, 0))[0]:
        return ""
    return f"You have nothing in {galaxy.named(game, system)}, and no ship can reach it without a card or a leader."


def _pay_toll(game: Ti3, seat: Seat, law: str) -> None:
    if money.move_goods(game, seat, None, 1):
        game.announce(f"{who(seat)} pays a trade good for {law}.")
    else:
        planet = min(money.ready_planets(game, seat), key=lambda each: sum(money.worth(game, each)))
        game.worlds[planet].exhausted = True
        game.announce(f"{who(seat)} exhausts {planet} for {law}.")


def _steps(game: Ti3, seat: Seat) -> list[Step[Ti3]]:
    return [Manoeuvre(seat=seat), Arrive(), Battle(), Tidy(), Land(seat=seat), Tidy(), Produce(seat=seat), EndAction()]


def transfer_pairs(game: Ti3, seat: Seat) -> dict[str, list[str]]:
    """Adjacent systems that each hold the seat's units and nobody else's."""
    places = {*(system for system, _ in galaxy.fleets_of(game, seat))}
    places |= {world.system for world in game.worlds.values() if world.owner == seat and world.units}
    mine = [
        each for each in sorted(places) if galaxy.occupants(game, each) == {seat} and not why_closed(game, seat, each)
    ]
    pairs = {each: [other for other in galaxy.linked(game, seat, each) if other in mine] for each in mine}
    return {each: others for each, others in pairs.items() if others} if counters.reserve(game, seat) > 0 else {}


def transfer_action(game: Ti3, seat: Seat, pairs: dict[str, list[str]]) -> Action:
    def form(values: Values) -> Iterator[Field]:
        yield Choice("system", "One system", [galaxy.system_option(game, each) for each in pairs])
        others = [galaxy.system_option(game, each) for each in pairs[values["system"]]]
        yield Choice("other", "The other", others, word="and")

    def check(values: Values) -> None:
        tolls = [law for system in (values["system"], values["other"]) if (law := _toll(game, seat, system))]
        if len(tolls) > game.players[seat].goods + len(money.ready_planets(game, seat)):
            raise Refusal(f"You cannot pay {tolls[0]} for both systems.")

    def transfer(values: Values) -> Flow:
        one, other = values["system"], values["other"]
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
