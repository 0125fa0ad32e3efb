"""Who is short of what, and who has it to spare."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.kernel import Box, Disc, Ref, Seat, draw, icons, theme, who
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.display import cubes, pages
from rulesets.sidereal.phases.economy import all_inputs
from rulesets.sidereal.rules.exchange import stock
from rulesets.sidereal.state import Sidereal

_COLUMNS = (*goods.SMALL, *goods.LARGE, "U", goods.SHIP)
_WILD_FOR = {code: size[-1] for size in (goods.SMALL, goods.LARGE) for code in size}
_NAME = 84
_CELL_HEIGHT = 21
_SPARE = theme.tint(theme.AVAILABLE, 0.2)
_SHORT = theme.tint(theme.TROUBLE, 0.1)


@dataclass(frozen=True)
class Balance:
    """What a player would have over, and would lack, in running every converter. Donations are always spare."""

    spare: Counter[str]
    short: Counter[str]

    @classmethod
    def of(cls, game: Sidereal, seat: Seat) -> "Balance":
        player = game.players[seat]
        wanted = all_inputs(game, seat)
        of_any_colour = {code: wanted.pop(code, 0) for code in goods.ANY}
        spare, short = Counter(player.goods) - wanted, wanted - Counter(player.goods)
        for code, count in of_any_colour.items():
            for _ in range(count):
                if paid := goods.payment(spare, {code: 1}):
                    spare -= paid
                else:
                    short[goods.ANY[code][-1]] += 1
        return cls(spare + Counter(player.donations), short)

    def wants(self, code: str) -> bool:
        """A wild cube answers a shortage of any colour of its size, and any colour a shortage of wild cubes."""
        return any(code in (lacked, _WILD_FOR.get(lacked)) or lacked == _WILD_FOR.get(code) for lacked in self.short)


def lines(game: Sidereal) -> list[str]:
    if not game.full:
        return [f"{who(seat)} has {goods.shown(game.players[seat].goods)} free" for seat in game.seats]
    return [line(game, seat) for seat in game.seats]


def line(game: Sidereal, seat: Seat) -> str:
    balance = Balance.of(game, seat)
    return f"{who(seat)} can spare {goods.shown(balance.spare)}, and is short of {goods.shown(balance.short)}"


def panel(game: Sidereal, viewer: Seat | None) -> draw.Part:
    """The viewer comes first."""
    if not game.full:
        return _ships(game)
    chart = _Chart(game, viewer)
    rows = [chart.balance(seat) for seat in game.seats if seat != viewer]
    if viewer is not None:
        rows.insert(0, _band([chart.counts("You hold", stock(game, viewer)), chart.balance(viewer)]))
    return chart.panel("Have / need", rows, game.seats)


def panel_after(game: Sidereal, after: Sidereal, viewer: Seat, parties: Sequence[Seat], others: bool) -> draw.Part:
    """The parties to a deal as it would leave them, and with `others` everyone else, who might take it."""
    chart = _Chart(after, viewer)
    rows = []
    for seat in sorted(parties, key=lambda seat: seat != viewer):
        now, then = stock(game, seat), stock(after, seat)
        rows.append(
            _band([chart.balance(seat), chart.counts("Holds now", now, quiet=True), chart.counts("After", then, now)])
        )
    onlookers = [seat for seat in game.seats if others and seat not in parties]
    rows += [_Chart(game, viewer, chart.codes).balance(seat) for seat in onlookers]
    return chart.panel("After the deal", rows, [*parties, *onlookers])


class _Chart:
    def __init__(self, game: Sidereal, viewer: Seat | None, codes: Sequence[str] = ()) -> None:
        self.game = game
        self.viewer = viewer
        self.balances = [Balance.of(game, seat) for seat in game.seats]
        wilds = {code for seat in game.seats for code in stock(game, seat) + self.balances[seat].short}
        self.codes = codes or [code for code in _COLUMNS if code in wilds or code not in _WILD_FOR.values()]
        self.step = (draw.INNER - _NAME) / len(self.codes)

    def panel(self, title: str, rows: Sequence[draw.Part], seats: Sequence[Seat]) -> draw.Part:
        heads = [draw.stamp(art.GOODS[code], 16).standing_for(Ref("good", code)) for code in self.codes]
        heading = self._row(draw.caption(title, _NAME), heads)
        body = draw.column([heading, *rows], 3)
        return draw.panel("", draw.column([body, *self._extras(seats), self._key()], 6))

    def balance(self, seat: Seat) -> draw.Part:
        cells = [self._cell(seat, code) for code in self.codes]
        return self._row(pages.name_of(seat, _NAME - 3), cells).standing_for(Ref("seat", str(seat)))

    def counts(
        self, label: str, held: Counter[str], before: Counter[str] | None = None, *, quiet: bool = False
    ) -> draw.Part:
        def figure(code: str) -> draw.Part:
            colour = theme.TEXT if held[code] and not quiet else theme.QUIET
            if before is None:
                return draw.text(str(held[code]), 13, colour, 600 if quiet else 700)
            if held[code] == before[code]:
                return draw.text(str(held[code]), 13, theme.QUIET, 600)
            return draw.badge(str(held[code]), 8, theme.GOOD if held[code] > before[code] else theme.GOLD)

        return self._row(draw.text(label, 12, theme.QUIET, 600), [figure(code) for code in self.codes])

    def _row(self, head: draw.Part, cells: Sequence[draw.Part]) -> draw.Part:
        return draw.row([draw.slot(head, _NAME, align="left"), *(draw.slot(cell, self.step) for cell in cells)])

    def _cell(self, seat: Seat, code: str) -> draw.Part:
        balance, width = self.balances[seat], self.step - 4
        if short := balance.short[code]:
            return _box(width, _SHORT, theme.TROUBLE, f"\N{MINUS SIGN}{short}", theme.TROUBLE)
        if not (spare := balance.spare[code]):
            return draw.Part([Disc((1, _CELL_HEIGHT / 2), 1.2, theme.tint(theme.QUIET, 0.45))], 2, _CELL_HEIGHT)
        if self.viewer is not None and seat != self.viewer and self.balances[self.viewer].wants(code):
            return _box(width, theme.AVAILABLE, None, f"+{spare}", theme.GROUND)
        return _box(width, _SPARE, None, f"+{spare}", theme.TEXT)

    def _extras(self, seats: Sequence[Seat]) -> list[draw.Part]:
        """Donations, tokens and regret, which few players have."""
        players = [(seat, self.game.players[seat]) for seat in seats]
        extras = [
            draw.row(
                [
                    pages.name_of(seat, _NAME - 3, 11),
                    pages.note("must give away", cubes.DONATION),
                    cubes.donation(cubes.purse(player.donations, 200, cubes.SMALL)),
                ],
                4,
            )
            for seat, player in players
            if player.donations
        ]
        for token in goods.TOKENS:
            label = f"{art.GOODS[token].inline('')} {token.capitalize()}"
            extras.append(_tally(label, {seat: player.goods.get(token, 0) for seat, player in players}))
        return [*extras, _tally("Regret", {seat: player.regret for seat, player in players})]

    def _key(self) -> draw.Part:
        entries = [(_swatch(_SPARE), "Spare after converters")]
        if self.viewer is not None:
            entries.append((_swatch(theme.AVAILABLE), "Spare, and you need it"))
        return draw.legend([*entries, (_swatch(_SHORT, theme.TROUBLE), "Short")])


def _box(width: float, fill: str, outline: str | None, figure: str, ink: str) -> draw.Part:
    backing = draw.Part([Box((0, 0), (width, _CELL_HEIGHT), fill, outline, 5, 1.3)], width, _CELL_HEIGHT)
    return draw.layered(backing, draw.text(figure, 13.5, ink, 700, width=width - 1, align="centre"))


def _swatch(fill: str, outline: str | None = None) -> draw.Part:
    return draw.Part([Box((0, 0), (14, 10), fill, outline, 3, 1.2)], 14, 10)


def _band(rows: Sequence[draw.Part]) -> draw.Part:
    body = draw.column(rows, 2)
    backing = Box((-5, 0), (body.width + 10, body.height + 6), theme.RAISED, radius=6)
    return draw.Part([backing, body.at(0, 3)], body.width, body.height + 6)


def _tally(label: str, counts: dict[Seat, int]) -> draw.Part:
    held = [
        draw.text(f"{icons.emblem_of(seat).inline()} {count}", 12, weight=700)
        for seat, count in counts.items()
        if count
    ]
    if not held:
        return draw.space()
    return draw.row([draw.slot(pages.note(label), _NAME, align="left"), draw.flow(held, draw.INNER - _NAME, (9, 2))])


def _ships(game: Sidereal) -> draw.Part:
    """With a real box, ships and regret are all that the bot knows of."""
    fleets = [
        draw.slot(
            draw.row([pages.name_of(seat, 80), cubes.counted(goods.SHIP, game.ships(seat))], 3), 118, align="left"
        ).standing_for(Ref("seat", str(seat)))
        for seat in game.seats
    ]
    regret = _tally("Regret", {seat: game.players[seat].regret for seat in game.seats})
    return draw.panel("Free ships", draw.column([draw.flow(fleets, draw.INNER, (10, 4)), regret], 6))
