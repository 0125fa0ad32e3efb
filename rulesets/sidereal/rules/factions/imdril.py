"""Fleet support, which Im'dril converters need, and the Grand Fleet's orbital factories."""

from collections import Counter

from rulesets.kernel import Seat
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.effects import Power
from rulesets.sidereal.state import Sidereal

FACTORIES_OF_A_COLOUR = 3


def fleet_support(game: Sidereal, seat: Seat) -> int:
    """A lent fleet supports its borrower."""
    return game.powers(seat).count(Power.FLEET)


def free_colours(game: Sidereal, power: Power) -> list[str]:
    """The colours of which the box still has a factory of that size."""
    attached = sum((Counter(holding.added) for holding in game.cards_in_play() if holding.added), Counter[str]())
    size = goods.SMALL if power is Power.SMALL_FACTORY else goods.LARGE
    return [colour for colour in size[:-1] if attached[colour] < FACTORIES_OF_A_COLOUR]
