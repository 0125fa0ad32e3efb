"""Sidereal Confluence: Proliferation."""

from collections.abc import Mapping, Sequence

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
    Section,
    Stock,
    View,
    Vocabulary,
    who,
)
from rulesets.sidereal import gm
from rulesets.sidereal.computer.hints import HINTS
from rulesets.sidereal.computer.lesson import LESSON
from rulesets.sidereal.computer.smart.agent import Merchant
from rulesets.sidereal.content.pack import SiderealPack
from rulesets.sidereal.display.pictures import SiderealPictures
from rulesets.sidereal.display.view import bulletin, status, view
from rulesets.sidereal.phases.rounds import BeginRound
from rulesets.sidereal.phases.setup import ChooseFactions, lay_out
from rulesets.sidereal.rules.scoring import final_score, total
from rulesets.sidereal.side_actions import adjust_action, declaring_actions
from rulesets.sidereal.standing_orders import in_force, standing_orders
from rulesets.sidereal.state import RESEARCH, Sidereal, SiderealOptions
from rulesets.sidereal.vocabulary import vocabulary

__all__ = ["RULESET"]


class Proliferation(Ruleset[Sidereal]):
    key = "sidereal"
    title = "Sidereal Confluence: Proliferation"
    primer = (
        "Six rounds, with everyone acting at once. Most points wins, and points stay secret until the end.",
        "Trade for the cubes that your converters want. Deals bind, and by our ruling an unpaid debt costs VP.",
        "Pay a research team's cost to invent a technology. That scores most, and then everyone gets a copy.",
        "Bid ships for colonies and research teams. If you are outbid, your ships come straight back.",
        "Our ruling: trade and bidding close together, once all are done. Then converters run, and the bids win.",
    )
    players = range(3, 10)
    state = Sidereal
    pack = SiderealPack
    pack_home = ("spacegm_data", "sidereal")
    options = SiderealOptions
    presets = (
        Preset("One evening", Pace.LIVE),
        Preset("Beside a real box", Pace.LIVE, "mode=auctioneer"),
        Preset("By post, the full game", Pace.POST),
    )
    agent = Merchant
    lesson = LESSON
    hints = HINTS
    pictures = SiderealPictures

    def begin(self, game: Sidereal) -> Flow:
        lay_out(game)
        return [ChooseFactions(), BeginRound()]

    def score(self, game: Sidereal) -> None:
        final_score(game)

    def layer(self, game: Sidereal, deck: str, card: str) -> int:
        """Research teams come in order of era."""
        return next((team.era for team in game.pack.teams if deck == RESEARCH and team.name == card), 0)

    def view(self, game: Sidereal, viewer: Seat | None) -> View:
        return view(game, viewer)

    def status(self, game: Sidereal, seat: Seat) -> str:
        return status(game, seat)

    def bulletin(self, game: Sidereal) -> Section | None:
        return bulletin(game)

    def length(self, players: int, options: SiderealOptions, pace: Pace) -> str:
        return "about 3 weeks" if pace is Pace.POST else "about 2 hours"

    def side_actions(self, game: Sidereal, seat: Seat) -> Sequence[Action]:
        if not game.round:
            return []
        records = [adjust_action(game, seat)] if game.full else declaring_actions(game, seat)
        return [*records, *standing_orders(game, seat)]

    def may_finish_alone(self, game: Sidereal, question: Question[Sidereal]) -> bool:
        return False

    def orders_in_force(self, game: Sidereal, seat: Seat) -> Mapping[str, str]:
        return in_force(game, seat)

    def vocabulary(self, game: Sidereal, seat: Seat) -> Vocabulary:
        return vocabulary(game, seat)

    def labels(self, game: Sidereal, seat: Seat) -> Mapping[str, str]:
        return {"faction": game.players[seat].faction}

    def overrides(self, game: Sidereal) -> Sequence[Action]:
        return gm.overrides(game)

    def counts(self, game: Sidereal, seat: Seat) -> Sequence[Count]:
        return gm.counts(game, seat)

    def stocks(self, game: Sidereal) -> Sequence[Stock]:
        return gm.stocks(game)

    def flags(self, game: Sidereal) -> Sequence[Flag]:
        return gm.flags(game)

    def scores(self, game: Sidereal) -> Mapping[str, float]:
        return {who(seat): float(total(game, seat)) for seat in game.seats if game.full}

    def cards(self, pack: SiderealPack) -> Sequence[CardSheet]:
        return pack.sheets()


RULESET = Proliferation()
