"""Logging any callback that holds the event loop, since every game waits while it does.

asyncio's debug mode does this too, but it slows every callback and logs arguments, which may be secret.
"""

import asyncio
import logging
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

log = logging.getLogger(__name__)

STALL_SECONDS = 0.1
_LOOK_SECONDS = 0.04
_FRAMES_SHOWN = 15


class _Sighting(NamedTuple):
    """Where the callback that `began` then was seen, innermost first."""

    began: float
    frames: list[str]


class Lookout:
    """A thread that sees where a slow callback is while it still runs. It sleeps for as long as the loop does."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.sighting: _Sighting | None = None
        self._clock = clock
        self._began: float | None = None
        self._watched = threading.get_ident()
        self._stirred, self._stopped = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._watch, name="lookout", daemon=True)
        self._thread.start()

    def timed(self, run: Callable[[asyncio.Handle], None], handle: asyncio.Handle) -> None:
        if threading.get_ident() != self._watched:
            run(handle)
            return
        began = self._began = self._clock()
        if not self._stirred.is_set():
            self._stirred.set()
        callback = handle._callback  # type: ignore[attr-defined]
        try:
            run(handle)
        finally:
            self._began = None
        if (held := self._clock() - began) > STALL_SECONDS:
            seen = self.sighting
            frames = seen.frames if seen and seen.began == began else []
            log.warning("%s held the event loop for %d ms%s", _name_of(callback), held * 1000, "".join(frames))

    def stop(self) -> None:
        self._stopped.set()
        self._stirred.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._stopped.is_set():
            self._stirred.wait()
            self._stopped.wait(_LOOK_SECONDS)
            self._stirred.clear()
            if (began := self._began) is not None:
                self._stirred.set()
                if self._clock() - began > _LOOK_SECONDS:
                    self.sighting = _Sighting(began, self._frames())

    def _frames(self) -> list[str]:
        frames = list(traceback.walk_stack(sys._current_frames()[self._watched]))[:_FRAMES_SHOWN]
        return [f"\n  in {frame.f_code.co_qualname}, {frame.f_code.co_filename}:{line}" for frame, line in frames]


@contextmanager
def logging_stalls(clock: Callable[[], float] = time.perf_counter) -> Iterator[Lookout]:
    """Watch the loop of this thread."""
    lookout = Lookout(clock)
    # asyncio has no public hook around a callback, and every one goes through this method.
    run = asyncio.Handle._run
    asyncio.Handle._run = lambda self: lookout.timed(run, self)  # type: ignore[method-assign]
    try:
        yield lookout
    finally:
        asyncio.Handle._run = run  # type: ignore[method-assign]
        lookout.stop()


def _name_of(callback: object) -> str:
    """Only a name from the code: a repr could show a sealed bid or a token."""
    owner = getattr(callback, "__self__", None)
    code = owner.get_coro() if isinstance(owner, asyncio.Task) else callback
    return str(getattr(code, "__qualname__", type(code).__qualname__))
