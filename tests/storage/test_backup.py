import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest

from bot.storage.backup import back_up, back_up_daily, check, daily_copies, restore
from bot.storage.errors import StorageError
from bot.storage.schema import MIGRATIONS, migrate

TODAY = date(2030, 1, 1)


@pytest.fixture
def database(tmp_path):
    migrate(path := tmp_path / "100% #1 [cards].db")
    execute(path, "PRAGMA journal_mode = WAL")
    write(path, "first")
    return path


def execute(path, sql, *parameters):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql, parameters).fetchall()


def write(path, note):
    execute(path, "INSERT OR REPLACE INTO facts VALUES ('note', ?)", note)


def read(path):
    return execute(path, "SELECT value FROM facts WHERE name = 'note'")[0][0]


def damage(path):
    with path.open("r+b") as file:
        file.seek(-4096, 2)
        file.write(b"\xff" * 4096)


def test_a_copy_is_one_private_file_with_all_that_was_committed_and_no_more(database, tmp_path):
    copy = tmp_path / "new folder" / "copy.db"
    with closing(sqlite3.connect(database, isolation_level=None)) as live:
        live.execute("UPDATE facts SET value = 'only in the log'")
        live.execute("BEGIN IMMEDIATE")
        live.execute("UPDATE facts SET value = 'not committed'")
        back_up(database, copy)
    assert list(copy.parent.iterdir()) == [copy]
    assert (read(copy), check(copy)) == ("only in the log", len(MIGRATIONS))
    assert copy.stat().st_mode & 0o077 == 0


def test_only_an_earlier_backup_is_written_over(database, tmp_path):
    back_up(database, copy := tmp_path / "copy.db")
    write(database, "second")
    back_up(database, copy)
    assert read(copy) == "second"

    (letter := tmp_path / "letter.txt").write_text("Dear Ann")
    (link := tmp_path / "link.db").symlink_to(database)
    for target, why in [(letter, "is no backup"), (link, "itself"), (tmp_path, "not a file")]:
        with pytest.raises(StorageError, match=why):
            back_up(database, target)
    assert letter.read_text() == "Dear Ann"
    with pytest.raises(StorageError, match="is no backup"):
        back_up(copy, database)


def test_restoring_keeps_each_database_that_it_replaces(database, tmp_path):
    back_up(database, copy := tmp_path / "copy.db")
    write(database, "second")
    kept = [restore(copy, database).kept, restore(copy, database).kept]
    assert [read(path) for path in (database, *kept, copy)] == ["first", "second", "first", "first"]


def test_the_log_of_a_killed_bot_goes_with_the_database_that_is_kept(database, tmp_path):
    back_up(database, copy := tmp_path / "copy.db")
    killed = tmp_path / "killed.db"
    with closing(sqlite3.connect(database, isolation_level=None)) as live:
        live.execute("UPDATE facts SET value = 'only in the log'")
        for ending in ("", "-wal"):
            shutil.copy(f"{database}{ending}", f"{killed}{ending}")
    kept = restore(copy, killed).kept
    assert (read(killed), read(kept)) == ("first", "only in the log")


def test_a_log_that_another_program_holds_on_to_stops_a_restore(database, tmp_path):
    back_up(database, copy := tmp_path / "copy.db")
    with closing(sqlite3.connect(database, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM facts;")
        write(database, "only in the log")
        with pytest.raises(StorageError, match="Another program is using"):
            restore(copy, database)
    assert read(database) == "only in the log"


def test_a_log_that_outlived_its_database_is_not_played_into_the_copy(database, tmp_path):
    back_up(database, copy := tmp_path / "copy.db")
    with closing(sqlite3.connect(database, isolation_level=None)) as live:
        live.execute("UPDATE facts SET value = 'only in the log'")
        shutil.copy(f"{database}-wal", tmp_path / "gone.db-wal")
    restore(copy, tmp_path / "gone.db")
    assert read(tmp_path / "gone.db") == "first"
    assert list(tmp_path.glob("gone.replaced-*.db-wal"))


def test_restoring_over_a_ruin_and_over_nothing(database, tmp_path):
    (ruin := tmp_path / "ruin.db").write_bytes(b"ruined" * 1000)
    assert restore(database, ruin).kept.read_bytes() == b"ruined" * 1000
    assert restore(database, fresh := tmp_path / "new" / "cardnight.db") == (None, None)
    assert read(ruin) == read(fresh) == "first"


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (damage, "damaged|malformed"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged|malformed"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_text("Dear Ann, " * 100), "not a database"),
        (lambda path: path.unlink(), "There is no database"),
        (lambda path: execute(path, "PRAGMA user_version = 999"), "newer Card Night"),
        (lambda path: execute(path, "PRAGMA application_id = 1"), "not a Card Night database"),
    ],
)
def test_a_bad_copy_is_refused_and_changes_nothing(database, tmp_path, spoil, why):
    back_up(database, copy := tmp_path / "copy.db")
    spoil(copy)
    before = database.read_bytes()
    with pytest.raises(StorageError, match=why):
        restore(copy, database)
    assert database.read_bytes() == before
    assert not [*tmp_path.glob("*partial*"), *tmp_path.glob("*replaced*")]


def test_one_copy_a_day_and_a_week_of_them(database, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    (mine := folder / f"{database.stem}-before-the-party.db").touch()
    for day in range(10):
        write(database, day)
        assert back_up_daily(database, TODAY + timedelta(day))
        assert back_up_daily(database, TODAY + timedelta(day)) is None
    assert [read(copy) for copy in daily_copies(database)] == [3, 4, 5, 6, 7, 8, 9]
    assert set(folder.iterdir()) == {mine, *daily_copies(database)}


def test_a_damaged_database_pushes_no_good_copy_out(database):
    copies = [back_up_daily(database, TODAY + timedelta(day)) for day in range(7)]
    write(database, "last")
    damage(database)
    with pytest.raises(StorageError):
        back_up_daily(database, TODAY + timedelta(7))
    assert daily_copies(database) == copies
