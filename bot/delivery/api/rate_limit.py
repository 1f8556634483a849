"""Keeps the bot's own requests under Discord's global limit, most urgent first."""

import asyncio
import heapq
from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass
from enum import IntEnum
from itertools import count
from math import ceil
from time import monotonic

REQUESTS_A_SECOND = 49
"""Discord allows 50."""
_LONGEST_HOLD = 2
_SLICES = 5
"""A second's allowance is spent in this many parts, so that urgent work never waits a second."""


class Urgency(IntEnum):
    ON_TURN = 0
    BOARD = 1
    OTHER = 2
    RETRY = 3
    """What has failed goes last, so that a place in trouble delays only itself."""


@dataclass(slots=True)
class Permit:
    """Covers one HTTP attempt. It expires by itself, so nothing that hangs can keep it."""

    expires: float

    def answered(self) -> None:
        """Keeps it a second more: Discord counted the attempt at some time before its answer."""
        self.expires = min(self.expires, monotonic() + 1)


class RateLimit:
    def __init__(self, per_second: int = REQUESTS_A_SECOND) -> None:
        self._per_second = per_second
        self._permits: list[Permit] = []
        slice_size = ceil(per_second / _SLICES)
        self._latest_starts = deque([float("-inf")] * slice_size, maxlen=slice_size)
        self._paused_until = float("-inf")
        self._queue: list[tuple[Urgency, int, asyncio.Future[bool]]] = []
        self._places: dict[Hashable, tuple[Urgency, asyncio.Future[bool]]] = {}
        self._order = count()
        self._server: asyncio.Task[None] | None = None

    @property
    def has_room(self) -> bool:
        """Says whether most permits are free, so that an optional request delays no other."""
        return len(self._in_use()) < self._per_second / 2

    @property
    def paused_for(self) -> float:
        return max(0, self._paused_until - monotonic())

    async def take(self) -> Permit:
        """Waits for a permit. Only the transport calls this, just before an attempt."""
        while self._seconds_to_wait():
            await self.wait_turn(Urgency.OTHER)
        self._latest_starts.append(now := monotonic())
        self._permits.append(permit := Permit(now + _LONGEST_HOLD))
        return permit

    async def wait_turn(self, urgency: Urgency, key: Hashable = None) -> bool:
        """Waits until a permit is free for the caller's next request, but takes none.

        Returns False if `recall` was given the key meanwhile.
        """
        if not (self._queue or self._seconds_to_wait()):
            return True
        turn: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (urgency, next(self._order), turn))
        if self._server is None or self._server.done():
            self._server = asyncio.create_task(self._serve_queue())
        self._places[key] = (urgency, turn)
        try:
            return await turn
        finally:
            self._places.pop(key, None)

    def waiting_as(self, key: Hashable) -> Urgency | None:
        return self._places[key][0] if key in self._places else None

    def recall(self, key: Hashable) -> None:
        """Ends a wait, so that its caller can queue again or go another way."""
        _, turn = self._places[key]
        if not turn.done():
            turn.set_result(False)

    def pause(self, seconds: float) -> None:
        """Gives out no permit for a while, as a global 429 asks."""
        self._paused_until = max(self._paused_until, monotonic() + seconds)

    def _in_use(self) -> list[Permit]:
        now = monotonic()
        self._permits = [permit for permit in self._permits if permit.expires > now]
        return self._permits

    def _seconds_to_wait(self) -> float:
        free_at = max(self._paused_until, self._latest_starts[0] + 1 / _SLICES)
        if len(permits := self._in_use()) >= self._per_second:
            free_at = max(free_at, min(permit.expires for permit in permits))
        return max(0, free_at - monotonic())

    async def _serve_queue(self) -> None:
        while self._queue:
            if wait := self._seconds_to_wait():
                await asyncio.sleep(min(wait, 1))  # An answer may bring an expiry forward.
                continue
            *_, turn = heapq.heappop(self._queue)
            if not turn.done():
                turn.set_result(True)
                await asyncio.sleep(0)  # The caller takes its permit now.
