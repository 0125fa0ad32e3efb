"""The identity of a thing on the table."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Ref:
    """A place, card, unit or seat, such as `Ref("system", "D4")`.

    An option and the group of shapes that shows it have equal refs, so a front end can match them with no game code.
    """

    kind: str
    id: str


OUTLOOK = Ref("outlook", "draft")
"""For the part of a picture that says how a draft is likely to go. The browser keeps it in sight, beside Send."""
