"""The notation of `/roll`."""

import re
from contextlib import suppress
from random import Random

import pytest

from bot.tables.players.dice import Roll
from rulesets.kernel import Refusal


def total(typed, *faces):
    left = list(faces)
    shown = Roll.read(typed).thrown(lambda sides: left.pop(0), "")
    assert not left
    return int(re.search(r"⟪(-?\d+)⟫$", shown)[1])


@pytest.mark.parametrize(
    ("typed", "faces", "expected"),
    [
        ("2d20kh1", (4, 17), 17),
        ("2D20 KL1 + 5", (4, 17), 9),
        ("2d20k", (9, 9), 9),
        ("4d6kh3", (1, 6, 3, 3), 12),
        ("4d6dl1", (1, 6, 3, 3), 12),
        ("4d6dh2-1", (1, 6, 3, 3), 3),
        ("2d6!", (6, 6, 2, 5), 19),
        ("2d6r1", (1, 1, 4), 5),
        ("6d10>=8", (8, 7, 10, 1, 9, 2), 3),
        ("3d10 < 3", (1, 3, 2), 2),
        ("d%", (73,), 73),
        ("4dF+1", (1, 2, 3, 3), 2),
        ("2d6*10-d4", (2, 3, 4), 46),
    ],
)
def test_the_usual_notation(typed, faces, expected):
    assert total(typed, *faces) == expected


def test_a_roll_shows_what_it_dropped():
    faces = iter((4, 17))
    assert Roll.read("2d20kh1").thrown(lambda sides: next(faces), "") == "2d20kh1: (17; dropped 4) = ⟪17⟫"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("2d20kh3", "keep 3"), ("2d6dl2", "drop 2"), ("d6r6", "every die"), ("4dF!", "Fudge"), ("2d6+", "2d20kh1")],
)
def test_an_impossible_roll_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        Roll.read(typed)


def test_dice_that_always_explode_stop():
    assert Roll.read("d2!").thrown(lambda sides: sides, "").endswith("⟪202⟫")


def test_any_roll_is_refused_or_fits_a_message():
    rng = Random(1)
    parts = [
        ("", "0", "3", "100"),
        ("d",),
        ("1", "2", "1000", "%", "f"),
        ("", "r1", "r999"),
        ("", "!"),
        ("", "k", "dl2"),
    ]
    lengths = []
    for _ in range(500):
        with suppress(Refusal):
            lengths.append(
                len(Roll.read("".join(map(rng.choice, parts))).thrown(lambda sides: rng.choice((1, sides)), ""))
            )
    assert len(lengths) > 100
    assert max(lengths) < 1700
