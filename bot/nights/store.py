"""Game nights on disk: a snapshot of each, and where its messages are."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.nights.seasons import Tally, write_tallies
from bot.storage.database import Database, OwnedData, Session
from bot.storage.messages import MessageStore, Posted
from bot.storage.tables import HAS_THEIR_ID

_SAVE = "UPDATE nights SET snapshot = ? WHERE id = ?"


@dataclass(frozen=True, slots=True)
class SavedNight:
    id: int
    guild: int
    snapshot: str | bytes


@dataclass(frozen=True, slots=True)
class Ending:
    began_at: float
    season: str
    tallies: Sequence[Tally]


class NightStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self) -> list[SavedNight]:
        rows = await self._database.run("SELECT id, guild, CAST(snapshot AS BLOB) FROM nights")
        return [SavedNight(*row) for row in rows]

    async def add(self, night: SavedNight) -> int:
        """Gives it its number."""
        async with self._database.session() as session:
            return await _add(session, night)

    async def save(self, night: SavedNight) -> None:
        await self._database.run(_SAVE, night.snapshot, night.id)

    async def end(self, night: SavedNight, ending: Ending, then: SavedNight | None) -> int | None:
        """Its results and the night that follows it are written with it, or none of them is."""
        async with self._database.transaction() as session:
            await session.run(_SAVE, night.snapshot, night.id)
            await write_tallies(
                session, night.guild, night.id, ending.began_at, ending.season, ending.tallies
            )
            return await _add(session, then) if then else None

    async def retire(self, night: int) -> None:
        await self._database.run("DELETE FROM nights WHERE id = ?", night)

    async def rename(self, guild: int, user: int, name: str, handle: str) -> None:
        await self._database.run(
            "UPDATE night_names SET name = ?3, handle = ?4"
            " WHERE user = ?2 AND guild = ?1 AND (name, handle) != (?3, ?4)",
            *(guild, user, name, handle),
        )


class NightMessageStore(MessageStore):
    """A night's messages are all public, so no token is kept."""

    async def all(self) -> list[Posted]:
        return [Posted(*row) for row in await self._database.run("SELECT * FROM night_messages")]

    async def keep(self, posted: Posted) -> None:
        await self._database.run(
            "INSERT OR REPLACE INTO night_messages SELECT id, ?, ?, ?, ? FROM nights WHERE id = ?",
            *(posted.kind, posted.user, posted.channel, posted.message, posted.subject),
        )


async def _add(session: Session, night: SavedNight) -> int:
    sql = "INSERT INTO nights (guild, snapshot) VALUES (?, ?) RETURNING id"
    return int(await session.value(sql, night.guild, night.snapshot))


async def _export(session: Session, user: int) -> dict[str, Any]:
    """Lists the nights, planned or running, that a user has started or joined."""
    facts = ("name", "handle", "attendance", "points", "firsts", "games")
    columns = ", ".join(f"json_extract(player, '$.{fact}') AS {fact}" for fact in facts)
    nights = await session.named(
        f"""
        SELECT CAST(guild AS TEXT) AS server, id, host, {columns} FROM (
            SELECT id, guild, json_extract(snapshot, '$.host') IS ?1 AS host, (
                SELECT value FROM json_each(snapshot, '$.players')
                WHERE json_extract(value, '$.user') = ?1
            ) AS player
            FROM nights WHERE json_valid(snapshot)
        ) WHERE host OR player IS NOT NULL
        """,
        user,
    )
    return {"nights": nights}


OWNED = OwnedData(_export, by_guild=("nights",), mentions={"nights": HAS_THEIR_ID})
