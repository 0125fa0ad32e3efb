"""The installed rulesets and their default packs."""

import csv
import io
import logging
import tomllib
from functools import cache
from importlib.metadata import entry_points
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from rulesets.kernel import Choice, Option, Pack, Ruleset
from rulesets.kernel.naming import choose

log = logging.getLogger(__name__)


@cache
def installed() -> dict[str, Ruleset[Any]]:
    found = {}
    for point in sorted(entry_points(group="spacegm.rulesets"), key=lambda point: point.name):
        try:
            ruleset = point.load()
            found[ruleset.key] = ruleset
        except Exception:
            log.exception("The ruleset %s cannot be loaded, and is left out", point.name)
    return found


def menu() -> Choice:
    options = [Option(key, key, ruleset.title, aliases=(ruleset.title,)) for key, ruleset in installed().items()]
    return Choice("ruleset", "Rulesets", options)


def find(name: str) -> Ruleset[Any]:
    return installed()[choose(name, menu())]


@cache
def default_pack(ruleset: Ruleset[Any]) -> Pack:
    package, folder = ruleset.pack_home
    return read_pack(ruleset, files(package) / folder)


def read_pack(ruleset: Ruleset[Any], folder: Traversable) -> Pack:
    """An empty cell takes its column's default."""
    content = tomllib.loads((folder / "pack.toml").read_text("utf-8"))
    for table in folder.iterdir():
        if table.name.endswith(".csv"):
            rows = csv.DictReader(io.StringIO(table.read_text("utf-8")))
            content[table.name.removesuffix(".csv")] = [
                {key: cell for key, cell in row.items() if cell} for row in rows
            ]
    return ruleset.pack.model_validate(content)
