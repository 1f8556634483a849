"""Shows the real bot on a simulated Discord, in a browser. Needs the `demo` extra."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager

from simcord import SetupError

from bot.demo.live import LivePreview
from bot.demo.room import open_room

__all__ = ["PortTaken", "names", "serve"]

_NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"]


class PortTaken(Exception):
    """The page could not be served on the port that was asked for."""


def names(people: int) -> list[str]:
    return ["Guest"] if people == 1 else _NAMES[:people]


async def serve(port: int, announce: Callable[[str], None], people: int = 1) -> None:
    """Serves the demo until Ctrl-C, SIGTERM, or the end of the session from the page.

    Each person's address is announced in turn.
    """
    first, *others = names(people)
    with _stop_on_signals() as stop:
        async with AsyncExitStack() as stack:
            room = await stack.enter_async_context(open_room(first, others))
            await room.refresh()
            preview = LivePreview(room, port)
            try:
                await stack.enter_async_context(preview)
            except SetupError as error:
                if isinstance(error.__cause__, OSError):
                    raise PortTaken from error
                raise
            for person in range(people):
                announce(preview.url_of(person))
            await preview.keep_time(until=stop)


@contextmanager
def _stop_on_signals() -> Iterator[asyncio.Event]:
    """Yields an event that a stop signal sets. Windows lacks `add_signal_handler`."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    before = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
