"""The computer player."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from rulesets.kernel import Agent, Ask, Bid, Lot, Move, Question, move
from rulesets.sidereal.computer.appraisal import Appraisal
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.pack import Card, Power
from rulesets.sidereal.phases.confluence import SealedAuction, TakeLot
from rulesets.sidereal.phases.economy import PLAN
from rulesets.sidereal.phases.setup import PickColony
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import colonies, exchange, offers, tracks
from rulesets.sidereal.state import COLONY, RESEARCH, Holding, Offer, Sidereal

_MOST_OFFERS = 3
_WORTH_ASKING = 0.3
_COST_OF_REGRET = 6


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
                for chore in (self._inventions, self._replies, self._improvements, self._offers):
                    yield from chore()
            yield from self._bids(question)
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
            yield from (move("plan", kind="all"), move("shed"))

    def _inventions(self) -> Iterator[Move]:
        for team in map(self.game.pack.team.__getitem__, self.game.players[self.seat].teams):
            cost = self.worth.cheapest(team)
            if self.worth.invention(team, cost) > 0:
                yield move("invent", team=team.name, cost=goods.shown(cost))

    def _replies(self) -> Iterator[Move]:
        for offer in self.game.offers:
            if self.seat in offer.accepted:
                continue
            if self._gain(offer) > 0:
                yield move("accept", offer=str(offer.number))
            if self.seat in offers.parties(offer):
                yield move("decline", offer=str(offer.number))

    def _gain(self, offer: Offer) -> float:
        """It makes no promises, and puts no trust in being repaid."""
        outsider = self.seat not in offers.parties(offer)
        me = (self.seat, None) if outsider else (self.seat,)
        if offer.note or any(leg.due and leg.giver in me for leg in offer.legs):
            return 0
        now = [leg for leg in offer.legs if not leg.due]
        gives = sum((Counter(leg.items) for leg in now if leg.giver in me), Counter[str]())
        gets = sum((Counter(leg.items) for leg in now if leg.taker in me), Counter[str]())
        gain = self.worth.swap(gives, gets)
        if any(item.startswith(exchange.INVENTION) for item in gets):
            gain -= _COST_OF_REGRET
        return gain

    def _offers(self) -> Iterator[Move]:
        """One at a time, and one to each partner in a round."""
        approached = self.game.players[self.seat].approached
        if len(approached) >= _MOST_OFFERS or any(offer.maker == self.seat for offer in self.game.offers):
            return
        swaps = []
        for partner in self.game.others(self.seat):
            if partner in approached:
                continue
            theirs = Appraisal(self.game, partner)
            for gets in self.worth.lacking():
                if gets <= exchange.stock(self.game, theirs.seat) and (gives := self._price(theirs, gets)):
                    offer = move("offer", partner=str(theirs.seat), give=dict(gives), get=dict(gets))
                    swaps.append((self.worth.swap(gives, gets), offer))
        yield from (offer for gain, offer in sorted(swaps, key=lambda swap: -swap[0]) if gain > _WORTH_ASKING)

    def _price(self, theirs: Appraisal, gets: Counter[str]) -> Counter[str] | None:
        """The cubes, most use to them and least to this seat, that make a swap a gain for them too."""
        purse = exchange.stock(self.game, self.seat)
        gives = Counter[str]()

        def joint_gain(code: str) -> float:
            more = gives + Counter([code])
            return self.worth.swap(more, gets) + theirs.swap(gets, more)

        while codes := [code for code in purse - gives if code not in gets and code not in goods.TOKENS]:
            gives[max(codes, key=joint_gain)] += 1
            if self.worth.swap(gives, gets) <= _WORTH_ASKING:
                break
            if goods.worth(gives) >= goods.worth(gets) and theirs.swap(gets, gives) > 0:
                return gives
        return None

    def _improvements(self) -> Iterator[Move]:
        game = self.game
        worth = self.worth
        player = game.players[self.seat]
        for holding in player.cards:
            if holding.lender is not None:
                continue
            card = game.card(holding)
            face = game.face(holding)
            if card.purple and not holding.used:
                gain = worth.bundle(face.outputs) + self._powers(card.run_powers)
                yield from self._job("use", str(holding.id), gain, face.inputs, card.run_consumes)
            if card.upgradable and not holding.upgraded:
                yield from self._upgrades(holding, card)
        for card in map(game.pack.card.__getitem__, player.unbuilt):
            gain = worth.yearly(card.faces[0]) * worth.economies_left + self._powers(card.when_gained)
            if worth.has_room or not card.terrain:
                yield from self._job("build", card.name, gain + worth.bundle(card.bonus), card.cost, card.consumes)

    def _upgrades(self, holding: Holding, card: Card) -> Iterator[Move]:
        worth = self.worth
        better = (worth.yearly(card.faces[1]) - worth.yearly(card.faces[0])) * holding.most_runs
        gain = better * worth.economies_left + worth.bundle(card.back_bonus)
        for tech in (holding for holding in self.game.players[self.seat].cards if holding.card in card.upgrade_techs):
            if gain > worth.yearly(self.game.face(tech)) * worth.economies_left / 2:
                yield move("upgrade", card=str(holding.id), tech=str(tech.id))
        yield from self._job("upgrade", str(holding.id), gain, card.upgrade, card.upgrade_colonies, holding)

    def _powers(self, powers: tuple[Power, ...]) -> float:
        if not self.worth.has_room:
            return 0
        return self.worth.economies_left * sum(power in (Power.COLONY, Power.RELIC) for power in powers)

    def _job(
        self,
        verb: str,
        card: str,
        gain: float,
        cost: Mapping[str, int],
        consumes: tuple[str, ...],
        subject: Holding | None = None,
    ) -> Iterator[Move]:
        game = self.game
        worth = self.worth
        held = Counter(game.players[self.seat].goods)
        if gain <= 0 or (paid := goods.payment(held, cost)) is None:
            return
        gain -= worth.stock(held) - worth.stock(held - paid)
        fuel = colonies.fuel(game, self.seat, consumes, subject)
        if fuel is None:
            return
        for chosen in combinations([option.value for option in fuel.options], len(consumes)):
            lost = sum(worth.yearly(game.face(game.held(self.seat, colony))) for colony in chosen)
            if gain > lost * worth.economies_left:
                yield move(verb, card=card, colonies=list(chosen))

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
