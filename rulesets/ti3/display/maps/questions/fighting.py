"""PDS fire, space battles and invasions while they are fought."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import prod

from rulesets.kernel import Move, Scene, Seat, counted, draw, icons, listed, read, theme, who
from rulesets.ti3.combat import forecast, volleys
from rulesets.ti3.combat.battle import OpeningShots, OrderOpenings, Tactics
from rulesets.ti3.combat.cannon import Cannon
from rulesets.ti3.combat.casualties import Casualties, after_hits, cheapest_hits
from rulesets.ti3.combat.dice import pds_dice
from rulesets.ti3.combat.landings import landing_party
from rulesets.ti3.combat.space_odds import Fleet, battle_odds
from rulesets.ti3.combat.volleys import gun_of
from rulesets.ti3.content.units import HURT, ICONS, KINDS, SHIPS, Force, Unit, as_force, count, only, plus, shown
from rulesets.ti3.display.maps import close_view, details, forces, key
from rulesets.ti3.display.maps.chart import Course, Party, party_at
from rulesets.ti3.display.maps.questions import outlook
from rulesets.ti3.display.maps.scenes import current_chart
from rulesets.ti3.pieces import Die, Fight
from rulesets.ti3.rules import galaxy
from rulesets.ti3.rules.tidy import Shed
from rulesets.ti3.state import Ti3

_MOST_DICE = 40


def cannon_scene(game: Ti3, question: Cannon) -> Scene:
    seat, system, chart = question.seat, question.system, current_chart(game)
    guns = question.guns(game)
    dice = pds_dice(game, seat, guns)
    chart.lit = set(guns)
    sources = dict.fromkeys(game.worlds[planet].system for planet in guns)
    chart.courses = [Course(seat, source, system, draft=True) for source in sources if source != system]
    chance = 1 - prod(1 - gun_of(game, seat, die).chance for die in dice)
    shots = details.shots(dice)
    targets = [forces.owned_line(party_at(game, target, system), outlook.BODY) for target in question.marks(game)]
    body = draw.column([draw.text(f"{shots}, against", 12, weight=600), *targets], 4)
    row = outlook.figure_row("PDS fire", outlook.percent(chance), theme.colour_of(seat), body, "at least one hit", 30)
    return draw.page(
        f"Fire into {galaxy.named(game, system)}?",
        "The planets whose PDS are in range are ringed.",
        [close_view.neighbourhood(chart, system), outlook.panel([row])],
        f"Your PDS have {shots} into {system}, and a chance of {outlook.percent(chance)} of at least one hit.",
    )


def retreat_scene(game: Ti3, fight: Fight, question: Tactics, draft: Move | None) -> Scene:
    seat, chart = question.seat, current_chart(game)
    refuges = question.refuges(game)
    retreating = draft is not None and draft.action == "retreat"
    if draft and retreating:
        refuges = [read.optional_choice(draft.values, "to") or refuges[0]]
    chart.lit = set(refuges)
    chart.courses = [Course(seat, fight.system, refuge, draft=True) for refuge in refuges]
    view = close_view.neighbourhood(chart, fight.system, [key.outline(theme.AVAILABLE, "Can retreat here")])
    return draw.page(
        f"Battle in {galaxy.named(game, fight.system)}",
        f"Round {fight.round}. A retreat comes after this round's dice.",
        [view, outlook.panel([_battle_row(game, seat, fight, {})])],
        f"{_battle_words(game, fight)} You can retreat to {listed(refuges, 'or')}.",
        corner=draw.draft_chip() if retreating else None,
    )


def casualty_scene(game: Ti3, question: Casualties, draft: Move | None) -> Scene:
    seat, system, fight = question.seat, question.system, game.fight
    choosing = draft is not None and draft.action == "lose"
    assigned = read.optional_amounts(draft.values, "hits") if draft and choosing else question.usual(game)
    fleet = galaxy.fleet(game, system, seat)
    left = after_hits(fleet, assigned)
    figure = f"{sum(assigned.values())} of {question.hits}"
    rows = [outlook.figure_row("Hits", figure, theme.TROUBLE, _toll(seat, fleet, left), "assigned")]
    if fight and not fight.planet and seat in fight.sides:
        rows.append(_battle_row(game, seat, fight, {seat: left} | _expected(game, fight, seat), "After this"))
    elif not fight and game.activation and game.activation.seat == seat:
        rows += outlook.battle_rows(
            game, system, replace(party_at(game, seat, system), force=left), "Then battle", pds=False
        )
    return draw.page(
        f"Assign {counted(question.hits, 'hit')}",
        f"{galaxy.named(game, system)}. {'Your choice' if choosing else 'The usual choice'} is shown below.",
        [close_view.alone(current_chart(game), system), outlook.panel(rows)],
        f"Your fleet in {system} would be left with {shown(left)}.",
        corner=draw.draft_chip() if choosing else None,
    )


def shedding_scene(game: Ti3, question: Shed, draft: Move | None) -> Scene:
    seat, system, due = question.seat, question.system, question.due(game)
    removed = as_force(read.optional_amounts(draft.values, "units")) if draft else {}
    fleet = galaxy.fleet(game, system, seat)
    left = plus(fleet, removed, -1)
    figure = f"{sum(removed.values())} of {due.over}"
    row = outlook.figure_row("Remove", figure, theme.TROUBLE, _toll(seat, fleet, left), "chosen")
    return draw.page(
        f"Remove {counted(due.over, 'unit')}",
        f"Your fleet in {galaxy.named(game, system)} {due.reason}.",
        [close_view.alone(current_chart(game), system), outlook.panel([row])],
        f"Your fleet in {system} would be left with {shown(left)}.",
        corner=draw.draft_chip() if removed else None,
    )


def fight_scene(game: Ti3, seat: Seat, fight: Fight) -> Scene:
    """As it stands, with any dice that are on the table."""
    chart = current_chart(game)
    caption = "Before dice" if any(game.dice.values()) else "Fought out"
    if fight.planet:
        landing = game.activation.landings.get(fight.planet) if game.activation else None
        aboard = galaxy.fleet(game, fight.system, fight.attacker)
        units = {unit: min(number, aboard.get(unit, 0)) for unit, number in landing.units.items()} if landing else {}
        chart.lift(fight.attacker, fight.system, units)
        chart.pencil(fight.attacker, fight.planet, units)
        chart.lit = {fight.planet}
        invaders = Party(fight.attacker, only(units, (Unit.FIGHTER, Unit.TROOP)))
        rows = [_invasion_row(game, seat, fight, invaders, caption)]
        title, marks = f"Invasion of {fight.planet}", [key.drafted(fight.attacker, "Invading")]
        alt = f"{who(fight.attacker)} invades {fight.planet} with {shown(invaders.force)}."
    else:
        rows = [_battle_row(game, seat, fight, {}, caption)]
        title, marks, alt = f"Battle in {galaxy.named(game, fight.system)}", [], _battle_words(game, fight)
    parts = [close_view.alone(chart, fight.system, marks), outlook.panel([*_dice_rows(game), *rows])]
    return draw.page(title, f"Round {fight.round}. {details.nature(game, fight.system)}", parts, alt)


def _invasion_row(game: Ti3, seat: Seat, fight: Fight, invaders: Party, caption: str) -> draw.Part:
    garrison = Party(fight.defender, only(game.worlds[fight.planet].units, [Unit.TROOP]))
    ranks = [leader.rank for leader in landing_party(game, fight.attacker, fight.planet)]
    odds = None
    if not forecast.is_too_large(invaders.force, garrison.force):
        odds = forecast.invasion_odds(
            game, fight.attacker, fight.planet, forecast.Invaders(invaders.force, ranks), fight
        )
    return outlook.battle_row(seat, [invaders, garrison], odds, caption)


def _battle_row(
    game: Ti3, seat: Seat, fight: Fight, changed: dict[Seat, Force], caption: str = "Fought out"
) -> draw.Part:
    fleets = {side: changed.get(side, galaxy.fleet(game, fight.system, side)) for side in fight.sides}
    odds = None
    if not forecast.is_too_large(*(only(force, SHIPS) for force in fleets.values())):
        attack, defence = (replace(Fleet.of(game, fight.system, side, seat), force=fleets[side]) for side in fleets)
        to_come = [shots.kind for shots in reversed(game.pending(OpeningShots))]
        openings = volleys.openings(game, fleets) if game.pending(OrderOpenings) else to_come
        odds = battle_odds(game, fight, attack, defence, openings)
    return outlook.battle_row(seat, [Party(side, only(force, SHIPS)) for side, force in fleets.items()], odds, caption)


def _expected(game: Ti3, fight: Fight, seat: Seat) -> dict[Seat, Force]:
    """The other side's fleet, once it has taken the hits that it has yet to assign."""
    foe = fight.foe(seat)
    fleet = galaxy.fleet(game, fight.system, foe)
    for due in game.pending(Casualties):
        if due.seat == foe and due.hits > 0:
            exposed = only(fleet, [Unit.FIGHTER]) if due.fighters_only else fleet
            fleet = after_hits(fleet, cheapest_hits(exposed, due.hits))
    return {foe: fleet}


