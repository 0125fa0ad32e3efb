"""What the smart computer player makes of the others: who leads, and whose promises are good."""

from rulesets.kernel import Seat
from rulesets.sidereal.computer.smart.outlook import CUBE
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import exchange
from rulesets.sidereal.state import Sidereal

_CLEAR_LEAD = 4
_FOR_A_RIVAL, _FOR_THE_LEADER = 0.1, 0.5
_MOST_CREDIT = 6


def apparent_score(game: Sidereal, seat: Seat) -> float:
    """Points are secret, but inventions and goods are not."""
    player = game.players[seat]
    return player.open_points - player.regret + CUBE[max(1, game.round)] * goods.worth(exchange.stock(game, seat))


def is_leader(game: Sidereal, seat: Seat) -> bool:
    best_of_the_rest = max((apparent_score(game, other) for other in game.others(seat)), default=0)
    return apparent_score(game, seat) >= best_of_the_rest + _CLEAR_LEAD


def envy(game: Sidereal, rival: Seat) -> float:
    """How much of a rival's gain counts as a loss."""
    return _FOR_THE_LEADER if is_leader(game, rival) else _FOR_A_RIVAL


def credit(game: Sidereal, debtor: Seat) -> float:
    """How much more of a player's promises, in small cubes, is worth anything. After a default, none is."""
    if game.players[debtor].defaulted:
        return 0
    owing = sum(goods.worth(debt.goods) for debt in game.debts if debt.debtor == debtor)
    return max(0, _MOST_CREDIT - owing)
