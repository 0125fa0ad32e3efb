"""Checks of undo, rewind and the GM's overrides, made on the kernel alone."""

from collections import Counter
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from bot.conformance.case import Case, Exercised, copy_of, next_command, position, prompt_ids
from bot.conformance.failure import Failure, require, require_same
from bot.conformance.leaks import OTHER_SEED
from bot.conformance.play import require_over
from bot.conformance.screens import public_screens, require_fits, table_for
from bot.store.rows import NOBODY, Player
from bot.tables.records import verify
from bot.tables.records.format import Logged, read_record, record_of
from rulesets.kernel import Action, Command, Move, Refusal, Simultaneous
from rulesets.kernel.agents.random_agent import RandomAgent
from rulesets.kernel.agents.selfplay import random_commands, seed_for
from rulesets.kernel.engine.journal import Journal
from rulesets.kernel.gm.decks import decks_of
from rulesets.kernel.gm.rewind import obstacle, revealed_since, rewound, undone
from rulesets.kernel.match import Match

_MOVES = 400


def _require_playable(match: Match[Any], after: str) -> None:
    require(match.game.over or match.prompts(), f"After {after}, the game asks nobody and is not over.")
    for prompt in match.prompts():
        for seat in match.awaited(prompt.id):
            ask = match.ask(seat, prompt.id)
            try:
                described = ask.default and ask.describe(ask.default)
            except Refusal as refusal:
                raise Failure(f"After {after}, {match.kind(prompt.id)} refuses its own default: {refusal}") from None
            require(described, f"After {after}, {match.kind(prompt.id)} has no default that can be put into words.")


def rewinds_play_on(case: Case) -> Exercised:
    match, rng, rewinds = case.start(), Random(case.seed), 0
    log = [Logged(1, 0, match.take_journal())]
    kept = {1: match.dump()}
    for move in range(2, _MOVES):
        if match.game.over:
            break
        if move % 40 == 3:
            back = rng.choice(list(kept)[-6:] if rng.random() < 0.8 else list(kept))
            match = _checked_rewind(match, kept[back], back, seed_for(move) if rng.random() < 0.3 else "")
            rewinds += 1
        else:
            match.apply(next_command(match, rng))
        log.append(Logged(move, 0, match.take_journal()))
        if move % 4 == 0:
            kept[move] = match.dump()
    if not match.game.over:
        match.end()
        log.append(Logged(_MOVES, 0, match.take_journal()))
    record = record_of(match, [Player(NOBODY, "P")] * case.players, log, full=False)
    verified = verify.verify(read_record(record.dump(), intact=True))
    require_same(rewinds, verified.rewinds, "The record does not hold every rewind.")
    return Exercised(rewinds=rewinds)


def _checked_rewind(match: Match[Any], stored: str, move: int, fresh_seed: str) -> Match[Any]:
    highest = match.game.prompts_opened
    then = Match.load(match.ruleset, match.game.pack, stored)
    asked_again = revealed_since(match, then)
    match = rewound(match, stored, move, fresh_seed)
    require(all(prompt > highest for prompt in prompt_ids(match)), "A prompt kept its id through a rewind.")
    if not asked_again:
        require_same(position(then), position(match), "A rewind did not put the game back as it was.")
    _require_playable(match, "a rewind")
    return match


def a_rewind_keeps_the_dice(case: Case) -> Exercised:
    match, exercised = case.start(), Exercised()
    match.take_journal()
    for command in islice(random_commands(match, Random(case.seed)), _MOVES):
        before, place = match.dump(), prompt_ids(match).index(command.prompt)
        match.apply(command)
        if draws := match.take_journal().draws:
            # Rewound from a copy of itself, so that no sealed answer is asked for again.
            then = Match.load(match.ruleset, match.game.pack, before)
            then.game.chance = match.game.chance.model_copy(deep=True)
            again = rewound(then, before, 1)
            again.apply(command.model_copy(update={"prompt": prompt_ids(again)[place]}))
            require_same(draws, again.take_journal().draws, f"{command.action!r} got other dice after a rewind.")
            exercised["moves with dice"] += 1
    return exercised


