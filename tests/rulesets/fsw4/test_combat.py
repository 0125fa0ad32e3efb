import pytest

from rulesets.fsw4.pieces import Leader, Power
from rulesets.fsw4.rules.scoring import holdings
from rulesets.kernel import Pace
from tests.support.fsw4 import ALIENS, GOTHS, IMPERIALS, SOVIETS, new_game, position
from tests.support.games import ADAM, BOBBY, CHXTHOR


def clash(attackers, defenders, **settings):
    """The Imperials attack from D6 into the Goths at D5."""
    table = position(**settings).put(IMPERIALS, "D6", **attackers).put(GOTHS, "D5", **defenders)
    return table.turn(IMPERIALS).order("move D6 all to D5")


def first_round(table, *faces):
    table.dice(*faces).order("fight", "roll")
    table.do(ADAM, "roll")
    return table


def test_rule_5_results_are_sorted_not_die_sizes_and_the_defender_wins_draws():
    table = first_round(clash({"Battleship": 1, "Frigate": 3}, {"Destroyer": 3}, asked=True), 1, 4, 3, 3, 3)
    assert "4 (d4), 3 (d4), 1 (d12) against 3 (d6), 3 (d6)" in table.told()
    table.order("usual")
    assert (table.at("D5", IMPERIALS), table.at("D5", GOTHS)) == ({"Battleship": 1, "Frigate": 2}, {"Destroyer": 2})


def test_three_dice_against_one_kill_one_unit_and_dice_are_recounted_each_round():
    table = clash({"Frigate": 3}, {"Cruiser": 1}).dice(1, 1, 1, 8, 1, 1, 8, 4, 3).order("fight")
    assert (table.at("D5"), table.game.chance.faces) == ({"Frigate": 1}, [])


def test_the_owner_picks_the_dice():
    table = clash({"Battleship": 1, "Frigate": 3}, {"Destroyer": 3}, asked=True).dice(4, 1).order("fight")
    assert "At most 3" in table.no("dice 3 frigates, 1 battleship")
    table.order("dice 1 frigate")
    table.do(ADAM, "dice 1 destroyer")
    assert "4 (d4) against 1 (d6)" in table.told()


@pytest.mark.parametrize(
    ("options", "survivors"), [("", {"Battleship": 3}), ("rolled_casualties", {"Battleship": 2, "Frigate": 1})]
)
def test_any_unit_may_be_the_casualty_unless_only_rollers_die(options, survivors):
    table = clash({"Battleship": 3, "Frigate": 1}, {"Cruiser": 1}, options=options)
    assert table.dice(1, 1, 1, 8, 12, 1, 1, 1).order("fight").at("D5") == survivors


def test_casualties_are_each_combatants_choice():
    table = first_round(
        clash({"Battleship": 1, "Frigate": 2}, {"Cruiser": 1, "Frigate": 1}, asked=True), 12, 1, 1, 8, 4
    )
    assert "exactly 1" in table.no("lose battleship, frigate")
    table.refused(ADAM, "lose frigate")
    table.order("lose battleship")
    table.do(ADAM, "lose cruiser")
    assert table.at("D5") == {"Frigate": 3}


def test_nobody_retreats_before_the_first_round_and_each_attacker_returns_to_its_own_origin():
    table = clash({"Frigate": 2}, {"Cruiser": 2}, asked=True).put(IMPERIALS, "C5", Cruiser=1)
    table.put(IMPERIALS, "Sol", Reaper=1).order("move C5 all to D5").dice(1, 1, 1, 8).order("fight")
    table.no("retreat")
    table.order("roll").refused(ADAM, "retreat to D4")
    table.do(ADAM, "dice 1 cruiser")
    table.order("usual").refused(ADAM, "retreat to D4")
    table.order("retreat")
    assert [table.at(area) for area in ("D6", "C5", "D5")] == [{"Frigate": 1}, {"Cruiser": 1}, {"Cruiser": 2}]
    assert table.verbs(BOBBY) == ["end"]


@pytest.mark.parametrize(("options", "refuge"), [("", "D4"), ("retreat_anywhere", "A1")])
def test_a_defender_retreats_to_an_adjacent_area_free_of_enemies_or_by_option_anywhere(options, refuge):
    table = clash({"Cruiser": 3}, {"Frigate": 3}, asked=True, options=options).put(SOVIETS, "C4", Frigate=1)
    first_round(table, 8, 8, 8, 1, 1).order("roll")
    table.refused(ADAM, "retreat to C4")
    if not options:
        table.refused(ADAM, "retreat to A1")
    table.do(ADAM, f"retreat to {refuge}")
    assert (table.at(refuge), table.at("D5")) == ({"Frigate": 1}, {"Cruiser": 3})
    assert "move" in table.order("end").turn(GOTHS).verbs(ADAM)


