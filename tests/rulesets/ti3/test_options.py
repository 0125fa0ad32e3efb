"""The printed game, and its options: each switch against the rule that it brings back or adds."""

from collections import Counter
from random import Random

import pytest

from rulesets.kernel import Pace, Refusal
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import commands
from rulesets.kernel.testing import ScriptedGame
from rulesets.ti3 import RULESET
from rulesets.ti3.options import HOUSE_RULES, Ti3Options
from rulesets.ti3.phases.claims import Claims
from rulesets.ti3.phases.status import StatusPhase, Upkeep
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.ti3 import Galaxy

SLATE = ("Code of Honor", "Free Trade", "Imperial Academy")


def begun(options, players=4, seed=0):
    table = ScriptedGame.start(RULESET, players, options=f"galaxy=quick {options}", seed=seed)
    table.time_out_until(lambda: table.game.round)
    return table


def test_house_rules_off_turns_every_switch_off_unless_it_is_named():
    assert all(getattr(Ti3Options(), switch) for switch in HOUSE_RULES)
    for typed in ("house_rules=off leaders=on", "leaders=on house_rules=off"):
        options = Ti3Options().changed(typed)
        assert [switch for switch in HOUSE_RULES if getattr(options, switch)] == ["leaders"]
    assert Ti3Options().changed("house_rules=off").changed("house_rules=on") == Ti3Options()


def test_the_lobby_lists_a_minor_option_only_once_it_is_set():
    assert len(Ti3Options().described()) == len(Ti3Options().changed("house_rules=off").described()) == 6
    assert Ti3Options().changed("house_rules=off leaders").described()[6:] == ["Leaders: on"]


def test_the_printed_game_deals_each_a_different_secret_and_has_no_leaders():
    table = begun("house_rules=off", 6)
    assert len(set(table.game.secrets.values())) == 6
    assert not any(secret in table.told() for secret in table.game.secrets.values())
    assert not any(player.leaders for player in table.game.players)


def test_printed_imperial_reveals_gives_two_points_and_has_no_look():
    t = Galaxy(options="house_imperial=off").primary("Imperial").calm()
    assert (t.adam.points, len(t.game.objectives), t.idle) == (2, 1, True)
    assert len(t.cards("").run(StatusPhase()).game.objectives) == 1


def test_printed_imperium_rex_ends_the_game_before_imperial_scores():
    t = Galaxy(options="house_imperial=off")
    t.game.stage_one.cards, t.game.stage_two.cards, t.bobby.points = [], ["Imperium Rex", "Ten Planets"], 1
    assert t.primary("Imperial").game.winners == [BOBBY]


def test_printed_diplomacy_annexes_nothing_even_for_the_xxcha():
    t = Galaxy(options="annexing=off").race(BOBBY, "Xxcha").primary("Diplomacy")
    assert t.verbs(ADAM) == ["peace"]
    assert t.go(ADAM, "peace Ch'xthor").calm().verbs(BOBBY) == ["peace", "decline"]


def political(options):
    t = Galaxy(options=options).hold(BOBBY, "Mecatol Rex").stack(*SLATE, "Trade War")
    t.game.action_deck.cards.sort(key=lambda name: name != "Local Unrest")
    return t.primary("Political").go(ADAM, "allot")


def test_the_printed_council_votes_on_one_agenda_with_full_influence_and_then_looks_at_three():
    t = political("house_rules=off").go(BOBBY, "for").go(CHXTHOR, "against").go(ADAM, "against")
    assert "for 7; against 3" in t.calm().told()
    assert t.game.looking[ADAM] == [*SLATE[1:], "Trade War"]
    deck = t.go(ADAM, "top Trade War").game.political_deck.cards
    assert (deck[0], deck[-2:]) == ("Trade War", list(SLATE[1:]))


def test_without_vote_tokens_each_of_three_agendas_is_drawn_in_turn_and_gets_full_votes():
    t = political("vote_tokens=off").calm()
    assert "Free Trade" not in t.told()
    for _ in SLATE:
        t.go(BOBBY, "for").go(CHXTHOR, "against").go(ADAM, "against")
    assert t.calm().told().count("for 7; against 3") == 3


def test_one_agenda_with_vote_tokens():
    t = political("three_agendas=off").calm()
    assert (t.game.council.agenda, t.game.council.slate, t.verbs(BOBBY)) == (SLATE[0], [], ["bid"])


def test_printed_determine_policy_comes_before_the_draw_and_leaves_the_top_card():
    t = Galaxy(options="house_rules=off").law("Trade War").deal(BOBBY, "Determine Policy").stack(*SLATE)
    t.primary("Political").go(ADAM, "allot").react(BOBBY, "play Determine Policy").go(BOBBY, "choose Trade War").calm()
    assert (t.game.council.agenda, t.game.political_deck.cards[0]) == ("Trade War", SLATE[0])


def test_without_homeworlds_a_lost_home_blocks_objectives_but_not_imperial():
    t = Galaxy(options="homeworlds=off").hold(BOBBY, "Jord").hold(ADAM, "Abyz")
    t.game.objectives = ["Six Trade Goods"]
    t.goods(6)
    assert ADAM not in t.run(Claims()).waiting
    assert t.primary("Imperial").adam.points == 1


