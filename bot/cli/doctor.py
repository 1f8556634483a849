"""`cardnight doctor`: checks a host's set-up."""

from collections.abc import Callable

import typer

from bot import __version__
from bot.cli import Failure
from bot.hosting.errors import LoginError, SettingsError
from bot.plaintext import one_line
from bot.storage.errors import StorageError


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
