import pytest
import simcord

from bot.app import create_bot
from bot.drawing.studio import Studio
from bot.transport.pictures import PICTURES
from tests.support.server import Server

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


@pytest.fixture
def database(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def studio(request, monkeypatch):
    """Pictures are slow, so a test gets them only if it is marked `pictures` or `pixels`, or the run is thorough."""
    studio = Studio()
    monkeypatch.setattr(PICTURES, "studio", studio)
    if not request.node.get_closest_marker("pixels"):
        monkeypatch.setattr(studio.rasteriser, "png", lambda svg, width: PNG_SIGNATURE + svg.source.encode())
        if not (request.node.get_closest_marker("pictures") or request.config.getoption("thorough")):
            monkeypatch.setattr(studio, "_make", lambda drawing, names, pixels: [])
    yield studio
    studio.rasteriser.stop()


@pytest.fixture
def simcord_bot(database, studio, monkeypatch):
    # simcord waits 50 ms after every click unless told otherwise, and has no public way to tell it.
    settle = simcord.Env._settle_internal
    monkeypatch.setattr(simcord.Env, "_settle_internal", lambda env, **kw: settle(env, **{**kw, "idle": 0.001}))
    monkeypatch.setattr("secrets.token_hex", lambda size: "5e" * size)
    # simcord sits out any short timer, so a window's random delay is always the longest.
    monkeypatch.setattr("random.SystemRandom.uniform", lambda _, low, high: high)
    return create_bot(database)


@pytest.fixture
def server(simcord_env, database):
    simcord_env.settle_timeout = 9
    return Server(simcord_env, database)
