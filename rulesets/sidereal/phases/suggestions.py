"""Trades to suggest: cubes that one side lacks and the other can spare, at a fair price. Every fact used is public."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rulesets.kernel import Seat
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import items, research
from rulesets.sidereal.rules.factions import yengii
from rulesets.sidereal.rules.production import all_inputs
from rulesets.sidereal.state import Sidereal

_CUBES = (*goods.SMALL, *goods.LARGE, "U")
_MOST_OVERPAID = 0.5


@dataclass(frozen=True)
class Needs:
    """The cubes that a player can spare and lacks, after debts due, converters and their nearest invention."""

    spare: Counter[str]
    short: Counter[str]

    @classmethod
    def of(cls, game: Sidereal, seat: Seat) -> "Needs":
        """Every panel wants everyone's, and a move changes few of them."""
        player = game.players[seat]
        due = [items.goods_among(debt.goods) for debt in game.debts if debt.debtor == seat and debt.due <= game.round]
        lenders = {holding.lender for holding in player.cards if holding.lender is not None}
        facts = (game.round, player.model_dump_json(), due, [yengii.forbidden(game, lender) for lender in lenders])
        known_from, needs = game.last_needs.get(seat, (None, None))
        if not (isinstance(needs, Needs) and known_from == facts):
            needs = cls._work_out(game, seat, due)
            game.last_needs[seat] = facts, needs
        return needs

    @classmethod
    def _work_out(cls, game: Sidereal, seat: Seat, due: Iterable[Counter[str]]) -> "Needs":
        player = game.players[seat]
        donations, owed = goods.settle(player.donations, sum(due, Counter[str]()))
        spare, short = goods.settle(player.goods, owed + all_inputs(game, seat))
        teams = [game.pack.team[name] for name in player.teams if not research.must_trade_away(game, seat, name)]
        costs = [cost for team in teams for cost in research.costs_for(game, seat, team)]
        nearest = min(costs, key=lambda cost: goods.worth(goods.missing(spare, cost)), default={})
        spare, also_short = goods.settle(spare, nearest)
        spare += donations
        return cls(Counter({code: spare[code] for code in _CUBES if spare[code]}), short + also_short)

    def lacks(self, cube: str) -> int:
        """How many such cubes would be of use. A wild cube answers any colour of its size."""
        return self._of_use[cube]

    @cached_property
    def _of_use(self) -> Counter[str]:
        useful = Counter[str]()
        for code, count in self.short.items():
            for cube in {code, goods.WILD_FOR.get(code, code), *goods.ANY.get(code, ())}:
                useful[cube] += count
        return useful

    def used_of(self, cubes: Counter[str]) -> Counter[str]:
        return Counter({cube: count for cube in cubes if (count := min(cubes[cube], self.lacks(cube)))})


@dataclass(frozen=True)
class Suggestion:
    partner: Seat
    give: Counter[str]
    get: Counter[str]
    meets_mine: Counter[str]
    meets_theirs: Counter[str]

    @property
    def merit(self) -> tuple[float, float, float]:
        """A trade that helps both sides comes first."""
        mine, theirs = goods.worth(self.meets_mine), goods.worth(self.meets_theirs)
        return min(mine, theirs), mine, theirs


def suggested(game: Sidereal, seat: Seat) -> list[Suggestion]:
    """Best first."""
    mine = Needs.of(game, seat)
    found: list[Suggestion] = []
    for partner in game.others(seat):
        theirs = Needs.of(game, partner)
        selling = [(give, get) for get, give in _purchases(theirs, mine)]
        for give, get in (*_purchases(mine, theirs), *selling):
            suggestion = Suggestion(partner, give, get, mine.used_of(get), theirs.used_of(give))
            if suggestion not in found:
                found.append(suggestion)
    return sorted(found, key=lambda suggestion: suggestion.merit, reverse=True)


def _purchases(buyer: Needs, seller: Needs) -> Iterator[tuple[Counter[str], Counter[str]]]:
    """For each colour, the price and the amount of the most that the buyer lacks and can pay for."""
    for cube, spare in seller.spare.items():
        for count in range(min(spare, buyer.lacks(cube)), 0, -1):
            bought = Counter({cube: count})
            if price := price_for(bought, goods.worth(bought), buyer, seller):
                yield price, bought
                break


def price_for(bought: Counter[str], value: float, buyer: Needs, seller: Needs) -> Counter[str] | None:
    """Spare cubes of that trade value, or just over. Those that the seller lacks go first, and wild cubes last."""
    purse = Counter({cube: count for cube, count in buyer.spare.items() if cube not in bought})
    price = Counter[str]()

    def preference(cube: str) -> tuple[bool, bool, bool, int]:
        return seller.lacks(cube) > price[cube], cube not in goods.WILD_FOR.values(), cube in price, purse[cube]

    while (unpaid := value - goods.worth(price)) > 0:
        fitting = [cube for cube in purse - price if goods.worth({cube: 1}) <= unpaid + _MOST_OVERPAID]
        if not fitting:
            return None
        price[max(fitting, key=preference)] += 1
    return price
