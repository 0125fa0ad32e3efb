"""`/pack`, and games that use what was uploaded."""

import io
import json
import sqlite3
from contextlib import closing

import openpyxl
import pytest

from bot.packs import limits
from bot.tables.records import restore
from bot.tables.records.format import Record
from bot.tables.uploads import check, library
from bot.tables.uploads.playtest import Playtest
from tests.support.gm import end, files_of, game_of, manager, suggested
from tests.support.messages import text_of
from tests.support.packs import adding, default, grid, read, saved
from tests.support.server import private


def deck(name="Tea Moon", **card):
    rows = [row for row in grid("fourd", "cards") if "discovery" not in row]
    return "cards.csv", saved(adding(rows, {"name": name, "kind": "planet", "copies": "9", **card}), delimiter=";")


@pytest.fixture
def boss(server, monkeypatch):
    """A manager's commands, with the random games left to the tests that are about them."""
    for module in (check, restore):
        monkeypatch.setattr(module, "run_playtest", lambda *_: Playtest(1))
    member = manager(server)

    async def slash(name, /, **options):
        return private(await member.slash(server.channel, name, **options))

    async def click(message, label):
        return private(await member.click(message, label=label))

    slash.click = click
    return slash


def stored_packs(server):
    with closing(sqlite3.connect(server.database)) as connection:
        return connection.execute("SELECT count(*) FROM packs").fetchone()[0]


async def test_a_workbook_is_exported_edited_and_uploaded_and_its_new_card_is_drawn(server, monkeypatch):
    monkeypatch.setattr("bot.tables.uploads.playtest.ENOUGH_SECONDS", 0)
    server.env.settle_timeout = 70
    reply = await server.people[0].slash("pack export", ruleset="fourd")
    book, edited = openpyxl.load_workbook(io.BytesIO((await files_of(reply))["xlsx"])), io.BytesIO()
    book["cards"].delete_rows(27, 200)
    book["cards"].append(["Tea Moon", "Planet", None, 9, "$3", 1, 2])
    book.save(edited)
    upload = await manager(server).slash(server.channel, "pack upload", file=("a.xlsx", edited.getvalue()), name="Tea")
    assert "✅ “Tea” is a sound pack for 4D Space, and 1 random game ran to the end" in text_of(private(upload))
    assert "cards: 26 rows, with 1 added and 85 removed" in text_of(private(upload))

    await server.restart()
    assert await suggested(server.gm, "game create", "pack", "t", ruleset="fourd") == ["Tea (fourd)"]
    assert await suggested(server.gm, "game create", "pack", ruleset="ti3") == []
    await server.start_bidding(pack="tea")
    assert "**Pack:** Tea" in server.said()
    assert any(card.startswith("Tea Moon") for card in (await game_of(server)).row)
    assert "Tea Moon" in server.said()
    assert "Planet $3: D1, $2 income" in text_of(await server.people[0].slash("rules", query="tea moon"))


async def test_a_game_keeps_its_pack_through_a_new_upload_a_removal_a_restart_and_a_rematch(server, boss):
    await boss("pack upload", file=deck())
    await server.start_bidding(pack="cards")
    assert "It replaces the pack of that name" in text_of(await boss("pack upload", file=deck("Mud Moon")))
    removed = await boss.click(await boss("pack remove", pack="cards"), "Remove the pack")
    assert "Mud Moon" in read({"a.xlsx": (await files_of(removed))["xlsx"]}).pack.by_id
    assert stored_packs(server) == 1
    await server.restart()
    assert "no packs of its own" in text_of(await boss("pack list"))
    here = await files_of(await server.people[0].slash("pack export", format="csv"))
    assert "Tea Moon" in read({"a.zip": here["zip"]}).pack.by_id
    await end(server)
    await server.people[0].click(server.posts()[-1], "Rematch")
    assert "Tea Moon" in (await server.table()).content.by_id  # the pack


async def test_a_gm_uploads_from_a_lobby_and_changes_its_pack_until_the_start(server, boss):
    ann = server.people[0]
    assert "Only this server's managers and GMs" in text_of(await server.gm.slash("pack upload", file=deck()))
    lobby = await server.open()
    assert "Only this server's managers and GMs" in text_of(await ann.slash("pack upload", file=deck()))
    assert "not in a DM" in text_of(await server.gm.slash_in_dm("pack list"))
    await server.gm.slash("pack upload", file=deck(), name="Tea time")
    assert "Only this game's GM" in text_of(await ann.slash("pack use", pack="Tea time"))
    assert "Did you mean Tea time?" in text_of(await server.gm.slash("pack use", pack="Tee time"))
    for name, content in (("tea", "Tea time"), ("default", "First Contact"), ("tea", "Tea time")):
        await server.gm.slash("pack use", pack=name)
        await server.restart()
        assert (await server.table()).content.name == content  # the pack
    await server.gm.click(lobby, "Start")
    assert "already started" in text_of(await server.gm.slash("pack use", pack="default"))
    assert (await game_of(server)).pack.name == "Tea time"


