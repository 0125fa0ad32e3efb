"""The shape of a game: six rounds, and the final score."""

from rulesets.kernel import Flow, Seat, Step, listed, strong, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.pack import Trait
from rulesets.sidereal.phases.confluence import AwardStandingBids, SealedAuction
from rulesets.sidereal.phases.economy import PlayEconomy, RunConverters
from rulesets.sidereal.phases.support import Shed
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import tracks
from rulesets.sidereal.rules.debts import CloseTrade
from rulesets.sidereal.rules.exchange import stock
from rulesets.sidereal.rules.research import Share
from rulesets.sidereal.state import ROUNDS, Sidereal


class BeginRound(Step[Sidereal], tag="sidereal.begin_round"):
    def run(self, game: Sidereal) -> Flow:
        game.begin_round()
        game.phase = "trade"
        game.announce(strong(f"Round {game.round} of {ROUNDS}") + ". There is no auction." * (game.round == ROUNDS))
        tracks.refill(game)
        if game.full and (collaborative := game.seats_with(Trait.VOTES)):
            for seat in game.seats:
                game.gain(seat, {"vote": 1 if seat in collaborative else 2})
        return [Trade(), Economy(), Confluence(), EndRound()]


class Economy(Step[Sidereal], tag="sidereal.economy"):
    def run(self, game: Sidereal) -> Flow:
        game.phase = "economy"
        game.announce(strong("Economy") + ". Trade has closed.")
        return [CloseTrade(), Shed(), RunConverters()] if game.full else PlayEconomy()


class Confluence(Step[Sidereal], tag="sidereal.confluence"):
    def run(self, game: Sidereal) -> Flow:
        game.phase = "confluence"
        game.announce(strong("Confluence"))
        return [Share(), AwardStandingBids() if game.options.live_bidding else SealedAuction()]


class EndRound(Step[Sidereal], tag="sidereal.end_round"):
    def run(self, game: Sidereal) -> Flow:
        for seat, player in enumerate(game.players):
            game.spend(seat, {token: player.goods.get(token, 0) for token in goods.ROUND_TOKENS})
            player.round_support, player.approached = 0, []
            for holding in list(player.cards):
                holding.used = False
                if holding.lender is not None:
                    player.cards.remove(holding)
                    game.players[holding.lender].cards.append(holding)
                    holding.lender = None
        if game.round < ROUNDS:
            return BeginRound()
        final_score(game)
        return None


def leftovers(game: Sidereal, seat: Seat) -> float:
    """Half a point for each ultratech, two large cubes, or three small cubes and ships."""
    held = stock(game, seat)
    large, small = (sum(held[code] for code in codes) for codes in (goods.LARGE, (*goods.SMALL, goods.SHIP)))
    return (held["U"] + large // 2 + small // 3) / 2


def total(game: Sidereal, seat: Seat) -> float:
    return game.vp[seat] + leftovers(game, seat) - game.players[seat].regret


def final_score(game: Sidereal) -> None:
    if not game.full:
        game.announce("The auctions are over. Count your scores at the table.")
        game.finish(())
        return
    if game.round:
        Share().run(game)
    for lot in game.lots:
        if lot.bid:
            game.gain(lot.bid.seat, {goods.SHIP: lot.bid.amount})
            lot.bid = None
    totals = {seat: total(game, seat) for seat in game.seats}
    game.announce(strong("Final score"))
    for seat in sorted(totals, key=totals.__getitem__, reverse=True):
        working = f"{game.vp[seat]} VP + {leftovers(game, seat):g} for goods - {game.players[seat].regret} regret"
        game.announce(
            f"{who(seat)}: {strong(f'{totals[seat]:g}')} ({working})" + ", conceded" * (seat in game.conceded)
        )
    playing = [seat for seat in game.seats if seat not in game.conceded]
    winners = [seat for seat in playing if totals[seat] == max(totals[each] for each in playing)]
    game.announce(strong(f"{listed(map(who, winners))} {'wins' if len(winners) == 1 else 'share the win'}!"))
    game.finish(winners)
