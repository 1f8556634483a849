import os
from typing import NamedTuple

import pytest

from bot.cli.commands import run_command
from tests.loopback import Loopback


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def complaint(self):
        """The one line of a command that failed."""
        assert self.status != 0, self.out
        (line,) = self.err.splitlines()
        return line


@pytest.fixture
def cardnight(capsys, monkeypatch, tmp_path):
    """Runs a command in this process, in an empty folder and with no settings."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "CARDNIGHT_"))]:
        monkeypatch.delenv(name)

    def run(*arguments):
        capsys.readouterr()
        status = run_command([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
async def discord():
    async with Loopback(rate_limits=False) as discord:
        yield discord
