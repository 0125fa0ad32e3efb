import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.conformance.case import copy_of
from bot.conformance.pictures import LONGEST_NAMES
from bot.drawing.legibility import faults_in
from rulesets.fourd import RULESET
from rulesets.fourd.content.edicts import Edict
from rulesets.fourd.content.effects import Instant, Lasting
from rulesets.fourd.content.pack import Card
from rulesets.fourd.display.art.gallery import art_of, motif_of
from rulesets.fourd.state import Award, Promise
from rulesets.kernel import Box, Group, Label, Ref, Stamp, icons, move, theme
from rulesets.kernel.display.markup import plain, without_icons
from rulesets.kernel.match import Match
from tests.support.fourd import new_game, plain_pack, position
from tests.support.games import ADAM, BOBBY, CHXTHOR


def within(shapes):
    for shape in shapes:
        yield shape
        if isinstance(shape, Group):
            yield from within(shape.shapes)


def shown(scene, kind, name):
    """The shapes of the first thing in a scene that stands for a card or a seat."""
    ref = Ref(kind, str(name))
    return list(within(next(s for s in within(scene.shapes) if isinstance(s, Group) and s.ref == ref).shapes))


def words(shapes):
    return [without_icons(shape.text).strip() for shape in within(shapes) if isinstance(shape, Label)]


def is_lit(shapes):
    return any(isinstance(shape, Box) and shape.outline == theme.AVAILABLE for shape in shapes)


def asked(table, seat, draft=None):
    (scene,) = table.match.pictures_for(seat, next(iter(table.match.asks(seat))), draft)
    return scene


def invasion(pledge=0):
    table = position().at_war(ADAM, BOBBY).give(BOBBY, "Ice Planet").give(ADAM, "Radical Lasers")
    table.begin("dominate").do(ADAM, "invade Bobby Ice Planet")
    table.do_each("alone", "anyone", f"help Bobby {pledge}")
    return table


def test_the_row_is_priced_for_its_reader():
    table = position().give(ADAM, "Geode World").stack("Plasma Lances").begin("discover")
    assert {"$3", "$4"} <= set(words(shown(asked(table, ADAM), "card", "Plasma Lances")))
    assert "$3" not in words(shown(asked(table, BOBBY), "card", "Plasma Lances"))


def test_every_card_on_offer_is_drawn_and_the_drafted_one_is_lit():
    table = position().begin("discover")
    table.do_each("bid 1", "bid 0", "bid 0")
    chosen = table.game.row[2]
    scene = asked(table, ADAM, move("pick", card=chosen))
    ask = next(iter(table.match.asks(ADAM).values()))
    (field,), _ = ask.action("pick").progress({})
    assert [option.value for option in field.options if is_lit(shown(scene, option.ref.kind, option.ref.id))] == [
        chosen
    ]


def test_ranked_species_are_lit():
    scene = asked(new_game(), ADAM, move("species", species=["Bassline", "Ribbots"]))
    assert [is_lit(shown(scene, "species", name)) for name in ("Bassline", "Ribbots", "Hagglefolk")] == [
        True,
        True,
        False,
    ]


def test_a_hand_marks_homeworlds_and_prices_only_inactive_cards():
    table = position().give(ADAM, "Molar", "Ice Planet").give(ADAM, "Forge World", active=False)
    (scene,) = table.match.pictures.hand(ADAM)

    def crowned(card):
        return any(isinstance(shape, Stamp) and shape.icon is icons.CROWN for shape in shown(scene, "card", card))

    assert (crowned("Molar"), crowned("Ice Planet")) == (True, False)
    assert "$4" in words(shown(scene, "card", "Forge World"))
    assert "$2" not in words(shown(scene, "card", "Ice Planet"))


def test_a_deal_shows_what_it_would_do_to_cash_and_points_both_drafted_and_received():
    table = position().give(BOBBY, "Ice Planet", "Mining Moon").begin("develop")
    draft = asked(table, ADAM, move("offer", partner=str(BOBBY), give={"$": 3}, get={"Ice Planet": 1}))
    table.do(ADAM, "offer Bobby $3 for Ice Planet")
    for scene in (draft, asked(table, BOBBY)):
        assert {"$10", "$7", "3", "4"} <= set(words(shown(scene, "seat", ADAM)))
        assert {"$10", "$13", "7", "6"} <= set(words(shown(scene, "seat", BOBBY)))
        assert is_lit(shown(scene, "card", "Ice Planet"))
        assert not is_lit(shown(scene, "card", "Mining Moon"))


def test_a_drafted_edict_shows_what_each_player_would_pay_or_get():
    table = position(money=[10, 1, 10]).begin("delegate")
    scene = asked(table, ADAM, move("propose", template="pay", subject="all", amount=4, payee=str(ADAM)))
    for seat, amount in ((ADAM, "$5"), (BOBBY, "$1"), (CHXTHOR, "$4")):
        assert any(line.endswith(f" {amount}") for line in words(shown(scene, "seat", seat)))


def test_each_planet_that_can_be_attacked_has_the_least_bid_that_takes_it():
    table = position().give(BOBBY, "Ice Planet", "Plasma Lances").give(ADAM, "Radical Lasers").begin("dominate")
    assert {"4", "$4+"} <= set(words(shown(asked(table, ADAM), "card", "Ice Planet")))


def test_a_battle_adds_the_readers_bid_and_keeps_a_helpers_secret():
    assert "5" in words(shown(asked(invasion(), ADAM, move("bid", amount=4)), "seat", ADAM))
    for seat in (ADAM, BOBBY):
        assert asked(invasion(0), seat) == asked(invasion(7), seat)


