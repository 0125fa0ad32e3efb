"""Deals in the Develop Phase."""

from collections.abc import Iterator
from typing import ClassVar

from rulesets.fourd.content.edicts import Edict, Template
from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.rules import law
from rulesets.fourd.rules.passing import OptionalTurn
from rulesets.fourd.rules.promises import note_promise
from rulesets.fourd.state import FourD
from rulesets.kernel import (
    Amounts,
    Ask,
    Deal,
    Field,
    Flow,
    Move,
    Option,
    Refusal,
    Seat,
    Text,
    Values,
    listed,
    move,
    who,
)

MONEY, PEACE, LOAN = "$", "$peace", "$lend "


class MakeDeal(OptionalTurn, tag="fourd.make_deal"):
    chance: ClassVar[str] = "deal"

    def title(self, game: FourD) -> str:
        return "offer a deal or pass"

    def ask(self, game: FourD, seat: Seat) -> Ask:
        partners = game.playing_others(seat)
        text = (
            "You may offer one deal: money, cards, resources lent for this phase, peace or promises. "
            "Promises are recorded, never enforced."
        )
        return self.or_pass(game, text, [Trade(maker=seat, taker=partners[0]).opening(game, partners)])


class Trade(Deal[FourD], tag="fourd.trade"):
    example: ClassVar[str] = '$2 for Ice Planet promise "no raids" expect your vote'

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
        terms = self.terms
        return {"give": terms["get"], "get": terms["give"], "promise": terms["expect"], "expect": terms["promise"]}

    def check(self, game: FourD) -> None:
        if not any(self.terms.values()):
            raise Refusal("An offer needs something in it: money, a card, a resource, peace or a promise.")

    def wording(self, game: FourD) -> str:
        sentences = []
        for giver, _, goods, promise in self._sides():
            things = [_named(item, count) for item, count in goods.items() if item != PEACE]
            parts = [f"gives {listed(things)}"] * bool(things) + [f"promises “{promise}”"] * bool(promise)
            if parts:
                sentences.append(f"{who(giver)} {' and '.join(parts)}.")
        return " ".join(sentences + ["They make peace."] * (PEACE in self._items()))

    def warning(self, game: FourD, seat: Seat) -> str:
        swallowed = seat == self.maker and not self.terms["get"] and " for " in self.terms["promise"]
        note = "You would get nothing: the words after “for” are read as part of your promise. " * swallowed
        return (note + law.breach_warning(game, self._broken(game, seat))).strip()

    def carry_out(self, game: FourD) -> Flow:
        for giver, taker, goods, promise in self._sides():
            note_promise(game, giver, taker, promise)
            for item in goods:
                if item.startswith(LOAN):
                    game.empires[taker].borrowed.append(item.removeprefix(LOAN))
                elif item not in (MONEY, PEACE):
                    game.hand_over(item, giver, taker)
        # Both sums change hands at once, so a cap on money sees only the difference.
        balance = self.terms["get"].get(MONEY, 0) - self.terms["give"].get(MONEY, 0)
        game.gain(self.maker, balance)
        game.gain(self.taker, -balance)
        if PEACE in self._items():
            law.make_peace(game, self.maker, self.taker)
        for seat in (self.maker, self.taker):
            law.punish_breach(game, seat, self._broken(game, seat))
            if game.empires[seat].last_deal_round != game.round:
                game.empires[seat].last_deal_round = game.round
                game.earn(seat, Lasting.BROKER, "closing a deal")
        return None

    def _sides(self) -> list[tuple[Seat, Seat, dict[str, int], str]]:
        return [
            (self.maker, self.taker, self.terms["give"], self.terms["promise"]),
            (self.taker, self.maker, self.terms["get"], self.terms["expect"]),
        ]

    def _items(self) -> list[str]:
        return [*self.terms["give"], *self.terms["get"]]

    def _broken(self, game: FourD, seat: Seat) -> list[Edict]:
        traded = {_sort_of(game, item) for item in self._items() if item != PEACE}
        embargoes = game.binding(Template.EMBARGO, seat) if traded else []
        return embargoes + [edict for edict in game.binding(Template.BAN, seat) if edict.goods in traded]

    def _goods(self, game: FourD, key: str) -> Amounts:
        owner = self.maker if key == "give" else self.taker
        money = game.empires[owner].money
        options = [Option(MONEY, "Money", f"Up to ${money}", aliases=("dollars", "cash"), limit=money, sign="$")]
        for holding in game.held(owner):
            state = "Active" if holding.active else "Inactive"
            options.append(Option(holding.card, holding.card, f"{state}. {game.card(holding.card).text}"))
        for resource in game.own_resources(owner):
            aliases = (resource, f"lend {resource}")
            options.append(Option(LOAN + resource, f"use of {resource}", "Until this phase ends", aliases))
        if game.war(self.maker, self.taker):
            options.append(Option(PEACE, "Peace", "Ends the war between you"))
        label, word = ("You give", "") if key == "give" else ("You get", "for")
        return Amounts(key, label, options, word=word, optional=True)


def _named(item: str, count: int) -> str:
    if item == MONEY:
        return f"${count}"
    return f"the use of {item.removeprefix(LOAN)}" if item.startswith(LOAN) else item


def _sort_of(game: FourD, item: str) -> str:
    if item == MONEY:
        return "money"
    return "resource" if item.startswith(LOAN) else game.card(item).kind
