"""The Action Phase: one action a turn, until everyone has passed."""

from collections.abc import Iterable
from dataclasses import replace

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Command,
    Flow,
    Move,
    Question,
    Seat,
    Shortcut,
    Step,
    Turn,
    Values,
    listed,
    one_press,
    strong,
    who,
)
from rulesets.ti3.actions.activation import (
    activate_action,
    activation_cost,
    activation_shortcuts,
    transfer_action,
    transfer_pairs,
)
from rulesets.ti3.actions.expansion import expand_action, expansion_shortcuts
from rulesets.ti3.actions.prospects import best_prospects
from rulesets.ti3.cards.playing import Occasion, any_time, uses
from rulesets.ti3.content.terms import Pool, Strategy, Timing
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.rules import counters, picks
from rulesets.ti3.rules.picks import cards_each
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.primaries import strategic_action, unplayed

_PASS = "Pass for the round"


class ActionPhase(Step[Ti3], tag="ti3.action_phase"):
    def run(self, game: Ti3) -> Flow:
        game.phase = "action"
        order = (f"{who(seat)} ({listed(game.players[seat].strategies)})" for seat in game.order())
        game.announce(f"{strong('The Action Phase.')} Order of play: {', '.join(order)}.")
        return NextTurn()

    def coming(self, game: Ti3, seat: Seat) -> Question[Ti3] | None:
        has_picked = game.phase == "strategy" and len(game.players[seat].strategies) >= cards_each(game)
        return TakeTurn(seat=seat) if has_picked else None


class NextTurn(Step[Ti3], tag="ti3.next_turn"):
    after: Seat | None = None

    def run(self, game: Ti3) -> Flow:
        order = game.order()
        if self.after is None or self.after in order:
            start = 0 if self.after is None else order.index(self.after) + 1
        else:
            start = sum(game.initiative(seat) < game.initiative(self.after) for seat in order)
        for seat in (*order[start:], *order[:start]):
            if not game.players[seat].deeds.passed:
                return [TakeTurn(seat=seat), Remind(), NextTurn(after=seat)]
        return None

    def coming(self, game: Ti3, seat: Seat) -> Question[Ti3] | None:
        player = game.players[seat]
        acting = game.activation is not None and game.activation.seat == seat
        return None if player.deeds.passed or player.eliminated or acting else TakeTurn(seat=seat)


def _can_activate(game: Ti3, seat: Seat) -> bool:
    return game.players[seat].pools[Pool.COMMAND] >= activation_cost(game, seat)


def _tactical_shortcuts(game: Ti3, seat: Seat) -> list[Shortcut]:
    return [*expansion_shortcuts(game, seat), *activation_shortcuts(game, seat)] if _can_activate(game, seat) else []


def _afterwards(game: Ti3, seat: Seat) -> list[Step[Ti3]]:
    return [SecondAction(seat=seat)] if game.has(seat, Trait.SECOND_ACTION) else []


def _card_line(game: Ti3, seat: Seat, card: Strategy) -> str:
    line = f"{strong(card)}: {picks.summary(game, card)}."
    if card is Strategy.WARFARE and not counters.activated(game, seat):
        line += " You have none there yet, so it would do nothing for you."
    return line


