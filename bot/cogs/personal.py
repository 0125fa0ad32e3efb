"""Commands about a person more than a move: catching up, being away, rolling dice and privacy."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.handlers.pages import look
from bot.handlers.request import Request, answer
from bot.handlers.typed_orders import give_order
from bot.store.rows import Status
from bot.tables.core.durations import read_duration, read_hours
from bot.tables.core.table import Table
from bot.tables.gm import seating
from bot.tables.players import privacy
from bot.tables.players.roll import Roll, roll_at_table
from bot.tables.services import Services
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import escaped, markdown, relative
from bot.ui.privacy import ASK, ERASE, erasure_warning, holdings
from bot.ui.screen import Screen
from rulesets.kernel import Refusal, counted
from rulesets.kernel.display.markup import literal
from rulesets.kernel.gm.rewind import UNDO

_NO_QUIET_HOURS = ("off", "none", "no")


class Personal(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    @app_commands.command(description="Take back your last move, if nothing has come of it yet")
    async def undo(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, lambda request: give_order(request, UNDO))

    @app_commands.command(description="See what you owe, and what has happened since your last move")
    async def catchup(self, interaction: discord.Interaction) -> None:
        await look(self.services, interaction, Op.CATCHUP)

    @app_commands.command(description="Hold my reminders for a while, or at night, in all your games")
    @app_commands.describe(
        time="How long you will be away, such as 3d. Your tables are told",
        daily="Quiet hours, such as 23-7, or off",
        utc_offset="Your time zone for those hours, such as -5 or 1. Default: UTC",
    )
    async def away(
        self, interaction: discord.Interaction, time: str = "", daily: str = "", utc_offset: float = 0.0
    ) -> None:
        async def work(request: Request) -> Screen:
            if not (time or daily):
                raise Refusal("Give a time, such as 3d, or daily quiet hours, such as 23-7.")
            seconds = read_duration(time) if time else 0
            quiet = (0, 0) if daily.casefold() in _NO_QUIET_HOURS else read_hours(daily, utc_offset) if daily else None
            tables, now = await _seated(request), self.services.tables.now()
            for table in tables:
                await seating.go_away(self.services.tables, table.id, request.user_id, seconds, quiet)
            lines = [f"No reminders until {relative(now + seconds)}, or until you type /back."] * bool(seconds)
            if quiet:
                start = int(now - now % 86400) + quiet[0]
                hours = f"Quiet from <t:{start}:t> to <t:{start + quiet[1]}:t>, by your own clock."
                lines.append(hours if quiet[1] else "No quiet hours.")
            return Screen(f"✅ {' '.join(lines)}\nThat is for your {counted(len(tables), 'game')}. Clocks still run.")

        await answer(self.services, interaction, work)

    @app_commands.command(description="End your time away, take over from a caretaker, or wake a deserted game")
    async def back(self, interaction: discord.Interaction) -> None:
        async def work(request: Request) -> Screen:
            for table in await _seated(request):
                here = request.channel_id in (None, table.channel_id)
                await seating.come_back(self.services.tables, table.id, request.user_id, resuming=here)
            return Screen("✅ Welcome back. /game list shows where you are awaited, and /catchup what you missed.")

        await answer(self.services, interaction, work)

    @app_commands.command(description="Roll dice where everyone can see")
    @app_commands.describe(typed="Such as 3d10 or 2d6+1", purpose="What the roll is for")
    @app_commands.rename(typed="dice", purpose="for")
    async def roll(self, interaction: discord.Interaction, typed: str, purpose: str = "") -> None:
        async def work(request: Request) -> Screen:
            roll, tables = Roll.read(typed), self.services.tables
            self.services.notices.admit(request.user_id, tables.now())
            if request.channel_id is None:
                return Screen(f"🎲 {markdown(roll.casually(purpose))}".replace("rolls", "You roll", 1))
            request.require_voice()
            for table in await request.nearby():
                ours = table.seats_of(request.user_id) or request.user_id in table.gms
                if ours and table.status in (Status.RUNNING, Status.PAUSED):
                    line = await roll_at_table(tables, table.id, request.user_id, roll, purpose, request.key)
                    return Screen(markdown(line, table.names))
            text = f"🎲 {escaped(literal(interaction.user.display_name))} {markdown(roll.casually(purpose))}"
            await interaction.client.get_partial_messageable(request.channel_id).send(text, suppress_embeds=True)
            return Screen(text)

        await answer(self.services, interaction, work)

    @app_commands.command(name="privacy", description="See what I keep about you, and erase it")
    async def show_privacy(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, lambda request: press_privacy(request, CustomId(Op.PRIVACY)))


async def press_privacy(request: Request, address: CustomId) -> Screen:
    services = request.services
    if address.action == ASK:
        return erasure_warning()
    if address.action == ERASE:
        return Screen(
            f"✅ You are erased from {counted(await privacy.erase(services.tables, request.user_id), 'game')}."
        )
    games = await privacy.games_with(services.tables, request.user_id)
    return holdings(
        games, await services.tables.read.uploads_of(request.user_id), request.user_id, int(address.value or 0)
    )


async def _seated(request: Request) -> list[Table]:
    tables = request.services.tables
    request.services.notices.admit(request.user_id, tables.now())
    if seated := [table for table in await tables.of_user(request.user_id) if table.seats_of(request.user_id)]:
        return seated
    raise Refusal("You are not playing in any game.")
