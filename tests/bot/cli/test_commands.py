"""The command line, as a user runs it."""

import json
import os
import subprocess
import sys

import pytest

from bot.tables.core import catalog
from bot.tables.gm.overrides import Gm
from tests.support.club import GM, Club


def test_simulate_prints_its_figures_and_repeats_with_a_seed(spacegm):
    runs = [spacegm("simulate", "fourd", "--players", 4, "--games", 3, "--seed", seed, "--json") for seed in (1, 1, 2)]
    first, again, other = ({**json.loads(out), "seconds": 0} for _, out, _ in runs)
    assert first == again != other
    assert set(first) == {"games", "finished", "actions", "seconds", "wins", "waits_per_round", "win_rates"}
    assert (runs[0][0], first["games"], first["finished"], len(first["wins"])) == (0, 3, 3, 4)
    assert sum(first["wins"]) >= 3


def test_simulate_shows_a_progress_bar_on_a_terminal(spacegm, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    _, out, err = spacegm("simulate", "bazaar", "--games", 2, "--json")
    assert "Playing" in err
    assert json.loads(out)["finished"] == 2


def test_simulate_fails_when_a_game_does_not_finish(spacegm, monkeypatch):
    monkeypatch.setattr("bazaar.Close.run", lambda self, game: None)
    code, out, err = spacegm("simulate", "bazaar", "--games", 2, "--json")
    assert (code, json.loads(out)["finished"]) == (1, 0)
    assert "ran out of steps" in err


def test_cards_are_listed_with_their_flags(spacegm):
    cards = {card["name"]: card for card in json.loads(spacegm("cards", "fourd", "--json")[1])}
    wanted = {"deck": "discovery", "copies": 1, "automated": True, "stand_in": True}
    assert wanted.items() <= cards["Ice Planet"].items()
    assert cards["Ribbots"]["deck"] == "species"
    assert "Radical Lasers* - Technology $3" in spacegm("cards", "fourd")[1]


async def test_games_reads_beside_a_running_bot(database):
    club = await Club(database).open()
    game = await club.start("fourd", 3)
    await Gm(club.tables, game, GM, "key").advance()
    await club.order(game, 1, "bid 1")
    command = [sys.executable, "-c", "from bot.cli.main import main; main()", "games", "--database", database, "--json"]
    try:
        out = subprocess.check_output(command)  # noqa: ASYNC221
    finally:
        await club.services.close()
    (listed,) = json.loads(out)
    assert sorted(listed.pop("waiting")) == ["P0", "P2"]
    assert listed == {"id": 1, "ruleset": "fourd", "status": "running", "round": 1, "phase": "discover"}


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("simulate chess", "not a choice"),
        ("simulate fourd --players 1", "3 to 7 players, not 1"),
        ("simulate fourd --players 8", "Add --anyway"),
        ("simulate fourd --games 0", "--games"),
        ("simulate fourd --agents genius", "Agents: random"),
        ("simulate fourd --players 4 --agents random,random", "2 agents for 4 players"),
        ("play fourd --options rounds=0", "Rounds: 1"),
        ("cards fuord", "Did you mean fourd"),
        ("games", "no such file"),
        ("games --database .", "it is a folder"),
        ("games --database junk", "not a database"),
        ("serve", "DISCORD_TOKEN is not set"),
    ],
)
def test_bad_input_exits_2_with_a_plain_message(spacegm, tmp_path, arguments, reason):
    (tmp_path / "junk").write_text("not SQLite " * 99)
    code, out, err = spacegm(*arguments.split())
    assert (code, out) == (2, "")
    assert reason in err
    assert [file.name for file in tmp_path.iterdir()] == ["junk"]


def test_settings_come_from_a_dot_env_file(spacegm, tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr("bot.cli.serve.run_bot", lambda *arguments: started.append(arguments))
    (tmp_path / ".env").write_text("\ufeffDISCORD_TOKEN=not-a-token\r\nSPACEGM_LOG_LEVEL=warning\r\n")
    spacegm("serve", "--or-play")
    assert started == [("not-a-token", tmp_path / "default.db", "WARNING")]
    monkeypatch.setenv("SPACEGM_LOG_LEVEL", "loud")
    assert "SPACEGM_LOG_LEVEL" in spacegm("serve")[2]


def test_with_no_token_and_no_terminal_it_explains_and_plays_a_game_alone(tmp_path):
    command = [sys.executable, "-c", "from bot.cli.main import main; main()", "serve", "--or-play"]
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output(command, stdin=subprocess.DEVNULL, cwd=tmp_path, env=environment, text=True)
    assert out.startswith("DISCORD_TOKEN is not set")
    assert "Round 8 of 8" in out
    assert "Final score" in out


@pytest.fixture
def typist(monkeypatch):
    """Type these lines at a terminal, and then press Enter for ever."""
    lines = []
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: lines.pop(0) if lines else "")
    return lines


def test_a_person_plays_in_the_terminal_by_orders_and_by_questions(spacegm, typist):
    typist += ["help", "species", "nonsense", "1", "lots", "hand", "promise", "1", "[b]tea", "board"]
    code, out, _ = spacegm("play", "fourd", "--seed", 2, "--options", "rounds=1")
    assert code == 0
    for shown in ("Player plays the Ribbots", "is not a whole number", "Ability:", "Altair: “[b]tea”", "Final score"):
        assert shown in out.replace("Bellatrix: “", "Altair: “")


@pytest.mark.parametrize("key", catalog.installed())
def test_the_terminal_can_be_quit(spacegm, typist, key):
    typist += ["concede", "n", "quit"]
    code, out, _ = spacegm("play", key, "--seed", 1)
    assert code == 0
    assert "Nothing was done" in out
    assert "Goodbye" in out


def test_odds_prints_both_chances(spacegm):
    code, out, _ = spacegm("odds", "fsw4", "--attack", "1 destroyer", "--defend", "1 destroyer", "--json")
    assert (code, json.loads(out)) == (0, pytest.approx({"attacker_wins": 15 / 36, "defender_wins": 21 / 36}))
    assert spacegm("odds", "fsw4", "--attack", "1 dragon", "--defend", "1 frigate")[0] == 2
