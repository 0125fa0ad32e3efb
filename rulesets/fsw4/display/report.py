"""The picture that goes with a battle's report: what each side had and lost, and the place afterwards."""

from collections import Counter

from rulesets.fsw4.display import tokens
from rulesets.fsw4.display.close_view import framing
from rulesets.fsw4.display.overlay import Overlay, Route
from rulesets.fsw4.rules.reports import BattleReport
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Scene, counted, draw, theme

_LABEL_WIDTH = 36


def report_picture(game: Fsw4, report: BattleReport) -> Scene:
    target = report.attack.target
    places = list(dict.fromkeys(piece.origin for piece in report.attackers))
    routes = [Route(report.faction, origin, target, hostile=True) for origin in places]
    if report.refuge:
        routes.append(Route(report.defenders[0].faction, target, report.refuge, hostile=False))
        places.append(report.refuge)
    overlay = Overlay(game, game.board, routes=routes, subjects={target: theme.TROUBLE}, losses=report.losses)
    beside = game.chart.bordering.get(target, [])
    shown = framing(overlay, [[target, *places, *beside], [target, *places], [target]], 240)
    sides = [_side(game, report, attacking) for attacking in (False, True)]
    heading, result = f"{report.attack.kind.capitalize()} at {target}", _result(report)
    alt = f"{heading}. {result}, and {counted(len(report.losses), 'unit')} fell."
    return draw.page(heading, result, [draw.panel("", draw.ruled(sides, gap=5)), shown.picture, shown.key], alt)


def _result(report: BattleReport) -> str:
    if report.held:
        return "The defenders held"
    return "The defenders retreated" if report.refuge else "The defenders were destroyed"


def _side(game: Fsw4, report: BattleReport, attacking: bool) -> draw.Part:
    parts = []
    for faction in report.factions(attacking):
        colour = game.colour(faction)
        name = draw.text(game.marked(faction), 13, colour, 700)
        parts.append(draw.spread(name, draw.caption("Attack" if attacking else "Defence"), draw.INNER))
        had = Counter(piece.unit for piece in report.force(attacking) if piece.faction is faction)
        parts.append(_units(game, "Had", had, colour))
        parts.append(_units(game, "Lost", Counter(report.lost(faction)), theme.TROUBLE))
    return draw.column(parts, 3)


def _units(game: Fsw4, label: str, units: Counter[str], colour: str) -> draw.Part:
    row = draw.text("nothing", 12, theme.QUIET)
    if units:
        row = tokens.unit_row(game, units, colour, draw.INNER - _LABEL_WIDTH, 12)
    return draw.row([draw.text(label, 12, theme.QUIET, 600, width=_LABEL_WIDTH), row])
