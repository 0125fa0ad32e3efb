"""The GM voids one answer, or asks a whole question again."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rulesets.kernel.display.markup import Seat, listed, who
from rulesets.kernel.engine import runner
from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.journal import Values
from rulesets.kernel.engine.steps import Question
from rulesets.kernel.errors import Refusal
from rulesets.kernel.procedures.auction import OpenAuction
from rulesets.kernel.prompts import read
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Choice, Field, Option, SeatChoice


def voiding(game: Game[Any]) -> Action:
    def form(values: Values) -> Iterator[Field]:
        yield SeatChoice("player", "Player", game.seats)
        seat = read.seat(values, "player")
        options = [option for option, _ in _voidable(game, seat)]
        if not options:
            raise Refusal(f"{who(seat)} has no bid or answer standing. /gm rewind reaches those that have closed.")
        yield Choice("what", "Which", options)

    def void(values: Values) -> None:
        voidable = _voidable(game, read.seat(values, "player"))
        void_it = next(do for option, do in voidable if option.value == read.choice(values, "what"))
        void_it()

    return Action("void", "Void", form, do=void)


def _voidable(game: Game[Any], seat: Seat) -> Iterator[tuple[Option, Callable[[], None]]]:
    def drop(question: Question[Any]) -> None:
        question.forget(seat)
        void = "void, unseen" if question.secret else "void"
        game.announce(f"{who(seat)}'s answer is {void}: answered → awaited.")

    for _, question in runner.open_questions(game):
        if isinstance(question, OpenAuction):
            for lot in question.lots(game):
                if lot.bid and lot.bid.seat == seat:
                    option = Option(lot.code, f"{lot.code} {lot.name}", aliases=(lot.code, lot.name))
                    yield option, partial(question.void, game, lot)
        # Who has answered an anonymous question is secret from the GM too.
        elif not question.anonymous and question.given(seat):
            yield Option(str(question.prompt_id), question.title(game)), partial(drop, question)


def reopening(game: Game[Any]) -> Action:
    questions = {str(question.prompt_id): question for _, question in runner.open_questions(game)}

    def form(_: Values) -> Iterator[Field]:
        titles = [question.title(game) for question in questions.values()]
        options = []
        for (key, question), title in zip(questions.items(), titles, strict=True):
            whose = f" ({listed(map(who, question.asked(game)))}, {key})" if titles.count(title) > 1 else ""
            options.append(Option(key, title + whose))
        yield Choice("prompt", "Open now", options)

    def reopen(values: Values) -> None:
        question = questions[read.choice(values, "prompt")]
        ask_afresh(game, question)
        game.announce(f"Asked again from the start, with any answers dropped unseen: {question.title(game)}.")

    return Action("reopen", "Reopen", form, do=reopen)


def ask_afresh(game: Game[Any], question: Question[Any]) -> None:
    for seat in game.seats:
        question.forget(seat)
    question.prompt_id = 0
