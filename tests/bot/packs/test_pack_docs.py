"""Each pack's page names all that a designer may write, and its example works."""

import csv
import io
import re
from pathlib import Path

import pytest

from bot.cli.listings import cards_text
from bot.packs.columns import columns_of, settings_of, tables_of
from bot.tables.core import catalog
from rulesets.fourd.content.effects import Instant, Lasting
from rulesets.sidereal.content import goods
from rulesets.ti3.content import traits, vocabulary
from rulesets.ti3.content.terms import Pool, Strategy
from tests.support.packs import KEYS, adding, grid, read, saved

DOCS = Path(__file__).parents[3] / "docs/packs"


def vocabulary_of(key):
    ti3 = (vocabulary.VERBS, vocabulary.MEASURES, vocabulary.GROUPS, vocabulary.NOUNS, traits.Trait, traits.Span)
    return {
        "fourd": [*Lasting, *Instant],
        "sidereal": [*goods.NAMES, *goods.ANY, goods.VP],
        "ti3": [word for words in (*ti3, Pool, Strategy) for word in words]
        + [name for _, name in vocabulary.ADJECTIVES],
    }.get(key, [])


@pytest.mark.parametrize("key", KEYS)
def test_the_pages_name_every_table_column_choice_and_effect(key):
    model = catalog.find(key).pack
    columns = [column for row in tables_of(model).values() for column in columns_of(row).values()]
    words = {*settings_of(model), *tables_of(model), *vocabulary_of(key), *(column.name for column in columns)}
    words |= {choice for column in columns for choice in column.choices if choice}
    text = "".join(page.read_text("utf-8") for page in (DOCS / "README.md", *DOCS.glob(f"{key}*.md")))
    assert sorted(word for word in words if f"`{word}`" not in text) == []


@pytest.mark.parametrize("key", KEYS)
def test_the_worked_example_gives_what_the_page_shows(key):
    page = (DOCS / f"{key}.md").read_text("utf-8")
    files = {
        f"{table}.csv": saved(adding(grid(key, table), *csv.DictReader(io.StringIO(rows))))
        for table, rows in re.findall(r"```csv (\w+)\n(.*?)```", page, re.DOTALL)
    }
    reading = read(files)
    assert reading.problems == []
    listing = cards_text(reading.rules.cards(reading.pack))
    for line in re.search(r"```text\n(.*?)```", page, re.DOTALL)[1].splitlines():
        assert line in listing
