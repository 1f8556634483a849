"""Stores each player's own settings."""

from typing import Any

from cachetools import LRUCache
from pydantic import BaseModel, ConfigDict

from bot.storage.database import Database, OwnedData, Session
from bot.storage.wipe import note_deletion

_MOST_KNOWN = 20_000


class Preferences(BaseModel):
    model_config = ConfigDict(frozen=True)

    text_only: bool = False
    no_dms: bool = False
    no_pings: bool = False
    two_colours: bool = False
    auto_play: bool = False
    host_alerts: bool | None = None
    """An owner wants a DM when the bot is in trouble. Only plain bools are in a player's menu."""
    language: str | None = None
    """None follows their Discord client."""
    client_language: str = "en"
    """Their client's language, when they were last seen."""

    @property
    def reads(self) -> str:
        return self.language or self.client_language

    @property
    def are_chosen(self) -> bool:
        """Says whether the player has changed any. The client's language is noted unasked."""
        return self != Preferences(client_language=self.client_language)


_USUAL = Preferences()


class PreferenceStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: LRUCache[int, Preferences] = LRUCache(_MOST_KNOWN)
        """Caches them, as every interaction asks and must not queue behind other tables' moves."""

    async def of(self, user: int) -> Preferences:
        if user not in self._known:
            async with self._database.session() as session:
                self._known[user] = await _read(session, user)
        return self._known[user]

    async def keep(self, user: int, preferences: Preferences) -> None:
        await self.amend(user, **preferences.model_dump())

    async def amend(self, user: int, **changes: Any) -> Preferences:
        async with self._database.transaction() as session:
            amended = (await _read(session, user)).model_copy(update=changes)
            await session.run(
                "INSERT OR REPLACE INTO preferences VALUES (?, ?)", user, amended.model_dump_json()
            )
        self._known[user] = amended
        return amended

    async def forget(self, user: int, now: float) -> None:
        """Deletes a user's row, if there is one, and leaves its bytes to the next wipe."""
        async with self._database.transaction() as session:
            if await session.run("DELETE FROM preferences WHERE user = ? RETURNING 1", user):
                await note_deletion(session, now)
        self._known.pop(user, None)


async def _read(session: Session, user: int) -> Preferences:
    stored = await session.value("SELECT preferences FROM preferences WHERE user = ?", user)
    return Preferences.model_validate_json(stored) if stored else _USUAL


async def _export(session: Session, user: int) -> dict[str, Any]:
    return {"preferences": (await _read(session, user)).model_dump()}


OWNED = OwnedData(_export, by_user=("preferences",))
