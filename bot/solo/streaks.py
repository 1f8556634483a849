"""Counts days in a row with a daily deal played out. A day that could not be played breaks none."""

from collections.abc import Collection

from bot.durations import DAY
from bot.storage.database import Database
from bot.zones import day_of

EVERY_SERVER = 0
_PLAYED = "FROM daily_attempts INDEXED BY {} WHERE guild = ?1 AND score > 0 AND day < ?2"


class Streaks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def note_downtime(self, since: float, until: float) -> None:
        await self._pause(EVERY_SERVER, since, until)

    async def note_new_zone(self, guild: int, now: float) -> None:
        """Excuses the days around a change of zone, which can move midnight by up to a day."""
        await self._pause(guild, now - DAY, now + DAY)

    async def of_player(self, guild: int, user: int, day: int, zone: str | None) -> int:
        """Returns the streak that somebody brings to a day, from any of the server's games."""
        rows = await self._database.run(
            f"SELECT day, streak {_PLAYED.format('daily_streaks')} AND user = ?3"
            " AND day = (SELECT max(day) "
            f"{_PLAYED.format('daily_streaks')} AND user = ?3) ORDER BY streak DESC LIMIT 1",
            guild,
            day,
            user,
        )
        excused = await self._excused(guild, zone)
        return next((int(streak) for last, streak in rows if not _missed(last, day, excused)), 0)

    async def standing(self, guild: int, user: int, today: int, zone: str | None) -> int:
        """Returns somebody's streak now, whether or not they have played today."""
        return max([await self.of_player(guild, user, day, zone) for day in (today, today + 1)])

    async def of_server(self, guild: int, day: int, zone: str | None) -> int:
        """Counts the days in a row, before this one, on which anybody played."""
        sql = f"SELECT DISTINCT day {_PLAYED.format('daily_days')} ORDER BY day DESC"
        excused, streak = await self._excused(guild, zone), 0
        for (played,) in await self._database.run(sql, guild, day):
            if _missed(played, day, excused):
                break
            day, streak = played, streak + 1
        return streak

    async def idle_days(self, guild: int, since: int, day: int, zone: str | None) -> int:
        """Counts the days in a row, after one and before another, on which nobody played."""
        sql = f"SELECT max(day) {_PLAYED.format('daily_days')}"
        ((last,),) = await self._database.run(sql, guild, day)
        return _missed(max(since, last or 0), day, await self._excused(guild, zone))

    async def _excused(self, guild: int, zone: str | None) -> set[int]:
        sql = "SELECT since, until FROM daily_pauses WHERE guild IN (?, ?)"
        return {
            day
            for since, until in await self._database.run(sql, guild, EVERY_SERVER)
            for day in range(day_of(since, zone), day_of(until, zone) + 1)
        }

    async def _pause(self, guild: int, since: float, until: float) -> None:
        await self._database.run("REPLACE INTO daily_pauses VALUES (?, ?, ?)", guild, since, until)


def _missed(after: int, before: int, excused: Collection[int]) -> int:
    """Counts the days between two on which a deal could have been played."""
    return sum(day not in excused for day in range(after + 1, before))
