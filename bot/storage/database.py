"""The connection, and whole transactions on it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeAlias

import aiosqlite

from bot.storage.errors import StorageError
from bot.storage.lock import sole_use
from bot.storage.partial import clear_abandoned
from bot.storage.schema import migrate

Statements: TypeAlias = Sequence[tuple[str, Sequence[Sequence[Any]]]]
"""Each is SQL, and the rows to run it for."""

_OLDEST_SQLITE = (3, 35)
"""For RETURNING."""
_SET_UP = files("bot.storage").joinpath("connection.sql").read_text(encoding="utf-8")


class Session:
    """The connection, for as long as its lock is held."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, *parameters: Any) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        rows = await self.run(sql, *parameters)
        return rows[0][0] if rows else None

    async def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        if rows := list(rows):
            await self._connection.executemany(sql, rows)

    async def commit_at_once(self, statements: Statements) -> None:
        """Run the statements as one transaction."""
        async with _transaction(self):
            for sql, rows in statements:
                await self.run_many(sql, rows)


class Database:
    """Tasks that share a connection share its transaction, so they take turns with all of it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: aiosqlite.Connection | None = None
        self._turn = asyncio.Lock()
        self._resources = AsyncExitStack()

    async def open(self) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise StorageError(
                f"This Python has SQLite {sqlite3.sqlite_version}. Card Night needs 3.35 or later."
            )
        async with AsyncExitStack() as resources:
            resources.enter_context(sole_use(self.path))
            clear_abandoned(self.path.resolve())
            try:
                migrate(self.path)
                connecting = aiosqlite.connect(self.path, isolation_level=None)
                connection = await resources.enter_async_context(connecting)
                await connection.executescript(_SET_UP)
            except sqlite3.Error as error:
                raise StorageError(f"Cannot open the database {self.path}: {error}.") from error
            self._connection, self._resources = connection, resources.pop_all()

    async def close(self) -> None:
        async with self._turn:
            self._connection = None
            await self._resources.aclose()

    @asynccontextmanager
    async def session(self) -> AsyncIterator[Session]:
        """For reading, or for a write that is a single statement."""
        async with self._turn:
            if self._connection is None:
                raise StorageError("The database is closed.")
            try:
                yield Session(self._connection)
            except sqlite3.Error as error:
                raise StorageError(f"The database {self.path} failed: {error}.") from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self.session() as session, _transaction(session):
            yield session

    async def run(self, sql: str, *parameters: Any) -> list[Any]:
        async with self.session() as session:
            return await session.run(sql, *parameters)

    async def recall(self, name: str) -> Any:
        """One of the bot's notes to itself, or None."""
        async with self.session() as session:
            return await session.value("SELECT value FROM facts WHERE name = ?", name)

    async def remember(self, name: str, value: str | float) -> None:
        await self.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)


@asynccontextmanager
async def _transaction(session: Session) -> AsyncIterator[None]:
    try:
        await session.run("BEGIN IMMEDIATE")
        yield
        await session.run("COMMIT")
    except BaseException:
        # After a full disk, SQLite has rolled back by itself.
        with suppress(sqlite3.Error):
            await session.run("ROLLBACK")
        raise
