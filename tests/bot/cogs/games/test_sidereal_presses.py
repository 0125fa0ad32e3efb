"""How many presses each move of Proliferation takes, from the market in the channel."""

from collections import Counter

import pytest

from tests.support.messages import everything_in, labels, menu, text_of
from tests.support.server import private
from tests.support.sidereal import goods

ANN, BO, CY = range(3)


async def begin(server, **settings):
    """Tie-breakers are 1.5, 6 and 8. Each has 4 ships, and no cards but two converters for Ann and one for Bo."""
    await server.start("sidereal", **settings)
    for person, faction in zip(server.people, ("Eni Et Engineers", "Directorate", "Nomads"), strict=True):
        await person.choose(post(server, "Choose a faction…"), "Choose a faction", faction)
    async with server.arranging() as transaction:
        game = transaction.match.game
        for player, held in zip(game.players, ("6g 4ship", "4Y 4ship", "1U 4ship"), strict=True):
            player.goods, player.cards, player.teams, player.unbuilt = goods(held), [], [], []
        game.deal(ANN, "Independent Smugglers")  # It takes 2Y.
        game.deal(ANN, "Hand Crafted")  # It makes 1U.
        game.deal(BO, "Non-Indigenous Fauna")  # It takes 3g.
        game.players[CY].teams = ["Mechanical Engineers"]  # 4Y or 2U, for 1 VP.
        game.announce("The table is set.")
    return server.people


@pytest.fixture
async def traders(server):
    return await begin(server)


def post(server, control):
    return next(message for message in reversed(server.posts()) if control in labels(message))


def market(server):
    return next(message for message in reversed(server.posts()) if " and tracks**" in text_of(message))


async def state(server):
    return (await server.table()).match.game


async def held(server, seat):
    return Counter((await state(server)).players[seat].goods)


class Presses:
    """Counts the interactions that the bot answers within a block."""

    def __init__(self, server):
        self.server = server

    def _answered(self):
        return sum(call.path.endswith("/callback") for call in self.server.env.http_requests)

    def __enter__(self):
        self.before = self._answered()
        return self

    def __exit__(self, *_):
        self.count = self._answered() - self.before


async def test_an_offer_is_accepted_in_one_press_and_only_by_whom_it_is_for(server, traders):
    ann, bo, cy = traders
    await ann.do("offer bo 3g for 2Y")
    assert "#1 ann offers bo" in text_of(market(server))
    assert "is for bo" in text_of(await cy.choose(market(server), "Accept an offer", "3 green for 2 yellow"))
    with Presses(server) as presses:
        await bo.choose(market(server), "Accept an offer", "3 green for 2 yellow")
    assert presses.count == 1
    assert (await held(server, ANN), await held(server, BO)) == (goods("3g 2Y 4ship"), goods("3g 2Y 4ship"))
    assert "#1" not in everything_in(market(server))


async def test_declining_and_being_done_are_one_press_each(server, traders):
    ann, bo, _ = traders
    await ann.do("offer bo 1g for 2Y")
    with Presses(server) as presses:
        await bo.choose(market(server), "Counter or decline", "Decline #1")
        await bo.click(market(server), "Done")
    assert presses.count == 2
    assert ((await state(server)).offers, (await server.table()).waiting) == ([], (ANN, CY))


async def test_a_suggested_trade_is_offered_in_two_presses(server, traders):
    ann, bo, _ = traders
    with Presses(server) as presses:
        await ann.choose(await ann.click(market(server), "Your move"), "Suggested trades", "3 green for 2 yellow")
    assert presses.count == 2
    await bo.click(await bo.slash("play"), "Accept #1: give 2 yellow, get 3 green")
    assert await held(server, ANN) == goods("3g 2Y 4ship")


@pytest.mark.parametrize(("by_panel", "expected"), [(False, 3), (True, 4)])
async def test_any_two_colour_offer_takes_at_most_four_presses(server, traders, by_panel, expected):
    ann, _, cy = traders
    terms = {"For": "Anyone", "You give": "green", "How many you give": "5", "You get": "ultratech"}
    with Presses(server) as presses:
        start = await ann.click(market(server), "Your move") if by_panel else market(server)
        await ann.click(await ann.fill_in(start, "Make an offer", {**terms, "How many you get": "1"}), "Send")
    assert presses.count == expected
    await cy.do("accept 1")
    assert await held(server, ANN) == goods("1g 1U 4ship")


async def test_the_offer_pop_up_starts_as_the_best_suggestion_and_says_who_is_short(server, traders):
    ann, _, _ = traders
    assert "bo's yellow: 0 to 4" in text_of(
        await ann.fill_in(market(server), "Make an offer", {"How many you get": "5"})
    )
    await ann.click(await ann.fill_in(market(server), "Make an offer", {}), "Send")
    (offer,) = (await state(server)).offers
    assert [(leg.giver, leg.items) for leg in offer.legs] == [(ANN, {"g": 3}), (BO, {"Y": 2})]


async def test_a_counter_offer_starts_from_the_terms_and_takes_their_place(server, traders):
    ann, bo, cy = traders
    await ann.do("offer bo 2g for 2Y")
    assert "❌" in text_of(await cy.choose(market(server), "Counter or decline", "Counter #1"))
    form = await bo.choose(market(server), "Counter or decline", "Counter #1")
    await bo.click(await bo.step(form, "yellow", "-"), "Send")
    (offer,) = (await state(server)).offers
    assert (offer.number, [(leg.giver, leg.items) for leg in offer.legs]) == (2, [(BO, {"Y": 1}), (ANN, {"g": 2})])


