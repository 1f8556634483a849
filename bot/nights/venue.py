"""Gives a night what it needs of Discord beside messages: a server that is there, and threads."""

import logging
from contextlib import suppress

import discord

from bot.delivery.api.errors import Undelivered
from bot.interactions.services import Services
from bot.nights.night import Night
from bot.ui.language import _, speaking

log = logging.getLogger(__name__)

_LAST_EDITS_SECONDS = 30
"""Nothing in an archived thread can be edited, so its board gets this long to catch up."""
_FOR_THREADS = discord.Permissions(create_public_threads=True, send_messages_in_threads=True)


class Venue:
    def __init__(self, services: Services) -> None:
        self._client, self._api, self._alarms = services.client, services.api, services.alarms
        self._server_language = services.languages.of_server

    def is_ready(self, guild: int) -> bool:
        server = self._client.get_guild(guild)
        if server is None or server.unavailable:
            return False
        sharded = isinstance(self._client, discord.AutoShardedClient) and self._client
        shard = sharded.get_shard(server.shard_id) if sharded else None
        return not (shard and shard.is_closed())

    async def open_thread(self, night: Night) -> int | None:
        parent = self._client.get_channel(night.channel)
        if not isinstance(parent, discord.TextChannel):
            return None
        if not parent.permissions_for(parent.guild.me) >= _FOR_THREADS:
            return None
        with speaking(self._server_language(night.guild)):
            name = _("Night table {number}", number=len(night.threads) + 1)
        try:
            return await self._api.open_thread(night.channel, name)
        except Undelivered as error:
            log.warning("Night %d gets no thread: %s", night.id, error)
            return None

    def archive_threads_soon(self, night: Night) -> None:
        """Tidies up after a night. A thread that this misses is archived by an hour's silence."""

        async def archive() -> None:
            for thread in night.threads:
                with suppress(Undelivered):
                    await self._api.archive_thread(thread)

        at = self._alarms.now() + _LAST_EDITS_SECONDS
        self._alarms.set(("night", night.id, "archive"), at, archive)
