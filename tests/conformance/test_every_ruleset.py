"""The checks of `spacegm check`, for our games. A check may pass on nothing, so ours must also exercise enough."""

from dataclasses import replace
from itertools import product

import pytest

from bot.conformance.suite import CHECKS
from bot.tables.core import catalog

OURS = ("bazaar", "fourd", "fsw4", "sidereal", "ti3")
ENOUGH = {
    "refusals": lambda did: did["refusals"] > 20,
    "typed-orders": lambda did: did["lines obeyed"] > 3,
    "secrets": lambda did: did["positions"] > 5,
    "agent-games": lambda did: did["moves"] and not did["orders"],
    "agent-secrets": lambda did: did["decisions"],
    "hints": lambda did: not did["questions with no hint"],
    "undo": lambda did: did["final moves"] and did["moves undone"],
    "rewinds": lambda did: did["rewinds"],
    "same-dice": lambda did: did["moves with dice"],
    "announcements": lambda did: did["kinds of override"] >= 3,
    "live-game": lambda did: did["rewinds"] and did["imports"],
}
LONG = ("secrets", "screens", "pictures", "typed-orders", "refusals", "advice")
"""The checks that can be brief."""


def cases():
    """The usual run has each check's first table and seed, in brief. A thorough run has them all, in full."""
    for (name, runs), (key, rules) in product(CHECKS.items(), catalog.installed().items()):
        for run in runs:
            for place, case in enumerate(run.cases(rules)):
                label = f"{key}-{name}-{case.players}-players-seed-{case.seed}"
                if place == 0 and name in LONG:
                    yield pytest.param(name, run, replace(case, brief=True), id=f"{label}-brief")
                is_usual = (name == "random-games" and case.seed == 0) or (place == 0 and name not in LONG)
                yield pytest.param(name, run, case, id=label, marks=() if is_usual else pytest.mark.thorough)


@pytest.mark.parametrize(("name", "run", "case"), list(cases()))
def test_a_ruleset_conforms(name, run, case):
    exercised = run.at(case)
    if case.rules.key in OURS and name in ENOUGH:
        assert ENOUGH[name](exercised), exercised


def test_every_game_of_ours_and_every_threshold_is_in_use():
    assert set(OURS) <= set(catalog.installed())
    assert set(ENOUGH) <= set(CHECKS)
