"""Deep Unity's three dice, which choose its converters."""

from collections import Counter

from rulesets.kernel import Option, Seat, listed, who
from rulesets.sidereal.content.cards import Card
from rulesets.sidereal.content.effects import Quirk
from rulesets.sidereal.state import Holding, Sidereal

_DICE = 3


def cards_by_face(game: Sidereal, seat: Seat) -> dict[int, Card]:
    return {card.die: card for card in game.own_cards(seat) if card.die is not None}


def roll(game: Sidereal, seat: Seat) -> None:
    if cards_by_face(game, seat):
        game.players[seat].dice = sorted(game.chance.roll("dice", 6) for _ in range(_DICE))
        _arrange(game, seat, "rolls")


def shifts(game: Sidereal, seat: Seat, step: int) -> list[Option]:
    """The dice that could be turned. A card that is on loan, or has run, must stay as it is."""
    cards, options = cards_by_face(game, seat), []
    busy = {holding.card for holding in game.cards_in_play() if holding.lender is not None or holding.ran}
    for face in sorted(set(game.players[seat].dice)):
        if (wanted := cards.get(face + step)) is None:
            continue
        paired = face + step in game.players[seat].dice
        affected = {wanted.name, cards[face].name if face in cards else ""}
        barred = next((f"{name} is on loan or has run, so its die stays." for name in affected & busy), "")
        label = f"{face} to {face + step}"
        options.append(Option(str(face), label, wanted.face(paired).text, (str(face),), barred=barred))
    return options


def shift(game: Sidereal, seat: Seat, face: int, step: int) -> None:
    dice = game.players[seat].dice
    dice[dice.index(face)] += step
    dice.sort()
    _arrange(game, seat, "now has")


def _arrange(game: Sidereal, seat: Seat, verb: str) -> None:
    """A face brings in its card, and a pair that card's back. A triple also flips the card that waits for one."""
    dice = game.players[seat].dice
    cards = cards_by_face(game, seat)
    showing = Counter(cards[face].name for face in dice if face in cards)
    gone = {card.name for card in cards.values()} - showing.keys()
    for player in game.players:
        player.cards = [holding for holding in player.cards if holding.card not in gone]
    in_play: dict[str, Holding] = {holding.card: holding for holding in game.cards_in_play()}
    for name, count in showing.items():
        (in_play.get(name) or game.deal(seat, name)).upgraded = count > 1
    for card in game.own_cards(seat):
        if Quirk.TRIPLE in card.quirks and card.name in in_play:
            in_play[card.name].upgraded = len(set(dice)) == 1
    game.announce(f"🎲 {who(seat)} {verb} {listed(map(str, dice))}: {listed(showing) or 'no card'}.")
