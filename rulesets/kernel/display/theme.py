"""The colours and sizes of every picture, by role. Text is at least 7:1 on a panel, and a seat 4.5:1 on the ground."""

from rulesets.kernel.display.markup import Seat

WIDTH = 400
"""Every picture is this many units wide, so that a unit is one pixel on a phone."""
SMALLEST_TEXT = 10

GROUND = "#0B101C"
PANEL = "#161E30"
RAISED = "#26314C"
LINE = "#2C3852"
TEXT = "#F2F4F8"
QUIET = "#A3AFC6"
AVAILABLE = "#7FF0E0"
TROUBLE = "#FF7A85"
GOOD = "#62CB9A"
GOLD = "#F2C75C"
UNIT = "#8A97B1"
"""For a unit that is nobody's. It shows on Discord's light background as well as its dark one."""

SEAT_COLOURS = ("#F7D544", "#78CAFF", "#F2683C", "#22A884", "#9670F0", "#F1ECE6", "#FF9BD2", "#4F7DFF", "#B8935A")


def colour_of(seat: Seat) -> str:
    return SEAT_COLOURS[seat % len(SEAT_COLOURS)]


def tint(colour: str, share: float, base: str = PANEL) -> str:
    """The base with a share of the colour mixed in, from 0 to 1."""
    channels = zip(bytes.fromhex(base[1:7]), bytes.fromhex(colour[1:7]), strict=True)
    return "#" + bytes(round(under + (over - under) * share) for under, over in channels).hex()
