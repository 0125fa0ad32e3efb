import pytest

from tests.support.games import ADAM, BOBBY, CHXTHOR

SLATE = ("Code of Honor", "Free Trade", "Minister of War")


@pytest.fixture
def t(t):
    """Adam is the Speaker with 2 influence, Bobby has 7, and Ch'xthor has none."""
    return t.hold(BOBBY, "Mecatol Rex")


def commit(t, *amounts):
    t.calm()
    for seat, amount in enumerate(amounts):
        if amount is not None:
            t.do(seat, f"commit {amount}")
    return t


def test_house_rule_4_three_cards_a_counter_and_three_agendas_in_the_active_players_order(t):
    t.stack(*SLATE).primary("Political").go(ADAM, "allot 1 strategy").calm()
    assert (t.held(), t.pools(ADAM)) == ([3, 0, 0], (3, 3, 3))
    assert all(name in t.told() for name in SLATE)
    t.go(ADAM, "order Minister of War, Free Trade")
    assert (t.game.council.agenda, t.game.council.slate) == ("Minister of War", ["Free Trade", "Code of Honor"])


def test_house_rule_5b_tokens_are_unexhausted_influence_at_least_one_and_exhaust_nothing(t):
    t.goods(5)
    t.hold(ADAM, "Meer", exhausted=True).council(*SLATE)
    assert t.game.council.tokens == {ADAM: 2, BOBBY: 7, CHXTHOR: 1}
    assert t.exhausted() == {"Meer"}


def test_house_rule_5c_amounts_are_sealed_then_shown_together_and_voting_is_open_from_the_speakers_left(t):
    commit(t.council(*SLATE), 2, 3)
    assert "committed" not in t.told()
    assert "too high" in t.refused(CHXTHOR, "commit 2")
    t.do(CHXTHOR, "1")
    assert "Adam 2 (0 left), Bobby 3 (4 left) and Ch'xthor 1 (0 left)" in t.told()
    t.go(BOBBY, "for").calm()
    assert "So far: for 3" in t.asked(CHXTHOR)
    t.do(CHXTHOR, "abstain")
    t.go(ADAM, "against").calm()
    assert [law.name for law in t.game.laws] == ["Code of Honor"]


def test_house_rule_5d_one_budget_serves_all_three_and_abstaining_still_spends(t):
    commit(t.council(*SLATE), 0, 5, 1).go(BOBBY, "abstain").go(CHXTHOR, "against").calm()
    assert t.game.council.tokens == {ADAM: 2, BOBBY: 2, CHXTHOR: 0}
    assert t.waiting == [ADAM, BOBBY]
    assert "too high" in t.refused(BOBBY, "commit 3")
    commit(t, 1, 2).go(BOBBY, "for").go(ADAM, "against")
    commit(t, 1).go(ADAM, "vote Bobby").calm()
    assert [(law.name, law.elected) for law in t.game.laws] == [("Free Trade", []), ("Minister of War", ["1"])]


def test_the_speaker_breaks_ties_among_the_tied_and_decides_freely_if_nobody_votes(t):
    commit(t.council("Minister of War", "Free Trade", "Code of Honor"), 0, 1, 1)
    t.go(BOBBY, "Bobby").go(CHXTHOR, "Ch'xthor").calm()
    assert "not a choice" in t.refused(ADAM, "vote Adam")
    commit(t.go(ADAM, "vote Ch'xthor"), 0, 0).go(ADAM, "for")
    assert [(law.name, law.elected) for law in t.game.laws] == [("Minister of War", ["2"]), ("Free Trade", [])]


def test_a_law_applies_at_once_but_tokens_are_not_counted_again(t):
    commit(t.council("Labor Force Politics", *SLATE[:2]), 0, 1, 0).go(BOBBY, "for").calm()
    assert t.game.council.tokens == {ADAM: 2, BOBBY: 6, CHXTHOR: 1}
    assert "2 resources, 4 influence" in t.match.view(ADAM).status


def test_a_vote_for_two_planets_names_the_pair(t):
    t.hold(ADAM, "Abyz, Fria").hold(BOBBY, "Saudor").council("Dispute Resolution", *SLATE[:2])
    commit(t, 2, 1, 0)
    assert "different players" in t.refused(BOBBY, "vote Abyz, Fria")
    t.go(BOBBY, "vote Abyz, Saudor").go(ADAM, "vote Saudor, Fria").calm()
    assert [t.owner(each) for each in ("Abyz", "Fria", "Saudor")] == [ADAM, None, None]


def test_an_election_with_no_candidate_is_discarded(t):
    t.council("Repeal", *SLATE[:2]).calm()
    assert (t.game.council.agenda, t.game.political_deck.discards) == ("Code of Honor", ["Repeal"])


