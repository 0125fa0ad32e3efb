"""A few seeded games each. docs/computer-players.md has the commands for the full measurements."""

import pytest

from bot.cli.simulate import play_games
from bot.cli.win_rates import Rate
from bot.tables.core import catalog


def played(key, agents, games, options="", **settings):
    rules, seats = catalog.find(key), len(agents.split(","))
    return play_games(
        rules, catalog.default_pack(rules), seats, rules.options().changed(options), games, 7, agents, **settings
    )


@pytest.mark.parametrize(
    ("key", "agents", "options"),
    [
        ("fourd", "basic,random,random,random", ""),
        ("sidereal", "basic,random,random,random", ""),
        ("fsw4", "basic,random", "map=small rounds=3"),
    ],
)
def test_a_basic_agent_beats_random_ones_from_every_seat(key, agents, options):
    result = played(key, agents, 4, options)
    assert (result.finished, result.wins[0] >= 3) == (4, True)
    assert result.win_rates["agent"]["basic"].played == 4


def test_orders_and_then_the_brisk_variant_each_cut_the_waits():
    table = "basic,basic,basic,basic,basic"
    runs = [("", False), ("", True), ("brisk", True)]
    plain, ordered, brisk = (
        played("fourd", table, 2, options, orders=orders).waits_per_round for options, orders in runs
    )
    assert plain > ordered > brisk


def test_the_interval_is_wilsons():
    rate = Rate.of([1] * 8 + [0] * 2)
    assert (rate.rate, rate.low, rate.high) == (0.8, 0.49, 0.943)
