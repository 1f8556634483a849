"""Copies of a live database, and putting one back.

Only SQLite opens these files. Closing a database that was opened any other way would drop every
lock that the process holds on it.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from glob import escape
from itertools import count
from pathlib import Path
from tempfile import mkstemp

from bot.storage.errors import StorageError
from bot.storage.lock import sole_use
from bot.storage.schema import version_of

DAILY_COPIES = 7
_COMPANIONS = ("-wal", "-shm", "-journal")
_PARTIAL = ".partial"


def check(database: Path) -> int:
    """The format of a sound database that this program can use; 0 for an empty one."""
    with _explaining(f"Cannot read {database}"), _reading(database) as connection:
        return _check(connection, database)


def back_up(database: Path, target: Path) -> None:
    """Copy a database, even while the bot plays. The target is replaced whole or not at all."""
    with _explaining(f"Cannot back up {database} to {target}"):
        target = target.resolve()
        _require_expendable(target, database)
        with _checked_copy(database, beside=target) as copy:
            copy.replace(target)


def restore(source: Path, database: Path) -> Path | None:
    """Put a copy in the database's place. Returns where the one that it replaces is kept."""
    with _explaining(f"Cannot restore {source}"):
        database = database.resolve()
        if source.resolve() == database:
            raise StorageError(f"{source} is the database itself. Name a backup of it.")
        with sole_use(database), _checked_copy(source, beside=database) as copy:
            kept = _set_aside(database)
            copy.replace(database)
    return kept


def back_up_daily(database: Path, today: date) -> Path | None:
    """Make today's copy, unless it is there, and only then delete the oldest."""
    target = daily_folder(database) / f"{database.stem}-{today}.db"
    with _explaining(f"Cannot write to {target.parent}"):
        if target.exists():
            return None
        for abandoned in target.parent.glob(f"{escape(database.stem)}-*{_PARTIAL}*"):
            abandoned.unlink()
        back_up(database, target)
        earlier = [copy for copy in daily_copies(database) if copy != target]
        for copy in earlier[: 1 - DAILY_COPIES]:
            copy.unlink()
    return target


def daily_folder(database: Path) -> Path:
    return database.with_name("backups")


def daily_copies(database: Path) -> list[Path]:
    """Oldest first."""
    return sorted(daily_folder(database).glob(f"{escape(database.stem)}-????-??-??.db"))


@contextmanager
def _checked_copy(source: Path, beside: Path) -> Iterator[Path]:
    """A sound copy in one file, under a passing name and for its owner's eyes only."""
    with _reading(source) as original:
        if not version_of(original, source):
            raise StorageError(f"{source} is empty: it holds no Card Night database.")
        beside.parent.mkdir(parents=True, exist_ok=True)
        descriptor, name = mkstemp(_PARTIAL, f"{beside.name}.", beside.parent)
        os.close(descriptor)
        try:
            with closing(sqlite3.connect(name)) as copy:
                original.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                _check(copy, source)
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)


def _check(connection: sqlite3.Connection, path: Path) -> int:
    version = version_of(connection, path)
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise StorageError(f"{path} is damaged. Restore an earlier backup.")
    return version


def _require_expendable(target: Path, database: Path) -> None:
    """Only an earlier backup may be written over."""
    if target in _with_companions(database.resolve()):
        raise StorageError(f"{target} is the database itself. Name another file.")
    if not target.exists():
        return
    if not target.is_file():
        raise StorageError(f"{target} is not a file. Name one, such as backup.db.")
    if not _is_backup(target):
        raise StorageError(f"{target} exists, and is no backup. Name another file.")


def _is_backup(path: Path) -> bool:
    """A database that a bot has run on keeps a write-ahead log, and a backup does not."""
    with suppress(StorageError, sqlite3.Error), _reading(path) as connection:
        version_of(connection, path)
        return bool(connection.execute("PRAGMA journal_mode").fetchone() != ("wal",))
    return False


def _set_aside(database: Path) -> Path | None:
    """Rename it, since a damaged database cannot be copied."""
    stamp = f"{database.stem}.replaced-{datetime.now():%Y-%m-%d}"
    names = (database.with_name(f"{stamp}-{number}{database.suffix}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    if database.exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    # A log that stayed behind would be played into the restored copy.
    for old, new in zip(_with_companions(database), _with_companions(kept), strict=True):
        with suppress(FileNotFoundError):
            old.rename(new)
    return kept if kept.exists() else None


def _with_companions(database: Path) -> list[Path]:
    return [Path(f"{database}{ending}") for ending in ("", *_COMPANIONS)]


def _reading(path: Path) -> closing[sqlite3.Connection]:
    """Read-only, so that the bot stays the only one to write or checkpoint."""
    if not path.is_file():
        raise StorageError(f"There is no database at {path.absolute()}.")
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


@contextmanager
def _explaining(what: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StorageError(f"{what}: {error}.") from error
    except OSError as error:
        raise StorageError(f"{what}: {error.strerror}.") from error
