"""Who holds what, and who has won."""

import math
from typing import NamedTuple

from rulesets.fsw4.rules.position import holder
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import listed, strong, who

SIDE_NAMES = ("Alien alliance", "Imperial alliance")


class Holdings(NamedTuple):
    """A side's number of systems, and their printed value, which breaks a tie."""

    systems: int
    value: int


def holdings(game: Fsw4, side: int) -> Holdings:
    held = [system for name, system in game.chart.systems.items() if holder(game, game.board, name) in game.sides[side]]
    return Holdings(len(held), sum(system.value for system in held))


def systems_to_win(game: Fsw4) -> int:
    return math.ceil(2 * len(game.chart.systems) / 3)


def standings(game: Fsw4) -> str:
    held = ", ".join(f"{name} {holdings(game, side).systems}" for side, name in enumerate(SIDE_NAMES))
    return f"Systems: {held}. {systems_to_win(game)} at the end of a round wins."


def final_score(game: Fsw4) -> None:
    if not game.ideology and all(game.team(side) for side in (0, 1)):
        game.announce("The game ends before it has begun.")
        game.finish(())
        return
    game.announce(strong("Final score"))
    for side, name in enumerate(SIDE_NAMES):
        held = holdings(game, side)
        conceded = "" if game.team(side) else ", conceded"
        game.announce(f"{name}: {held.systems} systems, worth {held.value}{conceded}")
    # A side that has conceded loses, whatever it holds.
    aliens, imperials = ((bool(game.team(side)), holdings(game, side)) for side in (0, 1))
    if aliens == imperials:
        game.announce(strong("It is a draw."))
        game.finish(())
        return
    side = 1 if imperials > aliens else 0
    game.announce(strong(f"The {SIDE_NAMES[side]} wins: {listed(map(who, game.team(side)))}!"))
    game.finish(game.team(side))
