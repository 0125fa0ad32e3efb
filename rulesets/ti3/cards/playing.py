"""Playing action cards and using powers, in one's own prompts or in reaction windows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel

from rulesets.kernel import (
    Action,
    AnyStep,
    Choice,
    Field,
    Flow,
    Move,
    Option,
    Refusal,
    Seat,
    Shortcut,
    Step,
    Values,
    Window,
    listed,
    move,
    read,
    strong,
    who,
)
from rulesets.ti3.cards import targets
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.cards.script import perform
from rulesets.ti3.content.rows import ActionCard, Power, Usable
from rulesets.ti3.content.terms import WHEN, Timing
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.vocabulary import Target, read_target
from rulesets.ti3.rules.hands import WINDOW_KINDS, armed_topic, watch_topic
from rulesets.ti3.rules.reports import Raid
from rulesets.ti3.rules.tidy import Tidy
from rulesets.ti3.state import Ti3

_COPY = " as "
_IN_PERSON = "in person"
"""A topic on which there is never a standing order."""
_ALIKE = frozenset({Timing.DICE, Timing.DAMAGE})
"""Here one choice stands for several like dice or ships, so naming it twice is not aiming at one thing twice."""
_IN_COMBAT = frozenset(
    {Timing.BATTLE, Timing.BATTLE_ROUND, Timing.COMBAT_ROUND, Timing.DAMAGE, Timing.BOMBARDMENT, Timing.INVASION}
)


class Occasion(BaseModel):
    """A moment at which cards can be played. No card is played twice on one target under one `key`."""

    timings: list[Timing]
    key: str = ""
    picks: dict[str, list[str]] = {}


def _aims(row: Usable) -> list[Target]:
    return [read_target(target) for target in row.targets]


def _usable(game: Ti3, seat: Seat, row: Usable, occasion: Occasion) -> bool:
    scope = Scope.of(seat, row.name, occasion.picks)
    if (isinstance(row, Power) or not row.targets) and _play_key(row, scope, occasion) in game.plays:
        return False
    return scope.meets(game, row.needs) and targets.is_possible(game, scope, _aims(row))


def _play_key(row: Usable, scope: Scope, occasion: Occasion) -> str:
    aimed = [scope.all(target.noun) for target in _aims(row)] if isinstance(row, ActionCard) else []
    return f"{row.name}|{occasion.key}|{aimed or scope.seat}"


def _powers(game: Ti3, seat: Seat, occasion: Occasion) -> Iterator[Power]:
    timely = {power.name: power for timing in occasion.timings for power in game.pack.powers_at[timing]}
    for power in timely.values():
        if (power.common or game.has(seat, Trait.POWER, power.name)) and _usable(game, seat, power, occasion):
            yield power


def _power_action(game: Ti3, seat: Seat, power: Power, occasion: Occasion, after: Sequence[Step[Any]]) -> Action:
    scope = Scope.of(seat, power.name, occasion.picks)
    aims = _aims(power)
    source = game.cause(seat, Trait.POWER, power.name)

    def use(values: Values) -> Flow:
        aimed = targets.aimed(game, scope, aims, values).model_copy(update={"source": source or power.label})
        if power.once:
            game.plays.append(_play_key(power, scope, occasion))
        aim = f": {targets.wording(game, aimed, aims)}" if aims else ""
        game.announce(
            f"{who(seat)} uses {strong(source)}{aim}." if source else f"{who(seat)} acts: {power.label}{aim}."
        )
        game.invest(seat)
        return [*perform(aimed, power.effects), Aftermath(), *Raid.by(game, seat, aimed.source), *after]

    return Action(power.name, power.label, lambda values: targets.form(game, scope, aims, values), do=use, weight=0.3)


@dataclass(frozen=True)
class _Play:
    """A card from the hand, and the card that it is played as."""

    card: ActionCard
    acts_as: ActionCard

    @property
    def name(self) -> str:
        return self.card.name if self.card is self.acts_as else f"{self.card.name}{_COPY}{self.acts_as.name}"


def _plays(game: Ti3, seat: Seat, occasion: Occasion) -> Iterator[_Play]:
    for card in (game.pack.action[name] for name in dict.fromkeys(game.hands[seat])):
        faces = [card]
        if Timing.COPY in card.when:
            affordable = Scope.of(seat).meets(game, card.needs)
            faces = [game.pack.action[name] for name in sorted(set(game.action_deck.discards)) if affordable]
        for face in faces:
            if any(timing in occasion.timings for timing in face.when) and _usable(game, seat, face, occasion):
                yield _Play(card, face)


def _not_now(game: Ti3, name: str, occasion: Occasion) -> str:
    card = game.pack.action[name]
    if any(timing in occasion.timings for timing in card.when):
        return f"{name} has nothing that it could apply to now."
    return f"{name} is played {listed((WHEN[timing] for timing in card.when), 'or')}."


def _card_action(
    game: Ti3,
    seat: Seat,
    plays: dict[str, _Play],
    occasion: Occasion,
    after: Sequence[Step[Any]],
    instead: Step[Any] | None,
) -> Action:
    def chosen_play(values: Values) -> _Play:
        return plays[read.choice(values, "card")]

    def scope(values: Values) -> Scope:
        return Scope.of(seat, chosen_play(values).acts_as.name, occasion.picks)

    def aimed(values: Values) -> Scope:
        return targets.aimed(game, scope(values), _aims(chosen_play(values).acts_as), values)

    def form(values: Values) -> Iterator[Field]:
        options = [Option(name, name, play.acts_as.text) for name, play in plays.items()]
        idle = set(game.hands[seat]) - {play.card.name for play in plays.values()}
        options += [Option(name, name, barred=_not_now(game, name, occasion)) for name in sorted(idle)]
        yield Choice("card", "Card", options)
        yield from targets.form(game, scope(values), _aims(chosen_play(values).acts_as), values)

    def check(values: Values) -> None:
        card = chosen_play(values).acts_as
        if _play_key(card, aimed(values), occasion) in game.plays and not _ALIKE.intersection(card.when):
            raise Refusal(f"{card.name} has been played on that already, and two copies cannot apply.")

    def play(values: Values) -> Flow:
        chosen = chosen_play(values)
        card = chosen.acts_as
        aim = aimed(values)
        key = _play_key(card, aim, occasion)
        game.hands[seat].remove(chosen.card.name)
        game.set_standing(seat, armed_topic(chosen.card.name), None)
        game.action_deck.discards.append(chosen.card.name)
        game.plays.append(key)
        game.bar_undo()
        named = strong(chosen.name)
        if aims := _aims(card):
            named += f" ({targets.wording(game, aim, aims)})"
        news = f"{who(seat)} plays {named}. {card.text}"
        game.announce(news)
        price = perform(Scope.of(seat, chosen.card.name), chosen.card.effects) if chosen.card is not card else []
        resolve = Resolve(id=game.next_id(), scope=aim.picking("played", [chosen.card.name]), key=key, instead=instead)
        if Timing.CARD in card.when:
            return [*price, resolve, *after]
        moment = Occasion(timings=[Timing.CARD], key=str(resolve.id), picks={"play": [str(resolve.id)]})
        return [*price, Offer.of(moment, game.others(seat), news), resolve, *after]

    example = next((f"play {name}" for name, chosen in plays.items() if not _aims(chosen.acts_as)), "")
    return Action("play", "Play a card", form, do=play, check=check, aliases=("card",), example=example)


def uses(
    game: Ti3,
    seat: Seat,
    occasion: Occasion,
    after: Sequence[Step[Any]] = (),
    *,
    instead: Step[Any] | None = None,
    unless: Callable[[ActionCard], bool] = lambda card: False,
) -> list[Action]:
    """The cards and powers that a seat could use now. `instead` runs if a card is cancelled."""
    plays = {play.name: play for play in _plays(game, seat, occasion) if not unless(play.acts_as)}
    cards = [_card_action(game, seat, plays, occasion, after, instead)] if plays else []
    return cards + [_power_action(game, seat, power, occasion, after) for power in _powers(game, seat, occasion)]


def any_time(game: Ti3, seat: Seat) -> list[Action]:
    """These stop the game until they have taken effect, so they wait for another card to finish.

    A card that an open window also offers is left to that window.
    """
    if game.pending(Resolve) or game.seen:
        return []
    timings = [timing for pause in game.pending(Pause) if seat in pause.seats for timing in pause.occasion.timings]
    occasion = Occasion(timings=[Timing.ANY_TIME])

    def interrupting(action: Action) -> Action:
        return replace(action, do=lambda values: game.interrupt(action.do(values) if action.do else None))

    usable = uses(game, seat, occasion, unless=lambda card: any(timing in timings for timing in card.when))
    return [interrupting(action) for action in usable]


def might_use(game: Ti3, seat: Seat, occasion: Occasion) -> bool:
    """Whether public facts leave it open that the seat has something to use."""
    if next(_powers(game, seat, occasion), None):
        return True
    if not game.hands[seat]:
        return False

    def may_be_held(card: ActionCard) -> bool:
        return game.action_deck.discards.count(card.name) < card.copies

    copiers = [card for card in game.pack.cards_at[Timing.COPY] if may_be_held(card)]
    may_copy = any(Scope.of(seat).meets(game, card.needs) for card in copiers)
    cards = (card for timing in occasion.timings for card in game.pack.cards_at[timing])
    return any((may_copy or may_be_held(card)) and _usable(game, seat, card, occasion) for card in cards)


def usable_names(game: Ti3, seat: Seat, occasion: Occasion) -> list[str]:
    """The cards in the seat's hand, and its powers, that it could use now."""
    cards = [play.card.name for play in _plays(game, seat, occasion)]
    return [*dict.fromkeys(cards), *(power.name for power in _powers(game, seat, occasion))]


