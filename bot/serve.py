"""The bot as a service: run until told to stop, and then stop cleanly."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable

from bot.app import CardNight, create_bot
from bot.chores import Chores
from bot.login import explaining_failure, log_in
from bot.settings import Settings

log = logging.getLogger(__name__)

_COLLECTION_THRESHOLDS = (700, 4, 300)
"""Young objects in small helpings, and seldom a full collection, which walks every table."""
_THREAD_SWITCH_SECONDS = 0.0005


async def serve(settings: Settings) -> None:
    async with create_bot(settings) as bot:
        running = asyncio.create_task(_run(bot))
        # Not cancelled twice: a second Ctrl-C must not cut the cleaning up short.
        _on_stop_signal(lambda: running.cancelling() or running.cancel())
        await asyncio.wait([running])
        if not running.cancelled():
            running.result()
    log.info("Stopped. Every table is saved")


async def _run(bot: CardNight) -> None:
    await log_in(bot, bot.settings)
    await bot.add_cog(Chores(bot.house))
    _shorten_pauses()
    with explaining_failure(bot.settings):
        await bot.connect()


def _shorten_pauses() -> None:
    """Answers wait while garbage is collected, and while the database's thread awaits its turn."""
    gc.freeze()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)


def _on_stop_signal(stop: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    if sys.platform == "win32":  # Its event loop takes no signal handlers.
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop))
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop)
