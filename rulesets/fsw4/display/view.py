"""The board in words. Only doctrine and draft orders are private."""

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.display.words import faction_lines, front_lines
from rulesets.fsw4.phases.deployment import Deploy
from rulesets.fsw4.phases.turn import GiveOrders
from rulesets.fsw4.rules.doctrine import Doctrine
from rulesets.fsw4.rules.income import income
from rulesets.fsw4.rules.position import Position, holder
from rulesets.fsw4.rules.scoring import SIDE_NAMES, standings
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Seat, Section, View, listed, who

_WHERE_TO_LOOK = "Look at any area or system on the board to see what it borders."


def view(game: Fsw4, viewer: Seat | None) -> View:
    board = [Section("Standings", [standings(game)] if game.ideology else [])]
    if game.ideology:
        board += [_faction(game, faction) for side in game.sides for faction in side]
    neutral = [
        f"{name} ({system.value})" for name, system in game.chart.systems.items() if not holder(game, game.board, name)
    ]
    board.append(Section("Neutral", [", ".join(neutral)] if neutral else []))
    board.append(Section("Front lines", [*front_lines(game), _WHERE_TO_LOOK]))
    if viewer is None or not (mine := game.factions_of(viewer)):
        return View(board)
    drafting: list[GiveOrders | Deploy] = [*game.pending(GiveOrders), *game.pending(Deploy)]
    drafts = [step.sketch(game).lines for step in drafting if step.asked(game) == (viewer,)]
    hand = [Section("Your draft", [f"{number}. {line}" for lines in drafts for number, line in enumerate(lines, 1)])]
    hand += [_private(game, viewer, faction) for faction in mine]
    return View(board, hand, status(game, viewer))


def status(game: Fsw4, seat: Seat) -> str:
    mine = game.factions_of(seat)
    return f"{SIDE_NAMES[game.side_at(seat)]}: you run the {listed(faction.label for faction in mine)}" if mine else ""


def _faction(game: Fsw4, faction: Faction) -> Section:
    title = f"{game.marked(faction)} · {who(game.commander(faction))} · {SIDE_NAMES[game.side_of(faction)]}"
    return Section(title, faction_lines(game, faction), subject=faction.label)


def _private(game: Fsw4, viewer: Seat, faction: Faction) -> Section:
    own = Position(game, game.board, faction)
    spare = own.spare()
    supply = [
        f"{unit.name} (${unit.cost}, d{unit.die}) {spare[unit.name]}"
        for unit in game.pack.units
        if unit.built_by(faction)
    ]
    doctrine = Doctrine.of(game, viewer, faction).wording()
    return Section(
        game.marked(faction), [f"Income ${income(own)}", f"Pieces left: {', '.join(supply)}", f"Doctrine. {doctrine}."]
    )
