"""Stores which messages show each table, so that a restart can find them again."""

from dataclasses import astuple, dataclass
from typing import Any

from bot.storage.database import Database, OwnedData, Session


@dataclass(frozen=True, slots=True)
class Posted:
    subject: int
    """The table, or whatever else it shows."""
    kind: str
    user: int
    channel: int
    message: int
    token: str | None = None
    expires: float = 0
    followup: bool = False


class MessageStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self) -> list[Posted]:
        return [Posted(*row) for row in await self._database.run("SELECT * FROM messages")]

    async def keep(self, posted: Posted) -> None:
        # The table may have been retired while its message was on the way.
        await self._run(
            "INSERT OR REPLACE INTO messages SELECT ?, ?, ?, ?, ?, ?, ?, ?"
            " WHERE EXISTS (SELECT 1 FROM tables WHERE id = ?)",
            *astuple(posted),
            posted.subject,
        )

    async def dm_channel(self, user: int) -> int | None:
        rows = await self._database.run("SELECT channel FROM dm_channels WHERE user = ?", user)
        return int(rows[0][0]) if rows else None

    async def keep_dm_channel(self, user: int, channel: int) -> None:
        await self._run("INSERT OR REPLACE INTO dm_channels VALUES (?, ?)", user, channel)

    async def drop_dm_channel(self, user: int) -> None:
        await self._run("DELETE FROM dm_channels WHERE user = ?", user)

    async def _run(self, sql: str, *parameters: Any) -> None:
        await self._database.write_batched((sql, *parameters))


async def _export(session: Session, user: int) -> dict[str, Any]:
    dm = await session.value("SELECT channel FROM dm_channels WHERE user = ?", user)
    messages = await session.run(
        "SELECT table_id, kind, channel, message FROM messages WHERE user = ?", user
    )
    return {
        "dm_channel": dm and str(dm),
        "messages": [
            {"table": table, "kind": kind, "channel": str(channel), "message": str(message)}
            for table, kind, channel, message in messages
        ],
    }


OWNED = OwnedData(_export, by_user=("messages", "dm_channels"))
