"""Idle tables from an earlier release, and those that cannot be loaded or posted in."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.rows import Obstacle
from bot.tables.core.durations import DAY
from bot.tables.runtime import obstacles
from rulesets.kernel import Pace
from tests.support.club import Club


async def pass_days(club, days):
    await club.services.outbox.idle()
    club.time += days * DAY
    await club.services.upkeep.tick()
    await club.services.upkeep.idle()
    await club.services.outbox.idle()


def nudges(club):
    return [message for message in club.delivered if getattr(message, "offer", None) == "keep"]


async def test_an_old_databases_idle_tables_are_nudged_before_they_are_put_away(database, caplog):
    database.write_bytes(lzma.decompress((Path(__file__).parents[3] / "samples/format-1.db.xz").read_bytes()))
    club = await Club(database).open()
    try:
        rows = [await club.tables.read.game(game) for game in await club.tables.read.game_ids()]
        idle = [row.id for row in rows if row.status in ("lobby", "paused")]
        for days in (0, 180, 3):
            await pass_days(club, days)
        assert len(nudges(club)) == len(idle) > 1
        assert not any([(await club.tables.get(game)).put_away for game in idle])
        await pass_days(club, 19)
        assert [row.id for row in rows if (await club.tables.get(row.id)).put_away] == idle
        assert all([(await club.tables.get(row.id)).started for row in rows if row.status == "running"])
        assert "looked after" not in caplog.text
    finally:
        await club.services.close()


async def test_the_bots_downtime_does_not_use_up_the_time_after_a_nudge(database):
    club = await Club(database).open()
    game = await club.start("fourd", 3, pace=Pace.NONE)
    await pass_days(club, 14)
    await club.restart(downtime=60 * DAY)
    assert club.time - (await club.tables.get(game)).waiting_since[0] == 14 * DAY
    statuses = []
    for days in (20, 1):
        await pass_days(club, days)
        statuses.append((await club.tables.get(game)).status)
    await club.services.close()
    assert (statuses, len(nudges(club))) == (["running", "finished"], 1)


async def test_a_game_that_cannot_be_loaded_or_has_lost_its_channel_is_put_away_too(database):
    club = await Club(database).open()
    broken, stranded = [await club.start("fourd", 3, channel, pace=Pace.NONE) for channel in (1, 2)]
    await club.services.outbox.idle()
    await obstacles.meet(club.tables, stranded, 2, Obstacle.DELETED)
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE states SET body = json_set(body, '$.odd', 1) WHERE game = ?", (broken,))
        connection.execute("DELETE FROM outbox")
    await club.restart()
    for days in (14, 21):
        await pass_days(club, days)
    rows = [await club.tables.read.game(game) for game in (broken, stranded)]
    await club.services.close()
    assert [(row.status, row.put_away) for row in rows] == [("finished", True)] * 2
    assert sorted(message.kind for message in nudges(club)) == ["gm", "notice"]
