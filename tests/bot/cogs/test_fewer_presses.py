"""Shortcuts, steppers, pop-ups, kept drafts and plans, on turns that are added to the toy game."""

import pytest
from bazaar import Bazaar

from rulesets.kernel import (
    Action,
    Amounts,
    Ask,
    Choice,
    Guide,
    Number,
    Option,
    Popup,
    Refusal,
    Shortcut,
    Turn,
    move,
    read,
    who,
)
from tests.support.messages import everything_in, labels, text_of

PRICES = {"chip": 1, "stone": 2}


def cost(values):
    return sum(PRICES[kind] * count for kind, count in values.get("wares", {}).items())


class Shop(Turn[Bazaar], tag="test.shop"):
    planned_ahead = True

    def title(self, game):
        return "shop"

    def public_shortcuts(self, game):
        return [Shortcut("Pass", move("pass"))]

    def shortcuts(self, game, seat):
        stones = game.coins[seat] // 2
        spree = move("buy", wares={"stone": stones})
        return [Shortcut(f"Buy {stones} stones, and tip", spree, then=[(Tip.tag, move("tip", coins=1))])]

    def ask(self, game, seat):
        def afford(values):
            if cost(values) > game.coins[seat]:
                raise Refusal("Too dear.")

        def buy(values):
            game.coins[seat] -= cost(values)
            game.gems[seat] += sum(read.amounts(values, "wares").values())
            game.announce(f"{who(seat)} buys.")
            return Tip(seat=seat)

        def bet(values):
            game.announce(f"{who(seat)} bets {read.number(values, 'coins')} on {read.choice(values, 'side')}.")

        wares = Amounts("wares", "Wares", [Option(kind, kind.title(), limit=3) for kind in PRICES])
        wager = [
            Choice("side", "Side", [Option("heads", "Heads"), Option("tails", "Tails")]),
            Number("coins", "Coins", 1, 99),
        ]
        actions = [
            Action(
                "buy", "Buy", [wares], do=buy, check=afford, guide=Guide(total=lambda so_far: f"Cost {cost(so_far)}")
            ),
            Action("bet", "Bet", wager, do=bet, guide=Guide(popup=lambda _: Popup(wager))),
            Action("pass", "Pass"),
        ]
        return Ask("What will it be?", actions, move("pass"))


class Tip(Turn[Bazaar], tag="test.tip"):
    def title(self, game):
        return "tip"

    def ask(self, game, seat):
        def tip(values):
            game.coins[seat] -= read.number(values, "coins")

        return Ask("Tip?", [Action("tip", "Tip", [Number("coins", "Coins", 0, 1)], do=tip)], move("tip", coins=0))


@pytest.fixture
async def shoppers(server, monkeypatch):
    monkeypatch.setattr("bazaar.Market.run", lambda _, game: [Shop(seat=seat) for seat in (*game.seats, *game.seats)])
    await server.start("bazaar")
    table = await server.table()
    return sorted(server.people, key=lambda person: table.seats_of(person.id))


async def holdings(server, seat):
    game = (await server.table()).match.game
    return game.coins[seat], game.gems[seat]


async def test_a_common_answer_is_one_press_on_the_post_and_only_for_whoever_is_asked(server, shoppers):
    first, second, _ = shoppers
    post = server.posts()[-1]
    assert "❌" in text_of(await second.click(post, "Pass"))
    assert await server.awaited() is first
    await first.click(post, "Pass")
    assert await server.awaited() is second


@pytest.mark.parametrize(("tips", "has_own_control"), [((0, 1), False), ((1,), True)])
async def test_an_action_has_no_control_of_its_own_if_each_of_its_moves_has_a_shortcut(
    server, shoppers, monkeypatch, tips, has_own_control
):
    ready = [Shortcut(f"Leave {coins}", move("tip", coins=coins)) for coins in tips]
    monkeypatch.setattr(Tip, "shortcuts", lambda *_: ready)
    panel = await shoppers[0].do("buy 1 chip")
    assert "Leave 1" in labels(panel)
    assert bool({"Tip", "0"} & set(labels(panel))) == has_own_control


