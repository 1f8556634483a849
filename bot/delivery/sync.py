"""Brings one message up to date, a call at a time."""

import hashlib
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.alarms import Alarms
from bot.delivery.api.calls import DiscordApi, Handle
from bot.delivery.api.errors import Refused, Trouble, Undelivered
from bot.delivery.api.payloads import Markup
from bot.delivery.api.rate_limit import RateLimit, Urgency
from bot.delivery.ladder import Ladder, Part, Place, is_about_the_message
from bot.delivery.message_set import MessageSet
from bot.delivery.tracked import Kind, TrackedMessage
from bot.delivery.watchdog import Watchdog
from bot.storage.errors import StorageError
from bot.storage.messages import MessageStore, Posted
from bot.ui.screen import Note, Screen

FOLLOW_EVERY = 2
"""Seconds between the edits that keep a waiting panel up with the table."""
_STORE_TOKEN_EVERY = 5 * 60
_NEW_DMS = "new dms"

_Send = Callable[[Screen | Note, Markup], Awaitable[Handle]]


class Call(NamedTuple):
    """One call to Discord."""

    run: Callable[[], Awaitable[None]]
    urgency: Urgency | None
    """None through an interaction's token, which the global limit does not count."""


class BackingOff(Exception):
    """The call that is due was refused of late, and is not made again yet."""

    def __init__(self, refused: Refused) -> None:
        self.until = refused.until


