"""What cubes, cards and teams should be worth to one seat by the end of the game, in points."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rulesets.kernel import Seat, counted, move
from rulesets.sidereal.computer.smart.plan import Use, Way
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.cards import Card
from rulesets.sidereal.content.effects import Trait
from rulesets.sidereal.content.formulas import Converter
from rulesets.sidereal.content.pack import Team
from rulesets.sidereal.rules import converters, exchange, items, research
from rulesets.sidereal.rules.converters import Run
from rulesets.sidereal.rules.factions import yengii
from rulesets.sidereal.rules.production import Works, total
from rulesets.sidereal.state import RESEARCH, ROUNDS, Holding, Sidereal

CUBE = {1: 0.8, 2: 0.64, 3: 0.52, 4: 0.42, 5: 0.33, 6: 0.25, 7: 1 / 6}
"""The points that a small cube is worth as each round begins, and in the final count."""
FED = 0.65
"""How often a converter finds its inputs."""
_SOLD = 0.75
"""The share of their worth that donations fetch."""
_GROWTH, _MOST_CONVERTED = 1.3, 25
"""What converters make of a seat's cubes in a round, and about how many they can take."""
_MOST_SPENT, _DOUBT = 0.9, 0.4
"""The share of its wealth that a seat cannot put into inventions, and how far below that it surely can."""
_FOR_ANOTHER_COLOUR = 0.7
_GLUT = 1.6
"""How many times a cost the table must hold for one player to be sure of gathering it."""
_FOR_A_SHIP = 0.75
_SHIPS_WANTED = 3
_TOKENS_FOR_SALE = {goods.SERVICE, goods.SMALL_FACTORY, goods.LARGE_FACTORY}
_PATIENCE = 0.5
"""How far to count on inventing later with a team that is not used now."""
_FOR_A_HEAD_START = 0.3


class _Prospect(NamedTuple):
    gain: float
    size: float
    team: Team


