"""DMs that Discord's gateway never delivers."""

from tests.support.wire import ANN, BO, CY

TABLE = 10


async def test_dms_are_read_once_after_a_kill_and_after_a_session_that_cannot_be_resumed(discord, host):
    await host.serve()
    await discord.start_bidding(TABLE)
    await discord.dm(ANN, "bid 8")
    await discord.hear_dm(ANN, "✅ Bid: $8")
    await host.delivered()
    host.process.kill()
    await host.ended()
    await discord.dm(ANN, "bid 5")
    await discord.dm(ANN, "bid 3")
    await host.serve()
    await discord.hear_dm(ANN, "✅ Bid: $3")

    session = discord.shards[0]
    socket, session.socket, session.id = session.socket, None, "forgotten"
    await discord.dm(BO, "bid 2")
    await socket.close(code=4000)
    await discord.hear_dm(BO, "✅ Bid: $2")
    assert (discord.identifies, discord.resumes) == (3, 0)
    await discord.dm(CY, "bid 1")
    await discord.hear(TABLE, "Bids:")
    played = [played for _, journal in host.journals(TABLE) for played in journal["played"]]
    bids = [move["move"]["values"]["amount"] for move in played if move["move"]["action"] == "bid"]
    assert bids == [8, 5, 3, 2, 1]
    assert discord.told(ANN).count("✅") == 3
    assert "❌" not in discord.told(ANN)
