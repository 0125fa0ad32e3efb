"""Trade goods, and paying with them and with planets."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from rulesets.kernel import Amounts, Option, Refusal, Seat, counted, listed, who
from rulesets.ti3.content.terms import TRADE_GOODS
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.state import Ti3

Currency = Literal["resources", "influence", "goods"]
Payment = dict[str, int]
GOODS = "trade good"


def worth(game: Ti3, planet: str) -> tuple[int, int]:
    """Its resources and its influence."""
    row = game.pack.planet[planet]
    swapped = game.has(game.worlds[planet].owner or 0, Trait.SWAP_VALUES)
    return (row.influence, row.resources) if swapped else (row.resources, row.influence)


def ready_planets(game: Ti3, seat: Seat) -> list[str]:
    return [name for name, world in game.worlds.items() if world.owner == seat and not world.exhausted]


def ready_influence(game: Ti3, seat: Seat) -> int:
    return sum(worth(game, planet)[1] for planet in ready_planets(game, seat))


def goods_left(game: Ti3) -> int:
    return TRADE_GOODS - sum(player.goods for player in game.players)


def gain_goods(game: Ti3, seat: Seat, number: int, reason: str = "") -> None:
    """From the supply, which can run out."""
    given = max(0, min(number, goods_left(game)))
    diverted = game.cause(seat, Trait.GOODS_GO_LEFT) if given else ""
    taker = game.left_of(seat) if diverted else seat
    game.players[taker].goods += given
    text = f"{who(taker)} gains {counted(given, GOODS)}"
    if reason:
        text += f" {reason}"
    if diverted:
        text += f" in place of {who(seat)}, by {diverted}"
    text += "."
    if given < number:
        text += f" The supply had too few for all {number}."
    game.announce(text)


def move_goods(game: Ti3, giver: Seat, taker: Seat | None, number: int) -> int:
    """As many as the giver has, to a player or to the supply."""
    number = max(0, min(number, game.players[giver].goods))
    game.players[giver].goods -= number
    if taker is None:
        return number
    if number and (law := game.cause(taker, Trait.GOODS_GO_LEFT)):
        left = game.left_of(taker)
        game.announce(f"By {law}, {who(left)} gets {counted(number, GOODS)} meant for {who(taker)}.")
        taker = left
    game.players[taker].goods += number
    return number


class _Way(NamedTuple):
    """Planets to exhaust. Ways compare field by field, and the lesser is the better."""

    other_currency_lost: int
    planet_count: int
    planets: tuple[str, ...]


@dataclass
class Purse:
    """What a seat could pay with now. A planet gives all its value, with no change."""

    game: Ti3
    seat: Seat
    currency: Currency = "resources"

    @cached_property
    def planets(self) -> dict[str, tuple[int, int]]:
        """Each one's value in this currency, and in the other."""
        if self.currency == "goods":
            return {}
        values = {planet: worth(self.game, planet) for planet in ready_planets(self.game, self.seat)}
        if self.currency == "influence":
            values = {planet: (influence, resources) for planet, (resources, influence) in values.items()}
        return {planet: value for planet, value in values.items() if value[0]}

    @property
    def goods(self) -> int:
        return self.game.players[self.seat].goods

    @cached_property
    def total(self) -> int:
        return self.goods + sum(value for value, _ in self.planets.values())

    def field(self) -> Amounts:
        options = [Option(planet, planet, f"{value} {self.currency}") for planet, (value, _) in self.planets.items()]
        options.append(Option(GOODS, GOODS, aliases=("tg", "good"), limit=self.goods))
        return Amounts("pay", "Pay with (or leave it to me)", options, word="paying", optional=True)

    def payment(self, cost: int, chosen: Mapping[str, int] | None = None) -> Payment:
        """The player's own choice if they made one, and otherwise the best."""
        if cost > self.total:
            unit = "trade goods" if self.currency == "goods" else f"{self.currency}, with trade goods"
            raise Refusal(f"That costs {cost}, and you have {self.total} in {unit}.")
        if cost <= 0:
            return {}
        if not chosen:
            return self._best(cost)
        planets = [planet for planet in chosen if planet in self.planets]
        value = sum(self.planets[planet][0] for planet in planets)
        if value + chosen.get(GOODS, 0) < cost:
            raise Refusal(f"That pays {value + chosen.get(GOODS, 0)} of the {cost} needed.")
        return self._with_goods(tuple(planets), cost - value)

    def wording(self, payment: Payment) -> str:
        parts = [f"{planet} ({self.planets[planet][0]})" for planet in payment if planet != GOODS]
        if GOODS in payment:
            parts.append(counted(payment[GOODS], GOODS))
        return listed(parts) or "nothing"

    def pay(self, cost: int, chosen: Mapping[str, int] | None = None) -> str:
        """Spend, and say with what. The purse is out of date afterwards."""
        payment = self.payment(cost, chosen)
        wording = self.wording(payment)
        move_goods(self.game, self.seat, None, payment.pop(GOODS, 0))
        for planet in payment:
            self.game.worlds[planet].exhausted = True
        return wording

    def _best(self, cost: int) -> Payment:
        """Give up the least, counting a trade good as 2 because it keeps. Then spare the other currency."""
        ways = {0: _Way(0, 0, ())}
        for planet, (value, other) in self.planets.items():
            for reached, before in list(ways.items()):
                way = _Way(before.other_currency_lost + other, before.planet_count + 1, (*before.planets, planet))
                known = ways.get(reached + value)
                if reached < cost and (known is None or way < known):
                    ways[reached + value] = way
        enough = (reached for reached in ways if reached + self.goods >= cost)
        best = min(enough, key=lambda reached: (reached + 2 * max(0, cost - reached), -reached, ways[reached]))
        return self._with_goods(ways[best].planets, cost - best)

    @staticmethod
    def _with_goods(planets: tuple[str, ...], short: int) -> Payment:
        payment = dict.fromkeys(planets, 1)
        if short > 0:
            payment[GOODS] = short
        return payment
