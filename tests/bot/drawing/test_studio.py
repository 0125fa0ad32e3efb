"""The worker process, and the cache in front of it."""

import signal
import sys

import pytest

from bot.drawing import rasteriser
from bot.drawing.rasteriser import WorkerDied
from bot.drawing.studio import Studio
from rulesets.kernel import draw, who


@pytest.fixture
def studio():
    studio = Studio()
    yield studio
    studio.rasteriser.stop()


async def png(studio, title, name="Ann"):
    (picture,) = await studio.pictures(lambda: [draw.page(title, who(0), [], f"For {who(0)}.")], [name])
    assert (picture.png[:4], picture.alt) == (b"\x89PNG", f"For {name}.")
    return picture.png


async def test_a_picture_is_kept_by_its_content_and_a_dead_worker_is_replaced(studio):
    first = await png(studio, "One")
    worker = studio.rasteriser.process
    worker.kill()
    worker.wait()
    assert await png(studio, "One") is first
    assert studio.rasteriser.process is worker
    assert await png(studio, "One", "Bo") != first
    assert studio.rasteriser.process is not worker


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot suspend a process by a signal.")
async def test_a_worker_that_hangs_costs_one_picture(studio, monkeypatch):
    await png(studio, "One")
    studio.rasteriser.process.send_signal(signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(rasteriser, "MOST_SECONDS", 0.05)
        with pytest.raises(WorkerDied):
            await png(studio, "Two")
    assert await png(studio, "Two")


async def test_the_worker_ends_when_the_bot_does(studio):
    await png(studio, "One")
    studio.rasteriser.process.stdin.close()
    assert studio.rasteriser.process.wait(30) == 0
