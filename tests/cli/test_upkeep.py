"""`doctor`, `health`, `backup` and `restore`, beside a bot in a process of its own."""

import asyncio
import os
import sys

import pytest

from bot.hosting.health import is_healthy, report
from bot.storage.backup import check
from bot.storage.schema import MIGRATIONS, migrate
from tests.loopback import CARDNIGHT, BotProcess


async def beside(discord, folder, *arguments, **env):
    command = BotProcess(discord, folder, (CARDNIGHT, *arguments), env)
    await command.spawn()
    status = await command.wait()
    assert not command.blocked
    return status, command.output


async def eventually(condition):
    """For files, which tell nobody when they change."""
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@pytest.fixture
def cardnight_here(cardnight, monkeypatch):
    monkeypatch.setenv("CARDNIGHT_DATABASE", "cardnight.db")
    return cardnight


async def test_a_game_goes_on_from_a_backup_taken_while_it_ran(discord, tmp_path, cardnight_here):
    channel = discord.add_channel(discord.add_guild())
    ann, bob = discord.add_person("Ann"), discord.add_person("Bob")
    async with BotProcess(discord, tmp_path) as bot:
        await bot.says("Backed up the database")
        await ann.slash(channel, "leader")
        assert cardnight_here("backup", "copy.db").status == 0
        assert (await (await bob.slash(channel, "join")).reply()).text.startswith("✅")
        assert "Stop it first" in cardnight_here("restore", "copy.db").complaint

        await bot.kill()
        assert "is kept as" in cardnight_here("restore", "copy.db").out
        await bot.start()
        await bot.says("Open tables: 1")
        assert (await (await bob.slash(channel, "join")).reply()).text.startswith("✅")
        assert (await (await ann.slash(channel, "join")).reply()).text.startswith("🚫")


async def test_health_follows_the_gateway(discord, tmp_path, cardnight_here):
    assert "is connected to Discord" in cardnight_here("health").complaint
    async with BotProcess(discord, tmp_path) as bot:
        await eventually(lambda: is_healthy(bot.database))
        assert cardnight_here("health").status == 0
        discord.gateway.refuse()
        await discord.until(lambda: discord.gateway.refusals)
        await eventually(lambda: not is_healthy(bot.database))
        assert cardnight_here("health").status == 1
        discord.gateway.accept()
        await eventually(lambda: is_healthy(bot.database))
        await bot.terminate()
    assert cardnight_here("health").status == 1


def test_a_bot_that_hangs_or_was_killed_is_not_healthy(tmp_path):
    report(database := tmp_path / "cardnight.db", healthy=True)
    assert is_healthy(database)
    (pulse,) = tmp_path.iterdir()
    os.utime(pulse, (0, pulse.stat().st_mtime - 31))
    assert not is_healthy(database)


async def test_doctor_on_a_fresh_machine(discord, tmp_path):
    status, output = await beside(discord, tmp_path, "doctor")
    assert status == 0, output
    assert "will be made at the first start" in output and "Public Bot is off" in output
    assert f"client_id={discord.bot.id}" in output
    assert not discord.gateway.identifies and not list(tmp_path.glob("cardnight*"))


async def test_doctor_tells_of_an_upgrade_and_does_not_make_it(discord, tmp_path):
    migrate(database := tmp_path / "cardnight.db", MIGRATIONS[:1])
    status, output = await beside(discord, tmp_path, "doctor")
    assert status == 0 and "is sound, and will be upgraded" in output
    assert check(database) == 1


async def test_doctor_names_every_problem(discord, tmp_path):
    (tmp_path / "cardnight.db").write_text("Dear Ann, " * 100)
    status, output = await beside(discord, tmp_path, "doctor", DISCORD_TOKEN="a.wrong.one")
    _, complaint = output.splitlines()
    assert status == 1
    assert "file is not a database" in complaint and "rejected the token" in complaint


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere every file name is Unicode.")
async def test_a_path_that_the_locale_cannot_name(discord, tmp_path):
    (tmp_path / ".env").write_text("CARDNIGHT_BACKUPS=pöytä", encoding="utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    status, output = await beside(discord, tmp_path, "doctor", **ascii_only)
    assert status == 1 and output.startswith("CARDNIGHT_BACKUPS has a letter")
