"""The icons and refs by which menus, messages and pictures show the same card."""

from collections.abc import Iterable
from dataclasses import replace

from rulesets.fourd.content.pack import Card, FourDPack, Kind
from rulesets.kernel import Icon, Option, Ref, Seat, Shortcut, icons, move, seat_options, theme

KIND_COLOURS = {
    Kind.PLANET: theme.GOOD,
    Kind.TECHNOLOGY: "#74B3FF",
    Kind.EVENT: theme.GOLD,
    Kind.ESPIONAGE: "#E58AD0",
}

MILITARY = replace(icons.SWORD, name="fourd_military", colour="#FF9B85")
DEFENSE = replace(icons.SHIELD, name="fourd_defense", colour="#9CC8FF")
KIND_SIGNS = {
    kind: replace(icon, name=f"fourd_{kind}", colour=KIND_COLOURS[kind])
    for kind, icon in zip(Kind, (icons.PLANET, icons.GEAR, icons.BOLT, icons.EYE), strict=True)
}


def sign_of(card: Card) -> Icon:
    return icons.CROWN if card.deck == "homeworld" else KIND_SIGNS[card.kind]


def bullet(card: Card) -> str:
    """Markup that begins a card's line in a list."""
    return sign_of(card).inline("•")


def card_ref(card: str) -> Ref:
    return Ref("card", card)


def species_ref(species: str) -> Ref:
    return Ref("species", species)


def player_option(seat: Seat, detail: str = "", *, barred: str = "") -> Option:
    return replace(seat_options([seat])[0], detail=detail, barred=barred)


def card_option(pack: FourDPack, card: str, lead: str = "", *, barred: str = "") -> Option:
    """`lead` comes before the card's text."""
    printed = pack.by_id[card]
    return Option(
        card, card, f"{lead} {printed.text}".strip(), barred=barred, icon=sign_of(printed), ref=card_ref(card)
    )


def one_of(menu: str, action: str, field: str, options: Iterable[Option]) -> list[Shortcut]:
    """A menu that makes a move of one field."""
    return [
        Shortcut(option.label, move(action, **{field: option.value}), menu=menu, detail=option.detail, icon=option.icon)
        for option in options
    ]
