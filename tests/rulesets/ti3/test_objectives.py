import pytest

from rulesets.ti3.content.terms import Pool
from rulesets.ti3.phases.claims import qualifies
from rulesets.ti3.phases.status import StatusPhase
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.ti3 import Galaxy


def planets(number):
    def take(t, short):
        free = [name for name, world in t.game.worlds.items() if world.owner is None]
        t.hold(ADAM, ", ".join(free[: number - short]))

    return take


def named(*names):
    return lambda t, short: t.hold(ADAM, ", ".join(names[short:]))


def techs(**colours):
    def learn(t, short):
        by_colour = (
            [each.name for each in t.game.pack.techs if each.colour == colour][:n] for colour, n in colours.items()
        )
        t.tech(ADAM, *[name for names in by_colour for name in names][short:])

    return learn


def goods(number):
    return lambda t, short: t.goods(number - short)


def throne(units, ships=""):
    return lambda t, short: t.hold(ADAM, "Mecatol Rex", units(short)).ships(ADAM, "D4", ships and ships(short))


def heartland(t, short):
    t.hold(ADAM, "Mecatol Rex, Arnor, Lor, Saudor, Wellon")
    for system in ("D3", "D4", "D5", "C3", "C4", "E3", "E4"):
        t.ships(ADAM, system, "1 fighter" if short and system == "E4" else "1 destroyer")


def gates(t, short):
    for system in ("C1", "C4", "F5", "G3")[short:]:
        t.ships(ADAM, system, "1 destroyer")


def held_mecatol(t, short):
    t.hold(ADAM, "Mecatol Rex").game.worlds["Mecatol Rex"].taken = short


def merciless(t, short):
    t.hold(BOBBY, "Quann", "1 dock" * short).invade("1 carrier, 1 gf", "1 dock")


CONDITIONS = {
    "Five Planets": planets(5),
    "Ten Planets": planets(10),
    "Supremacy": planets(18),
    "Five Technologies": techs(red=3, blue=2),
    "Nine Technologies": techs(red=5, blue=4),
    "One Colour": techs(green=3),
    "Four Colours": techs(red=1, green=1, blue=1, yellow=1),
    "Six Trade Goods": goods(6),
    "Twelve Trade Goods": goods(12),
    # Jord gives 4 resources or 2 influence.
    "Ten Resources": goods(6),
    "Twenty Resources": goods(16),
    "Ten Influence": goods(8),
    "Twenty Influence": goods(18),
    "Hold Mecatol Rex": held_mecatol,
    "Three Specialties": named("Lor", "Quann", "Fria"),
    "Three Docks": lambda t, short: t.hold(ADAM, "Abyz, Fria", "1 dock").hold(ADAM, "Jord", "1 dock" * (not short)),
    "Heart of the Galaxy": heartland,
    "Outweigh Your Neighbours": lambda t, short: t.hold(BOBBY, "Thibah" if short else "Abyz"),
    "Domination": named("Moll Primus", "[0.0.0]"),
    "Conqueror": named("Moll Primus", "Abyz"),
    "Diversified": lambda t, short: techs(red=2, green=2, blue=2)(t.hold(ADAM, "Mecatol Rex", "1 dock"), short),
    "Focused": named("Lor", "Bereg", "Vefut II", "Coorneeq"),
    "Forceful": throne(lambda _: "1 dock", lambda short: f"{4 - short} dn"),
    "Industrial": lambda t, short: t.hold(ADAM, "Mecatol Rex, Abyz, Fria", "1 dock").ships(
        ADAM, "D1", f"{5 - short} dn"
    ),
    "Keeper of Gates": gates,
    "Master of Ships": throne(lambda _: "1 dock", lambda short: f"{8 - short} cruiser, 3 fighter"),
    "Merciless": merciless,
    "Technocrat": named("Lor", "Bereg", "Lirta IV", "Quann", "Fria", "Gral"),
    "Usurper": throne(lambda short: f"1 dock, {6 - short} gf"),
}


def test_every_objective_but_imperium_rex_has_a_condition_here(t):
    assert {*CONDITIONS, "Imperium Rex"} == set(t.game.pack.objective)


