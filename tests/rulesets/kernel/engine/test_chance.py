import hashlib
import hmac
from collections import Counter

from rulesets.kernel.engine.chance import Chance

SEED = "00" * 31 + "01"


def test_a_roll_is_the_documented_keyed_hash():
    digest = hmac.new(bytes.fromhex(SEED), b"combat:0:0:0", hashlib.sha256).digest()
    assert Chance(seed=SEED).roll("combat", 20) == int.from_bytes(digest[:8], "big") % 20 + 1


def test_streams_do_not_disturb_each_other():
    alone, mixed = Chance(seed=SEED), Chance(seed=SEED)
    for _ in range(20):
        mixed.roll("other", 6)
        assert alone.roll("combat", 1000) == mixed.roll("combat", 1000)


def test_every_face_and_every_order_is_about_as_likely():
    chance = Chance(seed=SEED)
    faces = Counter(chance.roll("die", 6) for _ in range(6000))
    orders = Counter("".join(chance.shuffled("deck", "abc")) for _ in range(6000))
    for counts in (faces, orders):
        assert len(counts) == 6
        # 20.5 is the 99.9th percentile of chi-squared with five degrees of freedom.
        assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5


def test_a_bound_that_does_not_divide_the_hash_has_no_bias():
    chance, sides = Chance(seed=SEED), 3 << 62
    low = sum(chance.roll("die", sides) <= sides // 3 for _ in range(3000))
    assert 900 < low < 1100


def test_every_draw_is_logged():
    chance = Chance(seed=SEED)
    face, order = chance.roll("die", 6), chance.shuffled("deck", range(5))
    assert [(draw.kind, draw.size, draw.result) for draw in chance.unlogged] == [
        ("roll", 6, [face]),
        ("shuffle", 5, order),
    ]
