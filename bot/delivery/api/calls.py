"""Makes the calls that keep messages and threads. Each raises `Undelivered`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import discord

from bot.delivery.api.errors import Trouble, Undelivered, slowed_down
from bot.delivery.api.internals import FirstAnswer
from bot.delivery.api.payloads import NO_MARKUP, Markup, to_edit, to_post
from bot.delivery.api.rate_limit import RateLimit, Urgency
from bot.delivery.api.transport import LONG_WAIT, calling_discord
from bot.ui.controls import Control
from bot.ui.screen import Button, Buttons, Note, Screen

TOKEN_SECONDS = 14 * 60 + 30
"""Discord allows 15 minutes; the rest is for the last edit to get there."""
_LOOK_BACK = 50
_THREAD_NAME = 100


@dataclass(frozen=True, slots=True)
class Handle:
    """Names a message, with the token of any interaction that can edit it."""

    channel: int
    message: int
    token: str | None = None
    token_expires: float = 0
    followup: bool = False
    is_plain: bool = False
    """It is known to be no layout."""

    @property
    def bare(self) -> "Handle":
        """Returns the handle without a token, so that the bot's own rights are used."""
        return Handle(self.channel, self.message, is_plain=self.is_plain)


class DiscordApi:
    def __init__(self, client: discord.Client, rate_limit: RateLimit) -> None:
        self._client, self._rate_limit = client, rate_limit

    async def send(
        self,
        channel: int,
        content: Screen | Note,
        nonce: str,
        markup: Markup = NO_MARKUP,
        silent: bool = False,
    ) -> Handle:
        """Posts a message. Sending again with the same nonce gives back the first message."""
        async with calling_discord():
            place = self._client.get_partial_messageable(channel)
            message = await place.send(nonce=nonce, silent=silent, **to_post(content, markup))
        return Handle(channel, message.id, is_plain=not message.flags.components_v2)

    async def edit(
        self, handle: Handle, screen: Screen | Note, markup: Markup = NO_MARKUP
    ) -> Handle:
        changes = to_edit(screen, markup, handle.is_plain)
        async with calling_discord():
            if handle.token is None:
                await self._message(handle).edit(**changes)
            else:
                await self._webhook(handle.token).edit_message(_target(handle), **changes)
        return replace(handle, is_plain=False) if handle.is_plain and "view" in changes else handle

    async def delete(self, handle: Handle) -> None:
        async with calling_discord():
            if handle.token is None:
                await self._message(handle).delete()
            else:
                await self._webhook(handle.token).delete_message(_target(handle))

    async def open_dm(self, user: int) -> int:
        async with calling_discord():
            return (await self._client.create_dm(discord.Object(user))).id

    async def open_thread(self, channel: int, name: str) -> int:
        """Makes a public thread. An hour's silence archives it, and a new message reopens it."""
        parent = self._client.get_channel(channel)
        if not isinstance(parent, discord.TextChannel):
            raise Undelivered(Trouble.UNREACHABLE, "no text channel")
        if (wait := self._rate_limit.paused_for) > LONG_WAIT:
            raise slowed_down(wait)
        await self._rate_limit.wait_turn(Urgency.ON_TURN)  # A whole table is waiting for it.
        async with calling_discord():
            thread = await parent.create_thread(
                name=name[:_THREAD_NAME],
                type=discord.ChannelType.public_thread,
                auto_archive_duration=60,
            )
        return thread.id

    async def archive_thread(self, thread: int) -> None:
        """Takes a thread that the bot made off its channel's list."""
        async with calling_discord():
            found = self._client.get_channel(thread) or await self._client.fetch_channel(thread)
            if isinstance(found, discord.Thread):
                await found.edit(archived=True)

    async def find(self, channel: int, table: int) -> list[Handle]:
        """Lists our recent messages that have this table's controls, oldest first."""
        found = []
        for message in await self._ours_lately(channel):
            controls = map(Control.parse, _controls_in(message.components))
            if any(control and control.table == table for control in controls):
                found.append(message.id)
        return [Handle(channel, message) for message in sorted(found)]

    async def has_posted(self, channel: int, content: Screen | Note) -> bool:
        """Says whether a recent message of ours has a note's words, or a screen's first button."""
        rows = (one for one in getattr(content, "blocks", ()) if isinstance(one, Buttons))
        mark = next((one.id for row in rows for one in row.items if isinstance(one, Button)), None)
        words = content.text if isinstance(content, Note) else None
        return any(
            message.content == words or mark in set(_controls_in(message.components))
            for message in await self._ours_lately(channel)
        )

    async def _ours_lately(self, channel: int) -> list[discord.Message]:
        async with calling_discord():
            history = self._client.get_partial_messageable(channel).history(limit=_LOOK_BACK)
            return [message async for message in history if message.author == self._client.user]

    def in_outage(self, guild: int) -> bool:
        known = self._client.get_guild(guild)
        return known is not None and known.unavailable

    def _message(self, handle: Handle) -> discord.PartialMessage:
        place = self._client.get_partial_messageable(handle.channel)
        return place.get_partial_message(handle.message)

    def _webhook(self, token: str) -> discord.Webhook:
        return discord.Webhook.partial(self._client.application_id or 0, token, client=self._client)


def _target(handle: Handle) -> int:
    return handle.message if handle.followup else FirstAnswer(handle.message)


def _controls_in(components: Iterable[object]) -> Iterator[str]:
    for component in components:
        if control := getattr(component, "custom_id", None):
            yield control
        yield from _controls_in(getattr(component, "children", ()))