def test_with_nowhere_to_retreat_a_defender_fights_on():
    table = position(asked=True).put(IMPERIALS, "D6", Cruiser=4).put(GOTHS, "D7", Frigate=4)
    table.put(SOVIETS, "C6", Frigate=1).put(SOVIETS, "E6", Frigate=1).turn(IMPERIALS).order("move D6 3 cruisers to D7")
    assert first_round(table, 8, 8, 8, 1, 1).order("roll").verbs(ADAM) == ["roll", "dice", "auto"]


def test_fighters_fight_and_die_if_the_rest_retreat_without_a_carrier():
    table = first_round(clash({"Cruiser": 1, "Fighter": 2, "Frigate": 1}, {"Battleship": 2}, asked=True), 8, 1, 1, 7, 1)
    assert "1 (d4), 1 (d4)" in table.told()
    table.order("lose cruiser", "retreat")
    assert table.at("D6") == {"Frigate": 1}
    assert "abandoning 2 Fighters" in table.told()


def test_lose_the_cheapest_values_a_loaded_carrier_at_ten_and_it_fights_as_a_d8():
    table = clash({"Loaded_Carrier": 1, "Battleship": 1}, {"Frigate": 1}).dice(1, 1, 4, 8, 1).order("fight")
    assert table.at("D5") == {"Loaded_Carrier": 1}
    assert "8 (d8) against" in table.told()


def test_rule_8_a_fortress_in_a_carrier_does_not_defend_and_dies_with_it():
    table = clash({"Cruiser": 1}, {"Loaded_Carrier": 1}).dice(8, 7).order("fight")
    assert table.game.board.in_play(GOTHS) == {}


def test_a_doctrine_keeps_the_carriers_that_fighters_need():
    table = clash({"Cruiser": 2, "Fighter": 2, "Frigate": 1}, {"Battleship": 2})
    table.doctrine(IMPERIALS, lose=["Cruiser"], retreat=101).dice(1, 1, 1, 12, 12).order("fight")
    assert table.at("D6") == {"Cruiser": 1, "Fighter": 1, "Frigate": 1}


def test_allies_defend_together_with_two_dice_and_the_largest_contingent_chooses():
    table = position(4, asked=True).put(IMPERIALS, "D6", Cruiser=3).put(SOVIETS, "D6", Cruiser=3)
    table.put(ALIENS, "D5", Serpent=1).put(GOTHS, "D5", Frigate=2).turn(IMPERIALS)
    table.order("move D6 all to D5").dice(8, 8, 8, 1, 1).order("fight", "roll")
    table.do(CHXTHOR, "roll", "lose aliens serpent, goths frigate")
    assert (table.at("D5"), table.at("D6")) == ({"Cruiser": 3, "Frigate": 1}, {"Cruiser": 3})


def test_rule_4b_bombardment_is_combat_in_which_ships_die_and_never_captures():
    table = position().put(IMPERIALS, "D5", Cruiser=2).put(GOTHS, "Wezen", Reaper=1).turn(IMPERIALS)
    table.order("bombard all at Wezen").dice(1, 1, 4, 8, 1).order("fight")
    assert (table.at("D5"), table.at("Wezen"), holdings(table.game, 1)[0]) == ({"Cruiser": 1}, {}, 18)
    assert table.verbs(BOBBY) == ["end"]


def test_the_attacker_may_cease_fire_after_any_round_and_a_lone_fortress_defends():
    table = position(asked=True).put(IMPERIALS, "D5", Cruiser=2).put(GOTHS, "Wezen", Fortress=1).turn(IMPERIALS)
    table.order("bombard all at Wezen").dice(8, 8, 20).order("fight", "roll", "stop")
    assert (table.at("D5"), table.at("Wezen")) == ({"Cruiser": 1}, {"Fortress": 1})


def beachhead(**settings):
    table = position(**settings).put(IMPERIALS, "D6", Battleship=3).put(IMPERIALS, "Sol", Reaper=2)
    return table.put(IMPERIALS, "Dux", Garganaught=1).put(GOTHS, "Rex", Fortress=1, Reaper=1).turn(IMPERIALS)


def test_a_landing_from_several_systems_is_one_assault_without_the_ships_and_destroys_a_fortress_in_one_hit():
    table = beachhead().order("convey Sol all to Rex", "convey Dux all to Rex").dice(8, 4, 1, 7, 3).order("fight")
    assert (table.at("Rex"), table.at("Sol")) == ({"Reaper": 2, "Garganaught": 1}, {})


