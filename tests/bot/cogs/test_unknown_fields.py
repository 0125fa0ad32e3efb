"""A game whose stored state has a field that the rules do not know stops loudly, and loses nothing."""

import sqlite3
from contextlib import closing

from bot.doctor.local import check_database
from tests.support.gm import bids
from tests.support.messages import text_of


def rename(database, old, new):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE states SET body = replace(body, ?, ?)", (f'"{old}":', f'"{new}":'))


async def test_a_sealed_bid_under_an_unknown_name_stops_its_game_and_is_kept(server, logged_errors, caplog):
    await server.start_bidding()
    await bids(server, 7)
    rename(server.database, "answers", "replies")
    await server.restart()
    assert text_of(await server.people[1].do("bid 2")).startswith("❌")
    logged_errors.append("A request failed in game 1")
    assert "replies" in caplog.text
    assert "error" in text_of(server.gm.dms[-1])
    findings, _ = await check_database(server.database)
    assert "replies" in str(findings)

    rename(server.database, "replies", "answers")
    await server.gm.slash("gm advance")
    assert "ann pays $7" in server.said()
