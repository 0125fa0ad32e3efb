"""How the smart level behaves. Adam is the person, and the computer answers for the others."""

from random import Random

import pytest

from rulesets.fourd import RULESET
from rulesets.fourd.computer.smart.trust import is_pact
from rulesets.fourd.phases.council import voters
from rulesets.fourd.rules.scoring import points
from rulesets.fourd.state import Award
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import commands
from rulesets.kernel.testing import ScriptedGame
from tests.support.fourd import position

ADAM, BOBBY, CHXTHOR, DEE, EVE = range(5)


def choice(table, seat):
    return Computer(Random(0)).answer(table.match, seat, table.prompt.id)


def plays(table, seat):
    """Side actions too. Returns the answer."""
    for command in Computer(Random(0)).turn(table.match, seat, table.prompt.id):
        table.match.apply(command)
    return command


def ayes(table, edict):
    table.begin("delegate").do(ADAM, f"propose {edict}")
    return [seat for seat in table.game.others(ADAM) if choice(table, seat).values == {"choice": "accept"}]


def with_leader(lead, **settings):
    table = position(5, round=5, **settings)
    table.game.empires[EVE].awards.append(Award(source="event", vp=lead))
    return table


@pytest.mark.parametrize(
    "edict",
    [
        "reward everyone 999",
        "grant everyone $999",
        "grant Adam $999",
        "dividend Adam $999",
        "pay everyone $1 to Adam",
        "pay Eve $999 to Adam",
        "cap everyone $0",
        "custom Adam wins ties",
    ],
)
def test_a_grab_is_voted_down(edict):
    assert ayes(with_leader(6, money=[0, 20, 20, 20, 20]), edict) == []


def test_a_modest_levy_passes_on_a_clear_leader_and_on_nobody_else():
    assert ayes(with_leader(8), "pay Eve $3 to Adam") == [BOBBY, CHXTHOR, DEE]
    assert ayes(with_leader(1), "pay Eve $3 to Adam") == []
    assert ayes(with_leader(8), "pay Dee $3 to Adam") == []


def test_it_turns_on_the_leader():
    table = with_leader(8).begin("delegate")
    assert choice(table, ADAM).values["subject"] == str(EVE)
    table = with_leader(8).give(ADAM, "Smear Campaign", active=False).activating()
    assert choice(table, ADAM).values == {"card": "Smear Campaign", "victim": str(EVE)}


def test_a_lone_voter_asks_for_no_more_than_five_dollars():
    table = with_leader(8, money=50)
    for seat in table.game.others(ADAM):
        table.game.empires[seat].penalized_rounds = [5]
    assert voters(table.game) == [ADAM]
    assert choice(table.begin("delegate"), ADAM).values["amount"] == 5


def with_easy_prey(round):
    """Bobby's 2 VP make up for his empty purse, so that he is not spared as last."""
    table = position(5, round=round, money=[10, 0, 10, 10, 10])
    table.game.empires[BOBBY].awards.append(Award(source="event", vp=2))
    return table.give(ADAM, "Plasma Lances").give(BOBBY, "Dust Ball")


def test_a_small_planet_is_worth_an_illegal_war_only_once_no_council_is_left():
    assert choice(with_easy_prey(2).at_war(ADAM, BOBBY).begin("dominate"), ADAM).action == "invade"
    assert choice(with_easy_prey(2).begin("dominate"), ADAM).action == "pass"
    assert choice(with_easy_prey(8).begin("dominate"), ADAM).action == "invade"


def test_it_declares_war_before_it_invades():
    table = with_easy_prey(5).give(BOBBY, "Ice Planet").begin("delegate")
    assert plays(table, ADAM).values == {"player": str(BOBBY)}
    assert choice(table.begin("dominate"), ADAM).action == "invade"


def test_it_does_not_make_peace_and_war_in_one_round():
    table = with_easy_prey(5).give(BOBBY, "Ice Planet").at_war(ADAM, BOBBY).begin("delegate")
    table.do(BOBBY, "peace with Adam")
    table.do(ADAM, "agree")
    assert choice(table, ADAM).action != "war"


def test_it_spares_whoever_is_last_by_far():
    table = with_easy_prey(8)
    table.game.empires[BOBBY].awards.append(Award(source="gm", vp=-7))
    assert choice(table.begin("dominate"), ADAM).action == "pass"


def test_advice_is_never_an_illegal_war_and_says_why():
    table = with_easy_prey(8).begin("dominate")
    advice = Computer(Random(0)).advise(table.match, ADAM, table.prompt.id)
    assert (advice.command.action, "Illegal War" in advice.reason) == ("pass", True)


