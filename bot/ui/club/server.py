"""A server as a whole: its managers' settings, and where there is a seat to be had."""

from collections.abc import Sequence

from bot.store.rows import GameRow, ServerRules, Status
from bot.tables.core import catalog
from bot.tables.core.deadlines import Timing
from bot.tables.core.table import stage_named
from bot.ui.custom_id import CustomId, Op
from bot.ui.lobby import SIDES_ARE_READABLE
from bot.ui.markdown import escaped, fitted, mention
from bot.ui.pages import paged
from bot.ui.screen import Screen
from rulesets.kernel import counted, listed

_MOST_BARS_SHOWN = 20


def settings(rules: ServerRules, barred: Sequence[int], note: str = "") -> Screen:
    who = f"those with <@&{rules.creator_role}>, and managers" if rules.creator_role else "anyone"
    where = channels(rules.channels) if rules.channels else "any channel"
    threads = f"yes. {SIDES_ARE_READABLE}" if rules.threads else "only if its creator asks"
    named = [*map(mention, barred[:_MOST_BARS_SHOWN])]
    if len(barred) > _MOST_BARS_SHOWN:
        named.append(f"{len(barred) - _MOST_BARS_SHOWN} more")
    lines = [
        f"**Who may open games:** {who}",
        f"**A thread for each game:** {threads}",
        f"**Barred:** {listed(named) or 'nobody'}",
        f"**Where:** {where}",
    ]
    return Screen(fitted(note, "\n".join(lines)))


def channels(channel_ids: Sequence[int]) -> str:
    return listed((f"<#{channel_id}>" for channel_id in channel_ids), "or")


def openings(games: Sequence[tuple[GameRow, int]], page: int) -> Screen:
    """Each game comes with the number of its free seats."""
    if not games:
        return Screen("No lobby is open here, and no seat is vacant. `/game create` opens a lobby.")
    lines = [_opening(game, free) for game, free in games]
    advice = "-# Go to the channel, and use /game join."
    return paged("**Games that you can join**", [*lines, advice], CustomId(Op.OPEN), page)


def _opening(game: GameRow, free: int) -> str:
    rules = catalog.installed()[game.ruleset]
    if game.status is Status.LOBBY:
        state = f"a lobby with {len(game.players)} in it, and room for {free}"
    else:
        state = f"{counted(free, 'vacant seat')}, in {escaped(stage_named(game.round, game.phase))}"
    pace = Timing(game.pace, game.move_seconds).label
    return f"- <#{game.channel_id}> **{escaped(rules.title)}:** {state} · {pace}"
