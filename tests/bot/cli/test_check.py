"""What the author of a ruleset meets: `spacegm check`, and a package that cannot be loaded."""

import json
import shutil
import sys
from importlib.metadata import EntryPoint
from pathlib import Path
from random import random

import comet
import parity
import pytest

from bot.conformance.suite import CHECKS
from bot.tables.core import catalog
from rulesets.kernel import Options, Pace, Refusal, Section, View, move
from tests.support.club import GM, Club


def forget_rulesets():
    for cached in (catalog.installed, catalog._load):
        cached.cache_clear()


@pytest.fixture(autouse=True)
def small_games(monkeypatch, tmp_path_factory):
    # A child process finds them as it would installed ones.
    package = tmp_path_factory.mktemp("site") / "small_games-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: small-games\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[spacegm.rulesets]\ncomet = comet:RULESET\nparity = parity:RULESET\n")
    catalog.registered()
    monkeypatch.syspath_prepend(package.parent)
    for key in ("comet", "parity"):
        monkeypatch.setitem(catalog.registered(), key, EntryPoint(key, f"{key}:RULESET", "spacegm.rulesets"))
    # Packs are cached by ruleset, so each test has a new one.
    monkeypatch.setattr(comet, "RULESET", comet.CometRules())
    forget_rulesets()
    yield
    forget_rulesets()


@pytest.fixture
def pack_folder(monkeypatch, tmp_path):
    """A copy of the example's pack, which the ruleset reads in place of its own."""
    shutil.copytree(Path(comet.__file__).parent / "pack", tmp_path / "comet_copy/pack")
    (tmp_path / "comet_copy/__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(comet.CometRules, "pack_home", ("comet_copy", "pack"))
    yield tmp_path / "comet_copy/pack"
    sys.modules.pop("comet_copy", None)


def assert_refused(outcome, *words):
    code, out, err = outcome
    assert (code, out, err.count("\n")) == (2, "", 1), err
    for word in words:
        assert word in err


@pytest.mark.parametrize("key", ["comet", "parity"])
def test_a_small_game_passes_every_check(spacegm, key):
    code, out, err = spacegm("check", key)
    assert (code, err) == (0, ""), out
    assert [line.split()[:2] for line in out.splitlines()[1:-1]] == [[name, "ok"] for name in CHECKS]


def test_a_crash_is_reported_with_its_table_and_the_authors_line_and_other_checks_still_run(spacegm, monkeypatch):
    def reveal(self, game, bids):
        return game.points[99]

    monkeypatch.setattr(comet.Auction, "reveal", reveal)
    code, out, err = spacegm("check", "comet", "--only", "random-games", "--only", "live-game", "--only", "lobby")
    assert (code, err) == (1, "")
    for fact in ("players=2, seed=0", "IndexError", "game.points[99]", "2 of 3 checks failed: random-games, live-game"):
        assert fact in out


def leaky_view(self, game, viewer):
    return View([Section("Next", game.deck.cards[:1])])


def bad_default(self, game, seat):
    ask = comet.SealedBid.ask(self, game, seat)
    return type(ask)(ask.text, ask.actions, move("bid", amount=99))


@pytest.mark.parametrize(
    ("check", "owner", "member", "broken", "cause"),
    [
        ("secrets", comet.CometRules, "view", leaky_view, "a spectator's view"),
        ("random-games", comet.Auction, "ask", bad_default, "comet.auction refuses its own default"),
        ("same-seed", comet.CometPack, "worth", lambda *_: int(random() * 1e9), "game.chance"),
        ("early-endings", comet.CometRules, "score", lambda *_: None, "game.finish"),
        ("lobby", comet.CometRules, "primer", ("Bid.",), "5 lines"),
        ("hints", comet.CometRules, "hints", {"comet.auktion": "Bid low."}, "comet.auktion"),
    ],
)
def test_a_broken_promise_fails_its_check(spacegm, monkeypatch, check, owner, member, broken, cause):
    monkeypatch.setattr(owner, member, broken)
    code, out, _ = spacegm("check", "comet", "--only", check)
    assert code == 1
    assert cause in out


def test_an_unknown_ruleset_or_check_is_bad_usage(spacegm):
    assert_refused(spacegm("check", "chess"), "chess", "comet")
    assert_refused(spacegm("check", "comet", "--only", "spelling"), "spelling")


@pytest.mark.parametrize("member", ["key", "title", "primer", "players", "state", "pack", "pack_home"])
def test_a_ruleset_that_lacks_a_member_is_refused_at_load(spacegm, monkeypatch, logged_errors, member):
    monkeypatch.delattr(parity.ParityRules, member)
    outcome = spacegm("check", "parity")
    assert_refused(outcome, f"no {member},")
    assert "parity" not in catalog.installed()
    logged_errors.append(f"{outcome[2].removeprefix('spacegm: ').strip()} It is left out.")


class CountedOptions(Options, frozen=True):
    rounds: int = 3


@pytest.mark.parametrize(
    ("member", "value", "cause"),
    [("options", CountedOptions, "rounds must be a bool"), ("players", 2, "range"), ("key", "odd", "its key is odd")],
)
def test_a_member_of_the_wrong_kind_is_refused_at_load(spacegm, monkeypatch, member, value, cause):
    monkeypatch.setattr(parity.ParityRules, member, value)
    assert_refused(spacegm("simulate", "parity"), cause)


@pytest.mark.parametrize(("target", "cause"), [("lost:RULESET", "No module"), ("parity:ParityRules", "an instance")])
def test_an_entry_point_that_names_no_ruleset_is_refused(spacegm, monkeypatch, target, cause):
    monkeypatch.setitem(catalog.registered(), "parity", EntryPoint("parity", target, "spacegm.rulesets"))
    assert_refused(spacegm("check", "parity"), cause)


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("", None, "package data"),
        ("pack.toml", b"format = ", "pack.toml cannot be read"),
        ("pack.toml", b'format = 1\nruleset = "comet"', "name: "),
        ("pack.toml", b'format = 1\nruleset = "duel"\nname = "Duel"', "for duel"),
        ("finds.csv", b"name,worth\nIce,lots", "finds.csv, row 2, worth"),
        ("finds.csv", b"name,worth\n\xff,1", "finds.csv cannot be read"),
    ],
)
def test_a_missing_or_broken_pack_is_a_plain_error(spacegm, pack_folder, file, content, cause):
    if file:
        (pack_folder / file).write_bytes(content)
    else:
        shutil.rmtree(pack_folder)
    for command in ("check", "simulate", "cards", "play"):
        assert_refused(spacegm(command, "comet"), cause)


