from collections import Counter
from random import Random

import pytest

from rulesets.kernel.agents.selfplay import random_commands
from rulesets.kernel.testing import ScriptedGame
from rulesets.ti3.content import hexes
from rulesets.ti3.content.units import shown
from rulesets.ti3.rules import galaxy
from tests.support.games import ADAM, BOBBY, CHXTHOR, start


def seated(players, options="", seed=0):
    return ScriptedGame(start("ti3", players, options=options, seed=seed))


def built(players, options="", seed=0):
    table = seated(players, options, seed)
    for command in random_commands(table.match, Random(seed)):
        table.match.apply(command)
        if table.game.round:
            return table
    raise AssertionError("the game never began")


def test_the_box_holds_what_the_component_list_says():
    pack = seated(3).game.pack
    assert sum(tile.copies for tile in pack.tiles) == 43
    assert [len(table) for table in (pack.planets, pack.techs, pack.objectives, pack.agendas)] == [51, 24, 30, 60]
    assert (len(pack.actions), sum(card.copies for card in pack.actions), len(pack.races)) == (72, 103, 10)
    assert Counter(planet.specialty for planet in pack.planets if planet.specialty) == {"red": 6, "green": 6, "blue": 6}


@pytest.mark.parametrize(("players", "hand", "hexes_"), [(3, 8, 28), (4, 8, 37), (5, 6, 37), (6, 5, 37)])
def test_tile_hands_fill_the_board_exactly(players, hand, hexes_):
    assert [len(tiles) for tiles in seated(players).game.tile_hands.values()] == [hand] * players
    game = built(players).game
    assert len(game.systems) == hexes_
    assert {player.home for player in game.players} == set(hexes.HOMES[players])


def test_three_players_lose_three_empty_tiles_and_an_asteroid_field():
    for seed in range(5):
        dealt = Counter(tile for hand in seated(3, seed=seed).game.tile_hands.values() for tile in hand)
        assert dealt["Empty space"] <= 3
        assert dealt["Asteroid field"] <= 1


def test_four_players_drop_the_two_cards_that_need_an_unpicked_strategy():
    assert not {"Strategic Shift", "Strategic Flexibility"} & {*seated(4).game.action_deck.cards}
    assert [len(seated(players).game.action_deck.cards) for players in (3, 4)] == [103, 101]


def test_five_players_start_with_a_hidden_tile_and_goods_for_the_crowded_homes():
    table = seated(5)
    table.time_out()
    assert table.game.face_down in hexes.BESIDE["D4"]
    assert table.game.face_down not in table.game.systems
    game = built(5).game
    assert {player.home: player.goods for player in game.players} == {"F1": 0, "G4": 4, "D7": 6, "A4": 4, "B1": 0}


def test_tiles_are_placed_in_snake_order_from_the_centre_out():
    table = seated(3)
    table.time_out()
    first, order = table.game.speaker, []
    assert "is not a choice" in table.refused(first, f"place {table.game.tile_hands[first][0]} at D2")
    while table.game.phase == "setup" and len(order) < 7:
        order += table.waiting
        table.time_out()
    assert [(seat - first) % 3 for seat in order] == [0, 1, 2, 2, 1, 0, 0]
    assert sorted(hexes.RING[each] for each in table.game.systems) == [0, 1, 1, 1, 1, 1, 1, 2, 3, 3, 3]


def test_a_blank_tile_must_be_followed_by_a_planet_and_special_tiles_keep_apart():
    table = seated(3)
    table.time_out()
    one, two, three = table.game.clockwise(table.game.speaker)
    table.game.tile_hands |= {one: ["Nebula"] * 8, two: ["Supernova"] * 8, three: ["Empty space"] * 7 + ["Saudor"]}
    table.do(one, "place Nebula at D3")
    assert "is not a choice" in table.refused(two, "place Supernova at E3")
    table.do(two, "place Supernova at D5")
    table.do(three, "place Empty space at E3")
    assert "must place one with a planet" in table.refused(three, "place Empty space at E4")
    table.do(three, "place Saudor at E4")
    table.do(two, "place Supernova at C3")
    assert "shows a hand with no planet" in table.told()


