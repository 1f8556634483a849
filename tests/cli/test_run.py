"""`cardnight run` as a process of its own, against the loopback Discord."""

import os
import signal
import socket
import sqlite3
from contextlib import closing

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.storage.schema import migrate
from tests.loopback import BotProcess, Loopback


async def last_words(bot):
    """The only line of a run that fails."""
    await bot.spawn()
    assert await bot.wait() == 1, bot.output
    (line,) = bot.output.splitlines()
    assert not bot.blocked
    return line


async def test_logs_in_syncs_once_and_stops_cleanly(discord, tmp_path):
    channel = discord.add_channel(discord.add_guild())
    ann, bob = discord.add_person("Ann"), discord.add_person("Bob")
    async with BotProcess(discord, tmp_path) as bot:
        await bot.says("Ready as")
        assert not (await ann.slash(channel, "leader")).missed
        assert await bot.terminate() == 0
        assert discord.gateway.close_codes == [1000]
        assert not bot.database.with_name("cardnight.db-wal").exists()

        await bot.start()
        await bot.says("Open tables: 1")
        assert (await (await bob.slash(channel, "join")).reply()).text.startswith("✅")
        os.kill(bot.pid, signal.SIGINT)
        assert await bot.wait() == 0

    assert discord.gateway.privileged_intents == set()
    assert discord.commands.syncs == 1
    assert f"client_id={discord.bot.id}&scope=bot+applications.commands" in bot.output
    assert "permissions=17901423807488" in bot.output
    assert {line.split()[2] for line in bot.output.splitlines()} == {"INFO"}, bot.output
    assert bot.database.stat().st_mode & 0o077 == 0


async def test_syncs_again_when_the_commands_have_changed(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        await bot.terminate()
        with closing(sqlite3.connect(bot.database)) as database, database:
            database.execute("UPDATE facts SET value = 'older' WHERE name = 'commands'")
        await bot.start()
    assert discord.commands.syncs == 2


async def test_runs_as_many_shards_as_discord_asks_for(tmp_path):
    async with Loopback(shards=2, rate_limits=False) as discord:
        guilds = {(guild.id >> 22) % 2: guild for guild in (discord.add_guild() for _ in range(20))}
        channels = [discord.add_channel(guilds[shard]) for shard in (0, 1)]
        ann = discord.add_person("Ann")
        async with BotProcess(discord, tmp_path) as bot:
            await bot.says("Ready as")
            for channel in channels:
                assert not (await ann.slash(channel, "leader")).missed
        assert [(one.shard, one.shard_count) for one in discord.gateway.identifies] == [
            (0, 2),
            (1, 2),
        ]


async def test_stops_while_it_is_still_logging_in(discord, tmp_path):
    discord.gateway.refuse()
    bot = BotProcess(discord, tmp_path)
    await bot.spawn()
    await bot.says("Failed to connect")
    assert await bot.terminate() == 0
    assert "File " not in bot.output


async def test_a_missing_token(discord, tmp_path):
    line = await last_words(BotProcess(discord, tmp_path, env={"DISCORD_TOKEN": None}))
    assert line.startswith(f"DISCORD_TOKEN is not set, in the environment or in {tmp_path}/.env.")


async def test_a_rejected_token(discord, tmp_path):
    line = await last_words(BotProcess(discord, tmp_path, env={"DISCORD_TOKEN": "ab" * 32}))
    assert line.startswith("Discord rejected the token in DISCORD_TOKEN")
    assert "Public Key" in line
    assert "abab" not in line


async def test_a_token_that_is_reset_while_it_runs(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        await bot.says("Ready as")
        # discord.py can miss the close code and resume, which the old token then fails to do.
        discord.network.token = "another"
        discord.gateway.close(4004)
        assert await bot.wait() == 1
    assert bot.output.splitlines()[-1].startswith("Discord rejected the token")
    assert "File " not in bot.output


async def test_an_api_that_is_not_there(discord, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{deaf.getsockname()[1]}/api"
        line = await last_words(BotProcess(discord, tmp_path, env={"CARDNIGHT_API_URL": address}))
    assert line.startswith(f"Cannot reach Discord at {address}: connection refused.")


async def test_an_api_that_is_down(discord, tmp_path):
    discord.faults.fail("GET", "/users/@me", status=503)
    assert "it answered HTTP 503" in await last_words(BotProcess(discord, tmp_path))


async def test_an_api_that_is_not_discord(discord, tmp_path):
    async def portal(_):
        return web.Response(text="<h1>Welcome to the hotel</h1>", content_type="text/html")

    async with RawTestServer(portal) as server:
        env = {"CARDNIGHT_API_URL": str(server.make_url("/"))}
        assert "something else answered" in await last_words(BotProcess(discord, tmp_path, env=env))


async def test_waits_when_most_of_the_days_logins_are_spent(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        await bot.terminate()
        discord.gateway.identifies *= 900
        await bot.spawn()
        await bot.says("Only 100 of today's 1000 logins are left")
        assert await bot.terminate() == 0
    assert len(discord.gateway.identifies) == 900


async def test_the_debug_log_holds_no_token_and_no_card(discord, tmp_path):
    channel, ann = discord.add_channel(discord.add_guild()), discord.add_person("Ann")
    async with BotProcess(discord, tmp_path, env={"CARDNIGHT_LOG_LEVEL": "debug"}) as bot:
        await bot.says("Ready as")
        discord.faults.fail("POST", "/channels/*", status=503, times=1)
        opening = await ann.slash(channel, "leader", computers=2)
        await discord.until(lambda: ann.dm.messages)
        await bot.terminate()
    assert " DEBUG " in bot.output
    for secret in (discord.token, opening.token, *"♣♦♥♠"):
        assert secret not in bot.output


async def test_a_second_process(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as first:
        assert "Another Card Night is using" in await last_words(BotProcess(discord, tmp_path))
        assert first.running


async def test_a_newer_database(discord, tmp_path):
    bot = BotProcess(discord, tmp_path)
    migrate(bot.database)
    with closing(sqlite3.connect(bot.database)) as database:
        database.execute("PRAGMA user_version = 999")
    assert "written by a newer Card Night" in await last_words(bot)


async def test_a_bad_setting(discord, tmp_path):
    line = await last_words(BotProcess(discord, tmp_path, env={"CARDNIGHT_LOG_LEVEL": "loud"}))
    assert line.startswith("CARDNIGHT_LOG_LEVEL must be one of DEBUG, INFO")
