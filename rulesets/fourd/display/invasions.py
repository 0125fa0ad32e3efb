"""Invading: the planets that can be attacked, and the two sides of one invasion."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.content.signs import DEFENSE, MILITARY, card_ref
from rulesets.fourd.display.art.gallery import globe_of
from rulesets.fourd.display.diplomacy import alarm
from rulesets.fourd.display.empires import headline, in_order, purse
from rulesets.fourd.display.faces import held_face
from rulesets.fourd.display.standings import seat_ref
from rulesets.fourd.display.tiles import as_many_as_fit, cards, figures_key, page
from rulesets.fourd.display.wording import number, shortened, signed, some_of, stage
from rulesets.fourd.phases.invasion import Invasion, support
from rulesets.fourd.state import FourD, Holding
from rulesets.kernel import Box, Scene, Seat, blocks, draw, icons, theme, who

_TARGET = (draw.INNER - 8) / 3
_ROOM_FOR_FRONTS = 1030
_CARD = 127
_BESIDE = draw.FULL - _CARD - 5
_LANE = _BESIDE - 18


def least_bid(game: FourD, invasion: Invasion, side: Seat) -> int:
    """What wins if nobody else bids anything."""
    other = invasion.defender if side == invasion.invader else invasion.invader
    return max(0, invasion.total(game, other) - invasion.total(game, side) + invasion.margin(side))


def fronts(game: FourD, seat: Seat) -> Scene:
    rivals = [rival for rival in game.others(seat) if game.held(rival, Kind.PLANET)]
    rivals.sort(key=lambda rival: game.war(seat, rival) is None)
    attack = game.military(seat) + game.bonus(seat, Lasting.ATTACK)
    panels = [_front(game, seat, rival, _ROOM_FOR_FRONTS - 46) for rival in rivals]
    if sum(panel.height + 6 for panel in panels) > _ROOM_FOR_FRONTS:
        panels = [_front(game, seat, rival, _ROOM_FOR_FRONTS / len(rivals) - 60) for rival in rivals]
    key = draw.legend(
        [
            (draw.stamp(DEFENSE, 12), "Defense and Military"),
            (draw.text("$4+", 11, theme.AVAILABLE, 900), "Wins if they bid nothing"),
            (draw.stamp(icons.CROWN, 12), "Homeworld"),
        ]
    )
    alt = f"You attack with {attack} before bids. The planets of {some_of([who(rival) for rival in rivals])}."
    return page(
        "Invade a planet",
        stage(game, f"you attack with {number(attack)}"),
        [*panels, key],
        alt,
        corner=purse(game, seat),
    )


def front(game: FourD, seat: Seat, rival: Seat) -> Scene:
    faces = []
    for holding in _planets(game, rival):
        least = least_bid(game, Invasion(invader=seat, defender=rival, planet=holding.card), seat)
        note = f"Needs ${least} or more"
        faces.append(replace(held_face(game, rival, holding, seat), note=note, dimmed=least > game.empires[seat].money))
    parts = [draw.panel("", _rival(game, seat, rival)), cards(game.pack, faces, 760), figures_key()]
    alt = f"The planets of {who(rival)}: {some_of([face.name for face in faces])}."
    return page("Choose a planet", stage(game, "your draft"), parts, alt, corner=purse(game, seat))


def battle(
    game: FourD,
    reader: Seat,
    invasion: Invasion,
    *,
    bid: int | None = None,
    drafted: bool = False,
    may_help: Sequence[Seat] = (),
) -> Scene:
    """`bid` is the reader's own. What helpers have pledged is secret, so only their cash is shown."""
    reach = max(
        1, *(max(0, invasion.total(game, side)) + _cash_behind(game, invasion, side) for side in invasion.sides)
    )
    sides = []
    for side in invasion.sides:
        own = bid if reader == side or invasion.helping.get(reader) == side else None
        sides.append(_side(game, invasion, side, reach, own))
    holding = next((held for held in game.held(invasion.defender) if held.card == invasion.planet), None)
    face = held_face(game, invasion.defender, holding or Holding(card=invasion.planet))
    prize = draw.slot(
        blocks.card_grid([replace(face, text=shortened(face.text, 100))], 2 * _CARD + 5), _CARD, align="left"
    )
    illegal = drafted and not game.war(*invasion.sides)
    parts = [
        draw.row([prize, draw.column(sides, 5)], 5, "top"),
        _advice(game, invasion, reader),
        alarm("An Illegal War: you would have no edict and no vote until they agree to peace." if illegal else ""),
        _bystanders(game, may_help),
    ]
    attack, defense = (invasion.total(game, side) for side in invasion.sides)
    news = f"{who(invasion.invader)} invades {who(invasion.defender)}'s {invasion.planet}"
    alt = f"{news}: {attack} against {defense} before bids."
    corner = draw.draft_chip() if drafted or bid is not None else None
    return page("Invasion", stage(game, "a tie holds, and all bids are spent"), parts, alt, corner=corner)


def _planets(game: FourD, seat: Seat) -> list[Holding]:
    return [holding for holding in in_order(game, seat) if game.card(holding.card).kind is Kind.PLANET]


def _rival(game: FourD, seat: Seat, rival: Seat) -> draw.Part:
    if game.war(seat, rival):
        relations = draw.chip(f"{icons.SWORD.inline()} At war", theme.GROUND, theme.TROUBLE, 10)
    else:
        relations = draw.text("Illegal to invade", 11, theme.QUIET, 600)
    return headline(game, rival, relations)


