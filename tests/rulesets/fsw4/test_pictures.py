"""What FSW4's pictures show. The conformance suite checks those of self-played games."""

import lzma
import sqlite3
from contextlib import closing
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from bot.conformance.case import copy_of
from bot.conformance.pictures import LONGEST_NAMES
from bot.drawing.legibility import faults_in
from rulesets.fsw4 import RULESET
from rulesets.fsw4.content.factions import IDEOLOGIES, Faction
from rulesets.fsw4.content.pack import Fsw4Pack
from rulesets.fsw4.pieces import Loss
from rulesets.kernel import Arrow, Group, Label, Move, Ref, Stamp, hexes
from rulesets.kernel.agents.random_agent import RandomAgent
from rulesets.kernel.match import Match
from rulesets.kernel.prompts.fields import Listed
from tests.support.fsw4 import ALIENS, AQUARIANS, CAPITALISTS, GOTHS, IMPERIALS, SOVIETS, new_game, position
from tests.support.games import ADAM, BOBBY


def shapes_in(shapes, ref=None):
    """Every shape, or with a ref those that stand for it."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from shapes_in(shape.shapes, None if shape.ref == ref else ref)
        elif ref is None:
            yield shape


def marks(scene, kind=None, name=None):
    """The texts and the names of the icons, in the order drawn."""
    shapes = shapes_in(scene.shapes, Ref(kind, name) if kind else None)
    return [
        shape.text if isinstance(shape, Label) else shape.icon.name
        for shape in shapes
        if isinstance(shape, Label | Stamp)
    ]


def arrows(scene):
    """The sample in the key has no outline."""
    return [shape for shape in shapes_in(scene.shapes) if isinstance(shape, Arrow) and shape.outline]


def asked(table, action=None, **values):
    prompt = table.match.prompts()[0]
    (scene,) = table.match.pictures_for(
        prompt.waiting[0], prompt.id, Move(action=action, values=values) if action else None
    )
    return scene


def region(table, label, viewer=None):
    pictures = table.match.pictures
    return pictures.region(viewer, next(option.value for option in pictures.regions(viewer) if option.label == label))


def border(**settings):
    """The Imperials face one Goth Destroyer in D5."""
    table = position(**settings).put(IMPERIALS, "D6", Destroyer=1, Frigate=2).put(IMPERIALS, "E5", Cruiser=1)
    return table.put(IMPERIALS, "Sol", Fortress=1, Reaper=3).put(GOTHS, "D5", Destroyer=1)


@pytest.mark.parametrize("ideology", IDEOLOGIES)
def test_factions_differ_in_colour_and_in_outline_and_one_side_is_cool_and_the_other_warm(ideology):
    table = new_game()
    table.do(ADAM, f"back {ideology}")
    emblems = [table.game.emblem(faction) for faction in Faction]
    assert len({emblem.colour for emblem in emblems}) == len({emblem.path for emblem in emblems}) == 6
    for faction in Faction:
        red, _, blue = bytes.fromhex(table.game.colour(faction)[1:])
        assert (red > blue) == (table.game.side_of(faction) == 1)


def test_a_player_has_an_emblem_only_while_running_one_faction():
    table = new_game(5)
    assert table.match.pictures.emblem(0) is None
    table.do(ADAM, "back Mystical")
    emblem, game = table.match.pictures.emblem, table.game
    assert [emblem(seat) for seat in (0, 1, 2, 4)] == [*map(game.emblem, (ALIENS, IMPERIALS, GOTHS, AQUARIANS))]
    assert emblem(3) is None


def test_the_whole_map_names_every_place_and_counts_its_forces():
    table = border().put(SOVIETS, "E5", Frigate=3).turn(IMPERIALS)
    (scene,) = table.match.pictures.board(None)
    assert all(place in marks(scene, ref.kind, place) for place, ref in table.game.chart.refs.items())
    assert marks(scene, "system", "Sol") == ["fsw4_imperials", "3", "Sol"]
    assert marks(scene, "area", "D6") == ["fsw4_imperials", "destroyer", "+2", "D6"]
    assert marks(scene, "area", "E5") == ["fsw4_imperials", "1", "fsw4_soviets_warm", "3", "E5"]


def test_a_close_view_has_each_kind_of_each_ally():
    scene = region(border().put(SOVIETS, "D6", Battleship=3), "D5")
    fleets = ["fsw4_imperials", "destroyer", "1", "frigate", "2", "fsw4_soviets_warm", "dreadnought", "3"]
    assert marks(scene, "area", "D6") == ["D6", *fleets]


def test_a_regions_text_names_every_place_that_an_order_from_it_could():
    table = border()
    area, system = ("\n".join(region(table, place).text) for place in ("D6", "Sol"))
    assert all(near in area for near in ("C5", "C6", "D5", "D7", "E5", "E6", "Sol", "Rex", "Lux", "Dux"))
    assert "Goths: 1 Destroyer" in area
    assert all(near in system for near in ("D6", "D7", "E6", "Rex", "Lux", "Dux", "Pax", "Arx"))
    assert "Wezen" not in area + system


def test_the_view_names_the_fleets_that_face_each_other():
    view = border().put(GOTHS, "G1", Frigate=1).match.view(None)
    front = " ".join(next(section.lines for section in view.board if section.title == "Front lines"))
    assert all(area in front for area in ("D5", "D6", "E5"))
    assert "G1" not in front


def test_a_draft_is_drawn_with_numbered_arrows_and_its_odds_for_its_owner_alone():
    table = border().turn(IMPERIALS)
    pictures = table.match.pictures
    seen = pictures.board(ADAM), region(table, "D5", ADAM)
    table.order("move D6 1 destroyer to D5")
    # Of the 36 throws of two d6, the attacker wins 15.
    assert "42%" in marks(asked(table), "area", "D5")
    joined = asked(table, "move", start="E5", units={"Cruiser": 1}, end="D5")
    assert [arrow.dashed for arrow in arrows(joined)] == [True, True]
    assert any("42%" in mark and "2" in mark.split() for mark in marks(joined))
    assert marks(joined, "area", "E5") == ["E5", "fsw4_imperials", "cruiser", "1"]
    assert (pictures.board(ADAM), region(table, "D5", ADAM)) == seen
    assert len(table.game.drafts[BOBBY]) == 1


def test_each_enemy_in_reach_shows_the_odds_before_a_target_is_chosen():
    table = border().turn(IMPERIALS)
    assert "42%" in marks(asked(table, "move", start="D6", units={"Destroyer": 1}), "area", "D5")
    # A d8 beats a d6 in 27 of 48 throws.
    assert "56%" in marks(asked(table, "move", start="E5"), "area", "D5")


def test_a_queued_attack_keeps_its_ships_and_its_odds():
    scene = asked(border().turn(IMPERIALS).order("move E5 all to D5", "queue"))
    assert "56%" in marks(scene, "area", "D5")
    assert "cruiser" in marks(scene, "area", "E5")


def test_a_ship_that_has_conveyed_is_shown_apart_from_those_that_have_not():
    scene = asked(border().turn(IMPERIALS).order("convey Sol 1 reaper to Dux by 1 frigate"))
    ready, spent = ["fsw4_imperials", "destroyer", "1", "frigate", "1"], ["fsw4_imperials", "frigate", "1"]
    assert marks(scene, "area", "D6") == ["D6", *ready, *spent]


def test_a_build_counts_down_the_money():
    table = border().turn(IMPERIALS)
    assert "$24" in marks(asked(table))
    scene = asked(table, "build", yard="Sol", units={"Battleship": 2, "Reaper": 1})
    assert "$11" in marks(scene)
    assert "+2" in marks(scene, "unit", "Battleship")


def test_ships_that_have_only_one_area_to_appear_in_are_drawn_there():
    table = position().put(IMPERIALS, "Pax", Fortress=1).put(GOTHS, "E6", Frigate=1).turn(IMPERIALS)
    assert "cruiser" in marks(asked(table, "build", yard="Pax", units={"Cruiser": 1}), "area", "D7")


def test_a_system_that_enemy_ships_surround_is_blockaded():
    table = position().put(IMPERIALS, "Sol", Fortress=1).put(GOTHS, "D7", Frigate=1)
    assert "Blockaded" not in marks(region(table, "Pax"))
    table.put(GOTHS, "E6", Frigate=1)
    assert "Blockaded" in marks(region(table, "Pax"))
    assert [place for place in ("Pax", "Sol", "Arx") if "blockade" in " ".join(region(table, place).text)] == ["Pax"]


def test_a_battle_shows_the_viewers_own_odds_and_the_losses_so_far():
    table = position(asked=True).put(IMPERIALS, "D6", Destroyer=1).put(GOTHS, "D5", Destroyer=2).turn(IMPERIALS)
    table.dice(6, 1, 1).order("move D6 all to D5", "fight").do(ADAM, "roll")
    assert table.game.board.losses == [Loss(IMPERIALS, "D5", GOTHS, "Destroyer")]
    assert {"42%", "Lost"} <= set(marks(asked(table)))
    table.order("roll")
    assert "58%" in marks(asked(table))


def test_the_news_has_the_moves_losses_and_conquests_since_an_earlier_state():
    table = border().turn(IMPERIALS)
    earlier = copy_of(table.match).game
    assert table.match.pictures.news(earlier, None) == []
    table.dice(8, 1).order("move E5 all to D5", "fight")
    midway = copy_of(table.match).game
    table.put(IMPERIALS, "Wezen", Reaper=1)
    (news,), (later,) = (table.match.pictures.news(state, None) for state in (earlier, midway))
    assert any("D5" in mark and mark != "D5" for mark in marks(news))
    assert any("Wezen" in mark and mark != "Wezen" for mark in marks(later))
    assert not any("D5" in mark and mark != "D5" for mark in marks(later))
    assert (len(arrows(news)), len(arrows(later))) == (1, 0)


def test_a_factions_losses_are_forgotten_when_its_next_turn_begins():
    table = border().turn(IMPERIALS).dice(8, 1).order("move E5 all to D5", "fight")
    assert table.put(SOVIETS, "A4", Frigate=1).turn(SOVIETS).game.board.losses
    assert not table.turn(IMPERIALS).game.board.losses


def test_the_options_for_places_and_units_have_the_refs_of_the_picture():
    table = border().turn(IMPERIALS)
    prompt = table.match.prompts()[0]
    values = {"start": "D6", "units": {"Frigate": 1}}
    fields, _ = table.match.ask(BOBBY, prompt.id).action("move").progress(values)
    scene = asked(table, "move", **values)
    assert all(option.label in marks(scene, option.ref.kind, option.ref.id) for option in fields[-1].offered())
    assert [option.icon.name for option in fields[1].options] == ["destroyer", "frigate"]


def every_stage_of_every_action(match, rng):
    """The pictures of the first open prompt, with each of its actions filled in a field at a time."""
    prompt = match.prompts()[0]
    seat = prompt.waiting[0]
    yield from match.pictures_for(seat, prompt.id)
    for action in match.ask(seat, prompt.id).actions:
        values = {}
        for field in action.fields(values):
            yield from match.pictures_for(seat, prompt.id, Move(action=action.key, values=dict(values)))
            if isinstance(field, Listed) and not field.offered():
                break
            values[field.key] = field.sample(rng)
        yield from match.pictures_for(seat, prompt.id, Move(action=action.key, values=values))


def long_name(name):
    return f"{name}: ".ljust(40, "W")


def hard_pack(span):
    """The standard map with the longest names and twelve more units, grown to `span` with a system on each corner."""
    tables = new_game().game.pack.model_dump(mode="json")
    areas = [row for row in tables["areas"] if row["map"] == "standard"]
    systems = [row for row in tables["systems"] if row["map"] == "standard"]
    cells = {(row["q"], row["r"]): row["name"] for row in areas}
    for cell in ((q, r) for q in range(-span, span + 1) for r in range(-span, span + 1) if (q, r) not in cells):
        cells[cell] = f"{cell[0]}/{cell[1]}"
        areas.append({"map": "standard", "name": cells[cell], "q": cell[0], "r": cell[1]})
    corners = {
        frozenset(cells[touching] for touching in (cell, one, other))
        for cell in cells
        for one, other in combinations(hexes.neighbours(cell), 2)
        if one in cells and other in cells and hexes.distance(one, other) == 1
    }
    # A system on the old rim has two areas, and its corner now has a third.
    taken = [set(row["borders"]) for row in systems]
    free = sorted(sorted(corner) for corner in corners if {area for area in corner if "/" not in area} not in taken)
    systems += [{"map": "standard", "name": f"S{n}", "value": 2, "borders": corner} for n, corner in enumerate(free)]
    for row in (*areas, *systems):
        row["name"] = long_name(row["name"])
    for row in systems:
        row["borders"] = [long_name(area) for area in row["borders"]]
    for name, rows in (("areas", areas), ("systems", systems)):
        tables[name] = [row for row in tables[name] if row["map"] == "small"] + rows
    for number in range(12):
        kind = ("ship", "surface")[number % 2]
        unit = {"code": f"WW{chr(65 + number)}", "kind": kind, "die": 9 + number, "cost": 50, "limit": 99}
        tables["units"].append({"name": long_name(f"Unit {number}"), "builders": "humans", **unit})
    pack = Fsw4Pack.model_validate(tables)
    assert not list(pack.faults())
    return pack


def crowded(span):
    """Three allies share every area round one of their enemies', with every kind of unit."""
    table = position(6, asked=True, pack=hard_pack(span), options="leaders tactical=both psychic=both")
    game, middle = table.game, long_name("D4")
    kinds = {kind: {unit.name: 12 for unit in game.pack.units if unit.kind == kind} for kind in ("ship", "surface")}
    for area in game.chart.adjacent[middle]:
        for faction in (IMPERIALS, CAPITALISTS, SOVIETS):
            table.put(faction, area, **dict.fromkeys(kinds["ship"], 1))
    for faction in (ALIENS, GOTHS, AQUARIANS):
        table.put(faction, middle, Frigate=1, Destroyer=1)
    for number, system in enumerate(game.chart.bordering[middle]):
        table.put((IMPERIALS, GOTHS)[number % 2], system, Fortress=1, **kinds["surface"])
    return table.turn(IMPERIALS)


