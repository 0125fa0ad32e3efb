"""Cells of the default pack that were once wrong. A game keeps its pack, so they are mended as it is read.

A row is mended only if it still has exactly the wrong cells, so a group's own version of a card is left alone.
"""

from typing import Any, TypeVar, cast

from rulesets.ti3.content.rows import Agenda, Usable
from rulesets.ti3.content.terms import Timing

R = TypeVar("R", bound=Usable | Agenda)

_ERRATA: dict[str, dict[str, tuple[Any, Any]]] = {
    "Aggressive Strategy": {"effects": (("for all, follow_own",), ("for in_turn, follow_own",))},
    "Chemical Warfare": {
        "when": ((Timing.INVASION,), (Timing.LANDING, Timing.INVASION)),
        "needs": (("invading", "dreadnoughts_there"), ("dreadnoughts_there",)),
        "targets": ((), ("planet besieged garrisoned",)),
    },
    "Conventions of War": {
        "against": (
            ("for against, choose planet own outlying docked, kill space_dock 1",),
            ("for against, choose planet own abroad docked, kill space_dock 1",),
        )
    },
    "Determine Policy": {"when": ((Timing.AGENDA,), (Timing.AGENDA, Timing.COUNCIL)), "needs": ((), ("drawing",))},
    "Emergency Repairs": {
        "when": ((Timing.ANY_TIME, Timing.BATTLE_ROUND), (Timing.ANY_TIME, Timing.BATTLE_ROUND, Timing.HITS))
    },
    "Humane Labor": {"against": (("round no_building",), ("round idle",))},
    "Into the Breach": {"effects": (("battle battle 1", "breach"), ("battle combat 1", "breach"))},
    "Star of Death": {"targets": (("planet there rival sunlit",), ("planet there sunlit",))},
    "Subsidized Industry": {
        "effects": (
            ("for target, choose planet own dockless, place space_dock 1",),
            ("for target, may planet own dockless, place space_dock 1",),
        )
    },
    "sacrifice": {"targets": ((), ("agent",)), "effects": (("sacrifice", "cancel"), ("sacrifice", "cancel"))},
    "sell": {"once": (False, True), "effects": (("forget", "gain_goods 6"), ("forget", "gain_goods 6"))},
}
"""By the row's name and then by column, what the cell was and what it is."""


def mended(row: R) -> R:
    cells = _ERRATA.get(row.name, {})
    if not cells or any(getattr(row, column, None) != wrong for column, (wrong, _) in cells.items()):
        return row
    return cast(R, row.model_copy(update={column: right for column, (_, right) in cells.items()}))
