"""Applies numbered migrations. `PRAGMA user_version` is the number of the last one applied."""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.storage.errors import StorageError
from bot.storage.files import written_whole

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"CdNt")
MIGRATIONS = tuple(
    script.read_text(encoding="utf-8")
    for script in sorted(files("bot.storage").joinpath("migrations").iterdir(), key=str)
    if script.name.endswith(".sql")
)


def version_of(connection: sqlite3.Connection, path: Path, newest: int = len(MIGRATIONS)) -> int:
    """Returns the format of a database that this program can use; 0 for an empty one."""
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (objects,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if application != APPLICATION_ID and (objects or version):
        raise StorageError(f"{path} is not a Card Night database.")
    if version > newest:
        raise StorageError(
            f"{path} was written by a newer Card Night (format {version}; this one knows "
            f"{newest}). Upgrade, or restore a backup from before the upgrade."
        )
    return int(version)


def migrate(path: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
    """Brings a database up to date, all the way or not at all, after copying it."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA fullfsync = ON")
        version = version_of(connection, path, len(migrations))
        if version == len(migrations):
            return
        if not version:
            log.info("Making a new database at %s", path.absolute())
        else:
            _back_up(connection, path.with_name(f"{path.stem}.format-{version}{path.suffix}"))
        statements = (
            "BEGIN IMMEDIATE;",
            *migrations[version:],
            f"PRAGMA application_id = {APPLICATION_ID};",
            f"PRAGMA user_version = {len(migrations)};",
            "COMMIT;",
        )
        connection.executescript("\n".join(statements))


def _back_up(connection: sqlite3.Connection, copy: Path) -> None:
    try:
        with written_whole(copy) as file, closing(sqlite3.connect(file)) as target:
            target.execute("PRAGMA fullfsync = ON")
            connection.backup(target)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(
            f"The database needs an upgrade, but cannot be backed up to {copy} first: {error}."
        ) from error
    log.info("Upgrading the database. The old one is kept for 30 days as %s", copy)
