"""Reads what each of Discord's refusals means, and remembers the recent ones."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from enum import Enum, auto
from http import HTTPStatus
from typing import NamedTuple

from cachetools import TTLCache


class Trouble(Enum):
    TRANSIENT = auto()
    """The only kind for which the same request is worth making again."""
    MESSAGE_GONE = auto()
    MESSAGE_SPENT = auto()
    """It is there, but can no longer be edited."""
    TOKEN_DEAD = auto()
    DM_CLOSED = auto()
    UNREACHABLE = auto()
    NOT_ALLOWED = auto()
    REJECTED = auto()
    """For what it says, or for how it is put together."""
    ANSWERED = auto()
    UPLOAD_REFUSED = auto()
    NO_NEW_DMS = auto()
    """For anybody, and not just for this user."""
    REFUSED = auto()
    """For a reason that we do not know."""


UNKNOWN_MEMBER, TOO_LATE, TOO_MANY_EDITS = 10007, 10062, 30046
DMS_TOO_FAST, UPLOADS_LIMITED = 40003, 400001
_MEANINGS = {
    10008: Trouble.MESSAGE_GONE,
    **dict.fromkeys((TOO_MANY_EDITS, 50083), Trouble.MESSAGE_SPENT),
    **dict.fromkeys((10015, TOO_LATE, 40094, 50027), Trouble.TOKEN_DEAD),
    **dict.fromkeys((UNKNOWN_MEMBER, 10013, 50007, 50278), Trouble.DM_CLOSED),
    **dict.fromkeys((20026, DMS_TOO_FAST), Trouble.NO_NEW_DMS),
    **dict.fromkeys((10003, 10004, 50001, 160005), Trouble.UNREACHABLE),
    50013: Trouble.NOT_ALLOWED,
    **dict.fromkeys((50035, 200000, 240000), Trouble.REJECTED),
    **dict.fromkeys((20009, 40005, 50045, UPLOADS_LIMITED), Trouble.UPLOAD_REFUSED),
    40060: Trouble.ANSWERED,
}
LONGEST_REST = 1800
IN_A_ROW = 3
"""Discord refuses a few valid requests in a hundred, so fewer refusals than this prove nothing."""
_GROWTH = 4
_MOST = 20_000
_LASTING = (Trouble.DM_CLOSED, Trouble.NO_NEW_DMS, Trouble.UPLOAD_REFUSED)
_FIELD = re.compile(r"^In ([a-z_0-9.]{1,120}):", re.MULTILINE)


@dataclass(eq=False)
class Undelivered(Exception):
    """A call that failed. It keeps none of Discord's own words, which can quote what was sent."""

    trouble: Trouble
    cause: str
    code: int = 0
    fields: tuple[str, ...] = ()
    """The parts of the body that Discord objected to, such as `components.0.emoji.name`."""
    wait: float = 0
    """The seconds for which a 429 has closed the route."""
    hung: bool = False
    """No answer came in time, so the call may yet take effect."""
    cut_off: bool = False
    """The connection broke, which discord.py does not try again as it does a 5xx."""

    def __str__(self) -> str:
        return f"{self.trouble.name.lower()} ({self.cause})"


def refusal(status: int, code: int, text: str = "") -> Undelivered:
    """Reads one of Discord's error responses."""
    final = 400 <= status < 500 and status != HTTPStatus.TOO_MANY_REQUESTS
    trouble = _MEANINGS.get(code, Trouble.REFUSED if final else Trouble.TRANSIENT)
    fields = tuple(_FIELD.findall(text)[:3])
    cause = ", at ".join((f"HTTP {status}, code {code}", *fields))
    return Undelivered(trouble, cause, code, fields)


def slowed_down(seconds: float) -> Undelivered:
    return Undelivered(Trouble.TRANSIENT, f"HTTP 429, for {seconds:.0f} s", wait=seconds)


class Refused(NamedTuple):
    error: Undelivered
    times: int
    """In a row."""
    until: float = 0
    rest: float = 0


class RefusalMemory:
    """Remembers what Discord has refused of late, so that it is not asked again at once.

    Ten thousand refusals in ten minutes would get the host's address banned.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self.watchers: list[Callable[[Undelivered], None]] = []
        """Are told of each refusal that begins a rest."""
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
            for watcher in self.watchers:
                watcher(refused.error)
        self._refused[key] = refused
        return refused

    def forget(self, key: Hashable) -> None:
        """Starts the count afresh, as after a success."""
        self._refused.pop(key, None)


def _first_rest(error: Undelivered) -> float:
    if error.code == DMS_TOO_FAST:
        return 10
    return 600 if error.trouble in _LASTING else 60
