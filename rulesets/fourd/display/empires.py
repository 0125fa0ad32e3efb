"""What a player holds: one empire closely, or all of them in brief."""

from collections.abc import Sequence

from rulesets.fourd.content.pack import Kind
from rulesets.fourd.content.signs import DEFENSE, KIND_COLOURS, MILITARY, card_ref, sign_of
from rulesets.fourd.display.art.gallery import art_of
from rulesets.fourd.display.diplomacy import alarm, promises
from rulesets.fourd.display.faces import held_face
from rulesets.fourd.display.standings import seat_ref, standings_in_words
from rulesets.fourd.display.tiles import cards, figures_key, page, tiles
from rulesets.fourd.display.view import empire_lines, relations, standing
from rulesets.fourd.display.wording import (
    MOST_RESOURCES,
    number,
    resource_signs,
    resource_tag,
    sentence,
    shortened,
    signed,
    some_of,
    stage,
    usable_resources,
)
from rulesets.fourd.rules.scoring import points, working
from rulesets.fourd.state import FourD, Holding
from rulesets.kernel import Scene, Seat, blocks, draw, icons, theme, who

_MOST_FACES = 6
_ROOM_FOR_ALL = 860


def purse(game: FourD, seat: Seat | None) -> draw.Part:
    """The reader's cash and resources, for the corner of a picture."""
    if seat is None:
        return draw.space()
    resources = draw.text(resource_signs(usable_resources(game, seat)), 12)
    has = draw.column([draw.text("You have", 12, theme.QUIET), resources], 1, "right")
    return draw.row([has, draw.badge(f"${game.empires[seat].money}", 16, theme.GOLD)], 6)


def in_order(game: FourD, seat: Seat, *, active: bool | None = None) -> list[Holding]:
    """Homeworlds, other planets, technologies and then Espionage."""

    def place(holding: Holding) -> tuple[int, bool]:
        card = game.card(holding.card)
        return list(Kind).index(card.kind), card.deck != "homeworld"

    return sorted(game.held(seat, active=active), key=place)


def empire(game: FourD, seat: Seat) -> Scene:
    def faces(*, active: bool) -> list[blocks.CardFace]:
        return [held_face(game, seat, holding) for holding in in_order(game, seat, active=active)]

    species = game.empires[seat].species
    if not game.round:
        waiting = f"{who(seat)} has no empire until the species are settled."
        return page(icons.named(seat), stage(game), [draw.paragraph(waiting, draw.INNER)], waiting, words=[waiting])
    inactive = cards(game.pack, faces(active=False), 300, "Inactive, until paid for")
    layout = cards if len(game.held(seat)) <= _MOST_FACES else tiles
    active = layout(game.pack, faces(active=True), 780 - inactive.height, "Active")
    parts = [
        _means(game, seat),
        alarm(". ".join(relations(game, seat))),
        inactive,
        active,
        figures_key(),
        promises(game, seat, 90),
    ]
    held = some_of([holding.card for holding in in_order(game, seat)])
    alt = f"{who(seat)}, {species}: {standing(game, seat)}. Cards: {held}."
    return page(icons.named(seat), f"{species} · {stage(game)}", parts, alt, words=empire_lines(game, seat))


def everyone(game: FourD) -> Scene:
    alt = f"Every player's cards. {standings_in_words(game)}."
    return page("Cards in play", stage(game), [*in_brief(game, game.order), chips_key()], alt)


def in_brief(game: FourD, seats: Sequence[Seat]) -> list[draw.Part]:
    """A panel for each seat, with its cards by name. Where room is short, the largest empires lose some."""
    chips = {seat: [_chip(game, seat, holding) for holding in in_order(game, seat)] for seat in seats}
    shown = max(map(len, chips.values()), default=0)
    while shown and sum(_chips(held, shown).height + 44 for held in chips.values()) > _ROOM_FOR_ALL:
        shown = shown * 5 // 6
    return [
        draw.panel("", draw.column([headline(game, seat), _chips(held, shown)], 4)).standing_for(seat_ref(seat))
        for seat, held in chips.items()
    ]


