"""What the steps of a space battle and of an invasion share."""

from rulesets.kernel import Flow, Step
from rulesets.ti3.pieces import Fight
from rulesets.ti3.state import Ti3


class FightStep(Step[Ti3]):
    """Skipped once the fight has been called off, as by a card."""

    def run(self, game: Ti3) -> Flow:
        return self.fight_on(game, game.fight) if game.fight and not game.fight.over else None

    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        raise NotImplementedError
