"""Delivery's front: it is told what has happened, and has the messages concerned redrawn.

Discord shows the state and never holds it: anything here may fail, wait or start over without
touching a game.
"""

from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial

from bot.alarms import Alarms
from bot.delivery.answers_first import AnswersFirst
from bot.delivery.api import Handle
from bot.delivery.burial import REPLACE_EVERY, UNBURY_EVERY
from bot.delivery.failures import Trouble, Undelivered
from bot.delivery.message import Kind, TrackedMessage
from bot.delivery.redraw import Redraw, Tools
from bot.delivery.redraw_queue import RedrawQueue
from bot.delivery.reports import Reports
from bot.delivery.sync import MessageSync
from bot.delivery.table_messages import TableMessages
from bot.storage.errors import StorageError
from bot.storage.messages import Posted
from bot.storage.preferences import Preferences, PreferenceStore
from bot.tables.table import AnyTable
from bot.ui.controls import Picks
from bot.ui.language import spoken
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Screen

MOST_FOLLOWED = 60
"""With more tables than this in brisk play, waiting panels are left until their turn."""
_BRISK_SECONDS = 15


class Publisher:
    def __init__(
        self,
        reports: Reports,
        sync: MessageSync,
        alarms: Alarms,
        answers_first: AnswersFirst,
        preferences: PreferenceStore,
        presenters: Mapping[str, AnyPresenter],
        in_outage: Callable[[int], bool],
    ) -> None:
        self._reports, self._sync, self._alarms = reports, sync, alarms
        self._preferences, self._presenters = preferences, presenters
        self._queue = RedrawQueue(alarms)
        self._tools = Tools(self, reports, sync, self._queue, alarms, answers_first, in_outage)
        self._tables: dict[int, TableMessages] = {}
        self._changed_at: OrderedDict[int, float] = OrderedDict()
        self._held: Counter[tuple[int, Kind, int]] = Counter()
        self._waiting: dict[tuple[int, Kind, int], set[TableMessages]] = {}
        reports.watchers.append(self.publish)

    def __iter__(self) -> Iterator[TableMessages]:
        return iter(list(self._tables.values()))

    # What has happened

    def restore(self, tables: Iterable[AnyTable], posted: Iterable[Posted]) -> None:
        """Take up the messages of the last run. Nothing is sent until a table is refreshed."""
        for table in tables:
            self._tables[table.id] = self.messages_of(table)
            for message in self._tables[table.id].standing():
                message.restored(None)
        for one in posted:
            if (messages := self._tables.get(one.table)) is None or not one.message:
                continue
            handle = Handle(one.channel, one.message, one.token, one.token_expires, one.followup)
            messages.message(Kind(one.kind), one.user).restored(handle)
            if one.kind == Kind.NOTICE:
                messages.note_dm(one.user, refused=True)
                closed = Undelivered(Trouble.DM_CLOSED, "before the restart")
                self._sync.rest(messages.message(Kind.DM, one.user), closed)
            elif one.kind == Kind.PING and messages.table.clock:
                messages.pings.fell_due(one.user, messages.table.clock, self._alarms.now())

    def publish(self, table: AnyTable) -> None:
        messages = self._tables[table.id] = self.messages_of(table)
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
        messages.screens.reads(user, spoken())
        if table.seat_of(user) is not None:
            messages.pings.saw(user, self._alarms.now())
            if (ping := messages.tracked.get((Kind.PING, user))) and ping.handle:
                self.touch(messages, ping)
            self._plan_pings(messages)

    def pick(self, table: AnyTable, user: int, picks: Picks | None) -> None:
        self.messages_of(table).screens.pick(user, picks)

    def preferences_changed(self, user: int, preferences: Preferences) -> None:
        for messages in self:
            if user in messages.screens.preferences:
                messages.screens.prefer(user, preferences)
                self.refresh(messages)

    def forget(self, user: int) -> None:
        """Let go of a user's messages at the tables that they have left."""
        for messages in self:
            if messages.table.seat_of(user) is None:
                for message in messages.release(user):
                    self._queue.drop(message.job)

    def chatted(self, table: AnyTable) -> None:
        """Somebody else has posted in the table's channel."""
        messages = self.messages_of(table)
        if (board := messages.board.handle) and messages.burial.add_message(board.message):
            at = max(self._alarms.now(), messages.burial.reposted_at + UNBURY_EVERY)
            self._alarms.set(("unbury", table.id), at, partial(self._unbury, messages))

    def deleted(self, table: AnyTable, ids: set[int]) -> None:
        messages = self.messages_of(table)
        if (board := messages.board.handle) and board.message in ids:
            messages.board.vacate()
            at = messages.burial.reposted_at + REPLACE_EVERY
            self._alarms.set(("replace", table.id), at, partial(self._replace_board, messages))

    def repost_board(self, table: AnyTable) -> None:
        messages = self.messages_of(table)
        messages.board.set_repost(True)
        self.touch(messages, messages.board)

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

    @contextmanager
    def hold(self, channel: int, kind: Kind, user: int = 0) -> Iterator[None]:
        """Leave a message alone, because the answer to an interaction is about to draw it."""
        key = (channel, kind, user)
        self._held[key] += 1
        try:
            yield
        finally:
            self._held[key] -= 1
            if not self._held[key]:
                del self._held[key]
                for messages in self._waiting.pop(key, ()):
                    self.touch(messages, messages.message(kind, user))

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
            messages.screens.reads(user, spoken())
            with suppress(StorageError):  # A move may be saved already, and must not seem lost.
                await self.preferences_of(messages, user)
        message, screen = messages.message(kind, user), messages.draw(kind, user)
        messages.set_notice(message, screen, notice)
        try:
            with message.contents.writing():
                hurried = self._tools.answers_first.crowded
                handle = await deliver(messages.to_send(message, screen, hurried))
            if handle is None and kind is Kind.BOARD:
                message.doubt()
            elif handle and message.adopt(handle):
                now = self._alarms.now()
                message.wrote(handle.message, screen, now, messages.follows(message, now))
                self._queue.revive(message.job)
        finally:
            self.touch(messages, message)
        await self._sync.record(messages, message)
        return handle is not None

    # For the rest of delivery

    def messages_of(self, table: AnyTable) -> TableMessages:
        """An ended table may have been retired already; its messages are then only for drawing."""
        return self._tables.get(table.id) or TableMessages(table, self._presenters[table.game_key])

    def refresh(self, messages: TableMessages) -> None:
        messages.standing()
        for message in list(messages.tracked.values()):
            self.touch(messages, message)
        self._plan_pings(messages)

    def recheck(self, messages: TableMessages) -> None:
        messages.board.doubt()
        messages.board.contents.lose_track()
        for message in messages.tracked.values():
            self._queue.wake(message.job)
        self.refresh(messages)

    def touch(self, messages: TableMessages, message: TrackedMessage) -> None:
        """Have a message looked at."""
        if self._tables.get(messages.table.id) is messages:
            if message.job.busy:
                self._sync.hurry(messages, message)
            held = self.is_held(messages, message)
            self._queue.ask(message.job, Redraw(self._tools, messages, message), held)

    def is_held(self, messages: TableMessages, message: TrackedMessage) -> bool:
        """If it is, it will be looked at when the hold ends."""
        key = (messages.table.channel, message.kind, message.user)
        if key in self._held:
            self._waiting.setdefault(key, set()).add(messages)
        return key in self._held

    async def preferences_of(self, messages: TableMessages, user: int) -> Preferences:
        if user not in messages.screens.preferences:
            messages.screens.prefer(user, await self._preferences.of(user))
        return messages.screens.preferences[user]

    async def retire_if_done(self, messages: TableMessages) -> None:
        tracked = messages.tracked.values()
        settled = (one.job.settled and not one.contents.writers for one in tracked)
        if not messages.table.is_open and all(settled) and messages.table.id in self._tables:
            del self._tables[messages.table.id]
            for message in tracked:
                self._queue.drop(message.job)
            await self._reports.end_was_shown(messages.table.id)

    def _count_brisk(self, table: AnyTable) -> int:
        now, changed_at = self._alarms.now(), self._changed_at
        changed_at[table.id] = now
        changed_at.move_to_end(table.id)
        while next(iter(changed_at.values())) < now - _BRISK_SECONDS:
            changed_at.popitem(last=False)
        return len(changed_at)

    async def _replace_board(self, messages: TableMessages) -> None:
        messages.burial.reposting(self._alarms.now())
        self.touch(messages, messages.board)

    async def _unbury(self, messages: TableMessages) -> None:
        board = messages.board.handle
        if messages.table.is_open and board and messages.burial.is_buried(board.message):
            messages.board.set_repost(True)
            await self._replace_board(messages)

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