class TakeTurn(Turn[Ti3], tag="ti3.take_turn"):
    """`after_skip` is set on the turn that a cancelled card gives back, if the one before it was skipped."""

    after_skip: bool = False

    def run(self, game: Ti3) -> Flow:
        player = game.players[self.seat]
        return None if player.eliminated or player.deeds.passed else WAIT

    def title(self, game: Ti3) -> str:
        return "take a turn"

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        return _tactical_shortcuts(game, seat)

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        """Action cards are left out, since a hand is secret."""
        cards = [strategic_action(game, self.seat, card) for card in unplayed(game, self.seat)]
        plain = one_press(cards) or [Shortcut(_PASS, Move(action="pass"))]
        return [*plain, *_tactical_shortcuts(game, self.seat)]

    def actions_for(self, game: Ti3, seat: Seat, key: str) -> Iterable[Action]:
        if key == "activate" and _can_activate(game, seat):
            return [activate_action(game, seat, _afterwards(game, seat), for_a_menu=False)]
        return [strategic_action(game, seat, card) for card in unplayed(game, seat) if card.lower() == key]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        player = game.players[seat]
        cards = unplayed(game, seat)
        closed = {}

        def skip(_: Values) -> None:
            player.deeds.skipped = True
            game.announce(f"{who(seat)} skips a turn.")

        def retire(_: Values) -> None:
            player.deeds.passed = True
            game.announce(f"{who(seat)} passes.")

        actions = [strategic_action(game, seat, card) for card in cards]
        if _can_activate(game, seat):
            again = _afterwards(game, seat)
            activate = activate_action(game, seat, again)
            actions = [activate, *actions, expand_action(game, seat, again)]
            advice = "Activate a system first" + (f", as in: {activate.example}" if activate.example else ".")
        else:
            advice = closed["activate"] = closed["expand"] = "You have too few counters in your Command Pool."
        if player.pools[Pool.COMMAND] and (pairs := transfer_pairs(game, seat)):
            actions.append(transfer_action(game, seat, pairs))
        else:
            closed["transfer"] = (
                "A transfer needs two unactivated systems that touch and hold only your units, and counters."
            )
        skipped = player.deeds.skipped or self.after_skip
        actions += uses(game, seat, Occasion(timings=[Timing.ACTION]), instead=TakeTurn(seat=seat, after_skip=skipped))
        if game.has(seat, Trait.SKIP_TURN) and not skipped:
            actions.append(Action("skip", "Skip this turn", do=skip, weight=0.3))
        if cards:
            closed["pass"] = f"You must play {listed(cards)} before you pass."
        else:
            weight = 0.3 if _can_activate(game, seat) else 3
            actions.append(Action("pass", _PASS, do=retire, weight=weight))
        text = "Take one action. To move, fight, land or build, activate the system where it happens."
        if not _can_activate(game, seat):
            text = f"Take one action. {advice}"
        elif not actions[0].example and not best_prospects(game, seat):
            text = "Take one action. No ship of yours can move and no dock can build, so activating would do nothing."
        text += "".join(f"\n{_card_line(game, seat, card)}" for card in cards)
        closed |= dict.fromkeys(("move", "build", "land"), advice)
        return Ask(text, actions, Move(action=cards[0].lower() if cards else "pass"), closed)

    def topic(self, game: Ti3, seat: Seat) -> str:
        return "windup"

    def follow(self, game: Ti3, seat: Seat, standing: Move) -> Move | None:
        if game.players[seat].pools[Pool.COMMAND]:
            return None
        cards = unplayed(game, seat)
        return Move(action=cards[0].lower() if cards else "pass")

    def answer(self, game: Ti3, action: Action, command: Command) -> Flow:
        deeds = game.players[self.seat].deeds
        deeds.settled = []
        deeds.takers = []
        deeds.reminded = 0
        deeds.skipped = False
        return super().answer(game, action, command)


class SecondAction(Turn[Ti3], tag="ti3.second_action"):
    def run(self, game: Ti3) -> Flow:
        return WAIT if _can_activate(game, self.seat) and not game.players[self.seat].eliminated else None

    def title(self, game: Ti3) -> str:
        return "take a second tactical action"

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        return _tactical_shortcuts(game, seat)

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return [Shortcut("End turn", Move(action="done")), *_tactical_shortcuts(game, self.seat)]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        actions = [replace(activate_action(game, seat, []), weight=1), Action("done", "End turn", do=lambda _: None)]
        actions.append(expand_action(game, seat, []))
        return Ask(
            f"{game.cause(seat, Trait.SECOND_ACTION)} allows a second tactical action.", actions, Move(action="done")
        )


class Remind(Step[Ti3], tag="ti3.remind"):
    """Whisper about cards that a planet's changing hands has just made playable."""

    def run(self, game: Ti3) -> Flow:
        for seat in game.seats:
            deeds = game.players[seat].deeds
            news = len(deeds.settled) + len(deeds.takers)
            if news > deeds.reminded and any(action.key == "play" for action in any_time(game, seat)):
                game.tell((seat,), "You have a card that you can play before your next turn: see More… in your panel.")
            deeds.reminded = news
        return None
