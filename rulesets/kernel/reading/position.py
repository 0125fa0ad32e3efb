"""What is open to the speaker, now or after a move that is only tried out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulesets.kernel.display.markup import Names, Seat
from rulesets.kernel.engine import runner
from rulesets.kernel.engine.journal import ASIDE, Command, Values
from rulesets.kernel.errors import Refusal
from rulesets.kernel.match import Match
from rulesets.kernel.prompts.actions import Action, Ask
from rulesets.kernel.reading.attempt import Opening
from rulesets.kernel.reading.outcome import Order
from rulesets.kernel.reading.text.line import Speaker

_MOST_WINDOWS = 6


class OpenAsks(Mapping[int, Ask]):
    """As `Match.asks`, but the side actions are built only if they are read, which most answers do not need."""

    def __init__(self, match: Match[Any], seat: Seat) -> None:
        self._match, self._seat = match, seat
        self._asks = {prompt: match.ask(seat, prompt) for prompt in match.open_to(seat) or [ASIDE]}
        self._prompts = list(dict.fromkeys((*self._asks, ASIDE)))

    def __getitem__(self, prompt: int) -> Ask:
        if prompt == ASIDE and ASIDE not in self._asks:
            self._asks[ASIDE] = self._match.ask(self._seat, ASIDE)
        return self._asks[prompt]

    def __iter__(self) -> Iterator[int]:
        return iter(self._prompts)

    def __len__(self) -> int:
        return len(self._prompts)


@dataclass(frozen=True)
class Position:
    match: Match[Any]
    seat: Seat
    names: Names
    asks: Mapping[int, Ask]

    @cached_property
    def speaker(self) -> Speaker:
        return Speaker(self.seat, self.names, self.match.ruleset.vocabulary(self.match.game, self.seat))

    @cached_property
    def openings(self) -> Sequence[Opening]:
        found = []
        game = self.match.game
        questions = {question.prompt_id: question for _, question in runner.open_questions(game)}
        for prompt, ask in self.asks.items():
            question = questions.get(prompt)
            tag, title = (question.tag, question.title(game)) if question else ("", "")
            awaited = question is not None and question.given(self.seat) is None
            for action in ask.actions:
                found.append(
                    Opening(prompt, tag, ask, action, self.speaker.vocabulary.usage(action.key), awaited, title)
                )
        return found

    def action(self, command: Command) -> Action:
        return self.asks[command.prompt].action(command.action)

    def tag(self, prompt: int) -> str:
        return "" if prompt == ASIDE else self.match.kind(prompt)

    def order(self, opening: Opening, values: Values, wording: str = "") -> Order:
        command = Command(seat=self.seat, prompt=opening.prompt, action=opening.action.key, values=values)
        return Order(command, opening.tag, wording)

    def after(self, command: Command) -> "Position | None":
        """The position if the move were made and nobody reacted. None if something hidden would come out.

        Other seats' standing orders are left out, so nothing that is read here can give them away.
        """
        twin = self.match.copy()
        game = twin.game
        game.standing = {seat: orders for seat, orders in game.standing.items() if seat == self.seat}
        stage = (game.round, game.phase)
        try:
            twin.apply(command.model_copy(update={"confirmed": True}))
        except Refusal:
            return None
        if twin.take_journal().barrier:
            return None
        for _ in range(_MOST_WINDOWS):
            if windows := [prompt.id for prompt in twin.prompts() if prompt.anonymous]:
                twin.expire(windows)
        if twin.take_journal().draws or game.over or (game.round, game.phase) != stage or self.seat in game.conceded:
            return None
        return Position(twin, self.seat, self.names, twin.asks(self.seat))
