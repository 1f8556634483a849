"""Defines what tables need of a clock."""

from collections.abc import Awaitable, Callable, Hashable
from typing import Protocol


class Alarms(Protocol):
    def now(self) -> float:
        """Returns the time in Unix seconds."""

    def set(self, key: Hashable, at: float, job: Callable[[], Awaitable[None]]) -> None:
        """Runs a job at a time, in place of any that has this key."""

    def cancel(self, key: Hashable) -> None: ...
