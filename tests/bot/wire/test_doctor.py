import json
import sqlite3
from contextlib import closing

import discord as discord_py
import pytest

from bot.bench import payloads
from bot.bench.payloads import BOT, GUILD
from bot.settings import load_settings
from bot.transport.permissions import NEEDED
from rulesets.kernel import Refusal
from tests.support.club import Club


def in_a_server(discord, granted):
    role = {"id": str(GUILD), "name": "@everyone", "permissions": str(granted.value), "colors": {"primary_color": 0}}
    guild = {"id": str(GUILD), "name": "Club", "owner_id": "1", "roles": [role], "permissions": str(granted.value)}
    discord.answers |= {
        "/users/@me/guilds": [guild],
        f"/guilds/{GUILD}": guild,
        f"/guilds/{GUILD}/members/{BOT}": payloads.member(BOT),
    }


async def with_games(database, count):
    club = await Club(database).open()
    for channel in range(1, count + 1):
        await club.start("fourd", 3, channel)
    await club.services.close()
    change(database, f"UPDATE games SET guild_id = {GUILD}")


def change(database, sql):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(sql)


async def test_a_sound_setup_passes_through_a_proxy_without_a_session_or_a_write(discord, host):
    await with_games(host.database, 1)
    in_a_server(discord, NEEDED)
    discord.answers["/channels/1"] = payloads.text_channel(1)
    before = host.database.read_bytes()
    code, output = await host.run("doctor", SPACEGM_PROXY=f"http://127.0.0.1:{discord.port}")
    assert (code, output.splitlines()[-1]) == (0, "Nothing to mend."), output
    assert {line.split()[1] for line in output.splitlines() if line.startswith("ok")} == {
        *("settings", "database", "packs", "token", "permissions")
    }
    assert (discord.identifies, discord.proxied, host.database.read_bytes()) == (0, len(discord.requests), before)
    assert discord.token not in output


async def test_each_problem_is_named_with_its_mend(discord, host):
    await with_games(host.database, 4)
    change(host.database, """UPDATE states SET body = '{"version": 1, "round": "secret"}' WHERE game = 4""")
    in_a_server(discord, NEEDED & ~discord_py.Permissions(attach_files=True))
    muted = {"id": str(GUILD), "type": 0, "allow": "0", "deny": str(discord_py.Permissions(send_messages=True).value)}
    discord.answers["/channels/1"] = {**payloads.text_channel(1), "permission_overwrites": [muted]}
    discord.answers["/channels/4"] = payloads.text_channel(4)
    discord.fail("GET", "/channels/2", 404, code=10003)
    discord.fail("GET", "/channels/3", 403, code=50001)
    discord.fail("GET", "/gateway", 503)
    discord.answers["/oauth2/applications/@me"] = {**payloads.application(), "interactions_endpoint_url": "set"}
    code, output = await host.run("doctor", "--json", SPACEGM_DATABSE="typo")
    found = [f"{each['status']}: {each['text']} {each['mend']}" for each in json.loads(output)["findings"]]
    for status, words in (
        ("warning", "Did you mean SPACEGM_DATABASE?"),
        ("problem", "Game 4 or its pack cannot be loaded"),
        ("problem", "clear Interactions Endpoint URL"),
        ("warning", "In Club, the bot's roles lack Attach Files"),
        ("problem", "game 1: in #table-1 it lacks Send Messages. Grant"),
        ("problem", "game 2: its channel has been deleted"),
        ("problem", "game 3: it cannot see channel 3. Give it View Channel"),
        ("problem", "Check the network, SPACEGM_GATEWAY_URL"),
    ):
        assert [line for line in found if line.startswith(status) and words in line], (words, found)
    assert (code, "secret" in output) == (1, False)


async def test_a_refused_token_and_a_newer_database_are_both_reported(host):
    change(host.database, "PRAGMA user_version = 999")
    code, output = await host.run("doctor", DISCORD_TOKEN="stale.token")
    assert (code, "newer spacegm" in output, "Reset Token" in output) == (1, True, True)
    assert output.endswith("2 problems to mend.\n")


@pytest.mark.parametrize(
    ("name", "value"),
    [("SPACEGM_USER_LIMIT", "-1"), ("SPACEGM_PROXY", "hunter2"), ("DISCORD_TOKEN", "hunter2\nhunter2")],
)
def test_a_bad_setting_is_named_and_not_quoted(name, value, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(name, value)
    with pytest.raises(Refusal, match=f"^{name}: ") as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)


async def test_an_unverified_bot_is_warned_before_its_hundredth_server(discord, host):
    in_a_server(discord, NEEDED)
    (guild,) = discord.answers["/users/@me/guilds"]
    discord.answers["/users/@me/guilds"] = [{**guild, "id": str(GUILD + number)} for number in range(76)]
    assert "unverified bot at 100" in (await host.run("doctor"))[1]
    discord.answers["/users/@me"] = {**payloads.user(BOT), "public_flags": 1 << 16}
    assert "unverified bot" not in (await host.run("doctor"))[1]
