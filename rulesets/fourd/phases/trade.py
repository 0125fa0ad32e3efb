"""Deals in the Develop Phase."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from rulesets.fourd.content.edicts import Edict, Template
from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.content.signs import bullet, card_option
from rulesets.fourd.rules import law
from rulesets.fourd.rules.passing import OptionalTurn
from rulesets.fourd.rules.promises import note_promise
from rulesets.fourd.rules.reminders import TRADE, with_reminders
from rulesets.fourd.state import FourD, Holding
from rulesets.kernel import (
    Amounts,
    Ask,
    Deal,
    Field,
    Flow,
    Guide,
    Move,
    Number,
    Option,
    Popup,
    Refusal,
    Seat,
    Several,
    Shortcut,
    Text,
    Values,
    icons,
    listed,
    move,
    read,
    strong,
    who,
)

MONEY = "$"
PEACE = "$peace"
LOAN = "$lend "
_OFFER_MENU = "Offer a deal to…"


@dataclass(frozen=True)
class Side:
    """What one party to a deal puts in."""

    giver: Seat
    taker: Seat
    goods: dict[str, int]
    promise: str


class MakeDeal(OptionalTurn, tag="fourd.make_deal"):
    chance: ClassVar[str] = "deal"

    def title(self, game: FourD) -> str:
        return "offer a deal or pass"

    def shortcuts(self, game: FourD, seat: Seat) -> Sequence[Shortcut]:
        offers = []
        for partner in game.playing_others(seat):
            cards = ", ".join(holding.card for holding in game.held(partner))
            detail = f"Has ${game.empires[partner].money}: {cards or 'no cards'}"
            opening = move("offer", partner=str(partner))
            emblem = icons.emblem_of(partner)
            offers.append(Shortcut(who(partner), opening, popup=True, menu=_OFFER_MENU, detail=detail, icon=emblem))
        return offers

    def ask(self, game: FourD, seat: Seat) -> Ask:
        def popup(values: Values) -> Popup:
            if "partner" not in values:
                return Popup([])
            return Trade(maker=seat, taker=read.seat(values, "partner")).popup(game)

        partners = game.playing_others(seat)
        text = (
            "You may offer one deal: money, cards, resources lent for this phase, peace or promises. "
            "Promises are recorded, never enforced."
        )
        offer = Trade(maker=seat, taker=partners[0]).opening(game, partners)
        offer = replace(offer, guide=Guide(popup=popup, covered=True))
        return self.or_pass(game, with_reminders(text, game, seat, TRADE), [offer])


class Trade(Deal[FourD], tag="fourd.trade"):
    def example_terms(self, game: FourD) -> str:
        """Money for the taker's newest card that is worth having, or else a promise for a vote."""
        cash = min(3, game.empires[self.maker].money)
        wanted = [
            holding.card
            for holding in game.held(self.taker)
            if game.card(holding.card).deck == "discovery" and not _hurts(game, holding)
        ]
        return f"${cash} for {wanted[-1]}" if cash and wanted else 'promise "no raids" expect your vote'

    def popup(self, game: FourD) -> Popup:
        """Money is apart from the other goods, since a menu cannot count. What they promise is added at the review."""
        fields: list[Field] = []
        for key in ("get", "give"):
            money, *things = self._goods(game, key).options
            fields.append(Several(key, f"Cards and resources that you {key}", things, optional=True))
            fields.append(Number(f"{key}_money", f"Money that you {key}", 0, money.limit, "$", optional=True))
        fields.append(Text("promise", "Your promise, if any", optional=True))

        def terms(values: Values) -> Values:
            goods = {key: dict.fromkeys(read.several(values, key), 1) for key in ("give", "get")}
            for key, side in goods.items():
                if money := read.optional_number(values, f"{key}_money"):
                    side[MONEY] = money
            return {**goods, "promise": read.text(values, "promise")}

        return Popup(fields, terms)

    def details(self, game: FourD) -> Sequence[str]:
        lines = []
        for side in self.sides():
            for holding in _cards_in(game, side):
                card = game.card(holding.card)
                lines.append(f"{bullet(card)} {strong(holding.card)} ({_state(game, holding)}) · {card.text}")
        return lines

    def ask(self, game: FourD, seat: Seat) -> Ask:
        ask = super().ask(game, seat)
        return replace(ask, text=with_reminders(ask.text, game, seat, TRADE, [self.maker]))

    def form(self, game: FourD) -> Iterator[Field]:
        yield self._goods(game, "give")
        yield self._goods(game, "get")
        yield Text("promise", "Your promise", word="promise", optional=True)
        yield Text("expect", "Their promise", word="expect", optional=True)

    def topic(self, game: FourD, seat: Seat) -> str:
        """A counter-offer answers the seat's own offer, so it is always put to them."""
        return "" if self.counters else "offers"

    def follow(self, game: FourD, seat: Seat, standing: Move) -> Move:
        return move("decline")

    def mirrored(self) -> Values:
        offered, asked = self.sides()
        return {"give": asked.goods, "get": offered.goods, "promise": asked.promise, "expect": offered.promise}

    def check(self, game: FourD) -> None:
        if not any(self.terms.values()):
            raise Refusal("An offer needs something in it: money, a card, a resource, peace or a promise.")

    def wording(self, game: FourD) -> str:
        sentences = []
        for side in self.sides():
            parts = []
            if things := [_named(item, count) for item, count in side.goods.items() if item != PEACE]:
                parts.append(f"gives {listed(things)}")
            if side.promise:
                parts.append(f"promises “{side.promise}”")
            if parts:
                sentences.append(f"{who(side.giver)} {' and '.join(parts)}.")
        if PEACE in self._items():
            sentences.append("They make peace.")
        return " ".join(sentences)

    def warning(self, game: FourD, seat: Seat) -> str:
        offered, asked = self.sides()
        note = ""
        if seat == self.maker and not asked.goods and " for " in offered.promise:
            note = "You would get nothing: the words after “for” are read as part of your promise. "
        for holding in _cards_in(game, asked if seat == self.maker else offered):
            if _hurts(game, holding):
                effects = "; ".join(game.card(holding.card).benefits())
                note += f"{holding.card} is active Espionage, and would hurt you at once: {effects}. "
        return (note + law.breach_warning(game, self.broken(game, seat))).strip()

    def carry_out(self, game: FourD) -> Flow:
        offered, asked = self.sides()
        for side in (offered, asked):
            note_promise(game, side.giver, side.taker, side.promise)
            for item in side.goods:
                if item.startswith(LOAN):
                    game.empires[side.taker].borrowed.append(item.removeprefix(LOAN))
                elif item not in (MONEY, PEACE):
                    game.hand_over(item, side.giver, side.taker)
        # Both sums change hands at once, so a cap on money sees only the difference.
        balance = asked.goods.get(MONEY, 0) - offered.goods.get(MONEY, 0)
        game.gain(self.maker, balance)
        game.gain(self.taker, -balance)
        if PEACE in self._items():
            law.make_peace(game, self.maker, self.taker)
        for seat in (self.maker, self.taker):
            law.punish_breach(game, seat, self.broken(game, seat))
            if game.empires[seat].last_deal_round != game.round:
                game.empires[seat].last_deal_round = game.round
                game.earn(seat, Lasting.BROKER, "closing a deal")
        return None

    def sides(self) -> tuple[Side, Side]:
        """The maker's, and then the taker's."""
        return (
            Side(self.maker, self.taker, read.amounts(self.terms, "give"), read.text(self.terms, "promise")),
            Side(self.taker, self.maker, read.amounts(self.terms, "get"), read.text(self.terms, "expect")),
        )

    def _items(self) -> list[str]:
        return [item for side in self.sides() for item in side.goods]

    def broken(self, game: FourD, seat: Seat) -> list[Edict]:
        traded = {_sort_of(game, item) for item in self._items() if item != PEACE}
        embargoes = game.binding(Template.EMBARGO, seat) if traded else []
        return embargoes + [edict for edict in game.binding(Template.BAN, seat) if edict.goods in traded]

    def _goods(self, game: FourD, key: str) -> Amounts:
        owner = self.maker if key == "give" else self.taker
        money = game.empires[owner].money
        options = [
            Option(
                MONEY, "Money", f"Up to ${money}", aliases=("dollars", "cash"), limit=money, sign="$", icon=icons.COIN
            )
        ]
        for holding in game.held(owner):
            options.append(card_option(game.pack, holding.card, f"{_state(game, holding).capitalize()}."))
        for resource in game.own_resources(owner):
            aliases = (resource, f"lend {resource}")
            options.append(Option(LOAN + resource, f"use of {resource}", "Until this phase ends", aliases))
        if game.war(self.maker, self.taker):
            options.append(Option(PEACE, "Peace", "Ends the war between you"))
        label, word = ("You give", "") if key == "give" else ("You get", "for")
        return Amounts(key, label, options, word=word, optional=True)


def _cards_in(game: FourD, side: Side) -> list[Holding]:
    return [holding for holding in game.held(side.giver) if holding.card in side.goods]


def _hurts(game: FourD, holding: Holding) -> bool:
    return holding.active and game.card(holding.card).kind is Kind.ESPIONAGE


def _state(game: FourD, holding: Holding) -> str:
    if _hurts(game, holding):
        return "active against its holder"
    return "active" if holding.active else "inactive"


def _named(item: str, count: int) -> str:
    if item == MONEY:
        return f"${count}"
    return f"the use of {item.removeprefix(LOAN)}" if item.startswith(LOAN) else item


def _sort_of(game: FourD, item: str) -> str:
    if item == MONEY:
        return "money"
    return "resource" if item.startswith(LOAN) else game.card(item).kind
