"""What a night's end, its standings and a daily deal cost the database after ten years and one.

A year has a night of 30 people each week, and 20 attempts at each daily deal.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.archive import AT_A_DAILY_DEAL, add_years, nights_tallies
from benchmarks.measure import FLAT, Row, take_turns
from benchmarks.seeding import opened
from bot.nights.screens.standings import CHAMPIONS
from bot.nights.seasons import Seasons, write_tallies
from bot.solo.daily_store import Attempt, Dailies, Deal, write_attempt
from bot.storage.database import Database

GUILD = 1
ROUNDS = 101
_numbers = count(1000)


async def end_a_night(database: Database) -> None:
    async with database.transaction() as session:
        night = next(_numbers)
        await write_tallies(session, GUILD, night, night, f"{date.today():%Y-%m}", nights_tallies())


async def read_the_standings(database: Database) -> None:
    seasons = Seasons(database)
    latest, *_ = await seasons.champions(GUILD, CHAMPIONS)
    assert await seasons.night(GUILD, latest.night)
    assert await seasons.season(GUILD, f"{date.today():%Y-%m}")


async def play_a_daily_deal(database: Database) -> None:
    day, user = date.today().toordinal() + next(_numbers), AT_A_DAILY_DEAL // 2
    for score in (None, 1):
        async with database.transaction() as session:
            await write_attempt(session, Attempt(user, GUILD, "leader", day, 0, "Ann", score))
    table = await Dailies(database).day_table(Deal(GUILD, "leader", day, 0), user, 10)
    assert table.mine and table.before


async def cost(work: Callable[[Database], Awaitable[None]], database: Database) -> float:
    began = time.process_time()
    await work(database)
    return time.process_time() - began


async def compare(folder: Path) -> list[Row]:
    async with opened(folder / "long.db") as long, opened(folder / "usual.db") as usual:
        await add_years(long, GUILD, 10)
        await add_years(usual, GUILD, 1)
        return [
            (await take_turns(partial(cost, work, long), partial(cost, work, usual), ROUNDS)).row(
                f"ten years against one, {work.__name__.replace('_', ' ')}", "ms", 1e3, FLAT
            )
            for work in (end_a_night, read_the_standings, play_a_daily_deal)
        ]


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        yield from asyncio.run(compare(Path(folder)))