@pytest.mark.parametrize("name", CONDITIONS)
@pytest.mark.parametrize("short", [0, 1])
def test_an_objective_is_met_exactly_and_not_one_short(t, name, short):
    CONDITIONS[name](t, short)
    assert qualifies(t.game, ADAM, t.game.pack.objective[name]) == (not short)


def status(t, *objectives):
    t.game.objectives += objectives
    for deck in (t.game.stage_one, t.game.stage_two):
        deck.cards = [name for name in deck.cards if name not in objectives]
    return t.cards("Imperial", "Trade", "Diplomacy").run(StatusPhase())


def test_one_public_objective_a_round_each_once_and_spending_is_paid(t):
    t.goods(12)
    status(t, "Six Trade Goods", "Ten Resources").go(ADAM, "claim Six Trade Goods")
    assert (t.adam.points, t.adam.goods) == (1, 6)
    assert "not a choice" in status(t).refused(ADAM, "claim Six Trade Goods")
    t.go(ADAM, "claim Ten Resources")
    assert (t.adam.points, t.adam.goods, t.exhausted()) == (2, 0, set())


def test_silence_claims_what_is_free_and_never_spends(t):
    t.goods(12, 12)
    planets(5)(t, 0)
    status(t, "Twelve Trade Goods", "Five Planets").time_out()
    assert ([each.points for each in t.game.players], t.goods()) == ([1, 0, 0], [12, 12, 0])


def test_homeworlds_blocks_every_claim(t):
    planets(5)(t, 0)
    t.hold(BOBBY, "Jord")
    status(t, "Five Planets").time_out()
    assert (t.adam.points, t.adam.claimed) == (0, [])


def conquerors(t):
    """Each holds their own home and a fourth, fifth or sixth player's."""
    t.game.secrets |= dict.fromkeys(range(3), "Conqueror")
    return t.hold(ADAM, "Arc Prime, Wren Terra").hold(BOBBY, "Druaa, Maaluuk").hold(CHXTHOR, "Archon Ren, Archon Tau")


def six_status(t):
    return t.cards("Imperial", "Trade", "Diplomacy", "Warfare", "Political", "Logistics").run(StatusPhase())


@pytest.mark.parametrize(("options", "points"), [("", [0, 1, 2]), ("shared_secrets", [2, 2, 2])])
def test_house_rule_1_a_secret_scores_two_then_one_then_none_in_order_of_play(options, points):
    t = six_status(conquerors(Galaxy(6, options)))
    t.do_each("secret", "secret", "secret")
    assert [each.points for each in t.game.players[:3]] == points


@pytest.mark.parametrize("options", ["", "shared_secrets"])
def test_house_rule_1_a_later_round_scores_one_and_nobody_scores_twice(options):
    t = six_status(conquerors(Galaxy(6, options)))
    t.do_each("secret", "none", "none")
    t.game.round += 1
    assert six_status(t).waiting == [CHXTHOR, BOBBY]
    t.go(BOBBY, "secret").go(CHXTHOR, "none")
    assert [each.points for each in t.game.players[:3]] == [2, 1, 0]


def test_house_rule_1_only_your_own_secret_scores_but_all_who_meet_any_are_asked():
    t = conquerors(Galaxy(6))
    t.game.secrets[ADAM] = "Usurper"
    assert ADAM in six_status(t).waiting
    assert t.verbs(ADAM) == ["none"]


def test_a_public_and_a_secret_objective_can_be_claimed_together_or_the_secret_kept():
    t = conquerors(Galaxy(6))
    t.game.objectives = ["Six Trade Goods"]
    t.goods(6, 6)
    six_status(t).do_each("claim Six", "claim Six secret keep", "none")
    assert [(each.points, each.secret_shown) for each in t.game.players[:2]] == [(3, "Conqueror"), (1, "")]