def headline(game: FourD, seat: Seat, lead: draw.Part | None = None) -> draw.Part:
    """A name, cash, Military and points. A `lead` takes the place of the resources."""
    facts = [
        lead or draw.text(resource_signs(game.own_resources(seat)), 11, theme.QUIET),
        draw.text(f"${game.empires[seat].money}", 14, theme.GOLD, 700),
        draw.text(f"{MILITARY.inline()} {number(game.military(seat))}", 13, weight=700),
        draw.text(f"{icons.CUP.inline()} {number(points(game, seat))}", 13, weight=700),
    ]
    right = draw.row(facts, 10)
    return draw.spread(
        draw.text(icons.named(seat), 14, weight=700, width=draw.INNER - right.width - 8), right, draw.INNER
    )


def chips_key() -> draw.Part:
    dashed = draw.framed(draw.space(8, 4), None, theme.QUIET, padding=(4, 3), radius=3, stroke=1, dashed=True)
    signs = {"Homeworld": icons.CROWN, "Defense": DEFENSE, "Military": MILITARY, "Points": icons.CUP}
    return draw.legend([(dashed, "Inactive"), *((draw.stamp(icon, 12), meaning) for meaning, icon in signs.items())])


def _chips(chips: Sequence[draw.Part], shown: int) -> draw.Part:
    more = draw.text(f"and {len(chips) - shown} more", 11, theme.QUIET, 600) if shown < len(chips) else draw.space()
    return draw.flow([*chips[:shown], more], draw.INNER, (3, 3))


def _chip(game: FourD, seat: Seat, holding: Holding) -> draw.Part:
    card = game.card(holding.card)
    words = f"{sign_of(card).inline()} {shortened(holding.card, 24)}"
    if card.kind is Kind.PLANET:
        words += f" {DEFENSE.inline()}{game.defense(seat, holding.card)}"
    colour = KIND_COLOURS[card.kind]
    label = draw.text(words, 10.5, theme.TEXT if holding.active else theme.QUIET, 600)
    fill, edge = (theme.tint(colour, 0.2), None) if holding.active else (None, theme.tint(colour, 0.7))
    return draw.framed(label, fill, edge, padding=(4, 2), radius=4, stroke=1, dashed=True).standing_for(
        card_ref(holding.card)
    )


def _means(game: FourD, seat: Seat) -> draw.Part:
    species = game.pack.species_by_name[game.empires[seat].species]
    figures = {
        "Points": (icons.CUP.inline(), number(points(game, seat))),
        "Cash": ("", f"${game.empires[seat].money}"),
        "Income": (icons.COIN.inline(), signed(game.income(seat))),
        "Military": (MILITARY.inline(), number(game.military(seat))),
    }
    width = draw.INNER - 96
    stats = [
        draw.column([draw.text(value, 23, weight=900), draw.text(f"{sign} {label}".strip(), 11, theme.QUIET, 600)])
        for label, (sign, value) in figures.items()
    ]
    resources = [
        draw.text(resource_tag(name), 12, weight=700) for name in usable_resources(game, seat)[:MOST_RESOURCES]
    ]
    facts = draw.column([draw.flow(stats, width, (18, 2)), draw.flow(resources, width, (9, 1))], 5)
    lines = [
        draw.row([draw.slot(art_of(species, 0.8), 88, 56, level="top"), facts], 8),
        draw.paragraph(shortened(sentence("; ".join(species.benefits())), 240), draw.INNER),
        draw.paragraph(f"Points: {working(game, seat)}.", draw.INNER, 11, theme.QUIET),
    ]
    return draw.panel("", draw.column(lines, 3)).standing_for(seat_ref(seat))
