from tests.support.games import ADAM, BOBBY


def test_the_winner_takes_the_planet_exhausted_and_its_dock_is_destroyed(t):
    t.dice(8, 1, 7).invade("1 carrier, 2 gf", "1 gf, 1 dock")
    assert (t.owner("Saudor"), t.on("Saudor"), t.exhausted()) == (ADAM, "2 ground forces", {"Saudor"})


def test_if_both_sides_die_the_defender_keeps_everything(t):
    t.dice(1, 1, 8, 8).invade("1 carrier, 1 gf, 1 pds", "1 gf, 1 dock")
    assert (t.owner("Saudor"), t.on("Saudor"), t.fleet(ADAM, "E3")) == (BOBBY, "1 space dock", "1 carrier")


def test_a_planet_with_no_ground_force_is_simply_taken(t):
    assert t.invade("1 carrier, 1 gf", "1 dock").owner("Saudor") == ADAM


def test_invading_a_partner_is_warned_of_and_ends_the_agreement(t):
    t.agree(ADAM, BOBBY).ships(ADAM, "E3", "1 carrier, 1 gf").hold(BOBBY, "Saudor").turn().go(ADAM, "activate E3")
    assert "ends your trade agreement" in t.warned(ADAM, "land all")
    assert t.go(ADAM, "done").game.agreements == []


def test_dreadnoughts_bombard_the_planet_being_invaded(t):
    t.dice(5, 4, 8, 1).invade("2 dn, 1 carrier, 1 gf", "2 gf")
    assert "bombards Saudor: dreadnought (5+) 5 4. 1 hit." in t.told()
    assert t.owner("Saudor") == ADAM


def test_pds_stop_dreadnoughts_bombarding_and_shoot_at_the_landing(t):
    t.silent_guns(BOBBY).dice(6, 5, 1, 8).invade("1 dn, 1 carrier, 2 gf", "1 gf, 2 pds")
    assert "bombards" not in t.told()
    assert (t.owner("Saudor"), t.fleet(ADAM, "E3")) == (BOBBY, "1 dreadnought and 1 carrier")


def test_a_war_sun_bombards_past_pds_with_no_invasion_and_takes_nothing(t):
    t.silent_guns(BOBBY).dice(3, 3, 2).invade("1 war sun", "2 gf, 1 pds", "bombard Saudor 1 war sun", "done")
    assert (t.owner("Saudor"), t.on("Saudor")) == (BOBBY, "1 PDS")


def test_planets_are_fought_over_in_the_order_given(t):
    t.hold(BOBBY, "Abyz", "1 gf").dice(8, 1, 1, 8)
    t.invade("1 carrier, 2 gf", "1 gf", "land Fria 1 gf", "land Abyz 1 gf", "done", planet="Fria")
    assert (t.owner("Fria"), t.owner("Abyz")) == (ADAM, BOBBY)


def test_graviton_negator_bombards_past_pds_and_lands_fighters_that_cannot_take_the_planet(t):
    t.silent_guns(BOBBY).tech(ADAM, "Graviton Negator").dice(1, 6, 9, 1)
    t.invade("1 dn, 1 carrier, 1 gf, 1 fighter", "1 gf, 1 pds")
    assert (t.owner("Saudor"), t.on("Saudor")) == (BOBBY, "1 PDS")
    assert t.fleet(ADAM, "E3") == "1 dreadnought, 1 carrier and 1 fighter"


def test_magen_defense_grid_helps_ground_forces_beside_a_pds(t):
    t.silent_guns(BOBBY).tech(BOBBY, "Magen Defense Grid").dice(4, 1, 7).invade("1 carrier, 1 gf", "1 gf, 1 pds")
    assert "ground force (7+) 7. 1 hit." in t.told()


def test_dacxive_animators_raise_the_dead_of_both_sides_on_six(t):
    t.tech(ADAM, "Dacxive Animators").dice(8, 8, 8, 1, 6, 5, 10).invade("1 carrier, 2 gf", "2 gf")
    assert t.on("Saudor") == "3 ground forces"


def test_gen_synthesis_gives_plus_one_and_returns_the_dead_home_on_five(t):
    t.tech(ADAM, "Gen Synthesis").dice(7, 7, 1, 8, 8, 5, 4).invade("1 carrier, 3 gf", "2 gf")
    assert (t.on("Saudor"), t.on("Jord")) == ("1 ground force", "1 ground force")


def test_the_x_89_bacterial_weapon_kills_the_garrison_and_costs_the_hand(t):
    t.tech(ADAM, "X-89 Bacterial Weapon").deal(ADAM, "Veto", "Thugs")
    t.invade("1 dn, 1 carrier, 1 gf", "9 gf", "land all", "anyway bacteria Saudor", "done").calm()
    assert (t.owner("Saudor"), t.held()[ADAM]) == (ADAM, 0)


def test_a_player_with_no_planet_and_no_unit_is_out(t):
    t.deal(BOBBY, "Veto").agree(BOBBY, 2, (1, 1)).invade("1 carrier, 1 gf", "", planet="Moll Primus").calm()
    assert (t.bobby.eliminated, t.held()[BOBBY], t.game.agreements, BOBBY in t.game.order()) == (True, 0, [], False)
