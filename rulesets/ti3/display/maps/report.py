"""The picture that goes with the report of an attack: what each side had and lost, and the system afterwards."""

from rulesets.kernel import Scene, Seat, draw, icons, theme, who
from rulesets.ti3.content.units import Force, shown
from rulesets.ti3.display.maps import close_view, forces
from rulesets.ti3.display.maps.chart import Course, Party, chart_of
from rulesets.ti3.rules.reports import Report
from rulesets.ti3.state import Ti3

_NAME_WIDTH, _LABEL_WIDTH = 92, 34
_UNITS_WIDTH = draw.INNER - _NAME_WIDTH - _LABEL_WIDTH


def report_scene(game: Ti3, report: Report) -> Scene:
    chart = chart_of(game)
    chart.outlined = {report.system: theme.TROUBLE}
    chart.courses = [Course(seat, report.system, refuge) for seat, refuge in report.retreats.items()]
    tolls = draw.panel("", draw.ruled([_toll(report, seat) for seat in report.lost], gap=5))
    losses = "; ".join(f"{who(seat)} lost {shown(lost)}" for seat, lost in report.lost.items())
    parts = [tolls, close_view.neighbourhood(chart, report.system)]
    return draw.page(report.title, report.result, parts, f"{report.title}. {report.result} {losses}.")


def _toll(report: Report, seat: Seat) -> draw.Part:
    lines = [_units("Had", seat, report.had[seat])] if seat in report.had else []
    lines.append(_units("Lost", seat, report.lost[seat], theme.TROUBLE))
    name = draw.text(icons.named(seat), 13, weight=700, width=_NAME_WIDTH - 6)
    return draw.row([draw.slot(name, _NAME_WIDTH, align="left"), draw.column(lines, 3)])


def _units(label: str, seat: Seat, force: Force, colour: str | None = None) -> draw.Part:
    units = draw.text("no units", 12, theme.QUIET)
    if force:
        units = forces.line(Party(seat, force), _UNITS_WIDTH, 13, colour)
    return draw.row([draw.text(label, 12, theme.QUIET, 600, width=_LABEL_WIDTH), units])
