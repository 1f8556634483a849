"""Crowns each season's champion, once its month and its last night are over."""

import logging
from dataclasses import dataclass
from functools import partial
from math import inf

from bot.alarms import Alarms
from bot.delivery.announcer import RETRY_SECONDS, Announcer
from bot.durations import WEEK
from bot.nights.registry import NightRegistry
from bot.nights.screens.standings import draw_crowning
from bot.nights.seasons import Seasons
from bot.nights.venue import Venue
from bot.nights.weeks import end_of_season
from bot.storage.errors import StorageError
from bot.storage.guilds import GuildStore

log = logging.getLogger(__name__)

STALE_AFTER = WEEK


@dataclass(eq=False)
class Crowning:
    seasons: Seasons
    nights: NightRegistry
    guilds: GuildStore
    venue: Venue
    announcer: Announcer
    alarms: Alarms

    def wake(self) -> None:
        self.alarms.set(self, self.alarms.now(), self._look)

    async def _look(self) -> None:
        try:
            times = [await self._crown_if_due(*season) for season in await self.seasons.uncrowned()]
        except StorageError as error:
            log.error("%s", error)
            times = [self.alarms.now() + RETRY_SECONDS]
        if (at := min(times, default=inf)) < inf and not self.alarms.is_set(self):
            self.alarms.set(self, at, self._look)

    async def _crown_if_due(self, guild: int, season: str, channel: int) -> float:
        """Returns when to look at this season again."""
        now = self.alarms.now()
        over_at = end_of_season(season, (await self.guilds.settings(guild)).time_zone)
        if now < over_at:
            return over_at
        if now < over_at + STALE_AFTER:
            still_on = any(night.starts_at < over_at for night in self.nights.in_guild(guild))
            if still_on or not self.venue.is_ready(guild):
                return now + RETRY_SECONDS
            if ranked := await self.seasons.season(guild, season):
                draw = partial(draw_crowning, season, ranked)
                if not await self.announcer.post(guild, channel, f"crowning of {season}", draw):
                    return now + RETRY_SECONDS
        await self.seasons.note_crowned(guild, season)
        return inf