def test_without_clarification_3_a_general_re_rolls_a_die_once():
    t = Galaxy(options="same_die=off")
    t.leader(ADAM, "general", "E3", "carrier")
    t.dice(1, 1, 8).invade("1 carrier, 1 gf", "1 gf").finish()
    assert t.owner("Saudor") == BOBBY


@pytest.mark.parametrize(("side", "barred", "allowed"), [("for", "D4", "E3"), ("against", "E3", "D4")])
def test_without_clarification_6_imperial_peace_covers_neutral_planets(side, barred, allowed):
    t = Galaxy(options="peaceful_landings=off").resolve("Imperial Peace", side)
    assert t.ships(ADAM, barred, "1 carrier, 1 gf").turn().go(ADAM, f"activate {barred}").idle
    assert "land" in t.ships(ADAM, allowed, "1 carrier, 1 gf").turn().go(ADAM, f"activate {allowed}").verbs(ADAM)


def test_without_clarification_8_a_die_is_re_rolled_before_the_next_kind_of_ship_rolls():
    t = Galaxy(options="late_rerolls=off").race(ADAM, "Jol-Nar").dice(1, 1).attack("1 dn, 1 cruiser", "1 carrier")
    assert len(t.game.dice[ADAM]) == 1
    t.time_out()
    assert t.refused(ADAM, "reroll dreadnought miss")
    t.do(ADAM, "reroll cruiser miss")


@pytest.mark.parametrize(("options", "first"), [("", ADAM), ("early_cards=off", BOBBY)])
def test_without_clarification_11_core_stability_counts_refreshed_influence(options, first):
    t = Galaxy(options=options).law("Core Stability").hold(BOBBY, "Mecatol Rex", exhausted=True)
    t.game.action_deck.cards[:3] = ["Veto", "Thugs", "Plague"]
    assert t.run(Upkeep()).waiting == [first]


def test_points_sets_the_target():
    t = Galaxy(options="points=6")
    t.adam.points = 5
    assert t.primary("Imperial").game.winners == [ADAM]
    with pytest.raises(Refusal):
        Ti3Options().changed("points=99")


def test_the_long_war_is_to_fourteen_with_eight_and_five_objectives():
    game = begun("long_war").game
    assert (game.options.points, len(game.stage_one.cards), len(game.stage_two.cards)) == (14, 8, 6)
    assert Ti3Options().changed("points=12 long_war").points == 12
    assert Ti3Options().changed("long_war").changed("long_war=off") == Ti3Options()


def test_with_no_imperium_rex_the_game_ends_in_the_round_of_the_last_objective():
    t = Galaxy(options="long_war no_rex")
    assert len(t.game.stage_two.cards) == 5
    t.game.stage_one.cards, t.game.stage_two.cards = [], ["Ten Planets"]
    assert t.run(StatusPhase()).finish().game.over


@pytest.mark.parametrize(("options", "least", "most"), [("", 7, 10), ("long_war no_rex", 9, 14)])
def test_the_age_of_empire_lays_out_a_row_that_ends_with_imperium_rex(options, least, most):
    for seed in range(3):
        game = begun(f"age_of_empire {options}", seed=seed).game
        assert least <= len(game.objectives) <= most
        assert (game.objectives[-1], game.stage_one.cards, game.stage_two.cards) == ("Imperium Rex", [], [])


def empire(options="", number=1):
    t = Galaxy(options=f"age_of_empire {options}")
    t.game.objectives = ["Six Trade Goods", "Ten Resources", "Four Colours", "Twelve Trade Goods", "Imperium Rex"]
    t.game.round = number
    return t


def test_in_the_age_of_empire_stage_two_opens_in_round_four():
    for number, allowed in ((3, False), (4, True)):
        t = empire(number=number)
        t.goods(12)
        assert ("Twelve Trade Goods" in t.run(Claims()).asked(ADAM)) == allowed


def test_the_age_of_empire_lasts_a_round_for_each_card():
    for number, over in ((4, False), (5, True)):
        t = empire(number=number).run(StatusPhase())
        t.time_out_until(lambda t=t, number=number: t.game.over or t.game.round > number)
        assert (t.game.over, len(t.game.objectives)) == (over, 5)


@pytest.mark.parametrize(("options", "points"), [("", 1), ("house_rules=off", 2), ("house_rules=off imperial=star", 1)])
def test_in_the_age_of_empire_imperial_reveals_nothing(options, points):
    t = empire(options).primary("Imperial").calm()
    assert (t.adam.points, len(t.game.objectives), t.idle) == (points, 5, True)


@pytest.mark.parametrize(("planet", "points"), [("Mecatol Rex", 1), ("Abyz", 0)])
def test_the_ancient_throne_gives_a_point_for_mecatol_and_lifts_the_limit_on_claims(planet, points):
    t = empire("imperial=throne").hold(ADAM, planet, exhausted=True).primary("Imperial").go(ADAM, "reign").finish()
    assert t.adam.points == points
    t.goods(12, 12)
    t.run(Claims())
    assert t.refused(BOBBY, "claim Six Trade Goods and Ten Resources")
    t.go(ADAM, "claim Six Trade Goods and Ten Resources").go(BOBBY, "none")
    assert (t.adam.points, t.adam.goods) == (points + 2, 0)


