"""Each player's own settings."""

from collections import OrderedDict
from typing import Any

from pydantic import BaseModel, ConfigDict

from bot.storage.database import Database, Session

_MOST_KNOWN = 20_000


class Preferences(BaseModel):
    model_config = ConfigDict(frozen=True)

    text_only: bool = False
    no_dms: bool = False
    no_pings: bool = False
    two_colours: bool = False
    auto_play: bool = False
    language: str | None = None
    """None follows their Discord client."""
    client_language: str = "en"
    """Their client's, when they were last seen."""

    @property
    def reads(self) -> str:
        return self.language or self.client_language


_USUAL = Preferences()


class PreferenceStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: OrderedDict[int, Preferences] = OrderedDict()
        """Every interaction asks, and must not queue behind other tables' moves."""

    async def of(self, user: int) -> Preferences:
        if user in self._known:
            return self._note(user, self._known[user])
        async with self._database.session() as session:
            return self._note(user, await _read(session, user))

    async def keep(self, user: int, preferences: Preferences) -> None:
        await self.amend(user, **preferences.model_dump())

    async def amend(self, user: int, **changes: Any) -> Preferences:
        async with self._database.transaction() as session:
            amended = (await _read(session, user)).model_copy(update=changes)
            await session.run(
                "INSERT OR REPLACE INTO preferences VALUES (?, ?)", user, amended.model_dump_json()
            )
        return self._note(user, amended)

    def forget(self, user: int) -> None:
        """Their row has been erased."""
        self._known.pop(user, None)

    def _note(self, user: int, preferences: Preferences) -> Preferences:
        self._known[user] = preferences
        self._known.move_to_end(user)
        if len(self._known) > _MOST_KNOWN:
            self._known.popitem(last=False)
        return preferences


async def _read(session: Session, user: int) -> Preferences:
    stored = await session.value("SELECT preferences FROM preferences WHERE user = ?", user)
    return Preferences.model_validate_json(stored) if stored else _USUAL
