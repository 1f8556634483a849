"""Lists the commands, and prints any mistake as one line."""

from collections.abc import Sequence
from typing import Annotated

import typer

from bot import __version__
from bot.cli import Failure
from bot.cli.demo import demo
from bot.cli.hosting import backup, doctor, health, restore, run
from bot.cli.melds import melds
from bot.cli.simulate import simulate
from bot.cli.verify import verify
from bot.hosting.errors import LoginError, SettingsError
from bot.plaintext import one_line
from bot.storage.errors import StorageError

app = typer.Typer(help="Three card games for Discord.", add_completion=False)
for command in (run, demo, doctor, health, backup, restore, verify, melds, simulate):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"Card Night {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def run_command(arguments: Sequence[str]) -> int:
    """Runs a command, and returns its exit status."""
    cardnight = typer.main.get_command(app)
    try:
        return cardnight.main(arguments or ["--help"], "cardnight", standalone_mode=False) or 0
    except (Failure, SettingsError, LoginError, StorageError) as error:
        return _print_error(str(error))
    except OSError as error:
        file = f": {error.filename}" if error.filename else ""
        return _print_error(f"{error.strerror or type(error).__name__}{file}.")
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        path = context.command_path if context else "cardnight"
        mistake = " ".join(error.format_message().split())
        stop = "" if mistake.endswith((".", "?")) else "."
        return _print_error(f"{mistake}{stop} See `{path} --help`.", error.exit_code)


def _print_error(message: str, status: int = 1) -> int:
    typer.echo(one_line(message), err=True)
    return status
