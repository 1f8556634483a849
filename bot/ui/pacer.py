"""Keeps the bot's own requests under Discord's global limit, most urgent first."""

import asyncio
import heapq
import time
from collections import deque
from collections.abc import Hashable
from enum import IntEnum
from itertools import count

_SLICES = 5
"""A second's allowance is spent in this many parts, so that urgent work never waits a second."""


class Urgency(IntEnum):
    ON_TURN = 0
    BOARD = 1
    OTHER = 2


class Pacer:
    def __init__(self) -> None:
        self._recent: deque[float] | None = None
        self._waiting: list[tuple[Urgency, int, asyncio.Future[bool]]] = []
        self._places: dict[Hashable, tuple[Urgency, asyncio.Future[bool]]] = {}
        self._order = count()
        self._pump: asyncio.Task[None] | None = None

    def limit(self, per_second: int) -> None:
        size = per_second // _SLICES
        self._recent = deque([float("-inf")] * size, maxlen=size)

    async def admit(self, urgency: Urgency, key: Hashable) -> bool:
        """Wait for a turn to make one request. False if `recall` ended the wait instead."""
        if self._recent is None:
            return True
        turn: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (urgency, next(self._order), turn))
        if self._pump is None or self._pump.done():
            self._pump = asyncio.create_task(self._let_through(self._recent))
        self._places[key] = (urgency, turn)
        try:
            return await turn
        finally:
            del self._places[key]

    def waiting_as(self, key: Hashable) -> Urgency | None:
        return self._places[key][0] if key in self._places else None

    def recall(self, key: Hashable) -> None:
        _, turn = self._places[key]
        if not turn.done():
            turn.set_result(False)

    async def _let_through(self, recent: deque[float]) -> None:
        while self._waiting:
            if (wait := recent[0] + 1 / _SLICES - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            *_, turn = heapq.heappop(self._waiting)
            if not turn.done():
                recent.append(time.monotonic())
                turn.set_result(True)
