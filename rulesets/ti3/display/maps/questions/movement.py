"""Moving ships: where they can come from, the order being put together, and what they would meet."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from rulesets.kernel import Move, Refusal, Scene, Seat, counted, draw, listed, read, theme
from rulesets.ti3.actions.cargo import Load, Quay, system_of
from rulesets.ti3.actions.movement import open_quays, open_voyages, round_trips
from rulesets.ti3.actions.voyage import Voyage
from rulesets.ti3.combat.forecast import cover
from rulesets.ti3.content.terms import Rank
from rulesets.ti3.content.units import (
    BIGGEST_FIRST,
    CARGO,
    WARSHIPS,
    Force,
    Unit,
    add,
    as_force,
    only,
    plus,
    shown,
    total,
)
from rulesets.ti3.display.maps import close_view, details, forces, key
from rulesets.ti3.display.maps.chart import Chart, Course, Party, party_at
from rulesets.ti3.display.maps.questions import outlook
from rulesets.ti3.display.maps.scenes import current_chart
from rulesets.ti3.pieces import Activation
from rulesets.ti3.rules import fleets, galaxy
from rulesets.ti3.rules.leaders import leaders_at
from rulesets.ti3.state import Ti3

_MOST_ORIGINS = 10


def movement_scene(game: Ti3, action: Activation, draft: Move | None) -> Scene:
    seat, chart = action.seat, current_chart(game)
    voyages = {voyage.origin: voyage for voyage in open_voyages(game, action)}
    values = draft.values if draft and draft.action == "move" else {}
    origin = read.optional_choice(values, "from") or ""
    if origin == action.system:
        voyages |= {trip.origin: trip for trip in round_trips(game, action)}
    chosen = voyages.get(origin)
    target = chosen.target if chosen else action.system
    arrived = party_at(game, seat, target)
    marks, moving, warning = [], [], ""
    if chosen and read.optional_amounts(values, "ships"):
        ships = as_force(read.amounts(values, "ships"))
        load, warning = _manifest(chosen, ships, read.optional_amounts(values, "cargo"))
        _pencil(chart, chosen, ships, load)
        arrived.force = chosen.arrival(ships, load)
        arrived.ranks += [leader.rank for leader in load.leaders if leader.place != target]
        if not action.other and chosen.origin != target:
            warning = warning or fleets.excess_warning(game, seat, chosen.origin, chosen.left_behind(ships, load))
        marks.append(key.drafted(seat, "Moving"))
        if not action.other and chosen.origin not in galaxy.beside(game, target):
            moving.append(_order_row(chosen, ships, load))
        del voyages[chosen.origin]
    elif chosen:
        voyages = {chosen.origin: chosen}
    elif draft and draft.action == "load" and read.optional_amounts(draft.values, "cargo"):
        _pencil_loading(chart, action, draft)
        marks.append(key.drafted(seat, "Boarding"))
    for voyage in [chosen] if chosen else voyages.values():
        if voyage.origin != voyage.target:
            chart.courses.append(Course(seat, voyage.origin, voyage.target, draft=True))
    if voyages and not marks:
        marks.append(key.arrow(seat, "Can come"))
    chart.sectors[target].cover = sum(map(len, cover(game, seat, target).values()))
    rows = [
        *details.warning_rows(warning or fleets.excess_warning(game, seat, target, arrived.force)),
        *moving,
        *_arrival_rows(game, target, arrived),
        *_forecast_rows(game, target, arrived, list(voyages.values())),
        *reserve_rows(voyages.values()),
    ]
    if action.other:
        title = f"Transfer between {listed(action.systems)}"
        view = close_view.pair(chart, action.systems, marks)
    else:
        title = f"Move to {galaxy.named(game, target)}"
        view = close_view.neighbourhood(chart, target, marks)
    used = sum(fleets.ship_surplus(game, seat, target, arrived.force)[0].values())
    supply = f"Fleet Supply: {used} of {fleets.fleet_cap(game, seat, target)} in {target}."
    origins = listed(voyages) or "nowhere else"
    alt = f"{title}. You would have {shown(arrived.force)} there. Ships can come from {origins}."
    subtitle = f"{supply} {details.nature(game, target)}"
    return draw.page(title, subtitle, [view, outlook.panel(rows)], alt, corner=draw.draft_chip() if values else None)


def all_that_can_come(game: Ti3, seat: Seat, system: str, voyages: list[Voyage]) -> Party:
    """With the leaders who would help in a fight."""
    leaders = [*leaders_at(game, seat, system), *(leader for voyage in voyages for leader in voyage.quay({}).leaders())]
    ranks: list[Rank] = [leader.rank for leader in leaders if leader.rank in (Rank.ADMIRAL, Rank.GENERAL, Rank.AGENT)]
    return Party(seat, _strongest(game, seat, system, voyages), ranks)


def _strongest(game: Ti3, seat: Seat, system: str, voyages: list[Voyage]) -> Force:
    """The biggest ships that Fleet Supply allows there, with the troops and then the fighters that they can carry."""
    fleet = dict(galaxy.fleet(game, system, seat))
    places = fleets.fleet_cap(game, seat, system) - total(fleet, WARSHIPS)
    sent: dict[str, Force] = {voyage.origin: {} for voyage in voyages}
    carriers_first = sorted(BIGGEST_FIRST, key=lambda unit: not game.pack.unit[unit].capacity)
    for unit in (unit for unit in carriers_first if unit in WARSHIPS):
        for voyage in voyages:
            number = max(0, min(places, voyage.able.get(unit, 0)))
            add(sent[voyage.origin], unit, number)
            places -= number
    landing = len(galaxy.held_in(game, system, seat)) < len(galaxy.planets_in(game, system))
    for voyage in voyages:
        ships = sent[voyage.origin]
        stores = voyage.quay({}).stores(voyage.origin).values()
        for unit in (Unit.TROOP, Unit.FIGHTER) if landing else (Unit.FIGHTER,):
            add(ships, unit, sum(store.get(unit, 0) for store in stores))
            add(ships, unit, -fleets.overflow(game, seat, ships))
        fleet = plus(fleet, ships)
    return fleet


def reserve_rows(voyages: Iterable[Voyage]) -> Iterator[draw.Part]:
    """The ships that can come from each system, and what they could load there."""
    voyages = list(voyages)
    lines = [_reserve(voyage) for voyage in voyages[:_MOST_ORIGINS]]
    if others := voyages[_MOST_ORIGINS:]:
        lines.append(draw.text(f"and from {counted(len(others), 'other system')}", 11, theme.QUIET))
    if lines:
        yield draw.column([draw.caption("Ships that can move"), draw.flow(lines, draw.INNER, (26, 3))], 3)


def _reserve(voyage: Voyage) -> draw.Part:
    game, seat = voyage.game, voyage.seat
    quay = Quay(game, seat, voyage.origin)
    cargo: Force = {}
    for store in quay.stores(voyage.origin).values():
        cargo = plus(cargo, store)
    cargo = plus(cargo, only(voyage.able, CARGO), -1)
    portable = {
        unit: number for unit, number in cargo.items() if not fleets.overflow(game, seat, voyage.able | {unit: 1})
    }
    freight = Party(seat, portable, [leader.rank for leader in quay.leaders()])
    room = draw.INNER - 34
    parts = [forces.line(Party(seat, voyage.able), room)]
    if freight:
        holds = sum(game.pack.unit[unit].capacity * number for unit, number in voyage.able.items())
        words = f"with {holds} of" if 0 < holds < sum(portable.values()) else "with"
        parts.append(draw.row([draw.text(words, 11, theme.QUIET), forces.line(freight, room - 56)], 5))
    origin = draw.slot(draw.text(voyage.origin, 13, weight=700), 24, align="left")
    return draw.row([origin, draw.flow(parts, room, (7, 2))], 0)


def _order_row(voyage: Voyage, ships: Force, load: Load) -> draw.Part:
    """For ships that set out from beyond the edge of the picture."""
    party = Party(voyage.seat, plus(ships, load.force), [leader.rank for leader in load.leaders], draft=True)
    origin = draw.text(f"From {voyage.origin}", 13, weight=700, width=60)
    return draw.row([origin, forces.plate(party, draw.INNER - 60, 12)])


def _forecast_rows(game: Ti3, system: str, arrived: Party, voyages: list[Voyage]) -> Iterator[draw.Part]:
    """Until some ship is on its way, the odds are those of sending all that can go."""
    if arrived.ships:
        return outlook.attack_rows(game, system, arrived, "Space battle")
    coming = [voyage for voyage in voyages if voyage.target == system]
    return outlook.attack_rows(game, system, all_that_can_come(game, arrived.seat, system, coming), "If all come")


def _arrival_rows(game: Ti3, system: str, party: Party) -> Iterator[draw.Part]:
    """A battle's row shows the fleet already."""
    if party.force and not galaxy.enemies(game, system, party.seat):
        yield draw.column([draw.caption(f"You will have in {system}"), forces.line(party, draw.INNER, 14)], 3)


