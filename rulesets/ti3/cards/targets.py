"""What a card can be aimed at, and the fields in which a player aims it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from rulesets.kernel import Choice, Field, Option, Ref, Refusal, Several, Values, listed, who
from rulesets.ti3.cards.adjectives import ship
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.content.terms import POOL_NAMES, Colour, Pool, Rank, Strategy
from rulesets.ti3.content.units import ICONS, LABELS, WARSHIPS, Unit
from rulesets.ti3.content.vocabulary import ADJECTIVES, NOUNS, Target
from rulesets.ti3.rules import galaxy, picks
from rulesets.ti3.rules.planets import planet_option
from rulesets.ti3.state import Ti3


@dataclass(frozen=True)
class _Noun:
    values: Callable[[Ti3, Scope], Iterable[str]]
    option: Callable[[Ti3, str], Option]


def _ships(game: Ti3, scope: Scope) -> Iterator[str]:
    for name, system in game.systems.items():
        yield from (
            f"{name}/{seat}/{unit}" for seat, force in system.fleets.items() for unit in force if unit in WARSHIPS
        )


def _ship_option(game: Ti3, value: str) -> Option:
    system, seat, unit = ship(value)
    short = LABELS[unit].removeprefix("damaged ")
    label, aliases = f"{system} {LABELS[unit]}", (LABELS[unit], short + " " + system)
    return Option(value, label, game.players[seat].race, aliases, icon=ICONS[unit], ref=Ref("system", system))


def _dice(game: Ti3, scope: Scope) -> Iterable[str]:
    """One die for each kind of result worth rolling again: the seat's own misses, and the other side's hits."""
    found = {
        (seat, die.unit): f"{seat}/{index}"
        for seat, dice in game.dice.items()
        for index, die in enumerate(dice)
        if die.hit != (seat == scope.seat) and not die.settled
    }
    return found.values()


def _die_option(game: Ti3, value: str) -> Option:
    seat, index = map(int, value.split("/"))
    die = game.dice[seat][index]
    result = "hit" if die.hit else "miss"
    return Option(value, f"{LABELS[die.unit]} {result}", f"{game.players[seat].race}, needs {die.need}", (result,))


def _agreement_option(game: Ti3, value: str) -> Option:
    seats = [int(seat) for seat in value.split("/")]
    races = [game.players[seat].race for seat in seats]
    return Option(value, listed(map(who, seats)), listed(races), (" ".join(races), " ".join(reversed(races))))


def _abilities(game: Ti3, scope: Scope) -> Iterator[str]:
    for other in game.others(scope.seat):
        player = game.players[other]
        abilities = [name for name in game.pack.abilities_of(player.race) if name in player.abilities]
        yield from (name for name in abilities if name not in game.players[scope.seat].abilities)


def _agents(game: Ti3, scope: Scope) -> Iterable[str]:
    """By where they are, those on a planet first."""
    agents = [leader for leader in game.players[scope.seat].leaders if leader.rank is Rank.AGENT and leader.place]
    return dict.fromkeys(agent.place for agent in sorted(agents, key=lambda agent: agent.ship is not None))


def _agent_option(game: Ti3, place: str) -> Option:
    return Option(place, f"The Agent {'on' if place in game.worlds else 'in'} {place}", aliases=(place,))


def _counts(game: Ti3, scope: Scope) -> Iterable[str]:
    troops = sum(game.worlds[planet].units.get(Unit.TROOP, 0) for planet in scope.all("planet"))
    return map(str, range(troops, 0, -1))


def _pools(game: Ti3, scope: Scope) -> Iterable[str]:
    return [pool.value for pool in (Pool.COMMAND, Pool.STRATEGY) if game.players[scope.seat].pools[pool]]


def _agreements(game: Ti3, scope: Scope) -> Iterable[str]:
    return ["/".join(map(str, agreement.gave)) for agreement in game.agreements]


def _ability_option(game: Ti3, name: str) -> Option:
    return Option(name, name, next(ability.text for ability in game.pack.abilities if ability.name == name))


_FAMILIES = {
    "player": _Noun(
        lambda game, scope: map(str, game.clockwise(game.speaker)),
        lambda game, seat: galaxy.seat_option(game, int(seat)),
    ),
    "planet": _Noun(lambda game, scope: game.worlds, planet_option),
    "system": _Noun(lambda game, scope: game.systems, galaxy.system_option),
    "ship": _Noun(_ships, _ship_option),
    "die": _Noun(_dice, _die_option),
    "count": _Noun(_counts, lambda game, number: Option(number, number)),
    "law": _Noun(
        lambda game, scope: (law.name for law in game.laws),
        lambda game, name: Option(name, name, game.pack.agenda[name].text),
    ),
    "colour": _Noun(lambda game, scope: (colour.value for colour in Colour), lambda game, name: Option(name, name)),
    "tech": _Noun(lambda game, scope: game.pack.tech, lambda game, name: Option(name, name, game.pack.tech[name].text)),
    "strategy": _Noun(
        lambda game, scope: (card.value for card in Strategy),
        lambda game, card: picks.strategy_option(game, Strategy(card)),
    ),
    "pool": _Noun(_pools, lambda game, pool: Option(pool, POOL_NAMES[Pool(pool)])),
    "agreement": _Noun(_agreements, _agreement_option),
    "agent": _Noun(_agents, _agent_option),
    "ability": _Noun(_abilities, _ability_option),
}
NOUNS.update({noun: noun for noun in _FAMILIES})
NOUNS.update(destination="planet", refreshed="planet", crossing="system", replacement="strategy")
_LABELS = {"destination": "To", "refreshed": "Refresh", "crossing": "System to cross", "count": "How many"}
_WORDS = {"destination": "to", "replacement": "for"}


def _fits(game: Ti3, scope: Scope, target: Target, value: str) -> bool:
    family = NOUNS[target.noun]
    return all(ADJECTIVES[family, name](game, scope, value) for name in target.adjectives)


def candidates(game: Ti3, scope: Scope, target: Target) -> Iterator[str]:
    values = _FAMILIES[NOUNS[target.noun]].values(game, scope)
    if target.noun == "count":
        # Here the number in the target is the highest that may be named, and not how many are picked.
        return (value for value in values if int(value) <= target.most)
    return (value for value in values if _fits(game, scope, target, value))


def _span(game: Ti3, scope: Scope, target: Target) -> tuple[int, int]:
    if target.size:
        size = max(0, scope.amount(game, target.size))
        return size, size
    return (1, 1) if target.noun == "count" else (target.least, target.most)


def _agree(game: Ti3, scope: Scope, target: Target, values: Sequence[str]) -> bool:
    """Whether several picks suit each other, as well as each suiting the card."""
    together = scope.picking(target.noun, values)
    return "apart" not in target.adjectives or all(_fits(game, together, target, value) for value in values)


def first_choice(game: Ti3, scope: Scope, target: Target) -> list[str] | None:
    """The fewest of the first candidates that make a legal choice, if there is one."""
    least = _span(game, scope, target)[0]
    if least == 1:
        return next(([value] for value in candidates(game, scope, target)), None)
    sets = combinations(candidates(game, scope, target), least)
    return next((list(chosen) for chosen in sets if _agree(game, scope, target, chosen)), None)


def is_possible(game: Ti3, scope: Scope, targets: Sequence[Target]) -> bool:
    if len(targets) <= 1:
        return not targets or first_choice(game, scope, targets[0]) is not None
    return next(_leading_on(game, scope, targets), None) is not None


def _leading_on(game: Ti3, scope: Scope, targets: Sequence[Target]) -> Iterator[str]:
    """The first target's candidates that leave a choice for the rest."""
    first, rest = targets[0], targets[1:]
    values = candidates(game, scope, first)
    return (value for value in values if not rest or is_possible(game, scope.picking(first.noun, [value]), rest))


