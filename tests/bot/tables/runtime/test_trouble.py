"""A full disk, a game that will not load, limits and bounds, below Discord."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store.rows import Obstacle, Player
from bot.tables.core import catalog
from bot.tables.core.messages import GmNotice, Post, Refresh
from bot.tables.gm import ending
from bot.tables.gm.overrides import Gm
from bot.tables.runtime import clock, gm_alerts
from bot.tables.runtime.admission import Admission
from bot.tables.runtime.courier import Unreachable
from rulesets.kernel import Refusal
from tests.support.club import GM, Club


async def bidding(club, channel=1):
    game = await club.start("fourd", 3, channel)
    await Gm(club.tables, game, GM, "species").advance()
    await club.services.outbox.idle()
    club.delivered.clear()
    return game


def refuse_writes(club, refusing=True):
    club.tables._writer._direct.execute(f"PRAGMA query_only = {refusing}")


async def notices(club):
    await asyncio.gather(*club.services.alerts._sending)
    return [message.text for message in club.delivered if isinstance(message, GmNotice)]


async def time_left(club, game):
    (deadline,) = (await club.tables.get(game)).deadlines
    return deadline.due - club.time


async def test_a_deadline_that_passes_while_the_disk_is_full_defaults_nobody(club, logged_errors):
    game = await bidding(club)
    refuse_writes(club)
    club.time += 301
    await club.services.clock.tick()
    assert await notices(club) == [gm_alerts.CANNOT_SAVE]
    refuse_writes(club, False)
    club.time += 300
    await club.services.clock.tick()
    assert (await time_left(club, game), "Time is up" in await club.said(game)) == (300, False)
    logged_errors.append("Game 1 could not be moved on by its clock")


async def test_the_first_move_saved_after_a_full_disk_does_not_win_by_the_others_silence(club):
    game = await bidding(club)
    refuse_writes(club)
    with pytest.raises(sqlite3.Error):
        await club.order(game, 1, "bid 2")
    club.time += 330
    refuse_writes(club, False)
    await club.order(game, 0, "bid 1")
    await club.services.clock.tick()
    assert (await time_left(club, game), "Time is up" in await club.said(game)) == (300, False)


async def test_a_gm_is_told_of_a_lasting_fault_once_and_of_a_later_one_again(club):
    game = await bidding(club)
    for _ in range(3):
        club.services.alerts.send(game, gm_alerts.CANNOT_SAVE)
        club.time += 3600
    await club.order(game, 0, "bid 1")
    club.services.alerts.send(game, gm_alerts.CANNOT_SAVE)
    assert await notices(club) == [gm_alerts.CANNOT_SAVE] * 2


async def test_computer_players_go_on_by_themselves_after_a_full_disk(club, monkeypatch):
    monkeypatch.setattr("bot.tables.runtime.computer_seats._DISK_RETRY_SECONDS", 0.001)
    rules = catalog.find("fourd")
    table = await club.services.lobby.practice(rules, 1, 1, Player(0, "P0"), 3, rules.options())
    refuse_writes(club)
    while not await notices(club):  # noqa: ASYNC110
        await asyncio.sleep(0.001)
    refuse_writes(club, False)
    await club.services.computers.idle()
    assert ((await club.tables.get(table.id)).waiting, await notices(club)) == ((0,), [gm_alerts.CANNOT_SAVE])


async def hold_a_post(club, game, seconds):
    """As when discord.py waits out a 429: the message neither arrives nor fails."""
    club.line_open.clear()
    await club.order(game, 0, "promise P1 tea")
    for _ in range(10):
        await asyncio.sleep(0)
    club.time += seconds
    await club.services.clock.tick()
    club.line_open.set()
    await club.services.outbox.idle()


@pytest.mark.parametrize(("spent", "held", "left"), [(100, 5, 195), (100, 60, 200), (100, 4000, 300)])
async def test_the_time_for_which_a_post_was_held_is_given_back_up_to_a_whole_turn(club, spent, held, left):
    game = await bidding(club)
    club.time += spent
    await hold_a_post(club, game, held)
    assert (await time_left(club, game), "Time is up" in await club.said(game)) == (left, False)


async def test_a_held_post_takes_away_none_of_the_gms_extension(club):
    game = await bidding(club)
    await Gm(club.tables, game, GM, "longer").extend("1h")
    await club.services.outbox.idle()
    await hold_a_post(club, game, 60)
    assert await time_left(club, game) == 300 + 3600 - 60


async def test_the_time_for_which_the_host_slept_is_given_back(club, monkeypatch):
    game = await bidding(club)
    drift = clock._drift()
    club.time += 8 * 3600
    monkeypatch.setattr(clock, "_drift", lambda: drift + 8 * 3600)
    await club.services.clock.tick()
    assert await time_left(club, game) == pytest.approx(300, abs=1)


async def test_a_final_result_that_cannot_be_posted_is_reported_to_the_gm(club, caplog):
    game, deliver = await bidding(club), club.deliver

    async def shut_out(table, message, nonce):
        if isinstance(message, Post):
            raise Unreachable(Obstacle.MUTED)
        await deliver(table, message, nonce)

    club.deliver = shut_out
    await ending.end(Gm(club.tables, game, GM, "end"))
    await club.services.outbox.idle()
    (notice,) = await notices(club)
    assert ("I need Send Messages" in notice, "The game is over" in notice) == (True, True)
    assert "game 1 are held: I cannot post" in caplog.text


async def test_a_message_whose_receipt_cannot_be_saved_is_not_sent_again(club, monkeypatch, caplog):
    monkeypatch.setattr("bot.tables.runtime.outbox._DISK_RETRY_SECONDS", 0)
    game = await bidding(club)
    club.line_open.clear()
    await club.order(game, 0, "promise P1 tea")
    refuse_writes(club)
    club.line_open.set()
    while caplog.text.count("trying again") < 3:  # noqa: ASYNC110
        await asyncio.sleep(0.001)
    refuse_writes(club, False)
    await club.services.outbox.idle()
    assert sum(isinstance(message, Post) for message in club.delivered) == 1


async def test_a_game_that_will_not_load_spares_its_players_other_games_and_its_gm_is_told(club, logged_errors):
    broken, sound = await bidding(club), await bidding(club, 2)
    with closing(sqlite3.connect(club.database)) as other, other:
        other.execute("""UPDATE states SET body = '{"version": 1}' WHERE game = ?""", (broken,))
    await club.restart()
    await club.services.computers.idle()
    assert [table.id for table in await club.tables.of_user(0)] == [sound]
    club.time += 301
    await club.services.clock.tick()
    await club.services.outbox.idle()
    assert "Bids:" in await club.said(sound)
    assert [text.partition(".")[0] for text in await notices(club)] == [
        "I hit an error at a deadline and paused the game"
    ]
    assert (await club.tables.outline(broken)).status == "paused"
    logged_errors += [
        "The computer could not move in game 1",
        "Game 1 cannot be loaded",
        "Game 1 could not be moved on by its clock",
    ]


async def test_a_move_waits_for_an_outside_writer(club):
    game = await bidding(club)
    with closing(sqlite3.connect(club.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        move = asyncio.create_task(club.order(game, 0, "bid 1"))
        await asyncio.sleep(0.06)
        assert not move.done()
    assert (await move).done


@pytest.mark.parametrize("room", [150_000, 100], ids=["a few tables", "less than one table"])
async def test_games_beyond_the_cache_are_played_from_disk(database, monkeypatch, room):
    monkeypatch.setattr("bot.tables.core.repository.CACHE_BYTES", room)
    club = await Club(database).open()
    try:
        games = [await bidding(club, channel) for channel in range(1, 7)]
        for seat in range(3):
            await asyncio.gather(*(club.order(game, seat, f"bid {seat}") for game in games))
        assert [(await club.said(game)).count("$2 is the highest") for game in games] == [1] * 6
        assert 0 < club.tables._cache.currsize <= room
    finally:
        await club.services.close()


async def test_the_limit_is_for_each_user_and_minute_and_typing_does_not_use_it_up():
    now = 0
    admission = Admission(lambda: now, 2)
    assert [admission.suggests_to(1) for _ in range(7)] == [True] * 6 + [False]
    for user in (1, 1, 2):
        assert not admission.ignores(user)
        admission.admit(user)
    with pytest.raises(Refusal, match="The most is 2"):
        admission.admit(1)
    assert [admission.ignores(1), admission.ignores(1), admission.ignores(2)] == [False, True, False]
    now = 60
    admission.admit(1)
    await admission.close()
    with pytest.raises(Refusal, match="shutting down"):
        admission.admit(2)


async def test_news_does_not_wait_behind_the_refreshes_after_an_outage(club, monkeypatch):
    monkeypatch.setattr("bot.tables.runtime.outbox._REFRESHES_AT_ONCE", 2)
    games = [await bidding(club, channel) for channel in range(1, 7)]
    begun, deliver = [], club.deliver

    async def queue_up(table, message, nonce):
        begun.append(type(message))
        await deliver(table, message, nonce)

    club.deliver = queue_up
    club.line_open.clear()
    club.services.clock.cut_off()
    club.time += 200
    club.services.clock.reconnected()
    await club.services.clock.tick()
    await club.order(games[-1], 0, "promise P1 tea")
    for _ in range(20):
        await asyncio.sleep(0)
    club.line_open.set()
    await club.services.outbox.idle()
    assert begun == [Refresh, Refresh, Post, Refresh, Refresh, Refresh]
    assert await club.tables.read.lanes() == []
