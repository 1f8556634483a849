"""Files that appear whole or not at all, and what a killed process leaves of one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory

from bot.storage import pacing
from bot.storage.errors import StorageError
from bot.storage.lock import sole_use

_PREFIX, _SUFFIX, _NAME = "cardnight-", ".partial", "copy"


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """An empty file, which replaces the target if the block ends well."""
    with draft_of(target) as file:
        yield file
        file.replace(target)


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """An empty file for its owner's eyes only, beside the target.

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
                pacing.empty(left)


def clear_abandoned(target: Path) -> None:
    """Delete the unfinished copies beside a file, but for those that are still being written."""
    for folder in target.parent.glob(f"{_PREFIX}*{_SUFFIX}"):
        with suppress(OSError, StorageError):
            if folder.is_dir() and not folder.is_symlink():
                with sole_use(folder / _NAME):
                    pass
                rmtree(folder)
