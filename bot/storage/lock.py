"""Keeps a second process away from a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.storage.errors import StorageError


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Holds a lock that the system lets go of however the process ends."""
    database = database.resolve()
    lock = FileLock(f"{database}.lock", blocking=False)
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        held = lock.acquire()
    except Timeout as error:
        raise StorageError(
            f"Another Card Night is using {database}. Stop it first, "
            "or set CARDNIGHT_DATABASE to another file."
        ) from error
    except OSError as error:
        raise StorageError(f"Cannot write to {database.parent}: {error.strerror}.") from error
    with held:
        yield
