"""The leak check is only worth having if it fails on a game that leaks."""

import bazaar
import pytest

from bot.conformance import leaks
from bot.conformance.failure import Failure
from rulesets.kernel import Section, View
from rulesets.kernel.testing import ScriptedGame
from tests.support.games import start

LEAKS = {
    "another's hand": lambda game: game.charms[0],
    "the top of the deck": lambda game: game.deck.cards[0],
    "the seed": lambda game: game.chance.seed,
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_view_that_shows_a_secret_is_caught(monkeypatch, leak):
    monkeypatch.setattr(
        bazaar.BazaarRules, "view", lambda _, game, viewer: View([Section("Oops", [LEAKS[leak](game)])])
    )
    with pytest.raises(Failure):
        leaks.require_stored_secrets_hidden(start("bazaar", 3), 0)


def test_escrow_that_shows_in_a_public_purse_is_caught(monkeypatch):
    def answer(self, game, action, command):
        game.coins[command.seat] = 9 - command.values["amount"]
        return bazaar.SealedBid.answer(self, game, action, command)

    table = ScriptedGame(start("bazaar", 3))
    table.time_out()
    monkeypatch.setattr(bazaar.Auction, "answer", answer)
    with pytest.raises(Failure):
        leaks.require_sealed_answers_hidden(table.match, table.command(0, "bid 1"), table.command(0, "bid 2"))
