"""All that is stored about one person: to hand over, or to erase."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeAlias

from bot.engine.refusal import Refusal
from bot.storage.daily import attempts_of, mark_attempts
from bot.storage.database import Database, Session
from bot.storage.ledger import Ledger, entries_of
from bot.storage.preferences import PreferenceStore
from bot.storage.records import Records
from bot.storage.seasons import nights_of
from bot.storage.traces import note_traces, wipe_traces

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
_SEATS = "json_each(iif(json_valid(snapshot), snapshot, '{}'), '$.seats') AS seat"
_IS_THEIRS = "json_extract(seat.value, '$.user') = ?1"
_MAY_NAME_THEM = """
    SELECT table_id FROM results WHERE user = ?1
    UNION SELECT table_id FROM uncounted WHERE user = ?1
    UNION SELECT id FROM tables INDEXED BY tables_by_guild WHERE status != 'finished'
"""
"""A finished table has a row in one of the two for all whom it names. The other tables are few."""


async def gather(database: Database, user: int) -> dict[str, Any]:
    """Discord ids are strings, as JSON readers round numbers that long."""
    async with database.session() as session:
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


async def erase(database: Database, user: int, now: float, scrub: Scrub) -> None:
    """Remove a person's id and name. `scrub` does that, in place, to an ended table's snapshot.

    Raises `Refusal` if they have sat down since they asked.
    """
    async with database.transaction() as session:
        if seated := await session.run(
            f"SELECT channel FROM tables, {_SEATS}"
            f" WHERE status IN ('lobby', 'playing') AND {_IS_THEIRS}",
            user,
        ):
            raise Refusal("still_seated", channel=seated[0][0], others=())
        await _scrub_tables(session, user, scrub)
        for (guild,) in await session.run(
            "SELECT guild FROM accounts WHERE kind = 'wallet' AND owner = ?", user
        ):
            await Ledger(session, guild, now).forget(user)
        await mark_attempts(session, user, now)
        for table in KEYED_BY_USER:
            await session.run(f"DELETE FROM {table} WHERE user = ?", user)
        await note_traces(session, now)
    await wipe_traces(database, now)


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
            "ledger": [asdict(entry) for entry in await entries_of(session, wallet)],
        }
        for wallet, guild, balance, held, day in rows
    ]


async def _tables(session: Session, user: int) -> list[dict[str, Any]]:
    """Their seats, and no cards: some of these games are still on."""
    columns = {
        "table": "tables.id",
        "server": "CAST(tables.guild AS TEXT)",
        "channel": "CAST(channel AS TEXT)",
        "game": "tables.game",
        "status": "status",
        "at": "saved_at",
        "seat": "seat.key",
        "name": "json_extract(seat.value, '$.name')",
        "username": "json_extract(seat.value, '$.handle')",
        "presence": "json_extract(seat.value, '$.presence')",
        "place": "place",
        "rating": "rating",
    }
    rows = await session.run(
        f"SELECT {', '.join(columns.values())} FROM tables, {_SEATS}"
        " LEFT JOIN results INDEXED BY results_by_table ON table_id = tables.id AND user = ?1"
        f" WHERE tables.id IN ({_MAY_NAME_THEM}) AND {_IS_THEIRS} ORDER BY tables.id",
        user,
    )
    return [dict(zip(columns, row, strict=True)) for row in rows]


async def _scrub_tables(session: Session, user: int, scrub: Scrub) -> None:
    scrubbed, unreadable = [], []
    for table, status, stored in await session.run(
        f"SELECT id, status, CAST(snapshot AS BLOB) FROM tables WHERE id IN ({_MAY_NAME_THEM})"
        " AND status NOT IN ('lobby', 'playing')"
        " AND instr(CAST(snapshot AS BLOB), CAST(?1 AS BLOB))",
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
