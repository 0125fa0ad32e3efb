"""Putting a game back as it was: a player's undo, and the GM's rewind."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from rulesets.kernel.display.markup import Seat
from rulesets.kernel.engine import runner
from rulesets.kernel.engine.chance import LOOSE
from rulesets.kernel.engine.game import KEPT, Game
from rulesets.kernel.engine.journal import ASIDE, PUBLIC, Journal, Move, Origin, Played
from rulesets.kernel.engine.steps import G, Question
from rulesets.kernel.gm.reopen import ask_afresh
from rulesets.kernel.match import Match
from rulesets.kernel.procedures.simultaneous import Simultaneous

UNDO = "undo"
REOPEN = "reopen-game"
ANOTHER_MOVED = "another player has moved"


def excused(game: Game[Any], seats: Collection[Seat]) -> set[Seat]:
    """Whose moves do not bar an undo by the holder of these seats. A computer's do only if another person plays."""
    others = set(game.seats) - {*seats, *game.conceded}
    if others <= set(game.computers):
        return set(game.seats)
    return set(game.seats) - others


def obstacle(journal: Journal, seats: Collection[Seat]) -> str:
    """Why a logged move cannot be taken back, if it cannot. `seats` are those that are `excused`."""
    unseen = all(event.audience != PUBLIC for event in journal.events)
    if journal.draws:
        return "dice have been rolled or cards shuffled"
    if journal.barrier:
        return "a card has been drawn or a secret revealed"
    for played in journal.played:
        if played.origin is Origin.GM:
            return "the GM has acted"
        if played.origin is Origin.TIMEOUT:
            return "a clock has run out"
        if played.seat not in seats and not (played.private and unseen):
            return ANOTHER_MOVED
        if played.move.action == "concede":
            return "you have conceded, which is final"
    return ""


def sealed_questions(game: Game[Any]) -> dict[int, Simultaneous[Any]]:
    """By id, the open questions whose answers are secret and can still be changed."""
    questions = (question for _, question in runner.open_questions(game))
    return {found.prompt_id: found for found in questions if isinstance(found, Simultaneous) and found.secret}


def is_sealed_answer(match: Match[Any], played: Played) -> bool:
    """Whether a logged move did nothing but answer a sealed question that is still open."""
    question = sealed_questions(match.game).get(played.prompt)
    if question is None or played.seat not in question.asked(match.game) or played.seat is None:
        return False
    actions = question.ask(match.game, played.seat).actions
    return played.move.action != UNDO and not any(action.do for action in actions if action.key == played.move.action)


def unseal(now: Match[G], then: Match[G], answers: Sequence[Played]) -> None:
    """Put back the sealed answers that these replaced. Nothing else goes back, so no rival's secret bears on it."""
    earlier, open_now = sealed_questions(then.game), sealed_questions(now.game)
    for played in answers:
        _copy_answer(earlier.get(played.prompt), open_now[played.prompt], played.seat or 0)
        undo = Played(seat=played.seat, prompt=ASIDE, move=Move(action=UNDO), origin=Origin.PERSON)
        now.game.journal.played.append(undo)
    runner.settle(now.game)


def undone(now: Match[G], stored: str, move: int, seat: Seat, ordering: Collection[Seat] = ()) -> Match[G]:
    """The game as it was after `move`. A question that has stayed open keeps its id, so others' buttons still work.

    `ordering` are the seats that have given or revoked standing orders since.
    """
    match = _restored(now, stored, move)
    match.game.planned_moves |= {other: plan for other, plan in now.game.planned_moves.items() if other != seat}
    for other in (holder for holder in now.game.standing if holder != seat):
        # Others keep the orders that they have given since, and get back those that lapsed with the round.
        earlier = match.game.standing_of(other).items()
        lapsed = {topic: order for topic, order in earlier if (order.last_round or now.game.round) < now.game.round}
        kept = lapsed | now.game.standing[other]
        if other in ordering:
            match.game.standing[other] = kept
        elif match.game.standing_of(other) != kept:
            match.game.tell((other,), "A move was taken back, so your standing order that it ended holds again.")
    sealed = sealed_questions(now.game)
    for prompt, reopened in sealed_questions(match.game).items():
        for other in now.game.seats:
            if other != seat and prompt in sealed:
                _copy_answer(sealed[prompt], reopened, other)
    live = {question.prompt_id for question in _questions(now.game)}
    for question in _questions(match.game):
        if question.prompt_id not in live:
            _renumber(match.game, question)
    match.game.journal.played.append(Played(seat=seat, prompt=ASIDE, move=Move(action=UNDO), origin=Origin.PERSON))
    runner.settle(match.game)
    return match


