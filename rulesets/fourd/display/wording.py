"""Short forms of numbers, lists and resources, as pictures write them."""

import zlib
from collections.abc import Iterable, Sequence

from rulesets.fourd.state import FourD
from rulesets.kernel import Icon, Seat, icons, listed

MOST_RESOURCES = 6
_MOST_LISTED = 10
_RESOURCE_SIGNS = {
    "ore": icons.ORE,
    "ice": icons.DROP,
    "plasma": icons.FLAME,
    "biomass": icons.LEAF,
    "crystal": icons.GEM,
}


def number(amount: int) -> str:
    return str(amount).replace("-", "\N{MINUS SIGN}")


def signed(amount: int, unit: str = "") -> str:
    sign = "\N{MINUS SIGN}" if amount < 0 else "+"
    return f"{sign}{unit}{abs(amount)}"


def shortened(text: str, most: int) -> str:
    """For text with no marks in it."""
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def sentence(text: str) -> str:
    """For the wording of effects, in which a hyphen is always a minus sign."""
    return f"{text[0].upper()}{text[1:]}.".replace("-", "\N{MINUS SIGN}") if text else ""


def some_of(names: Sequence[str]) -> str:
    """A list that is short enough for alt text."""
    if len(names) > _MOST_LISTED:
        return f"{', '.join(names[:_MOST_LISTED])} and {len(names) - _MOST_LISTED} more"
    return listed(names) or "none"


def resource_sign(resource: str) -> Icon:
    signs = list(_RESOURCE_SIGNS.values())
    return _RESOURCE_SIGNS.get(resource.casefold()) or signs[zlib.crc32(resource.encode()) % len(signs)]


def resource_tag(resource: str) -> str:
    return f"{resource_sign(resource).inline()} {shortened(resource, 14)}"


def resource_signs(resources: Iterable[str]) -> str:
    return " ".join(resource_sign(resource).inline() for resource in list(resources)[:MOST_RESOURCES])


def usable_resources(game: FourD, seat: Seat) -> list[str]:
    usable = game.resources(seat)
    return [resource for resource in game.pack.resources if resource in usable]


def stage(game: FourD, what: str = "") -> str:
    when = f"Round {game.round} of {game.options.rounds}" if game.round else "Before round 1"
    return f"{when} · {what}" if what else when
