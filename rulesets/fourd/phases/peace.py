"""Peace by agreement, outside a deal."""

from collections.abc import Iterator, Sequence

from rulesets.fourd.content.signs import player_option
from rulesets.fourd.phases.invasion import invasion_pending
from rulesets.fourd.rules import law
from rulesets.fourd.state import FourD
from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Command,
    Flow,
    Move,
    Refusal,
    Seat,
    SeatChoice,
    Shortcut,
    Turn,
    Values,
    read,
    who,
)


def _outside_invasions(game: FourD) -> None:
    if invasion_pending(game):
        raise Refusal("Peace cannot be made while an invasion is under way. Try again when it is over.")


def peace_actions(game: FourD, seat: Seat) -> Iterator[Action]:
    def offer(values: Values) -> Flow:
        enemy = read.seat(values, "player")
        game.empires[seat].peace_offered_to.append(enemy)
        game.announce(f"{who(seat)} offers {who(enemy)} peace.")
        return AnswerPeace(seat=enemy, suitor=seat)

    unanswered = [offered.seat for offered in game.pending(AnswerPeace) if offered.suitor == seat]
    asked = game.empires[seat].peace_offered_to + unanswered
    enemies = []
    for enemy in game.enemies(seat):
        barred = "You have already offered them peace this round." if enemy in asked else ""
        enemies.append(player_option(enemy, barred=barred))
    form = SeatChoice("player", "Offer peace to", enemies, word="with")
    if form.offered():
        example = f"peace with {form.offered()[0].label}"
        yield Action(
            "peace", "Offer peace", [form], do=offer, check=lambda _: _outside_invasions(game), example=example
        )


class AnswerPeace(Turn[FourD], tag="fourd.answer_peace"):
    suitor: Seat

    def run(self, game: FourD) -> Flow:
        return WAIT if game.war(self.seat, self.suitor) else None

    def title(self, game: FourD) -> str:
        return f"answer {who(self.suitor)}'s offer of peace"

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        return [Shortcut("Make peace", Move(action="agree")), Shortcut("Refuse", Move(action="refuse"))]

    def ask(self, game: FourD, seat: Seat) -> Ask:
        def rebuff(_: Values) -> None:
            game.announce(f"{who(seat)} refuses {who(self.suitor)} peace.")

        agree = Action(
            "agree",
            "Make peace",
            do=lambda _: law.make_peace(game, self.suitor, seat),
            check=lambda _: _outside_invasions(game),
            aliases=("accept", "yes"),
        )
        refuse = Action("refuse", "Refuse", do=rebuff, aliases=("decline", "no"))
        return Ask(f"{who(self.suitor)} offers you peace.", [agree, refuse], Move(action="refuse"))

    def answer(self, game: FourD, action: Action, command: Command) -> Flow:
        if command.timed_out and invasion_pending(game):
            game.announce("The offer of peace stays open, since it cannot be accepted during an invasion.")
            return self
        return super().answer(game, action, command)
