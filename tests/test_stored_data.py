"""Every released format still opens, whole."""

import json
import lzma
import sqlite3
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from bot.conformance.case import copy_of
from bot.conformance.screens import require_fits
from bot.tables.core import catalog, log
from bot.tables.core.messages import MESSAGES
from bot.tables.gm.overrides import Gm
from bot.tables.records.restore import unpack
from bot.ui import pages
from rulesets.kernel.engine.loading import UnknownFields
from rulesets.kernel.match import Match
from rulesets.kernel.pack_files import read_pack
from rulesets.kernel.testing import ScriptedGame
from tests.support.club import GM, Club
from tests.support.games import start

SAMPLES = Path(__file__).parent / "samples"


def rows_of(sample, folder, sql):
    (folder / "sample.db").write_bytes(lzma.decompress(sample.read_bytes()))
    with closing(sqlite3.connect(folder / "sample.db")) as connection:
        return connection.execute(sql).fetchall()


def objects_in(stored):
    if isinstance(stored, dict):
        yield stored
        stored = list(stored.values())
    for part in stored if isinstance(stored, list) else ():
        yield from objects_in(part)


@pytest.mark.parametrize(
    ("ruleset", "field", "beside"),
    [
        ("fourd", "answers", "prompt_id"),
        ("fourd", "pledges", "invader"),
        ("sidereal", "answers", "prompt_id"),
        ("ti3", "answers", "prompt_id"),
        ("fsw4", "drafts", "version"),
        ("sidereal", "debts", "version"),
        ("sidereal", "values", "action"),
    ],
)
def test_the_samples_hold_bids_drafts_and_debts_which_load_whole_or_not_at_all(ruleset, field, beside, tmp_path):
    sql = "SELECT ruleset, states.body, packs.body FROM games JOIN states ON id = game JOIN packs ON hash = pack"
    rows = rows_of(SAMPLES / "format-3.db.xz", tmp_path, sql)

    def holders(state):
        return [found for found in objects_in(state) if found.get(field) and beside in found]

    state, pack = next(
        (json.loads(body), pack) for key, body, pack in rows if key == ruleset and holders(json.loads(body))
    )
    rules = catalog.find(ruleset)
    pack = rules.pack.model_validate_json(pack)
    loaded = json.loads(Match.load(rules, pack, json.dumps(state)).dump())
    assert [found[field] for found in holders(loaded)] == [found[field] for found in holders(state)]

    holder = holders(state)[0]
    holder["as_it_was_called"] = holder.pop(field)
    # The compact layout is loaded straight from JSON, and any other by way of the migrations.
    for separators in ((",", ":"), (", ", ": ")):
        with pytest.raises(UnknownFields, match="as_it_was_called"):
            Match.load(rules, pack, json.dumps(state, separators=separators))


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.db.xz")), ids=lambda path: path.name)
def test_released_messages_that_wait_in_the_outbox_lose_no_field(sample, tmp_path):
    rows = rows_of(sample, tmp_path, "SELECT letter FROM outbox")
    assert [MESSAGES.validate_json(letter, extra="forbid") for (letter,) in rows]


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.db.xz")), ids=lambda path: path.name)
async def test_a_released_database_opens_and_its_games_play_on(sample, tmp_path, request):
    (tmp_path / "games.db").write_bytes(lzma.decompress(sample.read_bytes()))
    club = await Club(tmp_path / "games.db").open()
    try:
        # These come first, since the outbox would wait for ever for a game that does not load.
        tables = [await club.tables.get(game) for game in await club.tables.read.game_ids()]
        await club.services.outbox.idle()
        assert {message.kind for message in club.delivered} >= {"post", "lobby", "request", "whisper", "bulletin"}
        assert {table.status for table in tables} == {"lobby", "running", "paused", "finished"}
        for table in tables:
            require_fits(pages.status(table))
            assert json.loads(table.options).items() <= table.settings.model_dump(mode="json").items()
            if table.started:
                assert (await log.opening(club.tables.read, table, table.seats_of(0), sys.maxsize)).events
                for snapshot in (await club.tables.read.snapshots(table.id)).values():
                    assert Match.load(table.rules, table.content, snapshot).view(0)
                assert table.match.pictures.board(0)
                rest = ScriptedGame(copy_of(table.match))
                last = rest.game.round + (99 if request.config.getoption("thorough") else 1)
                rest.time_out_until(lambda rest=rest, last=last: rest.game.over or rest.game.round > last)
            if table.status == "running" and table.gms:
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


async def test_a_released_database_keeps_its_vote_dispute_and_replay(tmp_path):
    ((game, move),) = rows_of(SAMPLES / "format-7.db.xz", tmp_path, "SELECT game, min(move) FROM frames")
    club = await Club(tmp_path / "sample.db").open()
    try:
        table = await club.tables.get(game)
        early = Match.load(table.rules, table.content, await club.tables.read.state_after(game, move))
        assert early.game.round < table.match.game.round
        voting = await club.tables.get(game - 1)
        assert (voting.motion.ayes, voting.bank_seconds, voting.gms) == ((1,), 7200, [])
        assert [dispute.seat for dispute in await club.tables.read.club.disputes(voting.id)] == [2]
    finally:
        await club.services.close()
