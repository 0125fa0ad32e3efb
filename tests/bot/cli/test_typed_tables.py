"""`pack check` on tables as people type and encode them."""

from pathlib import Path

import pytest

from bot.packs.archives import zipped
from tests.support.packs import adding, changing, grid, is_default, places, saved

SPECIES = grid("fourd", "species")
PLANETS = ("Lilypad Prime", "The Shallows", "Tadpool")


def edited(key, table, name, /, **cells):
    return f"{table}.csv", saved(changing(grid(key, table), name, **cells)[0])


@pytest.mark.parametrize(
    "form",
    [
        "{}, {}, {}",
        "{}, {} and {}",
        "{}, {}, and {}.",
        "{} / {} / {}",
        "{} | {} | {}",
        "{} + {} & {}",
        "{};{};{};",
        "{}\n{}\r\n{}",
        "- {}\n- {}\n- {}",
        "1. {}\n2. {}\n3. {}",
        '["{}", "{}", "{}"]',
    ],
)
def test_a_list_may_be_typed_in_the_ordinary_ways(checked, form):
    assert is_default(checked(*edited("fourd", "species", "Ribbots", planets=form.format(*PLANETS))))


@pytest.mark.parametrize(
    ("key", "table", "name", "cells"),
    [
        ("fourd", "species", "Fargo Whales", {"lasting": "vp per cash 8, rebate 1"}),
        ("fourd", "species", "Fargo Whales", {"lasting": "vp_per_cash 8 and rebate 1"}),
        ("sidereal", "teams", "Mechanical Engineers", {"costs": "4Y or 2U"}),
        ("sidereal", "teams", "Mechanical Engineers", {"costs": "4Y / 2U"}),
        ("sidereal", "factions", "Caylion Plutocracy", {"goods": "5g, 4w, 2b, 2B and 1ship"}),
        ("ti3", "races", "Letnev", {"contracts": "1/1", "leaders": "admiral general diplomat"}),
        ("ti3", "races", "Letnev", {"units": "1 dreadnought, 1 carrier, 1 destroyer and 3 ground_force"}),
        ("ti3", "techs", "Hylar V Assault Laser", {"modifiers": "combat cruiser 1, combat destroyer 1"}),
    ],
)
def test_each_games_lists_may_be_typed_without_semicolons(checked, key, table, name, cells):
    assert is_default(checked(*edited(key, table, name, **cells)))


def test_a_name_with_a_comma_is_not_split(checked):
    cards = changing(grid("fourd", "cards"), "Tadpool", name="Salt, Sea and Sky")[0]
    species = changing(SPECIES, "Ribbots", planets="Salt, Sea and Sky")[0]
    assert checked("mine.zip", zipped({"cards.csv": saved(cards), "species.csv": saved(species)}))["ok"]


@pytest.mark.parametrize(("column", "wrong", "right"), [("needs_all", "or", "and"), ("needs_one", "and", "or")])
def test_and_is_not_taken_for_or(checked, column, wrong, right):
    def joined(word):
        return edited("ti3", "techs", "Deep Space Cannon", **{column: f"Antimass Deflectors {word} Sarween Tools"})

    assert checked(*joined(right))["ok"]
    assert [problem["column"] for problem in checked(*joined(wrong))["problems"]] == [column]


@pytest.mark.parametrize("nothing", ["-", "\N{EM DASH}", "none", "None", "(none)", "n/a"])
@pytest.mark.parametrize(("key", "table"), [("fourd", "species"), ("sidereal", "teams"), ("ti3", "techs")])
def test_nothing_may_be_spelt_out(checked, key, table, nothing):
    rows = grid(key, table)
    assert is_default(checked(f"{table}.csv", saved([[cell or nothing for cell in row] for row in rows])))


def test_a_dash_is_refused_where_an_empty_cell_would_not_mean_none(checked):
    found = checked(*edited("fourd", "cards", "Ice Planet", copies="-"))
    assert [problem["column"] for problem in found["problems"]] == ["copies"]


@pytest.mark.parametrize("heading", [["EXPANSION"], ["--- New ones ---"], ["# later"], ["Set 2:"], ["---"] * 3])
@pytest.mark.parametrize(("key", "table"), [("fourd", "species"), ("fsw4", "units"), ("sidereal", "teams")])
def test_a_heading_between_rows_is_no_row(checked, key, table, heading):
    head, *rows = grid(key, table)
    padded = heading + [""] * (len(head) - len(heading))
    assert is_default(checked(f"{table}.csv", saved([head, padded, *rows[:2], padded, head, *rows[2:]])))


