"""The whole benchmark, and its figures beside their targets."""

import os
import platform
import sqlite3
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.bench import crowd, growth, holds, pictures, reading, replies, web, whole_games
from bot.bench.scripted_games import AUCTION_GAME, Script
from bot.tables.core import catalog
from rulesets.kernel import Refusal

_AT_MOST = {
    "move_vs_bare": 1.7,
    "late_vs_early": 1.1,
    "many_vs_few": 1.1,
    "p99_ms": 250,
    "picture_ms": 250,
    "peak_rss_mb": 400,
    "requests_per_move": 1.1,
    "longest_hold_ms": 100,
    "picture_cpu_ms": 200,
    "picture_hold_ms": 20,
    "long_line_ms": 50,
    "web_load_kb": 300,
    "web_push_ms": 100,
    "web_idle_mb": 100,
}
_AT_LEAST = {"moves_per_second": 500}
_MOST_FOR_OTHER_GAMES = 2.5
_MOST_DISK_MB = 5


@dataclass(frozen=True)
class Size:
    """A quick run takes fewer samples of the same things, at the same scale."""

    samples: int
    moves_each: int
    smart: bool
    copied: int = 0
    pictures: int = 30
    games: int = crowd.GAMES
    late: int = growth.LATE
    many: int = growth.MANY
    pages: int = web.IDLE_PAGES


QUICK, FULL = Size(60, 2, smart=False, copied=4900, pictures=4), Size(600, 15, smart=True)


async def run(size: Size, parent: Path | None = None) -> dict[str, Any]:
    if AUCTION_GAME not in catalog.installed():
        raise Refusal(f"The benchmark needs the ruleset {AUCTION_GAME}, which is not installed.")
    start, load = time.perf_counter(), _load_average()
    try:
        scratch = tempfile.TemporaryDirectory(prefix="spacegm-bench-", dir=parent)
    except OSError as error:
        raise Refusal(f"The benchmark cannot write in {parent or 'the temporary folder'}: {error.strerror}.") from None
    with scratch:
        folder = Path(scratch.name)
        scripts = [Script.record(rules, 1, smart=size.smart) for rules in catalog.installed().values()]
        # The crowd goes first, since the peak of memory is the whole process's.
        figures: dict[str, Any] = await crowd.measure(folder, scripts, size.moves_each, size.games)
        figures |= await replies.measure(folder, size.samples)
        figures |= await replies.of_other_games(folder, scripts, size.samples // 10 + 1)
        figures |= await growth.late_vs_early(folder, size.samples, size.late, size.copied)
        figures |= await growth.many_vs_few(folder, size.samples, size.many)
        figures |= await whole_games.measure(folder, scripts)
        figures |= await holds.measure(folder, scripts, thorough=size.smart)
        figures |= await pictures.measure(scripts, size.pictures)
        figures |= reading.measure(scripts, size.pictures)
        figures |= await web.measure(folder, scripts, size.samples // 6 + 2, size.pages, sharing=not size.smart)
    machine = {
        "cores": os.cpu_count(),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "sqlite": sqlite3.sqlite_version,
        "load_before": load,
    }
    found: dict[str, Any] = _rounded({**figures, "seconds": time.perf_counter() - start, "machine": machine})
    return {**found, "missed": _missed(figures)}


def text(figures: dict[str, Any]) -> str:
    targets = {key: f"at most {most}" for key, most in _at_most(figures).items()}
    targets |= {key: f"at least {least}" for key, least in _AT_LEAST.items()}
    lines = [
        f"{key:<22} {value!s:>9}  {targets.get(key, '')}".rstrip()
        for key, value in figures.items()
        if not isinstance(value, dict | list)
    ]
    for key, game in figures["games"].items():
        lines.append(f"{key}: " + "{moves} moves, {requests_per_move} requests each, {disk_mb} MB".format_map(game))
    return "\n".join([*lines, f"Targets missed: {', '.join(figures['missed']) or 'none'}"])


def _at_most(figures: dict[str, Any]) -> dict[str, float]:
    return _AT_MOST | {key: _MOST_FOR_OTHER_GAMES for key in figures if key.startswith("move_vs_bare_")}


def _missed(figures: dict[str, Any]) -> list[str]:
    return [
        *(key for key, most in _at_most(figures).items() if (figures[key] or 0) > most),
        *(key for key, least in _AT_LEAST.items() if figures[key] < least),
        *(f"disk_mb of {key}" for key, game in figures["games"].items() if game["disk_mb"] > _MOST_DISK_MB),
    ]


def _load_average() -> float | None:
    return os.getloadavg()[0] if hasattr(os, "getloadavg") else None


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(inner) for key, inner in value.items()}
    return round(value, 2) if isinstance(value, float) else value
