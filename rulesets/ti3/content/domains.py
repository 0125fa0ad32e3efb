"""The domain counters of Distant Suns."""

from enum import StrEnum
from typing import NamedTuple


class Find(StrEnum):
    PEACE = "Peaceful Annexation"
    WEALTH = "Natural Wealth"
    LOCALS = "Hostile Locals"
    BIOHAZARD = "Biohazard"
    RADIATION = "Radiation"
    INDUSTRY = "Industrial Society"
    TECHNOLOGY = "Technological Society"
    LAZAX = "Lazax Survivors"
    SETTLERS = "Settlers"
    WORMHOLE = "Wormhole Discovery"


class Domain(NamedTuple):
    find: Find
    copies: int
    text: str
    amount: int = 0
    wormhole: str = ""

    @property
    def name(self) -> str:
        return f"{self.find} {self.amount or self.wormhole}".strip()


_ALL = (
    Domain(Find.PEACE, 12, "Nothing happens."),
    Domain(Find.WEALTH, 5, "Whoever takes the planet gains 2 trade goods.", 2),
    Domain(Find.WEALTH, 4, "Whoever takes the planet gains 4 trade goods.", 4),
    Domain(Find.LOCALS, 5, "One neutral ground force fights each landing.", 1),
    Domain(Find.LOCALS, 2, "Two neutral ground forces fight each landing.", 2),
    Domain(Find.LOCALS, 1, "Three neutral ground forces fight each landing.", 3),
    Domain(Find.BIOHAZARD, 4, "The first ground force of each landing dies."),
    Domain(Find.RADIATION, 4, "The first landing is wiped out."),
    Domain(Find.INDUSTRY, 2, "The planet comes unexhausted, and may have a free space dock."),
    Domain(Find.TECHNOLOGY, 2, "Its taker gains a technology, which their left neighbour picks."),
    Domain(Find.LAZAX, 2, "Its taker has 3 more votes on every agenda."),
    Domain(
        Find.SETTLERS, 2, "The landing turns back. On 6+ the planet is yours with 2 ground forces, or else a rival's."
    ),
    Domain(Find.WORMHOLE, 1, "The system gains an alpha wormhole.", wormhole="alpha"),
    Domain(Find.WORMHOLE, 1, "The system gains a beta wormhole.", wormhole="beta"),
)
DOMAINS = {domain.name: domain for domain in _ALL}
