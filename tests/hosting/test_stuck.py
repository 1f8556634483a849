"""A bot exits when it is stuck by its own fault, and only then."""

import asyncio
import os
import signal
import sys
from pathlib import Path

from tests.loopback import BotProcess, Loopback

IMPATIENT = (sys.executable, "-P", str(Path(__file__).with_name("impatient_bot.py")), "run")


async def test_a_frozen_bot_exits(tmp_path):
    async with Loopback() as discord, BotProcess(discord, tmp_path, IMPATIENT) as bot:
        os.kill(bot.pid, signal.SIGUSR1)
        assert await bot.wait(30) == 1
    assert "Exiting, to be restarted" in bot.output and "impatient_bot.py" in bot.output


async def test_a_stall_ends_the_bot_only_while_discord_is_not_failing(tmp_path):
    async with Loopback() as discord, BotProcess(discord, tmp_path, IMPATIENT) as bot:
        channel, ann = discord.add_channel(discord.add_guild()), discord.add_person("Ann")
        await bot.says("Ready as")
        discord.faults.fail("POST", "/users/@me/channels", status=503, times=None)
        discord.faults.fail("*", "/channels/*", status=503, times=None)
        discord.faults.fail("*", "/webhooks/*", status=503, times=None)
        await ann.slash(channel, "leader")
        discord.delete_message(channel.messages[0])
        await bot.says("Delivery is stalled")
        await asyncio.sleep(4)
        assert bot.running

        os.kill(bot.pid, signal.SIGUSR2)
        discord.faults.clear()
        assert await bot.wait(30) == 1
    assert "Exiting, to be restarted" in bot.output
