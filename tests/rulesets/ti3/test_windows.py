"""Reaction windows must look the same whatever a player holds."""

from itertools import chain, islice
from random import Random

import pytest

from bot.conformance import leaks
from rulesets.kernel import Command, Pace
from rulesets.kernel.agents.selfplay import random_commands
from rulesets.kernel.engine.journal import ASIDE
from rulesets.kernel.testing import ScriptedGame
from rulesets.ti3.cards.playing import Pause, usable_names
from tests.support.games import ADAM, BOBBY, CHXTHOR, start
from tests.support.ti3 import Galaxy


def seen_by_others(t, holder):
    return leaks.sendable_to_others(t.match, holder, t.match.take_journal().events), t.match.prompts()


def played_against(card, options="", *orders):
    t = Galaxy(3, options).deal(ADAM, "Rise of a Messiah").deal(BOBBY, card).deal(CHXTHOR, "Patrol")
    t.game.timed = True
    for order in orders:
        t.do(BOBBY, order)
    t.turn().do(ADAM, "play Rise of a Messiah")
    return t


@pytest.mark.parametrize("orders", [(), ("rest",), ("waive cards",)])
def test_the_table_sees_the_same_with_and_without_a_sabotage_in_hand(orders):
    holding, bluffing = (played_against(card, "", *orders) for card in ("Sabotage", "Plague"))
    assert holding.match.asked(holding.window.id) == [BOBBY, CHXTHOR]
    assert seen_by_others(holding, BOBBY) == seen_by_others(bluffing, BOBBY)
    leaks.require_stored_secrets_hidden(holding.match, BOBBY)
    for t in (holding, bluffing):
        t.time_out()
    assert seen_by_others(holding, BOBBY) == seen_by_others(bluffing, BOBBY)


def test_a_sabotage_that_has_been_sent_stays_hidden_until_the_window_closes():
    t = played_against("Sabotage")
    leaks.require_sealed_answers_hidden(t.match, t.command(BOBBY, "play Sabotage"), t.command(BOBBY, "pass"))
    t.do(BOBBY, "play Sabotage")
    assert (t.held()[BOBBY], "Sabotage" in t.told()) == (1, False)


@pytest.mark.parametrize(("options", "open_"), [("", False), ("windows=fixed", True)])
def test_a_fixed_window_stays_open_when_everyone_has_passed(options, open_):
    t = played_against("Sabotage", options)
    t.do(BOBBY, "pass")
    t.do(CHXTHOR, "pass")
    assert bool(t.window) == open_
    assert t.calm().on("Jord") == "1 ground force"


def test_nobody_is_asked_when_public_facts_rule_a_reaction_out(t):
    t.deal(ADAM, "Rise of a Messiah", "Good Year").hold(ADAM, "Abyz").turn().do(ADAM, "play Rise")
    assert t.idle
    t.deal(BOBBY, "Plague").game.action_deck.discards += ["Sabotage"] * 5 + ["Touch of Genius"]
    t.turn().do(ADAM, "play Good Year")
    assert t.idle


def test_passing_for_the_round_covers_every_window(t):
    t.deal(ADAM, "Rise of a Messiah").deal(BOBBY, "Sabotage").do(BOBBY, "rest")
    t.turn().do(ADAM, "play Rise")
    assert t.idle


@pytest.mark.parametrize(("pace", "warned"), [(Pace.POST, True), (Pace.LIVE, False)])
def test_a_hand_warns_of_a_card_whose_window_its_holder_passes_on(pace, warned):
    table = ScriptedGame(start("ti3", 3, pace=pace))
    table.game.hands[ADAM] = ["Recheck"]
    assert ("say: watch Recheck" in str(table.match.view(ADAM).hand)) == warned
    table.do(ADAM, "hold dice")
    assert "say: watch" not in str(table.match.view(ADAM).hand)


def test_a_card_played_at_any_time_stops_the_game_until_it_has_taken_effect(t):
    t.deal(BOBBY, "Emergency Repairs").deal(CHXTHOR, "Plague").dice(7).attack("1 cruiser", "1 damaged dreadnought")
    t.time_out_until(lambda: "rolls" in t.prompt.title)
    t.do(BOBBY, "play Emergency Repairs D3")
    assert [prompt.title for prompt in t.match.prompts()] == ["react as an action card is played"]
    assert t.dice(5).calm().fleet(BOBBY, "D3") == "1 damaged dreadnought"


