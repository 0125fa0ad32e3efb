"""What a picture costs: the processor time of a prompt's, and how long drawing keeps the event loop waiting."""

import asyncio
import statistics
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from bot.bench.scripted_games import Script
from bot.drawing.studio import PANEL_PIXELS, Drawing, Studio
from bot.drawing.svg import svg_of
from bot.drawing.worker import png_of
from rulesets.kernel import Move

_NAMES = ["Ann", "Bobby", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal", "Ivy"]
_TICK_SECONDS = 0.001


async def measure(scripts: Sequence[Script], samples: int) -> dict[str, Any]:
    drawings = {script.rules.key: _drawings(script, samples) for script in scripts}
    # This goes first, so that it includes starting the worker.
    hold = await _longest_hold([drawing for some in drawings.values() for drawing in some])
    costs = {key: _costs(some) for key, some in drawings.items() if some}
    figures = {key: {"median_ms": statistics.median(ms), "slowest_ms": max(ms)} for key, ms in costs.items()}
    slowest = max((figure["slowest_ms"] for figure in figures.values()), default=None)
    return {"picture_cpu_ms": slowest, "picture_hold_ms": hold, "pictures": figures}


def _drawings(script: Script, samples: int) -> list[Drawing]:
    """The panel's pictures of a whole draft, at moves spread over the game."""
    drawings: list[Drawing] = []
    for move in list(script.states)[:: max(1, len(script.states) // samples)]:
        command = script.moves[move]
        draft = Move(action=command.action, values=command.values)
        pictures_for = partial(script.position(move).pictures_for, command.seat, command.prompt, draft)
        if pictures_for():
            drawings.append(pictures_for)
    return drawings


def _costs(drawings: Sequence[Drawing]) -> list[float]:
    """The best of three passes for each, since a shared machine runs slow for seconds at a time."""
    passes = [list(map(_cost, drawings)) for _ in range(3)]
    return [min(costs) for costs in zip(*passes, strict=True)]


def _cost(drawing: Drawing) -> float:
    """Milliseconds for a drawing's first picture, from the state to the PNG. It is made here, to be timed."""
    start = time.process_time()
    svg = svg_of(drawing()[0], _NAMES)
    png_of(svg.source, [str(font) for font in svg.fonts], PANEL_PIXELS)
    return 1000 * (time.process_time() - start)


async def _longest_hold(drawings: Sequence[Drawing]) -> float:
    """In milliseconds, the most by which a short sleep overran while the pictures were being made."""
    studio, longest = Studio(), 0.0
    try:
        for drawing in drawings:
            making = asyncio.ensure_future(studio.pictures(drawing, _NAMES, PANEL_PIXELS))
            while not making.done():
                start = time.perf_counter()
                await asyncio.sleep(_TICK_SECONDS)
                longest = max(longest, time.perf_counter() - start - _TICK_SECONDS)
            await making
    finally:
        studio.rasteriser.stop()
    return 1000 * longest
