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
from bot.tables.public import Purpose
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
        view = table.game.view(table.state, seat)
        return await self.choose_from(table.game, view, level, _whim(table, seat))

    async def choose_from(
        self, game: AnyGame, view: Any, level: Level, whim: int | None = None
    ) -> Choice:
        """With the same `whim`, the same view always gets the same answer."""
        question = (game, view, level, whim)
        if level is not Level.HARD:
            return _choose(*question)
        pool = self._pool
        try:
            pool = self._workers()
            return await asyncio.get_running_loop().run_in_executor(pool, _ponder, *question)
        except (BrokenProcessPool, OSError) as error:
            log.warning("No worker to think in (%s): one move is made in this process", error)
            if self._pool is pool:
                self.close()
            if whim is not None:
                return await asyncio.to_thread(_choose, *question)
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


def _whim(table: AnyTable, seat: int) -> int | None:
    """At a daily deal it follows from the deal, and from nothing that a player could try again."""
    if table.purpose is not Purpose.DAILY:
        return None
    return table.chance.below(2**128, f"whim {seat} {table.moment.id} {table.moment.phase}")


def _ponder(game: AnyGame, view: Any, level: Level, whim: int | None = None) -> Choice:
    """In a worker, which ends itself if it hangs."""
    faulthandler.dump_traceback_later(LONGEST_THOUGHT, exit=True, file=_STANDARD_ERROR)
    try:
        return _choose(game, view, level, whim)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _choose(game: AnyGame, view: Any, level: Level, whim: int | None = None) -> Choice:
    random = Random()
    if whim is not None:
        random.seed(whim)
    return game.choose(view, level, random)


def _serve_parent() -> None:
    """Leave Ctrl-C to the bot, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow, daemon=True).start()
