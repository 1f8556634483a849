"""Answering one interaction: in time, and never in public by accident."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any, TypeVar

import discord

from bot.ui.alarms import Alarms
from bot.ui.layout import lay_out
from bot.ui.screen import Screen
from bot.ui.wire import TOKEN_SECONDS, Handle, Trouble, Undelivered, delivering

log = logging.getLogger(__name__)

T = TypeVar("T")

STALL_AFTER = 1.8
"""Discord waits three seconds, and some of that is spent on the way here and back."""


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
                defer = self._interaction.response.defer
                await self._try(lambda: defer(ephemeral=not tapped, thinking=not tapped))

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

        def body() -> dict[str, Any]:
            view, files = lay_out(screen)
            return {"view": view, "attachments": files}

        async with self._turn:
            edit: Callable[..., Awaitable[object]] = (
                interaction.response.edit_message
                if self._first_word()
                else interaction.edit_original_response
            )
            if await self._try(lambda: edit(**body())) is None:
                return None
        return self._handle(interaction.message.id, followup=False)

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

        async with self._turn:
            if self._first_word():
                answer = await self._try(lambda: interaction.response.send_message(**body()))
                return self._handle(answer.message_id, followup=False) if answer else None
            message = await self._try(lambda: interaction.followup.send(wait=True, **body()))
            return self._handle(message.id, followup=True) if message else None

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

    async def _try(self, call: Callable[[], Awaitable[T]]) -> T | None:
        """discord.py gives up at once on a reset connection, so that gets a second try."""
        for last in (False, True):
            try:
                with delivering():
                    return await call()
            except Undelivered as error:
                if last or error.trouble is not Trouble.PASSING:
                    log.warning("An answer to an interaction was not delivered: %s", error)
                    break
        return None
