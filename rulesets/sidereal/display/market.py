"""Who is short of what, and who has it to spare."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.kernel import Box, Disc, Ref, Seat, draw, icons, theme, who
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.display import cubes, pages
from rulesets.sidereal.rules.exchange import stock
from rulesets.sidereal.rules.factions import zeth
from rulesets.sidereal.rules.production import all_inputs, total
from rulesets.sidereal.state import Sidereal

_COLUMNS = (*goods.SMALL, *goods.LARGE, "U", goods.SHIP)
_WILD_FOR = {code: size[-1] for size in (goods.SMALL, goods.LARGE) for code in size}
_NAME = 84
_CELL_HEIGHT = 21
_SPARE = theme.tint(theme.AVAILABLE, 0.2)
_SHORT = theme.tint(theme.TROUBLE, 0.1)


@dataclass(frozen=True)
class Balance:
    """What a player would have over, and would lack, in running every converter. Donations are all spare."""

    spare: Counter[str]
    short: Counter[str]

    @classmethod
    def of(cls, game: Sidereal, seat: Seat) -> "Balance":
        player = game.players[seat]
        spare, short = goods.settle(player.goods, all_inputs(game, seat))
        for code, size in goods.ANY.items():
            short[size[-1]] += short.pop(code, 0)
        spare += Counter(player.donations)
        return cls(Counter({code: count for code, count in spare.items() if code in _COLUMNS}), +short)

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
        return ships(game)
    chart = _Chart(game, viewer, [] if viewer is None else [stock(game, viewer)])
    rows = [chart.balance(seat) for seat in game.seats if seat != viewer]
    if viewer is not None:
        rows.insert(0, _band([chart.counts(_label("You hold"), stock(game, viewer)), chart.balance(viewer)]))
    return chart.panel("Have / need", rows, game.seats)


def panel_after(game: Sidereal, after: Sidereal, viewer: Seat, parties: Sequence[Seat], *, others: bool) -> draw.Part:
    """The parties to a deal as it would leave them, and with `others` everyone else, who might take it."""
    chart = _Chart(after, viewer, [stock(state, seat) for state in (game, after) for seat in parties])
    rows = []
    for seat in sorted(parties, key=lambda seat: seat != viewer):
        now, then = stock(game, seat), stock(after, seat)
        change = chart.counts(_label("After the deal"), then, now) if then != now else draw.space()
        balance = chart.balance(seat, head=_label("Spare or short"))
        rows.append(_band([chart.counts(pages.name_of(seat, _NAME - 3), now), change, balance]))
    onlookers = [seat for seat in game.seats if others and seat not in parties]
    # What the viewer lacks now is what they are looking for among those who might accept.
    rows += [chart.balance(seat, Balance.of(game, viewer)) for seat in onlookers]
    return chart.panel("Holdings", rows, [*parties, *onlookers])


def ships(game: Sidereal) -> draw.Part:
    """What decides a bid. With a real box, it is all that the bot knows of."""
    fleets = []
    for seat in game.seats:
        count = draw.slot(cubes.counted(goods.SHIP, game.ships(seat)), 34, align="right")
        fleets.append(draw.row([count, pages.name_of(seat, 82)], 5).standing_for(Ref("seat", str(seat))))
    regret = _tally("Regret", {seat: game.players[seat].regret for seat in game.seats})
    return draw.panel("Free ships", draw.column([draw.flow(fleets, draw.INNER, (5, 4)), regret], 6))


class _Chart:
    """Wild cubes get a column only if a balance or one of the `stocks` to be shown has any."""

    def __init__(self, game: Sidereal, viewer: Seat | None, stocks: Sequence[Counter[str]]) -> None:
        self.game = game
        self.viewer = viewer
        self.balances = [Balance.of(game, seat) for seat in game.seats]
        present = set[str]().union(*stocks, *(balance.spare + balance.short for balance in self.balances))
        self.codes = [code for code in _COLUMNS if code in present or code not in _WILD_FOR.values()]
        self.step = (draw.INNER - _NAME) / len(self.codes)

    def panel(self, title: str, rows: Sequence[draw.Part], seats: Sequence[Seat]) -> draw.Part:
        heads = [cubes.piece(code, cubes.LARGE).standing_for(Ref("good", code)) for code in self.codes]
        heading = self._row(draw.caption(title, _NAME), heads)
        body = draw.column([heading, *rows], 3)
        return draw.panel("", draw.column([body, *self._extras(seats), self._key()], 6))

    def balance(self, seat: Seat, reader: Balance | None = None, *, head: draw.Part | None = None) -> draw.Part:
        """What answers the `reader`, who by default is the viewer, is lit."""
        if reader is None and self.viewer is not None and self.viewer != seat:
            reader = self.balances[self.viewer]
        cells = [self._cell(self.balances[seat], code, reader) for code in self.codes]
        return self._row(head or pages.name_of(seat, _NAME - 3), cells).standing_for(Ref("seat", str(seat)))

    def counts(self, head: draw.Part, held: Counter[str], before: Counter[str] | None = None) -> draw.Part:
        def figure(code: str) -> draw.Part:
            if before is None or held[code] == before[code]:
                return draw.text(_brief(held[code]), 13, theme.TEXT if held[code] else theme.QUIET, 700)
            return draw.badge(_brief(held[code]), 9, theme.GOOD if held[code] > before[code] else theme.GOLD)

        return self._row(head, [figure(code) for code in self.codes])

    def _row(self, head: draw.Part, cells: Sequence[draw.Part]) -> draw.Part:
        return draw.row([draw.slot(head, _NAME, align="left"), *(draw.slot(cell, self.step) for cell in cells)])

    def _cell(self, balance: Balance, code: str, reader: Balance | None) -> draw.Part:
        width = self.step - 4
        if short := balance.short[code]:
            return _box(width, _SHORT, theme.TROUBLE, f"\N{MINUS SIGN}{_brief(short)}", theme.TROUBLE)
        if not (spare := balance.spare[code]):
            return draw.Part([Disc((1, _CELL_HEIGHT / 2), 1.2, theme.tint(theme.QUIET, 0.45))], 2, _CELL_HEIGHT)
        if reader and reader.wants(code):
            return _box(width, theme.AVAILABLE, None, f"+{_brief(spare)}", theme.GROUND)
        return _box(width, _SPARE, None, f"+{_brief(spare)}", theme.TEXT)

    def _extras(self, seats: Sequence[Seat]) -> list[draw.Part]:
        """Donations, tokens and regret, which few players have."""
        players = [(seat, self.game.players[seat]) for seat in seats]
        extras = [
            draw.row(
                [
                    pages.name_of(seat, _NAME - 3, 11),
                    pages.note("must give away", cubes.DONATION),
                    cubes.donation(cubes.purse(total((player.donations, *player.parcels)), 200, cubes.SMALL)),
                ],
                4,
            )
            for seat, player in players
            if player.donations or player.parcels
        ]
        for token in goods.TOKENS:
            label = f"{art.GOODS[token].inline('')} {goods.name_of(token).capitalize()}"
            extras.append(_tally(label, {seat: player.goods.get(token, 0) for seat, player in players}))
        for thief in zeth.thieves(self.game):
            exposed = zeth.exposed(self.game, thief)
            emblems = " ".join(icons.emblem_of(other).inline() for other in exposed) or "nobody"
            extras.append(
                pages.note(f"{icons.emblem_of(thief).inline()} can rob, unless they trade: {emblems}", theme.TROUBLE)
            )
        return [*extras, _tally("Regret", {seat: player.regret for seat, player in players})]

    def _key(self) -> draw.Part:
        entries = [(_swatch(_SPARE), "Spare after converters")]
        if self.viewer is not None:
            entries.append((_swatch(theme.AVAILABLE), "Spare, and you need it"))
        return draw.legend([*entries, (_swatch(_SHORT, theme.TROUBLE), "Short")])


def _label(words: str) -> draw.Part:
    return draw.text(words, 12, theme.QUIET, 600)


def _brief(count: int) -> str:
    """A cell has room for three digits."""
    return str(count) if count < 1000 else f"{count // 1000}k"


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
    head = pages.note(label)
    width = max(_NAME, head.width + 8)
    return draw.row([draw.slot(head, width, align="left"), draw.flow(held, draw.INNER - width, (9, 2))])
