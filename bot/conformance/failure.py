"""How a check fails. `assert` would not do, since Python may be run with assertions off."""

_CONTEXT = 70


class Failure(Exception):
    """The ruleset broke a promise. The message is for its author."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Failure(otherwise)


def require_same(one: object, other: object, otherwise: str) -> None:
    """The failure quotes both around the first place where they differ."""
    if one == other:
        return
    texts = [repr(one), repr(other)]
    differing = (place for place, (left, right) in enumerate(zip(*texts, strict=False)) if left != right)
    at = next(differing, min(map(len, texts)))
    first, second = (text[max(0, at - _CONTEXT) : at + _CONTEXT] for text in texts)
    raise Failure(f"{otherwise}\n  one:   …{first}…\n  other: …{second}…")
