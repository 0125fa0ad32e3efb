"""Checks of ordinary play: games end, can be stored, repeat from their seed, and refuse bad input unharmed."""

from itertools import islice
from random import Random
from typing import Any

from bot.conformance.case import Case, Exercised, copy_of, moves, prompt_ids, some_moves
from bot.conformance.failure import Failure, require, require_same
from bot.conformance.screens import public_screens, require_fits, table_for
from rulesets.kernel import Command, Refusal, Seat
from rulesets.kernel.agents.selfplay import MOST_MOVES, random_commands
from rulesets.kernel.display.markup import Names, plain
from rulesets.kernel.engine.journal import ASIDE, Journal
from rulesets.kernel.match import Match
from rulesets.kernel.reading.reader import read_line
from rulesets.kernel.testing import ScriptedGame

_NOISE = ["", "all", "0", "2", "-1", "$", "->", ",", "for", "to", "and", '"', "2g1", "é", "#"]
_NONSENSE = [-1, 10**9, 1.5, True, "lots", "⟦99⟧" * 99, ["nothing"], {"nothing": 1}, [[]], None]
_MOST_TIMEOUTS = 5000


def require_over(match: Match[Any]) -> None:
    require(match.game.over, f"The game had not ended after {MOST_MOVES} moves.")


def random_games_end(case: Case) -> Exercised:
    match, exercised = case.start_varied(), Exercised()
    for _ in moves(match, case.seed):
        exercised["moves"] += 1
        for prompt in match.prompts():
            awaited = match.awaited(prompt.id)
            require(awaited, f"{match.kind(prompt.id)} is open, but waits for nobody.")
            named = [] if prompt.anonymous else awaited
            require_same(list(prompt.waiting), named, f"{match.kind(prompt.id)} names the wrong seats as awaited.")
            for seat in awaited:
                _require_harmless_default(match, seat, prompt.id)
    require_over(match)
    require(not match.prompts(), "A prompt is open in a game that is over.")
    require(set(match.game.winners) <= set(match.game.seats), f"The winners are not seats: {match.game.winners}")
    return exercised


def _require_harmless_default(match: Match[Any], seat: Seat, prompt: int) -> None:
    ask = match.ask(seat, prompt)
    if ask.default is None:
        raise Failure(f"{match.kind(prompt)} has no default for seat {seat}.")
    try:
        action = ask.action(ask.default.action)
        values = action.clean(ask.default.values)
    except Refusal as refusal:
        raise Failure(f"{match.kind(prompt)} refuses its own default for seat {seat}: {refusal}") from None
    if action.warn and (warning := action.warn(values)):
        raise Failure(f"The default of {match.kind(prompt)} draws a warning for seat {seat}: {warning}")


def defaults_alone_end_a_game(case: Case) -> Exercised:
    match, timeouts = case.start_varied(), 0
    while not match.game.over:
        require(timeouts < _MOST_TIMEOUTS, f"The game had not ended after {_MOST_TIMEOUTS} timeouts.")
        match.expire(prompt_ids(match))
        timeouts += 1
    return Exercised(timeouts=timeouts)


def the_state_survives_storage(case: Case) -> Exercised:
    match, exercised = case.start_varied(), Exercised()
    for _ in moves(match):
        match.take_journal()
        require_same(match.game, copy_of(match).game, "The state is not the same after being stored as JSON.")
        exercised["positions"] += 1
    return exercised


def a_seed_repeats_its_game(case: Case) -> Exercised:
    """One of the two games is stored and loaded before every move."""
    match, twin, exercised = case.start_varied(), case.start_varied(), Exercised()
    differ = "Two games with one seed differ. Take all chance from game.chance, and keep all that matters in the state."
    require_same(match.take_journal(), twin.take_journal(), differ)
    for command in random_commands(match, Random(case.seed)):
        twin = copy_of(twin)
        require_same(match.apply(command), twin.apply(command), differ)
        require_same(match.take_journal(), twin.take_journal(), differ)
        exercised["moves"] += 1
    require_same(match.dump(), twin.dump(), differ)
    another = Case(case.rules, case.players, case.seed + 1).start_varied()
    require(another.game.chance.seed != match.game.chance.seed, "The rules replace the seed that they are given.")
    return exercised


