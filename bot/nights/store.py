"""Stores a snapshot of each night, and where its messages are."""

import logging
from dataclasses import asdict, astuple, replace
from typing import Any

from pydantic import TypeAdapter

from bot.nights.night import Night
from bot.nights.seasons import write_night
from bot.storage.database import Database, OwnedData, Session
from bot.storage.messages import MessageStore, Posted
from bot.storage.tables import HAS_THEIR_ID

log = logging.getLogger(__name__)

_NIGHT = TypeAdapter(Night)
_SAVE = "UPDATE nights SET snapshot = ? WHERE id = ?"


def load(number: int, snapshot: str | bytes) -> Night:
    """Raises `ValueError` for what is no night."""
    return replace(_NIGHT.validate_json(snapshot), id=number)


class NightStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self) -> list[Night]:
        """Reads the nights. One that cannot be read is set aside, and tried again at each start."""
        nights = []
        sql = "SELECT id, CAST(snapshot AS BLOB), set_aside FROM nights"
        for number, snapshot, was_set_aside in await self._database.run(sql):
            try:
                nights.append(load(number, snapshot))
                is_unreadable = False
            except ValueError:
                log.error("Night %d is unreadable: set aside", number)
                is_unreadable = True
            if is_unreadable != was_set_aside:
                sql = "UPDATE nights SET set_aside = ? WHERE id = ?"
                await self._database.run(sql, is_unreadable, number)
        return nights

    async def set_aside_in(self, guild: int) -> list[int]:
        sql = "SELECT id FROM nights WHERE guild = ? AND set_aside"
        return [number for (number,) in await self._database.run(sql, guild)]

    async def add(self, night: Night) -> Night:
        """Saves a new night, and returns it with its number."""
        async with self._database.session() as session:
            return await _add(session, night)

    async def save(self, night: Night) -> None:
        await self._database.run(_SAVE, dump(night), night.id)

    async def end(self, night: Night, following: Night | None) -> Night | None:
        """Saves a night's end, its results and any night that follows it, all or none."""
        async with self._database.transaction() as session:
            await session.run(_SAVE, dump(night), night.id)
            await write_night(session, night)
            return following and await _add(session, following)

    async def delete(self, night: int) -> None:
        await self._database.run("DELETE FROM nights WHERE id = ?", night)

    async def set_barred(self, guild: int, user: int, barred: bool) -> None:
        await self._database.run(
            "INSERT OR IGNORE INTO night_bars VALUES (?, ?)"
            if barred
            else "DELETE FROM night_bars WHERE user = ? AND guild = ?",
            user,
            guild,
        )

    async def barred_in(self, guild: int) -> set[int]:
        rows = await self._database.run("SELECT user FROM night_bars WHERE guild = ?", guild)
        return {user for (user,) in rows}

    async def rename(self, guild: int, user: int, name: str, handle: str) -> None:
        await self._database.run(
            "UPDATE night_names SET name = ?3, handle = ?4"
            " WHERE user = ?2 AND guild = ?1 AND (name, handle) != (?3, ?4)",
            guild,
            user,
            name,
            handle,
        )


class NightMessageStore(MessageStore):
    async def all(self) -> list[Posted]:
        return [Posted(*row) for row in await self._database.run("SELECT * FROM night_messages")]

    async def keep(self, posted: Posted) -> None:
        await self._run(
            "INSERT OR REPLACE INTO night_messages SELECT ?1, ?, ?, ?, ?, ?, ?, ?"
            " WHERE EXISTS (SELECT 1 FROM nights WHERE id = ?1)",
            *astuple(posted),
        )


def dump(night: Night) -> str:
    return _NIGHT.dump_json(night).decode()


async def _add(session: Session, night: Night) -> Night:
    sql = "INSERT INTO nights (guild, snapshot) VALUES (?, ?) RETURNING id"
    return replace(night, id=await session.value(sql, night.guild, dump(night)))


async def _blank_unreadable(session: Session, user: int, now: float) -> None:
    """Empties the unreadable snapshots that name a user, as there is no other way to edit them."""
    await session.run(f"UPDATE nights SET snapshot = '' WHERE set_aside AND {HAS_THEIR_ID}", user)


async def _export(session: Session, user: int) -> dict[str, Any]:
    """Lists a user's part in the nights that are planned or running, and where they are barred."""
    sql = f"SELECT id, snapshot FROM nights WHERE {HAS_THEIR_ID} AND NOT set_aside"
    nights = [_part_in(load(*row), user) for row in await session.run(sql, user)]
    bars = await session.run("SELECT guild FROM night_bars WHERE user = ?", user)
    messages = await session.named(
        "SELECT night, kind, CAST(channel AS TEXT) AS channel, CAST(message AS TEXT) AS message"
        " FROM night_messages WHERE user = ?",
        user,
    )
    barred_in = [str(guild) for (guild,) in bars]
    return {"nights": nights, "night_messages": messages, "barred_from_nights_in": barred_in}


def _part_in(night: Night, user: int) -> dict[str, Any]:
    player = night.player(user)
    regular = next((one for one in night.regulars if one.user == user), None)
    return {
        **(asdict(player) if player else {}),
        "user": str(user),
        "server": str(night.guild),
        "id": night.id,
        "host": night.host == user,
        "regular": regular and {"missed": regular.missed, "excused": regular.excused},
        "interested": user in night.interested,
        "removed": user in night.removed,
    }


OWNED = OwnedData(
    _export,
    by_user=("night_messages", "night_bars"),
    by_guild=("nights", "night_bars"),
    mentions={"nights": HAS_THEIR_ID},
    before_forget=_blank_unreadable,
)