def test_the_ancient_throne_builds_free_and_bars_the_others():
    t = empire("imperial=throne").hold(ADAM, "Jord", "1 dock").hold(BOBBY, "Moll Primus", "1 dock").primary("Imperial")
    t.go(ADAM, "build", "build 1 cruiser").calm()
    assert (t.fleet(ADAM, "D1"), t.pools(ADAM)[0], t.adam.points, t.idle) == ("1 cruiser", 2, 0, True)


def test_the_ancient_throne_without_the_age_of_empire_reveals_an_objective_each_round():
    t = Galaxy(options="imperial=throne").primary("Imperial").go(ADAM, "reign").finish()
    assert (len(t.game.objectives), len(t.run(StatusPhase()).game.objectives)) == (0, 1)


def sabotage():
    return Galaxy(options="sabotage_runs").attack("1 carrier, 4 fighter", "1 war sun")


def test_a_sabotage_run_needs_nine_and_then_ten_and_stops_when_the_war_sun_dies():
    t = sabotage().dice(8, 9, 9, 10, 9, 10).go(ADAM, "run 4").finish()
    assert (t.fleet(ADAM, "D3"), t.fleet(BOBBY, "D3")) == ("1 carrier and 2 fighters", "nothing")


def test_a_sabotage_run_comes_after_the_barrage_and_takes_no_modifier():
    t = Galaxy(options="sabotage_runs").race(ADAM, "N'orr").mark(ADAM, "D4").dice(9, 1)
    t.attack("1 carrier, 4 fighter", "1 war sun, 1 destroyer")
    assert "too high" in t.refused(ADAM, "run 4")
    assert t.dice(8, 8).go(ADAM, "run 2").fleet(ADAM, "D3") == "1 carrier and 1 fighter"


def test_two_war_suns_need_two_groups_and_the_attacker_declares_first():
    t = Galaxy(options="sabotage_runs").attack("1 war sun, 2 fighter", "2 war sun, 1 fighter").go(ADAM, "run 1 and 1")
    t.dice(9, 10, 9, 10).go(BOBBY, "fight")
    assert "War Sun" not in t.fleet(BOBBY, "D3")


def line_of(table):
    return next(line for line in table.shown().splitlines() if line.startswith("map="))


@pytest.mark.parametrize("players", range(3, 7))
def test_a_galaxy_is_exported_as_a_line_that_a_new_game_lays_out_again(players):
    line = line_of(first := begun("", players))
    second = begun(f"galaxy=build {line.upper()}", players, seed=1)
    tiles = [
        {name: system.tile for name, system in table.game.systems.items() if "home" not in system.tile}
        for table in (first, second)
    ]
    assert tiles[0] == tiles[1]
    assert len(line) < 300


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda line: line.rpartition("/")[0], "32 tiles, and that line has 31"),
        (lambda line: line.replace("lodor", "lodr"), "Did you mean lodor"),
        (lambda line: line.replace("lodor", "quann"), "Quann 2 times"),
        (lambda line: line.replace("4p/", ""), "begins with its players"),
        (lambda line: line_of(begun("", 6)), "for 6 players, not 4"),
    ],
)
def test_a_bad_galaxy_line_is_refused_with_the_cause(spoil, cause):
    with pytest.raises(Refusal, match=cause):
        begun(spoil(line_of(begun(""))))


SINGLES = [
    *(f"{switch}=off" for switch in HOUSE_RULES),
    *("long_war", "long_war no_rex", "age_of_empire", "imperial=star", "imperial=throne"),
    *("sabotage_runs", "distant_suns", "points=5"),
]


def mix(seed):
    rng = Random(seed)
    minor = [key for key in Ti3Options.model_fields if Ti3Options.is_minor(key)]
    return " ".join(f"{key}={Ti3Options.settings(key).sample(rng)}" for key in minor)


@pytest.mark.parametrize("smart", [False, True], ids=["random", "smart"])
@pytest.mark.parametrize(
    "options",
    [
        "house_rules=off points=6",
        "points=5 age_of_empire imperial=throne sabotage_runs distant_suns",
        *(pytest.param(options, marks=pytest.mark.thorough) for options in ("house_rules=off", *SINGLES)),
        *(pytest.param(mix(seed), marks=pytest.mark.thorough, id=f"mix {seed}") for seed in range(6)),
    ],
)
def test_games_finish(options, smart):
    rng = Random(options)
    match = ScriptedGame.start(RULESET, rng.choice((3, 4)), options=f"galaxy=quick {options}", pace=Pace.LIVE).match
    played = Counter()
    for command in commands(match, [Computer(rng, smart=smart)] * match.game.seat_count, rng):
        match.apply(command)
        played[command.action] += 1
    assert match.game.over
    assert played["activate"]