def test_the_victim_of_a_card_cannot_slip_goods_or_cards_away_first(t):
    t.goods(0, 8)
    t.deal(ADAM, "Privateers").deal(BOBBY, "Disclosure").deal(CHXTHOR, "Plague").turn().do(
        ADAM, "play Privateers on Bobby"
    )
    assert "Wait until" in t.refused(BOBBY, "give Ch'xthor 8")
    assert t.refused(BOBBY, "play Disclosure Ch'xthor")


def test_changing_pace_changes_the_settings_that_the_old_pace_chose():
    table = ScriptedGame(start("ti3", 3, pace=Pace.LIVE))
    table.do(BOBBY, "doctrine guard")
    table.match.set_pace(Pace.POST)
    assert "Always ask me" in str(table.match.view(ADAM).hand)
    assert "Ask if a big ship" in str(table.match.view(BOBBY).hand)
    assert "votes and dice" in str(table.match.view(ADAM).hand)


def test_a_watched_card_is_asked_about_only_when_it_could_be_played(t):
    t.deal(ADAM, "Rise of a Messiah", "Good Year").hold(ADAM, "Abyz").deal(BOBBY, "Sabotage", "Discredit")
    t.go(BOBBY, "waive cards", "watch Discredit").turn().do(ADAM, "play Rise")
    assert t.idle
    t.go(BOBBY, "watch Sabotage").turn().do(ADAM, "play Good Year")
    assert t.match.awaited(t.window.id) == [BOBBY]


def test_passing_for_the_round_covers_a_watched_card(t):
    t.deal(ADAM, "Rise of a Messiah").deal(BOBBY, "Sabotage").go(BOBBY, "watch Sabotage", "rest")
    t.turn().do(ADAM, "play Rise")
    assert t.idle


def test_an_armed_card_is_played_once_at_the_first_chance(t):
    t.deal(ADAM, "Rise of a Messiah", "Good Year").hold(ADAM, "Abyz").deal(BOBBY, "Sabotage", "Sabotage")
    t.go(BOBBY, "arm Sabotage").turn().do(ADAM, "play Good Year")
    assert (t.calm().held()[BOBBY], t.game.players[ADAM].goods) == (1, 0)
    t.turn().do(ADAM, "play Rise")
    assert (t.calm().held()[BOBBY], t.on("Jord")) == (1, "1 ground force")


@pytest.mark.parametrize(("fleet", "asked"), [("1 cruiser", False), ("1 cruiser, 1 destroyer", True)])
def test_an_armed_card_that_leaves_a_choice_is_asked_about(t, fleet, asked):
    t.deal(BOBBY, "Recheck").go(BOBBY, "arm Recheck", "waive dice, battles", "doctrine auto").go(ADAM, "doctrine auto")
    t.dice(*[10] * (2 if asked else 3)).attack(fleet, "1 carrier")
    assert (t.held()[BOBBY], bool(t.window)) == (int(asked), asked)


def test_the_jol_nar_are_invited_to_be_asked_about_their_re_roll_until_they_are(t):
    t.race(BOBBY, "Jol-Nar").go(BOBBY, "waive dice")
    (invitation,) = [offer for offer in t.match.shortcuts(BOBBY, ASIDE) if offer.move.action == "watch"]
    t.match.apply(Command(seat=BOBBY, prompt=ASIDE, action="watch", values=invitation.move.values))
    assert invitation not in t.match.shortcuts(BOBBY, ASIDE)
    t.go(BOBBY, "doctrine auto").go(ADAM, "doctrine auto").dice(1, 1).attack("1 cruiser", "1 cruiser")
    assert t.match.awaited(t.window.id) == [BOBBY]


def test_a_card_that_copies_discards_opens_no_window_for_one_who_could_not_pay_for_it(t):
    t.deal(ADAM, "Rise of a Messiah").deal(BOBBY, "Plague").game.action_deck.discards += ["Sabotage"] * 5
    for world in t.game.worlds.values():
        world.exhausted = True
    t.turn().do(ADAM, "play Rise")
    assert t.idle


@pytest.mark.parametrize("players", [3, 4])
def test_every_window_could_be_used_by_a_card_of_this_games_deck_or_by_an_ability(players):
    match = start("ti3", players)
    game, opened = match.game, 0
    for command in islice(random_commands(match, Random(players)), 250):
        match.apply(command)
        for pause in game.pending(Pause):
            seat = pause.seats[0]
            hand = game.hands[seat]
            game.hands[seat] = [*game.action_deck.cards, *chain(*game.hands.values())]
            assert usable_names(game, seat, pause.occasion), pause.occasion
            game.hands[seat] = hand
            opened += 1
    assert opened > 10
