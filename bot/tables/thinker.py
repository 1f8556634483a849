"""Where computers think. Hard ones do it in another process, so that no table waits for them."""

import asyncio
import faulthandler
import logging
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from random import Random
from typing import Any

from bot.engine.game import AnyGame, Choice, Level
from bot.tables.table import AnyTable

log = logging.getLogger(__name__)

MOST_WORKERS = 4
LONGEST_THOUGHT = 30
_STANDARD_ERROR = 2


class Thinker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def choose(self, table: AnyTable, seat: int, level: Level) -> Choice:
        """The computer is handed its seat's view, and never the table."""
        return await self.choose_from(table.game, table.game.view(table.state, seat), level)

    async def choose_from(self, game: AnyGame, view: Any, level: Level) -> Choice:
        question = (game, view, level)
        if level is not Level.HARD:
            return _choose(*question)
        pool = self._pool
        try:
            pool = self._workers()
            return await asyncio.get_running_loop().run_in_executor(pool, _ponder, *question)
        except (BrokenProcessPool, OSError) as error:
            log.warning("No worker to think in (%s): one move is made at level normal", error)
            if self._pool is pool:
                self.close()
            return _choose(game, view, Level.NORMAL)

    def warm_up(self) -> None:
        """Start a worker ahead of its first question, since that takes seconds."""
        if self._pool is None:
            with suppress(OSError):  # `choose` will meet it again, and say so.
                self._workers().submit(int)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _workers(self) -> ProcessPoolExecutor:
        self._pool = self._pool or ProcessPoolExecutor(
            max(1, min(MOST_WORKERS, (os.cpu_count() or 1) - 1)),
            multiprocessing.get_context("spawn"),
            _serve_parent,
        )
        return self._pool


def _ponder(game: AnyGame, view: Any, level: Level) -> Choice:
    """In a worker, which ends itself if it hangs."""
    faulthandler.dump_traceback_later(LONGEST_THOUGHT, exit=True, file=_STANDARD_ERROR)
    try:
        return _choose(game, view, level)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _choose(game: AnyGame, view: Any, level: Level) -> Choice:
    return game.choose(view, level, Random())


def _serve_parent() -> None:
    """Leave Ctrl-C to the bot, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow, daemon=True).start()
