"""`cardnight run`: hosts the bot."""

import os
import signal
import sys


def run() -> None:
    """Host the bot."""
    # Until the bot takes over. A container's first process would ignore the signal.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    from bot.hosting.settings import load_settings

    settings = load_settings()
    token = settings.require_token()

    from bot.hosting.process import trust_system_certificates

    trust_system_certificates()

    import asyncio

    from bot.cli.serve import serve
    from bot.hosting.logs import start_logging

    os.umask(0o077)  # The database holds every hand.
    start_logging(settings.log_level, token)
    asyncio.run(serve(settings))
