"""`/server`, for its managers, and `/game open`, for everyone."""

from dataclasses import replace
from typing import Any

from bot.handlers.gm.seating import NamedUser
from bot.handlers.request import Request
from bot.store.batch import Batch
from bot.store.rows import GameRow, ServerRules, Status
from bot.tables.club import moderation
from bot.tables.core.repository import Unreadable
from bot.tables.players import lobby, seats
from bot.ui.club import server
from bot.ui.custom_id import CustomId
from bot.ui.markdown import escaped
from bot.ui.screen import Screen
from rulesets.kernel import Refusal, counted
from rulesets.kernel.display.markup import literal


async def show(request: Request, note: str = "") -> Screen:
    rules = await _rules(request)
    return server.settings(rules, await request.services.tables.read.club.barred_from(rules.guild_id), note)


async def set_creators(request: Request, role_id: int) -> Screen:
    """The role that everyone has goes by the server's own id."""
    return await _change(request, creator_role=0 if role_id == request.guild_id else role_id)


async def set_threads(request: Request, threads: bool) -> Screen:
    return await _change(request, threads=threads)


async def set_channel(request: Request, channel_id: int | None, allowed: bool) -> Screen:
    """With no channel, games may be opened anywhere."""
    before = (await _rules(request)).channels
    if channel_id is None:
        return await _change(request, channels=())
    if not allowed and channel_id not in before:
        raise Refusal("That channel is not on the list. List the channels that games may use, and I refuse all others.")
    channels = tuple(other for other in before if other != channel_id)
    if allowed and len(channels) >= moderation.MOST_CHANNELS:
        raise Refusal(f"The list holds {moderation.MOST_CHANNELS} channels at most. Their threads count with them.")
    return await _change(request, channels=(*channels, channel_id) if allowed else channels)


async def bar(request: Request, user: NamedUser) -> Screen:
    guild_id = (await _rules(request)).guild_id
    user.require_person()
    if user.id == request.user_id:
        raise Refusal("You cannot bar yourself.")
    games = await moderation.bar(request.services.tables, guild_id, user.id)
    note = f"✅ {escaped(literal(user.name))} is barred from this server's games."
    if games:
        note += f" They are out of {counted(games, 'game')}, whose tables are not told why."
    return await show(request, note)


async def unbar(request: Request, user: NamedUser) -> Screen:
    guild_id, tables = (await _rules(request)).guild_id, request.services.tables
    if not tables.read.club.is_barred(guild_id, user.id):
        raise Refusal("They are not barred.")
    await tables.write(Batch().bar(guild_id, user.id, barred=False))
    note = f"✅ {escaped(literal(user.name))} can play again. /back gives them any seat of theirs that is still free."
    return await show(request, note)


async def openings(request: Request, pressed: CustomId) -> Screen:
    read = request.services.tables.read
    rows = [await read.game(game) for game in await read.unfinished_in_server(request.require_server("/game open"))]
    games = [(row, free) for row in rows if row and not row.obstacle and (free := await _free_seats(request, row))]
    if can_see := request.surroundings.can_see:
        games = [(row, free) for row, free in games if await can_see(row.channel_id)]
    return server.openings(games, int(pressed.value or 0))


async def _free_seats(request: Request, row: GameRow) -> int:
    if row.status is not Status.LOBBY and not any(player.vacant for player in row.players):
        return 0
    try:
        table = await request.services.tables.get(row.id)
    except (Refusal, Unreadable):
        return 0
    return lobby.seats_free(table) if table.status is Status.LOBBY else len(seats.vacancies(table))


async def _rules(request: Request) -> ServerRules:
    guild_id = request.require_server("/server")
    if not request.manages_server:
        raise Refusal("That needs Manage Server.")
    return await request.services.tables.read.club.server_rules(guild_id)


async def _change(request: Request, **changes: Any) -> Screen:
    await request.services.tables.write(Batch().server_rules(replace(await _rules(request), **changes)))
    return await show(request, "✅ Saved. Games that are open already go on as they are.")
