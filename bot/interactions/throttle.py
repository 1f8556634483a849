"""Which interactions get in: each once, and not too many from one person."""

from collections import OrderedDict
from collections.abc import Hashable

BURST = 30
PER_SECOND = 5
_REMEMBERED = 5000
_DOUBLE_TAP = 3


class Throttle:
    def __init__(self) -> None:
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._drained_at: OrderedDict[int, float] = OrderedDict()
        self._done_at: dict[Hashable, float] = {}

    def is_repeat(self, interaction: int) -> bool:
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def admits(self, user: int, now: float) -> bool:
        """A leaky bucket, kept as the time at which it will be empty."""
        drained_at = max(now, self._drained_at.get(user, now))
        if round((drained_at - now) * PER_SECOND) >= BURST:
            return False
        self._drained_at[user] = drained_at + 1 / PER_SECOND
        self._drained_at.move_to_end(user)
        if len(self._drained_at) > _REMEMBERED:
            self._drained_at.popitem(last=False)
        return True

    def admits_once(self, deed: Hashable, now: float) -> bool:
        """False if the same was done a moment ago."""
        self._done_at = {one: at for one, at in self._done_at.items() if now < at + _DOUBLE_TAP}
        is_new = deed not in self._done_at
        self._done_at.setdefault(deed, now)
        return is_new

    def forgive(self, user: int) -> None:
        """Whoever moves a game on is playing, not flooding."""
        self._drained_at.pop(user, None)
