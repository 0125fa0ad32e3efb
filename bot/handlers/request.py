"""One person's request, from acknowledging it to answering it in private."""

import asyncio
import io
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

import aiohttp
import discord
from discord import app_commands

from bot.drawing.studio import Swamped
from bot.store.batch import Batch
from bot.store.errors import is_disk_fault
from bot.tables.core.table import Table
from bot.tables.players.moves import Report
from bot.tables.runtime.gm_alerts import A_BUG, CANNOT_SAVE
from bot.tables.services import Services
from bot.transport import permissions
from bot.transport.components import picture_of, view_of
from bot.ui.custom_id import Draft, Op
from bot.ui.markdown import fitted, markdown
from bot.ui.pages import which_game
from bot.ui.receipts import after_move, receipt
from bot.ui.screen import Screen
from rulesets.kernel import Refusal
from rulesets.kernel.errors import Stale

log = logging.getLogger(__name__)

Work = Callable[["Request"], Awaitable[Screen]]

_OUR_FAULT = "❌ Something went wrong on my side, and the host's log has the details. /play shows where you stand."
_UNSAVED = "❌ I could not save that, so nothing changed: the host's disk is full or failing. Try again later."
_DISK_FAULT = "❌ The host's disk is full or failing, so I could not finish that. /play shows where you stand."
_QUICK_SECONDS = 0.5
"""Discord waits 3 seconds for a first response. One that is ready this soon needs no separate acknowledgement."""
_FRESH_SECONDS = 1

LOST = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a request to Discord raises when it fails."""


@dataclass
class Request:
    """`channel_id` is None in a DM. `key` is the id of the interaction or message."""

    services: Services
    user_id: int
    key: str
    channel_id: int | None = None
    lacking: str = ""
    may_attach: bool = True
    table: Table | None = None
    once: str = field(default_factory=lambda: secrets.token_urlsafe(5))
    _game: int | None = None

    @classmethod
    def of(cls, services: Services, interaction: discord.Interaction) -> "Request":
        channel_id = interaction.channel_id if interaction.guild_id else None
        may_attach = interaction.guild_id is None or interaction.app_permissions.attach_files
        return cls(
            services, interaction.user.id, str(interaction.id), channel_id, permissions.lacking(interaction), may_attach
        )

    async def at(self, game: int) -> Table:
        self._game = game
        self.table = await self.services.tables.get(game)
        return self.table

    async def nearby(self) -> list[Table]:
        """The channel's latest game, or in a DM the user's games in play."""
        if self.channel_id is None:
            tables = [table for table in await self.services.tables.of_user(self.user_id) if table.started]
        else:
            game = await self.services.tables.read.latest_in(self.channel_id)
            tables = [await self.at(game)] if game else []
        self.table = tables[0] if len(tables) == 1 else None
        return tables

    async def games(self) -> list[Table]:
        if tables := await self.nearby():
            return tables
        if self.channel_id is None:
            raise Refusal("You are not in a game that has started. Open one in a server channel with /game create.")
        raise Refusal("There is no game in this channel. Open one with /game create, or find yours with /game list.")

    async def here(self) -> Table:
        if self.channel_id is None:
            raise Refusal("That works in the game's own channel, not in a DM.")
        return (await self.games())[0]

    async def in_one_game(self, op: Op, show: Callable[[Table], Awaitable[Screen]]) -> Screen:
        tables = await self.games()
        return await show(tables[0]) if len(tables) == 1 else which_game([(each, Draft()) for each in tables], op, "")

    async def draft(self, game: int, token: str) -> Draft:
        stored = await self.services.tables.read.draft(game, token) if token else "{}"
        if stored is None:
            raise Stale("That menu has expired, so nothing changed.")
        return Draft.model_validate_json(stored)

    def require_voice(self) -> None:
        """Refuse a change whose result could not be posted."""
        if self.lacking:
            raise Refusal(
                f"I cannot post in this channel, so nothing changed. Ask a moderator to give me: {self.lacking}."
            )

    def require_files(self) -> None:
        if not self.may_attach:
            raise Refusal("I cannot send files in this channel. Ask a moderator to give me: Attach Files.")
        self.services.files.admit(self.user_id, self.services.tables.now())

    def reported(self, report: Report) -> Screen:
        if self.channel_id is None and report.dm_follows and not report.refusal:
            return Screen(fitted(receipt(report)))
        return after_move(report, self.user_id, self.once)

    def explain(self, refusal: Refusal) -> str:
        return f"❌ {markdown(str(refusal), self.table.names if self.table else ())}"

    async def attachments(self, screen: Screen) -> list[discord.File]:
        names = self.table.names if self.table else ()
        try:
            pictures = [await picture_of(scene, names, number) for number, scene in enumerate(screen.scenes)]
        except Swamped:
            log.warning("Too many pictures are waiting, so a board of game %s goes as text alone", self._game)
            pictures = []
        except Exception:
            log.exception("A picture of game %s could not be drawn, so its text goes alone", self._game)
            pictures = []
        return [*(discord.File(io.BytesIO(data), name) for name, data in screen.files), *pictures]

    async def perform(self, work: Work) -> Screen:
        """Whatever happens, there is something to show."""
        try:
            self.services.admission.admit(self.user_id)
            screen = await work(self)
            batch = Batch()
            for game, draft in screen.drafts:
                if draft.token:
                    batch.draft(game, draft.token, draft.model_dump_json())
            if batch.statements:
                await self.services.tables.write(batch)
        except Refusal as refusal:
            return Screen(fitted("", self.explain(refusal)))
        except Exception as error:
            return Screen(self._apologise(error))
        return screen

    def _apologise(self, error: Exception) -> str:
        game = self.table.id if self.table else self._game
        log.error("A request failed in game %s", game, exc_info=error)
        if game:
            self.services.alerts.send(game, CANNOT_SAVE if is_disk_fault(error) else A_BUG)
        if not is_disk_fault(error):
            return _OUR_FAULT
        return _UNSAVED if game in self.services.tables.unsaved else _DISK_FAULT


async def answer(services: Services, interaction: discord.Interaction, work: Work, *, in_place: bool = False) -> None:
    """Show the result in private: at once if it is quick, and otherwise after an acknowledgement.

    With `in_place`, the private message that holds the control is replaced.
    """
    with services.admission.held():
        # One that comes late, such as after a reconnection, may have been given up on and be sent again.
        late = abs((discord.utils.utcnow() - interaction.created_at).total_seconds()) > _FRESH_SECONDS
        if late and not await _acknowledge(interaction, in_place):
            return
        request = Request.of(services, interaction)
        if late:
            screen = await request.perform(work)
        else:
            screen, slow = await _in_time(request.perform(work), lambda: _acknowledge(interaction, in_place))
            if not slow and (screen.scenes or screen.files):
                await _acknowledge(interaction, in_place)
            elif not slow and await _respond(interaction, screen, in_place):
                return
        files = await request.attachments(screen) if request.may_attach else []
        try:
            await interaction.edit_original_response(content=screen.text, view=view_of(screen), attachments=files)
        except LOST as error:
            log.warning("A reply was lost, though any move in it is saved: %s", error)
            await _write_instead(interaction, screen)


async def _in_time(work: Awaitable[Screen], acknowledge: Callable[[], Awaitable[bool]]) -> tuple[Screen, bool]:
    """The work's result, and whether it took so long that it had to be acknowledged meanwhile."""
    sent: list[asyncio.Future[bool]] = []
    timer = asyncio.get_running_loop().call_later(
        _QUICK_SECONDS, lambda: sent.append(asyncio.ensure_future(acknowledge()))
    )
    try:
        screen = await work
    finally:
        timer.cancel()
    for acknowledgement in sent:
        await acknowledgement
    return screen, bool(sent)


