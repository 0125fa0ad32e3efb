import logging
import sys
from types import SimpleNamespace

from bot.hosting import wire
from bot.hosting.logs import Discreet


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

    monkeypatch.setattr(wire, "time", SimpleNamespace(monotonic=lambda: 100))
    monkeypatch.setattr(wire, "asyncio", SimpleNamespace(sleep=sleep))
    pacer = wire._Pacer(2)
    for headers in [{"Authorization": ""}, {}] * 5:
        await pacer.wait(None, None, SimpleNamespace(headers=headers))
    assert waits == [1, 1, 2]
