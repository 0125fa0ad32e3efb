"""Problems by their place, limits, safe exports, and the random games."""

import io
import zipfile
from itertools import islice
from random import Random

import openpyxl
import pytest

from bot.conformance.screens import private_screens, public_screens, require_fits, table_for
from bot.packs import limits
from bot.packs.archives import zipped
from bot.packs.writing import as_files, as_workbook
from bot.tables.core import catalog
from bot.tables.uploads import check, playtest
from rulesets.kernel import Refusal
from rulesets.kernel.agents.selfplay import random_commands
from tests.support.games import start
from tests.support.packs import adding, changing, default, exported, grid, problems, read, saved, workbook


def test_problems_in_cells_between_rows_and_in_settings_come_at_once():
    cards, first = changing(grid("fourd", "cards"), "Ice Planet", kind="plant", cost="99")
    cards, second = changing(cards, "Radical Lasers", resources="Plasm")
    species, _ = changing(grid("fourd", "species"), "Ribbots", lasting="colonise 1; incme 2")
    files = {"pack.toml": b'format = 1\nnmae = "Mine"', "cards.csv": saved(cards), "species.csv": saved(species)}
    assert problems(files) == [
        "pack.toml, row 2, column nmae: there is no such setting. Did you mean name?",
        f"cards.csv, row {first}, column kind: “plant” is not a choice here. Did you mean planet?",
        f"cards.csv, row {first}, column cost: 99 is too large: the most is 50.",
        f"cards.csv, row {second}, column resources: Radical Lasers names an unknown resource, Plasm. "
        "Did you mean Plasma?",
        "species.csv, row 2, column lasting: “colonise” is not an effect. Did you mean colonize?",
        "species.csv, row 2, column lasting: “incme” is not an effect. Did you mean income?",
    ]


@pytest.mark.parametrize(
    ("key", "table", "name", "cell", "cause"),
    [
        ("fourd", "cards", "Tadpool", {"defense": "many"}, "not a whole number"),
        ("fourd", "cards", "Radical Lasers", {"income": "1"}, "Use the effect income, in lasting"),
        ("fourd", "species", "Ribbots", {"planets": "Lilypad Prim"}, "Did you mean Lilypad Prime?"),
        ("fourd", "species", "Bassline", {"planets": "Tadpool"}, "already belongs to Ribbots"),
        ("fsw4", "areas", "C1", {"q": "7"}, "the most is 6"),
        ("fsw4", "systems", "Arx", {"borders": "D7; A1"}, "all touch each other"),
        ("fsw4", "systems", "Arx", {"home": "imperals"}, "Did you mean imperials?"),
        ("sidereal", "cards", "Acrux", {"outputs": "2G"}, "Letter case matters here"),
        ("sidereal", "cards", "Acrux", {"when_gained": "tie-breaker 9"}, "belongs in lasting"),
        ("sidereal", "teams", "Mechanical Engineers", {"technology": "Nanotechnolgy"}, "Did you mean Nanotechnology?"),
        ("sidereal", "factions", "Caylion Collaborative", {"species": "CAYLION"}, "Spell one species one way"),
        ("ti3", "actions", "Veto", {"effects": "vto, gain_goods planits"}, "veto? Also, “planits” is not a measure"),
        ("ti3", "actions", "Veto", {"effects": "exhaust"}, "acts on a planet, but none is picked"),
        ("ti3", "actions", "Veto", {"effects": "round idle Mecatol"}, "Did you mean Mecatol Rex?"),
        ("ti3", "actions", "Veto", {"effects": "choose planet, round move @planet"}, "move is about a unit"),
        ("ti3", "actions", "Veto", {"targets": "planet 9 apart"}, "at most 2 planets"),
        ("ti3", "actions", "Veto", {"targets": "planet; destination; system"}, "at most 2 of its targets"),
        ("ti3", "techs", "Cybernetics", {"modifiers": "combat figther 1"}, "Did you mean fighter?"),
        ("ti3", "techs", "Cybernetics", {"modifiers": "income two"}, "takes a whole number or nothing"),
        ("ti3", "races", "Sol", {"contracts": "2"}, "too few items"),
        ("ti3", "races", "Sol", {"units": ";"}, "cannot be empty"),
        ("ti3", "tiles", "Abyz-Fria", {"copies": "2"}, "only one copy"),
    ],
)
def test_one_wrong_cell_is_one_problem_at_that_cell(key, table, name, cell, cause):
    rows, number = changing(grid(key, table), name, **cell)
    (problem,) = read({f"{table}.csv": saved(rows)}).problems
    assert (problem.file, problem.row, problem.column) == (f"{table}.csv", number, *cell)
    assert cause in problem.message


def test_a_table_replaces_the_defaults_and_the_changes_are_counted():
    rows, _ = changing(grid("fourd", "cards"), "Ice Planet", cost="9")
    reading = read({"cards.csv": saved(adding(rows[:-2], {"name": "New", "kind": "event"}))})
    assert reading.changes == ["cards: 109 rows, with 1 added, 1 changed and 2 removed"]
    assert reading.pack.species == default("fourd").species
    alone = read({"cards.csv": b"name,kind,defense\nNew,planet,1"})
    assert "the default's species, row 2, column planets: Lilypad Prime is not in" in str(alone.problems[0])
    assert "replaces the default's whole table" in str(alone.notes[-1])


