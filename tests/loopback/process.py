"""A bot in a process of its own, which can reach only loopback."""

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self

from .server import Loopback

_HERE = Path(__file__).parent
_PATIENCE = 60.0

CARDNIGHT = str(Path(sys.executable).with_name("cardnight"))
BARE_BOT = (sys.executable, "-P", str(_HERE / "bare_bot.py"))


class BotProcess:
    """Can be started again after it ends. In `env`, None takes a variable away."""

    def __init__(
        self,
        discord: Loopback,
        folder: Path,
        command: Sequence[str] = (CARDNIGHT, "run"),
        env: Mapping[str, str | None] | None = None,
    ) -> None:
        self.folder = folder.resolve()
        self.database = self.folder / "cardnight.db"
        self.command = command
        self.env = dict(env or {})
        self._discord = discord
        self._guard_log = self.folder / "blocked.log"
        self._output = bytearray()
        self._run_begins_at = self._runs = 0
        self._process: asyncio.subprocess.Process | None = None
        self._reader: asyncio.Task[int] | None = None

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()
        assert not self.blocked, f"The bot tried to leave loopback: {self.blocked}"

    @property
    def pid(self) -> int:
        assert self._process, "The bot was never started."
        return self._process.pid

    @property
    def running(self) -> bool:
        return bool(self._reader and not self._reader.done())

    @property
    def output(self) -> str:
        """Standard output and error together, of every run so far."""
        return self._output.decode(errors="replace")

    @property
    def blocked(self) -> list[str]:
        """What the guard stopped. Raises FileNotFoundError if the guard never loaded."""
        return self._guard_log.read_text(encoding="utf-8").splitlines()

    async def spawn(self) -> None:
        """Start the process and wait for nothing."""
        assert not self.running, "The bot is already running."
        self.folder.mkdir(parents=True, exist_ok=True)
        self._run_begins_at, self._runs = len(self._output), self._runs + 1
        self._process = await asyncio.create_subprocess_exec(
            *self.command,
            cwd=self.folder,
            env=self._environment(),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reader = asyncio.create_task(self._read(self._process))
        self._reader.add_done_callback(lambda _: self._discord.changes.notify())

    async def start(self, seconds: float = _PATIENCE) -> None:
        """Start it, and wait until it has every shard connected and there are commands."""
        gateway, commands = self._discord.gateway, self._discord.commands
        earlier = len(gateway.identifies)
        await self.spawn()
        await self._expect(
            lambda: gateway.connected_since(earlier) and bool(commands.by_name),
            "become ready",
            seconds,
        )

    async def says(self, text: str, seconds: float = _PATIENCE) -> None:
        """Wait until this run has printed the text."""
        await self._expect(
            lambda: self._output.find(text.encode(), self._run_begins_at) >= 0,
            f"say {text!r}",
            seconds,
        )

    async def wait(self, seconds: float = _PATIENCE) -> int:
        """Wait for the end and return the exit status."""
        await self._expect(lambda: not self.running, "end", seconds)
        assert self._reader, "The bot was never started."
        return self._reader.result()

    async def terminate(self, seconds: float = _PATIENCE) -> int:
        self._signal(signal.SIGTERM)
        return await self.wait(seconds)

    async def kill(self) -> int:
        self._signal(signal.SIGKILL)
        assert self._reader, "The bot was never started."
        return await asyncio.shield(self._reader)

    def _signal(self, number: signal.Signals) -> None:
        if self._process and self._process.returncode is None:
            # Process.send_signal may reap the child behind asyncio's back and lose its status.
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._process.pid, number)

    async def _expect(self, condition: Callable[[], bool], what: str, seconds: float) -> None:
        """Wait for the condition. Failing that, leave no process behind and show its output."""
        met = False
        try:
            with contextlib.suppress(TimeoutError):
                await self._discord.until(lambda: condition() or not self.running, seconds)
            met = condition()
        finally:
            if not met:
                await self.kill()
        assert met, f"The bot did not {what}. Its output:\n{self.output}"

    async def _read(self, process: asyncio.subprocess.Process) -> int:
        assert process.stdout
        while chunk := await process.stdout.read(1 << 16):
            self._output += chunk
            self._discord.changes.notify()
        return await process.wait()

    def _environment(self) -> dict[str, str]:
        # A proxy on loopback would carry a request past the guard.
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("DISCORD_", "CARDNIGHT_"))
            and not name.upper().endswith("_PROXY")
        }
        settings = {
            "DISCORD_TOKEN": self._discord.token,
            "CARDNIGHT_API_URL": self._discord.api_url,
            "CARDNIGHT_DATABASE": str(self.database),
            "PYTHONUNBUFFERED": "1",
            "LOOPBACK_SEED": f"{os.environ.get('CARDNIGHT_TEST_SEED', 0)} {self._runs}",
        }
        merged = {**inherited, **settings, **self.env}
        chosen = {name: value for name, value in merged.items() if value is not None}
        path = filter(None, [str(_HERE / "guard"), chosen.get("PYTHONPATH")])
        return chosen | {
            "PYTHONPATH": os.pathsep.join(path),
            "LOOPBACK_GUARD_LOG": str(self._guard_log),
        }
