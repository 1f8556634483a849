"""Keeps boards, and the messages that go with them, up to date and in sight."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Generic, TypeVar

from bot.alarms import Alarms
from bot.delivery.answers_first import AnswersFirst
from bot.delivery.api import Handle
from bot.delivery.burial import REPLACE_EVERY, UNBURY_EVERY
from bot.delivery.message import Kind, TrackedMessage
from bot.delivery.redraw import MessagesT, Redraw, Tools
from bot.delivery.redraw_queue import RedrawQueue
from bot.delivery.reports import Reports
from bot.delivery.sync import MessageSync
from bot.storage.preferences import Preferences, PreferenceStore
from bot.ui.screen import Screen

SubjectT = TypeVar("SubjectT")


class Keeper(ABC, Generic[SubjectT, MessagesT]):
    def __init__(
        self,
        reports: Reports,
        sync: MessageSync,
        alarms: Alarms,
        answers_first: AnswersFirst,
        preferences: PreferenceStore,
        in_outage: Callable[[int], bool],
    ) -> None:
        self._reports, self._sync, self._alarms = reports, sync, alarms
        self._preferences, self._queue = preferences, RedrawQueue(alarms)
        self._tools: Tools[MessagesT] = Tools(
            self, reports, sync, self._queue, alarms, answers_first, in_outage
        )
        self._kept: dict[int, MessagesT] = {}
        self._held: Counter[tuple[int, Kind, int]] = Counter()
        self._waiting: dict[tuple[int, Kind, int], set[MessagesT]] = {}

    def __iter__(self) -> Iterator[MessagesT]:
        return iter(list(self._kept.values()))

    @abstractmethod
    def messages_of(self, subject: SubjectT, /) -> MessagesT: ...

    def refresh(self, messages: MessagesT) -> None:
        messages.standing()
        for message in list(messages.tracked.values()):
            self.touch(messages, message)

    def language_changed(self, guild: int) -> None:
        for messages in self:
            if messages.subject.guild == guild:
                self.refresh(messages)

    def chatted(self, subject: SubjectT) -> None:
        """Somebody else has posted in its channel."""
        messages = self.messages_of(subject)
        if (board := messages.board.handle) and messages.burial.add_message(board.message):
            at = max(self._alarms.now(), messages.burial.reposted_at + UNBURY_EVERY)
            self._alarms.set(("unbury", messages), at, partial(self._unbury, messages))

    def deleted(self, subject: SubjectT, ids: set[int]) -> None:
        messages = self.messages_of(subject)
        if (board := messages.board.handle) and board.message in ids:
            messages.board.vacate()
            at = messages.burial.reposted_at + REPLACE_EVERY
            self._alarms.set(("replace", messages), at, partial(self._replace_board, messages))

    def repost_board(self, subject: SubjectT) -> None:
        messages = self.messages_of(subject)
        messages.board.set_repost(True)
        self.touch(messages, messages.board)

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

    def recheck(self, messages: MessagesT) -> None:
        messages.board.doubt()
        messages.board.contents.lose_track()
        for message in messages.tracked.values():
            self._queue.wake(message.job)
        self.refresh(messages)

    def touch(self, messages: MessagesT, message: TrackedMessage) -> None:
        """Have a message looked at."""
        if self._kept.get(messages.subject.id) is messages:
            self._sync.watchdog.watch(messages, message)
            if message.job.busy:
                self._sync.hurry(messages, message)
            held = self.is_held(messages, message)
            self._queue.ask(message.job, Redraw(self._tools, messages, message), held)

    def is_held(self, messages: MessagesT, message: TrackedMessage) -> bool:
        """If it is, it will be looked at when the hold ends."""
        key = (messages.subject.channel, message.kind, message.user)
        if key in self._held:
            self._waiting.setdefault(key, set()).add(messages)
        return key in self._held

    async def preferences_of(self, messages: MessagesT, user: int) -> Preferences:
        if user not in messages.preferences:
            messages.prefer(user, await self._preferences.of(user))
        return messages.preferences[user]

    async def retire_if_done(self, messages: MessagesT) -> None:
        tracked = messages.tracked.values()
        settled = (one.job.settled and not one.contents.writers for one in tracked)
        if not messages.subject.is_open and all(settled) and messages.subject.id in self._kept:
            del self._kept[messages.subject.id]
            for message in tracked:
                self._queue.drop(message.job)
            await self._reports.end_was_shown(messages.subject.id)

    async def _answer(
        self,
        messages: MessagesT,
        message: TrackedMessage,
        screen: Screen,
        deliver: Callable[[Screen], Awaitable[Handle | None]],
    ) -> bool:
        """Draw a message as the answer to an interaction, whose message it becomes."""
        try:
            with message.contents.writing():
                hurried = self._tools.answers_first.crowded
                handle = await deliver(messages.to_send(message, screen, hurried))
            if handle is None and message.kind is Kind.BOARD:
                message.doubt()
            elif handle and message.adopt(handle):
                now = self._alarms.now()
                message.wrote(handle.message, screen, now, messages.follows(message, now))
                self._queue.revive(message.job)
        finally:
            self.touch(messages, message)
        await self._sync.record(messages, message)
        return handle is not None

    async def _replace_board(self, messages: MessagesT) -> None:
        messages.burial.reposting(self._alarms.now())
        self.touch(messages, messages.board)

    async def _unbury(self, messages: MessagesT) -> None:
        board = messages.board.handle
        if messages.subject.is_open and board and messages.burial.is_buried(board.message):
            messages.board.set_repost(True)
            await self._replace_board(messages)
