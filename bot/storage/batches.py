"""Writes that arrive during a commit share the next one.

So a busy bot or a slow disk makes bigger commits, and not a longer queue.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.storage.errors import StorageError

T = TypeVar("T")


@dataclass(slots=True, eq=False)
class _Queued(Generic[T]):
    write: T
    saved: bool = False


class Batches(Generic[T]):
    def __init__(self, commit: Callable[[list[T]], Awaitable[None]], largest: int) -> None:
        self._commit, self._largest = commit, largest
        self._queue: list[_Queued[T]] = []
        self._idle = asyncio.Event()
        self._idle.set()

    async def save(self, write: T) -> None:
        """Return once it is on disk. Unless a commit fails, writes go there in their order."""
        self._queue.append(mine := _Queued(write))
        while not mine.saved:
            # Not a lock, which would hand over to one waiter for each turn of the event loop.
            await (self._lead(mine) if self._idle.is_set() else self._idle.wait())

    async def _lead(self, mine: _Queued[T]) -> None:
        waiting = self._queue if mine in self._queue else [mine, *self._queue]
        batch, self._queue = waiting[: self._largest], waiting[self._largest :]
        self._idle.clear()
        try:
            await self._save_all(batch)
        except StorageError:
            if batch == [mine]:
                raise
            # The others will each try again alone: one write's fault is not theirs.
            if mine in batch:
                await self._save_all([mine])
        finally:
            self._idle.set()

    async def _save_all(self, batch: list[_Queued[T]]) -> None:
        await self._commit([queued.write for queued in batch])
        for queued in batch:
            queued.saved = True
