"""How wide text will be, so that a ruleset can lay a picture out without opening a font."""

from functools import lru_cache

from rulesets.kernel.display.icon import INLINE_SCALE, icon_named
from rulesets.kernel.display.markup import IconRun, SeatRun, runs

NAME_EMS = 5.0
"""The room kept for a player's name, which rules do not know. A longer one is shortened when it is drawn."""
_OTHER_EMS = 0.75
_WIDE_EMS = 1.0
_FIRST_WIDE = 0x2000

# The advance of each character in Source Sans 3, in thousandths of an em, by weight.
CHARACTERS = (
    " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ["
    "\\]^_`abcdefghijklmnopqrstuvwxyz{|}~·\u00d7\u2212\u2013\u2014\u2019“”…½\u03b1\u03b2→"
)
_ADVANCES = {
    400: (
        200, 289, 426, 497, 497, 824, 609, 249, 303, 303, 418, 497, 249, 311, 249, 350, 497, 497, 497, 497, 497, 497,
        497, 497, 497, 497, 249, 249, 497, 497, 497, 425, 847, 544, 588, 571, 615, 527, 494, 617, 652, 263, 480, 579,
        486, 727, 647, 664, 566, 664, 569, 534, 536, 645, 515, 786, 513, 476, 539, 303, 350, 303, 497, 500, 542, 504,
        553, 456, 555, 496, 292, 504, 544, 246, 247, 495, 255, 829, 547, 542, 555, 555, 347, 419, 338, 544, 467, 719,
        446, 467, 425, 303, 241, 303, 497, 249, 497, 497, 480, 800, 249, 426, 426, 948, 808, 560, 565, 619,
    ),
    600: (
        200, 315, 482, 513, 513, 841, 639, 275, 324, 324, 438, 513, 275, 322, 275, 344, 513, 513, 513, 513, 513, 513,
        513, 513, 513, 513, 275, 275, 513, 513, 513, 444, 875, 558, 597, 576, 625, 538, 510, 628, 663, 282, 494, 597,
        502, 745, 657, 674, 582, 674, 592, 545, 546, 655, 536, 800, 541, 501, 540, 324, 344, 324, 513, 500, 549, 516,
        563, 462, 564, 507, 317, 520, 558, 262, 263, 522, 271, 843, 560, 549, 564, 564, 373, 431, 361, 556, 495, 748,
        481, 495, 443, 324, 255, 324, 513, 275, 513, 513, 480, 800, 275, 482, 482, 964, 827, 578, 583, 618,
    ),
    700: (
        200, 340, 537, 528, 528, 857, 667, 300, 344, 344, 457, 528, 300, 332, 300, 339, 528, 528, 528, 528, 528, 528,
        528, 528, 528, 528, 300, 300, 528, 528, 528, 463, 902, 573, 605, 582, 635, 548, 524, 638, 674, 301, 509, 614,
        518, 762, 665, 684, 596, 684, 613, 556, 556, 665, 556, 813, 567, 525, 541, 344, 339, 344, 528, 500, 555, 527,
        573, 467, 573, 518, 341, 534, 571, 276, 278, 548, 286, 857, 572, 555, 573, 573, 398, 443, 383, 568, 523, 776,
        514, 521, 460, 344, 268, 344, 528, 300, 528, 528, 480, 800, 300, 537, 537, 978, 846, 595, 600, 617,
    ),
    900: (
        200, 360, 580, 540, 540, 870, 690, 320, 360, 360, 472, 540, 320, 340, 320, 334, 540, 540, 540, 540, 540, 540,
        540, 540, 540, 540, 320, 320, 540, 540, 540, 478, 924, 584, 612, 586, 642, 556, 536, 646, 682, 316, 520, 628,
        530, 776, 672, 692, 608, 692, 630, 564, 564, 672, 572, 824, 588, 544, 542, 360, 334, 360, 540, 500, 560, 536,
        580, 472, 580, 526, 360, 546, 582, 288, 290, 568, 298, 868, 582, 560, 580, 580, 418, 452, 400, 578, 544, 798,
        540, 542, 474, 360, 278, 360, 540, 320, 540, 540, 480, 800, 320, 580, 580, 990, 860, 608, 614, 616,
    ),
}  # fmt: skip
_EMS = {
    weight: {character: advance / 1000 for character, advance in zip(CHARACTERS, advances, strict=True)}
    for weight, advances in _ADVANCES.items()
}


def text_width(markup: str, size: float, weight: int = 400) -> float:
    """Of one line. `weight` is 400, 600, 700 or 900."""
    return size * _ems(markup, weight)


@lru_cache(4096)
def _ems(markup: str, weight: int) -> float:
    total = 0.0
    for run in runs(markup):
        if isinstance(run, SeatRun):
            total += NAME_EMS
        elif isinstance(run, IconRun):
            total += icon_named(run.name).width * INLINE_SCALE
        else:
            known = _EMS[max(weight, 700) if run.strong else weight]
            total += sum(known.get(character) or _guessed(character) for character in run.text)
    return total


def _guessed(character: str) -> float:
    return _WIDE_EMS if ord(character) >= _FIRST_WIDE else _OTHER_EMS
