"""Brings one message up to date, a call at a time, and knows what to do when Discord says no."""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import astuple
from functools import partial
from typing import NamedTuple

from bot.delivery.api import DiscordApi, Handle, Trouble, Undelivered
from bot.delivery.rate_limit import RateLimit, Urgency
from bot.delivery.redraw_queue import RedrawQueue
from bot.delivery.table_messages import Kind, TableMessages, TrackedMessage
from bot.engine.chance import commitment
from bot.storage.errors import StorageError
from bot.storage.messages import MessageStore, Posted
from bot.tables.time import Alarms
from bot.ui.screen import Note, Screen

_STORE_TOKEN_EVERY = 5 * 60


class Errand(NamedTuple):
    """One call to Discord."""

    run: Callable[[], Awaitable[None]]
    urgency: Urgency | None
    """None through an interaction's token, which the global limit does not count."""


class MessageSync:
    def __init__(
        self,
        wire: DiscordApi,
        rate_limit: RateLimit,
        turnstile: RedrawQueue,
        store: MessageStore,
        alarms: Alarms,
    ) -> None:
        self._wire, self._rate_limit, self._turnstile = wire, rate_limit, turnstile
        self._store, self._alarms = store, alarms

    async def advance(self, show: TableMessages, surface: TrackedMessage) -> None:
        """Make the next call, and set `surface.dirty` if more may be due. Raises `Undelivered`."""
        if surface.kind is Kind.DM and not surface.channel:
            surface.channel = await self._store.dm_channel(surface.user) or 0
        errand = self._plan(show, surface)
        if errand and errand.urgency is not None:
            if not await self._rate_limit.admit(errand.urgency, surface):
                surface.dirty = True
                return
            with self._rate_limit.spending():
                # The wait may have been long: do what is due now.
                if not surface.dead and (errand := self._plan(show, surface)):
                    await errand.run()
        elif errand:
            await errand.run()
        await self.record(show, surface)

    def hurry(self, show: TableMessages, surface: TrackedMessage) -> None:
        """End a wait for the global limit if there is now a quicker way."""
        if (waiting_as := self._rate_limit.waiting_as(surface)) is None:
            return
        if (surface.handle and surface.handle.token) or show.urgency(surface) < waiting_as:
            self._rate_limit.recall(surface)

    async def record(self, show: TableMessages, surface: TrackedMessage) -> None:
        """Note where a message is. Only a channel panel's token is kept: nothing else needs one."""
        handle, recorded = surface.handle or Handle(0, 0), surface.recorded or Handle(0, 0)
        handle = handle if surface.kind is Kind.PANEL else handle.bare
        renewed = handle.token_expires > recorded.token_expires + _STORE_TOKEN_EVERY
        if renewed or handle.message != recorded.message:
            surface.recorded = handle
            try:
                posted = Posted(show.table.id, surface.kind, surface.user, *astuple(handle))
                await self._store.keep(posted)
            except StorageError:
                # A restart would search for the message instead, so play need not stop.
                surface.recorded = recorded

    def _plan(self, show: TableMessages, surface: TrackedMessage) -> Errand | None:
        now = self._alarms.now()
        handle = surface.handle = surface.handle and _usable(surface.kind, surface.handle, now)
        wanted = show.wanted(surface, now)
        if handle and (wanted is None or _is_new_ping(surface, wanted)):
            surface.scrap()
            handle = None
        edit = None
        if handle and isinstance(wanted, Screen) and surface.drawn != wanted.essence:
            edit = partial(self._edit, show, surface, handle, wanted)
            if handle.token:
                return Errand(edit, None)

        post = wanted is not None and (surface.repost or not handle)
        search = surface.unsure and (surface.kind is Kind.BOARD or post)
        if (post or search) and not surface.channel:
            return Errand(partial(self._open_dm, surface), show.urgency(surface))
        if search:
            return Errand(partial(self._search, show, surface), show.urgency(surface))
        if post and wanted:
            return Errand(partial(self._post, show, surface, wanted), show.urgency(surface))
        if edit:
            return Errand(edit, show.urgency(surface))
        surface.litter = [one for old in surface.litter if (one := _usable(surface.kind, old, now))]
        if surface.litter:
            urgency = None if surface.litter[-1].token else Urgency.OTHER
            return Errand(partial(self._clear, surface), urgency)
        return None

    async def _edit(
        self, show: TableMessages, surface: TrackedMessage, handle: Handle, screen: Screen
    ) -> None:
        try:
            with surface.writing():
                await self._wire.edit(
                    handle, show.to_send(surface, screen, self._turnstile.crowded)
                )
        except Undelivered as error:
            surface.dirty = True
            if surface.handle != handle:
                return  # A tap has brought another message or token since.
            if handle.token and error.trouble not in (Trouble.PASSING, Trouble.REJECTED):
                surface.handle = handle.bare  # What a token cannot do, the bot's own rights may.
            elif error.trouble is Trouble.MESSAGE_GONE:
                surface.vacate()
            elif error.trouble is Trouble.MESSAGE_SPENT:
                surface.scrap()
            elif not _make_plainer(show, surface, error.trouble):
                raise
        else:
            surface.wrote(handle.message, screen)
            surface.dirty |= bool(surface.litter) or surface.repost
            surface.dirty |= surface.unsure and surface.kind is Kind.BOARD

    async def _post(
        self, show: TableMessages, surface: TrackedMessage, content: Screen | Note
    ) -> None:
        surface.dirty = True
        try:
            with surface.writing():
                nonce = _nonce(show, surface, content)
                handle = await self._wire.send(surface.channel, content, nonce)
        except Undelivered as error:
            if error.trouble is Trouble.PASSING:
                surface.resending, surface.unsure = True, isinstance(content, Screen)
            elif error.trouble is Trouble.MESSAGE_GONE:
                surface.spent_nonces += 1  # What was sent with this one has been deleted.
            elif surface.handle and error.trouble is not Trouble.UNREACHABLE:
                surface.repost = False  # A buried board is better than none.
                return
            if not _make_plainer(show, surface, error.trouble):
                raise
        else:
            if not show.adopt(surface, handle):
                surface.spent_nonces += 1
            # A repeated send gives back the first message, which may show something older.
            if not surface.resending or isinstance(content, Note):
                surface.wrote(handle.message, content)
            surface.resending = surface.unsure = False

    async def _search(self, show: TableMessages, surface: TrackedMessage) -> None:
        """Take up a message that was sent unbeknown to us, and find any that it replaced."""
        surface.dirty = True
        try:
            found = await self._wire.find(surface.channel, show.table.id)
        except Undelivered as error:
            if error.trouble is Trouble.PASSING:
                raise
            # The bot may have lost the channel, which a token would not show, or only its past.
            found, surface.drawn = [], None
            surface.handle = surface.handle and surface.handle.bare
        surface.unsure = False
        for handle in found:
            show.adopt(surface, handle)

    async def _clear(self, surface: TrackedMessage) -> None:
        surface.dirty, handle = True, surface.litter.pop()
        surface.cleared = handle.message
        try:
            await self._wire.delete(handle)
        except Undelivered as error:
            if error.trouble is Trouble.PASSING:
                surface.litter.append(handle)
                raise
            if error.trouble is Trouble.TOKEN_DEAD and handle.token:
                surface.litter.append(handle.bare)

    async def _open_dm(self, surface: TrackedMessage) -> None:
        surface.dirty = True
        surface.channel = await self._wire.open_dm(surface.user)
        with suppress(StorageError):
            await self._store.keep_dm_channel(surface.user, surface.channel)

    async def drop_dm(self, surface: TrackedMessage) -> None:
        """The DM channel is no good: have it opened anew."""
        surface.vacate()
        surface.channel = 0
        with suppress(StorageError):
            await self._store.drop_dm_channel(surface.user)


