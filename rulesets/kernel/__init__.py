"""What a ruleset is written with. The names exported here are public; the submodules are not."""

from rulesets.kernel.agents.base import Agent, move
from rulesets.kernel.display import blocks, draw, hexes, icons, silhouettes, theme
from rulesets.kernel.display.icon import Icon
from rulesets.kernel.display.markup import Seat, counted, listed, nth_name, strong, who
from rulesets.kernel.display.refs import OUTLOOK, Ref
from rulesets.kernel.display.scene import Arrow, Box, Disc, Group, Label, Line, Path, Polygon, Scene, Shape, Stamp
from rulesets.kernel.display.views import Section, View
from rulesets.kernel.engine.deck import Deck
from rulesets.kernel.engine.game import KEPT, SEALED, Game, Pace, Standing
from rulesets.kernel.engine.journal import Command, Move, Values
from rulesets.kernel.engine.options import MORE, Options
from rulesets.kernel.engine.packs import (
    ALTERNATIVES,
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
    lookalikes,
    repeats,
    strays,
)
from rulesets.kernel.engine.steps import WAIT, AnyStep, Flow, Question, Step, Together
from rulesets.kernel.errors import Refusal
from rulesets.kernel.gm.targets import Count, Flag, Place, Stock
from rulesets.kernel.lesson import Idea, Lesson
from rulesets.kernel.parsing.values import read_amounts
from rulesets.kernel.pictures import Pictures
from rulesets.kernel.procedures.auction import Bid, Lot, OpenAuction
from rulesets.kernel.procedures.deals import Deal
from rulesets.kernel.procedures.doctrine import CombatDoctrine
from rulesets.kernel.procedures.reactions import Window, pass_ahead, pass_unless_chosen, passes_ahead, window_settings
from rulesets.kernel.procedures.simultaneous import Sealed, SealedBid, Simultaneous, Tally, Vote
from rulesets.kernel.procedures.standing_orders import Lasts, standing_order
from rulesets.kernel.procedures.turns import Turn, starting_from
from rulesets.kernel.prompts import read
from rulesets.kernel.prompts.actions import Action, Ask
from rulesets.kernel.prompts.answers import one_press
from rulesets.kernel.prompts.deferred import Deferred
from rulesets.kernel.prompts.fields import (
    Amounts,
    Choice,
    Field,
    Number,
    Option,
    Ranking,
    SeatChoice,
    Several,
    Text,
    seat_options,
)
from rulesets.kernel.prompts.guides import Guide, Popup, Shortcut
from rulesets.kernel.reading.vocabulary import Barter, Saying, Usage, Vocabulary
from rulesets.kernel.roles import Roles
from rulesets.kernel.ruleset import Matchup, Odds, Preset, Ruleset

__all__ = [
    "ALTERNATIVES",
    "KEPT",
    "MORE",
    "OUTLOOK",
    "SEALED",
    "SEMICOLONS",
    "WAIT",
    "Action",
    "Agent",
    "Amounts",
    "AnyStep",
    "Arrow",
    "Ask",
    "Barter",
    "Bid",
    "Box",
    "CardSheet",
    "Choice",
    "CombatDoctrine",
    "Command",
    "Count",
    "Deal",
    "Deck",
    "Deferred",
    "Disc",
    "Fault",
    "Field",
    "Flag",
    "Flow",
    "Game",
    "Group",
    "Guide",
    "Icon",
    "Idea",
    "Label",
    "Lasts",
    "Lesson",
    "Line",
    "Lot",
    "Matchup",
    "Move",
    "Name",
    "Number",
    "Odds",
    "OpenAuction",
    "Option",
    "Options",
    "Pace",
    "Pack",
    "Path",
    "Pictures",
    "Place",
    "Polygon",
    "Popup",
    "Preset",
    "Prose",
    "Question",
    "Ranking",
    "Ref",
    "Refers",
    "Refusal",
    "Roles",
    "Row",
    "Ruleset",
    "Saying",
    "Scene",
    "Sealed",
    "SealedBid",
    "Seat",
    "SeatChoice",
    "Section",
    "Several",
    "Shape",
    "Shortcut",
    "Simultaneous",
    "Stamp",
    "Standing",
    "Step",
    "Stock",
    "Tally",
    "Text",
    "Together",
    "Turn",
    "Usage",
    "Values",
    "View",
    "Vocabulary",
    "Vote",
    "Window",
    "Written",
    "blocks",
    "counted",
    "did_you_mean",
    "draw",
    "hexes",
    "icons",
    "listed",
    "lookalikes",
    "move",
    "nth_name",
    "one_press",
    "pass_ahead",
    "pass_unless_chosen",
    "passes_ahead",
    "read",
    "read_amounts",
    "repeats",
    "seat_options",
    "silhouettes",
    "standing_order",
    "starting_from",
    "strays",
    "strong",
    "theme",
    "who",
    "window_settings",
]
