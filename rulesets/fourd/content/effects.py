"""The vocabulary of card effects. A card's rules text is written from these, so the two cannot disagree."""

import re
from enum import StrEnum
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, Field, model_validator

from rulesets.kernel import did_you_mean


class Lasting(StrEnum):
    """Applies while the card is active in front of a player."""

    INCOME = "income"
    PEACE_INCOME = "peace_income"
    WAR_INCOME = "war_income"
    ATTACK = "attack"
    FORTIFY = "fortify"
    ASSIST = "assist"
    COLONIZE = "colonize"
    RESEARCH = "research"
    SPYCRAFT = "spycraft"
    COUNTERSPY = "counterspy"
    REBATE = "rebate"
    UNDERDOG = "underdog"
    BROKER = "broker"
    LOBBY = "lobby"
    PLUNDER = "plunder"
    SALVAGE = "salvage"
    VP_PER_PLANETS = "vp_per_planets"
    VP_PER_TECHS = "vp_per_techs"
    VP_PER_RESOURCES = "vp_per_resources"
    VP_PER_CASH = "vp_per_cash"
    VP_AT_PEACE = "vp_at_peace"
    VP_AT_WAR = "vp_at_war"


class Instant(StrEnum):
    """Happens once: when an Event is drafted, or when any other card is activated."""

    GAIN = "gain"
    GAIN_AT_PEACE = "gain_at_peace"
    GAIN_AT_WAR = "gain_at_war"
    GAIN_PER_PLANET = "gain_per_planet"
    GAIN_PER_TECH = "gain_per_tech"
    GAIN_IF_POOREST = "gain_if_poorest"
    OTHERS_GAIN = "others_gain"
    OTHERS_LOSE = "others_lose"
    FAME = "fame"
    SURVEY = "survey"
    GRANT = "grant"
    PURGE = "purge"
    AMNESTY = "amnesty"
    ARMISTICE = "armistice"
    STEAL = "steal"
    LOSE = "lose"
    SABOTAGE = "sabotage"
    REVOLT = "revolt"


HOSTILE = frozenset({Instant.STEAL, Instant.LOSE, Instant.SABOTAGE, Instant.REVOLT})
"""These hit an Espionage's victim. On any other card, its owner chooses whom."""

_WORDING: dict[StrEnum, str] = {
    Lasting.INCOME: "{plus}${n} income",
    Lasting.PEACE_INCOME: "{plus}${n} income while at peace",
    Lasting.WAR_INCOME: "{plus}${n} income while at war",
    Lasting.ATTACK: "{plus}{n} when invading",
    Lasting.FORTIFY: "{plus}{n} Defense on every planet",
    Lasting.ASSIST: "{plus}{n} when helping in an invasion",
    Lasting.COLONIZE: "planets cost ${n} {less}",
    Lasting.RESEARCH: "technologies cost ${n} {less}",
    Lasting.SPYCRAFT: "Espionage costs ${n} {less}",
    Lasting.COUNTERSPY: "Espionage against you costs ${n} {more}",
    Lasting.REBATE: "pay ${n} {less} of your bid for first pick",
    Lasting.UNDERDOG: "gain ${n} when you pick last",
    Lasting.BROKER: "gain ${n} on your first deal each round",
    Lasting.LOBBY: "gain ${n} when your edict passes",
    Lasting.PLUNDER: "take ${n} from the loser when you capture a planet",
    Lasting.SALVAGE: "gain ${n} when you repel an invasion",
    Lasting.VP_PER_PLANETS: "1 VP per {n} active planets",
    Lasting.VP_PER_TECHS: "1 VP per {n} active technologies",
    Lasting.VP_PER_RESOURCES: "1 VP per {n} different resources of your own",
    Lasting.VP_PER_CASH: "1 more VP per ${n} at the end",
    Lasting.VP_AT_PEACE: "{plus}{n} VP if at peace at the end",
    Lasting.VP_AT_WAR: "{plus}{n} VP if at war at the end",
    Instant.GAIN: "gain ${n}",
    Instant.GAIN_AT_PEACE: "gain ${n} if you are not at war",
    Instant.GAIN_AT_WAR: "gain ${n} if you are at war",
    Instant.GAIN_PER_PLANET: "gain ${n} per active planet",
    Instant.GAIN_PER_TECH: "gain ${n} per active technology",
    Instant.GAIN_IF_POOREST: "gain ${n} if nobody has less money",
    Instant.OTHERS_GAIN: "everyone else gains ${n}",
    Instant.OTHERS_LOSE: "everyone else loses ${n}",
    Instant.FAME: "gain {n} VP",
    Instant.SURVEY: "take the next planet in the deck, inactive",
    Instant.GRANT: "activate one of your planets or technologies for free",
    Instant.PURGE: "discard an Espionage that is hurting you",
    Instant.AMNESTY: "your penalties are lifted",
    Instant.ARMISTICE: "all your wars end",
    Instant.STEAL: "take ${n} from {victim}",
    Instant.LOSE: "{victim} loses ${n}",
    Instant.SABOTAGE: "deactivate a technology of {victim}",
    Instant.REVOLT: "deactivate a planet of {victim}, not a Homeworld",
}

_CELL = re.compile(r"([a-z_ ]*[a-z]):? ?(?:([-+]?)\$?([0-9]{1,9})(?:\.0{1,2})?)?")

K = TypeVar("K", bound=StrEnum)


class Effect(BaseModel, Generic[K], frozen=True):
    """Written in a pack as a kind and an amount, such as `income 1`."""

    kind: K
    amount: int = Field(default=1, ge=-20, le=20)

    @model_validator(mode="before")
    @classmethod
    def _from_cell(cls, cell: Any) -> Any:
        if not isinstance(cell, str):
            return cell
        found = _CELL.fullmatch(cell.casefold().replace("\N{MINUS SIGN}", "-"))
        if not found:
            raise ValueError(f"“{cell}” should be an effect and a whole number, with semicolons between effects")
        kind = found[1].replace(" ", "_")
        kinds = list(cls.__pydantic_generic_metadata__["args"][0])
        if kind in _WORDING and kind not in kinds:
            raise ValueError(f"{kind} belongs in the {'lasting' if kind in list(Lasting) else 'instant'} column")
        if kind not in kinds:
            raise ValueError(f"“{kind}” is not an effect{did_you_mean(kind, kinds)}")
        return {"kind": kind, "amount": int(found[2] + found[3]) if found[3] else 1}

    @model_validator(mode="after")
    def _has_a_meaningful_amount(self) -> "Effect[K]":
        signed = "{plus}" in _WORDING[self.kind] or "{less}" in _WORDING[self.kind]
        if self.amount == 0 or (self.amount < 0 and not signed):
            raise ValueError(f"{self.kind} cannot have an amount of {self.amount}")
        return self

    def __str__(self) -> str:
        return f"{self.kind} {self.amount}" if "{n}" in _WORDING[self.kind] or self.amount != 1 else self.kind.value

    def wording(self, victim: str = "a rival") -> str:
        plus, less, more = ("+", "less", "more") if self.amount > 0 else ("-", "more", "less")
        return _WORDING[self.kind].format(n=abs(self.amount), plus=plus, less=less, more=more, victim=victim)
