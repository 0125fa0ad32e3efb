"""The one-line form of every action, for `/do`, DMs and the terminal."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rulesets.kernel.display.markup import Names, Seat, listed, quoted
from rulesets.kernel.engine.journal import Command
from rulesets.kernel.errors import Barred, Refusal
from rulesets.kernel.parsing import matching
from rulesets.kernel.parsing.clauses import read_loosely
from rulesets.kernel.parsing.values import read_values
from rulesets.kernel.prompts.actions import Action, Ask
from rulesets.kernel.prompts.fields import Listed, Option

LONGEST_ORDER = 1000
MOST_ORDERS = 50

_ANYWAY = re.compile(r"(?i)anyway[\s,:]+")
# A semicolon inside quotes belongs to the quoted text.
_PART_OF_ORDER = r"""["“][^"”\n]*["”]|[^;\n]"""

Open = list[tuple[int, Action]]


class UnknownVerb(Refusal):
    """No open action goes by that name."""


class _Candidate(NamedTuple):
    """An action that a line might mean, with the words left for its fields."""

    prompt: int
    action: Action
    rest: str


def split_orders(text: str, names: Names = ()) -> list[str]:
    """Orders are separated by new lines, or by semicolons where only one line can be typed.

    A semicolon or a quotation mark in one of the players' `names` is only part of that name.
    """
    if len(text) > 6000:
        raise Refusal("That is too long: send at most 6000 characters at once.")
    awkward = [name for name in names if re.search('[;"“]', name) and re.search(r"\w", name)]
    whole_names = [rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(awkward, key=len, reverse=True)]
    order = f"(?:{'|'.join([*whole_names, _PART_OF_ORDER])})+"
    lines = [line for found in re.findall(order, text, re.IGNORECASE) if (line := found.strip())]
    if not lines:
        raise Refusal("That was empty. Type an order, such as: bid 3")
    if len(lines) > MOST_ORDERS:
        raise Refusal(f"That is {len(lines)} orders: send at most {MOST_ORDERS} at once.")
    if max(map(len, lines)) > LONGEST_ORDER:
        raise Refusal(f"One order can have at most {LONGEST_ORDER} characters.")
    return lines


def without_anyway(line: str) -> tuple[str, bool]:
    anyway = _ANYWAY.match(line)
    return (line[anyway.end() :], True) if anyway else (line, False)


def read_order(line: str, seat: Seat, asks: Mapping[int, Ask], names: Names) -> list[Command]:
    """Every way to read a line against a seat's open prompts. More than one means: ask which.

    A leading "anyway" confirms a move that would draw a warning.
    """
    line, anyway = without_anyway(line)
    line = line.strip().removeprefix("/")
    actions = [(prompt, action) for prompt, ask in asks.items() for action in ask.actions]
    typed = matching.words(line)
    verb = typed[0] if typed else ""
    phrase = " ".join(typed[:2])
    if not any({verb, phrase} & {action.key, *action.aliases} for _, action in actions):
        for ask in asks.values():
            if verb in ask.closed:
                raise Barred(ask.closed[verb])
    readings, refusals = [], []
    for prompt, action, rest in _candidates(line, actions, names):
        try:
            values = read_loosely(action, rest, names)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            readings.append(Command(seat=seat, prompt=prompt, action=action.key, values=values, confirmed=anyway))
    if not readings:
        raise refusals[0]
    return readings


def _verbs(actions: Open) -> list[Option]:
    by_key = {action.key: Option(action.key, action.key, aliases=action.aliases) for _, action in actions}
    return list(by_key.values())


def _split_first_word(text: str) -> tuple[str, str]:
    first, *rest = text.split(maxsplit=1) or [""]
    return first, "".join(rest)


def _candidates(line: str, actions: Open, names: Names) -> list[_Candidate]:
    verb, rest = _split_first_word(line)
    verbs = _verbs(actions)

    def called(found: list[Option], words: str) -> list[_Candidate]:
        keys = {option.value for option in found}
        return [_Candidate(prompt, action, words) for prompt, action in actions if action.key in keys]

    bare = [_Candidate(prompt, action, line) for prompt, action in actions if action.bare]
    fits_bare = any(_reads(action, line, names) for _, action, _ in bare)
    second, after = _split_first_word(rest)
    phrasal = matching.matches(f"{verb} {second}", verbs, exact=True) if second.isalpha() else []
    if named := called(phrasal, after) or called(matching.matches(verb, verbs, exact=True), rest):
        # "accept" may be one prompt's verb and another's vote.
        if not fits_bare:
            return named
        answered = {candidate.prompt for candidate in named}
        return named + [candidate for candidate in bare if candidate.prompt not in answered]
    if fits_bare or any(_names_an_option(action, line, names) for _, action, _ in bare):
        return bare
    found = matching.matches(verb, verbs) if len(verb) > 1 else []
    if len(found) > 1:
        raise matching.ambiguous(verb, found)
    if found:
        return called(found, rest)
    if not any(map(str.isdigit, verb)) and (near := matching.suggestions(verb, verbs)):
        guesses = listed((option.label for option in near), "or")
        raise UnknownVerb(f"{quoted(verb)} is not an order you can give now. Did you mean {guesses}?")
    if bare and (not rest or verb[:1].isdigit() or any(_reads(action, verb, names) for _, action, _ in bare)):
        return bare
    raise UnknownVerb(f"{quoted(verb)} is not an order you can give now.")


def _reads(action: Action, text: str, names: Names) -> bool:
    try:
        return bool(read_values(action, action.rephrase(text) if action.rephrase else text, names))
    except Refusal:
        return False


def _names_an_option(action: Action, text: str, names: Names) -> bool:
    """Even a barred one, whose own reason is the best answer."""
    first = next(action.fields({}), None)
    return isinstance(first, Listed) and bool(matching.matches(text, first.options, names, exact=True))