def only_way_to_play(game: Ti3, seat: Seat, name: str, occasion: Occasion) -> Move | None:
    """None if the card leaves its holder anything to choose."""
    card = game.pack.action[name]
    if Timing.COPY in card.when:
        return None
    values: Values = {"card": name}
    for field in targets.form(game, Scope.of(seat, name, occasion.picks), _aims(card), values):
        if not isinstance(field, Choice) or len(field.offered()) != 1:
            return None
        values[field.key] = field.offered()[0].value
    return Move(action="play", values=values)


class Resolve(Step[Ti3], tag="ti3.resolve"):
    """A card that has been played, and that can still be cancelled."""

    id: int
    scope: Scope
    key: str
    instead: AnyStep | None = None
    cancelled: bool = False

    def run(self, game: Ti3) -> Flow:
        card = game.pack.action[self.scope.source]
        if self.cancelled:
            game.plays = [key for key in game.plays if key != self.key]
            return self.instead
        if not (self.scope.meets(game, card.needs) and targets.still_legal(game, self.scope, _aims(card))):
            game.announce(f"Things have changed, and {card.name} has no effect.")
            return None
        if not card.effects:
            by_hand(game, card.name)
        game.invest(self.scope.actor)
        return [*perform(self.scope, card.effects), Aftermath(), *Raid.by(game, self.scope.actor, card.name)]


