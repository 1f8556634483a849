"""Hands a person their data, or erases it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from bot.delivery.keeper import Keeper
from bot.storage import forgotten, personal
from bot.storage.backup import BACKED_UP
from bot.storage.database import Database
from bot.storage.preferences import PreferenceStore
from bot.tables.commands import Replace
from bot.tables.registry import TableRegistry


@dataclass
class PersonalData:
    database: Database
    preferences: PreferenceStore
    registry: TableRegistry
    keeper: Keeper
    forgetters: list[Callable[[int], Awaitable[None]]] = field(default_factory=list)
    """Each takes a user out of what a feature holds in memory, before their rows are erased."""

    async def export(self, user: int) -> dict[str, Any]:
        return await personal.gather(self.database, user)

    async def forget(self, user: int, now: float) -> None:
        """Raises `Refusal` while they have a seat in a channel."""
        self.registry.require_unseated(user)
        was_known = await self._erase(user, now)
        # A backup may hold somebody whom the database no longer does.
        if was_known or await self.database.recall(BACKED_UP):
            await forgotten.note_request(self.database, user, now)

    async def forget_again(self, now: float) -> int:
        """Erases the people whom a restore has brought back, seated or not, and counts them."""
        users = await forgotten.due_again(self.database)
        for user in users:
            for forget in self.forgetters:  # First, so that no feature seats them anew.
                await forget(user)
            await self.registry.tell(self.registry.seating(user), Replace(user))
            await self._erase(user, now)
        await forgotten.note_done(self.database)
        return len(users)

    async def _erase(self, user: int, now: float) -> bool:
        """Returns whether more than their language was stored."""
        if is_known := await personal.is_known(self.database, user):
            for forget in self.forgetters:
                await forget(user)
            self.keeper.forget(user)
            await self.registry.forget(user)
        await self.preferences.forget(user, now)
        return is_known
