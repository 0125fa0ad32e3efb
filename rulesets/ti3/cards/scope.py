"""What an effect knows as it runs: whose it is, and what has been picked."""

from collections.abc import Iterable
from typing import Self

from pydantic import BaseModel

from rulesets.kernel import Seat
from rulesets.ti3.content.vocabulary import MEASURES, Amount, read_need
from rulesets.ti3.state import Ti3


class Scope(BaseModel):
    """`actor` played the card, and `seat` is whom the clause is about. An agenda starts out about `everyone`."""

    source: str = ""
    actor: Seat
    seat: Seat
    everyone: bool = False
    picks: dict[str, list[str]] = {}

    @classmethod
    def of(cls, seat: Seat, source: str = "", picks: dict[str, list[str]] | None = None) -> Self:
        return cls(source=source, actor=seat, seat=seat, picks=picks or {})

    def all(self, noun: str) -> list[str]:
        return self.picks.get(noun, [])

    def one(self, noun: str) -> str:
        return next(iter(self.all(noun)), "")

    def picking(self, noun: str, values: Iterable[str]) -> Self:
        return self.model_copy(update={"picks": {**self.picks, noun: list(values)}})

    def about(self, seat: Seat) -> Self:
        return self.model_copy(update={"seat": seat, "everyone": False})

    def amount(self, game: Ti3, amount: Amount) -> int:
        if not amount.measure:
            return amount.number
        whole, left = divmod(int(MEASURES[amount.measure](game, self)), amount.divisor)
        return whole + 1 if amount.up and left > 0 else whole

    def meets(self, game: Ti3, needs: Iterable[str]) -> bool:
        return all(MEASURES[name](game, self) >= least for name, least in map(read_need, needs))
