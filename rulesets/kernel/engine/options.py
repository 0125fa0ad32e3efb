"""The switches a table may set before it starts."""

import re
from collections.abc import Mapping
from typing import Any, Literal, Self, get_args, get_origin

from pydantic import BaseModel

from rulesets.kernel.display.markup import quoted
from rulesets.kernel.errors import Refusal
from rulesets.kernel.parsing.matching import choose
from rulesets.kernel.prompts.fields import Choice, Option

_SWITCH = (Option("on", "on", aliases=("yes", "true", "1")), Option("off", "off", aliases=("no", "false", "0")))


class Options(BaseModel, frozen=True):
    """Each field is a bool or a Literal, with a default, a title and a description."""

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

    def setting(self, key: str) -> str:
        value = getattr(self, key)
        return next(option.value for option, meaning in self._meanings(key).items() if meaning == value)

    def described(self) -> list[str]:
        return [f"{option.label}: {self.setting(option.value)}" for option in self.menu().options]

    def changed(self, text: str) -> Self:
        """Apply typed settings such as `rounds=4 all_pay`. A bare name turns a switch on."""
        changes = {}
        for term in re.sub(r"\s*[=:]\s*", "=", text).replace(",", " ").split():
            name, given, setting = term.partition("=")
            if not type(self).model_fields:
                raise Refusal(f"This game has no options, so {quoted(name)} cannot be set.")
            key = choose(name, self._by_key())
            picked = choose(setting if given else "on", self.settings(key))
            changes[key] = self._meanings(key)[self.settings(key).option(picked)]
        return self.model_copy(update=changes)

    @classmethod
    def _by_key(cls) -> Choice:
        return Choice("option", "Options", [Option(key, key) for key in cls.model_fields])

    @classmethod
    def _meanings(cls, key: str) -> Mapping[Option, Any]:
        kind = cls.model_fields[key].annotation
        if get_origin(kind) is Literal:
            return {Option(str(value), str(value)): value for value in get_args(kind)}
        return dict(zip(_SWITCH, (True, False), strict=True))
