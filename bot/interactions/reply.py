"""Answers an interaction in time, in a form that Discord takes, and never publicly by accident."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from io import BytesIO
from typing import Any, TypeVar

import discord
from cachetools import TTLCache

from bot.alarms import Alarms
from bot.delivery.api.calls import TOKEN_SECONDS, Handle
from bot.delivery.api.errors import TOO_LATE, Trouble, Undelivered
from bot.delivery.api.payloads import NO_MARKUP, Markup, to_edit, to_modal, to_post
from bot.delivery.api.transport import ATTEMPT_SECONDS, calling_discord
from bot.delivery.ladder import Ladder, Place
from bot.ui.language import _
from bot.ui.screen import Form, Note, Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

STALL_AFTER = 1.8
"""Discord waits three seconds, and some of that is spent on the way here and back."""
_FIRST_WORD_SECONDS = 8
"""Long past Discord's deadline, and the message is not redrawn until the call has ended."""
_FILE_SECONDS = 120
_SLOW_FOR = 600
_TRIES = 4
_NO_WAY_BACK = (Trouble.TOKEN_DEAD, Trouble.ANSWERED)


class SlowPlaces(TTLCache[int, bool]):
    """The servers, and users' DMs, where an answer has lately missed Discord's three seconds."""

    def __init__(self, now: Callable[[], float]) -> None:
        super().__init__(maxsize=10_000, ttl=_SLOW_FOR, timer=now)


