"""Delivery's front: it is told what has happened, and has the messages concerned redrawn.

Discord shows the state and never holds it: anything here may fail, wait or start over without
touching a game.
"""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial

from bot.alarms import Alarms
from bot.delivery.answers_first import AnswersFirst
from bot.delivery.api import Handle
from bot.delivery.keeper import Keeper
from bot.delivery.message import Kind, TrackedMessage
from bot.delivery.private_messages import PrivateMessages
from bot.delivery.reports import TableReports
from bot.delivery.sync import MessageSync
from bot.delivery.table_messages import TableMessages
from bot.storage.errors import StorageError
from bot.storage.messages import Posted
from bot.storage.preferences import Preferences, PreferenceStore
from bot.tables.table import AnyTable
from bot.ui.controls import Picks
from bot.ui.language import ServerLanguage, in_english
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Screen

MOST_FOLLOWED = 60
"""With more tables than this in brisk play, waiting panels are left until their turn."""
_BRISK_SECONDS = 15


class Publisher(Keeper[AnyTable, TableMessages]):
    def __init__(
        self,
        reports: TableReports,
        sync: MessageSync,
        alarms: Alarms,
        answers_first: AnswersFirst,
        preferences: PreferenceStore,
        presenters: Mapping[str, AnyPresenter],
        in_outage: Callable[[int], bool],
        server_language: ServerLanguage = in_english,
    ) -> None:
        super().__init__(reports, sync, alarms, answers_first, preferences, in_outage)
        self._presenters, self._server_language = presenters, server_language
        self._changed_at: OrderedDict[int, float] = OrderedDict()
        reports.watchers.append(self.publish)

    # What has happened

    def restore(self, tables: Iterable[AnyTable], posted: Iterable[Posted]) -> None:
        """Take up the messages of the last run. Nothing is sent until a table is refreshed."""
        for table in tables:
            self._kept[table.id] = self.messages_of(table)
            for message in self._kept[table.id].standing():
                message.restored(None)
        for one in posted:
            if (messages := self._kept.get(one.table)) is None or not one.message:
                continue
            handle = Handle(one.channel, one.message, one.token, one.token_expires, one.followup)
            messages.message(Kind(one.kind), one.user).restored(handle)
            if one.kind == Kind.NOTICE:
                messages.note_dm(one.user, refused=True)
            elif one.kind == Kind.PING and messages.table.clock:
                messages.pings.fell_due(one.user, messages.table.clock, self._alarms.now())

    def publish(self, table: AnyTable) -> None:
        messages = self._kept[table.id] = self.messages_of(table)
        messages.update(table, followed=self._count_brisk(table) <= MOST_FOLLOWED)
        self.refresh(messages)

    def out_of_sight(self, affected: Callable[[AnyTable], bool]) -> None:
        """Anything may have happened to these tables' boards and channels."""
        for messages in self:
            if affected(messages.table):
                self.recheck(messages)

    def saw(self, table: AnyTable, user: int) -> None:
        """A user has done something here, so they need no ping."""
        messages = self.messages_of(table)
        if table.seat_of(user) is not None:
            messages.pings.saw(user, self._alarms.now())
            if (ping := messages.tracked.get((Kind.PING, user))) and ping.handle:
                self.touch(messages, ping)
            self._plan_pings(messages)

    def pick(self, table: AnyTable, user: int, picks: Picks | None) -> None:
        self.messages_of(table).screens.pick(user, picks)

    def preferences_changed(self, user: int, preferences: Preferences) -> None:
        for messages in self:
            if user in messages.preferences:
                messages.prefer(user, preferences)
                self.refresh(messages)

    def forget(self, user: int) -> None:
        """Let go of a user's messages at the tables that they have left."""
        for messages in self:
            if messages.table.seat_of(user) is None:
                for message in messages.release(user):
                    self._queue.drop(message.job)

    def point_to_hand(self, messages: TableMessages, dm: TrackedMessage) -> None:
        """Tells a player in the channel where their hand is, if they wait for a DM that is late."""
        needed = not dm.handle or dm.user in messages.awaited()
        lacking = needed and not messages.has_panel(dm.user, self._alarms.now())
        if lacking and messages.table.is_open and messages.note_dm(dm.user, refused=True):
            self.touch(messages, messages.message(Kind.NOTICE, dm.user))

    # Questions

    def picks_of(self, table: AnyTable, user: int) -> Picks | None:
        return self.messages_of(table).screens.picks.get(user)

    def has_panel(self, table: AnyTable, user: int) -> bool:
        return self.messages_of(table).has_panel(user, self._alarms.now())

    def board_token_lasts(self, table: AnyTable, seconds: float) -> bool:
        board = self.messages_of(table).board.handle
        return board is not None and board.token_expires >= self._alarms.now() + seconds

    async def lacks_hand(self, table: AnyTable, user: int) -> bool:
        """A player has neither a DM nor a panel."""
        if not table.is_open or table.seat_of(user) is None:
            return False
        await self.preferences_of(messages := self.messages_of(table), user)
        return messages.is_out_of_dms(user) and not self.has_panel(table, user)

    # Answers to interactions

    async def answer(
        self,
        table: AnyTable,
        kind: Kind,
        user: int,
        deliver: Callable[[Screen], Awaitable[Handle | None]],
        notice: str = "",
    ) -> bool:
        """Draw a board or a panel as the answer to an interaction, whose message it becomes."""
        messages = self.messages_of(table)
        if user:
            with suppress(StorageError):  # A move may be saved already, and must not seem lost.
                await self.preferences_of(messages, user)
        message, screen = messages.message(kind, user), messages.draw(kind, user)
        messages.set_notice(message, screen, notice)
        return await self._answer(messages, message, screen, deliver)

    # For the rest of delivery

    def messages_of(self, table: AnyTable) -> TableMessages:
        """An ended table may have been retired already; its messages are then only for drawing."""
        kind = PrivateMessages if table.private else TableMessages
        return self._kept.get(table.id) or kind(
            table, self._presenters[table.game_key], server_language=self._server_language
        )

    def refresh(self, messages: TableMessages) -> None:
        super().refresh(messages)
        self._plan_pings(messages)

    def _count_brisk(self, table: AnyTable) -> int:
        now, changed_at = self._alarms.now(), self._changed_at
        changed_at[table.id] = now
        changed_at.move_to_end(table.id)
        while next(iter(changed_at.values())) < now - _BRISK_SECONDS:
            changed_at.popitem(last=False)
        return len(changed_at)

    def _plan_pings(self, messages: TableMessages) -> None:
        clock = messages.table.clock
        if clock and (due := messages.pings.due(clock, messages.awaited())):
            self._alarms.set(messages, min(due.values()), partial(self._ping, messages))
        else:
            self._alarms.cancel(messages)

    async def _ping(self, messages: TableMessages) -> None:
        now, clock = self._alarms.now(), messages.table.clock
        for user, due in messages.pings.due(clock, messages.awaited()).items() if clock else ():
            if clock and due <= now:
                messages.pings.fell_due(user, clock, now)
                self.touch(messages, messages.message(Kind.PING, user))
        self._plan_pings(messages)
