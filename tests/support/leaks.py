"""The leak check: vary a secret, and compare all that anyone else is shown."""

from random import Random

from pydantic import BaseModel

from rulesets.kernel import SEALED, Deck
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.redaction import seen_by
from rulesets.kernel.match import Match
from tests.support.screens import private_screens, public_screens, table_for


def copy_of(match):
    return Match.load(match.ruleset, match.game.pack, match.dump())


def shown_to_others(match, holder, events=()):
    table = table_for(match)
    others = [seat for seat in match.game.seats if seat != holder]
    return [public_screens(table, events), *(private_screens(table, seat, events) for seat in others)]


def models_in(value):
    if isinstance(value, BaseModel):
        yield value
        value = [getattr(value, name) for name, field in type(value).model_fields.items() if not field.exclude]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from models_in(each)


def varied(value):
    """Something else of the same shape."""
    if isinstance(value, BaseModel):
        return value.model_copy(update={name: varied(each) for name, each in value if each is not None})
    if isinstance(value, dict):
        return {key: varied(each) for key, each in value.items()}
    if isinstance(value, list):
        return [varied(each) for each in reversed(value)]
    return value + 1 if isinstance(value, int) else f"{value}?"


def with_other_secrets(match, holder):
    """Change the seed, the order of every deck, and all that is sealed for one seat."""
    twin = copy_of(match)
    twin.game.chance.seed = "ab" * 32
    for model in list(models_in(twin.game)):
        if isinstance(model, Deck):
            model.cards.reverse()
        for name, field in type(model).model_fields.items():
            if SEALED in field.metadata and holder in (by_seat := getattr(model, name)):
                by_seat[holder] = varied(by_seat[holder])
    return twin


def assert_stored_secrets_do_not_show(match, holder):
    assert shown_to_others(with_other_secrets(match, holder), holder) == shown_to_others(match, holder)


def assert_order_does_not_show(match, command):
    """Give a standing order. Unless it answers something at once, nobody else can tell."""
    twin = copy_of(match)
    twin.apply(command)
    journal = twin.take_journal()
    if len(journal.played) == 1 and twin.prompts() == match.prompts():
        assert shown_to_others(twin, command.seat, journal.events) == shown_to_others(match, command.seat)


def assert_agent_is_blind(match, seat, prompt, holder):
    """Another seat's secrets, its standing orders among them, change neither what an agent sees nor what it does."""
    twin = with_other_secrets(match, holder)
    one, other = (seen_by(each.ruleset, each.game, seat).model_dump_json() for each in (match, twin))
    assert one == other
    assert next(Computer(Random(0)).turn(twin, seat, prompt)) == next(Computer(Random(0)).turn(match, seat, prompt))


def assert_sealed_answers_do_not_show(match, one, other):
    """Give either of two answers, or both in turn, to a secret prompt that stays open."""
    seen = []
    for commands in ([one], [other], [one, other]):
        twin = copy_of(match)
        for command in commands:
            twin.apply(command)
            if one.prompt not in [prompt.id for prompt in twin.prompts()]:
                return
        seen.append(shown_to_others(twin, one.seat, twin.take_journal().events))
    assert seen[0] == seen[1] == seen[2]
