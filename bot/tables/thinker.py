"""Runs the computer players. Hard ones think in another process, so that no table waits."""

import asyncio
import logging
import os
from random import Random
from typing import Any

from bot.engine.game import AnyGame, Choice, Level
from bot.tables.table import AnyTable
from bot.tables.workers import NoWorker, Workers

log = logging.getLogger(__name__)

MOST_WORKERS = 4
LONGEST_THOUGHT = 30


class Thinker:
    def __init__(self) -> None:
        count = max(1, min(MOST_WORKERS, (os.cpu_count() or 1) - 1))
        self._workers = Workers(count, LONGEST_THOUGHT)

    async def choose(self, table: AnyTable, seat: int, level: Level) -> Choice:
        """Returns a computer's choice for a seat. It is handed the seat's view, never the table."""
        view = table.game.view(table.state, seat)
        return await self.choose_from(table.game, view, level, _shared_seed(table, seat))

    async def choose_from(
        self, game: AnyGame, view: Any, level: Level, seed: int | None = None
    ) -> Choice:
        """Returns a computer's choice from a view. The same seed and view give the same one."""
        if level is not Level.HARD:
            return _choose(game, view, level, seed)
        try:
            return await self._workers.run(_choose, game, view, level, seed)
        except NoWorker as error:
            log.warning("No worker to think in (%s): one move is made in this process", error)
            if seed is not None:
                return await asyncio.to_thread(_choose, game, view, level, seed)
            return _choose(game, view, Level.NORMAL)

    def warm_up(self) -> None:
        self._workers.warm_up()

    def close(self) -> None:
        self._workers.close()


def _shared_seed(table: AnyTable, seat: int) -> int | None:
    """Returns the seed of a computer's choice at a shared deal, or None at any other table.

    It follows from the deal, and from nothing that a player could try again.
    """
    if not table.terms.shared_deal:
        return None
    # The label is hashed: another would change how computers play every shared deal.
    return table.chance.below(2**128, f"whim {seat} {table.moment.id} {table.moment.phase}")


def _choose(game: AnyGame, view: Any, level: Level, seed: int | None = None) -> Choice:
    random = Random()
    if seed is not None:
        random.seed(seed)
    return game.choose(view, level, random)