@pytest.mark.parametrize("span", [0, 6])
def test_the_largest_map_the_longest_names_and_the_most_units_are_legible(span):
    table, rng = crowded(span), Random(span)
    match, middle = table.match, long_name("D4")
    earlier, pictures = copy_of(match).game, match.pictures
    scenes = [*pictures.board(None), *pictures.hand(1), *every_stage_of_every_action(match, rng)]
    choosing = asked(table, "move", start=long_name("D5"))
    assert all(marks(choosing, "area", area)[0][:2] == area[:2] for area in table.game.chart.adjacent[long_name("D5")])
    moves = [{"start": area, "units": {"Frigate": 1}, "end": middle} for area in table.game.chart.adjacent[middle]]
    moves.append({**moves[0], "units": {"Cruiser": 1}})
    table.game.drafts[1] = [Move(action="move", values=values) for values in moves]
    scenes.append(asked(table))
    table.order("fight")
    while "orders" not in match.prompts()[0].title:
        scenes += every_stage_of_every_action(match, rng) if len(scenes) < 60 else ()
        table.do(match.prompts()[0].waiting[0], "auto")
    scenes += [*pictures.news(earlier, None), region(table, middle), region(table, "Imperials")]
    scenes.append(pictures.cards(table.game.pack, RULESET.cards(table.game.pack)[-6:], "Units"))
    assert [fault for scene in scenes for fault in faults_in(scene, LONGEST_NAMES)] == []
    assert max(len(scene.alt) for scene in scenes) < 1000
    assert all(len(option.value) <= 30 and ":" not in option.value for option in pictures.regions(None))
    (board,) = pictures.board(None)
    assert all(marks(board, "area", area) for area in table.game.board.forces if area in table.game.chart.areas)


