"""Hands a person their data, or erases it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from bot.delivery.keeper import Keeper
from bot.storage import personal
from bot.storage.database import Database
from bot.storage.preferences import PreferenceStore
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
        if await personal.is_known(self.database, user):
            for forget in self.forgetters:
                await forget(user)
            self.keeper.forget(user)
            await self.registry.forget(user)
        await self.preferences.forget(user, now)
