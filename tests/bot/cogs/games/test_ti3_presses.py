"""How many presses Twilight Imperium takes, counted from the channel's post, on the map of `tests.support.ti3`."""

import pytest

from rulesets.kernel.engine import runner
from rulesets.kernel.engine.steps import Stack, Together
from rulesets.ti3.content.terms import Pool, Strategy
from rulesets.ti3.content.units import shown
from rulesets.ti3.phases.action import NextTurn
from rulesets.ti3.phases.strategy import Pick
from rulesets.ti3.rules import galaxy, hands
from rulesets.ti3.strategy.secondaries import Follow
from rulesets.ti3.strategy.trade import Negotiate
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.gm import game_of
from tests.support.messages import everything_in, labels, menu, text_of
from tests.support.ti3 import Galaxy

POSITION = ("speaker", "round", "phase", "ring", "players", "systems", "worlds", "hands", "action_deck", "agreements")


class Thumb:
    """A player who begins at the channel's latest post, and counts their presses."""

    def __init__(self, server, person):
        self.server, self.person, self.presses = server, person, 0
        self.look_at_post()

    def look_at_post(self):
        self.screen = self.server.posts()[-1]

    async def _counted(self, press):
        self.presses += 1
        self.screen = await press

    async def click(self, label):
        await self._counted(self.person.click(self.screen, label))

    async def choose(self, placeholder, option):
        await self._counted(self.person.choose(self.screen, placeholder, option))

    async def step(self, kind, sign="+"):
        await self._counted(self.person.step(self.screen, kind, sign))


@pytest.fixture
def table():
    return Galaxy()


async def seated(server, table, *steps):
    """Put the position into a game by post, and return a thumb for each seat."""
    await server.start("ti3", options="galaxy=quick races=choose", pace="post")
    running = await server.table()
    async with server.arranging() as transaction:
        game = transaction.match.game
        for name in POSITION:
            setattr(game, name, getattr(table.game, name))
        game.main = Stack.of([*steps, NextTurn(), NextTurn()])
        game.announce("The position is set.")
        runner.settle(game)
    await server.env.advance_time(1)
    return [Thumb(server, person) for person in sorted(server.people, key=lambda one: running.seats_of(one.id))]


def on(game, planet):
    return game.worlds[planet].owner, shown(game.worlds[planet].units)


def fleet(game, system):
    return shown(galaxy.fleet(game, system, ADAM))


def ready_to_expand(table):
    return table.ships(ADAM, "D1", "2 carrier, 1 destroyer").hold(ADAM, "Jord", "5 gf, 1 dock")


async def test_passing_is_one_press(server, table):
    adam, *_ = await seated(server, table)
    await adam.click("Pass for the round")
    assert (adam.presses, (await game_of(server)).players[ADAM].deeds.passed) == (1, True)


async def test_picking_a_strategy_card_is_one_press(server, table):
    adam, *_ = await seated(server, table, Pick(seat=ADAM))
    await adam.choose("Pick a card", "Trade")
    assert (adam.presses, (await game_of(server)).players[ADAM].strategies) == (1, [Strategy.TRADE])


@pytest.mark.parametrize(
    ("card", "press", "followed"),
    [
        ("Diplomacy", ["Refresh Abyz"], lambda game: not game.worlds["Abyz"].exhausted),
        ("Political", ["Draw an action card"], lambda game: len(game.hands[ADAM]) == 1),
        ("Logistics", ["Buy 1, paying Jord (2) and 1 trade good"], lambda game: game.players[ADAM].goods == 3),
        ("Trade", ["Collect 1"], lambda game: game.players[ADAM].goods == 5),
        ("Warfare", ["Send a patrol", "to C1 Lodor"], lambda game: fleet(game, "C1") == "1 destroyer"),
        (
            "Technology",
            ["Buy a", "Antimass Deflectors"],
            lambda game: "Antimass Deflectors" in game.players[ADAM].techs,
        ),
        (
            "Imperial",
            ["Spend 3 on 4 fighters and 2 ground forces"],
            lambda game: "4 fighters" in fleet(game, "D1"),
        ),
    ],
)
async def test_following_is_one_press(server, table, card, press, followed):
    ready_to_expand(table).hold(ADAM, "Abyz", exhausted=True).agree(ADAM, BOBBY).goods(4)
    adam, *_ = await seated(server, table, Follow(seat=ADAM, card=card))
    await (adam.click(*press) if len(press) == 1 else adam.choose(*press))
    game = await game_of(server)
    assert adam.presses == 1
    assert followed(game)
    assert game.players[ADAM].pools[Pool.STRATEGY] == (2 if card == "Logistics" else 1)


async def test_accepting_an_agreement_is_one_press_and_one_button_ends_anyones_offers(server, table):
    talks = Together.of([Negotiate(seat=seat, judge=ADAM) for seat in (ADAM, BOBBY, CHXTHOR)])
    adam, bobby, chxthor = await seated(server, table, talks)
    assert labels(chxthor.screen).count("No more offers") == 1
    await chxthor.click("No more offers")
    assert (await server.table()).waiting == (ADAM, BOBBY)
    await adam.click("Your move")
    await adam.click(f"Offer {bobby.person.name}: you earn 1, they earn 2")
    bobby.look_at_post()
    await bobby.click(f"Accept {adam.person.name}'s offer")
    assert bobby.presses == 1
    assert [agreement.gave for agreement in (await game_of(server)).agreements] == [{ADAM: 2, BOBBY: 1}]


