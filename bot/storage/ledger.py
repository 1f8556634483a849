"""Keeps wallets in a double-entry ledger. The schema refuses an overdraft."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from bot.durations import DAY
from bot.engine.refusal import Refusal
from bot.storage.database import OwnedData, Session

ALLOWANCE = 1000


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
    """Moves chips between a player and a table. The bank stands in for a forgotten player.

    `FORGOTTEN` moves none: they stay in the pot, and any refund of them is the bank's.
    """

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
    next_top_up: float = 0
    """When the next day begins."""


class Ledger:
    """Reads and changes one server's accounts, inside one transaction."""

    def __init__(self, session: Session, guild: int, now: float) -> None:
        self._session, self._guild, self._now = session, guild, now
        self._today = _day_of(now)

    async def settle(self, table: int, transfers: tuple[Transfer, ...]) -> None:
        """Moves a table's chips. Raises `Refusal` if somebody cannot pay."""
        pot = await self._account("table", table)
        for transfer in transfers:
            why, user, amount = transfer.why, transfer.user, transfer.amount
            if why is Why.FORGOTTEN and user is not None:
                await self._hold(await self._account("wallet", user), table, -amount)
                await self._hold(await self._bank(), table, amount)
                continue
            account = await (self._bank() if user is None else self._wallet(user))
            if why in (Why.STAKE, Why.FEE):
                if (balance := await self._balance(account)) < amount:
                    raise Refusal("cannot_pay", user=user, amount=amount, balance=balance)
                await self._post(why, account, pot, amount)
                await self._hold(account, table, amount)
            else:
                await self._post(why, pot, account, amount)
                if why is Why.REFUND:
                    await self._hold(account, table, -amount)
        if not await self._balance(pot):
            await self._session.run("DELETE FROM holds WHERE table_id = ?", table)

    async def refund(self, table: int) -> None:
        """Gives back what a table holds, going by the ledger alone."""
        pot = await self._account("table", table)
        for account, amount in await self._session.run(
            "DELETE FROM holds WHERE table_id = ? RETURNING account, amount", table
        ):
            await self._post(Why.REFUND, pot, account, amount)

    async def statement(self, user: int, entries: int) -> Statement:
        wallet = await self._wallet(user)
        rows = await _entry_rows(self._session, wallet, entries)
        return Statement(
            await self._balance(wallet),
            await self._on_tables(wallet),
            tuple(Entry(row["at"], Why(row["why"]), row["change"], row["table"]) for row in rows),
            (self._today + 1) * DAY,
        )

    async def can_pay(self, user: int, amount: int) -> bool:
        return await self._balance(await self._wallet(user)) >= amount

    async def reset(self) -> int:
        """Puts everyone back to the allowance, counting what is on tables. Says how many."""
        wallets = "accounts WHERE guild = ?1 AND kind = 'wallet' AND owner IS NOT NULL"
        held = "(SELECT coalesce(sum(amount), 0) FROM holds WHERE account = id)"
        await self._session.run(
            "INSERT INTO ledger (at, reason, source, target, amount)"
            " SELECT ?2, ?3, iif(change > 0, ?4, id), iif(change > 0, id, ?4), abs(change)"
            f" FROM (SELECT id, max(0, ?5 - {held}) - balance AS change FROM {wallets})"
            " WHERE change != 0",
            self._guild,
            self._now,
            Why.RESET,
            await self._bank(),
            ALLOWANCE,
        )
        await self._session.run("DELETE FROM leftovers WHERE guild = ?", self._guild)
        return int(await self._session.value(f"SELECT count(*) FROM {wallets}", self._guild))

    async def forget(self, user: int) -> None:
        """Empties a wallet into the bank, and leaves its entries without a name."""
        wallet = await self._account("wallet", user)
        await self._session.run(
            "INSERT OR REPLACE INTO leftovers SELECT guild, topped_up_on, ?, min(balance, ?)"
            " FROM accounts WHERE id = ? AND topped_up_on = ?",
            self._mark(user),
            ALLOWANCE,
            wallet,
            self._today,
        )
        await self._post(Why.FORGOTTEN, wallet, await self._bank(), await self._balance(wallet))
        await self._session.run("UPDATE accounts SET owner = NULL WHERE id = ?", wallet)

    async def _wallet(self, user: int) -> int:
        """Returns a player's account, topped up if that is due."""
        wallet = await self._account("wallet", user)
        ((balance, topped_up_on),) = await self._session.run(
            "SELECT balance, topped_up_on FROM accounts WHERE id = ?", wallet
        )
        if topped_up_on is None:
            await self._top_up(wallet, await self._first_chips(user))
        elif topped_up_on < self._today:
            short = ALLOWANCE - balance - await self._on_tables(wallet)
            if short > 0:
                await self._top_up(wallet, short)
        return wallet

    async def _top_up(self, wallet: int, amount: int) -> None:
        await self._post(Why.TOP_UP, await self._bank(), wallet, amount)
        await self._session.run(
            "UPDATE accounts SET topped_up_on = ? WHERE id = ?", self._today, wallet
        )

    async def _first_chips(self, user: int) -> int:
        leftover: int | None = await self._session.value(
            "SELECT chips FROM leftovers WHERE guild = ? AND day = ? AND mark = ?",
            self._guild,
            self._today,
            self._mark(user),
        )
        return ALLOWANCE if leftover is None else leftover

    def _mark(self, user: int) -> bytes:
        return hashlib.sha256(f"{self._guild} {self._today} {user}".encode()).digest()[:2]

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

    async def _hold(self, account: int, table: int, change: int) -> None:
        await self._session.run(
            "INSERT INTO holds VALUES (?, ?, max(?, 0))"
            " ON CONFLICT DO UPDATE SET amount = amount + ?",
            account,
            table,
            change,
            change,
        )

    async def _post(self, why: Why, source: int, target: int, amount: int) -> None:
        if amount:
            await self._session.run(
                "INSERT INTO ledger (at, reason, source, target, amount) VALUES (?, ?, ?, ?, ?)",
                self._now,
                why,
                source,
                target,
                amount,
            )


