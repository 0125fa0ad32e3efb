"""An open auction of several lots at once, with escrow and private maximums."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from pydantic import BaseModel

from rulesets.kernel.display.icon import Icon
from rulesets.kernel.display.markup import Seat, counted, listed, who
from rulesets.kernel.display.refs import Ref
from rulesets.kernel.engine import runner
from rulesets.kernel.engine.game import Standing
from rulesets.kernel.engine.journal import Command, Move, Origin, Values
from rulesets.kernel.engine.steps import WAIT, Flow, G, Question
from rulesets.kernel.errors import Refusal
from rulesets.kernel.prompts import read
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Choice, Field, Number, Option
from rulesets.kernel.prompts.guides import Guide, Popup, Shortcut

_MAXIMUMS = "maximums"
_HIGHEST_MAXIMUM = 99
_AMOUNTS_IN_A_MENU = 25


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


class _LotChoice(Choice):
    def legal(self) -> str:
        if self.offered():
            return super().legal()
        return f"nothing. {self.options[0].barred.rstrip('.')}"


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

    def detail_for(self, game: G, seat: Seat, lot: Lot) -> str:
        """For a lot that is not the same to every seat."""
        return self.detail(game, lot)

    def handicap(self, game: G, bid: Bid, lot: Lot) -> str:
        """What, besides its amount, keeps a bid under the lot's minimum or its standing bid. Whole sentences."""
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

    def public_shortcuts(self, game: G) -> Sequence[Shortcut]:
        """What leads depends on who presses, so each lot opens a pop-up that starts at that amount."""
        lots = [
            Shortcut(
                f"{lot.code} {lot.name}",
                Move(action="bid", values={"lot": lot.code}),
                popup=True,
                menu="Bid or raise…",
                detail=" · ".join(filter(None, (self._standing(lot), self.detail(game, lot)))),
                icon=self.icon(game, lot),
            )
            for lot in self.lots(game)
        ]
        return [Shortcut("Done", Move(action="done")), *lots]

    def shortcuts(self, game: G, seat: Seat) -> Sequence[Shortcut]:
        return [
            Shortcut(
                f"{self._money(amount)} on {lot.code} {lot.name}",
                Move(action="bid", values={"amount": amount, "lot": lot.code}),
                menu="Bid the least that leads…",
                detail=self.detail_for(game, seat, lot),
                icon=self.icon(game, lot),
            )
            for lot, amount in self._within_reach(game, seat)
            if not self._escrow(lot, seat)
        ]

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
            options = [self._option(game, seat, lot, self._refusal(game, bid, lot)) for lot in lots.values()]
            yield _LotChoice("lot", "On", options, word="on")

        def place(values: Values) -> Flow:
            self._resolve(
                game, (Bid(seat=seat, amount=read.number(values, "amount")), lots[read.choice(values, "lot")])
            )
            return WAIT

        def summary(values: Values) -> str:
            lot = lots[read.choice(values, "lot")]
            return f"Bid {self._money(read.number(values, 'amount'))} on {lot.name}"

        example = next((f"bid {amount} on {lot.code}" for lot, amount in self._within_reach(game, seat)), "")
        bid = Action(
            "bid",
            "Bid",
            form,
            do=place,
            summary=summary,
            example=example,
            aliases=("raise",),
            extends=True,
            guide=Guide(
                popup=lambda values: self._bid_popup(game, seat, lots.get(read.optional_choice(values, "lot") or ""))
            ),
        )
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
            idle = "" if leads else f". It cannot lead now. {self._refusal(game, Bid(seat=seat, amount=limit), lot)}"
            return f"I will bid for you on {lot.name}, up to {self._money(limit)}{idle}"

        def form(_: Values) -> Iterator[Field]:
            yield Number("amount", "Your private maximum, or 0 for none", 0, _HIGHEST_MAXIMUM, unit=self.unit)
            mine = [lot for lot in lots.values() if self.bids_allowed(game, seat, lot.track)]
            yield Choice("lot", "On", [self._option(game, seat, lot, "") for lot in mine], word="on")

        return Action(
            "max",
            "Bid for me",
            form,
            do=store,
            summary=summary,
            aliases=("maximum", "proxy"),
            weight=0.3,
            standing=True,
            guide=Guide(popup=lambda _: Popup([*form({})][::-1])),
        )

    def _bid_popup(self, game: G, seat: Seat, lot: Lot | None) -> Popup:
        if lot is None:
            return self._popup_for_any_lot(game, seat)
        most = self.purse(game, seat) + self._escrow(lot, seat)
        least = self.least_to_lead(game, seat, lot, most)
        if least is None:
            # Whoever leads lacks the means to raise. Anyone else is told why all that they have falls short.
            amount = most + 1 if self._escrow(lot, seat) else max(most, 1)
            raise Refusal(self._refusal(game, Bid(seat=seat, amount=amount), lot))
        # Lower amounts are barred, so that a bid which is beaten while the pop-up is open is told why.
        amounts = [
            Option(str(amount), self._money(amount), barred=self._refusal(game, Bid(seat=seat, amount=amount), lot))
            for amount in range(1, min(most, least + _AMOUNTS_IN_A_MENU - 1) + 1)
        ]
        field = Choice("whole", f"Your whole bid on {lot.name}", amounts)
        return Popup([field], lambda values: {"amount": int(read.choice(values, "whole"))}, {"whole": str(least)})

    def _popup_for_any_lot(self, game: G, seat: Seat) -> Popup:
        reached = list(self._within_reach(game, seat))
        if not reached:
            free = self._money(self.purse(game, seat))
            raise Refusal(f"With {free} free and the bids that you have left, you cannot lead on anything.")
        least = {lot.code: amount for lot, amount in reached}
        options = []
        for lot, amount in reached:
            option = self._option(game, seat, lot, "")
            options.append(replace(option, detail=f"From {self._money(amount)} · {option.detail}".strip(" ·")))
        most = self.purse(game, seat) + max(self._escrow(lot, seat) for lot, _ in reached)

        def into(values: Values) -> Values:
            code = read.choice(values, "lot")
            return {"amount": read.optional_number(values, "amount") or least[code], "lot": code}

        amount_field = Number("amount", "Whole bid, or blank for the least that leads", 1, most, optional=True)
        return Popup([Choice("lot", "On", options), amount_field], into)

    def _within_reach(self, game: G, seat: Seat) -> Iterator[tuple[Lot, int]]:
        """Each lot that the seat can bid on now, with the least that it can bid there."""
        for lot in self.lots(game):
            if amount := self.least_to_lead(game, seat, lot, _HIGHEST_MAXIMUM):
                yield lot, amount

    def _standing(self, lot: Lot) -> str:
        return f"{who(lot.bid.seat)} leads with {lot.bid.amount}" if lot.bid else f"Minimum {lot.minimum}"

    def _money(self, amount: int) -> str:
        return counted(amount, self.unit)

    def _option(self, game: G, seat: Seat, lot: Lot, barred: str) -> Option:
        return Option(
            lot.code,
            f"{lot.code} {lot.name}",
            self.detail_for(game, seat, lot),
            (lot.code, lot.name),
            barred=barred,
            icon=self.icon(game, lot),
            ref=Ref("lot", lot.code),
        )

    @staticmethod
    def _escrow(lot: Lot, seat: Seat) -> int:
        return lot.bid.amount if lot.bid and lot.bid.seat == seat else 0

    def _refusal(self, game: G, bid: Bid, lot: Lot) -> str:
        """The objection to a bid, with its cause and the bid that would lead."""
        objection = self._objection(game, bid, lot)
        if not objection or self._escrow(lot, bid.seat) or self._no_bid_free(game, bid.seat, lot):
            return objection
        needed, free = self._needed(game, bid.seat, lot), self.purse(game, bid.seat)
        if needed is None:
            remedy = "No bid of yours can lead there."
        elif needed > free:
            remedy = f"It would take {self._money(needed)} to lead, and you have {free} free."
        else:
            remedy = f"{self._money(needed)} would lead."
        return " ".join(filter(None, (objection, self.handicap(game, bid, lot), remedy)))

    def _needed(self, game: G, seat: Seat, lot: Lot) -> int | None:
        """The least that would take the lead, if the seat could pay it."""

        def leads(amount: int) -> bool:
            return not self._shortcoming(game, Bid(seat=seat, amount=amount), lot)

        amounts = range(1, 2 * _HIGHEST_MAXIMUM + 2)
        place = bisect_left(amounts, True, key=leads)
        return amounts[place] if place < len(amounts) else None

    def _no_bid_free(self, game: G, seat: Seat, lot: Lot) -> str:
        placed = [other for other in self.lots(game) if other.track == lot.track and self._escrow(other, seat)]
        if self._escrow(lot, seat) or len(placed) < self.bids_allowed(game, seat, lot.track):
            return ""
        none_free = f"You have no {lot.track} bid free."
        if placed:
            return f"{none_free} A standing bid cannot be moved, and you lead on {listed(one.name for one in placed)}."
        return none_free

    def _objection(self, game: G, bid: Bid, lot: Lot) -> str:
        own = self._escrow(lot, bid.seat)
        if none_free := self._no_bid_free(game, bid.seat, lot):
            return none_free
        if bid.amount <= own:
            return f"You have {self._money(own)} on {lot.name}, and can only raise it."
        if bid.amount - own > self.purse(game, bid.seat):
            return f"You have only {self._money(self.purse(game, bid.seat))} free."
        return self._shortcoming(game, bid, lot)

    def _shortcoming(self, game: G, bid: Bid, lot: Lot) -> str:
        own = self._escrow(lot, bid.seat)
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
