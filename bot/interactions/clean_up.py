"""Deletes the data that is due to go."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot.alarms import Alarms
from bot.durations import DAY, HOUR
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.guilds import GuildStore
from bot.storage.wipe import next_wipe, wipe_file, wipe_if_small
from bot.tables.registry import TableRegistry
from bot.tables.timekeeper import Timekeeper

log = logging.getLogger(__name__)

_QUIET_SECONDS = 300
"""A moment is quiet when nobody has done anything at a table for this long."""
_LONGEST_WAIT_FOR_QUIET = 22 * HOUR


@dataclass
class CleanUp:
    client: discord.Client
    database: Database
    guilds: GuildStore
    registry: TableRegistry
    timekeeper: Timekeeper
    alarms: Alarms

    async def run(self) -> None:
        """Cleans up now and then daily. It is also run whenever the servers change."""
        now = self.alarms.now()
        self.alarms.set("clean-up", now + DAY, self.run)
        try:
            await self.guilds.note_present({guild.id for guild in self.client.guilds}, now)
            await self.guilds.drop_expired(now)
            await self._when_quiet("purge", await self.guilds.next_purge(), self._purge)
            await wipe_if_small(self.database)
            await self._when_quiet("wipe", await next_wipe(self.database), self._wipe)
        except StorageError as error:
            log.error("%s", error)

    async def _when_quiet(
        self, name: str, due: float | None, chore: Callable[[], Awaitable[None]]
    ) -> None:
        """Does a chore that holds up every move, if it is due and the moment is quiet.

        The clean-up comes back hourly for one that is due, and does not wait for quiet for ever.
        """
        alarms, now = self.alarms, self.alarms.now()
        if due is None:
            return
        alarms.set(name, max(due, now + HOUR), self.run)
        is_quiet = all(table.active_at < now - _QUIET_SECONDS for table in self.registry)
        if now >= due + (0 if is_quiet else _LONGEST_WAIT_FOR_QUIET):
            await chore()

    async def _purge(self) -> None:
        async with self.timekeeper.clocks_stopped():
            for guild in await self.guilds.purge(self.alarms.now()):
                log.info("Deleted the data of server %d", guild)

    async def _wipe(self) -> None:
        async with self.timekeeper.clocks_stopped():
            await wipe_file(self.database)
