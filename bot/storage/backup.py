"""Copies a live database, and puts a copy back.

Only SQLite opens a database that is in use. Closing one that was opened any other way would drop
every lock that the process holds on it.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from glob import escape
from itertools import count
from pathlib import Path
from shutil import copyfileobj
from typing import NamedTuple

from bot.storage import forgotten
from bot.storage.errors import StorageError
from bot.storage.files import clear_abandoned, delete, flushed_as_written, sole_use, written_whole
from bot.storage.schema import version_of

DAILY_COPIES = 7
BACKED_UP = "backed_up"
"""Names the fact that the database has been copied."""
_COMPANIONS = ("-wal", "-shm", "-journal")
_ANY_DATE = "0000-00-00".replace("0", "[0-9]")
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def check(database: Path) -> int:
    """Checks that a database is sound and usable, and returns its format: 0 if it is empty."""
    with _explaining(f"Cannot read {database}"), _reading(database) as connection:
        return _check(connection, database)


def back_up(database: Path, target: Path) -> None:
    """Copies a database, even while the bot plays. The target is replaced whole or not at all."""
    with _explaining(f"Cannot back up {database} to {target}"):
        target = target.resolve()
        _require_replaceable(target, database)
        with _original(database) as original, written_whole(target) as copy:
            _copy_checked(original, database, copy)


class Restored(NamedTuple):
    kept: Path | None
    """Where the database that was replaced is kept."""
    to_forget: int | None
    """How many have asked to be forgotten since the copy. None if that could not be read."""


def restore(source: Path, database: Path) -> Restored:
    """Puts a copy in the database's place, with the later requests to be forgotten.

    One rename makes the change, so at every instant the place holds the old data or the new.
    """
    with _explaining(f"Cannot restore {source}"):
        database = database.resolve()
        if source.resolve() == database:
            raise StorageError(f"{source} is the database itself. Name a backup of it.")
        with sole_use(database), written_whole(database) as copy:
            with _original(source) as original:
                _copy_checked(original, source, copy)
            kept = _keep(database)
            to_forget = _carry_requests(database, copy)
            # A log that stayed behind would be played into the restored copy.
            for companion in _with_companions(database)[1:]:
                companion.unlink(missing_ok=True)
    return Restored(kept, to_forget)


def back_up_daily(database: Path, today: date, elsewhere: Path | None = None) -> Path | None:
    """Makes today's copy, unless it is there, and only then deletes the oldest.

    A folder `elsewhere` is never created, as its disk may not be mounted.
    """
    folder, ending = _places(database, elsewhere)[-1]
    target = folder / f"{database.stem}-{today}{ending}"
    with _explaining(f"Cannot write to {target.parent}"):
        if elsewhere and not elsewhere.is_dir():
            raise StorageError(f"There is no folder {elsewhere}, which CARDNIGHT_BACKUPS names.")
        clear_abandoned(target)
        if target.exists():
            return None
        back_up(database, target)
        copies = daily_copies(database, elsewhere)
        for copy in [one for one in copies if one != target.resolve()][: 1 - DAILY_COPIES]:
            delete(copy)
    return target


def daily_folder(database: Path) -> Path:
    return database.with_name("backups")


def daily_copies(database: Path, elsewhere: Path | None = None) -> list[Path]:
    """Lists the daily backups, beside the database and elsewhere, oldest first."""
    copies: list[Path] = []
    for folder, ending in _places(database, elsewhere):
        with suppress(OSError):
            copies += folder.resolve().glob(f"{escape(database.stem)}-{_ANY_DATE}{ending}")
    return sorted(dict.fromkeys(copies), key=lambda copy: copy.name)


def _places(database: Path, elsewhere: Path | None) -> list[tuple[Path, str]]:
    """Lists each folder with how its copies' names end. One elsewhere may hold others' files."""
    beside = daily_folder(database), ".db"
    return [beside, (elsewhere, f"-bot{_identity(database)}.db")] if elsewhere else [beside]


def _identity(database: Path) -> int | None:
    with suppress(StorageError, sqlite3.Error), _reading(database) as connection:
        for (identity,) in connection.execute("SELECT number FROM identity"):
            return int(identity)
    return None


def _carry_requests(database: Path, copy: Path) -> int | None:
    """Counts the requests carried. None if the database cannot know of all, as a new one cannot."""
    is_its_own = _identity(copy) in (None, _identity(database))
    with closing(_writing(copy)) as restored:
        with restored:
            restored.execute("REPLACE INTO facts VALUES (?, 1)", (BACKED_UP,))
        try:
            with _reading(database) as replaced:
                requests = forgotten.read_requests(replaced)
        except (StorageError, sqlite3.Error):
            return None
        carried = forgotten.carry_requests(requests, restored)
    return carried if is_its_own else None


@contextmanager
def _original(source: Path) -> Iterator[sqlite3.Connection]:
    with _reading(source) as original:
        if not version_of(original, source):
            raise StorageError(f"{source} is empty: it holds no Card Night database.")
        yield original


def _copy_checked(original: sqlite3.Connection, source: Path, target: Path) -> None:
    """Copies a database into one file, and checks the copy."""
    with flushed_as_written(target), closing(_writing(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        _check(copy, source)


def _check(connection: sqlite3.Connection, path: Path) -> int:
    version = version_of(connection, path)
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise StorageError(f"{path} is damaged. Restore an earlier backup.")
    return version


def _require_replaceable(target: Path, database: Path) -> None:
    """Refuses a target that exists and is not an earlier backup."""
    if target in _with_companions(database.resolve()):
        raise StorageError(f"{target} is the database itself. Name another file.")
    if not target.exists():
        return
    if not target.is_file():
        raise StorageError(f"{target} is not a file. Name one, such as backup.db.")
    if not _is_backup(target):
        raise StorageError(f"{target} exists, and is no backup. Name another file.")


def _is_backup(path: Path) -> bool:
    """Tells a backup from a database that a bot has run on, which keeps a write-ahead log."""
    with suppress(StorageError, sqlite3.Error), _reading(path) as connection:
        version_of(connection, path)
        return bool(connection.execute("PRAGMA journal_mode").fetchone() != ("wal",))
    return False


def _keep(database: Path) -> Path | None:
    """Copies a database under a new name, byte for byte, as SQLite cannot copy a damaged one."""
    stamp = f"{database.stem}.replaced-{datetime.now():%Y-%m-%d}"
    names = (database.with_name(f"{stamp}-{number}{database.suffix}") for number in count(1))
    kept = next(name for name in names if not any(map(Path.exists, _with_companions(name))))
    if database.exists():
        _empty_log(database)
    # The log first, so that the database never appears without it.
    for ending in ("-wal", "-journal", ""):
        if (old := Path(f"{database}{ending}")).exists():
            with written_whole(Path(f"{kept}{ending}")) as new:
                _copy_bytes(old, new)
    return kept if kept.exists() else None


def _copy_bytes(source: Path, target: Path) -> None:
    with source.open("rb") as old, target.open("wb") as new:
        copyfileobj(old, new)
        new.flush()
        os.fsync(new.fileno())


def _empty_log(database: Path) -> None:
    """Moves the log into the database, unless that is too damaged to take it."""
    try:
        with closing(sqlite3.connect(database, timeout=1)) as connection:
            busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF not in _DAMAGED:
            raise
    else:
        if busy:
            raise StorageError(f"Another program is using {database}. Close it, and try again.")


def _with_companions(database: Path) -> list[Path]:
    return [Path(f"{database}{ending}") for ending in ("", *_COMPANIONS)]


def _writing(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path)
    connection.execute("PRAGMA fullfsync = ON")
    return connection


def _reading(path: Path) -> closing[sqlite3.Connection]:
    """Connects read-only, so that the bot stays the only one to write or checkpoint."""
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
