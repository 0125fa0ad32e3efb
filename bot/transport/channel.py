"""The messages that are kept current in a game's channel: the live post, the bulletin and the lobby's card."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import discord

from bot.store.rows import Anchor, Motion, Status
from bot.tables.core.messages import BULLETIN, LIVE_POST, Bulletin, Notice, Offer, Post, Situation
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.runtime.chatter import Chatter
from bot.transport.components import mentions_of
from bot.transport.news_pictures import illustrate, is_illustrated
from bot.transport.sending import edit, retire, send
from bot.ui import limits, posts
from bot.ui.club import notices
from bot.ui.lobby import lobby_card
from bot.ui.screen import Screen
from rulesets.kernel import Seat

_LOBBY, _VOTE = "lobby", "vote"


@dataclass(frozen=True)
class _Shown:
    message_id: int
    screen: Screen


@dataclass(frozen=True)
class Channel:
    """Each method returns the anchor to store. It is stored only with the receipt, so a second try does the same."""

    client: discord.Client
    tables: Repository
    chatter: Chatter
    table: Table

    async def post(self, post: Post, nonce: str) -> Anchor:
        live = await self._anchor(LIVE_POST)
        in_sight = live if live and not self.chatter.buries(self.table.channel_id, live.message_id) else None
        if in_sight and post.continues:
            heading = posts.place_to_break(in_sight.body, post)
            if heading is None and (longer := await self._add_to(in_sight, post)):
                return longer
            post = post.model_copy(update={"ending": heading or 0})
        ended = await self._end_story(in_sight, post, nonce)
        opened, anchor = await self._open(post, post.events[post.ending :] if ended else post.events, nonce)
        if post.pictured_move is not None and self._may_attach():
            shown = ended if ended and post.pictures_ending else opened
            message = self._discord.get_partial_message(shown.message_id)
            await illustrate(self.tables, self.table, post.pictured_move, message, mentions_of(shown.screen))
        if live and (ended is None or ended.message_id != live.message_id):
            await self._supersede(live, post)
        return anchor

    async def refresh(self, situation: Situation, nonce: str) -> Anchor | None:
        """A post in place of one that has gone pings nobody."""
        live = await self._anchor(LIVE_POST)
        if live and await self._edit_live(live, live.body, situation):
            return None
        sent = await send(self._discord, [posts.with_foot(self.table, "", situation)], nonce)
        return Anchor(LIVE_POST, sent.id, "")

    async def bulletin(self, bulletin: Bulletin, nonce: str) -> Anchor | None:
        """One that has been pushed up is posted again, and only then deleted, so the channel always has it."""
        screen = posts.bulletin(self.table, bulletin)
        shown = f"{bulletin.title}\n{hashlib.sha256(repr(screen).encode()).hexdigest()[:16]}"
        anchor = await self._anchor(BULLETIN)
        standing = anchor if anchor and anchor.body.partition("\n")[0] == bulletin.title else None
        if bulletin.closed:
            if standing:
                await retire(self._discord, standing.message_id, screen)
            return standing and replace(standing, body=shown)
        in_sight = standing and not await self._is_pushed_up(standing)
        if standing and in_sight and (standing.body == shown or await edit(self._discord, standing.message_id, screen)):
            return replace(standing, body=shown)
        sent = await send(self._discord, [screen], nonce, silent=True)
        if standing:
            await retire(self._discord, standing.message_id, None)
        return Anchor(BULLETIN, sent.id, shown)

    async def lobby(self, nonce: str) -> Anchor | None:
        card, anchor = lobby_card(self.table), await self._anchor(_LOBBY)
        if anchor and await edit(self._discord, anchor.message_id, card):
            return None
        sent = await send(self._discord, [card], nonce, silent=bool(mentions_of(card).users))
        return Anchor(_LOBBY, sent.id, "")

    async def vote(self, motion: Motion, nonce: str) -> Anchor | None:
        card, anchor = notices.vote_card(self.table, motion), await self._anchor(_VOTE)
        if anchor and anchor.body == motion.mark and await edit(self._discord, anchor.message_id, card):
            return None
        return Anchor(_VOTE, (await send(self._discord, [card], nonce)).id, motion.mark)

    async def notice(self, notice: Notice, nonce: str) -> None:
        """A nudge that was held up is dropped once it has been answered, or its table put away."""
        if notice.offer is not Offer.KEEP or (self.table.nudged_at and self.table.status is not Status.FINISHED):
            await send(self._discord, [notices.notice(self.table, notice)], nonce)

    @property
    def _discord(self) -> discord.PartialMessageable:
        return self.client.get_partial_messageable(self.table.channel_id, guild_id=self.table.guild_id)

    async def _anchor(self, slot: str) -> Anchor | None:
        return await self.tables.read.anchor(self.table.id, slot)

    def _users(self, seats: Iterable[Seat]) -> list[int]:
        players = [self.table.players[seat] for seat in seats]
        return [player.user_id for player in players if player.person]

    async def _edit_live(self, live: Anchor, body: str, situation: Situation) -> bool:
        """An edit notifies nobody, so it highlights all who are awaited."""
        screen = posts.with_foot(self.table, body, situation, self._users(self.table.people()))
        return await edit(self._discord, live.message_id, screen)

    async def _add_to(self, live: Anchor, post: Post) -> Anchor | None:
        """None, if the live post has no room or cannot be edited."""
        body = posts.continued(self.table, live.body, post.events)
        if len(body) > posts.longest_body(self.table, post.situation):
            return None
        only_the_bulletin_changes = post.situation.on_bulletin and not post.events
        if only_the_bulletin_changes or await self._edit_live(live, body, post.situation):
            return replace(live, body=body)
        return None

    async def _end_story(self, live: Anchor | None, post: Post, nonce: str) -> _Shown | None:
        """Finish the telling of a turn or a phase. None, if its ending is left to head the next post."""
        ending = post.events[: post.ending]
        if not (ending or post.pictures_ending):
            return None
        if live and not (post.pictures_ending and await is_illustrated(self.tables, self.table, live.message_id)):
            whole = Screen(posts.continued(self.table, live.body, ending))
            if 0 < len(whole.text) <= limits.CONTENT and await edit(self._discord, live.message_id, whole):
                return _Shown(live.message_id, whole)
        if ending and post.pictures_ending:
            pages = [*map(Screen, posts.pages(self.table, ending))]
            sent = await send(self._discord, pages, f"{nonce}e", silent=True)
            return _Shown(sent.id, pages[-1])
        return None

    async def _open(self, post: Post, events: Sequence[str], nonce: str) -> tuple[_Shown, Anchor]:
        pinged = self._users(post.ping)
        if post.ping_gm:
            pinged += self.table.gms
        # An alert may be about something that only the bulletin shows.
        alerts = list(dict.fromkeys(event for call in post.calls for event in call.events))
        *earlier, body = posts.bodies(self.table, events if post.events else alerts, post.situation, pinged)
        last = posts.opened(self.table, body, post.situation, pinged)
        sent = await send(self._discord, [*map(Screen, earlier), last], nonce)
        return _Shown(sent.id, last), Anchor(LIVE_POST, sent.id, body)

    async def _supersede(self, live: Anchor, post: Post) -> None:
        """One that only called someone is deleted, unless that would take away a ping that is still wanted."""
        awaited = {seat for awaited in post.situation.awaited for seat in awaited.prompt.waiting}
        needed = live.body or awaited - {*post.ping} or await is_illustrated(self.tables, self.table, live.message_id)
        await retire(self._discord, live.message_id, posts.superseded(live.body) if needed else None)

    def _may_attach(self) -> bool:
        """Where the bot cannot tell, it tries."""
        guild = self.client.get_guild(self.table.guild_id)
        channel = guild.get_channel(self.table.channel_id) if guild else None
        return channel is None or channel.guild.me is None or channel.permissions_for(channel.guild.me).attach_files

    async def _is_pushed_up(self, bulletin: Anchor) -> bool:
        live = await self._anchor(LIVE_POST)
        under_news = live is not None and live.message_id > bulletin.message_id
        return under_news or self.chatter.moves_bulletin(self.table.channel_id, bulletin.message_id)
