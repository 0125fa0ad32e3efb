"""What must change hands whether a player likes it or not: promised goods, and donations."""

from collections import Counter
from collections.abc import Iterator

from rulesets.kernel import (
    WAIT,
    Action,
    Amounts,
    Choice,
    Flow,
    Option,
    Ref,
    Seat,
    SeatChoice,
    Step,
    Values,
    read,
    who,
)
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import exchange
from rulesets.sidereal.state import Debt, Sidereal


def debt_text(debt: Debt) -> str:
    return f"{who(debt.debtor)} owes {who(debt.creditor)} {goods.pictured(debt.goods)} in round {debt.due}"


def debt_actions(game: Sidereal, seat: Seat) -> Iterator[Action]:
    def field(debts: list[Debt]) -> list[Choice]:
        options = [
            Option(str(debt.number), f"#{debt.number}", debt_text(debt), ref=Ref("debt", str(debt.number)))
            for debt in debts
        ]
        return [Choice("debt", "Debt", options)]

    def taken(values: Values) -> Debt:
        debt = next(debt for debt in game.debts if str(debt.number) == read.choice(values, "debt"))
        game.debts.remove(debt)
        return debt

    def repay(values: Values) -> Flow:
        _collect(game, taken(values))
        return WAIT

    def forgive(values: Values) -> Flow:
        game.announce(f"{who(seat)} forgives a debt: {debt_text(taken(values))}.")
        return WAIT

    def donate(values: Values) -> Flow:
        given = read.amounts(values, "goods")
        taker = read.seat(values, "player")
        game.announce(f"{who(seat)} donates {goods.shown(given)} to {who(taker)}.")
        exchange.hand_over(game, seat, taker, given)
        return WAIT

    if payable := [debt for debt in game.debts if debt.debtor == seat and _can_be_met(game, debt)]:
        yield Action("repay", "Repay a debt", field(payable), do=repay)
    if owed := [debt for debt in game.debts if debt.creditor == seat]:
        yield Action("forgive", "Forgive a debt", field(owed), do=forgive, review=True, weight=0.1)
    if donations := game.players[seat].donations:
        form = [
            Amounts("goods", "Donations", goods.options(donations), offer_all=True),
            SeatChoice("player", "To", game.others(seat), word="to"),
        ]
        yield Action("donate", "Give donations away", form, do=donate)


def _shortfall(game: Sidereal, debt: Debt) -> tuple[Counter[str], Counter[str]]:
    """What the debtor can deliver, wild cubes included, and what is then still missing."""
    left = exchange.stock(game, debt.debtor)
    paid: Counter[str] = Counter()
    missing: Counter[str] = Counter()
    for code in sorted(debt.goods, key=lambda code: code not in ("a", "A")):
        owed = debt.goods[code]
        while owed > 0 and (cube := goods.payment(left - paid, {code: 1})):
            paid.update(cube)
            owed -= 1
        if owed > 0:
            missing[code] = owed
    return paid, missing


def _can_be_met(game: Sidereal, debt: Debt) -> bool:
    _, missing = _shortfall(game, debt)
    return not missing


def _collect(game: Sidereal, debt: Debt) -> None:
    """Deliver what there is, and lose a point for each cube or ship missing, or two for ultratech."""
    paid, missing = _shortfall(game, debt)
    exchange.hand_over(game, debt.debtor, debt.creditor, paid)
    short = f", and defaults on {goods.shown(missing)}" if missing else ""
    game.announce(f"{who(debt.debtor)} repays {who(debt.creditor)} {goods.shown(paid)}{short}.")
    game.score(debt.debtor, -(missing.total() + missing["U"]))


class CloseTrade(Step[Sidereal], tag="sidereal.close_trade"):
    def run(self, game: Sidereal) -> Flow:
        game.offers = []
        due = [debt for debt in game.debts if debt.due <= game.round]
        game.debts = [debt for debt in game.debts if debt not in due]
        while due:
            # One debt may be paid out of another, so those that can be met in full go first.
            debt = next((owed for owed in due if _can_be_met(game, owed)), due[0])
            due.remove(debt)
            _collect(game, debt)
        for seat, player in enumerate(game.players):
            team = game.faction(seat).team
            leftovers = dict(player.donations)
            if game.round == 1 and team in player.teams:
                leftovers[exchange.TEAM + team] = 1
            if leftovers:
                taker = game.chance.pick("donations", game.others(seat))
                game.announce(
                    f"{who(seat)}'s leftover donations go by lot to {who(taker)}: {exchange.named(game, leftovers)}."
                )
                exchange.hand_over(game, seat, taker, leftovers)
        return None
