"""Measures what a long history and many open tables cost, against a short one and few.

The finished games are copies of three real ones, with moves, results and ledger entries. Start-up
leaves out the daily backup, which does grow.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.archive import add_finished_games
from benchmarks.measure import FLAT, Comparison, Row, cpu_seconds, peak_megabytes, take_turns
from benchmarks.seeding import move, opened, seat_tables
from bot.interactions.throttle import PER_SECOND
from bot.storage.backup import daily_folder
from bot.tables.registry import TableRegistry
from tests.loopback import BotProcess, Channel, Loopback, Person

STARTS = 9
ROUNDS = 15
MOVES_A_ROUND = 30
ASKINGS = 25
_RATED = ("rating **", "You are **")


@dataclass(frozen=True, slots=True)
class Site:
    """A bot with a Discord and a database of its own."""

    bot: BotProcess
    channel: Channel
    regular: Person
    megabytes: list[float] = field(default_factory=list)

    async def start_up(self) -> float:
        """CPU seconds until it is ready."""
        async with self.bot:
            await self.bot.says("Ready as")
            self.megabytes.append(peak_megabytes(self.bot.pid))
            return cpu_seconds(self.bot.pid)

    async def ask(self, command: str) -> float:
        """Seconds until the answer."""
        await asyncio.sleep(1 / PER_SECOND)  # Or the bot would take it for flooding.
        asked = await self.regular.slash(self.channel, command)
        assert asked.latency and any(words in asked.said for words in _RATED), asked
        return asked.latency


@asynccontextmanager
async def site(open_tables: int, finished: int = 0) -> AsyncIterator[Site]:
    with TemporaryDirectory() as folder:
        async with Loopback(record=False) as discord:
            bot, regular = BotProcess(discord, Path(folder)), discord.add_person("Eve")
            await seat_tables(discord, bot.database, open_tables)
            guild = discord.add_guild()
            if finished:
                await add_finished_games(bot.database, guild.id, regular.id, finished)
            _skip_todays_backup(bot.database)
            yield Site(bot, discord.add_channel(guild), regular)


def _skip_todays_backup(database: Path) -> None:
    """It is no part of starting: it runs once a day, beside play, and does grow with the file."""
    daily_folder(database).mkdir()
    (daily_folder(database) / f"{database.stem}-{datetime.now(UTC).date()}.db").touch()


async def make_moves(registry: TableRegistry, random: Random) -> float:
    """CPU seconds a move, from its choice to its commit."""
    tables = random.choices([table.id for table in registry], k=MOVES_A_ROUND)
    began = time.process_time()
    moved = [await move(registry, table, random) for one in tables if (table := registry.get(one))]
    return (time.process_time() - began) / len(moved)


async def compare(what: str, large: Site, small: Site, most: float) -> list[Row]:
    async with AsyncExitStack() as stack:
        sides = []
        for one in (large, small):
            registry = TableRegistry(
                await stack.enter_async_context(opened(one.bot.database)), time.time
            )
            await registry.load()
            sides.append(partial(make_moves, registry, Random(0)))
        moving = await take_turns(sides[0], sides[1], ROUNDS)
    starting = await take_turns(large.start_up, small.start_up, STARTS)
    return [
        moving.row(f"{what}, a move", "µs", 1e6, FLAT),
        starting.row(f"{what}, start-up", "s", 1, most),
        Comparison(large.megabytes, small.megabytes).row(f"{what}, memory", "MB", 1, most),
    ]


async def history() -> list[Row]:
    what = "100,000 finished games against 1,000"
    async with site(12, finished=100_000) as large, site(12, finished=1000) as small:
        found = await compare(what, large, small, FLAT)
        async with large.bot, small.bot:
            await asyncio.gather(large.bot.says("Ready as"), small.bot.says("Ready as"))
            for name in ("stats", "rankings"):
                asking = await take_turns(
                    partial(large.ask, name), partial(small.ask, name), ASKINGS
                )
                found.append(asking.row(f"{what}, /{name}", "ms", 1e3, FLAT))
        return found


async def crowding() -> list[Row]:
    async with site(1000) as large, site(100) as small:
        return await compare("1,000 open tables against 100", large, small, most=10)


def rows() -> Iterator[Row]:
    yield from asyncio.run(history())
    yield from asyncio.run(crowding())
