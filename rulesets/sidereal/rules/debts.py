"""What must change hands whether a player likes it or not: promised goods, and donations."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulesets.kernel import (
    WAIT,
    Action,
    Amounts,
    Choice,
    Flow,
    Guide,
    Option,
    Ref,
    Seat,
    SeatChoice,
    Step,
    Values,
    counted,
    read,
    who,
)
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import exchange, items, research
from rulesets.sidereal.state import Debt, Sidereal

_MOST_REMINDERS = 4


def debt_text(game: Sidereal, debt: Debt) -> str:
    return f"{who(debt.debtor)} owes {who(debt.creditor)} {items.named(game, debt.goods)} in round {debt.due}"


def debt_actions(game: Sidereal, seat: Seat) -> Iterator[Action]:
    def field(debts: list[Debt]) -> list[Choice]:
        options = [
            Option(str(debt.number), f"#{debt.number}", debt_text(game, debt), ref=Ref("debt", str(debt.number)))
            for debt in debts
        ]
        return [Choice("debt", "Debt", options)]

    def chosen(values: Values) -> Debt:
        return next(debt for debt in game.debts if str(debt.number) == read.choice(values, "debt"))

    def repay(values: Values) -> Flow:
        _collect(game, _settled_now(game, chosen(values)))
        return WAIT

    def forgive(values: Values) -> Flow:
        game.announce(f"{who(seat)} forgives a debt: {debt_text(game, chosen(values))}.")
        game.debts.remove(chosen(values))
        return WAIT

    def donate(values: Values) -> Flow:
        given = read.amounts(values, "goods")
        taker = read.seat(values, "player")
        game.announce(f"{who(seat)} donates {items.named(game, given)} to {who(taker)}.")
        exchange.hand_over(game, seat, taker, given)
        return WAIT

    own = [debt for debt in game.debts if debt.debtor == seat and not _is_early_loan(game, debt)]
    if payable := [debt for debt in own if not _settled_now(game, debt).missing]:
        yield Action("repay", "Repay a debt", field(payable), do=repay)
    if owed := [debt for debt in game.debts if debt.creditor == seat]:
        yield Action("forgive", "Forgive a debt", field(owed), do=forgive, review=True, weight=0.1)
    if donations := _donations(game, seat):
        options = goods.options(items.goods_among(donations))
        options += [exchange.option_for(game, item) for item in donations if not items.is_goods(item)]
        form = [
            Amounts("goods", "Donations", options, offer_all=True),
            SeatChoice("player", "To", game.others(seat), word="to"),
        ]
        yield Action(
            "donate", "Give donations away", form, do=donate, guide=Guide(fill=lambda _: {"goods": dict(donations)})
        )


def _is_early_loan(game: Sidereal, debt: Debt) -> bool:
    """A card that was lent ahead of its round would go home before it."""
    return debt.due > game.round and not all(map(items.is_goods, debt.goods))


def _donations(game: Sidereal, seat: Seat) -> Counter[str]:
    player = game.players[seat]
    return Counter(player.donations) + Counter(map(items.of_parcel, player.parcels))


def _means(game: Sidereal, seat: Seat) -> Counter[str]:
    """What a seat can pay its debts from."""
    return exchange.stock(game, seat) + Counter(map(items.of_card, exchange.tradeable_cards(game, seat)))


@dataclass(frozen=True)
class _Settlement:
    """What a debtor delivers, wild cubes included, and what is then still missing."""

    debt: Debt
    paid: Counter[str]
    missing: Counter[str]

    @classmethod
    def of(cls, debt: Debt, stock: Counter[str]) -> "_Settlement":
        paid: Counter[str] = Counter()
        missing: Counter[str] = Counter()
        for code in sorted(debt.goods, key=lambda code: (code in goods.ANY, code not in ("a", "A"))):
            owed = debt.goods[code]
            while owed > 0 and (cube := goods.payment(stock - paid, {code: 1})):
                paid.update(cube)
                owed -= 1
            if owed > 0:
                missing[code] = owed
        return cls(debt, paid, missing)

    @property
    def penalty(self) -> int:
        """A point for each cube, ship or token missing, or two for ultratech or a card."""
        return sum(count * (1 if items.is_goods(item) and item != "U" else 2) for item, count in self.missing.items())


def _settled_now(game: Sidereal, debt: Debt) -> _Settlement:
    return _Settlement.of(debt, _means(game, debt.debtor))


def _settled_at_close(game: Sidereal) -> Iterator[_Settlement]:
    """One debt may be paid out of another, so those that can be met in full go first."""
    due = [debt for debt in game.debts if debt.due <= game.round]
    stocks = {seat: _means(game, seat) for seat in game.seats} if due else {}

    def can_pay(debt: Debt) -> bool:
        return goods.payment(stocks[debt.debtor], debt.goods) is not None

    payable = {debt.number: can_pay(debt) for debt in due}
    while due:
        first = due.pop(next((place for place, debt in enumerate(due) if payable[debt.number]), 0))
        settled = _Settlement.of(first, stocks[first.debtor])
        stocks[settled.debt.debtor] -= settled.paid
        stocks[settled.debt.creditor] += settled.paid
        changed = (first.debtor, first.creditor) if settled.paid else ()
        payable |= {debt.number: can_pay(debt) for debt in due if debt.debtor in changed}
        yield settled


def _collect(game: Sidereal, settled: _Settlement) -> None:
    debt, missing = settled.debt, items.named(game, settled.missing)
    paid = items.named(game, settled.paid)
    game.debts.remove(debt)
    exchange.hand_over(game, debt.debtor, debt.creditor, settled.paid)
    short = f", and defaults on {missing}" if settled.missing else ""
    game.announce(f"{who(debt.debtor)} repays {who(debt.creditor)} {paid}{short}.")
    if settled.missing:
        game.players[debt.debtor].defaulted = True
    game.score(debt.debtor, -settled.penalty, f"for defaulting on {missing} owed to {who(debt.creditor)}")


def leftovers(game: Sidereal, seat: Seat, repaid: Sequence[_Settlement] = ()) -> Counter[str]:
    """What a seat could not keep if trade closed. Donations are the first goods to repay a debt."""
    player = game.players[seat]
    left = _donations(game, seat)
    for settled in repaid:
        left -= settled.paid
    left.update(items.TEAM + team for team in player.teams if research.must_trade_away(game, seat, team))
    return left


def _own_settlements(game: Sidereal, seat: Seat) -> list[_Settlement]:
    if not any(debt.debtor == seat and debt.due <= game.round for debt in game.debts):
        return []
    return [settled for settled in _settled_at_close(game) if settled.debt.debtor == seat]


def closing_warning(game: Sidereal, seat: Seat, *, has_heir: bool = False) -> str:
    """What the seat would lose if trade closed now."""
    own = _own_settlements(game, seat)
    losses = [
        f"you default on {items.named(game, settled.missing)} owed to {who(settled.debt.creditor)}, "
        f"which costs {settled.penalty} VP"
        for settled in own
        if settled.missing
    ]
    left = Counter[str]() if has_heir or game.players[seat].heir is not None else leftovers(game, seat, own)
    if left:
        losses.append(f"your donations go to another player by lot, for nothing: {items.named(game, left)}")
    if not losses:
        return ""
    remedy = "Trade them first, or choose who gets them." if left else "Trade for what you lack first."
    return f"If trade closes now, {'; and '.join(losses)}. {remedy}"


def reminders(game: Sidereal, seat: Seat, warning: str) -> list[str]:
    """The seat's debts, soonest first, under its `closing_warning`."""
    lines = []
    for debt in sorted(game.debts, key=lambda debt: debt.due):
        when = "when this trade phase closes" if debt.due <= game.round else f"in round {debt.due}"
        if debt.debtor == seat:
            lines.append(f"You owe {who(debt.creditor)} {items.named(game, debt.goods)}, due {when}.")
        elif debt.creditor == seat:
            lines.append(f"{who(debt.debtor)} owes you {items.named(game, debt.goods)}, due {when}.")
    if more := len(lines[_MOST_REMINDERS:]):
        lines[_MOST_REMINDERS:] = [f"{counted(more, 'more debt')} on the board."]
    if warning:
        lines.insert(0, f"⚠ {warning}")
    return lines


class CloseTrade(Step[Sidereal], tag="sidereal.close_trade"):
    def run(self, game: Sidereal) -> Flow:
        game.offers = []
        for settled in list(_settled_at_close(game)):
            _collect(game, settled)
        for seat in game.seats:
            taker, game.players[seat].heir = game.players[seat].heir, None
            if left := leftovers(game, seat):
                how = "to"
                if taker is None or taker in game.conceded:
                    taker, how = game.chance.pick("donations", game.others(seat)), "by lot to"
                game.announce(f"{who(seat)}'s leftover donations go {how} {who(taker)}: {items.named(game, left)}.")
                exchange.hand_over(game, seat, taker, left)
        return None
