"""Working out odds in a child process. A large battle takes seconds, and a thread would hold the GIL for them."""

import asyncio
import json
import subprocess
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from bot.children import child_command, child_environment
from rulesets.kernel import Odds, Options, Pack, Refusal, Ruleset

SECONDS = 20.0
MOST_WAITING = 8


class Oddsmaker:
    """One battle at a time. The child starts when first needed, and ends when its input closes, as in a crash."""

    def __init__(self) -> None:
        self._queue = ThreadPoolExecutor(1, "odds")
        self._askers: set[int] = set()
        self._child: subprocess.Popen[bytes] | None = None
        self._stopped = False

    @contextmanager
    def place_for(self, user_id: int) -> Iterator[None]:
        """Hold one of the few places in the queue."""
        if user_id in self._askers:
            raise Refusal("I am still working out your last battle. Ask again once it is answered.")
        if len(self._askers) >= MOST_WAITING:
            raise Refusal(f"I am working out {MOST_WAITING} other battles just now. Try again in a minute.")
        self._askers.add(user_id)
        try:
            yield
        finally:
            self._askers.remove(user_id)

    async def odds(self, rules: Ruleset[Any], pack: Pack, options: Options, attack: str, defend: str) -> Odds:
        def ask() -> Any:
            return self._exchange([rules.key, pack.model_dump_json(), options.model_dump_json(), attack, defend])

        answer = await asyncio.get_running_loop().run_in_executor(self._queue, ask)
        if "refusal" in answer:
            raise Refusal(answer["refusal"])
        return Odds(**answer)

    async def stop(self) -> None:
        self._stopped = True
        if child := self._child:
            child.kill()
        self._queue.shutdown(cancel_futures=True)
        self._reap()

    def _exchange(self, question: list[str]) -> Any:
        if self._child is None or self._child.poll() is not None:
            self._reap()
            command, pipe = child_command("bot.tables.runtime.odds_worker"), subprocess.PIPE
            self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=child_environment())
        child, line = self._child, b""
        assert child.stdin
        assert child.stdout
        overran = threading.Event()

        def give_up() -> None:
            overran.set()
            child.kill()

        timer = threading.Timer(SECONDS, give_up)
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
            raise Refusal("I am shutting down. Ask again when I am back.")
        if overran.is_set():
            raise Refusal(f"That battle took over {SECONDS:g} seconds to work out. Try fewer units, or fewer kinds.")
        raise ChildProcessError(f"The process that works out odds ended with status {child.returncode}")

    def _reap(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            child.communicate()
