"""The smart computer player."""

from collections.abc import Iterator
from typing import NamedTuple

from rulesets.kernel import Ask, Move, Question, Seat, move, who
from rulesets.sidereal.computer.basic.agent import Trader
from rulesets.sidereal.computer.smart import economy, rivals
from rulesets.sidereal.computer.smart.haggling import Haggle, Terms
from rulesets.sidereal.computer.smart.plan import Plan
from rulesets.sidereal.computer.smart.position import MOST_OFFERS, Position
from rulesets.sidereal.content import goods
from rulesets.sidereal.phases.confluence import SealedAuction, TakeLot
from rulesets.sidereal.phases.economy import RunConverters
from rulesets.sidereal.phases.theft import Steal, move_for
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.phases.trade_shortcuts import LEAVE
from rulesets.sidereal.rules import exchange, items, offers, settlement
from rulesets.sidereal.rules.dealing import WAYS
from rulesets.sidereal.rules.production import counted
from rulesets.sidereal.state import ROUNDS, Offer, Sidereal

_LONGEST_HAGGLE = 12
_WORTH_ACCEPTING = 0.02

_PLAIN_REASONS = {
    "any": "Any faction can win, and the menu says which are easiest.",
    "pick": "It makes the most each round.",
    "cross": "That colony is the likeliest to be won, which upgrades one of your cards.",
    "bid": "It is worth more than those ships.",
    "max": "I will then answer higher bids for you, for as long as the card is worth it.",
    "take": "It is the best card that your bid can take.",
    "discard": "You keep the colonies that make most.",
    "all": "Each converter makes more than it takes.",
    "pass": "Nothing here is worth what it costs.",
}
_NOTHING_MORE = "No trade, bid or upgrade that is open now would gain you enough."


class _Choice(NamedTuple):
    move: Move
    reason: str


