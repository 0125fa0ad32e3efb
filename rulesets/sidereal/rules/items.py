"""The things that a deal can name, and what they are called.

An item is the code of a good, `s` or `L` for any colour of a size, or a kind, a colon and a name.
"""

from collections import Counter
from collections.abc import Mapping

from rulesets.kernel import listed, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.effects import Quirk
from rulesets.sidereal.state import Holding, Leg, Sidereal

CARD = "card:"
TEAM = "team:"
INVENTION = "invention:"
LICENCE = "licence:"
CONSTRAINT = "constraint:"
PARCEL = "parcel:"


def of_card(holding: Holding) -> str:
    return f"{CARD}{holding.id}"


def of_parcel(parcel: Mapping[str, int]) -> str:
    return PARCEL + " ".join(f"{parcel[code]}{code}" for code in goods.in_order(parcel))


def name_in(item: str) -> str:
    return item.partition(":")[2]


def is_goods(item: str) -> bool:
    return ":" not in item


def goods_among(items: Mapping[str, int]) -> Counter[str]:
    """The cubes, ships, tokens and points, without the cards."""
    return Counter({item: count for item, count in items.items() if is_goods(item)})


def anyones_card(game: Sidereal, item: str) -> Holding | None:
    if not item.startswith(CARD):
        return None
    number = name_in(item)
    return next((holding for player in game.players for holding in player.cards if str(holding.id) == number), None)


def moves_for_good(game: Sidereal, holding: Holding) -> bool:
    return bool(game.card(holding).terrain) or Quirk.GIFT in game.card(holding).quirks


def whole_name(game: Sidereal, holding: Holding) -> str:
    """Two half-cards go by both their names."""
    half = game.second_half(holding)
    return f"{holding.card} {half.card}" if half else holding.card


def named(game: Sidereal, items: Mapping[str, int]) -> str:
    cubes = goods_among(items)
    parts = [goods.pictured(cubes)] if cubes else []
    return listed(parts + [_card_named(game, item) for item in items if item not in cubes]) or "nothing"


def in_words(game: Sidereal, items: Mapping[str, int]) -> str:
    """For a control, which can show no icons."""
    cubes = goods_among(items)
    parts = [goods.in_words({code: cubes[code]}) for code in goods.in_order(cubes)]
    return listed(parts + [_card_named(game, item) for item in items if item not in cubes]) or "nothing"


def _card_named(game: Sidereal, item: str) -> str:
    name = name_in(item)
    if item.startswith((TEAM, CONSTRAINT)):
        return name
    if item.startswith(INVENTION):
        return f"{name} (invented, with a regret)"
    if item.startswith(LICENCE):
        return f"a licence for {name}"
    if item.startswith(PARCEL):
        return f"a parcel of {goods.shown(goods.read(name))}"
    holding = anyones_card(game, item)
    if holding is None:
        return "a card that is gone"
    text = whole_name(game, holding) + holding.notes()
    return text if moves_for_good(game, holding) else f"{text} on loan"


def when(leg: Leg) -> str:
    """For a leg that is a promise."""
    return f"every round until round {leg.due}" if leg.every else f"in round {leg.due}"


def leg_text(game: Sidereal, leg: Leg) -> str:
    giver, taker = ("the taker" if seat is None else who(seat) for seat in (leg.giver, leg.taker))
    handed = named(game, leg.items)
    if leg.instead:
        handed = f"either {handed} or {named(game, leg.instead)}"
    return f"{giver} will owe {taker} {handed} {when(leg)}" if leg.due else f"{giver} gives {taker} {handed}"
