"""An open auction of several lots at once, with escrow and private maximums."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from rulesets.kernel import runner
from rulesets.kernel.fields import Choice, Field, Number, Option
from rulesets.kernel.game import Standing
from rulesets.kernel.journal import Command, Move, Origin, Values
from rulesets.kernel.prompts import Action
from rulesets.kernel.steps import WAIT, Flow, G, Question
from rulesets.kernel.text import Seat, who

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

    done: list[Seat] = []

    def lots(self, game: G) -> Sequence[Lot]:
        raise NotImplementedError

    def purse(self, game: G, seat: Seat) -> int:
        """What the seat holds outside escrow."""
        raise NotImplementedError

    def pay(self, game: G, seat: Seat, amount: int) -> None:
        """A negative amount is a refund."""
        raise NotImplementedError

    def money(self, amount: int) -> str:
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

    def run(self, game: G) -> Flow:
        self._bid_by_proxy(game)
        return WAIT if any(seat not in self.done for seat in self.asked(game)) else None

    def given(self, seat: Seat) -> Move | None:
        return Move(action="done") if seat in self.done else None

    def rouse(self, game: G, seat: Seat) -> None:
        """Ping a seat, and keep the auction open for it."""
        self.done = [other for other in self.done if other != seat]
        game.alert(seat)

    def finishing(self, game: G, seat: Seat) -> list[Action]:
        def finish(_: Values) -> Flow:
            self.done = sorted({*self.done, seat})
            return WAIT

        def resume(_: Values) -> Flow:
            self.done.remove(seat)
            return WAIT

        return [Action("done", "Done", do=finish, aliases=("pass",), weight=1.5)] + [
            Action("resume", "Not done yet", do=resume)
        ] * (seat in self.done)

    def bidding(self, game: G, seat: Seat) -> list[Action]:
        """The actions `bid` and `max`, as far as the seat can use them."""
        lots = {lot.code: lot for lot in self.lots(game)}
        if not any(self.bids_allowed(game, seat, lot.track) for lot in lots.values()):
            return []
        most = self.purse(game, seat) + max(self._escrow(lot, seat) for lot in lots.values())

        def form(values: Values) -> Iterator[Field]:
            yield Number("amount", "Your whole bid", 1, most)
            bid = Bid(seat=seat, amount=values["amount"])
            options = [self._option(game, lot, self._objection(game, bid, lot)) for lot in lots.values()]
            yield Choice("lot", "On", options, word="on")

        def place(values: Values) -> Flow:
            lot, bid = lots[values["lot"]], Bid(seat=seat, amount=values["amount"])
            beaten = self._place(game, bid, lot)
            self._report(game, lot, [beaten] if beaten else [])
            return WAIT

        def summary(values: Values) -> str:
            return f"Bid {self.money(values['amount'])} on {lots[values['lot']].name}"

        example = f"bid 2 on {next(iter(lots))}"
        bid = Action("bid", "Bid", form, do=place, summary=summary, example=example, aliases=("raise",), extends=True)
        return [bid] * bool(most) + [self._setting_maximums(game, seat, lots)]

    @staticmethod
    def maximums(game: G, seat: Seat) -> dict[str, int]:
        """A seat's private limits by lot, in the order in which they are tried."""
        standing = game.standing_of(seat).get(_MAXIMUMS)
        return dict(standing.move.values) if standing else {}

    def _setting_maximums(self, game: G, seat: Seat, lots: dict[str, Lot]) -> Action:
        def store(values: Values) -> Flow:
            limits = {**self.maximums(game, seat), values["lot"]: values["amount"]}
            move = Move(action="bid", values={code: limit for code, limit in limits.items() if limit})
            game.set_standing(seat, _MAXIMUMS, Standing(move=move, last_round=game.round))
            return WAIT

        def summary(values: Values) -> str:
            limit = f"up to {self.money(values['amount'])}" if values["amount"] else "no more"
            return f"I will bid for you on {lots[values['lot']].name}, {limit}"

        def form(_: Values) -> Iterator[Field]:
            yield Number("amount", "Your private maximum, or 0 for none", 0, _HIGHEST_MAXIMUM)
            mine = [lot for lot in lots.values() if self.bids_allowed(game, seat, lot.track)]
            yield Choice("lot", "On", [self._option(game, lot, "") for lot in mine], word="on")

        return Action("max", "Bid for me", form, do=store, summary=summary, aliases=("maximum", "proxy"), weight=0.3)

    def _option(self, game: G, lot: Lot, barred: str) -> Option:
        return Option(lot.code, f"{lot.code} {lot.name}", self.detail(game, lot), (lot.code, lot.name), barred=barred)

    @staticmethod
    def _escrow(lot: Lot, seat: Seat) -> int:
        return lot.bid.amount if lot.bid and lot.bid.seat == seat else 0

    def _objection(self, game: G, bid: Bid, lot: Lot) -> str:
        own = self._escrow(lot, bid.seat)
        placed = sum(bool(self._escrow(other, bid.seat)) for other in self.lots(game) if other.track == lot.track)
        if not own and placed >= self.bids_allowed(game, bid.seat, lot.track):
            return f"You have no {lot.track} bid free." + " A standing bid cannot be moved." * bool(placed)
        if bid.amount <= own:
            return f"You have {self.money(own)} on {lot.name}, and can only raise it."
        if bid.amount - own > self.purse(game, bid.seat):
            return f"You have only {self.money(self.purse(game, bid.seat))} free."
        if (worth := self.worth(game, bid, lot)) < lot.minimum:
            return f"The minimum for {lot.name} is {lot.minimum}, and that bid counts as {worth:g}."
        if lot.bid and not own and self.strength(game, bid, lot) <= self.strength(game, lot.bid, lot):
            return f"That does not beat {who(lot.bid.seat)}'s {self.money(lot.bid.amount)} on {lot.name}."
        return ""

    def _least(self, game: G, seat: Seat, lot: Lot, limit: int) -> int | None:
        amounts = range(1, min(limit, self.purse(game, seat) + self._escrow(lot, seat)) + 1)
        return next((each for each in amounts if not self._objection(game, Bid(seat=seat, amount=each), lot)), None)

    def _place(self, game: G, bid: Bid, lot: Lot) -> Bid | None:
        """Return the rival's bid that this one beat."""
        before, lot.bid = lot.bid, bid
        if before:
            self.pay(game, before.seat, -before.amount)
        self.pay(game, bid.seat, bid.amount)
        return before if before and before.seat != bid.seat else None

    def _report(self, game: G, lot: Lot, beaten: Sequence[Bid]) -> None:
        if lot.bid is None:
            return
        said = f"{who(lot.bid.seat)} bids {self.money(lot.bid.amount)} on {lot.name}."
        if not beaten:
            game.note(said)
        for bid in beaten:
            game.announce(f"{said} {who(bid.seat)} is outbid, and gets back {self.money(bid.amount)}.")
            self.rouse(game, bid.seat)

    def _bid_by_proxy(self, game: G) -> None:
        """Bid the least that leads until no maximum can. Only where each lot ends up is made public."""
        before = {lot.code: lot.bid for lot in self.lots(game)}
        while chance := next(self._proxy_bids(game), None):
            self._place(game, *chance)
        for lot in self.lots(game):
            if lot.bid and lot.bid != (earlier := before[lot.code]):
                values = {"amount": lot.bid.amount, "lot": lot.code}
                command = Command(
                    seat=lot.bid.seat, prompt=self.prompt_id, action="bid", values=values, origin=Origin.STANDING
                )
                runner.record(game, command, extends=True)
                self._report(game, lot, [earlier] if earlier and earlier.seat != lot.bid.seat else [])

    def _proxy_bids(self, game: G) -> Iterator[tuple[Bid, Lot]]:
        lots = {lot.code: lot for lot in self.lots(game)}
        for seat in self.asked(game):
            for code, limit in self.maximums(game, seat).items() if seat not in game.conceded else ():
                lot = lots.get(code)
                if lot and not self._escrow(lot, seat) and (amount := self._least(game, seat, lot, limit)):
                    yield Bid(seat=seat, amount=amount), lot