async def _drop_old_leftovers(session: Session, now: float) -> None:
    await session.run("DELETE FROM leftovers WHERE day < ?", _day_of(now))


async def _entry_rows(session: Session, wallet: int, most: int = -1) -> list[dict[str, Any]]:
    """Lists a wallet's latest entries, newest first; by default all of them."""
    return await session.named(
        """
        SELECT entry.at, entry.reason AS why, entry.change,
            iif(other.kind = 'table', other.owner, NULL) AS "table"
        FROM (
            SELECT id, at, reason, -amount AS change, target AS other FROM ledger WHERE source = ?
            UNION ALL
            SELECT id, at, reason, amount, source FROM ledger WHERE target = ?
            ORDER BY id DESC LIMIT ?
        ) AS entry JOIN accounts AS other ON other.id = entry.other
        ORDER BY entry.id DESC
        """,
        wallet,
        wallet,
        most,
    )


def _day_of(time: float) -> int:
    """Numbers the days, which turn at midnight UTC."""
    return int(time // DAY)


async def _export(session: Session, user: int) -> dict[str, Any]:
    rows = await session.run(
        """
        SELECT id, guild, balance, (SELECT total(amount) FROM holds WHERE account = id),
            date(topped_up_on * 86400, 'unixepoch')
        FROM accounts WHERE kind = 'wallet' AND owner = ?
        """,
        user,
    )
    wallets = [
        {
            "server": str(guild),
            "balance": balance,
            "on_tables": int(held),
            "topped_up_on": day,
            "ledger": await _entry_rows(session, wallet),
        }
        for wallet, guild, balance, held, day in rows
    ]
    return {"wallets": wallets}


async def _forget_wallets(session: Session, user: int, now: float) -> None:
    for (guild,) in await session.run(
        "SELECT guild FROM accounts WHERE kind = 'wallet' AND owner = ?", user
    ):
        await Ledger(session, guild, now).forget(user)


OWNED = OwnedData(
    _export,
    by_guild=("accounts", "leftovers"),
    mentions={"accounts": "kind = 'wallet' AND owner = ?1"},
    before_forget=_forget_wallets,
    drop_expired=_drop_old_leftovers,
)
