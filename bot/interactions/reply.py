"""Answering one interaction: in time, and never in public by accident."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from io import BytesIO
from typing import Any

import discord

from bot.alarms import Alarms
from bot.delivery.api import TOKEN_SECONDS, Handle, Trouble, Undelivered, delivering
from bot.delivery.payloads import lay_out
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

STALL_AFTER = 1.8
"""Discord waits three seconds, and some of that is spent on the way here and back."""
_FIRST_WORD_SECONDS = 8
"""Long past Discord's deadline, and the message is not redrawn until the call has ended."""
_TRIES = 4


class Reply:
    """No method raises for Discord's sake: what was not delivered comes back as None."""

    def __init__(self, interaction: discord.Interaction, alarms: Alarms) -> None:
        self._interaction = interaction
        self._expires = alarms.now() + TOKEN_SECONDS
        self._turn = asyncio.Lock()
        self._acknowledged = False
        self._timer = asyncio.get_running_loop().call_later(
            STALL_AFTER, lambda: alarms.spawn(self.acknowledge())
        )

    @property
    def acknowledged(self) -> bool:
        return self._acknowledged

    @property
    def on_private_message(self) -> bool:
        """The tapped message is one that only this user can see."""
        message = self._interaction.message
        return message is not None and (message.flags.ephemeral or not self._interaction.guild_id)

    def close(self) -> None:
        self._timer.cancel()

    async def acknowledge(self) -> None:
        """Buy time. For a command, whatever is said next can only be private."""
        async with self._turn:
            if self._first_word():
                tapped = self._interaction.message is not None
                await self._try(partial(self._defer, tapped), first=True)

    async def private(
        self, content: str | Screen, file: tuple[str, bytes] | None = None
    ) -> Handle | None:
        return await self._send(content, file, ephemeral=True)

    async def public(self, screen: Screen) -> Handle | None:
        """Only as the first word: after a private defer it would not be public."""
        return None if self._acknowledged else await self._send(screen, None, ephemeral=False)

    async def update(self, screen: Screen) -> Handle | None:
        """Redraw the message that was tapped."""
        interaction = self._interaction
        assert interaction.message is not None
        tapped = interaction.message.id

        def body() -> dict[str, Any]:
            view, files = lay_out(screen)
            return {"view": view, "attachments": files}

        async def edit(first: bool) -> int | None:
            if first:
                await interaction.response.edit_message(**body())
            else:
                await interaction.edit_original_response(**body())
            return tapped

        async with self._turn:
            first = self._first_word()
            message = await self._try(partial(edit, first), first)
        return self._handle(tapped, followup=False) if message == tapped else None

    async def _send(
        self, content: str | Screen, file: tuple[str, bytes] | None, ephemeral: bool
    ) -> Handle | None:
        interaction = self._interaction

        def body() -> dict[str, Any]:
            if isinstance(content, Screen):
                view, files = lay_out(content)
                return {"view": view, "files": files, "ephemeral": ephemeral}
            files = [discord.File(BytesIO(file[1]), file[0])] if file else []
            return {"content": content, "files": files, "ephemeral": ephemeral}

        async def send(first: bool) -> int | None:
            if first:
                return (await interaction.response.send_message(**body())).message_id
            return (await interaction.followup.send(wait=True, **body())).id

        async with self._turn:
            first = self._first_word()
            message = await self._try(partial(send, first), first, private=ephemeral)
        return self._handle(message, followup=not first)

    async def _defer(self, tapped: bool) -> None:
        await self._interaction.response.defer(ephemeral=not tapped, thinking=not tapped)

    def _first_word(self) -> bool:
        self._timer.cancel()
        first, self._acknowledged = not self._acknowledged, True
        return first

    def _handle(self, message: int | None, followup: bool) -> Handle | None:
        channel, token = self._interaction.channel_id, self._interaction.token
        return (
            Handle(channel, message, token, self._expires, followup)
            if channel and message
            else None
        )

    async def _try(
        self, call: Callable[[], Awaitable[int | None]], first: bool, private: bool = False
    ) -> int | None:
        """Make a call that gives a message's id. discord.py would give up at the first reset."""
        give_up_at = asyncio.get_running_loop().time() + _FIRST_WORD_SECONDS if first else None
        for tries_left in reversed(range(_TRIES)):
            try:
                with delivering():
                    # Unlike the bot's own requests, a token's are safe to cancel.
                    async with asyncio.timeout_at(give_up_at):
                        return await call()
            except Undelivered as error:
                if error.trouble is Trouble.ANSWERED and tries_left:
                    # An earlier try got through, and only word of it was lost.
                    call = partial(self._original, private)
                elif not (error.cut_off and tries_left):
                    log.warning("An answer to an interaction was not delivered: %s", error)
                    break
        return None

    async def _original(self, private: bool) -> int | None:
        """The first answer, unless it is public and a hand might be drawn on it."""
        message = await self._interaction.original_response()
        return message.id if message.flags.ephemeral or not private else None
