"""Keeps track of who is still a member of a server, and under what name.

Without a privileged intent Discord tells a bot of no member who leaves, so we ask when it matters.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

import discord
from cachetools import LRUCache

from bot.delivery.api.errors import UNKNOWN_MEMBER, Undelivered
from bot.delivery.api.rate_limit import RateLimit
from bot.delivery.api.transport import calling_discord
from bot.storage import personal
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.records import Records
from bot.tables.commands import Depart, Rename
from bot.tables.registry import TableRegistry
from bot.ui.names import readable

log = logging.getLogger(__name__)

TRUSTED_SECONDS = 120
_LOOK_UP_SECONDS = 1
"""An interaction waits this long for Discord's answer. One that comes later still takes effect."""
_STALE_FACTOR = 2
"""Up to this many times the trusted age, the cache answers and is refreshed in the background."""
_MOST_KNOWN = 20_000


@dataclass(slots=True)
class _Known:
    name: str = ""
    username: str = ""
    gone: bool = False
    asked_at: float = float("-inf")


class Follower(Protocol):
    """Is told of members' names and departures, as tables and records are."""

    async def rename(self, guild: int, user: int, name: str, handle: str) -> None: ...

    async def depart(self, guild: int, user: int) -> None: ...


def name_of(user: discord.User | discord.Member) -> str:
    return readable(user.display_name, user.name)


async def fetch_member(guild: discord.Guild, user: int) -> discord.Member | None:
    """Asks Discord for a member. None if there is none, or if it does not say."""
    with suppress(Undelivered):
        async with calling_discord():
            return await guild.fetch_member(user)
    return None


class Members:
    def __init__(
        self,
        client: discord.Client,
        registry: TableRegistry,
        database: Database,
        rate_limit: RateLimit,
        now: Callable[[], float],
    ) -> None:
        self._client, self._registry = client, registry
        self._database, self._records = database, Records(database)
        self._rate_limit, self._now = rate_limit, now
        self.followers: list[Follower] = []
        self._known: LRUCache[tuple[int, int], _Known] = LRUCache(_MOST_KNOWN)
        self._asking: dict[tuple[int, int], asyncio.Task[None]] = {}

    def is_gone(self, guild: int, user: int) -> bool:
        return self._of(guild, user).gone

    def username(self, guild: int, user: int) -> str:
        """Returns somebody's username, which is empty until they are seen after a start."""
        return self._of(guild, user).username

    async def saw(self, guild: int, member: discord.User | discord.Member) -> None:
        """Notes that somebody is a member, and gives their seats and records their present name."""
        known, name = self._of(guild, member.id), name_of(member)
        if known.gone or (known.name, known.username) != (name, member.name):
            await self._records.note_member(guild, member.id, name)
            seating = (one for one in self._registry.seating(member.id) if one.guild == guild)
            await self._registry.tell(seating, Rename(member.id, name, member.name))
            for follower in self.followers:
                await follower.rename(guild, member.id, name, member.name)
            known.name, known.username, known.gone = name, member.name, False

    async def lost(self, guild: int, user: int) -> None:
        """Takes somebody who was banned, or has left the server, from its tables."""
        known = self._of(guild, user)
        known.gone = True
        tables = [table for table in self._registry if table.guild == guild and table.names(user)]
        if tables or await personal.is_known(self._database, user):
            await self._records.note_departure(guild, user)
        await self._registry.tell(tables, Depart(user))
        for follower in self.followers:
            await follower.depart(guild, user)

    async def check(
        self, guild: int, users: Iterable[int], trusting: float = TRUSTED_SECONDS
    ) -> None:
        """Asks Discord about those of some users that it has not been asked about lately."""
        asking, busy = [], trusting and not self._rate_limit.has_room
        for user in users:
            key, known = (guild, user), self._of(guild, user)
            if busy:
                # Boards and hands come first. The next check asks, but does not wait for the word.
                known.asked_at = max(known.asked_at, self._now() - trusting)
            elif key not in self._asking and known.asked_at + trusting <= self._now():
                self._asking[key] = asyncio.create_task(self._ask(guild, user))
                if known.gone or known.asked_at + _STALE_FACTOR * trusting <= self._now():
                    asking.append(self._asking[key])
                known.asked_at = self._now()
        if asking:
            await asyncio.wait(asking, timeout=_LOOK_UP_SECONDS)

    async def _ask(self, guild: int, user: int) -> None:
        """Asks whether somebody is a member. Any answer but a plain no leaves them one."""
        try:
            with suppress(StorageError):
                await self._follow(guild, user)
        finally:
            del self._asking[guild, user]

    async def _follow(self, guild: int, user: int) -> None:
        if (server := self._client.get_guild(guild)) is None:
            return
        try:
            async with calling_discord():
                member = await server.fetch_member(user)
        except Undelivered as error:
            log.debug("A member could not be looked up: %s", error)
            if error.code == UNKNOWN_MEMBER:
                await self.lost(guild, user)
        else:
            await self.saw(guild, member)

    def _of(self, guild: int, user: int) -> _Known:
        return self._known.setdefault((guild, user), _Known())
