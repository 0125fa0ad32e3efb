"""Every released format still opens, whole."""

import lzma
import zipfile
from pathlib import Path

import pytest

from bot.tables.core import catalog
from bot.tables.gm.overrides import Gm
from bot.tables.records.restore import unpack
from bot.ui import pages
from rulesets.kernel.match import Match
from rulesets.kernel.pack_files import read_pack
from rulesets.kernel.testing import ScriptedGame
from tests.support.club import GM, Club
from tests.support.games import start
from tests.support.leaks import copy_of
from tests.support.screens import assert_fits

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.db.xz")), ids=lambda path: path.name)
async def test_a_released_database_opens_and_its_games_play_on(sample, tmp_path):
    (tmp_path / "games.db").write_bytes(lzma.decompress(sample.read_bytes()))
    club = await Club(tmp_path / "games.db").open()
    try:
        await club.services.outbox.idle()
        assert {message.kind for message in club.delivered} >= {"post", "lobby", "request", "whisper", "bulletin"}
        tables = [await club.tables.get(game) for game in await club.tables.read.game_ids()]
        assert {table.status for table in tables} == {"lobby", "running", "paused", "finished"}
        for table in tables:
            assert_fits(pages.status(table))
            if table.started:
                assert await club.services.moves.history(table, 0)
                for snapshot in (await club.tables.read.snapshots(table.id)).values():
                    assert Match.load(table.rules, table.content, snapshot).view(0)
                rest = ScriptedGame(copy_of(table.match))
                rest.time_out_until(lambda rest=rest: rest.game.over)
            if table.status == "running":
                assert (await Gm(club.tables, table.id, GM, "later").advance()).moves == table.moves + 1
        shelved = await club.services.library.packs(1)
        assert len(shelved) == (0 if sample.name == "format-1.db.xz" else 4)
        for row in shelved:
            assert (await club.services.library.content(1, row.name, catalog.find(row.ruleset))).name == "Sample"
    finally:
        await club.services.close()


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.packs.zip")), ids=lambda path: path.name)
def test_released_packs_open_and_can_be_played(sample):
    with zipfile.ZipFile(sample) as packs:
        for folder in zipfile.Path(packs).iterdir():
            rules = catalog.find(folder.name)
            table = ScriptedGame(start(rules.key, rules.players[0], pack=read_pack(rules, folder)))
            table.time_out_until(lambda table=table: table.game.over)
            assert table.game.round > 1


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.records.zip")), ids=lambda path: path.name)
def test_released_records_keep_their_standing_orders_and_play_on(sample):
    with zipfile.ZipFile(sample) as records:
        for name in records.namelist():
            rest = ScriptedGame(unpack(records.read(name)).match)
            assert any(rest.game.standing.values())
            rest.time_out_until(lambda rest=rest: rest.game.over)
