import pytest

from rulesets.kernel import Refusal
from tests.support.fourd import position
from tests.support.games import ADAM, BOBBY, CHXTHOR, DEE


def front(players=3, *, active=True, **settings):
    """Adam is at war with Bobby, whose Ice Planet has a Defense of 2."""
    return position(players, **settings).at_war(ADAM, BOBBY).give(BOBBY, "Ice Planet", active=active)


def fight(table, attack, defense):
    table.begin("dominate").do(ADAM, "invade Bobby Ice Planet")
    table.do_each("alone", "alone")
    table.do_each(f"bid {attack}", f"bid {defense}")
    return table


def test_a_tied_invasion_fails_and_both_bids_are_spent():
    table = fight(front().give(ADAM, "Plasma Lances").give(BOBBY, "Radical Lasers"), 3, 2)
    assert "Ice Planet" in table.cards(BOBBY)
    assert table.money == [7, 8, 10]
    assert (
        "Invader Adam: 3 bid + 2 military = 5. Defender Bobby: 2 bid + 1 military + 2 defense = 5. "
        "Result: the defense holds."
    ) in table.told()


@pytest.mark.parametrize("active", [True, False])
def test_a_planet_defends_active_or_not_and_is_taken_as_it_is(active):
    assert fight(front(active=active), 2, 0).cards(ADAM) == []
    assert fight(front(active=active), 3, 0).cards(ADAM, active=active) == ["Ice Planet"]


def test_two_helpers_with_a_military_of_one_add_nothing():
    table = front(4).give(CHXTHOR, "Radical Lasers").give(DEE, "Mass Drivers").begin("dominate")
    table.do(ADAM, "invade Ice Planet")
    table.do_each("anyone", "alone", "help Adam 0", "help Adam 0")
    table.do_each("2", "0")
    assert table.cards(BOBBY) == ["Ice Planet"]


def test_helpers_on_both_sides_add_their_bids_and_half_their_military_and_all_pay():
    table = front(4).give(CHXTHOR, "Dreadnought Yards").give(DEE, "Sleeper Agents").begin("dominate")
    table.do(ADAM, "invade Ice Planet")
    table.do_each("anyone", "anyone", "help Adam $2", "help Bobby $1")
    table.do_each("2", "1")
    assert "2 bid + 2 Ch'xthor's bid + 0 military + 1 Ch'xthor's support = 5" in table.told()
    assert "1 bid + 1 Dee's bid + 0 military + 2 defense + 0 Dee's support = 4" in table.told()
    assert (table.cards(ADAM), table.money) == (["Ice Planet"], [8, 9, 8, 9])


def test_help_goes_only_to_a_side_that_asked():
    table = front(4).begin("dominate")
    table.do(ADAM, "invade Ice Planet")
    table.do_each("alone", "ask Dee")
    assert table.waiting == [DEE]
    table.refused(DEE, "help Adam 1")
    table.refused(CHXTHOR, "help Bobby 1")
    assert table.do(DEE, "bid 1") == "Help: Bobby, with $1"


def test_a_helpers_side_is_public_but_the_amount_is_secret_even_from_the_ally():
    shown = set()
    for amount in (0, 7):
        table = front().begin("dominate")
        table.do(ADAM, "invade Ice Planet")
        table.do_each("anyone", "alone", f"help Adam {amount}")
        assert "Ch'xthor helps Adam" in table.told()
        shown.add((table.told(ADAM), table.asked(ADAM), repr(table.match.view(ADAM))))
    assert len(shown) == 1


def test_a_planet_just_taken_can_be_invaded_again_and_nobody_is_eliminated():
    table = fight(front(), 3, 0)
    assert table.cards(BOBBY) == []
    table.do(BOBBY, "invade Ice Planet")
    table.do_each("alone", "alone")
    table.do_each("0", "3")
    assert table.cards(BOBBY) == ["Ice Planet"]


def test_an_invasion_planned_against_a_planet_that_changed_hands_is_refused():
    table = front().at_war(CHXTHOR, BOBBY).give(BOBBY, "Dust Ball")
    fight(table, 3, 0).do(BOBBY, "pass")
    planned = table.command(CHXTHOR, "invade Dust Ball")
    with pytest.raises(Refusal, match="not on offer"):
        table.match.apply(planned.model_copy(update={"values": {"player": "1", "planet": "Ice Planet"}}))
    assert "Illegal War" in table.refused(CHXTHOR, "invade Ice Planet")
    assert not table.game.war(CHXTHOR, ADAM)