def rewound(now: Match[G], stored: str, move: int, fresh_seed: str = "") -> Match[G]:
    """The game as it was after `move`, with its dice as they were then unless given a fresh seed.

    Every question gets a new id. Sealed answers that have been revealed since are asked for again.
    """
    match = _restored(now, stored, move)
    game = match.game
    game.begin_era(game.seats)
    spoiled = revealed_since(now, match)
    for question in _questions(game):
        if question.prompt_id in spoiled:
            ask_afresh(game, question)
        _renumber(game, question)
    for seat in game.seats:
        if game.standing_of(seat) != now.game.standing_of(seat):
            game.tell((seat,), "Your standing orders have gone back with the game. Check them with /orders.")
    if fresh_seed:
        game.chance.seeds = [*game.chance.every_seed, fresh_seed]
        game.chance.seed = fresh_seed
        game.announce(f"The dice are fresh from here on. The new seed's SHA-256 is {game.chance.commitment}")
    elif game.chance.seed != now.game.chance.seed:
        game.announce(f"The dice are those of that time again. Their seed's SHA-256 is {game.chance.commitment}")
    game.journal.seed = game.chance.every_seed.index(game.chance.seed)
    game.journal.played.append(Played(seat=None, prompt=ASIDE, move=Move(action="rewind"), origin=Origin.GM))
    runner.settle(game)
    return match


def reopened(now: Match[G], stored: str, move: int) -> Match[G]:
    """An ended game as it was after `move`, its last before the end. Its questions keep their ids and their answers."""
    match = _restored(now, stored, move)
    match.game.journal.played.append(Played(seat=None, prompt=ASIDE, move=Move(action=REOPEN), origin=Origin.GM))
    runner.settle(match.game)
    return match


def revealed_since(now: Match[Any], then: Match[Any]) -> dict[int, str]:
    """The titles, by id, of the secret questions that were open then and have closed."""
    still_open = {prompt.id for prompt in now.prompts()}
    return {prompt.id: prompt.title for prompt in then.prompts() if prompt.secret and prompt.id not in still_open}


def _restored(now: Match[G], stored: str, move: int) -> Match[G]:
    """`now` is used up: what it has yet to log, and its kept fields, pass to the result."""
    match = Match.load(now.ruleset, now.game.pack, stored)
    game, chance = match.game, now.game.chance
    pace_then = game.pace
    for name, field in type(game).model_fields.items():
        if KEPT in field.metadata:
            setattr(game, name, getattr(now.game, name))
    game.chance.seeds = chance.seeds
    if chance.shared:
        game.chance.share()
    if LOOSE in chance.counters:
        game.chance.counters[LOOSE] = chance.counters[LOOSE]
    game.journal = now.take_journal()
    game.journal.rewound_to = move
    game.journal.seed = game.chance.every_seed.index(game.chance.seed)
    if game.pace is not pace_then:
        match.ruleset.change_pace(game, pace_then)
    return match


def _copy_answer(source: Simultaneous[Any] | None, target: Simultaneous[Any], seat: Seat) -> None:
    target.forget(seat)
    if source and (answer := source.given(seat)):
        target.answers[seat] = answer
        target.ordered[seat] = source.given_by_order(seat)


def _renumber(game: Game[Any], question: Question[Any]) -> None:
    """Have it opened under a new id, with its hint if it had one."""
    if game.first_asked.get(question.tag) == question.prompt_id:
        del game.first_asked[question.tag]
    question.prompt_id = 0


def _questions(game: Game[Any]) -> Iterator[Question[Any]]:
    return (step for stack in game.stacks() for step in stack.steps if isinstance(step, Question))
