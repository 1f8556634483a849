"""Reads and resets a server's wallets, outside any table's transaction."""

from bot.storage.database import Database
from bot.storage.ledger import Ledger, Statement


class Wallets:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def statement(self, guild: int, user: int, entries: int, now: float) -> Statement:
        async with self._database.transaction() as session:
            return await Ledger(session, guild, now).statement(user, entries)

    async def can_pay(self, guild: int, user: int, amount: int, now: float) -> bool:
        async with self._database.transaction() as session:
            return await Ledger(session, guild, now).can_pay(user, amount)

    async def reset(self, guild: int, now: float) -> int:
        """Puts every wallet back to the allowance, and says how many there were."""
        async with self._database.transaction() as session:
            return await Ledger(session, guild, now).reset()
