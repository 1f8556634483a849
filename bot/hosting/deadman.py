"""Ends a process that is stuck, so that Docker or systemd starts it again."""

import faulthandler
import logging
import os
import threading
import time

log = logging.getLogger(__name__)

STUCK_SECONDS = 300.0
_TICKS = 30


class Deadman:
    """Counts ticks in a thread, so that a frozen event loop counts and a sleep does not."""

    def __init__(self) -> None:
        self._ticks = 0

    def start(self) -> None:
        threading.Thread(target=self._watch, name="deadman", daemon=True).start()

    def reset(self) -> None:
        self._ticks = 0

    def _watch(self) -> None:
        while self._ticks < _TICKS:
            time.sleep(STUCK_SECONDS / _TICKS)
            self._ticks += 1
        try:
            log.critical("Stuck for %.0f seconds. Exiting, to be restarted", STUCK_SECONDS)
            faulthandler.dump_traceback()  # Frames only, so no hand.
        finally:
            os._exit(1)  # Every move is on disk, and a clean stop would need the event loop.
