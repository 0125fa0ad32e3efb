"""The Ascendancy's interest converters, and the Engineers' service tokens."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rulesets.sidereal.content import goods
from rulesets.sidereal.content.formulas import Converter
from rulesets.sidereal.state import Holding, Sidereal


def by_colour(ways: Sequence[Converter]) -> list[Converter]:
    """Interest is paid on one colour, and in that colour."""
    return [coloured for way in ways for coloured in _in_each_colour(way)]


def _in_each_colour(way: Converter) -> Iterator[Converter]:
    size = next((code for code in way.inputs if code in goods.ANY), None)
    if size is None:
        yield way
        return

    def coloured(some: Mapping[str, int], colour: str) -> dict[str, int]:
        return {colour if code == size else code: count for code, count in some.items()}

    for colour in goods.ANY[size][:-1]:
        yield replace(way, inputs=coloured(way.inputs, colour), outputs=coloured(way.outputs, colour))


def wilds_returned(interest: Sequence[Converter], needed: Counter[str], held: Mapping[str, int]) -> Counter[str]:
    """By colour, how much of the interest comes as wild cubes: as many as stood in for that colour."""
    returned = Counter[str]()
    stood_in = needed - Counter(held)
    for way in interest:
        for colour, count in way.inputs.items():
            returned[colour] += min(stood_in[colour] - returned[colour], count, way.outputs.get(colour, 0))
    return +returned


def serviced(way: Converter) -> Converter:
    """Each kind of input is halved, rounded up."""

    def halved(some: Mapping[str, int]) -> dict[str, int]:
        return {code: -(-count // 2) for code, count in some.items()}

    return replace(way, inputs=halved(way.inputs), received=halved(way.received))


def fix_token(holding: Holding, slot: int) -> None:
    """Once its converter has run, a token stays for good."""
    if slot in holding.serviced:
        holding.serviced[slot] = None


def return_idle_tokens(game: Sidereal) -> None:
    for holding in game.cards_in_play():
        for slot, placer in list(holding.serviced.items()):
            if placer is not None:
                del holding.serviced[slot]
                game.gain(placer, {goods.SERVICE: 1})
                game.tell((placer,), f"{holding.card} did not run, so you have its service token back.")
