"""The shape of a game: six rounds of three phases."""

from rulesets.kernel import Flow, Seat, Step, strong
from rulesets.sidereal.content import goods
from rulesets.sidereal.phases.confluence import AwardStandingBids, SealedAuction
from rulesets.sidereal.phases.economy import PlayEconomy, RunConverters
from rulesets.sidereal.phases.support import Shed
from rulesets.sidereal.phases.theft import Steal
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import tracks
from rulesets.sidereal.rules.debts import CloseTrade
from rulesets.sidereal.rules.factions import caylion, eni_et, unity, zeth
from rulesets.sidereal.rules.research import Share
from rulesets.sidereal.rules.scoring import final_score
from rulesets.sidereal.state import ROUNDS, Sidereal


class BeginRound(Step[Sidereal], tag="sidereal.begin_round"):
    def run(self, game: Sidereal) -> Flow:
        drafted_offers = game.planned_moves
        game.begin_round()
        game.planned_moves = drafted_offers
        game.phase = "trade"
        heading = strong(f"Round {game.round} of {ROUNDS}")
        game.announce(f"{heading}. There is no auction." if game.round == ROUNDS else heading)
        tracks.refill(game)
        if game.full:
            caylion.hand_out_votes(game)
        return [Trade(), Economy(), Confluence(), EndRound()]


class Economy(Step[Sidereal], tag="sidereal.economy"):
    def run(self, game: Sidereal) -> Flow:
        game.phase = "economy"
        game.planned_moves = {}
        game.announce(strong("Economy") + ". Trade has closed.")
        return [CloseTrade(), Shed(), RunConverters()] if game.full else PlayEconomy()


class Confluence(Step[Sidereal], tag="sidereal.confluence"):
    def run(self, game: Sidereal) -> Flow:
        game.phase = "confluence"
        game.announce(strong("Confluence"))
        auction = AwardStandingBids() if game.options.live_bidding else SealedAuction()
        if not game.full:
            return [Share(), auction]
        for seat in game.seats if game.round < ROUNDS else ():
            unity.roll(game, seat)
        return [Share(), auction, *(Steal(seat=thief) for thief in zeth.thieves(game))]


class EndRound(Step[Sidereal], tag="sidereal.end_round"):
    def coming(self, game: Sidereal, seat: Seat) -> Trade | None:
        return Trade() if game.full and game.round < ROUNDS else None

    def run(self, game: Sidereal) -> Flow:
        caylion.end_projects(game)
        eni_et.return_idle_tokens(game)
        game.protected.pop(game.round, None)
        for seat, player in enumerate(game.players):
            game.spend(seat, {token: player.goods.get(token, 0) for token in goods.ROUND_TOKENS})
            player.round_support = 0
            player.constraints_sold = 0
            player.approached, player.offers_to, player.refused_by = [], {}, {}
            for holding in list(player.cards):
                holding.used, holding.ran = False, []
                if holding.lender is not None:
                    player.cards.remove(holding)
                    game.players[holding.lender].cards.append(holding)
                    holding.lender = None
        if game.round < ROUNDS:
            return BeginRound()
        final_score(game)
        return None