def _usable(kind: Kind, handle: Handle, now: float) -> Handle | None:
    """Nothing but a live token reaches a panel."""
    handle = handle.at(now)
    return handle if handle.token or kind is not Kind.PANEL else None


def _make_plainer(show: TableMessages, surface: TrackedMessage, trouble: Trouble) -> bool:
    """Leave out of the board what Discord may have objected to. False if nothing is left to try."""
    if surface.kind is not Kind.BOARD:
        return False
    if trouble is Trouble.REJECTED and not show.anonymous:
        show.anonymous = True
    elif trouble in (Trouble.REJECTED, Trouble.NOT_ALLOWED) and not show.no_pictures:
        show.no_pictures = True
    else:
        return False
    return True


def _is_new_ping(surface: TrackedMessage, wanted: Screen | Note) -> bool:
    """An edit would notify nobody."""
    return surface.kind is Kind.PING and surface.drawn not in (None, wanted)


def _nonce(show: TableMessages, surface: TrackedMessage, content: Screen | Note) -> str:
    """The same for every try at one message, also after a restart."""
    replacing = surface.handle.message if surface.handle else surface.previous
    occasion = content.occasion if isinstance(content, Note) else replacing
    parts = (
        commitment(show.table.seed),
        surface.kind,
        surface.user,
        occasion,
        surface.spent_nonces,
    )
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()[:25]
