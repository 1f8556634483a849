"""Measures how long each chore holds up a move, at 100,000 finished games on one server.

A move is due 10 ms after the last, and waits from then until it is on disk. Dealing a new table
counts as one move.

A shared disk can stall for a fifth of a second with nothing running, so there are two marks. The
100 ms is for the wait less any time that a bare write beside it waited too, and catches a chore
that holds the connection or the interpreter. A stall that the chore causes is taken off as well, so
any delay through the disk has only the 500 ms for the whole wait. A backup misses that unless it is
flushed as it is written. On a disk whose every write takes over 20 ms, only the 500 ms says much.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from datetime import date
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.archive import add_finished_games, add_years
from benchmarks.disk import Span, stalls_in
from benchmarks.measure import Row, percentile
from benchmarks.seeding import NAMES, deal, move, opened
from bot.hosting.process import shorten_pauses
from bot.nights import seasons, store
from bot.solo import daily_store, lessons
from bot.storage import personal
from bot.storage.backup import back_up_daily
from bot.storage.database import Database
from bot.storage.guilds import KEPT_AFTER_REMOVAL, GuildStore
from bot.storage.wallets import Wallets
from bot.storage.wipe import wipe_file
from bot.tables.registry import TableRegistry
from cogs.privacy import as_file

FINISHED = 100_000
LONGEST_OWN_WAIT, LONGEST_WAIT = 0.1, 0.5
PAUSE = 0.01
WITH_CLOCKS_STOPPED = ("wiping the file", "deleting the server's data")
"""The bot does these at a quiet moment and gives the time back, so their waits have no limit."""
OLD_GUILD, PLAYING_GUILD, REGULAR = 1, 2, 10**17


class Player:
    """Makes a move a hundredth of a second after the last, and times it from when it was due."""

    def __init__(self, registry: TableRegistry, stalls: Sequence[Span]) -> None:
        self._registry, self._stalls = registry, stalls
        self._random, self._channels = Random(0), count(2)
        self._people = dict(zip(count(REGULAR + 1), NAMES))

    async def beside(self, what: str, chore: Awaitable[object]) -> Row:
        waits = await self._play_during(chore)
        await asyncio.sleep(LONGEST_WAIT)  # The last move's stall may not have been noted yet.
        whole = [wait.seconds for wait in waits]
        own = max(wait.seconds - sum(map(wait.shared_with, self._stalls)) for wait in waits)
        figure = (
            f"longest {max(whole) * 1e3:.0f} ms, or {own * 1e3:.0f} ms without the disk's stalls;"
            f" p99 {percentile(whole, 99) * 1e3:.0f} ms"
            f" ({len(waits):,} moves in {waits[-1].ended - waits[0].began:.1f} s)"
        )
        if what.endswith(WITH_CLOCKS_STOPPED):
            return Row(what, figure)
        target = f"at most {LONGEST_WAIT * 1e3:.0f} ms, or {LONGEST_OWN_WAIT * 1e3:.0f} without"
        return Row(what, figure, target, max(whole) <= LONGEST_WAIT and own <= LONGEST_OWN_WAIT)

    async def _play_during(self, chore: Awaitable[object]) -> list[Span]:
        waits, work = [], asyncio.ensure_future(chore)
        while not work.done():
            due = time.monotonic() + PAUSE
            await asyncio.sleep(PAUSE)
            await self._move()
            waits.append(Span(due, time.monotonic()))
        await work
        return waits

    async def _move(self) -> None:
        if table := next(iter(self._registry.in_guild(PLAYING_GUILD)), None):
            await move(self._registry, table, self._random)
        else:
            await deal(self._registry, "leader", PLAYING_GUILD, next(self._channels), self._people)


def chores(
    database: Database, registry: TableRegistry
) -> dict[str, Callable[[], Awaitable[object]]]:
    guilds, now = GuildStore(database), time.time()

    async def export() -> None:
        data = await personal.gather(database, REGULAR)
        assert len(data["tables"]) >= FINISHED
        await asyncio.to_thread(as_file, data)

    async def purge() -> None:
        await guilds.note_present({PLAYING_GUILD}, now)
        assert await guilds.purge(now + KEPT_AFTER_REMOVAL) == [OLD_GUILD]

    return {
        "no chore": lambda: asyncio.sleep(10),
        "the daily backup": lambda: asyncio.to_thread(back_up_daily, database.path, date.today()),
        "resetting every wallet": lambda: Wallets(database).reset(OLD_GUILD, now),
        "exporting a player of every game": export,
        "forgetting that player": lambda: registry.forget(REGULAR),
        "wiping the file": lambda: wipe_file(database),
        "deleting the server's data": purge,
    }


async def fill(path: Path) -> None:
    await add_finished_games(path, OLD_GUILD, REGULAR, FINISHED)
    async with opened(path) as database:
        await add_years(database, OLD_GUILD, 10)


async def measure(path: Path) -> list[Row]:
    async with opened(path) as database, stalls_in(path.parent) as stalls:
        database.register(store.OWNED, seasons.OWNED, daily_store.OWNED, lessons.OWNED)
        await (registry := TableRegistry(database, time.time)).load()
        player = Player(registry, stalls)
        shorten_pauses()
        return [
            await player.beside(f"a move beside {name}", chore())
            for name, chore in chores(database, registry).items()
        ]


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        asyncio.run(fill(path := Path(folder, "cardnight.db")))
        yield Row("the database", f"{path.stat().st_size / 1e6:,.0f} MB")
        yield from asyncio.run(measure(path))
