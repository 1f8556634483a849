"""Reports a hosted bot's health, and takes a backup every day."""

import asyncio
import logging

import discord
from discord.ext import commands

from bot.hosting import health
from bot.interactions.services import Services
from bot.storage.backup import back_up_daily
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

_BACKUP_CHECK_SECONDS = 3600


class Chores(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._client, self._alarms, self._database = (
            services.client,
            services.alarms,
            services.database,
        )
        self._watchdog = services.watchdog
        self._shards_up: set[int] = set()

    async def cog_load(self) -> None:
        await self._pulse()
        self._alarms.spawn(self._back_up())

    async def cog_unload(self) -> None:
        health.report(self._database.path, healthy=False)

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_up(self, shard: int) -> None:
        self._shards_up.add(shard)
        await self._pulse()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_up.discard(shard)
        await self._pulse()

    async def _pulse(self) -> None:
        self._alarms.set("health", self._alarms.now() + health.PULSE_SECONDS, self._pulse)
        connected = len(self._shards_up) == self._client.shard_count
        health.report(self._database.path, healthy=connected and not self._watchdog.stalled)

    async def _back_up(self) -> None:
        today = discord.utils.utcnow().date()
        try:
            async with self._database.long_read:
                copy = await asyncio.to_thread(back_up_daily, self._database.path, today)
            if copy:
                log.info("Backed up the database to %s", copy)
        except StorageError as error:
            log.error("Today's backup failed, and will be tried again in an hour. %s", error)
        finally:
            self._alarms.set("backup", self._alarms.now() + _BACKUP_CHECK_SECONDS, self._back_up)
