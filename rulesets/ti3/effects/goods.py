"""Effects on a player's sheet: trade goods, counters, points, agreements and abilities."""

from rulesets.kernel import counted, who
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.content.terms import POOL_NAMES, Pool
from rulesets.ti3.content.vocabulary import verb
from rulesets.ti3.rules import agreements, money, score
from rulesets.ti3.rules.counters import reserve, room_in
from rulesets.ti3.rules.leaders import Steps
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.technology import PickTech


@verb()
def gain_goods(game: Ti3, scope: Scope, number: int) -> None:
    money.gain_goods(game, scope.seat, number)


@verb()
def lose_goods(game: Ti3, scope: Scope, number: int) -> None:
    game.announce(f"{who(scope.seat)} loses {counted(money.move_goods(game, scope.seat, None, number), 'trade good')}.")


@verb()
def take_goods(game: Ti3, scope: Scope, number: int) -> None:
    if taken := money.move_goods(game, scope.seat, scope.actor, number):
        game.announce(f"{who(scope.actor)} takes {counted(taken, 'trade good')} from {who(scope.seat)}.")
    else:
        game.announce(f"{who(scope.seat)} has no trade goods to take.")


@verb()
def pay_influence(game: Ti3, scope: Scope, number: int) -> None:
    purse = money.Purse(game, scope.seat, "influence")
    game.announce(f"{who(scope.seat)} spends {purse.pay(min(number, purse.total))}.")


@verb()
def points(game: Ti3, scope: Scope, number: int) -> None:
    score.award(game, scope.seat, number, scope.source)


@verb()
def counters(game: Ti3, scope: Scope, pool: Pool, number: int) -> None:
    seat, pools = scope.seat, game.players[scope.seat].pools
    before = pools[pool]
    pools[pool] = max(0, before + min(number, max(0, reserve(game, seat)), room_in(game, seat, pool)))
    game.announce(f"{who(seat)}'s {POOL_NAMES[pool]}: {before} → {pools[pool]}.")


@verb("pool")
def drop_counter(game: Ti3, scope: Scope) -> None:
    for pool in scope.all("pool"):
        counters(game, scope, Pool(pool), -1)


@verb("agreement")
def end_agreement(game: Ti3, scope: Scope) -> None:
    for pair in scope.all("agreement"):
        agreements.part(game, *map(int, pair.split("/")))


@verb()
def end_agreements(game: Ti3, scope: Scope) -> None:
    for partner in agreements.partners(game, scope.seat):
        agreements.part(game, scope.seat, partner)


@verb("player")
def part(game: Ti3, scope: Scope) -> None:
    for one in scope.all("player"):
        for other in scope.all("player"):
            agreements.part(game, int(one), int(other))


@verb()
def strip_abilities(game: Ti3, scope: Scope) -> None:
    game.players[scope.seat].abilities = []


@verb("ability")
def borrow_ability(game: Ti3, scope: Scope) -> None:
    game.players[scope.seat].abilities += scope.all("ability")


@verb("player")
def pick_tech(game: Ti3, scope: Scope) -> Steps:
    return [PickTech(seat=scope.seat, taker=int(taker)) for taker in scope.all("player")]


@verb("tech")
def forget(game: Ti3, scope: Scope) -> None:
    player = game.players[scope.seat]
    player.techs = [name for name in player.techs if name not in scope.all("tech")]
