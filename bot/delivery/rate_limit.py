"""Keeps the bot's own requests under Discord's global limit, most urgent first."""

import asyncio
import heapq
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from enum import IntEnum
from itertools import count
from math import ceil
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_SLICES = 5
"""A second's allowance is spent in this many parts, so that urgent work never waits a second."""


class Urgency(IntEnum):
    ON_TURN = 0
    BOARD = 1
    OTHER = 2


class RateLimit:
    """A request holds a permit until a second after its answer.

    Discord counts it at some time before that answer, so no delay on either side can make one
    second hold more requests than there are permits.
    """

    def __init__(self) -> None:
        self._permits: asyncio.Semaphore | None = None
        self._slice: deque[float] = deque()
        self._waiting: list[tuple[Urgency, int, asyncio.Future[bool]]] = []
        self._places: dict[Hashable, tuple[Urgency, asyncio.Future[bool]]] = {}
        self._order = count()
        self._in_use = 0
        self._pump: asyncio.Task[None] | None = None

    @property
    def has_room(self) -> bool:
        """Most permits are free, so a request that could be done without delays no other."""
        return self._permits is None or self._in_use < len(self._slice) * _SLICES / 2

    def limit(self, per_second: int) -> None:
        size = ceil(per_second / _SLICES)
        self._permits = asyncio.Semaphore(per_second)
        self._slice = deque([float("-inf")] * size, maxlen=size)

    async def admit(self, urgency: Urgency, key: Hashable) -> bool:
        """Wait for a permit, which must then be spent. False if `recall` ended the wait instead."""
        if self._permits is None:
            return True
        turn: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (urgency, next(self._order), turn))
        if self._pump is None or self._pump.done():
            self._pump = asyncio.create_task(self._let_through(self._permits))
        self._places[key] = (urgency, turn)
        try:
            return await turn
        finally:
            del self._places[key]

    @contextmanager
    def spending(self) -> Iterator[None]:
        """Around the request that was admitted."""
        if self._permits is None:
            yield
            return
        self._in_use += 1
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(1, self._release, self._permits)

    def repeating(
        self, request: Callable[P, Awaitable[T]], urgency: Urgency
    ) -> Callable[P, Awaitable[T]]:
        """A request that has its permit. Each time that it is made again, it waits for another."""
        tries = count()

        async def make(*args: P.args, **kwargs: P.kwargs) -> T:
            if not next(tries):
                return await request(*args, **kwargs)
            async with self.permit(urgency):
                return await request(*args, **kwargs)

        return make

    @asynccontextmanager
    async def permit(self, urgency: Urgency) -> AsyncIterator[None]:
        await self.admit(urgency, key=object())
        with self.spending():
            yield

    def waiting_as(self, key: Hashable) -> Urgency | None:
        return self._places[key][0] if key in self._places else None

    def recall(self, key: Hashable) -> None:
        _, turn = self._places[key]
        if not turn.done():
            turn.set_result(False)

    def _release(self, permits: asyncio.Semaphore) -> None:
        self._in_use -= 1
        permits.release()

    async def _let_through(self, permits: asyncio.Semaphore) -> None:
        while self._waiting:
            await permits.acquire()
            # Even with nothing to wait for, let any answers go between two requests.
            await asyncio.sleep(max(0, self._slice[0] + 1 / _SLICES - time.monotonic()))
            *_, turn = heapq.heappop(self._waiting)
            if turn.done():
                permits.release()
            else:
                self._slice.append(time.monotonic())
                turn.set_result(True)
