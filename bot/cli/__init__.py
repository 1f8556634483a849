"""The `cardnight` command."""

import sys

import typer

from bot.cli.failure import Failure
from bot.cli.melds import melds
from bot.cli.run import run
from bot.cli.simulate import simulate

app = typer.Typer(help="Three card games for Discord.", add_completion=False, no_args_is_help=True)
for command in (run, melds, simulate):
    app.command()(command)


def main() -> None:
    try:
        app()
    except Failure as failure:
        sys.exit(str(failure))
