"""The bot's one clock, and the tasks that run in the background."""

import asyncio
import heapq
import logging
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from itertools import count
from typing import Any, TypeAlias

import discord

from bot.durations import DAY

log = logging.getLogger(__name__)

Job: TypeAlias = Callable[[], Awaitable[None]]

_CHANGED = "alarms_changed"


class Alarms:
    """Time is read, and waited for, through discord.py, which a simulated Discord can drive."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._jobs: dict[Hashable, tuple[int, Job]] = {}
        self._queue: list[tuple[float, int, Hashable]] = []
        self._order = count()
        self._wakes_at = float("-inf")
        self._timer_ends = float("-inf")
        """The same by the event loop's clock, which stands still while the machine sleeps."""
        self._tasks: set[asyncio.Task[None]] = set()

    def now(self) -> float:
        return discord.utils.utcnow().timestamp()

    def set(self, key: Hashable, at: float, job: Job) -> None:
        """Runs a job at a time, in place of any that has this key."""
        number = next(self._order)
        self._jobs[key] = (number, job)
        heapq.heappush(self._queue, (at, number, key))
        if len(self._queue) > 4 * len(self._jobs) + 64:
            self._queue = sorted(filter(self._is_live, self._queue))
        if at < self._wakes_at or self._by_loop_clock(at) < self._timer_ends - 1:
            self._wakes_at = at
            self._client.dispatch(_CHANGED)

    def cancel(self, key: Hashable) -> None:
        self._jobs.pop(key, None)

    def is_set(self, key: Hashable) -> bool:
        return key in self._jobs

    def spawn(self, work: Awaitable[Any]) -> asyncio.Task[None]:
        self.watch(task := asyncio.create_task(_logging_failure(work)))
        return task

    def watch(self, task: asyncio.Task[Any] | None) -> None:
        """Counts a task among the running work, which ends before the connections close."""
        if task:
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def run(self) -> None:
        """Rings alarms until cancelled."""
        # Python 3.11's `wait_for` swallows a cancellation that comes just as the wait ends.
        while not (task := asyncio.current_task()) or not task.cancelling():
            now = self.now()
            while self._queue and (self._queue[0][0] <= now or not self._is_live(self._queue[0])):
                if self._is_live(entry := heapq.heappop(self._queue)):
                    self.spawn(self._jobs.pop(entry[2])[1]())
            due = self._queue[0][0] if self._queue else float("inf")
            self._wakes_at = min(due, now + DAY)
            self._timer_ends = self._by_loop_clock(self._wakes_at)
            with suppress(TimeoutError):
                # As a task, its end tells a simulated Discord at once that time may move on.
                sleep = self._client.wait_for(_CHANGED, timeout=self._wakes_at - now)
                await asyncio.create_task(sleep)

    async def drain(self, seconds: float) -> None:
        """Gives running work a moment to end, and then ends it."""
        if self._tasks and seconds:
            await asyncio.wait(self._tasks, timeout=seconds)
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    def _by_loop_clock(self, at: float) -> float:
        return asyncio.get_running_loop().time() + at - self.now()

    def _is_live(self, entry: tuple[float, int, Hashable]) -> bool:
        _, number, key = entry
        return key in self._jobs and self._jobs[key][0] == number


async def _logging_failure(work: Awaitable[Any]) -> None:
    try:
        await work
    except Exception:
        log.exception("Background work failed")
