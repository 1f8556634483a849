"""Makes the drawing that nobody has tapped for give way to answers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

CROWD = 200
"""With more messages than this waiting, the processor is not keeping up."""


class AnswersFirst:
    """Lets one task through at a time. Every interaction that has arrived is served in between."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._waiting = 0

    @property
    def crowded(self) -> bool:
        return self._waiting > CROWD

    @asynccontextmanager
    async def passing(self) -> AsyncIterator[None]:
        self._waiting += 1
        try:
            async with self._turn:
                await asyncio.sleep(0)
                yield
        finally:
            self._waiting -= 1