async def test_a_shortcut_plays_its_later_moves_in_the_same_press_and_one_undo_takes_all_back(server, shoppers):
    first = shoppers[0]
    await first.click(await first.slash("play"), "Buy 2 stones, and tip")
    assert await holdings(server, 0) == (0, 2)
    assert await server.awaited() is shoppers[1]
    await first.slash("undo")
    assert await holdings(server, 0) == (5, 0)


async def test_a_shortcut_that_has_come_to_mean_something_else_plays_nothing(server, shoppers):
    first = shoppers[0]
    panel = await first.slash("play")
    async with server.arranging() as transaction:
        transaction.match.game.coins[0] = 6
        transaction.match.game.announce("A coin is found.")
    assert "Buy 3 stones, and tip" in labels(await first.click(panel, "Buy 2 stones, and tip"))
    assert await holdings(server, 0) == (6, 0)


async def test_steppers_keep_a_running_total_and_play_nothing_until_sent(server, shoppers):
    first = shoppers[0]
    form = await first.click(await first.slash("play"), "Buy")
    for kind, sign in (("Stone", "+"), ("Stone", "+"), ("Chip", "+"), ("Stone", "-")):
        form = await first.step(form, kind, sign)
    assert "Cost 3" in text_of(form)
    assert await holdings(server, 0) == (5, 0)
    await first.click(form, "Send")
    assert await holdings(server, 0) == (2, 2)


async def test_a_half_made_move_survives_looking_away_and_a_restart_until_it_is_cancelled(server, shoppers):
    first = shoppers[0]
    await first.step(await first.click(await first.slash("play"), "Buy"), "Stone")
    await first.slash("board")
    await server.restart()
    form = await first.click(await first.slash("play"), "Continue: Buy")
    assert "Cost 2" in text_of(form)
    await first.click(form, "Cancel")
    assert "Continue: Buy" not in labels(await first.slash("play"))


async def test_a_popup_takes_several_fields_and_keeps_the_good_ones_if_one_is_refused(server, shoppers):
    first = shoppers[0]
    form = await first.fill_in(await first.slash("play"), "Bet", {"Side": "Tails", "Coins": "500"})
    assert "Tails" in text_of(form)
    assert "bets" not in server.shown()
    await first.fill_in(await first.slash("play"), "Bet", {"Side": "Tails", "Coins": "40"})
    assert "bets 40 on tails" in server.said()


async def test_a_plan_is_private_plays_nothing_and_is_offered_once_when_the_turn_comes(server, shoppers):
    first, second, third = shoppers
    seen = server.shown(), everything_in(await third.slash("log"))
    await second.click(await second.click(await second.slash("play"), "Plan ahead: shop"), "Buy 2 stones, and tip")
    assert (server.shown(), everything_in(await third.slash("log"))) == seen
    await first.do("pass")
    await first.slash("undo")
    await first.do("pass")
    assert await holdings(server, 1) == (5, 0)
    await second.click(await second.click(await second.slash("play"), "Your plan: Buy"), "Send")
    assert await holdings(server, 1) == (0, 2)
    await third.do("pass")
    await first.do("pass")
    assert "Your plan: Buy" not in labels(await second.slash("play"))


async def test_a_plan_does_not_stop_the_player_on_turn_from_taking_a_move_back(server, shoppers):
    first, second, third = shoppers
    await first.do("pass")
    await third.click(await third.click(await third.slash("play"), "Plan ahead: shop"), "Pass")
    await first.slash("undo")
    await first.do("pass")
    await second.do("pass")
    assert "Your plan: Pass" in labels(await third.slash("play"))


async def test_a_plan_that_is_still_being_made_when_the_turn_comes_is_not_played_unseen(server, shoppers):
    first, second, _ = shoppers
    form = await second.click(await second.click(await second.slash("play"), "Plan ahead: shop"), "Buy")
    form = await second.step(form, "Chip")
    await first.do("pass")
    form = await second.click(form, "Keep as my plan")
    assert await holdings(server, 1) == (5, 0)
    await second.click(form, "Send")
    assert await holdings(server, 1) == (4, 1)
