"""The offers and counter-offers of the smart computer player, and its verdict on those of others.

It cannot know a partner's mind, so it opens with what should suit them by rules of thumb. With one who has lately
refused, it also works out their plan, and offers only what helps that.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil

from rulesets.kernel import Seat, Values
from rulesets.sidereal.computer.basic.appraisal import Appraisal
from rulesets.sidereal.computer.smart import rivals
from rulesets.sidereal.computer.smart.plan import price
from rulesets.sidereal.computer.smart.position import PLANNED, Position
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import exchange, items, offers, research, settlement
from rulesets.sidereal.rules.factions import faderan, zeth
from rulesets.sidereal.state import ROUNDS, Leg, Offer

_MARGIN = 0.2
"""In small cubes, what a partner should gain at least. Each refusal adds one."""
_CAUTION = 0.2
_BUYERS_SHARE, _SELLERS_SHARE = 0.2, 0.3
"""Of the gain from a card or a token, the least that each side should have."""
_FOR_DONATIONS = 0.6
_MOST_MARKUP = 1.5
_WORTH_ASKING = 0.6
_FOR_SAFETY = 1.5
_INTEREST = 1.3
_MOST_COLOURS = 3
_MOST_PRICED = 3
_MOST_CUBES = 30
_MOST_TOKENS = 2
_CASH = tuple(code for code in PLANNED if code != "vote")


@dataclass(frozen=True)
class Terms:
    gives: Counter[str]
    gets: Counter[str]
    purpose: str = ""
    """What the cubes that it gets are for."""
    owes: Counter[str] = field(default_factory=Counter)

    @property
    def values(self) -> Values:
        values: Values = {"give": dict(self.gives), "get": dict(self.gets)}
        return {**values, "owe": dict(self.owes)} if self.owes else values


@dataclass
class Haggle:
    """One seat's dealings with one partner, in one decision."""

    mine: Position
    partner: Seat

    @cached_property
    def _at_a_glance(self) -> Appraisal:
        return Appraisal(self.mine.game, self.partner)

    @cached_property
    def _their_position(self) -> Position:
        return Position(self.mine.game, self.partner)

    def _their_gain(self, gives: Mapping[str, int], gets: Mapping[str, int]) -> float:
        """In small cubes, from a deal in which this seat gives and gets those."""
        gain = self._at_a_glance.swap(gets, gives)
        if not self.mine.game.players[self.mine.seat].reluctance.get(self.partner):
            return gain
        return min(gain, self._their_position.gain(gets, gives) / self.mine.outlook.idle - _CAUTION)

    @cached_property
    def _refusals(self) -> list[list[str]]:
        return self.mine.game.players[self.mine.seat].refused_by.get(self.partner, [])

    @cached_property
    def _margin(self) -> float:
        return _MARGIN + len(self._refusals)

    @cached_property
    def _envy(self) -> float:
        return rivals.envy(self.mine.game, self.partner)

    @cached_property
    def _at_stake(self) -> Counter[str]:
        """What its open offers give."""
        return sum((offers.side_of(offer, self.mine.seat)[0] for offer in self.mine.open_offers), Counter[str]())

    @cached_property
    def _purse(self) -> Counter[str]:
        """What the plan does not need, of what the seat has in hand."""
        _, donations = self.mine.stock
        spare = Counter(self.mine.plan.spare) + Counter(donations)
        held = exchange.stock(self.mine.game, self.mine.seat) - self._at_stake
        return Counter({code: count for code, count in (spare & held).items() if code in _CASH})

    @cached_property
    def _wares(self) -> Counter[str]:
        return exchange.holds(self.mine.game, self.partner, self.mine.seat)

    @cached_property
    def _wanted(self) -> Counter[str]:
        wanted = Counter(self.mine.savings) - Counter(self.mine.plan.spare)
        for pick in self.mine.plan.picks:
            wanted.update(pick.missing)
        return wanted

    def verdict(self, offer: Offer) -> float:
        """The gain from accepting an offer with no either-or. It never binds itself to a promise in words."""
        game, seat = self.mine.game, self.mine.seat
        settled = settlement.work_out(game, offer)
        promised = self.mine.promises(settled.legs)
        if offer.note or settled.objection or promised is None:
            return 0
        gives, gets = offers.side_of(offer.model_copy(update={"legs": settled.legs}), seat)
        # What it has no use for would otherwise go for a single cube.
        share = 0 if all(item in PLANNED for item in gives) else _SELLERS_SHARE
        return promised + self._net(gives - gets, gets - gives, share)

    def _net(self, gives: Mapping[str, int], gets: Mapping[str, int], share: float = 0) -> float:
        """Its own gain, less a part of the partner's."""
        theirs = max(share, self._envy) * max(0, self._at_a_glance.swap(gets, gives))
        return self.mine.gain(gives, gets) + self.mine.outlook.idle * (self._protection - theirs)

    @cached_property
    def _protection(self) -> float:
        """Any deal with a thief saves its partner from theft for the round."""
        game, seat = self.mine.game, self.mine.seat
        if zeth.is_thief(game, self.partner) and not zeth.is_safe(game, seat):
            return _FOR_SAFETY
        if zeth.is_thief(game, seat) and not zeth.is_safe(game, self.partner):
            return -min(_FOR_SAFETY, zeth.envoys(game, self.partner))
        return 0

    def proposal(self) -> Terms | None:
        """The deal with most to share between the two, at a price that both should take."""
        idle = self.mine.outlook.idle
        rated = [(self._surplus(core.gives, core.gets), core) for core in (*self._shopping(), *self._specialities())]
        rated.sort(key=lambda entry: -entry[0])
        for surplus, core in rated[:_MOST_PRICED]:
            terms = self._priced(core) if surplus > _WORTH_ASKING else None
            if terms and self._net(terms.gives, terms.gets) > _WORTH_ASKING * idle:
                return self._backed(terms)
        return None

    def counter(self, offer: Offer) -> Terms | None:
        """What they asked for at its own price, or else what they offered for what it can spare."""
        asked, offered = offers.side_of(offer, self.mine.seat)
        gives, gets = asked - offered, offered - asked
        if not all(item in self._wares for item in gets) or gives.keys() & goods.ANY.keys():
            return None
        del gets[goods.ACKNOWLEDGEMENT]
        cores = []
        if all(item in PLANNED for item in gets):
            cores.append(Terms(gives, Counter()))
        if all(item in PLANNED for item in gives):
            cores.append(Terms(Counter(), gets))
        for core in cores:
            terms = self._priced(core, _MOST_MARKUP) if core.gives or core.gets else None
            if terms is None or (terms.gives, terms.gets) == (gives, gets):
                continue
            if self._net(terms.gives, terms.gets) > _WORTH_ASKING * self.mine.outlook.idle / 2:
                return self._backed(terms)
        return self._raised(gives, gets) if len(cores) > 1 and gives else None

    def _raised(self, gives: Counter[str], gets: Counter[str]) -> Terms | None:
        """Their own terms with more of the same cubes, for a partner who wants something that it sees no use for."""
        asked = Counter(gets)
        while more := [code for code in gets if code in _CASH and self._wares[code] > asked[code]]:
            asked[min(more, key=asked.__getitem__)] += 1
            if goods.worth(asked) > _MOST_MARKUP * goods.worth(gives):
                break
            if self._net(gives, asked) > _WORTH_ASKING * self.mine.outlook.idle / 2:
                return self._backed(Terms(gives, asked))
        return None

    def loan(self) -> Terms | None:
        """Cubes now for more next round, out of what its cards make for nothing."""
        mine, game = self.mine, self.mine.game
        picked = [pick.use for pick in mine.plan.picks if not pick.missing]
        for use in mine.uses if game.round < ROUNDS else ():
            gets = self._obtainable(goods.missing(mine.plan.spare, use.ways[0].cost))
            if use in picked or not goods.worth(gets) or -self._their_gain({}, gets) > _INTEREST * goods.worth(gets):
                continue
            for size in goods.ANY:
                owes = Counter({size: ceil(_INTEREST * goods.worth(gets) / goods.worth({size: 1}))})
                promised = mine.promises([Leg(giver=mine.seat, taker=self.partner, items=owes, due=game.round + 1)])
                if promised is not None and promised + mine.gain({}, gets) > _WORTH_ASKING * mine.outlook.idle:
                    return Terms(Counter(), gets, use.name, owes)
        return None

    def _backed(self, terms: Terms) -> Terms:
        backing = faderan.backing(self.mine.game, self.mine.seat, self.partner)
        return Terms(terms.gives + backing, terms.gets, terms.purpose)

    def _surplus(self, gives: Counter[str], gets: Counter[str]) -> float:
        """In small cubes."""
        return self.mine.gain(gives, gets) / self.mine.outlook.idle + self._their_gain(gives, gets)

    def _obtainable(self, wanted: Mapping[str, int], besides: Mapping[str, int] | None = None) -> Counter[str]:
        """As many of those cubes as the partner has, with wild ones standing in."""
        stock = Counter({code: self._wares[code] for code in PLANNED}) - Counter(besides)
        left, _ = goods.settle(stock, wanted)
        return stock - left

    def _shopping(self) -> Iterator[Terms]:
        """What the plan lacks, a use at a time, for as long as that adds to what there is to share."""
        lacks = [(pick.use.name, pick.missing) for pick in self.mine.plan.picks if pick.missing]
        lacks.append(("next round's invention", Counter(self.mine.savings) - Counter(self.mine.plan.spare)))
        basket, purpose, best = Counter[str](), "", 0.0
        for name, missing in lacks:
            before = basket
            for more in self._portions(self._obtainable(missing, before), before):
                bigger = before + more
                if len(bigger) <= _MOST_COLOURS and (surplus := self._surplus(Counter(), bigger)) > best + 0.1:
                    basket, purpose, best = bigger, purpose or name, surplus
            if before and basket is not before:
                yield Terms(Counter(), before, purpose)
        if basket:
            yield Terms(Counter(), basket, purpose)

    def _portions(self, more: Counter[str], basket: Counter[str]) -> Iterator[Counter[str]]:
        """The most that the seat can pay for, and the most that the partner would not miss."""
        means, is_first = goods.worth(self._purse), True
        so_far = self._their_gain({}, basket) if more else 0
        for count in range(more.total(), 0, -1):
            portion = Counter(list(more.elements())[:count])
            if self._fair_price(basket + portion) > means or (loss := -self._their_gain({}, basket + portion)) > means:
                continue
            is_spare = loss + so_far <= 1.3 * price(portion)
            if is_first or is_spare:
                yield portion
            if is_spare:
                return
            is_first = False

    def _specialities(self) -> Iterator[Terms]:
        """Cards, teams, tokens and donations."""
        mine, game = self.mine, self.mine.game
        busy = {pick.use.item for pick in mine.plan.picks}
        busy |= {items.TEAM + name for name in game.players[mine.seat].teams if self._is_worth_keeping(name)}
        _, donations = mine.stock
        if unsold := +Counter({code: count for code, count in donations.items() if code in (*_CASH, goods.VP)}):
            yield Terms(unsold, Counter())
        for item, count in exchange.holds(game, mine.seat, self.partner).items():
            if item in (*PLANNED, goods.VP, goods.ACKNOWLEDGEMENT) or item in self._at_stake or item in busy:
                continue
            sold = Counter({item: min(count, _MOST_TOKENS) if items.is_goods(item) else 1})
            scores = item.startswith((items.INVENTION, items.CONSTRAINT))
            if (scores or self._at_a_glance.swap({}, sold) > 1) and self._is_allowed(mine.seat, self.partner, sold):
                yield Terms(sold, Counter())
        for item, count in self._wares.items():
            bought = Counter({item: count if item == goods.VP else 1})
            if item in PLANNED or mine.most_from(item) <= -self._at_a_glance.swap(bought, {}) * mine.outlook.idle:
                continue
            if self._is_allowed(self.partner, mine.seat, bought):
                yield Terms(Counter(), bought)

    def _is_worth_keeping(self, team: str) -> bool:
        game, outlook = self.mine.game, self.mine.outlook
        return outlook.team(game.pack.team[team]) > 1 and not research.must_trade_away(game, self.mine.seat, team)

    def _is_allowed(self, giver: Seat, taker: Seat, handed: Counter[str]) -> bool:
        game, item = self.mine.game, next(iter(handed))
        if any(item in refusal for refusal in self._refusals):
            return False
        if holding := items.anyones_card(game, item):
            return holding.lender is None and not holding.used
        if item.startswith(items.TEAM):
            return not research.must_trade_away(game, taker, items.name_in(item))
        sale = Offer(number=0, maker=giver, legs=[Leg(giver=giver, taker=taker, items=handed)])
        return not (item.startswith(items.CONSTRAINT) and settlement.objection_to(game, sale))

    def _fair_price(self, bought: Counter[str]) -> float:
        """Their trade value, or less for donations."""
        donated = bought & Counter(self.mine.game.players[self.partner].donations)
        return price(bought - donated) + _FOR_DONATIONS * price(donated)

    def _priced(self, core: Terms, markup: float = 1) -> Terms | None:
        """One side's goods are given, and the other pays in cubes."""
        if core.gives and self._their_gain(core.gives, {}) >= self._margin:
            gets = self._charge(core.gives, markup)
            is_cubes = all(item in PLANNED for item in core.gives)
            return Terms(core.gives, gets) if gets or not is_cubes else None
        gives = self._pay(core)
        return None if gives is None else Terms(gives, core.gets, core.purpose)

    def _pay(self, core: Terms) -> Counter[str] | None:
        """Add the cubes that are of most use to the partner, until the deal is fair and suits them."""
        gives = Counter(core.gives)
        least = self._fair_price(core.gets) + len(self._refusals)
        if any(item not in PLANNED for item in core.gets):
            least = max(least, 1, _SELLERS_SHARE * self.mine.gain({}, core.gets) / self.mine.outlook.idle)
        theirs = self._their_gain(gives, core.gets)
        while (unpaid := max(least - goods.worth(gives), self._margin - theirs)) > 0:
            payable = [code for code in self._purse - gives if code not in core.gets]
            if not payable or gives.total() >= _MOST_CUBES:
                return None
            after = {code: self._their_gain({**gives, code: gives[code] + 1}, core.gets) for code in payable}
            merits = {
                code: (min(after[code] - theirs, unpaid + 1) - self._missed(code, gives))
                / min(price({code: 1}), unpaid)
                for code in payable
            }
            best = max(merits, key=merits.__getitem__)
            gives[best] += 1
            theirs = after[best]
        return gives

    def _missed(self, code: str, gives: Counter[str]) -> float:
        """What one more spare cube is worth to the seat, in small cubes. Few colours make a plainer offer."""
        outlook, (_, donations) = self.mine.outlook, self.mine.stock
        share = 0.95 if code in gives else 1
        if donations.get(code, 0) > gives[code]:
            share = 0.3
        elif code == goods.SHIP and self._purse[code] - gives[code] > outlook.ships_wanted:
            share = outlook.surplus_ship / outlook.idle
        elif code in (*self.mine.savings, "a", "A"):
            share = 1.3
        return share * price({code: 1})

    def _charge(self, gives: Counter[str], markup: float) -> Counter[str]:
        """Ask for the cubes of most use to it, for as long as the deal suits the partner."""
        gets, theirs = Counter[str](), self._their_gain(gives, {})
        is_cubes = all(item in (*PLANNED, goods.VP) for item in gives)
        most = markup * goods.worth(gives) - len(self._refusals) if is_cubes else _MOST_CUBES
        floor = self._margin if is_cubes else max(self._margin, _BUYERS_SHARE * theirs)
        while True:
            room = most - goods.worth(gets)
            held = [code for code in _CASH if self._wares[code] > gets[code] and code not in gives]
            after = {
                code: self._their_gain(gives, {**gets, code: gets[code] + 1})
                for code in held
                if price({code: 1}) <= room
            }
            merits = {
                code: self._welcome(code, gets) - (theirs - left) / price({code: 1})
                for code, left in after.items()
                if left >= floor
            }
            if not merits:
                return gets
            best = max(merits, key=merits.__getitem__)
            gets[best] += 1
            theirs = after[best]

    def _welcome(self, code: str, gets: Counter[str]) -> float:
        """What one more cube is worth to the seat, as a share of its trade value."""
        if self._wanted[code] > gets[code]:
            return 1.5
        if code == goods.SHIP:
            return self.mine.outlook.surplus_ship / self.mine.outlook.idle
        return 1.05 if code in gets else 1