def test_the_targets_of_an_effect_are_drawn():
    table = position().give(BOBBY, "Radical Lasers", "Drop Pods").give(ADAM, "Computer Plague", active=False)
    table.activating().do(ADAM, "activate Computer Plague on Bobby")
    scene = asked(table, ADAM, move("choose", target="Drop Pods"))
    assert [is_lit(shown(scene, "card", card)) for card in ("Radical Lasers", "Drop Pods")] == [False, True]


def test_a_new_round_brings_the_change_in_points_and_the_new_row():
    table = position(money=9).give(BOBBY, "Dust Ball")
    earlier = copy_of(table.match).game
    assert table.match.pictures.news(earlier, None) == []
    table.game.hand_over("Dust Ball", BOBBY, ADAM)
    summary, row = table.next_round("discover").match.pictures.news(earlier, None)
    assert {"5", "+2"} <= set(words(shown(summary, "seat", ADAM)))
    assert {"3", "\N{MINUS SIGN}2"} <= set(words(shown(summary, "seat", BOBBY)))
    assert all(shown(row, "card", card) for card in table.game.row)


def test_the_last_picture_puts_the_winner_first():
    table = position(money=[3, 30, 3], round=8)
    earlier = copy_of(table.match).game
    RULESET.score(table.game)
    (scene,) = table.match.pictures.news(earlier, None)
    assert next(s.ref for s in within(scene.shapes) if isinstance(s, Group) and s.ref) == Ref("seat", str(BOBBY))


def test_art_follows_from_any_cards_effect():
    def made(column, effect):
        return Card.model_validate({"name": "New", "kind": "technology", column: [effect]})

    cards = [made("lasting", effect.value) for effect in Lasting] + [
        made("instant", effect.value) for effect in Instant
    ]
    assert all(art_of(card).shapes for card in cards)
    assert motif_of(made("lasting", "attack 1")) is motif_of(plain_pack().by_id["Drop Pods"])
    assert motif_of(made("lasting", "fortify 1")) is not motif_of(made("lasting", "fortify -1"))


def crowded():
    """Eight players at war with each other, with 13 wordy cards each, and many edicts and promises."""
    table = position(8, money=999, round=7)
    game = table.game
    resources = [f"{'W' * 38} {letter}" for letter in "abcdefgh"]
    card = {"cost": 50, "military": -20, "vp": 20, "resources": resources, "flavour": "Mmm " * 300}
    card |= {"lasting": [f"{effect} 20" for effect in Lasting], "instant": ["steal 20"]}
    kinds = ["planet", "planet", "technology", "espionage"]
    cards = [card | {"name": f"{'WM' * 18} {number}", "kind": kinds[number % 4]} for number in range(113)]
    content = plain_pack().model_dump()
    content |= {"cards": [*content["cards"], *cards], "resources": [*content["resources"], *resources]}
    game.pack = RULESET.pack.model_validate(content)
    names = [card["name"] for card in cards]
    table.stack(*names[104:])
    for seat in game.seats:
        held = names[13 * seat : 13 * seat + 13]
        table.give(seat, *held[:7]).give(seat, *held[7:], active=False)
        game.empires[seat].awards.append(Award(source="edict", vp=999))
        game.empires[seat].penalized_rounds = [8]
        game.edicts.append(Edict(template="custom", number=seat + 1, text="Wm " * 100))
        game.promises += [Promise(by=seat, to=(seat + 1) % 8, text="W" * 200, round=1)] * 5
        for other in range(seat):
            table.at_war(seat, other)
    return table


def test_the_most_crowded_table_can_be_read():
    table = crowded()
    game, pictures = table.game, table.match.pictures
    mine, theirs = (dict.fromkeys(table.cards(seat), 1) for seat in (ADAM, BOBBY))
    drafts = {
        "discover": [None],
        "develop": [None, move("offer", partner="1", give=mine, get=theirs, promise="W" * 200)],
        "delegate": [None, move("propose", template="custom", text="W" * 300)],
        "dominate": [None, move("invade", player="1"), move("invade", player="1", planet=table.cards(BOBBY)[3])],
    }
    scenes = [asked(table.begin(phase), ADAM, draft) for phase in drafts for draft in drafts[phase]]
    scenes += [asked(table.activating(), ADAM), *pictures.board(ADAM), *pictures.hand(ADAM)]
    earlier = copy_of(table.match).game
    game.finish(game.seats)
    for scene in [*scenes, *pictures.news(earlier, None)]:
        assert faults_in(scene, LONGEST_NAMES) == []
        assert len(plain(scene.alt, LONGEST_NAMES)) < 1000


def test_released_games_are_drawn(tmp_path):
    database = tmp_path / "sample.db"
    database.write_bytes(lzma.decompress((Path(__file__).parents[2] / "samples" / "format-3.db.xz").read_bytes()))
    sql = "SELECT states.body, packs.body FROM games JOIN states ON id = game JOIN packs ON hash = pack"
    with closing(sqlite3.connect(database)) as connection:
        rows = connection.execute(f"{sql} WHERE ruleset = 'fourd'").fetchall()
    assert rows
    for state, pack in rows:
        pictures = Match.load(RULESET, RULESET.pack.model_validate_json(pack), state).pictures
        for scene in (*pictures.board(None), pictures.region(None, "0")):
            assert faults_in(scene, LONGEST_NAMES) == []
