"""Converters and prices as a pack writes them, such as `2B 1fleet → 1g 1U [1w]` and `2T 1ocean → 1VP`."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from rulesets.kernel import counted, listed
from rulesets.sidereal.content import goods

_ARROW = re.compile(r"→|⇒|->|=>")
_OR = re.compile(r"\bor\b")
_MARKED = re.compile(r"\[([^\[\]]*)\]|(?:^|(?<=\s))\+([0-9]{1,2} ?[A-Za-z]+)")
_COLONIES = re.compile(r"([0-9]) ?(desert|ice|jungle|ocean|barren|colony|colonies)\b")
_MOST_WAYS = 4
_MOST_COLONIES = 4


@dataclass(frozen=True)
class Converter:
    """One way to run one of a card's converters. The ways of one converter share a `slot`."""

    inputs: Mapping[str, int] = field(default_factory=dict)
    outputs: Mapping[str, int] = field(default_factory=dict)
    donations: Mapping[str, int] = field(default_factory=dict)
    received: Mapping[str, int] = field(default_factory=dict)
    """Inputs that only other players' donations can pay."""
    points: int = 0
    fleet: int = 0
    envoys: int = 0
    """How many the victim of a theft must hold."""
    slot: int = 0

    @property
    def takes_anything(self) -> bool:
        return bool(self.inputs or self.received or self.points or self.fleet or self.envoys)

    @cached_property
    def gain(self) -> float:
        """In trade value."""
        made = goods.worth(self.outputs) + goods.worth(self.donations)
        return made - goods.worth(self.inputs) - goods.worth(self.received) - goods.worth({goods.VP: self.points})

    @cached_property
    def input_text(self) -> str:
        parts = []
        if paid := +Counter({**self.inputs, goods.VP: self.points}):
            parts.append(goods.shown(paid))
        if self.received:
            parts.append(f"{goods.shown(self.received)} donated to you")
        if self.fleet:
            parts.append(f"{self.fleet} fleet")
        if self.envoys:
            parts.append(f"{counted(self.envoys, 'envoy')} on the victim")
        return " + ".join(parts)

    @cached_property
    def output_text(self) -> str:
        parts = [goods.shown(self.outputs)] if self.outputs else []
        if self.donations:
            parts.append(f"donations {goods.shown(self.donations)}")
        return " plus ".join(parts)

    @cached_property
    def text(self) -> str:
        return text_of([self])

    def joined(self, other: "Converter") -> "Converter":
        """The two halves of one converter."""
        return replace(
            self,
            inputs=Counter(self.inputs) + Counter(other.inputs),
            outputs=Counter(self.outputs) + Counter(other.outputs),
            donations=Counter(self.donations) + Counter(other.donations),
            points=self.points + other.points,
            fleet=self.fleet + other.fleet,
        )


def text_of(ways: Sequence[Converter], arrow: str = "→") -> str:
    inputs = " or ".join(dict.fromkeys(way.input_text for way in ways))
    outputs = " or ".join(dict.fromkeys(way.output_text for way in ways))
    if inputs:
        return f"{inputs} {arrow} {outputs or 'nothing'}"
    return f"makes {outputs}" if outputs else ""


@dataclass(frozen=True)
class Price:
    """One way to pay for an upgrade or a build, and what paying that way gives."""

    cost: Mapping[str, int] = field(default_factory=dict)
    colonies: tuple[str, ...] = ()
    reward: Mapping[str, int] = field(default_factory=dict)

    @cached_property
    def text(self) -> str:
        return goods_and(self.cost, colonies_wanted(self.colonies))

    @property
    def text_with_reward(self) -> str:
        return f"{self.text} (pays {goods.shown(self.reward)})" if self.reward else self.text


def goods_and(some: Mapping[str, int], others: Sequence[str]) -> str:
    """As in "2g and 1 ice colony". With nothing to list, it is empty."""
    return listed([goods.shown(some), *others] if some else others)


def colonies_wanted(wanted: Sequence[str]) -> list[str]:
    kinds = {"any": "", "even barren": "barren or other "}
    return [
        counted(count, f"{kinds.get(kind, kind + ' ')}colony", f"{kinds.get(kind, kind + ' ')}colonies")
        for kind, count in Counter(wanted).items()
    ]


def has_donation_mark(cell: str) -> bool:
    return bool(_MARKED.search(cell))


@lru_cache(4096)
def read_converter(formula: str) -> tuple[Converter, ...]:
    """Each way of running it."""
    if len(sides := _ARROW.split(formula)) != 2:
        raise ValueError(f"“{formula}” needs one arrow, as in 2g -> 1Y [1w], or nothing -> 1Y")
    ways = []
    for paid in _OR.split(sides[0]):
        fleet, paid = _taken_out("fleet", paid)
        envoys, paid = _taken_out("envoy", paid)
        inputs, received = _plain_and_marked(paid)
        points = inputs.pop(goods.VP, 0)
        for made in _OR.split(sides[1]):
            outputs, donations = _plain_and_marked(made)
            ways.append(Converter(inputs, outputs, donations, received, points, fleet, envoys))
    if len(ways) > _MOST_WAYS:
        raise ValueError(f"“{formula}” can be run in {len(ways)} ways, and the most is {_MOST_WAYS}")
    return tuple(ways)


@lru_cache(4096)
def read_price(formula: str) -> Price:
    cost, *rewards = _ARROW.split(formula)
    if len(rewards) > 1:
        raise ValueError(f"“{formula}” can have one arrow, as in 2T 1ocean -> 1VP")
    colonies = [
        "any" if kind.startswith("colon") else kind
        for count, kind in _COLONIES.findall(cost)
        for _ in range(int(count))
    ]
    price = Price(_goods(_COLONIES.sub("", cost)), tuple(colonies), _goods("".join(rewards)))
    if not price.text:
        raise ValueError(f"“{formula}” costs nothing. Write it as in 2T 1ocean -> 1VP")
    if len(colonies) > _MOST_COLONIES:
        raise ValueError(f"“{formula}” uses up {len(colonies)} colonies, and the most is {_MOST_COLONIES}")
    return price


def _taken_out(word: str, side: str) -> tuple[int, str]:
    term = re.compile(rf"([0-9]{{1,2}}) ?{word}s?\b")
    return sum(map(int, term.findall(side))), term.sub("", side)


def _plain_and_marked(side: str) -> tuple[dict[str, int], dict[str, int]]:
    marked = " ".join(bracketed or plussed for bracketed, plussed in _MARKED.findall(side))
    return _goods(_MARKED.sub("", side)), _goods(marked)


def _goods(text: str) -> dict[str, int]:
    return goods.read(text.replace("nothing", "").strip())
