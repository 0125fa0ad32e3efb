"""The picture on a post, which shows what has changed since the channel's last one."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.drawing.studio import Picture
from bot.store.batch import Batch
from bot.store.rows import Anchor
from bot.tables.core import log
from bot.tables.core.changes import Changes
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.records.export import scores_by_round
from bot.transport.pictures import PICTURES, files_of
from bot.ui.export.chart import score_chart
from rulesets.kernel import Scene

_SLOT = "picture"


async def is_illustrated(tables: Repository, table: Table, message_id: int) -> bool:
    last = await tables.read.anchor(table.id, _SLOT)
    return last is not None and last.message_id == message_id


async def illustrate(
    tables: Repository, table: Table, move: int, post: discord.PartialMessage, mentions: discord.AllowedMentions
) -> None:
    """Only the attachments are edited, so this cannot undo a refresh of the post's text."""
    last = await tables.read.anchor(table.id, _SLOT)
    changes = await Changes.between(tables.read, table, int(last.body) if last else 1, move)

    async def show(pictures: Sequence[Picture]) -> None:
        if not pictures:
            return
        await post.edit(attachments=files_of(pictures), allowed_mentions=mentions)
        # If this is lost, the next picture only marks a few more changes.
        with suppress(sqlite3.Error):
            await tables.write(Batch().anchor(table.id, Anchor(_SLOT, post.id, str(move))))

    starts = await log.phase_starts(tables.read, table) if table.started and table.match.game.over else {}

    def drawing() -> list[Scene]:
        scores = scores_by_round(table, starts) if changes.ends_game() else {}
        return [*changes.pictures(None), *([score_chart(table.rules.title, scores)] if scores else [])]

    PICTURES.follow(post.id, table, drawing, show)
