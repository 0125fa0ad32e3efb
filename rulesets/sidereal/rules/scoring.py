"""The final score."""

from fractions import Fraction

from rulesets.kernel import Seat, listed, strong, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules.exchange import stock
from rulesets.sidereal.rules.research import Share
from rulesets.sidereal.state import Sidereal


def leftovers(game: Sidereal, seat: Seat) -> Fraction:
    """Half a point for each ultratech, two large cubes, or three small cubes and ships. Exact scoring counts parts."""
    held = stock(game, seat)
    large = sum(held[code] for code in goods.LARGE)
    small = sum(held[code] for code in (*goods.SMALL, goods.SHIP))
    if game.options.exact_scoring:
        return Fraction(6 * held["U"] + 3 * large + 2 * small, 12)
    return Fraction(held["U"] + large // 2 + small // 3, 2)


def total(game: Sidereal, seat: Seat) -> Fraction:
    return game.vp[seat] + leftovers(game, seat) - game.players[seat].regret


def shown(game: Sidereal, points: Fraction) -> str:
    """As in "4.5", or with exact scoring "4 5/12"."""
    whole, twelfths = divmod(int(abs(points) * 12), 12)
    if not (game.options.exact_scoring and twelfths):
        return f"{float(points):g}"
    sign = "-" if points < 0 else ""
    return f"{sign}{whole} {twelfths}/12" if whole else f"{sign}{twelfths}/12"


def final_score(game: Sidereal) -> None:
    if not game.full:
        game.announce("The auctions are over. Count your scores at the table.")
        game.finish(())
        return
    if game.round:
        Share().run(game)
    for lot in game.lots:
        if lot.bid:
            game.gain(lot.bid.seat, {goods.SHIP: lot.bid.amount})
            lot.bid = None
    totals = {seat: total(game, seat) for seat in game.seats}
    game.announce(strong("Final score"))
    for seat in sorted(totals, key=totals.__getitem__, reverse=True):
        working = (
            f"{game.vp[seat]} VP + {shown(game, leftovers(game, seat))} for goods - {game.players[seat].regret} regret"
        )
        note = ", conceded" if seat in game.conceded else ""
        game.announce(f"{who(seat)}: {strong(shown(game, totals[seat]))} ({working}){note}")
    playing = [seat for seat in game.seats if seat not in game.conceded]
    best = max((totals[seat] for seat in playing), default=Fraction(0))
    winners = [seat for seat in playing if totals[seat] == best]
    game.announce(strong(f"{listed(map(who, winners))} {'wins' if len(winners) == 1 else 'share the win'}!"))
    game.finish(winners)
