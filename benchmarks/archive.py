"""A long history on one server: three real games, and copies of them made in SQL."""

import time
from pathlib import Path
from random import Random

from benchmarks.seeding import NAMES, deal, move, opened
from bot.games import GAMES
from bot.storage.database import Session
from bot.tables.registry import TableRegistry

RANKED_PLAYERS = 1000


async def add_finished_games(path: Path, guild: int, regular: int, count: int) -> None:
    """With their moves and results. The regular played in all of them."""
    users = dict(zip((regular, 1, 2, 3), NAMES, strict=True))
    async with opened(path) as database:
        registry, originals = TableRegistry(database, time.time), []
        await registry.load()
        for game in GAMES:
            table, random = await deal(registry, game, guild, 1, users), Random(0)
            while table.is_open:
                table = await move(registry, table, random)
            originals.append(table.id)

        async with database.transaction() as session:
            for original in originals:
                await _copy(session, original, count // len(originals))
            await session.run(
                f"{_numbers(len(users), RANKED_PLAYERS - 1)} INSERT INTO records"
                " SELECT n, guild, game, name, games, wins, losses, streak, biggest_pot, feats,"
                " mu, sigma, rating + n % 400 FROM numbers, records WHERE user = 1"
            )


async def _copy(session: Session, original: int, copies: int) -> None:
    last, numbers = await session.value("SELECT max(id) FROM tables"), _numbers(1, copies)
    for insertion in (
        "INSERT INTO tables SELECT ?1 + n, guild, channel, game, status,"
        " json_set(snapshot, '$.id', ?1 + n), saved_at"
        " FROM numbers CROSS JOIN tables WHERE id = ?2",
        "INSERT INTO moves SELECT ?1 + n, number, seat, move"
        " FROM numbers CROSS JOIN moves WHERE table_id = ?2",
        "INSERT INTO results SELECT user, guild, game, number + n, ?1 + n, place, rating + n % 50"
        " FROM numbers CROSS JOIN results WHERE table_id = ?2",
    ):
        await session.run(f"{numbers} {insertion}", last, original)


def _numbers(first: int, last: int) -> str:
    return (
        "WITH RECURSIVE numbers (n) AS"
        f" (SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})"
    )
