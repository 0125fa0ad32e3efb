"""The Dominate Phase: each player may invade one planet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from rulesets.fourd.content.edicts import Template
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.content.signs import card_option, player_option
from rulesets.fourd.phases.invasion import CallForHelp, Invasion
from rulesets.fourd.rules import law, promises
from rulesets.fourd.rules.brisk import AllAtOnce, Submitted
from rulesets.fourd.rules.passing import OptionalTurn
from rulesets.fourd.rules.reminders import INVASION, with_reminders
from rulesets.fourd.rules.topics import DEFEND, STORM
from rulesets.fourd.rules.war import ReactToWar, declare, truce_warning
from rulesets.fourd.state import FourD
from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Field,
    Flow,
    Guide,
    Question,
    Seat,
    SeatChoice,
    Shortcut,
    Step,
    Values,
    icons,
    listed,
    move,
    read,
    strong,
    who,
)

_MOST_TARGETS = 25
"""As many as one menu holds."""


class Dominate(Step[FourD], tag="fourd.dominate"):
    def coming(self, game: FourD, seat: Seat) -> Question[FourD] | None:
        return None if game.options.brisk else Invade(seat=seat).coming(game, seat)

    def run(self, game: FourD) -> Flow:
        game.phase = "dominate"
        game.announce(f"{strong('Dominate')}: each player may invade one planet.")
        return SubmitInvasions() if game.options.brisk else [Invade(seat=seat) for seat in game.order]


class SubmitInvasions(AllAtOnce, tag="fourd.submit_invasions"):
    def title(self, game: FourD) -> str:
        return "invade or pass"

    def turn(self, seat: Seat) -> "Invade":
        return Invade(seat=seat)

    def carry_out(self, game: FourD, submissions: list[Submitted]) -> Flow:
        plans = []
        for submitted in submissions:
            if submitted.move.action == "invade":
                defender = read.seat(submitted.move.values, "player")
                planet = read.choice(submitted.move.values, "planet")
                plans.append(f"{who(submitted.seat)} means to invade {who(defender)}'s {planet}")
        if len(plans) > 1:
            game.announce(f"In turn order: {'; '.join(plans)}.")
        return submissions


class Invade(OptionalTurn, tag="fourd.invade"):
    chance: ClassVar[str] = "invasion"

    def run(self, game: FourD) -> Flow:
        return WAIT if self._rivals(game) else None

    def title(self, game: FourD) -> str:
        return "invade or pass"

    def shortcuts(self, game: FourD, seat: Seat) -> Sequence[Shortcut]:
        shortcuts = []
        for plan in self._targets(game)[:_MOST_TARGETS]:
            attack, defense = (plan.total(game, side) for side in plan.sides)
            lawful = "at war" if game.war(*plan.sides) else "Illegal War"
            cash = game.empires[plan.defender].money
            shortcut = Shortcut(
                plan.planet,
                move("invade", player=str(plan.defender), planet=plan.planet),
                # A warning shows the move too, so one look is enough.
                review=not self._warning(game, plan.defender),
                menu="Invade a planet…",
                detail=f"{who(plan.defender)}, {lawful} · your {attack} against {defense} and up to ${cash}",
                icon=icons.emblem_of(plan.defender),
            )
            shortcuts.append(shortcut)
        return shortcuts

    def _targets(self, game: FourD) -> list[Invasion]:
        """Lawful ones first, and then the cheapest to take."""
        plans = [
            Invasion(invader=self.seat, defender=rival, planet=holding.card)
            for rival in self._rivals(game)
            for holding in game.held(rival, Kind.PLANET)
        ]
        return sorted(plans, key=lambda plan: (not game.war(*plan.sides), plan.sure_bid(game, self.seat)))

    def actions_for(self, game: FourD, seat: Seat, key: str) -> Iterable[Action]:
        return [self._invading(game)]

    def ask(self, game: FourD, seat: Seat) -> Ask:
        targets = self._targets(game)
        guide = Guide(covered=len(targets) <= _MOST_TARGETS)
        invade = replace(self._invading(game), example=f"invade {targets[0].planet}", guide=guide)
        enemies = listed(map(who, game.enemies(seat)))
        lawful = f"You are at war with {enemies}; invading anyone else" if enemies else "You are at peace, so invading"
        text = f"You may invade one planet. {lawful} is an Illegal War."
        return self.or_pass(game, with_reminders(text, game, seat, INVASION), [invade], (STORM, DEFEND))

    def _invading(self, game: FourD) -> Action:
        return Action(
            "invade",
            "Invade",
            lambda values: self._form(game, values),
            do=lambda values: self._launch(game, self._plan(values)),
            warn=lambda values: self._warning(game, read.seat(values, "player")),
            summary=lambda values: self._plan(values).standing(game),
            aliases=("attack",),
            review=True,
        )

    def _rivals(self, game: FourD) -> list[Seat]:
        return [seat for seat in game.others(self.seat) if game.held(seat, Kind.PLANET)]

    def _form(self, game: FourD, values: Values) -> Iterator[Field]:
        rivals = []
        for seat in self._rivals(game):
            relations = "at war with you" if game.war(self.seat, seat) else "at peace with you"
            detail = f"${game.empires[seat].money}, Military {game.military(seat)}, {relations}"
            rivals.append(player_option(seat, detail))
        yield SeatChoice("player", "Whose planet", rivals, infer=True)
        planets = []
        for holding in game.held(read.seat(values, "player"), Kind.PLANET):
            planets.append(card_option(game.pack, holding.card, "" if holding.active else "Inactive."))
        yield Choice("planet", "Planet", planets)

    def _plan(self, values: Values) -> Invasion:
        return Invasion(invader=self.seat, defender=read.seat(values, "player"), planet=read.choice(values, "planet"))

    def _warning(self, game: FourD, defender: Seat) -> str:
        warnings = [
            f"You would forfeit the {edict.amount} VP of {edict.label}."
            for edict in game.binding(Template.REWARD, self.seat)
        ]
        if not game.war(self.seat, defender):
            warnings.append(
                f"You are not at war with {who(defender)}, so this is an Illegal War. You would have no edict and "
                f"no vote until {who(defender)} agrees to peace, win or lose, and they may never agree."
            )
            warnings.append(truce_warning(game, self.seat))
        return " ".join(warnings).strip()

    def _launch(self, game: FourD, invasion: Invasion) -> Flow:
        game.announce(invasion.standing(game))
        law.forfeit_rewards(game, self.seat)
        promises.on_aggression(game, *invasion.sides)
        if game.war(*invasion.sides):
            return CallForHelp(invasion=invasion)
        declare(game, *invasion.sides, illegal=True)
        return [ReactToWar(sides=list(invasion.sides)), CallForHelp(invasion=invasion)]
