"""Whatever the position, a move's own words read back as that move, and reading plays nothing."""

from itertools import islice
from random import Random

import pytest

from rulesets.kernel import Pace, Refusal
from rulesets.kernel.agents.selfplay import random_commands
from rulesets.kernel.display.markup import plain
from rulesets.kernel.reading.outcome import Verdict
from rulesets.kernel.reading.reader import MOST_WORDS, read_line, understand
from rulesets.kernel.reading.refusals import written_out
from rulesets.kernel.testing import NAMES
from tests.support.games import start

GAMES = [("fourd", 4, ""), ("fsw4", 2, "map=small"), ("sidereal", 4, ""), ("ti3", 3, "galaxy=quick")]
NOISE = ("not", "please", "and", "2", "for", "to", "all", "?", "no", "I'll", "then", "but", "lol", "ok")


def moves(key, seats, options, count):
    """Each position of a seeded game, with the move that was made in it and that move's action."""
    match = start(key, seats, seed=7, options=options, pace=Pace.LIVE)
    for command in islice(random_commands(match, Random(7)), count):
        yield match, command, match.ask(command.seat, command.prompt).action(command.action)
        match.apply(command)
        match.take_journal()


def wording_of(match, command):
    action = match.ask(command.seat, command.prompt).action(command.action)
    return action.describe(action.clean(command.values))


def offered(match, reading):
    orders = [*reading.orders[:1], *reading.rivals] if reading.is_whole else []
    return [wording_of(match, order.command) for order in orders]


@pytest.mark.parametrize(("key", "seats", "options"), GAMES)
def test_every_move_reads_back_from_the_order_that_the_bot_writes_for_it(key, seats, options):
    names = NAMES[:seats]
    for match, command, action in moves(key, seats, options, 120):
        order = plain(written_out(action, command.values), names)
        assert wording_of(match, command) in offered(match, read_line(match, command.seat, order, names)), order


@pytest.mark.parametrize(("key", "seats", "options"), GAMES)
def test_a_description_is_never_played_as_another_move_and_all_but_a_deals_nearly_always_read_back(key, seats, options):
    names, read_back = NAMES[:seats], []
    for match, command, action in moves(key, seats, options, 45):
        wording = wording_of(match, command)
        reading = read_line(match, command.seat, plain(wording, names).partition("\n")[0], names)
        is_offered = wording in offered(match, reading)
        assert is_offered or reading.verdict is not Verdict.DO, wording
        # Accepting a deal among several repeats all its terms, in more words than are read as talk.
        is_too_long = action.key == "accept" and len(wording.split()) > MOST_WORDS
        if action.key not in ("offer", "counter", "deal") and not is_too_long:
            read_back.append(is_offered)
    assert sum(read_back) >= 0.95 * len(read_back)


@pytest.mark.parametrize(("key", "seats", "options"), GAMES)
def test_a_garbled_line_changes_nothing_by_being_read_and_does_only_what_it_is_shown_to(key, seats, options):
    names, rng, played = NAMES[:seats], Random(3), 0
    for match, command, action in moves(key, seats, options, 35):
        words = plain(written_out(action, command.values), names).split()
        for _ in range(rng.randint(1, 3)):
            words.insert(rng.randint(0, len(words)), rng.choice(NOISE))
        before = match.dump()
        reading = understand(match, command.seat, " ".join(words), names)
        assert match.dump() == before
        if "?" in words and not any(
            isinstance(value, str) and "?" in value for order in reading.commands for value in order.values.values()
        ):
            assert reading.verdict is not Verdict.DO
        if not reading.is_whole:
            continue
        twin, first = match.copy(before), reading.orders[0]
        try:
            receipt = twin.apply(first.command.model_copy(update={"confirmed": True}))
        except Refusal:
            pytest.fail(f"{words} was offered as a move that is refused")
        assert first.wording in ("", receipt)
        played += 1
    assert played >= 10
