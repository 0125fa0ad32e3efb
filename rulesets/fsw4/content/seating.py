"""Who is on which side, and who runs which faction, given what each asked for in the lobby."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rulesets.fsw4.content.factions import IDEOLOGIES, Faction
from rulesets.kernel import Option, Refusal, Roles, Seat

LEADS = (Faction.ALIENS, Faction.IMPERIALS)
"""The one faction of each side that is known before the Aliens back an ideology."""
_SIDES = ("Alien", "Imperial")
_MOST_ON_A_SIDE = 3


class Wish(NamedTuple):
    side: int | None = None
    faction: Faction | None = None


def _wishes() -> Iterator[tuple[Wish, Option]]:
    for side, (name, lead) in enumerate(zip(_SIDES, LEADS, strict=True)):
        key = name.lower()
        yield Wish(side), Option(key, f"{name} side", "Any of its factions", limit=_MOST_ON_A_SIDE)
        yield Wish(side, lead), Option(f"{key}/{lead}", lead.label, f"They are always on the {name} side")
        for faction in (faction for faction in Faction if faction not in LEADS):
            backing = " or ".join(ideology for ideology, pair in IDEOLOGIES.items() if (faction in pair) == (side == 0))
            detail = f"Yours if the Aliens back {backing}"
            yield Wish(side, faction), Option(f"{key}/{faction}", f"{name} side, {faction.label}", detail)


_WISHES = {option.value: wish for wish, option in _wishes()}


def wish_of(role: str) -> Wish:
    return _WISHES.get(role, Wish())


@cache
def teams(roles: tuple[str, ...]) -> tuple[list[Seat], list[Seat]]:
    """The seats of each side, beginning with the one that runs its Aliens or Imperials.

    Whoever has not chosen joins the smaller side, or the Alien side if they are level.
    """
    wishes = [wish_of(role) for role in roles]
    sides = [[seat for seat, wish in enumerate(wishes) if wish.side == side] for side in (0, 1)]
    for seat, wish in enumerate(wishes):
        if wish.side is None:
            min(sides, key=len).append(seat)

    def claim_to_lead(seat: Seat) -> tuple[bool, bool, Seat]:
        wanted = wishes[seat].faction
        return wanted not in LEADS, wanted is not None, seat

    return sorted(sides[0], key=claim_to_lead), sorted(sides[1], key=claim_to_lead)


def commanders(roles: tuple[str, ...], side: int, factions: Sequence[Faction]) -> dict[Faction, Seat]:
    """Who runs each of a side's three factions. Everyone has at least one."""
    first, *others = teams(roles)[side]
    lead, *allies = factions
    wanted = {seat: wish_of(roles[seat]).faction for seat in (first, *others)}
    if len(others) == len(allies):
        if wanted[others[0]] is allies[1] or wanted[others[1]] is allies[0]:
            others.reverse()
        return dict(zip(factions, (first, *others), strict=True))
    second = others[0] if others else first
    return {lead: first} | {ally: first if wanted[first] is ally else second for ally in allies}


def _check(roles: Sequence[str]) -> None:
    for name, team in zip(_SIDES, teams(tuple(roles)), strict=True):
        if not team:
            raise Refusal(f"Nobody is on the {name} side. Someone must choose it, or a computer be added.")
        if len(team) > _MOST_ON_A_SIDE:
            raise Refusal(
                f"{len(team)} players chose the {name} side, which has three factions. One must choose again."
            )


def _sides(roles: Sequence[str]) -> dict[str, list[Seat]]:
    return {f"{name} side": team for name, team in zip(_SIDES, teams(tuple(roles)), strict=True)}


ROLES = Roles("Choose your side or faction", [option for _, option in _wishes()], _check, _sides)
