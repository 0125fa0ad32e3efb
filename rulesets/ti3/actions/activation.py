"""Activating a system, and the steps of a tactical or a transfer action."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from random import Random

from rulesets.kernel import (
    Action,
    Amounts,
    Choice,
    Field,
    Flow,
    Option,
    Refusal,
    Seat,
    Shortcut,
    Step,
    Values,
    move,
    read,
    strong,
    who,
)
from rulesets.ti3.actions.landing import Land
from rulesets.ti3.actions.movement import Manoeuvre
from rulesets.ti3.actions.production import Produce
from rulesets.ti3.actions.prospects import Prospect, best_prospects, prospects, toll, why_closed
from rulesets.ti3.actions.yard import Yard, dock_yards
from rulesets.ti3.cards.playing import Occasion, Offer
from rulesets.ti3.combat.battle import Battle
from rulesets.ti3.combat.cannon import cannonade
from rulesets.ti3.content.terms import Pool, Timing
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.content.units import Unit, shown
from rulesets.ti3.pieces import Activation
from rulesets.ti3.rules import counters, galaxy, money
from rulesets.ti3.rules.planets import planet_option
from rulesets.ti3.rules.tidy import Tidy
from rulesets.ti3.state import Ti3


def activation_cost(game: Ti3, seat: Seat) -> int:
    return 1 + max(0, game.plus(seat, Trait.ACTIVATION_COST))


def begin_action(game: Ti3, action: Activation, paying: Mapping[str, int] | None = None) -> None:
    seat, system = action.seat, action.system
    game.players[seat].pools[Pool.COMMAND] -= activation_cost(game, seat)
    game.systems[system].counters.append(seat)
    game.activation = action
    game.announce(strong(f"{who(seat)} activates {galaxy.named(game, system)}."))
    _pay_tolls(game, seat, [system], paying or {})


def activate_action(game: Ti3, seat: Seat, after: list[Step[Ti3]], *, for_a_menu: bool = True) -> Action:
    """Unless it is `for_a_menu`, it has no example, and its systems are neither ranked nor described."""

    @cache
    def by_system() -> dict[str, Prospect]:
        return {prospect.system: prospect for prospect in prospects(game, seat)}

    @cache
    def systems() -> Choice:
        if not for_a_menu:
            bare = [galaxy.system_option(game, system, "", why_closed(game, seat, system)) for system in by_system()]
            return Choice("system", "System", bare)
        ranked = sorted(by_system().values(), key=Prospect.rank, reverse=True)
        return Choice("system", "System", [prospect.option() for prospect in ranked])

    def form(values: Values) -> Iterator[Field]:
        yield systems()
        yield from _toll_fields(game, seat, [read.choice(values, "system")])

    def sample(rng: Random) -> Values:
        weights = {system: prospect.appeal + 0.02 for system, prospect in by_system().items() if not prospect.closed}
        if not weights:
            raise Refusal("No system can be activated.")
        return {"system": rng.choices(list(weights), list(weights.values()))[0]}

    def activate(values: Values) -> Flow:
        action = Activation(seat=seat, system=read.choice(values, "system"))
        begin_action(game, action, read.optional_amounts(values, "toll"))
        return [*_steps(game, seat), *after]

    return Action(
        "activate",
        "Activate a system",
        form,
        do=activate,
        check=lambda values: _check_tolls(game, seat, [read.choice(values, "system")], values),
        warn=lambda values: by_system()[read.choice(values, "system")].warning(),
        sampler=sample,
        example=_example(game, seat) if for_a_menu else "",
        weight=5,
    )


def _example(game: Ti3, seat: Seat) -> str:
    open_targets = (system for system in _plain_targets(game, seat) if not why_closed(game, seat, system))
    return next((f"activate {system}" for system in open_targets), "")


def _plain_targets(game: Ti3, seat: Seat) -> Iterator[str]:
    """For an example, without a search of the map: empty planets next to a carrier, and then a dock that can build."""
    for origin, force in galaxy.fleets_of(game, seat):
        if Unit.CARRIER in force and seat not in game.systems[origin].counters:
            for system in galaxy.beside(game, origin):
                if galaxy.planets_in(game, system) and not galaxy.occupants(game, system):
                    yield system
    yield from (yard.system for yard in dock_yards(game, seat) if not yard.blockaded)


def activation_shortcuts(game: Ti3, seat: Seat) -> list[Shortcut]:
    """Where there is only building to do, the press goes straight to it."""
    found = best_prospects(game, seat)
    shortcuts = []
    for prospect in found:
        option = prospect.option()
        troops_aboard = Unit.TROOP in galaxy.fleet(game, prospect.system, seat)
        building = prospect.can_build and not (prospect.reach.ships or prospect.prizes or troops_aboard)
        shortcuts.append(
            Shortcut(
                f"{'Build in' if building else 'Activate'} {option.label}",
                move("activate", system=prospect.system),
                then=[(Manoeuvre.tag, move("done")), (Land.tag, move("done"))] if building else (),
                review=bool(toll(game, seat, prospect.system)),
                menu="Activate: move, attack or build…" if len(found) > 1 else "",
                detail=option.detail,
            )
        )
    return shortcuts


def _tolls(game: Ti3, seat: Seat, systems: Iterable[str]) -> list[str]:
    return [law for system in systems if (law := toll(game, seat, system))]


def _toll_fields(game: Ti3, seat: Seat, systems: Iterable[str]) -> Iterator[Field]:
    if tolls := _tolls(game, seat, systems):
        options = [planet_option(game, planet) for planet in money.ready_planets(game, seat)]
        goods = min(len(tolls), game.players[seat].goods)
        options.append(Option(money.GOODS, money.GOODS, aliases=("tg", "good"), limit=goods))
        yield Amounts("toll", f"Pay {tolls[0]} with (or leave it to me)", options, word="paying", optional=True)


def _check_tolls(game: Ti3, seat: Seat, systems: Iterable[str], values: Values) -> None:
    tolls = _tolls(game, seat, systems)
    if len(tolls) > game.players[seat].goods + len(money.ready_planets(game, seat)):
        raise Refusal(f"You cannot pay {tolls[0]} for both systems.")
    if sum(read.optional_amounts(values, "toll").values()) > len(tolls):
        raise Refusal(f"{tolls[0]} takes one trade good or one planet for each system.")


def _pay_tolls(game: Ti3, seat: Seat, systems: Iterable[str], paying: Mapping[str, int]) -> None:
    """What the player has not chosen is paid with a trade good, or else with their poorest planet."""
    chosen = list(Counter(paying).elements())
    for law in _tolls(game, seat, systems):
        if chosen:
            payment = chosen.pop()
        elif game.players[seat].goods:
            payment = money.GOODS
        else:
            payment = min(money.ready_planets(game, seat), key=lambda ready: sum(money.worth(game, ready)))
        if payment == money.GOODS:
            money.move_goods(game, seat, None, 1)
            game.announce(f"{who(seat)} pays a trade good for {law}.")
        else:
            game.worlds[payment].exhausted = True
            game.announce(f"{who(seat)} exhausts {payment} for {law}.")


def _steps(game: Ti3, seat: Seat) -> list[Step[Ti3]]:
    return [Manoeuvre(seat=seat), *after_moving(seat)]


def after_moving(seat: Seat, *, settle: bool = False) -> list[Step[Ti3]]:
    return [Arrive(), Battle(), Tidy(), Land(seat=seat, settle=settle), Tidy(), Produce(seat=seat), EndAction()]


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
        yield from _toll_fields(game, seat, (read.choice(values, "system"), read.choice(values, "other")))

    def check(values: Values) -> None:
        _check_tolls(game, seat, (read.choice(values, "system"), read.choice(values, "other")), values)

    def transfer(values: Values) -> Flow:
        one, other = read.choice(values, "system"), read.choice(values, "other")
        counters.mark(game, seat, other)
        game.players[seat].pools[Pool.COMMAND] -= 1
        game.systems[one].counters.append(seat)
        game.activation = Activation(seat=seat, system=one, other=other)
        game.announce(
            strong(f"{who(seat)} transfers between {galaxy.named(game, one)} and {galaxy.named(game, other)}.")
        )
        _pay_tolls(game, seat, (one, other), read.optional_amounts(values, "toll"))
        return _steps(game, seat)

    def warn(values: Values) -> str:
        both = (read.choice(values, "system"), read.choice(values, "other"))
        if any(galaxy.has_ships(game, system, seat) or Yard(game, seat, system).options for system in both):
            return ""
        return "You have no ship in either system, and can build in neither. The counter would be spent for nothing."

    return Action("transfer", "Transfer", form, do=transfer, check=check, warn=warn, weight=0.3)


class Arrive(Step[Ti3], tag="ti3.arrive"):
    def run(self, game: Ti3) -> Flow:
        action = game.activation
        if action is None:
            return None
        windows = []
        for system in action.arrived:
            moment = Occasion(timings=[Timing.ARRIVAL], key=str(game.next_id()), picks={"entered": [system]})
            ships = shown(galaxy.fleet(game, system, action.seat))
            text = f"{who(action.seat)} has moved into {galaxy.named(game, system)}, and has {ships} there."
            windows.append(Offer.of(moment, game.others(action.seat), text))
        return [Tidy(), *windows, *cannonade(game, action)]


class EndAction(Step[Ti3], tag="ti3.end_action"):
    def run(self, game: Ti3) -> Flow:
        game.activation = None
        game.lapse(Span.ACTION)
        return Tidy()
