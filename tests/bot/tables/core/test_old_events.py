"""Events have kinds, and those in released logs and records are given theirs on loading."""

import json
from pathlib import Path
from zipfile import ZipFile

from bot.tables.core.log import read_journal
from bot.tables.records.format import read_record
from rulesets.kernel.engine.journal import GM_DEED, PUBLIC, RULING, Event

RELEASED_JOURNAL = """{"events": [
    {"audience": "public", "text": "⟪The GM, ⟦0⟧, makes a ruling.⟫", "quiet": false},
    {"audience": "public", "text": "⟪Ruling:⟫ “Ties go to the defender.”", "quiet": false},
    {"audience": "public", "text": "⟪A co-GM peeks.⟫", "quiet": false},
    {"audience": "public", "text": "The GM acts for ⟦1⟧.", "quiet": false}
]}"""


def test_a_released_log_is_given_its_kinds():
    assert [event.kind for event in read_journal(RELEASED_JOURNAL).events] == [GM_DEED, RULING, GM_DEED, ""]


def test_a_kind_is_stored_only_if_there_is_one():
    assert Event(audience=PUBLIC, text="Hello").model_dump().keys() == {"audience", "text", "quiet"}
    ruling = Event(audience=PUBLIC, text="In any words", kind=RULING)
    assert Event.model_validate_json(ruling.model_dump_json()) == ruling


def test_a_released_record_is_given_its_kinds():
    with ZipFile(Path(__file__).parents[3] / "samples" / "format-3.records.zip") as samples:
        content = json.loads(samples.read(samples.namelist()[0]))
    content["moves"][0]["events"] = json.loads(RELEASED_JOURNAL)["events"]
    record = read_record(json.dumps(content).encode(), intact=False)
    assert [event.kind for event in record.moves[0].events] == [GM_DEED, RULING, GM_DEED, ""]