class Reply:
    """Answers one interaction. No method raises for Discord: what it refused is None."""

    def __init__(
        self,
        interaction: discord.Interaction,
        alarms: Alarms,
        ladder: Ladder,
        slow_places: SlowPlaces,
    ) -> None:
        self._interaction = interaction
        self._ladder = ladder
        self._now, self._slow = alarms.now, slow_places
        self._place = Place(
            interaction.guild_id or interaction.user.id, interaction.channel_id or 0
        )
        self._expires = alarms.now() + TOKEN_SECONDS
        self._turn = asyncio.Lock()
        self.acknowledged = False
        self._has_placeholder = False
        self._unanswered: Undelivered | None = None
        """Why the last thing that we had to say did not arrive."""
        self._timer = asyncio.get_running_loop().call_later(
            STALL_AFTER, lambda: alarms.spawn(self.acknowledge())
        )

    @property
    def on_private_message(self) -> bool:
        """Says whether the tapped message is one that only this user can see."""
        message = self._interaction.message
        return message is not None and (message.flags.ephemeral or not self._interaction.guild_id)

    def close(self) -> None:
        self._timer.cancel()

    async def explain_if_unanswered(self) -> None:
        """Says in the plainest words that Discord took no form of the answer, if so."""
        if (error := self._unanswered) and error.trouble not in _NO_WAY_BACK:
            words = _(
                "⚠️ Discord would not take my answer ({cause}). `/hand` shows where you stand, and "
                "an admin can find the reason with `/admin check`.",
                cause=error.cause,
            )
            await self.private(words)
            await self.acknowledge()

    async def acknowledge_if_slow(self) -> None:
        """Acknowledges at once where an answer has lately come too late."""
        if self._place.owner in self._slow:
            await self.acknowledge()

    async def acknowledge(self) -> None:
        """Buys time. For a command, whatever is said next can only be private."""

        async def defer() -> None:
            tapped = self._interaction.message is not None
            await self._interaction.response.defer(ephemeral=not tapped, thinking=not tapped)

        async with self._turn:
            if not self.acknowledged:
                self._has_placeholder = self._interaction.message is None
                await self._logged(self._try(defer))

    async def private(
        self, content: str | Screen, file: tuple[str, bytes] | None = None
    ) -> Handle | None:
        return await self._say(content, partial(self._send, file, True))

    async def public(self, screen: Screen) -> Handle | None:
        """Answers in public. It must come first: after a private defer it would be private."""
        return await self._say(screen, partial(self._send, None, False), only_first=True)

    async def share(self, screen: Screen) -> bool:
        """Answers in public, also after a private defer, which it uses up first."""
        if not self.acknowledged and await self.public(screen):
            return True
        if self._has_placeholder:
            await self.private(_("✅ Shared in the channel."))
        if not self.acknowledged or self._has_placeholder:
            return False
        return bool(await self._say(screen, partial(self._send, None, False)))

    async def answer_without_fallback(self, screen: Screen) -> bool:
        """Answers privately with no plainer form to fall back on. Raises `Undelivered`.

        Returns False if the interaction has been acknowledged already.
        """
        async with self._turn:
            return not self.acknowledged and bool(await self._send(None, True, screen, NO_MARKUP))

    async def ask(self, form: Form) -> bool:
        """Opens a form, which can only be the first word. False if it is too late for that."""

        async def open_form() -> int:
            await self._interaction.response.send_modal(to_modal(form))
            return self._interaction.id

        async with self._turn:
            return not self.acknowledged and bool(await self._logged(self._try(open_form)))

    async def update(self, screen: Screen) -> Handle | None:
        """Redraws the message that was tapped."""
        return await self._say(screen, self._update)

    async def replace(self, screen: Screen) -> None:
        """Draws over the plain words that first answered a command, or else answers anew."""
        self._has_placeholder = self.acknowledged
        if await self.private(screen) is None:
            self._has_placeholder = False
            await self.private(screen)

    async def _say(
        self,
        content: str | Screen,
        send: Callable[[Screen | Note, Markup], Awaitable[Handle | None]],
        only_first: bool = False,
    ) -> Handle | None:
        async with self._turn:
            if only_first and self.acknowledged:
                return None
            drawn = Note(content) if isinstance(content, str) else content
            return await self._logged(self._ladder.deliver(drawn, self._place, send))

    async def _send(
        self, file: tuple[str, bytes] | None, private: bool, content: Screen | Note, markup: Markup
    ) -> Handle | None:
        interaction, first, over = self._interaction, not self.acknowledged, self._has_placeholder

        def body(changes: dict[str, Any], files: str) -> dict[str, Any]:
            return changes | {files: [discord.File(BytesIO(file[1]), file[0])]} if file else changes

        async def send() -> int | None:
            if over:
                # A follow-up in the place of “thinking…” is deprecated, and cannot be a layout.
                changes = body(to_edit(content, markup, is_plain=True), "attachments")
                return (await interaction.edit_original_response(**changes)).id
            fields = body(to_post(content, markup), "files")
            if first:
                answer = await interaction.response.send_message(ephemeral=private, **fields)
                return answer.message_id
            sent: discord.Message = await interaction.followup.send(
                wait=True, ephemeral=private, **fields
            )
            return sent.id

        message = await self._try(send, private, _FILE_SECONDS if file else ATTEMPT_SECONDS)
        self._has_placeholder = False
        return self._handle(message, not (first or over), isinstance(content, Note))

    async def _update(self, content: Screen | Note, markup: Markup) -> Handle | None:
        interaction, first = self._interaction, not self.acknowledged
        assert interaction.message is not None
        tapped = interaction.message.id

        async def edit() -> int | None:
            if first:
                await interaction.response.edit_message(**to_edit(content, markup))
            else:
                await interaction.edit_original_response(**to_edit(content, markup))
            return tapped

        return self._handle(tapped, False, False) if await self._try(edit) == tapped else None

    def _handle(self, message: int | None, followup: bool, is_plain: bool) -> Handle | None:
        channel, token = self._interaction.channel_id, self._interaction.token
        if channel and message:
            return Handle(channel, message, token, self._expires, followup, is_plain)
        return None

    async def _logged(self, saying: Awaitable[T]) -> T | None:
        try:
            said, self._unanswered = await saying, None
        except Undelivered as error:
            log.warning("An answer to an interaction was not delivered: %s", error)
            said, self._unanswered = None, error
        return said

    async def _try(
        self,
        call: Callable[[], Awaitable[int | None]],
        private: bool = False,
        seconds: float = ATTEMPT_SECONDS,
    ) -> int | None:
        """Makes a call that gives a message's id, again after a reset, unlike discord.py."""
        first, self.acknowledged = not self.acknowledged, True
        self._timer.cancel()
        give_up_at = asyncio.get_running_loop().time() + _FIRST_WORD_SECONDS if first else None
        tries_left, began = _TRIES, self._now()
        while True:
            tries_left -= 1
            try:
                # Unlike the bot's own requests, a token's are safe to cancel at any point.
                async with calling_discord(seconds), asyncio.timeout_at(give_up_at):
                    message = await call()
            except Undelivered as error:
                if first and (error.hung or error.code == TOO_LATE):
                    self._slow[self._place.owner] = True
                if error.trouble is Trouble.ANSWERED and tries_left:
                    # An earlier try got through, and only word of it was lost.
                    call, first = partial(self._original, private), False
                elif not (error.cut_off and tries_left):
                    # A first word that was refused has not used the interaction up.
                    if first and error.trouble not in (Trouble.TRANSIENT, *_NO_WAY_BACK):
                        self.acknowledged = self._has_placeholder = False
                    raise
            else:
                if self._place.owner in self._slow and self._now() - began > STALL_AFTER:
                    self._slow[self._place.owner] = True  # It would have been missed again.
                return message

    async def _original(self, private: bool) -> int | None:
        """Returns the first answer, unless it is public and a hand might be drawn on it."""
        message = await self._interaction.original_response()
        return message.id if message.flags.ephemeral or not private else None
