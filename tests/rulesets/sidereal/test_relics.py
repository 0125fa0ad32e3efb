"""The Faderan's twelve relic worlds."""

import pytest

from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.sidereal import goods, position


def found(relic, table=None):
    table = table or position("Conclave", ships=0)
    table.give(ADAM, "4w", "Relic Search", "Deneb").game.decks["relic"].cards.insert(0, relic)
    table.do(ADAM, "use Relic Search consuming Deneb")
    return table


@pytest.mark.parametrize(
    ("relic", "gained", "points"),
    [
        ("Automated Transport Network", "", 1),
        ("Barian Trade Armada", "1g 1w 1b 1Y 1B 1T 1U 4ship", 1),
        ("Contextual Integrator Cache", "", 0),
        ("Gift of the Duruntai", "", 0),
        ("The Grand Armilla", "", 1),
        ("Library of Entelechy", "", 0),
        ("Nalgorian Grindstone", "", 1),
        ("Paradise Converter", "1B 1T", 0),
        ("Relic Detector", "", 1),
        ("Star's Ruin", "", 2 + 6),
        ("Thil's Demiring", "1g 1w 1b", 0),
        ("Transmutive Decomposer", "", 1),
    ],
)
def test_what_each_pays_when_it_is_played(relic, gained, points):
    table = found(relic)
    assert (table.has(ADAM), table.game.vp[ADAM]) == (goods(gained), points)


@pytest.mark.parametrize(
    ("relic", "paid", "made", "donations", "points"),
    [
        ("Automated Transport Network", "", "1g", "", 0),
        ("Gift of the Duruntai", "", "", "", 0),
        ("The Grand Armilla", "", "4ship", "", 0),
        ("Library of Entelechy", "", "", "1g 1w 1B 1VP", 0),
        ("Thil's Demiring", "1Y 1B", "", "", 2),
        ("Transmutive Decomposer", "2ship", "1g 1b 1Y 1U", "", 0),
    ],
)
def test_what_each_makes_in_the_economy(relic, paid, made, donations, points):
    table = position("Conclave", ships=0).give(ADAM, paid, relic).next_round()
    player = table.game.players[ADAM]
    assert (player.goods, player.donations, table.game.vp[ADAM]) == (goods(made), goods(donations), points)


def test_the_grindstone_takes_a_point_only_when_it_is_chosen():
    table = found("Nalgorian Grindstone").next_round()
    assert (table.has(ADAM), table.game.vp[ADAM]) == ({}, 1)
    table.close_trade().do(ADAM, "run Grindstone")
    assert (table.has(ADAM), table.game.vp[ADAM]) == (goods("1g 1b 1B 1T"), 0)


def test_the_cache_scores_for_acknowledgements_and_takes_a_cube_but_no_ultratech_off_their_holders_inventions():
    table = position("Conclave", ships=0).give(BOBBY, "3acknowledgement 5w 1U", "Sociologists", "Mechanical Engineers")
    table.give(CHXTHOR, "1acknowledgement")
    table.refused(BOBBY, "invent Sociologists")
    assert found("Contextual Integrator Cache", table).game.vp[ADAM] == 2
    table.refused(BOBBY, "invent Mechanical")
    table.do(BOBBY, "invent Sociologists")
    assert table.has(BOBBY) == goods("2acknowledgement 1U")


def test_the_gift_pays_the_first_to_trade_it_away_each_round_and_never_goes_home():
    table = found("Gift of the Duruntai").trade(ADAM, BOBBY, "Gift").trade(BOBBY, CHXTHOR, "Gift").next_round()
    assert (table.has(ADAM), table.has(BOBBY)) == (goods("1g 1b 2T 1U"), {})
    table.trade(CHXTHOR, BOBBY, "Gift")
    assert (table.has(ADAM), table.has(CHXTHOR)) == (goods("1g 1b 3T 1U"), goods("1g 1b 1T 1U"))


def test_the_detector_draws_a_relic_beside_the_usual_one_and_cannot_be_traded():
    table = found("Relic Detector").give(ADAM, "3g", "Vega")
    table.refused(ADAM, "offer Bobby Relic Detector")
    table.game.decks["relic"].cards.insert(0, "The Grand Armilla")
    table.do(ADAM, "use Relic Detector consuming Vega")
    assert "The Grand Armilla" in table.cards(ADAM)


def test_a_lent_network_supports_its_borrowers_colonies():
    table = found("Automated Transport Network").trade(ADAM, BOBBY, "Automated Transport")
    assert (table.game.support(ADAM), table.game.support(BOBBY)) == (4, 3 + 2)
