"""A row of a pack's cards, and the two faces that it describes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, model_validator

from rulesets.kernel import ALTERNATIVES, SEMICOLONS, Icon, Name, Refers, Row, listed
from rulesets.sidereal.content import art, effects, formulas
from rulesets.sidereal.content.effects import LASTING, WHEN_GAINED, WHEN_RUN, Power, Quirk
from rulesets.sidereal.content.formulas import Converter, Price, colonies_wanted, goods_and
from rulesets.sidereal.content.goods import ANY, Goods, shown

Terrain = Literal["desert", "ice", "jungle", "ocean", "barren"]
Terrains = Annotated[tuple[Terrain, ...], SEMICOLONS]
Wanted = Annotated[tuple[Terrain | Literal["any", "even barren"], ...], SEMICOLONS, Field(max_length=4)]
Few = Annotated[int, Field(ge=0, le=99)]
Technologies = Annotated[tuple[Name, ...], SEMICOLONS, ALTERNATIVES, Refers("cards")]
AnotherCard = Annotated[str, Refers("cards")]

COLONY_DECKS = ("original", "B", "C")
TECHNOLOGY_DECKS = ("technology", "private technology")


def _only(allowed: tuple[Power, ...]) -> AfterValidator:
    def check(power: Power) -> Power:
        if power not in allowed:
            raise ValueError(f"“{power}” belongs in {'lasting' if power in LASTING else 'run_powers'}, not here")
        return power

    return AfterValidator(check)


def _readable_by(reader: Callable[[str], object]) -> AfterValidator:
    def check(formula: str) -> str:
        reader(formula)
        return formula

    return AfterValidator(check)


Lasting = Annotated[tuple[Annotated[Power, _only(LASTING)], ...], SEMICOLONS]
WhenRun = Annotated[tuple[Annotated[Power, _only(WHEN_RUN)], ...], SEMICOLONS]
WhenGained = Annotated[tuple[Annotated[Power, _only(WHEN_GAINED)], ...], SEMICOLONS]
Formula = Annotated[str, Field(max_length=200)]
Converters = Annotated[
    tuple[Annotated[Formula, _readable_by(formulas.read_converter)], ...], SEMICOLONS, Field(max_length=4)
]
Prices = Annotated[tuple[Annotated[Formula, _readable_by(formulas.read_price)], ...], SEMICOLONS, Field(max_length=4)]


@dataclass(frozen=True)
class Face:
    """One side of a card. `converters` has each way of running each of them."""

    converters: tuple[Converter, ...]
    terrain: tuple[Terrain, ...]
    bonus: Mapping[str, int]
    lasting: tuple[Power, ...]
    arrow: str = "→"

    @cached_property
    def slots(self) -> list[list[Converter]]:
        """The ways of each converter."""
        return [list(ways) for _, ways in groupby(self.converters, key=lambda way: way.slot)]

    @property
    def icon(self) -> Icon | None:
        """A colony's planet, or else the first thing that the card takes."""
        if self.terrain:
            return art.PLANETS[self.terrain[0]]
        return next((art.GOODS[code] for way in self.converters for code in way.inputs), None)

    @cached_property
    def text(self) -> str:
        parts = ["/".join(self.terrain), "; ".join(formulas.text_of(ways, self.arrow) for ways in self.slots)]
        if self.bonus:
            parts.append(f"{shown(self.bonus)} once")
        return ", ".join(filter(None, (*parts, *effects.in_words(self.lasting))))


