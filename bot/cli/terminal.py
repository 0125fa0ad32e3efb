"""A table in the terminal: one person against computer seats. Nothing is saved."""

import secrets
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from rich.console import Console
from rich.markup import escape

from bot.tables.players.lobby import COMPUTERS
from rulesets.kernel import (
    Action,
    Choice,
    Command,
    Field,
    Option,
    Options,
    Pace,
    Pack,
    Ranking,
    Refusal,
    Ruleset,
    Section,
    strong,
)
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import seed_for
from rulesets.kernel.display.blocks import lines_of
from rulesets.kernel.display.markup import plain, render
from rulesets.kernel.engine.journal import ASIDE
from rulesets.kernel.errors import Incomplete, Unconfirmed
from rulesets.kernel.match import Match
from rulesets.kernel.parsing.line import split_orders
from rulesets.kernel.parsing.values import read_values
from rulesets.kernel.prompts.fields import Listed
from rulesets.kernel.reading.answers import is_confirming
from rulesets.kernel.reading.reader import read_line

_PERSON = 0
_HELP = "Type an order, or just its first word to be asked the rest. Enter alone takes the default."
_LOOKING = "To look around: board, hand, orders, hint, help. To stop: quit."


def play(rules: Ruleset[Any], pack: Pack, seats: int, options: Options, seed: int | None) -> None:
    key = secrets.token_hex(32) if seed is None else seed_for(seed)
    match = Match.start(rules, pack, options, seats, key, Pace.NONE)
    table = Terminal(match, Computer(Random(seed)), attended=bool(sys.stdin and sys.stdin.isatty()))
    try:
        table.run()
    except (EOFError, KeyboardInterrupt):
        print("\nGoodbye. Terminal games are not saved.")


def _is_verb(line: str, command: Command) -> bool:
    """Whether it is one word that gave no value, so that every field is to be asked for."""
    return len(line.split()) == 1 and not any(command.values.values())


def _require_yes(question: str) -> None:
    if not is_confirming(input(f"{question} (y/n) ")):
        raise Refusal("Nothing was done.")


