"""`cardnight demo`: serves the demo's page and opens it in a browser."""

import asyncio
import threading
import webbrowser
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.cli import Failure

_EXTRA = ("simcord", "markdown_it", "linkify_it", "regex")


def demo(
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="Where to listen; 0 takes any free port.")
    ] = 0,
    people: Annotated[
        int, typer.Option(min=1, max=8, help="How many play, each in a tab of their own.")
    ] = 1,
) -> None:
    """Play in your browser, with no Discord account."""
    if not all(map(find_spec, _EXTRA)):
        raise Failure('The demo needs its extra. Install again, with pip or pipx, as ".[demo]".')
    from bot.demo import PortTaken, names, serve

    waiting = names(people)

    def announce(address: str) -> None:
        name = waiting.pop(0)
        typer.echo(f"{'Card Night' if people == 1 else name} is at {address}")
        if not waiting:
            typer.echo("Nothing is kept. Ctrl-C stops it.")
        if browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    try:
        asyncio.run(serve(port, announce, people))
    except PortTaken:
        raise Failure(f"Port {port} cannot be used. Choose another, or leave out --port.") from None
