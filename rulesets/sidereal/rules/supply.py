"""The tokens of which the box has only so many."""

from collections import Counter
from collections.abc import Mapping

from rulesets.sidereal.content import goods
from rulesets.sidereal.content.goods import ENVOY, LARGE_FACTORY, SERVICE, SMALL_FACTORY
from rulesets.sidereal.state import Sidereal

IN_THE_BOX = {ENVOY: 7, SERVICE: 17, SMALL_FACTORY: 9, LARGE_FACTORY: 9}


def in_play(game: Sidereal) -> Counter[str]:
    """Those that are held, set apart, or on a card."""
    found = Counter[str]()
    for player in game.players:
        for pile in (player.goods, player.donations, *player.parcels):
            found.update({token: count for token, count in pile.items() if token in IN_THE_BOX})
    for holding in game.cards_in_play():
        found[SERVICE] += len(holding.serviced)
        for colour, count in holding.added.items():
            found[SMALL_FACTORY if colour in goods.SMALL else LARGE_FACTORY] += count
    return found


def available(game: Sidereal, wanted: Mapping[str, int]) -> Counter[str]:
    """The goods, less the tokens that have run out."""
    if not wanted.keys() & IN_THE_BOX.keys():
        return Counter(wanted)
    left = Counter(IN_THE_BOX) - in_play(game)
    return +Counter({code: min(count, left[code]) if code in IN_THE_BOX else count for code, count in wanted.items()})
