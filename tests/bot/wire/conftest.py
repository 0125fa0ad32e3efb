from pathlib import Path

import pytest

from tests.support.wire import FaultyDiscord, Host


@pytest.fixture
async def discord():
    async with FaultyDiscord() as server:
        yield server


@pytest.fixture
async def host(discord, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    host = Host(discord, tmp_path)
    yield host
    await host.leave()
