"""All that is stored about one person: to hand over, or to erase."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeAlias

from bot.engine.refusal import Refusal
from bot.storage.daily import attempts_of, mark_attempts
from bot.storage.database import Database, Session
from bot.storage.ledger import Ledger, entry_rows
from bot.storage.preferences import PreferenceStore
from bot.storage.records import Records
from bot.storage.seasons import nights_of
from bot.storage.traces import note_traces, wipe_if_small

Scrub: TypeAlias = Callable[[dict[str, Any]], None]

KEYED_BY_USER = (
    "results",
    "records",
    "messages",
    "preferences",
    "dm_channels",
    "uncounted",
    "departed",
    "night_results",
    "night_names",
    "seasons",
    "waiting",
    "daily_attempts",
    "daily_habits",
    "introductions",
)
_TABLES_AT_ONCE = 5
"""Scrubbed in one transaction, during which every move waits."""
_SEATS = "json_each(iif(json_valid(snapshot), snapshot, '{}'), '$.seats') AS seat"
_IS_THEIRS = "json_extract(seat.value, '$.user') = ?1"
_HAS_THEIR_ID = "instr(CAST(snapshot AS BLOB), CAST(?1 AS BLOB))"
_THEIR_FINISHED = """
    SELECT table_id FROM results WHERE user = ?1
    UNION ALL SELECT table_id FROM uncounted WHERE user = ?1
"""
"""A finished table has a row in one of the two for all whom it names. The other tables are few."""
_OPEN = "SELECT id FROM tables WHERE status IN ('lobby', 'playing')"
_ENDED_OTHERWISE = """
    SELECT id FROM tables WHERE status = 'closed'
    UNION ALL SELECT id FROM tables WHERE status = 'corrupt'