async def test_expanding_to_two_planets_with_a_carrier_is_two_presses(server, table):
    adam, bobby, _ = await seated(server, ready_to_expand(table))
    await adam.choose("Expand", "Abyz-Fria")
    assert (await game_of(server)).systems["D2"].counters == []
    await adam.click("Send")
    game = await game_of(server)
    assert adam.presses == 2
    assert on(game, "Abyz") == on(game, "Fria") == (ADAM, "1 ground force")
    assert (fleet(game, "D2"), fleet(game, "D1")) == ("1 carrier", "1 carrier and 1 destroyer")
    assert game.players[ADAM].pools[Pool.COMMAND] == 2
    assert await server.awaited() is bobby.person


async def test_an_expansion_can_be_changed_and_asks_only_about_the_troops_that_are_over(server, table):
    adam, *_ = await seated(server, ready_to_expand(table))
    await adam.choose("Expand", "Abyz-Fria")
    assert "Change: From" not in labels(adam.screen)
    await adam.step("destroyer")
    await adam.click("Change: Carrying")
    await adam.step("ground force")
    assert "Hold: 3 of 6" in text_of(adam.screen)
    await adam.click("Send")
    await adam.click("Land 1 on Abyz")
    game = await game_of(server)
    assert (on(game, "Abyz"), on(game, "Fria")) == ((ADAM, "2 ground forces"), (ADAM, "1 ground force"))
    assert fleet(game, "D2") == "1 carrier and 1 destroyer"


async def test_activating_moving_a_mixed_fleet_landing_twice_and_building_three_kinds_is_twelve_presses(server, table):
    table.ships(ADAM, "D1", "1 carrier, 2 cruiser, 1 destroyer").hold(ADAM, "Jord", "5 gf").hold(ADAM, "Abyz", "1 dock")
    table.adam.pools[Pool.FLEET] = 5
    adam, bobby, _ = await seated(server, table)
    await adam.choose("Activate", "Abyz-Fria")
    await adam.click("Move ships")
    await adam.step("cruiser")
    await adam.click("Change: Carrying")
    await adam.step("ground force")
    await adam.click("Send and finish moving")
    await adam.click("Land 1 on Fria and 1 on Abyz")
    await adam.click("Build")
    await adam.step("destroyer")
    await adam.step("cruiser")
    await adam.step("PDS")
    assert "Cost 5 of your 7" in text_of(adam.screen)
    await adam.click("Send")
    game = await game_of(server)
    assert adam.presses == 12
    assert fleet(game, "D2") == "1 carrier, 2 cruisers and 1 destroyer"
    assert (on(game, "Abyz"), on(game, "Fria")) == (
        (ADAM, "1 ground force, 1 PDS and 1 space dock"),
        (ADAM, "1 ground force"),
    )
    assert await server.awaited() is bobby.person


async def test_building_at_home_skips_the_moving_and_the_last_ship_to_move_ends_it(server, table):
    ready_to_expand(table).ships(BOBBY, "G4", "1 cruiser").leader(ADAM, "admiral", "Jord")
    adam, bobby, chxthor = await seated(server, table)
    await adam.choose("Activate", "Build in D1 Sol home")
    await adam.click("Build nothing")
    bobby.look_at_post()
    await bobby.choose("Activate", "Vefut II")
    await bobby.click("Move ships")
    await bobby.click("Send")
    assert shown(galaxy.fleet(await game_of(server), "F4", BOBBY)) == "1 cruiser"
    assert await server.awaited() is chxthor.person


async def test_a_turn_is_planned_in_private_and_sent_when_it_comes(server, table):
    adam, bobby, _ = await seated(server, table.ships(BOBBY, "G4", "1 carrier").hold(BOBBY, "Moll Primus", "2 gf"))
    seen = server.said()
    await bobby.click("Your move")
    await bobby.click("Plan ahead: take a turn")
    await bobby.choose("Expand", "Vefut II")
    await bobby.click("Keep as my plan")
    assert server.said() == seen
    await adam.click("Pass for the round")
    assert on(await game_of(server), "Vefut II") == (None, "nothing")
    bobby.look_at_post()
    await bobby.click("Your move")
    await bobby.click("Your plan: Expand")
    await bobby.click("Send")
    assert on(await game_of(server), "Vefut II") == (BOBBY, "1 ground force")


async def test_the_posts_menu_leads_with_the_richest_planets_in_reach_and_shows_no_card(server, table):
    adam, *_ = await seated(server, ready_to_expand(table).deal(ADAM, "Plague"))
    first, second, *_ = menu(adam.screen, "Activate")["options"]
    assert "Abyz 3/0, Fria 2/0" in first["description"]
    assert "Lodor 3/1" in second["description"]
    assert "Plague" not in everything_in(adam.screen)


async def test_the_button_under_a_drawn_card_has_its_holder_asked_in_a_window_that_they_would_pass(server, table):
    adam, bobby, _ = await seated(server, table, Pick(seat=ADAM), Pick(seat=BOBBY), Pick(seat=ADAM))
    async with server.arranging() as transaction:
        transaction.match.game.action_deck.cards.remove("Public Disgrace")
        hands.take(transaction.match.game, BOBBY, ["Public Disgrace"])
    await server.env.advance_time(1)
    seen = server.said()
    await bobby.person.click(bobby.person.request, "Ask me when I could play Public Disgrace")
    assert server.said() == seen
    adam.look_at_post()
    await adam.choose("Pick a card", "Imperial")
    await server.env.advance_time(60)
    assert "Play Public Disgrace" in labels(bobby.person.request)
    await bobby.person.click(bobby.person.request, "Play Public Disgrace")
    await server.env.advance_time(60)
    assert "Public Disgrace" in (await game_of(server)).action_deck.discards
