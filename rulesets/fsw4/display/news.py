"""The whole table: as it stands, with what has changed, and while the Aliens choose their allies."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rulesets.fsw4.content.factions import IDEOLOGIES, Faction
from rulesets.fsw4.display import panels, standings, tokens
from rulesets.fsw4.display.overlay import Overlay, Route
from rulesets.fsw4.display.whole_map import whole_map, whole_map_key
from rulesets.fsw4.pieces import Loss
from rulesets.fsw4.rules.position import holder
from rulesets.fsw4.rules.scoring import SIDE_NAMES, holdings
from rulesets.fsw4.rules.scoring import standings as score_in_words
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Move, Scene, counted, draw, listed, read, theme

T = TypeVar("T")

_MOST_BATTLES = 5
_MOST_TAKEN = 10


def board_picture(game: Fsw4) -> Scene:
    """It has the moves and losses of the turn so far."""
    overlay = this_turn(game)
    report = draw.panel("This turn", draw.ruled(_battle_rows(game, overlay.losses))) if overlay.losses else draw.space()
    return _table(overlay, None, report, "")


def this_turn(game: Fsw4) -> Overlay:
    faction = standings.mover(game)
    routes = [Route(*trail) for trail in game.board.trails if trail.faction is faction]
    losses = [loss for loss in game.board.losses if loss.attacker is faction]
    return Overlay(game, game.board, routes=routes, losses=losses)


def news_picture(game: Fsw4, earlier: Fsw4) -> Scene | None:
    unchanged = (game.board.forces, game.ideology) == (earlier.board.forces, earlier.ideology)
    losses = _since(game, earlier, game.board.losses, earlier.board.losses, lambda loss: loss.attacker)
    if unchanged and not losses and (game.round, game.over) == (earlier.round, earlier.over):
        return None
    trails = _since(game, earlier, game.board.trails, earlier.board.trails, lambda trail: trail.faction)
    taken = _changed_hands(game, earlier)
    overlay = Overlay(
        game,
        game.board,
        routes=[Route(*trail) for trail in trails],
        subjects=dict.fromkeys(taken, theme.GOLD),
        losses=losses,
    )
    rows = [_taken_row(game, taken)] if taken else []
    rows += _battle_rows(game, losses)
    movers = listed(dict.fromkeys(trail.faction.label for trail in trails))
    report = draw.panel(f"Moves by the {movers}" if len(movers) < 40 and movers else "What changed", draw.ruled(rows))
    words = f" {counted(len(taken), 'system')} changed hands, and {counted(len(losses), 'unit')} fell." if rows else ""
    return _table(overlay, earlier, report if rows else draw.space(), words)


def ideology_picture(game: Fsw4, draft: Move | None) -> Scene:
    """With an ideology in the draft, the map is coloured as it would be."""
    backed = read.optional_choice(draft.values, "ideology") if draft else None
    shown = game.model_copy(update={"ideology": backed}) if backed else game
    cards = []
    for name, pair in IDEOLOGIES.items():
        allies = [draw.text((shown if name == backed else game).marked(ally), 12, weight=600) for ally in pair]
        body = draw.column([draw.text(name, 14, weight=700, width=draw.FULL / 4 - 17), *allies], 1)
        cards.append(
            draw.framed(body, theme.PANEL, theme.AVAILABLE if name == backed else None, padding=(7, 6), radius=9)
        )
    overlay = Overlay(shown, shown.board)
    parts = [draw.row(cards, 4), whole_map(overlay), whole_map_key(overlay)]
    alt = "The home systems of the five human factions on the map, and the pair that each ideology brings."
    subtitle = "Two factions join the Aliens, and two the Imperials"
    return draw.page("Back an ideology", subtitle, parts, alt, corner=draw.draft_chip() if backed else None)


def _table(overlay: Overlay, earlier: Fsw4 | None, report: draw.Part, changes: str) -> Scene:
    game = overlay.game
    title, subtitle = _heading(game)
    parts = [
        standings.alliances(game, earlier),
        whole_map(overlay, anchored=earlier is None),
        report,
        whole_map_key(overlay),
    ]
    score = score_in_words(game) if game.ideology else "The sides are not yet chosen."
    alt = f"The whole map. {title}: {subtitle}. {score}{changes}"
    return draw.page(title, subtitle, parts, alt, corner=standings.play_order(game))


def _heading(game: Fsw4) -> tuple[str, str]:
    if game.winners:
        side = game.side_at(game.winners[0])
        ours, theirs = holdings(game, side), holdings(game, 1 - side)
        margin = f"{ours.systems} systems to {theirs.systems}"
        if not game.team(1 - side):
            margin = "the other side conceded"
        elif ours.systems == theirs.systems:
            margin += f", worth {ours.value} to {theirs.value}"
        return f"The {SIDE_NAMES[side]} wins", f"Final score · {margin}"
    if game.over:
        return "Nobody wins", "Final score"
    if faction := standings.mover(game):
        return standings.stage(game), f"The {faction.label} are to move"
    return standings.stage(
        game
    ), "The fleets are deploying" if game.ideology else "The Aliens are choosing their allies"


def _since(game: Fsw4, earlier: Fsw4, now: list[T], before: list[T], mover: Callable[[T], Faction]) -> list[T]:
    """Those of the board's trails or losses that are new. A faction's are cleared when its turn begins."""
    new: list[T] = []
    for faction in game.order:
        own, known = ([item for item in items if mover(item) is faction] for items in (now, before))
        # A game that is conceded ends before some of its last round's turns have begun.
        cleared = _turns_begun(game, faction) > _turns_begun(earlier, faction) and not (game.over and own == known)
        new += own if cleared else own[len(known) :]
    return new


def _turns_begun(game: Fsw4, faction: Faction) -> int:
    moving = standings.mover(game)
    waiting = moving is not None and game.order.index(faction) > game.order.index(moving)
    return game.round - 1 if waiting else game.round


def _changed_hands(game: Fsw4, earlier: Fsw4) -> list[str]:
    if not earlier.round:
        return []
    return [
        name
        for name in game.chart.systems
        if holder(game, game.board, name) is not holder(earlier, earlier.board, name)
    ]


def _taken_row(game: Fsw4, systems: Sequence[str]) -> draw.Part:
    parts = [draw.row([tokens.halo(6, theme.GOLD), draw.text("Changed hands", 12, theme.QUIET, 600)], 5)]
    for system in systems[:_MOST_TAKEN]:
        faction, name = holder(game, game.board, system), tokens.shortened(system, 90, 13)
        words = f"{game.emblem(faction).inline('')} {name}" if faction else f"{name} (neutral)"
        parts.append(draw.text(words, 13, weight=700))
    return draw.flow([*parts, panels.more(len(systems) - _MOST_TAKEN)], draw.INNER, (10, 2))


def _battle_rows(game: Fsw4, losses: Sequence[Loss]) -> list[draw.Part]:
    targets = list(dict.fromkeys(loss.target for loss in losses))
    rows = [_battle_row(game, target, losses) for target in targets[-_MOST_BATTLES:]]
    if len(targets) > _MOST_BATTLES:
        rows.append(panels.more(len(targets) - _MOST_BATTLES, "earlier"))
    return rows


def _battle_row(game: Fsw4, target: str, losses: Sequence[Loss]) -> draw.Part:
    name = draw.text(f"Lost at {tokens.shortened(target, 52, 12, 600)}", 12, theme.QUIET, 600, width=94)
    lost = panels.lost_units(game, [loss for loss in losses if loss.target == target], draw.INNER - 118)
    return draw.row([tokens.burst(6.5, colour=tokens.BLAST), name, lost], 5)
