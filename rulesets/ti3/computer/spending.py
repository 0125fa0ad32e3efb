"""What the computer saves for, builds and researches."""

from collections import Counter
from dataclasses import dataclass

from rulesets.kernel import Seat
from rulesets.ti3.actions.shopping import usual_order
from rulesets.ti3.actions.yard import Yard
from rulesets.ti3.content.rows import Tech
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import Unit
from rulesets.ti3.content.vocabulary import read_modifier
from rulesets.ti3.rules import money
from rulesets.ti3.state import Ti3

_PRIZED = {Trait.MOVE: 3, Trait.DOCK_BONUS: 2, Trait.DOCK_LIMIT: 1, Trait.CROSS_ASTEROIDS: 1, Trait.COMBAT: 1}


@dataclass
class Budget:
    game: Ti3
    seat: Seat

    def free(self, currency: money.Currency = "resources") -> int:
        """What can be spent without giving up an objective that could be bought this round."""
        game, seat = self.game, self.seat
        rows = (game.pack.objective[name] for name in game.objectives if name not in game.players[seat].claimed)
        open_ = [row for row in rows if row.price and money.Purse(game, seat, row.currency).total >= row.price]
        purse = money.Purse(game, seat, currency)
        goal = max(open_, key=lambda row: (row.points, -row.price), default=None)
        if goal is None or game.round < 3:
            return purse.total - purse.goods if self._hoarding() else purse.total
        if goal.currency == currency:
            return purse.total - goal.price
        kept = money.Purse(game, seat, goal.currency).payment(goal.price)
        return sum(value for planet, (value, _) in purse.planets.items() if planet not in kept)

    def _hoarding(self) -> bool:
        rows = (self.game.pack.objective[name] for name in self.game.objectives)
        return any(row.price and row.name not in self.game.players[self.seat].claimed for row in rows)

    def shopping(self, yard: Yard) -> dict[str, int]:
        return usual_order(yard, self.free())

    def appetite(self, yard: Yard) -> float:
        """What activating a system to build is worth, on the scale of a planet."""
        order = yard.read(self.shopping(yard))
        worth = 0.6 * yard.cost(order)
        if any(Unit.DOCK in force for force in order.values()):
            worth += 2
        return worth

    def wishlist(self) -> list[str]:
        """Colours that are lacking come first and then the strongest, since objectives ask for both."""
        owned = self.game.players[self.seat].techs
        colours = Counter(self.game.pack.tech[name].colour for name in owned)

        def merit(tech: Tech) -> float:
            score = sum(_PRIZED.get(read_modifier(modifier).trait, 0) for modifier in tech.modifiers)
            if not colours[tech.colour]:
                score += 3
            elif colours[tech.colour] == 2 == max(colours.values()):
                score += 2
            return score

        return [tech.name for tech in sorted(self.game.pack.techs, key=merit, reverse=True) if tech.name not in owned]
