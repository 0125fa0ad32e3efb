"""What is left of the game, which sets the worth of everything that pays by the round."""

from dataclasses import dataclass
from typing import Self

from rulesets.fourd.content.edicts import Edict, Template
from rulesets.fourd.phases.dominate import Invade
from rulesets.fourd.state import FourD


@dataclass(frozen=True)
class Horizon:
    round: int
    incomes: int
    can_activate: bool
    vote: float
    """What a voice in one council is worth, in points. It is more in a small council."""
    caution: float
    """What each of a purse's first dollars is worth besides, since an empty one invites invasion."""
    usual_military: float
    all_resources: frozenset[str]
    idle_planet: int

    @classmethod
    def of(cls, game: FourD) -> Self:
        incomes = game.options.rounds - game.round
        early = game.phase in ("discover", "develop")
        voting = sum(not game.penalized(seat) for seat in game.seats)
        invaders = len(game.pending(Invade)) if game.phase == "dominate" else game.seat_count
        shared = any(edict.template is Template.SHARE for edict in game.edicts)
        return cls(
            round=game.round,
            incomes=incomes,
            can_activate=early or incomes > 0,
            vote=0.7 * game.seat_count / max(2, voting),
            caution=(0.06 if incomes else 0) + 0.02 * min(4, invaders),
            usual_military=sum(map(game.military, game.seats)) / game.seat_count,
            all_resources=frozenset(name for seat in game.seats if shared for name in game.own_resources(seat)),
            idle_planet=0 if game.options.active_planets_only else 2,
        )

    def incomes_under(self, edict: Edict) -> int:
        if edict.last_round is None:
            return self.incomes
        return min(self.incomes, edict.last_round - self.round)
