"""One seat's plan for the trade phase, and what a deal would do to it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rulesets.kernel import Seat, move, who
from rulesets.sidereal.computer.smart import rivals
from rulesets.sidereal.computer.smart.bidding import Bidder
from rulesets.sidereal.computer.smart.outlook import CUBE, Outlook
from rulesets.sidereal.computer.smart.plan import Plan, Planner, Use, Way, best_first, price
from rulesets.sidereal.computer.smart.workshop import Workshop
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.effects import Power, Quirk, Trait
from rulesets.sidereal.rules import converters, exchange, items, offers, research
from rulesets.sidereal.rules.production import total
from rulesets.sidereal.state import RESEARCH, ROUNDS, Holding, Leg, Offer, Sidereal

MOST_OFFERS = 3
"""To one partner in one round. It may make one more as a counter-offer."""
_MOST_REFUSALS = 2
_TO_GET, _TO_GIVE = 0.85, 1.15
"""The spread on what is worth something in later rounds, so that selling it back never pays."""
_FOR_A_DEBT_KEPT = 2
_FOR_REGRET_AT_AN_AUCTION = 1
_FOR_AN_ACKNOWLEDGEMENT = 0.6
_FOR_AN_ENVOY = 2
_TRUST = 0.85
_FACTORIES = {goods.SMALL_FACTORY: 1, "factory": 1, goods.LARGE_FACTORY: 1.5}
PLANNED = (*goods.SMALL, *goods.LARGE, "U", goods.SHIP, "vote")
"""The goods whose worth lies in the plan."""


@dataclass
class Thing:
    """What getting or giving one item does: points outside the plan, and uses that come into it."""

    points: float = 0
    uses: Sequence[Use] = ()
    cubes: Mapping[str, int] = field(default_factory=dict)


@dataclass
class Position:
    """Its open offers count as accepted. Every fact used is public, so it can be worked out for any seat."""

    game: Sidereal
    seat: Seat
    may_offer: bool = True

    @cached_property
    def sellers(self) -> list[Seat]:
        """Those whom it has not yet asked too often."""
        player = self.game.players[self.seat]
        return [
            other
            for other in (self.game.others(self.seat) if self.may_offer else ())
            if player.offers_to.get(other, 0) < MOST_OFFERS and len(player.refused_by.get(other, ())) < _MOST_REFUSALS
        ]

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.game, self.seat)

    @cached_property
    def open_offers(self) -> list[Offer]:
        return [offer for offer in self.game.offers if offer.maker == self.seat]

    @cached_property
    def _standing_uses(self) -> list[Use]:
        game, outlook = self.game, self.outlook
        teams = [name for name in game.players[self.seat].teams if not research.must_trade_away(game, self.seat, name)]
        inventions = [outlook.invention(game.pack.team[name]) for name in teams]
        return best_first([*outlook.converter_uses(outlook.works.runnable), *inventions, *self._debts()])

    def _debts(self) -> Iterator[Use]:
        game = self.game
        for debt in game.debts:
            if debt.debtor == self.seat and debt.due <= game.round:
                owed = items.goods_among(debt.goods)
                reason = f"You owe it to {who(debt.creditor)}, and each cube that you lack at the close costs a point."
                repay = move("repay", debt=str(debt.number))
                yield Use("a debt", [Way(owed, _FOR_A_DEBT_KEPT * (1 + goods.worth(owed)), repay, reason)])

    @cached_property
    def workshop(self) -> Workshop:
        game, outlook, player = self.game, self.outlook, self.game.players[self.seat]
        market = total(exchange.stock(game, seller) for seller in self.sellers)
        for_sale = {code: market[code] for code in PLANNED if market[code]}
        planner = Planner(outlook.idle, outlook.works.fleet, outlook.ships_wanted, outlook.surplus_ship, for_sale)
        basis = planner.plan(self._standing_uses, player.goods, player.donations)
        return Workshop(self.outlook, planner, self._standing_uses, basis)

    @cached_property
    def bidder(self) -> Bidder:
        return Bidder(self.workshop)

    @cached_property
    def savings(self) -> dict[str, int]:
        """What the best team that must wait for the next round will need, beyond what this round makes."""
        game, outlook, basis = self.game, self.outlook, self.workshop.basis
        coming = [lot.name for lot in game.track(RESEARCH) if lot.bid and lot.bid.seat == self.seat]
        used = {pick.use.item for pick in basis.picks} if game.phase == "trade" else set()
        names = [name for name in (*game.players[self.seat].teams, *coming) if items.TEAM + name not in used]
        team = max((game.pack.team[name] for name in names if name in game.pack.team), key=outlook.team, default=None)
        if team is None or not outlook.team(team):
            return {}
        running = {pick.way.run for pick in basis.picks}
        made = total(run.way.outputs for run in outlook.works.runnable if run.key in running)
        needs = [Counter(cost) - made for cost in outlook.costs(team)]
        return dict(min(needs, key=lambda need: goods.worth(need - Counter(basis.spare))))

    @cached_property
    def planner(self) -> Planner:
        return replace(self.workshop.planner, savings=self.savings)

    @cached_property
    def uses(self) -> list[Use]:
        return best_first([*self._standing_uses, *self.workshop.all_uses(), *self.bidder.uses()])

    @cached_property
    def stock(self) -> tuple[dict[str, int], dict[str, int]]:
        """Its goods and its donations."""
        player = self.game.players[self.seat]
        stock = player.goods, player.donations
        for offer in self.open_offers:
            stock = _after(*stock, *offers.side_of(offer, self.seat))
        return stock

    @cached_property
    def plan(self) -> Plan:
        return self.planner.plan(self.uses, *self.stock)

    def without_trade(self) -> Plan:
        return replace(self.planner, market={}).plan(self.uses, *self.stock)

    def gain(self, gives: Mapping[str, int], gets: Mapping[str, int]) -> float:
        """In points."""
        lent = [item for item in gives if item not in PLANNED]
        got = [(self._got(item), count) for item, count in gets.items() if item not in PLANNED]
        points = sum(thing.points * count for thing, count in got)
        points -= sum(self._given(item) * gives[item] for item in lent)
        uses = [use for use in self.uses if use.item not in lent] if lent else self.uses
        if more := [use for thing, _ in got for use in thing.uses]:
            uses = best_first([*uses, *more])
        arriving = total((gets, *(thing.cubes for thing, _ in got))) if got else gets
        after = self.planner.plan(uses, *_after(*self.stock, gives, arriving))
        return points + after.points - self.plan.points - self._setback(after)

    def _setback(self, after: Plan) -> float:
        """Whoever takes the cubes of an invention that is half paid for is unlikely to sell them back."""
        lacking = {pick.use.item: price(pick.missing) for pick in after.picks if pick.missing}
        points = 0.0
        for use, way, missing in self.plan.picks:
            if use.item in lacking and use.item.startswith(items.TEAM) and price(missing) <= way.size / 2:
                points += 2 * way.gain * max(0, lacking[use.item] - price(missing)) / way.size
        return points

    def most_from(self, item: str) -> float:
        """The gain from an item if all its uses were paid for, which is quicker to find than the real one."""
        thing = self._got(item)
        best = sum(max(0, *(way.gain for way in use.ways)) for use in thing.uses if use.ways)
        return thing.points + best + self.outlook.idle * goods.worth(thing.cubes)

    def promises(self, legs: Sequence[Leg]) -> float | None:
        """What the promises of a deal are worth, or None if the seat might not be able to keep its own."""
        game, points = self.game, 0.0
        credit = {seat: rivals.credit(game, seat) for seat in game.seats}
        owing = total(debt.goods for debt in game.debts if debt.debtor == self.seat and debt.due > game.round)
        for leg in legs:
            if not leg.due or leg.giver is None:
                continue
            cubes = {code: count for code, count in leg.items.items() if code in (*PLANNED, *goods.ANY)}
            for due in range(game.round + 1, leg.due + 1) if leg.every else (leg.due,):
                if leg.giver == self.seat:
                    owing.update(leg.items)
                    points -= goods.worth(cubes) * CUBE[due]
                elif leg.taker == self.seat:
                    believed = min(credit[leg.giver], goods.worth(cubes))
                    credit[leg.giver] -= believed
                    points += believed * CUBE[due] * _TRUST ** (due - game.round)
        is_debtor = any(leg.due and leg.giver == self.seat for leg in legs)
        return None if is_debtor and goods.payment(self.outlook.income, owing) is None else points

    @cached_property
    def _things(self) -> dict[str, Thing]:
        return {}

    def _got(self, item: str) -> Thing:
        if item not in self._things:
            self._things[item] = self._judge(item)
        return self._things[item]

    def _judge(self, item: str) -> Thing:
        game, outlook, name = self.game, self.outlook, items.name_in(item)
        if items.is_goods(item):
            return Thing(_TO_GET * self._token(item))
        if item.startswith(items.TEAM):
            team = game.pack.team[name]
            held = game.players[self.seat].goods
            if game.round == ROUNDS and all(goods.payment(held, cost) is None for cost in outlook.costs(team)):
                # With no later round to fall back on, it would be paid for in the mere hope of another trade.
                return Thing()
            return Thing(_TO_GET * outlook.in_hand(team), [outlook.invention(team)])
        if item.startswith(items.PARCEL):
            parcel = goods.read(name)
            return Thing(parcel.get(goods.VP, 0) - _FOR_AN_ENVOY * outlook.idle, cubes=parcel)
        if item.startswith(items.LICENCE):
            return Thing(_TO_GET * outlook.technology(name))
        if item.startswith(items.INVENTION):
            regret = 1 + _FOR_REGRET_AT_AN_AUCTION * (ROUNDS - game.round)
            return Thing(_TO_GET * outlook.technology(game.pack.team[name].technology) - regret)
        if item.startswith(items.CONSTRAINT):
            colour = game.pack.card[name].forbids
            barred = sum(use.ways[0].gain for use in self._standing_uses if all(colour in way.cost for way in use.ways))
            rounds = ROUNDS + 1 - game.round
            return Thing(0.6 * outlook.technology(name) - barred * (1 + rounds) / 2 - 0.3 * rounds)
        holding = items.anyones_card(game, item)
        return self._card(holding) if holding else Thing()

    def _card(self, holding: Holding) -> Thing:
        game, outlook, card = self.game, self.outlook, self.game.card(holding)
        if Quirk.GIFT in card.quirks:
            return Thing(outlook.later(game.face(holding).converters) / max(2, len(outlook.later_rounds)))
        uses = list(outlook.converter_uses(converters.runs_of(game, self.seat, holding))) if card.is_white else []
        if card.terrain:
            if (pushed_out := outlook.room_for(card)) is None:
                return Thing()
            return Thing(_TO_GET * max(0, outlook.kept(holding) - pushed_out), [] if pushed_out else uses)
        upgrades = [
            self.workshop.upgrade(own)
            for own in game.players[self.seat].cards
            if Quirk.BORROWED_TECH in game.card(own).quirks and holding.card in game.card(own).upgrade_techs
            if not (own.upgraded or holding.upgraded or holding.lender == self.seat) and own.lender is None
        ]
        return Thing(_TO_GET * max(upgrades)) if upgrades else Thing(0, uses)

    def _token(self, token: str) -> float:
        game = self.game
        if token == goods.VP:
            return 1
        if token == goods.SERVICE:
            return self.workshop.service() / 2
        if token in _FACTORIES and game.colonies(self.seat) and game.support(self.seat):
            return _FACTORIES[token] * sum(CUBE[when + 1] for when in range(game.round, ROUNDS + 1))
        return 0

    def _given(self, item: str) -> float:
        """The points lost outside the plan. It is below nothing for what scores when it is traded away."""
        game, outlook, seat = self.game, self.outlook, self.seat
        if item == goods.ACKNOWLEDGEMENT:
            return -_FOR_AN_ACKNOWLEDGEMENT
        if items.is_goods(item):
            return 0 if item == goods.VP else max(self._token(item), outlook.idle / 2 if game.round < ROUNDS else 0)
        if item.startswith(items.INVENTION):
            return -research.sharing_bonus(game, seat) / (1 if game.round == ROUNDS else 2)
        if item.startswith(items.CONSTRAINT):
            return -research.yengii_bonus(game)
        if item.startswith(items.TEAM):
            name = items.name_in(item)
            return 0 if research.must_trade_away(game, seat, name) else _TO_GIVE * outlook.team(game.pack.team[name])
        holding = items.anyones_card(game, item)
        if holding is None:
            return 0
        card, face = game.card(holding), game.face(holding)
        if Quirk.GIFT in card.quirks:
            return 0 if holding.used else -outlook.this_round(face.converters)
        if card.terrain:
            return _TO_GIVE * self.workshop.loss(holding)
        if face.lasting or not card.is_white:
            return outlook.idle * 3 * max(1, len(face.lasting), 2 * face.lasting.count(Power.FLEET))
        may_be_used_up = card.deck == "technology" and bool(game.seats_with(Trait.DONATES))
        return outlook.kept(holding) if may_be_used_up else 0


def _after(
    held: Mapping[str, int], donations: Mapping[str, int], gives: Mapping[str, int], gets: Mapping[str, int]
) -> tuple[dict[str, int], dict[str, int]]:
    """Donations leave first."""
    kept, unsold = dict(held), dict(donations)
    for code, count in gives.items():
        donated = min(count, unsold.get(code, 0))
        if donated:
            unsold[code] -= donated
        if code in PLANNED:
            kept[code] = max(0, kept.get(code, 0) - count + donated)
    for code, count in gets.items():
        if code in PLANNED:
            kept[code] = kept.get(code, 0) + count
    return kept, unsold
