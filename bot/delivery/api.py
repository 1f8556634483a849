"""Every call that the publisher makes to Discord, and what each way of failing means.

This goes below discord.py's models, which cannot edit through a token that was kept from an
earlier interaction. Nothing here is ever cancelled or timed out: cancelling a request during a
global rate limit blocks every later one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import aiohttp
import discord
from discord.http import MultipartParameters, handle_message_parameters
from discord.webhook.async_ import async_context

from bot.delivery.payloads import lay_out
from bot.ui.controls import Control
from bot.ui.screen import Note, Screen

TOKEN_SECONDS = 14 * 60 + 30
"""Discord allows 15 minutes; the rest is for the last edit to get there."""
_LOOK_BACK = 50


class Trouble(Enum):
    PASSING = auto()
    MESSAGE_GONE = auto()
    MESSAGE_SPENT = auto()
    """It is there, but can no longer be edited."""
    TOKEN_DEAD = auto()
    DM_CLOSED = auto()
    UNREACHABLE = auto()
    NOT_ALLOWED = auto()
    REJECTED = auto()
    ANSWERED = auto()


_MEANINGS = {
    10008: Trouble.MESSAGE_GONE,
    **dict.fromkeys((30046, 50083), Trouble.MESSAGE_SPENT),
    **dict.fromkeys((10015, 10062, 50027), Trouble.TOKEN_DEAD),
    **dict.fromkeys((10007, 10013, 50007, 50278), Trouble.DM_CLOSED),
    **dict.fromkeys((10003, 10004, 50001, 160005), Trouble.UNREACHABLE),
    50013: Trouble.NOT_ALLOWED,
    **dict.fromkeys((50035, 200000), Trouble.REJECTED),
    40060: Trouble.ANSWERED,
}


class Undelivered(Exception):
    """The message names only the failure: Discord's own words can quote what was sent."""

    def __init__(self, trouble: Trouble, cause: str, cut_off: bool = False) -> None:
        super().__init__(f"{trouble.name.lower()} ({cause})")
        self.trouble = trouble
        self.cut_off = cut_off
        """The connection broke, which discord.py does not try again as it does a 5xx."""


@dataclass(frozen=True, slots=True)
class Handle:
    """A message, and the token of an interaction that can edit it."""

    channel: int
    message: int
    token: str | None = None
    token_expires: float = 0
    followup: bool = False

    @property
    def bare(self) -> "Handle":
        """For the bot's own rights."""
        return Handle(self.channel, self.message)

    def at(self, now: float) -> "Handle":
        """Without its token once that has expired."""
        return self.bare if self.token and now >= self.token_expires else self


@contextmanager
def delivering() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        trouble = _MEANINGS.get(error.code, Trouble.PASSING)
        raise Undelivered(trouble, f"HTTP {error.status}, code {error.code}") from None
    except (discord.RateLimited, aiohttp.ClientError, OSError) as error:
        cut_off = not isinstance(error, (discord.RateLimited, TimeoutError))
        raise Undelivered(Trouble.PASSING, type(error).__name__, cut_off) from None


class DiscordApi:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def send(self, channel: int, content: Screen | Note, nonce: str) -> Handle:
        """Sending again with the same nonce gives back the first message."""
        with delivering(), _parameters(content, nonce=nonce) as params:
            message = await self._client.http.send_message(channel, params=params)
        return Handle(channel, int(message["id"]))

    async def edit(self, handle: Handle, screen: Screen) -> None:
        with delivering(), _parameters(screen) as params:
            if handle.token is None:
                await self._client.http.edit_message(handle.channel, handle.message, params=params)
                return
            adapter = async_context.get()
            edit = (
                adapter.edit_webhook_message
                if handle.followup
                else adapter.edit_original_interaction_response
            )
            await edit(**self._through(handle), **params._asdict())

    async def delete(self, handle: Handle) -> None:
        with delivering():
            if handle.token is None:
                await self._client.http.delete_message(handle.channel, handle.message)
                return
            adapter = async_context.get()
            delete = (
                adapter.delete_webhook_message
                if handle.followup
                else adapter.delete_original_interaction_response
            )
            await delete(**self._through(handle))

    async def open_dm(self, user: int) -> int:
        with delivering():
            return int((await self._client.http.start_private_message(user))["id"])

    async def find(self, channel: int, table: int) -> list[Handle]:
        """Our recent messages that have this table's controls, oldest first."""
        with delivering():
            messages = await self._client.http.logs_from(channel, _LOOK_BACK)
        me = self._client.user and self._client.user.id
        found = (
            int(message["id"])
            for message in messages
            if int(message["author"]["id"]) == me and table in _tables_named(message)
        )
        return [Handle(channel, message) for message in sorted(found)]

    def in_outage(self, guild: int) -> bool:
        known = self._client.get_guild(guild)
        return known is not None and known.unavailable

    def _through(self, handle: Handle) -> dict[str, Any]:
        session = self._client.http._HTTPClient__session  # type: ignore[attr-defined]
        target = {"token": handle.token, "session": session}
        if handle.followup:
            return target | {
                "webhook_id": self._client.application_id,
                "message_id": handle.message,
            }
        return target | {"application_id": self._client.application_id}


def _parameters(content: Screen | Note, nonce: str | None = None) -> MultipartParameters:
    mentions = discord.AllowedMentions.none()
    if isinstance(content, Note):
        mentions.users = [discord.Object(content.ping)] if content.ping else False
        return handle_message_parameters(content.text, allowed_mentions=mentions, nonce=nonce)
    view, files = lay_out(content)
    return handle_message_parameters(
        view=view, attachments=files, allowed_mentions=mentions, nonce=nonce
    )


def _tables_named(component: Any) -> Iterator[int]:
    if control := Control.parse(component.get("custom_id", "")):
        yield control.table
    for child in component.get("components", ()):
        yield from _tables_named(child)