def test_house_rule_2_if_nobody_takes_imperial_an_objective_comes_up_in_time_to_be_claimed(t):
    t.game.stage_one.cards = ["Six Trade Goods", "Five Planets"]
    t.goods(6)
    t.cards("Trade", "Warfare", "Political").run(StatusPhase()).go(ADAM, "claim Six")
    assert (t.game.objectives, [each.points for each in t.game.players]) == (["Six Trade Goods"], [1, 0, 0])


def test_house_rule_2_imperium_rex_ends_the_game_only_after_the_status_phase(t):
    t.game.stage_one.cards, t.game.stage_two.cards = [], ["Imperium Rex", "Ten Planets"]
    t.bobby.points = 1
    t.primary("Imperial").finish()
    assert not t.game.over
    t.goods(0, 6)
    status(t, "Six Trade Goods").go(BOBBY, "claim Six")
    assert t.game.winners == [BOBBY]


def test_nobody_ties_at_ten(t):
    t.adam.points = t.chxthor.points = 9
    t.goods(6, 0, 6)
    status(t, "Six Trade Goods").go(ADAM, "claim Six").go(CHXTHOR, "claim Six")
    assert (t.game.winners, t.adam.points) == ([CHXTHOR], 9)


def test_supremacy_wins_outright(t):
    t.bobby.points = 9
    planets(18)(t, 0)
    assert status(t, "Supremacy").go(ADAM, "claim Supremacy").game.winners == [ADAM]


def test_ties_go_by_objectives_then_planets_then_unused_counters_then_the_sheet():
    def winners(*changes):
        t = Galaxy()
        for change in changes:
            change(t)
        t.match.end()
        return t.game.winners

    def claimed(t):
        t.chxthor.claimed.append("Five Planets")

    def landed(t):
        t.hold(BOBBY, "Quann")

    def frugal(t):
        t.adam.pools[Pool.COMMAND] = 2

    def moved(t):
        t.mark(ADAM, "D2").mark(BOBBY, "D2")
        t.adam.pools[Pool.COMMAND] = t.bobby.pools[Pool.COMMAND] = 2

    assert winners(claimed, landed, frugal) == [CHXTHOR]
    assert winners(landed, frugal) == [BOBBY]
    assert winners(frugal) == [ADAM]
    assert winners(moved) == [CHXTHOR]
    assert winners() == [ADAM, BOBBY, CHXTHOR]


def test_the_status_phase_repairs_clears_refreshes_deals_and_lets_counters_be_rearranged(t):
    t.ships(ADAM, "D3", "1 damaged dreadnought, 2 cruiser").mark(ADAM, "D3").hold(ADAM, "Abyz", "2 gf", exhausted=True)
    status(t.tech(BOBBY, "Neural Motivator"))
    assert (t.fleet(ADAM, "D3"), t.game.systems["D3"].counters) == ("1 dreadnought and 2 cruisers", [])
    assert (t.exhausted(), t.held()) == (set(), [1, 2, 1])
    assert "10 counters" in t.refused(ADAM, "deploy strategy 6 fleet 5")
    t.go(ADAM, "scuttle Abyz 1 gf")
    assert "scrap ships in D3" in t.warned(ADAM, "deploy strategy 4 fleet 2")
    t.go(BOBBY, "deploy").go(CHXTHOR, "deploy").go(ADAM, "lose 1 cruiser")
    assert (t.pools(ADAM), t.on("Abyz"), t.game.round, t.adam.strategies) == ((4, 4, 2), "1 ground force", 2, [])


def test_a_full_hand_draws_and_discards_one_card_at_a_time(t):
    t.game.hands[ADAM] = t.game.action_deck.draw(t.game, 6)
    t.primary("Political")
    for discarded in (0, 1):
        assert (t.held()[ADAM], len(t.game.action_deck.discards)) == (8, discarded)
        t.time_out()
    assert (t.held()[ADAM], len(t.game.action_deck.discards)) == (7, 2)


def test_a_seat_that_has_conceded_takes_no_secret_from_the_living():
    t = conquerors(Galaxy(6))
    t.do(CHXTHOR, "anyway concede")
    six_status(t).time_out()
    assert [each.points for each in t.game.players[:3]] == [1, 2, 0]
