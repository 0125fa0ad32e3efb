"""What the cards on the tracks are worth to the smart computer player, and what it bids for them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rulesets.kernel import Bid, Lot, Move, move
from rulesets.sidereal.computer.smart.plan import Use, Way
from rulesets.sidereal.computer.smart.workshop import Workshop
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.cards import Card
from rulesets.sidereal.content.effects import Trait
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import tracks
from rulesets.sidereal.state import COLONY, RESEARCH

_HIGHEST_BID = 15


@dataclass
class Bidder:
    workshop: Workshop

    @cached_property
    def worth(self) -> dict[str, float]:
        """Each lot that the seat may bid on, in points."""
        game, seat = self.workshop.outlook.game, self.workshop.outlook.seat
        return {lot.code: self._worth(lot) for lot in game.lots if tracks.bid_cards(game, seat, lot.track)}

    def _worth(self, lot: Lot) -> float:
        outlook, pack = self.workshop.outlook, self.workshop.outlook.game.pack
        if lot.track == RESEARCH:
            return outlook.team(pack.team[lot.name]) if lot.name in pack.team else 0
        return self._colony(pack.card[lot.name]) if lot.name in pack.card else 0

    def _colony(self, card: Card) -> float:
        outlook, game = self.workshop.outlook, self.workshop.outlook.game
        runs, arrival = 2 if game.has(outlook.seat, Trait.SEEDS) else 1, game.round + 1
        kept = 0.0
        if (pushed_out := outlook.room_for(card)) is not None:
            kept = runs * outlook.later(card.faces[0].converters)
            if card.upgrade and not card.ring:
                flipped = outlook.later(card.faces[1].converters) + outlook.points(card.back_bonus, arrival)
                kept = max(kept, (kept + runs * flipped - outlook.points(card.upgrade, arrival)) / 2)
            kept -= pushed_out
        return runs * outlook.points(card.bonus, arrival) + max(0, kept, self.workshop.as_fuel(card))

    def reason(self, lot: Lot) -> str:
        if lot.track == RESEARCH:
            return (
                f"Inventing scores most, and {lot.name} is the best team for its price that you could pay for in time."
            )
        return f"Of the colonies, {lot.name} should repay its ships best."

    def _least(self, lot: Lot) -> int | None:
        """To take the lead. A sealed bid has one ship more than the minimum."""
        game, seat, trade = self.workshop.outlook.game, self.workshop.outlook.seat, Trade()
        for amount in range(1, _HIGHEST_BID):
            bid = Bid(seat=seat, amount=amount)
            if tracks.worth(game, bid, lot.track) < lot.minimum:
                continue
            if not game.options.live_bidding:
                return amount + 1
            if lot.bid is None or trade.strength(game, bid, lot) > trade.strength(game, lot.bid, lot):
                return amount
        return None

    def cost(self, amount: int, in_escrow: int = 0) -> float:
        """Surplus ships go first."""
        outlook = self.workshop.outlook
        surplus = min(amount, max(0, outlook.game.ships(outlook.seat) + in_escrow - outlook.ships_wanted))
        return surplus * outlook.surplus_ship + (amount - surplus) * outlook.idle

    def _leads(self, lot: Lot) -> bool:
        return lot.bid is not None and lot.bid.seat == self.workshop.outlook.seat

    @cached_property
    def _ways(self) -> dict[str, list[Way]]:
        """For each track, the bids that would lead."""
        outlook = self.workshop.outlook
        ways: dict[str, list[Way]] = {RESEARCH: [], COLONY: []}
        for lot in outlook.game.lots:
            if lot.code in self.worth and not self._leads(lot) and (amount := self._least(lot)):
                bid = move("bid", amount=amount, lot=lot.code) if outlook.game.options.live_bidding else None
                gain = self.worth[lot.code] - self.cost(amount)
                ways[lot.track].append(Way({goods.SHIP: amount}, gain, bid, self.reason(lot)))
        return ways

    def uses(self) -> Iterator[Use]:
        game, seat = self.workshop.outlook.game, self.workshop.outlook.seat
        for track, ways in self._ways.items():
            if sum(map(self._leads, game.track(track))) < tracks.bid_cards(game, seat, track):
                yield Use(f"a {track} bid", ways)

    def defences(self) -> Iterator[Move]:
        """For each lot that it leads, a maximum at which the next best would be as good."""
        outlook = self.workshop.outlook
        limits = Trade.maximums(outlook.game, outlook.seat)
        for lot in outlook.game.lots:
            if lot.bid and self._leads(lot) and lot.code in self.worth and lot.code not in limits:
                instead = max((way.gain for way in self._ways[lot.track]), default=0)
                margin = self.worth[lot.code] - max(0, instead)
                limit = max(
                    amount for amount in range(_HIGHEST_BID) if not amount or self.cost(amount, lot.bid.amount) < margin
                )
                if limit > lot.bid.amount:
                    yield move("max", amount=limit, lot=lot.code)

    def sealed(self) -> Move:
        """Research comes first."""
        outlook = self.workshop.outlook
        ships, bids = outlook.game.ships(outlook.seat), {}
        for track, ways in self._ways.items():
            paying = [way for way in ways if way.gain > 0 and way.cost[goods.SHIP] - 1 <= ships]
            best = max(paying, key=lambda way: way.gain, default=None)
            bids[track] = min(ships, best.cost[goods.SHIP]) if best else 0
            ships -= bids[track]
        return Move(action="bid", values=bids)
