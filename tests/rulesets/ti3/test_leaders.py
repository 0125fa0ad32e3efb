import pytest

from rulesets.ti3.phases.redeploy import Redeploy
from tests.support.games import ADAM, BOBBY, CHXTHOR


def fate(leader):
    return leader.place or ("dead" if leader.captor is None else f"held by {leader.captor}")


def test_any_ship_carries_a_leader_who_lands_abroad_only_with_ground_forces(t):
    general = t.leader(ADAM, "general", "Jord")
    t.ships(ADAM, "D1", "1 destroyer").hold(ADAM, "Abyz").turn().go(
        ADAM, "activate D2", "move all with General", "done"
    )
    assert (general.place, general.ship) == ("D2", "destroyer")
    assert "nothing aboard that could land" in t.refused(ADAM, "land Fria General")
    t.go(ADAM, "land Abyz General")
    assert (general.place, general.ship) == ("Abyz", None)


def test_a_leader_boards_the_ship_named_and_sails_with_the_last_of_its_kind(t):
    agent = t.leader(ADAM, "agent", "Jord")
    t.ships(ADAM, "D1", "1 cruiser, 1 destroyer").turn().go(ADAM, "activate E1", "move all with Agent aboard destroyer")
    t.finish().game.systems["E1"].counters.clear()
    t.turn().go(ADAM, "activate D3", "move 1 destroyer")
    assert (agent.place, agent.ship) == ("D3", "destroyer")


def test_an_admirals_ship_rolls_an_extra_die_and_two_admirals_do_not_stack(t):
    t.leader(ADAM, "admiral", "D2", "cruiser")
    t.leader(ADAM, "admiral", "D2", "cruiser")
    t.dice(1, 1, 7, 1).attack("2 cruiser", "1 carrier")
    assert "cruiser (7+) 1 1 7. 1 hit." in t.told()


def test_an_admiral_speeds_up_one_dreadnought(t):
    admiral = t.leader(ADAM, "admiral", "Jord")
    t.ships(ADAM, "D1", "2 dn").turn().go(ADAM, "activate D3")
    assert "too high" in t.refused(ADAM, "move 2 dn")
    t.go(ADAM, "move 1 dn")
    assert (admiral.place, admiral.ship, t.verbs(ADAM)) == ("D3", "dreadnought", ["done"])


@pytest.mark.parametrize("defended", [False, True])
def test_an_attacking_admiral_stops_a_retreat_unless_the_defender_has_one(t, defended):
    t.leader(ADAM, "admiral", "D2", "cruiser")
    t.leader(BOBBY, "admiral" if defended else "general", "D3", "carrier")
    t.mark(BOBBY, "D4").attack("1 cruiser", "1 carrier")
    assert ("retreat" in t.prompt.title) == defended


def test_a_scientist_doubles_a_specialty_and_halves_a_dock(t):
    t.leader(BOBBY, "scientist", "Vefut II")
    t.hold(BOBBY, "Vefut II").primary("Technology").go(ADAM, "Antimass")
    assert " for 6," in t.do(BOBBY, "research Hylar")
    t.goods(0, 2)
    assert " for 2," in t.turn(BOBBY).go(BOBBY, "activate F4").do(BOBBY, "build 1 dock")


def test_a_scientist_gives_pds_plus_one_and_with_them_stops_even_a_war_sun(t):
    t.leader(BOBBY, "scientist", "Saudor")
    t.do(BOBBY, "doctrine auto pds never")
    t.dice(5).invade("1 war sun, 1 gf", "1 gf, 1 pds")
    assert ("bombards" in t.told(), "PDS (5+) 5. 1 hit." in t.told()) == (False, True)


def test_a_diplomat_turns_back_an_invasion_but_not_again_this_round_or_next(t):
    t.leader(BOBBY, "diplomat", "Saudor")
    t.invade("1 dn, 1 carrier, 2 gf", "1 gf").go(BOBBY, "shield")
    assert (t.fleet(ADAM, "E3"), t.on("Saudor")) == ("1 dreadnought, 1 carrier and 2 ground forces", "1 ground force")
    for t.game.round, asked in ((2, False), (3, True)):
        t.game.systems["E3"].counters.clear()
        t.dice(*[1, 8] * (not asked)).invade("1 carrier, 1 gf", "1 gf")
        assert ("Diplomat" in t.prompt.title) == asked


@pytest.mark.parametrize("answer", ["allow", "refuse"])
def test_a_diplomats_fleet_crosses_enemy_ships_with_their_owners_consent(t, answer):
    diplomat = t.leader(ADAM, "diplomat", "Jord")
    t.ships(ADAM, "D1", "2 cruiser").ships(BOBBY, "D2", "1 dn").turn().go(ADAM, "activate D3", "passage Bobby")
    assert ("move" in t.go(BOBBY, answer).verbs(ADAM)) == (answer == "allow")
    if answer == "allow":
        t.go(ADAM, "move 1 cruiser")
        assert (diplomat.place, t.verbs(ADAM)) == ("D3", ["done"])


def test_a_defending_general_gives_plus_one_and_bombardment_minus_four(t):
    t.leader(BOBBY, "general", "Saudor")
    t.dice(8, 1, 7).invade("1 dn, 1 carrier, 1 gf", "1 gf")
    assert "dreadnought (9+) 8. 0 hits." in t.told()
    assert t.fleet(ADAM, "E3") == "1 dreadnought and 1 carrier"


