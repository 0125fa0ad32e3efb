"""A galaxy as one word of text, such as `4p/abyz/empty/nebula/…`, which a new game can be given.

After the number of players come the tiles, column by column from A1. The homes and Mecatol Rex are left out.
"""

import re
from collections import Counter
from collections.abc import Mapping

from rulesets.kernel import Refusal, did_you_mean
from rulesets.ti3.content import hexes
from rulesets.ti3.content.pack import Ti3Pack

_LONGEST = 2000


def places(players: int) -> list[str]:
    """The systems that hold a tile from the box."""
    return sorted(set(hexes.board(players)) - {hexes.CENTRE, *hexes.HOMES[players]})


def write(pack: Ti3Pack, players: int, tiles: Mapping[str, str]) -> str:
    words = _words(pack)
    return "/".join((f"{players}p", *(words[tiles[system]] for system in places(players))))


def read(pack: Ti3Pack, line: str) -> tuple[int, dict[str, str]]:
    """How many players it is for, and the tile in each system."""
    head, *typed = line.strip("`'\"./").split("/")
    if len(line) > _LONGEST or not re.fullmatch("[3-6]p", head.lower()):
        raise Refusal("A galaxy line begins with its players, as in 4p/abyz/empty. Copy one whole from /board.")
    players = int(head[0])
    systems = places(players)
    if len(typed) != len(systems):
        raise Refusal(f"A galaxy for {players} has {len(systems)} tiles, and that line has {len(typed)}.")
    known = {word: tile for tile, word in _words(pack).items()} | {_plain(tile): tile for tile in pack.loose_tiles()}
    tiles = {}
    for system, word in zip(systems, map(_plain, typed), strict=True):
        if word not in known:
            problem = f"The galaxy line has “{word[:40]}” at {system}, which is no tile of this pack"
            raise Refusal(problem + (did_you_mean(word, known) or "."))
        tiles[system] = known[word]
    for tile, used in Counter(tiles.values()).items():
        if used > pack.tile[tile].copies:
            raise Refusal(f"The galaxy line uses {tile} {used} times, and the box has {pack.tile[tile].copies}.")
    return players, tiles


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _words(pack: Ti3Pack) -> dict[str, str]:
    """Each tile's first word, or failing that its whole name, or failing that its place in the pack."""
    tiles = list(dict.fromkeys(pack.loose_tiles()))
    spellings = {tile: (_plain(re.split(r"[ -]", tile)[0]), _plain(tile)) for tile in tiles}
    uses = Counter(word for pair in spellings.values() for word in set(pair))
    return {
        tile: next((word for word in spellings[tile] if word and uses[word] == 1), f"tile{number}")
        for number, tile in enumerate(tiles, 1)
    }
