"""The games on this host that were copied from one another.

An import carries its whole past along, so all of them have the first game's hash at the start of their logs.
"""

import re
from collections.abc import Iterable

from bot.store.reader import Reader
from bot.store.rows import GameRow

SEED_IS_OUT = (
    "👁 A game that shares its past with this one has published its seed, from which anyone can work out the cards "
    "that were dealt before the two parted."
)
_HASH = re.compile(r"\b[0-9a-f]{64}\b")


async def relatives(read: Reader, game: int) -> list[GameRow]:
    found = await descended_from(read, (row.journal for row in await read.log(game, 0, 1)))
    return [row for row in found if row.id != game]


async def descended_from(read: Reader, past: Iterable[str]) -> list[GameRow]:
    """The games that began as this past does."""
    first_hash = next((found[0] for text in past if (found := _HASH.search(text))), None)
    games = await read.games_opening_with(first_hash) if first_hash else []
    return [row for game in games if (row := await read.game(game))]


async def any_has_published(read: Reader, games: Iterable[GameRow]) -> bool:
    return any([await read.has_published_shared_seed(game.id) for game in games])
