"""`spacegm`, with a bug that strikes when $7 wins an auction, and quotes the whole state."""

from bot.cli.main import main
from rulesets.fourd.phases.discover import GoFirst

__all__ = ["main"]

_run = GoFirst.run


def _run_badly(self, game):
    if self.bids[self.seat] == 7:
        raise ValueError(game.model_dump_json())
    return _run(self, game)


GoFirst.run = _run_badly
