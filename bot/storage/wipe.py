"""Wipes deleted rows from the bytes of the database's files.

SQLite zeroes a row that it deletes, but not the copies in its log, or those that were left behind
when pages were rebalanced. A VACUUM and an emptied log remove them.
"""

import logging

from bot.durations import DAY
from bot.storage.database import Database, Session
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

QUICK_BYTES = 8 * 2**20
"""A file up to this size is wiped at once, since that is too quick for a player to notice."""
_NOTES = "facts WHERE name IN ('traces_due_at', 'traces_under_way')"
"""A stored database may hold either name."""


async def note_deletion(session: Session, now: float) -> None:
    """Makes a wipe due in a day. Call it in the transaction that deletes, so no crash loses it."""
    await session.run("INSERT OR IGNORE INTO facts VALUES ('traces_due_at', ?)", now + DAY)


async def next_wipe(database: Database) -> float | None:
    """Says when a wipe is due, if anything has been deleted since the last one."""
    due = await database.value(f"SELECT min(value) FROM {_NOTES}")
    return None if due is None else float(due)


async def wipe_if_small(database: Database) -> None:
    """Wipes a small file from which something has been deleted, without waiting until it is due."""
    if await next_wipe(database) is not None:
        sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if await database.value(sql) <= QUICK_BYTES:
            await wipe_file(database)


async def wipe_file(database: Database) -> None:
    """Rewrites the file, while every move waits. A failure is logged, and leaves the wipe due."""
    try:
        async with database.long_read, database.session() as session:
            # A VACUUM fills the log with a whole copy, so first make sure that it can be emptied.
            await _empty_log(session)
            try:
                await session.run("VACUUM")
            finally:
                await _empty_log(session)
            await session.run(f"DELETE FROM {_NOTES}")
    except StorageError as error:
        log.error("Deleted data could not be wiped from the file yet: %s", error)


async def _empty_log(session: Session) -> None:
    is_busy = await session.value("PRAGMA wal_checkpoint(TRUNCATE)")
    if is_busy:
        raise StorageError("Another program is reading the database.")
