"""Clocks of any length, time banks, and how long the table waits for each player."""

import math

import pytest

from bot.tables.core.deadlines import Timing
from bot.tables.core.durations import DAY, HOUR, MINUTE
from bot.tables.gm.overrides import Gm
from rulesets.kernel import Command, Pace, Refusal
from tests.support.club import GM


async def bidding(club, pace, bank=0):
    game = await club.start("fourd", 3, pace=Pace.NONE)
    for user, species in enumerate(("Hagglefolk", "Bassline", "Lattice Monks")):
        await wait(club, 1)
        await club.order(game, user, species)
    await Gm(club.tables, game, GM, "pace").set_pace(Timing.read(pace), bank)
    return game


async def wait(club, seconds):
    """Ring the clock at each moment on the way at which it is set."""
    until = club.time + seconds
    while True:
        await club.services.outbox.idle()
        wake = await club.tables.read.next_wake()
        club.time = max(club.time, min(until, wake or until))
        await club.services.clock.tick()
        if club.time == until:
            return


@pytest.mark.parametrize(
    ("typed", "timing"),
    [
        ("48h", Timing(Pace.POST, 48 * HOUR)),
        ("90m", Timing(Pace.POST, 90 * MINUTE)),
        ("10 minutes", Timing(Pace.LIVE, 600)),
        ("2 days a move", Timing(Pace.POST, 2 * DAY)),
        ("1d", Timing(Pace.POST)),
        ("By post", Timing(Pace.POST)),
        ("Live: 5 minutes a move", Timing(Pace.LIVE)),
        ("none", Timing(Pace.NONE)),
    ],
)
def test_a_pace_is_a_name_or_a_length(typed, timing):
    assert Timing.read(typed) == timing


@pytest.mark.parametrize("typed", ["", "soon", "48", "30s", "31d", "-2h", "1h:30", "9" * 99 + "h"])
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(Refusal, match="48h"):
        Timing.read(typed)


@pytest.mark.parametrize(("pace", "length", "warning"), [("48h", 48 * HOUR, 8 * HOUR), ("10m", 600, 120)])
async def test_the_reminder_comes_in_proportion_and_the_default_at_the_end(club, pace, length, warning):
    game = await bidding(club, pace)
    await club.restart(downtime=DAY)
    seen = []
    for seconds in (length - warning - 1, 2, warning - 2, 2):
        await wait(club, seconds)
        said = await club.said(game)
        seen.append((said.count("nearly up"), said.count("Time is up")))
    assert seen == [(0, 0), (1, 0), (1, 0), (1, 1)]


async def test_a_time_bank_pays_for_only_the_time_that_is_used_and_not_for_a_pause(club):
    game = await bidding(club, "post", bank=2 * DAY)
    await club.order(game, 0, "bid 1")
    await wait(club, DAY + 5 * HOUR)
    await club.order(game, 1, "bid 2")
    await Gm(club.tables, game, GM, "pause").pause()
    await club.restart(downtime=9 * DAY)
    await Gm(club.tables, game, GM, "resume").resume()
    await wait(club, 2 * HOUR)
    await club.order(game, 2, "bid 0")
    table, said = await club.tables.get(game), await club.said(game)
    assert [table.bank_left(seat) / HOUR for seat in range(3)] == pytest.approx([48, 43, 41])
    assert (said.count("nearly up"), "Time is up" in said, table.players[2].missed) == (1, False, 0)


async def test_the_default_comes_when_the_bank_is_empty(club):
    game = await bidding(club, "post", bank=6 * HOUR)
    await club.order(game, 0, "bid 1")
    await wait(club, DAY + 6 * HOUR - 1)
    assert "Time is up" not in await club.said(game)
    await wait(club, 2)
    table = await club.tables.get(game)
    assert [(table.bank_left(seat) / HOUR, table.players[seat].missed) for seat in range(3)] == [(6, 0), (0, 1), (0, 1)]


async def test_an_undo_wins_back_no_time_that_a_bank_has_been_repaid(club):
    game = await club.start("fsw4", 2, pace=Pace.POST)
    await Gm(club.tables, game, GM, "bank").set_pace(None, 6 * HOUR)
    await wait(club, DAY + HOUR)
    table = await club.tables.get(game)
    (seat,), prompt = table.waiting, table.deadlines[0].prompt
    default = table.match.ask(seat, prompt).default
    command = Command(seat=seat, prompt=prompt, action=default.action, values=default.values)
    assert (await club.services.moves.move(game, seat, command, "late")).table.bank_left(seat) == 5 * HOUR
    with pytest.raises(Refusal, match="time for that move has run out"):
        await club.services.moves.undo(game, seat, "undo")


async def test_promptness_counts_waits_and_not_the_questions_that_follow_ones_own_answer(club):
    game = await bidding(club, "post")
    before = (await club.tables.get(game)).players
    await wait(club, 5 * MINUTE)
    for user in (1, 2, 0):
        await club.order(game, user, f"bid {3 - user}")
    players = (await club.tables.get(game)).players
    # The third player's choice of species opened the bidding.
    assert [now.waits - then.waits for then, now in zip(before, players, strict=True)] == [1, 1, 0]
    assert players[0].log_waited - before[0].log_waited == pytest.approx(math.log(5 * MINUTE))
