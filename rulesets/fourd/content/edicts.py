"""Edicts as data: a template with who, what and how long."""

from enum import StrEnum

from pydantic import BaseModel

from rulesets.kernel import Seat, who


class Template(StrEnum):
    PAY = "pay"
    EMBARGO = "embargo"
    SHARE = "share"
    REWARD = "reward"
    ARMISTICE = "armistice"
    CAP = "cap"
    BAN = "ban"
    DIVIDEND = "dividend"
    REPEAL = "repeal"
    TRUCE = "truce"
    CUSTOM = "custom"
    HANDOVER = "handover"
    FINE = "fine"
    GRANT = "grant"


GOODS = {
    "planet": "planets",
    "technology": "technologies",
    "espionage": "Espionage",
    "resource": "resources",
    "money": "money",
}


class Edict(BaseModel):
    """A `subject` of None is everyone, and a `last_round` of None is the rest of the game."""

    template: Template
    number: int = 0
    subject: Seat | None = None
    payee: Seat | None = None
    amount: int = 0
    goods: str = ""
    card: str = ""
    repeals: int | None = None
    text: str = ""
    first_round: int = 0
    last_round: int | None = None
    forfeited: list[Seat] = []
    """Who can no longer earn this reward."""

    def covers(self, seat: Seat) -> bool:
        return self.subject in (None, seat) and seat not in self.forfeited

    @property
    def label(self) -> str:
        return f"Edict {self.number}"

    def wording(self, now: int) -> str:
        anyone = self.subject is None
        name = "" if self.subject is None else who(self.subject)
        nobody = "Nobody may" if anyone else f"{name} may not"
        everyone = "Every player" if anyone else name
        span = self._span(now)
        return {
            Template.PAY: f"{'Everyone else' if anyone else name} must give ${self.amount} to {who(self.payee or 0)}.",
            Template.EMBARGO: f"{nobody} trade {span}.",
            Template.SHARE: f"{everyone} may use all other players' resources {span}.",
            Template.REWARD: f"{everyone} gains {self.amount} VP by invading nobody {span}.",
            Template.ARMISTICE: "All current wars end." if anyone else f"All of {name}'s wars end.",
            Template.CAP: f"{nobody} hold more than ${self.amount} {span}.",
            Template.BAN: f"{nobody} trade {GOODS.get(self.goods)} {span}.",
            Template.DIVIDEND: f"{everyone}, if not at war, gains ${self.amount} at the start of a round {span}.",
            Template.REPEAL: f"Edict {self.repeals} is removed." if self.repeals else "All current edicts are removed.",
            Template.TRUCE: f"{nobody} declare war {span}.",
            Template.CUSTOM: f"“{self.text}” (binds {name or 'everyone'} {span})",
            Template.HANDOVER: f"{name} must hand {self.card} to {who(self.payee or 0)}.",
            Template.FINE: f"{everyone} must pay ${self.amount} to the bank.",
            Template.GRANT: f"{everyone} gains ${self.amount} from the bank.",
        }[self.template]

    def _span(self, now: int) -> str:
        first = max(self.first_round, now)
        if self.last_round is None:
            return "for the rest of the game"
        return f"in round {first}" if first >= self.last_round else f"in rounds {first} to {self.last_round}"