def field(game: Ti3, scope: Scope, targets: Sequence[Target]) -> Choice | Several:
    """For the first of these. If it asks for more picks than there are, it takes what there is."""
    target = targets[0]
    options = [option(game, target.noun, value) for value in _leading_on(game, scope, targets)]
    label, word = _LABELS.get(target.noun, target.noun.title()), _WORDS.get(target.noun, "")
    least, most = _span(game, scope, target)
    if (least, most) == (1, 1):
        return Choice(target.noun, label, options, word=word)
    return Several(
        target.noun, label if target.noun in _LABELS else f"{label}s", options, min(least, len(options)), most
    )


def option(game: Ti3, noun: str, value: str) -> Option:
    return _FAMILIES[NOUNS[noun]].option(game, value)


def as_picks(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def as_value(blank: Field, chosen: list[str]) -> str | list[str]:
    return chosen[0] if isinstance(blank, Choice) else chosen


def form(game: Ti3, scope: Scope, targets: Sequence[Target], values: Values) -> Iterator[Field]:
    for index, target in enumerate(targets):
        asked = field(game, scope, targets[index:])
        yield replace(asked, optional=True) if _goes_without_saying(target, asked) else asked
        scope = scope.picking(target.noun, _picked(game, scope, target, values))


def _goes_without_saying(target: Target, asked: Choice | Several) -> bool:
    """An Agent may be left to the bot, and so may the one planet that is under attack."""
    return target.noun == "agent" or ("besieged" in target.adjectives and len(asked.options) == 1)


def _picked(game: Ti3, scope: Scope, target: Target, values: Values) -> list[str]:
    if values.get(target.noun) is None:
        return first_choice(game, scope, target) or []
    return as_picks(values[target.noun])


def aimed(game: Ti3, scope: Scope, targets: Sequence[Target], values: Values) -> Scope:
    for target in targets:
        chosen = _picked(game, scope, target, values)
        if not _agree(game, scope, target, chosen):
            raise Refusal("They must belong to different players.")
        scope = scope.picking(target.noun, chosen)
    return scope


def still_legal(game: Ti3, scope: Scope, targets: Sequence[Target]) -> bool:
    return all(set(scope.all(target.noun)) <= set(candidates(game, scope, target)) for target in targets)


def wording(game: Ti3, scope: Scope, targets: Sequence[Target]) -> str:
    parts = []
    for target in targets:
        labels = listed(option(game, target.noun, value).label for value in scope.all(target.noun))
        parts.append(f"{_WORDS.get(target.noun, '')} {labels}".strip())
    return ", ".join(parts)
