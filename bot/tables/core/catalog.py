"""The installed rulesets and their default packs."""

import logging
from collections.abc import Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from rulesets.kernel import Choice, Option, Pack, Refusal, Ruleset
from rulesets.kernel.display.markup import literal
from rulesets.kernel.members import flaws
from rulesets.kernel.pack_files import default_pack as default_pack
from rulesets.kernel.parsing.matching import choose

log = logging.getLogger(__name__)


@cache
def installed() -> dict[str, Ruleset[Any]]:
    """One that cannot be loaded is left out, so that it takes no other game with it."""
    rulesets = {}
    for key in registered():
        try:
            rulesets[key] = _load(key)
        except Refusal as refusal:
            log.error("%s It is left out.", refusal)
    return rulesets


@cache
def registered() -> dict[str, EntryPoint]:
    """Every ruleset that an installed package declares, whether or not it loads."""
    points = entry_points(group="spacegm.rulesets")
    return {point.name: point for point in sorted(points, key=lambda point: point.name)}


def with_default_packs() -> Iterator[tuple[Ruleset[Any], Pack]]:
    """For looking through every game. One whose pack is broken says so only when it is asked for by name."""
    for ruleset in installed().values():
        try:
            pack = default_pack(ruleset)
        except Refusal:
            continue
        yield ruleset, pack


def menu() -> Choice:
    options = [Option(key, key, ruleset.title, aliases=(ruleset.title,)) for key, ruleset in installed().items()]
    return Choice("ruleset", "Rulesets", options)


def find(name: str) -> Ruleset[Any]:
    """An exact key loads that ruleset alone."""
    if name in registered():
        return _load(name)
    return installed()[choose(name, menu())]


@cache
def _load(key: str) -> Ruleset[Any]:
    point = registered()[key]
    try:
        ruleset: Ruleset[Any] = point.load()
    except Exception as error:
        raise _unloadable(key, f"importing {point.value} raised {type(error).__name__}: {error}") from error
    if found := flaws(ruleset, key):
        raise _unloadable(key, "; ".join(found))
    return ruleset


def _unloadable(key: str, reason: str) -> Refusal:
    return Refusal(f"The ruleset {key} cannot be loaded: {literal(reason).rstrip('.')}.")
