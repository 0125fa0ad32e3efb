"""Cubes, ships and tokens: their shorthand, their worth, and paying with them."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from rulesets.kernel import Option, Ref, Written, counted, listed
from rulesets.sidereal.content import art

SHIP = "ship"
VP = "VP"
SMALL = ("g", "w", "b", "a")
LARGE = ("Y", "B", "T", "A")
"""The colours of each size, and last its wild cube."""
ANY = {"s": SMALL, "L": LARGE}
WILD_FOR = {code: size[-1] for size in (SMALL, LARGE) for code in size}
ROUND_TOKENS = ("vote", "charter", "harvest")
SERVICE, SMALL_FACTORY, LARGE_FACTORY = "service", "smallfactory", "largefactory"
ENVOY, ACKNOWLEDGEMENT, INSIGHT = "envoy", "acknowledgement", "insight"
BOUND = (ENVOY, ACKNOWLEDGEMENT, INSIGHT)
"""The tokens that a holder cannot pass on."""
TOKENS = (*ROUND_TOKENS, "factory", SERVICE, SMALL_FACTORY, LARGE_FACTORY, *BOUND)

NAMES = {
    "g": ("green", "food"),
    "w": ("white", "culture"),
    "b": ("brown", "industry"),
    "Y": ("yellow", "power"),
    "B": ("black", "information"),
    "T": ("blue", "biotech"),
    "U": ("ultratech",),
    "a": ("small wild",),
    "A": ("large wild",),
    SHIP: (SHIP, "*"),
    **{token: (token,) for token in TOKENS},
    SERVICE: ("service token", SERVICE),
    SMALL_FACTORY: ("small factory",),
    LARGE_FACTORY: ("large factory",),
    ACKNOWLEDGEMENT: (ACKNOWLEDGEMENT, "acknowledgment", "ack"),
}
LEGEND = (
    "Small: {g} green, {w} white, {b} brown, {a} wild. Large: {Y} yellow, {B} black, {T} blue, {A} wild. {U} ultratech."
).format_map({code: f"{icon.inline('')} {code}" for code, icon in art.GOODS.items()})

_ORDER = (*NAMES, *ANY, VP)
_WORTH = {
    **dict.fromkeys((*SMALL, "s", SHIP), 1.0),
    **dict.fromkeys((*LARGE, "L", "factory"), 1.5),
    **dict.fromkeys((SERVICE, SMALL_FACTORY), 2.0),
    **dict.fromkeys(("U", VP, LARGE_FACTORY), 3.0),
}
_ANY_NAMES = {"s": ("any small",), "L": ("any large",)}
_FACTORIES = re.compile(r"\b(small|large) factor(?:y|ies)\b")
_TERM = re.compile(r"([0-9]{1,2}) ?([A-Za-z]+)")
_CUBE_TERM = re.compile(r"\b([0-9]+)([gwbasYBTALU])\b")


_WORDS = {spelling.lower(): code for code in _ORDER if len(code) > 1 for spelling in (code, f"{code}s")}


def _from_cell(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    cell = _FACTORIES.sub(r"\1factory", cell)
    if _TERM.sub("", cell).replace(" and ", "").strip(" ,+;&"):
        raise ValueError(f"“{cell}” is not a list of goods such as 2g 1Y 1ship, with up to 99 of each")
    found: Counter[str] = Counter()
    for count, code in _TERM.findall(cell):
        found[_WORDS.get(code.lower(), code)] += int(count)
    return {code: count for code, count in found.items() if count or code not in _ORDER}


def _known(goods: dict[str, int]) -> dict[str, int]:
    for code, count in goods.items():
        if code not in _ORDER:
            near = [known for known in _ORDER if code.lower() in (known.lower(), *NAMES.get(known, ()))]
            hint = f"Did you mean {near[0]}?" if near else f"Use {', '.join(_ORDER)}"
            raise ValueError(f"“{code}” is not a good. Letter case matters here, since b is brown and B black. {hint}")
        if not 0 < count <= 99:
            raise ValueError(f"there can be 1 to 99 of a good, not {count}")
    return goods


def _to_cell(goods: Mapping[str, int]) -> str:
    return " ".join(f"{count}{code}" for code, count in goods.items()) or "0g"


Goods = Annotated[dict[str, int], BeforeValidator(_from_cell), AfterValidator(_known), Written(_to_cell)]


def read(text: str) -> dict[str, int]:
    """Raises `ValueError`, with a message for a pack's designer."""
    return _known(_from_cell(text))


def name_of(code: str) -> str:
    return (NAMES.get(code) or _ANY_NAMES.get(code) or (code,))[0]


