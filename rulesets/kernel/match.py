"""A game in progress: all reading and changing of it goes through here."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Generic, Self

from pydantic import create_model

from rulesets.kernel.display.markup import Seat, listed, strong, who
from rulesets.kernel.display.scene import Scene
from rulesets.kernel.display.views import Section, View
from rulesets.kernel.engine import runner
from rulesets.kernel.engine.chance import Chance
from rulesets.kernel.engine.copying import copy_of
from rulesets.kernel.engine.game import Pace, Standing
from rulesets.kernel.engine.journal import AHEAD, ASIDE, Command, Journal, Move, Origin, Played
from rulesets.kernel.engine.loading import load_whole
from rulesets.kernel.engine.options import Options
from rulesets.kernel.engine.packs import Pack
from rulesets.kernel.engine.steps import G, Question, Stack
from rulesets.kernel.errors import Refusal, Stale
from rulesets.kernel.gm.corrections import adjustment, concession, relocation, setting
from rulesets.kernel.gm.decks import deck_actions
from rulesets.kernel.gm.polls import calls
from rulesets.kernel.gm.reopen import reopening, voiding
from rulesets.kernel.lesson import LEARNER, Lesson, Taught
from rulesets.kernel.pictures import Pictures, pictures_of
from rulesets.kernel.procedures import plans
from rulesets.kernel.procedures.standing_orders import revocation
from rulesets.kernel.prompts.actions import Action, Ask, Prompt
from rulesets.kernel.prompts.guides import Sequel, Shortcut
from rulesets.kernel.ruleset import Ruleset


@dataclass(frozen=True)
class Match(Generic[G]):
    """Changes are checked first and then made in place, so a `Refusal` means that nothing changed."""

    ruleset: Ruleset[G]
    game: G

    @classmethod
    def start(
        cls,
        ruleset: Ruleset[G],
        pack: Pack,
        options: Options,
        seats: int,
        seed: str,
        pace: Pace,
        *,
        timed: bool = False,
        roles: Sequence[str] = (),
    ) -> Self:
        """`seed` is hexadecimal, and secret until the game ends. With `timed`, the caller runs its clocks."""
        options.check(pack)
        game = _new_game(ruleset, pack, options, seats, seed, pace, roles)
        game.timed = timed
        game.main.push(ruleset.begin(game))
        runner.settle(game)
        return cls(ruleset, game)

    @classmethod
    def start_lesson(cls, ruleset: Ruleset[G], pack: Pack, seed: str) -> Self:
        """The guided first game. The caller answers for every seat but the learner's."""
        lesson = ruleset.require_lesson()
        options = ruleset.options().changed(lesson.options)
        game = _new_game(ruleset, pack, options, lesson.players, seed, Pace.NONE, lesson.roles)
        game.guided, game.learners = True, [LEARNER]
        game.computers = [seat for seat in game.seats if seat != LEARNER]
        game.announce(f"This is a guided game for {who(LEARNER)}. {strong('The goal:')} {lesson.goal}")
        game.main.push(lesson.prepare(game))
        match = cls(ruleset, game)
        match._settle()
        return match

    @classmethod
    def load(cls, ruleset: Ruleset[G], pack: Pack, stored: str) -> Self:
        if stored.startswith(f'{{"version":{ruleset.version},'):
            # A state that needs no migration can skip being a dict first.
            game = load_whole(_state_model(ruleset), f'{{"pack":null,{stored[1:]}')
            game.pack = pack
            return cls(ruleset, game)
        state = json.loads(stored)
        if state["version"] > ruleset.version:
            raise Refusal(f"This game was saved by a newer {ruleset.title}. The host must upgrade the bot.")
        for version in range(state["version"], ruleset.version):
            state = {**ruleset.migrate(state), "version": version + 1}
        return cls(ruleset, load_whole(_state_model(ruleset), {**state, "pack": pack}))

    def copy(self, stored: str = "") -> "Match[G]":
        """One that may be changed without changing this. Given this one's `dump`, it is read from that."""
        twin = Match.load(self.ruleset, self.game.pack, stored).game if stored else copy_of(self.game)
        twin.inherit(self.game)
        return Match(self.ruleset, twin)

    def dump(self) -> str:
        return self.game.model_dump_json()

    def take_journal(self) -> Journal:
        """All that has happened since this was last called."""
        journal, self.game.journal = self.game.journal, Journal()
        journal.draws, self.game.chance.unlogged = self.game.chance.unlogged, []
        journal.barrier = journal.barrier or bool(journal.draws)
        return journal

    def prompts(self) -> list[Prompt]:
        return [
            Prompt(
                id=question.prompt_id,
                title=question.title(self.game),
                waiting=() if question.anonymous else tuple(runner.waiting(self.game, question)),
                answered=() if question.anonymous else tuple(filter(question.given, question.asked(self.game))),
                secret=question.secret,
                seconds=question.seconds,
                patience=question.patience,
                anonymous=question.anonymous,
            )
            for _, question in runner.open_questions(self.game)
        ]

    def asked(self, prompt: int) -> list[Seat]:
        """Who may answer, or answer again. This is public."""
        return list(self._question(prompt).asked(self.game))

    def awaited(self, prompt: int) -> list[Seat]:
        """Who has yet to answer in person. For an anonymous prompt, this is secret."""
        question, game = self._question(prompt), self.game
        waiting = runner.waiting(game, question)
        if question.delays(game):
            return [seat for seat in waiting if question.topic(game, seat) not in game.standing_of(seat)]
        return waiting

    def awaits(self, seat: Seat, prompt: int) -> bool:
        return self._is_open(prompt) and seat in self.awaited(prompt)

    def kind(self, prompt: int) -> str:
        """The tag of the step that asks it."""
        return self._question(prompt).tag

    def ask(self, seat: Seat, prompt: int) -> Ask:
        if prompt != ASIDE:
            return self._asking(seat, prompt).ask(self.game, seat)
        self._require_playing(seat)
        actions = list(self.ruleset.side_actions(self.game, seat))
        if in_force := self.ruleset.orders_in_force(self.game, seat):
            actions.append(revocation(self.game, seat, in_force))
        actions.append(concession(self.ruleset, self.game, seat))
        return Ask("You can do these at any time.", actions, None, self.ruleset.closed)

    def action(self, seat: Seat, prompt: int, key: str) -> Action:
        """One of the actions of `ask`, found without the rest if the question has a way to."""
        likely = () if prompt == ASIDE else self._asking(seat, prompt).actions_for(self.game, seat, key)
        return next((action for action in likely if action.key == key), None) or self.ask(seat, prompt).action(key)

    def asks(self, seat: Seat) -> dict[int, Ask]:
        """Everything a seat may answer now, by prompt id, with its side actions last."""
        return {prompt: self.ask(seat, prompt) for prompt in (*self.open_to(seat), ASIDE)}

    def open_to(self, seat: Seat) -> list[int]:
        """The prompts that a seat may answer, or answer again."""
        questions = [question for _, question in runner.open_questions(self.game)]
        return [question.prompt_id for question in questions if seat in question.asked(self.game)]

    def shortcuts(self, seat: Seat, prompt: int) -> Sequence[Shortcut]:
        if prompt == ASIDE:
            actions = self.ruleset.side_actions(self.game, seat)
            return [shortcut for action in actions for shortcut in action.guide.invitations]
        question = self._put_to(seat, prompt)
        offered = [*plans.offered_back(self.game, question, seat), *question.shortcuts(self.game, seat)]
        if (taught := self.taught(seat, prompt)) and taught.command:
            move = Move(action=taught.command.action, values=taught.command.values)
            return [Shortcut(f"💡 {taught.label}", move), *offered]
        return offered

    def coming(self, seat: Seat) -> str:
        """The title of the question that the seat can plan for under the id `AHEAD`, if there is one."""
        question = plans.coming(self.game, seat)
        return question.title(self.game) if question else ""

    def public_shortcuts(self, prompt: int) -> Sequence[Shortcut]:
        return () if prompt in (ASIDE, AHEAD) else self._question(prompt).public_shortcuts(self.game)

    def sequel(self, seat: Seat, sequel: Sequel) -> Command | None:
        """The command for a shortcut's later move, if its question now awaits the seat."""
        tag, move = sequel
        if not tag:
            return Command(seat=seat, prompt=ASIDE, action=move.action, values=move.values)
        for _, question in runner.open_questions(self.game):
            if question.tag == tag and self.awaits(seat, question.prompt_id):
                return Command(seat=seat, prompt=question.prompt_id, action=move.action, values=move.values)
        coming = plans.coming(self.game, seat)
        if coming and coming.builds_plan and coming.tag == tag:
            return Command(seat=seat, prompt=AHEAD, action=move.action, values=move.values)
        return None

    def builds_plan(self, seat: Seat) -> bool:
        """Whether the seat's plan is made of many moves, each sent as an ordinary command under the id `AHEAD`."""
        return plans.require_coming(self.game, seat).builds_plan

    def bare_finish(self, command: Command) -> Command | None:
        """The move that ends a question, if a command has left nothing else to do."""
        for _, question in runner.open_questions(self.game):
            # A question that the command interrupted, as a battle does a turn, is asked again under a new id.
            if not question.prompt_id >= command.prompt > 0 or not self.ruleset.may_finish_alone(self.game, question):
                continue
            is_theirs_alone = list(question.asked(self.game)) == [command.seat] and not question.given(command.seat)
            if is_theirs_alone and not question.anonymous:
                ask = self.ask(command.seat, question.prompt_id)
                actions = [action for action in ask.actions if not action.unlisted]
                if len(actions) == 1 and actions[0].guide.when_alone:
                    return Command(seat=command.seat, prompt=question.prompt_id, action=actions[0].key)
        return None

    def given(self, seat: Seat, prompt: int) -> Move | None:
        """A seat's answer to a prompt that is still open. For that seat's eyes only."""
        return None if prompt in (ASIDE, AHEAD) else self._question(prompt).given(seat)

    def view(self, viewer: Seat | None) -> View:
        return self.ruleset.view(self.game, viewer)

    def bulletin(self) -> Section | None:
        return None if self.game.over else self.ruleset.bulletin(self.game)

    def moment(self) -> object:
        """A move that changes this earns a picture in the channel."""
        return self.pictures.moment()

    @property
    def pictures(self) -> Pictures[G]:
        return pictures_of(self.ruleset)(self.ruleset, self.game)

    def pictures_for(self, seat: Seat, prompt: int, draft: Move | None = None) -> Sequence[Scene]:
        """What a seat needs to see to answer a prompt. Values of the draft that are no longer legal are left out."""
        ask = self.ask(seat, prompt)
        if draft:
            _, values = ask.action(draft.action).progress(draft.values)
            draft = Move(action=draft.action, values=values)
        return self.pictures.prompt(seat, None if prompt == ASIDE else self._put_to(seat, prompt), draft)

    def apply(self, command: Command) -> str:
        """Play a seat's move, and return it in words for that seat."""
        if command.prompt == AHEAD:
            return plans.keep(self.game, command)
        action, command = runner.vet_against(self.action(command.seat, command.prompt, command.action), command)
        receipt = action.describe(command.values)
        answered = self._ideas_answered(command)
        if command.origin is Origin.GM:
            self.game.announce(f"The GM acts for {who(command.seat)}.")
        if command.prompt == ASIDE:
            runner.record(self.game, command, private=action.standing)
            earlier = dict(self.game.standing_of(command.seat))
            self._run_aside(action, command.values)
            if action.standing:
                receipt += self._reconsider(command.seat, earlier)
                self._follow_late(command.seat)
        else:
            runner.answer(self.game, *self._find(command.prompt), action, command)
        self._settle(answered)
        return receipt

    def expire(self, prompts: Collection[int], reason: str = "Time is up") -> None:
        """Give the default for every seat still awaited in those of the prompts that are open."""
        for prompt in prompts:
            self.admit_standing(prompt)
            if not self._is_open(prompt):
                continue
            stack, question = self._find(prompt)
            silent = runner.waiting(self.game, question)
            if question.anonymous:
                self.game.note(f"The window to {question.title(self.game)} closes.")
            else:
                self.game.announce(f"{reason} for {listed(map(who, silent))} to {question.title(self.game)}.")
            question.time_up()
            for seat in silent:
                if stack.steps and stack.steps[-1] is question:
                    runner.answer_by_default(self.game, stack, question, seat, Origin.TIMEOUT)
            self._settle()

    def admit_standing(self, prompt: int) -> None:
        """Give the standing answers that an open prompt has been holding back."""
        if not self._is_open(prompt):
            return
        stack, question = self._find(prompt)
        if question.delays(self.game):
            for seat in runner.waiting(self.game, question):
                runner.answer_from_standing(self.game, stack, question, seat)
            self._settle()

    def overrides(self) -> Ask:
        counted = any(self.ruleset.counts(self.game, seat) for seat in self.game.seats)
        actions = [adjustment(self.ruleset, self.game)] if counted else []
        if stocks := self.ruleset.stocks(self.game):
            actions.append(relocation(self.ruleset, self.game, stocks))
        if flags := self.ruleset.flags(self.game):
            actions.append(setting(self.ruleset, self.game, flags))
        actions += self.ruleset.overrides(self.game)
        actions += deck_actions(self.game, lambda: self.ruleset.stocks(self.game))
        actions += [voiding(self.game), reopening(self.game), *calls(self.game)]
        return Ask("The GM's powers.", [] if self.game.over else actions, None)

    def override(self, move: Move) -> None:
        action = self.overrides().action(move.action)
        values = action.clean(move.values)
        self._log_gm(Move(action=move.action, values=values))
        self._run_aside(action, values)
        self._settle()

    def set_pace(self, pace: Pace) -> None:
        """For a caller that runs the game's clocks."""
        before, self.game.pace, self.game.timed = self.game.pace, pace, pace is not Pace.NONE
        self.ruleset.change_pace(self.game, before)
        self._settle()

    def tutor(self, seat: Seat) -> None:
        self.game.learners = [*self.game.learners, seat]
        self._settle()

    def hint(self, seat: Seat, prompt: int) -> str:
        """For a learner: the lesson's idea, or else advice the first time that this kind of question comes up."""
        if taught := self.taught(seat, prompt):
            return taught.idea.text
        if seat not in self.game.learners or prompt not in self.game.first_asked.values():
            return ""
        return self.ruleset.hints.get(self.kind(prompt), "")

    @property
    def lesson(self) -> Lesson[G] | None:
        return self.ruleset.lesson if self.game.guided else None

    def taught(self, seat: Seat, prompt: int) -> Taught | None:
        """The idea that a guided game shows with a prompt."""
        if self.lesson is None or seat != LEARNER or not self.awaits(seat, prompt):
            return None
        return self.lesson.taught(self.game, self._question(prompt), partial(self.ask, seat))

    def set_caretaker(self, seat: Seat, seated: bool) -> None:
        """If the ruleset has an agent, the caller must answer for the seat."""
        self.game.smart_caretakers = self.ruleset.agent is not None
        others = [other for other in self.game.caretaken if other != seat]
        self.game.caretaken = [*others, seat] if seated else others
        self._settle()

    def end(self, *, reopenable: bool = False) -> None:
        """Stop now and score the game as it stands. A `reopenable` game keeps its seeds until `publish`."""
        if self.game.over:
            raise Stale("This game is over.")
        self._log_gm(Move(action="end"))
        if reopenable:
            self.game.stopped = self.game.chance.withheld = True
        self.ruleset.score(self.game)
        self._settle()

    def publish(self) -> None:
        """Announce the seeds that an ended game has kept."""
        self.game.stopped = self.game.chance.withheld = False
        self._settle()

    def _settle(self, answered: Sequence[Taught] = ()) -> None:
        runner.settle(self.game)
        if self.lesson is None or self.game.over:
            return
        self._learn([taught for taught in answered if not taught.idea.done or taught.idea.done(self.game)])
        if self.lesson.won(self.game) and LEARNER not in self.game.conceded:
            self.game.announce(f"{strong(f'{who(LEARNER)} has met the goal, and wins.')} {self.lesson.goal}")
            self.game.finish([LEARNER])
            runner.settle(self.game)
        while done := [taught for taught in self._ideas_shown() if taught.idea.done and taught.idea.done(self.game)]:
            self._learn(done)

    def _learn(self, ideas: Sequence[Taught]) -> None:
        self.game.ideas_learnt = sorted({*self.game.ideas_learnt, *(taught.index for taught in ideas)})

    def _ideas_shown(self) -> list[Taught]:
        prompts = [question.prompt_id for _, question in runner.open_questions(self.game)]
        return [taught for prompt in prompts if (taught := self.taught(LEARNER, prompt))]

    def _ideas_answered(self, command: Command) -> list[Taught]:
        """A side action answers only an idea that teaches it."""
        if self.lesson is None or command.seat != LEARNER:
            return []
        if command.prompt == ASIDE:
            shown = self._ideas_shown()
            return [taught for taught in shown if taught.command and taught.command.action == command.action]
        taught = self.taught(LEARNER, command.prompt)
        return [taught] if taught else []

    def _log_gm(self, move: Move) -> None:
        self.game.journal.played.append(Played(seat=None, prompt=ASIDE, move=move, origin=Origin.GM))

    def _run_aside(self, action: Action, values: dict[str, Any]) -> None:
        self.game.run_aside(action.do(values) if action.do else None)

    def _reconsider(self, seat: Seat, earlier: Mapping[str, Standing]) -> str:
        """A new order replaces the answer that an older one gave. Return a word on any answer that it leaves."""
        orders, word = self.game.standing_of(seat), ""
        for _, question in runner.open_questions(self.game):
            if question.given(seat) is None or seat not in question.asked(self.game):
                continue
            topic = question.topic(self.game, seat)
            if orders.get(topic) == earlier.get(topic):
                continue
            if topic in orders and question.given_by_order(seat):
                question.forget(seat)
            else:
                word = ". The answer that you have already given stands, unless you answer again"
        return word

    def _follow_late(self, seat: Seat) -> None:
        for stack, question in list(runner.open_questions(self.game)):
            due = self.awaits(seat, question.prompt_id) and not question.delays(self.game)
            if due and runner.answer_from_standing(self.game, stack, question, seat, late=True):
                self._settle()

    def _is_open(self, prompt: int) -> bool:
        return any(question.prompt_id == prompt for _, question in runner.open_questions(self.game))

    def _require_playing(self, seat: Seat) -> None:
        if self.game.over:
            raise Stale("This game is over.")
        if seat in self.game.conceded:
            raise Refusal("You have conceded this game.")

    def _asking(self, seat: Seat, prompt: int) -> Question[Any]:
        self._require_playing(seat)
        question = self._put_to(seat, prompt)
        if seat not in (asked := question.asked(self.game)):
            raise Refusal(f"That is for {listed(map(who, asked))} to answer, not you.")
        return question

    def _put_to(self, seat: Seat, prompt: int) -> Question[Any]:
        return plans.require_coming(self.game, seat) if prompt == AHEAD else self._question(prompt)

    def _question(self, prompt: int) -> Question[Any]:
        _, question = self._find(prompt)
        return question

    def _find(self, prompt: int) -> tuple[Stack, Question[Any]]:
        for stack, question in runner.open_questions(self.game):
            if question.prompt_id == prompt:
                return stack, question
        raise Stale("That question has closed, so nothing changed.")


def _new_game(
    ruleset: Ruleset[G], pack: Pack, options: Options, seats: int, seed: str, pace: Pace, roles: Sequence[str]
) -> G:
    game = _state_model(ruleset)(
        version=ruleset.version,
        seat_count=seats,
        pace=pace,
        lobby_roles=ruleset.lobby_roles.vetted(roles) if ruleset.lobby_roles and any(roles) else [],
        options=options,
        chance=Chance(seed=seed),
        pack=pack,
    )
    game.announce(f"The dice seed is sealed. Its SHA-256 is {game.chance.commitment}")
    return game


def _state_model(ruleset: Ruleset[G]) -> type[G]:
    model: type[G] = _with_options(ruleset.state, ruleset.options)
    return model


@cache
def _with_options(state: type[G], options: type[Options]) -> type[G]:
    """A model stores only the fields of the type that it declares, so a plain `Options` would be stored empty."""
    if state.model_fields["options"].annotation is options:
        return state
    return create_model(state.__name__, __base__=state, __module__=state.__module__, options=(options, ...))
