"""What the pictures of Proliferation show, and to whom."""

import lzma
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from bot.conformance.pictures import LONGEST_NAMES
from bot.drawing.legibility import faults_in
from rulesets.kernel import Bid, Box, Group, Label, Move, Ref, Stamp, theme
from rulesets.kernel.display.markup import plain, without_icons
from rulesets.kernel.match import Match
from rulesets.kernel.testing import NAMES, ScriptedGame, default_pack
from rulesets.sidereal import RULESET
from rulesets.sidereal.content import art
from rulesets.sidereal.content.goods import pictured, shown
from rulesets.sidereal.display.cubes import DONATION
from rulesets.sidereal.display.market import Balance
from rulesets.sidereal.rules.scoring import final_score
from rulesets.sidereal.state import Debt, Leg, Offer
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.sidereal import goods, position

CODES = {icon.name: code for code, icon in art.GOODS.items()}
MINUS = "\N{MINUS SIGN}"


def walk(shapes):
    for shape in shapes:
        yield shape
        if isinstance(shape, Group):
            yield from walk(shape.shapes)


def shapes_of(scenes, ref=None):
    shapes = list(walk(shape for scene in scenes for shape in scene.shapes))
    if ref is None:
        return shapes
    return list(walk(next(shape for shape in shapes if isinstance(shape, Group) and shape.ref == ref).shapes))


def labels(scenes, ref=None):
    return [plain(shape.text, NAMES) for shape in shapes_of(scenes, ref) if isinstance(shape, Label)]


def cubes(scenes, ref):
    stamps = [shape.icon.name for shape in shapes_of(scenes, ref) if isinstance(shape, Stamp)]
    return Counter(CODES[name] for name in stamps if name in CODES)


def boxes(scenes, ref):
    return [shape for shape in shapes_of(scenes, ref) if isinstance(shape, Box)]


def refs(scenes):
    return {shape.ref for shape in shapes_of(scenes) if isinstance(shape, Group)}


def seen(table, seat, action=None, **values):
    return table.match.pictures_for(seat, table.prompt.id, Move(action=action, values=values) if action else None)


def player(seat):
    return Ref("seat", str(seat))


@pytest.fixture
def table():
    """The Eni Et's Nanotechnology turns 3b into 1w 1U."""
    return position(ships=4).give(ADAM, "1b 2w", "Nanotechnology").give(BOBBY, "5b 1U").give(CHXTHOR, "2T")


def test_a_cube_in_text_falls_back_to_the_shorthand_that_players_type():
    held = goods("2g 1Y 3U 2ship 1vote")
    assert without_icons(pictured(held)) == shown(held) != pictured(held)
    assert all(icon.letter[0] == code for code, icon in art.GOODS.items() if len(code) == 1)


def test_a_converter_is_its_cubes_in_and_out_and_what_it_lacks(table):
    ref = table.holding(ADAM, "Nanotechnology").ref
    assert cubes(seen(table, ADAM), ref) == {"b": 3 + 1, "w": 1, "U": 1}
    assert "2" in labels(seen(table, ADAM), ref)
    table.give(ADAM, "2b")
    assert cubes(seen(table, ADAM), ref)["b"] == 3


def test_donations_are_marked_except_in_the_last_round_when_they_are_kept():
    for round, marked in ((1, True), (6, False)):
        table = position(round=round).give(ADAM, "", "Lattik Domain")
        outlines = [box.outline for box in boxes(seen(table, ADAM), table.holding(ADAM, "Lattik Domain").ref)]
        assert (DONATION in outlines) == marked


def test_only_what_answers_the_readers_own_shortage_is_lit(table):
    def lit(viewer, seat):
        scene = table.match.pictures.region(viewer, "market")
        return [box.fill for box in boxes([scene], player(seat))].count(theme.AVAILABLE)

    assert f"{MINUS}2" in labels(seen(table, ADAM), player(ADAM))
    assert "+5" in labels(seen(table, ADAM), player(BOBBY))
    assert (lit(ADAM, BOBBY), lit(ADAM, CHXTHOR), lit(CHXTHOR, BOBBY), lit(None, BOBBY)) == (1, 0, 0, 0)


def test_wild_cubes_stand_in_for_a_shortage_and_donations_cannot(table):
    table.give(ADAM, "1a 1A").game.gain(ADAM, goods("4b"), donated=True)
    assert Balance.of(table.game, ADAM) == Balance(Counter(goods("2w 4b 1A 4ship")), Counter(b=1))


def test_a_draft_shows_each_side_as_the_deal_would_leave_it_and_changes_nothing(table):
    before = table.match.dump()
    scenes = seen(table, ADAM, "offer", partner=str(BOBBY), give={"w": 2}, get={"b": 2})
    assert labels(scenes, player(ADAM))[1:] == ["+4"]
    assert labels(scenes, player(BOBBY))[1:] == ["+2", "+3", "+1", "+4"]
    assert player(CHXTHOR) not in refs(scenes)
    assert table.match.dump() == before


