"""What must change hands whether a player likes it or not: promised goods, and donations."""

from collections import Counter
from collections.abc import Iterator

from rulesets.kernel import WAIT, Action, Amounts, Choice, Flow, Option, Seat, Step, Values, seat_options, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import exchange
from rulesets.sidereal.state import Debt, Sidereal


def debt_text(debt: Debt) -> str:
    return f"{who(debt.debtor)} owes {who(debt.creditor)} {goods.shown(debt.goods)} in round {debt.due}"


def debt_actions(game: Sidereal, seat: Seat) -> Iterator[Action]:
    def field(debts: list[Debt]) -> list[Choice]:
        return [
            Choice("debt", "Debt", [Option(str(each.number), f"#{each.number}", debt_text(each)) for each in debts])
        ]

    def taken(values: Values) -> Debt:
        debt = next(debt for debt in game.debts if str(debt.number) == values["debt"])
        game.debts.remove(debt)
        return debt

    def repay(values: Values) -> Flow:
        _collect(game, taken(values))
        return WAIT

    def forgive(values: Values) -> Flow:
        game.announce(f"{who(seat)} forgives a debt: {debt_text(taken(values))}.")
        return WAIT

    def donate(values: Values) -> Flow:
        game.announce(f"{who(seat)} donates {goods.shown(values['goods'])} to {who(int(values['player']))}.")
        exchange.hand_over(game, seat, int(values["player"]), values["goods"])
        return WAIT

    if payable := [each for each in game.debts if each.debtor == seat and not _shortfall(game, each)[1]]:
        yield Action("repay", "Repay a debt", field(payable), do=repay)
    if owed := [debt for debt in game.debts if debt.creditor == seat]:
        yield Action("forgive", "Forgive a debt", field(owed), do=forgive, review=True, weight=0.1)
    if donations := game.players[seat].donations:
        form = [
            Amounts("goods", "Donations", goods.options(donations), offer_all=True),
            Choice("player", "To", seat_options(game.others(seat)), word="to"),
        ]
        yield Action("donate", "Give donations away", form, do=donate)


def _shortfall(game: Sidereal, debt: Debt) -> tuple[Counter[str], Counter[str]]:
    """What the debtor can deliver, wild cubes included, and what is then still missing."""
    left, paid, missing = exchange.stock(game, debt.debtor), Counter[str](), Counter[str]()
    for code in sorted(Counter(debt.goods).elements(), key=lambda code: code not in ("a", "A")):
        cube = goods.payment(left - paid, {code: 1})
        paid.update(cube or ())
        missing.update([code] * (cube is None))
    return paid, missing


def _collect(game: Sidereal, debt: Debt) -> None:
    """Deliver what there is, and lose a point for each cube or ship missing, or two for ultratech."""
    paid, missing = _shortfall(game, debt)
    exchange.hand_over(game, debt.debtor, debt.creditor, paid)
    short = f", and defaults on {goods.shown(missing)}" * bool(missing)
    game.announce(f"{who(debt.debtor)} repays {who(debt.creditor)} {goods.shown(paid)}{short}.")
    game.score(debt.debtor, -(missing.total() + missing["U"]))


class CloseTrade(Step[Sidereal], tag="sidereal.close_trade"):
    def run(self, game: Sidereal) -> Flow:
        game.offers = []
        due = [debt for debt in game.debts if debt.due <= game.round]
        game.debts = [debt for debt in game.debts if debt not in due]
        while due:
            # One debt may be paid out of another, so those that can be met in full go first.
            debt = next((each for each in due if not _shortfall(game, each)[1]), due[0])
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
