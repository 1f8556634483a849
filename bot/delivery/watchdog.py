"""Notices messages that stay behind, and a delivery that has work and gets none of it done."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from bot.alarms import Alarms
from bot.delivery.message_set import MessageSet
from bot.delivery.tracked import Kind, TrackedMessage

log = logging.getLogger(__name__)

LATE_SECONDS = 8
STALLED_SECONDS = 30
_LOOK_EVERY = 2

Late: TypeAlias = dict[TrackedMessage, MessageSet]


class Watchdog:
    def __init__(self, alarms: Alarms) -> None:
        self.watchers: list[Callable[[Late], Awaitable[None]]] = []
        """Given the late messages every few seconds, and once more when none is left."""
        self.stalled = False
        """Messages have long been due, and nothing has been written on the bot's own token."""
        self._alarms = alarms
        self._due: dict[TrackedMessage, MessageSet] = {}
        self._late: Late = {}
        self._progress_at = float("-inf")

    def watch(self, messages: MessageSet, message: TrackedMessage) -> None:
        """Notes that a message may be behind from now on."""
        now = self._alarms.now()
        message.behind_since = message.behind_since or now
        self._due[message] = messages
        if not self._alarms.is_set(self):
            self._alarms.set(self, now + LATE_SECONDS, self._look)

    def note_progress(self) -> None:
        """Notes a write on the bot's own token. Interactions' tokens can work while that fails."""
        self._progress_at = self._alarms.now()

    async def _look(self) -> None:
        now, was_late = self._alarms.now(), self._late
        self._due = {one: owner for one, owner in self._due.items() if _is_work(one)}
        lags = {one: now - (one.behind_since or now) for one in self._due}
        self._late = {one: self._due[one] for one, lag in lags.items() if lag >= LATE_SECONDS}
        for message in self._late.keys() - was_late.keys():
            if message.tried_since is not None:
                log.warning("%s: its %s is behind", self._late[message].label, message.kind)
        self._note_stall(min(now - self._progress_at, max(lags.values(), default=0)))
        if self._due:
            self._alarms.set(self, now + _LOOK_EVERY, self._look)
        for watcher in self.watchers if self._late or was_late else ():
            await watcher(self._late)

    def _note_stall(self, seconds: float) -> None:
        was_stalled, self.stalled = self.stalled, seconds >= STALLED_SECONDS
        if self.stalled and not was_stalled:
            words = "Delivery is stalled: %d messages are due, and none has gone out for %d seconds"
            log.error(words, len(self._due), seconds)
        elif was_stalled and not self.stalled:
            log.info("Delivery is moving again")


def _is_work(message: TrackedMessage) -> bool:
    """A closed DM or a refused note is done with, but a table cannot do without its board."""
    pending = message.kind is Kind.BOARD or not message.job.settled
    return pending and message.behind_since is not None and not message.job.dead
