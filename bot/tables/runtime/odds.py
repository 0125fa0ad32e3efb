"""Working out odds in a child process. A large battle takes seconds, and a thread would hold the GIL for them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bot.children import Stopped, Worker
from rulesets.kernel import Odds, Options, Pack, Refusal, Ruleset

SECONDS = 20.0
MOST_WAITING = 8


class Oddsmaker:
    """One battle at a time."""

    def __init__(self) -> None:
        self._worker = Worker("bot.tables.runtime.odds_worker")
        self._askers: set[int] = set()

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
        def question() -> list[str]:
            return [rules.key, pack.model_dump_json(), options.model_dump_json(), attack, defend]

        try:
            answer = await self._worker.ask(question, SECONDS)
        except Stopped:
            raise Refusal("I am shutting down. Ask again when I am back.") from None
        except TimeoutError:
            advice = "Try fewer units, or fewer kinds."
            raise Refusal(f"That battle took over {SECONDS:g} seconds to work out. {advice}") from None
        if "refusal" in answer:
            raise Refusal(answer["refusal"])
        return Odds(**answer)

    async def stop(self) -> None:
        await self._worker.stop()
