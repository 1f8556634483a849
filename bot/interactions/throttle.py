"""Limits what one person can make the bot do: taps a second, and public traces an hour."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cachetools import LRUCache

from bot.durations import HOUR
from bot.engine.refusal import Refusal

BURST = 30
PER_SECOND = 5
_REMEMBERED = 5000


class Budget(NamedTuple):
    """Says how often something may be done within some seconds, and the refusal for more."""

    most: int
    seconds: float
    refusal: str


TABLES = Budget(60, HOUR, "too_many_tables")
THREADS = Budget(10, HOUR, "too_many_threads")
SHARES = Budget(10, HOUR, "too_many_shares")
SAME_SHARE = Budget(1, HOUR, "already_shared")
DOUBLE_TAP = Budget(1, 3, "double_tap")


class Throttle:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._seen: LRUCache[int, bool] = LRUCache(_REMEMBERED)
        self._drained_at: LRUCache[int, float] = LRUCache(_REMEMBERED)
        self._spent: LRUCache[Hashable, list[float]] = LRUCache(4 * _REMEMBERED)

    def is_repeat(self, interaction: int) -> bool:
        """Says whether Discord has sent this interaction before."""
        repeat, self._seen[interaction] = interaction in self._seen, True
        return repeat

    def admits(self, user: int) -> bool:
        """Counts an interaction into a leaky bucket, kept as the time at which it will be empty."""
        now = self._now()
        drained_at = max(now, self._drained_at.get(user, now))
        if round((drained_at - now) * PER_SECOND) >= BURST:
            return False
        self._drained_at[user] = drained_at + 1 / PER_SECOND
        return True

    def forgive(self, user: int) -> None:
        """Empties the bucket of somebody who has moved a game on, and so is not flooding."""
        self._drained_at.pop(user, None)

    @contextmanager
    def spending(self, budget: Budget, *owner: Hashable) -> Iterator[None]:
        """Charges a budget for what the block does, unless that is refused.

        The charge comes first, so that what is still in flight counts. Raises `Refusal`.
        """
        now = self._now()
        times = self._spent.setdefault((budget, *owner), [])
        times[:] = (at for at in times if now < at + budget.seconds)
        if len(times) >= budget.most:
            raise Refusal(budget.refusal, at=times[0] + budget.seconds)
        times.append(now)
        try:
            yield
        except Refusal:
            if now in times:
                times.remove(now)
            raise
