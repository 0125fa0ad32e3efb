"""An imported position is played on before it is let in, and a move that never ends is stopped."""

import itertools

import pytest

from bot.tables.uploads.rehearsal import TooSlow, rehearse
from tests.support.games import start


def test_a_sound_position_is_played_to_its_end():
    match = start("bazaar", 3)
    rehearse(match, enough_seconds=60)
    assert match.game.over


def test_a_later_move_that_never_ends_is_stopped(monkeypatch):
    def spin(_, game):
        for _ in itertools.count():
            pass

    match = start("bazaar", 3)
    monkeypatch.setattr("bazaar.Close.run", spin)
    with pytest.raises(TooSlow):
        rehearse(match, enough_seconds=60)
