import pytest

from rulesets.kernel.engine.chance import Chance
from tests.support.ti3 import LOADED_DICE, Galaxy


@pytest.fixture(autouse=True)
def loaded_dice(monkeypatch):
    """Dice that a test has named come up first. It must name none that go unrolled."""
    fair = Chance.roll

    def roll(self, stream, sides):
        return LOADED_DICE.pop(0) if LOADED_DICE and stream in ("dice", "leaders") else fair(self, stream, sides)

    LOADED_DICE.clear()
    monkeypatch.setattr(Chance, "roll", roll)
    yield
    assert not LOADED_DICE


@pytest.fixture
def t():
    return Galaxy()
