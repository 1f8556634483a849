"""Queues the redraws that nobody has tapped for, so that answers go ahead of them."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

CROWD = 200
"""With more redraws than this waiting, the processor is not keeping up."""
GIVE_WAY_SECONDS = 0.25
"""The longest that a redraw gives way. Its time in line counts, so a long line never idles."""


class Line:
    """Lets one redraw through at a time, and briefly none while a person's move is being saved.

    A save takes several rounds of the event loop, and would wait for a redraw in each of them.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._waiting = self._saving = 0
        self._all_saved = asyncio.Event()

    @property
    def is_crowded(self) -> bool:
        return self._waiting > CROWD

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Waits for a redraw's turn, and keeps it for the block."""
        now = asyncio.get_running_loop().time
        deadline = now() + GIVE_WAY_SECONDS
        self._waiting += 1
        try:
            async with self._turn:
                await asyncio.sleep(0)  # Any interaction that has arrived is served in between.
                while self._saving and now() < deadline:
                    with suppress(TimeoutError):
                        async with asyncio.timeout_at(deadline):
                            await self._all_saved.wait()
                    await asyncio.sleep(0)  # The saved command's answer is sent first.
                yield
        finally:
            self._waiting -= 1

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """Holds the line while the block saves what a person has done at a table."""
        self._saving += 1
        self._all_saved.clear()
        try:
            yield
        finally:
            self._saving -= 1
            if not self._saving:
                self._all_saved.set()
