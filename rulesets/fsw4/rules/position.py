"""A board as one faction sees it: the real one, or a copy with draft orders on it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulesets.fsw4.content import insignia
from rulesets.fsw4.content.factions import OTHER_NAMES, Faction
from rulesets.fsw4.content.rows import CRUISER, LOADED, Unit
from rulesets.fsw4.pieces import Board, Piece, roster
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Amounts, Option, Ref, icons

LEADER = "Leader"
_ALIASES = {CRUISER: ("Carrier",), LOADED: ("Loaded",)}


def holder(game: Fsw4, board: Board, system: str) -> Faction | None:
    """Whoever garrisons a system, or else its home faction."""
    garrison = (piece.faction for piece in board.at(system) if not piece.origin)
    return next(garrison, game.chart.systems[system].home)


def faction_option(game: Fsw4, faction: Faction) -> Option:
    aliases = (OTHER_NAMES.get(faction, faction),)
    return Option(faction, faction.label, aliases=aliases, icon=game.emblem(faction), ref=Ref("faction", faction))


def unit_option(unit: Unit, limit: int, detail: str = "") -> Option:
    aliases = (unit.code, *_ALIASES.get(unit.name, ()))
    icon, ref = insignia.outline(unit), Ref("unit", unit.name)
    return Option(unit.name, unit.name, detail or f"d{unit.die}", aliases, limit=limit, icon=icon, ref=ref)


def occupants(board: Board, place: str) -> str:
    factions = dict.fromkeys(piece.faction for piece in board.at(place))
    forces = {faction: roster(piece.unit for piece in board.at(place, faction)) for faction in factions}
    return "; ".join(f"{faction.label}: {units}" for faction, units in forces.items())


@dataclass
class Position:
    game: Fsw4
    board: Board
    faction: Faction

    def __post_init__(self) -> None:
        self.chart, self._allies = self.game.chart, self.game.allies(self.faction)

    def unit(self, name: str) -> Unit:
        return self.game.pack.unit[name]

    def friendly(self, faction: Faction | None) -> bool:
        return faction in self._allies

    def mine(self, place: str) -> list[Piece]:
        faction = self.faction
        return [piece for piece in self.board.forces.get(place, ()) if piece.faction is faction]

    def manned(self, places: Iterable[str]) -> list[str]:
        """Those where the faction has a piece."""
        faction = self.faction
        own = {place for place, pieces in self.board.forces.items() for piece in pieces if piece.faction is faction}
        return [place for place in places if place in own]

    def enemies(self, place: str) -> list[Piece]:
        return [piece for piece in self.board.forces.get(place, ()) if piece.faction not in self._allies]

    def clear(self, areas: Iterable[str]) -> list[str]:
        return [area for area in areas if not self.enemies(area)]

    def open_to_me(self, system: str) -> bool:
        """Whether a system has no other faction's garrison."""
        return all(piece.faction is self.faction for piece in self.board.at(system))

    def spare(self) -> dict[str, int]:
        """Pieces left in the supply."""
        used = self.board.in_play(self.faction)
        return {unit: limit - used[unit] for unit, limit in self.chart.limits.items()}

    def place_option(self, place: str, barred: str = "") -> Option:
        facts = ["Attack."] if self.enemies(place) else []
        if system := self.chart.systems.get(place):
            facts.append(f"Worth {system.value}.")
        detail = " ".join((*facts, occupants(self.board, place) or "Empty"))
        pieces = self.enemies(place) or self.mine(place) or self.board.at(place)
        icon = self.game.emblem(pieces[0].faction) if pieces else None
        return Option(place, place, detail, barred=barred, icon=icon, ref=self.chart.refs[place])

    def force_field(self, place: str, pieces: Sequence[Piece], *, leader: bool = True) -> Amounts:
        counts = Counter(piece.unit for piece in pieces)
        options = [
            unit_option(self.unit(name), count, f"{count} here, d{self.unit(name).die}")
            for name, count in counts.items()
        ]
        mine = self.board.leaders.get(self.faction)
        if leader and mine and mine.place == place:
            options.append(Option(LEADER, LEADER, mine.power.capitalize(), icon=icons.CROWN))
        return Amounts("units", "Units", options, offer_all=True)


def chosen(pieces: Sequence[Piece], amounts: dict[str, int]) -> list[Piece]:
    """The first so many pieces of each unit."""
    taken = []
    for unit, count in amounts.items():
        taken += [piece for piece in pieces if piece.unit == unit][:count]
    return taken


def named(amounts: dict[str, int]) -> str:
    return roster(Counter(amounts).elements())
