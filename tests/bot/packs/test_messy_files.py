"""Files as people save them read the same as clean ones, or are refused by their cause."""

import re
from datetime import date

import pytest

from bot.packs.archives import zipped
from tests.support.packs import KEYS, adding, changing, default, exported, grid, problems, read, saved, workbook

NUMBER = re.compile(r"-?\d+")


def cells(change):
    return lambda rows: saved([rows[0], *([change(cell) for cell in row] for row in rows[1:])])


def numbers(form):
    # A faction's team is a name that may be a digit, and no amount.
    return lambda rows: saved(
        [
            form.format(cell) if NUMBER.fullmatch(cell) and name != "team" else cell
            for name, cell in zip(rows[0], row, strict=True)
        ]
        for row in rows
    )


FORMS = {
    "semicolons": lambda rows: saved(rows, delimiter=";"),
    "tabs in UTF-16": lambda rows: saved(rows, "utf-16", delimiter="\t"),
    "UTF-16 with no mark": lambda rows: saved(rows, "utf-16-be"),
    "a mark and old Mac lines": lambda rows: saved(rows, "utf-8-sig", lineterminator="\r"),
    "Windows-1252": lambda rows: saved(rows, "cp1252"),
    "headings as words": lambda rows: saved([[f" {each.replace('_', ' ').upper()} " for each in rows[0]], *rows[1:]]),
    "spaces": cells(lambda cell: f" {cell.replace(' ', chr(0xA0))}  "),
    "reversed and extra columns": lambda rows: saved([["Designer's remark", *row[::-1], ""] for row in rows]),
    "a title and empty rows": lambda rows: saved([["My pack, v2"], [], *rows[:2], ["", ""], [" "], *rows[2:], []]),
    "a separator line": lambda rows: b"sep=;\n" + saved(rows, delimiter=";"),
    "dollars": numbers("${}"),
    "points": numbers("{}.0"),
    "commas": numbers("{},00"),
    "capital switches": cells(lambda cell: {"true": "TRUE", "false": "No"}.get(cell, cell)),
    "ticks": cells(lambda cell: {"true": "x", "false": "FALSCH"}.get(cell, cell)),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("key", KEYS)
def test_every_table_reads_the_same_however_it_is_saved(key, form):
    files = {name: FORMS[form](grid(key, name[:-4])) for name in exported(key) if name.endswith(".csv")}
    reading = read(files)
    assert reading.problems == []
    assert reading.pack == default(key)


@pytest.mark.parametrize(
    ("key", "table", "columns"),
    [
        ("fourd", "cards", "kind deck resources lasting instant target"),
        ("fourd", "species", "planets lasting"),
        ("fsw4", "systems", "map borders home"),
        ("sidereal", "cards", "deck faction terrain lasting run_powers upgrade_techs"),
        ("ti3", "actions", "when needs targets effects"),
        ("ti3", "agendas", "elects against"),
        ("ti3", "abilities", "race modifiers"),
        ("ti3", "races", "home units techs leaders"),
    ],
)
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_keywords_and_references_may_be_in_any_case(key, table, columns, case):
    head, *rows = grid(key, table)
    rows = [
        [case(cell) if name in columns.split() else cell for name, cell in zip(head, row, strict=True)] for row in rows
    ]
    assert read({f"{table}.csv": saved([head, *rows])}).pack == default(key)


@pytest.mark.parametrize("name", ["CARDS.CSV", "My deck - cards (2).csv", "Sheet1.txt", "deck"])
def test_a_table_is_known_by_its_header_whatever_its_name(name):
    assert read({name: exported("sidereal")["cards.csv"]}).pack == default("sidereal")


def test_a_zip_may_have_a_folder_and_litter():
    litter = {
        "__MACOSX/deck/._cards.csv": b"\0\5",
        "deck/art/moon.png": b"\x89PNG",
        "deck/README.txt": b"\xc7\xe5\xf0\xee",
    }
    reading = read({"deck.zip": zipped({f"deck/{name}": data for name, data in exported("fsw4").items()} | litter)})
    assert reading.pack == default("fsw4")
    assert [note.file for note in reading.notes] == ["deck/README.txt"]


def with_card(**card):
    return adding(grid("fourd", "cards"), {"name": "New", "kind": "planet", **card})


@pytest.mark.parametrize("name", ["Café Señor", "Größe", "L\u2019Œil “2”"])
def test_western_text_in_a_windows_encoding_is_read_with_a_note(name):
    reading = read({"cards.csv": saved(with_card(name=name), "cp1252")})
    assert reading.pack.cards[-1].name == name
    assert "read as Windows-1252" in str(reading.notes[0])


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ({"cost": "1,000"}, "could be 1 or 1000"),
        ({"cost": "2.5"}, "not a whole number"),
        ({"cost": "2 3"}, "not a whole number"),
        ({"cost": "1_0"}, "not a whole number"),
        ({"cost": "1e9"}, "the most is 50"),
        ({"stand_in": "maybe"}, "not yes or no"),
        ({"flavour": "#NAME?"}, "left the error"),
        ({"flavour": "CafÃ©"}, "garbled"),
        ({"flavour": "x" * 2001}, "at most 2000 characters"),
        ({"lasting": "gain 2"}, "belongs in the instant column"),
    ],
)
def test_a_doubtful_cell_is_refused_by_its_cause(card, cause):
    (problem,) = problems({"cards.csv": saved(with_card(**card))})
    assert problem.startswith(f"cards.csv, row 112, column {next(iter(card))}: ")
    assert cause in problem