def test_a_low_offer_is_countered_at_a_price_that_it_would_accept():
    def offered(price):
        table = position(round=8).give(BOBBY, "Dust Ball").begin("develop")
        table.do(ADAM, f"offer Bobby ${price} for Dust Ball")
        return choice(table, BOBBY)

    counter = offered(2)
    assert (counter.action, counter.values["give"]) == ("counter", {"Dust Ball": 1})
    # A planet is 2 points, which is $6.
    assert 6 <= counter.values["get"]["$"] <= 8
    assert offered(counter.values["get"]["$"]).action == "accept"


def test_it_keeps_a_promise_for_as_long_as_it_runs():
    def move_in(round):
        table = with_easy_prey(7).at_war(ADAM, BOBBY).begin("develop")
        table.do(ADAM, "promise Bobby no attacks this round")
        table.game.round = round
        return choice(table.begin("dominate"), ADAM).action

    assert (move_in(7), move_in(8)) == ("pass", "invade")


def test_it_sells_a_promise_that_it_understands_and_no_other():
    def asked_for(words):
        table = position(round=4).begin("develop")
        table.do(ADAM, f'offer Bobby $3 expect "{words}"')
        return choice(table, BOBBY)

    assert asked_for("no raids this round").action == "accept"
    counter = asked_for("vote for my edicts")
    assert (counter.action, counter.values["promise"]) == ("counter", "")


@pytest.mark.parametrize(
    ("words", "understood"),
    [
        ("I won't invade you", True),
        ("no attacks until the end of round 5", True),
        ("I will invade you", False),
        ("I won't invade Dee", False),
        ("no raids and all your money", False),
    ],
)
def test_what_counts_as_a_promise_not_to_attack(words, understood):
    assert is_pact(words) is understood


def test_a_broken_promise_is_marked_and_remembered():
    def after(*, betrayal):
        table = with_leader(8).begin("delegate")
        table.do(ADAM, "promise Bobby I won't attack you")
        if betrayal:
            table.do(ADAM, "war on Bobby")
        plays(table.next_round("discover"), BOBBY)
        return table.game.promises[0].status, BOBBY in ayes(table, "pay Eve $3 to Adam")

    assert after(betrayal=False) == ("kept", True)
    assert after(betrayal=True) == ("broken", False)


def test_a_defender_learns_what_an_invader_bids():
    def defense(seen):
        table = position(round=8, money=12).give(BOBBY, "Ancient Ruins").at_war(ADAM, BOBBY).begin("dominate")
        table.game.empires[ADAM].assaults = seen
        table.do(ADAM, "invade Ancient Ruins")
        table.do_each("alone", "alone")
        return choice(table, BOBBY).values["amount"]

    assert defense([1] * 6) < 4 < defense([7] * 6)


@pytest.mark.parametrize("options", ["rounds=3", "rounds=2 brisk all_pay edict_cap active_planets_only"])
def test_a_learner_who_takes_every_suggestion_is_never_penalized_and_always_told_why(options):
    table, rng = ScriptedGame.start(RULESET, 4, seed=3, options=options), Random(3)
    for command in commands(table.match, [Computer(rng, orders=False, asides=False)] * 4, rng):
        advice = Computer(rng).advise(table.match, ADAM, command.prompt) if command.seat == ADAM else None
        assert advice is None or (advice.reason.endswith(".") and "cannot judge" not in advice.reason)
        table.match.apply(advice.command if advice else command)
        assert not table.game.round or not table.game.penalized(ADAM)
    assert table.game.over


def test_the_lesson_ends_in_round_two_with_the_learner_ahead():
    table = ScriptedGame.start_lesson(RULESET)
    assert len(table.follow_lesson()) == len(RULESET.lesson.ideas)
    assert (table.game.round, table.game.winners) == (2, [ADAM])
    assert points(table.game, ADAM) > max(points(table.game, seat) for seat in (BOBBY, CHXTHOR))


def test_a_learner_who_wastes_the_first_round_can_still_win_the_lesson():
    table, rng = ScriptedGame.start_lesson(RULESET), Random(0)
    table.time_out_until(lambda: table.game.round == 2)
    for command in commands(table.match, [Computer(rng, orders=False, asides=False)] * 3, rng):
        advised = command.seat == ADAM and Computer(rng).advise(table.match, ADAM, command.prompt).command
        table.match.apply(advised or command)
    assert "has met the goal" in table.told()
