import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.storage.database import Database
from bot.storage.errors import StorageError

HOLD_THE_LOCK = """
import pathlib, sys
from bot.storage.files import sole_use
with sole_use(pathlib.Path(sys.argv[1])):
    print(flush=True)
    sys.stdin.read()
"""


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "new folder" / "cardnight.db")
    await database.open()
    yield database
    await database.close()


async def names(database):
    return [name for (name,) in await database.run("SELECT name FROM facts ORDER BY name")]


async def write(session, name, value="x"):
    await session.run("INSERT INTO facts VALUES (?, ?)", name, value)


async def test_commits_are_durable_and_references_are_checked(database):
    pragmas = ("journal_mode", "synchronous", "foreign_keys")
    assert [await database.run(f"PRAGMA {one}") for one in pragmas] == [[("wal",)], [(2,)], [(1,)]]


async def test_what_is_deleted_is_overwritten(database):
    await database.remember("name", "Dear Ann")
    await database.run("DELETE FROM facts")
    await database.close()
    assert b"Dear Ann" not in database.path.read_bytes()


async def test_a_full_disk_leaves_nothing_half_done(database):
    await database.run("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="full"):
        async with database.transaction() as session:
            await write(session, "small")
            await write(session, "large", "x" * 100_000)
    assert await names(database) == []

    await database.run("PRAGMA max_page_count = 100000")
    await database.remember("large", "x" * 100_000)
    assert await names(database) == ["large"]


async def test_a_crowd_of_batched_writes_is_not_ahead_of_a_move(database):
    insert = "INSERT INTO facts VALUES (?, 1)"
    crowd = asyncio.gather(*(database.write_batched((insert, str(n))) for n in range(500)))
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    assert 0 < len(await names(database)) < 500
    await crowd
    assert len(await names(database)) == 500


async def test_batched_writes_keep_their_order(database):
    def note(name):
        return database.write_batched(("INSERT INTO guilds (settings) VALUES (?)", name))

    async def first_and_last():
        await note("first")
        await note("last")

    between = [str(n) for n in range(300)]
    await asyncio.gather(first_and_last(), *map(note, between))

    written = await database.run("SELECT settings FROM guilds ORDER BY id")
    assert [name for (name,) in written] == ["first", *between, "last"]


async def test_a_write_that_fails_or_is_given_up_takes_no_other_with_it(database):
    insert = "INSERT INTO facts VALUES (?, 1)"
    writes = [
        asyncio.create_task(database.write_batched((insert, name)))
        for name in ("given up", "a", "\ud800", "a", "b")
    ]
    await asyncio.sleep(0)
    writes[0].cancel()

    outcomes = await asyncio.gather(*writes, return_exceptions=True)

    kinds = [one and type(one) for one in outcomes]
    assert kinds == [asyncio.CancelledError, None, UnicodeEncodeError, StorageError, None]
    assert await names(database) == ["a", "b"]


async def test_a_read_only_database_can_still_be_read(database):
    await database.remember("kept", 1)
    await database.run("PRAGMA query_only = 1")
    with pytest.raises(StorageError, match="readonly"):
        await database.remember("kept", 2)
    assert await database.recall("kept") == 1


async def test_a_transaction_that_is_cancelled_is_unseen_and_undone(database):
    written = asyncio.Event()

    async def stall():
        async with database.transaction() as session:
            await write(session, "half")
            written.set()
            await asyncio.Event().wait()

    stalled = asyncio.create_task(stall())
    await written.wait()
    reading = asyncio.create_task(names(database))
    other = asyncio.create_task(database.remember("other", 1))
    await asyncio.sleep(0)
    stalled.cancel()

    assert await reading == []
    await other
    assert await names(database) == ["other"]


async def test_another_writer_makes_it_fail_and_not_hang(database):
    with closing(sqlite3.connect(database.path, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked"):
            await database.remember("name", 1)
    await database.remember("name", 2)
    assert await database.recall("name") == 2


async def test_a_closed_database_says_so(database):
    await database.close()
    with pytest.raises(StorageError, match="closed"):
        await database.recall("name")


async def test_a_second_process_is_refused_until_the_first_is_killed(tmp_path):
    database, alias = Database(tmp_path / "cardnight.db"), tmp_path / "alias.db"
    alias.symlink_to(database.path)
    command = [sys.executable, "-c", HOLD_THE_LOCK, str(alias)]
    first = await asyncio.create_subprocess_exec(
        *command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    try:
        await first.stdout.readline()
        with pytest.raises(StorageError, match="Another Card Night is using"):
            await database.open()
        assert not database.path.exists()
    finally:
        first.kill()
        await first.communicate()

    await database.open()
    await database.close()


async def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Buy milk. " * 100)
    with pytest.raises(StorageError, match="not a database"):
        await Database(path).open()
    assert path.read_text() == "Buy milk. " * 100


async def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match=r"Cannot write to .*file"):
        await Database(tmp_path / "file" / "cardnight.db").open()