def test_a_borrowed_converter_counts_among_the_takers_needs(table):
    table.do(ADAM, "offer Bobby Nanotechnology for 1U")
    assert labels(seen(table, BOBBY, "accept", offer="1"), player(BOBBY))[1:] == ["+2", "+4"]


def test_an_offer_to_anyone_shows_who_could_take_it(table):
    scenes = seen(table, ADAM, "offer", partner=None, give={"w": 2}, get={"b": 2})
    assert theme.AVAILABLE in [box.fill for box in boxes(scenes, player(BOBBY))]


def test_a_track_says_what_a_teams_technology_does_and_who_leads(table):
    table.on_track("R1", "Mechanical Engineers").do(BOBBY, "bid 3 on R1")
    scenes, ref = [table.match.pictures.region(None, "research")], Ref("lot", "R1")
    assert {"Bobby", "3", "Nanotechnology"} <= set(labels(scenes, ref))
    assert {"U", "Y", "b", "g", "VP"} <= set(cubes(scenes, ref))
    assert theme.colour_of(BOBBY) in [box.fill for box in boxes(scenes, ref)]


def test_a_drafted_bid_is_dashed_on_its_own_lot(table):
    scenes = seen(table, ADAM, "bid", amount=2, lot="C2")
    dashed = [lot.code for lot in table.game.lots if any(box.dashed for box in boxes(scenes, Ref("lot", lot.code)))]
    assert dashed == ["C2"]


@pytest.mark.parametrize("action", ["bid", "upgrade", "invent", "accept", "repay"])
def test_each_option_is_in_the_picture_of_its_action(table, action):
    table.give(ADAM, "9Y 9T", "Achernar", "Mechanical Engineers").do(BOBBY, "offer Adam 1U for 1w")
    table.game.debts.append(Debt(number=1, debtor=ADAM, creditor=BOBBY, goods={"Y": 1}, due=2))
    values = {"amount": 3} if action == "bid" else {}
    fields = table.match.ask(ADAM, table.prompt.id).action(action).progress(values)[0]
    wanted = {option.ref for option in fields[-1].offered()}
    assert wanted
    assert None not in wanted
    assert wanted <= refs(seen(table, ADAM, action, **values))


def test_the_economy_shows_what_the_chosen_converters_would_make(table):
    table.give(ADAM, "2b").close_trade()
    assert shown(goods("1w 1U")) in seen(table, ADAM)[0].alt
    assert shown(goods("1w 1U")) not in seen(table, ADAM, "none")[0].alt


def test_a_colony_to_be_discarded_is_marked():
    table = position().give(ADAM, "", "Achernar", "Acrux", "Adara", "Alioth").close_trade()
    scenes = seen(table, ADAM, "discard", colonies=[str(table.holding(ADAM, "Acrux").id)])
    marked = [held.card for held in table.game.colonies(ADAM) if boxes(scenes, held.ref)[0].outline == theme.TROUBLE]
    assert marked == ["Acrux"]


def test_points_maximums_and_plans_are_in_no_picture_but_their_owners(table):
    def pictures_for(viewer):
        pictures = table.match.pictures
        scenes = [*pictures.board(viewer), *(pictures.region(viewer, area.value) for area in pictures.regions(viewer))]
        return scenes if viewer is None else [*scenes, *pictures.hand(viewer), *seen(table, viewer)]

    table.do(ADAM, "bid 1 on C1")
    before = {viewer: pictures_for(viewer) for viewer in (None, ADAM, BOBBY)}
    table.game.vp[ADAM] = 37
    table.do(ADAM, "max 23 on C1", "plan all")
    assert [viewer for viewer in before if pictures_for(viewer) != before[viewer]] == [ADAM]
    own = " ".join(labels(pictures_for(ADAM)))
    assert "37" in own
    assert "23" in own


def test_a_rounds_summary_names_what_was_won_and_no_change_is_no_news(table):
    earlier = Match.load(RULESET, table.game.pack, table.match.dump()).game
    moment, won = table.match.pictures.moment(), table.lot("C1").name
    assert not table.match.pictures.news(earlier, None)
    table.do(BOBBY, "bid 1 on C1")
    assert table.match.pictures.moment() == moment
    table.next_round()
    assert table.match.pictures.moment() != moment
    assert won in labels(table.match.pictures.news(earlier, None), player(BOBBY))


def test_the_final_score_shows_everyones_total(table):
    table.game.vp |= {ADAM: 20, BOBBY: 31}
    final_score(table.game)
    scenes = table.match.pictures.news(table.game, None)
    # Bobby's nine small cubes and ships are worth 1.5, and the ultratech 0.5.
    assert labels(scenes, player(BOBBY))[-1] == "33"
    assert labels(scenes, player(ADAM))[-1] == "21"


