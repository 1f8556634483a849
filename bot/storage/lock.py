"""One process to a database."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from bot.storage.errors import StorageError


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Hold a lock that the system lets go of however the process ends."""
    database = database.resolve()
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        file = database.with_name(f"{database.name}.lock").open("ab")
    except OSError as error:
        raise StorageError(f"Cannot write to {database.parent}: {error.strerror}.") from error
    with file:
        try:
            _lock(file)
        except OSError as error:
            raise StorageError(
                f"Another Card Night is using {database}. Stop it first, "
                "or set CARDNIGHT_DATABASE to another file."
            ) from error
        yield


if sys.platform == "win32":
    import msvcrt

    def _lock(file: BinaryIO) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(file: BinaryIO) -> None:
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