async def _acknowledge(interaction: discord.Interaction, in_place: bool) -> bool:
    try:
        await interaction.response.defer(ephemeral=True, thinking=not in_place)
    except LOST as error:
        log.warning("An interaction could not be acknowledged: %s", error)
        return False
    return True


async def _respond(interaction: discord.Interaction, screen: Screen, in_place: bool) -> bool:
    try:
        if in_place:
            await interaction.response.edit_message(content=screen.text, view=view_of(screen), attachments=[])
        else:
            await interaction.response.send_message(screen.text, view=view_of(screen), ephemeral=True)
    except LOST as error:
        log.warning("A reply may not have arrived: %s", error)
        return False
    return True


async def _write_instead(interaction: discord.Interaction, screen: Screen) -> None:
    """Someone who sees no reply would make their move again."""
    text = fitted("-# Discord lost my reply to you, so here it is.", screen.text)
    try:
        await interaction.user.send(text, view=view_of(screen), suppress_embeds=True)
    except LOST as error:
        log.warning("The lost reply could not be sent by DM either: %s", error)


async def suggest(
    services: Services, interaction: discord.Interaction, texts: Callable[[Table], Sequence[str]]
) -> list[app_commands.Choice[str]]:
    """Autocomplete from the games at hand. A game that refuses offers nothing."""
    found: list[str] = []
    if not services.admission.suggests_to(interaction.user.id):
        return []
    try:
        for table in await Request.of(services, interaction).nearby():
            found = found or list(texts(table))
    except Refusal:
        pass
    return [app_commands.Choice(name=text, value=text) for text in found]
