"""The icons of leaders and of technology specialties."""

from rulesets.kernel import Icon, icons, theme
from rulesets.ti3.content.terms import Colour, Rank

_ANCHOR = (
    "M-1.2 -3.3A2.6 2.6 0 1 1 1.2 -3.3V-2.6H4V-.6H1.2V5Q4 4.6 4.8 2.6L3.4 2L7.4 -.4L7.8 4L6.7 3.5Q5 7.4 0 8.2"
    "Q-5 7.4 -6.7 3.5L-7.8 4L-7.4 -.4L-3.4 2L-4.8 2.6Q-4 4.6 -1.2 5V-.6H-4V-2.6H-1.2Z"
)
_MASK = (
    "M0 -3Q4 -6 8.5 -4.6Q8.5 4.6 3.6 4.6Q1.6 4.6 0 2.4Q-1.6 4.6 -3.6 4.6Q-8.5 4.6 -8.5 -4.6Q-4 -6 0 -3Z"
    "M1.8 .4Q5.6 2.6 6.2 -2Q3 -2.4 1.8 .4ZM-1.8 .4Q-5.6 2.6 -6.2 -2Q-3 -2.4 -1.8 .4Z"
)
_FLAG = "M-6.6 -8H-4.4V-7Q-1.4 -8.6 1.2 -6.8T7 -6.8V1.4Q3.8 3.2 1.2 1.4T-4.4 1.2V8H-6.6Z"
_CHEVRONS = "M0 -8L7 -3V1L0 -4L-7 1V-3ZM0 -1.2L7 3.8V7.8L0 2.8L-7 7.8V3.8Z"
_FLASK = "M-3.6 -8H3.6V-6H2.2V-2L7 5.6Q8 8 5.4 8H-5.4Q-8 8 -7 5.6L-2.2 -2V-6H-3.6Z"

LEADERS = {
    Rank.ADMIRAL: Icon("ti3_admiral", _ANCHOR, (16, 16), colour=theme.GOLD),
    Rank.AGENT: Icon("ti3_agent", _MASK, (17, 11), colour=theme.GOLD),
    Rank.DIPLOMAT: Icon("ti3_diplomat", _FLAG, (14, 16), colour=theme.GOLD),
    Rank.GENERAL: Icon("ti3_general", _CHEVRONS, (14, 16), colour=theme.GOLD),
    Rank.SCIENTIST: Icon("ti3_scientist", _FLASK, (15, 16), colour=theme.GOLD),
}

SPECIALTIES = {
    Colour.RED: Icon("ti3_red", icons.FLAME.path, icons.FLAME.size, colour="#FF7A6B"),
    Colour.GREEN: Icon("ti3_green", icons.LEAF.path, icons.LEAF.size, colour="#58C47A"),
    Colour.BLUE: Icon("ti3_blue", icons.BOLT.path, icons.BOLT.size, colour="#6FB7FF"),
    Colour.YELLOW: Icon("ti3_yellow", icons.GEAR.path, icons.GEAR.size, colour="#F5D65B"),
}
"""Each colour has its own outline, so that they differ in greyscale."""
