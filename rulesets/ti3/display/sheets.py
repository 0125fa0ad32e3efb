"""What each player has, as a picture. It shows only what is public."""

from rulesets.kernel import Scene, Seat, blocks, icons, listed
from rulesets.ti3.content.terms import Pool
from rulesets.ti3.display.view import in_force, strategy_cards
from rulesets.ti3.rules import money
from rulesets.ti3.state import Ti3

_MOST_LAWS = 8


def sheets(game: Ti3) -> Scene:
    seats = game.order()
    headings = ["Res.", "Infl.", "Goods", "Pools", "Cards", "Techs"]
    tables = [
        blocks.Table("What each can spend", [_stocks(game, seat) for seat in seats], headings),
        blocks.Table("Strategy cards", [[icons.named(seat), strategy_cards(game, seat)] for seat in seats]),
        blocks.Table("Objectives", [[name, _claimants(game, name)] for name in game.objectives]),
        blocks.Table("Laws and lasting effects", [[line] for line in in_force(game, briefly=True)[:_MOST_LAWS]]),
    ]
    pools = listed(pool.title() for pool in Pool)
    return blocks.sheet("The players", f"Pools are {pools}.", tables, "Each player's stocks, and the objectives.")


def _stocks(game: Ti3, seat: Seat) -> list[str]:
    player = game.players[seat]
    resources = sum(money.worth(game, planet)[0] for planet in money.ready_planets(game, seat))
    pools = "/".join(str(player.pools[pool]) for pool in Pool)
    figures = (resources, money.ready_influence(game, seat), player.goods, pools)
    return [icons.named(seat), *map(str, (*figures, len(game.hands.get(seat, ())), len(player.techs)))]


def _claimants(game: Ti3, objective: str) -> str:
    return " ".join(icons.emblem_of(seat).inline() for seat in game.seats if objective in game.players[seat].claimed)