def test_the_doctor_names_a_missing_pack_and_other_games_go_on(spacegm, pack_folder):
    shutil.rmtree(pack_folder)
    code, out, _ = spacegm("doctor", "--offline", "--json")
    assert code == 1
    assert any("comet_copy has no pack/pack.toml" in finding["text"] for finding in json.loads(out)["findings"])
    assert {rules.key for rules, _ in catalog.with_default_packs()} == set(catalog.installed()) - {"comet"}


async def test_no_lobby_opens_for_a_game_with_no_pack(pack_folder, tmp_path):
    shutil.rmtree(pack_folder)
    club, rules = await Club(tmp_path / "games.db").open(), catalog.find("comet")
    try:
        with pytest.raises(Refusal, match="package data"):
            await club.services.lobby.create(rules, 1, 1, GM, Pace.POST, rules.options())
        assert not await club.tables.read.game_ids()
    finally:
        await club.services.close()


async def test_options_hold_in_a_live_game_whose_state_does_not_declare_them(tmp_path):
    assert "options" not in comet.Comet.__annotations__
    club = await Club(tmp_path / "games.db").open()
    try:
        game = await club.start("comet", 2, options="rounds=5")
        await club.restart()
        for user in [0, 1] * 5:
            assert (await club.order(game, user, "bid 1")).done
        assert (await club.tables.get(game)).match.game.over
    finally:
        await club.services.close()
