"""Runs work that would hold up the event loop in other processes."""

import asyncio
import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")

_STANDARD_ERROR = 2


class NoWorker(Exception):
    """A worker died, or could not be started. The next job gets a new one."""


class Workers:
    """A pool of processes, started when first needed. A job may take `longest_job` seconds.

    The more `niceness` they have, the more they give way to the bot and its other workers.
    """

    def __init__(self, count: int, longest_job: float, niceness: int = 0) -> None:
        self._count, self._longest_job, self._niceness = count, longest_job, niceness
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        pool = self._pool
        try:
            pool = self._running_pool()
            return await asyncio.wrap_future(
                pool.submit(_run_or_exit, self._longest_job, job, *arguments)
            )
        except (BrokenProcessPool, OSError) as error:
            if self._pool is pool:
                self.close()
            raise NoWorker(error) from error

    def warm_up(self) -> None:
        """Starts a worker ahead of its first job, since that takes seconds."""
        if self._pool is None:
            with suppress(OSError):  # `run` will meet it again, and say so.
                self._running_pool().submit(int)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _running_pool(self) -> ProcessPoolExecutor:
        self._pool = self._pool or ProcessPoolExecutor(
            self._count, multiprocessing.get_context("spawn"), _set_up_worker, (self._niceness,)
        )
        return self._pool


def _run_or_exit(seconds: float, job: Callable[..., T], *arguments: Any) -> T:
    """Runs a job in a worker, and ends the worker if the job hangs."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=_STANDARD_ERROR)
    try:
        return job(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _set_up_worker(niceness: int) -> None:
    """Makes a new worker leave Ctrl-C to the bot, and exit if the bot is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()
