import re

import pytest
from hypothesis import given, strategies

from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import escaped, fitted, markdown, paginate
from rulesets.kernel import strong, who


@pytest.mark.parametrize("text", ["# big", "> quote", "- list", "-# small", "1. item"])
def test_text_at_the_start_of_a_line_makes_no_block(text):
    assert "\\" in escaped(text)[:2]


@given(strategies.text(alphabet="\\*_~|`[]<>@#- a1.:/()"))
def test_escaped_text_has_no_live_marks_and_reads_as_typed(text):
    shown = escaped(text)
    assert re.sub(r"\\(.)", r"\1", shown).replace("\u200b", "") == text
    assert not re.search(r"[*_~|`\[<]|@(?!\u200b)", re.sub(r"\\.", "", shown))


def test_only_the_kernels_marks_make_formatting():
    assert markdown(strong(f"{who(0)} wins *"), ["_a_"]) == "**\\_a\\_ wins \\***"


@given(strategies.lists(strategies.text(alphabet="ab \n\\", max_size=90), max_size=8))
def test_pages_fit_and_lose_nothing_but_spacing(blocks):
    pages = paginate(blocks, 30)
    assert all(len(page) <= 30 for page in pages)
    assert "".join("".join(pages).split()) == "".join("".join(blocks).split())


def test_a_message_that_must_be_cut_keeps_its_head_and_tail_and_says_so():
    text = fitted("head", "line\n" * 1000, "tail")
    assert len(text) <= 2000
    assert text.startswith("head\nline")
    assert text.endswith("/log)\ntail")


def test_a_custom_id_keeps_its_released_form():
    custom_id = CustomId(Op.VALUE, 12, 0, 34, "bid", field="amount", value="a:b")
    assert str(custom_id) == "sg1:value:12:0:34:bid::amount::a:b"
    assert CustomId.parse(str(custom_id)) == custom_id
    assert CustomId.parse("someone:elses") is None
