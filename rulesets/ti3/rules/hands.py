"""Hands of action cards. Their sizes and the discard pile are public."""

from collections import Counter
from collections.abc import Iterable

from rulesets.kernel import (
    Action,
    Amounts,
    Ask,
    Flow,
    Move,
    Option,
    Refusal,
    Seat,
    Shortcut,
    Step,
    Turn,
    Values,
    counted,
    listed,
    move,
    passes_ahead,
    read,
    strong,
    who,
)
from rulesets.ti3.content.rows import Usable
from rulesets.ti3.content.terms import HAND_LIMIT, WHEN, Timing
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.state import Ti3

WINDOW_KINDS = {
    Timing.CARD: "cards",
    Timing.STRATEGY: "strategy",
    Timing.FIRST_PICK: "strategy",
    Timing.LAST_PICK: "strategy",
    Timing.PICK: "picks",
    Timing.PRIMARY: "primaries",
    Timing.INCOME: "primaries",
    Timing.COUNCIL: "agendas",
    Timing.AGENDA: "agendas",
    Timing.VOTES: "votes",
    Timing.ARRIVAL: "battles",
    Timing.BATTLE: "battles",
    Timing.BATTLE_ROUND: "battles",
    Timing.COMBAT_ROUND: "battles",
    Timing.BOMBARDMENT: "battles",
    Timing.INVASION: "battles",
    Timing.DICE: "dice",
    Timing.SHOTS: "dice",
    Timing.DAMAGE: "dice",
    Timing.HITS: "dice",
}
"""The name under which a player passes ahead on the window for each timing."""
_BETWEEN_ROUNDS = frozenset({Timing.BATTLE_ROUND, Timing.COMBAT_ROUND})
"""After a fight's first round, these are passed on with the dice."""


def watch_topic(name: str) -> str:
    return f"watch:{name}"


def armed_topic(name: str) -> str:
    return f"armed:{name}"


def is_passed_over(game: Ti3, seat: Seat, row: Usable) -> bool:
    """Whether a chance to use it would go by without its holder being asked."""
    if {watch_topic(row.name), armed_topic(row.name)} & game.standing_of(seat).keys():
        return False
    kinds = {WINDOW_KINDS[timing] for timing in row.when if timing in WINDOW_KINDS}
    if _BETWEEN_ROUNDS.intersection(row.when):
        kinds.add("dice")
    return any(passes_ahead(game, seat, kind) for kind in kinds)


def described(game: Ti3, seat: Seat, name: str) -> str:
    """For its holder, with a warning if they are passing on a window that it can be played in."""
    card = game.pack.action[name]
    text = f"{strong(name)}, {listed((WHEN[timing] for timing in card.when), 'or')}: {card.text}"
    if is_passed_over(game, seat, card):
        text += f" You are passing on some chances to play it. To be asked, press its button or say: watch {name}"
    return text


def take(game: Ti3, seat: Seat, cards: Iterable[str]) -> None:
    for card in cards:
        if card not in game.hands[seat]:
            # An order to play an earlier copy does not reach this one.
            game.set_standing(seat, armed_topic(card), None)
        game.hands[seat].append(card)
        game.tell((seat,), f"You now hold {described(game, seat, card)}")


def draw(game: Ti3, seat: Seat, number: int) -> list[Step[Ti3]]:
    """A hand that is full draws and discards one card at a time, which the steps that are returned see to."""
    if ban := game.cause(seat, Trait.NO_DRAWS):
        game.announce(f"{who(seat)} draws no action card, because of {ban}.")
        return []
    if number <= 0:
        return []
    now = min(number, max(0, _limit(game, seat) - len(game.hands[seat])) + 1)
    cards = game.action_deck.draw(game, now)
    game.announce(f"{who(seat)} draws {counted(len(cards), 'action card')}.")
    take(game, seat, cards)
    return [Discard(seat=seat), Draw(seat=seat, number=number - now)] if over_limit(game, seat) else []


class Draw(Step[Ti3], tag="ti3.draw"):
    seat: Seat
    number: int

    def run(self, game: Ti3) -> Flow:
        return draw(game, self.seat, self.number) if self.number else None


def discard(game: Ti3, seat: Seat, cards: Iterable[str]) -> None:
    cards = list(cards)
    for card in cards:
        game.hands[seat].remove(card)
        game.set_standing(seat, armed_topic(card), None)
    game.action_deck.discards += cards
    game.bar_undo()
    game.announce(f"{who(seat)} discards {listed(cards) or 'nothing'}.")


def at_random(game: Ti3, seat: Seat, number: int) -> list[str]:
    hand = game.hands[seat]
    return game.chance.shuffled("hands", hand)[: max(0, number)] if len(hand) > number else list(hand)


def _limit(game: Ti3, seat: Seat) -> int:
    if game.has(seat, Trait.NO_HAND_LIMIT):
        return sum(card.copies for card in game.pack.actions)
    return max(0, HAND_LIMIT + game.plus(seat, Trait.HAND_LIMIT))


def over_limit(game: Ti3, seat: Seat) -> int:
    return max(0, len(game.hands[seat]) - _limit(game, seat)) if game.hands[seat] else 0


def card_options(game: Ti3, cards: Iterable[str]) -> list[Option]:
    return [Option(name, name, game.pack.action[name].text, limit=held) for name, held in Counter(cards).items()]


class Discard(Turn[Ti3], tag="ti3.discard"):
    """Discard so many cards, or with no number, down to the hand limit."""

    number: int | None = None

    def due(self, game: Ti3) -> int:
        return over_limit(game, self.seat) if self.number is None else min(self.number, len(game.hands[self.seat]))

    def run(self, game: Ti3) -> Flow:
        if self.due(game) <= 0:
            return None
        if self.due(game) < len(game.hands[self.seat]):
            return super().run(game)
        discard(game, self.seat, game.hands[self.seat])
        return None

    def title(self, game: Ti3) -> str:
        return f"discard {counted(self.due(game), 'action card')}"

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        options = card_options(game, game.hands[seat]) if self.due(game) == 1 else []
        return [
            Shortcut(option.label, move("discard", cards={option.value: 1}), menu="Discard…", detail=option.detail)
            for option in options
        ]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        due, hand = self.due(game), game.hands[seat]

        def check(values: Values) -> None:
            if sum(read.amounts(values, "cards").values()) != due:
                raise Refusal(f"Discard exactly {counted(due, 'card')}.")

        action = Action(
            "discard",
            "Discard",
            [Amounts("cards", "Cards", card_options(game, hand))],
            do=lambda values: discard(game, seat, Counter(read.amounts(values, "cards")).elements()),
            check=check,
            sampler=lambda rng: {"cards": dict(Counter(rng.sample(hand, due)))},
        )
        reason = "You are over the hand limit. " if self.number is None else ""
        oldest = Move(action="discard", values={"cards": dict(Counter(hand[:due]))})
        return Ask(f"{reason}Discard {counted(due, 'action card')}.", [action], oldest)
