"""The white converters that a player holds, as every token, half-card and constraint leaves them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rulesets.kernel import Option, Seat, who
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.content.effects import Quirk
from rulesets.sidereal.content.formulas import Converter
from rulesets.sidereal.rules import items
from rulesets.sidereal.rules.factions import eni_et, kit, yengii
from rulesets.sidereal.state import Holding, Sidereal

_NUMERALS = ("I", "II", "III", "IV", "V")


class Run(NamedTuple):
    """One way to run one converter."""

    holding: Holding
    way: Converter
    key: str
    """What an answer calls it. A card's first has the card's own number."""
    name: str
    """Its card's, and which of the card's converters it is."""
    choice: str = ""
    """What tells it from the other ways to run the same converter."""
    barred: str = ""
    is_undesirable: bool = False
    is_interest: bool = False

    @property
    def converter(self) -> tuple[int, int]:
        """It is the same for all the ways of one converter."""
        return self.holding.id, self.way.slot

    @property
    def most(self) -> int:
        return self.holding.most_runs - self.holding.ran.count(self.way.slot)

    @property
    def is_free(self) -> bool:
        """There is nothing to decide, so it runs unasked."""
        return not (self.way.takes_anything or self.choice or self.is_undesirable)

    @property
    def label(self) -> str:
        label = f"{self.name} ({self.choice})" if self.choice else self.name
        return label if self.holding.lender is None else f"{who(self.holding.lender)}'s {label}"

    @property
    def option(self) -> Option:
        icon = next((art.GOODS[code] for code in self.way.inputs), None)
        return Option(
            self.key, self.label, self.way.text, limit=self.most, barred=self.barred, icon=icon, ref=self.holding.ref
        )


def white(game: Sidereal, seat: Seat) -> list[Run]:
    """All of them, with those that this seat may not run barred."""
    cards = [holding for holding in kit.whole_cards(game, seat) if game.card(holding).is_white]
    return [run for holding in cards for run in runs_of(game, seat, holding)]


def ways_of(game: Sidereal, holding: Holding) -> list[Converter]:
    """A card's converters, joined to its other half's, and with its tokens applied."""
    ways, half = list(game.face(holding).converters), game.second_half(holding)
    if half and ways and game.face(half).converters:
        ways = [way.joined(game.face(half).converters[0]) if way.slot == 0 else way for way in ways]
    if holding.factories or holding.added or holding.harvested:
        ways = [_improved(way, holding) for way in ways or [Converter()]]
    if holding.serviced:
        ways = [eni_et.serviced(way) if way.slot in holding.serviced else way for way in ways]
    return ways


def key_of(holding: Holding, place: int) -> str:
    return f"{holding.id}.{place}" if place else str(holding.id)


def _improved(way: Converter, colony: Holding) -> Converter:
    outputs = Counter(way.outputs) + colony.extra_outputs if way.slot == 0 else Counter(way.outputs)
    factor = 2 if colony.harvested else 1
    return replace(way, outputs=goods.times(outputs, factor), donations=goods.times(way.donations, factor))


def runs_of(game: Sidereal, seat: Seat, holding: Holding) -> Iterator[Run]:
    card, colours = game.card(holding), yengii.binding(game, seat, holding)
    ways = ways_of(game, holding)
    is_interest, is_undesirable = Quirk.INTEREST in card.quirks, card.deck == "undesirable"
    if is_interest:
        ways = eni_et.by_colour(ways)
    barred = ""
    if is_interest and card.faction == game.players[seat].faction:
        barred = f"{card.name} pays interest only to others. Lend it."
    if is_undesirable and card.faction != game.players[seat].faction:
        barred = f"Only the {card.faction} can run {card.name}. Lend it to them."
    name = items.whole_name(game, holding)
    for place, way in enumerate(ways):
        yield Run(
            holding,
            way,
            key_of(holding, place),
            f"{name} {_NUMERALS[way.slot]}" if ways[-1].slot else name,
            _choice_among(way, ways) if len(ways) > 1 else "",
            barred or yengii.objection_to_cost(way.inputs, colours),
            is_undesirable,
            is_interest,
        )


def _choice_among(way: Converter, ways: Sequence[Converter]) -> str:
    rivals = [other for other in ways if other.slot == way.slot and other is not way]
    if not rivals:
        return ""
    differs = way.outputs if all(other.inputs == way.inputs for other in rivals) else way.inputs
    return goods.spelled_out(goods.shown(differs))
