"""The nights, and the one way in: lock, step, commit, and only then tell anybody.

A night's score is derived from its tables. It lists those that it waits for, and the write that
counts a game takes it off the list. After a restart the listed tables are read again, with any that
are newer, so a kill at any instant neither drops a game nor doubles one.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from bot.engine.refusal import Refusal
from bot.nights import codec, planning
from bot.nights import commands as do
from bot.nights.night import Night, Phase
from bot.nights.sitting import Sitting, sitting_at
from bot.nights.step import step
from bot.nights.store import Ending, NightStore
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.tables.opening import Opening
from bot.tables.registry import TableRegistry
from bot.tables.replay import ended_since
from bot.tables.table import AnyTable

log = logging.getLogger(__name__)


class NightRegistry:
    def __init__(self, database: Database, tables: TableRegistry, now: Callable[[], float]) -> None:
        self.store = NightStore(database)
        self.watchers: list[Callable[[Night], None]] = []
        """Told of every night that has changed, once the change is on disk."""
        self._tables, self._now = tables, now
        self._nights: dict[int, Night] = {}
        """The open ones, and those whose end has not been shown yet."""
        self._running: dict[int, int] = {}
        self._news: defaultdict[int, dict[int, Sitting]] = defaultdict(dict)
        """How each night's tables stand, where the night has yet to take that in."""
        self._locks: dict[int, asyncio.Lock] = {}
        self._planning = asyncio.Lock()
        tables.watchers.append(self._hear)

    def __iter__(self) -> Iterator[Night]:
        return iter(list(self._nights.values()))

    def get(self, night: int) -> Night | None:
        found = self._nights.get(night)
        return found if found and found.is_open else None

    def running_in(self, channel: int) -> Night | None:
        return self._nights.get(self._running.get(channel, 0))

    def in_guild(self, guild: int) -> list[Night]:
        """The open ones, soonest first."""
        found = (one for one in self._nights.values() if one.guild == guild and one.is_open)
        return sorted(found, key=lambda night: (not night.is_running, night.starts_at))

    async def load(self) -> None:
        """After the tables."""
        for saved in await self.store.all():
            try:
                self._index(night := codec.load(saved))
            except ValueError:
                log.error("Night %d is unreadable, and is dropped", saved.id)
                await self.retire(saved.id)
                continue
            if night.is_running:
                self._news[night.id] = {one.table: one.vanished() for one in night.sittings}
                oldest = min(self._news[night.id], default=night.last_table + 1)
                ended = await ended_since(self._tables.store, night.guild, oldest)
                for table in (*ended, *self._tables.in_guild(night.guild)):
                    self._hear(table)

    async def plan(self, night: Night, *first: do.Command, by_admin: bool) -> Night:
        """Save a new night, with some commands already given. One that is due begins."""
        async with self._planning:
            now = self._now()
            planning.check_room(night, self.in_guild(night.guild), now, by_admin)
            if night.starts_at <= now:
                night = step(night, do.Begin(await self._tables.store.last_id()), now)
            for command in first:
                night = step(night, command, now)
            return self._announce(replace(night, id=await self.store.add(codec.dump(night))))

    async def begin(self, night: Night) -> None:
        """Unless another is still running in its channel."""
        async with self._planning:
            if not self.running_in(night.channel):
                await self.submit(night.id, do.Begin(await self._tables.store.last_id()))

    async def submit(self, night_id: int, command: do.Command) -> Night:
        """Raises `Refusal` or `StorageError`, and then nothing has changed."""
        async with self._lock(night_id):
            return await self._advance(night_id, command)

    async def deal(self, night_id: int, opening_for: Callable[[Night], Opening | None]) -> bool:
        """Open the table that the night is due, if any. Nobody can leave in between."""
        async with self._lock(night_id):
            if (opening := opening_for(await self._advance(night_id, do.Lapse()))) is None:
                return False
            await self._tables.open(opening)
            await self._advance(night_id, do.Lapse())
            return True

    async def rename(self, guild: int, user: int, name: str, handle: str) -> None:
        await self._tell(guild, user, do.Rename(user, name, handle))
        await self.store.rename(guild, user, name, handle)

    async def depart(self, guild: int, user: int) -> None:
        await self._tell(guild, user, do.Depart(user))

    async def forget(self, user: int) -> None:
        """Take a person out of every night that is still kept whole."""
        for night in self:
            if night.player(user) or night.host == user:
                with suppress(Refusal):
                    await self.submit(night.id, do.Forget(user))

    async def close_unreachable(self, night_id: int) -> bool:
        """A report that the night's channel is lost. False if it must be made again."""
        try:
            with suppress(Refusal):
                await self.submit(night_id, do.End(grace=False, for_good=True))
        except StorageError:
            return False
        return True

    async def retire(self, night_id: int) -> None:
        """Only its results are kept."""
        with suppress(StorageError):
            async with self._lock(night_id):
                await self.store.retire(night_id)
                for kept in (self._nights, self._news, self._locks):
                    kept.pop(night_id, None)

    def _hear(self, table: AnyTable) -> None:
        if night := self.running_in(table.terms.parent_channel):
            self._news[night.id][table.id] = sitting_at(table)

    def _lock(self, night_id: int) -> asyncio.Lock:
        return self._locks.get(night_id) or asyncio.Lock()

    async def _tell(self, guild: int, user: int, command: do.Command) -> None:
        for night in self.in_guild(guild):
            if night.player(user):
                with suppress(Refusal):
                    await self.submit(night.id, command)

    async def _advance(self, night_id: int, command: do.Command) -> Night:
        if (before := self._nights.get(night_id)) is None:
            raise Refusal("night_over")
        night, now, news = before, self._now(), dict(self._news[night_id])
        for table in sorted(news) if night.is_open else ():
            night = step(night, do.Follow(news[table]), now)
        night = step(night, command, now)
        if night != before:
            await self._commit(before, night, now)
        for table, sitting in news.items():
            if self._news[night_id][table] is sitting:
                del self._news[night_id][table]
        return night

    async def _commit(self, before: Night, night: Night, now: float) -> None:
        if night.is_open or not before.is_open:
            await self.store.save(codec.dump(night))
            self._announce(night)
            return
        following = planning.successor(night, now)
        tallies = codec.tallies(night) if night.phase is Phase.OVER else []
        ending = Ending(night.starts_at, codec.season(night), tallies)
        number = await self.store.end(
            codec.dump(night), ending, codec.dump(following) if following else None
        )
        self._announce(night)
        if following and number:
            self._announce(replace(following, id=number))

    def _announce(self, night: Night) -> Night:
        self._index(night)
        for watcher in self.watchers:
            try:
                watcher(night)
            except Exception:
                log.exception("A watcher of night %d failed", night.id)
        return night

    def _index(self, night: Night) -> None:
        self._nights[night.id] = night
        self._locks.setdefault(night.id, asyncio.Lock())
        if night.is_running:
            self._running[night.channel] = night.id
        elif self._running.get(night.channel) == night.id:
            del self._running[night.channel]
