"""The numbers that can be changed by hand: by the GM, or by a player who enters a card's effect."""

from collections.abc import Sequence
from functools import partial

from rulesets.kernel import Count, Seat
from rulesets.ti3.content.terms import POOL_NAMES, Pool
from rulesets.ti3.rules import counters, money, score
from rulesets.ti3.state import Ti3


def counts(game: Ti3, seat: Seat) -> Sequence[Count]:
    player = game.players[seat]
    spare = max(0, counters.reserve(game, seat))

    def set_points(points: int) -> None:
        player.points = points
        score.check_victory(game, seat)

    found = [
        Count("VP", player.points, set_points, high=99, aliases=("victory points", "points")),
        Count(
            "trade goods",
            player.goods,
            partial(setattr, player, "goods"),
            high=player.goods + money.goods_left(game),
            aliases=("tg",),
        ),
    ]
    if player.race:
        found += [
            Count(
                POOL_NAMES[pool],
                player.pools[pool],
                partial(player.pools.__setitem__, pool),
                high=player.pools[pool] + spare,
            )
            for pool in Pool
        ]
    if game.council and seat in (tokens := game.council.tokens):
        found.append(Count("vote tokens", tokens[seat], partial(tokens.__setitem__, seat), high=999))
    return found