def widest_pack():
    """The longest names, and converters with 99 of many goods."""
    pack = default_pack(RULESET)
    plenty = "99g 99w 99Y 99B 99U 99ship 99vote"
    names = {row.name: f"{row.name} Wmwmwm {'W' * 40}"[:40] for row in (*pack.cards, *pack.teams, *pack.factions)}
    content = pack.model_dump()
    for row in (*content["cards"], *content["teams"], *content["factions"]):
        for column in {"name", "faction", "technology", "team", "half_of", "project", "reverse_of"} & row.keys():
            row[column] = names.get(row[column], row[column])
    for number, card in enumerate(content["cards"]):
        for column in ("upgrade_techs", "build_techs"):
            card[column] = [names[name] for name in card[column]]
        if number % 3 == 0 and card["converters"]:
            card["converters"] = [f"{plenty} 9fleet or [9s] → {plenty} [99VP 99T]", *card["converters"][1:]]
        if number % 3 == 0 and card["outputs"]:
            card |= {"inputs": plenty, "outputs": f"{plenty} 99VP", "donates": True}
    for team in content["teams"][::2]:
        team |= {"costs": [plenty, "99T", "99b"], "vp": 99}
    return type(pack).model_validate(content)


@pytest.mark.parametrize("widest", [False, True])
def test_a_crowded_table_of_nine_can_be_read(widest):
    pack = widest_pack() if widest else default_pack(RULESET)
    table = ScriptedGame.start(RULESET, 9, pack=pack)
    scenes = [*seen(table, ADAM)]
    earlier = Match.load(RULESET, pack, table.match.dump()).game
    table.time_out_until(lambda: table.game.round)
    game, pictures = table.game, table.match.pictures
    for seat in game.seats:
        game.gain(seat, goods("99g 99w 3a 99A 99U 99ship 9vote 9charter"))
        game.gain(seat, goods("99Y 99B 99T 99b 99U"), donated=True)
        game.players[seat].regret = 12
    for name in (*pack.deck("technology"), *pack.deck("C")[:12], *pack.deck("relic")):
        game.deal(ADAM, name)
    game.players[ADAM].teams += [team.name for team in pack.teams[:6]]
    for seat, lot in enumerate(game.lots):
        lot.bid = Bid(seat=seat % 9, amount=99)
        game.marks[lot.code] = ""
    everything = goods("99g 99w 99Y 99U 99ship") | {f"card:{held.id}": 1 for held in game.players[ADAM].cards[:6]}
    legs = [Leg(giver=ADAM, taker=BOBBY, items=everything), Leg(giver=BOBBY, taker=ADAM, items={"U": 99}, due=6)]
    game.offers = [Offer(number=990 + n, maker=ADAM, legs=legs, note="W" * 200, accepted=[ADAM]) for n in range(8)]
    game.debts = [Debt(number=n, debtor=ADAM, creditor=n % 8 + 1, goods={"U": 99}, due=2) for n in range(20)]
    scenes += [*pictures.board(ADAM), *pictures.hand(ADAM), *pictures.news(earlier, None), *seen(table, ADAM)]
    scenes += [pictures.region(ADAM, area.value) for area in pictures.regions(ADAM)[:6]]
    scenes += [*seen(table, BOBBY, "accept", offer="990"), *seen(table, ADAM, "max", amount=99, lot="R1")]
    scenes.append(pictures.cards(pack, RULESET.cards(pack)[::80], "Cards"))
    if not widest:
        assert {held.ref for held in game.players[ADAM].cards} <= refs(pictures.hand(ADAM))
    game.vp = dict.fromkeys(game.seats, 120)
    final_score(game)
    scenes += pictures.news(earlier, None)
    assert [(scene.alt[:40], fault) for scene in scenes for fault in faults_in(scene, LONGEST_NAMES)] == []
    assert max(len(plain(scene.alt, NAMES)) for scene in scenes) < 1000


def test_released_games_have_pictures_of_what_they_are_asking(tmp_path):
    sample = Path(__file__).parents[2] / "samples" / "format-3.db.xz"
    (tmp_path / "games.db").write_bytes(lzma.decompress(sample.read_bytes()))
    sql = (
        "SELECT states.body, packs.body FROM games JOIN states ON id = game JOIN packs ON hash = pack WHERE ruleset = ?"
    )
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection:
        rows = connection.execute(sql, ("sidereal",)).fetchall()
    scenes = []
    for state, pack in rows:
        match = Match.load(RULESET, RULESET.pack.model_validate_json(pack), state)
        for prompt in match.prompts():
            scenes += match.pictures_for(match.awaited(prompt.id)[0], prompt.id)
    assert scenes
    assert [fault for scene in scenes for fault in faults_in(scene, LONGEST_NAMES)] == []
