"""A sensible order to build, which is suggested to people and given by the computer."""

from collections.abc import Iterator, Sequence

from rulesets.kernel import Refusal, Seat, Shortcut, move
from rulesets.ti3.actions.yard import Yard
from rulesets.ti3.content.units import Force, Unit, plus, shown
from rulesets.ti3.rules import galaxy
from rulesets.ti3.state import Ti3


def _wishes(game: Ti3, seat: Seat, system: str) -> Iterator[Unit]:
    troops = galaxy.on_planets(game, system, seat, Unit.TROOP) + galaxy.fleet(game, system, seat).get(Unit.TROOP, 0)
    carriers = galaxy.in_play(game, seat, Unit.CARRIER)
    if carriers > 1 and game.round > 1:
        yield Unit.DOCK
    if Unit.CARRIER not in galaxy.fleet(game, system, seat) or carriers < 2:
        yield Unit.CARRIER
    if troops < 7:
        yield Unit.TROOP
    if troops < 4:
        yield Unit.TROOP
    yield from (Unit.DREADNOUGHT, Unit.FIGHTER, Unit.CRUISER, Unit.FIGHTER, Unit.CRUISER, Unit.DESTROYER, Unit.PDS)


def usual_order(yard: Yard, funds: int) -> dict[str, int]:
    amounts: dict[str, int] = {}
    for unit in _wishes(yard.game, yard.seat, yard.system):
        option = next((option for option in yard.options if option.value.endswith(f"/{unit}")), None)
        if option is None:
            continue
        more = {**amounts, option.value: min(option.limit, amounts.get(option.value, 0) + yard.batch(unit))}
        order = yard.read(more)
        try:
            yard.check(order)
        except Refusal:
            continue
        if yard.cost(order) <= funds and not yard.warning(order):
            amounts = more
    return amounts


def build_shortcuts(yards: Sequence[Yard]) -> list[Shortcut]:
    """The usual order where it buys most: to send as it is, or to change."""
    orders = [(yard, units) for yard in yards if (units := usual_order(yard, yard.purse.total))]
    if not orders:
        return [Shortcut("Choose what to build", move("build"), review=True)]
    yard, units = max(orders, key=lambda order: order[0].cost(order[0].read(order[1])))
    whole: Force = {}
    for force in yard.read(units).values():
        whole = plus(whole, force)
    order = move("build", system=yard.system, units=units)
    where = f" in {yard.system}" if len(yards) > 1 else ""
    label = f"Spend {yard.cost(yard.read(units))}{where} on {shown(whole)}"
    return [Shortcut(label, order), Shortcut("Change that order", order, review=True)]
