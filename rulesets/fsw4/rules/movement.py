"""The four things a ship can do: move, convey, bombard, and land a Fortress."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Literal, NamedTuple, Self

from rulesets.fsw4.content.rows import CRUISER, FIGHTER, FORTRESS, LOADED
from rulesets.fsw4.pieces import Attack, Piece, Trail, roster
from rulesets.fsw4.rules import hindrances
from rulesets.fsw4.rules.position import LEADER, Position, chosen, holder, named
from rulesets.kernel import Action, Choice, Deferred, Field, Guide, Option, Refusal, Values, read

FIGHTERS_PER_CARRIER = 2


class _Order(NamedTuple):
    """The values that an order to move, convey or bombard has."""

    start: str
    units: dict[str, int]
    end: str

    @classmethod
    def of(cls, values: Values) -> Self:
        return cls(read.choice(values, "start"), read.amounts(values, "units"), read.choice(values, "end"))


def move(position: Position) -> Action | None:
    def movers(area: str) -> list[Piece]:
        return unmoved_ships(position, area)

    @cache
    def ends(area: str) -> Sequence[Option]:
        near, opening = position.chart.adjacent[area], f"A ship moves one area, and {area} does not border"
        far = partial(hindrances.out_of_reach, position.chart.areas, near, opening)
        return Deferred(far, first=[_target(position, Attack("battle", end)) for end in near])

    manned = position.manned(position.chart.areas)
    starts = [area for area in manned if any(piece.unit != FIGHTER for piece in movers(area))]
    starts = [
        area for area in starts if any(not _busy(position, "battle", near) for near in position.chart.adjacent[area])
    ]
    if not starts:
        return None

    @cache
    def start_field() -> Choice:
        return _start_field(position, starts, partial(hindrances.of_moving, position, starts))

    def form(values: Values) -> Iterator[Field]:
        yield start_field()
        start = read.choice(values, "start")
        yield position.force_field(start, movers(start))
        yield Choice("end", "To", ends(start), word="to")

    def check(values: Values) -> None:
        units = _escorted(_Order.of(values))
        if units.get(FIGHTER, 0) > FIGHTERS_PER_CARRIER * units.get(CRUISER, 0):
            raise Refusal("Fighters move only in Carriers: two for each Cruiser in the order that has no Fortress.")

    def do(values: Values) -> None:
        order = _Order.of(values)
        _send(position, order, chosen(movers(order.start), order.units), "battle")

    def summary(values: Values) -> str:
        return _told(position, "Move", _Order.of(values))

    def likely(values: Values) -> Values:
        start = read.optional_choice(values, "start")
        return {"units": whole_fleet(position, start)} if start and len(movers(start)) == 1 else {}

    return Action(
        "move",
        "Move ships",
        form,
        do=do,
        check=check,
        summary=summary,
        example=_advance(position, starts),
        guide=Guide(fill=likely),
    )


def unmoved_ships(position: Position, area: str) -> list[Piece]:
    return [piece for piece in position.mine(area) if not (piece.moved or piece.acted)]


def whole_fleet(position: Position, area: str) -> dict[str, int]:
    """Every ship that can leave an area, which is not a Fighter that has no Carrier."""
    fleet = Counter(ship.unit for ship in unmoved_ships(position, area))
    fleet[FIGHTER] = min(fleet[FIGHTER], FIGHTERS_PER_CARRIER * fleet[CRUISER])
    return dict(+fleet)


def _advance(position: Position, starts: Sequence[str]) -> str:
    """An example: the largest fleet that is free to, to the clear area that borders most systems to be taken."""
    chart = position.chart
    for start in sorted(starts, key=lambda area: -len(position.mine(area))):
        if clear := position.clear(chart.adjacent[start]):
            end = max(clear, key=lambda area: sum(_is_wanted(position, system) for system in chart.bordering[area]))
            fleet = whole_fleet(position, start)
            everything = sum(fleet.values()) == len(unmoved_ships(position, start))
            return f"move {start} {'all' if everything else named(fleet)} to {end}"
    return ""


def _is_wanted(position: Position, system: str) -> bool:
    return not position.friendly(holder(position.game, position.board, system))


def convey(position: Position) -> Action | None:
    def troops(system: str) -> list[Piece]:
        unmoved = [piece for piece in position.mine(system) if not piece.moved]
        return [piece for piece in unmoved if position.unit(piece.unit).kind == "surface"]

    has_ferries = cache(lambda area: bool(_ferries(position, area)))
    may_land = cache(lambda system: position.open_to_me(system) or bool(position.enemies(system)))

    def ends(start: str) -> Iterator[str]:
        areas = filter(has_ferries, position.chart.systems[start].borders)
        across = (system for area in areas for system in position.chart.bordering[area] if system != start)
        return filter(may_land, across)

    starts = [
        system
        for system in position.manned(position.chart.systems)
        if troops(system) and any(not _busy(position, "landing", end) for end in ends(system))
    ]
    if not starts:
        return None

    @cache
    def start_field() -> Choice:
        return _start_field(position, starts, partial(hindrances.of_embarking, position, starts))

    @cache
    def end_field(start: str) -> Choice:
        reached = list(dict.fromkeys(ends(start)))
        targets = [_target(position, Attack("landing", end)) for end in reached]
        hindered = partial(hindrances.of_disembarking, position, start, reached)
        return Choice("end", "To", Deferred(hindered, first=targets), word="to")

    def form(values: Values) -> Iterator[Field]:
        yield start_field()
        start = read.choice(values, "start")
        yield position.force_field(start, troops(start))
        yield end_field(start)
        areas = [position.place_option(area) for area in _crossings(position, _Order.of(values))]
        yield Choice("via", "Across", areas, word="via", optional=True)
        area = read.optional_choice(values, "via") or areas[0].value
        ferries = position.force_field(area, _ferries(position, area), leader=False)
        yield replace(ferries, key="ships", label="Ships to use, if it matters", word="by", optional=True)

    def check(values: Values) -> None:
        _carrying(position, values)

    def do(values: Values) -> None:
        area, ferries = _carrying(position, values)
        position.board.mark(area, ferries, [ship._replace(acted=True) for ship in ferries])
        order = _Order.of(values)
        _send(position, order, chosen(troops(order.start), order.units), "landing")

    def summary(values: Values) -> str:
        area, ferries = _carrying(position, values)
        told = _told(position, "Convey", _Order.of(values))
        return f"{told}, by {roster(ship.unit for ship in ferries)} in {area}"

    def likely(values: Values) -> Values:
        start = read.optional_choice(values, "start")
        return {"units": {troops(start)[0].unit: 1}} if start else {}

    # The example takes an empty system with a unit that can be spared, if any can.
    spared = (
        f"convey {start} 1 {troops(start)[0].unit} to {end}"
        for start in starts
        if len(position.mine(start)) > 1
        for end in ends(start)
        if not position.enemies(end) and _is_wanted(position, end)
    )
    return Action(
        "convey",
        "Convey troops",
        form,
        do=do,
        check=check,
        summary=summary,
        example=next(spared, ""),
        guide=Guide(fill=likely),
    )


def is_spared(position: Position, system: str) -> bool:
    """No home system may be bombarded before its owner's first turn."""
    game, owner = position.game, position.chart.systems[system].home
    return game.round == 1 and owner in game.order[game.order.index(position.faction) + 1 :]


