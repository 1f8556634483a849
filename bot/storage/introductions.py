"""Who is new to a game."""

from typing import Any

from bot.storage.database import Database, OwnedData, Session


class Introductions:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def is_first(self, user: int, game: str) -> bool:
        """True once, and never for somebody who has a record at the game in any server."""
        return bool(
            await self._database.run(
                "INSERT OR IGNORE INTO introductions SELECT ?1, ?2 WHERE NOT EXISTS"
                " (SELECT 1 FROM records WHERE user = ?1 AND game = ?2) RETURNING 1",
                *(user, game),
            )
        )


async def _export(session: Session, user: int) -> dict[str, Any]:
    rows = await session.run("SELECT game FROM introductions WHERE user = ?", user)
    return {"lessons_offered": [game for (game,) in rows]}


OWNED = OwnedData(_export, by_user=("introductions",))
