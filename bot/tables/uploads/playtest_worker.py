"""The process that `playtest` starts. It reads a pack, then any position, and reports in lines of JSON."""

import contextlib
import json
import sys
import time
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from bot.tables.core import catalog
from bot.tables.core.table import stage_named
from bot.tables.uploads.playtest import POSITION, Progress
from bot.tables.uploads.rehearsal import MOVE_SECONDS, TooSlow, rehearse
from rulesets.kernel import Options, Pace, Pack, Ruleset
from rulesets.kernel.agents.selfplay import MOST_MOVES, random_commands, seed_for
from rulesets.kernel.display.markup import clipped, literal, plain
from rulesets.kernel.engine.journal import PUBLIC
from rulesets.kernel.match import Match

_MEMORY = 2 * 2**30
_OPENING_MOVES = 30
_MOVES_BETWEEN_LOOKS = 100


class Stopped(Exception):
    pass


class Setup(NamedTuple):
    """A `whole` game is played to the end, and any other only through its opening."""

    seats: int
    options: str = ""
    whole: bool = False


def setups(rules: Ruleset[Any]) -> Iterator[Setup]:
    """Openings come first: they are quick, and find most shortages."""
    flipped = []
    for key in rules.options.model_fields:
        default = rules.options().setting(key)
        others = [option.value for option in rules.options.settings(key).options if option.value != default]
        if others:
            flipped.append(f"{key}={others[len(others) // 3]}")
    fewest, most = rules.players[0], rules.players[-1]
    middle = rules.players[len(rules.players) // 2]
    for seats in sorted({*rules.players, *rules.players_at_a_stretch}):
        yield Setup(seats)
    for option in flipped:
        yield Setup(most, option)
    yield Setup(most, " ".join(flipped[1:]))
    yield Setup(fewest, whole=True)
    yield Setup(most, whole=True)
    yield Setup(middle, " ".join(flipped), whole=True)


def play(rules: Ruleset[Any], pack: Pack, seats: int, options: Options, *, whole: bool) -> None:
    stage = "the setup"
    said = ""
    try:
        rules.cards(pack)
        match = Match.start(rules, pack, options, seats, seed_for("trial", seats, whole), Pace.POST)
        commands = random_commands(match, Random(seats))
        for number, command in enumerate(islice(commands, MOST_MOVES if whole else _OPENING_MOVES)):
            stage = stage_named(match.game.round, match.game.phase)
            try:
                match.apply(command)
            finally:
                for event in match.take_journal().events:
                    if event.audience == PUBLIC:
                        said = event.text
            if number % _MOVES_BETWEEN_LOOKS == 0:
                _look(match)
        _look(match)
    except Exception as error:
        last = clipped(plain(said, [f"Seat {seat + 1}" for seat in range(seats)]), 200)
        cause = clipped(literal(f"{type(error).__name__}: {error}"), 200).rstrip(": ")
        when = f"{stage}, after “{last}”" if last else stage
        failure = f"broke down in {when} ({cause})"
        if isinstance(error.__cause__ or error, IndexError | StopIteration | ValueError):
            failure += ". A deck or table may have too few rows"
        raise Stopped(failure) from None
    if whole and not match.game.over:
        raise Stopped(f"had not ended after {MOST_MOVES} moves")


def _look(match: Match[Any]) -> None:
    match = Match.load(match.ruleset, match.game.pack, match.dump())
    for viewer in (None, *match.game.seats):
        match.view(viewer)
    match.pictures.board(None)
    match.pictures.hand(0)


def _limit_memory() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))


def main(task: str, key: str, enough_seconds: str) -> None:
    _limit_memory()
    rules = catalog.find(key)
    pack = rules.pack.model_validate_json(sys.stdin.buffer.readline())
    if task == POSITION:
        failure = _rehearse(Match.load(rules, pack, sys.stdin.buffer.read().decode()), float(enough_seconds))
        print(json.dumps(Progress(0, "Its rehearsal", failure)))
    else:
        _playtest(rules, pack, float(enough_seconds))


def _rehearse(match: Match[Any], enough_seconds: float) -> str:
    try:
        rehearse(match, enough_seconds)
    except TooSlow:
        return f"was stopped, since one move took over {MOVE_SECONDS:g} second and would hold up every other game"
    except Exception as error:
        return f"broke down ({type(error).__name__})"
    return ""


def _playtest(rules: Ruleset[Any], pack: Pack, enough_seconds: float) -> None:
    games = 0
    began = time.monotonic()
    for seats, options, whole in setups(rules):
        if games and time.monotonic() - began > enough_seconds:
            break
        doing = f"A random game for {seats} players"
        if options:
            doing += f" with {options}"
        print(json.dumps(Progress(games, doing)), flush=True)
        try:
            play(rules, pack, seats, rules.options().changed(options), whole=whole)
        except Stopped as stopped:
            print(json.dumps(Progress(games, doing, str(stopped))))
            return
        if whole:
            games += 1
    print(json.dumps(Progress(games)))


if __name__ == "__main__":
    main(*sys.argv[1:])
