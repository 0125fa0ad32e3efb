"""Reading the pack that comes with a ruleset."""

import csv
import io
import tomllib
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from pydantic import ValidationError

from rulesets.kernel.display.markup import clipped, literal
from rulesets.kernel.engine.packs import Pack
from rulesets.kernel.errors import Refusal
from rulesets.kernel.ruleset import Ruleset

_SETTINGS = "pack.toml"
_MOST_PROBLEMS = 5


@cache
def default_pack(ruleset: Ruleset[Any]) -> Pack:
    """The pack that the ruleset's `pack_home` names."""
    package, name = ruleset.pack_home
    try:
        folder = files(package) / name
    except ModuleNotFoundError:
        raise _unusable(ruleset, f"its pack_home names the package {package}, which is not installed") from None
    if not (folder / _SETTINGS).is_file():
        advice = "Its author must list the folder as package data in pyproject.toml, and it must be installed again"
        raise _unusable(ruleset, f"the package {package} has no {name}/{_SETTINGS}. {advice}")
    return read_pack(ruleset, folder)


def read_pack(ruleset: Ruleset[Any], folder: Traversable) -> Pack:
    content: dict[str, Any] = {}
    tables = [file for file in folder.iterdir() if file.name.endswith(".csv")]
    for file in (folder / _SETTINGS, *tables):
        try:
            content |= _contents(file)
        except (OSError, UnicodeError, tomllib.TOMLDecodeError, csv.Error) as error:
            raise _unusable(ruleset, f"{file.name} cannot be read: {error}") from None
    try:
        pack = ruleset.pack.model_validate(content)
    except ValidationError as error:
        raise _unusable(ruleset, _problems(error, [file.name for file in tables])) from None
    if pack.ruleset != ruleset.key:
        raise _unusable(ruleset, f"{_SETTINGS} says that it is for {pack.ruleset}")
    return pack


def _contents(file: Traversable) -> dict[str, Any]:
    """The fields of a pack that one file fills. An empty cell is left out, so that it takes its column's default."""
    text = file.read_text("utf-8-sig")
    if file.name == _SETTINGS:
        return tomllib.loads(text)
    rows = csv.DictReader(io.StringIO(text))
    return {file.name.removesuffix(".csv"): [{column: cell for column, cell in row.items() if cell} for row in rows]}


def _problems(error: ValidationError, tables: list[str]) -> str:
    problems = []
    for problem in error.errors()[:_MOST_PROBLEMS]:
        match problem["loc"]:
            case (table, int(index), *column) if f"{table}.csv" in tables:
                # The header is the first row, as a spreadsheet counts them.
                place = [f"{table}.csv", f"row {index + 2}", *column]
            case other:
                place = list(other)
        where = ", ".join(map(str, place))
        problems.append(f"{where}: {problem['msg']}" if where else problem["msg"])
    return "; ".join(problems)


def _unusable(ruleset: Ruleset[Any], reason: str) -> Refusal:
    return Refusal(f"The default pack of {ruleset.key} cannot be used: {clipped(literal(reason), 800)}.")
