"""The vocabulary in which a pack says what a faction or a card does besides converting."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum


class Trait(StrEnum):
    """The faction abilities that the bot applies outside cards."""

    HALF_BIDS = "colony bids count half"
    SEEDS = "colonies it wins get a seed"
    TWO_COLONY_BIDS = "two colony bids"
    TWO_RESEARCH_BIDS = "two research bids"
    CROSS_COLONIZES = "cross colonizes"
    REGRET = "regret"
    KEEPS_INVENTIONS = "does not share inventions"
    PICKS_B_COLONY = "picks a B colony"
    VOTES = "projects by vote"
    DONATES = "starts with donations"
    TWO_GREENS = "2 green under live bidding"
    ACKNOWLEDGES = "hands out acknowledgements"


class Quirk(StrEnum):
    """How a card departs from the usual rules, on both its sides."""

    THEFT = "theft"
    INTEREST = "interest"
    UNLENDABLE = "cannot be lent"
    PARCEL = "donations go to one player"
    GIFT = "pays whoever trades it away"
    BORROWED_TECH = "upgraded with a borrowed technology"
    CROSS = "upgraded by a cross colonization"
    TRIPLE = "upgraded on a triple"


class Power(StrEnum):
    """What a card does while it is held, when it is gained, or when it runs."""

    SUPPORT = "+1 colony support"
    COLONY_SPACE = "+1 colony space"
    RESEARCH_SPACE = "+1 research space"
    TIE_NINE = "tie-breaker 9"
    FLEET = "+1 fleet support"
    UNDESIRABLE = "+1 Undesirable a round"
    DISCOUNT = "acknowledged inventions cost 1 less"
    TWICE = "runs twice"
    ERA_ONE = "stands in for an era 1 technology"
    ERA_TWO = "stands in for an era 2 technology"

    COLONY = "take a colony from the deck"
    ROUND_SUPPORT = "+1 support this round"
    RELIC = "draw a relic world"
    SHARING_BONUS = "score the sharing bonus"
    ACKNOWLEDGED = "1 VP per 3 acknowledgements"

    FREE_UPGRADE = "upgrade a colony for free"
    IMPROVE = "a colony makes 1a more"
    HARVEST = "double a colony then lose it"
    SMALL_FACTORY = "a colony makes a small cube more"
    LARGE_FACTORY = "a colony makes a large cube more"
    SERVICE = "halve a converter's input"
    RETRO = "run a white converter now"
    DIE_UP = "add 1 to a die"
    DIE_DOWN = "take 1 from a die"
    PROJECT = "start its project"
    USED_UP = "then this is used up"


LASTING = (
    Power.SUPPORT,
    Power.COLONY_SPACE,
    Power.RESEARCH_SPACE,
    Power.TIE_NINE,
    Power.FLEET,
    Power.UNDESIRABLE,
    Power.DISCOUNT,
    Power.TWICE,
    Power.ERA_ONE,
    Power.ERA_TWO,
)
WHEN_GAINED = (Power.COLONY, Power.ROUND_SUPPORT, Power.RELIC, Power.SHARING_BONUS, Power.ACKNOWLEDGED)
WHEN_RUN = tuple(power for power in Power if power not in LASTING)
ON_A_COLONY = (Power.FREE_UPGRADE, Power.IMPROVE, Power.HARVEST, Power.SMALL_FACTORY, Power.LARGE_FACTORY)
DIE_STEPS = {Power.DIE_UP: 1, Power.DIE_DOWN: -1}


def in_words(powers: Iterable[Power]) -> list[str]:
    """A power that is listed several times is said once."""
    said = []
    for power, count in Counter(powers).items():
        if count == 1:
            said.append(str(power))
        elif power.startswith("+1 "):
            said.append(f"+{count} {power.removeprefix('+1 ')}".replace("Undesirable", "Undesirables"))
        else:
            said.append(f"{power}, {count} times")
    return said