class Merchant(Trader):
    """Plans the round in points, trades for what the plan lacks, and spends what it can pay for."""

    basic = Trader
    _last: _Choice | None = None

    def answers(self, question: Question[Sidereal], ask: Ask) -> Iterator[Move]:
        # Beside a real box there are no cards to plan with.
        if self.game.full and isinstance(question, Trade | RunConverters | SealedAuction | TakeLot | Steal):
            for choice in self._choices(question):
                self._last = choice
                yield choice.move
        else:
            yield from super().answers(question, ask)

    def asides(self, question: Question[Sidereal]) -> Iterator[Move]:
        if self.game.round:
            yield move("shed")

    def why(self, question: Question[Sidereal], move: Move) -> str:
        if self._last and self._last.move.action == move.action and self._last.reason:
            return self._last.reason
        return _PLAIN_REASONS.get(move.action, _NOTHING_MORE)

    def _choices(self, question: Question[Sidereal]) -> Iterator[_Choice]:
        if isinstance(question, Trade):
            is_dragging = question.recalls.get(self.seat, 0) >= _LONGEST_HAGGLE
            yield from self._deals(Position(self.game, self.seat, may_offer=not is_dragging))
            return
        position = Position(self.game, self.seat, may_offer=False)
        if isinstance(question, RunConverters):
            yield self._economy(position)
        elif isinstance(question, SealedAuction):
            yield _Choice(position.bidder.sealed(), "That covers the best card of each track that is worth its ships.")
        elif isinstance(question, TakeLot):
            worth = position.bidder.worth
            for lot in sorted(self.game.track(question.track), key=lambda lot: -worth.get(lot.code, 0)):
                if worth.get(lot.code, 0) > position.bidder.cost(question.ships):
                    yield _Choice(move("take", lot=lot.code), position.bidder.reason(lot))
            yield _Choice(move("pass"), "")
        elif isinstance(question, Steal):
            yield self._theft(question)

    def _deals(self, position: Position) -> Iterator[_Choice]:
        yield from self._withdrawals(position)
        yield from self._spending(position.plan)
        yield from self._verdicts(position)
        yield from (_Choice(defence, "") for defence in position.bidder.defences() if not self.advising)
        yield from self._offers(position)
        if not position.open_offers:
            yield from self._spending(position.without_trade())
        yield from (_Choice(crossing, "") for crossing in self._crossings())
        if others := self.game.others(self.seat):
            heir = min(others, key=lambda other: rivals.apparent_score(self.game, other))
            reason = f"You cannot keep your donations, and {who(heir)} seems furthest behind."
            yield _Choice(move(LEAVE, heir=str(heir)), reason)

    def _withdrawals(self, position: Position) -> Iterator[_Choice]:
        for offer in position.open_offers:
            if settlement.objection_to(self.game, offer):
                yield _Choice(
                    move("decline", offer=str(offer.number)), "That offer of yours can no longer be carried out."
                )

    def _spending(self, plan: Plan) -> Iterator[_Choice]:
        ready = [pick.way for pick in plan.picks if not pick.missing]
        for way in sorted(ready, key=lambda way: -way.gain):
            if way.move:
                yield _Choice(way.move, way.reason)

    def _verdicts(self, position: Position) -> Iterator[_Choice]:
        game, player = self.game, self.game.players[self.seat]
        for offer in offers.open_to(game, self.seat):
            haggle, number = Haggle(position, offer.maker), str(offer.number)
            gains = dict(zip(WAYS, map(haggle.verdict, settlement.ways(offers.filled(offer, self.seat))), strict=False))
            best = max(gains, key=gains.__getitem__)
            if gains[best] > _WORTH_ACCEPTING:
                yield _Choice(
                    move("accept", offer=number, way=best), "You can do more with what you get than with what you give."
                )
            if self.seat not in offers.parties(offer):
                continue
            may_counter = offers.can_be_countered(offer) and player.offers_to.get(offer.maker, 0) <= MOST_OFFERS
            if may_counter and (terms := haggle.counter(offer)):
                reason = "As it stands it gains you too little, and these terms should suit you both."
                yield _Choice(move("counter", offer=number, **terms.values), reason)
            yield _Choice(move("decline", offer=number), self._objection(offer))

    def _objection(self, offer: Offer) -> str:
        maker = who(offer.maker)
        if objection := settlement.objection_to(self.game, offer):
            return objection
        if self.game.players[offer.maker].defaulted and any(leg.due for leg in offer.legs):
            return f"{maker} has broken a promise before."
        if rivals.is_leader(self.game, offer.maker):
            return f"{maker} seems to be in the lead, and would gain more from it than you."
        return "It would cost you more than it brings."

    def _offers(self, position: Position) -> Iterator[_Choice]:
        """One at a time to each partner, starting with whoever has most of what the plan lacks."""
        game, player = self.game, self.game.players[self.seat]
        awaited = {party for offer in position.open_offers for party in offers.parties(offer)}
        lacking = {code for pick in position.plan.picks for code in pick.missing}

        def stocked(seller: Seat) -> float:
            return goods.worth({code: count for code, count in exchange.stock(game, seller).items() if code in lacking})

        partners = sorted((seller for seller in position.sellers if seller not in awaited), key=stocked, reverse=True)
        haggles = [Haggle(position, partner) for partner in partners]
        for haggle in haggles:
            if terms := haggle.proposal():
                yield self._offer(haggle.partner, terms)
        has_asked_enough = (
            player.refused_by or position.open_offers or any(debt.debtor == self.seat for debt in game.debts)
        )
        for haggle in () if self.advising or has_asked_enough else haggles:
            if terms := haggle.loan():
                yield self._offer(haggle.partner, terms)

    def _offer(self, partner: Seat, terms: Terms) -> _Choice:
        if terms.purpose:
            reason = f"You lack those for {terms.purpose}, and can spare what you give."
        elif any(item.startswith((items.INVENTION, items.CONSTRAINT)) for item in terms.gives):
            reason = "You score points for trading that away."
        elif all(map(items.is_goods, terms.gets)) and goods.VP not in terms.gets:
            reason = f"That is of more use to {who(partner)} than to you, so sell it."
        else:
            reason = f"That is of more use to you than to {who(partner)}, so buy it."
        return _Choice(move("offer", partner=str(partner), **terms.values), reason)

    def _economy(self, position: Position) -> _Choice:
        batch, everything = counted(economy.best_batch(position)), counted(position.outlook.works.all_possible())
        if batch == everything:
            return _Choice(move("all"), "")
        reason = "These make the most points from what you hold."
        if self.game.round < ROUNDS and position.savings:
            reason = "These make the most, while keeping cubes for your next invention."
        return _Choice(move("run", cards=batch) if batch else move("none"), reason)

    def _theft(self, steal: Steal) -> _Choice:
        """A theft is also the victim's loss, which counts for more against the leader."""
        gains = [
            (theft.profit + rivals.envy(self.game, theft.victim) * goods.worth(theft.loot), theft)
            for theft in steal.best_thefts(self.game)
        ]
        gain, theft = max(gains, key=lambda entry: entry[0])
        if gain <= 0:
            return _Choice(move("pass"), "")
        return _Choice(move_for(theft), f"Counting what {who(theft.victim)} loses, it is your best theft.")