def undo_gives_nothing_away(case: Case) -> Exercised:
    """No move that rolls, draws or reveals can be undone, and any other is undone whole."""
    match, exercised = case.start(), Exercised()
    made: Counter[str] = Counter()
    match.take_journal()
    for command in islice(random_commands(match, Random(case.seed)), _MOVES):
        before, chance = match.dump(), match.game.chance.model_copy(deep=True)
        joins_unseen = _joins_unseen_answers(match, command)
        match.apply(command)
        journal = match.take_journal()
        if obstacle(journal, [command.seat]):
            exercised["final moves"] += 1
            continue
        require(match.game.chance == chance, f"{command.action!r} used chance, but can be undone.")
        revealed = joins_unseen and command.prompt not in prompt_ids(match)
        require(not revealed, f"{command.action!r} revealed the answers of others, but can be undone.")
        made[command.action] += 1
        if made[command.action] <= 4 or made[command.action] % 10 == 0:
            _require_undone_whole(match, before, command, journal)
            exercised["moves undone"] += 1
    return exercised


def _joins_unseen_answers(match: Match[Any], command: Command) -> bool:
    for question in match.game.pending(Simultaneous):
        if question.prompt_id == command.prompt and (question.secret or set(question.answers) - {command.seat}):
            return not match.ask(command.seat, command.prompt).action(command.action).do
    return False


def _require_undone_whole(match: Match[Any], before: str, command: Command, journal: Journal) -> None:
    blind = Match.load(match.ruleset, match.game.pack, before)
    taken_back = undone(copy_of(match), before, 1, command.seat)
    require_same(position(blind), position(taken_back), f"Undoing {command.action!r} left something changed.")
    # With other dice and other decks, the move must look just the same.
    blind.game.chance.seed = OTHER_SEED
    for deck in decks_of(blind.game).values():
        deck.cards.reverse()
    blind.apply(command)
    telling = f"{command.action!r} shows something hidden, but can be undone. Call game.bar_undo()."
    require_same(journal.events, blind.take_journal().events, telling)
    require_same(position(match), position(blind), telling)
    one, other = ([ask.text for ask in twin.asks(command.seat).values()] for twin in (match, blind))
    require_same(one, other, telling)


def overrides_leave_a_game_that_ends(case: Case) -> Exercised:
    match, agent, exercised = case.start_varied(), RandomAgent(Random(case.seed)), Exercised()
    for command in random_commands(match, agent.rng):
        match.apply(command)
        if agent.rng.random() < 0.1 and (actions := match.overrides().actions):
            action = agent.rng.choice(actions)
            with suppress(Refusal):
                match.override(Move(action=action.key, values=agent.fill(action)))
                exercised["overrides"] += 1
    require_over(match)
    return exercised


def overrides_are_announced(case: Case) -> Exercised:
    """A storm of them, with a new game whenever one ends."""
    match, agent = case.start(), RandomAgent(Random(case.seed))
    things = Counter(thing for stock in case.rules.stocks(match.game) for thing in stock.things)
    repeated = [thing for thing, count in things.items() if count > 1]
    require(not repeated, f"These things are listed more than once in stocks(): {', '.join(repeated)}")
    done: Counter[str] = Counter()
    for turn in range(300):
        if match.game.over:
            case.seed = turn
            match = case.start()
        match.apply(next_command(match, agent.rng))
        if not match.game.over and agent.rng.random() < 0.03 and case.players > 1:
            match.set_caretaker(1, not match.game.caretaken)
        match.take_journal()
        if match.game.over or agent.rng.random() < 0.5:
            continue
        actions = match.overrides().actions
        (action,) = agent.rng.choices(actions, [0.2 if power.key.startswith("call") else 1 for power in actions])
        if _try_override(match, action, agent, thoroughly=done[action.key] < 3):
            done[action.key] += 1
    return Exercised({"overrides": done.total(), "kinds of override": len(done)})


def _try_override(match: Match[Any], action: Action, agent: RandomAgent, *, thoroughly: bool) -> bool:
    """Return whether it was made."""
    before, deed = match.dump(), f"the GM's {action.key!r}"
    try:
        match.override(Move(action=action.key, values=agent.fill(action)))
    except Refusal:
        require_same(before, match.dump(), f"The state changed, though {deed} was refused.")
        return False
    events = match.take_journal().events
    require(any(event.seen_by() for event in events), f"Nothing was announced after {deed}.")
    _require_playable(match, deed)
    if thoroughly:
        require_same(match.game, copy_of(match).game, f"After {deed}, the state is not the same once stored.")
        require_fits(*public_screens(table_for(match), events))
    return True
