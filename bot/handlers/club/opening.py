"""Whether someone may open a game here, and giving it a thread."""

from dataclasses import dataclass

from bot.handlers.request import Linked, Request
from bot.tables.core.table import Table
from bot.ui.club.server import channels
from rulesets.kernel import Refusal
from rulesets.kernel.display.markup import clipped, literal

MOST_THREADS = 10
"""Unfinished games on one server that one user runs in threads of my making."""

_LONGEST_NAME = 100
_NO_THREAD = "I could not make a thread, so the game is in this channel. For that I need Create Public Threads."


@dataclass(frozen=True)
class Venue:
    """Where a new game goes. `parent_id` is 0 unless that is a thread of my making."""

    guild_id: int
    channel_id: int
    parent_id: int = 0
    note: str = ""


async def require_may_open(request: Request, *, moving: bool = False, again: Table | None = None) -> None:
    """Moving a game within its server opens none, so only the place matters. `again` is the game of a rematch."""
    await request.require_welcome()
    rules = await request.services.tables.read.club.server_rules(again.guild_id if again else request.guild_id or 0)
    around = request.surroundings
    places = {again.channel_id, again.parent_id} if again else {request.channel_id}
    if rules.creator_role and rules.creator_role not in around.roles and not (request.manages_server or moving):
        raise Linked(f"On this server, only those with <@&{rules.creator_role}> can open a game.")
    if rules.channels and not {*places, around.parent_id}.intersection(rules.channels):
        raise Linked(f"On this server, games are played only in {channels(rules.channels)}, and in threads there.")


async def venue_for(request: Request, command: str, title: str, thread: bool | None) -> Venue:
    """Call this last, once nothing else can be refused, so that no empty thread is left behind.

    With `thread` None, the server's default holds. A command in a thread has its thread already.
    """
    guild_id, channel_id = request.require_channel(command)
    await require_may_open(request)
    around, read = request.surroundings, request.services.tables.read
    wanted = (await read.club.server_rules(guild_id)).threads if thread is None else thread
    if wanted and around.open_thread:
        await _require_room(request, guild_id)
        name = clipped(f"{title} · {literal(request.user_name)}", _LONGEST_NAME)
        if thread_id := await around.open_thread(name):
            return Venue(guild_id, thread_id, channel_id, f"It has its own thread: <#{thread_id}>")
    request.require_posting()
    return Venue(guild_id, channel_id, note=_NO_THREAD if thread and not around.parent_id else "")


async def _require_room(request: Request, guild_id: int) -> None:
    read = request.services.tables.read
    request.services.notices.admit(request.user_id, request.services.tables.now())
    rows = [await read.game(game) for game in await read.games_of(request.user_id)]
    run = [row for row in rows if row and row.parent_id and (row.guild_id, row.gm_id) == (guild_id, request.user_id)]
    if len(run) >= MOST_THREADS and not request.manages_server:
        raise Refusal(f"You run {MOST_THREADS} games in threads here, which is the most. /game list shows them.")