SPECIES = grid("fourd", "species")


def headed(old, new):
    return saved([[new if each == old else each for each in SPECIES[0]], *SPECIES[1:]])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (headed("lasting", "lastng"), "column lastng: there is no such column. Did you mean lasting?"),
        (headed("lasting", ""), "has values but no heading. Is it lasting?"),
        (headed("vp", "Military"), "two columns have this name"),
        (headed("money", "cash"), "column money: this column is missing"),
        (saved([SPECIES[1], SPECIES[0], *SPECIES[2:]]), "row 1: this row is above the header"),
        (saved(SPECIES).replace(b"frogs.", b"frogs,"), "row 2: this row has 9 cells"),
        (saved(SPECIES).replace(b"Self-", b'"Self-'), "row 2: a cell opens with a quotation mark"),
        pytest.param(saved(SPECIES).replace(b"Self-", b"x" * 200_000), "row 2: a cell is far too long", id="long"),
        (saved([*SPECIES, ["Total", "81"]]), "row 12: this looks like a row of totals"),
        (saved(SPECIES[1:]), "no row near the top names its columns"),
        (b"", "it is empty"),
        (b"\xd0\xcf\x11\xe0", "the workbook is damaged"),
        (b"PK\x03\x04", "damaged or cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_layout_is_refused_by_its_cause(data, cause):
    (problem,) = problems({"species.csv": data}, "fourd")
    assert cause in problem


def test_what_is_left_out_or_assumed_is_noted():
    notes = [str(each) for each in read({"species.csv": headed("lasting", "Ability")}).notes]
    assert notes == [
        "species.csv, column Ability: the table has no such column, so it was not read.",
        "species.csv: there is no column for lasting, so every row has the default.",
    ]


def test_an_empty_cell_among_ticks_is_not_taken_for_yes():
    rows, _ = changing(grid("fsw4", "maps"), "standard", full_size="x")
    (problem,) = problems({"maps.csv": saved(changing(rows, "small", full_size="")[0])})
    assert "row 3, column full_size: empty means yes" in problem


def test_two_files_for_one_table_or_a_table_of_any_game_are_not_guessed_at():
    cards = exported("fourd")["cards.csv"]
    assert "both hold the cards table" in problems({"cards.csv": cards, "cards (1).csv": cards})[0]
    assert "Say which" in problems({"rules.csv": exported("fourd")["rules.csv"]})[0]
    assert "is for “fourd”, not ti3" in problems(exported("fourd"), "ti3")[0]


def test_a_workbook_may_have_other_sheets_an_offset_table_and_merged_cells():
    rows = with_card(name="Upper", cost=3.0, stand_in=True)
    rows = [["My deck"], [], *([None, *row] for row in adding(rows, {"name": "Lower"}))]
    data = workbook(lambda book: book["Deck"].merge_cells("C114:C115"), Ideas=[["more frogs"]], Deck=rows)
    upper, lower = read({"mine.xlsx": data}).pack.cards[-2:]
    assert (upper.cost, upper.stand_in, lower.name, lower.kind) == (3, True, "Lower", "planet")


@pytest.mark.parametrize(("cell", "cause"), [(date(2030, 1, 2), "into a date"), ("=1+2", "no saved result")])
def test_a_workbook_cell_without_its_value_is_refused(cell, cause):
    rows = with_card(cost=cell)
    (problem,) = problems({"mine.xlsx": workbook(cards=[*rows[:-1], [], rows[-1]])})
    assert problem.startswith("mine.xlsx, sheet cards, row 113, column cost: ")
    assert cause in problem


def opendocument(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="maps">{rows}</table:table>'
    body = f"<office:document-content {spaces}>{table}</office:document-content>"
    kind = b"application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": b"<manifest/>", "content.xml": body.encode()})


