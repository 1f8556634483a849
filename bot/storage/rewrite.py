"""Writing the database into a new file while play goes on.

Another connection copies it. Meanwhile triggers note the key of each row that changes, and those
rows are copied again. Moves wait only for the last few rows and for a rename. Until that rename the
old file is the database, and from then on the new one, so a kill loses nothing.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from itertools import product
from pathlib import Path
from shutil import copymode
from typing import Any, TypeAlias

from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.pacing import flushed_as_written
from bot.storage.partial import draft_of

_Keys: TypeAlias = dict[str, list[str]]

_ROWS = {"INSERT": ("new",), "UPDATE": ("old", "new"), "DELETE": ("old",)}
_TAKE_CHANGES = "DELETE FROM temp.changed RETURNING *"
_EARLY_ROUNDS = 3
"""Each has only what changed during the one before."""


async def rewrite(database: Database) -> None:
    """Raises `StorageError`, and then the old file is still in use."""
    path, drafts = database.path.resolve(), ExitStack()
    try:
        copy = drafts.enter_context(draft_of(path))
        async with _noting_changes(database) as keys:
            with flushed_as_written(copy):
                async with database.aside() as reader:
                    await reader.run("VACUUM INTO ?", str(copy))
            copymode(path, copy)
            with suppress(OSError):  # A second name spares the rename from freeing the old file.
                copy.with_name("old").hardlink_to(path)
            for _ in range(_EARLY_ROUNDS):
                await _copy_again(database, copy, keys, await database.run(_TAKE_CHANGES))
            async with database.moving_to(copy) as session:
                await _copy_again(database, copy, keys, await session.run(_TAKE_CHANGES))
    except OSError as error:
        raise StorageError(f"Cannot rewrite {path}: {error.strerror}.") from error
    finally:
        await asyncio.to_thread(drafts.close)


@asynccontextmanager
async def _noting_changes(database: Database) -> AsyncIterator[_Keys]:
    async with database.session() as session:
        keys = await session.keys()
    width = max(map(len, keys.values()))
    make = [f"CREATE TEMP TABLE changed (name, {', '.join(f'key{n}' for n in range(width))})"]
    drop = []
    for (table, key), (event, rows) in product(keys.items(), _ROWS.items()):
        padding = ["NULL"] * (width - len(key))
        notes = ([f"'{table}'", *(f"{row}.{column}" for column in key), *padding] for row in rows)
        make.append(
            f"CREATE TEMP TRIGGER note_{event}_{table} AFTER {event} ON main.{table}"
            f" BEGIN INSERT INTO changed VALUES ({'), ('.join(map(', '.join, notes))}); END"
        )
        drop.append(f"DROP TRIGGER IF EXISTS temp.note_{event}_{table}")
    try:
        for statement in make:
            await database.run(statement)
        yield keys
    finally:
        with suppress(StorageError):  # They go with the connection in any case.
            for statement in (*drop, "DROP TABLE IF EXISTS temp.changed"):
                await database.run(statement)


async def _copy_again(database: Database, copy: Path, keys: _Keys, changes: list[Any]) -> None:
    """Rows go over as they are, so the copy's own triggers and foreign keys must not act."""
    if not changes:
        return
    async with database.aside(copy) as session:
        await session.run("ATTACH ? AS live", database.for_reading)
        triggers = await session.run("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
        await session.run("BEGIN")
        for name, _ in triggers:
            await session.run(f"DROP TRIGGER main.{name}")
        for table in {name for name, *_ in changes}:
            rows = {change[1 : 1 + len(keys[table])] for change in changes if change[0] == table}
            match = " AND ".join(f"{column} = ?" for column in keys[table])
            await session.run_many(f"DELETE FROM main.{table} WHERE {match}", rows)
            await session.run_many(
                f"REPLACE INTO main.{table} SELECT * FROM live.{table} WHERE {match}", rows
            )
        await session.run("DELETE FROM main.sqlite_sequence")
        await session.run("INSERT INTO main.sqlite_sequence SELECT * FROM live.sqlite_sequence")
        for _, statement in triggers:
            await session.run(statement)
        await session.run("COMMIT")
