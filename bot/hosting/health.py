"""Keeps a file beside the database fresh while the bot is connected and delivering."""

import os
import time
from contextlib import suppress
from pathlib import Path

PULSE_SECONDS = 10
_STALE_SECONDS = 3 * PULSE_SECONDS


def report(database: Path, healthy: bool) -> None:
    with suppress(OSError):  # A disk that takes no writes is unhealthy too.
        if healthy:
            _pulse_file(database).touch()
        else:
            _pulse_file(database).unlink(missing_ok=True)


def is_healthy(database: Path) -> bool:
    try:
        return time.time() - _pulse_file(database).stat().st_mtime < _STALE_SECONDS
    except OSError:
        return False


def note_up(database: Path, now: float) -> float | None:
    """Notes that the bot is up, in a file that outlasts it. Returns when it last was."""
    file = database.with_name(f"{database.name}.seen")
    try:
        before = file.stat().st_mtime if file.exists() else None
        file.touch()
        os.utime(file, (now, now))
    except OSError:
        return None
    return before


def _pulse_file(database: Path) -> Path:
    return database.with_name(f"{database.name}.alive")
