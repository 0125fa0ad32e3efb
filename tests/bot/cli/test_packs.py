"""`spacegm pack`, and `--pack`."""

import json
from pathlib import Path

import pytest

from bot.packs import limits
from bot.tables.uploads import check
from bot.tables.uploads.playtest import Playtest
from tests.support.packs import KEYS, changing, grid, saved


@pytest.mark.parametrize("target", ["my pack", "mine.xlsx", "mine.zip"])
@pytest.mark.parametrize("key", KEYS)
def test_an_export_passes_the_check_and_has_the_same_cards(spacegm, monkeypatch, key, target):
    if target != "my pack":
        # The games depend on the pack alone, which is the same in each form.
        monkeypatch.setattr(check, "run_playtest", lambda *_: Playtest(1))
    monkeypatch.setattr("bot.tables.uploads.playtest.ENOUGH_SECONDS", 0)
    assert spacegm("pack", "export", key, target)[0] == 0
    code, out, _ = spacegm("pack", "check", target, "--json")
    found = json.loads(out)
    assert (code, found["ok"], found["ruleset"], found["games"]) == (0, True, key, 1)
    assert found["changes"] == found["problems"] == found["notes"] == []
    assert spacegm("cards", key, "--pack", target, "--json") == spacegm("cards", key, "--json")


def test_problems_exit_2_with_their_places(spacegm):
    rows, number = changing(grid("fourd", "cards"), "Ice Planet", kind="plant")
    Path("cards.csv").write_bytes(saved(rows))
    code, out, error = spacegm("pack", "check", "cards.csv", "--json")
    message = "“plant” is not a choice here. Did you mean planet?"
    assert (code, json.loads(out)["problems"]) == (
        2,
        [{"file": "cards.csv", "row": number, "column": "kind", "message": message}],
    )
    assert error.startswith(f"spacegm: The pack has 1 problem.\ncards.csv, row {number}, column kind: {message}\n")
    assert spacegm("cards", "fourd", "--pack", "cards.csv") == (2, "", error)


def test_an_export_does_not_write_over_edits_unless_forced(spacegm):
    assert [spacegm("pack", "export", "fourd", "mine")[0] for _ in range(2)] == [0, 0]
    Path("mine/species.csv").write_text("a week of work")
    code, _, error = spacegm("pack", "export", "fourd", "mine")
    assert (code, "--force" in error, Path("mine/species.csv").read_text()) == (2, True, "a week of work")
    assert spacegm("pack", "export", "fourd", "mine", "--force")[0] == 0
    assert Path("mine/species.csv").read_text().startswith("name,")


def test_a_missing_empty_or_huge_pack_is_one_plain_message(spacegm):
    Path("empty").mkdir()
    Path("huge.zip").write_bytes(bytes(limits.FILE + 1))
    for path, cause in (("nowhere", "Cannot read nowhere"), ("empty", "no table of a pack"), ("huge.zip", "8 MiB")):
        code, out, error = spacegm("pack", "check", path)
        assert (code, out, cause in error) == (2, "", True)


def test_odds_and_games_use_the_pack(spacegm):
    Path("units.csv").write_bytes(saved(changing(grid("fsw4", "units"), "Frigate", die="20")[0]))
    battle = ("odds", "fsw4", "--attack", "1 frigate", "--defend", "1 cruiser", "--json")
    usual, edited = (json.loads(spacegm(*battle, *more)[1])["attacker_wins"] for more in ((), ("--pack", "units.csv")))
    assert usual < 0.5 < edited
    Path("species.csv").write_bytes(saved(grid("fourd", "species")).replace(b"\n", b"\nMy ").removesuffix(b"My "))
    assert "My " in spacegm("play", "fourd", "--options", "rounds=1", "--pack", "species.csv")[1]
    assert spacegm("simulate", "fourd", "--games", 1, "--pack", "species.csv", "--record", "out")[0] == 0
    assert "My Ribbots" in next(Path("out").iterdir()).read_text("utf-8")