def _front(game: FourD, seat: Seat, rival: Seat, room: float) -> draw.Part:
    plans = [Invasion(invader=seat, defender=rival, planet=holding.card) for holding in _planets(game, rival)]
    plans.sort(key=lambda plan: plan.total(game, rival))
    targets = [_target(game, plan) for plan in plans]
    lines = [draw.row(targets[first : first + 3], 4, "top") for first in range(0, len(targets), 3)]
    body = draw.column([_rival(game, seat, rival), as_many_as_fit(lines, room, len(targets), 3)], 4)
    return draw.panel("", body).standing_for(seat_ref(rival))


def _target(game: FourD, plan: Invasion) -> draw.Part:
    card = game.card(plan.planet)
    least = least_bid(game, plan, plan.invader)
    within_reach = least <= game.empires[plan.invader].money
    width = _TARGET - 32
    name = plan.planet
    while draw.text_width(name, 10, 700) > width:
        name = shortened(name, len(name) - 1)
    facts = [
        draw.text(f"{DEFENSE.inline()} {number(plan.total(game, plan.defender))}", 12, weight=700),
        draw.text(f"${least}+", 12, theme.AVAILABLE if within_reach else theme.TROUBLE, 900),
        draw.stamp(icons.CROWN, 11) if card.deck == "homeworld" else draw.space(),
    ]
    words = draw.column([draw.text(name, 11.5, weight=700, width=width), draw.flow(facts, width, (6, 0))])
    body = draw.row([globe_of(card, 11), words], 4)
    active = game.holding(plan.defender, plan.planet).active
    box = draw.framed(body, theme.GROUND, None if active else theme.UNIT, padding=(3, 3), stroke=1, dashed=True)
    return box.standing_for(card_ref(plan.planet))


def _cash_behind(game: FourD, invasion: Invasion, side: Seat) -> int:
    return sum(game.empires[seat].money for seat in (side, *invasion.helpers(side)))


def _side(game: FourD, invasion: Invasion, side: Seat, reach: int, bid: int | None) -> draw.Part:
    invading = side == invasion.invader
    sign = MILITARY if invading else DEFENSE
    colour = sign.colour or theme.TEXT
    total, cash, staked = invasion.total(game, side), _cash_behind(game, invasion, side), bid or 0
    strength = draw.row([draw.stamp(sign, 20), draw.text(number(total + staked), 30, weight=900)], 4)
    names = [
        draw.text("INVADER" if invading else "DEFENDER", 10, colour, 700),
        draw.text(icons.named(side), 15, weight=700, width=_LANE - strength.width - 6),
    ]
    terms = [draw.text(f"{signed(amount)} {why}", 11.5) for amount, why in invasion.strength(game, side)]
    if bid is not None:
        terms.append(draw.text(f"+{bid} your bid", 11.5, theme.AVAILABLE, 700))
    solid = max(0, total)
    lane = draw.bar(
        [(solid, colour), (staked, theme.AVAILABLE), (total + cash - solid - staked, theme.tint(theme.GOLD, 0.4))],
        reach,
        _LANE,
        10,
    )
    track = draw.Part([Box((0, 0), (_LANE, 10), theme.GROUND, radius=2), *lane.shapes], _LANE, 10)
    payers = "they and their helpers hold" if invasion.helpers(side) else "they hold"
    most = draw.paragraph(f"Up to {number(total + cash)} with the ${cash} {payers}", _LANE, 11, theme.GOLD, 600)
    body = draw.column(
        [draw.spread(draw.column(names), strength, _LANE), draw.flow(terms, _LANE, (9, 0)), track, most], 3
    )
    return draw.panel("", body, width=_BESIDE).standing_for(seat_ref(side))


def _advice(game: FourD, invasion: Invasion, reader: Seat) -> draw.Part:
    if reader not in invasion.sides:
        return draw.space()
    money = game.empires[reader].money
    verb = "wins" if reader == invasion.invader else "holds"
    sums = {
        f"{verb} if nobody else bids": least_bid(game, invasion, reader),
        f"{verb} whatever they bid" if invasion.helping else f"{verb} against all their cash": invasion.sure_bid(
            game, reader
        ),
    }
    figures = []
    for meaning, amount in sums.items():
        colour = theme.AVAILABLE if amount <= money else theme.TROUBLE
        figure = draw.column([draw.text(f"${amount}", 23, colour, 900), draw.text(meaning, 12, theme.QUIET, 600)])
        figures.append(draw.slot(figure, draw.INNER / 2, align="left"))
    return draw.panel("Your bid", draw.row(figures), note=draw.text(f"You have ${money}", 12, theme.GOLD, 700))


def _bystanders(game: FourD, seats: Sequence[Seat]) -> draw.Part:
    lines = []
    for seat in seats:
        adds = draw.text(f"adds {support(game, seat)}, and a bid of up to ${game.empires[seat].money}", 12)
        name = draw.text(icons.named(seat), 13, weight=700, width=150)
        lines.append(draw.spread(name, adds, draw.INNER).standing_for(seat_ref(seat)))
    return draw.panel("Who could help either side", draw.ruled(lines, gap=2)) if lines else draw.space()
