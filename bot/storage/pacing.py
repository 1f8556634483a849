"""Writing and deleting large files a little at a time.

Every move waits for the disk, and a disk that is handed a gigabyte at once is busy for a second.
"""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from stat import S_ISREG
from threading import Event

_SECONDS_BETWEEN_FLUSHES = 0.005
_BYTES_FREED_AT_ONCE = 8 * 2**20


@contextmanager
def flushed_as_written(path: Path) -> Iterator[None]:
    """SQLite must be done with the file by the end, as closing it drops this process's locks."""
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
    """Before it is deleted. A file that has another name is left as it is."""
    facts = path.lstat()
    if S_ISREG(facts.st_mode) and facts.st_nlink == 1 and facts.st_size > _BYTES_FREED_AT_ONCE:
        with path.open("r+b") as file:
            for size in reversed(range(0, facts.st_size, _BYTES_FREED_AT_ONCE)):
                file.truncate(size)
                os.fsync(file)
