"""Stores each server's settings, and deletes its data once the bot has long been removed."""

from collections.abc import Awaitable, Callable, Collection, Iterable
from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ConfigDict

from bot.durations import DAY
from bot.storage.database import Database
from bot.storage.personal import all_owned
from bot.storage.wipe import note_deletion, wipe_if_small

KEPT_AFTER_REMOVAL = 30 * DAY
_GUILDS_IN = """
    WITH RECURSIVE found (id) AS (
        SELECT 0 UNION ALL
        SELECT (SELECT min(guild) FROM {} WHERE guild > found.id) FROM found WHERE id NOT NULL
    )
    SELECT id FROM found WHERE id > 0
"""
"""Hops from server to server in the index, where DISTINCT would read all of it. 0 is no server."""
_UPGRADED = "keep_present_servers"
_ADMIT = (
    "INSERT INTO guilds (id, admission) VALUES (?, ?)"
    " ON CONFLICT DO UPDATE SET admission = excluded.admission"
)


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
    """The zone's name in the IANA database."""
    language: str | None = None
    """The language of its channels. None follows the server's own setting in Discord."""
    night_role: int | None = None
    """The role that a planned night's reminder pings."""
    daily_channel: int | None = None
    """Where the daily deal is posted each morning."""


class GuildStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.watchers: list[Callable[[int, GuildSettings, GuildSettings], Awaitable[None]]] = []
        """Told of a server's settings before and after each change."""
        self._languages: dict[int, str | None] = {}
        self._known: dict[int, GuildSettings] = {}
        """Caches the settings, which a night asks for at every move of its tables."""

    async def load(self) -> None:
        rows = await self._database.run(
            "SELECT id, json_extract(settings, '$.language') AS language FROM guilds"
            " WHERE json_valid(settings) AND language IS NOT NULL"
        )
        self._languages = dict(rows)

    def language(self, guild: int) -> str | None:
        """Returns a server's chosen language from memory, since drawing never waits."""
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
                guild,
                settings.model_dump_json(),
            )
        self._languages[guild], self._known[guild] = settings.language, settings
        for watcher in self.watchers:
            await watcher(guild, before, settings)
        return settings

    async def note_present(self, present: Collection[int], now: float) -> None:
        """Notes which servers the bot is in. The others start to count down to a purge."""
        async with self._database.transaction() as session:
            # A server can have left data without ever being noted here.
            for owned in all_owned(self._database):
                if owned.by_guild:
                    found = _GUILDS_IN.format(owned.by_guild[0])
                    await session.run(f"INSERT OR IGNORE INTO guilds (id) {found}")
            known = dict(await session.run("SELECT id, removed_at FROM guilds"))
            await session.run_many(
                "INSERT INTO guilds (id) VALUES (?) ON CONFLICT DO UPDATE SET removed_at = NULL",
                ((guild,) for guild in present if known.get(guild, now) is not None),
            )
            await session.run_many(
                "UPDATE guilds SET removed_at = ? WHERE id = ? AND removed_at IS NULL",
                ((now, guild) for guild in known if guild not in present),
            )

    async def next_purge(self) -> float | None:
        """Says when the data of a server that has removed the bot is next due to go."""
        sql = "SELECT min(removed_at) + ? FROM guilds"
        due: float | None = await self._database.value(sql, KEPT_AFTER_REMOVAL)
        return due

    async def purge(self, now: float) -> list[int]:
        """Deletes the data of the servers that have been gone long enough, and returns their ids.

        Each goes in one transaction, so a server that adds the bot back meanwhile is whole or
        gone, even after a kill, and whatever it stores next comes after. Moves wait for it.
        """
        purged = []
        while guild := await self._purge_one(now):
            purged.append(guild)
        await wipe_if_small(self._database)
        return purged

    async def drop_expired(self, now: float) -> None:
        """Deletes the rows that were kept only until a time."""
        async with self._database.session() as session:
            for owned in all_owned(self._database):
                if owned.drop_expired:
                    await owned.drop_expired(session, now)

    async def _purge_one(self, now: float) -> int | None:
        async with self._database.transaction() as session:
            guild: int | None = await session.value(
                "SELECT id FROM guilds WHERE removed_at <= ? LIMIT 1", now - KEPT_AFTER_REMOVAL
            )
            if guild is None:
                return None
            for owned in all_owned(self._database):
                for table in owned.by_guild:
                    await session.run(f"DELETE FROM {table} WHERE guild = ?", guild)
            await session.run("DELETE FROM guilds WHERE id = ?", guild)
            await note_deletion(session, now)
        self._languages.pop(guild, None)
        self._known.pop(guild, None)
        return guild


class Admission(StrEnum):
    KEPT = "kept"
    TOLD = "told"
    """It has been told why the bot leaves."""


class Admissions:
    """Stores which servers the bot keeps from before it chose them, and which it is leaving."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def keep_all_present(self) -> None:
        """Has the next check do as after the upgrade."""
        await self._database.remember(_UPGRADED, 1)

    async def keep_if_upgraded(self, present: Iterable[int]) -> None:
        """Keeps these servers for good, if this is the first start after the upgrade."""
        if await self._database.recall(_UPGRADED):
            async with self._database.transaction() as session:
                await session.run_many(_ADMIT, ((guild, Admission.KEPT) for guild in present))
                await session.run("DELETE FROM facts WHERE name = ?", _UPGRADED)

    async def of(self, guild: int) -> Admission | None:
        stored = await self._database.value("SELECT admission FROM guilds WHERE id = ?", guild)
        return Admission(stored) if stored else None

    async def set(self, guild: int, admission: Admission | None) -> None:
        await self._database.run(_ADMIT, guild, admission)