def test_house_rule_4_after_the_votes_five_are_read_in_private_and_three_go_on_top(t):
    five = ("Repeal", "Revote", "Trade War", "Humane Labor", "Cost Overruns")
    t.council(*SLATE, *five).time_out_until(lambda: "stack" in t.prompt.title)
    assert "Choose 3, not 2" in t.refused(ADAM, "top Repeal, Revote")
    t.go(ADAM, "top Cost Overruns, Repeal, Trade War")
    cards = t.game.political_deck.cards
    assert (cards[:3], cards[-2:]) == (["Cost Overruns", "Repeal", "Trade War"], ["Revote", "Humane Labor"])
    assert not any(name in t.told(BOBBY) for name in five)


def test_a_short_deck_is_rebuilt_from_its_discards_for_the_look(t):
    t.council(*SLATE)
    deck = t.game.political_deck
    deck.cards, deck.discards = deck.cards[:2], deck.cards[2:]
    t.time_out_until(lambda: "stack" in t.prompt.title)
    assert len(t.game.looking[ADAM]) == 5


def test_house_rule_5e_veto_waits_until_an_agenda_is_put_up_and_draws_into_that_slot(t):
    t.deal(BOBBY, "Veto").stack(*SLATE, "Trade War").primary("Political").go(ADAM, "allot").calm()
    assert t.refused(BOBBY, "play Veto")
    t.go(ADAM, "order Free Trade").react(BOBBY, "play Veto")
    assert (t.game.council.agenda, t.game.council.slate) == ("Trade War", ["Code of Honor", "Minister of War"])
    assert t.game.political_deck.discards == ["Free Trade"]


def test_council_dissolved_cancels_all_three_agendas(t):
    t.deal(BOBBY, "Council Dissolved").stack(*SLATE).primary("Political").go(ADAM, "allot")
    t.react(BOBBY, "play Council Dissolved").calm()
    assert (t.game.council, t.game.looking[ADAM][:3]) == (None, list(SLATE))


@pytest.mark.parametrize("wanted", ["Trade War", "Humane Labor"])
def test_determine_policy_puts_up_a_card_from_the_deck_or_a_law_in_force(t, wanted):
    t.law("Humane Labor").deal(BOBBY, "Determine Policy").council(*SLATE)
    t.react(BOBBY, "play Determine Policy").do(BOBBY, f"choose {wanted}")
    assert t.game.council.agenda == wanted
    assert "Code of Honor" in t.game.political_deck.cards
    assert [law.name for law in t.game.laws] == ["Humane Labor"]
    t.time_out_until(lambda: t.game.council.agenda == "Free Trade")
    assert bool(t.game.laws) == (wanted == "Trade War")


def test_thugs_silence_a_player_for_the_round_who_keeps_their_tokens(t):
    t.deal(CHXTHOR, "Thugs").council(*SLATE).react(CHXTHOR, "play Thugs Bobby").calm()
    assert t.waiting == [ADAM, CHXTHOR]
    commit(t, 1, None, 0).go(ADAM, "for").calm()
    assert (t.waiting, t.game.council.tokens[BOBBY]) == ([ADAM, CHXTHOR], 7)


def test_fantastic_rhetoric_adds_ten_votes_to_one_agenda(t):
    commit(t.deal(CHXTHOR, "Fantastic Rhetoric").council(*SLATE), 0, 7, 1).go(BOBBY, "against")
    t.react(CHXTHOR, "play Fantastic Rhetoric").go(CHXTHOR, "for").calm()
    assert "Result: for 11; against 7." in t.told()
    commit(t, 0)
    assert "No vote was cast" in t.calm().told()


def test_discredit_turns_a_vote_into_an_abstention(t):
    commit(t.deal(CHXTHOR, "Discredit").council(*SLATE), 0, 7, 1).go(BOBBY, "against")
    t.react(CHXTHOR, "play Discredit Bobby").go(CHXTHOR, "for").calm()
    assert [law.name for law in t.game.laws] == ["Code of Honor"]


def test_xxcha_quash_an_agenda_for_a_strategy_counter(t):
    t.race(BOBBY, "Xxcha").council(*SLATE, "Trade War").react(BOBBY, "quash")
    assert (t.game.council.agenda, t.pools(BOBBY)[0]) == ("Trade War", 1)


def test_the_council_elder_gives_up_the_law_to_decide_an_election_alone(t):
    t.law("Council Elder", CHXTHOR).council("Minister of War", *SLATE[:2]).react(CHXTHOR, "preside")
    t.go(CHXTHOR, "vote Ch'xthor")
    assert [(law.name, law.elected) for law in t.game.laws] == [("Minister of War", ["2"])]
    assert t.game.council.tokens == {ADAM: 2, BOBBY: 7, CHXTHOR: 1}


def test_a_second_veto_at_once_is_not_spent_on_an_agenda_that_nobody_has_seen(t):
    t.race(CHXTHOR, "Xxcha").deal(BOBBY, "Veto").council(*SLATE, "Trade War")
    t.do(CHXTHOR, "quash")
    t.react(BOBBY, "play Veto")
    assert (t.game.council.agenda, t.pools(CHXTHOR)[0]) == ("Trade War", 2)
    assert "quash" in t.verbs(CHXTHOR)
