import asyncio
import logging
import sys
from types import SimpleNamespace

import pytest

from bot.hosting import connection
from bot.hosting.logs import Discreet
from bot.settings import load_settings
from tests.support.club import write_damaged


def test_the_log_hides_tokens_passwords_and_what_an_exception_quotes():
    bid = 7331
    try:
        try:
            raise KeyError(bid)
        except KeyError as error:
            raise OSError("no route") from error
    except OSError:
        raised = sys.exc_info()
    words = "the.token /webhooks/1/hush/messages http://me:hush@proxy <Task finished exception=KeyError('hush')>"
    line = Discreet("the.token").format(logging.LogRecord("bot", logging.ERROR, "", 0, words, (), raised))
    assert [secret for secret in ("the.token", "hush", str(bid)) if secret in line] == []
    assert all(clue in line for clue in ("KeyError", "raise KeyError(bid)", "OSError: no route", "@proxy"))


async def test_requests_are_spread_to_fit_the_global_limit_but_replies_are_not(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(connection, "time", SimpleNamespace(monotonic=lambda: 100))
    monkeypatch.setattr(connection, "asyncio", SimpleNamespace(sleep=sleep))
    pacer = connection._Pacer(2)
    for headers in [{"Authorization": ""}, {}] * 5:
        await pacer.wait(None, None, SimpleNamespace(headers=headers))
    assert waits == [1, 1, 2]


@pytest.mark.parametrize("typed", ['"a.b.c"', "'a.b.c'", "Bot a.b.c", " a.b.c "])
def test_a_token_is_read_however_it_was_pasted(monkeypatch, typed):
    monkeypatch.setenv("DISCORD_TOKEN", typed)
    assert load_settings().token.get_secret_value() == "a.b.c"


@pytest.mark.parametrize("command", [["games"], ["backup", "copy.db"]])
def test_a_damaged_database_is_named_as_the_cause(spacegm, database, command):
    asyncio.run(write_damaged(database))
    code, _, error = spacegm(*command, "--database", database)
    assert (code, f"The database {database} is damaged" in error) == (2, True)


def test_a_home_folder_that_does_not_exist_is_named(spacegm):
    code, _, error = spacegm("games", "--database", "~no-such-account/games.db")
    assert (code, "names no account's home folder" in error) == (2, True)
