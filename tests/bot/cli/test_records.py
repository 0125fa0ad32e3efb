"""`simulate --record`, `verify` and `backup`."""

import asyncio
import json
import zipfile
from pathlib import Path

import pytest

from bot.store.database import back_up
from bot.tables.gm.overrides import Gm
from bot.tables.records.restore import unpack
from rulesets.kernel.testing import ScriptedGame
from tests.support.club import GM, Club


@pytest.fixture
def verify(spacegm, tmp_path):
    def run(record):
        (tmp_path / "changed.json").write_text(json.dumps(record))
        code, out, err = spacegm("verify", "changed.json")
        return code, out + err

    return run


def simulated(spacegm, tmp_path, ruleset, *arguments):
    assert spacegm("simulate", ruleset, "--games", 2, "--record", "new/records", *arguments)[0] == 0
    paths = sorted((tmp_path / "new/records").iterdir())
    assert [spacegm("verify", path)[0] for path in paths] == [0, 0]
    return json.loads(paths[0].read_bytes())


@pytest.mark.parametrize("table", [["fourd"], ["fsw4", "--options", "map=small rounds=3"], ["sidereal"]])
def test_a_simulated_record_verifies_until_a_draw_or_the_seed_is_changed(spacegm, tmp_path, verify, table):
    record = simulated(spacegm, tmp_path, *table)
    draws = record["draws"]
    assert record["commitment"] in verify(record)[1]
    for index in (0, len(draws) // 2, len(draws) - 1):
        draw = draws[index]
        result = [draw["result"][0] % draw["size"] + 1] if draw["kind"] == "roll" else draw["result"][::-1]
        if result != draw["result"]:
            code, said = verify({**record, "draws": [*draws[:index], {**draw, "result": result}, *draws[index + 1 :]]})
            assert (code, said.partition(" (")[0]) == (1, f"Draw {index + 1}")
        code, said = verify({**record, "draws": draws[:index] + draws[index + 1 :]})
        assert (code, "missing" in said) == (1, True)
    for seed in ("00" * 32, "not hex", None):
        code, said = verify({**record, "seed": seed})
        assert (code, "The seed is wrong" in said) == (1, True)


def test_another_seed_with_its_own_hash_or_an_impossible_draw_fails(spacegm, tmp_path, verify):
    record = simulated(spacegm, tmp_path, "fourd")
    other = json.loads(max((tmp_path / "new/records").iterdir()).read_bytes())
    assert verify({**record, "seed": other["seed"], "commitment": other["commitment"]})[0] == 1
    first, *rest = record["draws"]
    for change in ({"size": 10**30}, {"size": 10**30, "kind": "roll"}, {"size": 0, "kind": "roll"}, {"move": -5}):
        assert verify({**record, "draws": [{**first, **change}, *rest]})[0] == 1
    for change, reason in (({"winners": None}, "not over"), ({"version": 9}, "newer"), ({"draws": 3}, "at draws")):
        code, said = verify({**record, **change})
        assert (code, reason in said) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["verify", "nothing.json"], "No such file"),
        (["verify", "."], "Is a directory"),
        (["verify", "notes.txt"], "not JSON"),
        (["simulate", "fourd", "--games", 1, "--record", "notes.txt"], "Cannot write records"),
        (["backup", "copy.db"], "no such file"),
        (["backup", "copy.db", "--database", "notes.txt"], "not a database"),
    ],
)
def test_a_bad_path_gets_one_plain_message(spacegm, tmp_path, arguments, reason):
    (tmp_path / "notes.txt").write_text("some notes " * 99)
    code, out, err = spacegm(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert reason in err
    assert not (tmp_path / "copy.db").exists()


async def test_a_backup_taken_while_moves_are_made_is_whole_and_plays_on(spacegm, tmp_path):
    club = await Club(tmp_path / "default.db").open()
    game = await club.start("fourd", 3)
    await Gm(club.tables, game, GM, "species").advance()

    async def bid():
        for number in range(30):
            await club.order(game, 0, f"bid {number % 5}")

    copies = [tmp_path / f"copy-{number}.db" for number in range(3)]

    async def copy():
        for path in copies[1:]:
            await back_up(club.database, path)

    try:
        await asyncio.gather(bid(), copy())
        assert (await asyncio.to_thread(spacegm, "backup", copies[0]))[0] == 0
        assert "already exists" in (await asyncio.to_thread(spacegm, "backup", club.database))[2]
        assert "Cannot write the backup" in (await asyncio.to_thread(spacegm, "backup", "no/such/folder.db"))[2]
    finally:
        await club.services.close()
    for path in copies:
        assert path.stat().st_mode & 0o077 == 0
        restored = await Club(path).open()
        try:
            table = await restored.tables.get(game)
            assert len(await restored.tables.read.journals(game)) == table.moves
            assert await restored.tables.read.snapshot(game, table.moves) == table.match.dump()
            assert (await restored.order(game, 1, "bid 1")).done
        finally:
            await restored.services.close()


def test_released_records_verify_and_resume(spacegm, tmp_path):
    samples = list((Path(__file__).parents[2] / "samples").glob("records-*.zip"))
    assert samples
    for sample in samples:
        with zipfile.ZipFile(sample) as records:
            assert spacegm("verify", records.extract("finished.json", tmp_path))[0] == 0
            rest = ScriptedGame(unpack(records.read("in-play.json")).match)
        rest.time_out_until(lambda rest=rest: rest.game.over)
