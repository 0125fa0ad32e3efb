"""It must fail on a game whose quick ways differ from its prompts."""

from dataclasses import replace

import pytest

from bot.conformance.case import Case
from bot.conformance.failure import Failure
from bot.conformance.quick_ways import the_quick_ways_agree
from rulesets.fourd import RULESET as FOURD
from rulesets.fourd.phases.dominate import Invade
from rulesets.kernel import Action
from rulesets.ti3 import RULESET as TI3


def test_it_finds_an_action_that_has_lost_its_warning(monkeypatch):
    usual = Invade.actions_for
    monkeypatch.setattr(Invade, "actions_for", lambda *asked: [replace(action, warn=None) for action in usual(*asked)])
    with pytest.raises(Failure, match="differ over 'invade'"):
        the_quick_ways_agree(Case(FOURD, 5, 0))


def test_it_finds_an_action_that_the_prompt_no_longer_has(monkeypatch):
    monkeypatch.setattr("rulesets.ti3.actions.movement.Manoeuvre.actions_for", lambda *_: [Action("move", "Move")])
    with pytest.raises(Failure, match=r"actions_for\(\).* ti3.manoeuvre"):
        the_quick_ways_agree(Case(TI3, 3, 0))


def test_it_finds_a_lone_finish_that_would_be_missed(monkeypatch):
    monkeypatch.setattr(type(TI3), "may_finish_alone", lambda *_: False)
    with pytest.raises(Failure, match="may_finish_alone"):
        the_quick_ways_agree(Case(TI3, 3, 0))
