"""`/roll`: dice for anything that the rules do not cover."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from random import SystemRandom
from typing import Self

from bot.tables.core.repository import Repository
from bot.tables.players.typed import with_names
from rulesets.kernel import Refusal, Text, strong, who
from rulesets.kernel.display.markup import quoted
from rulesets.kernel.engine.chance import LOOSE
from rulesets.kernel.engine.journal import LOOSE_ROLL

MOST_DICE = 100
MOST_SIDES = 1000
MOST_TERMS = 10

_TERM = r"(\d{0,6})d(\d{1,6})|(\d{1,6})"
_ROLL = re.compile(rf"(?:{_TERM})(?:[+-](?:{_TERM}))*", re.ASCII)
_PURPOSE = Text("for", "What it is for", 200, optional=True)


@dataclass(frozen=True)
class Term:
    """One part of a roll, such as `2d6` or `-1`. A plain number has no `sides`, and is its own `count`."""

    negative: bool
    count: int
    sides: int | None


@dataclass(frozen=True)
class Roll:
    text: str
    terms: list[Term]

    @classmethod
    def read(cls, typed: str) -> Self:
        text = re.sub(r" ?([+-]) ?", r"\1", " ".join(typed.casefold().split()))
        if not _ROLL.fullmatch(text) or "d" not in text:
            raise Refusal(f"I cannot read {quoted(typed)} as dice. Try 3d10, d20 or 2d6+1.")
        terms = [
            Term(negative=sign == "-", count=int(flat or count or 1), sides=int(sides) if sides else None)
            for sign, count, sides, flat in re.findall(rf"([+-]?)(?:{_TERM})", text)
        ]
        dice = [(term.count, term.sides) for term in terms if term.sides is not None]
        if len(terms) > MOST_TERMS or sum(count for count, _ in dice) > MOST_DICE:
            raise Refusal(f"Roll at most {MOST_DICE} dice, in at most {MOST_TERMS} parts.")
        if not all(count > 0 and 2 <= sides <= MOST_SIDES for count, sides in dice):
            raise Refusal(f"Roll at least one die, with 2 to {MOST_SIDES} sides.")
        return cls(text, terms)

    def thrown(self, die: Callable[[int], int], purpose: str) -> str:
        purpose = _PURPOSE.clean(purpose)
        total = 0
        shown = ""
        for term in self.terms:
            if shown:
                shown += " - " if term.negative else " + "
            if term.sides:
                faces = [die(term.sides) for _ in range(term.count)]
                amount = sum(faces)
                shown += f"({', '.join(map(str, faces))})"
            else:
                amount = term.count
                shown += str(amount)
            total += -amount if term.negative else amount
        rolled = f"{self.text} for “{purpose}”" if purpose else self.text
        return f"{rolled}: {shown} = {strong(str(total))}"

    def casually(self, purpose: str) -> str:
        """Away from a game there is no seed, so the dice are the operating system's."""
        return self.thrown(lambda sides: SystemRandom().randint(1, sides), purpose)


async def roll_at_table(tables: Repository, game: int, user_id: int, roll: Roll, purpose: str, key: str) -> str:
    async with tables.transaction(game, key) as transaction:
        transaction.table.require_unfinished()
        state = transaction.match.game
        seats = transaction.table.seats_of(user_id)
        result = roll.thrown(lambda sides: state.chance.roll(LOOSE, sides), with_names(transaction.table, purpose))
        roller = who(seats[0]) if seats else "The GM"
        line = f"🎲 {roller} rolls {result}"
        state.announce(line, kind=LOOSE_ROLL)
    return line
