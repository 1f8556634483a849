"""Measures whether reviews delay a move, when twenty people ask for one at once.

Their games are Valepaska, whose reviews take longest. Meanwhile one table makes a move every 10 ms,
as in `chores` and with its two marks. Every second a hard Leader computer, the slowest, is asked
for its lead.
"""

import asyncio
import time
from collections.abc import Awaitable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.chores import OLD_GUILD, Player
from benchmarks.disk import stalls_in
from benchmarks.measure import Row
from benchmarks.seeding import NAMES, deal, move, opened
from bot.engine.game import Level
from bot.history.reviewer import Reviewer
from bot.history.store import HistoryStore
from bot.hosting.process import shorten_pauses
from bot.tables.registry import TableRegistry
from bot.tables.replay import finished_game
from bot.tables.table import AnyTable
from bot.tables.thinker import Thinker

ASKING = 20
MOST_SECONDS = 0.2


async def hard_beside(what: str, work: Awaitable[object], thinker: Thinker, table: AnyTable) -> Row:
    waits, task = [], asyncio.ensure_future(work)
    while not task.done():
        await asyncio.sleep(1)
        began = time.monotonic()
        await thinker.choose(table, table.prompts[0].seat, Level.HARD)
        waits.append(time.monotonic() - began)
    figure, target = f"longest {max(waits) * 1e3:.0f} ms", f"at most {MOST_SECONDS * 1e3:.0f} ms"
    return Row(f"hard's move beside {what}", figure, target, max(waits) <= MOST_SECONDS)


async def measure(path: Path) -> list[Row]:
    async with opened(path) as database, stalls_in(path.parent) as stalls:
        await (registry := TableRegistry(database, time.time)).load()
        asked = []
        for first in range(1, ASKING, len(NAMES)):
            users, random = dict(enumerate(NAMES, first)), Random(first)
            table = await deal(registry, "valepaska", OLD_GUILD, first, users)
            while table.is_open:
                table = await move(registry, table, random)
            game = await finished_game(registry.store, table.id, OLD_GUILD)
            asked += [(game, user) for user in users]

        reviewer, thinker = Reviewer(HistoryStore(database)), Thinker()
        player = Player(registry, stalls)
        lead = await deal(registry, "leader", OLD_GUILD, 1, dict(enumerate(NAMES, 1)))
        await thinker.choose(lead, lead.prompts[0].seat, Level.HARD)  # Starts its worker.
        shorten_pauses()

        async def beside(what: str, work: "asyncio.Future[Any]") -> list[Row]:
            moves = player.beside(f"a move beside {what}", work)
            return list(await asyncio.gather(moves, hard_beside(what, work, thinker, lead)))

        found = await beside("no review", asyncio.ensure_future(asyncio.sleep(10)))
        reviews = asyncio.gather(*(reviewer.review(game, user) for game, user in asked))
        found += await beside(f"{len(asked)} reviews", reviews)
        reviewer.close()
        thinker.close()
        whole = sum(one.whole for one in reviews.result())
        return [*found, Row("reviews of the whole game", f"{whole} of {len(asked)}")]


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        yield from asyncio.run(measure(Path(folder, "cardnight.db")))
