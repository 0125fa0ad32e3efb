from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings, strategies
from pydantic import ValidationError

from bot.tables.core import catalog
from rulesets.fourd import RULESET
from rulesets.fourd.content.effects import Instant, Lasting
from rulesets.fourd.phases.develop import price
from rulesets.fourd.rules.scoring import breakdown
from rulesets.kernel.agents.selfplay import random_commands
from tests.support.fourd import position
from tests.support.games import ADAM, BOBBY, CHXTHOR, start

PACK = catalog.default_pack(RULESET)
DISCOVERIES = [card for card in PACK.cards if card.deck == "discovery"]


def test_the_pack_has_the_named_content_and_enough_of_each_kind():
    assert {"Ribbots", "Fargo Whales", "Bassline"} <= set(PACK.species_by_name)
    assert all(
        species.lasting and 6 <= species.money <= 10 and 2 <= len(species.planets) <= 3 for species in PACK.species
    )
    assert len(PACK.species) >= 8
    assert len({card.text for card in DISCOVERIES}) >= 80
    kinds = Counter(card.kind for card in DISCOVERIES for _ in range(card.copies))
    shares = {kind: round(count / kinds.total() * 20) * 5 for kind, count in kinds.items()}
    assert shares == {"planet": 35, "technology": 35, "event": 15, "espionage": 15}
    assert (PACK.by_id["Radical Lasers"].cost, PACK.by_id["Radical Lasers"].military) == (3, 1)


def test_every_effect_in_the_vocabulary_is_on_some_card():
    used = {effect.kind for source in (*PACK.cards, *PACK.species) for effect in source.lasting}
    assert used | {effect.kind for card in PACK.cards for effect in card.instant} == {*Lasting, *Instant}


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"resources": "Cheese"}, "unknown resource, Cheese"),
        ({"name": "Ice Planet"}, "Ice Planet is listed twice"),
        ({"lasting": "teleport 1"}, "lasting"),
        ({"instant": "gain -2"}, "cannot have an amount of -2"),
    ],
)
def test_a_faulty_card_is_refused_by_name(change, problem):
    content = PACK.model_dump()
    content["cards"] += ({"name": "New", "kind": "technology", **change},)
    with pytest.raises(ValidationError, match=problem):
        RULESET.pack.model_validate(content)


def drafted(table, event):
    """Adam picks first for $0."""
    table.stack(event).begin("discover").do_each("0", "1", "1")
    table.do(ADAM, f"pick {event}")
    return table


@pytest.mark.parametrize(
    ("event", "money"),
    [
        ("Derelict Treasure Barge", [15, 1, 10]),
        ("Bumper Harvest", [12, 1, 10]),
        ("Patent Windfall", [13, 1, 10]),
        ("Arms Fair", [16, 1, 10]),
        ("Relief Convoy", [13, 1, 10]),
        ("Galactic Boom", [17, 2, 11]),
        ("Market Crash", [12, 0, 8]),
    ],
)
def test_events_that_move_money(event, money):
    table = position(money=[10, 1, 10]).at_war(ADAM, BOBBY).give(ADAM, "Ice Planet", "Dust Ball", "Drop Pods")
    assert drafted(table.give(ADAM, "Geode World", "Mass Drivers", active=False), event).money == money


def test_relief_goes_to_the_poorest_before_it_is_counted():
    assert drafted(position(money=[1, 1, 2]), "Relief Convoy").money[ADAM] == 1 + 4 + 3


def test_a_survey_takes_the_next_planet_from_the_deck():
    table = position().stack("Mutiny", "Red Tape", "Drop Pods", "Embezzler", "Twin Suns")
    assert drafted(table, "Deep Space Survey").cards(ADAM, active=False) == ["Twin Suns"]
    assert "Twin Suns" not in table.game.deck.cards


def test_a_free_activation_is_chosen_and_sets_off_the_cards_own_effect():
    table = drafted(position().give(ADAM, "Shipwreck Belt", "Dyson Hammock", "Mutiny", active=False), "Eureka Moment")
    table.refused(ADAM, "choose Mutiny")
    table.do(ADAM, "choose Shipwreck Belt")
    assert (table.cards(ADAM, active=True), table.money[ADAM]) == (["Shipwreck Belt"], 10 + 4 + 1)


def test_events_that_lift_espionage_penalties_and_wars():
    assert drafted(position().give(ADAM, "Red Tape"), "Spy Scandal").cards(ADAM) == []
    table = drafted(position().at_war(ADAM, BOBBY, illegal=True), "General Amnesty")
    assert (table.game.penalized(ADAM), breakdown(table.game, ADAM)["other cards"]) == (False, 1)
    table = drafted(position().at_war(ADAM, BOBBY).at_war(BOBBY, CHXTHOR), "Royal Wedding")
    assert (table.game.enemies(ADAM), table.game.enemies(CHXTHOR)) == ([], [BOBBY])


