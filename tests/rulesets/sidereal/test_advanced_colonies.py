import pytest

from tests.support.games import ADAM, BOBBY, start
from tests.support.sidereal import ScriptedSidereal, goods, new_game, position


def decks_on_track(table):
    return {table.game.pack.card[lot.name].deck for lot in table.game.track("colony")}


def win(table, card, seat=ADAM):
    table.on_track("C1", card).do(seat, "bid 2 on C1")
    return table.next_round()


def test_starting_colonies_are_random_originals():
    games = [new_game("Directorate", "Falling Light", seed=seed).game for seed in range(3)]
    assert len({game.colonies(ADAM)[0].card for game in games}) > 1
    for game in games:
        assert [len(game.colonies(seat)) for seat in (ADAM, BOBBY)] == [2, 3]
        assert {game.card(colony).deck for seat in game.seats for colony in game.colonies(seat)} == {"original"}


def test_unity_picks_one_of_three_b_colonies_and_the_others_go_back():
    table = ScriptedSidereal(start("sidereal", 3))
    table.do_each("Unity", "Zeth Anocracy", "Yengii Jii")
    cards = [option.value for option in next(table.match.ask(ADAM, table.prompt.id).actions[0].fields({})).options]
    assert [table.game.pack.card[card].deck for card in cards] == ["B"] * 3
    table.do(ADAM, f"pick {cards[1]}")
    assert [colony.card for colony in table.game.colonies(ADAM)] == [cards[1]]
    assert set(table.game.pack.deck("B")) - set(table.game.decks["B"].cards) == {cards[1]}


def test_original_colonies_then_b_for_two_rounds_then_c_and_unowned_ones_are_discarded_between():
    table, seen, decks = position(), [], []
    for _ in range(5):
        seen += [lot.name for lot in table.game.track("colony")]
        decks.append(decks_on_track(table))
        table.next_round()
    assert decks == [{"original"}, {"B"}, {"B"}, {"C"}, {"C"}]
    assert len(set(seen)) == len(seen)


def test_an_empty_deck_falls_back_to_the_one_before():
    table = position(round=3)
    del table.game.decks["C"].cards[1:]
    assert decks_on_track(table.next_round()) == {"B", "C"}


def test_a_bonus_is_paid_once_on_colonizing_and_once_on_upgrading_and_never_on_trade():
    card = position().game.pack.card["Gla'aki"]
    table = win(position(), card.name)
    assert table.has(ADAM) == {"ship": 8, **card.bonus}
    table.do(ADAM, "offer Bobby Gla'aki")
    table.do(BOBBY, "accept 1")
    assert table.has(BOBBY) == {"ship": 10}
    table.game.gain(BOBBY, card.upgrade)
    table.do(BOBBY, "upgrade Gla'aki")
    assert {**table.has(BOBBY), "VP": table.game.vp[BOBBY]} == {"ship": 10, **card.back_bonus}
    table.refused(BOBBY, "upgrade Gla'aki")


@pytest.mark.parametrize("name", ["Y'golonac", "Gla'aki", "Xa'ligha"])
def test_a_dual_world_has_two_terrains_and_upgrades_to_the_other_two(name):
    card = position().game.pack.card[name]
    assert (len(card.terrain), {*card.terrain, *card.back_terrain}) == (2, {"desert", "ice", "jungle", "ocean"})


def test_a_dual_world_serves_as_either_type_but_only_once():
    """Y'golonac is desert and ice, and upgraded is jungle and ocean. Vega is desert; Rigel jungle."""
    table = position("Directorate").give(ADAM, "1b 5Y", "Y'golonac")
    table.refused(ADAM, "build Balkanized States' Colonies")
    table.give(ADAM, "", "Vega").do(ADAM, "build Balkanized States' Colonies consuming Y'golonac, Vega")
    table.give(ADAM, "", "Y'golonac", "Rigel")
    table.holding(ADAM, "Y'golonac").upgraded = True
    table.refused(ADAM, "build Hadsja Vassal Territory consuming Y'golonac, Rigel")
    table.holding(ADAM, "Y'golonac").upgraded = False
    table.do(ADAM, "build Hadsja Vassal Territory consuming Y'golonac, Rigel")
    assert table.cards(ADAM) == ["Balkanized States' Colonies", "Hadsja Vassal Territory"]