def _manifest(voyage: Voyage, ships: Force, cargo: dict[str, int]) -> tuple[Load, str]:
    """What would be aboard, or nothing and the reason why the order cannot be sailed."""
    try:
        return voyage.manifest(ships, cargo), ""
    except Refusal as refusal:
        return Load(), str(refusal)


def _pencil(chart: Chart, voyage: Voyage, ships: Force, load: Load) -> None:
    chart.lift(voyage.seat, voyage.origin, ships)
    chart.pencil(voyage.seat, voyage.origin, ships)
    _pencil_load(chart, voyage.seat, load)


def _pencil_load(chart: Chart, seat: Seat, load: Load) -> None:
    for place in dict.fromkeys((*load.units, *(leader.place for leader in load.leaders))):
        force = load.units.get(place, {})
        leaders = [leader for leader in load.leaders if leader.place == place]
        chart.lift(seat, place, force, leaders)
        chart.pencil(seat, system_of(chart.game, place), force, leaders)


def _pencil_loading(chart: Chart, action: Activation, draft: Move) -> None:
    game, seat = chart.game, action.seat
    systems = [read.choice(draft.values, "system")] if "system" in draft.values else list(open_quays(game, action))
    with suppress(Refusal):
        _pencil_load(chart, seat, Quay(game, seat, systems[0], ashore=True).load(read.amounts(draft.values, "cargo")))
