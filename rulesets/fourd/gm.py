"""What the GM can change in 4D Space."""

from dataclasses import replace
from functools import partial
from itertools import combinations

from rulesets.fourd.content.pack import Kind
from rulesets.fourd.phases.invasion import Battle, CallForHelp, OfferHelp
from rulesets.fourd.rules import law
from rulesets.fourd.rules.edict_form import edict_options
from rulesets.fourd.rules.scoring import points
from rulesets.fourd.state import Award, FourD, Holding, War
from rulesets.kernel import (
    Action,
    Choice,
    Count,
    Flag,
    Option,
    Place,
    Refusal,
    Seat,
    SeatChoice,
    Stock,
    Values,
    read,
    seat_options,
    who,
)


def counts(game: FourD, seat: Seat) -> list[Count]:
    empire = game.empires[seat]
    vp = points(game, seat)
    military = game.military(seat)

    def set_money(money: int) -> None:
        game.gain(seat, money - empire.money)

    def set_vp(new: int) -> None:
        empire.awards.append(Award(source="gm", vp=new - vp))

    def set_military(new: int) -> None:
        empire.military_adjustment += new - military

    return [
        Count("money", empire.money, set_money, high=max(9999, empire.money), aliases=("cash", "$")),
        Count("VP", vp, set_vp, low=-9999, aliases=("points",)),
        Count("Military", military, set_military, low=-99, high=99),
    ]


def stocks(game: FourD) -> list[Stock]:
    steps: list[CallForHelp | OfferHelp | Battle] = [
        *game.pending(CallForHelp),
        *game.pending(OfferHelp),
        *game.pending(Battle),
    ]
    invaded = {step.invasion.planet for step in steps}
    row = Place.of("the row", game.row)
    piles = [
        Place.of("the deck", game.deck.cards, secret=True),
        Place.of("the discards", game.deck.discards),
        row,
    ]
    hands = [_holdings(game, seat) for seat in game.seats]

    def boxed(card: str) -> int:
        if game.card(card).deck == "discovery" or any(hand.count(card) for hand in hands):
            return 0
        return 1

    box = Place("the box", boxed, lambda _: None, lambda _: None)

    def refuses(place: Place, card: str, _: int) -> str:
        if not game.round:
            return "Cards can be moved once the species have been chosen."
        if card in invaded:
            return f"{card} is being invaded. Move it afterwards, or use /gm rewind."
        if place in hands:
            return "An Event cannot be held." if game.card(card).kind is Kind.EVENT else ""
        if (game.card(card).deck == "discovery") == (place is box):
            return "Starting planets go to a player or the box, and other cards never go to the box."
        if place is row and game.phase != "discover":
            return "There is a row only in the Discover phase."
        return ""

    places = [replace(place, refuses=partial(refuses, place)) for place in (*hands, *piles, box)]
    return [Stock("cards", list(game.pack.by_id), places)]


def _holdings(game: FourD, seat: Seat) -> Place:
    holdings = game.empires[seat].holdings

    def remove(card: str) -> None:
        holding = game.holding(seat, card)
        holdings.remove(holding)
        if holding.active:
            game.announce(f"{card} is deactivated by being moved. /gm set can activate it for whoever holds it.")

    return Place(
        who(seat),
        lambda card: sum(holding.card == card for holding in holdings),
        lambda card: holdings.append(Holding(card=card)),
        remove,
    )


def flags(game: FourD) -> list[Flag]:
    if not game.round:
        return []
    first = Flag(
        "First player", str(game.order[0]), seat_options(game.seats), lambda seat: setattr(game, "first", int(seat))
    )
    cards = [
        Flag.switch(f"{holding.card} is active", holding.active, partial(_activate, game, holding))
        for empire in game.empires
        for holding in empire.holdings
    ]
    return [first, *(_relations(game, *pair) for pair in combinations(game.seats, 2)), *cards]


def _activate(game: FourD, holding: Holding, active: bool) -> None:
    rounds = game.card(holding.card).rounds
    holding.active = active
    holding.last_round = game.round + rounds - 1 if active and rounds else None
    if holding.last_round:
        game.announce(f"{holding.card} lasts until the end of round {holding.last_round}.")


def _relations(game: FourD, one: Seat, other: Seat) -> Flag:
    war = game.war(one, other)

    def change(value: str) -> None:
        if war:
            game.wars = [ongoing for ongoing in game.wars if ongoing is not war]
            if war.illegal:
                game.announce(f"That ends {who(war.declarer)}'s penalty for an illegal war.")
        if value == "war":
            game.wars.append(War(declarer=one, target=other))

    options = [Option("peace", "peace"), Option("war", "war")]
    return Flag(f"{who(one)} and {who(other)}", "war" if war else "peace", options, change)


def overrides(game: FourD) -> list[Action]:
    def has_penalty(values: Values) -> None:
        seat = read.seat(values, "player")
        if not law.penalties(game, seat):
            raise Refusal(f"{who(seat)} is not Penalized.")

    def pardon(values: Values) -> None:
        seat = read.seat(values, "player")
        illegal = game.illegal_wars(seat)
        law.lift_penalties(game, seat)
        game.announce(f"{who(seat)} is pardoned, and may propose and vote.")
        for war in illegal:
            game.announce(f"Their war on {who(war.target)} goes on, and is now lawful.")

    def penalize(values: Values) -> None:
        seat = read.seat(values, "player")
        if read.optional_choice(values, "round") == "this":
            law.penalize_now(game, seat)
        else:
            law.penalize(game, seat)

    def has_edicts(_: Values) -> None:
        if not game.edicts:
            raise Refusal("No edict is in force.")

    def repeal(values: Values) -> None:
        edict = read.choice(values, "edict")
        law.repeal(game, None if edict == "all" else int(edict))

    player = [SeatChoice("player", "Player", game.seats)]
    edicts = [Choice("edict", "Edict", edict_options(game))]
    return [
        Action("penalize", "Penalize", [*player, _penalty_round(game)], do=penalize),
        Action("pardon", "Pardon", player, do=pardon, check=has_penalty),
        Action("repeal", "Repeal", edicts, do=repeal, check=has_edicts),
    ]


def _penalty_round(game: FourD) -> Choice:
    def option(value: str, number: int, *aliases: str, barred: str = "") -> Option:
        return Option(value, f"{value} round", aliases=(value, str(number), f"round {number}", *aliases), barred=barred)

    too_early = "" if game.round else "The first round has not begun."
    this = option("this", game.round, "current", "current round", "now", barred=too_early)
    return Choice("round", "Round", [this, option("next", game.round + 1)], word="in", optional=True)
