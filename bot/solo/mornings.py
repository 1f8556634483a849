"""Posts the daily deal each morning where a server has asked for that, and notices downtime."""

import logging
from datetime import timedelta
from functools import partial

from bot.delivery.announcer import RETRY_SECONDS
from bot.interactions.services import Services
from bot.solo.daily import game_of_the_day
from bot.solo.daily_screens import draw_morning
from bot.solo.daily_store import Attempt, Dailies, Deal
from bot.solo.streaks import Streaks
from bot.storage.errors import StorageError
from bot.storage.guilds import GuildSettings
from bot.zones import day_of, local_time

log = logging.getLogger(__name__)

HOUR_OF_THE_POST = 9
STALE_AFTER = 5 * 3600
SILENT_AFTER = 3
"""Days on which nobody played."""
_PULSE_EVERY = 6 * 3600
_DOWN_AFTER = _PULSE_EVERY + 3600
_AWAKE = "daily_awake_at"


class Mornings:
    def __init__(self, dailies: Dailies, streaks: Streaks, services: Services) -> None:
        self._dailies, self._streaks, self._services = dailies, streaks, services
        self._alarms, self._database = services.alarms, services.database

    async def start(self) -> None:
        await self._pulse()
        for guild in await self._dailies.servers_with_a_post():
            self._plan(guild, self._alarms.now())

    async def follow_settings(
        self, guild: int, before: GuildSettings, after: GuildSettings
    ) -> None:
        now = self._alarms.now()
        if before.time_zone != after.time_zone:
            await self._streaks.note_new_zone(guild, now)
        if before.daily_channel != after.daily_channel:
            await self._dailies.ask_for_posts(guild, day_of(now, after.time_zone))
        self._plan(guild, now)

    async def _pulse(self) -> None:
        """Notes that the bot is awake, and any long time since it last was."""
        now = self._alarms.now()
        self._alarms.set(_AWAKE, now + _PULSE_EVERY, self._pulse)
        try:
            awake_at = (
                await self._database.recall(_AWAKE) or await self._services.timekeeper.last_alive()
            )
            if awake_at and now - awake_at > _DOWN_AFTER:
                await self._streaks.note_downtime(awake_at, now)
            await self._database.remember(_AWAKE, now)
        except StorageError as error:
            log.error("%s", error)

    def _plan(self, guild: int, at: float) -> None:
        self._alarms.set(("morning", guild), at, partial(self._look, guild))

    async def _look(self, guild: int) -> None:
        now = self._alarms.now()
        self._plan(guild, now + RETRY_SECONDS)  # Should anything below fail.
        settings = await self._services.guilds.settings(guild)
        if settings.daily_channel is None:
            return self._alarms.cancel(("morning", guild))
        morning = local_time(now, settings.time_zone).replace(
            hour=HOUR_OF_THE_POST, minute=0, second=0, microsecond=0
        )
        if now < morning.timestamp():
            return self._plan(guild, morning.timestamp())
        is_stale = now >= morning.timestamp() + STALE_AFTER
        day = morning.toordinal()
        if is_stale or await self._post(guild, settings.daily_channel, settings, day):
            self._plan(guild, (morning + timedelta(days=1)).timestamp())
        return None

    async def _post(self, guild: int, channel: int, settings: GuildSettings, day: int) -> bool:
        """Makes the day's post, unless it is made or unwanted. False to be tried again."""
        services, zone = self._services, settings.time_zone
        asked_on, posted_on = await self._dailies.posts_of(guild)
        games = [game for game in services.presenters if game not in settings.games_off]
        idle = await self._streaks.idle_days(guild, asked_on, day, zone)
        if posted_on >= day or idle >= SILENT_AFTER or not games:
            return True
        if services.client.get_guild(guild) is None:
            return False
        best = [one for game in games if (one := await self._best_at(Deal(guild, game, day - 1)))]
        streak = await self._streaks.of_server(guild, day, zone)
        today = Deal(guild, game_of_the_day(games, day), day)
        draw = partial(draw_morning, today, best, streak, services.presenters)
        if not await services.announcer.post(guild, channel, f"morning post of day {day}", draw):
            return False
        await self._dailies.note_post(guild, day)
        return True

    async def _best_at(self, deal: Deal) -> Attempt | None:
        best = (await self._dailies.day_table(deal, 0, 1)).best
        return best[0] if best else None