def test_libreoffices_repeated_and_typed_cells_are_read():
    def cell(text, more='office:value-type="string"'):
        return f"<table:table-cell {more}><text:p>{text}</text:p></table:table-cell>"

    def row(*cells, times=1):
        rest = '<table:table-cell table:number-columns-repeated="16000"/>'
        return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}{rest}</table:table-row>'

    def number(value, times=1):
        return cell("?", f'office:value-type="float" office:value="{value}" table:number-columns-repeated="{times}"')

    head = row(*map(cell, ("name", "full<text:s/>size", "serpents", "scorpions")))
    body = head + row(times=3) + row(cell("standard"), cell("yes"), number(8, 2))
    small = row(
        cell("small"), cell("?", 'office:value-type="boolean" office:boolean-value="false"'), number(5), number(4)
    )
    assert read({"mine.ods": opendocument(body + small + row(times=10**6))}).pack == default("fsw4")
    assert "row 6, column serpents" in problems({"mine.ods": opendocument(body + small.replace('"5"', '"0"'))})[0]
    assert "at most 2000 rows" in problems({"mine.ods": opendocument(body + row(cell("a"), times=10**9))})[0]


def test_a_page_of_ideas_or_a_backup_beside_a_named_sheet_replaces_nothing():
    sheets = {"actions": grid("ti3", "actions"), "Agenda ideas": [["name", "text"], ["Tax", "Maybe later"]]}
    reading = read({"mine.xlsx": workbook(**sheets, **{"actions (old)": grid("ti3", "actions")[:9]})}, "ti3")
    assert (reading.pack, len(reading.notes)) == (default("ti3"), 2)


def test_remarks_beside_the_settings_are_not_part_of_them():
    rows = [
        ["My pack"],
        ["setting", "value", "notes"],
        ["name", "Tea", "bump each version"],
        ["ruleset", "fourd", "keep"],
    ]
    assert read({"Tea - pack.csv": saved(rows)}).pack.name == "Tea"


def test_checkboxes_filled_down_past_the_last_row_are_no_cards():
    rows = adding(grid("fourd", "cards"), *[{"stand_in": "FALSE"}] * 500)
    assert read({"cards.csv": saved(rows)}).pack == default("fourd")


def test_ti3_effects_are_read_with_signs_and_spaces():
    card = {"name": "Drill", "when": "action", "targets": "planet own", "text": "Drill."}
    effects = "Gain Goods +2; place ground force 2; round cost cruiser \N{MINUS SIGN}1"
    pack = read({"actions.csv": saved(adding(grid("ti3", "actions"), card | {"effects": effects}))}).pack
    assert pack.action["Drill"].effects == ("gain_goods 2", "place ground_force 2", "round cost cruiser -1")


@pytest.mark.parametrize(
    ("key", "table", "cells", "reason"),
    [
        (
            "ti3",
            "actions",
            {"when": "action", "targets": "planet own", "effects": "place cruiser 2"},
            "acts on a system",
        ),
        ("ti3", "actions", {"when": "action", "targets": "system open", "effects": "jam"}, "acts on a player"),
        (
            "ti3",
            "actions",
            {"when": "action", "targets": "planet theirs; player rival", "effects": "exhaust"},
            "before it",
        ),
        ("ti3", "actions", {"when": "action", "effects": "search_agendas"}, "works only at: agenda"),
        ("ti3", "agendas", {"effects": "law votes 2"}, "only a law"),
        ("ti3", "techs", {"colour": "red", "needs_all": "New", "modifiers": "combat 1"}, "needs itself"),
        ("sidereal", "cards", {"deck": "B", "terrain": "ice", "outputs": "2s"}, "wild cube"),
        ("sidereal", "cards", {"deck": "technology", "outputs": "2g", "bonus": "3g"}, "nothing on a technology"),
        ("sidereal", "cards", {"deck": "B", "terrain": "ice", "outputs": "2g", "upgrade": "3w"}, "no back side"),
    ],
)
def test_a_row_that_would_do_nothing_is_refused(key, table, cells, reason):
    rows = adding(grid(key, table), {"name": "New", "text": "New.", **cells})
    assert reason in problems({f"{table}.csv": saved(rows)}, key)[0]
