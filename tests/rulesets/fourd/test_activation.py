import pytest

from tests.support.fourd import position
from tests.support.games import ADAM, BOBBY


def test_each_listed_resource_takes_a_dollar_off_once():
    table = position().give(ADAM, "Mining Moon", "Mining Moon II", "Ice Planet", "Algae Ocean")
    table.give(ADAM, "Dreadnought Yards", "Asteroid Refinery", active=False).activating()
    table.do(ADAM, "activate Dreadnought Yards")
    assert "for $4 ($6 - 1 Ore - 1 Ice)" in table.told()
    table.do(ADAM, "activate Asteroid Refinery")
    assert table.money[ADAM] == 10 - 4 - (3 - 2)


def test_a_discount_stops_at_zero():
    table = position().give(ADAM, "Algae Ocean", "Thinking Crystals").give(ADAM, "Queue Theory", active=False)
    table.activating().do(ADAM, "activate Queue Theory")
    assert table.money[ADAM] == 10


def test_an_inactive_planet_gives_no_discount_but_one_colonized_first_does():
    for order, left in [(["Radical Lasers", "Geode World"], 5), (["Geode World", "Radical Lasers"], 6)]:
        table = position().give(ADAM, *order, active=False).activating()
        table.do(ADAM, *(f"activate {card}" for card in order))
        assert table.money[ADAM] == left


def test_resources_do_not_cheapen_planets():
    table = position().give(ADAM, "Comet Corral").give(ADAM, "Ice Planet", active=False).activating()
    table.do(ADAM, "activate Ice Planet")
    assert table.money[ADAM] == 8


def test_a_card_that_is_too_dear_is_refused_with_its_price():
    table = position(money=2).give(ADAM, "Ice Planet", "Radical Lasers", active=False).activating()
    assert table.refused(ADAM, "activate Radical Lasers").startswith("Radical Lasers costs $3, and you have $2.")


def test_players_who_can_afford_nothing_are_skipped():
    table = position(money=[2, 3, 9]).give(ADAM, "Radical Lasers", active=False)
    table.give(BOBBY, "Mass Drivers", active=False).activating()
    assert table.waiting == [BOBBY]


def test_espionage_goes_to_another_player_stacks_and_can_make_military_negative():
    table = position().at_war(ADAM, BOBBY).give(ADAM, "Sleeper Agents", "Mutiny", active=False).activating()
    table.refused(ADAM, "activate Sleeper Agents on Adam")
    table.do(ADAM, "activate Sleeper Agents on Bobby", "activate Mutiny on Bobby")
    table.next_round("discover")
    assert (table.cards(ADAM), table.cards(BOBBY, active=True)) == ([], ["Sleeper Agents", "Mutiny"])
    assert table.game.military(BOBBY) == -5


def test_espionage_strikes_before_its_victim_activates():
    table = position(money=[1, 5, 0]).give(ADAM, "Counterfeit Flood", active=False)
    table.give(BOBBY, "Radical Lasers", active=False).activating()
    table.do(ADAM, "activate Counterfeit Flood on Bobby")
    assert (table.money[BOBBY], table.cards(BOBBY, active=True), table.game.phase) == (1, [], "delegate")
    assert "Counterfeit Flood" in table.game.deck.discards


@pytest.mark.parametrize("card", ["Mutiny", "Vault Heist", "Forged History"])
def test_a_card_may_restrict_its_victims(card):
    table = position(money=[5, 6, 5]).at_war(ADAM, BOBBY).give(BOBBY, "Ice Planet")
    table.give(ADAM, card, active=False).activating()
    table.refused(ADAM, f"activate {card} on Ch'xthor")
    table.do(ADAM, f"activate {card} on Bobby")
    assert table.cards(ADAM) == []


def test_dated_espionage_is_discarded_when_its_rounds_are_up():
    table = position().give(BOBBY, "Casino Nebula", "Ice Planet").give(ADAM, "Dockworkers' Strike", active=False)
    table.activating().do(ADAM, "activate Dockworkers on Bobby")
    purses = [table.next_round("discover").money[BOBBY] for _ in range(3)]
    assert purses == [10 + 1, 10 + 1 + 1, 10 + 1 + 1 + 4]
