"""Who fights a player's battles, how the bot fights them, and what the attacked are told."""

from tests.support.games import ADAM, BOBBY, CHXTHOR


def told_only_to(t, seat):
    public = t.told()
    return "\n".join(line for line in t.told(seat).splitlines() if line not in public)


def test_a_player_who_has_not_chosen_is_asked_whether_the_bot_should_fight_and_only_until_they_choose(t):
    t.mark(BOBBY, "D4").attack("1 cruiser", "1 cruiser").calm()
    assert t.waiting == [BOBBY]
    answers = [
        shortcut.move for shortcut in t.match.shortcuts(BOBBY, t.prompt.id) if shortcut.move.action == "doctrine"
    ]
    assert [move.values["mode"] for move in answers] == ["auto", "guard", "ask"]
    t.do(BOBBY, "doctrine ask")
    assert t.waiting == [BOBBY]
    assert "doctrine" not in [shortcut.move.action for shortcut in t.match.shortcuts(BOBBY, t.prompt.id)]


def test_a_player_whose_doctrine_fights_can_take_one_battle_back(t):
    t.go(ADAM, "doctrine auto retreat 0").go(BOBBY, "doctrine auto retreat 0", "inperson")
    t.mark(BOBBY, "D4").attack("1 cruiser", "1 cruiser").calm()
    assert t.waiting == [BOBBY]
    t.dice(1, 10).go(BOBBY, "fight").calm()
    t.mark(BOBBY, "D4").dice(1, 10)
    t.game.systems["D3"].counters.remove(ADAM)
    t.attack("1 cruiser", "1 cruiser").calm()
    assert t.told().count("Space battle") == 2
    assert t.fleet(ADAM, "D3") == "nothing"


def test_a_doctrine_gives_up_a_damaged_dreadnought_before_a_loaded_carrier(t):
    t.go(ADAM, "doctrine auto retreat 0").go(BOBBY, "doctrine auto retreat 0")
    # Both cruisers hit. The dreadnought and the carrier then sink one each.
    t.dice(10, 10, 10, 10).attack("2 cruiser", "1 dreadnought, 1 carrier, 6 gf").calm()
    assert t.fleet(BOBBY, "D3") == "1 carrier and 6 ground forces"


def test_a_doctrine_retreats_toward_the_system_that_it_names(t):
    t.go(ADAM, "doctrine auto retreat 0").go(BOBBY, "doctrine auto retreat always fallback C3")
    t.mark(BOBBY, "D4", "C3", "E3").dice(1, 1).attack("1 cruiser", "1 cruiser").calm()
    assert t.fleet(BOBBY, "C3") == "1 cruiser"


def test_a_defender_who_was_never_asked_is_told_what_they_lost(t):
    t.go(ADAM, "doctrine auto retreat 0").go(BOBBY, "doctrine auto retreat 0")
    t.dice(10, 1).attack("1 cruiser", "1 destroyer").calm()
    assert [report.seat for report in t.game.journal.reports] == [BOBBY]
    assert "Bobby had 1 destroyer, and lost 1 destroyer" in told_only_to(t, BOBBY)
    assert told_only_to(t, CHXTHOR) == ""


def test_a_doctrine_stays_to_fight_the_round_for_which_morale_boost_was_played(t):
    t.go(ADAM, "doctrine auto retreat 0").go(BOBBY, "doctrine auto retreat 75")
    t.deal(BOBBY, "Morale Boost").mark(BOBBY, "D4").attack("1 cruiser", "1 cruiser")
    t.dice(1, 6).react(BOBBY, "play Morale Boost").calm()
    assert (t.fleet(BOBBY, "D3"), t.fleet(ADAM, "D3")) == ("1 cruiser", "nothing")
    assert "will retreat" not in t.told()
    assert "Morale Boost" in t.told().split("Space battle")[-1]
