"""Stores which servers the bot keeps from before it chose them, and which it is leaving."""

from collections.abc import Iterable
from enum import StrEnum

from bot.storage.database import Database

_UPGRADED = "keep_present_servers"
_SET = (
    "INSERT INTO guilds (id, admission) VALUES (?, ?)"
    " ON CONFLICT DO UPDATE SET admission = excluded.admission"
)


class Admission(StrEnum):
    KEPT = "kept"
    TOLD = "told"
    """It has been told why the bot leaves."""


class Admissions:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def keep_all_present(self) -> None:
        """Has the next check do as after the upgrade."""
        await self._database.remember(_UPGRADED, 1)

    async def keep_if_upgraded(self, present: Iterable[int]) -> None:
        """Keeps these servers for good, if this is the first start after the upgrade."""
        if await self._database.recall(_UPGRADED):
            async with self._database.transaction() as session:
                await session.run_many(_SET, ((guild, Admission.KEPT) for guild in present))
                await session.run("DELETE FROM facts WHERE name = ?", _UPGRADED)

    async def of(self, guild: int) -> Admission | None:
        stored = await self._database.value("SELECT admission FROM guilds WHERE id = ?", guild)
        return Admission(stored) if stored else None

    async def set(self, guild: int, admission: Admission | None) -> None:
        await self._database.run(_SET, guild, admission)
