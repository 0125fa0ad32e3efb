"""Clocks with three shards, and one game on each."""

import asyncio
from random import Random

import pytest

from bot.tables.gm.overrides import Gm
from tests.support.club import GM

SHARDS = range(3)


@pytest.fixture
async def games(club):
    club.services.clock.outages.divide(len(SHARDS))
    for shard in SHARDS:
        club.services.clock.reconnected(shard)
    games = [await club.start("fourd", 3, channel=1 + shard, guild=(3 + shard) << 22) for shard in SHARDS]
    for game in games:
        await Gm(club.tables, game, GM, f"species {game}").advance()
    await club.services.outbox.idle()
    return games


async def left(club, games):
    return [(await club.tables.get(game)).deadlines[0].due - club.time for game in games]


async def rung(club, games):
    await club.services.clock.tick()
    await club.services.outbox.idle()
    return [(await club.tables.get(game)).unattended > 0 for game in games]


@pytest.mark.parametrize(("down", "defaulted"), [(1, [True, False, True]), (0, [False, False, False])])
async def test_a_shard_holds_its_own_games_and_the_shard_of_dms_holds_all(club, games, down, defaulted):
    club.services.clock.cut_off(down)
    club.time += 301
    assert await rung(club, games) == defaulted
    club.services.clock.reconnected(down)
    assert await rung(club, games) == defaulted
    assert (await left(club, games))[1] == 300


async def test_a_held_game_that_is_overdue_does_not_keep_the_clock_ringing(club, games):
    club.services.clock.cut_off(1)
    club.time += 301
    club.services.clock._ring()
    await asyncio.gather(*club.services.clock._ticks)
    assert club.services.clock._set_for > club.time


@pytest.mark.parametrize("seed", range(4))
async def test_each_game_is_charged_only_for_the_time_in_which_it_could_be_played(club, games, seed):
    rng, clock = Random(seed), club.services.clock
    down, expected = set(), [300] * len(SHARDS)
    for _ in range(15):
        shard = rng.choice(SHARDS)
        (clock.reconnected if shard in down else clock.cut_off)(shard)
        down ^= {shard}
        await rung(club, games)
        club.time += 10
        expected = [seconds if down & {0, shard} else seconds - 10 for shard, seconds in enumerate(expected)]
    await club.restart(downtime=60)
    assert await left(club, games) == expected
