"""A computer player for any ruleset. It is given prompts, never the state."""

from dataclasses import dataclass
from random import Random

from rulesets.kernel.display.markup import Seat
from rulesets.kernel.engine.journal import Command, Move, Values
from rulesets.kernel.errors import Refusal
from rulesets.kernel.prompts.actions import Action, Ask
from rulesets.kernel.prompts.fields import Listed

_TRIES = 8


@dataclass
class RandomAgent:
    """Any legal move. Its generator is its own, so it never disturbs the game's dice."""

    rng: Random

    def answer(self, seat: Seat, prompt: int, ask: Ask) -> Command:
        move = self._legal_move(ask) or ask.default
        if move is None:
            raise RuntimeError(f"no legal answer and no default: {ask.text}")
        return Command(seat=seat, prompt=prompt, action=move.action, values=move.values, confirmed=True)

    def fill(self, action: Action) -> Values:
        """Random values, which the action's own check may still refuse."""
        if action.sampler:
            return action.sampler(self.rng)
        values: Values = {}
        for field in action.fields(values):
            empty = isinstance(field, Listed) and not field.offered()
            if empty and not field.optional:
                raise field.refusal("There is nothing to choose.")
            left_out = field.optional and (empty or self.rng.random() < 0.5)
            values[field.key] = field.blank() if left_out else field.sample(self.rng)
        return values

    def _legal_move(self, ask: Ask) -> Move | None:
        for _ in range(_TRIES):
            (action,) = self.rng.choices(ask.actions, [action.weight for action in ask.actions])
            try:
                values = action.clean(self.fill(action))
            except Refusal:
                continue
            # Mostly keep the law, or every seat would be an outlaw by the second round.
            if not (action.warn and action.warn(values)) or self.rng.random() < 0.2:
                return Move(action=action.key, values=values)
        return None
