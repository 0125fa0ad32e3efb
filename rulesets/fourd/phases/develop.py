"""The Develop Phase: one deal each, and then activation."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulesets.fourd.content.edicts import Template
from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.content.signs import bullet, card_option, player_option
from rulesets.fourd.phases.trade import MakeDeal
from rulesets.fourd.rules.brisk import AllAtOnce, Submitted
from rulesets.fourd.rules.instants import instant_effects
from rulesets.fourd.rules.reminders import with_reminders
from rulesets.fourd.rules.topics import SHOP
from rulesets.fourd.state import FourD
from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Field,
    Flow,
    Move,
    Question,
    Refusal,
    Seat,
    SeatChoice,
    Shortcut,
    Step,
    Together,
    Turn,
    Values,
    move,
    read,
    strong,
    who,
)

_DISCOUNTS = {Kind.PLANET: Lasting.COLONIZE, Kind.TECHNOLOGY: Lasting.RESEARCH, Kind.ESPIONAGE: Lasting.SPYCRAFT}
_MOST_BUTTONS = 3


class Price(NamedTuple):
    cost: int
    working: str
    """The cost in words, with the sum that gives it."""


def price(game: FourD, seat: Seat, card: str, victim: Seat | None = None) -> Price:
    """What activating a card costs."""
    printed = game.card(card)
    changes = [(-game.bonus(seat, _DISCOUNTS[printed.kind]), "abilities")]
    if printed.kind is Kind.TECHNOLOGY:
        available = game.resources(seat)
        changes += [(-1, resource) for resource in printed.resources if resource in available]
    if victim is not None:
        changes.append((game.bonus(victim, Lasting.COUNTERSPY), "counter-espionage"))
    total = max(0, printed.cost + sum(change for change, _ in changes))
    working = "".join(f" {'+' if change > 0 else '-'} {abs(change)} {why}" for change, why in changes if change)
    return Price(total, f"${total} (${printed.cost}{working})" if working else f"${total}")


def eligible_victims(game: FourD, spy: Seat, card: str) -> list[Seat]:
    def fits(victim: Seat) -> bool:
        match game.card(card).target:
            case "enemy":
                return game.war(spy, victim) is not None
            case "richer":
                return game.empires[victim].money > game.empires[spy].money
            case "bigger":
                return len(game.held(victim, Kind.PLANET)) > len(game.held(spy, Kind.PLANET))
        return True

    return list(filter(fits, game.others(spy)))


class Develop(Step[FourD], tag="fourd.develop"):
    def coming(self, game: FourD, seat: Seat) -> Question[FourD] | None:
        return None if game.options.brisk else MakeDeal(seat=seat).coming(game, seat)

    def run(self, game: FourD) -> Flow:
        game.phase = "develop"
        game.announce(f"{strong('Develop')}: one deal each, then activation.")
        deals = [SubmitDeals()] if game.options.brisk else [MakeDeal(seat=seat) for seat in game.order]
        return [*deals, *(Activate(seat=seat) for seat in game.order), ReturnResources()]


class SubmitDeals(AllAtOnce, tag="fourd.submit_deals"):
    def title(self, game: FourD) -> str:
        return "offer a deal or pass"

    def turn(self, seat: Seat) -> MakeDeal:
        return MakeDeal(seat=seat)

    def carry_out(self, game: FourD, submissions: list[Submitted]) -> Flow:
        return Together.of(submissions)


class Activate(Turn[FourD], tag="fourd.activate"):
    """Cards are activated one at a time, so that a new colony's resource cheapens the next card."""

    def run(self, game: FourD) -> Flow:
        return WAIT if self._cards(game).offered() else None

    def title(self, game: FourD) -> str:
        return "activate cards"

    def topic(self, game: FourD, seat: Seat) -> str:
        return SHOP

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        cards = self._cards(game).offered()
        menu = "Activate a card…" if len(cards) > _MOST_BUTTONS else ""
        shortcuts = [Shortcut("Done", move("done"))]
        for card in cards:
            label = f"Activate {card.label} for ${price(game, self.seat, card.value).cost}"
            activation = move("activate", card=card.value)
            shortcuts.append(Shortcut(label, activation, menu=menu, detail=game.card(card.value).text, icon=card.icon))
        return shortcuts

    def follow(self, game: FourD, seat: Seat, standing: Move) -> Move:
        spare = game.empires[seat].money - (read.optional_number(standing.values, "keep") or 0)
        waiting = [holding.card for holding in game.held(seat, active=False)]
        for card in read.several(standing.values, "cards"):
            if card not in waiting:
                continue
            victim = read.seat(standing.values, "victim") if game.card(card).kind is Kind.ESPIONAGE else None
            if victim is not None and victim not in eligible_victims(game, seat, card):
                raise Refusal(f"{card} cannot be played on {who(victim)}. {game.card(card).text}.")
            if price(game, seat, card, victim).cost <= max(0, spare):
                return move("activate", card=card, victim=None if victim is None else str(victim))
        return move("done")

    def ask(self, game: FourD, seat: Seat) -> Ask:
        cards = self._cards(game)

        def form(values: Values) -> Iterator[Field]:
            yield cards
            card = read.choice(values, "card")
            if game.card(card).kind is Kind.ESPIONAGE:
                yield self._victims(game, card)

        activate = Action(
            "activate",
            "Activate",
            form,
            do=lambda values: self._activate(game, values),
            bare=True,
            aliases=("colonize", "buy"),
            example=self._example(game, cards.offered()[0].value),
        )
        lines = [
            f"{bullet(game.card(card))} {strong(card)} for {price(game, seat, card).working} · {game.card(card).text}"
            for card in (option.value for option in cards.options)
        ]
        text = "\n".join(("Pay to activate any of your cards, one at a time.", *lines))
        text = with_reminders(text, game, seat, [Template.SHARE])
        return Ask(text, [activate, Action("done", "Done", aliases=("pass",))], Move(action="done"))

    def _example(self, game: FourD, card: str) -> str:
        if game.card(card).kind is Kind.ESPIONAGE:
            return f"activate {card} on {self._victims(game, card).offered()[0].label}"
        return f"activate {card}"

    def _cards(self, game: FourD) -> Choice:
        options = []
        for holding in game.held(self.seat, active=False):
            card = holding.card
            barred = self._too_dear(game, card, None)
            if not barred and game.card(card).kind is Kind.ESPIONAGE and not self._victims(game, card).offered():
                barred = f"There is nobody you can play {card} on. {game.card(card).text}."
            options.append(card_option(game.pack, card, f"Pay ${price(game, self.seat, card).cost}.", barred=barred))
        return Choice("card", "Card to activate", options)

    def _victims(self, game: FourD, card: str) -> Choice:
        options = []
        for victim in eligible_victims(game, self.seat, card):
            working = price(game, self.seat, card, victim).working
            options.append(player_option(victim, working, barred=self._too_dear(game, card, victim)))
        return SeatChoice("victim", "Victim", options, word="on")

    def _too_dear(self, game: FourD, card: str, victim: Seat | None) -> str:
        cost, working = price(game, self.seat, card, victim)
        money = game.empires[self.seat].money
        return f"{card} costs {working}, and you have ${money}." if cost > money else ""

    def _activate(self, game: FourD, values: Values) -> Flow:
        card = read.choice(values, "card")
        printed = game.card(card)
        victim = read.optional_seat(values, "victim")
        cost, working = price(game, self.seat, card, victim)
        game.lose(self.seat, cost)
        holding = game.holding(self.seat, card)
        holding.active = True
        if victim is None:
            verb = "colonizes" if printed.kind is Kind.PLANET else "activates"
            game.announce(f"{who(self.seat)} {verb} {strong(card)} for {working}.")
        else:
            game.announce(f"{who(self.seat)} plays {strong(card)} on {who(victim)} for {working}. {printed.text}.")
            holding.last_round = game.round + printed.rounds - 1 if printed.rounds else None
            game.hand_over(card, self.seat, victim)
            if not printed.benefits():
                game.discard(victim, card)
        effects = instant_effects(game, card, self.seat, victim)
        return [*effects, self] if effects else WAIT


class ReturnResources(Step[FourD], tag="fourd.return_resources"):
    def run(self, game: FourD) -> Flow:
        for empire in game.empires:
            empire.borrowed = []
        return None
