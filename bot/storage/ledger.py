"""Wallets, and the double-entry ledger behind them. The schema refuses an overdraft."""

from dataclasses import dataclass
from enum import StrEnum

from bot.engine.refusal import Refusal
from bot.storage.database import Session

ALLOWANCE = 1000
_DAY = 86_400


class Why(StrEnum):
    TOP_UP = "top_up"
    STAKE = "stake"
    FEE = "fee"
    REFUND = "refund"
    POT = "pot"
    RESET = "reset"
    FORGOTTEN = "forgotten"


@dataclass(frozen=True, slots=True)
class Transfer:
    """Chips between a player and a table. The bank stands in for a forgotten player."""

    why: Why
    user: int | None
    amount: int


@dataclass(frozen=True, slots=True)
class Entry:
    at: float
    why: Why
    change: int
    table: int | None


@dataclass(frozen=True, slots=True)
class Statement:
    balance: int
    on_tables: int
    entries: tuple[Entry, ...]
    """The newest first."""


class Ledger:
    """One server's books, inside one transaction."""

    def __init__(self, session: Session, guild: int, now: float) -> None:
        self._session, self._guild, self._now = session, guild, now

    async def settle(self, table: int, transfers: tuple[Transfer, ...]) -> None:
        """Move a table's chips. Raises `Refusal` if somebody cannot pay."""
        pot = await self._account("table", table)
        for transfer in transfers:
            why, amount = transfer.why, transfer.amount
            payer = await (self._bank() if transfer.user is None else self._wallet(transfer.user))
            if why in (Why.STAKE, Why.FEE):
                if transfer.user is not None and (balance := await self._balance(payer)) < amount:
                    raise Refusal("cannot_pay", user=transfer.user, amount=amount, balance=balance)
                await self._post(why, payer, pot, amount)
                await self._hold(payer, table, amount)
            else:
                await self._post(why, pot, payer, amount)
                if why is Why.REFUND:
                    await self._hold(payer, table, -amount)
        if not await self._balance(pot):
            await self._session.run("DELETE FROM holds WHERE table_id = ?", table)

    async def refund(self, table: int) -> None:
        """Give back what a table holds, going by the books alone."""
        pot = await self._account("table", table)
        for account, amount in await self._session.run(
            "DELETE FROM holds WHERE table_id = ? RETURNING account, amount", table
        ):
            await self._post(Why.REFUND, pot, account, amount)

    async def statement(self, user: int, entries: int) -> Statement:
        wallet = await self._wallet(user)
        return Statement(
            await self._balance(wallet),
            await self._on_tables(wallet),
            await entries_of(self._session, wallet, entries),
        )

    async def reset(self) -> int:
        """Put everyone back to the allowance, counting what is on tables. Says how many."""
        wallets = await self._session.run(
            "SELECT id FROM accounts WHERE guild = ? AND kind = 'wallet' AND owner IS NOT NULL",
            self._guild,
        )
        for (wallet,) in wallets:
            await self._set(wallet, max(0, ALLOWANCE - await self._on_tables(wallet)), Why.RESET)
        return len(wallets)

    async def forget(self, user: int) -> None:
        """Empty a wallet into the bank, and leave its entries without a name."""
        wallet = await self._account("wallet", user)
        await self._set(wallet, 0, Why.FORGOTTEN)
        await self._session.run("UPDATE accounts SET owner = NULL WHERE id = ?", wallet)

    async def _wallet(self, user: int) -> int:
        """A player's account, topped up if that is due."""
        wallet, today = await self._account("wallet", user), int(self._now // _DAY)
        ((balance, topped_up_on),) = await self._session.run(
            "SELECT balance, topped_up_on FROM accounts WHERE id = ?", wallet
        )
        if topped_up_on is None or topped_up_on < today:
            short = ALLOWANCE - balance - await self._on_tables(wallet)
            if short > 0:
                await self._post(Why.TOP_UP, await self._bank(), wallet, short)
                await self._session.run(
                    "UPDATE accounts SET topped_up_on = ? WHERE id = ?", today, wallet
                )
        return wallet

    async def _bank(self) -> int:
        return await self._account("bank", 0)

    async def _account(self, kind: str, owner: int) -> int:
        key = (self._guild, kind, owner)
        account: int = await self._session.value(
            "SELECT id FROM accounts WHERE guild = ? AND kind = ? AND owner = ?", *key
        ) or await self._session.value(
            "INSERT INTO accounts (guild, kind, owner) VALUES (?, ?, ?) RETURNING id", *key
        )
        return account

    async def _balance(self, account: int) -> int:
        return int(await self._session.value("SELECT balance FROM accounts WHERE id = ?", account))

    async def _on_tables(self, wallet: int) -> int:
        held = await self._session.value("SELECT sum(amount) FROM holds WHERE account = ?", wallet)
        return int(held or 0)

    async def _set(self, wallet: int, balance: int, why: Why) -> None:
        bank, change = await self._bank(), balance - await self._balance(wallet)
        source, target = (bank, wallet) if change > 0 else (wallet, bank)
        await self._post(why, source, target, abs(change))

    async def _hold(self, account: int, table: int, change: int) -> None:
        await self._session.run(
            "INSERT INTO holds VALUES (?, ?, max(?, 0))"
            " ON CONFLICT DO UPDATE SET amount = amount + ?",
            *(account, table, change, change),
        )

    async def _post(self, why: Why, source: int, target: int, amount: int) -> None:
        if amount:
            await self._session.run(
                "INSERT INTO ledger (at, reason, source, target, amount) VALUES (?, ?, ?, ?, ?)",
                *(self._now, why, source, target, amount),
            )


async def entries_of(session: Session, wallet: int, most: int = -1) -> tuple[Entry, ...]:
    """A wallet's latest entries, newest first; by default all of them."""
    rows = await session.run(
        """
        SELECT entry.at, entry.reason, entry.change, iif(other.kind = 'table', other.owner, NULL)
        FROM (
            SELECT id, at, reason, -amount AS change, target AS other FROM ledger WHERE source = ?
            UNION ALL
            SELECT id, at, reason, amount, source FROM ledger WHERE target = ?
            ORDER BY id DESC LIMIT ?
        ) AS entry JOIN accounts AS other ON other.id = entry.other
        ORDER BY entry.id DESC
        """,
        *(wallet, wallet, most),
    )
    return tuple(Entry(at, Why(why), change, table) for at, why, change, table in rows)
