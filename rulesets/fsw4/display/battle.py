"""The picture that goes with a choice in battle: both forces, their dice, the odds and the losses so far."""

from collections import Counter
from collections.abc import Sequence

from rulesets.fsw4.content import insignia
from rulesets.fsw4.display import panels, standings, tokens
from rulesets.fsw4.display.close_view import framing
from rulesets.fsw4.display.overlay import Force, Overlay, Route, Status
from rulesets.fsw4.phases.battle import Battle, ChooseDice, Decision, TakeLosses
from rulesets.fsw4.pieces import Loss
from rulesets.fsw4.rules.dice import Die, cheapest_first
from rulesets.fsw4.rules.engagement import Combatant, Engagement, Side
from rulesets.fsw4.rules.position import Position
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Move, Scene, counted, draw, read, theme

_SIDE_WIDTH, _ODDS_WIDTH = 132, 102
_MOST_KINDS = 10


def battle_picture(game: Fsw4, question: Decision, draft: Move | None) -> Scene:
    battle = game.pending(Battle)[0]
    fight = Engagement(Position(game, game.board, battle.faction), battle.attack)
    side, target = fight.side(question.attacking), battle.attack.target
    picked = _picked(side, draft)
    losses = [loss for loss in game.board.losses if (loss.attacker, loss.target) == (battle.faction, target)]

    origins = list(dict.fromkeys(combatant.piece.origin for combatant in fight.attacker.force))
    routes = [Route(battle.faction, origin, target, hostile=True) for origin in origins]
    may_retreat = isinstance(question, ChooseDice) and battle.round > 1 and not question.attacking
    refuges = fight.refuges() if may_retreat else []
    if draft and draft.action == "retreat" and (refuge := read.optional_choice(draft.values, "area")):
        routes.append(Route(side.commanding, target, refuge, hostile=False))
        refuges = [refuge]
    overlay = Overlay(
        game, game.board, routes=routes, offered=refuges, offer="Open to retreat", subjects={target: theme.TROUBLE}
    )
    beside = game.chart.bordering.get(target, [])
    wishes = [[target, *origins, *refuges, *beside], [target, *origins, *refuges]]
    if not draft or draft.action != "retreat":
        wishes += [[target, *origins], [target]]
    shown = framing(overlay, wishes, 240)

    number, lines = _deciding(question, fight)
    middle = panels.headline(number, game.colour(side.commanding), lines, _ODDS_WIDTH)
    attacker, defender = (_force(game, fight.side(attacking), losses) for attacking in (True, False))
    rows = [draw.row([attacker, middle, defender], 4, "top")]
    if isinstance(question, TakeLosses):
        rows.append(_at_stake(game, side))
    else:
        rows.append(panels.dice_row(game, fight, _dice(fight.attacker, picked), _dice(fight.defender, picked)))
    if picked:
        units = Counter(combatant.piece.unit for combatant in picked)
        label = draw.caption("You lose" if isinstance(question, TakeLosses) else "You roll")
        rows.append(draw.row([label, tokens.unit_row(game, units, game.colour(side.commanding), 300)], 8))
    role = "attack" if question.attacking else "defend"
    subtitle = f"{standings.stage(game)} · combat round {battle.round} · you {role}"
    alt = f"{fight.heading()}: {fight.attacker.name} with {counted(len(fight.attacker.force), 'unit')} against "
    alt += f"{fight.defender.name} with {len(fight.defender.force)}. {number} {lines[0]}."
    parts = [draw.panel("", draw.ruled(rows, gap=5)), shown.picture, shown.key]
    return draw.page(fight.heading(), subtitle, parts, alt, corner=draw.draft_chip() if picked else None)


def _picked(side: Side, draft: Move | None) -> list[Combatant]:
    """The units that the draft would roll or lose, best die first."""
    wanted = Counter(read.amounts(draft.values, "units") if draft and "units" in draft.values else {})
    picked = []
    for combatant in side.force:
        wanted[combatant.key] -= 1
        if wanted[combatant.key] >= 0:
            picked.append(combatant)
    return picked


def _deciding(question: Decision, fight: Engagement) -> tuple[str, list[str]]:
    if isinstance(question, TakeLosses):
        return str(question.count), ["unit to lose" if question.count == 1 else "units to lose"]
    aim = panels.aim(fight) if question.attacking else f"to hold {fight.attack.target}"
    return tokens.percent(fight.chance(question.attacking)), [aim, "if fought to the end"]


def _dice(side: Side, picked: Sequence[Combatant]) -> list[Die]:
    if picked and picked[0] in side.force:
        return [side.stance.die(combatant.unit.die) for combatant in picked[: side.stance.most_dice]]
    return side.best_dice()


def _at_stake(game: Fsw4, side: Side) -> draw.Part:
    """What each kind of unit cost and what it rolls, the cheapest first."""
    units = sorted(dict.fromkeys(combatant.unit for combatant in side.force), key=cheapest_first)
    parts = [
        draw.row(
            [
                draw.stamp(insignia.outline(unit), 12, game.colour(side.commanding)),
                draw.text(tokens.shortened(unit.name, 110, 12, 600), 12, weight=600),
                draw.text(f"${unit.cost}", 13, theme.GOLD, 900),
                draw.text(f"d{unit.die}", 11, theme.QUIET),
            ],
            4,
        )
        for unit in units[:_MOST_KINDS]
    ]
    return draw.flow([*parts, panels.more(len(units) - _MOST_KINDS)], draw.INNER, (14, 3))


def _force(game: Fsw4, side: Side, losses: Sequence[Loss]) -> draw.Part:
    parts = [draw.caption("Attack" if side.attacking else "Defence")]
    for faction in side.factions:
        units = Counter(combatant.piece.unit for combatant in side.force if combatant.piece.faction is faction)
        parts.append(draw.text(faction.label, 13, game.colour(faction), 700))
        parts.append(tokens.plate(game, Force(faction, Status.READY, units), _SIDE_WIDTH))
    own = [loss for loss in losses if (loss.faction is loss.attacker) == side.attacking]
    if own:
        units = Counter(loss.unit for loss in own)
        lost = tokens.unit_row(game, units, theme.TROUBLE, _SIDE_WIDTH - 28, 10)
        parts += [draw.space(1, 1), draw.row([draw.text("Lost", 11, theme.TROUBLE, 700), lost], 4)]
    if side.attacking:
        return draw.slot(draw.column(parts, 2), _SIDE_WIDTH, align="left")
    return draw.slot(draw.column(parts, 2, "right"), _SIDE_WIDTH, align="right")
