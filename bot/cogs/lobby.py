"""`/game`, and the lobby's controls."""

from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.handlers.pages import look
from bot.handlers.request import Request, answer
from bot.handlers.typed_orders import give_order
from bot.store.rows import Player, Status
from bot.tables.core import catalog
from bot.tables.core.deadlines import PACES
from bot.tables.gm.overrides import Gm
from bot.tables.services import Services
from bot.ui import limits
from bot.ui.custom_id import CustomId, Op
from bot.ui.lobby import option_menu, start_anyway
from bot.ui.markdown import escaped
from bot.ui.panel import panel
from bot.ui.screen import Screen
from rulesets.kernel import Option, Pace, Refusal, listed
from rulesets.kernel.errors import Unconfirmed
from rulesets.kernel.parsing import matching

_PACES = [
    app_commands.Choice(name=f"{each.label}: {each.detail.lower()}", value=str(each.value)) for each in PACES.options
]


async def suggest_rulesets(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    known = catalog.menu().options
    found = matching.matches(typed, known) or known
    return [app_commands.Choice(name=option.detail, value=option.value) for option in found[: limits.SUGGESTIONS]]


async def suggest_packs(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """This server's, and only the named ruleset's once there is one."""
    games = cast(commands.Bot, interaction.client).get_cog("Games")
    assert isinstance(games, Games)
    named = [each.value for each in matching.matches(interaction.namespace.ruleset or "", catalog.menu().options)]
    rows = await games.services.library.packs(interaction.guild_id or 0)
    options = [Option(row.name, f"{row.name} ({row.ruleset})") for row in rows if not named or row.ruleset in named]
    found = matching.matches(typed, options) or options
    return [app_commands.Choice(name=option.label, value=option.value) for option in found[: limits.SUGGESTIONS]]


class Games(commands.GroupCog, group_name="game", group_description="Create, join and find games"):
    def __init__(self, services: Services) -> None:
        self.services = services

    @app_commands.command(description="Open a lobby in this channel, with you as its GM")
    @app_commands.describe(
        ruleset="Which game to play",
        pace="How long a move may take",
        options="Such as rounds=4. The lobby has menus too",
        pack="This server's own cards or maps, from /pack upload",
    )
    @app_commands.autocomplete(ruleset=suggest_rulesets, pack=suggest_packs)
    @app_commands.choices(pace=_PACES)
    async def create(
        self, interaction: discord.Interaction, ruleset: str, pace: str = "live", options: str = "", pack: str = ""
    ) -> None:
        async def work(request: Request) -> Screen:
            if interaction.guild_id is None or request.channel_id is None:
                raise Refusal("A game needs a server channel or thread. Use /game create there.")
            rules = catalog.find(ruleset)
            settings = rules.options().changed(options)
            content = await self.services.library.content(interaction.guild_id, pack, rules)
            request.require_voice()
            await self.services.lobby.create(
                rules, interaction.guild_id, request.channel_id, request.user_id, Pace(pace), settings, pack=content
            )
            return Screen("✅ The lobby is open and you are its GM. Press **Join** there if you want to play too.")

        await answer(self.services, interaction, work)

    @app_commands.command(description="Learn a game against computer players, with hints and no clock")
    @app_commands.describe(
        ruleset="Which game to learn", players="How many seats, yours included", options="Such as rounds=4"
    )
    @app_commands.autocomplete(ruleset=suggest_rulesets)
    async def practice(
        self, interaction: discord.Interaction, ruleset: str, players: int | None = None, options: str = ""
    ) -> None:
        async def work(request: Request) -> Screen:
            if interaction.guild_id is None or request.channel_id is None:
                raise Refusal("A game needs a server channel or thread. Use /game practice there.")
            rules, learner = catalog.find(ruleset), Player(request.user_id, interaction.user.display_name)
            seats, settings = rules.players[0] if players is None else players, rules.options().changed(options)
            request.require_voice()
            lobby = self.services.lobby
            table = await lobby.practice(rules, interaction.guild_id, request.channel_id, learner, seats, settings)
            note = "✅ This is practice: nothing is timed, /undo is there to be used, and /gm end stops it."
            return panel(await self.services.computers.caught_up(table), request.user_id, note)

        await answer(self.services, interaction, work)

    @app_commands.command(name="add-bot", description="Seat computer players in this channel's lobby (GM)")
    @app_commands.describe(count="How many. Default: 1")
    async def add_bot(self, interaction: discord.Interaction, count: int = 1) -> None:
        async def work(request: Request) -> Screen:
            return await press(request, CustomId(Op.ADD_BOT, (await request.here()).id), str(count), "")

        await answer(self.services, interaction, work)

    @app_commands.command(description="Take a seat in this channel's lobby")
    async def join(self, interaction: discord.Interaction) -> None:
        await self._press(interaction, Op.JOIN)

    @app_commands.command(description="Leave the lobby, or concede a game in play")
    async def leave(self, interaction: discord.Interaction) -> None:
        await self._press(interaction, Op.LEAVE)

    @app_commands.command(description="Start the game (GM)")
    async def start(self, interaction: discord.Interaction) -> None:
        await self._press(interaction, Op.START)

    @app_commands.command(description="Change how long a move may take, even in play (GM)")
    @app_commands.describe(pace="The new pace. Open clocks start again", reason="Shown to the table")
    @app_commands.choices(pace=_PACES)
    async def pace(self, interaction: discord.Interaction, pace: str, reason: str = "") -> None:
        async def work(request: Request) -> Screen:
            table = await request.here()
            if table.status is Status.LOBBY:
                return await press(request, CustomId(Op.PACE, table.id), pace, "")
            request.require_voice()
            await Gm(self.services.tables, table.id, request.user_id, request.key, reason).set_pace(Pace(pace))
            return Screen("✅ Done, and announced.")

        await answer(self.services, interaction, work)

    @app_commands.command(description="See who is awaited, and until when")
    async def status(self, interaction: discord.Interaction) -> None:
        await look(self.services, interaction, Op.STATUS)

    @app_commands.command(name="list", description="See your games, and which are waiting for you")
    async def list_games(self, interaction: discord.Interaction) -> None:
        await look(self.services, interaction, Op.GAMES)

    async def _press(self, interaction: discord.Interaction, op: Op) -> None:
        async def work(request: Request) -> Screen:
            table = await request.here()
            if op is Op.LEAVE and table.status is not Status.LOBBY:
                return await give_order(request, "concede")
            return await press(request, CustomId(op, table.id), "", interaction.user.display_name)

        await answer(self.services, interaction, work)


async def press(request: Request, address: CustomId, picked: str, name: str) -> Screen:
    table, lobby, user = await request.at(address.game), request.services.lobby, request.user_id
    request.require_voice()
    match address.op:
        case Op.JOIN:
            await lobby.join(table.id, user, name)
            return Screen("✅ You have joined. Once the GM starts, I will DM you anything secret.")
        case Op.LEAVE:
            await lobby.remove(table.id, user, by=user)
            return Screen("✅ You have left the lobby.")
        case Op.KICK:
            table.require_gm(user)
            await lobby.remove(table.id, int(picked), by=user)
            return Screen("✅ That player is out of the lobby.")
        case Op.ADD_BOT:
            seated = (await lobby.add_computers(table.id, user, int(picked or 1))).names[-int(picked or 1) :]
            return Screen(f"✅ Seated: {escaped(listed(seated))}. The lobby's Kick menu removes one.")
        case Op.PACE:
            await lobby.set_pace(table.id, user, Pace(picked))
            return Screen(f"✅ Pace: {PACES.show(picked)}.")
        case Op.OPTION:
            table.require_gm(user)
            return option_menu(table, picked)
        case Op.SETTING:
            return option_menu(await lobby.set_options(table.id, user, f"{address.field}={picked}"), address.field)
        case Op.REMATCH:
            await lobby.rematch(table.id, user)
            return Screen("✅ A new lobby is open with the same players, and you are its GM.")
    try:
        table = await lobby.start(table.id, user, confirmed=bool(picked))
    except Unconfirmed as warning:
        return start_anyway(table, str(warning))
    table = await request.services.computers.caught_up(table)
    return panel(table, user, "✅ Started.") if table.seats_of(user) else Screen("✅ Started.")
