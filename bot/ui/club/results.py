"""`/stats` and `/leaderboard`."""

import math
from collections.abc import Mapping, Sequence

from bot.store.rows import Mark, Result
from bot.tables.club.ratings import Standing
from bot.tables.core import catalog
from bot.tables.core.deadlines import PACES
from bot.tables.core.durations import spelled
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import escaped, fitted
from bot.ui.pages import paged
from bot.ui.screen import Button, Screen
from rulesets.kernel import Pace, counted
from rulesets.kernel.display.markup import literal

SHOW, HIDE = "show", "hide"

Boards = Mapping[str, Sequence[Standing]]
"""By the key of a ruleset."""
Waits = Mapping[Pace, tuple[int, float]]

_MARKS = {
    Mark.PUT_AWAY: "it was put away unfinished",
    Mark.COMPUTERS: "a computer had a seat",
    Mark.IMPORTED: "it was imported",
    Mark.ENDED_EARLY: "it was ended early",
    Mark.CHANGED: "an override or a rewind changed it",
    Mark.SUBSTITUTE: "a seat changed hands",
    Mark.NO_CONTEST: "it had only one side",
}
_MEDALS = ("🥇", "🥈", "🥉")
_MOST_RECENT, _MOST_FAVOURITES = 5, 3
_METHOD = (
    "-# Ratings are OpenSkill's. They begin at 0, and rise as you beat others and as your skill becomes surer. A game"
    " with a computer seat or a changed result is not rated."
)


def leaderboard(boards: Boards, ruleset: str, page: int) -> Screen:
    """`ruleset` is the key that was asked for, if any."""
    if not boards:
        which = f" of {_title(ruleset)}" if ruleset else ""
        return Screen(f"No game{which} has finished on this server yet. `/game create` opens one.")
    lines = []
    for key, board in boards.items():
        first, *others = (_board_line(board, standing) for standing in board)
        lines += [f"\n**{_title(key)}**\n{first}", *others]
    return paged("**Leaderboard**", [*lines, _METHOD], CustomId(Op.LEADERS, action=ruleset), page)


def stats(
    user_id: int, name: str, boards: Boards, results: Sequence[Result], waits: Waits | None, shown: bool | None
) -> Screen:
    """`waits` is None if it is not the viewer's to see. `shown` is None unless they are looking at themself."""
    lines = []
    for key, board in boards.items():
        lines += [_record(key, board, standing) for standing in board if standing.user_id == user_id]
    theirs = [result for result in results if any(player.user_id == user_id for player in result.players)]
    if theirs:
        lines += ["**Latest games**", *(_game_line(result, user_id) for result in theirs[: -_MOST_RECENT - 1 : -1])]
    else:
        lines.append("No finished games yet.")
    tail = [_speed(waits)] if waits is not None else []
    buttons = [Button("Leaderboard", CustomId(Op.LEADERS))]
    if shown is not None:
        tail.append("-# Everyone here can see how promptly you move." if shown else "-# Only you can see that.")
        label, choice = ("Hide my speed", HIDE) if shown else ("Show my speed to this server", SHOW)
        buttons.append(Button(label, CustomId(Op.SPEED, action=choice)))
    return Screen(fitted(f"**{escaped(literal(name))}** on this server", "\n".join(lines), "\n".join(tail)), [buttons])


def _title(key: str) -> str:
    rules = catalog.installed().get(key)
    return escaped(rules.title if rules else key)


def _rank(board: Sequence[Standing], standing: Standing) -> int:
    """From 0. Equal ratings share one."""
    return sum(other.rated > 0 and other.rating > standing.rating for other in board)


def _tally(standing: Standing) -> str:
    unrated = standing.played - standing.rated
    return f"played {standing.played}, won {standing.won}" + (f" ({unrated} not rated)" if unrated else "")


def _board_line(board: Sequence[Standing], standing: Standing) -> str:
    name = escaped(standing.name)
    if not standing.rated:
        return f"· {name} · {_tally(standing)}"
    rank = _rank(board, standing)
    place = _MEDALS[rank] if rank < len(_MEDALS) else f"{rank + 1}\\."
    return f"{place} **{name}** · {standing.rating:z.1f} · {_tally(standing)}"


def _record(key: str, board: Sequence[Standing], standing: Standing) -> str:
    lines = [f"**{_title(key)}:** {_tally(standing)}"]
    if standing.rated:
        rated = sum(other.rated > 0 for other in board)
        lines.append(f"- Rating {standing.rating:z.1f}, which is number {_rank(board, standing) + 1} of {rated}")
    if favourites := standing.factions.most_common(_MOST_FAVOURITES):
        lines.append(f"- Favourites: {', '.join(f'{escaped(faction)} ({times})' for faction, times in favourites)}")
    return "\n".join(lines)


def _game_line(result: Result, user_id: int) -> str:
    place = next(
        place for player, place in zip(result.players, result.places, strict=True) if player.user_id == user_id
    )
    teams = len({place.team for place in result.places})
    facts = [f"<t:{int(result.at)}:d> {_title(result.ruleset)}"]
    if result.mark is not Mark.PUT_AWAY:
        otherwise = f"placed {place.rank + 1} of {teams}" if place.rank else "drew"
        outcome = "won" if place.won else otherwise
        facts.append(f"{outcome} as {escaped(place.faction)}" if place.faction else outcome)
    if result.mark:
        facts.append(f"not rated, since {_MARKS[result.mark]}")
    return f"- {' · '.join(facts)}"


def _speed(waits: Waits) -> str:
    lines = [
        f"- {PACES.show(pace)}: typically {spelled(math.exp(log_waited / count))}, over {counted(count, 'move')}"
        for pace, (count, log_waited) in waits.items()
    ]
    return "\n".join(["**Time to move**", *(lines or ["- No move has been timed yet."])])
