"""Which strategy card the smart player picks, when it plays it, and what a Strategy counter is worth to it."""

from rulesets.kernel import Seat
from rulesets.ti3.computer.smart.economy import Economy
from rulesets.ti3.computer.smart.goals import POINT
from rulesets.ti3.content.terms import Pool, Strategy
from rulesets.ti3.rules import agreements, counters, galaxy, money, planets
from rulesets.ti3.rules.picks import imperial_points
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.imperial import is_last_round


def ranked_cards(game: Ti3, seat: Seat, economy: Economy) -> list[tuple[Strategy, str]]:
    """The best first, each with the reason for it."""
    can_score = galaxy.holds_home(game, seat) or not game.options.homeworlds
    annexable = game.options.annexing and any(
        world.owner is None and planets.borders(game, seat, planet) for planet, world in game.worlds.items()
    )
    tech, objective = (economy.techs[0][:2]) if economy.techs else (-4, "")
    income = agreements.income(game, seat)
    worths = {
        Strategy.IMPERIAL: (2 * POINT * imperial_points(game) if can_score else 3, "Imperial is a sure point."),
        Strategy.INITIATIVE: (
            6 if is_last_round(game) else POINT + 4,
            "You follow other cards free, and pick first next round, when you can take Imperial.",
        ),
        Strategy.TECHNOLOGY: (
            min(POINT, 5 + tech / 2),
            f"A free technology brings {objective} nearer." if objective else "A free technology saves you 8.",
        ),
        Strategy.LOGISTICS: (
            min(4, counters.reserve(game, seat)) * min(2.3, 6 / max(1, game.players[seat].pools[Pool.COMMAND])),
            "Four counters are four more actions.",
        ),
        Strategy.TRADE: (min(3 + income, money.goods_left(game)) + 2, f"It pays you {3 + income} trade goods."),
        Strategy.DIPLOMACY: (8, "You can annex a planet with no ship.")
        if annexable
        else (2, "It keeps one rival off."),
        Strategy.POLITICAL: (6 if len(game.hands[seat]) < 6 else 3, "It gives you three action cards and a counter."),
        Strategy.WARFARE: (5, "One of your fleets can move twice."),
    }
    ranked = sorted(worths, key=lambda card: -worths[card][0] - 2 * game.bonus.get(card, 0))
    return [(card, worths[card][1]) for card in ranked]


def why_play_now(game: Ti3, seat: Seat, card: Strategy) -> str:
    """Nothing, if the card can wait while there are systems to activate."""
    player = game.players[seat]
    if card is Strategy.IMPERIAL and galaxy.holds_home(game, seat):
        return "Take the point while your home is safe, and see the next objective in time to work for it."
    if card is Strategy.LOGISTICS and player.pools[Pool.COMMAND] < 3:
        return "You need the counters to go on acting."
    reasons = {
        Strategy.TECHNOLOGY: "The sooner you have the technology, the more use it is.",
        Strategy.TRADE: "You can spend the trade goods this round.",
        Strategy.POLITICAL: "You have the most votes before you spend any planet.",
    }
    return reasons.get(card, "")


def counter_worth(game: Ti3, seat: Seat, economy: Economy) -> float:
    """Its last Strategy counter is dear while a card that it needs to follow is still to be played."""

    def is_coming(card: Strategy) -> bool:
        return game.holder(card) not in (None, seat) and card not in game.spent

    claims = 0
    if is_coming(Strategy.TECHNOLOGY) and (wanted := economy.tech_to_buy()) and wanted[0]:
        claims += 1
    if is_coming(Strategy.TRADE) and agreements.income(game, seat) > 3:
        claims += 1
    spare = game.players[seat].pools[Pool.STRATEGY] - claims
    if spare <= 0:
        return 5
    return 1 if spare > 2 else 2
