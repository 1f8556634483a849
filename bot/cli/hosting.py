"""`cardnight run`, `doctor`, `backup`, `restore` and `health`: host the bot and look after it."""

import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from bot import __version__
from bot.cli import Failure
from bot.hosting.errors import LoginError, SettingsError
from bot.hosting.health import is_healthy
from bot.plaintext import one_line
from bot.storage.errors import StorageError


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


def doctor() -> None:
    """Check the settings, the database and the token, and print the invite link."""
    from bot.hosting.process import trust_system_certificates

    trust_system_certificates()

    import asyncio
    import logging

    from bot.hosting.doctor import check_database, check_token
    from bot.hosting.settings import ENV_FILE, load_settings

    logging.disable()
    settings = load_settings()
    file = f" and {ENV_FILE.absolute()}" if ENV_FILE.is_file() else ""
    typer.echo(f"Card Night {__version__}, with settings from the environment{file}.")
    checks: tuple[Callable[[], list[str]], ...] = (
        lambda: check_database(settings.database, settings.backups),
        lambda: asyncio.run(check_token(settings)),
    )
    problems = []
    for check in checks:
        try:
            typer.echo("\n".join(map(one_line, check())))
        except (SettingsError, LoginError, StorageError) as problem:
            problems.append(str(problem))
    if problems:
        raise Failure(" Also: ".join(problems))


def backup(file: Annotated[Path, typer.Argument(help="Where to write the copy.")]) -> None:
    """Copy the database, even while the bot runs."""
    from bot.storage.backup import back_up

    back_up(database := _database(), file)
    typer.echo(f"Backed up {database} to {file}.")


def restore(file: Annotated[Path, typer.Argument(help="The copy to put back.")]) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from bot.storage.backup import restore

    kept, to_forget = restore(file, database := _database())
    typer.echo(f"Restored {database} from {file}.")
    if kept:
        typer.echo(f"The database that it replaced is kept as {kept}, and goes after 30 days.")
    if to_forget:
        typer.echo(
            f"People who have asked to be forgotten since that copy: {to_forget}. "
            "The bot forgets them again as it starts."
        )
    elif to_forget is None:
        typer.echo(
            "The database that was here cannot say who has asked to be forgotten since that copy. "
            "Anybody who has is back."
        )


def health() -> None:
    """Succeed only if the bot is connected to Discord, and its messages go out."""
    if not is_healthy(database := _database()):
        raise Failure(f"No bot that uses {database} is connected to Discord and delivering.")
    typer.echo("Connected to Discord.")


def _database() -> Path:
    from bot.hosting.settings import load_settings

    return load_settings().database
