"""Gathers the writes that arrive during a commit into the next one.

So a busy bot or a slow disk makes bigger commits, and not a longer queue.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Batches(Generic[T]):
    def __init__(self, commit: Callable[[list[T]], Awaitable[None]], largest: int) -> None:
        self._commit, self._largest = commit, largest
        self._queue: list[tuple[T, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def save(self, write: T) -> None:
        """Returns once the write is on disk. Writes go there in the order in which they came."""
        saved = asyncio.get_running_loop().create_future()
        self._queue.append((write, saved))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._empty_the_queue())
        await saved

    async def _empty_the_queue(self) -> None:
        while waiting := [(write, saved) for write, saved in self._queue if not saved.cancelled()]:
            self._queue = waiting[self._largest :]
            await self._write(waiting[: self._largest])

    async def _write(self, batch: list[tuple[T, asyncio.Future[None]]]) -> None:
        try:
            await self._commit([write for write, _ in batch])
        except Exception as error:
            if len(batch) > 1:
                for one in batch:  # One write's fault is not the others'.
                    await self._write([one])
            elif not (saved := batch[0][1]).cancelled():
                saved.set_exception(error)
        else:
            for _, saved in batch:
                if not saved.cancelled():
                    saved.set_result(None)
