"""Exports or erases all that is stored about one person."""

import json
from collections.abc import Callable
from typing import Any, TypeAlias

from bot.engine.refusal import Refusal
from bot.storage import ledger, messages, preferences, records, tables, waiting
from bot.storage.database import Database, OwnedData, Session
from bot.storage.preferences import PreferenceStore
from bot.storage.tables import ENDED_OTHERWISE, HAS_THEIR_ID, IS_THEIRS, SEATS, THEIR_FINISHED
from bot.storage.wipe import note_deletion, wipe_if_small

Scrub: TypeAlias = Callable[[dict[str, Any]], None]

_CORE = (preferences, ledger, records, waiting, tables, messages)
_TABLES_AT_ONCE = 5
"""This many are scrubbed in one transaction, during which every move waits."""


def all_owned(database: Database) -> list[OwnedData]:
    """Returns the core's own declarations, and then those that features have registered."""
    return [*(store.OWNED for store in _CORE), *database.registered]


async def gather(database: Database, user: int) -> dict[str, Any]:
    """Collects a user's export. Discord ids are strings, as JSON readers round long numbers."""
    data: dict[str, Any] = {"user": str(user)}
    async with database.long_read, database.reader() as session:
        await session.run("BEGIN")
        for owned in all_owned(database):
            data.update(await owned.export(session, user))
    return data


async def is_known(database: Database, user: int) -> bool:
    """Says whether anything is stored about a user, beyond the language of their client."""
    await database.write_batched()  # What is still queued may name them.
    places: dict[str, str] = {}
    for owned in all_owned(database):
        places |= dict.fromkeys(owned.by_user, "user = ?1") | dict(owned.mentions)
    del places["preferences"]
    anywhere = " OR ".join(
        f"EXISTS (SELECT 1 FROM {table} WHERE {rows})" for table, rows in places.items()
    )
    found = await database.run(f"SELECT 1 WHERE {anywhere}", user)
    return bool(found) or (await PreferenceStore(database).of(user)).are_chosen


async def erase(database: Database, user: int, now: float, scrub: Scrub) -> None:
    """Removes a person's id and name. `scrub` does that, in place, to an ended table's snapshot.

    Their games go a few at a time, so if this is cut short, asking again takes up the rest.
    Raises `Refusal` if they have sat down since they asked.
    """
    await database.write_batched()  # What is still queued may name them.
    async with database.session() as session:
        await _require_unseated(session, user)
    while True:
        async with database.transaction() as session:
            await note_deletion(session, now)
            if not await _erase_some_games(session, user, scrub):
                await _require_unseated(session, user)
                await _scrub_tables(session, user, ENDED_OTHERWISE, scrub)
                for owned in all_owned(database):
                    await _erase_rows(session, user, now, owned)
                break
    await wipe_if_small(database)


async def _require_unseated(session: Session, user: int) -> None:
    if seated := await session.run(
        f"SELECT channel FROM tables, {SEATS}"
        f" WHERE status IN ('lobby', 'playing') AND {HAS_THEIR_ID} AND {IS_THEIRS}",
        user,
    ):
        raise Refusal("still_seated", channel=seated[0][0], others=())


async def _erase_some_games(session: Session, user: int, scrub: Scrub) -> bool:
    """Takes a user out of a few finished games. Returns False if none was left."""
    games = await session.run(f"{THEIR_FINISHED} LIMIT ?2", user, _TABLES_AT_ONCE)
    listed = ", ".join(str(table) for (table,) in games)
    await _scrub_tables(session, user, listed, scrub)
    for rows in ("results INDEXED BY results_by_table", "uncounted"):
        await session.run(f"DELETE FROM {rows} WHERE user = ? AND table_id IN ({listed})", user)
    return bool(games)


async def _erase_rows(session: Session, user: int, now: float, owned: OwnedData) -> None:
    if owned.before_forget:
        await owned.before_forget(session, user, now)
    for table in owned.by_user:
        await session.run(f"DELETE FROM {table} WHERE user = ?", user)


async def _scrub_tables(session: Session, user: int, ids: str, scrub: Scrub) -> None:
    scrubbed, unreadable = [], []
    for table, status, stored in await session.run(
        "SELECT id, status, CAST(snapshot AS BLOB) FROM tables"
        f" WHERE id IN ({ids}) AND {HAS_THEIR_ID}",
        user,
    ):
        if status != "corrupt" and (snapshot := _scrubbed(stored, scrub)):
            scrubbed.append((snapshot, table))
        else:
            unreadable.append((table,))
    await session.run_many("UPDATE tables SET snapshot = ? WHERE id = ?", scrubbed)
    # The row stays, for the sake of the other players' results.
    await session.run_many(
        "UPDATE tables SET snapshot = '', status = 'corrupt' WHERE id = ?", unreadable
    )


def _scrubbed(stored: bytes, scrub: Scrub) -> str | None:
    try:
        scrub(snapshot := json.loads(stored))
    except (ValueError, LookupError, TypeError):
        return None
    return json.dumps(snapshot, ensure_ascii=False, separators=(",", ":"))
