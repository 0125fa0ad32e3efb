"""Syncing commands, idling and slow work."""

import asyncio

from bot.tables.players.moves import Moves
from bot.transport.command_sync import sync_commands
from tests.support.messages import text_of


def requests(server, method):
    return [call for call in server.env.http_requests if call.method == method]


async def test_commands_are_sent_again_only_if_ours_or_discords_have_changed(server):
    await server.restart()
    assert len(requests(server, "PUT")) == 1
    bot = server.env.bot
    bot.tree.get_command("bid").description = "Something new"
    for _ in range(2):
        await sync_commands(bot.tree, server.tables)
    assert len(requests(server, "PUT")) == 2
    await bot.http.bulk_upsert_global_commands(bot.application_id, [bot.tree.get_command("bid").to_dict(bot.tree)])
    await sync_commands(bot.tree, server.tables)
    assert len(await bot.tree.fetch_commands()) == len(bot.tree.get_commands())


async def test_an_idle_bot_neither_queries_nor_calls(server):
    await server.start_bidding(pace="post")
    statements, calls = [], len(server.env.http_requests)
    await server.tables.read._connection.set_trace_callback(statements.append)
    for connection in (server.tables.read._direct, server.tables._writer._direct):
        connection.set_trace_callback(statements.append)
    await server.env.advance_time(19 * 3600)
    assert (statements, len(server.env.http_requests)) == ([], calls)
    await server.env.advance_time(2 * 3600)
    assert statements


async def test_slow_work_is_acknowledged_in_private_before_discord_gives_up(server, monkeypatch):
    async def slowly(*arguments):
        await asyncio.sleep(60)
        return await order(*arguments)

    await server.start_bidding()
    order = Moves.order
    monkeypatch.setattr(Moves, "order", slowly)
    result = await server.people[0].member.slash(server.channel, "bid", amount=1)
    await server.env.advance_time(61)
    assert (result.response.ephemeral, text_of(result.response)[0]) == (True, "✅")
