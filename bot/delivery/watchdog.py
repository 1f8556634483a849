"""Notices messages that stay behind, and a delivery that has work and gets none of it done."""

import logging
from collections.abc import Awaitable, Callable
from math import inf
from typing import TypeAlias

from cachetools import TTLCache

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
        """Messages have long been due, and nothing shows that the trouble is theirs alone."""
        self._alarms = alarms
        self._due: dict[TrackedMessage, MessageSet] = {}
        self._late: Late = {}
        self._progress: TTLCache[int | None, float] = TTLCache(inf, STALLED_SECONDS, alarms.now)

    def watch(self, messages: MessageSet, message: TrackedMessage) -> None:
        """Notes that a message may be behind from now on."""
        now = self._alarms.now()
        message.behind_since = message.behind_since or now
        self._due[message] = messages
        if not self._alarms.is_set(self):
            self._alarms.set(self, now + LATE_SECONDS, self._look)

    def note_progress(self, through_token_in: int | None) -> None:
        """Notes a write: by the bot's own token, or through an interaction's in some server."""
        self._progress[through_token_in] = self._alarms.now()

    async def _look(self) -> None:
        now, was_late = self._alarms.now(), self._late
        self._due = {one: owner for one, owner in self._due.items() if _is_work(one)}
        lags = {one: now - (one.behind_since or now) for one in self._due}
        self._late = {one: self._due[one] for one, lag in lags.items() if lag >= LATE_SECONDS}
        for message in self._late.keys() - was_late.keys():
            if message.tried_since is not None:
                log.warning("%s: its %s is behind", self._late[message].label, message.kind)
        self._note_stall({one: lag for one, lag in lags.items() if lag >= STALLED_SECONDS})
        if self._due:
            self._alarms.set(self, now + _LOOK_EVERY, self._look)
        for watcher in self.watchers if self._late or was_late else ():
            await watcher(self._late)

    def _note_stall(self, lags: dict[TrackedMessage, float]) -> None:
        """Interactions' tokens can work while the bot's fails, so they count only elsewhere."""
        stuck = [one for one in lags if not _has_way_round(self._due[one], one)]
        troubled = {self._due[one].subject.guild for one in stuck}
        is_moving = any(place not in troubled for place in self._progress)
        was_stalled, self.stalled = self.stalled, bool(stuck) and not is_moving
        if self.stalled and not was_stalled:
            words = "Delivery is stalled: %d messages are due, the oldest for %d seconds"
            log.error(words, len(self._due), max(lags.values()))
        elif was_stalled and not self.stalled:
            log.info("Delivery is moving again")


def _is_work(message: TrackedMessage) -> bool:
    """Says whether a message is still owed. A refused DM or note is not, but a board is."""
    pending = message.kind is Kind.BOARD or not message.job.settled
    return pending and message.behind_since is not None and not message.job.dead


def _has_way_round(messages: MessageSet, message: TrackedMessage) -> bool:
    """Says whether Discord has refused a message for good, or its reader was sent elsewhere."""
    sent_elsewhere = message.kind is Kind.DM and messages.was_sent_to_board(message.user)
    return sent_elsewhere or message.job.rests_until is not None
