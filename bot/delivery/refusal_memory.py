"""What Discord has refused of late, so that it is not asked again at once.

Ten thousand refusals in ten minutes would get the host's address banned.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from bot.delivery.failures import DMS_TOO_FAST, Trouble, Undelivered

LONGEST_REST = 1800
_GROWTH = 4
_MOST = 20_000
_LASTING = (Trouble.DM_CLOSED, Trouble.NO_NEW_DMS, Trouble.UPLOAD_REFUSED)


class Refused(NamedTuple):
    until: float
    rest: float
    error: Undelivered


class RefusalMemory:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._refused: OrderedDict[Hashable, Refused] = OrderedDict()

    def holds(self, key: Hashable) -> Refused | None:
        refused = self._refused.get(key)
        return refused if refused and self._now() < refused.until else None

    def note(self, key: Hashable, error: Undelivered) -> Refused:
        """What is refused again soon after a rest gets a longer one."""
        now, before = self._now(), self._refused.get(key)
        if before and now < before.until:
            return before
        again = before and now < before.until + LONGEST_REST
        rest = min(LONGEST_REST, before.rest * _GROWTH) if before and again else _first_rest(error)
        # A copy, since the one that was raised holds on to frames, and so to hands.
        kept = Undelivered(error.trouble, error.cause, code=error.code)
        self._refused[key] = refused = Refused(now + rest, rest, kept)
        self._refused.move_to_end(key)
        if len(self._refused) > _MOST:
            self._refused.popitem(last=False)
        return refused

    def forget(self, key: Hashable) -> None:
        self._refused.pop(key, None)


def _first_rest(error: Undelivered) -> float:
    if error.code == DMS_TOO_FAST:
        return 10
    return 600 if error.trouble in _LASTING else 60
