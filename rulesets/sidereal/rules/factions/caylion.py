"""The Collaborative's projects: votes start one, and its cards last until the round ends."""

from rulesets.kernel import Seat, listed, who
from rulesets.sidereal.content.cards import Card
from rulesets.sidereal.content.effects import Trait
from rulesets.sidereal.state import Sidereal


def hand_out_votes(game: Sidereal) -> None:
    if collaborative := game.seats_with(Trait.VOTES):
        for seat in game.seats:
            game.gain(seat, {"vote": 1 if seat in collaborative else 2})


def cards_of_project(game: Sidereal, project: Card) -> list[Card]:
    return [card for card in game.pack.cards if card.project == project.name]


def start(game: Sidereal, seat: Seat, project: Card) -> None:
    cards = cards_of_project(game, project)
    for card in cards:
        game.deal(seat, card.name)
    game.announce(f"{who(seat)} has {listed(card.name for card in cards)} this round, to run or to lend.")


def other_side_started(game: Sidereal, seat: Seat, project: Card) -> str:
    """The name of the project's other side, if that has been started this round."""
    for holding in game.players[seat].cards:
        if holding.used and (holding.card == project.reverse_of or game.card(holding).reverse_of == project.name):
            return holding.card
    return ""


def end_projects(game: Sidereal) -> None:
    for player in game.players:
        player.cards = [holding for holding in player.cards if game.card(holding).deck != "project"]
