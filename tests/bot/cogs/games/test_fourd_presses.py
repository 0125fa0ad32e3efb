"""4D Space from the channel's post. A pop-up counts as two presses: one opens it, and one submits it."""

import pytest

from rulesets.fourd.phases.delegate import Delegate
from rulesets.fourd.phases.develop import Develop
from rulesets.fourd.phases.discover import Discover
from rulesets.fourd.phases.dominate import Dominate
from rulesets.fourd.phases.rounds import EndRound
from rulesets.fourd.state import Holding, War
from rulesets.kernel.testing import ScriptedGame
from tests.support.messages import controls, labels, menu, pinged_by, text_of

PHASES = [Discover, Develop, Delegate, Dominate, EndRound]


@pytest.fixture
def at(server):
    """Ann, Bo and Cy play in that order, by post, with $9, $8 and $8. Bo has an inactive Ice Planet."""

    async def begin(phase, arrange=lambda game: None):
        await server.start_bidding(pace="post")
        async with server.arranging() as transaction:
            game = transaction.match.game
            game.ring, game.first = [0, 1, 2], 0
            game.empires[1].holdings.append(Holding(card="Ice Planet"))
            arrange(game)
            ScriptedGame(transaction.match).jump(*(step() for step in PHASES[PHASES.index(phase) :]))
        await server.gm.slash("log")
        return server.people

    return begin


def post(server):
    return next(message for message in reversed(server.posts()) if controls(message))


async def game_at(server):
    return (await server.table()).match.game


async def purses(server):
    return [empire.money for empire in (await game_at(server)).empires]


async def test_a_bid_and_a_pick_are_one_press_each_and_the_bid_stays_secret(server, at):
    ann, bo, cy = await at(Discover)
    sevens = server.said().count("$7")
    await ann.choose(post(server), "Bid in secret", "Bid $7")
    assert server.said().count("$7") == sevens
    assert "❌" in text_of(await bo.choose(post(server), "Bid in secret", "Bid $9"))
    await bo.choose(post(server), "Bid in secret", "Bid $0")
    await cy.choose(post(server), "Bid in secret", "Bid $0")
    assert await purses(server) == [2, 8, 8]
    card = (await game_at(server)).row[0]
    await ann.choose(post(server), "Pick a card", card)
    assert f"picks **{card}**" in server.said()


async def test_money_is_offered_for_a_card_in_three_presses_and_accepted_in_one(server, at):
    ann, bo, _ = await at(Develop)
    terms = {"Cards and resources that you get": ["Ice Planet"], "Money that you give": "$3"}
    review = await ann.fill_in(post(server), "bo", terms, "Offer a deal")
    await ann.click(review, "Send")
    card_text = (await game_at(server)).card("Ice Planet").text
    assert card_text in text_of(review).replace("\\", "")
    assert card_text in text_of(post(server)).replace("\\", "")
    await bo.click(post(server), "Accept")
    # The Hagglefolk gain $2 for closing a deal.
    assert await purses(server) == [9 - 3 + 2, 11, 8]
    assert (await game_at(server)).holding(0, "Ice Planet").active is False


async def test_a_round_of_passes_is_one_press_a_turn(server, at):
    people = await at(Delegate)
    for person in (*people, *people):
        await person.click(post(server), "Pass")
    assert (await game_at(server)).round == 2


async def test_a_card_is_activated_in_one_press_and_nothing_is_left_to_finish(server, at):
    people = await at(Develop)
    for person in people:
        await person.click(post(server), "Pass")
    cost = (await game_at(server)).card("Ice Planet").cost
    await people[1].click(post(server), f"Activate Ice Planet for ${cost}")
    game = await game_at(server)
    assert (game.holding(1, "Ice Planet").active, game.empires[1].money, game.phase) == (True, 8 - cost, "delegate")


async def test_a_pay_edict_is_proposed_in_three_presses_and_voted_on_in_one(server, at):
    ann, bo, cy = await at(Delegate)
    review = await ann.fill_in(post(server), "Pay", {"Who pays": "cy", "Amount": "3"}, "Propose an edict")
    await ann.click(review, "Send")
    for person, vote in ((ann, "Accept"), (bo, "Accept"), (cy, "Deny")):
        await person.click(post(server), vote)
    assert await purses(server) == [12, 8, 5]


async def test_every_kind_of_edict_on_offer_can_be_worded_by_its_pop_up(server, at):
    ann, _, _ = await at(Delegate, lambda game: game.wars.append(War(declarer=1, target=2)))
    answers = {
        "Pay": {"Who pays": "Everyone", "Amount": "1"},
        "Fine": {"Amount": "1"},
        "Grant": {"Amount": "1"},
        "Reward": {"Victory": "2"},
        "Dividend": {"Each": "1"},
        "Cap": {"Most": "10"},
        "Ban": {"What": "Planets"},
        "Custom": {"The edict": "No singing"},
    }
    kinds = [option["label"] for option in menu(post(server), "Propose an edict")["options"]]
    assert "Repeal" not in kinds
    for kind in set(kinds) - {"Handover"}:
        assert "Send" in labels(await ann.fill_in(post(server), kind, answers.get(kind, {}), "Propose an edict")), kind


@pytest.mark.parametrize("lawful", [True, False])
async def test_an_invasion_and_its_bid_take_four_presses(server, at, lawful):
    wars = [War(declarer=0, target=1)] if lawful else []
    ann, bo, cy = await at(Dominate, lambda game: game.wars.extend(wars))
    review = await ann.choose(post(server), "Invade a planet", "Ice Planet")
    await ann.click(review, "Send" if lawful else "Do it anyway")
    if not lawful:
        await cy.click(post(server), "Stay out")
    await ann.click(post(server), "Fight alone")
    await bo.click(post(server), "Fight alone")
    await ann.choose(post(server), "Bid in secret", "Bid $9")
    await bo.choose(post(server), "Bid in secret", "Bid $0")
    game = await game_at(server)
    assert game.holding(0, "Ice Planet")
    assert game.penalized(0) is not lawful


async def test_an_offer_is_drafted_during_the_auction_and_sent_when_the_turn_comes(server, at):
    ann, bo, _ = await at(Develop)
    planning = await bo.click(await bo.slash("play"), "Plan ahead: offer a deal or pass")
    await bo.click(await bo.fill_in(planning, "cy", {"Money that you give": "$2"}, "Offer a deal"), "Keep as my plan")
    await ann.click(post(server), "Pass")
    await bo.click(await bo.click(await bo.slash("play"), "Your plan: Make an offer"), "Send")
    await server.people[2].click(post(server), "Accept")
    assert await purses(server) == [9, 6, 10]


async def test_a_promise_that_falls_due_comes_with_kept_and_broken_buttons(server, at):
    people = ann, bo, _ = await at(Dominate)
    await ann.do("promise bo no raids")
    for person in people:
        await person.click(post(server), "Pass")
    asking = next(message for message in bo.dms if "Kept: “no raids”" in labels(message))
    await bo.click(asking, "Broken: “no raids”")
    assert (await game_at(server)).promises[0].status == "broken"


async def test_the_gm_is_pinged_when_a_custom_edict_passes(server, at):
    people = await at(Delegate)
    await people[0].do("propose custom no singing")
    for person in people:
        await person.click(post(server), "Accept")
    assert server.gm.id in pinged_by(server.last_sent())
