"""Choosing a system to activate: the galaxy with what is in reach lit, and then the system close to."""

from rulesets.kernel import Scene, Seat, counted, draw, listed, theme
from rulesets.ti3.actions.activation import activation_cost
from rulesets.ti3.actions.prospects import reach_of, why_closed
from rulesets.ti3.actions.voyage import Voyage
from rulesets.ti3.combat.forecast import cover
from rulesets.ti3.content.terms import Pool
from rulesets.ti3.content.units import Unit
from rulesets.ti3.display.maps import close_view, details, key
from rulesets.ti3.display.maps.chart import Course, chart_of
from rulesets.ti3.display.maps.questions import movement, outlook
from rulesets.ti3.display.maps.scenes import choice_scene
from rulesets.ti3.rules import galaxy, money
from rulesets.ti3.state import Ti3


def reach_scene(game: Ti3, seat: Seat) -> Scene:
    chart = chart_of(game)
    reach = reach_of(game, seat)
    allowed = [system for system in game.systems if not why_closed(game, seat, system)]
    near = [system for system in allowed if reach[system].ships]
    docks = [system for system in allowed if galaxy.on_planets(game, system, seat, Unit.DOCK)]
    chart.lit = set(near)
    chart.outlined = dict.fromkeys(docks, theme.colour_of(seat))
    chart.dimmed = set(game.systems) - {*near, *docks, *(system for system, _ in galaxy.fleets_of(game, seat))}
    for system in near:
        chart.sectors[system].cover = sum(map(len, cover(game, seat, system).values()))
    marks = [key.outline(theme.AVAILABLE, "In reach")] if near else []
    if docks:
        marks.append(key.outline(theme.colour_of(seat), "Your dock can build"))
    if any(sector.cover for sector in chart.sectors.values()):
        marks.append(key.cover())
    pools = game.players[seat].pools
    note = f"{counted(pools[Pool.COMMAND], 'command counter')}\n{money.Purse(game, seat).total} to spend"
    alt = f"The galaxy. Your ships can reach {listed(near) or 'no system'}, and you have a dock free in "
    return choice_scene(chart, seat, "Activate a system", note, marks, f"{alt}{listed(docks) or 'none'}.")


def activation_scene(game: Ti3, seat: Seat, system: str) -> Scene:
    chart = chart_of(game)
    chart.outlined[system] = theme.colour_of(seat)
    chart.sectors[system].draft_counter = seat
    chart.sectors[system].cover = sum(map(len, cover(game, seat, system).values()))
    free = (origin for origin, _ in galaxy.fleets_of(game, seat) if seat not in game.systems[origin].counters)
    voyages = [voyage for origin in free if origin != system and (voyage := Voyage(game, seat, origin, system)).able]
    chart.courses = [Course(seat, voyage.origin, system, draft=True) for voyage in voyages]
    party = movement.all_that_can_come(game, seat, system, voyages)
    rows = [
        *outlook.attack_rows(game, system, party, "If all come" if voyages else "Space battle"),
        *movement.reserve_rows(voyages),
    ]
    if not voyages:
        rows.append(draw.text("No ship of yours can move here.", 12, theme.QUIET))
    if galaxy.on_planets(game, system, seat, Unit.DOCK):
        rows.append(draw.text(f"Your dock can build here. You have {money.Purse(game, seat).total} to spend.", 12))
    pool = game.players[seat].pools[Pool.COMMAND]
    cost = f"{counted(pool, 'command counter')}, {pool - activation_cost(game, seat)} after."
    marks = [key.arrow(seat, "Could come")] if voyages else []
    origins = listed(voyage.origin for voyage in voyages)
    return draw.page(
        f"Activate {galaxy.named(game, system)}?",
        f"{cost} {details.nature(game, system)}",
        [close_view.neighbourhood(chart, system, marks), outlook.panel(rows)],
        f"{galaxy.named(game, system)} and its neighbours. Your ships could come from {origins or 'nowhere'}.",
        corner=draw.draft_chip(),
    )
