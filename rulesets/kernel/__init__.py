"""What a ruleset is written with. The names exported here are public; the submodules are not."""

from rulesets.kernel.auction import Bid, Lot, OpenAuction
from rulesets.kernel.deals import Deal
from rulesets.kernel.deck import Deck
from rulesets.kernel.errors import Refusal
from rulesets.kernel.fields import Amounts, Choice, Field, Number, Option, Ranking, Several, Text, seat_options
from rulesets.kernel.game import SEALED, Game, Pace, Standing
from rulesets.kernel.journal import Command, Move, Values
from rulesets.kernel.options import Options
from rulesets.kernel.packs import SEMICOLONS, CardSheet, Name, Pack, Prose, Row
from rulesets.kernel.prompts import Action, Ask
from rulesets.kernel.reading import read_amounts
from rulesets.kernel.ruleset import Count, Odds, Ruleset
from rulesets.kernel.scene import Arrow, Box, Disc, Label, Polygon, Scene, Shape
from rulesets.kernel.simultaneous import Sealed, SealedBid, Simultaneous, Tally, Vote
from rulesets.kernel.steps import WAIT, AnyStep, Flow, Question, Step, Together
from rulesets.kernel.text import Seat, counted, listed, nth_name, strong, who
from rulesets.kernel.turns import Turn, starting_from
from rulesets.kernel.views import Section, View

__all__ = [
    "SEALED",
    "SEMICOLONS",
    "WAIT",
    "Action",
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
    "Field",
    "Flow",
    "Game",
    "Label",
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
    "Polygon",
    "Prose",
    "Question",
    "Ranking",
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
    "Tally",
    "Text",
    "Together",
    "Turn",
    "Values",
    "View",
    "Vote",
    "counted",
    "listed",
    "nth_name",
    "read_amounts",
    "seat_options",
    "starting_from",
    "strong",
    "who",
]
