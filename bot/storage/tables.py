"""Stores a snapshot of each table, and the moves that led to it."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeAlias

from bot.storage.batches import Batches
from bot.storage.database import Database, OwnedData, Session
from bot.storage.ledger import Ledger, Transfer
from bot.storage.records import Result, write_results

Write: TypeAlias = Callable[[Session], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Change:
    """Everything that one command did to a table. All of it is written, or none."""

    table: int
    guild: int
    channel: int
    game: str
    status: str
    snapshot: str
    at: float
    moves: tuple[tuple[int, int, str], ...] = ()
    """Number, seat and move."""
    transfers: tuple[Transfer, ...] = ()
    results: tuple[Result, ...] = ()
    extra: Write | None = None
    """What the table's feature stores with it. If that raises `Refusal`, nothing is written."""


@dataclass(frozen=True, slots=True)
class Stored:
    id: int
    game: str
    snapshot: bytes
    saved_at: float


_LARGEST_BATCH = 4000
"""SQLite takes 32,766 parameters."""
_DELETED_AT_ONCE = 10
SELECT_STORED = "SELECT id, game, CAST(snapshot AS BLOB), saved_at FROM tables"

# These pieces of SQL find the tables that name user ?1.
SEATS = "json_each(iif(json_valid(snapshot), snapshot, '{}'), '$.seats') AS seat"
IS_THEIRS = "json_extract(seat.value, '$.user') = ?1"
HAS_THEIR_ID = "instr(CAST(snapshot AS BLOB), CAST(?1 AS BLOB))"
THEIR_FINISHED = """
    SELECT table_id FROM results WHERE user = ?1
    UNION ALL SELECT table_id FROM uncounted WHERE user = ?1
"""
"""A finished table has a row in one of the two for all whom it names. The other tables are few."""
_OPEN = "SELECT id FROM tables WHERE status IN ('lobby', 'playing')"
ENDED_OTHERWISE = """
    SELECT id FROM tables WHERE status = 'closed'
    UNION ALL SELECT id FROM tables WHERE status = 'corrupt'
"""


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._plain_moves = Batches(self._commit, _LARGEST_BATCH)
        self._retired = Batches(self._delete_closed, _DELETED_AT_ONCE)

    async def save(self, change: Change) -> tuple[tuple[int, int, int], ...]:
        """Returns once the change is on disk, with the ratings that its results have changed.

        They are known only inside the transaction, which adds them to the snapshot.
        """
        if not (change.transfers or change.results or change.extra):
            await self._plain_moves.save(change)
            return ()
        table, guild = change.table, change.guild
        async with self._database.transaction() as session:
            await _write(session, [change])
            if change.extra:
                await change.extra(session)
            if change.transfers:
                await Ledger(session, guild, change.at).settle(table, change.transfers)
            if ratings := await write_results(session, table, guild, change.game, change.results):
                await session.run(
                    "UPDATE tables SET snapshot = json_set(snapshot, '$.ratings', json(?))"
                    " WHERE id = ?",
                    json.dumps(ratings),
                    table,
                )
        return ratings

    async def last_id(self) -> int:
        sql = "SELECT seq FROM sqlite_sequence WHERE name = 'tables'"
        return int(await self._database.value(sql) or 0)

    async def unsettled(self) -> list[Stored]:
        """Lists the open tables, and those whose end has not been shown yet."""
        rows = await self._database.run(
            f"{SELECT_STORED} WHERE status IN ('lobby', 'playing') UNION ALL"
            f" {SELECT_STORED} WHERE status = 'closed' UNION ALL"
            f" {SELECT_STORED} WHERE status = 'finished' AND id IN (SELECT table_id FROM messages)"
        )
        return [Stored(*row) for row in rows]

    async def finished(self, table: int) -> Stored | None:
        rows = await self._database.run(
            f"{SELECT_STORED} WHERE id = ? AND status = 'finished'", table
        )
        return Stored(*rows[0]) if rows else None

    async def ended_since(self, guild: int, first: int) -> list[Stored]:
        rows = await self._database.run(
            f"{SELECT_STORED} WHERE guild = ? AND status IN ('finished', 'closed') AND id >= ?",
            guild,
            first,
        )
        return [Stored(*row) for row in rows]

    async def moves(self, table: int) -> list[tuple[int, str]]:
        return await self._database.run(
            "SELECT seat, move FROM moves WHERE table_id = ? ORDER BY number", table
        )

    async def was_rematched(self, table: int) -> bool:
        return bool(await self._database.run("SELECT 1 FROM rematches WHERE table_id = ?", table))

    async def note_rematch(self, table: int) -> None:
        await self._database.run("INSERT OR IGNORE INTO rematches VALUES (?)", table)

    async def set_aside(self, table: int, now: float) -> None:
        """Frees the channel and the stakes of a table that cannot be read, but keeps its row."""
        async with self._database.transaction() as session:
            guild = await session.value(
                "UPDATE tables SET status = 'corrupt' WHERE id = ? RETURNING guild", table
            )
            await session.run("DELETE FROM messages WHERE table_id = ?", table)
            await Ledger(session, guild, now).refund(table)

    async def retire(self, table: int) -> None:
        """Drops the messages of a table whose end was shown, and the table if it has no result."""
        await self._database.write_batched(("DELETE FROM messages WHERE table_id = ?", table))
        await self._retired.save(table)

    async def _delete_closed(self, tables: list[int]) -> None:
        listed = ", ".join("?" * len(tables))
        await self._database.run(
            f"DELETE FROM tables NOT INDEXED WHERE id IN ({listed}) AND status = 'closed'", *tables
        )

    async def _commit(self, changes: list[Change]) -> None:
        async with self._database.session() as session:
            await _write(session, changes)


async def _write(session: Session, changes: Sequence[Change]) -> None:
    """Saves changes in one statement, through the view in connection.sql: all or none."""
    rows = [
        (c.table, c.guild, c.channel, c.game, c.status, c.snapshot, c.at, json.dumps(c.moves))
        for c in changes
    ]
    places = ", ".join(["(?, ?, ?, ?, ?, ?, ?, ?)"] * len(rows))
    await session.run(f"INSERT INTO saves VALUES {places}", *chain.from_iterable(rows))


async def _export(session: Session, user: int) -> dict[str, Any]:
    """Lists a user's seats, and no cards: some of these games are still on."""
    seats = await session.named(
        f"""
        SELECT tables.id AS "table", CAST(tables.guild AS TEXT) AS server,
            CAST(channel AS TEXT) AS channel, tables.game, status, saved_at AS at, seat.key AS seat,
            json_extract(seat.value, '$.name') AS name,
            json_extract(seat.value, '$.handle') AS username,
            json_extract(seat.value, '$.presence') AS presence, place, rating
        FROM tables, {SEATS}
        LEFT JOIN results INDEXED BY results_by_table ON table_id = tables.id AND user = ?1
        WHERE tables.id IN ({THEIR_FINISHED} UNION ALL {_OPEN} UNION ALL {ENDED_OTHERWISE})
            AND {IS_THEIRS}
        ORDER BY tables.id
        """,
        user,
    )
    return {"tables": seats}


OWNED = OwnedData(
    _export,
    by_guild=("tables",),
    mentions={"tables": f"id IN ({_OPEN} UNION ALL {ENDED_OTHERWISE}) AND {HAS_THEIR_ID}"},
)
