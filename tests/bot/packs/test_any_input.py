"""Whatever the bytes, a reader gives a pack, problems or a refusal, and never a traceback."""

import io
import zipfile
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.packs.archives import zipped
from bot.packs.writing import as_files, as_workbook
from bot.tables.core import catalog
from bot.tables.uploads.check import PackReport
from rulesets.kernel import Refusal
from tests.support.packs import KEYS, default, exported, grid, read, saved

TABLES = [(key, name[:-4]) for key in KEYS for name in exported(key) if name.endswith(".csv")]
SCRAPS = st.sampled_from(
    [*";,\"'\n\r\t\0=@-$ 0²⟦", "⟦9⟧", "99", "1e99", "nan", "for ", "round ", "@planet", "2g", "true", "x", "\ufeff"]
)
CELLS = st.one_of(st.text(max_size=12), st.lists(SCRAPS, max_size=4).map("".join))
BYTES = st.one_of(st.binary(max_size=6), SCRAPS.map(str.encode))


def outcome(files, key=None):
    try:
        reading = read(files, key)
    except Refusal:
        return None
    assert (reading.pack is None) == bool(reading.problems)
    assert all(line and "⟦" not in line and line.encode() for line in PackReport(reading).lines())
    return reading.pack


def spoiled(draw, data):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(BYTES) + data[at + draw(st.integers(0, 4)) :]
    return data


@cache
def book():
    return as_workbook(default("fourd").model_copy(update={"rules": ()}))


@settings(max_examples=150)
@given(st.sampled_from(["cards.csv", "pack.toml", "pack.csv", "a.xlsx", ""]), st.lists(BYTES).map(b"".join))
def test_any_bytes(name, data):
    outcome({name: data})


@settings(max_examples=150)
@given(st.data(), st.sampled_from([(key, name) for key in KEYS for name in exported(key)]))
def test_a_file_with_spoiled_bytes(data, file):
    key, name = file
    outcome({name: spoiled(data.draw, exported(key)[name])}, key)


@settings(max_examples=200)
@given(st.data(), st.sampled_from(TABLES))
def test_a_table_with_odd_cells_is_refused_or_survives_storage_and_export(data, table):
    key, name = table
    rows = grid(key, name)
    others = st.sampled_from([cell for row in rows for cell in row])
    for _ in range(data.draw(st.integers(1, 2))):
        row = rows[data.draw(st.integers(0, len(rows) - 1))]
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(CELLS | others)
    if pack := outcome({f"{name}.csv": saved(rows)}, key):
        catalog.find(key).cards(pack)
        assert type(pack).model_validate_json(pack.model_dump_json()) == pack
        assert read({f"{name}.csv": as_files(pack)[f"{name}.csv"]}, key).pack == pack


@settings(max_examples=15)
@given(st.data())
def test_a_spoiled_zip_or_workbook(data):
    outcome({"a.zip": spoiled(data.draw, zipped(exported("fsw4")))})
    with zipfile.ZipFile(io.BytesIO(book())) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = data.draw(st.sampled_from(sorted(parts)))
    outcome({"a.xlsx": zipped({**parts, name: spoiled(data.draw, parts[name])})})
