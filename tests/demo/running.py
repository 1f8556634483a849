"""`cardnight demo` as a process of its own, started the way a person starts it."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass

PATIENCE = 90
COMMAND = (sys.executable, "-c", "from bot.cli import main; main()", "demo")


@dataclass
class Demo:
    process: asyncio.subprocess.Process
    address: str


async def launch(folder, *arguments, **variables):
    """`folder` is both its working folder and where its temporary files go."""
    return await asyncio.create_subprocess_exec(
        *COMMAND,
        *arguments,
        cwd=folder,
        env={**os.environ, "TMPDIR": str(folder), **variables},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )


@asynccontextmanager
async def demo_in(folder, *arguments, **variables):
    """Fails unless the demo ends cleanly, having reported no error."""
    process = await launch(folder, *arguments, **variables)
    try:
        line = await asyncio.wait_for(process.stdout.readline(), PATIENCE)
        assert line, await process.stderr.read()
        yield Demo(process, re.search(r"http\S+", line.decode())[0])
        if process.returncode is None:
            process.terminate()
        _, errors = await asyncio.wait_for(process.communicate(), PATIENCE)
        assert (process.returncode, errors.decode()) == (0, "")
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
