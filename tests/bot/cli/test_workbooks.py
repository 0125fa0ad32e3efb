"""`pack check` on workbooks from many programs.

The files in `workbooks` hold FSW4-AD's `maps` and `supply`. LibreOffice saved `sound` and `errors`, xlwt
`pasted-error.xls`, and XlsxWriter `unsaved-formula.xlsx`.
"""

import re
from pathlib import Path

import pytest

from bot.packs import limits
from bot.packs.archives import zipped
from tests.support.packs import changing, exported, grid, is_default, places, repacked, saved, workbook

SAVED = Path(__file__).parent / "workbooks"
MAIN = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
SPECIES, CARDS = grid("fourd", "species"), grid("fourd", "cards")
SOUND_LIMITS = {
    "Fortress": 3, "Hive": 4, "Battleship": 2, "Serpent": 9, "Battlecruiser": 2, "Cruiser": 3, "Destroyer": 2,
    "Frigate": 3, "Fighter": 4, "Garganaught": 3, "Scorpion": 12, "Devastator": 5, "Reaper": 16,
}  # fmt: skip


def sample(name):
    return (SAVED / name).read_bytes()


def is_sound(checked, found):
    """Whether a report is of the same pack as the limits in `sound` give when they are plain text."""
    rows = [["map", "unit", "limit"], *(["small", unit, limit] for unit, limit in SOUND_LIMITS.items())]
    return found["ok"] and found["changes"] == checked("supply.csv", saved(rows))["changes"]


def strict(xml):
    xml = xml.replace(MAIN, b"http://purl.oclc.org/ooxml/spreadsheetml/main")
    relations = b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    return xml.replace(relations, b"http://purl.oclc.org/ooxml/officeDocument/relationships")


def prefixed(xml):
    if b'xmlns="' + MAIN not in xml:
        return xml
    return re.sub(rb"<(/?)(?=\w+[\s/>])", rb"<\1x:", xml).replace(b'xmlns="' + MAIN, b'xmlns:x="' + MAIN)


WRITERS = {
    "Strict": strict,
    "prefixed tags": prefixed,
    "cells without addresses": lambda xml: re.sub(rb'<c r="\w+"(?![^>]*/>)', b"<c", xml),
    "a size that is too small": lambda xml: re.sub(rb'<dimension ref="[\w:]+"', b'<dimension ref="A1"', xml),
    "styles that break the schema": lambda xml: xml.replace(b'patternType="none"', b'patternType="plain"'),
    "a byte-order mark": lambda xml: b"\xef\xbb\xbf" + xml,
}


@pytest.mark.parametrize("name", ["sound.xlsx", "sound.xls", "sound.ods"])
def test_formulas_truth_values_and_merged_cells_read_the_same_in_each_format(checked, name):
    found = checked(name, sample(name))
    assert is_sound(checked, found)
    assert (found["ruleset"], found["notes"]) == ("fsw4", [])


@pytest.mark.parametrize("writer", WRITERS)
def test_another_writers_workbook_reads_the_same_and_its_errors_are_seen(checked, writer):
    assert is_default(checked("mine.xlsx", repacked(workbook(maps=grid("fsw4", "maps")), WRITERS[writer])))
    found = checked("mine.xlsx", repacked(sample("errors.xlsx"), WRITERS[writer]))
    assert places(found["problems"]) == [(2, "serpents"), (4, "scorpions")]


@pytest.mark.parametrize(
    ("name", "causes"),
    [
        *(
            (f"errors.{form}", {(2, "serpents"): "#DIV/0!", (4, "scorpions"): "#N/A"})
            for form in ("xlsx", "xls", "ods")
        ),
        ("pasted-error.xls", {(2, "serpents"): "#REF!"}),
        ("unsaved-formula.xlsx", {(2, "serpents"): "no saved result"}),
    ],
)
def test_an_error_is_refused_by_name_where_an_empty_cell_would_pass(checked, name, causes):
    problems = checked(name, sample(name))["problems"]
    assert places(problems) == list(causes)
    assert all(cause in problem["message"] for cause, problem in zip(causes.values(), problems, strict=True))


def test_a_carriage_return_in_a_cell_is_a_line_break(checked):
    rows, _ = changing(SPECIES, "Ribbots", flavour="Self-assembling frogs.¶Any puddle will do.", lasting="colonize 1¶")
    book = repacked(workbook(species=rows), lambda xml: re.sub("¶|&#182;".encode(), b"_x000D_\n", xml))
    assert is_default(checked("mine.xlsx", book))


@pytest.mark.parametrize("title", ["My aliens", "Sheet2", "Species v2", "speceis"])
def test_a_renamed_sheet_is_read_beside_one_that_kept_its_name(checked, title):
    rows, _ = changing(SPECIES, "Ribbots", money="9")
    found = checked("mine.xlsx", workbook(cards=CARDS, **{title: rows}))
    assert found["changes"] == ["species: 10 rows, with 1 changed"]
    assert [note["file"] for note in found["notes"]] == [f"mine.xlsx, sheet {title}"]


def test_a_renamed_sheet_that_lost_its_header_too_is_no_sound_pack(checked):
    (problem,) = checked("mine.xlsx", workbook(cards=CARDS, Aliens=SPECIES[1:]))["problems"]
    assert problem["file"] == "mine.xlsx, sheet Aliens"
    assert "species" in problem["message"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("mine.xls", sample("sound.xls")[:3000], "damaged"),
        ("mine.xlsx", sample("password.xlsx"), "password"),
        ("mine.xls", b"<html><table><tr><td>name", "Save it as .xlsx"),
        ("mine.numbers", zipped({"Index/Document.iwa": b""}), "Save it as .xlsx"),
    ],
    ids=["cut short", "password", "web page", "Numbers"],
)
def test_what_cannot_be_read_is_refused_by_its_cause(checked, name, data, cause):
    found = checked(name, data)
    assert not found["ok"]
    assert cause in str(found)


def test_a_cell_in_the_far_corner_is_refused_with_its_sheet(checked):
    book = workbook(lambda book: book["species"].cell(2**20, 2**14, "x"), species=SPECIES)
    assert "the sheet “species” has cells far below" in checked("mine.xlsx", book)["problems"][0]["message"]


def test_a_workbook_that_takes_too_long_is_stopped(checked, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 0)
    assert "stopped after 0 seconds" in checked("mine.xls", sample("sound.xls"))["refusal"]


def test_entities_are_not_expanded(checked):
    def define(xml):
        return re.sub(rb"<(?=worksheet|sst)", b'<!DOCTYPE w [<!ENTITY a "Ribbots">]><', xml.replace(b"Ribbots", b"&a;"))

    (problem,) = checked("mine.xlsx", repacked(workbook(species=SPECIES), define))["problems"]
    assert "damaged" in problem["message"]


def test_a_zip_may_hold_a_workbook_but_no_zip(checked):
    found = checked("mine.zip", zipped({"mine.xls": sample("sound.xls"), "old.zip": zipped(exported("fourd"))}))
    assert is_sound(checked, found)
    assert [note["file"] for note in found["notes"]] == ["old.zip"]
    (problem,) = checked("mine.zip", zipped({"inner.xlsx": zipped(exported("fourd"))}))["problems"]
    assert problem["file"] == "inner.xlsx"


@pytest.mark.parametrize("depth", [2, 30_000])
def test_nested_settings_are_refused(checked, depth):
    (problem, *_) = checked("pack.toml", b"resources = " + b"[" * depth + b"]" * depth, "--ruleset", "fourd")[
        "problems"
    ]
    assert "a plain value or a list" in problem["message"]
