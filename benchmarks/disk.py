"""Notes when the disk keeps a bare write waiting, as a shared one does now and then by itself.

The writer is another process, so nothing that holds up the bot's threads holds it up too.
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
    """Yields a list, which has the block's stalls once the block has ended."""
    stalls: list[Span] = []
    writer = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, folder, stdout=asyncio.subprocess.PIPE
    )
    assert writer.stdout and await writer.stdout.readline() == b"Ready\n"
    noted = asyncio.create_task(writer.stdout.read())
    try:
        yield stalls
    finally:
        writer.terminate()
        await writer.wait()
    stalls += (Span(*map(float, line.split())) for line in (await noted).splitlines())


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
