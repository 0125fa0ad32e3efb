"""The computer's moves, when things go wrong or take long."""

import asyncio
import threading

from bot.tables.core import catalog
from bot.tables.gm import seating
from bot.tables.gm.overrides import Gm
from bot.tables.players import privacy, seats
from bot.tables.records import export, restore
from bot.tables.runtime import computer_seats, thinking
from rulesets.fourd.computer.agent import Emperor
from rulesets.fourd.computer.smart.agent import Strategist
from rulesets.kernel import Pace, move
from rulesets.sidereal.computer.basic.agent import Trader
from tests.support.club import GM


async def against_computers(club, key="fourd", channel=1, level="basic"):
    rules, lobby = catalog.find(key), club.services.lobby
    game = (await lobby.create(rules, 1, channel, GM, Pace.POST, rules.options())).id
    await lobby.join(game, 0, "P0")
    await lobby.add_computers(game, GM, 2, level)
    await lobby.start(game, GM)
    return game


async def waiting(club, game):
    await club.services.computers.idle()
    return (await club.tables.get(game)).waiting


async def test_moves_that_were_owed_at_a_stop_are_made_after_it(club):
    await club.services.computers.stop()
    with_bots, minded = await against_computers(club), await club.start("fourd", 3, channel=2)
    await seating.seat_caretaker(Gm(club.tables, minded, GM, "a"), "P1")
    assert (len(await waiting(club, with_bots)), len(await waiting(club, minded))) == (3, 3)
    await club.restart()
    assert (await waiting(club, with_bots), sorted(await waiting(club, minded))) == ((0,), [0, 2])


async def test_other_tables_are_served_while_an_agent_thinks(club, monkeypatch):
    begun, release = threading.Event(), threading.Event()

    def slowly(*_):
        begun.set()
        release.wait(30)
        return ()

    monkeypatch.setattr(Emperor, "answers", slowly)
    game = await against_computers(club)
    await asyncio.to_thread(begun.wait, 30)
    other = await club.start("fourd", 3, channel=2)
    assert (await club.order(other, 0, "any")).done
    assert len((await club.tables.get(game)).waiting) == 3
    release.set()
    assert await waiting(club, game) == (0,)


async def test_the_smart_level_thinks_in_another_process_and_holds_no_lock(club, monkeypatch):
    worker, asked, release = club.services.computers._worker, asyncio.Event(), asyncio.Event()

    async def held_up(*question, ask=worker.ask):
        answer = await ask(*question)
        asked.set()
        await release.wait()
        return answer

    monkeypatch.setattr(worker, "ask", held_up)
    monkeypatch.setattr(computer_seats, "_SECONDS_A_REPLY_WAITS", 0)
    monkeypatch.setattr(Strategist, "answers", lambda *_: 1 / 0)
    game = await against_computers(club, level="smart")
    await asked.wait()
    other = await against_computers(club, channel=2)
    assert (await club.order(game, 0, "Ribbots")).done
    assert (await club.order(other, 0, "any")).done
    release.set()
    assert await waiting(club, game) == (0,)
    table = await club.tables.get(game)
    assert (table.round, table.match.game.empires[0].species) == (1, "Ribbots")
    assert (await club.services.computers.advice(table, 0, table.match.prompts()[0].id)).reason


async def test_the_basic_level_moves_if_the_smart_one_overruns(club, monkeypatch, caplog):
    monkeypatch.setattr(computer_seats, "MOST_SECONDS", 0.01)
    assert await waiting(club, await against_computers(club, level="smart")) == (0,)
    assert "The basic level moves" in caplog.text


async def test_an_agent_that_fails_gives_the_default(club, monkeypatch, logged_errors):
    monkeypatch.setattr(Emperor, "answers", lambda *_: 1 / 0)
    assert await waiting(club, await against_computers(club)) == (0,)
    logged_errors += ["The agent of fourd failed, so the default is given"] * 2


async def test_an_agent_that_goes_round_in_circles_is_stopped(club, monkeypatch):
    monkeypatch.setattr(thinking, "MOST_TURNS", 5)
    monkeypatch.setattr(Trader.basic or Trader, "answers", lambda *_: [move("max", amount=0, lot="R1")])
    game = await against_computers(club, "sidereal")
    await club.order(game, 0, "faction Deep Unity")
    assert await waiting(club, game) == (0,)
    assert (await club.tables.get(game)).phase == "trade"


async def test_a_caretaker_follows_the_players_orders_and_gives_none(club):
    game = await club.start("fourd", 3)
    for user in range(3):
        await club.order(game, user, "any")
    card = (await club.tables.get(game)).match.game.row[-1]
    await club.order(game, 1, f"rank {card}")
    await seating.seat_caretaker(Gm(club.tables, game, GM, "a"), "P1")
    await club.order(game, 0, "6")
    await club.order(game, 2, "6")
    await club.services.computers.idle()
    assert "⟦1⟧ picks" in await club.said(game)
    assert card in (await club.said(game)).partition("⟦1⟧ picks")[2].splitlines()[0]
    assert (await club.tables.get(game)).match.game.standing_of(1) == {}


async def test_computers_keep_their_seats_through_an_export_and_not_past_the_last_person(club):
    game = await against_computers(club)
    await club.services.computers.idle()
    exported = await export.full_export(Gm(club.tables, game, GM, "a"))
    copy = await restore.resume(Gm(club.tables, game, GM, "b"), restore.unpack(exported.data), 1, 2, [0])
    copy = await seats.take(club.tables, copy.id, 0, "P0", "take")
    assert (copy.status, copy.automated()) == ("running", {1, 2})
    for user in (GM, 0):
        await privacy.erase(club.tables, user)
    assert await club.tables.read.state(game) is None
