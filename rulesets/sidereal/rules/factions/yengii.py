"""The Jii's constraints: cards that make a colour, and forbid their holder to spend it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rulesets.kernel import Seat, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.cards import Card
from rulesets.sidereal.state import Holding, Sidereal

MOST_A_ROUND = 2


def forbidden(game: Sidereal, seat: Seat) -> set[str]:
    constraints = game.pack.constraints
    return {game.card(holding).forbids for holding in game.players[seat].cards if holding.card in constraints}


def binding(game: Sidereal, seat: Seat, holding: Holding | None = None) -> set[str]:
    """The colours that cannot be spent on a card. A lender's constraints go with it, and a project escapes all."""
    if holding and game.card(holding).deck == "project":
        return set()
    lender = holding.lender if holding else None
    return forbidden(game, seat) | (set() if lender is None else forbidden(game, lender))


def objection_to_cost(cost: Mapping[str, int], colours: set[str]) -> str:
    """Not even wild cubes may stand in."""
    barred = next((code for code in cost if code in colours), None)
    return f"A constraint forbids spending {goods.name_of(barred)} on that." if barred else ""


def payment(
    game: Sidereal, seat: Seat, cost: Mapping[str, int], prefer: Sequence[str] = (), holding: Holding | None = None
) -> Counter[str] | None:
    """As `goods.payment`, from a seat's goods and within its constraints."""
    colours = binding(game, seat, holding)
    return None if colours & cost.keys() else goods.payment(game.players[seat].goods, cost, prefer, colours)


def for_sale(game: Sidereal, seat: Seat) -> list[Card]:
    """Of two that are alike, the second is offered once the first has gone."""
    constraints = [card for card in game.own_cards(seat) if card.deck == "constraint"]
    if not constraints:
        return []
    sold = {holding.card for holding in game.cards_in_play()}
    unsold = {card.side_text(False): card for card in reversed(constraints) if card.name not in sold}
    return [card for card in constraints if card in unsold.values()]


def objection_to_sale(game: Sidereal, seller: Seat, sales: Sequence[tuple[Seat | None, Card]]) -> str:
    """`sales` has each buyer, if known, with a card."""
    if game.players[seller].constraints_sold + len(sales) > MOST_A_ROUND:
        return f"{who(seller)} can trade away only {MOST_A_ROUND} constraints a round."
    bought = [(buyer, card.forbids) for buyer, card in sales]
    for buyer, colour in bought:
        if bought.count((buyer, colour)) > 1 or (buyer is not None and colour in forbidden(game, buyer)):
            return f"Nobody can hold two {goods.name_of(colour)} constraints."
    return ""
