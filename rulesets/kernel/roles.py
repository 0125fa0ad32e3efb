"""What players may ask to play, such as a side or a faction, before their game starts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rulesets.kernel.errors import Refusal
from rulesets.kernel.prompts.fields import Option


@dataclass(frozen=True)
class Roles:
    """A menu in the lobby. An option's `limit` is how many may take it. Its `value` is stored, so may not change."""

    label: str
    options: Sequence[Option]
    check: Callable[[Sequence[str]], object] | None = None
    """Given each seat's value, or "" for none, raises `Refusal` if a game cannot start with them."""
    sides: Callable[[Sequence[str]], Mapping[str, Sequence[int]]] | None = None
    """Given the same, the seats of each team by its name. A team gets a private thread, and is rated as one."""

    def find(self, value: str) -> Option | None:
        return next((option for option in self.options if option.value == value), None)

    def require_free(self, value: str, taken: Sequence[str]) -> None:
        """`taken` is what the other players have chosen."""
        option = self.find(value)
        if option is None:
            raise Refusal("That is not on offer in this game.")
        if taken.count(value) >= option.limit:
            raise Refusal(f"“{option.label}” is taken: it has room for {option.limit}.")

    def vetted(self, chosen: Sequence[str]) -> list[str]:
        """The choices that a game starts with. One that the ruleset has stopped offering counts as none."""
        known = [value if self.find(value) else "" for value in chosen]
        if self.check:
            self.check(known)
        return known
