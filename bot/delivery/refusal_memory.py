"""What Discord has refused of late, so that it is not asked again at once.

Ten thousand refusals in ten minutes would get the host's address banned.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple

from cachetools import TTLCache

from bot.delivery.failures import DMS_TOO_FAST, Trouble, Undelivered

LONGEST_REST = 1800
IN_A_ROW = 3
"""Discord refuses a few valid requests in a hundred, so fewer refusals than this prove nothing."""
_GROWTH = 4
_MOST = 20_000
_LASTING = (Trouble.DM_CLOSED, Trouble.NO_NEW_DMS, Trouble.UPLOAD_REFUSED)


class Refused(NamedTuple):
    error: Undelivered
    times: int
    """In a row."""
    until: float = 0
    rest: float = 0


class RefusalMemory:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._refused: TTLCache[Hashable, Refused] = TTLCache(_MOST, 2 * LONGEST_REST, now)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._refused

    def holds(self, key: Hashable) -> Refused | None:
        """Returns the refusal for which something is resting, if it is."""
        refused = self._refused.get(key)
        return refused if refused and self._now() < refused.until else None

    def note(self, key: Hashable, error: Undelivered, times: int = IN_A_ROW) -> Refused:
        """Counts refusals. Enough in a row begin a rest, and one after a rest a longer rest."""
        if resting := self.holds(key):
            return resting
        before = self._refused.get(key, Refused(error, 0))
        # A copy, since the one that was raised holds on to frames, and so to hands.
        refused = Refused(replace(error), before.times + times)
        if refused.times >= IN_A_ROW:
            rest = min(LONGEST_REST, before.rest * _GROWTH) or _first_rest(error)
            refused = refused._replace(until=self._now() + rest, rest=rest)
        self._refused[key] = refused
        return refused

    def forget(self, key: Hashable) -> None:
        """Starts the count afresh, as after a success."""
        self._refused.pop(key, None)


def _first_rest(error: Undelivered) -> float:
    if error.code == DMS_TOO_FAST:
        return 10
    return 600 if error.trouble in _LASTING else 60
