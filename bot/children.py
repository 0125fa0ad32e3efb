"""How the bot starts one of its own modules as a child process."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any


def child_command(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-P", "-m", module, *arguments]


def child_environment() -> dict[str, str]:
    """The child finds the same code, and is not given the token."""
    environment = {key: value for key, value in os.environ.items() if key != "DISCORD_TOKEN"}
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))
    return environment


class Stopped(Exception):
    """The worker was stopped before it could answer."""


class Worker:
    """A child that answers one line of JSON at a time, for work that would hold the GIL too long in a thread.

    It starts when first needed, and ends when its input closes, as in a crash.
    """

    def __init__(self, module: str) -> None:
        self._module = module
        self._queue = ThreadPoolExecutor(1, module)
        self._child: subprocess.Popen[bytes] | None = None
        self._stopped = False

    async def ask(self, question: Callable[[], list[Any]], seconds: float) -> Any:
        """`question` is called off the event loop. Raises `TimeoutError`, `ChildProcessError` or `Stopped`."""
        if self._stopped:
            raise Stopped
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._queue, lambda: self._exchange(question(), seconds))

    async def stop(self) -> None:
        self._stopped = True
        if child := self._child:
            child.kill()
        self._queue.shutdown()
        self._reap()

    def _exchange(self, question: list[Any], seconds: float) -> Any:
        if self._stopped:
            raise Stopped
        if self._child is None or self._child.poll() is not None:
            self._reap()
            command, pipe = child_command(self._module), subprocess.PIPE
            self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=child_environment())
        child, line = self._child, b""
        assert child.stdin
        assert child.stdout
        overran = threading.Event()

        def give_up() -> None:
            overran.set()
            child.kill()

        timer = threading.Timer(seconds, give_up)
        timer.start()
        if not self._stopped:
            with suppress(OSError):
                child.stdin.write(json.dumps(question).encode() + b"\n")
                child.stdin.flush()
                line = child.stdout.readline()
        timer.cancel()
        if line.endswith(b"\n"):
            return json.loads(line)
        self._reap()
        if self._stopped:
            raise Stopped
        if overran.is_set():
            raise TimeoutError(f"{self._module} took over {seconds:g} seconds")
        raise ChildProcessError(f"{self._module} ended with status {child.returncode}")

    def _reap(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            child.communicate()


def serve(answer: Callable[..., object]) -> None:
    """The child's side of a `Worker`."""
    # Ctrl+C reaches every process of a terminal, and the bot ends this one itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for line in sys.stdin:
        print(json.dumps(answer(*json.loads(line))), flush=True)
