"""Stores what is kept of nights that are over: standings, champions and seasons."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.nights.night import Night
from bot.nights.scoring import standings
from bot.nights.weeks import season_of
from bot.storage.database import Database, OwnedData, Session
from bot.storage.guilds import GuildStore

BEST_NIGHTS = 4
"""So many count toward a season, so that attendance does not buy it."""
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
    season, results = season_of(night.starts_at, night.zone), tallies(night)
    await write_tallies(session, night.guild, night.id, night.starts_at, season, results)
    if results:
        sql = "REPLACE INTO crownings VALUES (?, ?, ?)"
        await session.run(sql, night.guild, season, night.channel)


async def write_tallies(
    session: Session, guild: int, night: int, at: float, season: str, tallies: Sequence[Tally]
) -> None:
    def row(one: Tally) -> tuple[object, ...]:
        earned = 1 + sum(other.place > one.place for other in tallies)
        result = one.place, one.points, one.firsts, one.games
        return one.user, guild, night, at, *result, season, earned

    await session.run_many(
        "INSERT OR REPLACE INTO night_names VALUES (?, ?, ?, ?)",
        ((one.user, guild, one.name, one.handle) for one in tallies),
    )
    sql = "INSERT INTO night_results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    await session.run_many(sql, map(row, tallies))
    if tallies:
        await _add_up(session, guild, season)


async def _add_up(session: Session, guild: int, season: str) -> None:
    await session.run(
        f"""
        REPLACE INTO seasons
        SELECT user, guild, season,
            sum(iif(nth <= {BEST_NIGHTS}, earned, 0)), sum(firsts), sum(games)
        FROM (
            SELECT *, row_number() OVER (PARTITION BY user ORDER BY earned DESC) AS nth
            FROM night_results INDEXED BY season_nights WHERE season = ? AND guild = ?
        ) GROUP BY user
        """,
        season,
        guild,
    )


class Seasons:
    """Reads results. Those who have left the server are left out while they are gone."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def night(self, guild: int, night: int) -> list[Tally]:
        rows = await self._database.run(
            f"SELECT place, {_TALLY} FROM night_results {_NAMED}"
            f" WHERE {_OF_MEMBERS} AND night = ?2 ORDER BY place",
            guild,
            night,
        )
        return [Tally(*row) for row in rows]

    async def season(self, guild: int, season: str) -> list[Tally]:
        rows = await self._database.run(
            f"SELECT rank() OVER (ORDER BY points DESC), {_TALLY} FROM seasons {_NAMED}"
            f" WHERE {_OF_MEMBERS} AND season = ?2 ORDER BY 1, firsts DESC, games",
            guild,
            season,
        )
        return [Tally(*row) for row in rows]

    async def months(self, guild: int, most: int) -> list[str]:
        """Lists the seasons in which a night was held, the latest first."""
        sql = "SELECT DISTINCT season FROM seasons WHERE guild = ? ORDER BY season DESC LIMIT ?"
        return [season for (season,) in await self._database.run(sql, guild, most)]

    async def titles(self, guild: int, user: int, this_season: str) -> tuple[int, int]:
        """Counts the nights that somebody has won, and the seasons that are over."""
        ((nights, seasons),) = await self._database.run(
            """
            SELECT (
                SELECT count(*) FROM night_results
                WHERE user = ?1 AND guild = ?2 AND place = 1 AND points > 0
            ), (
                SELECT count(*) FROM seasons AS own
                WHERE user = ?1 AND guild = ?2 AND season < ?3 AND points > 0 AND points = (
                    SELECT max(points) FROM seasons WHERE guild = ?2 AND season = own.season
                )
            )
            """,
            user,
            guild,
            this_season,
        )
        return nights, seasons

    async def uncrowned(self) -> list[tuple[int, str, int]]:
        """Lists each season that has yet to be crowned: its server, its month and its channel."""
        return await self._database.run("SELECT guild, season, channel FROM crownings")

    async def note_crowned(self, guild: int, season: str) -> None:
        sql = "DELETE FROM crownings WHERE guild = ? AND season = ?"
        await self._database.run(sql, guild, season)

    async def strike(self, guild: int, user: int, season: str) -> None:
        """Deletes somebody's results of one season. What the others earned stands."""
        async with self._database.transaction() as session:
            for table in ("night_results", "seasons"):
                sql = f"DELETE FROM {table} WHERE user = ? AND guild = ? AND season = ?"
                await session.run(sql, user, guild, season)

    async def finish_upgrade(self, guilds: GuildStore, now: float) -> None:
        """Gives results from before format 11 their season. Only the current one is added anew."""
        sql = "SELECT DISTINCT guild, night, began_at FROM night_results WHERE season IS NULL"
        nights = await self._database.run(sql)
        zones = {guild: (await guilds.settings(guild)).time_zone for guild, *_ in nights}
        async with self._database.transaction() as session:
            await session.run_many(
                "UPDATE night_results SET season = ? WHERE guild = ? AND night = ?",
                ((season_of(at, zones[guild]), guild, night) for guild, night, at in nights),
            )
            for guild, zone in zones.items():
                await _add_up(session, guild, season_of(now, zone))

    async def champions(self, guild: int, most: int) -> list[Champion]:
        """Lists the nights' champions, the latest first."""
        rows = await self._database.run(
            f"SELECT night, began_at, place, {_TALLY}"
            f" FROM night_results INDEXED BY champions {_NAMED}"
            f" WHERE {_OF_MEMBERS} AND place = 1 AND points > 0 ORDER BY began_at DESC LIMIT ?2",
            guild,
            most,
        )
        return [Champion(night, at, Tally(*tally)) for night, at, *tally in rows]


async def _export(session: Session, user: int) -> dict[str, Any]:
    columns = {
        "night_results": "night, began_at, place, points, firsts, games, season, earned",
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
OWNED = OwnedData(_export, by_user=_TABLES, by_guild=(*_TABLES, "crownings"))