def bombard(position: Position) -> Action | None:
    def target(system: str) -> Option:
        if is_spared(position, system):
            reason = f"{system} is a home system, and cannot be bombarded before its owner's first turn."
            return position.place_option(system, reason)
        return _target(position, Attack("bombardment", system))

    def targets(area: str) -> list[Option]:
        return [target(system) for system in position.chart.bordering[area] if position.enemies(system)]

    starts = [
        area
        for area in position.manned(position.chart.areas)
        if _idle(position, area) and any(not option.barred for option in targets(area))
    ]
    if not starts:
        return None

    def form(values: Values) -> Iterator[Field]:
        held_back = [area for area in position.chart.areas if area not in starts and _idle(position, area)]
        barred = [Option(area, area, barred=first.barred) for area in held_back for first in targets(area)[:1]]
        yield Choice("start", "From", [*map(position.place_option, starts), *barred], word="from", infer=True)
        start = read.choice(values, "start")
        yield position.force_field(start, _idle(position, start), leader=False)
        yield Choice("end", "Target", [*targets(start), *hindrances.of_bombarding(position, start)], word="at")

    def do(values: Values) -> None:
        board, order = position.board, _Order.of(values)
        ships = chosen(_idle(position, order.start), order.units)
        board.mark(order.start, ships, [ship._replace(acted=True, origin=order.start) for ship in ships])
        board.attack = Attack("bombardment", order.end)
        board.trails.append(Trail(position.faction, order.start, order.end, hostile=True))

    def summary(values: Values) -> str:
        order = _Order.of(values)
        return f"Bombard {order.end} with {named(order.units)} from {order.start}"

    def warn(values: Values) -> str:
        order = _Order.of(values)
        after = Position(position.game, position.board.twin(), position.faction)
        after.board.remove(order.start, chosen(_idle(position, order.start), order.units))
        if position.friendly(position.chart.systems[order.end].home):
            # An empty home system is its owner's again, with no landing.
            return ""
        if not _could_land(position, order.end) or _could_land(after, order.end):
            return ""
        return (
            f"Ships that bombard cannot convey this turn, and these are the last that could land troops on {order.end}."
            " Bombarding takes no system, so keep one back if you mean to take it."
        )

    def likely(values: Values) -> Values:
        start = read.optional_choice(values, "start")
        return {"units": dict(Counter(ship.unit for ship in _idle(position, start)))} if start else {}

    return Action("bombard", "Bombard", form, do=do, warn=warn, summary=summary, guide=Guide(fill=likely))


def _could_land(position: Position, system: str) -> bool:
    """Whether troops could be conveyed to a system this turn, by a ship that is beside it or can come."""
    chart = position.chart
    for area in position.clear(chart.systems[system].borders):
        waiting = [piece for start in chart.bordering[area] if start != system for piece in position.mine(start)]
        has_troops = any(position.unit(piece.unit).kind == "surface" and not piece.moved for piece in waiting)
        if has_troops and (
            _ferries(position, area) or any(whole_fleet(position, near) for near in chart.adjacent[area])
        ):
            return True
    return False


