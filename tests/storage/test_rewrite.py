"""The file is rewritten while games go on."""

import asyncio
import sqlite3
import stat
from contextlib import asynccontextmanager, closing
from itertools import count

import aiosqlite
import pytest

from bot.storage.errors import StorageError
from bot.storage.rewrite import rewrite
from bot.storage.traces import note_traces, wipe_traces
from tests.storage.club import ANN, BOB, CAT, DAN, Club, audit

FORMATS = ("user_version", "application_id", "integrity_check")


@pytest.fixture
async def club(tmp_path, seeded):
    async with Club(tmp_path / "cardnight.db") as club:
        await club.settle(ANN, BOB)
        yield club
        await audit(club.database)


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        formats = [connection.execute(f"PRAGMA {one}").fetchone() for one in FORMATS]
        return formats, sorted(connection.iterdump())


def watch_the_switch(club, before=None):
    """Gives the old file's contents and the new one's, as they are when one replaces the other."""
    moving_to, seen = club.database.moving_to, []

    @asynccontextmanager
    async def watched(copy):
        if before:
            await before()
        async with moving_to(copy) as session:
            yield session
            seen.append((contents(club.path), contents(copy)))

    club.database.moving_to = watched
    return seen


async def test_every_table_has_a_key_to_note_its_changes_by(club):
    names = await club.database.run("SELECT name FROM sqlite_master WHERE type = 'table'")
    async with club.database.session() as session:
        assert {*await session.keys(), "sqlite_sequence"} == {name for (name,) in names}


async def test_the_new_file_has_all_that_was_written_meanwhile(club):
    club.path.chmod(0o640)
    games, seen = count(2), watch_the_switch(club, lambda: club.settle(ANN, CAT))

    for _ in range(3):
        rewriting = asyncio.create_task(rewrite(club.database))
        while not rewriting.done():
            table = await club.settle(BOB, DAN, guild=next(games))
            await club.database.run("DELETE FROM tables WHERE id = ?", table.id - table.id % 2)
        await rewriting

    assert len(seen) == 3 and all(old == new for old, new in seen)
    assert stat.S_IMODE(club.path.stat().st_mode) == 0o640
    assert await club.database.run("PRAGMA journal_mode") == [("wal",)]
    assert not list(club.path.parent.glob("*.partial"))


async def test_while_another_program_reads_the_file_it_stays_and_the_wipe_stays_due(club, caplog):
    async with club.database.session() as session:
        await note_traces(session, club.now)
    file = club.path.stat().st_ino

    with closing(sqlite3.connect(club.path)) as reader:
        reader.execute("SELECT * FROM tables").fetchall()
        with pytest.raises(StorageError, match="locked"):
            await rewrite(club.database)
        await wipe_traces(club.database, club.now)
        await club.settle(CAT, DAN)

    assert "could not be wiped" in caplog.text and club.path.stat().st_ino == file
    await wipe_traces(club.database, club.now)
    assert club.path.stat().st_ino != file
    assert not await club.database.run("SELECT * FROM facts WHERE name LIKE 'traces%'")


async def test_what_is_deleted_during_a_wipe_makes_another_due(club):
    async def delete():
        async with club.database.session() as session:
            await note_traces(session, club.now)

    await delete()
    seen = watch_the_switch(club, delete)
    for _ in range(2):
        await wipe_traces(club.database, club.now)
    assert len(seen) == 2


async def test_a_cursor_that_has_not_been_collected_does_not_keep_the_file_open(club, monkeypatch):
    kept, make = [], aiosqlite.Cursor.__init__
    monkeypatch.setattr(
        aiosqlite.Cursor, "__init__", lambda *parts: kept.append(parts) or make(*parts)
    )
    async with club.database.session() as session:
        await session.run_many("INSERT INTO facts VALUES (?, 1)", [("a",), ("b",)])
    await club.restart()
    before = club.path.stat().st_ino

    await rewrite(club.database)

    assert kept and club.path.stat().st_ino != before
