"""Parts, blocks and icons in markup."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.drawing.legibility import faults_in
from rulesets.kernel import Group, Icon, Label, blocks, draw, icons, silhouettes, strong, who
from rulesets.kernel.display.markup import literal, plain
from tests.support.games import start

NAMES = ["W" * 32] * 9
WORDS = st.lists(st.text("Wabil1", min_size=1, max_size=40), min_size=1, max_size=12).map(" ".join)
SHORT = st.text("Wabil ", min_size=1, max_size=40).filter(str.strip)


def labels_in(shapes):
    for shape in shapes:
        if isinstance(shape, Group):
            yield from labels_in(shape.shapes)
        elif isinstance(shape, Label):
            yield shape


@given(WORDS, st.integers(60, 370))
def test_a_paragraph_keeps_every_letter_and_fits(words, width):
    part = draw.paragraph(f"{icons.named(3)} {strong(words)}", width)
    drawn = "".join(plain(label.text, ["", "", "", "Dee"]) for label in labels_in(part.shapes))
    assert drawn.replace(" ", "") == f"♣Dee{words}".replace(" ", "")
    assert faults_in(draw.page("", "", [part], "Words."), NAMES) == []


@given(st.lists(st.tuples(SHORT, SHORT, WORDS), min_size=1, max_size=3))
def test_any_cards_can_be_read(cards):
    faces = [blocks.CardFace(name, kind, text, cost="$12", number="3") for name, kind, text in cards]
    assert faults_in(blocks.sheet("Cards", "", [blocks.Cards("Row", faces)]), NAMES) == []


def test_every_block_has_its_facts_in_words_and_in_the_picture():
    shown = [
        blocks.Stats("You", [blocks.Figure("Cash", "$9", icons.COIN)]),
        blocks.Cards("Row", [blocks.CardFace("Ice", "Planet", "Cold.", cost="$4")]),
        blocks.Table("Rivals", [[who(1), "17", "23"]], ["Ships", "Points"]),
        blocks.Track("Race", [blocks.Figure(who(0), "6")], 10),
        blocks.Picture(draw.text("D4 is empty"), ["D4 is empty"]),
        blocks.Table("Nothing", []),
    ]
    scene = blocks.sheet("Table", "Round 1", shown)
    words = plain("\n".join(scene.text), ["Ann", "Bo"])
    drawn = " ".join(label.text for label in labels_in(scene.shapes))
    for fact in ("$9", "Ice", "Cold.", "$4", "17", "23", "6", "10", "D4"):
        assert fact in words
        assert fact in drawn
    assert "Nothing" not in words
    assert faults_in(scene, NAMES) == []


def test_an_icon_is_its_fallback_in_plain_text_and_in_every_event():
    markup = f"{icons.named(0)} has {silhouettes.CRUISER.inline()} 2 cruisers"
    assert plain(markup, ["Ann"]) == "▲ Ann has 2 cruisers"
    match = start("fourd", 3)
    match.game.announce(markup)
    assert match.take_journal().events[-1].text == f"▲ {who(0)} has 2 cruisers"


def test_nobody_can_type_an_icon():
    assert plain(literal(icons.COIN.inline("free")), []) == "[coin:free]"


def test_two_icons_cannot_share_a_name():
    with pytest.raises(ValueError, match="coin"):
        Icon("coin", "M0 0Z", (1, 1))