def test_landing_troops_may_go_back_but_a_garrison_never_retreats():
    table = beachhead(asked=True).put(GOTHS, "Rex", Reaper=2).order("convey Sol all to Rex", "convey Dux all to Rex")
    first_round(table, 8, 1, 1, 7, 1, 1, 1, 20).order("usual")
    table.do(ADAM, "usual")
    assert table.order("roll").verbs(ADAM) == ["roll", "dice", "auto"]
    table.do(ADAM, "dice fortress")
    table.order("usual", "retreat")
    assert table.at("Dux") == {"Garganaught": 1}


@pytest.mark.parametrize(
    ("unit", "shown"),
    [
        ("Frigate", "2 (d4: 1 +1 tactical)"),
        ("Destroyer", "3 (d6: 1 +2 tactical)"),
        ("Cruiser", "4 (d8: 1 +3 tactical)"),
        ("Battlecruiser", "4 (d10: 1 +3 tactical)"),
        ("Battleship", "5 (d12: 1 +4 tactical)"),
    ],
)
def test_tactical_bonuses(unit, shown):
    assert (
        f"{shown} against {shown}"
        in clash({unit: 1}, {unit: 1}, options="tactical=both").dice(1, 1).order("fight").told()
    )


@pytest.mark.parametrize(
    ("options", "faces", "shown"),
    [
        ("tactical=attack", (8, 8), "11 (d8: 8 +3 tactical) against 8 (d8)"),
        ("tactical=defence", (8, 8), "8 (d8) against 11 (d8: 8 +3 tactical)"),
        ("psychic=attack", (2, 7, 5), "7 (d8: 2/7 psychic) against 5 (d8)"),
        ("psychic=defence", (5, 7, 2), "5 (d8) against 7 (d8: 7/2 psychic)"),
        ("psychic=attack tactical=attack", (2, 7, 5), "10 (d8: 2/7 psychic +3 tactical) against 5 (d8)"),
    ],
)
def test_each_bonus_goes_to_its_own_side_and_the_reroll_comes_before_the_addition(options, faces, shown):
    assert shown in clash({"Cruiser": 1}, {"Cruiser": 1}, options=options).dice(*faces).order("fight").told()


def test_an_attack_that_cannot_beat_a_fortress_is_allowed_with_a_warning_and_retreats_by_itself():
    table = position(options="tactical=defence").put(IMPERIALS, "D5", Destroyer=3).put(GOTHS, "Wezen", Fortress=1)
    table.turn(IMPERIALS).order("bombard all at Wezen").dice(6, 6, 6, 1)
    assert "No roll of yours can beat the Fortress" in table.warned(BOBBY, "fight")
    assert "6 (d20: 1 +5 tactical)" in table.told()
    assert table.at("D5") == {"Destroyer": 2}


def test_leaders_are_off_by_default_and_chosen_at_deployment():
    table = new_game(options="leaders")
    table.do(ADAM, "back Mystical")
    table.do(BOBBY, "leader imperials psychic attack at D6")
    table.time_out_until(lambda: table.game.round)
    assert (len(table.game.board.leaders), table.game.board.leaders[IMPERIALS]) == (6, ("D6", "psychic attack"))
    table = new_game()
    table.time_out_until(lambda: table.game.round)
    assert table.game.board.leaders == {}


def led(power, **settings):
    table = position(**settings).put(IMPERIALS, "D6", Cruiser=2).put(GOTHS, "D5", Cruiser=1)
    table.game.board.leaders[IMPERIALS] = Leader("D6", power)
    return table.turn(IMPERIALS)


def test_a_leader_helps_only_the_force_it_is_with_and_does_not_stack_with_the_same_bonus():
    assert (
        "8 (d8) against" in led(Power.TACTICAL_ATTACK).order("move D6 cruiser to D5").dice(8, 1).order("fight").told()
    )
    table = led(Power.TACTICAL_ATTACK, options="tactical=attack").order("move D6 cruiser, leader to D5")
    assert "11 (d8: 8 +3 tactical) against" in table.dice(8, 1).order("fight").told()


def test_a_leader_moves_only_with_units_follows_the_last_and_dies_with_the_last():
    table = led(Power.PSYCHIC_DEFENCE)
    assert "only with units" in table.no("move D6 leader to D7")
    table.order("move D6 2 cruisers to C5", "end")
    assert table.game.board.leaders[IMPERIALS].place == "C5"
    table.put(GOTHS, "D5", Battleship=1).turn(GOTHS).order("move D5 all to C5").dice(12, 8, 1, 2, 1, 1).order("fight")
    assert "2 (d8: 1/2 psychic)" in table.told()
    assert table.game.board.leaders == {}


