"""The leak check: vary a secret, and compare all that anyone else can be sent."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from random import Random
from typing import Any

from pydantic import BaseModel

from bot.conformance.case import Case, Exercised, copy_of, prompt_ids, some_moves
from bot.conformance.failure import Failure, require_same
from bot.conformance.sendable import at_a_glance, sendable
from rulesets.kernel import SEALED, Command, Deck, Seat
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.random_agent import RandomAgent
from rulesets.kernel.agents.redaction import seen_by
from rulesets.kernel.engine.journal import Event
from rulesets.kernel.match import Match

OTHER_SEED = "ab" * 32
_FEWEST_POSITIONS = 20
_LAST_SEED = 10


def secrets_do_not_show(case: Case) -> Exercised:
    """A short game has too few positions to vary every seat's secrets, so more games of it are played."""
    agent = RandomAgent(Random(7))
    exercised = _look_for_leaks(case, agent, share=0.01)
    fewest = _FEWEST_POSITIONS // 2 if case.brief else _FEWEST_POSITIONS
    while exercised["positions"] < fewest and case.seed < _LAST_SEED:
        case.seed += 1
        exercised.update(_look_for_leaks(case, agent, share=0.1))
    return exercised


def _look_for_leaks(case: Case, agent: RandomAgent, share: float) -> Exercised:
    match, exercised = case.start_varied(), Exercised()
    for command in some_moves(match, share, brief=case.brief):
        require_stored_secrets_hidden(match, agent.rng.choice(match.game.seats))
        exercised["positions"] += 1
        if any(prompt.id == command.prompt and prompt.secret for prompt in match.prompts()):
            other = agent.answer(command.seat, command.prompt, match.ask(command.seat, command.prompt))
            exercised["sealed answers"] += require_sealed_answers_hidden(match, command, other)
    return exercised


def sendable_to_others(match: Match[Any], holder: Seat, events: Sequence[Event] = ()) -> dict[str, object]:
    return sendable(match, [seat for seat in match.game.seats if seat != holder], events)


def require_stored_secrets_hidden(match: Match[Any], holder: Seat) -> None:
    secrets = f"the seed, the order of a Deck or a SEALED value of seat {holder}"
    honest = sendable_to_others(match, holder)
    try:
        varied = sendable_to_others(_with_other_secrets(match, holder), holder)
    except Exception as error:
        raise Failure(f"Something that others are sent reads {secrets}, and broke when that was changed.") from error
    _require_alike(honest, varied, secrets)


def require_hidden_at_a_glance(match: Match[Any], holder: Seat, viewer: Seat) -> None:
    """Much quicker, for a sweep of every position of many games."""
    honest, varied = (at_a_glance(twin, [viewer]) for twin in (match, _with_other_secrets(match, holder)))
    _require_alike(honest, varied, f"the seed, the order of a Deck or a SEALED value of seat {holder}")


def require_sealed_answers_hidden(match: Match[Any], one: Command, other: Command) -> bool:
    """Give either of two answers, or both in turn. Return False if that closes the prompt, which may reveal them."""
    seen = []
    for commands in ([one], [other], [one, other]):
        twin = copy_of(match)
        for command in commands:
            twin.apply(command)
            if one.prompt not in prompt_ids(twin):
                return False
        seen.append(sendable_to_others(twin, one.seat, twin.take_journal().events))
    for later in seen[1:]:
        _require_alike(seen[0], later, f"the sealed answer of seat {one.seat}")
    return True


def require_order_hidden(match: Match[Any], command: Command) -> None:
    """Give a standing order. Unless it answers something at once, nobody else can tell."""
    twin = copy_of(match)
    twin.apply(command)
    journal = twin.take_journal()
    if len(journal.played) == 1 and twin.prompts() == match.prompts():
        after = sendable_to_others(twin, command.seat, journal.events)
        secret = f"the standing order {command.action!r} of seat {command.seat}"
        _require_alike(sendable_to_others(match, command.seat), after, secret)


def require_agent_blind(match: Match[Any], seat: Seat, prompt: int, holder: Seat, *, basic: bool = False) -> None:
    """Another seat's secrets, its standing orders among them, change neither what an agent sees nor what it does."""
    twins = match, _with_other_secrets(match, holder)
    cause = f"the agent of seat {seat} depends on the seed, the order of a Deck or a SEALED value of seat {holder}."
    one, other = (seen_by(twin.ruleset, twin.game, seat).model_dump_json() for twin in twins)
    require_same(one, other, f"The state given to {cause}")
    first, second = (next(Computer(Random(0), basic=basic).turn(twin, seat, prompt)) for twin in twins)
    require_same(first, second, f"The move of {cause}")


def _require_alike(one: Mapping[str, object], other: Mapping[str, object], secret: str) -> None:
    for part in {**one, **other}:
        require_same(one.get(part), other.get(part), f"A secret shows in {part}: it changes with {secret}.")


def _with_other_secrets(match: Match[Any], holder: Seat) -> Match[Any]:
    """Change the seed, the order of every deck, and all that is sealed for one seat."""
    twin = copy_of(match)
    twin.game.chance.seed = OTHER_SEED
    for model in list(_models_in(twin.game)):
        if isinstance(model, Deck):
            model.cards.reverse()
        for name, field in type(model).model_fields.items():
            if SEALED in field.metadata and holder in (by_seat := getattr(model, name)):
                by_seat[holder] = _varied(by_seat[holder])
    return twin


def _models_in(value: object) -> Iterator[BaseModel]:
    if isinstance(value, BaseModel):
        yield value
        value = [getattr(value, name) for name, field in type(value).model_fields.items() if not field.exclude]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from _models_in(item)


def _varied(value: Any) -> Any:
    """Something else of the same shape and size, since the size of a hand is often public."""
    match value:
        case BaseModel():
            return value.model_copy(update={name: _varied(part) for name, part in value if part is not None})
        case dict():
            return {key: _varied(item) for key, item in value.items()}
        case list() | tuple() | set() | frozenset():
            return type(value)(_varied(item) for item in reversed(list(value)))
        case Enum():
            members = list(type(value))
            return members[members.index(value) - 1]
        case bool():
            return not value
        case int() | float():
            return value + 1
        case _:
            return f"{value}?"
