"""Who holds what, and who has won."""

from rulesets.fsw4.rules.position import holder
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import listed, strong, who

SIDE_NAMES = ("Alien alliance", "Imperial alliance")


def holdings(game: Fsw4, side: int) -> tuple[int, int]:
    """A side's number of systems, and their printed value."""
    held = [each for name, each in game.chart.systems.items() if holder(game, game.board, name) in game.sides[side]]
    return len(held), sum(system.value for system in held)


def systems_to_win(game: Fsw4) -> int:
    return -(-2 * len(game.chart.systems) // 3)


def standings(game: Fsw4) -> str:
    held = ", ".join(f"{name} {holdings(game, side)[0]}" for side, name in enumerate(SIDE_NAMES))
    return f"Systems: {held}. {systems_to_win(game)} at the end of a round wins."


def final_score(game: Fsw4) -> None:
    if not game.ideology and all(game.team(side) for side in (0, 1)):
        game.announce("The game ends before it has begun.")
        game.finish(())
        return
    game.announce(strong("Final score"))
    for side, name in enumerate(SIDE_NAMES):
        count, value = holdings(game, side)
        game.announce(f"{name}: {count} systems, worth {value}" + ", conceded" * (not game.team(side)))
    aliens, imperials = ((bool(game.team(side)), *holdings(game, side)) for side in (0, 1))
    if aliens == imperials:
        game.announce(strong("It is a draw."))
        game.finish(())
        return
    side = int(imperials > aliens)
    game.announce(strong(f"The {SIDE_NAMES[side]} wins: {listed(map(who, game.team(side)))}!"))
    game.finish(game.team(side))
