"""Gaining, upgrading, consuming and losing colonies."""

from collections.abc import Mapping, Sequence
from itertools import permutations

from rulesets.kernel import Option, Refusal, Seat, Several, listed, who
from rulesets.sidereal.content.cards import COLONY_DECKS
from rulesets.sidereal.content.effects import Trait
from rulesets.sidereal.content.formulas import colonies_wanted
from rulesets.sidereal.content.goods import times
from rulesets.sidereal.state import Holding, Sidereal, any_public, publicly


def draw_colonies(game: Sidereal, count: int) -> list[str]:
    """From this round's deck, and then from the earlier ones."""
    if not game.options.advanced_colonies or game.round < 2:
        newest = "original"
    elif game.round < 4:
        newest = "B"
    else:
        newest = "C"
    drawn: list[str] = []
    for deck in COLONY_DECKS[COLONY_DECKS.index(newest) :: -1]:
        drawn += game.decks[deck].draw(game, count - len(drawn))
    return drawn


def put_under(game: Sidereal, card: str) -> None:
    """A private colony, or a real card that the GM named, has no deck to go back to."""
    printed = game.pack.card.get(card)
    if printed and printed.deck in COLONY_DECKS:
        game.decks[printed.deck].cards.append(card)


def colonize(game: Sidereal, seat: Seat, card: str, *, seed: bool = False) -> Holding:
    colony = game.deal(seat, card)
    colony.seed = seed
    _pay_bonus(game, seat, colony, game.card(colony).bonus)
    return colony


def flip(game: Sidereal, seat: Seat, holding: Holding) -> None:
    holding.upgraded = True
    _pay_bonus(game, seat, holding, game.card(holding).back_bonus)


def _pay_bonus(game: Sidereal, seat: Seat, colony: Holding, bonus: Mapping[str, int]) -> None:
    if not bonus:
        return
    text = f"{who(seat)} takes the bonus of {colony.card}"
    paid = bonus
    if colony.seed:
        paid = times(bonus, 2)
        text += ", doubled"
    if any_public(paid):
        text += f": {publicly(paid)}"
    game.announce(f"{text}.")
    game.gain(seat, paid, source=f"the bonus of {colony.card}")


def discard(game: Sidereal, seat: Seat, colony: Holding) -> None:
    game.players[seat].cards.remove(colony)
    put_under(game, colony.card)
    if not colony.marked:
        return
    for syndicate in game.seats_with(Trait.CROSS_COLONIZES):
        game.announce(f"The token on {colony.card} returns to {who(syndicate)}.")
        game.score(syndicate, 1, f"for the return of your token from {colony.card}")


def colony_option(game: Sidereal, colony: Holding) -> Option:
    text = game.card(colony).text(colony.upgraded)
    return Option(str(colony.id), colony.card, text, icon=game.face(colony).icon, ref=colony.ref)


def _fits(game: Sidereal, colony: Holding, wanted: str) -> bool:
    terrain = game.face(colony).terrain
    return wanted == "even barren" or ("barren" not in terrain and (wanted == "any" or wanted in terrain))


def _satisfy(game: Sidereal, colonies: Sequence[Holding], wanted: Sequence[str]) -> bool:
    """A dual world counts as either of its types, but once."""
    return any(
        all(_fits(game, colony, kind) for colony, kind in zip(order, wanted, strict=True))
        for order in permutations(colonies, len(wanted))
    )


def fuel(game: Sidereal, seat: Seat, wanted: Sequence[str], keeping: Holding | None = None) -> Several | None:
    """The field for choosing which colonies to consume, or None if the seat has not got them."""
    usable = [
        colony
        for colony in game.colonies(seat)
        if colony is not keeping and any(_fits(game, colony, kind) for kind in wanted)
    ]
    if not _satisfy(game, usable, wanted):
        return None
    options = [colony_option(game, colony) for colony in usable]
    label = f"Consume {listed(colonies_wanted(tuple(wanted)))}"
    return Several("colonies", label, options, least=len(wanted), most=len(wanted), word="consuming")


def check_fuel(game: Sidereal, seat: Seat, chosen: Sequence[str], wanted: Sequence[str]) -> None:
    if not _satisfy(game, [game.held(seat, number) for number in chosen], wanted):
        raise Refusal(f"That needs {listed(colonies_wanted(tuple(wanted)))}.")


def consume(game: Sidereal, seat: Seat, chosen: Sequence[str]) -> None:
    for colony in [game.held(seat, number) for number in chosen]:
        game.announce(f"{who(seat)} consumes {colony.card}.")
        discard(game, seat, colony)