def _battle_words(game: Ti3, fight: Fight) -> str:
    sides = (f"{who(side)} with {shown(only(galaxy.fleet(game, fight.system, side), SHIPS))}" for side in fight.sides)
    return f"Round {fight.round} in {fight.system}: {' against '.join(sides)}."


def _toll(seat: Seat, before: Force, after: Force) -> draw.Part:
    lost = {kind: number for kind in KINDS if (number := count(before, kind) - count(after, kind))}
    damaged = {hurt: number for hurt in HURT.values() if (number := after.get(hurt, 0) - before.get(hurt, 0)) > 0}
    lines = []
    for word, force in (("Lose", lost), ("Damage", damaged), ("Keep", after)):
        if force:
            units = forces.line(Party(seat, force), outlook.BODY - 52, colour=theme.TROUBLE if force is lost else None)
            lines.append(draw.row([draw.text(word, 12, theme.QUIET, 600, width=52), units]))
    return draw.column(lines, 3)


def _dice_rows(game: Ti3) -> Iterator[draw.Part]:
    for roller, dice in game.dice.items():
        if dice:
            hits = counted(sum(die.hit for die in dice), "hit")
            name = draw.text(icons.named(roller), 12, weight=700, width=86)
            label = draw.column([name, draw.text(hits, 16, theme.colour_of(roller), 900)])
            yield draw.row([label, draw.flow(_faces(roller, dice[:_MOST_DICE]), outlook.BODY, (10, 3))], 6)


def _faces(seat: Seat, dice: Sequence[Die]) -> Iterator[draw.Part]:
    """Each kind of unit and what it needs, and then its dice. Hits are filled."""
    colour = theme.colour_of(seat)
    for (unit, need), alike in groupby(dice, lambda die: (die.unit, die.need)):
        kind = draw.row([draw.stamp(ICONS[unit], 11, colour), draw.text(f"{need}+", 11, theme.QUIET, 600)], 2)
        yield draw.flow([kind, *(_face(die, colour) for die in alike)], outlook.BODY, (3, 3))


def _face(die: Die, colour: str) -> draw.Part:
    number = draw.slot(draw.text(str(die.face), 12, theme.GROUND if die.hit else theme.QUIET, 700), 17, 17)
    return draw.framed(number, colour if die.hit else theme.RAISED, padding=(0, 0), radius=4)
