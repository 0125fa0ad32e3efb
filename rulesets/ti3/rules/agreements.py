"""Trade agreements, and the income from them."""

from rulesets.kernel import Seat, who
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.pieces import Agreement
from rulesets.ti3.rules.money import gain_goods
from rulesets.ti3.state import Ti3


def agreements_of(game: Ti3, seat: Seat) -> list[Agreement]:
    return [agreement for agreement in game.agreements if seat in agreement.gave]


def partners(game: Ti3, seat: Seat) -> list[Seat]:
    return [agreement.partner(seat) for agreement in agreements_of(game, seat)]


def free_contracts(game: Ti3, seat: Seat) -> list[int]:
    """Highest first."""
    race = game.players[seat].race
    contracts = sorted(game.pack.race[race].contracts, reverse=True) if race else []
    for agreement in agreements_of(game, seat):
        contracts.remove(agreement.gave[seat])
    return contracts


def may_agree(game: Ti3, one: Seat, other: Seat) -> bool:
    return other not in partners(game, one) and all(
        free_contracts(game, seat) and not game.has(seat, Trait.NO_AGREEMENT, str(partner))
        for seat, partner in ((one, other), (other, one))
    )


def part(game: Ti3, one: Seat, other: Seat) -> None:
    if other in partners(game, one):
        game.agreements = [agreement for agreement in game.agreements if agreement.gave.keys() != {one, other}]
        game.announce(f"The trade agreement between {who(one)} and {who(other)} ends.")


def break_by_attack(game: Ti3, attacker: Seat, defender: Seat) -> None:
    if attacker in partners(game, defender) and attacker not in game.players[defender].betrayed_by:
        game.players[defender].betrayed_by.append(attacker)
    part(game, attacker, defender)


def income(game: Ti3, seat: Seat) -> int:
    """Each partner earns the number on the contract that they received."""
    mature = [agreement for agreement in agreements_of(game, seat) if not agreement.fresh]
    paying = [agreement.gave[agreement.partner(seat)] for agreement in mature]
    bonus = len(paying) * game.plus(seat, Trait.INCOME_EACH) + game.plus(seat, Trait.INCOME)
    return max(0, sum(paying) + bonus) if paying else 0


def collect(game: Ti3, seat: Seat) -> None:
    if earned := income(game, seat):
        gain_goods(game, seat, earned, "from trade agreements")
