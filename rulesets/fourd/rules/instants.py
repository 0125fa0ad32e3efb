"""Carrying out the effects that happen once."""

from collections.abc import Sequence

from rulesets.fourd.content.effects import HOSTILE, Instant
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.content.signs import card_option, one_of
from rulesets.fourd.rules.law import end_wars, lift_penalties
from rulesets.fourd.state import Award, FourD, Holding
from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Flow,
    Move,
    Option,
    Seat,
    Shortcut,
    Step,
    Turn,
    Values,
    read,
    seat_options,
    who,
)

GAINS = frozenset(
    {
        Instant.GAIN,
        Instant.GAIN_AT_PEACE,
        Instant.GAIN_AT_WAR,
        Instant.GAIN_PER_PLANET,
        Instant.GAIN_PER_TECH,
        Instant.GAIN_IF_POOREST,
    }
)


def times_paid(game: FourD, seat: Seat, gain: Instant) -> int:
    """How many times one of the `GAINS` pays its amount."""
    match gain:
        case Instant.GAIN_PER_PLANET:
            return len(game.held(seat, Kind.PLANET, active=True))
        case Instant.GAIN_PER_TECH:
            return len(game.held(seat, Kind.TECHNOLOGY, active=True))
        case Instant.GAIN_AT_PEACE if game.enemies(seat):
            return 0
        case Instant.GAIN_AT_WAR if not game.enemies(seat):
            return 0
        case Instant.GAIN_IF_POOREST if any(empire.money < game.empires[seat].money for empire in game.empires):
            return 0
    return 1


def instant_effects(game: FourD, card: str, seat: Seat, victim: Seat | None = None) -> list[Step[FourD]]:
    return [
        Happen(seat=seat, card=card, kind=effect.kind, amount=effect.amount, victim=victim)
        for effect in game.card(card).instant
    ]


class Happen(Turn[FourD], tag="fourd.happen"):
    """One effect, as far as it is possible. Its owner is asked only when there is a real choice."""

    card: str
    kind: Instant
    amount: int
    victim: Seat | None = None

    def run(self, game: FourD) -> Flow:
        choices = self.choices(game)
        if choices is None:
            return self._unasked(game)
        if not choices:
            self._report(game, "there is nothing to affect")
            return None
        return WAIT if len(choices) > 1 else self._chosen(game, choices[0].value)

    def title(self, game: FourD) -> str:
        return f"resolve {self.card}"

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        return one_of(f"{self.card}: choose…", "choose", "target", self.choices(game) or [])

    def ask(self, game: FourD, seat: Seat) -> Ask:
        def chosen(values: Values) -> Flow:
            return self._chosen(game, read.choice(values, "target"))

        choices = self.choices(game) or []
        form = [Choice("target", "Target", choices)]
        choose = Action("choose", "Choose", form, do=chosen, bare=True, example=f"choose {choices[0].label}")
        default = Move(action="choose", values={"target": choices[0].value})
        return Ask(f"{self.card}. {game.card(self.card).text}.", [choose], default)

    def choices(self, game: FourD) -> list[Option] | None:
        if self.kind in HOSTILE and self.victim is None:
            return seat_options(game.others(self.seat))
        owner = self.seat if self.victim is None or self.kind not in HOSTILE else self.victim
        match self.kind:
            case Instant.GRANT:
                inactive = game.held(owner, active=False)
                held = [holding for holding in inactive if game.card(holding.card).kind != Kind.ESPIONAGE]
            case Instant.PURGE:
                held = game.held(owner, Kind.ESPIONAGE, active=True)
            case Instant.SABOTAGE:
                held = game.held(owner, Kind.TECHNOLOGY, active=True)
            case Instant.REVOLT:
                planets = game.held(owner, Kind.PLANET, active=True)
                held = [planet for planet in planets if game.card(planet.card).deck != "homeworld"]
            case _:
                return None
        return [card_option(game.pack, holding.card) for holding in held]

    def _chosen(self, game: FourD, target: str) -> Flow:
        if self.kind in HOSTILE:
            if self.victim is None:
                return self.model_copy(update={"victim": int(target)})
            game.holding(self.victim, target).active = False
            self._report(game, f"{who(self.victim)}'s {target} is now inactive")
            return None
        if self.kind is Instant.PURGE:
            game.discard(self.seat, target)
            self._report(game, f"{who(self.seat)} is rid of {target}")
            return None
        game.holding(self.seat, target).active = True
        self._report(game, f"{who(self.seat)} activates {target} for free")
        return instant_effects(game, target, self.seat)

    def _unasked(self, game: FourD) -> Flow:
        seat = self.seat
        name = who(seat)
        if self.kind in GAINS:
            amount = self.amount * times_paid(game, seat, self.kind)
            self._report(game, f"{name} gains ${amount}" if amount else "no effect")
            game.gain(seat, amount)
        elif self.victim is not None and self.kind in HOSTILE:
            self._rob(game, self.victim)
        elif self.kind is Instant.OTHERS_GAIN:
            self._report(game, f"everyone but {name} gains ${self.amount}")
            for other in game.others(seat):
                game.gain(other, self.amount)
        elif self.kind is Instant.OTHERS_LOSE:
            losses = [f"{who(other)} loses ${game.lose(other, self.amount)}" for other in game.others(seat)]
            self._report(game, ", ".join(losses))
        elif self.kind is Instant.FAME:
            game.empires[seat].awards.append(Award(source="event", vp=self.amount))
            self._report(game, f"{name} gains {self.amount} VP")
        elif self.kind is Instant.SURVEY:
            self._survey(game)
        elif self.kind is Instant.AMNESTY:
            lift_penalties(game, seat)
            self._report(game, f"{name} is free of all penalties")
        elif self.kind is Instant.ARMISTICE:
            end_wars(game, seat)
        return None

    def _rob(self, game: FourD, victim: Seat) -> None:
        taken = game.lose(victim, self.amount)
        if self.kind is Instant.LOSE:
            self._report(game, f"{who(victim)} loses ${taken}")
        else:
            self._report(game, f"{who(self.seat)} takes ${taken} from {who(victim)}")
            game.gain(self.seat, taken)

    def _survey(self, game: FourD) -> None:
        game.bar_undo()
        planet = next((card for card in game.deck.cards if game.card(card).kind is Kind.PLANET), None)
        if planet is None:
            self._report(game, "the deck has no planet left")
        else:
            game.deck.cards.remove(planet)
            game.empires[self.seat].holdings.append(Holding(card=planet))
            self._report(game, f"{who(self.seat)} finds {planet} ({game.card(planet).text})")

    def _report(self, game: FourD, outcome: str) -> None:
        game.announce(f"{self.card}: {outcome}.")
