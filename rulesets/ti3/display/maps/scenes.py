"""Whole pictures of the galaxy, and of one system for whoever asks to see it."""

import math
from collections.abc import Sequence

from rulesets.kernel import Option, Scene, Seat, counted, draw, icons, listed, theme, who
from rulesets.ti3.combat.forecast import cover
from rulesets.ti3.content.hexes import CENTRE
from rulesets.ti3.display.maps import close_view, details, key
from rulesets.ti3.display.maps.chart import Chart, chart_of
from rulesets.ti3.display.maps.overview import CORNER, overview
from rulesets.ti3.display.maps.standings import strip
from rulesets.ti3.phases.action import NextTurn
from rulesets.ti3.rules import galaxy
from rulesets.ti3.state import Ti3


def turn_of(game: Ti3) -> Seat | None:
    return next((turn.after for turn in game.pending(NextTurn)), None)


def current_chart(game: Ti3) -> Chart:
    """With the systems of the action under way outlined."""
    chart = chart_of(game)
    if action := game.activation:
        chart.outlined = dict.fromkeys(action.systems, theme.colour_of(action.seat))
    return chart


def board_scene(game: Ti3, viewer: Seat | None) -> Scene:
    chart = current_chart(game)
    marks = [key.outline(colour, "Active system") for colour in set(chart.outlined.values())]
    return galaxy_scene(chart, viewer, marks)


def galaxy_scene(
    chart: Chart,
    viewer: Seat | None,
    marks: Sequence[key.Entry],
    news: draw.Part | None = None,
    words: Sequence[str] = (),
) -> Scene:
    game = chart.game
    mover = None if game.over else turn_of(game)
    marked = [mover] if mover is not None else list(game.winners or ())
    sample = viewer or 0
    stage = "Game over" if game.over else f"{game.phase.capitalize()} phase"
    title = [
        draw.text(f"Round {game.round}" if game.round else "Setup", 19, weight=700),
        draw.text(stage if game.round else "Building the galaxy", 12, theme.QUIET),
    ]
    corners = [draw.column(title), _headline(game, marked), *key.galaxy_corners(sample, in_play=game.round > 0)]
    parts = [strip(game, marked), overview(chart, corners), news or draw.space(), key.galaxy_key(chart, sample, marks)]
    holdings = (
        f"{who(seat)} has {game.players[seat].points} VP and {counted(len(galaxy.planets_of(game, seat)), 'planet')}"
        for seat in game.seats
    )
    alt = f"The galaxy in round {game.round}. {'; '.join(holdings)}." if game.round else "The galaxy so far."
    return _stacked(parts, alt, words)


def choice_scene(
    chart: Chart, seat: Seat, title: str, note: str, marks: Sequence[key.Entry], alt: str, *panels: draw.Part
) -> Scene:
    """The galaxy with what may be chosen marked on it."""
    heading = draw.paragraph(title, CORNER, 17, weight=700)
    if heading.height > 45:
        heading = draw.text("Choose a place", 17, weight=700)
    corners = [
        heading,
        draw.paragraph(note, CORNER - 14, 12, theme.QUIET, align="right"),
        *key.galaxy_corners(seat, in_play=chart.game.round > 0),
    ]
    return _stacked([overview(chart, corners), *panels, key.galaxy_key(chart, seat, marks)], alt)


def system_regions(game: Ti3, viewer: Seat | None) -> list[Option]:
    """The active system comes first, then the viewer's own, Mecatol Rex, and wherever else there are units."""

    def rank(system: str) -> tuple[bool, ...]:
        present = galaxy.occupants(game, system)
        active = game.activation is not None and system in game.activation.systems
        return not active, viewer not in present, system != CENTRE, not present

    return [galaxy.system_option(game, system) for system in sorted(game.systems, key=rank)]


def system_scene(game: Ti3, viewer: Seat | None, system: str) -> Scene:
    chart = current_chart(game)
    chart.outlined.setdefault(system, theme.TEXT)
    if viewer is not None:
        chart.sectors[system].cover = sum(map(len, cover(game, viewer, system).values()))
    words = details.system_lines(chart, system)
    parts = [close_view.neighbourhood(chart, system), details.system_panel(chart, system)]
    alt = f"{galaxy.named(game, system)} and the systems next to it: {listed(galaxy.beside(game, system)) or 'none'}."
    return draw.page(galaxy.named(game, system), details.nature(game, system), parts, alt, words=words)


def _headline(game: Ti3, marked: list[Seat]) -> draw.Part:
    lines = [draw.text(f"{game.options.points} points win", 12, theme.QUIET)]
    if len(marked) == 1:
        words = f"{icons.named(marked[0])} {'wins' if game.over else 'to move'}"
        lines.insert(0, draw.text(words, 15, theme.colour_of(marked[0]), 700, width=CORNER, align="right"))
    return draw.column([draw.space(1, 2), *lines], 1, "right")


def _stacked(parts: Sequence[draw.Part], alt: str, words: Sequence[str] = ()) -> Scene:
    whole = draw.slot(draw.column(parts, 6, "centre"), theme.WIDTH)
    return Scene(theme.WIDTH, math.ceil(whole.height + 10), theme.GROUND, [whole.at(0, 6)], alt, words)
