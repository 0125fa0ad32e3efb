"""`/gm export` and `/gm import`."""

import io
import json

import pytest
from PIL import Image

from bot.tables.records import verify
from bot.tables.records.format import Record, read_record
from rulesets.kernel.gm.decks import decks_of
from tests.support.gm import bids, end, exported, files_of, game_of, publish, substitute
from tests.support.messages import text_of

SEED = b"5e" * 32


def resealed(record, **changes):
    return Record.model_validate({**record, **changes}).dump()


def apart_from_chance(game):
    game = game.model_copy(deep=True)
    for deck in decks_of(game).values():
        deck.cards.sort()
    return game.model_dump(exclude={"chance"})


async def test_an_export_in_play_holds_no_seed_and_only_an_announced_one_holds_secrets(server):
    await server.start_bidding()
    await server.gm.slash("gm whisper", player="bo", text="psst")
    said, deck = server.said(), (await game_of(server)).deck.cards
    before = await files_of(await server.gm.slash("gm export"))
    await bids(server, 7)
    public = await files_of(await server.gm.slash("gm export"))
    assert public == before
    assert "exports" not in server.shown()
    record = json.loads(public["json"])
    assert (record["version"], record["seed"], record["draws"], record["state"]) == (1, None, [], None)
    assert record["commitment"] in said

    full = await files_of(await server.gm.slash("gm export", full=True))
    assert "exports the full record" in text_of(server.posts()[-1])
    assert json.loads(full["json"])["state"]["deck"]["cards"] == deck
    assert "(Only to bo) The GM whispers: “psst”" in full["txt"].decode()
    assert not any(b"psst" in data for data in public.values())
    assert not any(SEED in data for data in (*public.values(), *full.values()))


@pytest.mark.parametrize("ruleset", ["fourd", "fsw4", "sidereal"])
@pytest.mark.pixels
async def test_a_full_record_resumes_in_another_channel_and_its_end_can_be_verified(server, ruleset, monkeypatch):
    await server.start(ruleset)
    for _ in range(4):
        await server.gm.slash("gm advance")
    await server.gm.slash("gm ruling", text="No humming")
    data = (await files_of(await server.gm.slash("gm export", full=True)))["json"]
    monkeypatch.setattr("secrets.token_hex", lambda size: "a1" * size)
    other, ann = server.guild.create_text_channel("other"), server.people[0]
    assert text_of(await server.gm.slash("gm import", other, file=("game.json", data))).startswith("✅")
    for person in server.people:
        await person.slash("game join", other)
    old, new = await game_of(server), await game_of(server, other)
    assert apart_from_chance(new) == apart_from_chance(old)
    assert new.chance.seed != old.chance.seed
    assert "has imported this game" in server.said(other)
    assert new.chance.commitment in server.said(other)
    await server.restart()
    assert "No humming" in text_of(await ann.slash("log", other))
    assert await server.awaited(other) is await server.awaited()

    await ann.slash("roll", other, dice="2d6")
    for _ in range(3):
        await server.gm.slash("gm advance", other)
    await end(server, other)
    await publish(server, other)
    files = await files_of(await ann.click(server.posts(other)[-1], "Record"))
    record = read_record(files["json"], intact=True)
    assert (record.imported, record.full, verify.verify(record).rolls >= 2) == (True, False, True)
    assert SEED not in files["json"]
    assert "Rulings\n-------\n- “No humming”" in files["txt"].decode()
    assert "End" in files["txt"].decode().partition("Scores at the start of each round")[2]
    assert Image.open(io.BytesIO(files["png"])).width == 800


async def test_a_sealed_bid_survives_the_move_and_a_stranger_is_never_seated(server):
    await server.start_bidding()
    await bids(server, 7)
    record = await exported(server, full=True)
    record["players"][2]["user_id"] = str(server.env.create_user("stranger").id)
    other = server.guild.create_text_channel("other")
    await server.gm.slash("gm import", other, file=("game.json", resealed(record)))
    assert "Not on this server: cy" in server.said(other)
    assert (await server.table(other)).status == "paused"
    for person in server.people[:2]:
        await person.slash("game join", other)
    await substitute(server, "cy", server.people[2], other)
    await server.gm.slash("gm advance", other)
    assert "ann pays $7" in server.said(other)


async def test_a_bad_file_is_refused_with_the_reason_and_leaves_no_game(server):
    await server.start_bidding()
    record, public = await exported(server, full=True), await exported(server)
    good, state = json.dumps(record).encode(), record["state"]
    bad = [
        (good[:-500], "damaged, or is not JSON"),
        (b"[" * 100_000, "damaged, or is not JSON"),
        (b'{"cats": 3}', "not a spacegm record"),
        (good.replace(b'"money": 9', b'"money": 8'), "checksum is wrong"),
        (json.dumps({**record, "version": 2}).encode(), "from a newer spacegm"),
        (resealed(record, state={**state, "version": 99}), "saved by a newer 4D Space"),
        (good + b" " * 10 * 2**20, "the most is 10 MiB"),
        (json.dumps(public).encode(), "full: True"),
        (resealed(record, ruleset="chess"), "has not installed"),
        (resealed(record, winners=[0]), "nothing to resume"),
        (resealed(record, state={**state, "round": "late"}), "damaged, at round"),
        (resealed(record, state={**state, "deck": {**state["deck"], "hidden": []}}), "deck.hidden"),
        (resealed(record, state={}), "not that of a game"),
        (resealed(record, state={**state, "row": ["No such card"]}), "can play on from"),
        (resealed(record, players=record["players"][:2]), "a seat that nobody has"),
    ]
    other = server.guild.create_text_channel("other")
    for data, reason in bad:
        assert reason in text_of(await server.gm.slash("gm import", other, file=("game.json", data)))
        await server.env.advance_time(10)
    assert await server.table(other) is None
    tidied = b"\xef\xbb\xbf" + json.dumps(record, indent=2).replace("\n", "\r\n").encode()
    assert text_of(await server.gm.slash("gm import", other, file=("game.json", tidied))).startswith("✅")


async def test_a_finished_games_secrets_are_exported_only_in_the_open(server):
    await server.start_bidding()
    await server.gm.slash("gm whisper", player="bo", text="psst")
    await end(server)
    await publish(server)
    public, full = await exported(server), await exported(server, full=True)
    assert ["psst" in json.dumps(each) for each in (public, full)] == [False, True]
    assert public["seed"] == full["seed"] == SEED.decode()
    assert "exports the full record" in text_of(server.posts()[-1])
    assert (await server.table()).status == "finished"