class Terminal:
    def __init__(self, match: Match[Any], agent: Computer, *, attended: bool) -> None:
        self._match, self._agent, self._attended = match, agent, attended
        self._console = Console(highlight=False, emoji=False, soft_wrap=not attended)
        self._names = ["Player", *COMPUTERS] if attended else list(COMPUTERS)

    def run(self) -> None:
        match = self._match
        self._say(strong(match.ruleset.title), *match.ruleset.primer)
        self._say(f"You are Player. The computer plays the others. {_HELP} {_LOOKING}\n" if self._attended else "")
        if self._attended:
            match.game.computers = [seat for seat in match.game.seats if seat != _PERSON]
            match.tutor(_PERSON)
        while self._tell_news():
            awaited = [(seat, prompt.id) for prompt in match.prompts() for seat in match.awaited(prompt.id)]
            # The computers answer first, so that the person sees all that there is to see.
            computers = [(seat, prompt) for seat, prompt in awaited if seat != _PERSON]
            seat, prompt = (computers or awaited)[0]
            if self._attended and seat == _PERSON:
                self._take_turn(prompt)
            else:
                for command in self._agent.turn(match, seat, prompt):
                    match.apply(command)

    def _tell_news(self) -> bool:
        viewers = [_PERSON] if self._attended else []
        self._say(*(event.text for event in self._match.take_journal().events if event.seen_by(*viewers)))
        return not self._match.game.over

    def _take_turn(self, prompt: int) -> None:
        ask = self._match.ask(_PERSON, prompt)
        self._say("", strong(f"Your move. {self._match.view(_PERSON).status}"), ask.text, *lines_of(ask.blocks))
        for action in ask.actions:
            example = f", as in: {action.example}" if action.example else ""
            self._say(f"  {action.key:<9} {action.label}{example}")
        if hint := self._match.hint(_PERSON, prompt):
            self._say(f"Hint: {hint}")
        if ask.default:
            self._say(f"  {'(Enter)':<9} {ask.describe(ask.default)}")
        while True:
            typed = input("> ").strip()
            try:
                if not typed and ask.default:
                    self._match.apply(Command(seat=_PERSON, prompt=prompt, **ask.default.model_dump()))
                    return
                if not self._look(typed.casefold().removeprefix("/"), prompt):
                    self._obey(typed)
                    return
            except Refusal as refusal:
                self._say(str(refusal))

    def _look(self, word: str, prompt: int) -> bool:
        if word in ("quit", "exit"):
            raise EOFError
        if word in ("board", "hand"):
            view = self._match.view(_PERSON)
            self._show(getattr(view, word))
            self._say(*lines_of(view.blocks if word == "board" else ()))
        elif word == "orders":
            self._show_orders()
        elif word == "hint":
            advice = Computer(Random(prompt), orders=False).advise(self._match, _PERSON, prompt)
            action = self._match.ask(_PERSON, advice.command.prompt).action(advice.command.action)
            self._say(f"The computer would play: {action.describe(action.clean(advice.command.values))}", advice.reason)
        elif word in ("help", "?"):
            aside = self._match.ask(_PERSON, ASIDE).actions
            self._say(_HELP, _LOOKING, "At any time:", *(f"  {action.example or action.key}" for action in aside))
        return word in ("board", "hand", "orders", "hint", "help", "?")

    def _obey(self, typed: str) -> None:
        for number, line in enumerate(split_orders(typed)):
            try:
                self._follow(line)
            except Refusal as refusal:
                if not number:
                    raise
                self._say(f"{refusal} The orders before that one stand.")
                return

    def _follow(self, line: str) -> None:
        reading = read_line(self._match, _PERSON, line, self._names)
        if reading.refusal:
            raise reading.refusal
        command = reading.orders[0].command
        if not reading.sure:
            self._say("I read that as:", *(f"  {order.wording}" for order in reading.orders))
            _require_yes("Is that right?")
        self._apply(self._completed(command) if _is_verb(line, command) else command)
        for sequel in reading.sequels:
            if following := self._match.sequel(_PERSON, sequel):
                self._apply(following)

    def _apply(self, command: Command) -> None:
        try:
            receipt = self._match.apply(command)
            if command.prompt == ASIDE:
                self._say(receipt)
        except Incomplete:
            self._apply(self._completed(command))
        except Unconfirmed as warning:
            self._say(str(warning))
            _require_yes("Do it anyway?")
            self._match.apply(command.model_copy(update={"confirmed": True}))

    def _completed(self, command: Command) -> Command:
        """Ask for each field that the typed order left empty."""
        action = self._match.ask(command.seat, command.prompt).action(command.action)
        values: dict[str, Any] = {}
        for field in action.fields(values):
            given = command.values.get(field.key, field.blank())
            values[field.key] = given if given != field.blank() else self._ask_for(field)
        return command.model_copy(update={"values": values})

    def _ask_for(self, field: Field) -> Any:
        options: Sequence[Option] = field.offered() if isinstance(field, Listed) else ()
        numbered = isinstance(field, Choice | Ranking)
        for number, option in enumerate(options, 1):
            bullet = f"{number}." if numbered else "-"
            detail = f": {option.detail}" if option.detail else ""
            self._say(f"  {bullet} {option.label}{detail}")
        hint = "Enter to skip" if field.optional else "Enter to cancel"
        if not options:
            hint = f"{field.legal()}; {hint}"
        while typed := input(f"{plain(field.label, self._names)} ({hint}): ").strip():
            by_number = {str(number): plain(option.label, self._names) for number, option in enumerate(options, 1)}
            try:
                alone = Action("", "", [replace(field, word="", optional=False)])
                return read_values(alone, by_number.get(typed, typed) if numbered else typed, self._names)[field.key]
            except (Refusal, KeyError) as refusal:
                self._say(str(refusal) if isinstance(refusal, Refusal) else f"Choose from: {field.legal()}.")
        if not field.optional:
            raise Refusal("Nothing was done.")
        return field.blank()

    def _show_orders(self) -> None:
        in_force = self._match.ruleset.orders_in_force(self._match.game, _PERSON).values()
        if not in_force:
            self._say("None is in force.")
        for number, text in enumerate(in_force, 1):
            self._say(f"{number}. {text}")
        for ask in self._match.asks(_PERSON).values():
            for action in ask.actions:
                if action.standing:
                    self._say(f"  {action.label}: {action.example or action.key}")

    def _show(self, sections: Iterable[Section]) -> None:
        for section in sections:
            if section.lines:
                self._say(strong(section.title), *(f"  {line}" for line in section.lines))

    def _say(self, *lines: str) -> None:
        for line in lines:
            self._console.print(render(line, self._names.__getitem__, escape, ("[bold]", "[/bold]")))
