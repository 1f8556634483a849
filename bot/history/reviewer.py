"""Works out reviews, one at a time, in a process that gives way to every other."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

from cachetools import LRUCache

from bot.engine.game import AnyGame, Move
from bot.engine.refusal import Refusal
from bot.history.review import Judged, Review, review, solves
from bot.history.store import HistoryStore
from bot.tables.replay import FinishedGame
from bot.tables.table import AnyTable
from bot.tables.workers import NoWorker, Workers

log = logging.getLogger(__name__)

T = TypeVar("T")

MOST_SECONDS = 20
"""A review stops after this long, and says that it saw only the game's end."""
MOST_WAITING = 30
"""At `MOST_SECONDS` each, the last is done before its interaction's token expires."""
KEPT = 100
"""This many reviews are cached, so that turning a page costs nothing."""
LONGEST_REVIEW = 60
NICENESS = 10
"""How far the worker gives way to the bot and to computers' moves, as for `os.nice`."""


class Reviewer:
    def __init__(self, store: HistoryStore) -> None:
        self._store = store
        self._worker = Workers(1, LONGEST_REVIEW, NICENESS)
        self._waiting: set[int] = set()
        self._kept: LRUCache[tuple[int, int], Review] = LRUCache(KEPT)

    async def review(self, game: FinishedGame, user: int) -> Review:
        """Reviews the user's own seat. Raises `Refusal`."""
        if not game.table.game.appraises:
            raise Refusal("no_reviews")
        if (seat := seat_played(game.table, user)) is None:
            raise Refusal("not_your_game")
        key = (game.table.id, seat)
        if key not in self._kept:
            found = await self._queue(user, review, game, seat, MOST_SECONDS)
            if found.has_share and found.whole:
                await self._store.keep_review(user, game.table, found.sound, found.choices)
            self._kept[key] = found
        return self._kept[key]

    async def solves(self, game: AnyGame, user: int, mistake: Judged, move: Move) -> bool:
        """Judges an answer to a mistake's puzzle. Raises `Refusal`."""
        if move == mistake[1].better.move:
            return True
        return await self._queue(user, solves, game, mistake, move)

    def close(self) -> None:
        self._worker.close()

    async def _queue(self, user: int, job: Callable[..., T], *arguments: Any) -> T:
        """Queues a job. Each person has one place, so that nobody can fill the queue alone."""
        if user in self._waiting or len(self._waiting) >= MOST_WAITING:
            raise Refusal("reviews_busy")
        self._waiting.add(user)
        try:
            return await self._worker.run(job, *arguments)
        except NoWorker as error:
            log.warning("No worker to review in (%s)", error)
            raise Refusal("interrupted") from error
        finally:
            self._waiting.remove(user)


def seat_played(table: AnyTable, user: int) -> int | None:
    """Finds the seat that a user played, even if they left it."""
    return next((at for at, seat in enumerate(table.seats) if seat.user == user), None)
