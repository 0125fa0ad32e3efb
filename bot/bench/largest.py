"""The largest inputs that commands take."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import discord

from bot.bench.payloads import Json
from bot.packs.archives import zipped
from bot.packs.writing import as_files
from bot.tables.core import catalog
from rulesets.kernel import Ruleset
from rulesets.kernel.engine.packs import Rule
from rulesets.kernel.parsing.line import LONGEST_ORDER, MOST_ORDERS

PACK_NAME = "Tome"
CHATTER = "well I was thinking that we could perhaps try something else, and then see how it goes. "
_LONGEST_MESSAGE = 6000
_RULES, _RULE_WORDS = 2000, 130
_KIND = discord.AppCommandOptionType


class Call(NamedTuple):
    command: str
    options: dict[str, Any]
    focused: str = ""
    """The option to autocomplete, if the command is only being typed."""


def with_every_option_full(commands: list[Json], above: str = "") -> Iterator[Call]:
    """Each registered command with its required options, and with all, at their longest. Most will be refused."""
    for command in commands:
        name, options = f"{above}{command['name']}", command.get("options", [])
        if options and _KIND(options[0]["type"]) in (_KIND.subcommand, _KIND.subcommand_group):
            yield from with_every_option_full(options, f"{name} ")
            continue
        fullest = {option["name"]: _fullest(option) for option in options if _fullest(option) is not None}
        required = [option["name"] for option in options if option.get("required")]
        if fullest.keys() >= {*required}:
            yield Call(name, {key: fullest[key] for key in required})
            if len(fullest) > len(required):
                yield Call(name, fullest)
        for key in (option["name"] for option in options if option.get("autocomplete")):
            yield from (Call(name, {key: typed}, key) for typed in ("", fullest[key][:100]))


def _fullest(option: Json) -> Any:
    if option.get("choices"):
        return option["choices"][0]["value"]
    match _KIND(option["type"]):
        case _KIND.string:
            return (CHATTER * 100)[: option["max_length"]]
        case _KIND.integer:
            return option.get("max_value", 2**53 - 1)
        case _KIND.boolean:
            return True
        case _KIND.user:
            return discord.Object(1)
    return None


def for_a_player(order: str) -> Iterator[Call]:
    """Those that are legal. `order` is one that the player could give now."""
    yield Call("roll", {"dice": "+".join(["10d1000!"] * 10), "for": CHATTER * 2})
    yield Call("rules", {"query": "t " * 99})
    yield Call("do", {"order": (CHATTER * 20)[:LONGEST_ORDER]})
    yield Call("do", {"order": f"ok so I think that I will {order}, " * 5})
    yield Call("do", {"order": (f"{order}, " * LONGEST_ORDER)[:LONGEST_ORDER]})
    yield Call("do", {"order": (f"{order};" * MOST_ORDERS)[:_LONGEST_MESSAGE]})
    yield Call("dispute", {"what": (CHATTER * 6)[:500]})


def for_a_gm(rules: Ruleset[Any]) -> Iterator[Call]:
    yield Call("gm ruling", {"text": (CHATTER * 12)[:1000], "reason": (CHATTER * 4)[:300]})
    yield Call("gm rewind", {"to": "round 1"})
    yield Call("odds", {"attack": "30 cruiser, 30 destroyer", "defend": "60 destroyer", "ruleset": rules.key})
    yield Call("game practice", {"ruleset": rules.key, "players": rules.players[-1], "guided": False})


def pack_of(rules: Ruleset[Any]) -> bytes:
    """The default pack, with as many rules as a table may have, each as long as it may be."""
    entries = (Rule(topic=f"Topic {row}", source="house", section="All", text=_rule_text(row)) for row in range(_RULES))
    pack = catalog.default_pack(rules).model_copy(update={"name": PACK_NAME, "rules": tuple(entries)})
    return zipped(as_files(pack))


def _rule_text(row: int) -> str:
    return " ".join(f"word{row + place:06}" for place in range(_RULE_WORDS))
