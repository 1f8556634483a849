"""One message's turn in the redraw queue, and what follows when Discord says no."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Generic, Protocol, TypeVar

from bot.alarms import Alarms
from bot.delivery.answers_first import AnswersFirst
from bot.delivery.failures import Trouble, Undelivered
from bot.delivery.message import Kind, TrackedMessage, sleeps_at
from bot.delivery.messages import Messages
from bot.delivery.redraw_queue import Outcome, RedrawQueue
from bot.delivery.reports import Reports
from bot.delivery.sync import MessageSync, Resting
from bot.storage.errors import StorageError
from bot.storage.preferences import Preferences

log = logging.getLogger(__name__)

MessagesT = TypeVar("MessagesT", bound=Messages)
_OwnedT = TypeVar("_OwnedT", bound=Messages, contravariant=True)

TRIES_ONCE_ENDED = 120
_SHUT_OUT = (Trouble.UNREACHABLE, Trouble.NOT_ALLOWED)
_WORTH_A_RETRY = (Trouble.PASSING, Trouble.MESSAGE_GONE)


class Owner(Protocol[_OwnedT]):
    """What a redraw needs of the publisher."""

    def touch(self, messages: _OwnedT, message: TrackedMessage) -> None: ...

    def is_held(self, messages: _OwnedT, message: TrackedMessage) -> bool: ...

    async def preferences_of(self, messages: _OwnedT, user: int) -> Preferences: ...

    async def retire_if_done(self, messages: _OwnedT) -> None: ...


@dataclass(frozen=True, slots=True)
class Tools(Generic[MessagesT]):
    owner: Owner[MessagesT]
    reports: Reports
    sync: MessageSync
    queue: RedrawQueue
    alarms: Alarms
    answers_first: AnswersFirst
    in_outage: Callable[[int], bool]


class Redraw(Generic[MessagesT]):
    def __init__(
        self, tools: Tools[MessagesT], messages: MessagesT, message: TrackedMessage
    ) -> None:
        self._tools, self._messages, self._message = tools, messages, message
        self._rests_until: float | None = None

    async def wait_turn(self) -> None:
        # Read inside, so that a thousand tables' reads cannot queue ahead of a move's commit.
        async with self._tools.answers_first.passing():
            with suppress(StorageError):  # `attempt` meets it again.
                await self._read_preferences()

    async def attempt(self) -> Outcome:
        tools, messages, message = self._tools, self._messages, self._message
        subject, self._rests_until = messages.subject, None
        began_in_outage = tools.in_outage(subject.guild)
        try:
            await self._read_preferences()
            # An answer that is on its way touches the message when it has landed.
            if message.contents.writers or tools.owner.is_held(messages, message):
                return Outcome.BLOCKED
            more = await tools.sync.advance(messages, message)
        except Resting as resting:
            return self._rest(resting.until)
        except Undelivered as error:
            log.debug("%s, %s: %s", self._messages.label, message.kind, error)
            # An outage's errors can arrive before the news of it, or after the news of its end.
            doubtful = began_in_outage or tools.in_outage(subject.guild) or not message.job.failures
            return await self._refused(error, doubtful)
        except Exception:
            log.exception("%s: its %s could not be drawn", self._messages.label, message.kind)
            return self._failed()
        if message.kind is Kind.BOARD:
            await self._report_shown()
        elif message.kind is Kind.DM and not more:
            self._note_dm(refused=False)
        return Outcome.MORE if more else Outcome.DONE

    async def finish(self) -> None:
        tools, message = self._tools, self._message
        if not (message.job.failures or message.job.dirty) and (at := self._next_look()):
            tools.queue.ask_at(at, message.job, partial(tools.owner.touch, self._messages, message))
        await tools.owner.retire_if_done(self._messages)

    def _next_look(self) -> float | None:
        """The end of a rest, a rewrite, a waiting panel's next edit, or its token's last."""
        message, sync = self._message, self._tools.sync
        if self._rests_until or not message.handle:
            return self._rests_until
        at, sleeps = message.rewrite_at, sleeps_at(message.handle)
        if message.kind in (Kind.DM, Kind.PANEL) and sleeps > self._tools.alarms.now():
            at = min(at, sync.follows_at(self._messages, message) or sleeps)
        return at if at < float("inf") else None

    async def _read_preferences(self) -> None:
        for user in self._messages.readers(self._message):
            await self._tools.owner.preferences_of(self._messages, user)

    async def _refused(self, error: Undelivered, doubtful: bool) -> Outcome:
        tools, message, subject = self._tools, self._message, self._messages.subject
        is_dm = message.kind is Kind.DM
        if is_dm and error.trouble is Trouble.UNREACHABLE and message.job.failures < 2:
            await tools.sync.drop_dm(message)
            return self._failed()
        shut_out = error.trouble in _SHUT_OUT and not is_dm
        if (shut_out and doubtful) or (error.trouble in _WORTH_A_RETRY and self._may_pass(error)):
            if message.job.failures == 3:
                log.warning(
                    "%s: its %s keeps failing: %s", self._messages.label, message.kind, error
                )
            return self._failed()
        # A closed DM is its owner's choice, and nothing for the host to mend.
        level = logging.INFO if error.trouble is Trouble.DM_CLOSED else logging.WARNING
        log.log(level, "%s: Discord refused its %s: %s", self._messages.label, message.kind, error)
        if shut_out and message.kind is Kind.BOARD:
            reported = await tools.reports.is_unreachable(subject.id)
            return Outcome.ABANDONED if reported else self._failed()
        return self._rest(tools.sync.rest(message, error))

    def _may_pass(self, error: Undelivered) -> bool:
        return error.trouble is Trouble.PASSING or self._message.job.failures < 3

    def _failed(self) -> Outcome:
        tired = (
            self._message.job.failures >= TRIES_ONCE_ENDED and not self._messages.subject.is_open
        )
        return Outcome.ABANDONED if tired else Outcome.FAILED

    def _rest(self, until: float) -> Outcome:
        self._rests_until = until
        if self._message.kind is Kind.DM and self._messages.subject.is_open:
            self._note_dm(refused=True)
        return Outcome.DONE

    def _note_dm(self, refused: bool) -> None:
        messages, user = self._messages, self._message.user
        if messages.note_dm(user, refused):
            self._tools.owner.touch(messages, messages.message(Kind.NOTICE, user))

    async def _report_shown(self) -> None:
        """A clock may be waiting for the channel to see its moment."""
        if (moment := self._messages.moment_shown()) is not None:
            await self._tools.reports.was_shown(self._messages.subject.id, moment)
