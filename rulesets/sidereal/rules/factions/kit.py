"""The half-cards of the Kt'Zr'Kt'Rtl, and the Technophiles' private research."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rulesets.kernel import Seat, who
from rulesets.sidereal.content.effects import Power
from rulesets.sidereal.content.goods import INSIGHT
from rulesets.sidereal.state import Holding, Sidereal

_STANDING_IN = {1: Power.ERA_ONE, 2: Power.ERA_TWO}


def whole_cards(game: Sidereal, seat: Seat) -> list[Holding]:
    """A seat's cards, less each second half, which runs and is lent with its first."""
    cards = game.players[seat].cards
    joined = {game.pack.second_half.get(holding.card) for holding in cards}
    return [holding for holding in cards if holding.card not in joined]


def is_their_own(game: Sidereal, seat: Seat, technology: str) -> bool:
    card = game.pack.card.get(technology)
    return card is not None and card.deck == "private technology" and card.faction == game.players[seat].faction


def with_surcharge(game: Sidereal, seat: Seat, technology: str, cost: Mapping[str, int]) -> Mapping[str, int]:
    return Counter(cost) + Counter(U=1) if is_their_own(game, seat, technology) else cost


def gain_insight(game: Sidereal, seat: Seat, technology: str) -> None:
    if is_their_own(game, seat, technology):
        game.gain(seat, {INSIGHT: 1})
        game.announce(f"{who(seat)} gains an insight, which upgrades a half-card.")


def stands_in(game: Sidereal, holding: Holding, technologies: Sequence[str]) -> bool:
    """Whether it can be used up in place of one of those."""
    lasting = game.face(holding).lasting
    return any(_STANDING_IN.get(game.pack.era_of.get(name, 0)) in lasting for name in technologies)