def test_six_players_choose_sides_and_so_their_neighbours():
    table = seated(6)
    table.time_out()
    first, second = table.game.clockwise(table.game.speaker)[:2]
    table.do(second, "home A1")
    table.time_out_until(lambda: "tile" in table.prompt.title)
    assert table.game.left_of(second) == first


@pytest.mark.parametrize("players", range(3, 7))
def test_a_quick_galaxy_gives_every_home_much_the_same_planets_next_door(players):
    for seed in range(3):
        game = built(players, "galaxy=quick", seed).game
        rows = [
            [
                game.pack.planet[planet]
                for near in galaxy.beside(game, each.home)
                for planet in galaxy.planets_in(game, near)
            ]
            for each in game.players
        ]
        worth = [sum(row.resources + row.influence for row in near) for near in rows]
        assert max(worth) - min(worth) <= 4
        special = [system for system in game.systems if galaxy.tile(game, system).special]
        assert not any(other in hexes.BESIDE[one] for one in special for other in special)


def test_races_start_as_their_sheets_say():
    table = seated(3, "races=choose galaxy=quick")
    for name in ("L1Z1X", "Mentak", "Hacan"):
        table.do(table.waiting[0], name)
    table.time_out()
    game = table.game
    mindnet, mentak, hacan = (next(p for p in game.players if p.race == name) for name in ("L1Z1X", "Mentak", "Hacan"))
    assert [tuple(each.pools.values()) for each in (mindnet, mentak, hacan)] == [(3, 3, 3), (2, 3, 4), (2, 3, 3)]
    assert shown(*game.systems[mindnet.home].fleets.values()) == "1 dreadnought, 1 carrier and 3 fighters"
    assert shown(game.worlds["[0.0.0]"].units) == "5 ground forces, 1 PDS and 1 space dock"
    assert [shown(game.worlds[each].units) for each in ("Arretze", "Hercant")] == [
        "2 ground forces and 1 space dock",
        "1 ground force",
    ]
    assert [(each.rank, each.place) for each in hacan.leaders] == [
        (r, "Arretze") for r in ("general", "scientist", "diplomat")
    ]
    assert not any(game.hands.values())
    assert hacan.techs == ["Enviro Compensator", "Sarween Tools"]


def test_house_rule_1_six_secrets_are_open_and_chosen_after_tiles_but_before_homes():
    table = seated(3)
    assert len(table.game.open_secrets) == 6
    assert all(name in table.told() for name in table.game.open_secrets)
    assert all(player.race and not player.home for player in table.game.players)
    assert "Your tiles" in table.asked(ADAM)
    assert table.prompt.secret


def test_house_rule_1_two_may_choose_the_same_secret_and_nobody_is_told():
    table = seated(3)
    wanted = table.game.open_secrets[3]
    table.told()
    table.events.clear()
    table.do_each(wanted, wanted, table.game.open_secrets[0])
    assert (table.game.secrets[ADAM], table.game.secrets[BOBBY]) == (wanted, wanted)
    assert wanted not in table.told() + table.told(CHXTHOR)
    assert wanted in table.told(ADAM)


def test_a_silent_player_is_dealt_a_secret_that_cannot_be_guessed():
    places = set()
    for seed in range(4):
        table = seated(3, seed=seed)
        table.time_out()
        places |= {table.game.open_secrets.index(name) for name in table.game.secrets.values()}
    assert len(places) > 2


@pytest.mark.parametrize(("options", "sizes"), [("", (6, 4)), ("full_decks", (10, 10))])
def test_the_objective_piles(options, sizes):
    game = seated(3, options).game
    assert (len(game.stage_one.cards), len(game.stage_two.cards)) == sizes
    assert "Imperium Rex" in game.stage_two.cards
    assert game.objectives == []
