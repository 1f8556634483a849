"""Notes when the disk keeps a bare write waiting, as a shared one does now and then by itself.

The writer is another process, so the bot's locks and interpreter cannot hold it up. Whatever keeps
the disk busy can, the bot included. It adds up to a hundred small writes a second of its own.
"""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

_PAUSE = 0.01
_SHORTEST_STALL = 0.02


class Span(NamedTuple):
    """Its times are `time.monotonic`'s, which all processes share."""

    began: float
    ended: float

    @property
    def seconds(self) -> float:
        return self.ended - self.began

    def shared_with(self, other: "Span") -> float:
        return max(0, min(self.ended, other.ended) - max(self.began, other.began))


@asynccontextmanager
async def stalls_in(folder: Path) -> AsyncIterator[list[Span]]:
    """Yields a list, to which each stall is added as it ends."""
    stalls: list[Span] = []
    writer = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, folder, stdout=asyncio.subprocess.PIPE
    )

    async def note(lines: asyncio.StreamReader) -> None:
        async for line in lines:
            stalls.append(Span(*map(float, line.split())))

    assert writer.stdout and await writer.stdout.readline() == b"Ready\n"
    noting = asyncio.create_task(note(writer.stdout))
    try:
        yield stalls
    finally:
        writer.terminate()
        await asyncio.gather(writer.wait(), noting)


def _keep_writing(folder: str) -> None:
    with TemporaryFile(dir=folder) as file:
        print("Ready", flush=True)
        while True:
            time.sleep(_PAUSE)
            began = time.monotonic()
            os.pwrite(file.fileno(), os.urandom(4096), 0)
            os.fdatasync(file)
            if (ended := time.monotonic()) - began >= _SHORTEST_STALL:
                print(began, ended, flush=True)


if __name__ == "__main__":
    _keep_writing(sys.argv[1])
