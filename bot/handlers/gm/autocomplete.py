"""What `/gm` suggests as it is typed. Only a GM of the game is offered anything, and all of it is public."""

from collections.abc import Sequence

from bot.handlers.request import Request
from bot.tables.core.table import Table
from bot.tables.gm import peek, rewind
from bot.tables.gm.overrides import filled, override_named, players_of, seat_named
from bot.tables.players.typed import asks_for
from bot.ui.suggestions import narrowed
from rulesets.kernel.display.markup import plain
from rulesets.kernel.engine.journal import Origin
from rulesets.kernel.prompts.fields import Listed

_MOVES_BEFORE_PHASES = 15


async def players(request: Request, typed: str) -> list[str]:
    table = await _table(request)
    return _labels(table, players_of(table), typed)


async def player_lists(request: Request, typed: str) -> list[str]:
    """Complete the last name of a list with commas."""
    table = await _table(request)
    *chosen, last = (name.strip() for name in typed.split(","))
    more = narrowed((name for name in table.names if name not in chosen), last)
    return narrowed((", ".join((*chosen, name)) for name in more), "")


async def next_field(request: Request, typed: str, override: str, earlier: Sequence[str]) -> list[str]:
    """The choices for an override's next field, given what was typed for those before it."""
    table = await _table(request)
    action = override_named(table, override)
    fields, _ = action.progress(filled(table, action, earlier))
    field = fields[len(earlier)]
    return _labels(table, field, typed) if isinstance(field, Listed) else []


async def counts(request: Request, typed: str, player: str) -> list[str]:
    table = await _table(request)
    game = table.match.game
    seats = [seat_named(table, player)] if player else game.seats
    names = (plain(count.name, table.names) for seat in seats for count in table.rules.counts(game, seat))
    return narrowed(names, typed)


async def verbs(request: Request, typed: str, player: str) -> list[str]:
    """Even a verb can give away a hand, and nobody is told of an autocomplete."""
    table = await _table(request)
    if not table.rules.open_hands:
        return []
    asks = asks_for(table.match, seat_named(table, player), Origin.GM).values()
    return narrowed((action.key for ask in asks for action in ask.actions), typed)


async def peek_targets(request: Request, typed: str) -> list[str]:
    table = await _table(request)
    return _labels(table, peek.targets(table), typed)


async def rewind_points(request: Request, typed: str) -> list[str]:
    points = await rewind.points(request.services.tables.read, await _table(request))
    if not typed:
        points = [point for point in points if point.back <= _MOVES_BEFORE_PHASES]
    return narrowed((point.label for point in points), typed)


async def _table(request: Request) -> Table:
    table = await request.here()
    table.require_gm(request.user_id)
    table.require_started()
    return table


def _labels(table: Table, field: Listed, typed: str) -> list[str]:
    return narrowed((plain(option.label, table.names) for option in field.offered()), typed)
