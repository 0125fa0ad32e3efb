"""Deals: what one is worth, which to offer, and how to answer one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from random import Random

from rulesets.fourd.computer.smart.outlook import Outlook, Plan, about
from rulesets.fourd.computer.smart.raids import best_raid, cost_of_peace
from rulesets.fourd.computer.smart.realm import DOLLAR
from rulesets.fourd.computer.smart.trust import has_promised, is_pact, is_trusted, pact_words, rounds_of
from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.phases.peace import AnswerPeace
from rulesets.fourd.phases.trade import LOAN, MONEY, PEACE, Trade
from rulesets.kernel import Move, Seat, Values, move, read, who

_WORTH_OFFERING = 0.25
_MOST_HAGGLED = 9
"""A deal that is more dollars short than this is declined, and not countered."""
_MOST_FOR_PEACE = 4
_TRUST = 0.7


@dataclass(frozen=True)
class Terms:
    """A deal as one side would state it."""

    partner: Seat
    give: dict[str, int] = field(default_factory=dict)
    get: dict[str, int] = field(default_factory=dict)
    promise: str = ""
    expect: str = ""

    @property
    def values(self) -> Values:
        return {"give": self.give, "get": self.get, "promise": self.promise, "expect": self.expect}

    def mirrored(self, seat: Seat) -> "Terms":
        return Terms(seat, self.get, self.give, self.expect, self.promise)

    def dearer(self, dollars: int) -> "Terms":
        """With the partner paying this much more."""
        balance = self.get.get(MONEY, 0) - self.give.get(MONEY, 0) + dollars
        give, get = ({item: count for item, count in side.items() if item != MONEY} for side in (self.give, self.get))
        if balance:
            (get if balance > 0 else give)[MONEY] = abs(balance)
        return replace(self, give=give, get=get)


class Market:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.game = outlook, outlook.game
        self._raid = cache(lambda invader, defender: best_raid(outlook, invader, [defender]))
        self._cost_of_peace = cache(partial(cost_of_peace, outlook))

    def surplus(self, seat: Seat, terms: Terms) -> float:
        """What a seat gains, less a margin for error on each card: the other side may know its worth better."""
        cards = sum(item in self.game.pack.by_id for item in (*terms.give, *terms.get))
        gain = self.outlook.gain(seat, self._after(seat, terms)) - 0.15 * cards
        if PEACE in (*terms.give, *terms.get) and not terms.promise:
            gain -= self._cost_of_peace(seat, terms.partner)
        return gain + self._word_of(terms.partner, seat, terms.expect) - self._price_of_word(seat, terms)

    def _after(self, seat: Seat, terms: Terms) -> Outlook:
        later = self.outlook
        for giver, taker, goods in ((terms.partner, seat, terms.get), (seat, terms.partner, terms.give)):
            for item, count in goods.items():
                if item == MONEY:
                    later = later.paying(giver, taker, count)
                elif item == PEACE:
                    later = later.at_peace(giver, taker)
                elif item.startswith(LOAN):
                    lent = later[taker].borrowed | {item.removeprefix(LOAN)}
                    later = later.after({taker: replace(later[taker], borrowed=lent)})
                else:
                    later = later.handing(item, giver, taker)
            if (fee := later[taker].bonus[Lasting.BROKER]) and self._earns_fee(taker):
                later = later.after({taker: later[taker].paid(fee)})
        return later

    def _earns_fee(self, seat: Seat) -> bool:
        return self.game.empires[seat].last_deal_round != self.game.round

    def _word_of(self, promiser: Seat, seat: Seat, text: str) -> float:
        if not is_pact(text) or not is_trusted(self.game, promiser) or has_promised(self.game, promiser, seat):
            return 0
        raid = self._raid(promiser, seat)
        # They have other targets, so the raid that is bought off might never have come.
        return _TRUST * 0.3 * raid.harm * min(2, rounds_of(self.game, text)) if raid else 0

    def _price_of_word(self, seat: Seat, terms: Terms) -> float:
        if not terms.promise:
            return 0
        raid, rounds = self._raid(seat, terms.partner), rounds_of(self.game, terms.promise)
        return (0.4 * raid.profit * min(2, rounds) if raid else 0) + 0.04 * rounds**2

    def best_offer(self, seat: Seat, rng: Random) -> Plan | None:
        plans = []
        unanswered = {offer.seat for offer in self.game.pending(AnswerPeace) if offer.suitor == seat}
        shunned = self.outlook.grudges[seat] | unanswered
        partners = [other for other in self.game.playing_others(seat) if other not in shunned]
        # Asking only some, by lot, keeps it from putting the same offer to someone every round.
        for partner in rng.sample(partners, min(len(partners), max(2, len(partners) - 2))):
            for terms, reason in self._offers(seat, partner):
                gain = self.surplus(seat, terms)
                if gain > _WORTH_OFFERING and self.surplus(partner, terms.mirrored(seat)) > 0:
                    offer = Move(action="offer", values={"partner": str(partner), **terms.values})
                    plans.append(Plan(offer, reason, gain))
        return max(plans, key=lambda plan: plan.gain, default=None)

    def _offers(self, seat: Seat, partner: Seat) -> Iterator[tuple[Terms, str]]:
        mine, name = self.outlook[seat], who(partner)
        for card, price in self._sales(seat, partner):
            reason = f"{card} is worth more to {name} than to you, and ${price} splits the difference."
            yield Terms(partner, {card: 1}, {MONEY: price}), reason
        for card, price in self._sales(partner, seat):
            reason = f"{card} is worth more to you than to {name}, and ${price} splits the difference."
            yield Terms(partner, {MONEY: price}, {card: 1}), reason
        loans = self._loans(partner, seat)
        if loans and (back := self._loans(seat, partner)):
            yield Terms(partner, back, loans), "Lending costs neither of you anything, and cheapens a technology each."
        if len(loans) > 1 and mine.money:
            yield Terms(partner, {MONEY: 1}, loans), "Each borrowed resource takes $1 off your technology."
        if partner in mine.wronged:
            for price in range(1, min(mine.money, _MOST_FOR_PEACE) + 1):
                yield Terms(partner, {PEACE: 1, MONEY: price}), f"Peace with {name} would give you back your vote."
        if not has_promised(self.game, seat, partner) and is_trusted(self.game, partner):
            words = pact_words(self.game)
            peace = {PEACE: 1} if partner in mine.enemies else {}
            reason = f"A pact with {name} is worth more to you than an invasion of them."
            yield Terms(partner, peace, {}, words, words), reason
        if mine.bonus[Lasting.BROKER] > 1 and mine.money and self._earns_fee(seat):
            yield Terms(partner, {MONEY: 1}), f"Any deal earns you ${mine.bonus[Lasting.BROKER]}, so $1 buys one."

    def _sales(self, seller: Seat, buyer: Seat) -> Iterator[tuple[str, int]]:
        selling, buying = self.outlook[seller], self.outlook[buyer]
        for held in selling.cards:
            is_plain = (
                held.active and held.card.kind is Kind.PLANET and not (buying.estate.counting or held.card.lasting)
            )
            if is_plain or held.card.deck == "homeworld" or (held.active and held.card.kind is Kind.ESPIONAGE):
                continue
            low = selling.prospect - selling.without(held.name).prospect
            high = buying.given(held).prospect - buying.prospect
            price = round((low + high) / 2 / DOLLAR)
            if high > low + 0.6 and 0 < price <= buying.money:
                yield held.name, price

    def _loans(self, lender: Seat, borrower: Seat) -> dict[str, int]:
        realm = self.outlook[borrower]
        wanted = {name for held in realm.of_kind(Kind.TECHNOLOGY, active=False) for name in held.card.resources}
        useful = (wanted - realm.resources - realm.borrowed) & self.outlook[lender].resources
        return {LOAN + name: 1 for name in sorted(useful)}

    def replies(self, deal: Trade) -> Iterator[Plan]:
        seat, name = deal.taker, who(deal.maker)
        mirrored = deal.mirrored()
        goods = read.amounts(mirrored, "give"), read.amounts(mirrored, "get")
        terms = Terms(deal.maker, *goods, read.text(mirrored, "promise"), read.text(mirrored, "expect"))
        # It gives no promise that it would not know how to keep.
        honest = terms if is_pact(terms.promise) else replace(terms, promise="")
        gain = self.surplus(seat, honest)
        betrayed = deal.maker in self.outlook.grudges[seat]
        if betrayed and gain < 1:
            yield Plan(move("decline"), f"{name} broke a promise to you, and this does not make up for it.")
        if deal.warning(self.game, seat):
            yield Plan(move("decline"), "It would break an edict, or leave you with active Espionage.")
        if gain > 0 and honest == terms:
            yield Plan(move("accept"), f"It should leave you {about(gain)} better placed.")
        if gain > 0 and honest != terms and (honest.give or honest.get):
            yield Plan(Move(action="counter", values=honest.values), "It is a fair deal without your promise.")
        if counter := self._counter(seat, honest):
            yield counter
        yield Plan(move("decline"), f"It does more for {name} than for you.")

    def _counter(self, seat: Seat, terms: Terms) -> Plan | None:
        if not terms.promise and set(terms.give) <= {MONEY} and set(terms.get) <= {MONEY}:
            return None
        for dollars in range(1, _MOST_HAGGLED + 1):
            dearer = terms.dearer(dollars)
            if dearer.get.get(MONEY, 0) > self.outlook[terms.partner].money or not (dearer.give or dearer.promise):
                return None
            if self.surplus(seat, dearer) > 0.1:
                reason = f"As offered it does not pay, but ${dollars} more in your favour would make it worth taking."
                return Plan(Move(action="counter", values=dearer.values), reason)
        return None
