"""Benefits that the rules make optional. Nobody is asked about one: it is taken, unless a standing order forgoes it."""

from enum import StrEnum

from rulesets.kernel import Action, Lasts, Option, Seat, Several, read, standing_order
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.state import Ti3

_TOPIC = "forgo"


class Extra(StrEnum):
    AMBUSH = "ambush"
    ASSAULT = "assault"
    CONSCRIPT = "conscript"
    CARD = "card"


_GIVEN_BY = {
    Extra.AMBUSH: (Trait.AMBUSH, "The ambush before a battle"),
    Extra.ASSAULT: (Trait.ASSAULT, "Assault Cannon shots"),
    Extra.CONSCRIPT: (Trait.CONSCRIPTION, "The conscript on a new planet"),
    Extra.CARD: (Trait.SKIP_TECH_CARDS, "The card for not following Technology"),
}


def forgoes(game: Ti3, seat: Seat, extra: str) -> bool:
    order = game.standing_of(seat).get(_TOPIC)
    return order is not None and extra in read.several(order.move.values, "extras")


def forgo_actions(game: Ti3, seat: Seat) -> list[Action]:
    options = [
        Option(extra.value, label, aliases=(extra.value,))
        for extra, (trait, label) in _GIVEN_BY.items()
        if game.has(seat, trait)
    ]
    if not options:
        return []
    action = Action(
        _TOPIC, "Go without", [Several("extras", "Go without", options)], example=f"forgo {options[0].value}"
    )
    return [standing_order(game, seat, action, Lasts.GAME)]
