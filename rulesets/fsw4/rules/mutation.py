"""The Aliens' mutations."""

from collections.abc import Iterator

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.rows import HIVE, SCORPION, SERPENT
from rulesets.fsw4.pieces import Piece
from rulesets.fsw4.rules.income import funds, spend
from rulesets.fsw4.rules.position import Position
from rulesets.kernel import Action, Choice, Field, Option, Values

_FORMS = (SCORPION, SERPENT, HIVE)
_COSTS = {(SCORPION, HIVE): 2, (SCORPION, SERPENT): 1, (HIVE, SCORPION): 0, (HIVE, SERPENT): 0, (SERPENT, SCORPION): 0}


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
        yield Choice("unit", "Which", [Option(unit, unit) for place, unit in outcomes if place == values["place"]])
        yield outcomes[values["place"], values["unit"]]
        if (ends := _destinations(position, values["place"], values["unit"], values["into"])) != [values["place"]]:
            yield Choice("end", "It goes to", [position.place_option(end) for end in ends], word="in")

    def warn(values: Values) -> str:
        last = values["unit"] == HIVE and board.in_play(position.faction)[HIVE] == 1
        return "That is your last Hive. Without one you cannot build until you mutate another." * last

    def do(values: Values) -> None:
        place, end = values["place"], values.get("end") or values["place"]
        spend(position, place, _COSTS[values["unit"], values["into"]])
        board.remove(place, [able[place, values["unit"]]])
        board.add(end, [Piece(position.faction, values["into"], fresh=True)])
        board.lead(position.faction, place, end)

    def summary(values: Values) -> str:
        cost = _COSTS[values["unit"], values["into"]]
        end = f" in {values['end']}" if "end" in values else ""
        return f"Mutate a {values['unit']} at {values['place']} to a {values['into']}{end}" + f" for ${cost}" * bool(
            cost
        )

    return Action("mutate", "Mutate", form, do=do, warn=warn, summary=summary)


def _outcomes(position: Position, place: str, unit: str, spare: dict[str, int]) -> Choice:
    options = []
    for into in (form for form in _FORMS if form != unit):
        cost, barred = _COSTS.get((unit, into)), ""
        if cost is None:
            barred = f"A {unit} cannot become a {into}."
        elif not spare[into]:
            barred = f"You have no piece left for a {into}."
        elif cost > funds(position, place):
            barred = f"That costs ${cost}, and {place} has ${funds(position, place)} to spend."
        elif not _destinations(position, place, unit, into):
            barred = f"There is no room for a {into} at or beside {place}."
        options.append(Option(into, into, f"${cost}" if cost else "Free", barred=barred))
    return Choice("into", "Becomes", options, word="to")


def _destinations(position: Position, place: str, unit: str, into: str) -> list[str]:
    if into == SERPENT:
        return position.clear(position.chart.systems[place].borders)
    if unit == SERPENT:
        return [system for system in position.chart.bordering[place] if position.open_to_me(system)]
    return [] if into == HIVE and any(piece.unit == HIVE for piece in position.mine(place)) else [place]
