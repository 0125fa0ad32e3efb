"""Landing: the system alone, with who goes down to each planet and their chance of taking it."""

from collections.abc import Iterator
from copy import deepcopy

from rulesets.kernel import Move, Scene, draw, listed, read, theme
from rulesets.ti3.actions.cargo import chosen_leaders
from rulesets.ti3.actions.landing import is_defended, why_no_landing
from rulesets.ti3.combat.forecast import able_guns
from rulesets.ti3.content.units import HURT, Force, Unit, as_force, count, only, plus, shown
from rulesets.ti3.display.maps import close_view, details, forces, key
from rulesets.ti3.display.maps.chart import Chart, Party
from rulesets.ti3.display.maps.questions import outlook
from rulesets.ti3.display.maps.scenes import current_chart
from rulesets.ti3.pieces import Activation, Landing
from rulesets.ti3.rules import galaxy
from rulesets.ti3.state import Ti3


def landing_scene(game: Ti3, action: Activation, draft: Move | None) -> Scene:
    seat, chart = action.seat, current_chart(game)
    plans = _with_draft(game, action, draft)
    for planet, plan in plans.items():
        leaders = [game.players[seat].leaders[index] for index in plan.leaders]
        chart.lift(seat, game.worlds[planet].system, plan.units, leaders)
        chart.pencil(seat, planet, plan.units, leaders)
    if draft and "planet" in draft.values:
        chart.lit = {read.choice(draft.values, "planet")}
    going = [f"{shown(plan.units)} on {planet}" for planet, plan in plans.items() if plan.units]
    marks = [key.drafted(seat, "Landing")] if going else []
    if action.other:
        view = close_view.pair(chart, action.systems, marks)
    else:
        view = close_view.alone(chart, action.system, marks)
    return draw.page(
        f"Land in {listed(action.systems) if action.other else galaxy.named(game, action.system)}",
        "Planets that you take come exhausted.",
        [view, outlook.panel(_rows(chart, action, plans))],
        f"The planets of {listed(action.systems)}. You would land {listed(going) or 'nothing yet'}.",
        corner=draw.draft_chip() if plans else None,
    )


def _with_draft(game: Ti3, action: Activation, draft: Move | None) -> dict[str, Landing]:
    plans = deepcopy(action.landings)
    if draft is None or draft.action not in ("land", "bombard", "bacteria") or "planet" not in draft.values:
        return plans
    planet = read.choice(draft.values, "planet")
    amounts = read.optional_amounts(draft.values, "units")
    guns = as_force(read.optional_amounts(draft.values, "ships"))
    if not (amounts or guns or draft.action == "bacteria"):
        return plans
    sent = {index for plan in plans.values() for index in plan.leaders}
    system = game.worlds[planet].system
    leaders = game.players[action.seat].leaders
    aboard = [leader for index, leader in enumerate(leaders) if leader.place == system and index not in sent]
    chosen = chosen_leaders(aboard, amounts)
    plan = plans.setdefault(planet, Landing())
    plan.units = plus(plan.units, as_force({unit: number for unit, number in amounts.items() if "/" not in unit}))
    plan.leaders += [index for index, leader in enumerate(leaders) if any(leader is going for going in chosen)]
    plan.guns = plus(plan.guns, guns)
    plan.bacteria = plan.bacteria or draft.action == "bacteria"
    return plans


def _rows(chart: Chart, action: Activation, plans: dict[str, Landing]) -> Iterator[draw.Part]:
    game, seat = chart.game, action.seat
    fleet = galaxy.fleet(game, action.system, seat)
    idle: Force = {kind: count(fleet, kind) for kind in HURT}
    aboard = only(fleet, [Unit.TROOP])
    for plan in plans.values():
        idle, aboard = plus(idle, plan.guns, -1), plus(aboard, plan.units, -1)
    planets = [planet for system in action.systems for planet in galaxy.planets_in(game, system)]
    # Invasions are fought in the order given, and idle ships bombard the first that they can.
    for planet in dict.fromkeys((*plans, *planets)):
        plan = plans.get(planet, Landing())
        hostile = is_defended(game.worlds[planet], seat) and not why_no_landing(game, action, planet)
        if not (hostile and (plan.units or aboard)):
            yield details.planet_row(chart.globe(planet), draw.INNER)
            continue
        joining = {} if plan.bacteria else able_guns(game, seat, planet, idle)
        ranks = [game.players[seat].leaders[index].rank for index in plan.leaders]
        party = Party(seat, plan.units or aboard, ranks)
        note = "To take" if plan.units else "If all invade"
        yield outlook.invasion_row(game, planet, party, plus(plan.guns, joining), note, bacteria=plan.bacteria)
        if plan.units:
            idle = plus(idle, joining, -1)
    for system in action.systems:
        for party in chart.sectors[system].parties:
            if party.seat == seat:
                hold = Party(seat, only(party.force, (Unit.TROOP, Unit.PDS)), party.ranks)
                units = forces.line(hold, draw.INNER - 110) if hold else draw.text("nothing", 12, theme.QUIET)
                yield draw.spread(draw.caption(f"Still aboard in {system}"), units, draw.INNER)
