"""What holds after every move of a random game."""

from collections import Counter
from random import Random

import pytest

from rulesets.kernel import Pace
from rulesets.kernel.agents.selfplay import random_commands
from rulesets.ti3.content.units import KINDS, Unit, count
from rulesets.ti3.rules import counters, fleets, galaxy
from tests.support.games import start


def assert_cards_are_all_there(game, actions, objectives):
    held = [card for hand in game.hands.values() for card in hand]
    assert Counter(game.action_deck.cards + game.action_deck.discards + game.spread + held) == actions
    lifted = [card for cards in game.looking.values() for card in cards]
    council = [*game.council.slate, game.council.agenda] if game.council else []
    political = [
        *game.political_deck.cards,
        *game.political_deck.discards,
        *dict.fromkeys((*(law.name for law in game.laws), *council)),
    ]
    rest = game.stage_one.cards + game.stage_two.cards + game.objectives
    assert sorted(filter(None, political + lifted + rest)) == sorted([*game.pack.agenda, *objectives])
    strategies = [card for player in game.players for card in player.strategies]
    assert len(set(strategies)) == len(strategies)


def assert_pieces_are_within_their_limits(game):
    assert sum(player.goods for player in game.players) <= 40
    for seat, player in enumerate(game.players):
        assert min(counters.reserve(game, seat), player.goods, player.points, *player.pools.values()) >= 0
        assert all(galaxy.in_play(game, seat, kind) <= (game.pack.unit[kind].limit or 999) for kind in KINDS)
        assert len(player.leaders) == 3
        for leader in (each for each in player.leaders if each.place):
            aboard = leader.ship and count(galaxy.fleet(game, leader.place, seat), leader.ship)
            assert aboard or game.worlds[leader.place].owner == seat
    for world in game.worlds.values():
        assert world.units.get(Unit.PDS, 0) <= 2
        assert world.units.get(Unit.DOCK, 0) <= 1
        assert world.owner is not None or not world.units
    assert all(len(set(each.counters)) == len(each.counters) for each in game.systems.values())


def assert_fleets_are_legal(game):
    for name, system in game.systems.items():
        assert len(system.fleets) <= 1
        for seat, force in system.fleets.items():
            assert galaxy.is_open(game, name)
            assert not fleets.excess_warning(game, seat, name, force)


@pytest.mark.parametrize("players", range(3, 7))
def test_pieces_counters_and_cards_are_conserved_and_there_is_fighting(players):
    match, told = start("ti3", players, seed=players + 1, options="galaxy=quick", pace=Pace.LIVE), []
    game = match.game
    actions, objectives = Counter(game.action_deck.cards), game.stage_one.cards + game.stage_two.cards
    for command in random_commands(match, Random(players)):
        if command.action == "activate":
            assert_fleets_are_legal(game)
        match.apply(command)
        told += [event.text for event in match.take_journal().events]
        if game.round and not game.over:
            assert_cards_are_all_there(game, actions, objectives)
            assert_pieces_are_within_their_limits(game)
    assert game.over
    assert all(any(word in text for text in told) for word in ("Space battle", "Invasion of", " plays ⟪", " builds "))
