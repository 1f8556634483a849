"""Waiting for a condition without polling."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

PATIENCE = 20.0


class Changes:
    """Wakes its waiters whenever something may have changed."""

    def __init__(self) -> None:
        self._waiters: set[asyncio.Event] = set()

    def notify(self) -> None:
        for waiter in self._waiters:
            waiter.set()

    async def until(self, predicate: Callable[[], T | None], seconds: float = PATIENCE) -> T:
        """Return the predicate's first true value, or raise TimeoutError."""
        changed = asyncio.Event()
        self._waiters.add(changed)
        try:
            async with asyncio.timeout(seconds):
                while not (value := predicate()):
                    changed.clear()
                    await changed.wait()
        except TimeoutError:
            raise TimeoutError(f"{predicate} did not come true in {seconds} s.") from None
        finally:
            self._waiters.discard(changed)
        return value
