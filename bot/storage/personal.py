"""All that is stored about one person: to hand over, or to erase."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from bot.storage.database import Database
from bot.storage.ledger import Ledger, entries_of
from bot.storage.preferences import PreferenceStore
from bot.storage.records import Records


async def gather(database: Database, user: int) -> dict[str, Any]:
    """Discord ids are strings, as JSON readers round numbers that long."""
    async with database.session() as session:
        wallets = [
            {
                "server": str(guild),
                "balance": balance,
                "ledger": [asdict(entry) for entry in await entries_of(session, wallet)],
            }
            for wallet, guild, balance in await session.run(
                "SELECT id, guild, balance FROM accounts WHERE kind = 'wallet' AND owner = ?", user
            )
        ]
        results = await session.run(
            "SELECT guild, game, table_id, place, rating FROM results WHERE user = ?", user
        )
        dm = await session.value("SELECT channel FROM dm_channels WHERE user = ?", user)
    return {
        "user": str(user),
        "dm_channel": dm and str(dm),
        "preferences": (await PreferenceStore(database).of(user)).model_dump(),
        "wallets": wallets,
        "records": [
            asdict(record) | {"user": str(user), "server": str(guild)}
            for guild in sorted({guild for guild, *_ in results})
            for record in await Records(database).of(guild, user)
        ],
        "games": [
            {"server": str(guild), "game": game, "table": table, "place": place, "rating": rating}
            for guild, game, table, place, rating in results
        ],
    }


async def erase(
    database: Database, user: int, now: float, scrub: Callable[[dict[str, Any]], None]
) -> None:
    """Remove a person's id and name. `scrub` does that, in place, to a table's snapshot."""
    async with database.transaction() as session:
        for table, stored in await session.run(
            "SELECT id, snapshot FROM tables WHERE id IN"
            " (SELECT table_id FROM results WHERE user = ? UNION SELECT table_id FROM messages)"
            " AND status IN ('finished', 'closed') AND instr(snapshot, ?)",
            *(user, str(user)),
        ):
            scrub(snapshot := json.loads(stored))
            await session.run(
                "UPDATE tables SET snapshot = ? WHERE id = ?", json.dumps(snapshot), table
            )
        await session.run(
            "DELETE FROM tables WHERE status = 'corrupt' AND instr(snapshot, ?)", str(user)
        )
        for (guild,) in await session.run(
            "SELECT guild FROM accounts WHERE kind = 'wallet' AND owner = ?", user
        ):
            await Ledger(session, guild, now).forget(user)
        for table in ("results", "records", "messages", "preferences", "dm_channels"):
            await session.run(f"DELETE FROM {table} WHERE user = ?", user)
    # Old pages linger in the write-ahead log until it is emptied.
    await database.run("PRAGMA wal_checkpoint(TRUNCATE)")
