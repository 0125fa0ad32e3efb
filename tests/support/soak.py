"""Random games by the thousand, at every size of table and under random options. It is too long for CI.

`python -m tests.support.soak RULESET FIRST LAST` plays the games of those seeds, and prints each that goes wrong.
"""

import traceback
from collections import Counter
from random import Random
from typing import Annotated

import typer

from bot.conformance import leaks, play, quick_ways
from bot.conformance.case import Case, moves
from bot.hosting.tuning import tune
from bot.tables.core import catalog
from rulesets.kernel import Pace
from rulesets.kernel.agents.random_agent import RandomAgent

CLOSE_LOOKS = 0.01
"""The share of positions that get the slower checks too."""


def started(rules, seed):
    case, rng = Case(rules, 0, seed), Random(seed)
    case.players, case.pace = rng.choice(rules.players), rng.choice(list(Pace))
    options = rules.options
    case.options = " ".join(f"{name}={options.settings(name).sample(rng)}" for name in options.model_fields)
    return case


def soak(case, counts, *, with_leaks):
    match, rng = case.start(), Random(case.seed)
    for command in moves(match, case.seed):
        counts["moves"] += 1
        closely = rng.random() < CLOSE_LOOKS
        if closely and command.prompt > 0:
            quick_ways.require_quick_ways_agree(match, command, [command.action])
        if with_leaks:
            look_for_leaks(match, command, rng, counts, closely=closely)
        match.take_journal()
    play.require_over(match)


def look_for_leaks(match, command, rng, counts, *, closely):
    """Half of the time, the viewer is whoever is about to move."""
    viewer = rng.choice([command.seat, rng.choice(match.game.seats)])
    holder = rng.choice([seat for seat in match.game.seats if seat != viewer])
    leaks.require_hidden_at_a_glance(match, holder, viewer)
    counts["states at a glance"] += 1
    if not closely:
        return
    leaks.require_stored_secrets_hidden(match, holder)
    counts["states in full"] += 1
    if any(prompt.id == command.prompt and prompt.secret for prompt in match.prompts()):
        other = RandomAgent(rng).answer(command.seat, command.prompt, match.ask(command.seat, command.prompt))
        counts["sealed answers"] += leaks.require_sealed_answers_hidden(match, command, other)


def main(
    ruleset: str,
    first: int,
    last: int,
    with_leaks: Annotated[bool, typer.Option("--leaks", help="Look for a leak at every position.")] = False,
):
    tune()
    counts = Counter()
    for seed in range(first, last + 1):
        case = started(catalog.find(ruleset), seed)
        counts["games"] += 1
        try:
            soak(case, counts, with_leaks=with_leaks)
        except Exception:
            counts["failures"] += 1
            print(f"{ruleset}, {case}\n{traceback.format_exc()}", flush=True)
    print(f"{ruleset} {first} to {last}: " + ", ".join(f"{count} {what}" for what, count in counts.items()))
    raise typer.Exit(1 if counts["failures"] else 0)


if __name__ == "__main__":
    typer.run(main)
