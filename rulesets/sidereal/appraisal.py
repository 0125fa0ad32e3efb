"""What the computer player thinks things are worth, in small cubes. Every fact used here is public."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rulesets.kernel import Lot, Seat
from rulesets.sidereal import exchange, goods
from rulesets.sidereal.economy import all_inputs
from rulesets.sidereal.pack import Face, Team, Trait
from rulesets.sidereal.research import costs_for, sharing_bonus
from rulesets.sidereal.state import RESEARCH, ROUNDS, Sidereal

_FOR_RESEARCH, _FOR_CONVERTERS, _IDLE = 2.0, 1.4, 0.8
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
        return goods.worth(Counter(cost) - Counter(self.game.players[self.seat].goods))

    def cheapest(self, team: Team) -> Mapping[str, int]:
        return min(costs_for(self.game, self.seat, team), key=lambda cost: (self.shortfall(cost), goods.worth(cost)))

    @cached_property
    def goal(self) -> Counter[str]:
        """The cost of the invention that is nearest."""
        game = self.game
        barred = game.faction(self.seat).team * (game.round == 1)
        teams = [game.pack.team[name] for name in game.players[self.seat].teams if name != barred]
        costs = sorted(map(self.cheapest, teams), key=self.shortfall)
        return Counter(costs[0] if costs else {})

    @cached_property
    def needs(self) -> Counter[str]:
        inputs = {code: count for code, count in all_inputs(self.game, self.seat).items() if code not in goods.ANY}
        return self.goal + Counter(inputs) + Counter({goods.SHIP: _SHIPS_KEPT * bool(self.game.lots)})

    @cached_property
    def spare(self) -> Counter[str]:
        player = self.game.players[self.seat]
        idle = Counter(player.goods) - self.needs + Counter(player.donations)
        return Counter({code: count for code, count in idle.items() if code not in (*goods.TOKENS, "a", "A")})

    @cached_property
    def lacking(self) -> Counter[str]:
        """What research needs comes first."""
        held = Counter(self.game.players[self.seat].goods)
        return Counter({**(self.goal - held), **(self.needs - held)})

    def stock(self, held: Mapping[str, int]) -> float:
        total = 0.0
        for code, count in held.items():
            for_research, needed = min(count, self.goal[code]), min(count, self.needs[code])
            rest = _FOR_CONVERTERS if code in ("a", "A") else _IDLE
            uses = for_research * _FOR_RESEARCH + (needed - for_research) * _FOR_CONVERTERS + (count - needed) * rest
            total += goods.worth({code: 1}) * uses
        return total

    def swap(self, gives: Mapping[str, int], gets: Mapping[str, int]) -> float:
        """Donations cost nothing to give, since they cannot be kept."""
        player = self.game.players[self.seat]
        out, back = (Counter({code: n for code, n in items.items() if code in goods.NAMES}) for items in (gives, gets))
        after = Counter(player.goods) - (out - Counter(player.donations)) + back
        things = sum(self._thing(item, 0.7) for item in gets if item not in back)
        things -= sum(max(3, self._thing(item, 1.5)) for item in gives if item not in out)
        return self.stock(after) - self.stock(player.goods) + things

    def _thing(self, item: str, caution: float) -> float:
        game = self.game
        if item.startswith(exchange.TEAM):
            return caution * self.team(game.pack.team[item.removeprefix(exchange.TEAM)])
        for holding in (each for player in game.players for each in player.cards if exchange.card_item(each) == item):
            rounds = self.economies_left * (caution > 1 or self.has_room) if game.card(holding).terrain else 1
            return caution * self.yearly(game.face(holding)) * rounds
        return 0

    @property
    def has_room(self) -> bool:
        return self.game.support_used(self.seat) < self.game.support(self.seat)

    def team(self, team: Team) -> float:
        """Less for one that is far from being paid for, or that would wait behind others."""
        cost, waiting = self.cheapest(team), len(self.game.players[self.seat].teams)
        reach = 1 / (1 + self.shortfall(cost) / 8)
        return max(0, self.invention(team, cost)) * reach / (2 + waiting**2)

    def lot(self, lot: Lot) -> float:
        game = self.game
        if lot.track == RESEARCH:
            return self.team(game.pack.team[lot.name]) if lot.name in game.pack.team else 0
        if (card := game.pack.card.get(lot.name)) is None:
            return 0
        yearly = self.yearly(card.faces[0]) * self.has_room
        worth = self.bundle(card.bonus) + 0.7 * yearly * (self.economies_left - 1)
        return worth * (1 + game.has(self.seat, Trait.SEEDS))
