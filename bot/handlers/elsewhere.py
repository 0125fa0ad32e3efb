"""Commands for a game that is not in this channel, and may have none: moving it here, and getting its record."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.handlers.club.opening import require_may_open
from bot.handlers.gm.overrides import gm_of
from bot.handlers.request import Request
from bot.store.rows import GameRow, Status
from bot.tables.core import catalog
from bot.tables.core.pauses import why_paused
from bot.tables.core.table import stage_named
from bot.tables.gm import moving
from bot.tables.records.export import full_export, public_export
from bot.ui import limits
from bot.ui.export.chronicle import export_screen
from bot.ui.markdown import markdown
from bot.ui.screen import Screen
from rulesets.kernel import Option, Refusal, listed
from rulesets.kernel.display.markup import clipped

_MOST_NAMED = 5


async def move_here(request: Request, game: str, reason: str, is_member: Callable[[int], Awaitable[bool]]) -> Screen:
    guild_id, channel_id = request.require_channel("/game move")
    request.require_posting()
    await require_may_open(request, moving=True)
    await request.services.tables.require_free(channel_id)
    games = await _movable(request)
    if not games:
        raise Refusal("You are not the GM of any unfinished game, so there is nothing to move here.")
    chosen = _chosen(games, game)
    request.game = chosen.id
    if chosen.guild_id != guild_id:
        await require_may_open(request)
    request.services.notices.admit(request.user_id, request.services.tables.now())
    unchecked = [chosen.players[seat].user_id for seat in chosen.people() if chosen.guild_id != guild_id]
    absent = [user_id for user_id in unchecked if not await is_member(user_id)]
    table = await moving.move(gm_of(request, chosen.id, reason), guild_id, channel_id, absent)
    if table.status is Status.PAUSED:
        return Screen(f"✅ The game is in this channel now. {markdown(why_paused(table), table.names)}")
    if absent and table.status is Status.LOBBY:
        return Screen("✅ The lobby is in this channel now, without the players who are not on this server.")
    return Screen("✅ The game is in this channel now.")


async def record(request: Request, game: str, full: bool) -> Screen:
    games = await _recorded(request)
    if not games:
        raise Refusal("You are not in any game that has started, so there is no record to give you.")
    table = await request.at(_chosen(games, game).id)
    request.require_files()
    if full:
        exported = await full_export(gm_of(request, table.id, ""))
    else:
        exported = await public_export(request.services.tables.read, table)
    return await asyncio.to_thread(export_screen, exported)


async def suggest_movable(request: Request, typed: str) -> list[Option]:
    return _suggestions(await _movable(request), typed)


async def suggest_recorded(request: Request, typed: str) -> list[Option]:
    return _suggestions(await _recorded(request), typed)


async def _movable(request: Request) -> list[GameRow]:
    read, guild_id = request.services.tables.read, request.guild_id or 0
    ids = await read.games_of(request.user_id)
    if request.manages_server:
        ids += await read.unfinished_in_server(guild_id)
    return [game for game in await _rows(request, ids) if moving.may_move(game, gm_of(request, game.id, ""), guild_id)]


async def _recorded(request: Request) -> list[GameRow]:
    ids = await request.services.tables.read.games_of(request.user_id, finished_too=True)
    return [game for game in await _rows(request, ids) if game.moves]


async def _rows(request: Request, ids: list[int]) -> list[GameRow]:
    """The newest first."""
    rows = [await request.services.tables.read.game(game) for game in sorted(set(ids), reverse=True)]
    return [row for row in rows if row]


def _chosen(games: list[GameRow], typed: str) -> GameRow:
    """With none named, it is the only one, or the only one that has lost its channel."""
    if typed:
        likely = [game for game in games if str(game.id) == typed.strip()]
    else:
        likely = [game for game in games if game.obstacle and game.status is not Status.FINISHED] or games
    if len(likely) == 1:
        return likely[0]
    choices = "\n".join(_label(game) for game in games[:_MOST_NAMED])
    raise Refusal(f"Say which game by its number, or pick it from the suggestions for game:\n{choices}")


def _suggestions(games: list[GameRow], typed: str) -> list[Option]:
    options = [Option(str(game.id), clipped(_label(game), limits.MENU_TEXT)) for game in games]
    return [option for option in options if typed.casefold() in option.label.casefold()]


def _label(game: GameRow) -> str:
    rules = catalog.installed().get(game.ruleset)
    parts = [f"{game.id}: {rules.title if rules else game.ruleset}", stage_named(game.round, game.phase)]
    if game.obstacle:
        parts.append("no channel")
    return " · ".join([*parts, listed(game.names) or "no players"])
