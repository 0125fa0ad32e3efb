"""Dice notation, such as `2d20kh1+5`, and throwing it."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from random import SystemRandom
from typing import Self

from rulesets.kernel import Refusal, Text, counted, strong
from rulesets.kernel.display.markup import quoted

MOST_DICE = 100
MOST_SIDES = 1000
MOST_TERMS = 10
MOST_EXPLOSIONS = 100

Die = Callable[[int], int]

_TERM = re.compile(
    r"""(?P<sign>[+-]?)
    (?:
        (?P<count>\d{0,6}) d (?P<sides>\d{1,6}|%|f)
        (?: ro? (?P<reroll>\d{1,4}) )?
        (?P<explodes>!)?
        (?: (?P<choice>k[hl]?|d[hl]) (?P<chosen>\d{0,3}) )?
        (?: (?P<test>[<>]=?|=) (?P<target>\d{1,4}) )?
    |   (?P<flat>\d{1,6})
    )
    (?: [*x] (?P<times>\d{1,4}) )?""",
    re.ASCII | re.VERBOSE,
)
_TESTS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "=": operator.eq}
_FUDGE = "f"
_PURPOSE = Text("for", "What it is for", 200, optional=True)


@dataclass(frozen=True)
class Dice:
    """Such as `4d6dl1`. A Fudge die has three sides, which count -1, 0 and 1."""

    count: int
    sides: int
    fudge: bool
    reroll: int
    """A die that shows this or less is rolled once more."""
    explodes: bool
    choice: str
    """Keep or drop, and then highest or lowest, as in `kh`."""
    chosen: int
    test: str
    """If there is one, the dice that pass it against `target` are counted instead of added."""
    target: int

    @classmethod
    def read(cls, found: re.Match[str]) -> Self:
        named = {"%": 100, _FUDGE: 3}
        dice = cls(
            count=int(found["count"] or 1),
            sides=named.get(found["sides"]) or int(found["sides"]),
            fudge=found["sides"] == _FUDGE,
            reroll=int(found["reroll"] or 0),
            explodes=bool(found["explodes"]),
            choice="kh" if found["choice"] == "k" else found["choice"] or "",
            chosen=int(found["chosen"] or 1),
            test=found["test"] or "",
            target=int(found["target"] or 0),
        )
        dice.require_possible()
        return dice

    def require_possible(self) -> None:
        if not (self.count > 0 and 2 <= self.sides <= MOST_SIDES):
            raise Refusal(f"Roll at least one die, with 2 to {MOST_SIDES} sides.")
        if self.choice.startswith("k") and not 1 <= self.chosen <= self.count:
            raise Refusal(f"Of {self.count}, you cannot keep {self.chosen}. Try 2d20kh1.")
        if self.choice.startswith("d") and not 1 <= self.chosen < self.count:
            raise Refusal(f"Of {self.count}, you cannot drop {self.chosen}. Try 4d6dl1.")
        if self.reroll >= self.sides:
            raise Refusal(f"That would roll every die again. Try {self.count}d{self.sides}r1.")
        if self.fudge and (self.reroll or self.explodes):
            raise Refusal("Fudge dice are not rolled again, and do not explode. Try 4dF+1.")

    def thrown(self, die: Die) -> tuple[int, str]:
        """What the dice come to, and their faces."""
        faces: list[int] = []
        shown: list[str] = []
        left = self.count
        while left:
            face, note = die(self.sides), ""
            if face <= self.reroll:
                face, note = die(self.sides), f"{face}→"
            explodes = self.explodes and face == self.sides and len(faces) + left < self.count + MOST_EXPLOSIONS
            if not explodes:
                left -= 1
            faces.append(face - 2 if self.fudge else face)
            shown.append(f"{note}{faces[-1]}{'!' if explodes else ''}")
        dropped = self._dropped(faces)
        kept = [face for place, face in enumerate(faces) if place not in dropped]
        words = ", ".join(text for place, text in enumerate(shown) if place not in dropped)
        if dropped:
            words += f"; dropped {', '.join(shown[place] for place in sorted(dropped))}"
        if not self.test:
            return sum(kept), f"({words})"
        hits = sum(_TESTS[self.test](face, self.target) for face in kept)
        return hits, f"({words}: {counted(hits, 'hit')})"

    def _dropped(self, faces: list[int]) -> list[int]:
        if not self.choice:
            return []
        places = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.choice.endswith("h"))
        return places[self.chosen :] if self.choice.startswith("k") else places[: self.chosen]


@dataclass(frozen=True)
class Term:
    """One part of a roll, such as `2d6` or `-1`."""

    negative: bool
    part: Dice | int
    times: int


@dataclass(frozen=True)
class Roll:
    text: str
    terms: list[Term]

    @classmethod
    def read(cls, typed: str) -> Self:
        spaced = " ".join(typed.casefold().split())
        text = re.sub(r" ?([-+*<>=]) ?| (?=[k!r]|d[hl])", lambda found: found[1] or "", spaced)
        parts = [_TERM.fullmatch(part) for part in re.split(r"(?<=.)(?=[+-])", text)]
        found = [part for part in parts if part]
        if len(found) < len(parts) or not any(part["sides"] for part in found) or found[0]["sign"]:
            raise Refusal(f"I cannot read {quoted(typed)} as dice. Try 3d10, 2d6+1, 2d20kh1, 4d6dl1, 3d6! or 6d10>=8.")
        if len(found) > MOST_TERMS or sum(int(part["count"] or 1) for part in found if part["sides"]) > MOST_DICE:
            raise Refusal(f"Roll at most {MOST_DICE} dice, in at most {MOST_TERMS} parts.")
        terms = [
            Term(part["sign"] == "-", Dice.read(part) if part["sides"] else int(part["flat"]), int(part["times"] or 1))
            for part in found
        ]
        return cls(text, terms)

    def thrown(self, die: Die, purpose: str) -> str:
        purpose = _PURPOSE.clean(purpose)
        total = 0
        shown = ""
        for term in self.terms:
            amount, words = term.part.thrown(die) if isinstance(term.part, Dice) else (term.part, str(term.part))
            if shown:
                shown += " - " if term.negative else " + "
            shown += words if term.times == 1 else f"{words} x {term.times}"
            total += (-amount if term.negative else amount) * term.times
        rolled = f"{self.text} for “{purpose}”" if purpose else self.text
        return f"{rolled}: {shown} = {strong(str(total))}"

    def casually(self, purpose: str) -> str:
        """Away from a game there is no seed, so the dice are the operating system's."""
        return self.thrown(lambda sides: SystemRandom().randint(1, sides), purpose)
