"""Starts the `cardnight` command.

Every process in which a computer thinks imports this module too, and `melds` should answer at
once, so what is heavy is imported where it is used.
"""

import io
import signal
import sys


class Failure(Exception):
    """A command cannot go on. Its message is printed as one line, in place of a traceback."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a pipe an encoding that has no suit signs.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        from bot.cli.commands import run_command

        sys.exit(run_command(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
