"""Lengths of time, hours of the day and dice, as people type them; and when reminders fall."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.conformance.screens import table_for
from bot.store.rows import Deadline, Player
from bot.tables.core import log, reminders
from bot.tables.core.durations import DAY, HOUR, LONGEST, read_duration, read_hours, spelled
from bot.tables.players.dice import Roll
from rulesets.kernel import Refusal
from tests.support.games import start


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        *[("2d", 48), ("36 hours", 36), ("1h30", 1.5), ("1H 30M", 1.5), ("1d12", 36), ("+90 mins", 1.5)],
        *[("1,5 hrs", 1.5), ("a week", 168), ("an hour", 1), ("2 days, 3 hours and 30 minutes", 51.5)],
    ],
)
def test_a_length_of_time_is_read(typed, hours):
    assert read_duration(typed) == hours * HOUR


@pytest.mark.parametrize("typed", ["", "5", "soon", "-2d", "0h", "1 month", "2 dogs", "91d", "1h 2 3", "9" * 6000])
def test_what_is_not_a_length_of_time_is_refused(typed):
    with pytest.raises(Refusal):
        read_duration(typed)


@given(st.integers(1, LONGEST))
def test_a_spelled_time_reads_back_to_within_its_smaller_unit(seconds):
    assert seconds * 0.95 <= read_duration(spelled(seconds)) <= seconds


@pytest.mark.parametrize(
    ("typed", "offset", "start", "length"),
    [("23-7", 0, 23, 8), ("10:30pm to 6am", -5, 3.5, 7.5), ("0-8", 5.5, 18.5, 8)],
)
def test_quiet_hours_are_read_into_utc(typed, offset, start, length):
    assert read_hours(typed, offset) == (start * HOUR, length * HOUR)


@given(st.text("0123456789dhmap+-.: ²é", max_size=14))
def test_any_text_is_read_within_the_limits_or_refused(typed):
    checks = [
        lambda: 1 <= read_duration(typed) <= LONGEST,
        lambda: all(0 <= part < DAY for part in read_hours(typed, 0)),
        lambda: len(Roll.read(typed).casually("")) < 1000,
    ]
    for check in checks:
        try:
            within = check()
        except Refusal:
            continue
        assert within


@pytest.mark.parametrize("typed", ["", "7", "d1", "0d6", "101d6", "d1001", "2d6+", "2d6 3", "d6+" * 2000 + "1"])
def test_what_is_not_dice_is_refused(typed):
    with pytest.raises(Refusal):
        Roll.read(typed)


def test_dice_and_numbers_are_added_and_taken_away():
    assert Roll.read("2d6 - d4 + 3").thrown(lambda sides: sides, "") == "2d6-d4+3: (6, 6) - (4) + 3 = ⟪11⟫"


BIDDING = table_for(start("fourd", 3))


@given(st.integers(0, 2 * DAY), st.integers(0, DAY - 1), st.integers(0, DAY - 1), st.integers(0, DAY - 1))
def test_a_reminder_never_comes_while_its_player_is_away_and_comes_once(away, quiet_from, quiet_for, began):
    now, player = (
        10 * DAY + began,
        Player(0, "P", away_until=10 * DAY + away, quiet_from=quiet_from, quiet_for=quiet_for),
    )
    table = replace(BIDDING, players=(player,) * 3, deadlines=(Deadline(1, now + DAY, None),))
    (deadline,) = reminders.with_reminders(table, now)
    if not quiet_for and player.away_until < deadline.due:
        assert deadline.warn_at
    if at := deadline.warn_at:
        assert max(now, player.away_until) <= at < deadline.due
        assert (at - quiet_from) % DAY >= quiet_for
        assert reminders.to_remind(table, deadline, at + 0.01) == [0, 1, 2]
        reminded = replace(table, deadlines=(replace(deadline, reminded=(0, 1, 2)),))
        assert reminders.with_reminders(reminded, at)[0].warn_at is None


@given(st.lists(st.none() | st.integers(0, 99), max_size=25))
def test_the_line_of_play_is_the_moves_that_were_not_taken_back(moves):
    lines, rewinds = {1: [1]}, {}
    for move, back in enumerate(moves, 2):
        if back is not None:
            rewinds[move] = 1 + back % (move - 1)
        lines[move] = [*lines[rewinds.get(move, move - 1)], move]
    assert list(filter(log.standing(rewinds), lines)) == lines[len(lines)]
