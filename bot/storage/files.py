"""Locks files, and writes them so that they appear whole or not at all.

Large ones are written and deleted a little at a time: every move waits for the disk, and a disk
that is handed a gigabyte at once is busy for a second.
"""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import rmtree
from stat import S_ISREG
from tempfile import TemporaryDirectory
from threading import Event

from filelock import FileLock, Timeout

from bot.storage.errors import StorageError

_PREFIX, _SUFFIX, _NAME = "cardnight-", ".partial", "copy"
_SECONDS_BETWEEN_FLUSHES = 0.005
_BYTES_FREED_AT_ONCE = 8 * 2**20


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


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """Yields an empty file, which replaces the target if the block ends well."""
    with draft_of(target) as file:
        yield file
        file.replace(target)


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """Yields an empty file beside the target, which only its owner can read.

    It is in a folder of its own, with SQLite's journal and a lock that says that it is in use.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    clear_abandoned(target)
    with TemporaryDirectory(_SUFFIX, _PREFIX, target.parent) as folder:
        file = Path(folder, _NAME)
        with sole_use(file):
            file.touch(0o600)
            yield file
        with suppress(OSError):
            for left in file.parent.iterdir():
                empty(left)


def delete(path: Path) -> None:
    """Takes a file away at once, and frees its space a little at a time."""
    with draft_of(path) as rubbish:
        path.replace(rubbish)


def clear_abandoned(target: Path) -> None:
    """Deletes the unfinished copies beside a file, but for those that are still being written."""
    for folder in target.parent.glob(f"{_PREFIX}*{_SUFFIX}"):
        with suppress(OSError, StorageError):
            if folder.is_dir() and not folder.is_symlink():
                with sole_use(folder / _NAME):
                    pass
                rmtree(folder)


@contextmanager
def flushed_as_written(path: Path) -> Iterator[None]:
    """Keeps flushing a file to disk during a block.

    SQLite must be done with the file by the end, as closing it drops this process's locks.
    """
    done = Event()

    def flush() -> None:
        with path.open("r+b") as file:
            while not done.wait(_SECONDS_BETWEEN_FLUSHES):
                os.fsync(file)
            os.fsync(file)

    with ThreadPoolExecutor(1) as thread:
        flushing = thread.submit(flush)
        try:
            yield
        finally:
            done.set()
    flushing.result()


def empty(path: Path) -> None:
    """Shrinks a large file to nothing before it is deleted, unless it has another name too."""
    facts = path.lstat()
    if S_ISREG(facts.st_mode) and facts.st_nlink == 1 and facts.st_size > _BYTES_FREED_AT_ONCE:
        with path.open("r+b") as file:
            for size in reversed(range(0, facts.st_size, _BYTES_FREED_AT_ONCE)):
                file.truncate(size)
                os.fsync(file)
