"""A limit on how often one user may do something costly or loud."""

from collections import Counter

from rulesets.kernel import Refusal


class Throttle:
    """Counts by the clock's minute, so it holds nothing for longer than that."""

    def __init__(self, most: int, deeds: str) -> None:
        self._most = most
        self._deeds = deeds
        self._minute = 0
        self._counts: Counter[int] = Counter()

    def admit(self, user_id: int, now: float) -> None:
        if not self.allows(user_id, now):
            raise Refusal(f"The most is {self._most} {self._deeds} a minute. Try again shortly.")

    def allows(self, user_id: int, now: float) -> bool:
        """Count one more, if there is room for it."""
        if self.spent(user_id, now):
            return False
        self._counts[user_id] += 1
        return True

    def spent(self, user_id: int, now: float) -> bool:
        if (minute := int(now // 60)) != self._minute:
            self._minute = minute
            self._counts.clear()
        return self._counts[user_id] >= self._most
