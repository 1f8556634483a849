"""A long history on one server: three real games, and copies of them made in SQL."""

import time
from datetime import date, timedelta
from pathlib import Path
from random import Random

from benchmarks.seeding import NAMES, deal, move, opened
from bot.games import GAMES
from bot.nights.seasons import Tally, write_tallies
from bot.storage.database import Database, Session
from bot.storage.ledger import Ledger
from bot.tables.registry import TableRegistry

RANKED_PLAYERS = 1000
AT_A_NIGHT = 30
AT_A_DAILY_DEAL = 20


async def add_finished_games(path: Path, guild: int, regular: int, count: int) -> None:
    """With their moves, results and stakes. The regular played in all of them."""
    users = dict(zip((regular, 1, 2, 3), NAMES, strict=True))
    async with opened(path) as database:
        registry, originals = TableRegistry(database, time.time), []
        await registry.load()
        for game in GAMES:
            table, random = await deal(registry, game, guild, 1, users), Random(0)
            while table.is_open:
                table = await move(registry, table, random)
            originals.append(table.id)

        copies = count // len(originals)
        async with database.transaction() as session:
            for original in originals:
                await _copy(session, original, copies)
            await session.run(
                "UPDATE records SET games = games + ?1, rated_games = rated_games + ?1", copies
            )
            await session.run(
                f"{_numbers(len(users), RANKED_PLAYERS - 1)} INSERT INTO records"
                " SELECT n, guild, game, name, games, wins, losses, streak, biggest_pot, feats,"
                " mu, sigma, rating + n % 400, rated_games FROM numbers, records WHERE user = 1"
            )
            for user in range(len(users), RANKED_PLAYERS):
                await Ledger(session, guild, time.time()).statement(user, 1)


async def add_years(database: Database, guild: int, years: int) -> None:
    """Of a night every week and of each game's deal every day, up to today."""
    today = date.today()
    async with database.transaction() as session:
        for week in range(52 * years):
            day = today - timedelta(weeks=52 * years - week)
            await write_tallies(session, guild, week, week, f"{day:%Y-%m}", nights_tallies())
        await session.run_many(
            "INSERT INTO daily_attempts VALUES (?, ?, ?, ?, 0, 'Ann', ?, 1, 1, 1)",
            (
                (user, guild, game, today.toordinal() - days, user + 1)
                for days in range(1, 365 * years + 1)
                for game in GAMES
                for user in range(AT_A_DAILY_DEAL)
            ),
        )


def nights_tallies() -> list[Tally]:
    return [Tally(user + 1, user, "Ann", "ann", 99 - user, 1, 9) for user in range(AT_A_NIGHT)]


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
        "INSERT INTO accounts (guild, kind, owner) SELECT guild, kind, ?1 + n"
        " FROM numbers CROSS JOIN accounts WHERE kind = 'table' AND owner = ?2",
        "INSERT INTO ledger (at, reason, source, target, amount)"
        " SELECT at, reason, iif(reason = 'stake', source, pot.id),"
        " iif(reason = 'stake', pot.id, source), 1 FROM numbers"
        " CROSS JOIN accounts AS pot ON pot.kind = 'table' AND pot.owner = ?1 + n"
        " CROSS JOIN (SELECT at, source FROM ledger JOIN accounts ON accounts.id = target"
        "  WHERE kind = 'table' AND owner = ?2 AND reason = 'stake')"
        " CROSS JOIN (SELECT 'stake' AS reason UNION ALL SELECT 'refund')",
    ):
        await session.run(f"{numbers} {insertion}", last, original)


def _numbers(first: int, last: int) -> str:
    return (
        "WITH RECURSIVE numbers (n) AS"
        f" (SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})"
    )
