"""Checks a hosted bot every few seconds: its health, its downtime and Discord's refusals."""

import faulthandler
import logging
import os
import threading
import time
from collections import Counter

from discord.ext import commands

from bot.delivery.api.transport import Transport
from bot.hosting import health
from bot.hosting.alerts import Alerts, Cause
from bot.interactions.services import Services
from bot.storage.errors import StorageError
from bot.storage.summary import add_refusals
from bot.ui.language import _
from bot.ui.text import duration, moment

log = logging.getLogger(__name__)

DOWN_SECONDS = 120
"""A shorter break, such as a restart, is not worth an alert."""
STUCK_SECONDS = 300.0
_TICKS = 30


class Deadman:
    """Ends a process that is stuck, so that Docker or systemd starts it again.

    It counts ticks in a thread, so that a frozen event loop counts and a sleep does not.
    """

    def __init__(self) -> None:
        self._ticks = 0

    def start(self) -> None:
        threading.Thread(target=self._watch, name="deadman", daemon=True).start()

    def reset(self) -> None:
        self._ticks = 0

    def _watch(self) -> None:
        while self._ticks < _TICKS:
            time.sleep(STUCK_SECONDS / _TICKS)
            self._ticks += 1
        try:
            log.critical("Stuck for %.0f seconds. Exiting, to be restarted", STUCK_SECONDS)
            faulthandler.dump_traceback()  # Frames only, so no hand.
        finally:
            os._exit(1)  # Every move is on disk, and a clean stop would need the event loop.


class Pulse(commands.Cog):
    def __init__(self, services: Services, alerts: Alerts, transport: Transport) -> None:
        self.deadman = Deadman()
        self._services, self._alerts, self._transport = services, alerts, transport
        self._shards_up: set[int] = set()

    async def cog_load(self) -> None:
        await self._pulse()

    async def cog_unload(self) -> None:
        health.report(self._services.database.path, healthy=False)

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
        services, now = self._services, self._services.alarms.now()
        services.alarms.set("health", now + health.PULSE_SECONDS, self._pulse)
        connected = len(self._shards_up) == services.client.shard_count
        healthy = connected and not services.watchdog.stalled
        health.report(services.database.path, healthy)
        if healthy or not connected or self._is_trouble_outside():
            self.deadman.reset()
        if healthy:
            self._note_up(now)
        await self._save_refusals(now)

    def _is_trouble_outside(self) -> bool:
        """Says whether Discord or the network could explain a stall, which no restart would end."""
        failing = time.monotonic() < self._transport.troubled_until + STUCK_SECONDS
        return failing or any(guild.unavailable for guild in self._services.client.guilds)

    def _note_up(self, now: float) -> None:
        since = health.note_up(self._services.database.path, now)
        if since is None or now - since < DOWN_SECONDS:
            return
        minutes = round((now - since) / 60)
        rounded = minutes * 60 if minutes < 120 else round(minutes / 60) * 3600
        log.info("The bot was down for %d minutes", minutes)
        self._alerts.tell(
            Cause.DOWN,
            lambda: _(
                "I was down from {time}, and am back. Time away: {duration}.",
                time=moment(since, "F"),
                duration=duration(rounded),
            ),
        )

    async def _save_refusals(self, now: float) -> None:
        refusals, self._transport.refusals = self._transport.refusals, Counter()
        if refusals:
            try:
                await add_refusals(self._services.database, refusals, now)
            except StorageError:
                self._transport.refusals += refusals
