"""Where computers think. Hard ones do it in another process, so that no table waits for them."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from random import Random
from typing import Any

from bot.engine.game import Choice, Level
from bot.games import GAMES
from bot.tables.table import AnyTable

MOST_WORKERS = 4


class Thinker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def choose(self, table: AnyTable, seat: int, level: Level) -> Choice:
        """The computer is handed its seat's view, and never the table."""
        question = (table.game_key, table.game.view(table.state, seat), level)
        if level is not Level.HARD:
            return _choose(*question)
        pool = self._pool
        try:
            pool = self._pool = pool or ProcessPoolExecutor(
                max(1, min(MOST_WORKERS, (os.cpu_count() or 1) - 1)),
                multiprocessing.get_context("spawn"),
                _serve_parent,
            )
            return await asyncio.get_running_loop().run_in_executor(pool, _choose, *question)
        except (BrokenProcessPool, OSError):
            # A worker was killed, or none can start. The game matters more than the level.
            if self._pool is pool:
                self.close()
            return _choose(table.game_key, question[1], Level.NORMAL)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _choose(game: str, view: Any, level: Level) -> Choice:
    return GAMES[game].choose(view, level, Random())


def _serve_parent() -> None:
    """Leave Ctrl-C to the bot, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow, daemon=True).start()
