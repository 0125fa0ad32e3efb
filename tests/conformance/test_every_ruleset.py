"""The checks of `spacegm check`, for our games. A check may pass on nothing, so ours must also exercise enough."""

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
CASES = [
    pytest.param(name, run, case, id=f"{key}-{name}-{case.players}-players-seed-{case.seed}")
    for name, runs in CHECKS.items()
    for key, rules in catalog.installed().items()
    for run in runs
    for case in run.cases(rules)
]


@pytest.mark.parametrize(("name", "run", "case"), CASES)
def test_a_ruleset_conforms(name, run, case):
    exercised = run.at(case)
    if case.rules.key in OURS and name in ENOUGH:
        assert ENOUGH[name](exercised), exercised


def test_every_game_of_ours_and_every_threshold_is_in_use():
    assert set(OURS) <= set(catalog.installed())
    assert set(ENOUGH) <= set(CHECKS)
