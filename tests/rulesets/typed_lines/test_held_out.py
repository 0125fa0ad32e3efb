"""Lines that were written without sight of the reader. Mend a kind of wording, and never one of these lines."""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from tests.rulesets.typed_lines import positions
from tests.rulesets.typed_lines.outcomes import AT_ONCE, CONFIRMED, MISREAD, outcome


@cache
def position(name):
    return getattr(positions, name)()


@pytest.mark.parametrize("game", ["fourd", "fsw4", "sidereal", "ti3"])
def test_most_held_out_lines_are_understood_and_none_is_misread(game):
    (lines,) = tomllib.loads(Path(__file__).with_name(f"{game}.toml").read_text(encoding="utf-8")).values()
    outcomes = [outcome(position(line["at"]), line["typed"], line["means"]) for line in lines]
    counts = Counter(outcomes)
    print(game, dict(counts))
    assert len(lines) == 60
    assert [line["typed"] for line, found in zip(lines, outcomes, strict=True) if found == MISREAD] == []
    assert counts[AT_ONCE] + counts[CONFIRMED] >= 51
