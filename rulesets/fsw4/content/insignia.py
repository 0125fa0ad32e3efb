"""How factions and units are marked, on the map and in messages."""

from dataclasses import replace

from rulesets.fsw4.content import rows
from rulesets.fsw4.content.factions import IDEOLOGIES, Faction
from rulesets.kernel import Icon, icons, silhouettes, theme

SIDE_COLOURS = ("#8FA8FF", "#FFB36B")
"""The Alien alliance is cool and the Imperial alliance warm, and so is each faction in them."""
SIDE_WASHES = ("#18284C", "#38222A")
"""Backgrounds for what is each side's."""

_VIOLET, _SKY, _GREEN = "#A584FA", "#78CAFF", "#2FC39B"
_ORANGE, _YELLOW, _PEACH = "#F2683C", "#F7D544", "#FFC2B0"
_SHAPES = {
    Faction.ALIENS: icons.STAR,
    Faction.IMPERIALS: icons.DIAMOND,
    Faction.GOTHS: icons.TRIANGLE,
    Faction.CAPITALISTS: icons.SQUARE,
    Faction.SOVIETS: icons.CRESCENT,
    Faction.AQUARIANS: icons.TREFOIL,
}
# No ideology puts the Goths with the Soviets, or the Capitalists with the Aquarians, so each pair can share colours.
_COLOURS = {
    Faction.ALIENS: (_VIOLET, _VIOLET),
    Faction.IMPERIALS: (_ORANGE, _ORANGE),
    Faction.GOTHS: (_GREEN, _YELLOW),
    Faction.SOVIETS: (_GREEN, _YELLOW),
    Faction.CAPITALISTS: (_SKY, _PEACH),
    Faction.AQUARIANS: (_SKY, _PEACH),
}
_OUTLINES = {
    rows.FORTRESS: silhouettes.FORTRESS,
    rows.HIVE: silhouettes.HIVE,
    "Battleship": silhouettes.DREADNOUGHT,
    rows.SERPENT: silhouettes.SERPENT,
    "Battlecruiser": silhouettes.BATTLECRUISER,
    rows.CRUISER: silhouettes.CRUISER,
    rows.LOADED: silhouettes.CARRIER,
    "Destroyer": silhouettes.DESTROYER,
    "Frigate": silhouettes.FRIGATE,
    rows.FIGHTER: silhouettes.FIGHTER,
    "Garganaught": silhouettes.WALKER,
    rows.SCORPION: silhouettes.SCORPION,
    "Devastator": silhouettes.TANK,
    rows.REAPER: silhouettes.TROOP,
}
_OTHER_OUTLINES = {"ship": silhouettes.ROCKET, "surface": silhouettes.CANNON, "installation": silhouettes.DOCK}


def _made(faction: Faction, ideology: str) -> Icon:
    with_aliens, with_imperials = _COLOURS[faction]
    if with_aliens == with_imperials:
        return replace(_SHAPES[faction], name=f"fsw4_{faction}", colour=with_aliens)
    if not ideology:
        return replace(_SHAPES[faction], name=f"fsw4_{faction}", colour=None)
    if faction in IDEOLOGIES[ideology]:
        return replace(_SHAPES[faction], name=f"fsw4_{faction}_cool", colour=with_aliens)
    return replace(_SHAPES[faction], name=f"fsw4_{faction}_warm", colour=with_imperials)


_EMBLEMS = {(faction, ideology): _made(faction, ideology) for faction in Faction for ideology in ("", *IDEOLOGIES)}


def emblem(faction: Faction, ideology: str) -> Icon:
    """A faction has no colour until it has a side, and then keeps one."""
    return _EMBLEMS[faction, ideology]


def colour(faction: Faction, ideology: str) -> str:
    return emblem(faction, ideology).colour or theme.TEXT


def outline(unit: rows.Unit) -> Icon:
    return _OUTLINES.get(unit.name) or _OTHER_OUTLINES[unit.kind]


def code(unit: rows.Unit) -> str:
    """A pack's own units share an outline, so each is also marked with its code. The others need none."""
    return "" if unit.name in _OUTLINES else unit.code
