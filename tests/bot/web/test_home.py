"""`spacegm web`, replays, and the doctor's look at the board."""

import asyncio
import json
import os
import pty
import re
import signal
import sqlite3
import subprocess
import sys
import urllib.request
from contextlib import asynccontextmanager, closing
from random import Random

import aiohttp
import pytest

from bot.bench.scripted_games import begin, open_services, play, seat
from bot.cli.simulate import play_games
from bot.doctor.web import check_web
from bot.settings import WebSettings, load_settings
from bot.store.batch import KEPT_SNAPSHOTS
from bot.store.rows import NOBODY
from bot.tables.core import catalog
from bot.tables.records.format import read_record
from bot.web import home, replay
from bot.web.doors import Visitor
from rulesets.kernel import Refusal
from rulesets.kernel.agents.selfplay import random_commands
from tests.support.browser import browsing
from tests.support.web import Browser

SPACEGM = [sys.executable, "-c", "from bot.cli.main import main; main()"]
TAUGHT = [key for key, rules in catalog.installed().items() if rules.lesson]


@asynccontextmanager
async def at_home(database):
    async with home.opened(database, 0) as opened, aiohttp.ClientSession(opened.address) as session:
        yield opened, Browser(session, opened.address)


async def test_a_game_against_the_computer_has_hints_and_goes_on_after_a_restart(database):
    async with at_home(database) as (opened, page):
        page.path = (await page.call("/start", ruleset="fourd", name="Ann", players=4, level="basic"))["path"]
        question = await page.question()
        assert question["hint"]
        (form,) = (await page.call("suggest", seat=0, prompt=question["prompt"]))["forms"]
        await page.send(form)
        await opened.services.computers.idle()
        state = await page.state()
        assert (len(state["seats"]), state["stage"]) == (4, "round 1, discover")
    async with at_home(database) as (_, again):
        (game,) = (await again.call("/games"))["games"]
        again.path = game["path"]
        assert await again.state() == state


async def test_a_game_that_cannot_be_started_or_found_is_refused_with_the_cause(database):
    async with at_home(database) as (_, page):
        assert "3 to 7" in (await page.call("/start", ruleset="fourd", players=99))["refusal"]
        assert "chess" in (await page.call("/start", ruleset="chess"))["refusal"]
        assert "no such game" in (await page.call("/play/7/state"))["refusal"]
        page.origin = "http://127.0.0.1:1"
        await page.call("/start", ruleset="fourd")
        assert page.status == 403


async def test_the_bots_own_database_is_not_opened(database):
    async with open_services(database) as services:
        await seat(services, 1, begin(catalog.find("fourd"), 3, 1))
    with pytest.raises(Refusal, match="Discord"):
        await home.opened(database, 0).__aenter__()


async def test_a_newcomer_is_offered_the_guided_game_wins_it_by_its_buttons_and_replays_it(database):
    rules = catalog.find(TAUGHT[0])
    async with at_home(database) as (opened, _), browsing() as finger:
        page = finger.page
        await page.goto(opened.address)
        offer = page.get_by_role("region", name=rules.title)
        assert "guided" in await offer.get_by_role("button").first.inner_text()
        assert await finger.faults() == []
        await offer.get_by_role("button").first.tap()
        over, due = page.locator("h1", has_text="Game over"), page.locator("h1", has_text="Your move")
        for _ in range(60):
            await opened.services.computers.idle()
            await over.or_(due).wait_for()
            await finger.rest()
            if await over.count():
                break
            if await (taught := finger.sheet.locator(".ready > .main")).count():
                await finger.tap(taught)
            else:
                await finger.tap("Suggest")
                await finger.tap("Send")
        assert (await opened.services.tables.get(1)).match.game.winners == [0]
        await finger.tap("Replay the game")
        first = await finger.says("#sheet-body")
        await finger.tap("Next")
        assert re.search(r"2 of \d+", await finger.says("#sheet-title"))
        assert await finger.says("#sheet-body") != first
        assert await page.locator("#canvas svg").count()
        assert await finger.faults() == []


async def test_the_state_after_every_move_is_kept_and_where_it_is_not_the_replay_says_so(database):
    rules, states = catalog.find("fourd"), {}
    async with open_services(database) as services:
        table = await seat(services, 1, begin(rules, 3, 1))
        while not table.match.game.over:
            with pytest.raises(Refusal, match="over"):
                await replay.steps_of(services.tables.read, Visitor(table, NOBODY))
            states[table.moves] = table.stored
            await play(services, table.id, next(random_commands(table.match, Random(table.moves))))
            table = await services.tables.get(table.id)
        read, watcher = services.tables.read, Visitor(table, NOBODY)
        assert len(states) > 2 * KEPT_SNAPSHOTS
        assert {move: await read.state_after(table.id, move) for move in states} == states

        steps, kept = await replay.steps_of(read, watcher), await read.snapshots(table.id)
        number = next(number for number, step in enumerate(steps) if step.move not in kept)
        assert (await replay.show(read, watcher, steps, number))["exact"]
        with closing(sqlite3.connect(database)) as older, older:
            older.execute("DELETE FROM frames")
        shown = await replay.show(read, watcher, steps, number)
        assert (shown["exact"], bool(shown["pictures"])) == (False, True)


