"""What the computer player thinks things are worth, in small cubes. Every fact used here is public."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from rulesets.kernel import Lot, Seat
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.pack import Face, Team, Trait
from rulesets.sidereal.phases.economy import converters
from rulesets.sidereal.rules import exchange
from rulesets.sidereal.rules.research import costs_for, sharing_bonus
from rulesets.sidereal.state import RESEARCH, ROUNDS, Sidereal

_IDLE = 0.9
_FOR_SHIPS = 0.4
_FOR_WILDS = 0.4
_FOR_A_START = 0.3
_SHIPS_KEPT = 3


@dataclass
class Appraisal:
    game: Sidereal
    seat: Seat

    @property
    def economies_left(self) -> int:
        return ROUNDS + 1 - self.game.round

    def bundle(self, cubes: Mapping[str, int]) -> float:
        """A point is three cubes while cubes can still grow, and six in the final count."""
        return goods.worth(cubes) + cubes.get(goods.VP, 0) * 3 * self.game.round / ROUNDS

    def yearly(self, face: Face) -> float:
        """A converter with inputs cannot always be fed."""
        return max(0, self.bundle(face.outputs) - self.bundle(face.inputs)) * (0.6 if face.inputs else 1)

    def invention(self, team: Team, cost: Mapping[str, int]) -> float:
        points = team.vp // 2 if self.game.has(self.seat, Trait.REGRET) else team.vp
        points += sharing_bonus(self.game, self.seat)
        return self.bundle({goods.VP: points}) - goods.worth(cost)

    def shortfall(self, cost: Mapping[str, int]) -> float:
        return goods.worth(Counter(cost) - self.held)

    def cheapest(self, team: Team) -> Mapping[str, int]:
        return min(costs_for(self.game, self.seat, team), key=lambda cost: (self.shortfall(cost), goods.worth(cost)))

    @cached_property
    def goal(self) -> Counter[str]:
        """The cost of the invention that is nearest."""
        game = self.game
        barred = game.faction(self.seat).team if game.round == 1 else None
        teams = [game.pack.team[name] for name in game.players[self.seat].teams if name != barred]
        costs = sorted(map(self.cheapest, teams), key=self.shortfall)
        return Counter(costs[0] if costs else {})

    @cached_property
    def uses(self) -> list[tuple[Mapping[str, int], float]]:
        """What cubes could be put into now, each with its profit, in the order in which they would be."""
        game = self.game
        runs = [game.face(holding) for holding in converters(game, self.seat) for _ in range(holding.most_runs)]
        fed = [face for face in runs if face.inputs and not face.inputs.keys() & goods.ANY.keys()]
        profits = [(face.inputs, self.bundle(face.outputs) - self.bundle(face.inputs)) for face in fed]
        uses = sorted(((cost, profit) for cost, profit in profits if profit > 0), key=lambda use: -use[1])
        if self.goal:
            uses.insert(0, (self.goal, goods.worth(self.goal)))
        return uses

    @cached_property
    def held(self) -> Counter[str]:
        return Counter(self.game.players[self.seat].goods)

    def lacking(self) -> Iterator[Counter[str]]:
        """For each use that cannot be paid for, the cubes that would complete it."""
        left = self.held
        for cost, _ in self.uses:
            if short := Counter(cost) - left:
                yield short
            else:
                left = left - Counter(cost)

    def stock(self, held: Mapping[str, int]) -> float:
        """Trade value, the profit of each use that can be paid for, and a little for a start on the others."""
        left = dict(held)
        bidding = min(_SHIPS_KEPT, left.get(goods.SHIP, 0)) if self.game.lots else 0
        total = _IDLE * goods.worth(left) + _FOR_SHIPS * bidding
        total += _FOR_WILDS * (left.get("a", 0) + left.get("A", 0))
        for cost, profit in self.uses:
            part = sum(min(count, left.get(code, 0)) for code, count in cost.items()) / sum(cost.values())
            if part < 1:
                total += profit * (_FOR_A_START * part)
                continue
            total += profit
            for code, count in cost.items():
                left[code] -= count
        return total

    @cached_property
    def stock_now(self) -> float:
        return self.stock(self.held)

    def swap(self, gives: Mapping[str, int], gets: Mapping[str, int]) -> float:
        """Donations cost nothing to give, since they cannot be kept."""
        player = self.game.players[self.seat]
        out = exchange.cubes_among(gives)
        back = exchange.cubes_among(gets)
        after = self.held - (out - Counter(player.donations)) + back
        things = sum(self._thing(item, 0.7) for item in gets if item not in back)
        things -= sum(max(3, self._thing(item, 1.5)) for item in gives if item not in out)
        return self.stock(after) - self.stock_now + things

    def _thing(self, item: str, caution: float) -> float:
        game = self.game
        if item.startswith(exchange.TEAM):
            return caution * self.team(game.pack.team[item.removeprefix(exchange.TEAM)])
        holding = exchange.anyones_card(game, item)
        if holding is None:
            return 0
        yearly = caution * self.yearly(game.face(holding))
        if not game.card(holding).terrain:
            return yearly
        return yearly * self.economies_left if caution > 1 or self.has_room else 0

    @property
    def has_room(self) -> bool:
        return self.game.support_used(self.seat) < self.game.support(self.seat)

    def team(self, team: Team) -> float:
        """Less for one that is far from being paid for, or that would wait behind others."""
        cost = self.cheapest(team)
        waiting = len(self.game.players[self.seat].teams)
        reach = 1 / (1 + self.shortfall(cost) / 8)
        return max(0, self.invention(team, cost)) * reach / (2 + waiting**2)

    def lot(self, lot: Lot) -> float:
        game = self.game
        if lot.track == RESEARCH:
            return self.team(game.pack.team[lot.name]) if lot.name in game.pack.team else 0
        if (card := game.pack.card.get(lot.name)) is None:
            return 0
        yearly = self.yearly(card.faces[0]) if self.has_room else 0
        worth = self.bundle(card.bonus) + 0.7 * yearly * (self.economies_left - 1)
        return 2 * worth if game.has(self.seat, Trait.SEEDS) else worth
