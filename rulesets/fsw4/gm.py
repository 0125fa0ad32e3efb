"""What the GM can change in FSW4-AD."""

from functools import partial

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.rows import CRUISER, FORTRESS, HIVE, LOADED
from rulesets.fsw4.phases.turn import GiveOrders
from rulesets.fsw4.pieces import Leader, Piece, Power
from rulesets.fsw4.rules import income
from rulesets.fsw4.rules.position import Position
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Count, Flag, Option, Place, Seat, Stock


def counts(game: Fsw4, seat: Seat) -> list[Count]:
    """The money at each Fortress or Hive: to spend now for the faction on the move, and banked for the others."""
    if not game.round:
        return []
    board, found = game.board, []

    def fund(yard: str, amount: int) -> None:
        if yard not in board.purse_of:
            board.purse_of[yard] = len(board.purses)
            board.purses.append(0)
        board.purses[board.purse_of[yard]] = amount

    def bank(yard: str, amount: int) -> None:
        board.banked = {place: kept for place, kept in {**board.banked, yard: amount}.items() if kept}

    for faction in game.factions_of(seat):
        position = Position(game, board, faction)
        for yard in dict.fromkeys(income.yards(position)):
            if game.phase == faction:
                found.append(Count(f"money at {yard}", income.funds(position, yard), partial(fund, yard), high=999))
            else:
                found.append(Count(f"banked at {yard}", board.banked.get(yard, 0), partial(bank, yard), high=999))
    return found


def stocks(game: Fsw4) -> list[Stock]:
    pieces = {
        f"{faction.label} {unit.name}": Piece(faction, unit.name)
        for faction in Faction
        for unit in game.pack.unit.values()
        if unit.built_by(faction)
    }

    def spare(thing: str) -> int:
        piece = pieces[thing]
        left = Position(game, game.board, piece.faction).spare()
        return min(left[CRUISER], left[FORTRESS]) if piece.unit == LOADED else left[piece.unit]

    supply = Place("the supply", spare, lambda _: None, lambda _: None, refuses=lambda thing, count: _busy(game))
    places = [_on_map(game, name, pieces) for name in (*game.chart.areas, *game.chart.systems)]
    return [Stock("pieces", list(pieces), [supply, *places])]


def _busy(game: Fsw4) -> str:
    if not game.round:
        return "Pieces can be moved once everyone has deployed. Until then, use /gm act-as."
    if game.board.attack:
        return "A battle is being fought. Move pieces afterwards, or use /gm rewind."
    return ""


def _on_map(game: Fsw4, place: str, pieces: dict[str, Piece]) -> Place:
    board = game.board

    def here(thing: str) -> list[Piece]:
        return [piece for piece in board.at(place) if piece.unmarked() == pieces[thing]]

    def remove(thing: str) -> None:
        faction = pieces[thing].faction
        piece = here(thing)[0]
        board.remove(place, [piece])
        if piece != piece.unmarked():
            game.announce(f"What that {piece.unit} did this turn is forgotten, so on the map it may move and act.")
        if not here(thing) and piece.unit in (FORTRESS, HIVE) and (banked := board.banked.get(place)):
            game.announce(f"The ${banked} banked at {place} does not go with it. /gm adjust can make that good.")
        leader = board.leaders.get(faction)
        if leader and leader.place == place and not board.at(place, faction):
            del board.leaders[faction]
            game.announce(f"The leader of the {faction.label} leaves the map. /gm set puts them back.")

    def refuses(thing: str, _: int) -> str:
        position = Position(game, board, pieces[thing].faction)
        if busy := _busy(game):
            return busy
        if (position.unit(pieces[thing].unit).kind == "ship") != (place in game.chart.areas):
            return "Ships go in areas, and everything else on systems."
        if position.enemies(place) or (place in game.chart.systems and not position.open_to_me(place)):
            return f"Another faction holds {place}. Move its pieces out first."
        return ""

    return Place(
        place, lambda thing: len(here(thing)), lambda thing: board.add(place, [pieces[thing]]), remove, refuses=refuses
    )


def flags(game: Fsw4) -> list[Flag]:
    if _busy(game):
        return []
    found = [
        Flag.switch("Production is open", turn.producing, partial(setattr, turn, "producing"))
        for turn in game.pending(GiveOrders)
    ]
    if game.options.leaders:
        for faction in Faction:
            found += _leader(game, faction)
    return found


def _leader(game: Fsw4, faction: Faction) -> list[Flag]:
    leaders, nowhere = game.board.leaders, "off the map"
    leader = leaders.get(faction, Leader(nowhere, Power.TACTICAL_DEFENCE))

    def change(changed: Leader) -> None:
        if faction not in leaders:
            game.announce(f"Their power is {changed.power}. /gm set changes it.")
        leaders[faction] = changed
        if changed.place == nowhere:
            del leaders[faction]

    places = dict.fromkeys((*(place for place, _ in game.board.everywhere(faction)), nowhere))
    where = Flag(
        f"{faction.label} leader's place",
        leader.place,
        [Option(place, place) for place in places],
        lambda place: change(leader._replace(place=place)),
    )
    power = Flag(
        f"{faction.label} leader's power",
        leader.power,
        [Option(power, power) for power in Power],
        lambda chosen: change(leader._replace(power=Power(chosen))),
    )
    return [where, power] if faction in leaders else [where]
