"""Testing a ruleset: set a game up, play it by typed orders, and look at what happened. This module is public.

It needs no test framework. An expectation that is not met raises `AssertionError`.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Generic, Self

from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import seed_for
from rulesets.kernel.display.markup import Seat, nth_name, plain
from rulesets.kernel.engine import runner
from rulesets.kernel.engine.game import Pace
from rulesets.kernel.engine.journal import Command, Event, Move
from rulesets.kernel.engine.packs import Pack
from rulesets.kernel.engine.steps import G, Stack, Step
from rulesets.kernel.errors import Refusal, Unconfirmed
from rulesets.kernel.lesson import LEARNER
from rulesets.kernel.match import Match
from rulesets.kernel.pack_files import default_pack
from rulesets.kernel.prompts.actions import Prompt
from rulesets.kernel.reading.outcome import Reading, Unsure
from rulesets.kernel.reading.reader import read_line, understand
from rulesets.kernel.ruleset import Ruleset

__all__ = ["NAMES", "ScriptedGame", "default_pack"]

NAMES = ("Adam", "Bobby", "Ch'xthor", "Dee", "Eve", "Flo", "Gus", "Hal", "Ivy")
"""Who sits in each seat, for orders that name a player and for all text that is returned."""

_MOST_TIMEOUTS = 2000
_MOST_LESSON_MOVES = 60


class ScriptedGame(Generic[G]):
    """A game in which the test plays every seat. `game` is its state, which the test may read and change."""

    def __init__(self, match: Match[G]) -> None:
        self.match = match
        self.game = match.game
        self.names = [nth_name(NAMES[seat % len(NAMES)], seat // len(NAMES)) for seat in match.game.seats]
        self.events: list[Event] = []

    @classmethod
    def start(
        cls,
        ruleset: Ruleset[G],
        players: int,
        *,
        options: str = "",
        seed: int = 0,
        pace: Pace = Pace.POST,
        pack: Pack | None = None,
        timed: bool = False,
        roles: Sequence[str] = (),
    ) -> Self:
        """`options` are typed as in the lobby. The same seed gives the same deal and dice."""
        ruleset.check_players(players, confirmed=True)
        settings = ruleset.options().changed(options)
        content = pack or default_pack(ruleset)
        return cls(Match.start(ruleset, content, settings, players, seed_for(seed), pace, timed=timed, roles=roles))

    @classmethod
    def start_lesson(cls, ruleset: Ruleset[G], *, seed: int = 0) -> Self:
        """The guided game, in which Adam is the learner."""
        return cls(Match.start_lesson(ruleset, default_pack(ruleset), seed_for(seed)))

    def follow_lesson(self) -> list[Command]:
        """Play the guided game to its end, and return the learner's moves.

        The learner makes each move that is taught, and takes the suggestion where none is. Every idea must be shown,
        every move that is taught must be legal and draw no warning, and the learner must win.
        """
        match, lesson = self.match, self.match.ruleset.require_lesson()
        rng, moves, shown = Random(self.game.chance.seed), list[Command](), set[int]()
        while (prompt := self._learners_turn(rng)) is not None:
            if len(moves) == _MOST_LESSON_MOVES:
                raise AssertionError(f"the lesson was not won in {len(moves)} moves; the last was {moves[-1]}")
            if taught := match.taught(LEARNER, prompt):
                shown.add(taught.index)
                if taught.obstacle:
                    raise AssertionError(f"the move of idea {taught.index + 1} cannot be made: {taught.obstacle}")
            moves.append(Computer(rng, orders=False).advise(match, LEARNER, prompt).command)
            match.apply(moves[-1])
            if finish := match.bare_finish(moves[-1]):
                match.apply(finish)
        if LEARNER not in (self.game.winners or ()):
            raise AssertionError("the learner followed the lesson and lost")
        if missed := [index + 1 for index in range(len(lesson.ideas)) if index not in shown]:
            raise AssertionError(f"these ideas of the lesson were never shown: {missed}")
        return moves

    def _learners_turn(self, rng: Random) -> int | None:
        """Let the computers move until only the learner is awaited. Return that prompt, unless the game is over."""
        match = self.match
        for _ in range(_MOST_TIMEOUTS):
            awaited = [(seat, prompt.id) for prompt in match.prompts() for seat in match.awaited(prompt.id)]
            computers = [(seat, prompt) for seat, prompt in awaited if seat != LEARNER]
            if not computers:
                return next((prompt for _, prompt in awaited), None)
            for command in Computer(rng, basic=True).turn(match, *rng.choice(computers)):
                match.apply(command)
        raise AssertionError(f"the learner was not asked anything in {_MOST_TIMEOUTS} turns")

    def command(self, seat: Seat, line: str) -> Command:
        """What a typed order would be read as. It is not played."""
        return self._sure_reading(seat, line).orders[0].command

    def reading(self, seat: Seat, text: str) -> Reading:
        """What the bot would make of some text. Nothing is played."""
        return understand(self.match, seat, text, self.names)

    def _sure_reading(self, seat: Seat, line: str) -> Reading:
        reading = read_line(self.match, seat, line, self.names)
        if reading.refusal:
            raise reading.refusal
        if not reading.sure:
            raise Unsure(f"That would be shown for confirming, as: {reading.orders[0].wording}")
        if reading.rivals:
            raise ValueError(f"{line!r} answers more than one question")
        return reading

    def do(self, seat: Seat, *lines: str) -> str:
        """Give typed orders for one seat, and return the reply to the last."""
        receipt = ""
        for line in lines:
            reading = self._sure_reading(seat, line)
            receipt = self.match.apply(reading.orders[0].command)
            for sequel in reading.sequels:
                if command := self.match.sequel(seat, sequel):
                    receipt = self.match.apply(command)
        return plain(receipt, self.names)

    def do_each(self, *lines: str) -> None:
        """Give one order from each seat, starting with the first."""
        for seat, line in enumerate(lines):
            self.do(seat, line)

    def refused(self, seat: Seat, line: str, kind: type[Refusal] = Refusal) -> str:
        """Check that an order is refused and changes nothing, and return the reason."""
        before = self.match.dump()
        try:
            self.do(seat, line)
        except kind as refusal:
            reason = plain(str(refusal), self.names)
        else:
            raise AssertionError(f"{line!r} from {self.names[seat]} was not refused")
        if self.match.dump() != before:
            raise AssertionError(f"{line!r} from {self.names[seat]} was refused, but it changed the game")
        return reason

    def warned(self, seat: Seat, line: str) -> str:
        """Give an order that draws a warning, confirm it, and return the warning."""
        warning = self.refused(seat, line, Unconfirmed)
        self.do(seat, f"anyway {line}")
        return warning

    def gm(self, action: str, **values: Any) -> None:
        """Use one of the GM's powers, by its key and the values of its fields."""
        self.match.override(Move(action=action, values=values))

    def time_out(self) -> None:
        """Let the clock run out on every open prompt, so that the defaults are given."""
        self.match.expire([prompt.id for prompt in self.match.prompts()])

    def time_out_until(self, reached: Callable[[], object]) -> None:
        for _ in range(_MOST_TIMEOUTS):
            if reached():
                return
            self.time_out()
        raise AssertionError(f"the condition was still false after {_MOST_TIMEOUTS} timeouts")

    def jump(self, *steps: Step[Any]) -> None:
        """Run these steps in place of whatever was to come. They must lead to a question, or finish the game."""
        self.game.main = Stack.of(steps)
        runner.settle(self.game)

    @property
    def prompt(self) -> Prompt:
        """The first open prompt."""
        return self.match.prompts()[0]

    @property
    def waiting(self) -> list[Seat]:
        """The seats that have yet to answer the first open prompt."""
        return self.match.awaited(self.prompt.id)

    def verbs(self, seat: Seat) -> list[str]:
        """The keys of the actions that the first open prompt lists for a seat."""
        return [action.key for action in self.match.ask(seat, self.prompt.id).actions if not action.unlisted]

    def asked(self, seat: Seat) -> str:
        """The text of the first open prompt, as a seat is asked it."""
        return plain(self.match.ask(seat, self.prompt.id).text, self.names)

    def told(self, *seats: Seat) -> str:
        """All that has been said so far to these seats, or with none to a spectator."""
        self.events += self.match.take_journal().events
        return "\n".join(plain(event.text, self.names) for event in self.events if event.seen_by(*seats))

    def shown(self, viewer: Seat | None = None) -> str:
        """A seat's whole view as text, or with none a spectator's."""
        view = self.match.view(viewer)
        lines = [view.status] if view.status else []
        for section in (*view.board, *view.hand):
            lines += [section.title, *section.lines]
        return plain("\n".join(lines), self.names)
