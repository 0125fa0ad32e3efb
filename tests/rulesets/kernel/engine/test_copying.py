"""A copy is equal to its original, and shares with it nothing that can change."""

from collections import Counter, deque
from functools import cached_property
from typing import Any, NamedTuple

import pytest
from pydantic import BaseModel, Field, PrivateAttr

from rulesets.kernel import Choice, Deferred, Option, Refusal
from rulesets.kernel.engine.copying import copy_of


class Spot(NamedTuple):
    x: int
    y: int


class Crate(NamedTuple):
    goods: list[str]


class Ship(BaseModel):
    crew: list[str] = []


class Flagship(Ship):
    flags: set[str] = set()


class Spy(BaseModel):
    _notes: list[str] = PrivateAttr(default_factory=list)


class Harbour(BaseModel):
    ships: dict[int, list[Ship]] = {1: [Flagship(crew=["Ann"], flags={"red"})]}
    guest: Ship | None = Ship()
    spots: list[Spot] = [Spot(1, 2)]
    crates: list[Crate] = [Crate(["tea"])]
    pair: tuple[Ship, int] = (Ship(), 1)
    tolls: Counter[str] = Counter(tea=1)
    queue: deque[int] = deque([1])
    anything: dict[str, Any] = {"deep": [{"er": [1]}]}
    spy: Spy = Spy()
    unstored: list[int] = Field(default=[], exclude=True)

    @cached_property
    def fleet_size(self):
        return len(self.ships[1])


CHANGES = [
    lambda harbour: harbour.ships[1].append(Ship()),
    lambda harbour: harbour.ships[1][0].crew.append("Bo"),
    lambda harbour: harbour.ships[1][0].flags.add("blue"),
    lambda harbour: harbour.guest.crew.append("Bo"),
    lambda harbour: setattr(harbour, "guest", None),
    lambda harbour: harbour.spots.clear(),
    lambda harbour: harbour.crates[0].goods.append("rum"),
    lambda harbour: harbour.pair[0].crew.append("Bo"),
    lambda harbour: harbour.tolls.update(["rum"]),
    lambda harbour: harbour.queue.append(2),
    lambda harbour: harbour.anything["deep"][0]["er"].append(2),
    lambda harbour: harbour.spy._notes.append("seen"),
]


@pytest.mark.parametrize("change", CHANGES)
def test_changing_a_copy_at_any_depth_leaves_the_original_alone(change):
    original = Harbour()
    copy = copy_of(original)
    assert copy == original
    change(copy)
    assert (original == Harbour(), copy == original) == (True, False)


def test_a_copy_has_no_cached_property_and_nothing_that_is_not_stored():
    original = Harbour(unstored=[1])
    assert original.fleet_size == 1
    copy = copy_of(original)
    copy.ships[1].append(Ship())
    assert (copy.fleet_size, copy.unstored, copy.tolls["rum"]) == (2, [], 0)


def test_deferred_options_are_listed_only_once_and_only_if_they_are_read():
    listings = []
    rest = [Option("far", "Far", barred="Too far.")]
    field = Choice("to", "To", Deferred(lambda: listings.append(1) or rest, first=[Option("near", "Near")]))
    assert (field.clean("near"), listings) == ("near", [])
    with pytest.raises(Refusal, match="Too far"):
        field.clean("far")
    assert (field.options == [Option("near", "Near"), *rest], len(field.options), listings) == (True, 2, [1])