def by_hand(game: Ti3, name: str) -> None:
    game.by_hand = game.round
    game.announce(f"{name} is not automated. Enter its effect with /adjust, or ask the GM to.")


class Aftermath(Step[Ti3], tag="ti3.aftermath"):
    """A tactical action tidies up by itself, when its ships have stopped moving and fighting."""

    def run(self, game: Ti3) -> Flow:
        return None if game.activation else Tidy()


class Offer(Step[Ti3], tag="ti3.offer"):
    """Open a window for those of the seats that might have something to use."""

    occasion: Occasion
    seats: list[Seat]
    text: str
    kind: str

    @classmethod
    def of(cls, occasion: Occasion, seats: Sequence[Seat], text: str, kind: str = "") -> "Offer":
        return cls(occasion=occasion, seats=list(seats), text=text, kind=kind or WINDOW_KINDS[occasion.timings[0]])

    def run(self, game: Ti3) -> Flow:
        seats = [seat for seat in game.order() if seat in self.seats and might_use(game, seat, self.occasion)]
        return Pause(occasion=self.occasion, seats=seats, text=self.text, waived_as=self.kind) if seats else None


class Pause(Window[Ti3], tag="ti3.pause"):
    occasion: Occasion
    seats: list[Seat]
    text: str
    waived_as: str

    def title(self, game: Ti3) -> str:
        return "react " + WHEN[self.occasion.timings[0]].replace("your ", "a ").replace("another player's", "an")

    def asked(self, game: Ti3) -> Sequence[Seat]:
        return () if self._is_past(game) else self.seats

    def kind(self, game: Ti3) -> str:
        return self.waived_as

    def moment(self, game: Ti3, seat: Seat) -> str:
        timings = self.occasion.timings
        if Timing.DICE in timings or Timing.SHOTS in timings:
            hits = [
                f"{who(roller)} has {sum(die.hit for die in dice)} of {len(dice)}" for roller, dice in game.dice.items()
            ]
            return f"{self.text} Hits so far: {listed(hits)}."
        return self.text

    def reactions(self, game: Ti3, seat: Seat) -> Sequence[Action]:
        return () if self._is_past(game) else uses(game, seat, self.occasion)

    def shortcuts(self, game: Ti3, seat: Seat) -> Sequence[Shortcut]:
        plays = [] if self._is_past(game) else _plays(game, seat, self.occasion)
        return [
            Shortcut(f"Play {play.name}", move("play", card=play.name), review=bool(play.acts_as.targets))
            for play in plays
        ]

    def topic(self, game: Ti3, seat: Seat) -> str:
        """An order about a card that could be used now comes before one to pass on this kind of window."""
        orders = game.standing_of(seat)
        if not any(order.move.action in ("play", "watch") for order in orders.values()) or self._is_past(game):
            return super().topic(game, seat)
        usable = usable_names(game, seat, self.occasion)
        armed = [name for name in usable if armed_topic(name) in orders]
        for name in armed:
            if only_way_to_play(game, seat, name, self.occasion):
                return armed_topic(name)
        watched = any(watch_topic(name) in orders for name in usable)
        return _IN_PERSON if armed or (watched and not self.rests(game, seat)) else super().topic(game, seat)

    def follow(self, game: Ti3, seat: Seat, order: Move) -> Move | None:
        if order.action == "play":
            return only_way_to_play(game, seat, read.choice(order.values, "card"), self.occasion)
        return order

    def fixed(self, game: Ti3) -> bool:
        return game.options.windows == "fixed"

    def blurred(self, game: Ti3) -> bool:
        """These two kinds come many at a time, and a delay for each would add up to minutes."""
        return self.waived_as not in ("dice", "votes")

    def close(self, game: Ti3, answers: dict[Seat, Any]) -> Flow:
        flow = super().close(game, answers)
        if not isinstance(flow, list):
            return flow
        # What has been played may leave some with nothing more that they could do.
        return [*flow[:-1], Offer.of(self.occasion, self.seats, self.text, self.waived_as)]

    def _is_past(self, game: Ti3) -> bool:
        timings = self.occasion.timings
        if Timing.CARD in timings:
            return all(play.cancelled or str(play.id) != self.occasion.key for play in game.pending(Resolve))
        if Timing.AGENDA in timings:
            council = game.council
            return council is None or [council.agenda] != self.occasion.picks["agenda"]
        if Timing.COUNCIL in timings:
            return game.council is None
        if "locals" in self.occasion.picks:
            return False
        return bool(_IN_COMBAT.intersection(timings)) and (game.fight is None or game.fight.over)
