"""Each player's own settings."""

from pydantic import BaseModel, ConfigDict

from bot.storage.database import Database


class Preferences(BaseModel):
    model_config = ConfigDict(frozen=True)

    text_only: bool = False
    no_dms: bool = False
    no_pings: bool = False
    two_colours: bool = False
    auto_play: bool = False


class PreferenceStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, user: int) -> Preferences:
        rows = await self._database.run("SELECT preferences FROM preferences WHERE user = ?", user)
        return Preferences.model_validate_json(rows[0][0]) if rows else Preferences()

    async def keep(self, user: int, preferences: Preferences) -> None:
        await self._database.run(
            "INSERT OR REPLACE INTO preferences VALUES (?, ?)", user, preferences.model_dump_json()
        )
