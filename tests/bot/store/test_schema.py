import lzma
import sqlite3
from contextlib import closing, suppress
from dataclasses import astuple, replace
from pathlib import Path

import pytest

from bot.store import schema
from bot.store.batch import Batch
from bot.store.database import open_reader, open_writer
from bot.store.errors import UnusableDatabase
from bot.store.rows import LibraryEntry, Pause


def run_sql(database, script):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(script).fetchall()


async def test_a_new_file_gets_every_migration_and_is_private(tmp_path):
    database = tmp_path / "a folder?#" / "games.db"
    await (await open_writer(database)).close()
    assert run_sql(database, "PRAGMA user_version") == [(len(schema.migrations()),)]
    assert database.stat().st_mode & 0o077 == 0


async def test_a_migration_runs_once_and_one_that_fails_leaves_no_trace(database, monkeypatch):
    released = schema.migrations()
    await (await open_writer(database)).close()
    monkeypatch.setattr(schema, "migrations", lambda: [*released, "CREATE TABLE extra (a); SELECT * FROM missing"])
    with pytest.raises(UnusableDatabase, match="no such table"):
        await open_writer(database)
    assert run_sql(database, "PRAGMA user_version") == [(len(released),)]
    monkeypatch.setattr(schema, "migrations", lambda: [*released, "CREATE TABLE extra (a)"])
    for _ in range(2):
        await (await open_writer(database)).close()
    assert run_sql(database, "PRAGMA user_version") == [(len(released) + 1,)]


@pytest.mark.parametrize(
    ("script", "reason"), [("PRAGMA user_version = 999", "newer spacegm"), ("CREATE TABLE t (a)", "other program")]
)
async def test_a_newer_or_foreign_database_is_refused_untouched(database, script, reason):
    run_sql(database, script)
    before = database.read_bytes()
    with pytest.raises(UnusableDatabase, match=reason):
        await open_writer(database)
    assert database.read_bytes() == before


async def test_the_first_format_is_listed_unmigrated_and_migrates_without_changing_a_game(database):
    database.write_bytes(lzma.decompress((Path(__file__).parents[2] / "samples/format-1.db.xz").read_bytes()))

    async def games():
        reader = await open_reader(database)
        try:
            return [await reader.game(game) for game in await reader.game_ids()]
        finally:
            await reader.close()

    before = await games()
    assert run_sql(database, "PRAGMA user_version") == [(1,)]
    await (await open_writer(database)).close()
    for old, new in zip(before, await games(), strict=True):
        everyone = tuple(range(len(old.players)))
        deadlines = tuple(replace(each, reminded=() if each.warn_at else everyone) for each in old.deadlines)
        assert new == replace(old, deadlines=deadlines, upkeep_at=None if old.status == "finished" else 0)
    assert any(each.warn_at for game in before for each in game.deadlines)


async def test_a_file_from_before_uploads_gains_a_library_that_cannot_drop_a_games_pack(database):
    database.write_bytes(lzma.decompress((Path(__file__).parents[2] / "samples/format-1.db.xz").read_bytes()))
    packs = run_sql(database, "SELECT * FROM packs")
    writer, row = await open_writer(database), LibraryEntry(1, "fourd", "old", "Old", packs[0][0], 2, 3.0)
    await writer.commit(Batch().add_to_library(row))
    assert run_sql(database, "SELECT * FROM shelves") == [astuple(row)]
    await writer.commit(Batch().remove_from_library(row).drop_unused_pack(row.pack))
    await writer.close()
    assert run_sql(database, "SELECT * FROM packs") == packs


async def test_an_upgrade_keeps_a_private_copy_first_and_overwrites_none(database, monkeypatch):
    released = schema.migrations()
    for _ in range(2):
        await (await open_writer(database)).close()
    assert list(database.parent.glob("*.backup")) == []
    for script in ("SELECT * FROM missing", "DROP TABLE drafts"):
        monkeypatch.setattr(schema, "migrations", lambda script=script: [*released, script])
        with suppress(UnusableDatabase):
            await (await open_writer(database)).close()
    copies = sorted(database.parent.glob("*.backup"))
    assert [copy.name for copy in copies] == [f"games.db.v{len(released)}{end}.backup" for end in ("-2", "")]
    for copy in copies:
        assert (run_sql(copy, "SELECT * FROM drafts"), copy.stat().st_mode & 0o077) == ([], 0)


async def test_no_upgrade_is_made_if_its_backup_cannot_be(database, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    released = schema.migrations()
    await (await open_writer(database)).close()
    monkeypatch.setattr(schema, "migrations", lambda: [*released, "DROP TABLE drafts"])
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(UnusableDatabase, match=r"not upgraded without a backup.*No space"):
        await open_writer(database)
    assert run_sql(database, "PRAGMA user_version") == [(len(released),)]


async def test_a_game_that_had_paused_itself_can_still_be_continued_by_a_player_after_the_upgrade(database):
    database.write_bytes(lzma.decompress((Path(__file__).parents[2] / "samples/format-3.db.xz").read_bytes()))
    (deserted,), (other,) = run_sql(database, "SELECT id FROM games WHERE status = 'running' LIMIT 2")
    with closing(sqlite3.connect(database)) as connection, connection:
        for game, unattended in ((deserted, 3), (other, 0)):
            connection.execute("UPDATE games SET status = 'paused', unattended = ? WHERE id = ?", (unattended, game))
    await (await open_writer(database)).close()
    reader = await open_reader(database)
    pauses = [(await reader.game(game)).pause for game in (deserted, other)]
    await reader.close()
    assert pauses == [Pause.DESERTED, None]
