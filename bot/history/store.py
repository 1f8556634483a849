"""Reads what finished games have left, and keeps the score of each review."""

from collections.abc import Iterable
from typing import Any

from bot.storage.database import Database, OwnedData, Session
from bot.storage.ratings import FIRST_RATING
from bot.storage.records import RECORD_COLUMNS, Record, record_from
from bot.storage.tables import SELECT_STORED, THEIR_FINISHED, Stored
from bot.tables.replay import readable
from bot.tables.table import AnyTable

_RATED = "FROM records WHERE guild = ?1 AND game = ?2 AND rating IS NOT NULL"
_DEPARTED = "user IN (SELECT user FROM departed WHERE guild = ?1)"
_RANKED = f"{_RATED} AND NOT {_DEPARTED}"
_LATEST_RESULTS = """
    SELECT table_id FROM records CROSS JOIN results USING (user, guild, game)
    WHERE user = ?1 AND guild = ?2 AND number > games - ?3
"""


class HistoryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest_tables(self, guild: int, most: int) -> list[AnyTable]:
        """Lists a server's finished tables in channels, newest first."""
        rows = await self._database.run(
            f"{SELECT_STORED} INDEXED BY public_games"
            " WHERE guild = ? AND status = 'finished' AND channel != 0 ORDER BY id DESC LIMIT ?",
            guild,
            most,
        )
        return _tables_in(rows)

    async def played_by(
        self, user: int, guild: int, most: int, private: bool = True
    ) -> list[AnyTable]:
        """Lists somebody's finished tables in a server, and their private ones, newest first."""
        uncounted = "UNION ALL SELECT table_id FROM uncounted WHERE user = ?1" if private else ""
        rows = await self._database.run(
            f"{SELECT_STORED} NOT INDEXED WHERE id IN ({_LATEST_RESULTS} {uncounted})"
            " AND status = 'finished' AND iif(channel, guild = ?2, ?4) ORDER BY id DESC LIMIT ?3",
            user,
            guild,
            most,
            private,
        )
        return _tables_in(rows)

    async def head_to_head(self, guild: int, user: int, rival: int) -> tuple[int, int]:
        """Says how often one player has finished ahead of another, and how often behind."""
        rows = await self._database.run(
            "SELECT user, ahead FROM head_to_head"
            " WHERE guild = ?1 AND user IN (?2, ?3) AND rival IN (?2, ?3)",
            guild,
            user,
            rival,
        )
        ahead = dict(rows)
        return ahead.get(user, 0), ahead.get(rival, 0)

    async def rating_history(self, guild: int, game: str, user: int, most: int) -> tuple[int, ...]:
        """Returns a player's latest ratings, oldest first."""
        rows = await self._database.run(
            "SELECT rating FROM results INDEXED BY rating_courses"
            " WHERE user = ? AND guild = ? AND game = ? AND rating IS NOT NULL"
            " ORDER BY number DESC LIMIT ?",
            user,
            guild,
            game,
            most,
        )
        return (FIRST_RATING, *(rating for (rating,) in reversed(rows)))[-most:]

    async def keep_review(self, user: int, table: AnyTable, sound: int, choices: int) -> None:
        """Stores how a review came out, unless its player was forgotten while it was made."""
        await self._database.run(
            f"REPLACE INTO reviews SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE ?4 IN ({THEIR_FINISHED})",
            user,
            table.game_key,
            table.guild,
            table.id,
            sound,
            choices,
        )

    async def sound_shares(self, guild: int, user: int, most: int) -> list[tuple[str, float]]:
        """Lists a player's latest reviews, oldest first, of the game of the very latest."""
        latest = "FROM reviews WHERE user = ?1 AND guild IN (0, ?2)"
        rows = await self._database.run(
            f"SELECT game, 1.0 * sound / choices {latest}"
            f" AND game = (SELECT game {latest} ORDER BY table_id DESC LIMIT 1)"
            " ORDER BY table_id DESC LIMIT ?3",
            user,
            guild,
            most,
        )
        return rows[::-1]

    async def ranked(self, guild: int, game: str, skip: int, most: int) -> list[Record]:
        rows = await self._database.run(
            f"SELECT {RECORD_COLUMNS} {_RANKED} ORDER BY rating DESC, user LIMIT ? OFFSET ?",
            guild,
            game,
            most,
            skip,
        )
        return [record_from(row) for row in rows]

    async def departed(self, guild: int, game: str) -> list[Record]:
        """Lists those who would be ranked if they were still members, best first."""
        rows = await self._database.run(
            f"SELECT {RECORD_COLUMNS} {_RATED} AND {_DEPARTED} ORDER BY rating DESC", guild, game
        )
        return [record_from(row) for row in rows]

    async def count_ranked(self, guild: int, game: str) -> int:
        ((count,),) = await self._database.run(f"SELECT count(*) {_RANKED}", guild, game)
        return int(count)

    async def position(self, guild: int, record: Record) -> int:
        """Says where a rated player stands, from 1."""
        ((ahead,),) = await self._database.run(
            f"SELECT count(*) {_RANKED} AND rating >= ? AND (rating > ? OR user < ?)",
            guild,
            record.game,
            record.rating,
            record.rating,
            record.user,
        )
        return int(ahead) + 1


def _tables_in(rows: Iterable[Any]) -> list[AnyTable]:
    return list(filter(None, (readable(Stored(*row)) for row in rows)))


async def _export(session: Session, user: int) -> dict[str, Any]:
    sql = 'SELECT table_id AS "table", game, sound, choices FROM reviews WHERE user = ?'
    return {"reviews": await session.named(sql, user)}


OWNED = OwnedData(_export, by_user=("reviews",), by_guild=("reviews",))