@pytest.fixture
def record(tmp_path):
    rules = catalog.find("fourd")
    play_games(rules, catalog.default_pack(rules), 3, rules.options(), 1, 5, "random", tmp_path, orders=True)
    return read_record(next(tmp_path.glob("*.json")).read_bytes(), intact=True)


async def boards_of(database, record):
    """Whether each move has its own board, and the last step as a page gets it."""
    async with at_home(database) as (opened, page):
        page.path = (await opened.shelve(record)).removeprefix(opened.address).removesuffix("#replay")
        read, game = opened.services.tables.read, int(page.path.split("/")[2])
        assert (await page.state())["status"] == "finished"
        kept = [await read.state_after(game, move) is not None for move in range(1, len(record.moves) + 1)]
        return kept, await page.call("replay", step=10**6)


async def test_a_record_is_played_again_as_far_as_it_repeats_and_a_public_one_is_only_told(database, record):
    kept, last = await boards_of(database, record)
    assert all(kept)
    assert last["pictures"]
    assert last["step"] == last["steps"] - 1

    place = next(place for place, move in enumerate(record.moves) if place > 10 and move.events)
    record.moves[place].events = []
    kept, _ = await boards_of(database, record)
    assert kept == [True] * place + [False] * (len(kept) - place - 1) + [True]

    kept, told = await boards_of(database, record.model_copy(update={"state": None, "pack": None}))
    assert (any(kept), told["pictures"], told["events"]) == (False, [], last["events"])


def test_with_no_token_a_person_at_a_terminal_is_given_the_board_and_a_taken_port_is_named(tmp_path):
    opener = tmp_path / "xdg-open"
    opener.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    opener.chmod(0o755)
    settings = {"SPACEGM_DATABASE": str(tmp_path / "bot.db"), "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    settings = {**os.environ, **settings, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    any_port = "from bot.cli import main; main.web.__defaults__ = (0, *main.web.__defaults__[1:]); main.main()"
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", any_port, "serve", "--or-web"]
    with (
        subprocess.Popen(command, stdin=theirs, stdout=theirs, cwd=tmp_path, env=settings) as board,
        os.fdopen(ours) as said,
    ):
        os.close(theirs)
        try:
            address, port = next(
                filter(None, (re.search(r"(http://127.0.0.1:(\d+)/)", line) for line in said))
            ).groups()
            with urllib.request.urlopen(f"{address}health") as answer:
                assert json.load(answer) == {"service": "spacegm"}
            second = [*SPACEGM, "web", "--port", port, "--database", "other.db"]
            refused = subprocess.run(second, cwd=tmp_path, env=settings, capture_output=True, text=True)
        finally:
            board.send_signal(signal.SIGTERM)
        assert board.wait(20) == 0
    assert (refused.returncode, refused.stderr.count("\n"), port in refused.stderr) == (2, 1, True)
    assert (tmp_path / "opened").read_text().strip() == address
    assert [file.name for file in tmp_path.glob("bot*.db")] == ["bot-web.db"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"URL": "https://board.test"}, "both"),
        ({"PORT": "8471"}, "both"),
        ({"URL": "https://board.test/games", "PORT": "8471"}, "no path"),
        ({"URL": "https://board.test", "PORT": "70000"}, "SPACEGM_WEB_PORT"),
    ],
)
def test_settings_that_cannot_work_are_refused(monkeypatch, tmp_path, settings, cause):
    monkeypatch.chdir(tmp_path)
    for name, value in settings.items():
        monkeypatch.setenv(f"SPACEGM_WEB_{name}", value)
    with pytest.raises(Refusal, match=cause):
        load_settings()


async def test_the_doctor_tells_a_working_board_from_a_stranger_on_its_port(database):
    async def verdicts(url, port, offline=False):
        settings = WebSettings(web_url=url, web_port=port, _env_file=None)
        return [finding.status async for finding in check_web(settings, offline=offline)]

    assert await verdicts(None, None) == []
    async with home.opened(database, 0) as opened:
        port = int(opened.address.rpartition(":")[2])
        assert await verdicts(opened.address, port) == ["warning", "ok"]
        assert await verdicts("https://board.test", port, offline=True) == ["skipped"]
        assert await verdicts("http://board.test", port, offline=True) == ["warning", "skipped"]
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0) as stranger:
        port = stranger.sockets[0].getsockname()[1]
        assert await verdicts(f"http://127.0.0.1:{port}", port) == ["warning", "problem"]
