"""Dice that are not combat rolls. No modifier touches them, but the Jol-Nar may roll any of their own again."""

from rulesets.kernel import Action, Ask, Flow, Move, Step, Values, counted, listed, who
from rulesets.ti3.content.terms import Pool
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.rules.doctrine import ByDoctrine
from rulesets.ti3.state import Ti3

REROLL = "reroll"


class Roll(ByDoctrine):
    """Begin one with `cast`. It is a question only for a seat that could pay to roll a failure again."""

    faces: list[int] = []

    def purpose(self, game: Ti3) -> str:
        """Completes "You rolled 3 ...", and says what is needed."""
        raise NotImplementedError

    def succeeds(self, game: Ti3, face: int) -> bool:
        raise NotImplementedError

    def outcome(self, game: Ti3) -> list[Step[Ti3]]:
        raise NotImplementedError

    def cast(self, game: Ti3, dice: int = 1) -> list[Step[Ti3]]:
        self.faces = [game.chance.roll(self.stream(), 10) for _ in range(dice)]
        return [self] if self._may_roll_again(game) else self.outcome(game)

    def stream(self) -> str:
        return "dice"

    def successes(self, game: Ti3) -> int:
        return sum(self.succeeds(game, face) for face in self.faces)

    def shown(self) -> str:
        return ", ".join(map(str, self.faces))

    def run(self, game: Ti3) -> Flow:
        return super().run(game) if self._may_roll_again(game) else self.outcome(game)

    def title(self, game: Ti3) -> str:
        return "keep a roll or pay to roll again"

    def choices(self, game: Ti3) -> Ask:
        pools = game.players[self.seat].pools

        def roll_again(_: Values) -> Flow:
            pools[Pool.STRATEGY] -= 1
            index = self._failures(game)[0]
            before, self.faces[index] = self.faces[index], game.chance.roll(self.stream(), 10)
            source = game.cause(self.seat, Trait.POWER, REROLL)
            game.announce(f"{who(self.seat)} spends a Strategy counter on {source}: {before} → {self.faces[index]}.")
            return self

        actions = [
            Action("keep", "Keep the roll", do=lambda _: self.outcome(game), aliases=("no", "pass"), weight=3),
            Action(REROLL, "Re-roll for a Strategy counter", do=roll_again, aliases=("yes",)),
        ]
        counters = counted(pools[Pool.STRATEGY], "Strategy counter")
        text = f"You rolled {listed(map(str, self.faces))} {self.purpose(game)}. You have {counters}."
        return Ask(text, actions, Move(action="keep"))

    def weighty(self, game: Ti3, usual: Move) -> bool:
        return True

    def _failures(self, game: Ti3) -> list[int]:
        return [index for index, face in enumerate(self.faces) if not self.succeeds(game, face)]

    def _may_roll_again(self, game: Ti3) -> bool:
        able = game.has(self.seat, Trait.POWER, REROLL) and game.players[self.seat].pools[Pool.STRATEGY] > 0
        return able and bool(self._failures(game))
