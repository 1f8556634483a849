"""Holds the open tables, and the one way to change them: lock, step, commit, then tell others."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from bot.engine.refusal import Refusal
from bot.storage import personal
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.preferences import PreferenceStore
from bot.storage.records import Records
from bot.storage.tables import TableStore, Write
from bot.storage.waiting import WaitingList
from bot.storage.wallets import Wallets
from bot.tables import codec, lobby
from bot.tables.agenda import next_duty
from bot.tables.commands import Close, Command, Forget, Join, Shown, Unseat
from bot.tables.opening import Opening, making_room, set_up
from bot.tables.public import Closing, Status
from bot.tables.step import Step, step
from bot.tables.table import AnyTable

log = logging.getLogger(__name__)

TABLES_A_GUILD = 100
TABLES_A_PLAYER = 10
"""In channels, and as many private ones again."""


class TableRegistry:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self.store, self.waiting = TableStore(database), WaitingList(database)
        self.watchers: list[Callable[[AnyTable], None]] = []
        """Told of every table that has changed, once the change is on disk."""
        self.save_hooks: dict[str, Callable[[AnyTable | None, AnyTable], Write | None]] = {}
        """By feature: given a table before and after a change, what else to write with it."""
        self.set_aside_at_start: list[int] = []
        self._database, self._now = database, now
        self._tables: dict[int, AnyTable] = {}
        self._locks: dict[int, asyncio.Lock] = {}
        self._by_channel: dict[int, int] = {}
        self._by_user: defaultdict[int, set[int]] = defaultdict(set)
        self._openings: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()
        self._reserved: dict[int, int] = {}
        """For each host whose table is waiting for its thread, the server."""
        self._last_id = 0
        self._unreadable: set[int] = set()

    def __iter__(self) -> Iterator[AnyTable]:
        return iter(list(self._tables.values()))

    def __len__(self) -> int:
        return len(self._tables)

    def get(self, table: int) -> AnyTable | None:
        return self._tables.get(table)

    def in_channel(self, channel: int) -> AnyTable | None:
        return self._tables.get(self._by_channel.get(channel, 0))

    def in_guild(self, guild: int) -> list[AnyTable]:
        """Returns the tables in a server's channels."""
        return [one for one in self._tables.values() if one.guild == guild and not one.is_private]

    def seating(self, user: int) -> list[AnyTable]:
        """Returns a user's tables in channels."""
        return [table for table in self.all_of(user) if not table.is_private]

    def private_of(self, user: int) -> list[AnyTable]:
        return [table for table in self.all_of(user) if table.is_private]

    def all_of(self, user: int) -> list[AnyTable]:
        return [self._tables[table] for table in sorted(self._by_user.get(user, ()))]

    async def load(self) -> list[tuple[AnyTable, float]]:
        """Takes up the open tables. Returns all that need showing, each with when it was saved."""
        self._last_id = await self.store.last_id()
        loaded = []
        for stored in await self.store.unsettled():
            try:
                table = codec.load(stored)
                _check_playable(table)
                saved_at = float(stored.saved_at)
            except Exception as error:
                # Only the kind of error: its message could quote a hand.
                log.error("Table %d is unreadable (%s): set aside", stored.id, type(error).__name__)
                self._unreadable.add(stored.id)
                self.set_aside_at_start.append(stored.id)
            else:
                self._index(None, table)
                loaded.append((table, saved_at))
        with suppress(StorageError):  # The others can still be shown, and `open` tries again.
            await self._set_aside()
        return loaded

    async def open(self, opening: Opening) -> AnyTable:
        lobby.check_timer(opening.timer)
        async with self._opening_by("guild", opening.guild), self._opening_by("host", opening.host):
            if taken := self.in_channel(opening.channel):
                raise Refusal("table_here", game=taken.game_key)
            self._check_limits(opening)
            await self._set_aside()
            auto_play = await self._prefers_auto_play(opening.host)
            waiting = await self.waiting.of(opening.channel, self._now())
            table = await self._set_up(making_room(opening, waiting), auto_play)
            if waiting and table.status is Status.LOBBY:
                with suppress(StorageError):  # They are then only called once more.
                    await self.waiting.clear(table.channel)
            return table

    async def open_private(self, opening: Opening) -> tuple[AnyTable, bool]:
        """Returns the host's one private table of this kind, and whether it had to be opened."""
        assert not opening.channel
        lobby.check_timer(opening.timer)
        kind = opening.guild, opening.game.key, opening.terms.feature
        async with self._opening_by("host", opening.host):
            theirs = self.private_of(opening.host)
            for table in theirs:
                if (table.guild, table.game_key, table.terms.feature) == kind:
                    return table, False
            if len(theirs) >= TABLES_A_PLAYER:
                raise Refusal("player_full", limit=TABLES_A_PLAYER)
            return await self._set_up(opening, await self._prefers_auto_play(opening.host)), True

    @contextmanager
    def reserving(self, opening: Opening) -> Iterator[None]:
        """Counts a table toward the limits while a place is made for it. Raises `Refusal`."""
        if opening.host in self._reserved:
            raise Refusal("thread_coming")
        self._check_limits(opening)
        self._reserved[opening.host] = opening.guild
        try:
            yield
        finally:
            del self._reserved[opening.host]

    async def submit(self, table_id: int, command: Command) -> AnyTable:
        """Applies and saves a command. After a `Refusal` or `StorageError`, nothing has changed."""
        if isinstance(command, Join):
            command = replace(command, auto_play=await self._prefers_auto_play(command.user))
        async with self._locks.get(table_id) or asyncio.Lock():
            if (before := self._tables.get(table_id)) is None:
                raise Refusal("table_over")
            now = self._now()
            stepped = step(before, command, now)
            if isinstance(command, Join):
                self._check_room(command.user)
            if stepped.table is before:
                return before
            try:
                return await self._commit(before, await self._with_wallets(stepped, now), now)
            except Refusal as refusal:
                if not isinstance(command, Unseat) or refusal.facts.get("user") == command.user:
                    raise
            # The last computer has gone and a guest cannot pay, which is not the host's to know.
            return await self._commit(before, Step(replace(stepped.table, wallets=False)), now)

    async def was_shown(self, table_id: int, moment: int) -> None:
        """Notes that the channel has seen a moment, which a clock may wait for."""
        with suppress(Refusal, StorageError):
            await self.submit(table_id, Shown(moment))

    async def close_unreachable(self, table_id: int) -> bool:
        """Closes a table whose board cannot be kept up. Returns False if that was not saved."""
        try:
            with suppress(Refusal):
                await self.submit(table_id, Close(Closing.UNREACHABLE))
        except StorageError:
            return False
        return True

    async def retire(self, table_id: int) -> None:
        """Notes that an ended table needs no more drawing."""
        with suppress(StorageError):
            await self.store.retire(table_id)

    async def tell(self, tables: Iterable[AnyTable], command: Command) -> None:
        """Submits one command to each of some tables, any of which may end meanwhile."""
        for table in tables:
            with suppress(Refusal):
                await self.submit(table.id, command)

    def require_unseated(self, user: int) -> None:
        if channels := [table.channel for table in self.seating(user)]:
            raise Refusal("still_seated", channel=channels[0], others=channels[1:])

    async def forget(self, user: int) -> None:
        """Removes a person from everything stored. They must not be seated in a channel."""
        self.require_unseated(user)
        await self.tell(self.private_of(user), Close(Closing.EMPTY))
        for table in self:
            if table.names(user):
                records = await Records(self._database).of(table.guild, user)
                skill = next((one.skill for one in records if one.game == table.game_key), None)
                await self.submit(table.id, Forget(user, skill))
        await personal.erase(self._database, user, self._now(), partial(codec.scrub, user=user))

    def _opening_by(self, kind: str, owner: int) -> asyncio.Lock:
        """Returns the lock for one limit. One lock for all would be slow on a busy database."""
        return self._openings.setdefault((kind, owner), asyncio.Lock())

    async def _set_up(self, opening: Opening, auto_play: bool) -> AnyTable:
        table = set_up(self._last_id + 1, opening, now := self._now(), auto_play)
        self._last_id = table.id
        return await self._commit(None, Step(table), now)

    async def _set_aside(self) -> None:
        for table in list(self._unreadable):
            await self.store.set_aside(table, self._now())
            self._unreadable.discard(table)

    async def _prefers_auto_play(self, user: int) -> bool:
        return (await PreferenceStore(self._database).of(user)).auto_play

    async def _with_wallets(self, stepped: Step, now: float) -> Step:
        """Notes who cannot pay the fee that the game offers them, so that it is not offered."""
        table, wallets, short = stepped.table, Wallets(self._database), []
        if table.staked and table.status is Status.PLAYING:
            for seat in table.people:
                user, fee = table.seats[seat].user, table.game.fee(table.state, seat)
                if user and fee and not await wallets.can_pay(table.guild, user, fee, now):
                    short.append(seat)
        if table.short == tuple(short):
            return stepped
        return replace(stepped, table=replace(table, short=tuple(short)))

    async def _commit(self, before: AnyTable | None, stepped: Step, now: float) -> AnyTable:
        table = stepped.table
        change = codec.change(before, stepped, now)
        if hook := self.save_hooks.get(table.terms.feature):
            change = replace(change, extra=hook(before, table))
        if ratings := await self.store.save(change):
            table = replace(table, ratings=ratings)
        self._index(before, table)
        for watcher in self.watchers:
            try:
                watcher(table)
            except Exception:
                log.exception("A watcher of table %d failed", table.id)
        return table

    def _check_limits(self, opening: Opening) -> None:
        reserved = sum(guild == opening.guild for guild in self._reserved.values())
        if len(self.in_guild(opening.guild)) + reserved >= TABLES_A_GUILD:
            raise Refusal("guild_full", limit=TABLES_A_GUILD)
        if not opening.terms.closed_seats:  # Nobody chose that seat, or can make room for it.
            self._check_room(opening.host)

    def _check_room(self, user: int) -> None:
        if len(self.seating(user)) + (user in self._reserved) >= TABLES_A_PLAYER:
            raise Refusal("player_full", limit=TABLES_A_PLAYER)

    def _index(self, before: AnyTable | None, table: AnyTable) -> None:
        old, new = _users(before), _users(table)
        for user in new - old:
            self._by_user[user].add(table.id)
        for user in old - new:
            self._by_user[user].discard(table.id)
            if not self._by_user[user]:
                del self._by_user[user]
        if table.is_open:
            self._tables[table.id] = table
            if not table.is_private:
                self._by_channel[table.channel] = table.id
            if before is None:
                self._locks[table.id] = asyncio.Lock()
        elif before:
            del self._tables[table.id], self._locks[table.id]
            self._by_channel.pop(table.channel, None)


def _users(table: AnyTable | None) -> set[int]:
    seats = table.seats if table and table.is_open else ()
    return {seat.user for seat in seats if seat.is_person and seat.user is not None}


def _check_playable(table: AnyTable) -> None:
    """Raises for a snapshot that has the right shape and still makes no sense."""
    next_duty(table)
    if table.state is not None:
        for seat in range(len(table.seats)):
            table.game.view(table.state, seat)
