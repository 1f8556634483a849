"""Counts Discord's refusals by day, and sums up a database for `cardnight doctor`."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.durations import DAY
from bot.storage.database import Database

_WEEK = 7 * DAY
_REFUSALS = "facts WHERE name GLOB 'refused *'"
"""Each row is named `refused DAY CODE`, where the day is a number of five digits."""
_ITS_DAY, _ITS_CODE = "CAST(substr(name, 9, 5) AS INTEGER)", "substr(name, 15)"


class Summary(NamedTuple):
    servers: int
    games: int
    """Finished in the last seven days."""
    refusals: dict[str, int]
    """By code, in the last seven days, the commonest first."""


async def add_refusals(database: Database, refusals: Mapping[str, int], now: float) -> None:
    async with database.transaction() as session:
        await session.run(f"DELETE FROM {_REFUSALS} AND {_ITS_DAY} <= ?", (now - _WEEK) // DAY)
        await session.run_many(
            "INSERT INTO facts VALUES (?, ?)"
            " ON CONFLICT DO UPDATE SET value = value + excluded.value",
            ((f"refused {int(now // DAY)} {code}", times) for code, times in refusals.items()),
        )


async def summarise(database: Database, now: float) -> Summary:
    """Reads a database of any format, which need not be open."""
    async with database.reader() as session:
        servers = await session.value("SELECT count(*) FROM guilds WHERE removed_at IS NULL")
        games = await session.value(
            "SELECT count(*) FROM tables WHERE status = 'finished' AND saved_at > ?", now - _WEEK
        )
        refusals = await session.run(
            f"SELECT {_ITS_CODE}, sum(value) FROM {_REFUSALS} AND {_ITS_DAY} > ?"
            " GROUP BY 1 ORDER BY 2 DESC",
            (now - _WEEK) // DAY,
        )
    return Summary(servers, games, dict(refusals))
