"""Running the stacks until every one waits for a person."""

from collections.abc import Iterator
from typing import Any

from rulesets.kernel.display.markup import Seat
from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.journal import Command, Move, Origin, Played
from rulesets.kernel.engine.steps import WAIT, Flow, Question, Stack, Step, Together
from rulesets.kernel.errors import Refusal, Unconfirmed
from rulesets.kernel.prompts.actions import Action, Ask

_MOST_STEPS = 100_000


def open_questions(game: Game[Any]) -> Iterator[tuple[Stack, Question[Any]]]:
    if game.over:
        return
    for stack in game.stacks():
        if stack.steps and isinstance(top := stack.steps[-1], Question):
            yield stack, top


def waiting(game: Game[Any], question: Question[Any]) -> list[Seat]:
    return [seat for seat in question.asked(game) if question.given(seat) is None]


def vet(ask: Ask, command: Command) -> tuple[Action, Command]:
    """Refuse the command, or return it with clean values. Nothing is changed."""
    return vet_against(ask.action(command.action), command)


def vet_against(action: Action, command: Command) -> tuple[Action, Command]:
    values = action.clean(command.values)
    warning = action.warn(values) if action.warn else ""
    if warning and command.confirmed not in (True, warning):
        raise Unconfirmed(warning)
    return action, command.model_copy(update={"values": values})


def record(game: Game[Any], command: Command, depth: int = 0, *, extends: bool = False, private: bool = False) -> None:
    move = Move(action=command.action, values=command.values)
    played = Played(
        seat=command.seat,
        prompt=command.prompt,
        move=move,
        origin=command.origin,
        depth=depth,
        extends=extends,
        private=private,
    )
    game.journal.played.append(played)


def answer(
    game: Game[Any], stack: Stack, question: Question[Any], action: Action, command: Command, *, late: bool = False
) -> None:
    if late or command.origin not in (Origin.STANDING, Origin.CARETAKER, Origin.COMPUTER):
        stack.waits = max(stack.waits, question.depth_for(command.seat))
    depth = max(0, stack.waits - game.waits_before_round)
    record(game, command, depth, extends=action.extends, private=action.standing)
    plan = game.planned_moves.get(command.seat)
    if plan and plan.question == question.tag and not action.standing and question.uses_up_plan(plan.move, action):
        del game.planned_moves[command.seat]
    _replace(stack, question, question.answer(game, action, command))


def answer_by_default(game: Game[Any], stack: Stack, question: Question[Any], seat: Seat, origin: Origin) -> None:
    ask = question.ask(game, seat)
    if ask.default is None:
        raise RuntimeError(f"{question.tag} has no default")
    try:
        vetted = vet(ask, _command(question, seat, ask.default, origin))
    except Refusal as refusal:
        raise RuntimeError(f"{question.tag} refuses its own default: {refusal}") from refusal
    answer(game, stack, question, *vetted)


def settle(game: Game[Any]) -> None:
    """Run steps until none can move. One stack's progress may free another, so all are tried each time."""
    for _ in range(_MOST_STEPS):
        if game.over:
            game.main.steps, game.asides = [], []
            game.bar_undo()
            _announce_seeds(game)
            return
        if not any(_advance(game, stack) for stack in game.stacks()):
            game.asides = [stack for stack in game.asides if stack.steps]
            if not game.main.steps:
                raise RuntimeError("the rules ran out of steps without finishing the game")
            _note_first_times(game)
            return
    raise RuntimeError("the rules ran on without ever asking anyone")


def _announce_seeds(game: Game[Any]) -> None:
    if game.published:
        first, *later = game.chance.every_seed
        game.announce(f"The dice seed was {first}" + "".join(f", and then {seed}" for seed in later))
    elif game.stopped:
        game.announce("The dice seed is still sealed, and the GM can reopen the game until it is published.")
    else:
        game.announce("The dice seed is still sealed, since a copy of this game may be in play. The GM can publish it.")


def _note_first_times(game: Game[Any]) -> None:
    if not game.learners:
        return
    for _, question in open_questions(game):
        if any(seat in game.learners for seat in waiting(game, question)):
            game.first_asked.setdefault(question.tag, question.prompt_id)


def _advance(game: Game[Any], stack: Stack) -> bool:
    if not stack.steps:
        return False
    step = stack.steps[-1]
    if isinstance(step, Together):
        for branch in step.branches:
            branch.waits = branch.waits or stack.waits
    flow = step.run(game)
    if flow is not WAIT:
        if isinstance(step, Together):
            stack.waits = max([stack.waits, *(branch.waits for branch in step.branches)])
        _replace(stack, step, flow)
        return True
    if not isinstance(step, Question):
        return False
    if not step.prompt_id:
        game.prompts_opened += 1
        step.prompt_id = game.prompts_opened
        step.depth = stack.waits + 1
    return any(_answer_unasked(game, stack, step, seat) for seat in waiting(game, step))


def _answer_unasked(game: Game[Any], stack: Stack, question: Question[Any], seat: Seat) -> bool:
    if seat in game.caretaken and answer_from_standing(game, stack, question, seat):
        return True
    if seat in game.conceded or (seat in game.caretaken and not game.smart_caretakers):
        answer_by_default(game, stack, question, seat, Origin.CARETAKER)
        return True
    return not question.delays(game) and answer_from_standing(game, stack, question, seat)


def answer_from_standing(
    game: Game[Any], stack: Stack, question: Question[Any], seat: Seat, *, late: bool = False
) -> bool:
    """A `late` order was given with the question already open, so it saved no wait."""
    topic = question.topic(game, seat)
    standing = game.standing_of(seat).get(topic)
    if standing is None:
        return False
    try:
        if (move := question.follow(game, seat, standing.move)) is None:
            return False
        vetted = vet(question.ask(game, seat), _command(question, seat, move, Origin.STANDING))
    except Refusal as refusal:
        game.set_standing(seat, topic, None)
        game.tell((seat,), f"Your standing answer was dropped, so you are being asked. {refusal}")
        return False
    if standing.once:
        game.set_standing(seat, topic, None)
    answer(game, stack, question, *vetted, late=late)
    return True


def _command(question: Question[Any], seat: Seat, move: Move, origin: Origin) -> Command:
    return Command(seat=seat, prompt=question.prompt_id, action=move.action, values=move.values, origin=origin)


def _replace(stack: Stack, step: Step[Any], flow: Flow) -> None:
    if flow is not WAIT:
        stack.remove(step)
        stack.push(flow)