class Card(Row, frozen=True):
    """A colony, a technology or a faction's card. One with a `build_price` must be built before use."""

    name: Name
    deck: Literal[
        "original",
        "B",
        "C",
        "private colony",
        "relic",
        "technology",
        "private technology",
        "faction",
        "project",
        "constraint",
        "undesirable",
        "token",
    ]
    faction: Annotated[str, Refers("factions")] = ""
    species: Annotated[str, Field(max_length=40)] = ""
    quirks: Annotated[tuple[Quirk, ...], SEMICOLONS] = ()
    cost: Goods = {}
    consumes: Wanted = ()
    build_techs: Technologies = ()
    when_gained: WhenGained = ()
    purple: bool = False
    """It runs in the trade phase, once a round, and may use up `run_consumes` and have `run_powers`."""
    run_consumes: Wanted = ()
    run_powers: WhenRun = ()
    donates: bool = False
    ring: bool = False
    inputs: Goods = {}
    outputs: Goods = {}
    converters: Converters = ()
    terrain: Terrains = ()
    bonus: Goods = {}
    lasting: Lasting = ()
    upgrade: Goods = {}
    upgrade_consumes: Wanted = ()
    upgrades: Prices = ()
    upgrade_techs: Technologies = ()
    back_inputs: Goods = {}
    back_outputs: Goods = {}
    back_converters: Converters = ()
    back_terrain: Terrains = ()
    back_bonus: Goods = {}
    back_lasting: Lasting = ()
    half_of: AnotherCard = ""
    project: AnotherCard = ""
    reverse_of: AnotherCard = ""
    die: Annotated[int, Field(ge=0, le=7)] | None = None
    forbids: Literal["", "g", "w", "b", "Y", "B", "T", "U"] = ""
    invent_cost: Goods = {}
    invent_vp: Few = 0
    stand_in: bool = False

    @model_validator(mode="before")
    @classmethod
    def _with_marked_outputs_as_converters(cls, cells: Any) -> Any:
        """Plain goods have no place for a donation mark."""
        for side in ("", "back_") if isinstance(cells, dict) else ():
            outputs, inputs = cells.get(f"{side}outputs"), cells.get(f"{side}inputs") or ""
            if isinstance(outputs, str) and isinstance(inputs, str) and formulas.has_donation_mark(outputs):
                formula = f"{inputs} → {outputs.replace(';', ' ')}; {cells.get(f'{side}converters') or ''}"
                cells = {**cells, f"{side}inputs": {}, f"{side}outputs": {}, f"{side}converters": formula}
        return cells

    @cached_property
    def faces(self) -> tuple[Face, Face]:
        arrow = "steals" if Quirk.THEFT in self.quirks else "→"
        front = tuple(self._ways(self.inputs, self.outputs, self.converters))
        back = tuple(self._ways(self.back_inputs, self.back_outputs, self.back_converters))
        return (
            Face(front, self.terrain, self.bonus, self.lasting, arrow),
            Face(back, self.back_terrain, self.back_bonus, self.back_lasting, arrow),
        )

    def _ways(self, inputs: Goods, outputs: Goods, written: tuple[str, ...]) -> Iterator[Converter]:
        slots = [formulas.read_converter(formula) for formula in written]
        if outputs or (self.purple and not slots):
            slots.insert(0, (Converter(inputs, outputs),))
        for slot, ways in enumerate(slots):
            for way in ways:
                if self.donates and way.outputs:
                    yield replace(way, slot=slot, outputs={}, donations=way.outputs)
                else:
                    yield replace(way, slot=slot)

    def face(self, upgraded: bool) -> Face:
        front, back = self.faces
        return back if upgraded else front

    @property
    def title(self) -> str:
        """Each species has its own version of a technology."""
        return f"{self.name} ({self.species})" if self.species and self.deck == "technology" else self.name

    @cached_property
    def is_white(self) -> bool:
        """Whether its converters are for the economy phase."""
        return not (self.purple or Quirk.THEFT in self.quirks or Quirk.GIFT in self.quirks)

    @property
    def support_needed(self) -> int:
        return 2 if self.ring else 1

    @cached_property
    def upgrade_prices(self) -> tuple[Price, ...]:
        """The ways to flip it with goods and colonies."""
        plain = Price(self.upgrade, ("any",) if self.ring else self.upgrade_consumes)
        return tuple(price for price in (plain, *map(formulas.read_price, self.upgrades)) if price.text)

    @property
    def upgradable(self) -> bool:
        return bool(self.upgrade_prices or self.upgrade_techs)

    @cached_property
    def build_price(self) -> str:
        return listed(filter(None, (goods_and(self.cost, colonies_wanted(self.consumes)), *self.build_techs)), "or")

    @cached_property
    def upgrade_price(self) -> str:
        techs = list(self.upgrade_techs)
        if techs and Quirk.BORROWED_TECH in self.quirks:
            techs[0] = f"a borrowed {techs[0]}"
        return listed([*(price.text_with_reward for price in self.upgrade_prices), *techs], "or")

    @property
    def flipped_by(self) -> str:
        """All that can turn it over, whether or not its holder has a say."""
        if Quirk.CROSS in self.quirks:
            return "a cross colonization"
        if Quirk.TRIPLE in self.quirks:
            return "a triple"
        return self.upgrade_price if self.die is None else f"two {self.die}s"

    def run_price(self, way: Converter) -> str:
        return listed(filter(None, (way.input_text, *colonies_wanted(self.run_consumes))))

    def run_text(self, way: Converter) -> str:
        """For a purple card."""
        result = listed(filter(None, (way.output_text, *effects.in_words(self.run_powers))))
        return f"{self.run_price(way)} → {result}" if self.run_price(way) else result

    def side_text(self, upgraded: bool) -> str:
        front, back = self._side_texts
        return back if upgraded else front

    @cached_property
    def _side_texts(self) -> tuple[str, str]:
        return self._worded(upgraded=False), self._worded(upgraded=True)

    def _worded(self, *, upgraded: bool) -> str:
        face = self.face(upgraded)
        if self.purple:
            ways = " or ".join(map(self.run_text, face.converters))
            return ", ".join(("in trade", ways, *effects.in_words(face.lasting)))
        if Quirk.GIFT in self.quirks and face.converters:
            gift = face.converters[0]
            first = f"the first to trade it away each round gets {shown(gift.outputs)}"
            return f"{first}, and the Faderan {shown(gift.donations)}"
        return ", ".join(filter(None, (*self._notes(), face.text, *effects.in_words(self.when_gained))))

    def _notes(self) -> Iterator[str]:
        if self.ring:
            yield "ringed"
        if Quirk.INTEREST in self.quirks:
            yield "interest, in one colour, for a borrower"
        if self.deck == "undesirable":
            yield f"for the {self.faction} to run"
        if self.forbids:
            yield f"its holder cannot spend {self.forbids}"
        if self.half_of:
            yield f"runs with {self.half_of}"
        if self.die is not None:
            yield f"on a roll of {self.die}"

    def text(self, upgraded: bool = False) -> str:
        text = self.side_text(upgraded)
        if self.flipped_by and not upgraded:
            text += f". For {self.flipped_by}: {self.side_text(True) if self.purple else self.faces[1].text}"
        return text

    def idle_columns(self) -> Iterator[tuple[str, str]]:
        """Cells that the game would pass over, or misplay, each with what is wrong."""
        yield from self._vague_gains()
        for column in ("run_powers", "run_consumes"):
            if getattr(self, column) and not self.purple:
                yield column, f"{column} does nothing unless the card is purple"
        for column in ("bonus", "when_gained", "cost", "consumes"):
            if getattr(self, column) and self.deck == "technology":
                yield column, f"{column} does nothing on a technology, which is invented or shared"
        if self.bonus and self.deck == "faction" and not self.build_price:
            yield "bonus", "bonus does nothing on a card that a faction starts with. Add it to the faction's goods"
        if self.flipped_by and not (self.faces[1].text or self.back_converters):
            yield "upgrade", "this card can be upgraded, but has no back side"
        if any(way.envoys for face in self.faces for way in face.converters) and Quirk.THEFT not in self.quirks:
            yield "converters", "envoys are an input only of a card with the quirk theft"
        needed = {
            "private technology": ("faction", "cost", "invent_cost"),
            "project": ("project",),
            "constraint": ("faction", "forbids"),
            "undesirable": ("faction", "species"),
        }
        for column in needed.get(self.deck, ()):
            if not getattr(self, column):
                yield column, f"a card of the {self.deck} deck needs its {column}"

    def _vague_gains(self) -> Iterator[tuple[str, str]]:
        gains = {column: [getattr(self, column)] for column in ("outputs", "bonus", "back_outputs", "back_bonus")}
        gains["upgrades"] = [price.reward for price in self.upgrade_prices]
        for column in ("converters", "back_converters"):
            ways = [way for formula in getattr(self, column) for way in formulas.read_converter(formula)]
            gains[column] = [way.donations for way in ways] + [self._not_passed_through(way) for way in ways]
        for column, piles in gains.items():
            if vague := {code for pile in piles for code in pile if code in ANY}:
                yield column, f"{min(vague)} means a cube of any colour to pay. For one to gain, use a wild cube"

    def _not_passed_through(self, way: Converter) -> Mapping[str, int]:
        """A thief takes any colour, and interest comes in the colour that went in."""
        if Quirk.THEFT in self.quirks:
            return {}
        passed = list(way.inputs)[:1] if Quirk.INTEREST in self.quirks else []
        return {code: count for code, count in way.outputs.items() if code not in passed}
