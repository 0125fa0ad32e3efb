"""What a table may change before it starts."""

from typing import Literal

from pydantic import Field

from rulesets.kernel import Options


class Ti3Options(Options, frozen=True):
    galaxy: Literal["build", "quick"] = Field(
        "build", title="Galaxy", description="Players place tiles in turn, or the bot lays out a fair galaxy"
    )
    races: Literal["random", "choose"] = Field(
        "random", title="Races", description="Drawn at random, or chosen in turn"
    )
    windows: Literal["quick", "fixed"] = Field(
        "quick", title="Reaction windows", description="Close once all have answered, or always run their full time"
    )
    together: bool = Field(
        False, title="Secondaries together", description="A variant: everyone answers a secondary at once"
    )
    shared_secrets: bool = Field(
        False, title="Shared secret objectives", description="Two who first score one in the same round both get 2"
    )
    full_decks: bool = Field(False, title="Full objective decks", description="Use all 20 public objectives, not 10")
    spare_mecatol: bool = Field(
        False, title="No annexing Mecatol Rex", description="Diplomacy cannot annex Mecatol Rex"
    )
