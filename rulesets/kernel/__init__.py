"""What a ruleset is written with. The names exported here are public; the submodules are not."""

from rulesets.kernel.auction import Bid, Lot, OpenAuction
from rulesets.kernel.deals import Deal
from rulesets.kernel.deck import Deck
from rulesets.kernel.errors import Refusal
from rulesets.kernel.fields import Amounts, Choice, Field, Number, Option, Ranking, Several, Text, seat_options
from rulesets.kernel.game import KEPT, SEALED, Game, Pace, Standing
from rulesets.kernel.journal import Command, Move, Values
from rulesets.kernel.options import Options
from rulesets.kernel.packs import (
    SEMICOLONS,
    CardSheet,
    Fault,
    Name,
    Pack,
    Prose,
    Refers,
    Row,
    Written,
    did_you_mean,
    repeats,
    strays,
)
from rulesets.kernel.prompts import Action, Ask
from rulesets.kernel.reading import read_amounts
from rulesets.kernel.ruleset import Odds, Ruleset
from rulesets.kernel.scene import Arrow, Box, Disc, Label, Polygon, Scene, Shape
from rulesets.kernel.simultaneous import Sealed, SealedBid, Simultaneous, Tally, Vote
from rulesets.kernel.smart import Agent, move
from rulesets.kernel.standing import Lasts, standing_order
from rulesets.kernel.steps import WAIT, AnyStep, Flow, Question, Step, Together
from rulesets.kernel.text import Seat, counted, listed, nth_name, strong, who
from rulesets.kernel.turns import Turn, starting_from
from rulesets.kernel.variables import Count, Flag, Place, Stock
from rulesets.kernel.views import Section, View
from rulesets.kernel.windows import Window, pass_ahead, passes_ahead, window_settings

__all__ = [
    "KEPT",
    "SEALED",
    "SEMICOLONS",
    "WAIT",
    "Action",
    "Agent",
    "Amounts",
    "AnyStep",
    "Arrow",
    "Ask",
    "Bid",
    "Box",
    "CardSheet",
    "Choice",
    "Command",
    "Count",
    "Deal",
    "Deck",
    "Disc",
    "Fault",
    "Field",
    "Flag",
    "Flow",
    "Game",
    "Label",
    "Lasts",
    "Lot",
    "Move",
    "Name",
    "Number",
    "Odds",
    "OpenAuction",
    "Option",
    "Options",
    "Pace",
    "Pack",
    "Place",
    "Polygon",
    "Prose",
    "Question",
    "Ranking",
    "Refers",
    "Refusal",
    "Row",
    "Ruleset",
    "Scene",
    "Sealed",
    "SealedBid",
    "Seat",
    "Section",
    "Several",
    "Shape",
    "Simultaneous",
    "Standing",
    "Step",
    "Stock",
    "Tally",
    "Text",
    "Together",
    "Turn",
    "Values",
    "View",
    "Vote",
    "Window",
    "Written",
    "counted",
    "did_you_mean",
    "listed",
    "move",
    "nth_name",
    "pass_ahead",
    "passes_ahead",
    "read_amounts",
    "repeats",
    "seat_options",
    "standing_order",
    "starting_from",
    "strays",
    "strong",
    "who",
    "window_settings",
]