class MessageSync:
    def __init__(
        self,
        api: DiscordApi,
        rate_limit: RateLimit,
        watchdog: Watchdog,
        store: MessageStore,
        alarms: Alarms,
        ladder: Ladder,
    ) -> None:
        self._api, self._rate_limit = api, rate_limit
        self._store, self._now = store, alarms.now
        self._ladder = ladder
        self.watchdog = watchdog
        self._memory = self._ladder.memory

    async def advance(self, messages: MessageSet, message: TrackedMessage) -> bool:
        """Makes the next call, and says if more are due. Raises `Undelivered`, `BackingOff`."""
        if message.kind is Kind.DM and not message.channel:
            message.channel = await self._store.dm_channel(message.user) or 0
        call = self._plan(messages, message)
        if call and call.urgency is not None:
            if refused := self._refusal_of(message):
                raise BackingOff(refused)
            if not await self._rate_limit.wait_turn(call.urgency, message):
                return True
            # The wait may have been long: do what is due now.
            call = None if message.job.dead else self._plan(messages, message)
        if call:
            message.tried_since = message.tried_since or self._now()
            await call.run()
        await self.record(messages, message)
        more = bool(call and (message.contents.writers or self._plan(messages, message)))
        if not more:
            message.tried_since = None
            message.behind_since = self._now() if message.job.dirty else None
        return more

    def hurry(self, messages: MessageSet, message: TrackedMessage) -> None:
        """Ends a wait for the global limit if there is now a quicker way."""
        if (waiting_as := self._rate_limit.waiting_as(message)) is None:
            return
        if (message.handle and message.handle.token) or _urgency(messages, message) < waiting_as:
            self._rate_limit.recall(message)

    def follows_at(self, messages: MessageSet, message: TrackedMessage) -> float | None:
        """Says when a waiting panel that is behind the table may catch up."""
        now, contents = self._now(), message.contents
        behind = messages.follows(message, now) and contents.whole != messages.wanted(message, now)
        return contents.written_at + FOLLOW_EVERY if behind else None

    def rest(self, message: TrackedMessage, error: Undelivered) -> float:
        """Notes a refusal that would come again, and returns when to try next."""
        if error.trouble is Trouble.NO_NEW_DMS:
            self._memory.note(_NEW_DMS, error)
        return self._memory.note(_key(message), error).until

    async def record(self, messages: MessageSet, message: TrackedMessage) -> None:
        """Stores where a message is. Only a channel panel's token is kept: no other needs one."""
        handle, recorded = message.handle or Handle(0, 0), message.recorded or Handle(0, 0)
        handle = handle if message.kind is Kind.PANEL else handle.bare
        renewed = handle.token_expires > recorded.token_expires + _STORE_TOKEN_EVERY
        if renewed or handle.message != recorded.message:
            message.recorded = handle
            place = messages.subject.id, message.kind, message.user, handle.channel, handle.message
            try:
                await messages.store.keep(
                    Posted(*place, handle.token, handle.token_expires, handle.followup)
                )
            except StorageError:
                # A restart would search for the message instead, so play need not stop.
                message.recorded = recorded

    async def drop_dm(self, message: TrackedMessage) -> None:
        """Forgets a DM channel that is no good, so that it is opened anew."""
        message.clear()
        message.channel = 0
        with suppress(StorageError):
            await self._store.drop_dm_channel(message.user)

    def _refusal_of(self, message: TrackedMessage) -> Refused | None:
        opening = None if message.channel else self._memory.holds(_NEW_DMS)
        return self._memory.holds(_key(message)) or opening

    def _plan(self, messages: MessageSet, message: TrackedMessage) -> Call | None:
        message.expire(now := self._now())
        wanted = messages.wanted(message, now)
        if message.handle and (wanted is None or _is_new_note(message, wanted)):
            message.discard()
        handle, edit = message.handle, None
        if handle and isinstance(wanted, Note) and not message.contents.without_asides:
            message.wrote(handle.message, wanted, now)  # It is from before a restart.
        if handle and isinstance(wanted, Screen) and self._is_behind(messages, message, wanted):
            edit = partial(self._edit, messages, message, handle, wanted)
            if handle.token:
                return Call(edit, None)

        post = wanted is not None and (message.repost or not handle)
        search = message.unsure and (message.kind is Kind.BOARD or post)
        if (post or search) and not message.channel:
            return Call(partial(self._open_dm, message), _urgency(messages, message))
        if search:
            return Call(partial(self._search, messages, message), _urgency(messages, message))
        if post and wanted:
            return Call(partial(self._post, messages, message, wanted), _urgency(messages, message))
        if edit:
            return Call(edit, _urgency(messages, message))
        if message.to_delete:
            urgency = None if message.to_delete[-1].token else Urgency.OTHER
            return Call(partial(self._delete, message), urgency)
        return None

    def _is_behind(self, messages: MessageSet, message: TrackedMessage, wanted: Screen) -> bool:
        contents, handle = message.contents, message.handle
        if self._now() >= message.rewrite_at:
            return True
        if contents.whole is wanted:
            return False
        if contents.without_asides != wanted.without_asides:
            return True
        if not (handle and handle.token):
            return False
        if not messages.follows(message, self._now()):
            return contents.following  # A last edit, after which it says nothing that ages.
        return self._now() >= contents.written_at + FOLLOW_EVERY and contents.whole != wanted

    async def _edit(
        self, messages: MessageSet, message: TrackedMessage, handle: Handle, screen: Screen
    ) -> None:
        way = ("edit", message.kind, handle.channel, bool(handle.token), handle.is_plain)
        if self._memory.holds(way):
            return message.drop_token() if handle.token else message.discard()
        following = messages.follows(message, self._now())
        try:
            send = partial(self._api.edit, handle)
            after = await self._write(messages, message, screen, send, by_bot=not handle.token)
        except Undelivered as error:
            if message.handle != handle:
                return None  # A tap has brought another message or token since.
            if error.trouble is Trouble.TRANSIENT:
                if (error.hung or error.wait) and message.kind is not Kind.PANEL:
                    message.drop_token()  # The bot's own route may be clear.
                raise
            replaceable = is_about_the_message(error) and error.trouble is not Trouble.NOT_ALLOWED
            if replaceable:
                self._memory.note(way, error)
            if handle.token:
                message.drop_token()
            elif error.trouble is Trouble.MESSAGE_GONE:
                message.clear()
            elif error.trouble is Trouble.MESSAGE_SPENT or replaceable:
                message.discard()
            else:
                raise
        else:
            self._memory.forget(way)
            if message.handle == handle:
                message.handle = after
            message.wrote(handle.message, screen, self._now(), following)
        return None

    async def _post(
        self, messages: MessageSet, message: TrackedMessage, content: Screen | Note
    ) -> None:
        nonce = _nonce(messages, message, content)
        # A board that only moves down the channel is no news worth a notification.
        silent = message.kind is Kind.BOARD and messages.subject.is_open

        async def send(form: Screen | Note, markup: Markup) -> Handle:
            return await self._api.send(message.channel, form, nonce, markup, silent)

        try:
            handle = await self._write(messages, message, content, send, by_bot=True)
        except Undelivered as error:
            if error.trouble is Trouble.TRANSIENT:
                message.resending, message.unsure = True, isinstance(content, Screen)
            elif error.trouble is Trouble.MESSAGE_GONE:
                message.spent_nonces += 1  # What was sent with this one has been deleted.
            elif message.handle and error.trouble is not Trouble.UNREACHABLE:
                # A buried board is better than none, and edits may still carry its picture.
                self._memory.forget((Part.PICTURES, _place(messages, message)))
                message.repost = False
                return
            raise
        message.posted(handle, content, self._now())

    async def _write(
        self,
        messages: MessageSet,
        message: TrackedMessage,
        content: Screen | Note,
        send: _Send,
        by_bot: bool,
    ) -> Handle:
        if isinstance(content, Screen):
            following = messages.follows(message, self._now())
            content = messages.to_send(message, content, following)
        drawn_at = self._now()
        try:
            with message.contents.writing():
                handle = await self._ladder.deliver(content, _place(messages, message), send)
        except Undelivered as error:
            if error.hung and isinstance(content, Screen):
                message.hung_at = self._now()
            raise
        message.behind_since, message.tried_since = drawn_at, None
        self._memory.forget(_key(message))
        self.watchdog.note_progress(None if by_bot else messages.subject.guild)
        return handle

    async def _search(self, messages: MessageSet, message: TrackedMessage) -> None:
        """Takes up a message that was sent unbeknown to us, and finds any that it replaced."""
        try:
            found = await self._api.find(message.channel, messages.control_number)
        except Undelivered as error:
            if error.trouble is Trouble.TRANSIENT:
                raise
            # The bot may have lost the channel, which a token would not show, or only its past.
            found = []
            message.contents.lose_track()
            message.drop_token()
        message.unsure = False
        for handle in found:
            message.adopt(handle)

    async def _delete(self, message: TrackedMessage) -> None:
        handle = message.to_delete.pop()
        message.last_deleted = handle.message
        try:
            await self._api.delete(handle)
        except Undelivered as error:
            if error.trouble is Trouble.TRANSIENT:
                message.to_delete.append(handle)
                raise
            if error.trouble is Trouble.TOKEN_DEAD and handle.token:
                message.to_delete.append(handle.bare)

    async def _open_dm(self, message: TrackedMessage) -> None:
        message.channel = await self._api.open_dm(message.user)
        with suppress(StorageError):
            await self._store.keep_dm_channel(message.user, message.channel)


def _urgency(messages: MessageSet, message: TrackedMessage) -> Urgency:
    return Urgency.RETRY if message.job.failures else messages.urgency(message)


def _place(messages: MessageSet, message: TrackedMessage) -> Place:
    guild = 0 if message.kind is Kind.DM else messages.subject.guild
    return Place(guild or message.user, message.channel)


def _key(message: TrackedMessage) -> Hashable:
    """Returns what a refusal is remembered under. A closed DM is closed for every table."""
    return message.kind, message.user if message.kind is Kind.DM else message.channel


def _is_new_note(message: TrackedMessage, wanted: Screen | Note) -> bool:
    """Says whether a note has to be posted anew, since an edit would notify nobody."""
    shown = message.contents.without_asides
    return (
        isinstance(shown, Note) and isinstance(wanted, Note) and shown.occasion != wanted.occasion
    )


def _nonce(messages: MessageSet, message: TrackedMessage, content: Screen | Note) -> str:
    """Returns a nonce that is the same for every try at one message, also after a restart."""
    replacing = message.handle.message if message.handle else message.previous
    occasion = content.occasion if isinstance(content, Note) else replacing
    parts = (messages.identity, message.kind, message.user, occasion, message.spent_nonces)
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()[:25]
