"""Each server's settings, and the end of its data once the bot has been removed."""

from collections.abc import Collection
from typing import Any

from pydantic import BaseModel, ConfigDict

from bot.storage.daily import drop_old_marks
from bot.storage.database import Database, Session
from bot.storage.ledger import drop_old_leftovers
from bot.storage.traces import note_traces, wipe_traces
from bot.storage.waiting import drop_lapsed_waits

KEPT_AFTER_REMOVAL = 30 * 86_400
_TABLES_AT_ONCE = 4
"""Deleted in one transaction, with their moves, while every other server's moves wait."""
_ROWS_AT_ONCE = 200
_KEYED_BY_GUILD = (
    *("records", "accounts", "leftovers", "departed"),
    *("nights", "night_results", "night_names", "seasons"),
    *("daily_deals", "daily_attempts", "daily_habits", "daily_marks"),
)
_DELETIONS = (
    ("tables", "true", _TABLES_AT_ONCE),
    # The ledger goes with the accounts, and with the bank's would go every top-up at once.
    ("accounts", "kind != 'bank'", _TABLES_AT_ONCE),
    *((table, "true", _ROWS_AT_ONCE) for table in _KEYED_BY_GUILD),
)
_GUILDS_IN = """
    WITH RECURSIVE found (id) AS (
        SELECT 0 UNION ALL
        SELECT (SELECT min(guild) FROM {} WHERE guild > found.id) FROM found WHERE id NOT NULL
    )
    SELECT id FROM found WHERE id > 0
"""
"""Hops from server to server in the index, where DISTINCT would read all of it. 0 is no server."""


class GuildSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    channels: tuple[int, ...] = ()
    """Where tables may open, their threads included. Empty means anywhere."""
    games_off: tuple[str, ...] = ()
    rules: dict[str, dict[str, Any]] = {}
    """Default house rules, by game."""
    timer: int = 60
    chips: bool = True
    time_zone: str | None = None
    """Its name in the IANA database."""
    language: str | None = None
    """Of what its channels see. None follows the server's own setting in Discord."""


class GuildStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._languages: dict[int, str | None] = {}
        self._known: dict[int, GuildSettings] = {}
        """A night asks at every move of its tables."""

    async def load(self) -> None:
        rows = await self._database.run(
            "SELECT id, json_extract(settings, '$.language') AS language FROM guilds"
            " WHERE json_valid(settings) AND language IS NOT NULL"
        )
        self._languages = dict(rows)

    def language(self, guild: int) -> str | None:
        """From memory, since drawing never waits."""
        return self._languages.get(guild)

    async def settings(self, guild: int) -> GuildSettings:
        if guild not in self._known:
            async with self._database.session() as session:
                stored = await session.value("SELECT settings FROM guilds WHERE id = ?", guild)
                self._known[guild] = GuildSettings.model_validate_json(stored or "{}")
        return self._known[guild]

    async def amend(self, guild: int, **changes: Any) -> GuildSettings:
        async with self._database.transaction() as session:
            stored = await session.value("SELECT settings FROM guilds WHERE id = ?", guild)
            before = GuildSettings.model_validate_json(stored or "{}")
            settings = GuildSettings.model_validate(before.model_dump() | changes)
            await session.run(
                "INSERT INTO guilds (id, settings) VALUES (?, ?)"
                " ON CONFLICT DO UPDATE SET settings = excluded.settings",
                *(guild, settings.model_dump_json()),
            )
        self._languages[guild], self._known[guild] = settings.language, settings
        return settings

    async def take_roll(self, present: Collection[int], now: float) -> None:
        """Note which servers the bot is in. The days of every other one start to run."""
        async with self._database.transaction() as session:
            # A server can have left data without ever being on a roll.
            for table in ("tables", "accounts", "nights", "daily_deals"):
                await session.run(f"INSERT OR IGNORE INTO guilds (id) {_GUILDS_IN.format(table)}")
            known = dict(await session.run("SELECT id, removed_at FROM guilds"))
            await session.run_many(
                "INSERT INTO guilds (id) VALUES (?) ON CONFLICT DO UPDATE SET removed_at = NULL",
                ((guild,) for guild in present if known.get(guild, now) is not None),
            )
            await session.run_many(
                "UPDATE guilds SET removed_at = ? WHERE id = ? AND removed_at IS NULL",
                ((now, guild) for guild in known if guild not in present),
            )

    async def purge(self, now: float) -> list[int]:
        """Delete all that belongs to servers that have been gone long enough, and name them.

        Meant to be called daily: it also clears up after players who were forgotten.
        """
        cutoff = now - KEPT_AFTER_REMOVAL
        due = await self._database.run("SELECT id FROM guilds WHERE removed_at <= ?", cutoff)
        purged = [guild for (guild,) in due if await self._delete(guild, now)]
        async with self._database.session() as session:
            await drop_old_leftovers(session, now)
            await drop_lapsed_waits(session, now)
            await drop_old_marks(session, now)
        await wipe_traces(self._database, now)
        return purged

    async def _delete(self, guild: int, now: float) -> bool:
        """False if the bot was added back before it was done."""
        async with self._database.session() as session:
            keys = await session.keys()
        deletions = list(_DELETIONS)
        while True:
            async with self._database.transaction() as session:
                if not await session.run(
                    "SELECT 1 FROM guilds WHERE id = ? AND removed_at <= ?",
                    *(guild, now - KEPT_AFTER_REMOVAL),
                ):
                    return False
                await note_traces(session, now)
                while deletions and not await _delete_some(session, guild, keys, *deletions[0]):
                    deletions.pop(0)
                if not deletions:
                    await session.run("DELETE FROM guilds WHERE id = ?", guild)
                    self._languages.pop(guild, None)
                    self._known.pop(guild, None)
                    return True


async def _delete_some(
    session: Session, guild: int, keys: dict[str, list[str]], table: str, which: str, most: int
) -> bool:
    """False if none was left."""
    found = await session.run(
        f"SELECT {', '.join(keys[table])} FROM {table} WHERE guild = ? AND {which} LIMIT ?",
        *(guild, most),
    )
    match = " AND ".join(f"{column} = ?" for column in keys[table])
    await session.run_many(f"DELETE FROM {table} WHERE {match}", found)
    return bool(found)
