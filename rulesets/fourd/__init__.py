"""4D Space: Discover, Develop, Delegate, Dominate."""

from collections.abc import Mapping, Sequence

from rulesets.fourd import gm
from rulesets.fourd.computer.hints import HINTS
from rulesets.fourd.computer.lesson import LESSON
from rulesets.fourd.computer.smart.agent import Strategist
from rulesets.fourd.content.pack import FourDPack
from rulesets.fourd.display.pictures import FourDPictures
from rulesets.fourd.display.view import standing, view
from rulesets.fourd.phases.accusation import accusation_actions
from rulesets.fourd.phases.peace import peace_actions
from rulesets.fourd.phases.rounds import set_up
from rulesets.fourd.rules.promises import promise_actions
from rulesets.fourd.rules.scoring import final_score
from rulesets.fourd.standing_orders import in_force, standing_orders
from rulesets.fourd.state import FourD, FourDOptions
from rulesets.fourd.vocabulary import vocabulary
from rulesets.kernel import (
    Action,
    CardSheet,
    Count,
    Flag,
    Flow,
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


class FourDSpace(Ruleset[FourD]):
    key = "fourd"
    title = "4D Space"
    primer = (
        "Most points wins: 2 for a planet, 1 for an active technology, 1 for every $3.",
        "Discover: bid in secret. The highest bid that nobody else matches picks a card first.",
        "Develop: offer one deal, then pay to activate your cards. Active planets pay income each round (our ruling).",
        "Delegate: propose an edict for a vote, or declare a war.",
        "Dominate: invade a planet, with a secret bid and whatever help you can get.",
    )
    players = range(3, 8)
    players_at_a_stretch = range(2, 9)
    state = FourD
    pack = FourDPack
    pack_home = ("spacegm_data", "fourd")
    options = FourDOptions
    presets = (
        Preset("One evening", Pace.LIVE, "rounds=4"),
        Preset("One short sitting", Pace.LIVE, "rounds=3 brisk"),
        Preset("By post, quick", Pace.POST, "rounds=4 brisk"),
        Preset("By post, the full game", Pace.POST),
    )
    open_hands = True
    agent = Strategist
    hints = HINTS
    lesson = LESSON
    pictures = FourDPictures

    def begin(self, game: FourD) -> Flow:
        return set_up(game)

    def score(self, game: FourD) -> None:
        final_score(game)

    def layer(self, game: FourD, deck: str, card: str) -> int:
        return 0

    def view(self, game: FourD, viewer: Seat | None) -> View:
        return view(game, viewer)

    def status(self, game: FourD, seat: Seat) -> str:
        return standing(game, seat) if game.round else ""

    def length(self, players: int, options: FourDOptions, pace: Pace) -> str:
        # A guess of nine waits for each player in a round, or five if brisk, at 40 seconds live or 6 hours by post.
        waits = (5 if options.brisk else 9) * players * options.rounds
        if pace is Pace.POST:
            return f"about {max(2, round(waits / 28))} weeks"
        return f"about {round(waits / 45) / 2:g} hours" if waits > 120 else "about an hour"

    def side_actions(self, game: FourD, seat: Seat) -> Sequence[Action]:
        return [
            *peace_actions(game, seat),
            *promise_actions(game, seat),
            *accusation_actions(game, seat),
            *standing_orders(game, seat),
        ]

    def may_finish_alone(self, game: FourD, question: Question[FourD]) -> bool:
        return False

    def orders_in_force(self, game: FourD, seat: Seat) -> Mapping[str, str]:
        return in_force(game, seat)

    def vocabulary(self, game: FourD, seat: Seat) -> Vocabulary:
        return vocabulary(game, seat)

    def labels(self, game: FourD, seat: Seat) -> Mapping[str, str]:
        return {"species": game.empires[seat].species, "seat": str(game.ring.index(seat) + 1)}

    def overrides(self, game: FourD) -> Sequence[Action]:
        return gm.overrides(game)

    def counts(self, game: FourD, seat: Seat) -> Sequence[Count]:
        return gm.counts(game, seat)

    def stocks(self, game: FourD) -> Sequence[Stock]:
        return gm.stocks(game)

    def flags(self, game: FourD) -> Sequence[Flag]:
        return gm.flags(game)

    def cards(self, pack: FourDPack) -> Sequence[CardSheet]:
        return pack.sheets()


RULESET = FourDSpace()
