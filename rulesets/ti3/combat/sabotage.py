"""Sabotage Runs: before a battle, fighters may try to destroy an enemy War Sun outright."""

from collections.abc import Iterator

from rulesets.kernel import Action, Ask, Field, Flow, Move, Number, Seat, Values, listed, read, strong, who
from rulesets.ti3.combat.fights import FightStep
from rulesets.ti3.content.units import Unit, count, some
from rulesets.ti3.pieces import Fight
from rulesets.ti3.rules import galaxy
from rulesets.ti3.rules.doctrine import ByDoctrine
from rulesets.ti3.rules.fleets import sink
from rulesets.ti3.rules.leaders import Steps
from rulesets.ti3.rules.rolls import Roll
from rulesets.ti3.state import Ti3

_OUTER, _INNER = 9, 10
"""What a fighter must roll to get through a War Sun's defences, and then to destroy it."""


def _war_suns(game: Ti3, fight: Fight, seat: Seat) -> int:
    return count(galaxy.fleet(game, fight.system, seat), Unit.WAR_SUN)


def _fighters(game: Ti3, fight: Fight, seat: Seat) -> int:
    return galaxy.fleet(game, fight.system, seat).get(Unit.FIGHTER, 0)


def _chance(fighters: int) -> float:
    return 1 - (1 - (11 - _OUTER) * (11 - _INNER) / 100) ** fighters


class SabotageRuns(FightStep, tag="ti3.sabotage_runs"):
    declared: bool = False

    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        if not self.declared:
            return [*(DeclareRun(seat=seat) for seat in fight.sides), SabotageRuns(declared=True)]
        runs, fight.runs = fight.runs, {}
        return [Run(seat=seat, fighters=group) for seat, groups in runs.items() for group in groups]


class DeclareRun(ByDoctrine, tag="ti3.declare_run"):
    def run(self, game: Ti3) -> Flow:
        fight = game.fight
        able = fight and _fighters(game, fight, self.seat) and _war_suns(game, fight, fight.foe(self.seat))
        return super().run(game) if able else None

    def title(self, game: Ti3) -> str:
        return "decide on a Sabotage Run"

    def choices(self, game: Ti3) -> Ask:
        fight, seat = game.fight, self.seat
        assert fight
        fighters = _fighters(game, fight, seat)

        def form(values: Values) -> Iterator[Field]:
            yield Number("fighters", "Fighters", 1, fighters, unit="fighter|f")
            left = fighters - read.number(values, "fighters")
            if left and _war_suns(game, fight, fight.foe(seat)) > 1:
                yield Number("second", "Against the second War Sun", 0, left, word="and", optional=True)

        def declare(values: Values) -> None:
            groups = (read.number(values, "fighters"), read.optional_number(values, "second"))
            fight.runs[seat] = [group for group in groups if group]
            sent = listed(some(group, Unit.FIGHTER) for group in fight.runs[seat])
            game.announce(f"{who(seat)} sends {sent} on a {strong('Sabotage Run')}.")

        actions = [
            Action("fight", "No Sabotage Run", do=lambda _: None, aliases=("no", "pass"), weight=2),
            Action("run", "Send fighters", form, do=declare, example=f"run {fighters}"),
        ]
        text = (
            f"Your fighters can try to destroy a War Sun first. Each must roll {_OUTER}+ and then {_INNER}, "
            f"and dies if it fails. With all {fighters}, the chance is {_chance(fighters):.0%}."
        )
        return Ask(text, actions, Move(action="fight"))


class Run(FightStep, tag="ti3.run"):
    """One group sets out, or with `inside`, the next of those that got through takes its shot."""

    seat: Seat
    fighters: int
    inside: bool = False

    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        fighters = min(self.fighters, _fighters(game, fight, self.seat))
        if not (fighters and _war_suns(game, fight, fight.foe(self.seat))):
            return None
        if self.inside:
            return Shot(seat=self.seat, waiting=fighters - 1).cast(game)
        return Gauntlet(seat=self.seat).cast(game, fighters)


class Gauntlet(Roll, tag="ti3.gauntlet"):
    def purpose(self, game: Ti3) -> str:
        return f"on the Sabotage Run, where a fighter needs {_OUTER} to get through"

    def succeeds(self, game: Ti3, face: int) -> bool:
        return face >= _OUTER

    def outcome(self, game: Ti3) -> Steps:
        if game.fight is None:
            return []
        through = self.successes(game)
        game.announce(f"{who(self.seat)}'s run ({_OUTER}+) rolls {self.shown()}: {through} through the outer defences.")
        dead = len(self.faces) - through
        steps = sink(game, game.fight.system, self.seat, {Unit.FIGHTER: dead}) if dead else []
        return [*steps, Run(seat=self.seat, fighters=through, inside=True)]


class Shot(Roll, tag="ti3.shot"):
    waiting: int

    def purpose(self, game: Ti3) -> str:
        return f"inside the War Sun's defences, where {_INNER} destroys it"

    def succeeds(self, game: Ti3, face: int) -> bool:
        return face >= _INNER

    def outcome(self, game: Ti3) -> Steps:
        fight = game.fight
        if fight is None:
            return []
        game.announce(f"{who(self.seat)}'s fighter takes its shot ({_INNER}), and rolls {self.shown()}.")
        if not self.successes(game):
            steps = sink(game, fight.system, self.seat, {Unit.FIGHTER: 1})
            return [*steps, Run(seat=self.seat, fighters=self.waiting, inside=True)]
        foe = fight.foe(self.seat)
        whole = Unit.WAR_SUN in galaxy.fleet(game, fight.system, foe)
        return sink(game, fight.system, foe, {Unit.WAR_SUN if whole else Unit.HURT_WAR_SUN: 1}, aimed=True)
