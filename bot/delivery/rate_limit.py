"""Keeps the bot's own requests under Discord's global limit, most urgent first."""

import asyncio
import heapq
import time
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from itertools import count
from math import ceil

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
        self._pump: asyncio.Task[None] | None = None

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
        try:
            yield
        finally:
            if self._permits is not None:
                asyncio.get_running_loop().call_later(1, self._permits.release)

    def waiting_as(self, key: Hashable) -> Urgency | None:
        return self._places[key][0] if key in self._places else None

    def recall(self, key: Hashable) -> None:
        _, turn = self._places[key]
        if not turn.done():
            turn.set_result(False)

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
