"""Stores who has asked to be called when a channel's next lobby opens."""

from typing import Any

from bot.storage.database import Database, OwnedData, Session

MOST_WAITING = 20


class WaitingList:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, channel: int, user: int, now: float, until: float) -> bool:
        """Puts a user on a channel's list. Returns False if the list is full."""
        async with self._database.transaction() as session:
            await _drop_lapsed_waits(session, now)
            sql = "SELECT count(*) FROM waiting WHERE channel = ? AND user != ?"
            if fits := await session.value(sql, channel, user) < MOST_WAITING:
                await session.run(
                    "INSERT INTO waiting VALUES (?, ?, ?, ?)"
                    " ON CONFLICT DO UPDATE SET until = excluded.until",
                    channel,
                    user,
                    now,
                    until,
                )
        return bool(fits)

    async def of(self, channel: int, now: float) -> list[int]:
        """Lists who is waiting, in the order in which they asked."""
        sql = "SELECT user FROM waiting WHERE channel = ? AND until > ? ORDER BY asked_at"
        return [user for (user,) in await self._database.run(sql, channel, now)]

    async def remove(self, channel: int, user: int) -> None:
        await self._database.run(
            "DELETE FROM waiting WHERE channel = ? AND user = ?", channel, user
        )

    async def clear(self, channel: int) -> None:
        await self._database.run("DELETE FROM waiting WHERE channel = ?", channel)


async def _drop_lapsed_waits(session: Session, now: float) -> None:
    await session.run("DELETE FROM waiting WHERE until <= ?", now)


async def _export(session: Session, user: int) -> dict[str, Any]:
    rows = await session.run("SELECT channel FROM waiting WHERE user = ?", user)
    return {"waiting_in": [str(channel) for (channel,) in rows]}


OWNED = OwnedData(_export, by_user=("waiting",), drop_expired=_drop_lapsed_waits)
