"""FSW4-AD 2222: five human factions and the Aliens, in two alliances."""

from collections.abc import Mapping, Sequence

from rulesets.fsw4 import gm
from rulesets.fsw4.computer.hints import HINTS
from rulesets.fsw4.computer.lesson import LESSON
from rulesets.fsw4.computer.smart import Strategist
from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.pack import Fsw4Pack
from rulesets.fsw4.content.seating import ROLES
from rulesets.fsw4.display.pictures import Fsw4Pictures
from rulesets.fsw4.display.view import status, view
from rulesets.fsw4.phases.rounds import set_up
from rulesets.fsw4.phases.turn import GiveOrders
from rulesets.fsw4.rules.doctrine import change_pace
from rulesets.fsw4.rules.odds import typed_odds
from rulesets.fsw4.rules.scoring import SIDE_NAMES, final_score, holdings
from rulesets.fsw4.standing_orders import in_force, standing_orders
from rulesets.fsw4.state import Fsw4, Fsw4Options
from rulesets.fsw4.vocabulary import vocabulary
from rulesets.kernel import (
    Action,
    CardSheet,
    Count,
    Flag,
    Flow,
    Odds,
    Pace,
    Preset,
    Question,
    Ruleset,
    Seat,
    Stock,
    View,
    Vocabulary,
)

__all__ = ["RULESET"]


class Skirmish(Ruleset[Fsw4]):
    key = "fsw4"
    title = "FSW4-AD 2222"
    primer = (
        "Two alliances of three factions: the Aliens' and the Imperials'. Choose a side, or be dealt one (our ruling).",
        "The side with more systems wins. Our ruling: it ends after the last round, or when a side holds two thirds.",
        "On a faction's turn, spend its income at its Fortresses or Hives. Enemy ships can cut income off.",
        "Only troops take systems. A ship may move one area, then (our ruling) convey one unit, bombard or land.",
        "Combat is Risk with mixed dice: three against two, highest against highest, ties to the defender.",
    )
    players = range(2, 7)
    state = Fsw4
    pack = Fsw4Pack
    pack_home = ("spacegm_data", "fsw4")
    options = Fsw4Options
    lobby_roles = ROLES
    presets = (
        Preset("One evening", Pace.LIVE, "map=small rounds=5"),
        Preset("By post, quick", Pace.POST, "map=small rounds=5"),
        Preset("By post, the full game", Pace.POST),
    )
    after_conceding = "A team-mate takes over their factions, or with none left the side loses."
    agent = Strategist
    hints = HINTS
    lesson = LESSON
    pictures = Fsw4Pictures

    def begin(self, game: Fsw4) -> Flow:
        return set_up(game)

    def score(self, game: Fsw4) -> None:
        final_score(game)

    def view(self, game: Fsw4, viewer: Seat | None) -> View:
        return view(game, viewer)

    def status(self, game: Fsw4, seat: Seat) -> str:
        return status(game, seat)

    def length(self, players: int, options: Fsw4Options, pace: Pace) -> str:
        # A guess of five minutes live, or twelve hours by post, for each faction's turn.
        turns = 6 * options.rounds
        if pace is Pace.POST:
            return f"about {turns // 2} days"
        return f"about {turns / 12:g} hours" if turns > 12 else "about an hour"

    def change_pace(self, game: Fsw4, before: Pace) -> None:
        change_pace(game, before)

    def may_finish_alone(self, game: Fsw4, question: Question[Fsw4]) -> bool:
        return isinstance(question, GiveOrders) and question.may_be_spent(game)

    def side_actions(self, game: Fsw4, seat: Seat) -> Sequence[Action]:
        return standing_orders(game, seat)

    def orders_in_force(self, game: Fsw4, seat: Seat) -> Mapping[str, str]:
        return {**super().orders_in_force(game, seat), **in_force(game, seat)}

    def redact(self, seen: Fsw4, game: Fsw4, seat: Seat) -> None:
        """The cached sketch may be of another seat's draft."""
        draft = game.drafts.get(seat, [])
        seen.last_sketch = [tried for tried in game.last_sketch if tried.begins(draft)]

    def vocabulary(self, game: Fsw4, seat: Seat) -> Vocabulary:
        return vocabulary(game, seat)

    def labels(self, game: Fsw4, seat: Seat) -> Mapping[str, str]:
        labels = {"side": SIDE_NAMES[game.side_at(seat)]}
        if seat == game.commander(Faction.ALIENS):
            labels["ideology of the Aliens"] = game.ideology
        return labels

    def contested(self, game: Fsw4) -> bool:
        return bool(game.team(0) and game.team(1))

    def counts(self, game: Fsw4, seat: Seat) -> Sequence[Count]:
        return gm.counts(game, seat)

    def stocks(self, game: Fsw4) -> Sequence[Stock]:
        return gm.stocks(game)

    def flags(self, game: Fsw4) -> Sequence[Flag]:
        return gm.flags(game)

    def scores(self, game: Fsw4) -> Mapping[str, float]:
        return {name: holdings(game, side).systems for side, name in enumerate(SIDE_NAMES)}

    def cards(self, pack: Fsw4Pack) -> Sequence[CardSheet]:
        return pack.sheets()

    def odds(self, pack: Fsw4Pack, options: Fsw4Options, attack: str, defend: str) -> Odds:
        return typed_odds(pack, options, attack, defend)


RULESET = Skirmish()
