"""Whether an exact order can be taken at its word. The grammar forgives so much that talk can fit it by accident."""

from collections.abc import Sequence

from rulesets.kernel.engine.journal import ASIDE, Command
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Amounts, Listed, Text
from rulesets.kernel.reading.position import Position
from rulesets.kernel.reading.text import english
from rulesets.kernel.reading.text.line import COMMON, Line, words_in
from rulesets.kernel.reading.text.mentions import mentions, names_of
from rulesets.kernel.reading.verbs import own_verbs, verbs_of

_GRAMMAR = "a, an, and, then, all, everything, the, my, please, one, to"


def has_own_verb(line: Line, action: Action) -> bool:
    return bool(line.starting(own_verbs(action), 0))


def free_text(action: Action, command: Command) -> str:
    fields, values = action.progress(command.values)
    return " ".join(values.get(blank.key, "") for blank in fields if isinstance(blank, Text))


def is_accident(line: Line, action: Action, command: Command) -> bool:
    """Whether an everyday word was taken for the start of a verb or a name, as "no" is of "nodeal" or "Nomads"."""
    everyday = {word.text for word in line.words if word.text in COMMON} - words_in(_GRAMMAR)
    if has_own_verb(line, action):
        everyday -= words_in(own_verbs(action))
    elif not action.bare and line.at(0) in COMMON:
        return True
    if not everyday or (action.rephrase and has_own_verb(line, action)):
        return False
    fields, values = action.progress(command.values)
    for blank in fields:
        everyday -= words_in(f"{blank.word} {getattr(blank, 'unit', '')}")
        value = values.get(blank.key) or ()
        if isinstance(blank, Text):
            everyday -= words_in(str(value))
        elif isinstance(blank, Listed):
            chosen = [
                option for option in blank.options if option.value in ([value] if isinstance(value, str) else value)
            ]
            everyday -= {text for option in chosen for name in names_of(line, option) for text in words_in(name)}
    return bool(everyday)


def places_a_thing(line: Line, action: Action, command: Command) -> bool:
    """In "troops from Jord" the place picks out the troops, and is not where the whole order starts."""
    lists = (blank for blank in action.progress(command.values)[0] if isinstance(blank, Amounts))
    return any(mention.cost < 0 for blank in lists for mention in mentions(line, blank))


def has_two_meanings(line: Line) -> bool:
    """A name that players use in two ways, or a number that may be a total or a raise."""
    raises = any(saying.base is not None for saying in line.vocabulary.sayings)
    return bool(line.find(line.vocabulary.doubtful)) or (raises and any(word.sign == "+" for word in line.words))


def may_be_for_the_prompt(position: Position, line: Line, commands: Sequence[Command]) -> bool:
    """Whether a standing order's verb is also a way to answer what is being asked."""
    if not all(command.prompt == ASIDE and position.action(command).standing for command in commands):
        return False
    awaited = [opening for opening in position.openings if opening.awaited and not opening.action.standing]
    listings = [verbs_of(opening) for opening in awaited]
    listings += [
        saying.words if isinstance(saying.words, str) else saying.words[0]
        for saying in line.vocabulary.sayings
        if any(saying.action == opening.action.key and saying.at in ("", opening.tag) for opening in awaited)
    ]
    return bool(awaited) and any(line.starting(listing, 0) for listing in (*listings, english.NO))
