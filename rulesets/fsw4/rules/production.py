"""Building at Fortresses and Hives."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.rows import CRUISER, FORTRESS, HIVE, LOADED
from rulesets.fsw4.pieces import Piece
from rulesets.fsw4.rules.income import funds, spend, yards
from rulesets.fsw4.rules.position import Position, named, unit_option
from rulesets.fsw4.rules.survey import Survey
from rulesets.kernel import Action, Amounts, Choice, Field, Guide, Option, Refusal, Values, read, silhouettes


def build(position: Position) -> Action | None:
    spare = position.spare()
    menus = {yard: _for_sale(position, yard, spare) for yard in yards(position)}
    open_yards = [_yard_option(position, yard) for yard in menus if menus[yard].offered()]
    if not open_yards:
        return None

    def form(values: Values) -> Iterator[Field]:
        yield Choice("yard", "Build at", [*open_yards, *_closed_yards(position, menus)], word="at", infer=True)
        yield menus[read.choice(values, "yard")]
        if len(berths := _berths(position, values)) > 1:
            yield Choice("area", "Ships appear in", [position.place_option(area) for area in berths], word="in")
        elif berths:
            yield Choice("area", "Ships appear in", [position.place_option(berths[0])], word="in", optional=True)

    def check(values: Values) -> None:
        _Purchase.of(position, values).check(spare)

    def likely(values: Values) -> Values:
        berths = _berths(position, values) if read.optional_amounts(values, "units") else []
        return {"area": Survey(position, ()).best_berth(berths)} if berths else {}

    def total(values: Values) -> str:
        yard, units = read.optional_choice(values, "yard"), read.optional_amounts(values, "units")
        if yard is None:
            return ""
        cost, money = sum(position.unit(unit).cost * count for unit, count in units.items()), funds(position, yard)
        balance = f"${money - cost} left" if cost <= money else f"${cost - money} too much"
        return f"Cost ${cost} of your ${money}: {balance}"

    return Action(
        "build",
        "Build",
        form,
        do=lambda values: _Purchase.of(position, values).deliver(),
        check=check,
        summary=lambda values: _Purchase.of(position, values).wording(),
        aliases=("buy",),
        weight=3,
        example=_example(position, open_yards[0].value, menus[open_yards[0].value]),
        guide=Guide(fill=likely, total=total),
        review=True,
    )


def _example(position: Position, yard: str, for_sale: Amounts) -> str:
    """The best troops that the yard can afford, or else its cheapest ship."""
    troops = [option for option in for_sale.offered() if position.unit(option.value).kind == "surface"]
    if troops:
        best = max(troops, key=lambda option: position.unit(option.value).die)
        return f"build at {yard} {named({best.value: min(2, best.limit)})}"
    ships = [option.value for option in for_sale.offered() if position.unit(option.value).kind == "ship"]
    if not ships:
        return ""
    cheapest = min(ships, key=lambda ship: position.unit(ship).cost)
    return f"build at {yard} 1 {cheapest} in {position.clear(position.chart.systems[yard].borders)[0]}"


@dataclass(frozen=True)
class _Purchase:
    position: Position
    yard: str
    units: Counter[str]
    area: str

    @classmethod
    def of(cls, position: Position, values: Values) -> Self:
        area = read.optional_choice(values, "area") or next(iter(_berths(position, values)), "")
        return cls(position, read.choice(values, "yard"), Counter(read.amounts(values, "units")), area)

    @property
    def cost(self) -> int:
        return sum(self.position.unit(unit).cost for unit in self.units.elements())

    def check(self, spare: dict[str, int]) -> None:
        if self.cost > (money := funds(self.position, self.yard)):
            raise Refusal(f"That costs ${self.cost}, and {self.yard} has ${money} to spend.")
        for unit in (CRUISER, FORTRESS):
            if self.units[LOADED] and self.units[unit] + self.units[LOADED] > spare[unit]:
                raise Refusal(f"That needs more {unit} pieces than the {spare[unit]} you have left.")
        if self.units[FORTRESS] and not self.area:
            raise Refusal(f"Each Fortress needs an empty Cruiser in one area beside {self.yard}.")

    def deliver(self) -> None:
        position, board = self.position, self.position.board
        spend(position, self.yard, self.cost)
        for unit in self.units.elements():
            if unit != FORTRESS:
                place = self.area if position.unit(unit).kind == "ship" else self.yard
                board.add(place, [Piece(position.faction, unit, fresh=True)])
        carriers = [piece for piece in position.mine(self.area) if piece.unit == CRUISER][: self.units[FORTRESS]]
        board.mark(self.area, carriers, [piece._replace(unit=LOADED) for piece in carriers])

    def wording(self) -> str:
        launched = f", ships in {self.area}" if self.area else ""
        return f"Build {named(self.units)} at {self.yard} for ${self.cost}{launched}"


def _yard_option(position: Position, yard: str) -> Option:
    icon = silhouettes.HIVE if position.faction is Faction.ALIENS else silhouettes.FORTRESS
    return Option(yard, yard, f"${funds(position, yard)} to spend", icon=icon, ref=position.chart.refs[yard])


def _closed_yards(position: Position, menus: dict[str, Amounts]) -> Iterator[Option]:
    for system in filter(position.mine, position.chart.systems):
        if system not in menus:
            yield Option(system, system, barred=f"{system} has no Fortress or Hive that stood when this turn began.")
        elif not menus[system].offered():
            reason = f"{system} has ${funds(position, system)} to spend, and you have no piece left that it can buy."
            yield Option(system, system, barred=reason)


def _for_sale(position: Position, yard: str, spare: dict[str, int]) -> Amounts:
    money, berths = funds(position, yard), position.clear(position.chart.systems[yard].borders)
    spare = {**spare, LOADED: min(spare[CRUISER], spare[FORTRESS])}
    options = []
    for unit in position.game.pack.unit.values():
        if not unit.built_by(position.faction) or unit.name == HIVE:
            continue
        most = min(spare[unit.name], money // unit.cost)
        barred = ""
        if not spare[unit.name]:
            barred = f"You have no piece left for a {unit.name}."
        elif unit.kind != "surface" and not berths:
            barred = f"{yard} is blockaded, so it can build only surface units."
        elif unit.name == FORTRESS and not _has_carrier(position, berths, spare):
            barred = f"A Fortress needs an empty Cruiser beside {yard}."
        elif money < unit.cost:
            barred = f"A {unit.name} costs ${unit.cost}, and {yard} has ${money}."
        detail = f"${unit.cost}, d{unit.die}, {spare[unit.name]} left"
        if unit.name == FORTRESS:
            detail += ". Goes aboard a Cruiser"
        options.append(replace(unit_option(unit, most, detail), barred=barred))
    return Amounts("units", f"Units, for up to ${money}", options)


def _has_carrier(position: Position, berths: list[str], spare: dict[str, int]) -> bool:
    """Whether a new Fortress could have a Cruiser: one built with it, or one that waits beside the yard."""
    return bool(spare[CRUISER]) or any(_empty_carriers(position, area) for area in berths)


def _empty_carriers(position: Position, area: str) -> int:
    return sum(piece.unit == CRUISER for piece in position.mine(area))


def _berths(position: Position, values: Values) -> list[str]:
    """Where an order's ships could appear. Nowhere, if it has none."""
    units: Counter[str] = Counter(read.amounts(values, "units"))
    if all(position.unit(unit).kind == "surface" for unit in units):
        return []
    areas = position.clear(position.chart.systems[read.choice(values, "yard")].borders)
    return [area for area in areas if _empty_carriers(position, area) + units[CRUISER] >= units[FORTRESS]]


def found_hive(position: Position) -> Action | None:
    if position.faction is not Faction.ALIENS or not position.spare()[HIVE]:
        return None
    board, cost = position.board, position.unit(HIVE).cost
    connected = {board.purse_of[yard] for yard in yards(position) if funds(position, yard) >= cost}
    sites = [
        position.place_option(system)
        for system, purse in board.purse_of.items()
        if purse in connected and position.mine(system) and all(piece.unit != HIVE for piece in position.mine(system))
    ]
    if not sites:
        return None

    def do(values: Values) -> None:
        system = read.choice(values, "system")
        spend(position, system, cost)
        board.add(system, [Piece(position.faction, HIVE, fresh=True)])

    return Action(
        "hive",
        "Buy a Hive",
        [Choice("system", "On", sites, word="at")],
        do=do,
        summary=lambda values: f"Build a Hive at {read.choice(values, 'system')} for ${cost}",
        aliases=("build hive", "buy hive"),
        example=f"hive at {sites[0].label}",
    )
