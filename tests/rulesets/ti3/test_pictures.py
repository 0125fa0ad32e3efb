"""The galaxy and the close view."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.conformance.case import copy_of
from bot.conformance.pictures import LONGEST_NAMES
from bot.drawing.legibility import faults_in
from rulesets.kernel import Arrow, Box, Group, Label, Move, Polygon, Ref, Stamp, theme
from rulesets.kernel.match import Match
from rulesets.kernel.testing import ScriptedGame
from rulesets.ti3 import RULESET
from rulesets.ti3.actions.voyage import Voyage
from rulesets.ti3.combat import forecast
from rulesets.ti3.combat.casualties import after_hits
from rulesets.ti3.content.signs import LEADERS
from rulesets.ti3.content.terms import Pool, Rank
from rulesets.ti3.content.units import ICONS, Unit
from rulesets.ti3.display.maps.chart import chart_of
from rulesets.ti3.display.maps.news import changes_since
from rulesets.ti3.display.maps.questions.movement import all_that_can_come
from rulesets.ti3.rules import galaxy
from tests.support.games import ADAM, BOBBY, CHXTHOR, start
from tests.support.ti3 import Galaxy, force


def flat(shapes):
    for shape in shapes:
        yield shape
        if isinstance(shape, Group):
            yield from flat(shape.shapes)


def of_kind(scene, kind):
    return [shape for shape in flat(scene.shapes) if isinstance(shape, kind)]


def words(scene):
    return [label.text for label in of_kind(scene, Label)]


def refs(scene, kind):
    return {group.ref.id for group in of_kind(scene, Group) if group.ref and group.ref.kind == kind}


def lit_on_the_galaxy(scene):
    return {label.text for label in of_kind(scene, Label) if label.colour == theme.AVAILABLE}


def drafts(scene):
    """The icons and counts on each dashed plate."""
    plates = (group for group in of_kind(scene, Group) if any(getattr(part, "dashed", 0) for part in group.shapes))
    inside = ([*flat(group.shapes)] for group in plates if isinstance(group.shapes[0], Box))
    found = ([getattr(part, "text", "") or part.icon.name for part in parts if is_mark(part)] for parts in inside)
    return [marks for marks in found if marks]


def is_mark(shape):
    return isinstance(shape, Stamp) or (isinstance(shape, Label) and shape.text)


def picture(table, seat=ADAM, action=None, values=None):
    draft = Move(action=action, values=values or {}) if action else None
    return table.match.pictures_for(seat, table.prompt.id, draft)[0]


def asking(table, seat):
    table.game.standing[seat] = {}
    return table


def test_the_galaxy_shows_every_system_planet_and_player_and_each_system_is_a_region(t):
    scene = t.match.pictures.board(None)[0]
    assert refs(scene, "system") >= {"D1", "D4", "G4", "A4"}
    assert refs(scene, "planet") >= {"Mecatol Rex", "Abyz", "Jord"}
    assert refs(scene, "seat") == {"0", "1", "2"}
    regions = {option.value: option for option in t.match.pictures.regions(ADAM)}
    assert regions.keys() >= t.game.systems.keys()
    assert regions["D2"].ref == Ref("system", "D2")
    assert "Abyz" in regions["D2"].aliases


def test_a_mixed_fleet_is_its_biggest_ship_and_how_many_more(t):
    t.ships(ADAM, "D3", "1 dreadnought 4 fighter 3 gf").ships(BOBBY, "E4", "2 cruiser")
    assert {"+4", "\N{MULTIPLICATION SIGN}2"} <= set(words(t.match.pictures.board(None)[0]))


def test_a_region_shows_damage_leaders_and_exhaustion_and_says_them_in_words(t):
    t.ships(BOBBY, "D2", "1 damaged dreadnought").hold(BOBBY, "Abyz", "2 gf 1 pds", exhausted=True)
    t.leader(BOBBY, "admiral", "D2", "dreadnought")
    scene = t.match.pictures.region(ADAM, "D2")
    assert {ICONS[Unit.HURT_DREADNOUGHT], LEADERS[Rank.ADMIRAL]} <= {stamp.icon for stamp in of_kind(scene, Stamp)}
    assert refs(scene, "system") == {"D2", *galaxy.beside(t.game, "D2")}
    for fact in ("1 damaged dreadnought", "Admiral", "exhausted", "2 ground forces and 1 PDS"):
        assert fact in " ".join(scene.text)


def test_a_turn_lights_the_systems_in_reach_but_none_that_is_closed(t):
    t.ships(ADAM, "D3", "1 carrier").mark(ADAM, "D4").turn()
    # C2 is an asteroid field, and D4 has been activated.
    assert lit_on_the_galaxy(picture(t)) == {"C3", "D2", "E2", "E3"}


def test_the_odds_of_activating_are_those_of_all_that_fleet_supply_and_capacity_allow(t):
    t.ships(ADAM, "D3", "1 carrier 1 dreadnought 1 cruiser 2 destroyer 2 fighter 3 gf")
    voyages = [Voyage(t.game, ADAM, "D3", "D4")]
    assert all_that_can_come(t.game, ADAM, "D4", voyages).force == force(
        "1 carrier 1 dreadnought 1 cruiser 2 fighter 3 gf"
    )


def test_a_move_is_drawn_as_a_draft_with_its_odds_and_changes_nothing(t):
    t.ships(ADAM, "D2", "1 dreadnought 1 cruiser").ships(BOBBY, "D3", "1 destroyer").turn().go(ADAM, "activate D3")
    before = t.match.dump()
    scene = picture(t, ADAM, "move", {"from": "D2", "ships": {"cruiser": 1}})
    assert drafts(scene) == [["triangle", "cruiser", "1"]]
    # A cruiser hits 4 times in 10 and a destroyer twice: 0.4 * 0.8 / (1 - 0.6 * 0.8).
    assert "62%" in words(scene)
    assert t.match.dump() == before
    assert not drafts(t.match.pictures.region(BOBBY, "D2"))


def test_ships_from_outside_the_seven_hexes_are_named_and_drawn(t):
    t.ships(ADAM, "D2", "2 cruiser").turn().go(ADAM, "activate D4")
    scene = picture(t, ADAM, "move", {"from": "D2", "ships": {"cruiser": 2}})
    assert "D2" not in refs(scene, "system")
    assert "D2" in words(scene)
    assert drafts(scene) == [["triangle", "cruiser", "2"]]
    assert [arrow for arrow in of_kind(scene, Arrow) if arrow.dashed]


def test_an_order_with_too_much_cargo_is_drawn_with_the_reason_that_it_would_be_refused(t):
    t.ships(ADAM, "D2", "1 carrier").hold(ADAM, "Abyz", "8 gf").turn().go(ADAM, "activate D3")
    scene = picture(t, ADAM, "move", {"from": "D2", "ships": {"carrier": 1}, "cargo": {"any//ground_force": 8}})
    assert any("no room" in label.text for label in of_kind(scene, Label) if label.colour == theme.TROUBLE)


def test_pds_cover_counts_deep_space_cannon_but_not_ones_own(t):
    t.hold(BOBBY, "Saudor", "2 pds").hold(ADAM, "Abyz", "1 pds").tech(ADAM, "Deep Space Cannon")
    assert not forecast.cover(t.game, ADAM, "D3")
    t.tech(BOBBY, "Deep Space Cannon")
    assert {seat: len(dice) for seat, dice in forecast.cover(t.game, ADAM, "D3").items()} == {BOBBY: 2}


@pytest.mark.parametrize(
    ("garrison", "guns", "chance"),
    [
        ("", "", 1),
        ("1 gf", "", 0.21 / 0.51),
        ("1 pds", "", 0.5),
        ("1 gf", "1 dreadnought", 0.6 + 0.4 * 0.21 / 0.51),
        ("1 gf 1 pds", "1 dreadnought", 0.5 * 0.21 / 0.51),
    ],
)
def test_one_ground_forces_chance_of_taking_a_planet(t, garrison, guns, chance):
    t.hold(BOBBY, "Saudor", garrison)
    able = forecast.able_guns(t.game, ADAM, "Saudor", force(guns))
    assert forecast.invasion_odds(
        t.game, ADAM, "Saudor", forecast.Invaders(force("1 gf"), guns=able)
    ).attacker_wins == pytest.approx(chance)


def test_a_battle_that_is_too_large_gets_no_odds(t):
    assert forecast.is_too_large(force("30 fighter"), force("30 fighter"))
    assert not forecast.is_too_large(force("24 fighter"), force("24 fighter"))


def test_a_landing_is_drawn_on_its_planet_with_its_chance(t):
    t.ships(ADAM, "E3", "1 carrier 3 gf").hold(BOBBY, "Saudor", "1 gf").turn().go(ADAM, "activate E3")
    scene = picture(t, ADAM, "land", {"planet": "Saudor", "units": {"ground_force": 1}})
    assert drafts(scene) == [["troop", "1"]]
    assert "41%" in words(scene)
    assert not [label for label in of_kind(scene, Label) if label.colour == theme.TROUBLE]
    t.leader(BOBBY, "diplomat", "Saudor")
    assert any("Diplomat" in label.text for label in of_kind(picture(t), Label) if label.colour == theme.TROUBLE)


def test_a_build_is_drawn_where_it_would_appear_with_what_would_pay_for_it(t):
    t.hold(ADAM, "Jord", "1 dock").turn().go(ADAM, "activate D1")
    scene = picture(t, ADAM, "build", {"units": {"D1/cruiser": 1, "Jord/ground_force": 2}})
    assert ["triangle", "cruiser", "1"] in drafts(scene)
    assert ["troop", "2"] in drafts(scene)
    assert {"3", "of 4", "of 6"} <= set(words(scene))
    assert [label.colour for label in of_kind(scene, Label) if label.text == "Jord 4"] == [theme.GROUND]


def test_a_retreat_lights_its_refuge(t):
    asking(t, BOBBY).mark(BOBBY, "E3").attack("1 cruiser", "1 destroyer").calm()
    scene = picture(t, BOBBY)
    systems = (group for group in of_kind(scene, Group) if group.ref and group.ref.kind == "system")
    edged = {group.ref.id for group in systems for part in group.shapes if is_edged(part, theme.AVAILABLE)}
    assert edged == {"E3"}
    assert "23%" in words(scene)


def is_edged(shape, colour):
    return isinstance(shape, Polygon) and shape.outline == colour


def test_hits_damage_a_ship_before_they_destroy_it():
    fleet = force("2 dreadnought 3 fighter")
    assert after_hits(fleet, {"damage_dreadnought": 1, "fighter": 2}) == force(
        "1 dreadnought 1 damaged dreadnought 1 fighter"
    )
    assert after_hits(fleet, {"damage_dreadnought": 1, "dreadnought": 1}) == force("1 dreadnought 3 fighter")


def test_a_card_that_is_aimed_at_a_planet_lights_its_targets_and_then_shows_the_one_chosen(t):
    t.hold(BOBBY, "Saudor, Abyz", "2 gf").deal(ADAM, "Plague").turn()
    assert lit_on_the_galaxy(picture(t, ADAM, "play", {"card": "Plague"})) == {"D2", "E3"}
    chosen = picture(t, ADAM, "play", {"card": "Plague", "planet": "Saudor"})
    assert refs(chosen, "system") == {"E3", *galaxy.beside(t.game, "E3")}


def test_placing_a_tile_shows_ones_own_hand_and_the_ring_being_filled():
    match = start("ti3", 6)
    while match.prompts()[0].title != "place a tile":
        match.expire([match.prompts()[0].id])
    (prompt,) = match.prompts()
    (seat,) = prompt.waiting
    scene = match.pictures_for(seat, prompt.id)[0]
    assert refs(scene, "tile") == set(match.game.tile_hands[seat])
    assert lit_on_the_galaxy(scene) == {"C3", "C4", "D3", "D5", "E3", "E4"}
    assert not refs(match.pictures.board(None)[0], "tile")


def test_the_news_comes_when_an_action_ends_and_traces_its_move_and_conquest(t):
    t.ships(ADAM, "D3", "1 carrier 2 gf").turn()
    earlier, moment = copy_of(t.match).game, t.match.pictures.moment()
    assert not t.match.pictures.news(earlier, None)
    t.go(ADAM, "activate E3", "move D3 all", "done")
    assert t.match.pictures.moment() == moment
    t.go(ADAM, "land Saudor all", "done")
    assert t.match.pictures.moment() != moment
    (change,) = changes_since(earlier, t.game)
    assert (change.system, change.origins, change.taken) == ("E3", ["D3"], ["Saudor"])
    assert (change.arrived, change.lost, change.gained) == (force("1 carrier 2 gf"), {}, {})
    assert "Saudor" in words(t.match.pictures.news(earlier, None)[0])


def test_an_attacker_that_is_wiped_out_is_lost_where_it_fought(t):
    t.ships(ADAM, "D2", "1 cruiser").ships(BOBBY, "D3", "1 cruiser")
    earlier = copy_of(t.match).game
    t.dice(1, 10).attack("1 cruiser", "1 cruiser").finish()
    (change,) = changes_since(earlier, t.game)
    assert (change.seat, change.system, change.origins, change.lost) == (ADAM, "D3", ["D2"], force("1 cruiser"))


def test_a_draft_is_drawn_on_a_copy(t):
    t.ships(ADAM, "D3", "2 cruiser")
    chart_of(t.game).lift(ADAM, "D3", force("1 cruiser"))
    assert t.fleet(ADAM, "D3") == "2 cruisers"


def crowded():
    """E3 has three planets, a wormhole, six counters and every kind of unit, and the pack has the longest names."""
    table = Galaxy(6)
    game = table.game
    del game.worlds["Saudor"]
    galaxy.lay(game, "E3", "Hacan home")
    everything = "1 ws 1 damaged war sun 2 dreadnought 1 damaged dreadnought 2 carrier 1 cruiser 1 destroyer 12 fighter"
    table.hold(BOBBY, "Arretze, Hercant", "24 gf 2 pds 1 dock").hold(CHXTHOR, "Kamdorn", "3 gf 2 pds", exhausted=True)
    table.hold(ADAM, "Abyz, Fria, Mecatol Rex", "12 gf 1 pds 1 dock")
    table.ships(BOBBY, "E3", f"{everything} 10 gf").ships(ADAM, "D3", f"{everything} 10 gf 1 pds")
    for system in ("D2", "C3", "D4", "E4", "F4", "E5", "G3", "F1", "E1"):
        table.ships(ADAM, system, "1 cruiser")
    for rank in Rank:
        table.leader(BOBBY, rank, "Arretze")
        table.leader(ADAM, rank, "D3", "carrier")
    for seat in game.seats:
        game.players[seat].pools[Pool.FLEET] = 9
        asking(table, seat).mark(seat, "F3", *(["E3"] if seat != ADAM else []))
    pack, state = game.pack.model_dump(mode="json"), table.match.dump()
    for planet in pack["planets"]:
        planet["resources"] = planet["influence"] = 20
    next(tile for tile in pack["tiles"] if tile["name"] == "Hacan home")["wormhole"] = "alpha"
    text = RULESET.pack.model_validate(pack).model_dump_json()
    for name in ("Arretze", "Hercant", "Kamdorn", "Abyz", "Fria", "Hacan home", "Mentak", "Nebula"):
        longest = f'"{name.ljust(40, "W")}"'
        text, state = text.replace(f'"{name}"', longest), state.replace(f'"{name}"', longest)
    ScriptedGame.__init__(table, Match.load(RULESET, RULESET.pack.model_validate_json(text), state))
    return table


def test_the_most_crowded_position_is_legible_from_activation_to_the_end_of_its_battle():
    table = crowded().turn()
    earlier = copy_of(table.match).game
    scenes = [picture(table), picture(table, ADAM, "activate", {"system": "E3"})]
    table.go(ADAM, "activate E3")
    scenes += [picture(table), picture(table, ADAM, "move", {"from": "D3", "ships": {"war_sun": 1, "carrier": 2}})]
    table.go(ADAM, "move D3 all", "done")
    scenes += [table.match.pictures.board(None)[0], *(table.match.pictures.region(ADAM, at) for at in ("E3", "D3"))]
    asked = set()
    while not table.idle:
        if (kind := table.match.kind(table.prompt.id)) not in asked:
            asked.add(kind)
            scenes += table.match.pictures_for(table.prompt.waiting[0], table.prompt.id)
        table.time_out()
    scenes += table.match.pictures.news(earlier, None)
    assert {"ti3.cannon", "ti3.casualties", "ti3.tactics"} <= asked
    assert [fault for scene in scenes for fault in faults_in(scene, LONGEST_NAMES)] == []


def test_the_most_crowded_landing_and_building_are_legible():
    table = crowded()
    planet = "Hercant".ljust(40, "W")
    table.ships(BOBBY, "E3", "").hold(BOBBY, "Arretze".ljust(40, "W"), "24 gf").hold(BOBBY, planet, "9 gf")
    table.hold(ADAM, "Kamdorn".ljust(40, "W"), "1 dock").turn().go(ADAM, "activate E3", "move D3 all", "done")
    table.time_out_until(lambda: table.prompt.title == "land")
    scenes = [picture(table, ADAM, "land", {"planet": planet, "units": {"ground_force": 10, "leader//general": 1}})]
    table.time_out_until(lambda: table.prompt.title == "build")
    scenes.append(picture(table, ADAM, "build", {"units": {"E3/fighter": 12, "E3/cruiser": 1}}))
    assert all(map(drafts, scenes))
    assert [fault for scene in scenes for fault in faults_in(scene, LONGEST_NAMES)] == []


@pytest.mark.parametrize(
    "sample", sorted(Path(__file__).parents[2].glob("samples/*.db.xz")), ids=lambda path: path.name
)
def test_released_games_are_drawn(sample, tmp_path):
    (tmp_path / "sample.db").write_bytes(lzma.decompress(sample.read_bytes()))
    sql = (
        "SELECT states.body, packs.body FROM games JOIN states ON id = game JOIN packs ON hash = pack WHERE ruleset = ?"
    )
    with closing(sqlite3.connect(tmp_path / "sample.db")) as connection:
        rows = connection.execute(sql, ["ti3"]).fetchall()
    for state, pack in rows[:6]:
        match = Match.load(RULESET, RULESET.pack.model_validate_json(pack), state)
        scenes = [match.pictures.board(None)[0]]
        for prompt in match.prompts():
            scenes += [scene for seat in prompt.waiting for scene in match.pictures_for(seat, prompt.id)]
        assert [fault for scene in scenes for fault in faults_in(scene, LONGEST_NAMES)] == []
