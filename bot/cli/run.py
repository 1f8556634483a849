"""`cardnight run`."""

import asyncio
import logging
import signal

from bot.cli.failure import Failure


def run() -> None:
    """Host the bot."""
    from bot.app import create_bot
    from bot.settings import load_settings

    settings = load_settings()
    if settings.token is None:
        raise Failure("DISCORD_TOKEN is not set.")
    token = settings.token.get_secret_value()
    logging.basicConfig(level=settings.log_level)

    async def serve() -> None:
        async with create_bot(settings) as bot:
            task = asyncio.create_task(bot.start(token))
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
            await asyncio.wait([task])
            if not task.cancelled():
                task.result()

    asyncio.run(serve())
