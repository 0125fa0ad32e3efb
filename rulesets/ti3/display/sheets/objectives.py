"""How near each player is to each objective."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.kernel import Ref, Scene, Seat, draw, icons, listed, theme, who
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.content.rows import Objective
from rulesets.ti3.content.vocabulary import MEASURES, read_need
from rulesets.ti3.phases.claims import qualifies, secret_worth
from rulesets.ti3.rules import money
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.imperial import FIRST_STAGE_TWO_ROUND

_CELL = 33
_MOST_SHOWN = 14


@dataclass(frozen=True)
class Progress:
    """Toward an objective with several conditions, it counts the conditions that are met."""

    have: int
    need: int
    met: bool
    claimed: bool

    @classmethod
    def of(cls, game: Ti3, seat: Seat, objective: Objective) -> "Progress":
        player, scope = game.players[seat], Scope.of(seat)
        parts = [(MEASURES[name](game, scope), least) for name, least in map(read_need, objective.needs)]
        if objective.price:
            parts.append((money.Purse(game, seat, objective.currency).total, objective.price))
        have, need = parts[0] if len(parts) == 1 else (sum(have >= need for have, need in parts), len(parts))
        claimed = objective.name in (*player.claimed, player.secret_shown)
        return cls(max(0, min(have, need)), need, qualifies(game, seat, objective), claimed)

    def words(self) -> str:
        if self.claimed:
            return "claimed"
        return "met now" if self.met else f"{self.have} of {self.need}"


def race_for(game: Ti3, names: Sequence[str], title: str, chosen: str = "") -> draw.Part:
    """A row for each objective, and a column for each player."""
    seats = game.order()
    emblems = draw.row([draw.slot(draw.stamp(icons.emblem_of(seat), 14), _CELL) for seat in seats])
    rows = []
    for objective in (game.pack.objective[name] for name in names[-_MOST_SHOWN:]):
        cells = draw.row([_cell(game, seat, objective) for seat in seats if objective.ends != "game"])
        text = _described(game, objective, draw.INNER - cells.width - 4, lit=objective.name == chosen)
        rows.append(draw.spread(text, cells, draw.INNER).standing_for(Ref("card", objective.name)))
    return draw.panel(title, draw.ruled(rows), note=emblems) if rows else draw.space()


def progress_of(game: Ti3, seat: Seat, names: Sequence[str], title: str) -> draw.Part:
    """One player's, with room for a bar."""
    rows = []
    for objective in (game.pack.objective[name] for name in names[-_MOST_SHOWN:]):
        if objective.ends == "game":
            continue
        progress = Progress.of(game, seat, objective)
        colour = theme.GOOD if progress.claimed else theme.AVAILABLE if progress.met else theme.colour_of(seat)
        filled = progress.need if progress.claimed else progress.have
        words = draw.text(progress.words(), 12, colour if progress.claimed or progress.met else theme.TEXT, 700)
        track = draw.pips(filled, progress.need, 96, colour) if 0 < progress.need <= 20 else draw.space()
        state = draw.column([words, track], 2, "right")
        rows.append(draw.spread(_described(game, objective, draw.INNER - 104), state, draw.INNER))
    return draw.panel(title, draw.ruled(rows)) if rows else draw.space()


def lines_for(game: Ti3, names: Sequence[str], seats: Sequence[Seat]) -> list[str]:
    objectives = [row for name in names if (row := game.pack.objective[name]).ends != "game"]
    return [
        f"{row.name}: {listed(f'{who(seat)} {Progress.of(game, seat, row).words()}' for seat in seats)}."
        for row in objectives
    ]


def objectives_scene(game: Ti3, own: Seat | None = None, chosen: str = "") -> Scene:
    """With `own`, that seat's secret objective is shown in place of those that anyone might have."""
    parts = [race_for(game, game.objectives, "Public", chosen)]
    words = lines_for(game, game.objectives, game.order())
    secret = game.secrets.get(own, "") if own is not None else ""
    if own is not None and secret:
        parts.append(progress_of(game, own, [secret], "Your secret objective"))
        words += lines_for(game, [secret], [own])
    else:
        parts.append(race_for(game, game.open_secrets, "Secret: each player has one"))
        words += lines_for(game, game.open_secrets, game.order())
    key = [
        (draw.stamp(icons.TICK, 13, theme.GOOD), "claimed"),
        (_figure("5/5", theme.GROUND, theme.AVAILABLE), "met now"),
    ]
    parts.append(draw.slot(draw.legend(key), draw.FULL))
    subtitle = "Claim one public objective in each Status Phase"
    if game.options.age_of_empire:
        subtitle = f"{len(game.objectives)} rounds, with Stage II from round {FIRST_STAGE_TWO_ROUND}"
    alt = "Each player's progress toward each objective."
    return draw.page("Objectives", subtitle, parts, alt, words=words or ["No objective is out yet."])


def _described(game: Ti3, objective: Objective, width: float, *, lit: bool = False) -> draw.Part:
    points = secret_worth(game, objective.name) if objective.stage == "secret" else objective.points
    worth = draw.badge(str(points), 9, theme.GOLD) if not objective.ends else draw.stamp(icons.CROWN, 16, theme.GOLD)
    lines = [
        draw.paragraph(objective.name, width - 23, 12.5, theme.AVAILABLE if lit else theme.TEXT, 700),
        draw.paragraph(objective.text, width - 23, 10.5, theme.QUIET),
    ]
    return draw.row([draw.slot(worth, 19), draw.column(lines)], 4)


def _cell(game: Ti3, seat: Seat, objective: Objective) -> draw.Part:
    progress = Progress.of(game, seat, objective)
    figure = f"{progress.have}/{progress.need}"
    if progress.claimed:
        return draw.slot(draw.stamp(icons.TICK, 15, theme.GOOD), _CELL)
    if progress.met:
        return draw.slot(_figure(figure, theme.GROUND, theme.AVAILABLE), _CELL)
    shares = [(progress.have, theme.colour_of(seat)), (progress.need - progress.have, theme.LINE)]
    bar = draw.bar(shares, max(1, progress.need), _CELL - 8, 3.5)
    number = _figure(figure, theme.TEXT if progress.have else theme.QUIET, None)
    return draw.slot(draw.column([number, draw.slot(bar, _CELL - 8, 3.5, "left")], 0, "centre"), _CELL)


def _figure(figure: str, ink: str, fill: str | None) -> draw.Part:
    shown = figure if draw.text_width(figure, 10.5, 700) <= _CELL - 3 else figure.partition("/")[0]
    return draw.framed(draw.text(shown, 10.5, ink, 700), fill, padding=(1.5, 1), radius=4)
