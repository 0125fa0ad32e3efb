"""Which picture is shown when."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.kernel import CardSheet, Move, Option, Pack, Pictures, Question, Ref, Scene, Seat, blocks, icons, who
from rulesets.sidereal.content import art
from rulesets.sidereal.content.pack import SiderealPack
from rulesets.sidereal.display import bidding, economy, faces, factions, news, table, theft, trading, workshop
from rulesets.sidereal.display.lots import TITLES
from rulesets.sidereal.display.pages import Page, described
from rulesets.sidereal.phases.confluence import RANK, SealedAuction, TakeLot
from rulesets.sidereal.phases.economy import RunConverters
from rulesets.sidereal.phases.setup import ChooseFactions, PickColony
from rulesets.sidereal.phases.support import Shed
from rulesets.sidereal.phases.theft import Steal
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.state import COLONY, RESEARCH, Sidereal


class SiderealPictures(Pictures[Sidereal]):
    def board(self, viewer: Seat | None) -> Sequence[Scene]:
        game = self.game
        if not game.round:
            return factions.choosing(game, None).scenes()
        if not game.full:
            return table.board(game, viewer).scenes()
        first = news.final_score(game) if game.over else table.board(game, viewer)
        return [*first.scenes(), *table.all_converters(game, viewer).scenes()]

    def regions(self, viewer: Seat | None) -> Sequence[Option]:
        game = self.game
        if not game.round:
            return ()
        charts = [
            Option(
                "market", "Market", "Who has and needs what", ("needs", "cubes", "goods", "ships"), icon=art.GOODS["U"]
            ),
            Option(COLONY, TITLES[COLONY], "", ("colonies", "planets"), icon=art.PLANETS["ocean"]),
            Option(RESEARCH, TITLES[RESEARCH], "", ("research", "teams"), icon=art.FLASK),
        ]
        if game.full:
            charts.append(Option("offers", "Offers and debts", "", ("offers", "debts", "promises", "deals")))
            charts.append(Option("technologies", "Technologies", "Who has which", ("techs", "tech")))
        players = [
            Option(
                f"seat-{seat}",
                who(seat),
                player.faction,
                (player.faction,),
                icon=icons.emblem_of(seat),
                ref=Ref("seat", str(seat)),
            )
            for seat, player in enumerate(game.players)
        ]
        return [*charts, *players]

    def region(self, viewer: Seat | None, value: str) -> Scene:
        game = self.game
        if value in TITLES:
            return table.track(game, viewer, value).scene()
        match value:
            case "market":
                return table.needs(game, viewer).scene()
            case "offers":
                return table.dealings(game, viewer).scene()
            case "technologies":
                return table.technologies(game, viewer).scene()
        return table.player(game, int(value.removeprefix("seat-"))).scene()

    def hand(self, seat: Seat) -> Sequence[Scene]:
        return table.hand(self.game, seat).scenes() if self.game.round and self.game.full else ()

    def prompt(self, seat: Seat, question: Question[Sidereal] | None, draft: Move | None) -> Sequence[Scene]:
        page = self._asked(seat, question, draft) if question else self._aside(seat, draft)
        return page.scenes() if page else ()

    def news(self, earlier: Sidereal, viewer: Seat | None) -> Sequence[Scene]:
        game = self.game
        if not game.round:
            return ()
        if game.over:
            return news.final_score(game).scenes() if game.full else ()
        return news.summary(game, earlier, viewer).scenes() if news.has_changed(game, earlier) else ()

    @classmethod
    def card(cls, pack: Pack, card: CardSheet) -> blocks.CardFace:
        assert isinstance(pack, SiderealPack)
        return faces.face(pack, card)

    @classmethod
    def cards(cls, pack: Pack, cards: Sequence[CardSheet], title: str) -> Scene:
        alt = described(f"{title}.", [f"{card.name}: {card.text}" for card in cards])
        return replace(super().cards(pack, cards, title), alt=alt)

    def _asked(self, seat: Seat, question: Question[Sidereal], draft: Move | None) -> Page | None:
        game = self.game
        match question:
            case Trade():
                return self._in_trade(seat, question, draft)
            case ChooseFactions():
                return factions.choosing(game, draft)
            case PickColony():
                return factions.picking(game, seat, question, draft)
            case Shed():
                return economy.shedding(game, seat, draft)
            case RunConverters():
                return economy.running(game, seat, draft)
            case Steal():
                return theft.stealing(game, question)
            case SealedAuction():
                return bidding.sealed_bid(game, seat, draft)
            case TakeLot():
                return bidding.taking(game, seat, question, draft)
        return None

    def _in_trade(self, seat: Seat, trade: Trade, draft: Move | None) -> Page:
        game = self.game
        if trade.is_ahead(game):
            return table.needs(game, seat)
        match draft:
            case Move(action="offer" | "counter" | "deal" | "donate"):
                return trading.proposing(game, seat, draft)
            case Move(action="accept" | "decline"):
                return trading.answering(game, seat, draft)
            case Move(action="repay" | "forgive"):
                return trading.settling(game, seat, draft)
            case Move(action="bid" | "max"):
                return bidding.open_bid(game, seat, trade, draft)
            case Move(action="cross"):
                return bidding.crossing(game, seat, draft)
            case Move(action="invent"):
                return workshop.inventing(game, seat, draft)
            case Move(action="upgrade" | "build" | "use"):
                return workshop.working(game, seat, draft)
        return trading.overview(game, seat, trade)

    def _aside(self, seat: Seat, draft: Move | None) -> Page | None:
        if draft and draft.action == "plan":
            return economy.planning(self.game, seat, draft)
        if draft and draft.action == RANK:
            return bidding.ranking(self.game, seat, draft)
        return None
