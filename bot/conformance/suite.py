"""The list of checks, and the tables at which each is run."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.conformance import computers, corrections, leaks, pictures, play, quick_ways, rendering, stored
from bot.conformance.case import Case, Exercised
from rulesets.kernel import Ruleset

# These are places in `Ruleset.players`.
_FEWEST, _MOST = (0,), (-1,)
_BOTH = (0, -1)


@dataclass(frozen=True)
class Run:
    """One function of a check, to be run with each of these seeds at each of these sizes of table."""

    function: Callable[[Case], Exercised | Coroutine[Any, Any, Exercised]]
    sizes: Sequence[int]
    seeds: Sequence[int] = (0,)

    def cases(self, rules: Ruleset[Any]) -> list[Case]:
        counts = sorted({rules.players[size] for size in self.sizes})
        return [Case(rules, players, seed) for players in counts for seed in self.seeds]

    def at(self, case: Case) -> Exercised:
        """It fails by raising: a `Failure`, or whatever the ruleset raised."""
        outcome = self.function(case)
        return asyncio.run(outcome) if isinstance(outcome, Coroutine) else outcome


CHECKS: dict[str, list[Run]] = {
    "random-games": [Run(play.random_games_end, _BOTH, range(2))],
    "defaults": [Run(play.defaults_alone_end_a_game, _BOTH)],
    "storage": [Run(play.the_state_survives_storage, _BOTH)],
    "same-seed": [Run(play.a_seed_repeats_its_game, _BOTH, [2])],
    "quick-ways": [Run(quick_ways.the_quick_ways_agree, _FEWEST, [1])],
    "refusals": [Run(play.a_refusal_changes_nothing, _BOTH, [1])],
    "typed-orders": [Run(play.any_typed_line_is_obeyed_or_refused, _BOTH, [1])],
    "early-endings": [Run(partial(play.a_game_can_be_cut_short, after=moves), _BOTH) for moves in (0, 1, 5, 40)],
    "secrets": [Run(leaks.secrets_do_not_show, _BOTH)],
    "screens": [Run(rendering.play_fits_discord, _BOTH)],
    "pictures": [Run(pictures.pictures_are_legible, _MOST)],
    "lobby": [Run(rendering.the_lobby_and_the_reference_fit_discord, _BOTH)],
    "agent-games": [Run(computers.agents_finish_without_orders, _FEWEST)],
    "agent-secrets": [Run(computers.agents_know_no_secrets, _FEWEST, [1])],
    "advice": [Run(computers.smart_moves_are_blind_and_advice_is_safe, _FEWEST, [2])],
    "lesson": [Run(computers.the_lesson_leads_to_a_win, _FEWEST, range(5))],
    "hints": [Run(computers.hints_are_for_questions, _FEWEST)],
    "undo": [Run(corrections.undo_gives_nothing_away, _FEWEST, [1])],
    "rewinds": [Run(corrections.rewinds_play_on, _FEWEST), Run(corrections.rewinds_play_on, _MOST, [1])],
    "same-dice": [Run(corrections.a_rewind_keeps_the_dice, _FEWEST)],
    "overrides": [Run(corrections.overrides_leave_a_game_that_ends, _BOTH, [2])],
    "announcements": [Run(corrections.overrides_are_announced, _FEWEST, [2])],
    "live-game": [Run(stored.a_stored_game_is_corrected_and_verified, _FEWEST, [3])],
    "options": [Run(stored.options_stay_as_set, _FEWEST)],
    "deadlines": [
        Run(partial(stored.a_race_with_the_clock_resolves_once, head_start=seconds), _FEWEST, [4])
        for seconds in (-0.01, 0, 0.01)
    ],
}
