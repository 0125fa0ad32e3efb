"""Laws in force, and how modifiers run out."""

from rulesets.kernel import listed, strong, who
from rulesets.ti3.content.traits import Span
from rulesets.ti3.pieces import Council, Law
from rulesets.ti3.state import Ti3


def elected(game: Ti3, agenda: str, values: list[str]) -> str:
    players = game.pack.agenda[agenda].elects.startswith("player")
    return listed(who(int(value)) if players else value for value in values)


def law_name(game: Ti3, law: Law) -> str:
    return f"{law.name} ({elected(game, law.name, law.elected)})" if law.elected else law.name


def in_force(game: Ti3, name: str) -> bool:
    return any(law.name == name for law in game.laws)


def lift(game: Ti3, name: str) -> None:
    """End all that a card is doing, without saying where the card goes."""
    game.laws = [law for law in game.laws if law.name != name]
    game.lasting = [effect for effect in game.lasting if effect.source != name]


def repeal(game: Ti3, name: str) -> None:
    if in_force(game, name):
        lift(game, name)
        before_council = game.council and name in (game.council.agenda, *game.council.slate)
        if not before_council:
            game.political_deck.discards.append(name)
        game.announce(f"The law {strong(name)} is discarded.")


def drop_agenda(game: Ti3, council: Council) -> None:
    """A law that was up for a second vote stays in force."""
    if not in_force(game, council.agenda):
        game.political_deck.discards.append(council.agenda)
    council.agenda = ""


def end_round(game: Ti3) -> None:
    """A law whose modifiers have all run out is spent."""
    ending = [effect.source for effect in game.lasting if effect.span is Span.ROUND]
    for span in (Span.ROUND, Span.ACTION, Span.BATTLE, Span.COMBAT_ROUND, Span.PURCHASE, Span.AGENDA):
        game.lapse(span)
    for effect in game.lasting:
        if effect.span in (Span.TWO_ROUNDS, Span.NEXT_ROUND):
            effect.span = Span.ROUND
    for law in list(game.laws):
        if law.name in ending and all(effect.source != law.name for effect in game.lasting):
            repeal(game, law.name)
