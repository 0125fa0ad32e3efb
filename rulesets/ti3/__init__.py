"""Twilight Imperium, third edition, under one group's house rules or as printed."""

from collections.abc import Mapping, Sequence

import rulesets.ti3.effects  # noqa: F401 - registers the verbs that a pack is checked against
from rulesets.kernel import (
    Action,
    CardSheet,
    Count,
    Flag,
    Flow,
    Matchup,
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
from rulesets.ti3.actions.landing import Land
from rulesets.ti3.actions.movement import Manoeuvre
from rulesets.ti3.combat.typed_odds import typed_odds
from rulesets.ti3.computer.hints import HINTS
from rulesets.ti3.computer.lesson import LESSON
from rulesets.ti3.computer.smart.agent import Strategist
from rulesets.ti3.content.pack import Ti3Pack
from rulesets.ti3.display.matchups import matchups
from rulesets.ti3.display.pictures import Ti3Pictures
from rulesets.ti3.display.reference import card_sheets
from rulesets.ti3.display.view import status, view
from rulesets.ti3.gm import settings
from rulesets.ti3.gm.stocks import stocks
from rulesets.ti3.options import USUAL_POINTS, Ti3Options
from rulesets.ti3.phases.setup import change_pace, set_up
from rulesets.ti3.phases.swaps import Swap
from rulesets.ti3.rules import adjustments, score
from rulesets.ti3.rules.doctrine import doctrine_in_force
from rulesets.ti3.side_actions import side_actions
from rulesets.ti3.state import Ti3
from rulesets.ti3.vocabulary import vocabulary

__all__ = ["RULESET"]


class TwilightImperium(Ruleset[Ti3]):
    key = "ti3"
    title = "Twilight Imperium 3"
    primer = (
        "The first to 10 victory points, or the table's own target, wins. Most come from objectives, at a round's end.",
        "Each round you pick a strategy card. When you play it, the others may pay a counter for a smaller share.",
        "On your turn, spend a counter to activate a system: move ships in, fight, land, and build at your docks.",
        "Ships in a system that you have activated stay put. Planets pay once a round, in resources or influence.",
        "Hold all your home planets, or you score nothing. /rules explains the rest, and marks our rulings as ours.",
    )
    players = range(3, 7)
    state = Ti3
    pack = Ti3Pack
    pack_home = ("spacegm_data", "ti3")
    options = Ti3Options
    presets = (
        Preset("One long day", Pace.LIVE, "galaxy=quick together"),
        Preset("By post, with fewer waits", Pace.POST, "galaxy=quick together"),
        Preset("By post, the full game", Pace.POST),
        Preset("A short evening, to 6 points", Pace.LIVE, "galaxy=quick together points=6"),
        Preset("The printed game, live", Pace.LIVE, "house_rules=off"),
        Preset("The printed game, by post", Pace.POST, "house_rules=off galaxy=quick"),
        Preset("Age of Empire, by post", Pace.POST, "galaxy=quick age_of_empire imperial=throne"),
    )
    agent = Strategist
    lesson = LESSON
    hints = HINTS
    pictures = Ti3Pictures
    closed = {
        "play": "None of your cards can be played at this moment. /hand says when each one can.",
        "adjust": "The bot applies every card itself. If a count is wrong, use /dispute.",
        "give": "You have no trade goods to give.",
    }
    after_conceding = "Their units stay, and a caretaker defends them."

    def begin(self, game: Ti3) -> Flow:
        return set_up(game)

    def change_pace(self, game: Ti3, before: Pace) -> None:
        change_pace(game, before)

    def score(self, game: Ti3) -> None:
        score.final_score(game)

    def layer(self, game: Ti3, deck: str, card: str) -> int:
        """An objective of stage I that ends the game lies under the rest."""
        ends_game = any(row.name == card and row.ends == "game" for row in game.pack.objectives)
        return 1 if ends_game and deck == game.stage_one.name else 0

    def contested(self, game: Ti3) -> bool:
        return len(score.contenders(game)) > 1

    def view(self, game: Ti3, viewer: Seat | None) -> View:
        return view(game, viewer)

    def status(self, game: Ti3, seat: Seat) -> str:
        return status(game, seat)

    def orders_in_force(self, game: Ti3, seat: Seat) -> Mapping[str, str]:
        return {**super().orders_in_force(game, seat), **doctrine_in_force(game, seat)}

    def length(self, players: int, options: Ti3Options, pace: Pace) -> str:
        if pace is Pace.POST:
            return "several months" if options.points > 7 else "two or three months"
        return f"{round((players + 3) * options.points / USUAL_POINTS)} hours or more"

    def may_finish_alone(self, game: Ti3, question: Question[Ti3]) -> bool:
        return isinstance(question, Land) or (isinstance(question, Manoeuvre) and question.may_be_spent(game))

    def side_actions(self, game: Ti3, seat: Seat) -> Sequence[Action]:
        return side_actions(game, seat)

    def redact(self, seen: Ti3, game: Ti3, seat: Seat) -> None:
        seen.hands = {holder: hand if holder == seat else ["?"] * len(hand) for holder, hand in game.hands.items()}
        for swap in seen.pending(Swap):
            if seat not in (swap.seat, swap.other):
                swap.offered = swap.wanted = "?"

    def vocabulary(self, game: Ti3, seat: Seat) -> Vocabulary:
        return vocabulary(game, seat)

    def labels(self, game: Ti3, seat: Seat) -> Mapping[str, str]:
        return {"race": game.players[seat].race}

    def counts(self, game: Ti3, seat: Seat) -> Sequence[Count]:
        return adjustments.counts(game, seat)

    def stocks(self, game: Ti3) -> Sequence[Stock]:
        return stocks(game)

    def flags(self, game: Ti3) -> Sequence[Flag]:
        return settings.flags(game)

    def cards(self, pack: Ti3Pack) -> Sequence[CardSheet]:
        return list(card_sheets(pack))

    def odds(self, pack: Ti3Pack, options: Ti3Options | None, attack: str, defend: str) -> Odds:
        return typed_odds(pack, options or Ti3Options(), attack, defend)

    def matchups(self, game: Ti3, viewer: Seat | None) -> Sequence[Matchup]:
        return matchups(game, viewer)


RULESET = TwilightImperium()
