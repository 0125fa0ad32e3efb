"""The colours of every picture, by role. Text is at least 7:1 on a panel, and every seat 4.5:1 on the ground."""

from rulesets.kernel.display.markup import Seat

GROUND = "#0B101C"
PANEL = "#161E30"
LINE = "#2C3852"
TEXT = "#F2F4F8"
QUIET = "#A3AFC6"
AVAILABLE = "#7FF0E0"
TROUBLE = "#FF7A85"

SEAT_COLOURS = ("#F7D544", "#78CAFF", "#F2683C", "#22A884", "#9670F0", "#F1ECE6", "#FF9BD2", "#4F7DFF", "#B8935A")


def colour_of(seat: Seat) -> str:
    return SEAT_COLOURS[seat % len(SEAT_COLOURS)]
