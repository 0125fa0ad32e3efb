"""How many messages a round sends to the channel, with a person in every seat."""

from collections import Counter
from random import Random

import pytest

from bot.transport.pictures import PICTURES
from rulesets.kernel import Command
from rulesets.kernel.agents.driver import Computer
from tests.support.server import Person

pytestmark = pytest.mark.pictures


def passing(match, seat, prompt):
    default = match.ask(seat, prompt).default
    return Command(seat=seat, prompt=prompt, action=default.action, values=default.values, confirmed=True)


async def play_until(server, answer, reached):
    """The outbox empties after every move, so no post is spared by a merge. Return the moves that were made."""
    services, made = server.env.bot.get_cog("Play").services, Counter()
    while not reached((table := await server.table()).match.game):
        awaited = [(seat, prompt.id) for prompt in table.match.prompts() for seat in table.match.awaited(prompt.id)]
        if not awaited:
            await server.env.advance_time(13)
            continue
        seat, prompt = awaited[0]
        command = answer(table.match, seat, prompt)
        report = await services.moves.move(table.id, table.players[seat].user_id, command, f"move-{table.moves}")
        assert report.refusal is None
        made[command.action] += 1
        await services.outbox.idle()
        await PICTURES.idle()
    return made


async def posts_in_round(server, number, answer):
    """With the posts that open it and the next. Return how many, and the moves."""
    await play_until(server, answer, lambda game: game.round == number)
    earlier = len(server.sent()) - 1
    made = await play_until(server, answer, lambda game: game.round > number)
    return len(server.sent()) - earlier, made


def seat_more(server, *names):
    server.people += [Person(server, name) for name in names]


async def test_a_4d_space_round_in_which_five_people_pass_makes_at_most_12_posts(server):
    seat_more(server, "di", "ed")
    await server.start("fourd")
    posts, made = await posts_in_round(server, 1, passing)
    assert made.total() >= 25
    assert posts <= 12


@pytest.mark.parametrize("smart", [True, False])
async def test_a_lively_4d_space_round_of_five_makes_at_most_20_posts(server, smart):
    seat_more(server, "di", "ed")
    await server.start("fourd")
    posts, made = await posts_in_round(server, 3, Computer(Random(1), smart, orders=False, basic=True).answer)
    assert made.total() >= 25
    assert posts <= 20


@pytest.mark.parametrize("smart", [True, False])
async def test_the_first_round_of_ti3_with_four_makes_at_most_50_posts(server, smart):
    seat_more(server, "di")
    await server.start("ti3")
    posts, made = await posts_in_round(server, 1, Computer(Random(1), smart, orders=False, basic=True).answer)
    assert made.total() >= 60
    assert posts <= 50