@pytest.mark.parametrize("pace", Pace)
def test_at_any_pace_a_player_who_has_not_chosen_is_asked(pace):
    table = new_game(pace=pace)
    table.time_out_until(lambda: table.game.round)
    table.put(IMPERIALS, "D5", Cruiser=3).put(GOTHS, "D4", Frigate=2, Cruiser=2).turn(IMPERIALS)
    assert table.order("move D5 all to D4", "fight").prompt.title.startswith("roll")


def test_a_doctrine_sets_dice_casualty_order_and_retreat_in_private():
    table = clash({"Battleship": 3}, {"Cruiser": 2, "Frigate": 2}, asked=True).doctrine(IMPERIALS)
    table.do(ADAM, "doctrine goths auto retreat 50 dice 1 lose cruiser")
    assert "doctrine" not in table.told().casefold() + repr(table.match.view(BOBBY).board).casefold()
    table.dice(12, 12, 12, 1).order("fight")
    assert "against 1 (d8)\n• Goths lose 1 Cruiser\nThe Goths retreat" in table.told()


@pytest.mark.parametrize(("ships", "asked"), [({"Cruiser": 2}, False), ({"Cruiser": 1, "Loaded_Carrier": 1}, True)])
def test_a_doctrine_can_ask_only_when_a_fortress_is_at_risk(ships, asked):
    table = clash({"Battleship": 3}, ships).doctrine(GOTHS, mode="guard").order("fight")
    assert (table.waiting == [ADAM] and table.prompt.title.startswith("roll")) == asked


def test_a_live_player_can_leave_the_rest_of_a_battle_to_doctrine():
    table = clash({"Battleship": 3, "Frigate": 3}, {"Cruiser": 2, "Frigate": 2}, asked=True).order("fight", "auto")
    table.do(ADAM, "auto")
    assert table.prompt.title == "give orders for the Imperials"


def test_a_dead_leader_gives_no_more_bonus_to_allies():
    table = clash({"Battleship": 1}, {"Frigate": 1}).put(ALIENS, "D5", Serpent=1)
    table.game.board.leaders[GOTHS] = Leader("D5", Power.TACTICAL_DEFENCE)
    assert "units.\n🎲 12 (d12) against 1 (d12)" in table.dice(12, 1, 1, 12, 1).order("fight").told()


def test_a_lone_die_that_must_meet_the_fortress_retreats_by_itself():
    table = position(options="tactical=defence").put(IMPERIALS, "D5", Frigate=3)
    table.put(GOTHS, "Wezen", Fortress=1, Reaper=1).turn(IMPERIALS).dice(1, 1, 1, 1, 1)
    assert table.order("bombard all at Wezen", "fight").at("D5") == {"Frigate": 1}


def test_an_absent_player_holds_up_a_battle_once():
    table = clash({"Battleship": 3, "Frigate": 3}, {"Cruiser": 3, "Frigate": 3}, asked=True).order("fight", "auto")
    table.time_out()
    assert table.prompt.title == "give orders for the Imperials"


def test_a_casualty_order_can_be_cleared():
    table = clash({"Frigate": 1}, {"Frigate": 1}).order("doctrine lose cruiser")
    assert "lose the cheapest first" in table.do(BOBBY, "doctrine lose cheapest")


def test_no_home_system_is_bombarded_before_its_owners_first_turn():
    def siege(round):
        table = position(round=round).put(IMPERIALS, "Sol", Fortress=1).put(IMPERIALS, "Wezen", Reaper=1)
        return table.put(ALIENS, "D7", Serpent=8).put(ALIENS, "C5", Serpent=1).put(GOTHS, "E6", Cruiser=1)

    table = siege(1).turn(ALIENS)
    assert "first turn" in table.no("bombard D7 all at Sol")
    assert table.order("bombard C5 all at Wezen").game.drafts[table.player]
    table = position(round=1).put(IMPERIALS, "Sol", Fortress=1).put(ALIENS, "D7", Serpent=8).turn(ALIENS)
    assert "first turn" in table.no("bombard D7 all at Sol")
    for round, faction, area in ((1, GOTHS, "E6"), (2, ALIENS, "D7")):
        assert "Bombardment at Sol" in siege(round).turn(faction).order(f"bombard {area} all at Sol").asked(0)
