"""Kinds for the events in logs and records that were written before events had kinds.

Only their wording can tell them apart, so it is frozen here as it was released, and read nowhere else.
"""

import re
from collections.abc import Iterable

from rulesets.kernel.engine.journal import GM_DEED, RULING, SUBSTITUTION, Event

_KINDS_BY_OPENING = {"⟪The GM": GM_DEED, "⟪A co-GM": GM_DEED, "⟪Ruling:⟫ ": RULING}
OF_A_SUBSTITUTION = "⟧ takes over seat "
_SUBSTITUTION = re.compile(rf"⟦\d+{OF_A_SUBSTITUTION}")


def with_kinds(events: Iterable[Event]) -> list[Event]:
    return [event if event.kind else _with_kind(event) for event in events]


def _with_kind(event: Event) -> Event:
    for opening, kind in _KINDS_BY_OPENING.items():
        if event.text.startswith(opening):
            return event.model_copy(update={"kind": kind})
    return event.model_copy(update={"kind": SUBSTITUTION}) if _SUBSTITUTION.match(event.text) else event
