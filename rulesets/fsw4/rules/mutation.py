"""The Aliens' mutations."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from rulesets.fsw4.content import insignia
from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.rows import HIVE, SCORPION, SERPENT
from rulesets.fsw4.pieces import Piece
from rulesets.fsw4.rules.income import funds, spend
from rulesets.fsw4.rules.position import Position
from rulesets.kernel import Action, Choice, Field, Option, Ref, Values, read

_FORMS = (SCORPION, SERPENT, HIVE)
COSTS = {(SCORPION, HIVE): 2, (SCORPION, SERPENT): 1, (HIVE, SCORPION): 0, (HIVE, SERPENT): 0, (SERPENT, SCORPION): 0}


class _Mutation(NamedTuple):
    place: str
    unit: str
    into: str
    end: str | None
    """Where the piece goes, if it does not stay in its place."""

    @classmethod
    def of(cls, values: Values) -> Self:
        return cls(
            read.choice(values, "place"),
            read.choice(values, "unit"),
            read.choice(values, "into"),
            read.optional_choice(values, "end"),
        )

    @property
    def cost(self) -> int:
        return COSTS[self.unit, self.into]

    def wording(self) -> str:
        text = f"Mutate a {self.unit} at {self.place} to a {self.into}"
        if self.end:
            text += f" in {self.end}"
        if self.cost:
            text += f" for ${self.cost}"
        return text


def mutate(position: Position) -> Action | None:
    if position.faction is not Faction.ALIENS:
        return None
    board, spare = position.board, position.spare()
    free = position.game.options.unlimited_mutation
    able = {
        (place, piece.unit): piece for place, piece in board.everywhere(position.faction) if free or not piece.fresh
    }
    outcomes = {(place, unit): _outcomes(position, place, unit, spare) for place, unit in able if unit in _FORMS}
    outcomes = {key: field for key, field in outcomes.items() if field.offered()}
    if not outcomes:
        return None

    def form(values: Values) -> Iterator[Field]:
        places = dict.fromkeys(place for place, _ in outcomes)
        yield Choice("place", "Where", [position.place_option(place) for place in places], word="at", infer=True)
        place = read.choice(values, "place")
        yield Choice("unit", "Which", [_form_option(position, unit) for where, unit in outcomes if where == place])
        unit = read.choice(values, "unit")
        yield outcomes[place, unit]
        ends = _destinations(position, place, unit, read.choice(values, "into"))
        if ends != [place]:
            yield Choice("end", "It goes to", [position.place_option(end) for end in ends], word="in")

    def warn(values: Values) -> str:
        if read.choice(values, "unit") == HIVE and board.in_play(position.faction)[HIVE] == 1:
            return "That is your last Hive. Without one you cannot build until you mutate another."
        return ""

    def do(values: Values) -> None:
        mutation = _Mutation.of(values)
        place, end = mutation.place, mutation.end or mutation.place
        spend(position, place, mutation.cost)
        board.remove(place, [able[place, mutation.unit]])
        board.add(end, [Piece(position.faction, mutation.into, fresh=True)])
        board.lead(position.faction, place, end)

    return Action("mutate", "Mutate", form, do=do, warn=warn, summary=lambda values: _Mutation.of(values).wording())


def _form_option(position: Position, unit: str, detail: str = "", barred: str = "") -> Option:
    return Option(unit, unit, detail, barred=barred, icon=insignia.outline(position.unit(unit)), ref=Ref("unit", unit))


def _outcomes(position: Position, place: str, unit: str, spare: dict[str, int]) -> Choice:
    options = []
    for into in (form for form in _FORMS if form != unit):
        cost, barred = COSTS.get((unit, into)), ""
        if cost is None:
            barred = f"A {unit} cannot become a {into}."
        elif not spare[into]:
            barred = f"You have no piece left for a {into}."
        elif cost > funds(position, place):
            barred = f"That costs ${cost}, and {place} has ${funds(position, place)} to spend."
        elif not _destinations(position, place, unit, into):
            barred = f"There is no room for a {into} at or beside {place}."
        options.append(_form_option(position, into, f"${cost}" if cost else "Free", barred))
    return Choice("into", "Becomes", options, word="to")


def _destinations(position: Position, place: str, unit: str, into: str) -> list[str]:
    if into == SERPENT:
        return position.clear(position.chart.systems[place].borders)
    if unit == SERPENT:
        return [system for system in position.chart.bordering[place] if position.open_to_me(system)]
    if into == HIVE and any(piece.unit == HIVE for piece in position.mine(place)):
        return []
    return [place]
