"""Each server's settings, and the end of its data once the bot has been removed."""

from collections.abc import Collection
from typing import Any

from pydantic import BaseModel, ConfigDict

from bot.storage.database import Database

KEPT_AFTER_REMOVAL = 30 * 86_400


class GuildSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    channels: tuple[int, ...] = ()
    """Where tables may open, their threads included. Empty means anywhere."""
    games_off: tuple[str, ...] = ()
    rules: dict[str, dict[str, Any]] = {}
    """Default house rules, by game."""
    timer: int = 60
    chips: bool = True


class GuildStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def settings(self, guild: int) -> GuildSettings:
        rows = await self._database.run("SELECT settings FROM guilds WHERE id = ?", guild)
        return GuildSettings.model_validate_json(rows[0][0]) if rows else GuildSettings()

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
        return settings

    async def take_roll(self, present: Collection[int], now: float) -> None:
        """Note which servers the bot is in. The days of every other one start to run."""
        async with self._database.transaction() as session:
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
        """Delete all that belongs to servers that have been gone long enough, and name them."""
        due = await self._database.run(
            "SELECT id FROM guilds WHERE removed_at <= ?", now - KEPT_AFTER_REMOVAL
        )
        for (guild,) in due:
            async with self._database.transaction() as session:
                for table in ("tables", "records", "accounts"):
                    await session.run(f"DELETE FROM {table} WHERE guild = ?", guild)
                await session.run("DELETE FROM guilds WHERE id = ?", guild)
        return [guild for (guild,) in due]
