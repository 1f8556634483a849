"""Runs the bot until it is told to stop, and then stops it cleanly."""

import asyncio
import logging

from bot.app import CardNight, create_bot
from bot.hosting.login import explaining_failure, log_in
from bot.hosting.process import on_stop_signal, shorten_pauses
from bot.hosting.settings import Settings
from bot.hosting.wiring import start_hosting

log = logging.getLogger(__name__)


async def serve(settings: Settings) -> None:
    async with create_bot(settings) as bot:
        running = asyncio.create_task(_run(bot))
        # Not cancelled twice: a second Ctrl-C must not cut the cleaning up short.
        on_stop_signal(lambda: running.cancelling() or running.cancel())
        await asyncio.wait([running])
        if not running.cancelled():
            running.result()
    log.info("Stopped. Every table is saved")


async def _run(bot: CardNight) -> None:
    await log_in(bot, bot.settings)
    pulse = await start_hosting(bot, bot.services, bot.transport, bot.settings)
    pulse.deadman.start()
    shorten_pauses()
    with explaining_failure(bot.settings):
        await bot.connect()