def shown(goods: Mapping[str, int]) -> str:
    """As in "2g 1Y 2 ships"."""

    def term(code: str, count: int) -> str:
        if len(code) == 1:
            return f"{count}{code}"
        if code == VP:
            return f"{count} {VP}"
        name = name_of(code)
        return counted(count, name, name.replace("factory", "factories") if name.endswith("factory") else "")

    return " ".join(term(code, goods[code]) for code in in_order(goods)) or "nothing"


def in_order(goods: Mapping[str, int]) -> list[str]:
    """The codes of those that there are any of."""
    return [code for code in sorted(goods, key=_ORDER.index) if goods[code]]


@lru_cache(1024)
def illustrated(shorthand: str) -> str:
    """With each cube's icon, which bears its letter, in place of that letter. It is not for names or players' words."""
    return _CUBE_TERM.sub(lambda term: term[1] + art.GOODS[term[2]].inline(), shorthand)


def pictured(goods: Mapping[str, int]) -> str:
    return illustrated(shown(goods))


def spelled_out(shorthand: str) -> str:
    """As in "6 white" for "6w"."""
    return _CUBE_TERM.sub(lambda term: f"{term[1]} {name_of(term[2])}", shorthand)


def in_words(goods: Mapping[str, int]) -> str:
    """As in "2 green and 1 ship", for a control, which can show no icons."""
    return listed(spelled_out(shown({code: goods[code]})) for code in in_order(goods)) or "nothing"


def worth(goods: Mapping[str, int]) -> float:
    """The rough trade value."""
    total = 0.0
    for code, count in goods.items():
        total += _WORTH.get(code, 0) * count
    return total


def times(goods: Mapping[str, int], factor: int) -> Counter[str]:
    return Counter({code: count * factor for code, count in goods.items()})


def options(stock: Mapping[str, int]) -> list[Option]:
    """Every cube and the ship, even those that there are none of, and the tokens and points that there are."""
    codes = [code for code in (*NAMES, VP) if stock.get(code) or code not in (*TOKENS, VP)]
    return [_option(code, stock.get(code, 0)) for code in codes]


def any_colour_options(stock: Mapping[str, int]) -> list[Option]:
    return [_option(code, min(99, sum(stock.get(cube, 0) for cube in size))) for code, size in ANY.items()]


@lru_cache(1024)
def _option(code: str, held: int) -> Option:
    name, *aliases = NAMES.get(code) or _ANY_NAMES.get(code) or (code, "point")
    detail = f"{code}: up to {held}" if len(code) == 1 else f"Up to {held}"
    return Option(code, name, detail, (code, *aliases), limit=held, icon=art.GOODS[code], ref=Ref("good", code))


def settle(held: Mapping[str, int], cost: Mapping[str, int]) -> tuple[Counter[str], Counter[str]]:
    """What is left, and what is still wanted, after paying as much of a cost as can be. Wild cubes stand in."""
    left, short = _excess(held, cost), _excess(cost, held)
    if not any(code in ANY or WILD_FOR.get(code) in left for code in short):
        return left, short
    for code in sorted(short, key=lambda code: (code in ANY, short[code])):
        while short[code] and (paid := payment(left, {code: 1})):
            left -= paid
            short[code] -= 1
    return left, +short


def _excess(these: Mapping[str, int], over: Mapping[str, int]) -> Counter[str]:
    return Counter({code: more for code, count in these.items() if (more := count - over.get(code, 0)) > 0})


def missing(held: Mapping[str, int], cost: Mapping[str, int]) -> Counter[str]:
    _, short = settle(held, cost)
    return short


def payment(
    stock: Mapping[str, int], cost: Mapping[str, int], prefer: Sequence[str] = (), avoid: Collection[str] = ()
) -> Counter[str] | None:
    """The cubes that would pay a cost, or None. Wild cubes go last.

    A cost of any colour takes the preferred colours, and then whichever is most plentiful, but none to `avoid`.
    """
    # Most costs are either held as they stand, or lack a colour for which there is no wild cube.
    short = [code for code, count in cost.items() if stock.get(code, 0) < count]
    if not (short or prefer):
        return Counter({code: count for code, count in cost.items() if count > 0})
    if any(code not in ANY and not stock.get(WILD_FOR.get(code, "")) for code in short):
        return None
    left = Counter(stock)
    paid = Counter[str]()
    for code in sorted(cost, key=lambda code: code in ANY):
        size = ANY.get(code) or next((size for size in (SMALL, LARGE) if code in size), (code,))
        for _ in range(cost[code]):
            acceptable = [cube for cube in size if cube not in avoid] if code in ANY else [code, size[-1]]
            usable = [cube for cube in acceptable if left[cube]]
            if not usable:
                return None
            spent = min(usable, key=lambda cube: (cube not in prefer, cube == size[-1], -left[cube]))
            left[spent] -= 1
            paid[spent] += 1
    return paid
