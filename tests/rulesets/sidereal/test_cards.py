"""The default pack's numbers, and the formulas in which a pack writes them."""

from collections import Counter
from statistics import mean

import pytest
from pydantic import ValidationError

from bot.tables.core import catalog
from rulesets.sidereal import RULESET
from rulesets.sidereal.content.cards import Card
from rulesets.sidereal.content.formulas import Converter, Price
from rulesets.sidereal.content.goods import worth
from tests.support.games import ADAM, BOBBY
from tests.support.sidereal import goods, new_game, position

PACK = catalog.default_pack(RULESET)


def card(**cells):
    return Card.model_validate({"name": "Kettle", "deck": "faction", **cells})


def test_every_faction_is_automated_and_nine_cards_in_ten_are_real():
    sheets = PACK.sheets()
    assert [sheet.automated for sheet in sheets if sheet.deck == "factions"] == [True] * 18
    assert Counter(sheet.deck for sheet in sheets if sheet.stand_in) == {"B": 24, "C": 24, "private technology": 2}
    assert mean(not sheet.stand_in for sheet in sheets) > 0.9
    assert all(faction.idea and faction.difficulty for faction in PACK.factions)
    assert {faction.name for faction in PACK.factions} <= {rule.topic for rule in PACK.rules}


def test_the_decks_have_their_printed_sizes():
    rows = Counter(card.deck for card in PACK.cards)
    decks = ("technology", "relic", "private colony", "private technology", "project", "constraint", "undesirable")
    assert [rows[deck] for deck in decks] == [21 * 9, 12, 13, 10, 6 + 6 + 5 + 5 + 4 + 4, 14, 8]


@pytest.mark.parametrize(("era", "front", "back"), [(1, 1.1, 2.6), (2, 2.2, 4.6), (3, 7.1, 11.7)])
def test_technologies_gain_what_the_printed_ones_do(era, front, back):
    versions = [card for card in PACK.cards if card.deck == "technology" and PACK.era_of[card.name] == era]
    gains = [mean(card.face(upgraded).converters[0].gain for card in versions) for upgraded in (False, True)]
    assert gains == pytest.approx([front, back], abs=0.1)


@pytest.mark.parametrize(("deck", "economies"), [("B", 3.5), ("C", 1.5)])
def test_a_stand_in_colony_repays_about_what_an_original_won_in_the_first_round_does(deck, economies):
    """That is five small cubes. A ringed colony takes twice the support."""
    for colony in map(PACK.card.get, PACK.deck(deck)):
        repaid = worth(colony.bonus) + economies * colony.faces[0].converters[0].gain
        assert 5 <= repaid <= (8 if colony.ring else 7), colony.name


def test_each_species_runs_its_own_version_of_a_shared_technology():
    table = position("Plutocracy", "Adhocracy", ships=0).give(ADAM, "4Y", "Mechanical Engineers")
    table.do(ADAM, "invent Mechanical")
    table.next_round().give(ADAM, "3b").give(BOBBY, "3b").next_round()
    assert (table.has(ADAM), table.has(BOBBY)) == (goods("1g 1U"), goods("1w 1U"))


def test_a_lent_technology_stays_its_owners_version():
    table = position("Plutocracy", "Adhocracy", ships=0).give(ADAM, "", "Nanotechnology").give(BOBBY, "3b")
    assert table.trade(ADAM, BOBBY, "Nanotechnology").next_round().has(BOBBY) == goods("1g 1U")


def test_an_upgraded_technology_cannot_be_used_up():
    table = position().give(ADAM, "", "Nanotechnology", "Genetic Engineering").flip(ADAM, "Genetic Engineering")
    table.refused(ADAM, "upgrade Nanotechnology using Genetic")


def test_a_faction_starts_with_its_printed_cards():
    table = new_game("Plutocracy", "Nomads", "Directorate")
    assert table.cards(ADAM)[:2] == ["Lunar Mining Consortium", "Planetary Ecological Dominance"]
    assert [len(table.cards(seat)) for seat in range(3)] == [4 + 1, 4 + 1, 3 + 2]
    assert [len(player.unbuilt) for player in table.game.players] == [0, 6, 3]


@pytest.mark.parametrize(
    "cells",
    [
        {"converters": "3w → 1VP [1B]"},
        {"converters": "3w -> 1 VP +1B"},
        {"inputs": "3w", "outputs": "1VP +1B"},
        {"inputs": "3w", "outputs": "1VP [1B]"},
    ],
)
def test_a_donation_is_marked_by_brackets_or_by_a_plus_that_touches_it(cells):
    assert card(**cells).faces[0].converters == (Converter(goods("3w"), goods("1VP"), goods("1B")),)


@pytest.mark.parametrize("outputs", ["1VP + 1B", "1VP+1B"])
def test_a_plus_between_goods_only_joins_them(outputs):
    assert card(outputs=outputs).faces[0].converters == (Converter({}, goods("1VP 1B")),)


def test_a_card_holds_several_converters_and_either_or_inputs_and_upgrades():
    kettle = card(
        converters="1g or 1ship → 2Y; [1L] 2fleet → 1b", upgrades="2T 1ocean → 1VP; 1U", back_converters="→ 1g"
    )
    assert kettle.faces[0].converters == (
        Converter(goods("1g"), goods("2Y")),
        Converter(goods("1ship"), goods("2Y")),
        Converter({}, goods("1b"), received=goods("1L"), fleet=2, slot=1),
    )
    assert kettle.upgrade_prices == (Price(goods("2T"), ("ocean",), goods("1VP")), Price(goods("1U")))
    assert Card.model_validate_json(kettle.model_dump_json()) == kettle


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"converters": "2g 1Y"}, "arrow"),
        ({"converters": "2g → 1y"}, "Did you mean Y"),
        ({"converters": "2g → [1Y"}, "not a list of goods"),
        ({"converters": "1g or 1w or 1b → 1Y or 1B"}, "6 ways"),
        ({"upgrades": "→ 1VP"}, "costs nothing"),
        ({"upgrades": "5ice"}, "5 colonies"),
    ],
)
def test_a_faulty_formula_is_refused_with_its_cause(cells, cause):
    with pytest.raises(ValidationError, match=cause):
        card(**cells)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"name": "Nanotechnology", "deck": "technology", "species": "Zeth"}, "listed twice"),
        ({"deck": "technology", "species": "Zeht"}, "not a species"),
        ({"converters": "1g → 2s"}, "any colour"),
        ({"converters": "1envoy → 1g"}, "theft"),
        ({"half_of": "Diffusion"}, "second half"),
        ({"deck": "project", "project": "Vega"}, "starts a project"),
        ({"deck": "constraint", "faction": "Yengii Jii"}, "forbids"),
    ],
)
def test_a_row_that_the_game_would_misplay_is_refused(row, cause):
    content = PACK.model_dump()
    with pytest.raises(ValidationError, match=cause):
        type(PACK).model_validate(content | {"cards": [*content["cards"], card(**row).model_dump()]})


def test_a_renamed_species_plays_the_first_version_of_each_technology():
    content = PACK.model_dump()
    for faction in content["factions"]:
        faction["species"] = faction["species"].replace("Eni Et", "Squid")
    table = position("Ascendancy", ships=0, pack=type(PACK).model_validate(content))
    assert table.give(ADAM, "3b", "Nanotechnology").next_round().has(ADAM) == goods("1g 1U")
