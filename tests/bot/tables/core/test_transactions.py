"""Races, transactions and clocks, below Discord."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from bot.store.batch import KEPT_SNAPSHOTS, Batch
from bot.tables.core import catalog
from bot.tables.core.messages import Bulletin, Post, PrivatePrompt, Refresh
from bot.tables.gm.overrides import Gm
from rulesets.kernel import Command, Pace, Refusal
from rulesets.kernel.errors import Stale
from rulesets.kernel.match import Match
from tests.support.club import GM


async def bidding(club, players=3, channel=1):
    game = await club.start("fourd", players, channel)
    await Gm(club.tables, game, GM, "species").advance()
    return game


async def test_seven_bids_at_once_all_count_and_resolve_once(club):
    game = await bidding(club, 7)
    await asyncio.gather(*(club.order(game, seat, f"bid {seat}") for seat in range(7)))
    assert (await club.said(game)).count("$6 is the highest unique bid") == 1


@pytest.mark.parametrize("answer_first", [True, False])
async def test_a_last_answer_racing_its_deadline_resolves_once(club, answer_first):
    game = await bidding(club)
    await club.order(game, 0, "1")
    await club.order(game, 1, "2")
    prompt = (await club.tables.get(game)).match.prompts()[0].id
    await club.services.outbox.idle()
    club.time += 301

    async def answer():
        await asyncio.sleep(0 if answer_first else 0.05)
        await club.services.moves.move(
            game, 2, Command(seat=2, prompt=prompt, action="bid", values={"amount": 3}), "late"
        )

    await asyncio.gather(answer(), club.services.clock.tick())
    said = await club.said(game)
    assert said.count("Bids:") == 1
    assert ("$3 is the highest" in said) != ("Time is up" in said)
    assert " picks " not in said


async def test_a_reply_is_prepared_during_the_sync_and_its_move_is_seen_only_afterwards(club):
    game = await bidding(club)
    await club.services.outbox.idle()
    before, seen = await club.tables.get(game), []
    report = await club.services.moves.order(
        game, 0, "bid 2", "once", prepare=lambda early: seen.append((early.table, club.tables._cache[game]))
    )
    ((prepared_from, public_meanwhile),) = seen
    assert (prepared_from is report.table, public_meanwhile is before) == (True, True)


async def test_a_state_that_changes_with_no_move_is_stored_too(club):
    game = await bidding(club)
    async with club.tables.transaction(game) as transaction:
        transaction.match.game.empires[0].money = 77
    assert '"money":77' in await club.tables.read.state(game)
    assert (await club.tables.get(game)).match.game.empires[0].money == 77


async def test_the_same_interaction_is_applied_once(club):
    game = await bidding(club)
    twice = [club.services.moves.order(game, 0, "promise P1 tea", "one-id") for _ in range(2)]
    results = await asyncio.gather(*twice, return_exceptions=True)
    assert [isinstance(result, Stale) for result in results] == [False, True]
    assert len((await club.tables.get(game)).match.game.promises) == 1


async def test_a_move_is_on_disk_before_its_player_is_told(club, database):
    game = await bidding(club)
    await club.order(game, 0, "bid 4")
    with closing(sqlite3.connect(database)) as other:
        assert '"amount":4' in other.execute("SELECT body FROM states").fetchone()[0]


async def test_nobody_moves_for_anothers_seat(club):
    game = await bidding(club)
    with pytest.raises(Refusal, match="not yours"):
        await club.services.moves.move(game, 1, Command(seat=0, prompt=2, action="bid", values={"amount": 1}), "key")


async def test_a_failed_write_leaves_no_part_of_the_move_and_spares_moves_committed_with_it(club, database):
    doomed, spared = await bidding(club), await bidding(club, channel=2)
    await club.services.outbox.idle()
    before = await club.tables.get(doomed)
    with closing(sqlite3.connect(database)) as other:
        other.execute(
            f"CREATE TRIGGER fail BEFORE INSERT ON outbox WHEN NEW.game = {doomed} BEGIN SELECT RAISE(ABORT, 'no'); END"
        )
    orders = [club.order(spared, 0, "1"), club.order(doomed, 0, "1"), club.order(spared, 1, "2")]
    results = await asyncio.gather(*orders, return_exceptions=True)
    assert [isinstance(result, sqlite3.Error) for result in results] == [False, True, False]
    assert await club.tables.get(doomed) == before
    assert len(await club.tables.read.journals(doomed)) == before.moves
    await club.restart()
    assert (await club.tables.get(spared)).waiting == (2,)


async def test_downtime_is_added_to_deadlines(club):
    game = await bidding(club)
    await club.services.outbox.idle()
    club.time += 100
    await club.restart(downtime=7 * 86400)
    club.time += 199
    await club.services.clock.tick()
    assert "Bids:" not in await club.said(game)
    club.time += 2
    await club.services.clock.tick()
    assert "Bids:" in await club.said(game)


async def test_a_side_action_does_not_restart_the_clock(club):
    game = await bidding(club)
    before = (await club.tables.get(game)).deadlines
    await club.services.outbox.idle()
    club.time += 100
    await club.order(game, 0, "promise P1 tea")
    assert (await club.tables.get(game)).deadlines == before


async def test_unsent_updates_to_one_message_are_merged(club):
    game = await bidding(club, 7)
    await club.services.outbox.idle()
    club.delivered.clear()
    club.line_open.clear()
    for seat in range(6):
        await club.order(game, seat, "0")
    club.line_open.set()
    await club.services.outbox.idle()
    assert all(isinstance(message, Refresh) for message in club.delivered)
    assert len(club.delivered) <= 2
    assert club.delivered[-1].situation.awaited[0].prompt.waiting == (6,)


async def test_outbox_messages_name_seats_and_hold_no_secret(club):
    game = await club.start("bazaar", 3)
    await Gm(club.tables, game, GM, "deals").advance()
    await club.services.outbox.idle()
    assert sorted(message.seat for message in club.delivered if isinstance(message, PrivatePrompt)) == [0, 1, 2]
    public = "".join(message.model_dump_json() for message in club.delivered if isinstance(message, Post))
    assert "⟦1⟧" in public
    assert "charm" not in public
    assert "P1" not in public


async def test_snapshots_keep_the_last_moves_and_each_phase_start(club):
    game = await bidding(club)
    for number in range(KEPT_SNAPSHOTS + 10):
        await club.order(game, 0, f"bid {number % 5}")
    table, snapshots = await club.tables.get(game), await club.tables.read.snapshots(game)
    assert list(snapshots) == [1, 2, *range(table.moves - KEPT_SNAPSHOTS + 1, table.moves + 1)]
    assert snapshots[table.moves] == table.match.dump()
    assert Match.load(table.rules, table.content, snapshots[2]).prompts()[0].answered == ()


async def test_a_game_keeps_the_pack_it_began_with(club, monkeypatch, database):
    game = await bidding(club)
    await bidding(club, channel=2)
    original = (await club.tables.get(game)).content
    monkeypatch.setattr(catalog, "default_pack", lambda rules: rules.pack(**{**original.model_dump(), "name": "New"}))
    await club.restart()
    newer = await bidding(club, channel=3)
    assert [(await club.tables.get(each)).content.name for each in (game, newer)] == [original.name, "New"]
    with closing(sqlite3.connect(database)) as other:
        assert other.execute("SELECT count(*) FROM packs").fetchone() == (2,)


async def test_two_lobbies_racing_for_a_channel_leave_one(club):
    rules = catalog.find("fourd")
    attempts = [club.services.lobby.create(rules, 1, 1, user, Pace.LIVE, rules.options()) for user in (1, 2)]
    assert [isinstance(each, Refusal) for each in await asyncio.gather(*attempts, return_exceptions=True)] == [
        False,
        True,
    ]


async def test_a_user_with_two_seats_is_asked_which_is_meant(club):
    game = await bidding(club)
    table = await club.tables.get(game)
    doubled = replace(table, players=(table.players[0], replace(table.players[1], user_id=0), table.players[2]))
    await club.tables.write(Batch().game(doubled, table))
    await club.restart()
    report = await club.order(game, 0, "bid 1")
    assert (report.done, [command.seat for command in report.stuck]) == ([], [0, 1])


async def test_fifty_bids_racing_for_one_lot_leave_one_winner_exact_refunds_and_few_edits(club):
    game = await club.start("sidereal", 9, options="mode=auctioneer caylion_halving=off")
    await Gm(club.tables, game, GM, "factions").advance()
    for seat in range(9):
        await club.order(game, seat, "declare 60")
    await club.services.outbox.idle()
    club.delivered.clear()
    club.line_open.clear()
    amounts = Random(1).sample(range(1, 51), 50)
    reports = await asyncio.gather(*(club.order(game, amount % 9, f"bid {amount} on R1") for amount in amounts))
    club.line_open.set()
    await club.services.outbox.idle()
    bulletins = [message for message in club.delivered if isinstance(message, Bulletin)]
    assert sum(bool(report.done) for report in reports) > 2 >= len(bulletins)
    assert "⟦5⟧ 50" in "".join(bulletins[-1].lines)

    await club.restart()
    state = (await club.tables.get(game)).match.game
    assert [(lot.bid.seat, lot.bid.amount) for lot in state.lots if lot.bid] == [(50 % 9, 50)]
    assert [state.ships(seat) for seat in range(9)] == [10 if seat == 50 % 9 else 60 for seat in range(9)]


async def test_a_restart_while_cut_off_gives_back_the_whole_outage(club):
    game = await bidding(club)
    await club.services.outbox.idle()
    club.time += 100
    club.services.clock.cut_off()
    club.time += 5000
    await club.services.clock.tick()
    await club.restart(downtime=60)
    (deadline,) = (await club.tables.get(game)).deadlines
    assert deadline.due - club.time == 200


async def test_an_undo_racing_the_next_players_move_leaves_one_of_them(club, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "5e" * size)
    game = await bidding(club)
    for seat in range(3):
        await club.order(game, seat, f"bid {seat}")
    for turn in range(2):
        state = (await club.tables.get(game)).match.game
        (seat,) = (await club.tables.get(game)).waiting
        card, other = [each for each in state.row if state.card(each).kind != "event"][:2]
        await club.order(game, seat, f"pick {card}")
        (following,) = (await club.tables.get(game)).waiting
        race = [club.services.moves.undo(game, seat, f"undo-{turn}"), club.order(game, following, f"pick {other}")]
        first, second = await asyncio.gather(*race[:: 1 - 2 * turn], return_exceptions=True)
        assert first.done
        assert isinstance(second, Refusal) or not second.done


async def test_a_message_is_never_delivered_with_the_table_from_before_its_own_commit(club, monkeypatch):
    game = await bidding(club)
    await club.services.outbox.idle()
    write, moves_seen = club.tables.write, []

    async def deliver(table, message, nonce):
        moves_seen.append(table.moves)

    async def slow_to_return(batch, meanwhile):
        """The rows are on the disk, and a lane that is already draining finds them."""
        monkeypatch.setattr(club.tables, "write", write)
        await write(batch, meanwhile)
        await club.services.outbox.start()
        await asyncio.sleep(0.05)

    monkeypatch.setattr(club, "deliver", deliver)
    monkeypatch.setattr(club.tables, "write", slow_to_return)
    table = await Gm(club.tables, game, GM, "bids").advance()
    await club.services.outbox.idle()
    assert set(moves_seen) == {table.moves}