@dataclass
class Outlook:
    game: Sidereal
    seat: Seat
    _schedules: dict[frozenset[str], float] = field(default_factory=dict, init=False)
    _prospects: dict[tuple[str, int], _Prospect | None] = field(default_factory=dict, init=False)

    @cached_property
    def works(self) -> Works:
        return Works(self.game, self.seat)

    @cached_property
    def idle(self) -> float:
        """What a small cube is worth if it is kept for the next round."""
        return CUBE[self.game.round + 1]

    @cached_property
    def surplus_ship(self) -> float:
        """What a ship is worth beyond the few that the next auction will take."""
        return (2 * CUBE[ROUNDS + 1] + self.idle) / 3

    @cached_property
    def ships_wanted(self) -> int:
        return _SHIPS_WANTED if self.game.round < ROUNDS - 1 else 0

    @property
    def later_rounds(self) -> range:
        return range(self.game.round + 1, ROUNDS + 1)

    def points(self, cubes: Mapping[str, int], when: int) -> float:
        """For goods that can first be spent in that round."""
        scored = cubes.get(goods.VP, 0)
        unwanted = (1 - _FOR_A_SHIP) * cubes.get(goods.SHIP, 0) if when <= ROUNDS else 0
        return (goods.worth(cubes) - 3 * scored - unwanted) * CUBE[when] + scored

    def made(self, way: Converter, economy: int) -> float:
        made = self.points(way.outputs, economy + 1) - way.points
        for token in way.outputs.keys() & _TOKENS_FOR_SALE:
            made -= goods.worth({token: way.outputs[token]}) * CUBE[economy + 1] * self._unsold(token, economy)
        if way.donations:
            made += self.points(way.donations, economy + 1) * (1 if economy == ROUNDS else _SOLD)
        return made

    def _unsold(self, token: str, economy: int) -> float:
        """The share of its trade value that a new token will not fetch. It scores nothing in the final count."""
        in_stock = self.game.players[self.seat].goods.get(token, 0)
        return 1 if economy == ROUNDS else min(1, 0.3 * in_stock + 0.1 * (economy - 1))

    def gain_now(self, way: Converter) -> float:
        return self.made(way, self.game.round) - self.idle * (goods.worth(way.inputs) + goods.worth(way.received))

    def this_round(self, ways: Iterable[Converter], fed: float = FED) -> float:
        return _best_of_each((way.slot, self.gain_now(way) * (fed if _is_paid_for(way) else 1)) for way in ways)

    def later(self, ways: Sequence[Converter], fed: float = FED) -> float:
        """What a card's converters gain in the rounds after this one."""

        def gain(way: Converter, economy: int) -> float:
            if not _is_paid_for(way):
                return self.made(way, economy)
            return fed * (
                self.made(way, economy) - CUBE[economy] * (goods.worth(way.inputs) + goods.worth(way.received))
            )

        return sum(_best_of_each((way.slot, gain(way, economy)) for way in ways) for economy in self.later_rounds)

    def kept(self, holding: Holding) -> float:
        """What a card in play gains in the rounds after this one."""
        return 0 if holding.harvested else holding.most_runs * self.later(converters.ways_of(self.game, holding))

    def technology(self, name: str) -> float:
        if not name:
            return 0
        ways = self.game.version_for(self.seat, name).faces[0].converters
        return self.this_round(ways) + self.later(ways)

    def room_for(self, colony: Card) -> float | None:
        """What is lost by making room for a colony, or None if there can be no room."""
        game, seat = self.game, self.seat
        if game.support(seat) < colony.support_needed:
            return None
        excess = game.support_used(seat) + colony.support_needed - game.support(seat) + game.players[seat].round_support
        return sum(sorted(map(self.kept, game.colonies(seat)))[:excess]) if excess > 0 else 0

    def converter_uses(self, runs: Iterable[Run]) -> Iterator[Use]:
        by_converter: dict[tuple[int, int], list[Run]] = {}
        for run in runs:
            if not (run.barred or (run.way.received and self.works.payment([run]) is None)):
                by_converter.setdefault(run.converter, []).append(run)
        for first, *others in by_converter.values():
            ways = [
                Way({**run.way.inputs, **run.way.received}, self.gain_now(run.way), run=run.key, fleet=run.way.fleet)
                for run in (first, *others)
            ]
            yield from [Use(first.name, ways, items.of_card(first.holding))] * first.most

    def costs(self, team: Team) -> list[Mapping[str, int]]:
        forbidden = yengii.forbidden(self.game, self.seat)
        return [cost for cost in research.costs_for(self.game, self.seat, team) if not forbidden & cost.keys()]

    def invention(self, team: Team) -> Use:
        """Inventing with a team now, against keeping it."""
        game, seat = self.game, self.seat
        reward = self._reward(team, game.round) - _PATIENCE * self.team(team)
        bonus = "" if game.has(seat, Trait.REGRET) else f", and {research.sharing_bonus(game, seat)} more as a bonus"
        reason = f"It scores {counted(research.points_for(game, seat, team), 'point')}{bonus}."
        ways = [
            Way(
                cost,
                reward - self.idle * goods.worth(cost),
                move("invent", team=team.name, cost=goods.shown(cost)),
                reason,
            )
            for cost in self.costs(team)
        ]
        return Use(team.technology or team.name, ways, items.TEAM + team.name)

    def in_hand(self, team: Team) -> float:
        """What a team is worth besides the gain of its `invention`."""
        return _PATIENCE * self.team(team)

    def _reward(self, team: Team, when: int) -> float:
        game, seat = self.game, self.seat
        points, bonus = research.points_for(game, seat, team), research.sharing_bonus(game, seat, when)
        if not team.technology:
            return points + bonus
        share = (ROUNDS + 1 - when) / (ROUNDS + 1 - game.round)
        if game.has(seat, Trait.REGRET):
            return points + _SOLD * bonus + share * self.technology(team.technology)
        if game.has(seat, Trait.KEEPS_INVENTIONS):
            licences = len(game.others(seat)) / 2
            return points + bonus + (1 + licences) * share * self.technology(team.technology)
        return points + bonus + _FOR_A_HEAD_START

    def team(self, team: Team) -> float:
        """What it adds to the inventions of later rounds, given the seat's other teams."""
        others = self._teams - {team.name}
        return max(0, self._schedule(others | {team.name}) - self._schedule(others))

    @cached_property
    def _teams(self) -> frozenset[str]:
        """With those that it is winning."""
        game = self.game
        coming = [lot.name for lot in game.track(RESEARCH) if lot.bid and lot.bid.seat == self.seat]
        return frozenset(name for name in (*game.players[self.seat].teams, *coming) if name in game.pack.team)

    def _schedule(self, names: frozenset[str]) -> float:
        """Play the later rounds out on the seat's total wealth, inventing whenever that is within reach."""
        if names in self._schedules:
            return self._schedules[names]
        waiting = [self.game.pack.team[name] for name in sorted(names)]
        wealth, points = goods.worth(exchange.stock(self.game, self.seat)), 0.0
        for when in self.later_rounds:
            wealth += (_GROWTH - 1) * min(wealth, _MOST_CONVERTED) + goods.worth(self.income)
            prospects = [prospect for team in waiting if (prospect := self._prospect(team, when))]
            means, focus = max(1, wealth), 1.0
            for gain, size, team in sorted(prospects, key=lambda prospect: -prospect.gain / prospect.size):
                chance = min(1, (_MOST_SPENT - (means - wealth + size) / means) / _DOUBT)
                if chance > (0 if when == ROUNDS else 0.7):
                    points += gain * chance * focus
                    wealth, focus = wealth - size, focus * _FOR_ANOTHER_COLOUR
                    waiting.remove(team)
        self._schedules[names] = points
        return points

    def _prospect(self, team: Team, when: int) -> _Prospect | None:
        """By its best cost, less for a colour that the table may not have enough of."""
        if (team.name, when) not in self._prospects:
            growth, reward = _GROWTH ** (when - self.game.round), self._reward(team, when)
            found = []
            for cost in self.costs(team):
                size = max(1, goods.worth(cost))
                supply = min((self._on_the_table[code] * growth / (_GLUT * cost[code]) for code in cost), default=1)
                found.append(_Prospect((reward - size * CUBE[when]) * min(1, supply), size, team))
            paying = [prospect for prospect in found if prospect.gain > 0]
            self._prospects[team.name, when] = max(paying, key=lambda prospect: prospect.gain, default=None)
        return self._prospects[team.name, when]

    @cached_property
    def income(self) -> Counter[str]:
        """What the seat's own cards make each round for nothing."""
        own = [run for run in self.works.free if run.holding.lender is None and not run.holding.harvested]
        return total(run.way.outputs for run in own)

    @cached_property
    def _on_the_table(self) -> Counter[str]:
        """A colour that is scarce today may not be tomorrow, so each counts half at the average."""
        held = total(exchange.stock(self.game, seat) for seat in self.game.seats)
        average = goods.worth(held) / 8
        colours = (*goods.SMALL[:-1], *goods.LARGE[:-1], "U")
        return Counter({code: round((held[code] + average / goods.worth({code: 1})) / 2) for code in colours})


def _is_paid_for(way: Converter) -> bool:
    return bool(way.inputs or way.received or way.fleet)


def _best_of_each(gains: Iterable[tuple[int, float]]) -> float:
    """A converter runs in the best of its ways, or not at all."""
    best: dict[int, float] = {}
    for slot, gain in gains:
        best[slot] = max(best.get(slot, 0), gain)
    return sum(best.values())
