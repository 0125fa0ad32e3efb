"""Building: the system and its neighbours, what can be bought, and what the order comes to."""

from collections.abc import Iterator, Sequence

from rulesets.kernel import Move, Refusal, Scene, draw, icons, read, theme
from rulesets.ti3.actions.yard import Order, Yard
from rulesets.ti3.content.units import ICONS, KINDS, Unit, plus
from rulesets.ti3.display.maps import art, close_view, details, key
from rulesets.ti3.display.maps.questions import outlook
from rulesets.ti3.display.maps.scenes import current_chart
from rulesets.ti3.rules import fleets, galaxy
from rulesets.ti3.rules.money import GOODS, Payment

_ACROSS = 5
_GAP = 3
_CARD = (draw.INNER - _GAP * (_ACROSS - 1)) / _ACROSS
_MOST_PLANETS = 16


def production_scene(yards: Sequence[Yard], draft: Move | None) -> Scene | None:
    """Nothing, while there is still a choice of system."""
    values = draft.values if draft and draft.action == "build" else {}
    wanted = [yard for yard in yards if read.optional_choice(values, "system") in (None, yard.system)]
    if len(wanted) != 1:
        return None
    (yard,) = wanted
    game, seat, system = yard.game, yard.seat, yard.system
    order = yard.read(read.optional_amounts(values, "units"))
    chart = current_chart(game)
    chart.outlined = {system: theme.colour_of(seat)}
    for place, force in order.items():
        chart.pencil(seat, place, force)
    payment, problem = _payment(yard, order, read.optional_amounts(values, "pay"))
    rows = [_limits(yard, order), *details.warning_rows(problem), _catalogue(yard, order), _funds(yard, payment)]
    marks = [key.drafted(seat, "To be built")] if order else []
    bought = f"You would build {yard.wording(order)} for {yard.cost(order)}." if order else "Nothing is chosen yet."
    return draw.page(
        f"Build in {galaxy.named(game, system)}",
        "Enemy ships are here, so you can build no ship."
        if yard.blockaded
        else f"You have {yard.purse.total} to spend. Planets give no change.",
        [close_view.neighbourhood(chart, system, marks), outlook.panel(rows)],
        f"{system} and its neighbours. You have {yard.purse.total} to spend. {bought}"[:900],
        corner=draw.draft_chip() if order else None,
    )


def _payment(yard: Yard, order: Order, chosen: dict[str, int]) -> tuple[Payment, str]:
    """How the order would be paid for, and what is wrong with it."""
    try:
        yard.check(order)
        return yard.purse.payment(yard.cost(order), chosen), yard.warning(order)
    except Refusal as refusal:
        return chosen, str(refusal)


def _limits(yard: Yard, order: Order) -> draw.Part:
    game, seat, system = yard.game, yard.seat, yard.system
    pieces = sum(number for force in order.values() for unit, number in force.items() if unit is not Unit.DOCK)
    fleet = plus(galaxy.fleet(game, system, seat), order.get(system, {}))
    ships = sum(fleets.ship_surplus(game, seat, system, fleet)[0].values())
    gauges = [
        _gauge("Cost", yard.cost(order), yard.purse.total, theme.GOLD),
        _gauge("Units", pieces, sum(yard.docks.values()), theme.colour_of(seat)),
        _gauge("Fleet Supply", ships, fleets.fleet_cap(game, seat, system), theme.colour_of(seat)),
    ]
    return draw.row(gauges if yard.docks else gauges[:1], 13)


def _gauge(caption: str, used: int, most: int, colour: str) -> draw.Part:
    width = (draw.INNER - 26) / 3
    colour = theme.TROUBLE if used > most else colour
    figure = draw.row([draw.text(str(used), 20, colour, 900), draw.text(f"of {most}", 12, weight=600)], 3)
    bar = draw.bar([(used, colour), (most - used, theme.LINE)], max(used, most), width, 5)
    name = draw.caption(caption) if figure.width < 50 else draw.caption(caption.split()[0])
    return draw.column([draw.spread(name, draw.slot(figure, height=20), width), bar], 2)


def _catalogue(yard: Yard, order: Order) -> draw.Part:
    offered = {option.value.rpartition("/")[2] for option in yard.options}
    cards = (
        _card(yard, unit, sum(force.get(unit, 0) for force in order.values())) for unit in KINDS if unit in offered
    )
    return draw.flow(cards, draw.INNER, (_GAP, _GAP))


def _card(yard: Yard, unit: Unit, ordered: int) -> draw.Part:
    colour, room = theme.colour_of(yard.seat), _CARD - 8
    price = draw.row(
        [draw.stamp(icons.COIN, 9), draw.text(str(yard.price(unit, 1, yard.places(unit)[0])), 13, weight=900)], 2
    )
    picture = draw.stamp(ICONS[unit], 11.5, colour)
    if yard.batch(unit) > 1:
        price = draw.row([draw.text(f"{yard.batch(unit)} for", 10, theme.QUIET, 600), price], 2)
    lines = [
        draw.spread(draw.slot(picture, height=17), price, room),
        draw.text(key.unit_name(unit), 10, weight=600, most=room),
    ]
    backing = theme.tint(colour, 0.16) if ordered else theme.RAISED
    body = draw.slot(draw.column(lines), room, align="left")
    return draw.framed(body, backing, colour if ordered else None, padding=(4, 2.5), dashed=True)


def _funds(yard: Yard, payment: Payment) -> draw.Part:
    return draw.flow([draw.caption("Paying" if payment else "To pay with"), *_coins(yard, payment)], draw.INNER, (4, 3))


def _coins(yard: Yard, payment: Payment) -> Iterator[draw.Part]:
    """What would be spent is filled, and comes first."""
    planets = sorted(yard.purse.planets, key=lambda planet: planet not in payment)
    for planet in planets[:_MOST_PLANETS]:
        yield _coin(f"{art.shortened(planet, 70, 11)} {yard.purse.planets[planet][0]}", spent=planet in payment)
    if len(planets) > _MOST_PLANETS:
        yield draw.text(f"and {len(planets) - _MOST_PLANETS} more", 11, theme.QUIET)
    if goods := yard.purse.goods:
        share = f"{payment[GOODS]} of {goods}" if GOODS in payment else str(goods)
        yield _coin(f"Trade goods {share}", spent=GOODS in payment)


def _coin(words: str, *, spent: bool) -> draw.Part:
    label = draw.text(words, 11, theme.GROUND if spent else theme.TEXT, 600)
    return draw.framed(label, theme.GOLD if spent else theme.RAISED, padding=(5, 1), radius=8)
