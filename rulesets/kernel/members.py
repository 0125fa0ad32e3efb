"""Whether an object has all the members of a ruleset. It is asked at load, so that no game stops halfway for one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_origin

from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.options import Options
from rulesets.kernel.engine.packs import Pack
from rulesets.kernel.ruleset import Ruleset


@dataclass(frozen=True)
class _Member:
    name: str
    wanted: str
    fits: Callable[[Any], object]


def _extends(base: type) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, type) and issubclass(value, base)


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value)


def _is_lines(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(line, str) for line in value)


_MEMBERS = (
    _Member("key", "the name of its entry point", _is_text),
    _Member("title", "the game's name", _is_text),
    _Member("primer", "a tuple of five lines", _is_lines),
    _Member("players", "a range such as range(2, 5)", lambda value: isinstance(value, Sequence) and len(value)),
    _Member("state", "a subclass of Game", _extends(Game)),
    _Member("pack", "Pack or a subclass of it", _extends(Pack)),
    _Member("pack_home", "a package and a folder in it", lambda value: _is_lines(value) and len(value) == 2),
    _Member("options", "a subclass of Options", _extends(Options)),
)


def flaws(ruleset: object, key: str) -> list[str]:
    """Each is a clause about the ruleset, such as "it has no title". `key` is the name that it is registered by."""
    if not isinstance(ruleset, Ruleset):
        return ["its entry point must name an instance of a subclass of Ruleset"]
    found = []
    for member in _MEMBERS:
        if not hasattr(ruleset, member.name):
            found.append(f"it has no {member.name}, which must be {member.wanted}")
        elif not member.fits(getattr(ruleset, member.name)):
            found.append(f"its {member.name} must be {member.wanted}")
    if found:
        return found
    if ruleset.key != key:
        return [f"its key is {ruleset.key}, but its entry point is named {key}"]
    return list(_option_flaws(ruleset))


def _option_flaws(ruleset: Ruleset[Any]) -> Iterator[str]:
    declared = ruleset.state.model_fields["options"].annotation
    if isinstance(declared, type) and not issubclass(ruleset.options, declared):
        yield f"its state declares options as {declared.__name__}, but its options are {ruleset.options.__name__}"
    for name, field in ruleset.options.model_fields.items():
        if field.annotation not in (bool, str) and get_origin(field.annotation) is not Literal:
            yield f"its option {name} must be a bool or a Literal, or else a str"
        if field.is_required():
            yield f"its option {name} has no default"
