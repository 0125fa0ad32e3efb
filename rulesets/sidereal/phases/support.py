"""Discarding the colonies that a player cannot support."""

from collections.abc import Sequence

from rulesets.kernel import (
    Action,
    Ask,
    Flow,
    Move,
    Refusal,
    Seat,
    Several,
    Shortcut,
    Simultaneous,
    Values,
    listed,
    read,
    who,
)
from rulesets.sidereal.rules import colonies, converters
from rulesets.sidereal.state import Holding, Sidereal

SHED = "shed"


class Shed(Simultaneous[Sidereal], tag="sidereal.shed"):
    def run(self, game: Sidereal) -> Flow:
        for seat in self.asked(game):
            if not game.support(seat) or len(game.colonies(seat)) == 1:
                self.answers[seat] = self._default(game, seat)
        return super().run(game)

    def title(self, game: Sidereal) -> str:
        return "discard colonies above their support"

    def asked(self, game: Sidereal) -> Sequence[Seat]:
        return [seat for seat in game.seats if game.support_used(seat) > game.support(seat)]

    def topic(self, game: Sidereal, seat: Seat) -> str:
        return SHED

    def follow(self, game: Sidereal, seat: Seat, standing: Move) -> Move:
        return self._default(game, seat)

    def public_shortcuts(self, game: Sidereal) -> Sequence[Shortcut]:
        """Each colony whose loss would be enough."""
        return [
            Shortcut(
                f"{who(seat)}'s {colony.card}",
                Move(action="discard", values={"colonies": [str(colony.id)]}),
                menu="Discard a colony…",
                detail=game.card(colony).text(colony.upgraded),
                icon=game.face(colony).icon,
            )
            for seat in self.asked(game)
            for colony in game.colonies(seat)
            if game.support_used(seat) - game.card(colony).support_needed <= game.support(seat)
        ]

    def ask(self, game: Sidereal, seat: Seat) -> Ask:
        excess = game.support_used(seat) - game.support(seat)

        def enough(values: Values) -> None:
            freed = [game.card(game.held(seat, number)).support_needed for number in read.several(values, "colonies")]
            if sum(freed) < excess or sum(freed) - min(freed) >= excess:
                raise Refusal(f"Discard just enough to free {excess} support. A ringed colony uses 2.")

        form = [
            Several("colonies", "Discard", [colonies.colony_option(game, colony) for colony in game.colonies(seat)])
        ]
        text = f"Your colonies need {game.support_used(seat)} support, and you have {game.support(seat)}."
        return Ask(text, [Action("discard", "Discard", form, check=enough, bare=True)], self._default(game, seat))

    def close(self, game: Sidereal, answers: dict[Seat, Move]) -> Flow:
        for seat, move in answers.items():
            lost = [game.held(seat, number) for number in read.several(move.values, "colonies")]
            game.announce(f"{who(seat)} cannot support {listed(colony.card for colony in lost)}.")
            for colony in lost:
                colonies.discard(game, seat, colony)
        return None

    @staticmethod
    def _default(game: Sidereal, seat: Seat) -> Move:
        """Keep the colonies that make most for their support."""

        def yield_for_support(colony: Holding) -> float:
            gain = max((way.gain for way in converters.ways_of(game, colony)), default=0)
            return gain * colony.most_runs / game.card(colony).support_needed

        room = game.support(seat)
        lost = []
        for colony in sorted(game.colonies(seat), key=yield_for_support, reverse=True):
            needs = game.card(colony).support_needed
            if needs <= room:
                room -= needs
            else:
                lost.append(str(colony.id))
        return Move(action="discard", values={"colonies": lost})
