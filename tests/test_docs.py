import re
from pathlib import Path
from random import Random

from rulesets.kernel import Pace, Pack
from rulesets.kernel.agents.selfplay import random_commands
from rulesets.kernel.match import Match

ROOT = Path(__file__).parent.parent


def test_the_example_ruleset_plays():
    example = {"__name__": __name__}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/rulesets.md").read_text("utf-8"), re.DOTALL)[1], example)
    rules = example["RULESET"]
    match = Match.start(rules, Pack(format=1, ruleset="duel", name="Duel"), rules.options(), 3, "00", Pace.NONE)
    for command in random_commands(match, Random(0)):
        match.apply(command)
    assert match.game.winners


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
        for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