def test_a_name_with_nothing_beside_it_is_not_dropped_in_silence(checked):
    assert places(checked("species.csv", saved(adding(SPECIES, {"name": "Unfinished"})))["notes"]) == [(12, None)]


@pytest.mark.parametrize("own", ["Rating", "Last edit", "Notes", "money (old)"])
def test_a_column_of_ones_own_is_no_misspelling(checked, own):
    at = SPECIES[0].index("lasting")
    rows = [[*row[:at], *row[at + 1 :], "4" if number else own] for number, row in enumerate(SPECIES)]
    found = checked("species.csv", saved(rows))
    assert found["ok"]
    assert own in [note["column"] for note in found["notes"]]


@pytest.mark.parametrize(
    ("key", "table", "heading"),
    [
        ("sidereal", "factions", "Faction"),
        ("fourd", "species", "Faction"),
        ("fourd", "cards", "Card name"),
        ("fsw4", "units", "Unit"),
        ("ti3", "techs", "Technology"),
    ],
)
def test_the_names_may_be_headed_by_what_they_name(checked, key, table, heading):
    head, *rows = grid(key, table)
    assert is_default(checked("Sheet1.csv", saved([[heading, *head[1:]], *rows])))


@pytest.mark.parametrize(
    ("key", "table", "name", "cell", "other"),
    [
        ("fsw4", "units", "Hive", {"code": "Fo"}, "Fortress"),
        ("fsw4", "units", "Hive", {"code": "FO"}, "Fortress"),
        ("fsw4", "units", "Hive", {"code": "lc"}, "Loaded Carrier"),
        ("ti3", "races", "Hacan", {"code": "Let"}, "Letnev"),
        ("fourd", "species", "Fargo Whales", {"name": "RIBBOTS"}, "Ribbots"),
    ],
)
def test_two_rows_that_players_could_not_tell_apart_are_refused(checked, key, table, name, cell, other):
    rows, number = changing(grid(key, table), name, **cell)
    (problem,) = checked(f"{table}.csv", saved(rows))["problems"]
    assert places([problem]) == [(number, *cell)]
    assert other in problem["message"]


@pytest.mark.parametrize(
    ("name", "saved_as", "option", "told"),
    [
        ("Café €5", "utf-8", "", "UTF-8"),
        ("€5", "utf-8", "", "UTF-8"),
        ("€5", "utf-8", "windows-1251", "UTF-8"),
        ("Лягушка", "utf-8-sig", "", "UTF-8"),
        ("カエル", "utf-16", "", "UTF-16"),
        ("L\u2019Œil", "utf-16-le", "", "UTF-16-LE"),
        ("L\u2019Œil “2”", "cp1252", "", "Windows-1252"),
        ("Лягушка", "cp1251", "windows-1251", "Windows-1251"),
        ("Łódź", "cp1250", "windows-1250", "Windows-1250"),
        ("カエル表", "shift-jis", "shift-jis", "SHIFT-JIS"),
        ("Café", "mac-roman", "mac-roman", "MAC-ROMAN"),
    ],
)
def test_text_is_kept_and_its_encoding_told(checked, spacegm, name, saved_as, option, told):
    data = saved(changing(SPECIES, "Ribbots", name=name)[0], saved_as)
    assert checked("species.csv", data, "--encoding", option)["encodings"] == [told]
    assert f"read as {told}" in spacegm("pack", "check", "species.csv", "--encoding", option)[1]
    spacegm("pack", "export", "fourd", "out", "--pack", "species.csv", "--encoding", option)
    assert f"\n{name}," in Path("out/species.csv").read_text("utf-8")


def test_an_encoding_that_was_not_named_shows_the_words_that_it_gave(checked):
    (note,) = checked("species.csv", saved(changing(SPECIES, "Ribbots", name="Жаба")[0], "cp1251"))["notes"]
    assert all(part in note["message"] for part in ("Windows-1252", "Æàáà", "encoding option"))


@pytest.mark.parametrize("option", ["klingon", "base64", "idna\0"])
def test_an_unknown_encoding_is_refused(checked, option):
    assert "is not an encoding" in checked("species.csv", saved(SPECIES), "--encoding", option)["refusal"]
