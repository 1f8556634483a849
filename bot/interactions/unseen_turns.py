"""Keeps a turn from lapsing while its player has not been shown it."""

from cachetools import LRUCache

from bot.alarms import Alarms
from bot.delivery.keeper import Keeper
from bot.delivery.message_set import MessageSet
from bot.delivery.publisher import Publisher
from bot.delivery.tracked import Kind, TrackedMessage
from bot.delivery.watchdog import LATE_SECONDS, Late, Watchdog
from bot.tables.agenda import GAME_IDLE
from bot.tables.public import Clock
from bot.tables.registry import TableRegistry
from bot.tables.table import AnyTable
from bot.tables.timekeeper import Timekeeper

_LOOK_EVERY = 2
_REMEMBERED = 5000


class UnseenTurns:
    """Stops such a table's clock, and has the time given back once the turn is on show."""

    def __init__(
        self,
        registry: TableRegistry,
        publisher: Publisher,
        keeper: Keeper,
        watchdog: Watchdog,
        timekeeper: Timekeeper,
        alarms: Alarms,
    ) -> None:
        self._registry, self._publisher, self._keeper = registry, publisher, keeper
        self._timekeeper, self._alarms = timekeeper, alarms
        self._held: set[int] = set()
        self._shown: LRUCache[int, Clock | None] = LRUCache(_REMEMBERED)
        """Each table's clock when it was last released."""
        watchdog.watchers.append(self._on_late)
        timekeeper.checks.append(self._before_deadline)

    async def _on_late(self, late: Late) -> None:
        long_ago = self._alarms.now() - LATE_SECONDS
        for messages in set(late.values()):
            for table in messages.tables():
                self._hold(table, unseen_before=long_ago)
        for message, messages in late.items():
            if message.kind is Kind.DM and message.tried_since and message.tried_since <= long_ago:
                self._point_to_hand(messages, message)

    def _point_to_hand(self, messages: MessageSet, dm: TrackedMessage) -> None:
        """Tells a player in the channel where their hand is, if they wait for a DM that is late."""
        needed = messages.subject.is_open and (not dm.handle or dm.user in messages.awaited())
        if needed and not messages.has_panel(dm.user, self._alarms.now()):
            self._keeper.note_dm(messages, dm.user, refused=True)

    async def _before_deadline(self, table: AnyTable) -> None:
        self._hold(table, unseen_before=self._alarms.now() - _LOOK_EVERY)

    def _hold(self, table: AnyTable, unseen_before: float) -> None:
        shown = self._shown.get(table.id)
        if shown and table.clock and shown.moment == table.clock.moment:
            return  # Only its new deadline is on the way. Waiting for that would never end.
        if (since := self._unseen_since(table)) and since <= unseen_before:
            self._held.add(table.id)
            self._timekeeper.hold(table, since)
            self._look_again()

    def _look_again(self) -> None:
        if self._held and not self._alarms.is_set(self):
            self._alarms.set(self, self._alarms.now() + _LOOK_EVERY, self._release)

    async def _release(self) -> None:
        tables = list(filter(None, map(self._registry.get, self._held)))
        shown = self._held - {table.id for table in tables if self._unseen_since(table)}
        self._held -= shown
        self._shown.update({table.id: table.clock for table in tables if table.id in shown})
        self._look_again()
        await self._timekeeper.release(shown)

    def _unseen_since(self, table: AnyTable) -> float | None:
        """Says since when a turn has been unseen.

        After a day it counts as seen, or the table would keep its stakes for ever.
        """
        now = self._alarms.now()
        since = self._publisher.messages_of(table).unseen_since(now)
        return since if since and now - since < GAME_IDLE else None
