"""The checks that need no network: settings, the database and packs."""

import os
import shutil
import sqlite3
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any

from dotenv import dotenv_values

from bot.doctor.findings import Finding
from bot.settings import Settings
from bot.store import schema
from bot.store.database import open_reader
from bot.store.errors import InUse, UnusableDatabase
from bot.store.locking import claimed, lock_file
from bot.store.reader import Reader
from bot.store.rows import GameRow, Status
from bot.tables.core import catalog
from rulesets.kernel import Pace, Pack, Refusal, Ruleset, counted
from rulesets.kernel.engine.loading import UnknownFields, load_whole
from rulesets.kernel.match import Match
from rulesets.kernel.parsing.matching import closest

_LEAST_FREE, _LITTLE_FREE = 20_000_000, 500_000_000
_THIS_MACHINE = ("127.0.0.1", "localhost", "[::1]")
_REINSTALL = "Reinstall the package that it came in, or uninstall it."
_RESTORE = "Stop the bot and restore a backup, as docs/hosting.md describes."


def check_settings(settings: Settings) -> Iterator[Finding]:
    yield Finding(
        "settings", "ok", f"The API is at {settings.api_url.host}, the gateway at {settings.gateway_url.host}."
    )
    known = [f"SPACEGM_{name.upper()}" for name in Settings.model_fields if name != "token"]
    given = [*os.environ, *dotenv_values(".env", encoding="utf-8-sig")]
    for name in sorted({variable.upper() for variable in given}):
        if name.startswith("SPACEGM_") and name not in known:
            meant = "DISCORD_TOKEN" if "TOKEN" in name else closest(name, known, likeness=0)[0]
            yield Finding("settings", "warning", f"{name} is not a setting, and is ignored.", f"Did you mean {meant}?")
    for name, url in (("SPACEGM_API_URL", settings.api_url), ("SPACEGM_GATEWAY_URL", settings.gateway_url)):
        if url.scheme in ("http", "ws") and url.host not in _THIS_MACHINE:
            text = f"{name} sends the token to another machine unencrypted."
            yield Finding("settings", "warning", text, f"Use {url.scheme}s://, unless that network is private.")
    if _others_can_read(Path(".env")):
        yield Finding("settings", "warning", "Other accounts can read .env.", "Run: chmod 600 .env")


def check_packs() -> Iterator[Finding]:
    for key in catalog.registered():
        try:
            rules = catalog.find(key)
            pack = catalog.default_pack(rules)
            Match.start(rules, pack, rules.options(), rules.players[0], "00", Pace.NONE)
        except Refusal as refusal:
            yield Finding("packs", "problem", str(refusal), _REINSTALL)
        except Exception as error:
            text = f"The ruleset {key} or its default pack cannot be loaded ({type(error).__name__})."
            yield Finding("packs", "problem", text, _REINSTALL)
        else:
            yield Finding("packs", "ok", f"{rules.title} starts with its default pack.")


def check_disk(path: Path) -> Iterator[Finding]:
    folder = next(parent for parent in path.absolute().parents if os.access(parent, os.F_OK))
    exists = os.access(path, os.F_OK)
    if not (folder.is_dir() and os.access(folder, os.W_OK)) or (exists and not os.access(path, os.W_OK)):
        mend = "Give this account the file and its folder, or set SPACEGM_DATABASE to another place."
        yield Finding("database", "problem", f"{path} cannot be written.", mend)
        return
    if (free := shutil.disk_usage(folder).free) < _LITTLE_FREE:
        status: Any = "problem" if free < _LEAST_FREE else "warning"
        mend = "Free some room. Moves are refused while the disk is full, and work again as soon as it is not."
        yield Finding("database", status, f"Its disk has only {free // 1_000_000} MB free.", mend)
    if not exists:
        yield Finding("database", "ok", f"There is none yet. `spacegm serve` will make {path}.")
    elif _others_can_read(path):
        yield Finding("database", "warning", "Other accounts can read its sealed bids.", f"Run: chmod 600 {path}")
    try:
        if exists and _in_use(path):
            yield Finding("database", "ok", "A bot is running on it.")
    except (OSError, UnusableDatabase):
        yield Finding("database", "problem", f"{lock_file(path)} cannot be opened.", "Give this account that file.")


async def check_database(path: Path) -> tuple[list[Finding], list[GameRow]]:
    """Also returns the unfinished games."""
    if not os.access(path, os.F_OK):
        return [], []
    try:
        reader = await open_reader(path)
    except UnusableDatabase as error:
        return [Finding("database", "problem", str(error), "Set SPACEGM_DATABASE to the right file. " + _RESTORE)], []
    try:
        if damage := await reader.damage():
            return [Finding("database", "problem", f"{path} is damaged: {damage}", _RESTORE)], []
        rows = [row for game in await reader.game_ids() if (row := await reader.game(game))]
        games = [row for row in rows if row.status is not Status.FINISHED]
        text = f"{path} is sound, with {counted(len(rows), 'game')}, {len(games)} unfinished."
        contents = [finding async for finding in _contents(reader, games)]
        return [Finding("database", "ok", text), *contents], games
    except sqlite3.Error as error:
        return [Finding("database", "problem", f"{path} is damaged: {error}.", _RESTORE)], []
    finally:
        await reader.close()


async def _contents(reader: Reader, games: list[GameRow]) -> AsyncIterator[Finding]:
    if await reader.version() < len(schema.migrations()):
        yield Finding("database", "ok", "It is from an older release. `spacegm serve` will back it up and upgrade it.")
    packs: dict[str, Pack] = {}
    for game in games:
        if (rules := catalog.installed().get(game.ruleset)) is None:
            yield Finding("packs", "problem", f"Game {game.id} needs the ruleset {game.ruleset}.", "Install it again.")
        elif trouble := await _unreadable(reader, rules, game, packs):
            mend = f"Install the release that saved it. Failing that: {_RESTORE}"
            yield Finding("packs", "problem", f"Game {game.id} or its pack cannot be loaded: {trouble}", mend)


async def _unreadable(reader: Reader, rules: Ruleset[Any], game: GameRow, packs: dict[str, Pack]) -> str:
    try:
        if game.pack not in packs:
            packs[game.pack] = load_whole(rules.pack, await reader.pack(game.pack))
        if state := await reader.state(game.id):
            Match.load(rules, packs[game.pack], state).prompts()
    except Refusal as refusal:
        return str(refusal)
    except UnknownFields as unknown:
        return f"{unknown}."
    except Exception as error:
        # Its message may quote the state.
        return f"{type(error).__name__}."
    return ""


def _others_can_read(path: Path) -> bool:
    return os.name == "posix" and path.is_file() and bool(path.stat().st_mode & 0o044)


def _in_use(path: Path) -> bool:
    try:
        if lock_file(path).exists():
            with claimed(path):
                pass
    except InUse:
        return True
    return False
