"""`spacegm check`: running the conformance checks on one ruleset, and saying what failed."""

import logging
import sysconfig
import textwrap
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

import pydantic

import bot
import rulesets.kernel
from bot.conformance.case import Exercised
from bot.conformance.failure import Failure
from bot.conformance.suite import CHECKS
from bot.tables.core import catalog
from rulesets.kernel import Choice, Option, Ruleset, counted
from rulesets.kernel.parsing.matching import choose

_NOT_THE_AUTHORS = [Path(str(package.__file__)).parent for package in (bot, rulesets.kernel, pydantic)]
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
_MOST_FRAMES = 3


@dataclass
class _Outcome:
    exercised: Exercised = field(default_factory=Exercised)
    failure: str = ""


def check(rules: Ruleset[Any], only: Sequence[str]) -> bool:
    """Print a line for each check as it runs, and return whether all passed."""
    known = Choice("only", "Checks", [Option(name, name) for name in CHECKS])
    names = list(dict.fromkeys(choose(name, known) for name in only)) or list(CHECKS)
    # A broken pack would fail every check, so it is refused as bad input before any is run.
    catalog.default_pack(rules)
    print(f"Checking {rules.title} ({rules.key}).")
    began, failed = time.monotonic(), []
    for name in names:
        print(f"{name:<15}", end="", flush=True)
        outcome = _run(name, rules)
        if outcome.failure:
            failed.append(name)
            print(f"FAILED\n{textwrap.indent(outcome.failure, '    ')}", flush=True)
        else:
            counts = [f"{what}: {count}" for what, count in outcome.exercised.items() if count]
            print(f"ok  ({', '.join(counts) or 'nothing in this game to try it on'})", flush=True)
    checks = counted(len(names), "check")
    if failed:
        print(f"{len(failed)} of {checks} failed: {', '.join(failed)}.")
        print(f"To run one again: spacegm check {rules.key} --only {failed[0]}")
    else:
        print(f"{checks} passed in {time.monotonic() - began:.1f} seconds.")
    return not failed


def _run(name: str, rules: Ruleset[Any]) -> _Outcome:
    """A check stops at its first failure, since the rest mostly have the same cause."""
    outcome = _Outcome()
    for run in CHECKS[name]:
        for case in run.cases(rules):
            try:
                with _logged_errors_fail():
                    outcome.exercised.update(run.at(case))
            except Exception as error:
                outcome.failure = "\n".join([f"With {case}:", *_cause(error)])
                return outcome
    return outcome


@contextmanager
def _logged_errors_fail() -> Iterator[None]:
    """The clock and the computer seats log a ruleset's errors, and carry on."""
    handler, root = BufferingHandler(capacity=10**6), logging.getLogger()
    handler.setLevel(logging.ERROR)
    root.addHandler(handler)
    try:
        yield
    finally:
        root.removeHandler(handler)
    for record in handler.buffer:
        if record.exc_info:
            raise Failure(record.getMessage()) from record.exc_info[1]


def _cause(error: BaseException) -> list[str]:
    if isinstance(error, Failure):
        return [str(error), *_cause(error.__cause__)] if error.__cause__ else [str(error)]
    frames = traceback.extract_tb(error.__traceback__)
    shown = [frame for frame in frames if _is_the_authors(Path(frame.filename))][-_MOST_FRAMES:] or frames[-1:]
    places = [f"  at {frame.filename}:{frame.lineno}, in {frame.name}: {frame.line}" for frame in shown]
    return [f"{type(error).__name__}: {error}", *places]


def _is_the_authors(file: Path) -> bool:
    if file.is_relative_to(_STANDARD_LIBRARY) and "site-packages" not in file.parts:
        return False
    return not any(file.is_relative_to(folder) for folder in _NOT_THE_AUTHORS)