def test_a_half_made_order_of_any_kind_can_be_drawn():
    match, rng = new_game(3, options="map=small leaders banking rounds=2").match, Random(4)
    agent, moves = RandomAgent(rng), 0
    while match.prompts():
        if moves % 12 == 0:
            before = match.dump()
            for scene in every_stage_of_every_action(match, rng):
                assert faults_in(scene, LONGEST_NAMES) == []
            assert match.dump() == before
        prompt = match.prompts()[0]
        match.apply(agent.answer(prompt.waiting[0], prompt.id, match.ask(prompt.waiting[0], prompt.id)))
        moves += 1
    assert moves > 24


def test_released_games_are_drawn(tmp_path):
    sample = Path(__file__).parents[2] / "samples" / "format-3.db.xz"
    (tmp_path / "sample.db").write_bytes(lzma.decompress(sample.read_bytes()))
    tables = "games JOIN states ON id = game JOIN packs ON hash = pack"
    with closing(sqlite3.connect(tmp_path / "sample.db")) as connection:
        rows = connection.execute(f"SELECT states.body, packs.body FROM {tables} WHERE ruleset = 'fsw4'").fetchall()
    assert rows
    for state, pack in rows:
        match = Match.load(RULESET, Fsw4Pack.model_validate_json(pack), state)
        scenes = [*match.pictures.board(None)]
        scenes += [scene for prompt in match.prompts() for scene in match.pictures_for(prompt.waiting[0], prompt.id)]
        assert [fault for scene in scenes for fault in faults_in(scene, LONGEST_NAMES)] == []
