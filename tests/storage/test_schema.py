import sqlite3
from contextlib import closing

import pytest

from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.schema import MIGRATIONS, migrate

NEWEST = len(MIGRATIONS)


def run(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return run(path, "PRAGMA user_version"), list(connection.iterdump())


@pytest.fixture
def path(tmp_path):
    return tmp_path / "cardnight.db"


def test_a_new_or_current_database_needs_no_backup(path):
    migrate(path)
    migrate(path)
    assert run(path, "PRAGMA user_version") == [(NEWEST,)]
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("version", range(1, NEWEST))
def test_an_upgrade_takes_a_backup_first_with_what_is_still_in_the_log(path, version):
    migrate(path, MIGRATIONS[:version])
    backup = path.with_name(f"cardnight.format-{version}.db")
    backup.write_text("What an earlier try left on a full disk. " * 50)
    with closing(sqlite3.connect(path, isolation_level=None)) as crashed:
        crashed.execute("PRAGMA journal_mode = WAL")
        crashed.execute("INSERT INTO facts VALUES ('kept', 1)")
        before = contents(path)

        migrate(path)

    assert contents(backup) == before
    assert run(path, "PRAGMA user_version") == [(NEWEST,)]
    assert ("kept", 1) in run(path, "SELECT * FROM facts")


def test_an_upgrade_that_fails_changes_nothing(path):
    migrate(path)
    run(path, "INSERT INTO facts VALUES ('kept', 1)")
    before = contents(path)
    with pytest.raises(sqlite3.Error):
        migrate(path, (*MIGRATIONS, "DELETE FROM facts; CREATE TABLE new (a);", "DROP TABLE no;"))
    assert contents(path) == before


async def test_without_a_backup_there_is_no_upgrade(path):
    migrate(path, MIGRATIONS[:1])
    path.with_name("cardnight.format-1.db").mkdir()
    with pytest.raises(StorageError, match=r"cardnight\.format-1\.db"):
        await Database(path).open()
    assert run(path, "PRAGMA user_version") == [(1,)]


async def test_a_newer_database_is_refused_untouched(path):
    migrate(path, (*MIGRATIONS, "CREATE TABLE new (a);"))
    before = path.read_bytes()
    with pytest.raises(StorageError, match="newer Card Night"):
        await Database(path).open()
    assert path.read_bytes() == before


async def test_another_programs_database_is_refused_untouched(path):
    run(path, "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="not a Card Night database"):
        await Database(path).open()
    assert path.read_bytes() == before
