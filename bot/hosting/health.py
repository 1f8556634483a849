"""Keeps a file beside the database fresh while the bot is connected and delivering."""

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


def _pulse_file(database: Path) -> Path:
    return database.with_name(f"{database.name}.alive")
