"""Which strategy cards can be picked."""

from rulesets.kernel import Option, Seat, counted
from rulesets.ti3.content.terms import NUMBER, Pool, Strategy
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.state import Ti3

_SUMMARIES = {
    Strategy.INITIATIVE: "Become Speaker, go first, and follow other cards free",
    Strategy.DIPLOMACY: "Peace with one opponent, or annex a neutral planet",
    Strategy.POLITICAL: "3 action cards, a counter, and three agendas",
    Strategy.LOGISTICS: "4 command counters",
    Strategy.TRADE: "3 trade goods, your income, and new agreements",
    Strategy.WARFARE: "Take back a counter from the board",
    Strategy.TECHNOLOGY: "A free technology",
}


def summary(game: Ti3, card: Strategy) -> str:
    """What its primary does at this table."""
    options = game.options
    if card is Strategy.DIPLOMACY and not options.annexing:
        return "Peace with one opponent"
    if card is Strategy.POLITICAL and not options.three_agendas:
        return "3 action cards, a counter, and an agenda"
    if card is not Strategy.IMPERIAL:
        return _SUMMARIES[card]
    if options.imperial == "throne":
        return "A point for Mecatol Rex and unlimited claims, or build alone"
    points = counted(imperial_points(game), "victory point")
    return points if options.age_of_empire else f"{points}, and a new objective"


def imperial_points(game: Ti3) -> int:
    return 1 if game.options.house_imperial or game.options.imperial == "star" else 2


def cards_each(game: Ti3) -> int:
    return 2 if game.seat_count <= 4 else 1


def unpicked(game: Ti3) -> list[Strategy]:
    return [card for card in Strategy if game.holder(card) is None]


def why_not(game: Ti3, seat: Seat, card: Strategy) -> str:
    player = game.players[seat]
    if ban := game.cause(seat, Trait.BANNED, card):
        return f"{card} is barred this round by {ban}."
    if card is Strategy.INITIATIVE and player.had_initiative:
        return "You cannot take Initiative two rounds running."
    if card is Strategy.IMPERIAL and player.pools[Pool.STRATEGY] < game.plus(seat, Trait.IMPERIAL_FEE):
        return f"You cannot pay what {game.cause(seat, Trait.IMPERIAL_FEE)} asks for Imperial."
    return ""


def free_for(game: Ti3, seat: Seat) -> list[Strategy]:
    return [card for card in unpicked(game) if not why_not(game, seat, card)]


def strategy_option(game: Ti3, card: Strategy, barred: str = "") -> Option:
    bonus = f". {counted(game.bonus[card], 'bonus counter')}" if game.bonus.get(card) else ""
    detail = f"{summary(game, card)}{bonus}"
    return Option(card.value, card.value, detail, (str(NUMBER[card]),), barred=barred)
