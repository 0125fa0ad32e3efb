"""`spacegm erase`, and the age of finished games."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store.batch import Batch
from bot.store.rows import ServerRules
from bot.tables.club import results
from bot.tables.core import catalog
from bot.tables.core.durations import DAY
from bot.tables.gm import ending
from bot.tables.gm.overrides import Gm
from bot.tables.players import privacy
from bot.tables.services import DataPolicy, Services
from bot.ui.privacy import holdings
from rulesets.kernel import Pace
from tests.support.club import GM, Club

USER, GUILD = 123456789012345678, 876543210987654321


async def fill(database):
    """Games 1 and 2 are on one server, the first finished. Game 3 is on another."""
    club = await Club(database).open()
    club.time, rules, lobby = 1_000_000_000.0, catalog.find("fourd"), club.services.lobby
    for channel, guild in enumerate((GUILD, GUILD, 7), 1):
        game = (await lobby.create(rules, guild, channel, GM, Pace.POST, rules.options())).id
        for user, name in ((USER, "Zaphod"), (1, "Ford"), (2, "Arthur")):
            await lobby.join(game, user, name)
        await lobby.start(game, GM)
    await ending.end(Gm(club.tables, 1, GM, "end"))
    await results.of_server(club.tables, GUILD)
    lists = Batch().bar(GUILD, USER, barred=True).show_speed(GUILD, USER, shown=True).kick(2, USER)
    await club.tables.write(lists.server_rules(ServerRules(GUILD, threads=True)))
    await club.services.outbox.idle()
    await club.services.close()


@pytest.fixture
def filled(database):
    asyncio.run(fill(database))
    return database


def query(database, sql):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(sql).fetchall()


def dump(database):
    with closing(sqlite3.connect(database)) as connection:
        return "\n".join(connection.iterdump())


def test_nothing_is_erased_without_yes_or_from_a_file_that_is_not_there(spacegm, filled):
    before = dump(filled)
    for what, number, told in (("user", USER, "3 games"), ("server", GUILD, "2 games"), ("finished", 30, "1 game ")):
        code, out, _ = spacegm("erase", what, number, "--database", filled)
        assert (code, told in out, dump(filled)) == (0, True, before)
    assert spacegm("erase", "user", USER, "--yes")[0] == 2
    assert spacegm("erase", "user", "ann", "--database", filled)[0] == 2


def test_erasing_a_user_leaves_no_trace_even_in_a_table_added_later_and_costs_no_clock_time(spacegm, filled):
    with closing(sqlite3.connect(filled)) as connection:
        connection.executescript(f"CREATE TABLE later (user_id INTEGER); INSERT INTO later VALUES ({USER})")
    stopped = query(filled, "SELECT value FROM meta WHERE key = 'alive_at'")
    assert spacegm("erase", "user", USER, "--database", filled, "--yes")[0] == 0
    assert str(USER) not in dump(filled)
    assert b"Zaphod" not in filled.read_bytes()
    assert query(filled, "SELECT game FROM seats WHERE vacant") == [(2,), (3,)]
    assert query(filled, "SELECT value FROM meta WHERE key = 'alive_at'") == stopped


def test_erasing_a_server_takes_all_that_is_its_own_and_nothing_else(spacegm, filled):
    assert spacegm("erase", "server", GUILD, "--database", filled, "--yes")[0] == 0
    assert str(GUILD) not in dump(filled)
    assert query(filled, "SELECT DISTINCT game FROM log") == query(filled, "SELECT id FROM games") == [(3,)]
    assert query(filled, "PRAGMA foreign_key_check") == []


async def test_finished_games_go_only_at_the_age_that_the_host_sets_and_their_ids_are_not_used_again(database):
    await fill(database)
    club = Club(database)
    for keep_days, age, games in ((None, 900, [1, 2, 3]), (30, 29, [1, 2, 3]), (30, 31, [2, 3])):
        club.time = 1_000_000_000 + age * DAY
        services = await Services.open(database, lambda: club.time, lambda _: club, policy=DataPolicy("", keep_days))
        await services.upkeep.tick()
        assert await services.tables.read.game_ids() == games
        await services.close()
    await club.open()
    assert await results.of_server(club.tables, GUILD) == []
    await club.tables.delete(3, even_unfinished=True)
    assert await club.start("fourd", 3, channel=9) == 4
    await club.services.close()


async def test_privacy_links_to_the_hosts_notice_and_gives_the_age(database):
    club = await Club(database).open()
    held = await privacy.holdings_of(club.tables, USER)
    await club.services.close()
    text = holdings(held, USER, DataPolicy("https://games.example/privacy", 400)).text
    assert ("<https://games.example/privacy>" in text, "400 days" in text) == (True, True)
