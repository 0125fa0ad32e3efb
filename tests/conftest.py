import logging

import pytest
from hypothesis import settings

from bot.hosting.tuning import tune
from tests.chromium import NO_CHROMIUM, chromium

pytest.register_assert_rewrite("tests.support")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=3, help="How many times the test of SIGKILL kills the bot.")
    parser.addoption("--browser", action="store_true", help="Refuse to run if the browser tests would be skipped.")
    parser.addoption("--thorough", action="store_true", help="Also run the long sweeps over whole games.")


def pytest_configure(config):
    if config.getoption("browser") and not chromium():
        raise pytest.UsageError(f"--browser was given, but {NO_CHROMIUM}.")


def pytest_terminal_summary(terminalreporter):
    skipped = [report for report in terminalreporter.stats.get("skipped", []) if NO_CHROMIUM in str(report.longrepr)]
    if skipped:
        terminalreporter.write_line(f"{len(skipped)} browser tests were SKIPPED: {NO_CHROMIUM}.", yellow=True)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("thorough"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("thorough")])
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


def pytest_collection_finish():
    """Collect garbage as the bot does, rather than walk every collected test again and again."""
    tune()


@pytest.fixture(autouse=True)
def no_real_token(monkeypatch):
    for setting in ("DISCORD_TOKEN", "SPACEGM_WEB_URL", "SPACEGM_WEB_PORT"):
        monkeypatch.delenv(setting, raising=False)


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    """An upload gets one random game, and an import a moment's play, instead of all that fit in some seconds."""
    monkeypatch.setattr("bot.tables.uploads.playtest.ENOUGH_SECONDS", 0.5)
    monkeypatch.setattr("bot.tables.uploads.playtest.REHEARSAL_SECONDS", 0.3)


@pytest.fixture(autouse=True)
def logged_errors(caplog):
    """The bot turns its own exceptions into apologies, so a test must fail on the log instead."""
    expected = []
    yield expected
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [record.getMessage() for record in errors] == expected, caplog.text
