"""Who is asking and where, in terms that any front end can fill in."""

import secrets
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field

from bot.tables.core.table import Table
from bot.tables.players.intent import Sent
from bot.tables.services import Services
from bot.ui.custom_id import Draft
from bot.ui.markdown import markdown
from rulesets.kernel import Refusal
from rulesets.kernel.engine.loading import load_whole
from rulesets.kernel.errors import Stale


class Linked(Refusal):
    """Its message is markdown already, so that it can link to a channel or a role. It holds no user's text."""


@dataclass(frozen=True)
class Upload:
    """A file that someone has attached. It is fetched only once it is known to be wanted."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


@dataclass(frozen=True)
class Surroundings:
    """What a front end knows of the server around a request."""

    roles: Collection[int] = ()
    parent_id: int = 0
    """If the request came in a thread, the channel that it is in."""
    can_see: Callable[[int], Awaitable[bool]] | None = None
    """Whether the user can see a channel."""
    open_thread: Callable[[str], Awaitable[int | None]] | None = None
    """Given a name, makes a thread in the channel and returns its id, or None if that is refused."""


@dataclass
class Request:
    services: Services
    user_id: int
    key: str
    """Names this request, so that the log can refuse it if it comes twice."""
    user_name: str = ""
    guild_id: int | None = None
    channel_id: int | None = None
    """None in a DM."""
    manages_server: bool = False
    surroundings: Surroundings = field(default_factory=Surroundings)
    lacking: str = ""
    """What someone must do before the bot can post here, as a sentence."""
    may_attach: bool = True
    sent: Sent | None = None
    """When its text was sent, if that was not just now."""
    queued: bool = False
    """It has already waited its turn behind any DMs that the bot had missed."""
    once: str = field(default_factory=lambda: secrets.token_urlsafe(5))
    """The single-use mark for the controls of the reply."""
    game: int | None = None
    """The game that the request has turned out to be about, even if it could not be loaded."""
    table: Table | None = None

    async def at(self, game: int) -> Table:
        self.game = game
        self.table = await self.services.tables.get(game)
        return self.table

    async def nearby(self) -> list[Table]:
        """The channel's latest table, or in a DM the user's tables in play."""
        if self.channel_id is None:
            tables = [table for table in await self.services.tables.of_user(self.user_id) if table.started]
        else:
            read = self.services.tables.read
            game = await read.latest_in(self.channel_id) or await read.club.game_of_side_thread(self.channel_id)
            tables = [await self.at(game)] if game else []
        self.table = tables[0] if len(tables) == 1 else None
        return tables

    async def games(self) -> list[Table]:
        """As `nearby`, but there must be one."""
        if tables := await self.nearby():
            return tables
        if self.channel_id is None:
            raise Refusal("You are not in a game that has started. Open one in a server channel with /game create.")
        raise Refusal("There is no game in this channel. Open one with /game create, or find yours with /game list.")

    async def here(self) -> Table:
        if self.channel_id is None:
            raise Refusal("That works in the game's own channel, not in a DM.")
        return (await self.games())[0]

    async def draft(self, game: int, token: str) -> Draft:
        stored = await self.services.tables.read.draft(game, token) if token else "{}"
        if stored is None:
            raise Stale("That menu has expired, so nothing changed.")
        return load_whole(Draft, stored)

    def require_channel(self, command: str) -> tuple[int, int]:
        """The ids of the server and the channel in which a game is to be opened."""
        if self.guild_id is None or self.channel_id is None:
            raise Refusal(f"A game needs a server channel or thread. Use {command} there.")
        return self.guild_id, self.channel_id

    def require_server(self, command: str) -> int:
        if self.guild_id is None:
            raise Refusal(f"{command} is about a server, so use it in one.")
        return self.guild_id

    async def require_welcome(self) -> None:
        """For speaking in a server other than by changing a game, whose transaction checks this itself."""
        if self.guild_id is not None:
            await self.services.tables.gate.require(self.guild_id, self.user_id)

    def require_posting(self) -> None:
        """Refuse a change whose result could not be posted."""
        if self.lacking:
            raise Refusal(f"I cannot post in this channel, so nothing changed. {self.lacking}")

    def require_files(self) -> None:
        if not self.may_attach:
            raise Refusal("I cannot send files in this channel. Ask a moderator to give me: Attach Files.")
        self.services.files.admit(self.user_id, self.services.tables.now())

    def explain(self, refusal: Refusal) -> str:
        if isinstance(refusal, Linked):
            return f"❌ {refusal}"
        return f"❌ {markdown(str(refusal), self.table.names if self.table else ())}"
