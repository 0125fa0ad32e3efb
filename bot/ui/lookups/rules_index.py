"""A pack's rules and cards, prepared so that a search reads none of their text word by word."""

import weakref
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from bot.ui import limits
from bot.ui.markdown import escaped
from rulesets.kernel import Option, Pack, Ruleset, Scene, listed
from rulesets.kernel.parsing import matching
from rulesets.kernel.pictures import pictures_of

LONGEST_QUERY = 40
"""No name is longer, and a page button has to hold the query."""

_MOST_FACES = 6
_SOURCES = {"game": "the game's rule", "house": "a house rule", "ruling": "our ruling"}


class _Entry(NamedTuple):
    """`name` and `text` are folded words, each after a space, so that finding a word's start is one search."""

    option: Option
    name: str
    text: str
    stem: str
    """How the name and its plural both begin, without spaces."""


class RulesIndex:
    """Building one reads the whole pack, so do that off the event loop."""

    def __init__(self, rules: Ruleset[Any], pack: Pack) -> None:
        options = _options(rules, pack)
        self.topics = escaped(listed(rule.topic for rule in pack.rules))
        self._entries = [_entry(option) for option in options]
        self._spellings = matching.by_spelling(options)
        self._pictures = pictures_of(rules)
        self._cards = {card.name: card for card in rules.cards(pack)}
        # An index is dropped with its pack, so it must not keep that alive.
        self._pack = weakref.ref(pack)

    def drawing_of(self, found: Sequence[Option]) -> Callable[[], Sequence[Scene]] | None:
        """The faces of the first few cards among what a search found."""
        cards = [self._cards[entry.value] for entry in found[:_MOST_FACES] if entry.value in self._cards]
        pack = self._pack()
        if pack is None or not cards:
            return None
        return lambda: [self._pictures.cards(pack, cards, cards[0].name if len(cards) == 1 else "Cards")]

    def search(self, query: str) -> list[Option]:
        """By name, however rough; failing that, by the words in the text. Each has its markdown as the detail."""
        query = query[:LONGEST_QUERY]
        wanted = matching.words(query)
        starts = {f" {word}" for word in wanted}
        joined, spaced = "".join(wanted), _spaced(wanted)
        alike = [entry.option for entry in self._entries if joined.startswith(entry.stem)]
        named = [entry for entry in self._entries if all(start in entry.name for start in starts)]
        named.sort(key=lambda entry: not entry.name.startswith(spaced))
        found = matching.matches(query, alike, exact=True) + [entry.option for entry in named]
        found = found or [entry.option for entry in self._entries if all(start in entry.text for start in starts)]
        found = found or matching.nearest(query, self._spellings)
        return list(dict.fromkeys(found))[: limits.MENU_OPTIONS]


def _options(rules: Ruleset[Any], pack: Pack) -> list[Option]:
    found = [(rule.topic, f"({_SOURCES[rule.source]})\n{escaped(rule.text)}") for rule in pack.rules]
    for card in rules.cards(pack):
        flavour = f"\n*{escaped(card.flavour)}*" if card.flavour else ""
        kind = f"stand-in {escaped(card.kind)}" if card.stand_in else escaped(card.kind)
        found.append((card.name, f"({kind})\n{escaped(card.text)}{flavour}"))
    return [Option(name, name, f"\n**{escaped(name)}** {text}") for name, text in found]


def _entry(option: Option) -> _Entry:
    name = matching.words(option.label)
    text = sorted(set(matching.words(option.detail)))
    return _Entry(option, _spaced(name), _spaced(text), "".join(name)[:-1])


def _spaced(words: list[str]) -> str:
    return "".join(f" {word}" for word in words)