"""


async def gather(database: Database, user: int) -> dict[str, Any]:
    """Discord ids are strings, as JSON readers round numbers that long."""
    async with database.upkeep, database.aside() as session:
        await session.run("BEGIN")
        wallets, tables = await _wallets(session, user), await _tables(session, user)
        nights, dailies = await nights_of(session, user), await attempts_of(session, user)
        lessons = await session.run("SELECT game FROM introductions WHERE user = ?", user)
        guilds = await session.run("SELECT DISTINCT guild FROM records WHERE user = ?", user)
        departed = await session.run("SELECT guild FROM departed WHERE user = ?", user)
        waiting = await session.run("SELECT channel FROM waiting WHERE user = ?", user)
        dm = await session.value("SELECT channel FROM dm_channels WHERE user = ?", user)
        messages = await session.run(
            "SELECT table_id, kind, channel, message FROM messages WHERE user = ?", user
        )
    return {
        "user": str(user),
        "dm_channel": dm and str(dm),
        "preferences": (await PreferenceStore(database).of(user)).model_dump(),
        "wallets": wallets,
        "records": [
            asdict(record) | {"user": str(user), "server": str(guild)}
            for (guild,) in guilds
            for record in await Records(database).of(guild, user)
        ],
        "servers_left": [str(guild) for (guild,) in departed],
        "waiting_in": [str(channel) for (channel,) in waiting],
        "tables": tables,
        **nights,
        "daily_deals": dailies,
        "lessons_offered": [game for (game,) in lessons],
        "messages": [
            {"table": table, "kind": kind, "channel": str(channel), "message": str(message)}
            for table, kind, channel, message in messages
        ],
    }


async def is_known(database: Database, user: int) -> bool:
    """Says whether anything is stored about a user, beyond the language of their client."""
    await database.write_unhurried()  # What is still queued may name them.
    places = [
        *(f"{table} WHERE user = ?1" for table in KEYED_BY_USER if table != "preferences"),
        "accounts WHERE kind = 'wallet' AND owner = ?1",
        f"tables WHERE id IN ({_OPEN} UNION ALL {_ENDED_OTHERWISE}) AND {_HAS_THEIR_ID}",
        f"nights WHERE {_HAS_THEIR_ID}",
    ]
    anywhere = " OR ".join(f"EXISTS (SELECT 1 FROM {place})" for place in places)
    found = await database.run(f"SELECT 1 WHERE {anywhere}", user)
    return bool(found) or (await PreferenceStore(database).of(user)).are_chosen


async def erase(database: Database, user: int, now: float, scrub: Scrub) -> None:
    """Remove a person's id and name. `scrub` does that, in place, to an ended table's snapshot.

    Their games go a few at a time, so if this is cut short, asking again takes up the rest.
    Raises `Refusal` if they have sat down since they asked.
    """
    await database.write_unhurried()  # What is still queued may name them.
    async with database.session() as session:
        await _require_unseated(session, user)
    while True:
        async with database.transaction() as session:
            await note_traces(session, now)
            if not await _erase_some_games(session, user, scrub):
                await _require_unseated(session, user)
                await _erase_the_rest(session, user, now, scrub)
                break
    await wipe_if_small(database)


async def _require_unseated(session: Session, user: int) -> None:
    if seated := await session.run(
        f"SELECT channel FROM tables, {_SEATS}"
        f" WHERE status IN ('lobby', 'playing') AND {_HAS_THEIR_ID} AND {_IS_THEIRS}",
        user,
    ):
        raise Refusal("still_seated", channel=seated[0][0], others=())


async def _erase_some_games(session: Session, user: int, scrub: Scrub) -> bool:
    """False if none was left."""
    tables = await session.run(f"{_THEIR_FINISHED} LIMIT ?2", user, _TABLES_AT_ONCE)
    listed = ", ".join(str(table) for (table,) in tables)
    await _scrub_tables(session, user, listed, scrub)
    for rows in ("results INDEXED BY results_by_table", "uncounted"):
        await session.run(f"DELETE FROM {rows} WHERE user = ? AND table_id IN ({listed})", user)
    return bool(tables)


async def _erase_the_rest(session: Session, user: int, now: float, scrub: Scrub) -> None:
    await _scrub_tables(session, user, _ENDED_OTHERWISE, scrub)
    for (guild,) in await session.run(
        "SELECT guild FROM accounts WHERE kind = 'wallet' AND owner = ?", user
    ):
        await Ledger(session, guild, now).forget(user)
    await mark_attempts(session, user, now)
    for table in KEYED_BY_USER:
        await session.run(f"DELETE FROM {table} WHERE user = ?", user)


async def _wallets(session: Session, user: int) -> list[dict[str, Any]]:
    rows = await session.run(
        """
        SELECT id, guild, balance, (SELECT total(amount) FROM holds WHERE account = id),
            date(topped_up_on * 86400, 'unixepoch')
        FROM accounts WHERE kind = 'wallet' AND owner = ?
        """,
        user,
    )
    return [
        {
            "server": str(guild),
            "balance": balance,
            "on_tables": int(held),
            "topped_up_on": day,
            "ledger": await entry_rows(session, wallet),
        }
        for wallet, guild, balance, held, day in rows
    ]


async def _tables(session: Session, user: int) -> list[dict[str, Any]]:
    """Their seats, and no cards: some of these games are still on."""
    return await session.named(
        f"""
        SELECT tables.id AS "table", CAST(tables.guild AS TEXT) AS server,
            CAST(channel AS TEXT) AS channel, tables.game, status, saved_at AS at, seat.key AS seat,
            json_extract(seat.value, '$.name') AS name,
            json_extract(seat.value, '$.handle') AS username,
            json_extract(seat.value, '$.presence') AS presence, place, rating
        FROM tables, {_SEATS}
        LEFT JOIN results INDEXED BY results_by_table ON table_id = tables.id AND user = ?1
        WHERE tables.id IN ({_THEIR_FINISHED} UNION ALL {_OPEN} UNION ALL {_ENDED_OTHERWISE})
            AND {_IS_THEIRS}
        ORDER BY tables.id
        """,
        user,
    )


async def _scrub_tables(session: Session, user: int, ids: str, scrub: Scrub) -> None:
    scrubbed, unreadable = [], []
    for table, status, stored in await session.run(
        "SELECT id, status, CAST(snapshot AS BLOB) FROM tables"
        f" WHERE id IN ({ids}) AND {_HAS_THEIR_ID}",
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