def test_exported_text_is_never_a_formula_and_comes_back_whole():
    texts = ["=1+1", "+1", "-x", "@SUM(A1)", "'=a", "a;=b", "'tis", "Größe ✓"]
    content = default("fourd").model_dump()
    content["cards"] += tuple({"name": text, "kind": "planet", "flavour": text, "vp": -1} for text in texts)
    pack = type(default("fourd")).model_validate({**content, "name": '="x" \\ 🙂'})
    files, book = as_files(pack), as_workbook(pack)
    assert read(files).pack == read({"mine.xlsx": book}).pack == pack
    assert files["cards.csv"].startswith(b"\xef\xbb\xbf")
    parts = files["cards.csv"].decode().replace(";", ",").replace("\n", ",").split(",")
    assert all(part[1:].isdigit() for part in parts if part.strip('"').startswith(tuple("=+-@")))
    cells = [cell for tab in openpyxl.load_workbook(io.BytesIO(book)) for row in tab.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n", "b"}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"cards.csv": b"0" * (limits.UNPACKED + 1)}, "over 16 MiB"),
        ({"xl/workbook.xml": b"0" * (limits.UNPACKED + 1)}, "over 16 MiB"),
        ({f"{number}.png": b"" for number in range(1001)}, "more than 1000 files"),
        ({f"{number}.csv": b"" for number in range(51)}, "more than 50 files and sheets"),
        ({"../cards.csv": b""}, "outside its own folder"),
        ({"/cards.csv": b""}, "outside its own folder"),
        ({"C:\\cards.csv": b""}, "outside its own folder"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_past_a_limit_is_refused(files, cause):
    with pytest.raises(Refusal, match=cause):
        read({"mine.zip": zipped(files)})


def test_tables_past_a_limit_are_refused():
    def deck(size, kind="event"):
        return saved(adding(grid("fourd", "cards"), *({"name": f"C{n}", "kind": kind} for n in range(size - 110))))

    assert len(read({"cards.csv": deck(2000)}).pack.cards) == 2000
    assert problems({"cards.csv": deck(2001)}) == ["cards.csv: a table can have at most 2000 rows."]
    assert problems({"cards.csv": deck(700, "evnt")})[500:] == ["There are more problems, but I stop at 500."]
    assert "at most 100 columns" in problems({"cards.csv": b"name,kind" + b",x" * 99}, "fourd")[0]
    assert "Deflate" in problems({"mine.zip": zipped(exported("fourd"), zipfile.ZIP_BZIP2)})[0]
    assert "newer spacegm" in problems({"pack.toml": b"format = 2"}, "fourd")[0]


def test_a_workbook_that_has_lost_a_sheet_is_refused():
    with zipfile.ZipFile(io.BytesIO(workbook(cards=grid("fourd", "cards")))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    del parts["xl/worksheets/sheet2.xml"]
    assert "the workbook is damaged" in problems({"mine.xlsx": zipped(parts)})[0]


def test_a_pack_that_reads_but_breaks_the_game_is_refused_by_its_random_games():
    head, *rows = grid("sidereal", "factions")
    rows = [
        [{"terrains": "barren", "colonies": "1"}.get(name, cell) for name, cell in zip(head, row, strict=True)]
        for row in rows
    ]
    verdict = check.check([("factions.csv", saved([head, *rows]))], None)
    assert verdict.reading.pack is None
    assert "live_bidding=off advanced_colonies=off" in verdict.lines()[1]
    assert "broke down in setup" in verdict.lines()[1]


def test_games_that_overrun_are_stopped(monkeypatch):
    monkeypatch.setattr(playtest, "SECONDS", 0.01)
    assert "was stopped after 0.01 seconds" in playtest.run_playtest(catalog.find("fourd"), default("fourd")).failure


def test_a_ruleset_from_another_package_is_exported_and_proved_with_no_code_of_its_own():
    files = {"pack.toml": exported("bazaar")["pack.toml"].replace(b"Amber", b"Jade")}
    verdict = check.check(list(files.items()), None)
    assert verdict.reading.pack.charms[0] == "Jade"
    assert verdict.games >= 1


@pytest.mark.parametrize(
    ("key", "table"), [("fourd", "species"), ("fsw4", "systems"), ("sidereal", "teams"), ("ti3", "actions")]
)
def test_the_longest_and_oddest_names_fit_discord(key, table):
    head, *rows = grid(key, table)
    at = head.index("name")
    for row in rows if key != "sidereal" else (row for row in rows if row[at] not in str(grid(key, "factions"))):
        row[at] = f"{row[at]}: *_@é🙂/|%".ljust(40, "_")[:40]
    pack = read({f"{table}.csv": saved([head, *rows])}).pack
    match = start(key, catalog.find(key).players[-1], pack=pack)
    for number, command in enumerate(islice(random_commands(match, Random(1)), 120)):
        match.apply(command)
        events = match.take_journal().events
        if number % 12 == 0:
            seated = table_for(match)
            for screen in (*public_screens(seated, events), *private_screens(seated, command.seat, events)):
                require_fits(screen)