async def test_a_pack_is_for_its_own_server_and_ruleset_and_only_its_uploader_or_a_manager_changes_it(server, boss):
    await boss("pack upload", file=deck(), name="Tea")
    elsewhere = server.env.create_guild()
    channel, stranger = elsewhere.create_text_channel("table"), elsewhere.add_member(server.gm.member.user)
    for command, options in (("game create", {"ruleset": "fourd"}), ("pack export", {}), ("pack remove", {})):
        assert "pack called “Tea”" in text_of(private(await stranger.slash(channel, command, pack="Tea", **options)))
    assert "no FSW4-AD 2222 pack" in text_of(await server.gm.slash("game create", ruleset="fsw4", pack="Tea"))
    await server.open(people=[])
    assert (await server.table()).content == default("fourd")  # the pack
    assert "Someone else uploaded" in text_of(await server.gm.slash("pack upload", file=deck("Mud"), name="TEA"))
    assert "Someone else uploaded" in text_of(await server.gm.slash("pack remove", pack="Tea"))
    await server.gm.slash("pack upload", file=deck("Mud"), name="Mud")
    assert text_of(await boss.click(await boss("pack remove", pack="Mud"), "Remove the pack")).startswith("✅")


async def test_a_faulty_upload_saves_nothing_and_a_long_report_comes_as_a_file(server, boss):
    await boss("pack upload", file=deck())
    rows = adding(grid("fourd", "cards"), *({"name": f"C{n}", "kind": "@everyone **x"} for n in range(60)))
    reply = await boss("pack upload", file=("cards.csv", saved(rows)))
    assert text_of(reply).startswith(
        "❌ The pack has 60 problems. Nothing was saved.\n- cards.csv, row 112, column kind"
    )
    assert "@\u200beveryone \\*\\*x" in text_of(reply)
    assert (await files_of(reply))["txt"].count(b"cards.csv, row") == 60
    await server.open(pack="cards", people=[])
    assert "Tea Moon" in (await server.table()).content.by_id  # the pack


async def test_uploads_past_a_limit_are_refused(server, boss, monkeypatch):
    monkeypatch.setattr(library, "MOST_PACKS", 1)
    assert "the most is 8 MiB" in text_of(await boss("pack upload", file=("a.zip", bytes(limits.FILE + 1))))
    with server.env.bot.get_cog("Packs").services.library.checking(server.guild.id):
        assert "checking another file" in text_of(await boss("pack upload", file=deck()))
    assert "Give another name" in text_of(await boss("pack upload", file=deck(), name="Default"))
    await boss("pack upload", file=deck(), name="One")
    assert "Make room" in text_of(await boss("pack upload", file=deck(), name="Two"))
    replies = [text_of(await boss("pack upload", file=("a.csv", b"x"))) for _ in range(21)]
    assert any("10 exports and imports a minute" in reply for reply in replies)


async def test_erasing_an_uploader_keeps_the_pack_without_their_id(server, boss):
    await server.open(people=[])
    await server.gm.slash("pack upload", file=deck(), name="Tea")
    assert str(server.gm.id) in text_of(await boss("pack list"))
    kept = await server.gm.slash("privacy")
    assert "the uploader of 1 pack" in text_of(kept)
    await server.gm.click(await server.gm.click(kept, "Erase my data…"), "Erase it")
    assert "**Tea** (fourd), from nobody" in text_of(await boss("pack list"))


async def test_a_record_carries_its_pack_which_is_checked_again(server, boss, monkeypatch):
    await boss("pack upload", file=deck())
    await server.start_bidding(pack="cards")
    data = (await files_of(await server.gm.slash("gm export", full=True)))["json"]
    other, record = server.guild.create_text_channel("other"), json.loads(data)
    record["pack"]["rules"] *= 60
    bloated = Record.model_validate(record).dump()
    assert "the most is 2000" in text_of(await server.gm.slash("gm import", other, file=("a.json", bloated)))
    with monkeypatch.context() as patch:
        patch.setattr(restore, "run_playtest", lambda *_: Playtest(0, "It never ends."))
        assert "It never ends" in text_of(await server.gm.slash("gm import", other, file=("a.json", data)))
    await server.gm.slash("gm import", other, file=("a.json", data))
    assert "Tea Moon" in (await server.table(other)).content.by_id  # the pack


async def test_a_removal_asks_first_and_spares_a_pack_that_was_replaced_meanwhile(server, boss):
    await boss("pack upload", file=deck())
    await boss.click(await boss("pack remove", pack="cards"), "Cancel")
    asked = await boss("pack remove", pack="cards")
    await boss("pack upload", file=deck("Mud Moon"))
    assert text_of(await boss.click(asked, "Remove the pack")).startswith("❌")
    assert "cards" in text_of(await boss("pack list"))


async def test_an_uploads_summary_says_which_encoding_was_used(boss):
    name, data = deck("Жаба")
    assert "read as UTF-8" in text_of(await boss("pack upload", file=(name, data)))
    file = name, data.decode().encode("cp1251")
    guessed = text_of(await boss("pack upload", file=file))
    assert "read as Windows-1252" in guessed
    assert "Æàáà" in guessed
    named = text_of(await boss("pack upload", file=file, encoding="windows-1251"))
    assert "read as Windows-1251" in named
    assert "Жаба" in named
