"""The installed rulesets and their default packs."""

import logging
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from operator import itemgetter
from typing import Any

from rulesets.kernel import Choice, Option, Ruleset
from rulesets.kernel.pack_files import default_pack as default_pack
from rulesets.kernel.parsing.matching import choose

log = logging.getLogger(__name__)


@cache
def installed() -> dict[str, Ruleset[Any]]:
    return {key: ruleset for key in _entry_points() if (ruleset := _load(key))}


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return dict(sorted(((point.name, point) for point in entry_points(group="spacegm.rulesets")), key=itemgetter(0)))


@cache
def _load(key: str) -> Ruleset[Any] | None:
    try:
        ruleset: Ruleset[Any] = _entry_points()[key].load()
        if ruleset.key != key:
            raise ValueError(f"its key is {ruleset.key}")
    except Exception:
        log.exception("The ruleset %s cannot be loaded, and is left out", key)
        return None
    return ruleset


def menu() -> Choice:
    options = [Option(key, key, ruleset.title, aliases=(ruleset.title,)) for key, ruleset in installed().items()]
    return Choice("ruleset", "Rulesets", options)


def find(name: str) -> Ruleset[Any]:
    """An exact key loads that ruleset alone."""
    return (_load(name) if name in _entry_points() else None) or installed()[choose(name, menu())]
