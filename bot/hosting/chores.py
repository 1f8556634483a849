"""Looks after a hosted bot's files every hour: the daily backup, old copies and free space."""

import asyncio
import logging
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import discord

from bot.durations import HOUR
from bot.hosting.alerts import Alerts, Cause
from bot.interactions.services import Services
from bot.storage import old_copies
from bot.storage.backup import BACKED_UP, back_up_daily
from bot.storage.errors import StorageError
from bot.ui.language import _, number

log = logging.getLogger(__name__)

SPARE_BYTES = 200 * 10**6
"""A disk is nearly full with less free than this and twice the database, which a VACUUM needs."""


class Chores:
    def __init__(self, services: Services, alerts: Alerts, backups: Path | None) -> None:
        self._alarms, self._database = services.alarms, services.database
        self._alerts, self._backups = alerts, backups
        self._announced: set[Path] = set()

    async def run(self) -> None:
        """Does the chores now, and then every hour."""
        try:
            await self._expire_old_copies()
            await self._back_up()
            await self._check_disks()
        finally:
            self._alarms.set("chores", self._alarms.now() + HOUR, self.run)

    async def _back_up(self) -> None:
        if self._backups and await self._back_up_to(self._backups):
            return
        if not await self._back_up_to(None):
            self._alerts.tell(
                Cause.BACKUP,
                lambda: _("Today's backup failed. I will try again every hour. The log says why."),
            )
        elif self._backups:
            log.warning("Until %s can be written, backups go beside the database", self._backups)
            self._alerts.tell(
                Cause.BACKUP_FOLDER,
                lambda: _(
                    "I cannot write to the folder that CARDNIGHT_BACKUPS names, "
                    "so today's backup is beside the database."
                ),
            )

    async def _back_up_to(self, folder: Path | None) -> bool:
        """Returns whether today's copy is now there. None is the folder beside the database."""
        database, today = self._database, discord.utils.utcnow().date()
        try:
            async with database.long_read:
                copy = await asyncio.to_thread(back_up_daily, database.path, today, folder)
        except StorageError as error:
            log.error("Today's backup failed, and will be tried again in an hour. %s", error)
            return False
        with suppress(StorageError):
            await database.remember(BACKED_UP, 1)
        if copy:
            log.info("Backed up the database to %s", copy)
        return True

    async def _expire_old_copies(self) -> None:
        database, now = self._database, self._alarms.now()
        try:
            if await database.recall(old_copies.UNDATED):
                old_copies.count_from(database.path, now)
                await database.drop_fact(old_copies.UNDATED)
            for copy in await asyncio.to_thread(old_copies.delete_expired, database.path, now):
                log.info("Deleted %s, which was 30 days old", copy)
            expiries = old_copies.expiries(database.path)
        except (OSError, StorageError) as error:
            log.error("Old copies of the database could not be deleted: %s", error)
            return
        for copy in sorted(expiries.keys() - self._announced):
            day = datetime.fromtimestamp(expiries[copy], UTC).date()
            log.info("%s holds players' data, and will be deleted on %s", copy, day)
        self._announced = set(expiries)

    async def _check_disks(self) -> None:
        database = self._database.path
        for folder in filter(None, (database.parent, self._backups)):
            with suppress(OSError):  # A folder that is missing has been told of.
                free = (await asyncio.to_thread(shutil.disk_usage, folder)).free
                if free < SPARE_BYTES + 2 * database.stat().st_size:
                    self._tell_nearly_full(folder, free // 10**6)

    def _tell_nearly_full(self, folder: Path, megabytes: int) -> None:
        log.warning("The disk of %s is nearly full: %d MB are free", folder, megabytes)
        shown = f"`{folder.absolute()}`"
        self._alerts.tell(
            Cause.DISK,
            lambda: _(
                "The disk that holds {folder} is nearly full. Free space: {size} MB.",
                folder=shown,
                size=number(megabytes),
            ),
        )
