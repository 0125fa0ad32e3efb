"""An open auction of several lots at once, with escrow and private maximums."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from pydantic import BaseModel

from rulesets.kernel.display.icon import Icon
from rulesets.kernel.display.markup import Seat, counted, listed, who
from rulesets.kernel.display.refs import Ref
from rulesets.kernel.engine import runner
from rulesets.kernel.engine.game import Standing
from rulesets.kernel.engine.journal import Command, Move, Origin, Values
from rulesets.kernel.engine.steps import WAIT, Flow, G, Question
from rulesets.kernel.prompts import read
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Choice, Field, Number, Option

_MAXIMUMS = "maximums"
_HIGHEST_MAXIMUM = 99


class Bid(BaseModel):
    seat: Seat
    amount: int


class Lot(BaseModel):
    """`code` is what players type for it. A seat has so many bids for each `track`."""

    code: str
    track: str
    name: str
    minimum: int
    bid: Bid | None = None


class OpenAuction(Question[G]):
    """A bid is paid into escrow at once. It may be raised, never moved or lowered, and comes back if beaten.

    It stays open until every seat is done, and a seat that is outbid is no longer done.
    """

    unit: ClassVar[str] = "coin"
    """What is bid."""

    done: list[Seat] = []
    recalls: dict[Seat, int] = {}
    """The longest chain of others' moves that led to each seat being roused. Each link is a wait."""

    def lots(self, game: G) -> Sequence[Lot]:
        raise NotImplementedError

    def purse(self, game: G, seat: Seat) -> int:
        """What the seat holds outside escrow."""
        raise NotImplementedError

    def pay(self, game: G, seat: Seat, amount: int) -> None:
        """A negative amount is a refund."""
        raise NotImplementedError

    def bids_allowed(self, game: G, seat: Seat, track: str) -> int:
        return 1

    def worth(self, game: G, bid: Bid, lot: Lot) -> float:
        """What a bid counts for against the minimum."""
        return bid.amount

    def strength(self, game: G, bid: Bid, lot: Lot) -> tuple[Any, ...]:
        """A challenger must be strictly stronger. It must not fall as the amount rises."""
        return (self.worth(game, bid, lot),)

    def detail(self, game: G, lot: Lot) -> str:
        return ""

    def icon(self, game: G, lot: Lot) -> Icon | None:
        return None

    def run(self, game: G) -> Flow:
        self._resolve(game, None)
        return WAIT if any(seat not in self.done for seat in self.asked(game)) else None

    def answer(self, game: G, action: Action, command: Command) -> Flow:
        earlier = len(game.journal.alerts)
        flow = super().answer(game, action, command)
        self._resolve(game, None)
        for seat in set(game.journal.alerts[earlier:]) - {command.seat}:
            self.recalls[seat] = max(self.recalls.get(seat, 0), self.recalls.get(command.seat, 0) + 1)
        return flow

    def depth_for(self, seat: Seat) -> int:
        return self.depth + self.recalls.get(seat, 0)

    def given(self, seat: Seat) -> Move | None:
        return Move(action="done") if seat in self.done else None

    def forget(self, seat: Seat) -> None:
        self.done = [other for other in self.done if other != seat]

    def rouse(self, game: G, seat: Seat) -> None:
        """Ping a seat, and keep the auction open for it."""
        self.forget(seat)
        game.alert(seat)

    def void(self, game: G, lot: Lot) -> None:
        """Refund a lot's standing bid. Its maker's maximum for the lot goes too, or it would bid again at once."""
        if bid := lot.bid:
            lot.bid = None
            self.pay(game, bid.seat, -bid.amount)
            if standing := game.standing_of(bid.seat).get(_MAXIMUMS):
                limits = {code: limit for code, limit in standing.move.values.items() if code != lot.code}
                self._keep_maximums(game, bid.seat, limits)
            game.announce(f"{who(bid.seat)}'s bid on {lot.name} is void: {self._money(bid.amount)} → none, refunded.")
            self.rouse(game, bid.seat)

    def finishing(self, game: G, seat: Seat) -> list[Action]:
        def finish(_: Values) -> Flow:
            self.done = sorted({*self.done, seat})
            return WAIT

        def resume(_: Values) -> Flow:
            self.done.remove(seat)
            return WAIT

        actions = [Action("done", "Done", do=finish, aliases=("pass",), weight=1.5)]
        if seat in self.done:
            actions.append(Action("resume", "Not done yet", do=resume))
        return actions

    def bidding(self, game: G, seat: Seat) -> list[Action]:
        """The actions `bid` and `max`, as far as the seat can use them."""
        lots = {lot.code: lot for lot in self.lots(game)}
        if not any(self.bids_allowed(game, seat, lot.track) for lot in lots.values()):
            return []
        most = self.purse(game, seat) + max(self._escrow(lot, seat) for lot in lots.values())

        def form(values: Values) -> Iterator[Field]:
            yield Number("amount", f"Your whole bid, from the {self.unit}s you have", 1, most, unit=self.unit)
            bid = Bid(seat=seat, amount=read.number(values, "amount"))
            options = [self._option(game, lot, self._objection(game, bid, lot)) for lot in lots.values()]
            yield Choice("lot", "On", options, word="on")

        def place(values: Values) -> Flow:
            self._resolve(
                game, (Bid(seat=seat, amount=read.number(values, "amount")), lots[read.choice(values, "lot")])
            )
            return WAIT

        def summary(values: Values) -> str:
            lot = lots[read.choice(values, "lot")]
            return f"Bid {self._money(read.number(values, 'amount'))} on {lot.name}"

        example = f"bid 2 on {next(iter(lots))}"
        bid = Action("bid", "Bid", form, do=place, summary=summary, example=example, aliases=("raise",), extends=True)
        set_maximum = self._setting_maximums(game, seat, lots)
        return [bid, set_maximum] if most else [set_maximum]

    @staticmethod
    def maximums(game: G, seat: Seat) -> dict[str, int]:
        """A seat's private limits by lot, in the order in which they are tried."""
        standing = game.standing_of(seat).get(_MAXIMUMS)
        return dict(standing.move.values) if standing else {}

    def _keep_maximums(self, game: G, seat: Seat, limits: dict[str, int]) -> None:
        limits = {code: limit for code, limit in limits.items() if limit}
        text = f"Bid up to {listed(f'{self._money(limit)} on {code}' for code, limit in limits.items())} (this round)"
        order = Standing(move=Move(action="bid", values=limits), last_round=game.round, text=text)
        game.set_standing(seat, _MAXIMUMS, order if limits else None)

    def _setting_maximums(self, game: G, seat: Seat, lots: dict[str, Lot]) -> Action:
        def store(values: Values) -> Flow:
            self._keep_maximums(
                game, seat, {**self.maximums(game, seat), read.choice(values, "lot"): read.number(values, "amount")}
            )
            return WAIT

        def summary(values: Values) -> str:
            lot = lots[read.choice(values, "lot")]
            limit = read.number(values, "amount")
            if not limit:
                return f"I will bid no more for you on {lot.name}"
            leads = self._escrow(lot, seat) or self.least_to_lead(game, seat, lot, limit)
            idle = "" if leads else f". It cannot lead now. {self._objection(game, Bid(seat=seat, amount=limit), lot)}"
            return f"I will bid for you on {lot.name}, up to {self._money(limit)}{idle}"

        def form(_: Values) -> Iterator[Field]:
            yield Number("amount", "Your private maximum, or 0 for none", 0, _HIGHEST_MAXIMUM, unit=self.unit)
            mine = [lot for lot in lots.values() if self.bids_allowed(game, seat, lot.track)]
            yield Choice("lot", "On", [self._option(game, lot, "") for lot in mine], word="on")

        aliases = ("maximum", "proxy")
        return Action("max", "Bid for me", form, do=store, summary=summary, aliases=aliases, weight=0.3, standing=True)

    def _money(self, amount: int) -> str:
        return counted(amount, self.unit)

    def _option(self, game: G, lot: Lot, barred: str) -> Option:
        return Option(
            lot.code,
            f"{lot.code} {lot.name}",
            self.detail(game, lot),
            (lot.code, lot.name),
            barred=barred,
            icon=self.icon(game, lot),
            ref=Ref("lot", lot.code),
        )

    @staticmethod
    def _escrow(lot: Lot, seat: Seat) -> int:
        return lot.bid.amount if lot.bid and lot.bid.seat == seat else 0

    def _objection(self, game: G, bid: Bid, lot: Lot) -> str:
        own = self._escrow(lot, bid.seat)
        placed = [other for other in self.lots(game) if other.track == lot.track and self._escrow(other, bid.seat)]
        if not own and len(placed) >= self.bids_allowed(game, bid.seat, lot.track):
            none_free = f"You have no {lot.track} bid free."
            return f"{none_free} A standing bid cannot be moved." if placed else none_free
        if bid.amount <= own:
            return f"You have {self._money(own)} on {lot.name}, and can only raise it."
        if bid.amount - own > self.purse(game, bid.seat):
            return f"You have only {self._money(self.purse(game, bid.seat))} free."
        if (worth := self.worth(game, bid, lot)) < lot.minimum:
            return f"The minimum for {lot.name} is {lot.minimum}, and that bid counts as {worth:g}."
        if lot.bid and not own and self.strength(game, bid, lot) <= self.strength(game, lot.bid, lot):
            return f"That does not beat {who(lot.bid.seat)}'s {self._money(lot.bid.amount)} on {lot.name}."
        return ""

    def least_to_lead(self, game: G, seat: Seat, lot: Lot, limit: int) -> int | None:
        amounts = range(1, min(limit, self.purse(game, seat) + self._escrow(lot, seat)) + 1)
        for amount in amounts:
            if not self._objection(game, Bid(seat=seat, amount=amount), lot):
                return amount
        return None

    def _place(self, game: G, bid: Bid, lot: Lot) -> None:
        before, lot.bid = lot.bid, bid
        if before:
            self.pay(game, before.seat, -before.amount)
        self.pay(game, bid.seat, bid.amount)

    def _resolve(self, game: G, by_hand: tuple[Bid, Lot] | None) -> None:
        """Place a bid, and let the maximums answer until none can. Only where each lot ends up is made public."""
        known = {lot.code: [lot.bid] if lot.bid else [] for lot in self.lots(game)}
        before = {lot.code: lot.bid for lot in self.lots(game)}
        if by_hand:
            known[by_hand[1].code].append(by_hand[0])
            self._place(game, *by_hand)
        while chance := next(self._proxy_bids(game), None):
            self._place(game, *chance)
        for lot in self.lots(game):
            if lot.bid is None or lot.bid is before[lot.code]:
                continue
            if not by_hand or lot.bid is not by_hand[0]:
                values = {"amount": lot.bid.amount, "lot": lot.code}
                command = Command(
                    seat=lot.bid.seat, prompt=self.prompt_id, action="bid", values=values, origin=Origin.STANDING
                )
                runner.record(game, command, extends=True)
            beaten = {bid.seat: bid.amount for bid in known[lot.code] if bid.seat != lot.bid.seat}
            said = [f"{who(lot.bid.seat)} bids {self._money(lot.bid.amount)} on {lot.name}."]
            said += [f"{who(seat)} is outbid, and gets back {self._money(amount)}." for seat, amount in beaten.items()]
            if beaten:
                game.announce(" ".join(said))
            else:
                game.note(" ".join(said))
            for seat in beaten:
                # The bidder now knows whether this seat had a private maximum.
                game.bar_undo()
                self.rouse(game, seat)

    def _proxy_bids(self, game: G) -> Iterator[tuple[Bid, Lot]]:
        lots = {lot.code: lot for lot in self.lots(game)}
        for seat in self.asked(game):
            if seat in game.conceded:
                continue
            for code, limit in self.maximums(game, seat).items():
                lot = lots.get(code)
                if lot and not self._escrow(lot, seat) and (amount := self.least_to_lead(game, seat, lot, limit)):
                    yield Bid(seat=seat, amount=amount), lot
