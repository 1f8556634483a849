"""Brings one message up to date, and knows what to do when Discord will not have it."""

import hashlib
from contextlib import suppress
from dataclasses import astuple

from bot.engine.chance import commitment
from bot.storage.errors import StorageError
from bot.storage.messages import MessageStore, Posted
from bot.tables.time import Alarms
from bot.ui.pacer import Pacer, Urgency
from bot.ui.screen import Note, Screen
from bot.ui.show import Kind, Show, Surface
from bot.ui.wire import Handle, Trouble, Undelivered, Wire

_STORE_TOKEN_EVERY = 5 * 60


class Courier:
    def __init__(self, wire: Wire, pacer: Pacer, store: MessageStore, alarms: Alarms) -> None:
        self._wire, self._pacer, self._store, self._alarms = wire, pacer, store, alarms

    async def update(self, show: Show, surface: Surface) -> None:
        """Raises `Undelivered`. Sets `surface.dirty` if there is more to do."""
        wanted = show.wanted(surface, self._alarms.now())
        handle = surface.handle = self._usable(surface)
        if handle and (wanted is None or surface.repost or _is_new_ping(surface, wanted)):
            await self._take_down(show, surface, handle)
        elif wanted is None or (handle and (isinstance(wanted, Note) or _shows(surface, wanted))):
            return
        elif handle:
            await self._edit(show, surface, handle, wanted)
        elif surface.kind is not Kind.PANEL:
            await self._post(show, surface)

    def recover(self, show: Show, surface: Surface, trouble: Trouble) -> bool:
        """Change tack after a failure. False if there is nothing else to try."""
        handle, is_board = surface.handle, surface.kind is Kind.BOARD
        if handle and handle.token and trouble not in (Trouble.PASSING, Trouble.REJECTED):
            # What a token cannot do, the bot's own rights may.
            surface.handle = Handle(handle.channel, handle.message)
        elif handle and trouble is Trouble.MESSAGE_GONE:
            vacate(surface)
        elif handle and trouble is Trouble.MESSAGE_SPENT:
            surface.repost = True
        elif is_board and trouble is Trouble.REJECTED and not show.anonymous:
            show.anonymous = True
        elif (
            is_board and trouble in (Trouble.REJECTED, Trouble.NOT_ALLOWED) and not show.no_pictures
        ):
            show.no_pictures = True
        else:
            return False
        return True

    async def discard(self, handle: Handle) -> None:
        """Delete a message that has been replaced, if Discord lets us."""
        if handle.token is None or self._alarms.now() >= handle.token_expires:
            handle = Handle(handle.channel, handle.message)
            await self._pacer.admit(Urgency.OTHER)
        with suppress(Undelivered):
            await self._wire.delete(handle)

    async def record(self, show: Show, surface: Surface, moved: bool = True) -> None:
        """Note where a message is. Only a channel panel's token is kept: nothing else needs one."""
        handle = surface.handle or Handle(0, 0)
        if surface.kind is not Kind.PANEL:
            handle = Handle(handle.channel, handle.message)
        if moved or handle.token_expires > surface.stored_expiry + _STORE_TOKEN_EVERY:
            surface.stored_expiry = handle.token_expires
            # Without the note a restart looks for the message instead, so play need not stop.
            with suppress(StorageError):
                posted = Posted(show.table.id, surface.kind, surface.user, *astuple(handle))
                await self._store.keep(posted)

    def _usable(self, surface: Surface) -> Handle | None:
        handle = surface.handle
        if handle is None or (handle.token and self._alarms.now() < handle.token_expires):
            return handle
        return None if surface.kind is Kind.PANEL else Handle(handle.channel, handle.message)

    async def _edit(
        self, show: Show, surface: Surface, handle: Handle, wanted: Screen | Note
    ) -> None:
        if handle.token is None:
            await self._pacer.admit(show.urgency(surface))
            # The wait may have been long: draw what is true now, unless a tap already has.
            latest = show.wanted(surface, self._alarms.now())
            if surface.handle != handle or latest is None:
                surface.dirty = True
                return
            wanted = latest
        assert isinstance(wanted, Screen)
        surface.drawn = None
        surface.writes += 1
        writes = surface.writes
        try:
            await self._wire.edit(handle, wanted)
        except Undelivered:
            if surface.handle == handle:
                raise
            surface.dirty = True  # The failure concerns a message that has been replaced.
            return
        finally:
            alone = surface.writes == writes
            surface.writes += 1
        surface.drawn = wanted.essence if alone else None
        surface.dirty |= not alone

    async def _post(self, show: Show, surface: Surface) -> None:
        table = show.table
        channel = await self._dm_channel(surface.user) if surface.kind is Kind.DM else table.channel
        unsure, handle, drawn = surface.unsure, None, None
        if unsure and surface.kind in (Kind.BOARD, Kind.DM):
            await self._pacer.admit(show.urgency(surface))
            with suppress(Undelivered):
                handle = await self._wire.find(channel, table.id, after=surface.previous)
        if handle is None:
            await self._pacer.admit(show.urgency(surface))
            wanted = show.wanted(surface, self._alarms.now())
            if wanted is None or surface.handle:
                return None
            surface.unsure = True
            try:
                handle = await self._wire.send(channel, wanted, _nonce(show, surface, wanted))
            except Undelivered as error:
                surface.unsure = unsure or error.trouble is Trouble.PASSING
                if surface.kind is Kind.DM and error.trouble is Trouble.UNREACHABLE:
                    await self._store.drop_dm_channel(surface.user)
                raise
            # A repeated send gives back the first message, which may show something older.
            drawn = wanted if isinstance(wanted, Note) else (None if unsure else wanted.essence)
        if surface.handle and surface.handle.message != handle.message:
            return await self.discard(handle)
        surface.handle, surface.drawn, surface.unsure = handle, drawn, False
        surface.repost, surface.dirty = False, True
        if surface.kind is Kind.BOARD:
            show.chatter = 0
        return await self.record(show, surface)

    async def _take_down(self, show: Show, surface: Surface, handle: Handle) -> None:
        if surface.kind is Kind.PING:
            await self._pacer.admit(Urgency.OTHER)
            await self._wire.delete(handle)
            vacate(surface)
            return await self.record(show, surface)
        # The new message goes up first, so that there is never none.
        vacate(surface)
        try:
            await self.update(show, surface)
        except Undelivered:
            if surface.handle is None:
                surface.handle, surface.repost = handle, True
            raise
        await self.discard(handle)
        return await self.record(show, surface)

    async def _dm_channel(self, user: int) -> int:
        if (channel := await self._store.dm_channel(user)) is None:
            await self._pacer.admit(Urgency.OTHER)
            channel = await self._wire.open_dm(user)
            with suppress(StorageError):
                await self._store.keep_dm_channel(user, channel)
        return channel


def vacate(surface: Surface) -> None:
    """The surface's message is no more."""
    surface.previous = surface.handle.message if surface.handle else surface.previous
    surface.handle, surface.drawn, surface.repost, surface.dirty = None, None, False, True


def _shows(surface: Surface, wanted: Screen) -> bool:
    return surface.drawn == wanted.essence


def _is_new_ping(surface: Surface, wanted: Screen | Note) -> bool:
    """An edit would notify nobody."""
    return surface.kind is Kind.PING and surface.drawn not in (None, wanted)


def _nonce(show: Show, surface: Surface, content: Screen | Note) -> str:
    occasion = content.occasion if isinstance(content, Note) else surface.previous
    name = f"{commitment(show.table.seed)} {surface.kind} {surface.user} {occasion}"
    return hashlib.sha256(name.encode()).hexdigest()[:25]
