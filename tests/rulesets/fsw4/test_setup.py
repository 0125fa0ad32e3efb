import pytest
from pydantic import ValidationError

from bot.tables.core import catalog
from rulesets.fsw4 import RULESET
from rulesets.fsw4.content.factions import HUMANS, IDEOLOGIES
from rulesets.fsw4.rules.income import income
from rulesets.fsw4.rules.position import Position
from tests.support.fsw4 import ALIENS, AQUARIANS, CAPITALISTS, GOTHS, IMPERIALS, SOVIETS, new_game
from tests.support.games import ADAM, BOBBY

PACK = catalog.default_pack(RULESET)


def deployed(players=2, **settings):
    table = new_game(players, **settings)
    table.time_out_until(lambda: table.game.round)
    return table


def test_every_unit_has_its_die_cost_and_piece_limit():
    assert {unit.name: (unit.die, unit.cost, unit.limit) for unit in PACK.units} == {
        "Fortress": (20, 6, 4), "Hive": (20, 4, 6), "Battleship": (12, 6, 8), "Serpent": (12, 4, 30),
        "Battlecruiser": (10, 5, 8), "Cruiser": (8, 4, 5), "Destroyer": (6, 3, 6), "Frigate": (4, 2, 6),
        "Fighter": (4, 1, 8), "Garganaught": (8, 3, 12), "Scorpion": (8, 2, 30), "Devastator": (6, 2, 14),
        "Reaper": (4, 1, 30),
    }  # fmt: skip


@pytest.mark.parametrize(
    ("ideology", "allies"),
    [
        ("Individualist", {GOTHS, CAPITALISTS}),
        ("Collectivist", {AQUARIANS, SOVIETS}),
        ("Mystical", {GOTHS, AQUARIANS}),
        ("Rationalist", {CAPITALISTS, SOVIETS}),
    ],
)
def test_the_aliens_pick_two_allies_by_ideology_and_the_imperials_get_the_rest(ideology, allies):
    table = new_game()
    table.refused(BOBBY, ideology)
    table.refused(ADAM, "back Imperial")
    table.do(ADAM, ideology)
    assert set(table.game.factions_of(ADAM)) == {ALIENS, *allies}
    assert set(table.game.factions_of(BOBBY)) == set(HUMANS) - allies


@pytest.mark.parametrize(
    ("players", "shares"), [(2, [3, 3]), (3, [1, 3, 2]), (4, [1, 1, 2, 2]), (5, [1, 1, 1, 2, 1]), (6, [1] * 6)]
)
def test_two_to_six_people_share_the_six_factions(players, shares):
    game = deployed(players).game
    assert [len(game.factions_of(seat)) for seat in game.seats] == shares


def test_rule_7_production_levels_and_no_production_on_the_first_move():
    table = deployed()
    levels = [
        income(Position(table.game, table.game.board, each))
        for each in (IMPERIALS, AQUARIANS, GOTHS, CAPITALISTS, SOVIETS)
    ]
    assert levels == [24, 22, 21, 22, 22]
    for _ in range(6):
        assert not {"build", "mutate", "hive"} & set(table.verbs(table.waiting[0]))
        table.time_out()
    assert {"build", "mutate"} <= set(table.verbs(ADAM))


def test_the_factions_answer_to_both_their_names():
    table = deployed()
    assert table.do(ADAM, "doctrine chaoists ask").startswith("Goths.")
    assert table.do(BOBBY, "doctrine darwinians ask").startswith("Capitalists.")


@pytest.mark.parametrize("faction", HUMANS)
def test_rules_8_and_9_for_humans(faction):
    table = deployed()
    chart, board = table.game.chart, table.game.board
    homeworld = chart.homeworld(faction)
    assert table.at(homeworld.name) == {"Fortress": 1, "Reaper": 5}
    assert all(table.at(system.name)["Reaper"] == system.value for system in chart.homes(faction))
    ships = [(place, piece.unit) for place, piece in board.everywhere(faction) if place in chart.areas]
    assert [place in homeworld.borders for place, unit in ships if unit == "Loaded Carrier"] == [True]
    assert all(sum(place in system.borders for system in chart.homes(faction)) >= 2 for place, _ in ships)
    assert [board.in_play(faction)[unit] for unit in ("Fortress", "Cruiser", "Destroyer", "Frigate")] == [2, 5, 6, 6]


def test_alien_rule_9_and_enough_neutral_income():
    game = deployed().game
    assert game.board.in_play(ALIENS) == {"Hive": 1, "Serpent": 8, "Scorpion": 8}
    for place, _ in game.board.everywhere(ALIENS):
        assert game.board.at(place) == game.board.at(place, ALIENS)
        assert place in game.chart.areas or game.chart.systems[place].home is None
    assert income(Position(game, game.board, ALIENS)) == 8 * 4 + 3


