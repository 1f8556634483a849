"""Runs each message's redrawing: one task at a time, and with rests after failures.

A task draws what is true when its turn comes, so changes that queue up merge by themselves.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Protocol

from bot.alarms import Alarms

LONGEST_RETRY = 30


class Outcome(Enum):
    DONE = auto()
    MORE = auto()
    BLOCKED = auto()
    """Something else is drawing it, and will ask again."""
    FAILED = auto()
    ABANDONED = auto()


class Work(Protocol):
    async def wait_turn(self) -> None: ...

    async def attempt(self) -> Outcome: ...

    async def finish(self) -> None:
        """The task is about to end."""


@dataclass(slots=True, eq=False)
class Job:
    """Only the queue writes to it."""

    dirty: bool = False
    busy: bool = False
    failures: int = 0
    dead: bool = False

    @property
    def settled(self) -> bool:
        return not self.busy and (self.dead or not self.dirty)


class RedrawQueue:
    def __init__(self, alarms: Alarms) -> None:
        self._alarms = alarms

    def ask(self, job: Job, work: Work, held: bool = False) -> None:
        """What is `held` is only marked: whoever holds it will ask again."""
        job.dirty = True
        resting = job.failures and self._alarms.is_set(job)
        if not (job.busy or resting or held):
            job.busy = True
            self._alarms.spawn(self._run(job, work))

    def ask_at(self, at: float, job: Job, ask: Callable[[], None]) -> None:
        self._alarms.set(job, at, partial(_call, ask))

    def wake(self, job: Job) -> None:
        """End any rest."""
        self._alarms.cancel(job)

    def revive(self, job: Job) -> None:
        job.dead, job.failures = False, 0

    def drop(self, job: Job) -> None:
        job.dead = True
        self._alarms.cancel(job)

    async def _run(self, job: Job, work: Work) -> None:
        try:
            while job.dirty and not job.dead:
                await work.wait_turn()
                job.dirty = False
                match await work.attempt():
                    case Outcome.DONE:
                        job.failures = 0
                    case Outcome.MORE:
                        job.dirty = True
                    case Outcome.ABANDONED:
                        job.dead = True
                    case Outcome.BLOCKED:
                        job.dirty = True
                        break
                    case Outcome.FAILED:
                        self._rest(job, work)
                        break
        finally:
            job.busy = False
        await work.finish()

    def _rest(self, job: Job, work: Work) -> None:
        job.failures += 1
        job.dirty = True
        wait = min(LONGEST_RETRY, 2 ** min(job.failures - 1, 6))
        self.ask_at(self._alarms.now() + wait, job, partial(self.ask, job, work))


async def _call(ask: Callable[[], None]) -> None:
    ask()
