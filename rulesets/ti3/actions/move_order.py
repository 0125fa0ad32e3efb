"""The order that moves ships from one system, as a form."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random

from rulesets.kernel import (
    WAIT,
    Action,
    Amounts,
    Choice,
    Field,
    Flow,
    Guide,
    Move,
    Refusal,
    Shortcut,
    Values,
    read,
)
from rulesets.ti3.actions import convoys
from rulesets.ti3.actions.cargo import Load
from rulesets.ti3.actions.voyage import RoundTrip, Voyage
from rulesets.ti3.content.units import (
    WARSHIPS,
    Force,
    Unit,
    as_amounts,
    as_force,
    plus,
    shown,
    some,
    total,
    unit_option,
    unit_options,
)
from rulesets.ti3.pieces import Activation
from rulesets.ti3.rules import fleets, galaxy
from rulesets.ti3.rules.leaders import berths
from rulesets.ti3.state import Ti3


def move_action(game: Ti3, action: Activation, voyages: dict[str, Voyage]) -> Action:
    seat = action.seat

    def order(values: Values) -> tuple[Voyage, Force, Load]:
        voyage = voyages[read.choice(values, "from")]
        ships = as_force(read.amounts(values, "ships"))
        return voyage, ships, voyage.manifest(ships, read.amounts(values, "cargo"))

    def form(values: Values) -> Iterator[Field]:
        options = [galaxy.system_option(game, origin, _offered(way)) for origin, way in voyages.items()]
        yield Choice("from", "From", options, word="from", infer=True)
        voyage = voyages[read.choice(values, "from")]
        yield Amounts("ships", "Ships", unit_options(voyage.able), offer_all=True)
        ships = as_force(read.amounts(values, "ships"))
        yield Amounts("cargo", "Carrying", list(voyage.quay(ships).options()), word="with", optional=True)
        if len(berths(ships)) > 1 and any(value.startswith("leader") for value in read.amounts(values, "cargo")):
            kinds = [unit_option(kind, 1) for kind in berths(ships)]
            yield Choice("aboard", "Leaders' ship", kinds, word="aboard", optional=True)

    def warn(values: Values) -> str:
        voyage, ships, load = order(values)
        arrived = voyage.arrival(ships, load)
        staying = arrived if isinstance(voyage, RoundTrip) else voyage.left_behind(ships, load)
        left = fleets.excess_warning(game, seat, voyage.origin, staying)
        crowded = fleets.excess_warning(game, seat, voyage.target, arrived)
        return "" if action.other else left or crowded or _forgotten(voyage, ships, arrived)

    def move(values: Values) -> Flow:
        voyage, ships, load = order(values)
        action.moves.append(voyage.wording(ships, load))
        aboard = read.optional_choice(values, "aboard")
        voyage.sail(ships, load, Unit(aboard) if aboard else None)
        return WAIT

    def summary(values: Values) -> str:
        voyage, ships, load = order(values)
        return f"Move {voyage.wording(ships, load)}"

    def fill(values: Values) -> Values:
        voyage = voyages.get(read.optional_choice(values, "from") or "")
        if voyage is None or isinstance(voyage, RoundTrip):
            return {}
        ships = as_force(read.optional_amounts(values, "ships"))
        convoy = convoys.laden(voyage, ships) if ships else convoys.likeliest(voyage)
        return convoy.values() if convoy else {}

    def running_total(values: Values) -> str:
        voyage = voyages.get(read.optional_choice(values, "from") or "")
        if voyage is None:
            return ""
        return _tally(voyage, as_force(read.optional_amounts(values, "ships")), read.optional_amounts(values, "cargo"))

    return Action(
        "move",
        "Move ships",
        form,
        do=move,
        check=order,
        warn=warn,
        summary=summary,
        sampler=lambda rng: _any_move(rng.choice(list(voyages.values())), rng),
        example=_example(voyage for voyage in voyages.values() if not isinstance(voyage, RoundTrip)),
        prefill={"from": next(iter(voyages))} if len(voyages) == 1 else {},
        extends=True,
        weight=0.5 if action.other and action.moves else 3,
        guide=Guide(fill=fill, total=running_total, finish=Shortcut("Send and finish moving", Move(action="done"))),
    )


def _offered(voyage: Voyage) -> str:
    return f"Out and back, to fetch: {shown(voyage.able)}" if isinstance(voyage, RoundTrip) else shown(voyage.able)


def _any_move(voyage: Voyage, rng: Random) -> Values:
    game, seat = voyage.game, voyage.seat
    places = fleets.fleet_cap(game, seat, voyage.target) - fleets.warships(game, voyage.target, seat)
    able = [unit for unit, number in voyage.able.items() for _ in range(number)]
    able.sort(key=lambda unit: (not game.pack.unit[unit].capacity, rng.random()))
    ships: Force = {}
    wanted = rng.choice((1, len(able), len(able)))
    for unit in able[: max(1, min(places, wanted))]:
        ships = plus(ships, {unit: 1})
    room = sum(game.pack.unit[unit].capacity * number for unit, number in ships.items())
    cargo = {}
    for option in voyage.quay(ships).options():
        if option.value.startswith("leader"):
            cargo[option.value] = 1 if rng.random() < 0.2 else 0
        elif option.value.startswith("at" if isinstance(voyage, RoundTrip) else "any") and room:
            least = 1 if option.value.endswith(Unit.TROOP) else 0
            cargo[option.value] = rng.randint(least, min(room, option.limit))
            room -= cargo[option.value]
    return {"from": voyage.origin, "ships": as_amounts(ships), "cargo": cargo}


def _forgotten(voyage: Voyage, ships: Force, arrived: Force) -> str:
    game, seat = voyage.game, voyage.seat
    wanted = len(galaxy.planets_in(game, voyage.target)) > len(galaxy.held_in(game, voyage.target, seat))
    roomy = any(game.pack.unit[unit].capacity for unit in ships)
    if wanted and roomy and Unit.TROOP not in arrived and galaxy.on_planets(game, voyage.origin, seat, Unit.TROOP):
        return (
            "No ground force is aboard, so you could take no planet there. Add some under Carrying, or type: with 2 gf"
        )
    return ""


def _tally(voyage: Voyage, ships: Force, cargo: Mapping[str, int]) -> str:
    game, seat = voyage.game, voyage.seat
    arrived = total(voyage.arrival(ships, Load()), WARSHIPS)
    text = f"Fleet Supply: {arrived} of {fleets.fleet_cap(game, seat, voyage.target)}"
    try:
        load = voyage.manifest(ships, cargo) if ships else Load()
    except Refusal as refusal:
        return f"{text} · {refusal}"
    needing, room = fleets.homeless(game, seat, plus(ships, load.force))
    return f"{text} · Hold: {sum(needing.values())} of {room}" if room else text


def _example(voyages: Iterable[Voyage]) -> str:
    for convoy in filter(None, map(convoys.likeliest, voyages)):
        if not convoy.strands_units():
            ships = ", ".join(some(number, unit) for unit, number in convoy.ships.items())
            cargo = ", ".join(some(number, unit) for unit, number in convoy.cargo.items())
            return f"move {convoy.voyage.origin} {ships}" + (f" with {cargo}" if cargo else "")
    return ""