def test_clarification_1_two_generals_re_roll_four_dice(t):
    t.leader(ADAM, "general", "E3", "carrier")
    t.leader(ADAM, "general", "E3", "carrier")
    t.dice(*[1] * 5, *[8] * 4, *[1] * 4).invade("1 carrier, 5 gf", "4 gf")
    assert "2 Generals: 1 → 8, 1 → 8, 1 → 8, 1 → 8. 4 hits." in t.told()


def test_clarification_2_a_general_leaves_the_defenders_hits_alone(t):
    t.leader(ADAM, "general", "E3", "carrier")
    t.dice(8, 8, 8).invade("1 carrier, 2 gf", "1 gf")
    assert ("→" in t.told(), t.on("Saudor")) == (False, "1 ground force")


def test_clarification_3_a_general_re_rolls_the_same_die_twice(t):
    t.leader(ADAM, "general", "E3", "carrier")
    t.dice(1, 2, 8, 1).invade("1 carrier, 1 gf", "1 gf")
    assert "1 General: 1 → 2, 2 → 8. 1 hit." in t.told()


def test_an_agent_silences_pds_and_takes_over_what_pieces_allow(t):
    t.leader(ADAM, "agent", "E3", "carrier")
    t.do(BOBBY, "doctrine auto pds never")
    t.hold(ADAM, "Jord, Abyz", "2 pds").hold(ADAM, "Fria", "1 pds").dice(8, 1).invade(
        "1 carrier, 1 gf", "1 gf, 2 pds, 1 dock"
    )
    assert t.on("Saudor") == "1 ground force, 1 PDS and 1 space dock"


def test_an_agent_can_be_sacrificed_as_a_sabotage(t):
    agent = t.leader(BOBBY, "agent", "Moll Primus")
    t.deal(ADAM, "Rise of a Messiah").turn().do(ADAM, "play Rise")
    t.react(BOBBY, "sacrifice")
    assert (fate(agent), t.on("Jord")) == ("dead", "nothing")


@pytest.mark.parametrize(("roll", "end"), [(5, "dead"), (6, "Moll Primus"), (8, "Moll Primus"), (9, "held by 0")])
def test_a_leader_whose_ship_dies_in_battle(t, roll, end):
    leader = t.leader(BOBBY, "general", "D3", "carrier")
    t.dice(7, 1, roll).attack("1 cruiser", "1 carrier")
    assert fate(leader) == end


def test_a_leader_whose_ship_dies_outside_a_battle_is_killed(t):
    leader = t.leader(BOBBY, "general", "D1", "cruiser")
    t.ships(BOBBY, "D1", "1 cruiser").play("Lucky Shot", "cruiser")
    assert fate(leader) == "dead"


@pytest.mark.parametrize(("roll", "end"), [(5, "held by 0"), (6, "Moll Primus"), (9, "Moll Primus"), (10, "dead")])
def test_a_leader_whose_planet_is_invaded(t, roll, end):
    leader = t.leader(BOBBY, "admiral", "Saudor")
    t.dice(roll).invade("1 carrier, 1 gf", "")
    assert fate(leader) == end


def test_a_leader_whose_planet_is_lost_otherwise_escapes_to_any_unblockaded_planet(t):
    leader = t.leader(BOBBY, "admiral", "Saudor")
    t.hold(BOBBY, "Saudor, Quann, Thibah").ships(CHXTHOR, "G4", "1 cruiser").play("Local Unrest", "Saudor")
    assert "not a choice" in t.refused(BOBBY, "shelter Moll Primus")
    t.go(BOBBY, "shelter Thibah")
    assert fate(leader) == "Thibah"


def test_a_leader_whose_invasion_fails_is_captured(t):
    leader = t.leader(ADAM, "admiral", "E3", "carrier")
    t.dice(1, 8).invade("1 carrier, 1 gf", "1 gf")
    assert fate(leader) == "held by 1"


@pytest.mark.parametrize(("roll", "end"), [(8, "held by 1"), (9, "Jord")])
def test_taking_a_captors_planet_finds_a_captive_on_nine(t, roll, end):
    leader = t.leader(ADAM, "admiral", captor=BOBBY)
    t.do(ADAM, "doctrine auto")
    t.dice(roll).invade("1 carrier, 1 gf", "")
    assert fate(leader) == end


def test_a_captors_last_planet_yields_every_captive(t):
    mine, theirs = t.leader(ADAM, "admiral", captor=BOBBY), t.leader(CHXTHOR, "agent", captor=BOBBY)
    t.invade("1 carrier, 1 gf", "", planet="Moll Primus").finish()
    assert (fate(mine), fate(theirs)) == ("Jord", "held by 0")


@pytest.mark.parametrize(
    ("order", "end"),
    [
        ("deploy", "held by 1"),
        ("execute Admiral", "dead"),
        ("release Admiral to Adam", "Jord"),
        ("release Admiral to Ch'xthor", "held by 2"),
    ],
)
def test_in_the_status_phase_a_captor_keeps_executes_or_hands_on(t, order, end):
    leader = t.leader(ADAM, "admiral", captor=BOBBY)
    t.run(Redeploy(seat=BOBBY, gain=2)).go(BOBBY, order)
    assert fate(leader) == end


def test_an_admiral_can_board_a_fleet_that_stays_at_home(t):
    admiral = t.leader(ADAM, "admiral", "Jord")
    t.ships(ADAM, "D1", "1 dn").turn().go(ADAM, "activate D1", "load Admiral")
    assert (admiral.place, admiral.ship) == ("D1", "dreadnought")
