"""What is kept of nights that are over: their standings, their champions, and monthly totals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.nights.night import Night
from bot.nights.scoring import standings
from bot.nights.times import season_of
from bot.storage.database import Database, OwnedData, Session

_TALLY = "user, name, handle, points, firsts, games"
_NAMED = "JOIN night_names USING (user, guild)"
_OF_MEMBERS = "guild = ?1 AND user NOT IN (SELECT user FROM departed WHERE guild = ?1)"


@dataclass(frozen=True, slots=True)
class Tally:
    """Where somebody stands, at a night or in a season."""

    place: int
    user: int
    name: str
    handle: str
    points: int
    firsts: int
    games: int


@dataclass(frozen=True, slots=True)
class Champion:
    night: int
    began_at: float
    tally: Tally


def tallies(night: Night) -> list[Tally]:
    return [
        Tally(place, one.user, one.name, one.handle, one.points, one.firsts, one.games)
        for place, one in standings(night)
    ]


async def write_night(session: Session, night: Night) -> None:
    """Keeps the results of a night that has ended."""
    season = season_of(night.starts_at, night.zone)
    await write_tallies(session, night.guild, night.id, night.starts_at, season, tallies(night))


async def write_tallies(
    session: Session, guild: int, night: int, at: float, season: str, tallies: Sequence[Tally]
) -> None:
    await session.run_many(
        "INSERT OR REPLACE INTO night_names VALUES (?, ?, ?, ?)",
        ((one.user, guild, one.name, one.handle) for one in tallies),
    )
    await session.run_many(
        "INSERT INTO night_results VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (one.user, guild, night, at, one.place, one.points, one.firsts, one.games)
            for one in tallies
        ),
    )
    await session.run_many(
        "INSERT INTO seasons VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET"
        " points = points + excluded.points, firsts = firsts + excluded.firsts,"
        " games = games + excluded.games",
        ((one.user, guild, season, one.points, one.firsts, one.games) for one in tallies),
    )


class Seasons:
    """Those who have left the server are left out while they are gone."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def night(self, guild: int, night: int) -> list[Tally]:
        rows = await self._database.run(
            f"SELECT place, {_TALLY} FROM night_results {_NAMED}"
            f" WHERE {_OF_MEMBERS} AND night = ?2 ORDER BY place",
            *(guild, night),
        )
        return [Tally(*row) for row in rows]

    async def season(self, guild: int, season: str) -> list[Tally]:
        rows = await self._database.run(
            f"SELECT rank() OVER (ORDER BY points DESC, firsts DESC, games), {_TALLY}"
            f" FROM seasons {_NAMED} WHERE {_OF_MEMBERS} AND season = ?2 ORDER BY 1",
            *(guild, season),
        )
        return [Tally(*row) for row in rows]

    async def champions(self, guild: int, most: int) -> list[Champion]:
        """The latest first."""
        rows = await self._database.run(
            f"SELECT night, began_at, place, {_TALLY}"
            f" FROM night_results INDEXED BY champions {_NAMED}"
            f" WHERE {_OF_MEMBERS} AND place = 1 AND points > 0 ORDER BY began_at DESC LIMIT ?2",
            *(guild, most),
        )
        return [Champion(night, at, Tally(*tally)) for night, at, *tally in rows]


async def _export(session: Session, user: int) -> dict[str, Any]:
    columns = {
        "night_results": "night, began_at, place, points, firsts, games",
        "seasons": "season, points, firsts, games",
        "night_names": "name, handle",
    }
    return {
        table: await session.named(
            f"SELECT CAST(guild AS TEXT) AS server, {names} FROM {table} WHERE user = ?", user
        )
        for table, names in columns.items()
    }


_TABLES = ("night_results", "night_names", "seasons")
OWNED = OwnedData(_export, by_user=_TABLES, by_guild=_TABLES)
