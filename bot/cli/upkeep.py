"""`cardnight backup`, `restore` and `health`: look after a hosted bot."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli import Failure
from bot.hosting.health import is_healthy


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
