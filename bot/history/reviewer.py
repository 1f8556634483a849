"""Works out reviews, one at a time, in a process that gives way to every other."""

import logging

from cachetools import LRUCache

from bot.engine.refusal import Refusal
from bot.history.review import Review, review
from bot.tables.replay import FinishedGame
from bot.tables.table import AnyTable
from bot.tables.workers import NoWorker, Workers

log = logging.getLogger(__name__)

MOST_WAITING = 12
KEPT = 100
"""This many reviews are cached, so that turning a page costs nothing."""
LONGEST_REVIEW = 60


class Reviewer:
    def __init__(self) -> None:
        self._worker = Workers(1, LONGEST_REVIEW, background=True)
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
            self._kept[key] = await self._work_out(game, seat, user)
        return self._kept[key]

    def close(self) -> None:
        self._worker.close()

    async def _work_out(self, game: FinishedGame, seat: int, user: int) -> Review:
        """Queues a review. Each person has one place, so that nobody can fill the queue alone."""
        if user in self._waiting or len(self._waiting) >= MOST_WAITING:
            raise Refusal("reviews_busy")
        self._waiting.add(user)
        try:
            return await self._worker.run(review, game, seat)
        except NoWorker as error:
            log.warning("No worker to review in (%s)", error)
            raise Refusal("interrupted") from error
        finally:
            self._waiting.remove(user)


def seat_played(table: AnyTable, user: int) -> int | None:
    """Finds the seat that a user played, even if they left it."""
    return next((at for at, seat in enumerate(table.seats) if seat.user == user), None)
