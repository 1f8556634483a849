"""Getting deleted rows out of the file itself.

SQLite zeroes a row that it deletes, but not the copies that were left behind when pages were
rebalanced. Only rewriting the file removes those.
"""

import logging

from bot.storage.database import Database, Session
from bot.storage.errors import StorageError
from bot.storage.rewrite import rewrite

log = logging.getLogger(__name__)

QUICK_BYTES = 8 * 2**20
"""A file up to this size is rewritten at once, and a larger one at most once a day."""
_DAY = 86_400
_DUE, _UNDER_WAY = "traces_due_at", "traces_under_way"
"""What is deleted while the file is being rewritten makes it due again."""


async def note_traces(session: Session, now: float) -> None:
    """Call in the transaction that deletes, so that a crash cannot lose the note."""
    await session.run("INSERT OR IGNORE INTO facts VALUES (?, ?)", _DUE, now + _DAY)


async def wipe_traces(database: Database, now: float) -> None:
    """Rewrite the file if that is due. A failure leaves it due, for the next call."""
    try:
        async with database.upkeep:
            async with database.session() as session:
                due = await session.value(
                    "SELECT min(value) FROM facts WHERE name IN (?, ?)", _DUE, _UNDER_WAY
                )
                if due is None or (now < due and await _size(session) > QUICK_BYTES):
                    return
                await session.run(
                    "UPDATE OR REPLACE facts SET name = ? WHERE name = ?", _UNDER_WAY, _DUE
                )
            await rewrite(database)
            await database.run("DELETE FROM facts WHERE name = ?", _UNDER_WAY)
    except StorageError as error:
        log.error("Deleted data could not be wiped from the file yet: %s", error)


async def _size(session: Session) -> int:
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int(await session.value(query))
