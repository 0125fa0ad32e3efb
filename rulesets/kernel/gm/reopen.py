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
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Choice, Field, Option, seat_options


def voiding(game: Game[Any]) -> Action:
    def form(values: Values) -> Iterator[Field]:
        yield Choice("player", "Player", seat_options(game.seats))
        options = [option for option, _ in _voidable(game, int(values["player"]))]
        if not options:
            player = who(int(values["player"]))
            raise Refusal(f"{player} has no bid or answer standing. /gm rewind reaches those that have closed.")
        yield Choice("what", "Which", options)

    def void(values: Values) -> None:
        next(do for option, do in _voidable(game, int(values["player"])) if option.value == values["what"])()

    return Action("void", "Void", form, do=void)


def _voidable(game: Game[Any], seat: Seat) -> Iterator[tuple[Option, Callable[[], None]]]:
    def drop(question: Question[Any]) -> None:
        question.forget(seat)
        game.announce(f"{who(seat)}'s answer is void{', unseen' * question.secret}: answered → awaited.")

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
            whose = f" ({listed(map(who, question.asked(game)))}, {key})" * (titles.count(title) > 1)
            options.append(Option(key, title + whose))
        yield Choice("prompt", "Open now", options)

    def reopen(values: Values) -> None:
        question = questions[values["prompt"]]
        ask_afresh(game, question)
        game.announce(f"Asked again from the start, with any answers dropped unseen: {question.title(game)}.")

    return Action("reopen", "Reopen", form, do=reopen)


def ask_afresh(game: Game[Any], question: Question[Any]) -> None:
    for seat in game.seats:
        question.forget(seat)
    question.prompt_id = 0
