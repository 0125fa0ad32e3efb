"""What a table may change before it starts."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from rulesets.kernel import MORE, Options
from rulesets.ti3.content import galaxy_line
from rulesets.ti3.content.pack import Ti3Pack

HOUSE_RULES = (
    *("open_secrets", "house_imperial", "annexing", "three_agendas", "vote_tokens"),
    *("leaders", "homeworlds"),
    *("same_die", "peaceful_landings", "late_rerolls", "early_cards"),
)
"""The switches that are on for the house rules, and off for the printed game."""
USUAL_POINTS, LONG_WAR_POINTS = 10, 14

Switch = Annotated[bool, MORE]
Points = Literal[5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]


class Ti3Options(Options, frozen=True):
    house_rules: bool = Field(
        True, title="House rules", description="Off is the printed game. Each has its own switch under More options"
    )
    points: Points = Field(10, title="Points to win", description="The printed game is to 10, and the Long War to 14")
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

    long_war: Switch = Field(False, title="The Long War", description="To 14 points, with 14 public objectives")
    age_of_empire: Switch = Field(
        False, title="Age of Empire", description="Every public objective is face up, and they count the rounds"
    )
    imperial: Annotated[Literal["usual", "star", "throne"], MORE] = Field(
        "usual", title="Imperial", description="The Star in the Crown gives 1 point; the Ancient Throne, a choice"
    )
    no_rex: Switch = Field(
        False, title="No Imperium Rex", description="End with the last objective. Age of Empire always keeps Rex"
    )
    sabotage_runs: Switch = Field(False, title="Sabotage Runs", description="Fighters may try to destroy a War Sun")
    distant_suns: Switch = Field(False, title="Distant Suns", description="Each neutral planet hides a surprise")
    map: Annotated[str, MORE] = Field(
        "", title="Galaxy line", description="Play on an earlier game's galaxy. Its /board has the line"
    )

    open_secrets: Switch = Field(
        True, title="House rule 1: open secrets", description="Off: each player is dealt a secret objective"
    )
    house_imperial: Switch = Field(
        True, title="House rule 2: Imperial", description="Off: 2 points, no look ahead, and Rex ends the game at once"
    )
    annexing: Switch = Field(True, title="House rule 3: annexing", description="Off: Diplomacy only imposes a peace")
    three_agendas: Switch = Field(True, title="House rule 4: three agendas", description="Off: one agenda a council")
    vote_tokens: Switch = Field(
        True, title="House rule 5: vote tokens", description="Off: all your influence counts on every agenda"
    )
    leaders: Switch = Field(True, title="Leaders", description="Each race has three")
    homeworlds: Switch = Field(
        True, title="Homeworlds", description="Off: a lost home planet blocks objectives, but no other points"
    )
    same_die: Switch = Field(
        True, title="Clarification 3: the same die", description="Off: a General cannot re-roll one die twice"
    )
    peaceful_landings: Switch = Field(
        True, title="Clarification 6: Imperial Peace", description="Off: that law also covers neutral planets"
    )
    late_rerolls: Switch = Field(
        True, title="Clarification 8: re-roll timing", description="Off: re-roll before the next kind of unit rolls"
    )
    early_cards: Switch = Field(
        True, title="Clarification 11: Core Stability", description="Off: planets refresh before cards are picked"
    )

    shared_secrets: Switch = Field(
        False, title="Shared secret objectives", description="Two who first score one in the same round both get 2"
    )
    full_decks: Switch = Field(False, title="Full objective decks", description="Use all 20 public objectives, not 10")
    spare_mecatol: Switch = Field(
        False, title="No annexing Mecatol Rex", description="Diplomacy cannot annex Mecatol Rex"
    )

    def implied(self, changes: Mapping[str, Any]) -> Mapping[str, Any]:
        implied: dict[str, Any] = {}
        if "house_rules" in changes:
            implied |= dict.fromkeys(HOUSE_RULES, changes["house_rules"])
        if changes.get("long_war", self.long_war) != self.long_war:
            implied["points"] = USUAL_POINTS if self.long_war else LONG_WAR_POINTS
        return implied

    def check(self, pack: Ti3Pack) -> None:
        if self.map:
            galaxy_line.read(pack, self.map)
