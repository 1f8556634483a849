"""Opens the database, and runs whole transactions on its one writing connection."""

import asyncio
import sqlite3
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias, cast

import aiosqlite

from bot.storage.batches import Batches
from bot.storage.errors import StorageError
from bot.storage.files import clear_abandoned, sole_use
from bot.storage.schema import migrate

SqlStatement: TypeAlias = tuple[str, *tuple[Any, ...]]
"""A statement is SQL and then its parameters."""

_OLDEST_SQLITE = (3, 35)
"""The first version that has RETURNING."""
_SMALL_WRITES_AT_ONCE = 20
"""Each statement is a trip to the connection's thread, and a move waits for a whole batch."""
_SET_UP = files("bot.storage").joinpath("connection.sql").read_text(encoding="utf-8")


class Session:
    """Runs statements on a connection, for as long as its holder has the turn."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, *parameters: Any) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def value(self, sql: str, *parameters: Any) -> Any:
        """Returns the first column of the first row, or None."""
        rows = await self.run(sql, *parameters)
        return rows[0][0] if rows else None

    async def named(self, sql: str, *parameters: Any) -> list[dict[str, Any]]:
        """Returns rows as dictionaries, which are made off the event loop."""
        async with self._connection.execute(sql, parameters) as cursor:
            names = [name for name, *_ in cursor.description]
            cursor.row_factory = lambda _, row: dict(zip(names, row, strict=True))  # type: ignore[assignment]
            return cast("list[dict[str, Any]]", await cursor.fetchall())

    async def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        if rows := list(rows):
            # Until it is collected, an open cursor keeps the file open, even after a disconnect.
            await (await self._connection.executemany(sql, rows)).close()


@dataclass(frozen=True, slots=True)
class OwnedData:
    """Says what one store keeps about users and servers, so that it is exported and deleted."""

    export: Callable[[Session, int], Awaitable[Mapping[str, Any]]]
    """Gives this store's keys of a user's export."""
    by_user: tuple[str, ...] = ()
    """The tables whose rows are deleted by their `user` column when that user is forgotten."""
    by_guild: tuple[str, ...] = ()
    """The tables whose rows are deleted by their `guild` column when that server is purged.

    Servers that have left data are looked for in the first, so give it an index on `guild`.
    """
    mentions: Mapping[str, str] = field(default_factory=dict)
    """The tables that name users elsewhere, each with an SQL condition for the rows of user `?1`.

    Their owner removes the user from them, in `before_forget` or before `personal.erase`.
    """
    before_forget: Callable[[Session, int, float], Awaitable[None]] | None = None
    """Is given the user and the time, in the transaction that then deletes their rows."""
    drop_expired: Callable[[Session, float], Awaitable[None]] | None = None
    """Is given the time, at least daily."""


class Database:
    """Gives tasks turns at the connection, since all who use it at once share its transaction."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.registered: list[OwnedData] = []
        self._connection: aiosqlite.Connection | None = None
        self._turn = asyncio.Lock()
        self._resources = AsyncExitStack()
        self._small_writes = Batches(self._write_all, _SMALL_WRITES_AT_ONCE)
        self.long_read = asyncio.Lock()
        """Is held for a long read beside play, since the log cannot be emptied during one."""

    def register(self, *owned: OwnedData) -> None:
        """Has a feature's data exported, forgotten and purged with the core's."""
        self.registered.extend(owned)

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
                connection = await resources.enter_async_context(
                    aiosqlite.connect(self.path, isolation_level=None)
                )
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
        """Takes a turn at the connection, for reading or for a write that is one statement."""
        async with self._turn:
            if self._connection is None:
                raise StorageError("The database is closed.")
            with self._explaining():
                yield Session(self._connection)

    @asynccontextmanager
    async def reader(self) -> AsyncIterator[Session]:
        """Opens a read-only connection, which no move waits for."""
        address = f"{self.path.resolve().as_uri()}?mode=ro"
        with self._explaining():
            async with aiosqlite.connect(address, uri=True, isolation_level=None) as connection:
                try:
                    yield Session(connection)
                finally:
                    await connection.interrupt()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self.session() as session:
            try:
                await session.run("BEGIN IMMEDIATE")
                yield session
                await session.run("COMMIT")
            except BaseException:
                # After a full disk, SQLite has rolled back by itself.
                with suppress(sqlite3.Error):
                    await session.run("ROLLBACK")
                raise

    async def write_batched(self, *statements: SqlStatement) -> None:
        """Commits a small write together with others, in the order in which they came."""
        await self._small_writes.save(statements)

    async def run(self, sql: str, *parameters: Any) -> list[Any]:
        async with self.session() as session:
            return await session.run(sql, *parameters)

    async def value(self, sql: str, *parameters: Any) -> Any:
        async with self.session() as session:
            return await session.value(sql, *parameters)

    async def recall(self, name: str) -> Any:
        """Returns one of the bot's notes to itself, or None."""
        return await self.value("SELECT value FROM facts WHERE name = ?", name)

    async def remember(self, name: str, value: str | float) -> None:
        await self.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)

    async def drop_fact(self, name: str) -> None:
        await self.run("DELETE FROM facts WHERE name = ?", name)

    async def _write_all(self, writes: list[Sequence[SqlStatement]]) -> None:
        async with self.transaction() as session:
            for statement in chain.from_iterable(writes):
                await session.run(*statement)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise StorageError(f"The database {self.path} failed: {error}.") from error
