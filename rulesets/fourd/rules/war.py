"""Declaring war, and joining in."""

from collections.abc import Sequence

from rulesets.fourd.content.edicts import Template
from rulesets.fourd.rules import law, promises
from rulesets.fourd.rules.reminders import WAR, with_reminders
from rulesets.fourd.state import FourD, War
from rulesets.kernel import Action, Ask, Flow, Move, Sealed, Seat, SeatChoice, Shortcut, move, read, strong, who


def truce_warning(game: FourD, seat: Seat) -> str:
    return law.breach_warning(game, game.binding(Template.TRUCE, seat))


def declare(game: FourD, declarer: Seat, target: Seat, *, illegal: bool = False) -> None:
    game.wars.append(War(declarer=declarer, target=target, illegal=illegal))
    if illegal:
        game.announce(f"That is an {strong('Illegal War')}: {who(declarer)} is Penalized for as long as it lasts.")
    else:
        game.announce(f"{who(declarer)} {strong('declares war')} on {who(target)}.")
    law.punish_breach(game, declarer, game.binding(Template.TRUCE, declarer))
    promises.on_aggression(game, declarer, target)


def at_peace_with(game: FourD, seat: Seat, among: Sequence[Seat]) -> list[Seat]:
    return [other for other in among if not game.war(seat, other)]


def war_action(game: FourD, seat: Seat, targets: Sequence[Seat]) -> Action:
    return Action(
        "war",
        "Declare war",
        [SeatChoice("player", "Declare war on", targets, word="on")],
        warn=lambda _: truce_warning(game, seat),
        summary=lambda values: f"Declare war on {who(read.seat(values, 'player'))}",
        aliases=("declare", "declare war"),
        example=f"war on {who(targets[0])}",
        review=True,
    )


class ReactToWar(Sealed[FourD], tag="fourd.react_to_war"):
    """One window for everyone else. A reaction opens no window of its own."""

    sides: list[Seat]

    def title(self, game: FourD) -> str:
        return "join the war or stay out"

    def asked(self, game: FourD) -> Sequence[Seat]:
        return [seat for seat in game.order if seat not in self.sides and at_peace_with(game, seat, self.sides)]

    def topic(self, game: FourD, seat: Seat) -> str:
        return "wars"

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        joining = [Shortcut(f"Declare war on {who(side)}", move("war", player=str(side))) for side in self.sides]
        return [Shortcut("Stay out", move("pass")), *joining]

    def ask(self, game: FourD, seat: Seat) -> Ask:
        join = war_action(game, seat, at_peace_with(game, seat, self.sides))
        text = f"{who(self.sides[0])} is now at war with {who(self.sides[1])}. You may declare war on one of them."
        text = with_reminders(text, game, seat, WAR, self.sides)
        return Ask(text, [Action("pass", "Stay out", aliases=("no",)), join], Move(action="pass"))

    def close(self, game: FourD, answers: dict[Seat, Move]) -> Flow:
        joining = {seat: read.seat(reply.values, "player") for seat, reply in answers.items() if reply.action == "war"}
        for seat, target in joining.items():
            # In a brisk game, the answer to another war may have begun this one.
            if not game.war(seat, target):
                declare(game, seat, target)
        if answers and not joining:
            game.announce("Nobody else joins the war.")
        return None
