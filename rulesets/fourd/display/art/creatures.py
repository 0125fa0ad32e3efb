"""Portraits of species, put together from a head, a crest, eyes and a mouth."""

from dataclasses import dataclass

from rulesets.fourd.display.art.pen import WHITE, Pen, darker, faint, lighter
from rulesets.kernel import theme

# Each outline is the right half, and is drawn mirrored as well.
_HEADS = {
    "wide": "M-0.4 -12Q31 -14 31 6Q29 22 -0.4 22Z",
    "round": "M-0.4 -20Q23 -20 23 2Q22 23 -0.4 23Z",
    "pear": "M-0.4 -22Q27 -22 21 0Q13 23 -0.4 26Z",
    "block": "M-0.4 -18L17 -18L26 -2L21 23L-0.4 25Z",
    "gem": "M-0.4 -31L20 -10L15 16L-0.4 27Z",
}
_CRESTS = {
    "stalks": "M6 -8Q4 -27 16 -27Q28 -26 26 -4Z",
    "fins": "M18 2Q38 -14 50 -6Q42 14 22 16ZM-0.4 -14Q1 -34 14 -29Q4 -27 3 -14Z",
    "waves": "M26 -14Q36 2 26 18L29 20Q41 2 29 -16ZM36 -20Q50 2 36 24L39 26Q55 2 39 -22Z",
    "horns": "M8 -15Q26 -16 29 -32Q41 -12 22 0Z",
    "shards": "M16 -8L36 -24L29 2ZM20 8L43 3L24 20Z",
    "wings": "M10 0Q26 -34 52 -24Q55 0 32 8Q48 18 38 30Q20 30 10 12ZM2 -18Q6 -33 18 -32Q9 -28 5 -17Z",
    "shell": "M-0.4 -29L22 -26L41 -6L46 36L-0.4 36Z",
    "ears": "M16 -8L50 -18Q42 12 18 12Z",
    "cap": "M-0.4 -32Q36 -31 43 -5Q24 -1 -0.4 -3Z",
    "antennae": "M5 -16L17 -27Q14 -35 22 -34Q28 -28 19 -25L9 -13Z",
}
_MOUTHS = {
    "smile": "M-0.4 13Q9 13 15 8Q11 17 -0.4 17Z",
    "small": "M-0.4 13L5 13Q4 16 -0.4 16Z",
    "fangs": "M-0.4 8L17 7L14 19L-0.4 20Z",
}
_COLOURS = (
    "#6CC47A",
    "#6FA8E8",
    "#D58AD8",
    "#E8705F",
    "#A594F0",
    "#C9B48A",
    "#58B8A8",
    "#F0B04E",
    "#E89A8A",
    "#9FB4D8",
)


@dataclass(frozen=True)
class _Look:
    head: str
    crest: str
    mouth: str
    eyes: int
    colour: str


_LOOKS = {
    ("frog", "toad"): _Look("wide", "stalks", "smile", 2, _COLOURS[0]),
    ("whale", "fish"): _Look("wide", "fins", "smile", 2, _COLOURS[1]),
    ("wave", "song"): _Look("round", "waves", "smile", 1, _COLOURS[2]),
    ("gnash", "beast"): _Look("block", "horns", "fangs", 2, _COLOURS[3]),
    ("lattice", "crystal"): _Look("gem", "shards", "small", 1, _COLOURS[4]),
    ("moths", "insect"): _Look("pear", "wings", "small", 2, _COLOURS[5]),
    ("shell", "turtle"): _Look("round", "shell", "small", 2, _COLOURS[6]),
    ("haggle", "goblin"): _Look("pear", "ears", "smile", 3, _COLOURS[7]),
    ("spore", "fung"): _Look("round", "cap", "small", 2, _COLOURS[8]),
}
"""For a species whose name or flavour has one of the words. Any other gets its look from its seed."""


def creature(pen: Pen, words: str, seed: int) -> None:
    look = next((look for cues, look in _LOOKS.items() if any(cue in words for cue in cues)), None) or _any_look(seed)
    pen.disc(0, 2, 33, faint(look.colour, 0.14))
    for half in pen.both_sides():
        if look.crest != "cap":
            crests = {"stalks": look.colour, "shell": "#8A6A48"}
            half.fill(_CRESTS[look.crest], crests.get(look.crest, darker(look.colour, 0.35)))
        if look.crest == "shell":
            half.line("M0 -27L0 -18M21 -25L14 -14M40 -5L22 0M43 18L20 14M31 -2L33 16", "#5A4430", 2)
        half.fill("M-0.4 14Q26 16 31 36L-0.4 36Z", darker(look.colour, 0.55))
    for half, shade in zip(pen.both_sides(), (darker(look.colour, 0.1), look.colour), strict=True):
        half.fill(_HEADS[look.head], shade)
    for half in pen.both_sides():
        half.fill(_MOUTHS[look.mouth], theme.GROUND)
        if look.mouth == "fangs":
            half.fill("M0 8L3 14L6 8L9 14L11 7.5L14 16L17 7Z", WHITE)
        if look.crest == "cap":
            half.fill(_CRESTS["cap"], "#C8505A")
            half.disc(11, -21, 4.5, lighter(look.colour, 0.7))
            half.disc(27, -12, 3, lighter(look.colour, 0.7))
    _eyes(pen, look)


def _any_look(seed: int) -> _Look:
    head = list(_HEADS)[seed % len(_HEADS)]
    crest = list(_CRESTS)[seed // 5 % len(_CRESTS)]
    mouth = list(_MOUTHS)[seed // 50 % len(_MOUTHS)]
    return _Look(head, crest, mouth, 1 + seed // 150 % 3, _COLOURS[seed // 450 % len(_COLOURS)])


def _eyes(pen: Pen, look: _Look) -> None:
    places = {1: [(0, -3)], 2: [(-10, -2), (10, -2)], 3: [(-11, -2), (0, -11), (11, -2)]}[look.eyes]
    radius = 8.5 if look.eyes == 1 else 5.2
    if look.crest == "stalks":
        places, radius = [(-16, -17), (16, -17)], 6.5
    elif look.crest == "cap":
        places, radius = [(-8, 5), (8, 5)], 4
    for x, y in places:
        pen.disc(x, y, radius, WHITE)
        pen.disc(x, y + 0.5, radius * 0.55, theme.GROUND)
        pen.disc(x - radius * 0.2, y - radius * 0.2, radius * 0.18, WHITE)
