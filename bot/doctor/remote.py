"""The checks that ask Discord. None opens a gateway session, so they are safe beside a running bot."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from itertools import groupby
from operator import attrgetter

import discord

from bot.doctor.findings import Finding
from bot.hosting.connection import BAD_TOKEN, UNREACHABLE, aim
from bot.hosting.logs import redacted
from bot.settings import Settings
from bot.store.rows import GameRow
from bot.transport.permissions import NEEDED, invite_link
from rulesets.kernel import counted, listed

MOST_CHANNELS = 100
_PATIENCE_SECONDS = 15
_UNVERIFIED_SERVERS = 100
_FEW_LOGINS = 100


async def check_discord(settings: Settings, token: str, games: Sequence[GameRow]) -> AsyncIterator[Finding]:
    address = "SPACEGM_API_URL"
    async with discord.Client(intents=discord.Intents(guilds=True), **aim(settings)) as client:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await client.login(token)
                _, _, logins = await client.http.get_bot_gateway()
            for finding in _account(client, logins["remaining"]):
                yield finding
            async for finding in _permissions(client, games):
                yield finding
            address = "SPACEGM_GATEWAY_URL"
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await (await client.http.ws_connect(str(settings.gateway_url))).close()
            yield Finding("token", "ok", "The gateway answers.")
        except discord.LoginFailure:
            yield Finding("token", "problem", *BAD_TOKEN)
        except (*UNREACHABLE, KeyError, TypeError) as error:
            why = (str(error)[:200] or "no answer") if isinstance(error, UNREACHABLE) else "the answer is not Discord's"
            mend = f"Check the network, {address} and SPACEGM_PROXY."
            yield Finding("token", "problem", redacted(f"Discord cannot be reached: {why}", token), mend)


def _account(client: discord.Client, logins_left: int) -> list[Finding]:
    findings = [Finding("token", "ok", f"Discord knows it as {client.user}.")]
    if client.application and client.application.interactions_endpoint_url:
        mend = "In the Developer Portal, under General Information, clear Interactions Endpoint URL."
        findings.append(Finding("token", "problem", "Discord sends this bot's commands to a web address.", mend))
    if logins_left < _FEW_LOGINS:
        mend = "Look for a restart loop. When none is left, Discord resets the token."
        findings.append(Finding("token", "warning", f"Only {counted(logins_left, 'login')} left today.", mend))
    return findings


async def _permissions(client: discord.Client, games: Sequence[GameRow]) -> AsyncIterator[Finding]:
    invite = invite_link(client.application_id or 0)
    servers = await _servers(client)
    if not servers:
        yield Finding("permissions", "problem", "The bot is in no server.", f"Invite it: {invite}")
    elif len(servers) > 0.75 * _UNVERIFIED_SERVERS and not (client.user and client.user.public_flags.verified_bot):
        text = f"The bot is in {len(servers)} servers, and Discord stops an unverified bot at {_UNVERIFIED_SERVERS}."
        yield Finding("permissions", "warning", text, "Apply under App Verification in the Developer Portal.")
    short = {name: missing for name, granted in servers.values() if (missing := _missing(granted, NEEDED))}
    for name, missing in short.items():
        text = f"In {name}, the bot's roles lack {missing}. A channel may still grant that."
        yield Finding("permissions", "warning", text, f"Edit its role, or invite it again: {invite}")
    if servers and not short:
        yield Finding("permissions", "ok", f"Its roles have all that it needs in {counted(len(servers), 'server')}.")
    if len(games) > MOST_CHANNELS:
        yield Finding("permissions", "skipped", f"Only the newest {MOST_CHANNELS} games' channels are checked.")
    by_guild = attrgetter("guild_id")
    for guild_id, theirs in groupby(sorted(games[-MOST_CHANNELS:], key=by_guild), by_guild):
        guild = await client.fetch_guild(guild_id) if guild_id in servers else None
        me = await guild.fetch_member(client.user.id) if guild and client.user else None
        for game in theirs:
            trouble = await _channel_trouble(me, game) if me else ("it has left that server", f"Invite it: {invite}")
            if trouble:
                cause, mend = trouble
                yield Finding("permissions", "problem", f"The bot cannot run game {game.id}: {cause}.", mend)


async def _servers(client: discord.Client) -> dict[int, tuple[str, discord.Permissions]]:
    """`fetch_guilds` drops the permissions that Discord sends with each."""
    found: dict[int, tuple[str, discord.Permissions]] = {}
    while page := await client.http.get_guilds(200, after=max(found, default=None), with_counts=False):
        for guild in page:
            found[int(guild["id"])] = guild["name"], discord.Permissions(int(guild["permissions"]))
        if len(page) < 200:
            break
    return found


async def _channel_trouble(me: discord.Member, game: GameRow) -> tuple[str, str] | None:
    try:
        channel = await me.guild.fetch_channel(game.channel_id)
        thread = channel if isinstance(channel, discord.Thread) else None
        granted = (await me.guild.fetch_channel(thread.parent_id) if thread else channel).permissions_for(me)
    except discord.NotFound:
        return "its channel has been deleted", "Its GM can use /game move in another channel."
    except discord.Forbidden:
        mend = "Give it View Channel there, or in a private thread mention it, then use /gm resume."
        return f"it cannot see channel {game.channel_id}", mend
    if thread and thread.locked:
        return f"the thread {thread.name} is locked", "Unlock it, then use /gm resume."
    needed = discord.Permissions(view_channel=True, send_messages=not thread, send_messages_in_threads=bool(thread))
    if missing := _missing(granted, needed):
        return f"in #{channel.name} it lacks {missing}", "Grant that in the channel's settings, then use /gm resume."
    return None


def _missing(granted: discord.Permissions, needed: discord.Permissions) -> str:
    names = [name for name, wanted in needed if wanted and not (granted.administrator or getattr(granted, name))]
    spelled = (name.replace("read_messages", "view_channel").replace("_", " ").title() for name in names)
    return listed(name.replace(" In ", " in ") for name in spelled)
