"""What the computer player thinks things are worth, in small cubes. Every fact used here is public."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from rulesets.kernel import Lot, Seat
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.cards import Face
from rulesets.sidereal.content.effects import Power, Quirk, Trait
from rulesets.sidereal.content.formulas import Converter
from rulesets.sidereal.content.pack import Team
from rulesets.sidereal.rules import items
from rulesets.sidereal.rules.factions import eni_et
from rulesets.sidereal.rules.production import Works
from rulesets.sidereal.rules.research import costs_for, sharing_bonus, yengii_bonus
from rulesets.sidereal.state import RESEARCH, ROUNDS, Holding, Sidereal

_IDLE = 0.9
_FOR_SHIPS = 0.4
_FOR_WILDS = 0.4
_FOR_A_START = 0.3
_SHIPS_KEPT = 3
_FOR_DONATIONS = 0.7
_FOR_A_FLEET = 1.2
_FOR_FUEL = 3
_FOR_A_VOTE = 1.2
_VOTES_WANTED = 4
_COST_OF_AN_ENVOY = 2
_COST_OF_A_CONSTRAINT = 9
_TO_GET, _TO_GIVE = 0.7, 1.5
_LEAST_FOR_A_CARD = 3
_TOKENS_FOR_SALE = (goods.SERVICE, goods.SMALL_FACTORY, goods.LARGE_FACTORY, "factory")
_CUBES = frozenset(goods.NAMES) - frozenset(goods.TOKENS)


@dataclass
class Appraisal:
    game: Sidereal
    seat: Seat
    _judged: dict[tuple[str, str], float] = field(default_factory=dict, init=False)

    @property
    def economies_left(self) -> int:
        return ROUNDS + 1 - self.game.round

    @cached_property
    def works(self) -> Works:
        return Works(self.game, self.seat)

    def bundle(self, cubes: Mapping[str, int]) -> float:
        """A point is three cubes while cubes can still grow, and six in the final count."""
        colonies = min(cubes.get("charter", 0), self.game.ships(self.seat)) if self.has_room else 0
        return goods.worth(cubes) + cubes.get(goods.VP, 0) * 3 * self.game.round / ROUNDS + colonies

    def profit(self, way: Converter) -> float:
        made = self.bundle(way.outputs) + _FOR_DONATIONS * self.bundle(way.donations)
        return made - self.bundle(way.inputs) - self.bundle(way.received) - self.bundle({goods.VP: way.points})

    def yearly(self, face: Face) -> float:
        """A converter with inputs cannot always be fed."""
        best = [max(max(0, self.profit(way)) * (0.6 if way.inputs else 1) for way in ways) for ways in face.slots]
        return sum(best) + self._fleets(face)

    def this_round(self, face: Face) -> float:
        """What its converters would gain on the cubes that the seat holds."""
        payable = [[way for way in ways if goods.payment(self.held, way.inputs) is not None] for ways in face.slots]
        return sum(max((max(0, self.profit(way)) for way in ways), default=0) for ways in payable)

    def _fleets(self, face: Face) -> float:
        if Power.FLEET not in face.lasting:
            return 0
        lacking = self.works.fleet_needed(self.works.optional) - self.works.fleet
        return _FOR_A_FLEET * max(0, min(lacking, face.lasting.count(Power.FLEET)))

    def upgrade(self, holding: Holding) -> float:
        """What flipping a card would gain over the rest of the game."""
        card = self.game.card(holding)
        front, back = card.faces
        better = self.yearly(back) - self.yearly(front)
        if card.half_of or card.name in self.game.pack.second_half:
            better = 0.6 * sum(way.gain for way in back.converters) - 0.6 * sum(way.gain for way in front.converters)
        freed = max((way.fleet for way in front.converters), default=0) - max(
            (way.fleet for way in back.converters), default=0
        )
        if self.is_for_sale(items.of_card(holding)):
            better /= 3
        return (better * holding.most_runs + _FOR_A_FLEET * freed) * self.economies_left + self.bundle(card.back_bonus)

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
        fed = [
            run.way for run in self.works.wanted() if run.way.inputs and not run.way.inputs.keys() & goods.ANY.keys()
        ]
        profits = [(way.inputs, self.profit(way)) for way in fed]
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
            there = needed = 0
            for code, count in cost.items():
                have = left.get(code, 0)
                there += have if have < count else count
                needed += count
            if there < needed:
                total += profit * (_FOR_A_START * (there / needed))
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
        after, donations = dict(self.held), self.game.players[self.seat].donations
        gained = lost = 0.0
        for item, count in gives.items():
            if item in _CUBES:
                after[item] = max(0, after.get(item, 0) - max(0, count - donations.get(item, 0)))
            else:
                lost += self._once(self._to_give, item) * count
        for item, count in gets.items():
            if item in _CUBES:
                after[item] = after.get(item, 0) + count
            else:
                gained += self._once(self._to_get, item) * count
        return self.stock(after) - self.stock_now + (gained - lost)

    def _once(self, judge: Callable[[str], float], item: str) -> float:
        """Haggling asks about the same item at every price."""
        key = judge.__name__, item
        if key not in self._judged:
            self._judged[key] = judge(item)
        return self._judged[key]

    def is_for_sale(self, item: str) -> bool:
        """Whether it is something that the seat has no use for itself."""
        if holding := items.anyones_card(self.game, item):
            card = self.game.card(holding)
            is_own = card.faction == self.game.players[self.seat].faction
            idle_colony = bool(card.terrain) and not self.game.support(self.seat)
            return idle_colony or Quirk.GIFT in card.quirks or (is_own and Quirk.INTEREST in card.quirks)
        return item in _TOKENS_FOR_SALE or item.startswith(
            (items.LICENCE, items.INVENTION, items.CONSTRAINT, items.PARCEL)
        )

    def is_only_buyer_of(self, item: str) -> bool:
        if holding := items.anyones_card(self.game, item):
            card = self.game.card(holding)
            is_mine_to_run = card.deck == "undesirable" and card.faction == self.game.players[self.seat].faction
            return is_mine_to_run or bool(self._upgrade_with(holding))
        return item == "vote" and self._to_get(item) > 0

    def _upgrade_with(self, technology: Holding) -> float:
        """The best gain from using up another player's technology."""
        own = [holding for holding in self.game.players[self.seat].cards if not holding.upgraded]
        fitting = [
            holding
            for holding in own
            if Quirk.BORROWED_TECH in self.game.card(holding).quirks and holding.lender is None
            if technology.card in self.game.card(holding).upgrade_techs and not technology.upgraded
        ]
        return max(map(self.upgrade, fitting), default=0)

    def _to_get(self, item: str) -> float:
        game, name = self.game, items.name_in(item)
        if items.is_goods(item):
            return self._token(item)
        if item.startswith(items.TEAM):
            return _TO_GET * self.team(game.pack.team[name])
        if item.startswith(items.PARCEL):
            return _IDLE * self.bundle(goods.read(name)) - _COST_OF_AN_ENVOY
        if item.startswith(items.LICENCE):
            return self._for_good(name)
        if item.startswith(items.INVENTION):
            return (
                self._for_good(game.pack.team[name].technology)
                - self._to_a_rival(sharing_bonus(game, self.seat))
                - self.bundle({goods.VP: 1})
            )
        if item.startswith(items.CONSTRAINT):
            colour = game.pack.card[name].forbids
            gain = self._for_good(name) / 2 - self._to_a_rival(yengii_bonus(game))
            return -_COST_OF_A_CONSTRAINT if any(colour in cost for cost, _ in self.uses) else gain
        holding = items.anyones_card(game, item)
        return self._card_to_get(holding) if holding else 0

    def _to_a_rival(self, points: int) -> float:
        """What it costs to let one of the others score."""
        return self.bundle({goods.VP: points}) / self.game.seat_count

    def _card_to_get(self, holding: Holding) -> float:
        game, card, face = self.game, self.game.card(holding), self.game.face(holding)
        if card.terrain:
            return _TO_GET * self.yearly(face) * self.economies_left if self.has_room else 0
        if Quirk.GIFT in card.quirks:
            return _TO_GET * self.yearly(face) if game.round < ROUNDS else 0
        if card.deck == "undesirable" and card.faction != game.players[self.seat].faction:
            return 0
        if any(way.fleet for way in face.converters) and not self.works.fleet:
            return 0
        if Quirk.INTEREST in card.quirks:
            face = replace(face, converters=tuple(eni_et.by_colour(face.converters)))
        return max(self._upgrade_with(holding), self.this_round(face) + self._fleets(face))

    def _for_good(self, card: str) -> float:
        if not card:
            return 0
        return self.yearly(self.game.version_for(self.seat, card).faces[0]) * self.economies_left

    def _token(self, token: str) -> float:
        game, seat = self.game, self.seat
        if token == goods.VP:
            return self.bundle({goods.VP: 1})
        if token == "vote":
            started = any(holding.used for holding in game.players[seat].cards)
            return (
                _FOR_A_VOTE if game.has(seat, Trait.VOTES) and self.held[token] < _VOTES_WANTED and not started else 0
            )
        if token == goods.SERVICE:
            unserviced = [run.way for run in self.works.optional if not run.holding.serviced]
            return (
                0.5 * self.economies_left * max((eni_et.serviced(way).gain - way.gain for way in unserviced), default=0)
            )
        if token in _TOKENS_FOR_SALE and game.colonies(seat) and game.support(seat):
            return _TO_GET * self.economies_left * goods.worth({token: 1}) / 2
        return 0

    def _to_give(self, item: str) -> float:
        """It is below nothing for what scores when it is traded away."""
        game, seat = self.game, self.seat
        if items.is_goods(item):
            return 0 if item == goods.VP else self._token(item)
        if item.startswith(items.INVENTION):
            return -self.bundle({goods.VP: sharing_bonus(game, seat)})
        if item.startswith(items.CONSTRAINT):
            return -self.bundle({goods.VP: yengii_bonus(game)})
        if item.startswith(items.TEAM):
            return max(_LEAST_FOR_A_CARD, _TO_GIVE * self.team(game.pack.team[items.name_in(item)]))
        holding = items.anyones_card(game, item)
        if holding is None or self.is_for_sale(item) or game.card(holding).deck == "undesirable":
            return 0
        yearly = self.yearly(game.face(holding))
        if game.card(holding).deck == "technology" and self._nations_are_in_play:
            return yearly * self.economies_left
        return max(_LEAST_FOR_A_CARD, _TO_GIVE * yearly * (self.economies_left if game.card(holding).terrain else 1))

    @cached_property
    def _nations_are_in_play(self) -> bool:
        """A technology that is lent to them may never come back."""
        return any(Quirk.BORROWED_TECH in self.game.card(holding).quirks for holding in self.game.cards_in_play())

    @cached_property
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
        if any(game.pack.card[name].consumes for name in game.players[self.seat].unbuilt):
            worth = max(worth, _FOR_FUEL)
        return 2 * worth if game.has(self.seat, Trait.SEEDS) else worth