async def test_a_bid_or_a_raise_is_two_presses_and_starts_at_the_least_that_leads(server, traders):
    ann, bo, _ = traders
    name = (await state(server)).lot("R1").name
    # Bo wins a tie with Ann, and she needs one more to beat him.
    for person, answers, leads in (
        (ann, {"Your whole bid": "2 ships"}, (ANN, 2)),
        (bo, {}, (BO, 2)),
        (ann, {}, (ANN, 3)),
    ):
        with Presses(server) as presses:
            await person.fill_in(market(server), name, answers, "Bid or raise")
        bid = (await state(server)).lot("R1").bid
        assert (presses.count, (bid.seat, bid.amount)) == (2, leads)
    await ann.fill_in(market(server), name, {}, "Bid or raise")
    assert (await state(server)).lot("R1").bid.amount == 4


async def test_a_bid_from_the_panel_is_two_presses(server, traders):
    ann, _, _ = traders
    name = (await state(server)).lot("R2").name
    with Presses(server) as presses:
        await ann.choose(await ann.click(market(server), "Your move"), "Bid the least", name)
    assert (presses.count, (await state(server)).lot("R2").bid.amount) == (2, 2)


async def test_a_bid_that_cannot_lead_is_told_why_even_if_it_is_beaten_while_its_pop_up_is_open(server, traders):
    ann, bo, _ = traders
    name, lots = (await state(server)).lot("R1").name, menu(market(server), "Bid or raise")
    (value,) = [option["value"] for option in lots["options"] if option["label"].endswith(name)]
    opened = await ann.member.select(market(server), [value], custom_id=lots["custom_id"])
    await bo.do("bid 1 on R1")
    late = text_of(private(await ann.member.submit_modal(opened, {"whole": ["1"]})))
    assert "tie-breaker" in late
    assert "2 ships would lead" in late
    await bo.do("bid 4 on R1")
    assert "5 ships to lead, and you have 4" in text_of(await ann.choose(market(server), "Bid or raise", name))


async def test_a_research_is_two_presses(server, traders):
    ann, _, cy = traders
    await cy.do("adjust gain 1U")
    with Presses(server) as presses:
        await cy.click(await cy.click(market(server), "Your move"), "Invent Nanotechnology for 2 ultratech")
    game = await state(server)
    assert (presses.count, game.vp[CY], game.players[CY].invented) == (2, 1, ["Mechanical Engineers"])
    assert not any(label.startswith("Invent") for label in labels(await ann.slash("play")))


async def test_converters_run_in_one_press_and_an_offer_drafted_meanwhile_is_offered_back(server, traders):
    ann, bo, cy = traders
    await ann.do("offer bo 3g for 2Y")
    await bo.do("accept 1")
    for person in traders:
        await person.click(market(server), "Done")
    with Presses(server) as presses:
        panel = await ann.click(post(server, "Run all I can"), "Run all I can")
    assert presses.count == 1
    seen = server.shown()
    # She has no ultratech until her converter has run.
    terms = {"For": "cy", "You give": "ultratech", "You get": "ship", "How many you get": "3"}
    ahead = await ann.click(panel, "Plan ahead: next round's first offer")
    await ann.fill_in(ahead, "Make an offer", terms)
    assert server.shown() == seen
    await bo.click(await bo.slash("play"), "Run all I can, every round")
    assert ((await state(server)).round, (await state(server)).offers) == (2, [])
    await ann.do("bid 1 on R1")
    await ann.click(await ann.click(await ann.slash("play"), "Your plan: Make an offer"), "Send")
    await cy.do("accept 2")
    assert await held(server, CY) == goods("2U 1ship")
    assert "Your plan: Make an offer" not in labels(await ann.slash("play"))


async def test_a_sealed_bid_is_two_presses_and_taking_a_card_is_one(server):
    ann, bo, cy = await begin(server, options="live_bidding=off")
    name = (await state(server)).lot("R1").name
    for person in server.people:
        await person.click(post(server, "Done"), "Done")
    with Presses(server) as presses:
        await ann.fill_in(post(server, "Bid…"), "Bid…", {"Ships for a research": "2"})
    assert presses.count == 2
    for person in (bo, cy):
        await person.click(post(server, "Bid nothing"), "Bid nothing")
    await ann.choose(post(server, "Take one for 2 ships…"), "Take one", name)
    assert ((await state(server)).players[ANN].teams, (await held(server, ANN))["ship"]) == ([name], 2)


async def test_an_offer_that_its_maker_can_no_longer_keep_says_who_lacks_what(server, traders):
    ann, bo, _ = traders
    await ann.do("offer bo 6g for 1Y")
    assert "Not now" not in text_of(await bo.slash("play"))
    await ann.do("offer cy 2g for 1U")
    await traders[CY].do("accept 2")
    panel = await bo.slash("play")
    assert "ann is short of 2" in text_of(panel)
    assert not any(label.startswith("Accept") for label in labels(panel))


async def test_a_bid_that_can_go_on_no_lot_can_be_changed(server, traders):
    ann, _, cy = traders
    await cy.do("bid 2 on C1")
    await ann.do("bid 2 on R2")
    name = (await state(server)).lot("R2").name
    form = await ann.fill_in(await ann.slash("play"), "Bid", {"On": name, "Whole bid": "1"})
    assert text_of(form).startswith("❌")
    assert any(label.startswith("Change") for label in labels(form))
