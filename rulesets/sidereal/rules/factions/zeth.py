"""The Anocracy's theft and who is safe from it, and the Undesirables that only the Syndicate can run."""

from collections import Counter
from collections.abc import Iterable, Mapping

from rulesets.kernel import Seat, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.effects import Power, Quirk
from rulesets.sidereal.state import Holding, Sidereal


def is_thief(game: Sidereal, seat: Seat) -> bool:
    return any(Quirk.THEFT in card.quirks for card in game.own_cards(seat))


def thieves(game: Sidereal) -> list[Seat]:
    return [seat for seat in game.seats if is_thief(game, seat) and seat not in game.conceded]


def theft_cards(game: Sidereal, seat: Seat) -> list[Holding]:
    return [holding for holding in game.players[seat].cards if Quirk.THEFT in game.card(holding).quirks]


def protect(game: Sidereal, giver: Seat, taker: Seat, rounds: Iterable[int]) -> None:
    """For the rounds in which something of a trade changes hands between these two."""
    for thief, partner in ((giver, taker), (taker, giver)):
        for number in rounds if is_thief(game, thief) else ():
            game.protected[number] = sorted({*game.protected.get(number, []), partner})


def is_safe(game: Sidereal, seat: Seat) -> bool:
    return seat in game.protected.get(game.round, [])


def exposed(game: Sidereal, thief: Seat) -> list[Seat]:
    return [other for other in game.others(thief) if not is_safe(game, other)]


def envoys(game: Sidereal, seat: Seat) -> int:
    return game.players[seat].goods.get(goods.ENVOY, 0)


def within_reach(game: Sidereal, victim: Seat, wanted: Mapping[str, int]) -> Counter[str]:
    """The victim's cubes of the kinds that a card steals. Wild cubes and donations are never among them."""
    held = game.players[victim].goods
    kinds = {kind for code in wanted for kind in goods.ANY.get(code, (code,))} - {"a", "A", *goods.BOUND}
    return Counter({code: count for code, count in held.items() if code in kinds})


def loot(stock: Counter[str], wanted: Mapping[str, int], prefer: Iterable[str] = ()) -> Counter[str]:
    """As much as there is, in the preferred colours first."""
    taken, first = Counter[str](), list(prefer)
    for code in sorted(wanted, key=lambda code: code in goods.ANY):
        for _ in range(wanted[code]):
            left = stock - taken
            if kinds := [kind for kind in goods.ANY.get(code, (code,)) if left[kind]]:
                taken[min(kinds, key=lambda kind: (kind not in first, -left[kind]))] += 1
    return taken


def standing(game: Sidereal, seat: Seat) -> str:
    """Where a seat stands with a thief in this round."""
    for thief in thieves(game):
        if thief == seat:
            open_to_theft = map(who, exposed(game, thief))
            return f"You can rob whoever has not traded with you this round: {', '.join(open_to_theft) or 'nobody'}."
        if not is_safe(game, seat):
            return f"{who(thief)} can rob you at the end of this round, unless you trade with them."
    return ""


def deal_undesirables(game: Sidereal, syndicate: Seat) -> None:
    for card in game.own_cards(syndicate):
        for seat in game.seats if card.deck == "undesirable" else ():
            if seat != syndicate and game.faction(seat).species == card.species:
                game.deal(seat, card.name)


def most_undesirables(game: Sidereal, seat: Seat) -> int:
    return game.powers(seat).count(Power.UNDESIRABLE)