def ringed(table):
    return next(card.name for card in table.game.pack.cards if card.ring)


@pytest.mark.parametrize("name", ["Chiyou", "Forseti", "Vivasvat"])
def test_a_barren_world_still_uses_support_and_only_unitys_computer_worlds_consume_it(name):
    table = position("Unity")
    table.give(ADAM, "1g 1w 1b 1a", name, ringed(table)).holding(ADAM, name).upgraded = True
    assert table.game.support_used(ADAM) == 3
    table.refused(ADAM, f"upgrade {ringed(table)} consuming {name}")
    table.do(ADAM, f"build Bezier consuming {name}")
    assert (table.cards(ADAM), table.game.vp[ADAM]) == ([ringed(table), "Bézier"], 1)
    assert table.has(ADAM) == goods("10ship 1a")
    assert table.game.decks[table.game.pack.card[name].deck].cards[-1] == name


def test_a_seed_doubles_the_converter_and_both_bonuses_but_not_the_upgrade_cost_or_support():
    table = win(position("Plutocracy"), "Gla'aki")
    card = table.game.pack.card["Gla'aki"]
    assert (card.bonus, card.outputs, card.upgrade, card.back_bonus) == tuple(
        map(goods, ("2w", "1Y 1g", "2B", "1VP 1T"))
    )
    assert (table.has(ADAM), table.game.support_used(ADAM)) == (goods("8ship 4w"), 1)
    table.give(ADAM, "2B").do(ADAM, "upgrade Gla'aki")
    assert (table.next_round().has(ADAM), table.game.vp[ADAM]) == (goods("8ship 4w 2T 2Y 2g"), 2)


def test_a_seed_stays_through_a_trade_and_a_colony_traded_to_the_caylion_gets_none():
    table = win(position("Plutocracy").give(BOBBY, "", "Rigel"), "Vega")
    table.do(ADAM, "offer Bobby Vega for Rigel")
    table.do(BOBBY, "accept 1")
    assert (table.holding(BOBBY, "Vega").seed, table.holding(ADAM, "Rigel").seed) == (True, False)
    assert new_game("Plutocracy").game.colonies(ADAM)[0].seed


def test_a_seeded_converter_pays_its_input_each_time():
    table = position("Plutocracy").give(ADAM, "3g", "Alnitak")
    colony = table.holding(ADAM, "Alnitak")
    colony.upgraded = colony.seed = True
    assert table.next_round().has(ADAM) == goods("10ship 1g 2U")


def test_a_ringed_colony_needs_two_support():
    table = position()
    table.give(ADAM, "", ringed(table), "Vega", "Rigel").close_trade()
    assert "just enough" in table.refused(ADAM, "discard Vega, Rigel")
    table.do(ADAM, "discard Vega")
    assert table.cards(ADAM) == [ringed(table), "Rigel"]


def test_a_ringed_colony_is_upgraded_by_consuming_a_different_colony():
    table = position()
    ring = ringed(table)
    table.give(ADAM, "", ring).refused(ADAM, f"upgrade {ring} consuming {ring}")
    table.give(ADAM, "", "Vega").refused(ADAM, f"upgrade {ring} consuming {ring}")
    table.do(ADAM, f"upgrade {ring} consuming Vega")
    assert (table.cards(ADAM), table.holding(ADAM, ring).upgraded) == ([ring], True)


def test_each_switch_works_without_the_other():
    assert decks_on_track(position(round=2, options="live_bidding=off")) == {"B"}
    table = position(round=2, options="advanced_colonies=off")
    assert (decks_on_track(table), "bid" in table.verbs(ADAM)) == ({"original"}, True)
