"""Handles stop signals, and tunes the interpreter."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable

import truststore

_COLLECTION_THRESHOLDS = (3000, 100, 10)
"""Young collections are frequent, and so short. The others look at every table, and are rare."""
_THREAD_SWITCH_SECONDS = 0.0005


def trust_system_certificates() -> None:
    """Uses macOS's certificates, as python.org's Python has none. Call it before importing aiohttp.

    Elsewhere Python finds the system's by itself.
    """
    if sys.platform == "darwin":
        truststore.inject_into_ssl()


def shorten_pauses() -> None:
    """Tunes garbage collection and thread switching, both of which hold up answers."""
    gc.freeze()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)


def on_stop_signal(stop: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    if sys.platform == "win32":  # Its event loop takes no signal handlers.
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop))
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop)
