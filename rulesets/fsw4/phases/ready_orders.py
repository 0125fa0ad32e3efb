"""Whole orders, ready-filled: a purchase, a system to take, an attack, or a fleet to move."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.pieces import Attack, roster
from rulesets.fsw4.rules import movement
from rulesets.fsw4.rules.drafts import Sketch
from rulesets.fsw4.rules.engagement import Engagement
from rulesets.fsw4.rules.ferries import Lift, crossing, landing_party, lifts
from rulesets.fsw4.rules.income import worth
from rulesets.fsw4.rules.position import Position, named
from rulesets.fsw4.rules.purchases import purchases
from rulesets.fsw4.rules.survey import Survey
from rulesets.kernel import Move, Shortcut, listed, move, read

_JOIN = "Add to the attack…"
_MOST_PAIRS = 400
"""Odds are given only if the two forces' sizes multiply to no more, since larger ones are slow to work out."""


class _Offer(NamedTuple):
    chance: float
    shortcut: Shortcut


class ReadyOrders:
    """`tag` is that of the question that takes the orders, and `queued` are the targets of attacks set aside."""

    def __init__(self, sketch: Sketch, faction: Faction, tag: str, queued: Collection[str]) -> None:
        self.sketch, self.tag = sketch, tag
        self.position = Position(sketch.game, sketch.board, faction)
        self.survey = Survey(self.position, queued)

    def purchase(self) -> list[Shortcut]:
        """It opens for review, since there are many good ways to spend."""
        for order in purchases(self.survey):
            yard = read.choice(order.values, "yard")
            return [Shortcut(f"Suggested build at {yard}", order, review=True)]
        return []

    def movements(self) -> list[Shortcut]:
        """In each menu of attacks, the likeliest to win comes first."""
        landings = sorted(self._landings(), key=lambda offer: -offer.chance)
        battles = sorted(self._battles(), key=lambda offer: -offer.chance)
        return [*(offer.shortcut for offer in (*landings, *battles)), *self._fleets()]

    def _may_attack(self, attack: Attack) -> bool:
        return attack.target not in self.survey.spoken_for and self.sketch.board.attack in (None, attack)

    def _landings(self) -> Iterator[_Offer]:
        game, board = self.sketch.game, self.sketch.board
        for system in sorted(self.survey.wanted, key=lambda system: -worth(game, system)):
            party = self._party(system) if self._may_attack(Attack("landing", system)) else []
            if not party:
                continue
            first, *rest = orders = crossing(party, system)
            chance = self._chance(orders) if self.position.enemies(system) else 1
            prospect = self._percent(chance) if self.position.enemies(system) else "undefended"
            shortcut = Shortcut(
                f"{system} (${worth(game, system)}): {prospect}",
                first,
                then=[(self.tag, order) for order in rest],
                menu=_JOIN if board.attack else "Take a system…",
                detail=_party_in_words(party),
                ref=game.chart.refs[system],
            )
            yield _Offer(chance or 0, shortcut)

    def _party(self, system: str) -> list[Lift]:
        """An empty system needs one unit: the weakest that has a ship at hand."""
        if self.position.enemies(system):
            return landing_party(self.survey, system)
        able = lifts(self.survey, system, 0)
        return sorted(able, key=lambda lift: (lift.berth != lift.area, self.survey.die(lift.troop)))[:1]

    def _battles(self) -> Iterator[_Offer]:
        position, board = self.position, self.sketch.board
        for start in self.survey.ships:
            fleet = movement.whole_fleet(position, start)
            for target in position.chart.adjacent[start]:
                if not (fleet and position.enemies(target) and self._may_attack(Attack("battle", target))):
                    continue
                order = move("move", start=start, units=fleet, end=target)
                chance = self._chance([order])
                defenders = roster(piece.unit for piece in position.enemies(target))
                shortcut = Shortcut(
                    f"{target} from {start}: {self._percent(chance)}",
                    order,
                    menu=_JOIN if board.attack else "Attack with a whole fleet…",
                    detail=f"{named(fleet)} against {defenders}",
                    ref=position.chart.refs[target],
                )
                yield _Offer(chance or 0, shortcut)

    def _fleets(self) -> Iterator[Shortcut]:
        for start in self.position.manned(self.position.chart.areas):
            if fleet := movement.whole_fleet(self.position, start):
                yield Shortcut(
                    f"From {start}",
                    move("move", start=start, units=fleet),
                    menu="Move a whole fleet…",
                    detail=named(fleet),
                )

    def _chance(self, orders: list[Move]) -> float | None:
        after = self.sketch.followed_by(orders)
        if after is None or after.board.attack is None:
            return None
        fight = Engagement(Position(after.game, after.board, self.position.faction), after.board.attack)
        return fight.chance() if len(fight.attacker.force) * len(fight.defender.force) <= _MOST_PAIRS else None

    @staticmethod
    def _percent(chance: float | None) -> str:
        return "a large battle" if chance is None else f"{odds(chance)} to win"


def odds(chance: float) -> str:
    """Rounding never makes a risk look certain."""
    if 0.99 < chance < 1:
        return "over 99%"
    return "under 1%" if 0 < chance < 0.01 else f"{chance:.0%}"


def _party_in_words(party: list[Lift]) -> str:
    text = f"{roster(lift.troop.unit for lift in party)} from {listed(dict.fromkeys(lift.start for lift in party))}"
    if coming := [lift for lift in party if lift.berth != lift.area]:
        ships = roster(lift.ship.unit for lift in coming)
        text += f", fetching {ships} from {listed(dict.fromkeys(lift.berth for lift in coming))}"
    return text
