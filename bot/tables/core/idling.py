"""When a table that nobody touches is nudged, and when it is put away."""

from bot.store.rows import GameRow, Outcome, Status
from bot.tables.core.durations import DAY

_SMALL_TABLE = (3 * DAY, 4 * DAY)
_GAME = (14 * DAY, 21 * DAY)
"""The time until the nudge, and from that until the table is put away."""


def upkeep_at(game: GameRow) -> float | None:
    if game.status is Status.FINISHED:
        return None
    if not game.active_at or (game.motion and game.motion.outcome is Outcome.CARRIED):
        return 0
    if game.motion and game.motion.outcome is Outcome.OPEN:
        return game.motion.closes_at
    return idle_until(game)


def idle_until(game: GameRow) -> float | None:
    """The time of the nudge, or after that of the closing. A running clock ends a game or pauses it by itself."""
    if game.status is Status.RUNNING and game.deadlines:
        return None
    if not game.guild_id:
        # It is on no server, so it holds no channel and there is nowhere to nudge.
        return None
    patience, grace = _limits(game)
    if game.nudged_at:
        return game.nudged_at + grace
    return max([game.active_at, *(player.away_until for player in game.players)]) + patience


def _limits(game: GameRow) -> tuple[int, int]:
    alone = len(game.people()) == 1 and any(player.computer for player in game.players)
    return _SMALL_TABLE if game.status is Status.LOBBY or alone else _GAME