def land(position: Position) -> Action | None:
    def carriers(area: str) -> list[Piece]:
        return [ship for ship in _idle(position, area) if ship.unit == LOADED]

    def sites(area: str) -> list[str]:
        systems = filter(position.open_to_me, position.chart.bordering[area])
        return [system for system in systems if all(piece.unit != FORTRESS for piece in position.mine(system))]

    starts = [area for area in position.manned(position.chart.areas) if carriers(area) and sites(area)]
    if not starts:
        return None

    def form(values: Values) -> Iterator[Field]:
        yield Choice("start", "From", [position.place_option(area) for area in starts], word="from", infer=True)
        start = read.choice(values, "start")
        hindered = hindrances.of_planting(position, start, sites(start))
        yield Choice("end", "Land on", [*map(position.place_option, sites(start)), *hindered], word="on")

    def do(values: Values) -> None:
        board, area, system = position.board, read.choice(values, "start"), read.choice(values, "end")
        board.remove(area, carriers(area)[:1])
        board.add(system, [Piece(position.faction, FORTRESS, fresh=True)])
        board.lead(position.faction, area, system)
        board.trails.append(Trail(position.faction, area, system, hostile=False))

    def summary(values: Values) -> str:
        area, system = read.choice(values, "start"), read.choice(values, "end")
        return f"Land a Fortress on {system} from {area}, using up its Carrier"

    return Action(
        "land",
        "Land a Fortress",
        form,
        do=do,
        summary=summary,
        aliases=("land fortress",),
        example=f"land on {sites(starts[0])[0]}",
    )


def _start_field(position: Position, places: Sequence[str], hindered: Callable[[], list[Option]]) -> Choice:
    return Choice("start", "From", Deferred(hindered, first=[*map(position.place_option, places)]), word="from")


def _idle(position: Position, area: str) -> list[Piece]:
    """Ships that may still act. Those that have moved come first, having least left to lose by it."""
    ships = [ship for ship in position.mine(area) if not (ship.acted or ship.origin)]
    return sorted(ships, key=lambda ship: (not ship.moved, position.unit(ship.unit).cost))


def _ferries(position: Position, area: str) -> list[Piece]:
    """A Loaded Carrier comes last, since conveying would stop it landing."""
    ships = (ship for ship in _idle(position, area) if ship.unit != FIGHTER)
    return sorted(ships, key=lambda ship: ship.unit == LOADED)


def _carrying(position: Position, values: Values) -> tuple[str, list[Piece]]:
    """The area that an order to convey crosses, and the ships that it uses."""
    order = _Order.of(values)
    area = read.optional_choice(values, "via") or _crossings(position, order)[0]
    units = sum(_escorted(order).values())
    needed = 1 if position.game.options.unlimited_transport else units
    ferries = chosen(_ferries(position, area), read.amounts(values, "ships")) or _ferries(position, area)
    if len(ferries) < needed:
        raise Refusal(f"Each unit needs a ship that has not yet acted, and {area} has {len(ferries)}, not {needed}.")
    return area, ferries[:needed]


def _crossings(position: Position, order: _Order) -> list[str]:
    """The areas that could carry an order, the one with most free ships first."""
    systems = position.chart.systems
    shared = [area for area in systems[order.start].borders if area in systems[order.end].borders]
    areas = [area for area in shared if _ferries(position, area)]
    return sorted(areas, key=lambda area: -len(_ferries(position, area)))


def _busy(position: Position, kind: str, target: str) -> bool:
    """Whether this would be a second attack while one is being gathered."""
    gathering = position.board.attack
    return gathering is not None and gathering != (kind, target) and bool(position.enemies(target))


def _target(position: Position, attack: Attack) -> Option:
    gathering = position.board.attack
    barred = ""
    if gathering and _busy(position, attack.kind, attack.target):
        barred = f"Fight at {gathering.target} before starting another attack."
    return position.place_option(attack.target, barred)


def _escorted(order: _Order) -> dict[str, int]:
    units = {unit: count for unit, count in order.units.items() if unit != LEADER}
    if not units:
        raise Refusal("A leader moves only with units.")
    return units


def _send(position: Position, order: _Order, pieces: Sequence[Piece], kind: Literal["battle", "landing"]) -> None:
    board, start, end = position.board, order.start, order.end
    hostile = bool(position.enemies(end))
    board.remove(start, pieces)
    board.add(end, [piece._replace(moved=True, origin=start if hostile else "") for piece in pieces])
    board.lead(position.faction, start, end, asked=LEADER in order.units)
    board.trails.append(Trail(position.faction, start, end, hostile))
    if hostile:
        board.attack = Attack(kind, end)


def _told(position: Position, verb: str, order: _Order) -> str:
    aim = "to attack" if position.enemies(order.end) else "to"
    return f"{verb} {named(order.units)} from {order.start} {aim} {order.end}"
