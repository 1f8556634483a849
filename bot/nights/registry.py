"""Holds the nights, and the one way in: lock, step, commit, and only then tell anybody.

A night's score is derived from its tables. It lists the games that are in play, and the write that
counts one takes it off the list. After a restart the listed tables are read again, with any that
are newer, so a kill at any instant neither drops a game nor doubles one.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.engine.refusal import Refusal
from bot.nights import commands as do
from bot.nights import planning
from bot.nights.games import news_of, night_of
from bot.nights.night import GameNews, Night
from bot.nights.people import CHECK_IN
from bot.nights.rounds import give_back
from bot.nights.step import step
from bot.nights.store import NightStore
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.tables.opening import Opening
from bot.tables.registry import TableRegistry
from bot.tables.replay import ended_since
from bot.tables.table import AnyTable

log = logging.getLogger(__name__)

DOWN_AFTER = 30
"""A running night is looked at every few seconds, so a longer gap than this was downtime."""


class NightRegistry:
    def __init__(self, database: Database, tables: TableRegistry, now: Callable[[], float]) -> None:
        self.store = NightStore(database)
        self.watchers: list[Callable[[Night], None]] = []
        """Told of every night that has changed, once the change is on disk."""
        self._tables, self._now = tables, now
        self._nights: dict[int, Night] = {}
        """The open ones, and those whose end has not been shown yet."""
        self._news: defaultdict[int, dict[int, GameNews]] = defaultdict(dict)
        """How each night's tables stand, where the night has yet to take that in."""
        self._awake_at: dict[int, float] = {}
        self._locks: dict[int, asyncio.Lock] = {}
        self._planning = asyncio.Lock()
        tables.watchers.append(self._hear)

    def __iter__(self) -> Iterator[Night]:
        return iter(list(self._nights.values()))

    def get(self, night: int) -> Night | None:
        """Returns a night that is planned or running."""
        found = self._nights.get(night)
        return found if found and found.is_open else None

    def running_in(self, channel: int) -> Night | None:
        nights = self._nights.values()
        return next((one for one in nights if one.channel == channel and one.is_running), None)

    def in_guild(self, guild: int) -> list[Night]:
        """Lists a server's open nights: the running ones, and then the soonest."""
        found = (one for one in self._nights.values() if one.guild == guild and one.is_open)
        return sorted(found, key=lambda night: (not night.is_running, night.starts_at))

    def with_news(self, night: Night) -> Night:
        """Returns a night as it will be once it has taken in what its tables have saved."""
        news = self._news.get(night.id, {}) if night.is_running else {}
        for table in sorted(news):
            night = step(night, do.Follow(news[table]), self._now())
        return night

    async def load(self, alive_at: float) -> None:
        """Takes up the nights of the last run, once its tables have been."""
        for night in await self.store.all():
            self._index(night)
            if night.is_running:
                self._awake_at[night.id] = max(alive_at, night.starts_at)
                # One that is not found again closed without a result, and has been cleared away.
                gone = {one.table: replace(one, is_open=False) for one in night.in_play}
                self._news[night.id] = gone
                oldest = min(gone, default=night.last_table + 1)
                ended = await ended_since(self._tables.store, night.guild, oldest)
                for table in (*ended, *self._tables.in_guild(night.guild)):
                    self._hear(table)

    async def plan(self, night: Night, *first: do.Command, by_admin: bool) -> Night:
        """Saves a new night, with some commands already given. One that is due begins."""
        async with self._planning:
            now = self._now()
            planning.check_room(night, self.in_guild(night.guild), now, by_admin)
            if night.starts_at <= now:
                night = step(night, do.Begin(await self._tables.store.last_id()), now)
            # Whoever plans one so near its start has just told the channel.
            night = replace(night, reminded=night.starts_at - now <= CHECK_IN)
            for command in first:
                night = step(night, command, now)
            return self._announce(await self.store.add(night))

    async def edit(self, night: Night, command: do.Edit | do.SkipWeek) -> Night:
        """Changes a plan, unless that would make two nights share a channel."""
        async with self._planning:
            edited = step(self.get(night.id) or night, command, now := self._now())
            if not edited.is_running:
                others = (one for one in self.in_guild(night.guild) if one.id != night.id)
                planning.check_clash(edited, others, now)
            return await self.submit(night.id, command)

    async def begin(self, night: Night, interested: Sequence[int]) -> None:
        """Begins a planned night, unless another is still running in its channel."""
        async with self._planning:
            if not self.running_in(night.channel):
                last_table = await self._tables.store.last_id()
                await self.submit(night.id, do.Begin(last_table, tuple(interested)))

    async def submit(self, night_id: int, command: do.Command) -> Night:
        """Raises `Refusal` or `StorageError`, and then nothing has changed."""
        async with self._lock(night_id):
            return await self._advance(night_id, command)

    async def deal(self, night_id: int, opening_for: Callable[[Night], Opening | None]) -> None:
        """Opens the tables that a night is due. Nobody can leave between seating and deal."""
        while True:
            async with self._lock(night_id):
                if (opening := opening_for(await self._advance(night_id, do.Lapse()))) is None:
                    return
                await self._tables.open(opening)

    async def rename(self, guild: int, user: int, name: str, handle: str) -> None:
        await self._tell(guild, user, do.Rename(user, name, handle))
        await self.store.rename(guild, user, name, handle)

    async def depart(self, guild: int, user: int) -> None:
        await self._tell(guild, user, do.Depart(user))

    async def forget(self, user: int) -> None:
        """Takes a person out of every night that is still kept whole."""
        for night in self:
            with suppress(Refusal):
                await self.submit(night.id, do.Forget(user))

    async def close_unreachable(self, night_id: int) -> bool:
        """Ends a night whose channel is lost. False if that has to be asked again."""
        try:
            with suppress(Refusal):
                await self.submit(night_id, do.End(grace=False, for_good=True))
        except StorageError:
            return False
        return True

    async def retire(self, night_id: int) -> None:
        """Keeps only the results of a night whose end has been shown."""
        with suppress(StorageError):
            async with self._lock(night_id):
                await self.store.delete(night_id)
                for kept in (self._nights, self._news, self._locks, self._awake_at):
                    kept.pop(night_id, None)

    def _hear(self, table: AnyTable) -> None:
        if night := self.get(night_of(table)):
            self._news[night.id][table.id] = news_of(table)

    def _lock(self, night_id: int) -> asyncio.Lock:
        return self._locks.get(night_id) or asyncio.Lock()

    async def _tell(self, guild: int, user: int, command: do.Command) -> None:
        for night in self.in_guild(guild):
            if night.player(user) or night.is_regular(user):
                with suppress(Refusal):
                    await self.submit(night.id, command)

    async def _advance(self, night_id: int, command: do.Command) -> Night:
        if (before := self._nights.get(night_id)) is None:
            raise Refusal("night_over")
        now, news = self._now(), dict(self._news[night_id])
        night, awake_at = self.with_news(before), self._awake_at.get(night_id, now)
        if night.is_running and now - awake_at > DOWN_AFTER:
            night = give_back(night, now - awake_at)
        night = step(night, command, now)
        if night != before:
            await self._commit(before, night, now)
        if night.is_running:
            self._awake_at[night_id] = now
        for table, heard in news.items():
            if self._news[night_id][table] is heard:
                del self._news[night_id][table]
        return night

    async def _commit(self, before: Night, night: Night, now: float) -> None:
        following = None
        if before.is_open and not night.is_open:
            following = await self.store.end(night, planning.successor(night, now))
        else:
            await self.store.save(night)
        self._announce(night)
        if following:
            self._announce(following)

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
