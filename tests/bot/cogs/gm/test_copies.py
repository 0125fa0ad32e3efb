"""A game and its imported copies keep each other's secrets, and no file holds up the bot."""

import hashlib
import json
import lzma
from itertools import count
from pathlib import Path

import pytest

from bot.tables.records.format import Record
from rulesets.kernel.gm.decks import decks_of
from tests.support.club import Club
from tests.support.gm import end, exported, game_of, publish, rewind
from tests.support.messages import text_of


@pytest.fixture(autouse=True)
def a_seed_for_each_game(server, monkeypatch):
    numbers = count()
    monkeypatch.setattr("secrets.token_hex", lambda _: hashlib.sha256(str(next(numbers)).encode()).hexdigest())


async def bring_in(server, record):
    """Return the new channel, and the reply."""
    channel = server.guild.create_text_channel("copy")
    data = record if isinstance(record, bytes) else json.dumps(record).encode()
    return channel, text_of(await server.gm.slash("gm import", channel, file=("game.json", data)))


async def copy_of(server, channel=None):
    return (await bring_in(server, await exported(server, channel=channel, full=True)))[0]


async def is_published(server, channel=None):
    seed = (await game_of(server, channel)).chance.seed
    return seed in server.shown(channel) + json.dumps(await exported(server, channel=channel))


async def test_a_seed_waits_for_every_copy_and_for_copies_of_copies(server):
    await server.start_bidding()
    copy = await copy_of(server)
    grandchild = await copy_of(server, copy)
    for channel in (None, copy):
        await end(server, channel)
        assert "copy" in text_of(await publish(server, channel))
    await end(server, grandchild)
    assert "copy" in text_of(await publish(server))
    assert not await is_published(server)
    for channel in (grandchild, copy, None):
        await publish(server, channel)
        assert await is_published(server, channel)


async def test_an_exported_game_keeps_its_seed_at_its_natural_end_for_a_copy_on_another_host(server):
    await server.start_bidding(options="rounds=2")
    await server.gm.slash("gm advance")
    record = await exported(server, full=True)
    await rewind(server, "setup")
    while not (await game_of(server)).over:
        await server.gm.slash("gm advance")
    assert not await is_published(server)
    assert (await exported(server))["draws"] == []
    await server.env.advance_time(30 * 24 * 3600)
    assert "Only the GM" in text_of(await publish(server, person=server.people[0]))
    assert "other hosts" in text_of(await server.gm.click(server.posts()[-1], "Publish the seed"))
    await publish(server)
    assert await is_published(server)
    late, _ = await bring_in(server, record)
    assert "has published its seed" in server.said(late)


@pytest.mark.parametrize("ruleset", ["fourd", "sidereal", "ti3"])
async def test_a_copys_decks_follow_from_neither_seed_and_keep_their_layers(server, ruleset):
    await server.start(ruleset)
    for _ in range(3):
        await server.gm.slash("gm advance")
    copy = await copy_of(server)
    old, new = decks_of(await game_of(server)), decks_of(await game_of(server, copy))
    assert any(len(deck.cards) > 15 for deck in old.values())
    for name, deck in old.items():
        assert sorted(new[name].cards) == sorted(deck.cards)
        assert new[name].cards != deck.cards or len(deck.cards) <= 15
    if ruleset == "sidereal":
        era = {team.name: team.era for team in (await game_of(server)).pack.teams}
        assert [era[team] for team in new["research"].cards] == [era[team] for team in old["research"].cards]
    await end(server, copy)
    await publish(server, copy)
    record = await exported(server, channel=copy)
    assert (bool(record["seed"]), record["draws"]) == (True, [])


async def test_a_game_that_an_earlier_release_exported_keeps_its_seed(tmp_path):
    sample = Path(__file__).parents[3] / "samples/format-3.db.xz"
    (tmp_path / "old.db").write_bytes(lzma.decompress(sample.read_bytes()))
    club = await Club(tmp_path / "old.db").open()
    try:
        tables = [await club.tables.get(game) for game in await club.tables.read.game_ids()]
        kept = [table for table in tables if table.started and table.match.game.chance.withheld]
        assert sorted(table.ruleset for table in kept) == ["fourd", "fsw4", "sidereal", "ti3"]
        for table in kept:
            assert "exports the full record" in await club.said(table.id)
    finally:
        await club.services.close()


async def test_the_table_is_told_of_a_record_that_this_host_did_not_sign(server):
    await server.start_bidding()
    record = await exported(server, full=True)
    await server.restart()
    assert "not signed" not in server.said((await bring_in(server, json.dumps(record, indent=1).encode()))[0])
    elsewhere = Record.model_validate(record).dump(b"another host's key")
    record["state"]["empires"][0]["money"] += 5
    record["signed_here"] = True
    del record["checksum"]
    record["checksum"] = hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()
    for forged in (record, elsewhere):
        assert "not signed by this host" in server.said((await bring_in(server, forged))[0])


@pytest.mark.parametrize(
    ("debts", "goods", "reason"),
    [(1, 3_000_000, "state.debts.0.goods.g"), (1, "3000000", "state.debts.0.goods.g"), (20_000, 99, "500,000")],
)
async def test_a_position_that_would_stall_a_later_round_is_refused(server, debts, goods, reason):
    await server.start("sidereal")
    await server.gm.slash("gm advance")
    record = await exported(server, full=True)
    debt = {"debtor": 0, "creditor": 1, "goods": {"g": goods}, "due": 3}
    record["state"]["debts"] = [debt | {"number": number} for number in range(debts)]
    server.env.settle_timeout = 60
    channel, reply = await bring_in(server, Record.model_validate(record).dump())
    assert reason in reply
    assert await server.table(channel) is None
