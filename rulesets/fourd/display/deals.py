"""A deal: what each side puts in, what it does to their points, and what else they hold."""

from dataclasses import replace

from rulesets.fourd.display.diplomacy import alarm
from rulesets.fourd.display.empires import chips_key, in_brief, in_order, purse
from rulesets.fourd.display.faces import held_face
from rulesets.fourd.display.standings import seat_ref
from rulesets.fourd.display.tiles import HALF, as_many_as_fit, figures_key, page, tile, tiles
from rulesets.fourd.display.wording import MOST_RESOURCES, number, resource_tag, shortened, some_of, stage
from rulesets.fourd.phases.trade import LOAN, MONEY, PEACE, Side, Trade
from rulesets.fourd.rules.scoring import points
from rulesets.fourd.state import FourD
from rulesets.kernel import Scene, Seat, draw, icons, theme, who

_INSIDE = HALF - 18
_ROOM = 900


def partners(game: FourD, seat: Seat) -> Scene:
    waiting = [held_face(game, seat, holding) for holding in in_order(game, seat, active=False)]
    rivals = game.playing_others(seat)
    parts = [tiles(game.pack, waiting, 190, "Yours to activate or trade"), *in_brief(game, rivals), chips_key()]
    alt = f"Your inactive cards, and the cash, resources and cards of {some_of([who(rival) for rival in rivals])}."
    return page("Offer a deal", stage(game, "choose a partner"), parts, alt, corner=purse(game, seat))


def deal(game: FourD, reader: Seat, trade: Trade, *, drafted: bool) -> Scene:
    mine, theirs = sorted(trade.sides(), key=lambda side: side.giver != reader)
    after = _after(game, [mine, theirs])
    parties = {side.giver: _party(game, after, side.giver) for side in (mine, theirs)}
    height = max(party.height for party in parties.values())
    panels = [
        draw.panel("", draw.slot(party, height=height, level="top"), width=HALF).standing_for(seat_ref(seat))
        for seat, party in parties.items()
    ]
    stakes = [_stake(game, mine, "You give"), _stake(game, theirs, "You get")]
    parts = [
        draw.row(panels, 5),
        draw.row(stakes, 5, "top"),
        alarm("This deal breaks an edict, so you would be Penalized." if trade.broken(game, reader) else ""),
    ]
    room = _ROOM - sum(part.height for part in parts)
    parts += [
        draw.row([_kept(game, mine, "You keep", room), _kept(game, theirs, "They keep", room)], 5, "top"),
        figures_key(),
    ]
    title = "Your offer" if drafted else "An offer to you"
    alt = f"A deal with {who(theirs.giver)}. You give: {_in_words(mine)}. You get: {_in_words(theirs)}."
    corner = draw.draft_chip() if drafted else None
    return page(title, stage(game), parts, alt, corner=corner)


def _cards_in(game: FourD, side: Side) -> list[str]:
    """A card may have left its owner since the offer was made."""
    return [holding.card for holding in in_order(game, side.giver) if holding.card in side.goods]


def _after(game: FourD, sides: list[Side]) -> FourD:
    """A copy of the state in which the goods have changed hands."""
    after = game.model_copy(update={"empires": [empire.model_copy(deep=True) for empire in game.empires]})
    for side in sides:
        for card in _cards_in(game, side):
            after.hand_over(card, side.giver, side.taker)
        after.empires[side.taker].money += after.lose(side.giver, side.goods.get(MONEY, 0))
        if PEACE in side.goods:
            after.wars = [war for war in after.wars if war.sides != {side.giver, side.taker}]
    return after


def _party(game: FourD, after: FourD, seat: Seat) -> draw.Part:
    def change(label: str, unit: str, now: int, then: int) -> draw.Part:
        colour = theme.TEXT if then == now else theme.GOOD if then > now else theme.TROUBLE
        values = [draw.text(f"{unit}{number(now)}", 13, theme.TEXT if then == now else theme.QUIET, 700)]
        if then != now:
            values += [draw.stamp(icons.ARROW, 7, colour), draw.text(f"{unit}{number(then)}", 13, colour, 900)]
        return draw.column([draw.text(label, 10, theme.QUIET, 600), draw.row(values, 2)])

    changes = [
        change("Cash", "$", game.empires[seat].money, after.empires[seat].money),
        change("Points", "", points(game, seat), points(after, seat)),
        change("Income", "", game.income(seat), after.income(seat)),
    ]
    resources = [
        draw.text(resource_tag(name), 11, theme.QUIET, 600) for name in game.own_resources(seat)[:MOST_RESOURCES]
    ]
    name = draw.text(icons.named(seat), 15, weight=700, width=_INSIDE)
    return draw.column([name, draw.flow(changes, _INSIDE, (12, 2)), draw.flow(resources, _INSIDE, (7, 0))], 3)


def _stake(game: FourD, side: Side, title: str) -> draw.Part:
    lines = []
    if money := side.goods.get(MONEY):
        lines.append(_boxed(draw.row([draw.stamp(icons.COIN, 22), draw.text(f"${money}", 23, theme.GOLD, 900)], 6)))
    for card in _cards_in(game, side):
        face = held_face(game, side.giver, game.holding(side.giver, card), side.taker)
        lines.append(tile(game.pack, replace(face, lit=True)))
    for item in side.goods:
        if item.startswith(LOAN):
            lines.append(
                _boxed(
                    draw.paragraph(
                        f"{resource_tag(item.removeprefix(LOAN))}, lent for this phase", _INSIDE, 13, weight=700
                    )
                )
            )
    if PEACE in side.goods:
        lines.append(_boxed(draw.text(f"{icons.LEAF.inline()} Peace", 14, theme.GOOD, 700)))
    if side.promise:
        words = draw.paragraph(f"“{shortened(side.promise, 120)}”", _INSIDE)
        lines.append(_boxed(draw.column([draw.caption("A promise, not enforced", _INSIDE), words], 1)))
    nothing = draw.framed(
        draw.text("Nothing", 13, theme.QUIET, width=_INSIDE), None, theme.LINE, padding=(9, 8), dashed=True
    )
    heading = draw.row([draw.space(9), draw.text(title, 14, theme.AVAILABLE, 700)])
    return draw.slot(
        draw.column([heading, as_many_as_fit(lines, 420, len(lines)) if lines else nothing], 3), HALF, align="left"
    )


def _boxed(part: draw.Part) -> draw.Part:
    return draw.framed(
        draw.slot(part, _INSIDE, align="left"), theme.PANEL, theme.AVAILABLE, padding=(9, 6), radius=7, stroke=2.2
    )


def _kept(game: FourD, side: Side, title: str, room: float) -> draw.Part:
    holdings = sorted(in_order(game, side.giver), key=lambda holding: holding.active)
    faces = [held_face(game, side.giver, holding) for holding in holdings if holding.card not in side.goods]
    lines = [tile(game.pack, replace(face, text=shortened(face.text, 70))) for face in faces]
    heading = draw.row([draw.space(9, 18), draw.caption(title)])
    return draw.slot(draw.column([heading, as_many_as_fit(lines, room, len(lines))], 2), HALF, align="left")


def _in_words(side: Side) -> str:
    names = {MONEY: f"${side.goods.get(MONEY, 0)}", PEACE: "peace"}
    things = [names.get(item) or shortened(item.removeprefix(LOAN), 30) for item in side.goods]
    return some_of([*things, "a promise"] if side.promise else things)
