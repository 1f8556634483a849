"""Who at one table is due a ping: at most one a turn, and none for somebody who is about."""

from collections.abc import Iterable

from bot.tables.public import Clock

IDLE_BEFORE_PING = 15


class Pings:
    def __init__(self) -> None:
        self.seen: dict[int, float] = {}
        """When each user last did anything at this table."""
        self.pinged: dict[int, tuple[int, float]] = {}
        """For each user, the turn of their latest ping, and when it fell due."""

    def saw(self, user: int, now: float) -> None:
        self.seen[user] = now

    def due(self, clock: Clock, awaited: Iterable[int]) -> dict[int, float]:
        return {
            user: max(clock.turn_began, self.seen.get(user, 0)) + IDLE_BEFORE_PING
            for user in awaited
            if self.pinged.get(user, (None,))[0] != clock.moment.turn
        }

    def fell_due(self, user: int, clock: Clock, now: float) -> None:
        self.pinged[user] = (clock.moment.turn, now)

    def is_unanswered(self, user: int, clock: Clock) -> bool:
        turn, at = self.pinged.get(user, (None, 0))
        return turn == clock.moment.turn and self.seen.get(user, 0) < at