def test_humans_edit_their_deployment_within_their_zones_unseen_until_all_are_ready():
    table = new_game()
    table.do(ADAM, "back Mystical")
    assert "D7" in table.refused(BOBBY, "move C6 1 frigate to C5")
    table.refused(BOBBY, "move D6 loaded carrier to C6")
    table.refused(BOBBY, "move Sol 1 reaper to Rex")
    table.do(BOBBY, "move C6 all to D7", "move D6 loaded carrier to D7", "undo", "ready")
    assert table.at("D7") == {}
    table.do(ADAM, "ready")
    assert (table.at("C6"), sum(table.at("D7").values()), table.at("D6")["Loaded_Carrier"]) == ({}, 5, 1)


def test_the_aliens_deploy_last_on_unmilitarised_places():
    table = new_game()
    table.do(ADAM, "back Mystical")
    table.time_out()
    hive, serpents = (
        next(place for place, piece in table.game.board.everywhere(ALIENS) if piece.unit == unit)
        for unit in ("Hive", "Serpent")
    )
    table.refused(ADAM, f"move {hive} hive to Arx")
    table.refused(ADAM, f"move {serpents} serpent to D6")
    table.do(ADAM, f"move {hive} hive to Wezen", f"move {serpents} 1 serpent to D7", "ready")
    assert (table.at("Wezen")["Hive"], table.at("D7")) == (1, {"Serpent": 1})


def test_the_aliens_move_first_and_the_rest_go_round_the_map_by_lot():
    ring = [GOTHS, CAPITALISTS, IMPERIALS, AQUARIANS, SOVIETS]
    possible = {(ALIENS, *way[start:], *way[:start]) for way in (ring, ring[::-1]) for start in range(5)}
    assert {tuple(deployed(seed=seed).game.order) for seed in range(45)} == possible


def test_the_standard_map_has_the_size_that_the_rulings_ask_for():
    chart = PACK.charts["standard"]
    assert all(6 <= len(chart.homes(faction)) <= 7 for faction in HUMANS)
    assert 12 <= len(chart.homes(None)) <= 18
    assert len(PACK.charts["small"].systems) <= 0.6 * len(chart.systems)


@pytest.mark.parametrize("name", ["standard", "small"])
def test_a_map_is_its_own_mirror_image_so_that_each_ideology_has_a_northern_and_a_southern_ally(name):
    chart = PACK.charts[name]
    mirror = {GOTHS: SOVIETS, SOVIETS: GOTHS, CAPITALISTS: AQUARIANS, AQUARIANS: CAPITALISTS}
    spots = {(*(round(part, 3) for part in chart.spot(name)), system.home) for name, system in chart.systems.items()}
    assert spots == {(-x, y, mirror.get(home, home)) for x, y, home in spots}
    for allies in IDEOLOGIES.values():
        assert sorted(chart.spot(chart.homeworld(ally).name)[1] > 0 for ally in allies) == [False, True]


@pytest.mark.parametrize(
    ("table", "name", "change", "problem"),
    [
        ("systems", "Arx", {"value": 4}, "sum to 25, not 24"),
        ("systems", "Arx", {"value": 5}, "exactly one home system worth 5"),
        ("systems", "Vega", {"value": 5}, "Vega is neutral"),
        ("systems", "Vega", {"home": "aliens"}, "no home system"),
        ("systems", "Arx", {"borders": "D7"}, "two or three areas"),
        ("systems", "Arx", {"borders": "D7; A1"}, "all touch"),
        ("systems", "Arx", {"borders": "D7; Z9"}, "Z9, which is not an area"),
        ("systems", "Arx", {"borders": "D7; E6"}, "two systems lie between"),
        ("systems", "Arx", {"name": "sol"}, "two places are named sol"),
        ("systems", "Ural", {"borders": "C6; D6"}, None),
        ("systems", "Arx", {"borders": "B5; C5; C6"}, None),
        ("areas", "A1", {"q": 6, "r": 6}, "cannot be reached"),
        ("maps", "standard", {"serpents": 7}, "8 Serpents"),
        ("units", "Reaper", {"limit": 23}, "need 24 Reapers"),
        ("units", "Fortress", {"limit": 1}, "two Fortresses"),
        ("units", "Hive", {"name": "Nest"}, "Hive is missing"),
    ],
)
def test_a_map_is_checked_against_the_setup_rules_on_load(table, name, change, problem):
    content = PACK.model_dump()
    next(row for row in content[table] if row["name"] == name).update(change)
    if problem is None:
        assert RULESET.pack.model_validate(content).charts
    else:
        with pytest.raises(ValidationError, match=problem):
            RULESET.pack.model_validate(content)


def test_a_map_on_which_two_fleets_could_start_together_is_refused():
    content = PACK.model_dump()
    for name, borders in (("Surf", "B5; C6"), ("Pearl", "B5; C5; C6")):
        next(row for row in content["systems"] if row["name"] == name).update(borders=borders)
    with pytest.raises(ValidationError, match="could both start in C6"):
        RULESET.pack.model_validate(content)
