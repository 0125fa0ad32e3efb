"""Random games lose and make nothing unaccounted for, and the computer uses every faction's ability."""

import re
from collections import Counter
from contextlib import contextmanager
from random import Random

import pytest

from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import commands, random_commands
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.cards import COLONY_DECKS
from rulesets.sidereal.phases import theft, workshop
from rulesets.sidereal.rules import colonies, production, supply, tracks
from rulesets.sidereal.rules.factions import faderan
from tests.support.sidereal import new_game

BASE = "Plutocracy Ascendancy Conclave Nomads Directorate Adhocracy Unity Yengii_Society Anocracy"
BIFURCATION = "Collaborative Engineers Falling_Light Grand_Fleet Nations Technophiles Deep_Unity Jii Syndicate"
FACTIONS = [name.replace("_", " ") for name in f"{BASE} {BIFURCATION}".split()]
SOURCES = [
    (production.Works, "produce"),
    (workshop, "_carry_out"),
    (colonies, "_pay_bonus"),
    (tracks, "award"),
    (faderan, "pass_the_gift"),
    (theft.Steal, "_steal"),
]
"""All that may make or use up goods, besides an invention and an adjustment."""


class Ledger:
    """What there should be of every good: what there was, changed only within the sources."""

    def __init__(self, table, monkeypatch):
        self.table, self.depth = table, 0
        self.expected = self.count()
        for owner, name in SOURCES:
            monkeypatch.setattr(owner, name, self._watched(getattr(owner, name)))

    def count(self):
        found = self.table.everything()
        uncounted = (*goods.ROUND_TOKENS, goods.ACKNOWLEDGEMENT, goods.INSIGHT, goods.VP, goods.SERVICE)
        return Counter({code: count for code, count in found.items() if code not in uncounted})

    @contextmanager
    def source(self):
        if not self.depth:
            assert self.count() == self.expected
        self.depth += 1
        yield
        self.depth -= 1
        if not self.depth:
            self.expected = self.count()

    def _watched(self, function):
        def watched(*arguments, **settings):
            with self.source():
                return function(*arguments, **settings)

        return watched


def places(game, invented):
    """Every colony, relic and research team, wherever it is."""
    found = Counter(name for deck in game.decks.values() for name in deck.cards)
    found.update(lot.name for lot in game.lots)
    found.update(
        holding.card for holding in game.cards_in_play() if game.card(holding).deck in (*COLONY_DECKS, "relic")
    )
    found.update(team for player in game.players for team in player.teams)
    return Counter(
        {
            name: count
            for name, count in (found + invented).items()
            if not game.pack.card.get(name) or not game.pack.card[name].faction
        }
    )


def require_sound(game):
    holdings = game.cards_in_play()
    assert len({holding.id for holding in holdings}) == len(holdings)
    unique = Counter(holding.card for holding in holdings if "technology" not in game.card(holding).deck)
    assert max(unique.values()) == 1
    assert supply.in_play(game) <= Counter(supply.IN_THE_BOX)
    for seat, player in enumerate(game.players):
        assert all(count > 0 for pile in (player.goods, player.donations) for count in pile.values())
        assert Counter(player.received) <= Counter(player.goods)
        owned = {
            held.card
            for other, hand in enumerate(game.players)
            for held in hand.cards
            if seat == (other if held.lender is None else held.lender)
        }
        own = [card for card in game.own_cards(seat) if card.deck == "faction" and card.die is None]
        assert {card.name for card in own} <= owned | {*player.unbuilt}


@pytest.mark.parametrize(("players", "first"), [(3, 6), (4, 14), (5, 0), (6, 9), (7, 2), (8, 10), (9, 5)])
def test_no_cube_card_or_token_is_made_or_lost_in_a_random_game(players, first, monkeypatch):
    """Between them, these tables seat every faction."""
    table = new_game(*(FACTIONS * 2)[first : first + players], seed=players)
    table.time_out_until(lambda: table.game.round)
    game, ledger, invented = table.game, Ledger(table, monkeypatch), Counter()
    cards = places(game, invented)
    for command in random_commands(table.match, Random(players)):
        if command.action in ("invent", "adjust"):
            with ledger.source():
                table.match.apply(command)
        else:
            table.match.apply(command)
        if command.action == "invent":
            invented[command.values["team"]] += 1
        table.match.take_journal()
        assert ledger.count() == ledger.expected, command
        assert places(game, invented) == cards, command
        require_sound(game)
    assert game.over


ABILITIES = {
    "Plutocracy": "with a seed",
    "Ascendancy": "Trade #.*(Mutual Understanding|Cultural Charity|Volunteer|Elder's|Intercultural|Xenotech)",
    "Conclave": "returns an acknowledgement",
    "Nomads": "builds Nomad Fleet",
    "Directorate": "builds (Balkanized|Hadsja|Vagnleg)",
    "Adhocracy": "builds [!A-Z][a-zA-Z!]*'",
    "Unity": "builds (Limit|Fractal|Bézier|Color Space)",
    "Yengii Society": r"Trade #.*a licence",
    "Anocracy": "steals",
    "Collaborative": "to run or to lend|uses Hyperspace Consortium",
    "Engineers": "uses Service Token",
    "Falling Light": r"Trade #.*with a regret",
    "Grand Fleet": "uses (Small|Large) Factory",
    "Nations": "upgrades (Oskir|Republic|Lattik|People's|Hoslonik|Arjsend)",
    "Technophiles": "gains an insight",
    "Deep Unity": "now has",
    "Jii": r"Trade #.*Constraint",
    "Syndicate": r"Trade #.*(Uprooted|Hadopelagic|Zealots|Anosmia|Loafers|Free Slices|Iconoclasts)",
}


@pytest.mark.parametrize("first", [0, 6, 12])
def test_the_computer_uses_each_factions_ability(first):
    """A faction may not get the chance in every game, so it has three."""
    seated = unseen = FACTIONS[first : first + 6]
    for seed in range(3):
        table, rng = new_game(*seated, seed=seed), Random(seed)
        for command in commands(table.match, [Computer(rng, basic=True)] * 6, rng):
            table.match.apply(command)
        told = table.told()
        if not (unseen := [faction for faction in unseen if not re.search(ABILITIES[faction], told)]):
            break
    assert unseen == []
