"""The state of a game of FSW4-AD."""

from functools import cache, cached_property
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, Field

from rulesets.fsw4.content import insignia, seating
from rulesets.fsw4.content.factions import HUMANS, IDEOLOGIES, Faction
from rulesets.fsw4.content.pack import Fsw4Pack
from rulesets.fsw4.content.star_map import Chart
from rulesets.fsw4.pieces import Board
from rulesets.kernel import SEALED, Game, Icon, Move, Options, Seat

Sides = Literal["off", "attack", "defence", "both"]
_EVERYONE = frozenset(Faction)


@cache
def _alien_side(ideology: str) -> frozenset[Faction]:
    return frozenset((Faction.ALIENS, *IDEOLOGIES.get(ideology, ())))


def _sides(ideology: str) -> tuple[list[Faction], list[Faction]]:
    backed = IDEOLOGIES.get(ideology, ())
    return [Faction.ALIENS, *backed], [faction for faction in HUMANS if faction not in backed]


@cache
def _commanders(roles: tuple[str, ...], ideology: str) -> dict[Faction, Seat]:
    """Until the Aliens have backed an ideology, every human faction counts as the Imperials' own."""
    if not ideology:
        aliens, imperials = seating.teams(roles)
        return {Faction.ALIENS: aliens[0]} | dict.fromkeys(HUMANS, imperials[0])
    aliens_own, imperials_own = _sides(ideology)
    return seating.commanders(roles, 0, aliens_own) | seating.commanders(roles, 1, imperials_own)


class Fsw4Options(Options, frozen=True):
    map: Literal["standard", "small"] = Field(
        default="standard", title="Map", description="The small map, with 5 rounds, fits an evening"
    )
    rounds: Literal[2, 3, 4, 5, 6, 7, 8, 10, 12] = Field(
        default=8, title="Rounds", description="The game ends sooner if a side holds two thirds of the systems"
    )
    banking: bool = Field(default=False, title="Banking", description="Unspent income is kept at a Fortress or Hive")
    unlimited_transport: bool = Field(
        default=False, title="Unlimited transport", description="One ship conveys any number of surface units"
    )
    retreat_anywhere: bool = Field(
        default=False, title="Retreat anywhere", description="Defenders may retreat to any area free of enemies"
    )
    rolled_casualties: bool = Field(
        default=False, title="Only rollers die", description="Casualties must come from the units that rolled"
    )
    unlimited_mutation: bool = Field(
        default=False, title="Unlimited mutation", description="An Alien piece may mutate any number of times a turn"
    )
    tactical: Sides = Field(default="off", title="Tactical bonus", description="Dice get +1 to +5, by their size")
    psychic: Sides = Field(
        default="off", title="Psychic bonus", description="Each die is thrown twice; the best counts"
    )
    production_bonuses: bool = Field(
        default=False, title="Production bonuses", description="Marked systems yield 1 or 2 more"
    )
    leaders: bool = Field(default=False, title="Leaders", description="Each faction has one, with one bonus")


class TriedDraft(NamedTuple):
    """Some draft orders, and what they came to on a board."""

    before: Board
    moves: list[Move]
    after: Board
    lines: list[str]

    def begins(self, draft: list[Move]) -> bool:
        return draft[: len(self.moves)] == self.moves


class TurnPlan(BaseModel):
    """Orders that were drafted ahead of a turn, and what each said then."""

    moves: list[Move] = []
    lines: list[str] = []

    def lapsed(self, kept: list[Move]) -> list[str]:
        """The lines of the orders that are not among those kept."""
        left, lines = list(kept), []
        for move, line in zip(self.moves, self.lines, strict=True):
            if left[:1] == [move]:
                left.pop(0)
            else:
                lines.append(line)
        return lines


class Fsw4(Game[Fsw4Pack]):
    """Side 0 is the Alien alliance, and side 1 the Imperial."""

    options: Fsw4Options
    ideology: str = ""
    order: list[Faction] = []
    board: Board = Board()
    drafts: Annotated[dict[Seat, list[Move]], SEALED] = {}
    plans: Annotated[dict[Seat, dict[Faction, TurnPlan]], SEALED] = {}
    shown_drafts: Annotated[dict[Seat, list[str]], SEALED] = {}
    """The lines that each seat last showed its allies."""

    @cached_property
    def last_sketch(self) -> list[TriedDraft]:
        """Not stored. It saves trying all of a draft's orders again."""
        return []

    def inherit(self, original: Self) -> None:
        self.last_sketch[:] = original.last_sketch

    @property
    def chart(self) -> Chart:
        return self.pack.charts[self.options.map]

    @property
    def sides(self) -> tuple[list[Faction], list[Faction]]:
        return _sides(self.ideology)

    def side_of(self, faction: Faction) -> int:
        return 0 if faction in _alien_side(self.ideology) else 1

    def allies(self, faction: Faction) -> frozenset[Faction]:
        """The faction's whole side."""
        aliens = _alien_side(self.ideology)
        return aliens if faction in aliens else _EVERYONE - aliens

    def emblem(self, faction: Faction) -> Icon:
        return insignia.emblem(faction, self.ideology)

    def colour(self, faction: Faction) -> str:
        return insignia.colour(faction, self.ideology)

    def marked(self, faction: Faction) -> str:
        """Markup for a faction's emblem and then its name."""
        return f"{self.emblem(faction).inline('')} {faction.label}"

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(self.lobby_roles) or ("",) * self.seat_count

    def side_at(self, seat: Seat) -> int:
        return 0 if seat in seating.teams(self.roles)[0] else 1

    def team(self, side: int) -> list[Seat]:
        """Those still playing on a side."""
        return [seat for seat in seating.teams(self.roles)[side] if seat not in self.conceded]

    def commander(self, faction: Faction) -> Seat:
        seat = _commanders(self.roles, self.ideology)[faction]
        if seat in self.conceded and (heirs := self.team(self.side_of(faction))):
            return heirs[0]
        return seat

    def factions_of(self, seat: Seat) -> list[Faction]:
        if not self.ideology:
            return []
        return [faction for faction in self.sides[self.side_at(seat)] if self.commander(faction) == seat]