def test_sabotage_and_revolt_deactivate_but_spare_a_homeworld():
    table = position().give(BOBBY, "Deep Vault", "Ice Planet", "Drop Pods", "Mass Drivers")
    table.give(ADAM, "Computer Plague", "Incite Rebellion", active=False).activating()
    table.do(ADAM, "activate Computer Plague on Bobby", "choose Drop Pods", "activate Incite Rebellion on Bobby")
    assert table.cards(BOBBY, active=False) == ["Ice Planet", "Drop Pods"]
    assert table.money[:2] == [10 - 1 + 1 - 1, 10 - 1 - 2]


@pytest.mark.parametrize(
    ("species", "card", "cost"),
    [("Ribbots", "Ice Planet", 1), ("Lattice Monks", "Radical Lasers", 2), ("Umbral Moths", "Sleeper Agents", 0)],
)
def test_species_discounts(species, card, cost):
    game = position(species=species).game
    assert price(game, ADAM, card)[0] == cost


def test_espionage_against_the_umbral_moths_costs_two_more():
    table = position(species="Umbral Moths").give(BOBBY, "Sleeper Agents", active=False).activating()
    table.do(BOBBY, "activate Sleeper Agents on Adam")
    assert table.money[BOBBY] == 10 - 4


def test_auction_abilities():
    table = position(species="Fargo Whales").begin("discover")
    table.do_each("3", "0", "0")
    assert table.money[ADAM] == 10 - 2
    table = position(species="Latecomers").stack("Ice Planet", "Dust Ball", "Drop Pods").begin("discover")
    table.do_each("0", "1", "0")
    assert table.skip_to("develop").money[ADAM] == 10 + 3


def test_hagglefolk_gain_on_their_first_deal_each_round():
    table = position(species="Hagglefolk").begin("develop")
    table.do(ADAM, "offer Bobby $1")
    table.do(BOBBY, "accept", "offer Adam $1")
    table.do(ADAM, "accept")
    assert table.money[ADAM] == 10 + 2


def test_the_bassline_gain_from_edicts_and_from_peace():
    table = position(species="Bassline").enact("truce")
    assert table.money[ADAM] == 11
    assert (table.game.income(ADAM), table.at_war(ADAM, BOBBY).game.income(ADAM)) == (1, 0)


def test_invasion_abilities():
    table = position(species="Gnash Dominion").at_war(ADAM, BOBBY).give(ADAM, "Drop Pods")
    table.give(BOBBY, "Ice Planet", "Dust Ball", "Minefield Gardening").give(CHXTHOR, "Allied Command")
    table.begin("dominate").do(ADAM, "invade Ice Planet")
    table.do_each("alone", "anyone", "help Bobby 0")
    assert "invader 1 military + 2 attack bonus = 3; defender 0 military + 3 defense + 2" in table.asked(ADAM)
    table.do_each("1", "0")
    assert table.money == [9, 10 + 2, 10]
    table.begin("dominate").do(ADAM, "invade Ice Planet")
    table.do_each("alone", "alone")
    table.do_each("1", "0")
    assert table.money == [9 - 1 + 1, 12 - 1, 10]


@pytest.mark.parametrize(
    ("card", "at_war", "vp"),
    [
        ("Galactic Atlas", False, 3 // 2),
        ("Singularity Project", False, 2),
        ("Museum of Everything", False, 1 + 4 // 2),
        ("Offshore Moon Accounts", False, 10 // 5),
        ("Peace Monument", False, 3),
        ("Peace Monument", True, 0),
        ("Epic Propaganda", True, 2),
        ("Epic Propaganda", False, 0),
    ],
)
def test_cards_that_score_at_the_end(card, at_war, vp):
    table = position().give(ADAM, card, "Drop Pods", "Trojan Cluster", "Ice Planet", "Twin Suns")
    if at_war:
        table.at_war(BOBBY, ADAM)
    assert breakdown(table.give(ADAM, "Algae Ocean", active=False).game, ADAM)["other cards"] == vp


@settings(max_examples=8)
@given(strategies.integers(0, 10**6), strategies.integers(3, 7))
def test_no_card_is_made_or_lost_and_nobody_goes_into_debt(seed, players):
    match = start("fourd", players, seed=seed)
    game = match.game
    deck = sorted(game.deck.cards)
    for command in random_commands(match, Random(seed)):
        match.apply(command)
        held = [holding.card for empire in game.empires for holding in empire.holdings]
        everywhere = [*game.deck.cards, *game.deck.discards, *game.row, *held]
        assert sorted(card for card in everywhere if game.card(card).deck == "discovery") == deck
        assert len(held) == len(set(held))
        assert min(empire.money for empire in game.empires) >= 0
