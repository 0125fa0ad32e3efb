"""The icons of goods, planets and research. A cube carries the letter that players type for it."""

from rulesets.kernel import Icon, icons, theme

TERRAIN_COLOURS = {"desert": "#C9A060", "ice": "#B5D6E6", "jungle": "#5FA468", "ocean": "#4B84C9", "barren": "#8C7B78"}
PURPLE = "#B79BFF"

_SMALL, _LARGE = 13, 17
_EDGE = 0.6
_DEPTH = 0.17
_RAISED_LETTERS = {"g": 1.6, "w": 0.8, "a": 0.8, "s": 0.8}
"""Small letters sit low, so they are lifted to the middle of the face."""
_GREEN, _WHITE, _BROWN = "#4CC274", "#F1F1EC", "#9A5F36"
_YELLOW, _BLACK, _BLUE = "#F7D038", "#2B2E38", "#4A9DF5"
_GREY, _PALE = "#9AA3B5", "#AEB6C8"


def _outline(*corners: tuple[float, float]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in corners) + "Z"


def _disc(radius: float) -> str:
    return f"M{-radius} 0a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0Z"


def _cube(name: str, letter: str, side: float, colour: str, sides: tuple[str, str] | None = None) -> Icon:
    """An edge keeps black visible on a dark ground, and white on a light one."""
    outer, inner, depth = side / 2, side / 2 - _EDGE, side * _DEPTH
    near, bevel = inner - depth, outer - depth - _EDGE / 2
    whole = _outline(
        (-outer, outer), (-outer, -bevel), (-bevel, -outer), (outer, -outer), (outer, bevel), (bevel, outer)
    )
    front = _outline((-inner, inner), (-inner, -near), (near, -near), (near, inner))
    top = _outline((-inner, -near), (-near, -inner), (inner, -inner), (near, -near))
    right = _outline((near, -near), (inner, -inner), (inner, near), (near, inner))
    lit, shaded = sides or (theme.tint("#FFFFFF", 0.36, colour), theme.tint(theme.GROUND, 0.38, colour))
    # Each path takes time to draw, so where it can the edge serves as the shaded side too.
    edge = _PALE if colour == _BLACK else shaded
    faces = ((top, lit), (right, shaded), (front, colour))
    return Icon(
        f"sidereal_{name}",
        whole,
        (side, side),
        letter,
        edge,
        details=tuple((path, fill) for path, fill in faces if fill != edge),
        letter=(letter, theme.TEXT if colour in (_BROWN, _BLACK) else theme.GROUND),
        letter_at=(-depth / 2, depth / 2 - _RAISED_LETTERS.get(letter, 0)),
    )


def _octagon(half: float) -> str:
    cut = half * 0.414
    upper = [(-half, -cut), (-cut, -half), (cut, -half), (half, -cut)]
    return _outline(*upper, *((-x, -y) for x, y in upper))


def _token(name: str, sign: Icon, colour: str, word: str = "") -> Icon:
    return Icon(f"sidereal_{name}", sign.path, sign.size, word or name, colour)


def _planet(terrain: str, colour: str) -> Icon:
    band = ("M-7.3 -1.6Q0 -1 6 -4.5L7 -2.6Q0 1.2 -7.5 .6Z", theme.tint("#FFFFFF", 0.3, colour))
    night = ("M5.3 -5.3A7.5 7.5 0 0 1 -5.3 5.3A9.4 9.4 0 0 0 5.3 -5.3Z", theme.tint(theme.GROUND, 0.3, colour))
    return Icon(f"sidereal_{terrain}", _disc(7.5), (15, 15), colour=colour, details=(band, night))


GOODS = {
    "g": _cube("green", "g", _SMALL, _GREEN),
    "w": _cube("white", "w", _SMALL, _WHITE),
    "b": _cube("brown", "b", _SMALL, _BROWN),
    "a": _cube("small_wild", "a", _SMALL, _GREY),
    "s": _cube("any_small", "s", _SMALL, _PALE, (_GREEN, _BROWN)),
    "Y": _cube("yellow", "Y", _LARGE, _YELLOW),
    "B": _cube("black", "B", _LARGE, _BLACK),
    "T": _cube("blue", "T", _LARGE, _BLUE),
    "A": _cube("large_wild", "A", _LARGE, _GREY),
    "L": _cube("any_large", "L", _LARGE, _PALE, (_YELLOW, _BLUE)),
    "U": Icon(
        "sidereal_ultratech",
        _octagon(_LARGE / 2),
        (_LARGE, _LARGE),
        "U",
        "#9B8DB4",
        details=((_octagon(_LARGE * 0.4), "#D9C2F5"),),
        letter=("U", theme.GROUND),
    ),
    "ship": Icon(
        "sidereal_ship",
        "M0 -9.5Q5 -4 3.6 2L7 5V8.5L2.6 5.6H-2.6L-7 8.5V5L-3.6 2Q-5 -4 0 -9.5ZM-1.8 6.6H1.8L0 10Z"
        "M-1.6 -2.6a1.6 1.6 0 1 0 3.2 0a1.6 1.6 0 1 0 -3.2 0Z",
        (14, 20),
        "ship",
        "#FF8672",
    ),
    "VP": Icon("sidereal_points", icons.CUP.path, icons.CUP.size, "VP", theme.GOLD),
    "vote": _token("vote", icons.PENNANT, PURPLE),
    "charter": _token("charter", icons.CARD, "#74B3FF"),
    "harvest": _token("harvest", icons.LEAF, theme.GOOD),
    "factory": _token("factory", icons.GEAR, theme.UNIT),
    "service": _token("service", icons.BOLT, "#6FE0D2"),
    "smallfactory": _token("small_works", icons.GEAR, _PALE, "small factory"),
    "largefactory": _token("large_works", icons.GEAR, theme.GOLD, "large factory"),
    "envoy": _token("envoy", icons.EYE, theme.TROUBLE),
    "acknowledgement": _token("thanks", icons.GEM, "#FFC46B", "acknowledgement"),
    "insight": _token("insight", icons.FLAME, PURPLE),
}
PLANETS = {terrain: _planet(terrain, colour) for terrain, colour in TERRAIN_COLOURS.items()}
FLASK = Icon(
    "sidereal_research",
    "M-3.4 -8H3.4V-6.4H2.2V-2.4L6.8 5.6Q7.6 8 5 8H-5Q-7.6 8 -6.8 5.6L-2.2 -2.4V-6.4H-3.4ZM-.8 -6.4V-2L-2.8 1.6H2.8"
    "L.8 -2V-6.4Z",
    (14, 16),
    colour=PURPLE,
)
