"""FSW4-AD 2222: five human factions and the Aliens, in two alliances."""

from collections.abc import Mapping, Sequence

from rulesets.fsw4 import gm
from rulesets.fsw4.computer.agent import Admiral
from rulesets.fsw4.computer.hints import HINTS
from rulesets.fsw4.content.pack import Fsw4Pack
from rulesets.fsw4.display.pictures import Fsw4Pictures
from rulesets.fsw4.display.view import status, view
from rulesets.fsw4.phases.rounds import set_up
from rulesets.fsw4.rules.doctrine import change_pace
from rulesets.fsw4.rules.odds import typed_odds
from rulesets.fsw4.rules.scoring import SIDE_NAMES, final_score, holdings
from rulesets.fsw4.standing_orders import in_force, standing_orders
from rulesets.fsw4.state import Fsw4, Fsw4Options
from rulesets.kernel import Action, CardSheet, Count, Flag, Flow, Odds, Pace, Preset, Ruleset, Seat, Stock, View

__all__ = ["RULESET"]


class Skirmish(Ruleset[Fsw4]):
    key = "fsw4"
    title = "FSW4-AD 2222"
    primer = (
        "Two alliances of three factions. The 1st, 3rd and 5th to join are with the Aliens; the rest oppose them.",
        "The side with more systems at the end wins, or with two thirds of them at the end of any round.",
        "On a faction's turn, spend its income at its Fortresses or Hives. Enemy ships can cut income off.",
        "Each ship may move one area, then convey a unit, bombard, or land a Fortress. Ships alone take no system.",
        "Combat is Risk with mixed dice: three against two, highest against highest, ties to the defender.",
    )
    players = range(2, 7)
    state = Fsw4
    pack = Fsw4Pack
    pack_home = ("spacegm_data", "fsw4")
    options = Fsw4Options
    presets = (
        Preset("One evening", Pace.LIVE, "map=small rounds=5"),
        Preset("By post, quick", Pace.POST, "map=small rounds=5"),
        Preset("By post, the full game", Pace.POST),
    )
    after_conceding = "A team-mate takes over their factions, or with none left the side loses."
    agent = Admiral
    hints = HINTS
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

    def side_actions(self, game: Fsw4, seat: Seat) -> Sequence[Action]:
        return standing_orders(game, seat)

    def orders_in_force(self, game: Fsw4, seat: Seat) -> Mapping[str, str]:
        return in_force(game, seat)

    def redact(self, seen: Fsw4, game: Fsw4, seat: Seat) -> None:
        """The cached sketch may be of another seat's draft."""
        draft = game.drafts.get(seat, [])
        seen.last_sketch = [tried for tried in game.last_sketch if tried.begins(draft)]

    def labels(self, game: Fsw4, seat: Seat) -> Mapping[str, str]:
        labels = {"side": SIDE_NAMES[seat % 2]}
        if seat == 0:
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
