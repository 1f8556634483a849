"""`make image-test`: runs the image that build.sh made, against the loopback Discord.

The file's name keeps it out of `make test`.
"""

import asyncio
import json
import os
import shlex
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

from bot import __version__
from tests.club import Club
from tests.loopback import BotProcess, Loopback

TESTS = Path(__file__).parents[1]
WORK = TESTS.parent / "build/image"
BUILDAH = ("buildah", "--storage-driver=vfs", f"--root={WORK}/store", f"--runroot={WORK}/run")
USER = 10001
PATIENCE = 180


class Container(BotProcess):
    """Runs the image's entry point as its own user, with a folder as its volume."""

    def __init__(self, discord, volume, *arguments):
        inspected = subprocess.check_output([*BUILDAH, "inspect", "cardnight"])
        config = json.loads(inspected)["Docker"]["config"]
        line = shlex.join([*config["Entrypoint"], *(arguments or config["Cmd"])])
        # buildah passes no signal on, so the bot leaves its own process id.
        script = f"exec {line}" if arguments else f"echo $$ >/data/pid; exec {line}"
        command = (
            *BUILDAH,
            "run",
            "--isolation=chroot",
            f"--volume={volume}:/data",
            f"--volume={TESTS}/loopback/guard:/guard:ro",
            f"--env=DISCORD_TOKEN={discord.token}",
            f"--env=CARDNIGHT_API_URL={discord.api_url}",
            "--env=PYTHONPATH=/guard",
            "--env=LOOPBACK_GUARD_LOG=/data/blocked.log",
            *("cardnight", "--", "sh", "-c", script),
        )
        super().__init__(discord, volume, command)
        self._is_bot = not arguments
        volume.mkdir(exist_ok=True)
        os.chown(volume, USER, USER)

    def _signal(self, number: signal.Signals) -> None:
        if self._is_bot and self.running:
            with suppress(ProcessLookupError, FileNotFoundError):
                os.kill(int((self.folder / "pid").read_text()), number)
                return
        super()._signal(number)


async def run(discord, volume, *arguments):
    command = Container(discord, volume, *arguments)
    await command.spawn()
    return await command.wait(), command.output


async def test_games_outlast_a_restart_a_restore_and_a_move_to_another_volume(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    async with asyncio.timeout(3 * PATIENCE), Loopback(rate_limits=False) as discord:
        discord.interactions.answer_within = PATIENCE
        async with Container(discord, old) as bot:
            await bot.says(f"version {__version__}")
            club = Club(discord, bot)
            parties = [
                await club.dealt("leader"),
                await club.dealt("valepaska", 3, preset="quick"),
                await club.dealt("burnout", preset="quick"),
            ]
            assert (await run(discord, old, "health"))[0] == 0
            assert bot.database.stat().st_uid == USER

            await bot.kill()
            await club.start()
            await bot.says("Open tables: 3")
            assert (await run(discord, old, "backup", "move.db"))[0] == 0
            await club.dealt()
            assert await bot.terminate() == 0
            assert (await run(discord, old, "health"))[0] == 1
            assert "is kept as" in (await run(discord, old, "restore", "move.db"))[1]
            assert club.rows("SELECT count(*) FROM tables") == [(3,)]

        club.bot = Container(discord, new)
        (old / "move.db").rename(new / "move.db")
        assert (await run(discord, new, "restore", "move.db"))[0] == 0
        async with club.bot as moved:
            await moved.says("Open tables: 3")
            await asyncio.gather(*(party.play_out() for party in parties))
            assert "Games in the last 7 days: 3" in (await run(discord, new, "doctor"))[1]
    assert "Traceback" not in bot.output + moved.output
