"""Keeps every set of messages up to date and in sight.

A message has one task at a time, which draws what is true when its turn comes, so changes that
queue up merge by themselves. Anything here may fail, wait or start over without touching a game.
"""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from functools import partial

from bot.alarms import Alarms
from bot.delivery.api.calls import Handle
from bot.delivery.api.errors import Trouble, Undelivered
from bot.delivery.line import Line
from bot.delivery.message_set import MessageSet
from bot.delivery.sync import BackingOff, MessageSync
from bot.delivery.tracked import Kind, TrackedMessage, sleeps_at
from bot.storage.errors import StorageError
from bot.storage.messages import Posted
from bot.storage.preferences import Preferences, PreferenceStore
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

LONGEST_RETRY = 30
TRIES_ONCE_ENDED = 120
BURIED_AFTER = 8
UNBURY_EVERY = 20
REPLACE_EVERY = 5
"""Another bot may delete each board as it appears."""


class _Outcome(Enum):
    DONE = auto()
    MORE = auto()
    BLOCKED = auto()
    """An answer to an interaction is drawing the message, and touches it afterwards."""
    FAILED = auto()
    ABANDONED = auto()


class Keeper:
    def __init__(
        self,
        sync: MessageSync,
        alarms: Alarms,
        preferences: PreferenceStore,
        in_outage: Callable[[int], bool],
    ) -> None:
        self._sync, self._alarms = sync, alarms
        self._preferences, self._in_outage = preferences, in_outage
        self._kept: dict[int, MessageSet] = {}
        self._held: Counter[tuple[int, Kind, int]] = Counter()
        self._after_hold: dict[tuple[int, Kind, int], set[MessageSet]] = {}
        self.line = Line()

    def __iter__(self) -> Iterator[MessageSet]:
        return iter(list(self._kept.values()))

    def get(self, control_number: int) -> MessageSet | None:
        return self._kept.get(control_number)

    # What has happened

    def restore(self, sets: Iterable[MessageSet], posted: Iterable[Posted]) -> None:
        """Takes up the messages of the last run. Nothing is sent until a set is refreshed."""
        by_subject = {messages.subject.id: messages for messages in sets}
        for messages in by_subject.values():
            self._kept[messages.control_number] = messages
            for message in messages.track_expected():
                message.restored(None)
        for one in posted:
            if one.message and (owner := by_subject.get(one.subject)):
                handle = Handle(one.channel, one.message, one.token, one.expires, one.followup)
                owner.message(Kind(one.kind), one.user).restored(handle)
                if one.kind == Kind.NOTICE:
                    owner.note_dm(one.user, refused=True)

    def show(self, messages: MessageSet) -> None:
        """Has all of a set looked at, and keeps it until its end has been shown."""
        self._kept[messages.control_number] = messages
        messages.track_expected()
        for message in list(messages.tracked.values()):
            self.touch(messages, message)

    def touch(self, messages: MessageSet, message: TrackedMessage) -> None:
        """Has one message looked at."""
        if self._kept.get(messages.control_number) is not messages:
            return
        job = message.job
        self._sync.watchdog.watch(messages, message)
        if job.busy:
            self._sync.hurry(messages, message)
        job.dirty = True
        backing_off = job.failures and self._alarms.is_set(job)
        if not (self._is_held(messages, message) or job.busy or backing_off):
            job.busy = True
            self._alarms.spawn(self._redraw(messages, message))

    def recheck(self, messages: MessageSet) -> None:
        """Looks at a set afresh, as anything may have happened to its board and its channel."""
        messages.board.unsure = True
        messages.board.contents.lose_track()
        for message in messages.tracked.values():
            self._alarms.cancel(message.job)
        self.show(messages)

    def repost_board(self, messages: MessageSet) -> None:
        messages.board.repost = True
        self.touch(messages, messages.board)

    def chatted(self, channel: int) -> None:
        """Counts a message that pushes a channel's boards up."""
        for messages in self._in_channel(channel):
            if (board := messages.board.handle) and messages.stays_in_sight():
                counted, below = messages.chatter
                below = below + 1 if counted == board.message else 1
                messages.chatter = board.message, below
                if below == BURIED_AFTER:
                    at = max(self._alarms.now(), messages.reposted_at + UNBURY_EVERY)
                    self._alarms.set(("unbury", messages), at, partial(self._unbury, messages))

    def deleted(self, channel: int, ids: set[int]) -> None:
        for messages in self._in_channel(channel):
            if (board := messages.board.handle) and board.message in ids:
                messages.board.clear()
                at = messages.reposted_at + REPLACE_EVERY
                self._alarms.set(("replace", messages), at, partial(self._replace_board, messages))

    def language_changed(self, guild: int) -> None:
        for messages in self:
            if messages.subject.guild == guild:
                self.show(messages)

    def preferences_changed(self, user: int, preferences: Preferences) -> None:
        for messages in self:
            if user in messages.preferences:
                messages.preferences[user] = preferences
                self.show(messages)

    def forget(self, user: int) -> None:
        """Lets go of a user's messages, wherever they no longer play."""
        for messages in self:
            for kind in Kind if user not in messages.players() else ():
                if message := messages.tracked.pop((kind, user), None):
                    self._stop(message)

    def note_dm(self, messages: MessageSet, user: int, refused: bool) -> None:
        """Has the channel say, or no longer say, where a player without a DM finds their hand."""
        if messages.note_dm(user, refused):
            self.touch(messages, messages.message(Kind.NOTICE, user))

    # Answers to interactions

    @contextmanager
    def hold(self, channel: int, kind: Kind, user: int = 0) -> Iterator[None]:
        """Leaves a message alone, because the answer to an interaction is about to draw it."""
        key = (channel, kind, user)
        self._held[key] += 1
        try:
            yield
        finally:
            self._held[key] -= 1
            if not self._held[key]:
                del self._held[key]
                for messages in self._after_hold.pop(key, ()):
                    self.touch(messages, messages.message(kind, user))

    async def answer(
        self,
        messages: MessageSet,
        kind: Kind,
        user: int,
        deliver: Callable[[Screen], Awaitable[Handle | None]],
        notice: str = "",
    ) -> bool:
        """Draws a board or a panel as the answer to an interaction, whose message it becomes."""
        message = messages.message(kind, user)
        with suppress(StorageError):  # A move may be saved already, and must not seem lost.
            await self.read_preferences(messages, messages.readers(message))
        screen = messages.draw(kind, user)
        messages.set_notice(message, screen, notice)
        message.job.skips_pictures = self.line.is_crowded
        try:
            with message.contents.writing():
                handle = await deliver(messages.to_send(message, screen))
            if handle is None and kind is Kind.BOARD:
                message.unsure = True
            elif handle and message.adopt(handle):
                now = self._alarms.now()
                message.wrote(handle.message, screen, now, messages.follows(message, now))
                message.job.dead, message.job.failures = False, 0
        finally:
            self.touch(messages, message)
        await self._sync.record(messages, message)
        return handle is not None

    async def read_preferences(self, messages: MessageSet, users: Iterable[int]) -> None:
        for user in users:
            if user not in messages.preferences:
                messages.preferences[user] = await self._preferences.of(user)

    # One message's task

    async def _redraw(self, messages: MessageSet, message: TrackedMessage) -> None:
        job, outcome = message.job, _Outcome.DONE
        try:
            while job.dirty and not job.dead and outcome in (_Outcome.DONE, _Outcome.MORE):
                await self._wait_in_line(messages, message)
                job.dirty, job.rests_until = False, None
                outcome = await self._attempt(messages, message)
                if outcome is _Outcome.DONE:
                    job.failures = 0
                elif outcome is _Outcome.ABANDONED:
                    job.dead = True
                else:
                    job.dirty = True
        finally:
            job.busy = False
        if outcome is _Outcome.FAILED:
            job.failures += 1
            wait = min(LONGEST_RETRY, 2 ** min(job.failures - 1, 6))
            self._touch_at(self._alarms.now() + wait, messages, message)
        elif not (job.failures or job.dirty) and (at := self._next_look(messages, message)):
            self._touch_at(at, messages, message)
        panel_failed = message.kind is Kind.PANEL and (job.failures or not message.handle)
        if panel_failed and (dm := messages.tracked.get((Kind.DM, message.user))):
            self.touch(messages, dm)  # It may have been left to this panel.
        await self._retire_if_done(messages)

    async def _wait_in_line(self, messages: MessageSet, message: TrackedMessage) -> None:
        async with self.line.turn():
            message.job.skips_pictures = self.line.is_crowded
            # Read in turn, so that a thousand tables' reads cannot queue ahead of a move.
            with suppress(StorageError):  # The attempt meets it again.
                await self.read_preferences(messages, messages.readers(message))

    async def _attempt(self, messages: MessageSet, message: TrackedMessage) -> _Outcome:
        guild = messages.subject.guild
        began_in_outage = self._in_outage(guild)
        try:
            await self.read_preferences(messages, messages.readers(message))
            if message.contents.writers or self._is_held(messages, message):
                return _Outcome.BLOCKED
            more = await self._sync.advance(messages, message)
        except BackingOff as backing_off:
            return self._rest(messages, message, backing_off.until)
        except Undelivered as error:
            log.debug("%s, %s: %s", messages.label, message.kind, error)
            # An outage's errors can arrive before the news of it, or after the news of its end.
            doubtful = began_in_outage or self._in_outage(guild) or not message.job.failures
            return await self._refused(messages, message, error, doubtful)
        except Exception:
            log.exception("%s: its %s could not be drawn", messages.label, message.kind)
            return _failed(messages, message)
        if message.kind is Kind.BOARD:
            await messages.board_was_drawn()
        elif message.kind is Kind.DM and not more:
            self.note_dm(messages, message.user, refused=False)
        return _Outcome.MORE if more else _Outcome.DONE

    async def _refused(
        self, messages: MessageSet, message: TrackedMessage, error: Undelivered, doubtful: bool
    ) -> _Outcome:
        is_dm, failures = message.kind is Kind.DM, message.job.failures
        if is_dm and error.trouble is Trouble.UNREACHABLE and failures < 2:
            await self._sync.drop_dm(message)
            return _failed(messages, message)
        shut_out = error.trouble in (Trouble.UNREACHABLE, Trouble.NOT_ALLOWED) and not is_dm
        just_gone = error.trouble is Trouble.MESSAGE_GONE and failures < 3
        if error.trouble is Trouble.TRANSIENT or just_gone or (shut_out and doubtful):
            if failures == 3:
                log.warning("%s: its %s keeps failing: %s", messages.label, message.kind, error)
            return _failed(messages, message)
        # A closed DM is its owner's choice, and nothing for the host to mend.
        level = logging.INFO if error.trouble is Trouble.DM_CLOSED else logging.WARNING
        log.log(level, "%s: Discord refused its %s: %s", messages.label, message.kind, error)
        if shut_out and message.kind is Kind.BOARD:
            closed = await messages.reports.close_unreachable(messages.subject.id)
            return _Outcome.ABANDONED if closed else _failed(messages, message)
        return self._rest(messages, message, self._sync.rest(message, error))

    def _rest(self, messages: MessageSet, message: TrackedMessage, until: float) -> _Outcome:
        message.job.rests_until = until
        if message.kind is Kind.DM and messages.subject.is_open:
            self.note_dm(messages, message.user, refused=True)
        return _Outcome.DONE

    def _next_look(self, messages: MessageSet, message: TrackedMessage) -> float | None:
        """Says when a message must be checked again even if nothing changes, if ever."""
        if message.job.rests_until or not message.handle:
            return message.job.rests_until
        at, sleeps = message.rewrite_at, sleeps_at(message.handle)
        if message.kind in (Kind.DM, Kind.PANEL) and sleeps > self._alarms.now():
            at = min(at, self._sync.follows_at(messages, message) or sleeps)
        if (wakes := messages.unused_until(message)) > self._alarms.now():
            at = min(at, wakes)
        return at if at < float("inf") else None

    def _touch_at(self, at: float, messages: MessageSet, message: TrackedMessage) -> None:
        async def touch() -> None:
            self.touch(messages, message)

        self._alarms.set(message.job, at, touch)

    async def _retire_if_done(self, messages: MessageSet) -> None:
        if messages.subject.is_open or self._kept.get(messages.control_number) is not messages:
            return
        if all(one.job.settled and not one.contents.writers for one in messages.tracked.values()):
            del self._kept[messages.control_number]
            for message in messages.tracked.values():
                self._stop(message)
            await messages.reports.retire(messages.subject.id)

    def _stop(self, message: TrackedMessage) -> None:
        message.job.dead = True
        self._alarms.cancel(message.job)

    def _is_held(self, messages: MessageSet, message: TrackedMessage) -> bool:
        """Says whether a message is held. If so, it is touched when the hold ends."""
        key = (messages.subject.channel, message.kind, message.user)
        if key in self._held:
            self._after_hold.setdefault(key, set()).add(messages)
        return key in self._held

    def _in_channel(self, channel: int) -> list[MessageSet]:
        kept = self._kept.values()
        return [one for one in kept if one.subject.channel == channel and one.subject.is_open]

    async def _replace_board(self, messages: MessageSet) -> None:
        messages.reposted_at = self._alarms.now()
        self.touch(messages, messages.board)

    async def _unbury(self, messages: MessageSet) -> None:
        board, (counted, below) = messages.board.handle, messages.chatter
        is_buried = board and board.message == counted and below >= BURIED_AFTER
        if is_buried and messages.stays_in_sight():
            messages.board.repost = True
            await self._replace_board(messages)


def _failed(messages: MessageSet, message: TrackedMessage) -> _Outcome:
    hopeless = message.job.failures >= TRIES_ONCE_ENDED and not messages.subject.is_open
    return _Outcome.ABANDONED if hopeless else _Outcome.FAILED
