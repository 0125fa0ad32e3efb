"""The smart player's votes, and which of its cards and powers it uses on what."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any, NamedTuple

from rulesets.kernel import Action, Choice, Move, Seat, Several, Values
from rulesets.ti3.cards import targets
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.computer.opinions import is_worth_using
from rulesets.ti3.computer.smart.appraisal import Appraisal
from rulesets.ti3.content.rows import Usable
from rulesets.ti3.content.vocabulary import read_target
from rulesets.ti3.state import Ti3

_MOST_TRIED = 40
"""How many ways of aiming one card, or how many candidates in one election, are weighed."""
_WORTH_A_CARD = 0.6
_UNWEIGHED = "carry"
"""It puts no worth on moving units between its planets, and finding every route for them is slow."""


class Stance(NamedTuple):
    choice: list[str]
    stake: float
    """How much better it is than the worst that could come of the agenda."""


@dataclass
class Politics:
    game: Ti3
    seat: Seat
    appraisal: Appraisal

    def ranked(self, name: str) -> list[tuple[float, list[str]]]:
        """What each result is worth to it, the best first. A tie goes against a change."""
        game, agenda = self.game, self.game.pack.agenda[name]
        choices = [["against"], ["for"]]
        if agenda.elects:
            target = read_target(agenda.elects)
            candidates = targets.candidates(game, Scope.of(game.speaker), target)
            choices = [sorted(way) for way in islice(combinations(candidates, target.least), _MOST_TRIED)]
        worths = [(self.appraisal.of_agenda(agenda, choice), choice) for choice in choices]
        return sorted(worths, key=lambda found: -found[0])

    def stance(self, name: str) -> Stance:
        ranked = self.ranked(name)
        return Stance(ranked[0][1], ranked[0][0] - ranked[-1][0]) if ranked else Stance([], 0)

    def tokens(self) -> int:
        """This agenda's share of them, by what is at stake in each that is left. Every agenda gets a voice."""
        council = self.game.council
        assert council
        left = council.tokens.get(self.seat, 0)
        stakes = [1 + self.stance(name).stake for name in (council.agenda, *council.slate)]
        share = round(left * stakes[0] / sum(stakes))
        return max(share, 1) if left >= len(stakes) else share

    def uses(self, actions: Sequence[Action], known: dict[str, list[str]]) -> Iterator[tuple[Move, str]]:
        """The best use first, with its card's name. `known` is what the moment has already picked."""
        game, found = self.game, []
        powers = {power.name: power for power in game.pack.powers}
        for action in actions:
            rows: list[tuple[Usable, Values]] = []
            if action.key == "play":
                cards = next(action.fields({}))
                names = [option.value for option in cards.offered()] if isinstance(cards, Choice) else []
                rows = [(game.pack.action[name], {"card": name}) for name in names if name in game.pack.action]
            elif action.key in powers:
                rows = [(powers[action.key], {})]
            for row, start in rows:
                if any(effect.startswith(_UNWEIGHED) for effect in row.effects):
                    continue
                for values in islice(_aimings(action, start), _MOST_TRIED):
                    picks = {noun: targets.as_picks(value) for noun, value in values.items()}
                    worth = self.appraisal.net(row.effects, Scope.of(self.seat, row.name, known | picks))
                    found.append((worth, Move(action=action.key, values=values), row.name))
        found.sort(key=lambda use: -use[0])
        return ((use, name) for worth, use, name in found[:5] if worth > _WORTH_A_CARD)

    def keepsakes(self, cards: Iterable[str]) -> list[str]:
        """The cards that it has most use for first, judged without a target."""
        return sorted(cards, key=lambda name: not is_worth_using(self.game.pack.action[name]))


def _aimings(action: Action, given: Values) -> Iterator[Values]:
    """Each way to fill in the rest of a card's form."""
    values: Values = {}
    for field in action.fields(values):
        if field.key in given:
            values[field.key] = given[field.key]
            continue
        offered = [option.value for option in field.offered()] if isinstance(field, Choice | Several) else []
        ways: list[Any] = [offered[: field.ceiling]] if isinstance(field, Several) else list(offered)
        for way in ways:
            yield from _aimings(action, {**given, field.key: way})
        return
    yield values
