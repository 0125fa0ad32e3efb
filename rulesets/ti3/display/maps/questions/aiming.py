"""Any other choice of a system or a planet, such as a card's target. It is found from the options' refs."""

from collections.abc import Sequence

from rulesets.kernel import (
    Action,
    Amounts,
    Choice,
    Field,
    Option,
    Scene,
    Seat,
    Several,
    Values,
    draw,
    listed,
    read,
    theme,
)
from rulesets.ti3.actions.cargo import system_of
from rulesets.ti3.display.maps import close_view, details, key
from rulesets.ti3.display.maps.chart import Chart, Course
from rulesets.ti3.display.maps.questions import outlook
from rulesets.ti3.display.maps.scenes import choice_scene, current_chart
from rulesets.ti3.rules import galaxy
from rulesets.ti3.state import Ti3

_MOST_LISTED = 6


def aiming_scene(game: Ti3, seat: Seat, action: Action, given: Values) -> Scene | None:
    """The galaxy while a place is still to be chosen, and then what was chosen. Nothing, if no place comes into it."""
    fields, values = action.progress(given)
    chosen = [place for field in fields for place in _places(_picked(field, values))]
    last = fields[-1] if fields else None
    settled = isinstance(last, Choice) and values.get(last.key) is not None
    offered = _places(last.offered()) if isinstance(last, Choice | Several | Amounts) and not settled else []
    if not (offered or chosen):
        return None
    title = read.optional_choice(values, "card") or action.label
    chart = current_chart(game)
    systems = list(dict.fromkeys(system_of(game, place) for place in chosen))
    chart.outlined = dict.fromkeys(systems, theme.colour_of(seat))
    if last and offered:
        return _offer(chart, seat, title, last.label, offered, chosen)
    chart.lit = {place for place in chosen if place in game.worlds}
    if len(systems) == 2 and any(field.word == "to" for field in fields):
        chart.courses = [Course(seat, systems[0], systems[1], draft=True)]
    if len(systems) > 2:
        return _offer(chart, seat, title, "", chosen, chosen)
    view = close_view.pair(chart, systems) if len(systems) == 2 else close_view.neighbourhood(chart, systems[0])
    names = listed(galaxy.named(game, place) if place in game.systems else place for place in dict.fromkeys(chosen))
    panels = [details.system_panel(chart, system) for system in systems]
    return draw.page(title, names, [view, *panels], f"{title}: {names}.", corner=draw.draft_chip())


def _offer(chart: Chart, seat: Seat, title: str, label: str, offered: list[str], chosen: list[str]) -> Scene:
    game = chart.game
    systems = list(dict.fromkeys(system_of(game, place) for place in offered))
    chart.lit = {*offered, *systems}
    chart.dimmed = set(game.systems) - {*systems, *chart.outlined}
    marks = [key.outline(theme.AVAILABLE, "Can be chosen")] if set(offered) - set(chosen) else []
    if chosen:
        marks.append(key.outline(theme.colour_of(seat), "Chosen"))
    planets = [place for place in offered if place in game.worlds]
    listing = planets if len(planets) <= _MOST_LISTED else [place for place in chosen if place in planets]
    rows = [
        details.planet_row(chart.globe(planet), draw.INNER, game.worlds[planet].system)
        for planet in listing[:_MOST_LISTED]
    ]
    note = f"{label}: {len(offered)} to choose from" if label else ""
    return choice_scene(
        chart, seat, title, note, marks, f"The galaxy, with {listed(systems)} lit.", outlook.panel(rows)
    )


def _picked(field: Field, values: Values) -> list[Option]:
    value = values.get(field.key)
    if not value or not isinstance(field, Choice | Several | Amounts):
        return []
    return [field.option(picked) for picked in ([value] if isinstance(field, Choice) else value)]


def _places(options: Sequence[Option]) -> list[str]:
    refs = (option.ref for option in options)
    return list(dict.fromkeys(ref.id for ref in refs if ref and ref.kind in ("system", "planet")))