def a_refusal_changes_nothing(case: Case) -> Exercised:
    match, exercised = case.start_varied(), Exercised()
    for command in some_moves(match, brief=case.brief):
        changes: list[dict[str, object]] = [
            {"prompt": 10**6},
            {"prompt": command.prompt - 1},
            {"action": "dance"},
            {"confirmed": False},
            {"seat": (command.seat + 1) % case.players},
            {"values": {}},
        ]
        changes += [{"values": {**command.values, key: junk}} for key in command.values for junk in _NONSENSE]
        twin, before = copy_of(match), match.dump()
        for change in changes:
            try:
                twin.apply(command.model_copy(update=change))
            except Refusal:
                exercised["refusals"] += 1
                harm = f"{command.action!r} with {change} was refused"
                require_same(before, twin.dump(), f"{harm}, but changed the state. Refuse in check, not in do.")
                require_same(Journal(), twin.take_journal(), f"{harm}, but said or rolled something.")
            else:
                twin = copy_of(match)
    return exercised


def any_typed_line_is_obeyed_or_refused(case: Case) -> Exercised:
    match, rng, exercised = case.start_varied(), Random(case.seed), Exercised()
    names = ScriptedGame(match).names
    for command in some_moves(match, brief=case.brief):
        for _ in range(3):
            twin, line = copy_of(match), _garbled(rng, match, command, names)
            try:
                reading = read_line(twin, command.seat, line, names)
                require_same(match.dump(), twin.dump(), f"Reading the order {line!r} changed the state.")
                if reading.refusal:
                    raise reading.refusal
                twin.apply(reading.orders[0].command)
            except Refusal:
                require_same(match.dump(), twin.dump(), f"The order {line!r} was refused, but changed the state.")
                exercised["lines refused"] += 1
            except Exception as error:
                raise Failure(f"The order {line!r} from seat {command.seat} caused an error.") from error
            else:
                exercised["lines obeyed"] += 1
    return exercised


def _garbled(rng: Random, match: Match[Any], command: Command, names: Names) -> str:
    """A line made of an action's own words, in roughly the right order, with some noise."""
    action = match.ask(command.seat, command.prompt).action(command.action)
    words = [action.key]
    for field in action.progress(command.values)[0]:
        if command.values[field.key] != field.blank():
            words += [field.word, *plain(field.show(command.values[field.key]), names).split()]
    for _ in range(rng.randint(0, 2)):
        place = rng.randrange(len(words) + 1)
        words[place : place + rng.randint(0, 1)] = [rng.choice([*words, *_NOISE])]
    return " ".join(words)


def a_game_can_be_cut_short(case: Case, after: int) -> Exercised:
    """After so many moves, the GM ends one copy of the game, and in the other the players concede one by one."""
    match = case.start_varied()
    ended = copy_of(match)
    for _ in islice(moves(match), after + 1):
        ended = copy_of(match)
    ended.end()
    require(ended.game.over, "The GM ended the game, but score() did not call game.finish().")
    require_fits(public_screens(table_for(ended), ended.take_journal().events)[-1])
    rng, exercised = Random(after), Exercised(endings=1)
    for seat in rng.sample(match.game.seats, case.players):
        if not match.game.over:
            match.apply(Command(seat=seat, prompt=ASIDE, action="concede", confirmed=True))
            exercised["concessions"] += 1
        for command in islice(random_commands(match, rng), 30):
            match.apply(command)
    require(match.game.over, "Every player conceded, and the game did not end.")
    return exercised
