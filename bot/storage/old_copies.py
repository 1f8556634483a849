"""Finds and deletes the copies that an upgrade or a restore leaves beside the database."""

import os
import re
from pathlib import Path

from bot.durations import DAY
from bot.storage.files import delete

KEPT_SECONDS = 30 * DAY
UNDATED = "date_old_copies"
"""Names the fact that there may be copies from a version that kept them for ever."""


def expiries(database: Path) -> dict[Path, float]:
    """Returns each copy and each of its logs, with the time at which it is to go."""
    name = re.compile(
        rf"{re.escape(database.stem)}\.(format-\d+|replaced-\d{{4}}-\d\d-\d\d-\d+)"
        rf"{re.escape(database.suffix)}(-wal|-shm|-journal)?"
    )
    # An upgrade leaves its copy beside a link to the database, and a restore beside the file.
    folders = {database.parent.resolve(), database.resolve().parent}
    copies = (path for folder in folders for path in folder.iterdir() if name.fullmatch(path.name))
    return {copy: copy.stat().st_mtime + KEPT_SECONDS for copy in sorted(copies)}


def count_from(database: Path, now: float) -> None:
    """Starts every copy's time afresh."""
    for copy in expiries(database):
        os.utime(copy, (now, now))


def delete_expired(database: Path, now: float) -> list[Path]:
    expired = [copy for copy, expires in expiries(database).items() if expires <= now]
    for copy in expired:
        delete(copy)
    return expired
