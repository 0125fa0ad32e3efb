import re
from dataclasses import replace
from pathlib import Path

import comet
import pytest

from bot.conformance.suite import CHECKS
from rulesets import kernel
from rulesets.kernel import testing

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples/comet"
GUIDE = (ROOT / "docs/rulesets.md").read_text("utf-8")
BLOCK = re.compile(r"```\w*\n(.*?)```", re.DOTALL)


def documented(*pages):
    """The names that the pages put in code spans. A name that only an example uses has not been explained."""
    prose = "".join(BLOCK.sub("", (ROOT / "docs" / page).read_text("utf-8")) for page in pages)
    return {name for span in re.findall(r"`([^`]+)`", prose) for name in re.findall(r"[\w-]+", span)}


def members(kind):
    return [name for name in (*vars(kind), *vars(kind).get("__annotations__", ())) if not name.startswith("_")]


def test_the_guide_shows_every_file_of_the_example_as_it_is():
    files = [EXAMPLE / "pyproject.toml", *EXAMPLE.glob("comet/pack/*"), *EXAMPLE.glob("*/*.py")]
    assert len(files) == 5
    for file in files:
        assert file.read_text("utf-8") in BLOCK.findall(GUIDE), file


def test_the_guides_own_turn_and_agent_work_in_the_example():
    names = {**vars(comet), **vars(kernel), "__name__": __name__}
    for block in BLOCK.findall(GUIDE):
        if block.startswith("class "):
            exec(block, names)
    table = testing.ScriptedGame.start(comet.RULESET, 2)
    table.game.points[0] = 3
    table.jump(names["Refuel"](seat=0), auction := comet.Auction(find="Amber"))
    table.do(0, "buy 2")
    assert (table.game.points[0], table.game.fuel[0]) == (1, 12)
    assert list(names["Prospector"](table.game, 0, None).answers(auction, None)) == [kernel.move("bid", amount=4)]


def guides_lesson(monkeypatch, **changes):
    names = {**vars(comet), **vars(kernel)}
    exec(next(block for block in BLOCK.findall(GUIDE) if "Lesson(" in block), names)
    monkeypatch.setattr(comet.RULESET, "lesson", replace(names["LESSON"], **changes))
    return testing.ScriptedGame.start_lesson(comet.RULESET)


def test_the_guides_own_lesson_is_won(monkeypatch):
    table = guides_lesson(monkeypatch)
    assert [command.values for command in table.follow_lesson()] == [{"amount": 4}]
    assert (table.game.winners, table.game.round) == ([0], 1)


@pytest.mark.parametrize(
    ("idea", "fault"),
    [
        (kernel.Idea("Too much.", move=kernel.move("bid", amount=11)), "idea 1 cannot be made.*0 to 10"),
        (kernel.Idea("Not open.", move=kernel.move("fly")), "lost|never shown"),
    ],
)
def test_following_a_bad_lesson_says_what_is_wrong(monkeypatch, idea, fault):
    with pytest.raises(AssertionError, match=fault):
        guides_lesson(monkeypatch, ideas=[idea]).follow_lesson()


@pytest.mark.parametrize(
    "names",
    [kernel.__all__, kernel.read.__all__, testing.__all__, members(testing.ScriptedGame), CHECKS],
    ids=["kernel", "read", "testing", "ScriptedGame", "checks"],
)
def test_every_public_name_is_documented(names):
    assert set(names) - documented("rulesets.md", "pictures.md") == set()


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
        for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
