"""The switches a table may set before it starts."""

import re
from collections.abc import Mapping
from enum import Enum
from typing import Any, Final, Literal, Self, get_args, get_origin

from pydantic import BaseModel

from rulesets.kernel.display.markup import clipped, literal, quoted
from rulesets.kernel.errors import Refusal
from rulesets.kernel.parsing.matching import choose
from rulesets.kernel.prompts.fields import Choice, Option

_SWITCH = (Option("on", "on", aliases=("yes", "true", "1")), Option("off", "off", aliases=("no", "false", "0")))
_NONE = Option("none", "none", aliases=("off", "no"))


class Prominence(Enum):
    MORE = "more"


MORE: Final = Prominence.MORE
"""Annotates an option that few tables change. The lobby lists it once it is set, and offers it in a second menu."""


class Options(BaseModel, frozen=True):
    """Each field is a bool, a Literal or a str, with a default, a title and a description.

    A str is typed as one word, and `none` empties it.
    """

    @classmethod
    def menu(cls) -> Choice:
        options = [
            Option(key, info.title or key, info.description or "", aliases=(key,))
            for key, info in cls.model_fields.items()
        ]
        return Choice("option", "Options", options)

    @classmethod
    def settings(cls, key: str) -> Choice:
        return Choice(key, cls.menu().show(key), list(cls._meanings(key)))

    @classmethod
    def is_text(cls, key: str) -> bool:
        return cls.model_fields[key].annotation is str

    @classmethod
    def is_minor(cls, key: str) -> bool:
        return any(mark is MORE for mark in cls.model_fields[key].metadata)

    def setting(self, key: str) -> str:
        value = getattr(self, key)
        if self.is_text(key) and value:
            return str(value)
        return next(option.value for option, meaning in self._meanings(key).items() if meaning == value)

    def described(self) -> list[str]:
        """A minor option is left out if it is as the other settings would leave it."""
        usual = type(self)()._with({key: getattr(self, key) for key in self._changed_main()})
        return [
            f"{option.label}: {clipped(self.setting(option.value), 40)}"
            for option in self.menu().options
            if not self.is_minor(option.value) or getattr(self, option.value) != getattr(usual, option.value)
        ]

    def changed(self, text: str) -> Self:
        """Apply typed settings such as `rounds=4 all_pay`. A bare name turns a switch on."""
        changes = {}
        for term in re.sub(r"\s*[=:]\s*", "=", text).replace(",", " ").split():
            name, given, setting = term.partition("=")
            if not type(self).model_fields:
                raise Refusal(f"This game has no options, so {quoted(name)} cannot be set.")
            key = choose(name, self._by_key())
            changes[key] = self._meaning(key, setting if given else "on")
        return self._with(changes)

    def implied(self, changes: Mapping[str, Any]) -> Mapping[str, Any]:
        """What else changes along with these settings, for an option that stands for several. What is typed wins."""
        return {}

    def check(self, pack: Any) -> None:
        """Raise `Refusal` if a game cannot be played with these settings and this pack."""

    def _with(self, changes: Mapping[str, Any]) -> Self:
        return self.model_copy(update={**self.implied(changes), **changes})

    def _changed_main(self) -> list[str]:
        fields = type(self).model_fields.items()
        return [key for key, info in fields if not self.is_minor(key) and getattr(self, key) != info.default]

    @classmethod
    def _meaning(cls, key: str, typed: str) -> Any:
        if cls.is_text(key):
            return "" if typed.lower() in (_NONE.value, *_NONE.aliases) else literal(typed)
        return cls._meanings(key)[cls.settings(key).option(choose(typed, cls.settings(key)))]

    @classmethod
    def _by_key(cls) -> Choice:
        return Choice("option", "Options", [Option(key, key) for key in cls.model_fields])

    @classmethod
    def _meanings(cls, key: str) -> Mapping[Option, Any]:
        kind = cls.model_fields[key].annotation
        if get_origin(kind) is Literal:
            return {Option(str(value), str(value)): value for value in get_args(kind)}
        if kind is str:
            return {_NONE: ""}
        return dict(zip(_SWITCH, (True, False), strict=True))
