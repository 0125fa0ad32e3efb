"""Sealed bids, made from the channel's post."""

from collections.abc import Sequence

from rulesets.fourd.state import FourD
from rulesets.kernel import Seat, Shortcut, move

_HIGHEST_LISTED = 23


def secret_bids(game: FourD, bidders: Sequence[Seat]) -> list[Shortcut]:
    """Purses are public, so the menu gives nothing away. A choice from it is answered in private."""
    richest = max(game.empires[seat].money for seat in bidders)
    menu = "Bid in secret…"
    amounts = range(min(richest, _HIGHEST_LISTED) + 1)
    bids = [Shortcut(f"Bid ${amount}", move("bid", amount=amount), menu=menu) for amount in amounts]
    if richest > _HIGHEST_LISTED:
        bids.append(Shortcut("Bid more…", move("bid"), menu=menu))
    return bids
