"""`/roll`: dice for anything that the rules do not cover."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from random import SystemRandom
from typing import Self

from bot.tables.core.repository import Repository
from bot.tables.players.moves import with_names
from rulesets.kernel import Refusal, Text, strong, who
from rulesets.kernel.display.markup import quoted
from rulesets.kernel.engine.chance import LOOSE

MOST_DICE = 100
MOST_SIDES = 1000
MOST_TERMS = 10

_TERM = r"(\d{0,6})d(\d{1,6})|(\d{1,6})"
_ROLL = re.compile(rf"(?:{_TERM})(?:[+-](?:{_TERM}))*", re.ASCII)
_PURPOSE = Text("for", "What it is for", 200, optional=True)


@dataclass(frozen=True)
class Roll:
    """Each term is a sign, a count and a number of sides, which is 0 for a plain number."""

    text: str
    terms: list[tuple[int, int, int]]

    @classmethod
    def read(cls, typed: str) -> Self:
        text = re.sub(r" ?([+-]) ?", r"\1", " ".join(typed.casefold().split()))
        if not _ROLL.fullmatch(text) or "d" not in text:
            raise Refusal(f"I cannot read {quoted(typed)} as dice. Try 3d10, d20 or 2d6+1.")
        parts = re.findall(rf"([+-]?)(?:{_TERM})", text)
        if len(parts) > MOST_TERMS or sum(int(count or 1) for _, count, sides, _ in parts if sides) > MOST_DICE:
            raise Refusal(f"Roll at most {MOST_DICE} dice, in at most {MOST_TERMS} parts.")
        if any(sides and not (int(count or 1) and 2 <= int(sides) <= MOST_SIDES) for _, count, sides, _ in parts):
            raise Refusal(f"Roll at least one die, with 2 to {MOST_SIDES} sides.")
        return cls(
            text, [(int(f"{sign}1"), int(flat or count or 1), int(sides or 0)) for sign, count, sides, flat in parts]
        )

    def thrown(self, die: Callable[[int], int], purpose: str) -> str:
        purpose, total, shown = _PURPOSE.clean(purpose), 0, ""
        for sign, count, sides in self.terms:
            faces = [die(sides) for _ in range(count)] if sides else [count]
            total += sign * sum(faces)
            shown += f" {'+' if sign > 0 else '-'} " * bool(shown)
            shown += f"({', '.join(map(str, faces))})" if sides else str(count)
        return f"rolls {self.text}{f' for “{purpose}”' * bool(purpose)}: {shown} = {strong(str(total))}"

    def casually(self, purpose: str) -> str:
        """Away from a game there is no seed, so the dice are the operating system's."""
        return self.thrown(lambda sides: SystemRandom().randint(1, sides), purpose)


async def roll_at_table(tables: Repository, game: int, user_id: int, roll: Roll, purpose: str, key: str) -> str:
    async with tables.transaction(game, key) as transaction:
        transaction.table.require_unfinished()
        state, seats = transaction.match.game, transaction.table.seats_of(user_id)
        result = roll.thrown(lambda sides: state.chance.roll(LOOSE, sides), with_names(transaction.table, purpose))
        state.announce(line := f"🎲 {who(seats[0]) if seats else 'The GM'} {result}")
    return line
