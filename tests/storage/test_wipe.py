"""Deleted rows are wiped from the bytes of the files."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.storage.wipe import next_wipe, wipe_file, wipe_if_small
from tests.storage.club import ANN, BOB, CAT, DAN, Club, audit, name_of, traces_of


@pytest.fixture
async def club(tmp_path, seeded):
    async with Club(tmp_path / "cardnight.db") as club:
        await club.settle(ANN, BOB)
        yield club
        await audit(club.database)


async def test_a_wipe_keeps_the_games_that_go_on_round_it_and_empties_the_log(club):
    await asyncio.gather(club.settle(CAT, DAN), wipe_file(club.database), wipe_file(club.database))
    await wipe_file(club.database)

    assert await club.balances(ANN, BOB, CAT, DAN) == [1100, 900, 1100, 900]
    assert not club.path.with_name(f"{club.path.name}-wal").stat().st_size


async def test_while_another_program_reads_the_file_the_wipe_stays_due(club, caplog):
    with closing(sqlite3.connect(club.path, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM tables;")
        await club.registry.forget(ANN)
        await club.settle(CAT, DAN)
    assert "could not be wiped" in caplog.text and await next_wipe(club.database)

    await wipe_if_small(club.database)

    assert not traces_of(club.path, ANN, name_of(ANN)) and not await next_wipe(club.database)
