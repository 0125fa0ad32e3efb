"""The computer player."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rulesets.kernel import Agent, Ask, Bid, Lot, Move, Question, move
from rulesets.sidereal.computer.basic import haggling, workshop
from rulesets.sidereal.computer.basic.appraisal import Appraisal
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.effects import Trait
from rulesets.sidereal.phases.confluence import SealedAuction, TakeLot
from rulesets.sidereal.phases.economy import PLAN
from rulesets.sidereal.phases.setup import PickColony
from rulesets.sidereal.phases.theft import AUTO_STEAL, Steal
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.phases.trade_shortcuts import LEAVE
from rulesets.sidereal.rules import offers, settlement, tracks
from rulesets.sidereal.rules.dealing import WAYS
from rulesets.sidereal.rules.factions import zeth
from rulesets.sidereal.state import COLONY, RESEARCH, Offer, Sidereal

_SAFETY = 1.5
_LONGEST_HAGGLE = 7


class _Bargain(NamedTuple):
    profit: float
    amount: int
    lot: str


class Trader(Agent[Sidereal]):
    """Swaps what it cannot use for what its next invention and its converters lack, and invents as soon as it can."""

    @cached_property
    def worth(self) -> Appraisal:
        return Appraisal(self.game, self.seat)

    def answers(self, question: Question[Sidereal], ask: Ask) -> Iterator[Move]:
        if isinstance(question, Trade):
            if self.game.full:
                yield from self._trading(question)
            yield from self._bids(question)
            if others := self.game.others(self.seat):
                yield move(LEAVE, heir=str(self.rng.choice(others)))
        elif isinstance(question, Steal):
            yield question.follow(self.game, self.seat, move(AUTO_STEAL))
        elif isinstance(question, SealedAuction):
            yield self._sealed_bid()
        elif isinstance(question, TakeLot):
            yield from (move("take", lot=lot.code) for lot in self._ranked() if self.worth.lot(lot) > 0)
            yield move("pass")
        elif isinstance(question, PickColony):
            cards = self.game.pack.card
            yield move("pick", card=max(question.cards, key=lambda name: self.worth.yearly(cards[name].faces[0])))

    def asides(self, question: Question[Sidereal]) -> Iterator[Move]:
        if isinstance(question, SealedAuction):
            yield move("rank", lots=[lot.code for lot in self._ranked()])
        elif self.game.round and PLAN not in self.game.standing_of(self.seat):
            yield from (move("plan", kind="all"), move("shed"), move(AUTO_STEAL))

    def _trading(self, trade: Trade) -> Iterator[Move]:
        yield from self._inventions()
        yield from self._replies()
        yield from workshop.improvements(self.worth)
        # Each new offer makes the table wait for an answer, so it makes none once the round has dragged.
        if trade.recalls.get(self.seat, 0) < _LONGEST_HAGGLE:
            yield from haggling.offers(self.worth)
        yield from self._crossings()

    def _inventions(self) -> Iterator[Move]:
        for team in map(self.game.pack.team.__getitem__, self.game.players[self.seat].teams):
            cost = self.worth.cheapest(team)
            if self.worth.invention(team, cost) > 0:
                yield move("invent", team=team.name, cost=goods.shown(cost))

    def _replies(self) -> Iterator[Move]:
        for offer in self.game.offers:
            if self.seat in offer.accepted:
                continue
            ways = settlement.ways(offers.filled(offer, self.seat))
            gains = dict(zip(WAYS, map(self._gain, ways), strict=False))
            for way in sorted(gains, key=lambda way: -gains[way]):
                if gains[way] > 0 and not offers.why_closed(offer, self.seat):
                    yield move("accept", offer=str(offer.number), way=way)
            if self.seat in offers.parties(offer):
                yield move("decline", offer=str(offer.number))

    def _gain(self, offer: Offer) -> float:
        """It makes no promises, and puts no trust in being repaid."""
        settled = settlement.work_out(self.game, offer)
        if offer.note or settled.objection or any(leg.due and leg.giver == self.seat for leg in offer.legs):
            return 0
        gives, gets = offers.side_of(offer.model_copy(update={"legs": settled.legs}), self.seat)
        both = gives & gets
        gain = self.worth.swap(gives - both, gets - both)
        if zeth.is_thief(self.game, offer.maker) and not zeth.is_safe(self.game, self.seat):
            gain += _SAFETY
        return gain

    def _crossings(self) -> Iterator[Move]:
        """The colony that is likeliest to be won."""
        if self.game.has(self.seat, Trait.CROSS_COLONIZES):
            for lot in sorted(self.game.track(COLONY), key=lambda lot: (lot.bid is None, lot.minimum)):
                yield move("cross", lot=lot.code)

    def _ranked(self) -> list[Lot]:
        return sorted(self.game.lots, key=lambda lot: -self.worth.lot(lot))

    def _bids(self, auction: Trade) -> Iterator[Move]:
        """The least that leads on the best bargain. The lots that it leads get a maximum, to defend them."""
        game, seat = self.game, self.seat
        limits = auction.maximums(game, seat)
        bargains = []
        for lot in auction.lots(game):
            limit = min(99, int(self.worth.lot(lot)))
            if lot.bid and lot.bid.seat == seat:
                if lot.code not in limits and limit > lot.bid.amount:
                    yield move("max", amount=limit, lot=lot.code)
            elif amount := auction.least_to_lead(game, seat, lot, limit):
                bargains.append(_Bargain(self.worth.lot(lot) - amount, amount, lot.code))
        for bargain in sorted(bargains, reverse=True):
            yield move("bid", amount=bargain.amount, lot=bargain.lot)

    def _sealed_bid(self) -> Move:
        game = self.game
        ships = game.ships(self.seat)
        bids = {}
        for track in (RESEARCH, COLONY):
            lot = next((candidate for candidate in self._ranked() if candidate.track == track), None)
            bids[track] = 0
            if lot and tracks.bid_cards(game, self.seat, track):
                per_ship = tracks.worth(game, Bid(seat=self.seat, amount=1), track)
                wanted = int(lot.minimum / per_ship) + self.rng.randint(0, 1)
                bids[track] = min(ships, wanted, int(self.worth.lot(lot)))
            ships -= bids[track]
        return Move(action="bid", values=bids)
