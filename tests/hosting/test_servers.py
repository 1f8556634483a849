"""Which servers `cardnight run` stays in."""

import os

import pytest

from bot.storage.schema import MIGRATIONS, migrate
from tests.loopback import BotProcess, Loopback, payloads


@pytest.fixture
async def discord():
    async with Loopback(rate_limits=False) as discord:
        discord.owner = discord.add_person("Owner", admin=True)
        discord.application["bot_public"] = True
        yield discord


def foreign(discord):
    """A channel in a new server, which the owner is not in."""
    discord.leave(guild := discord.add_guild(), discord.owner)
    return discord.add_channel(guild)


async def test_it_leaves_a_strangers_server_but_only_on_discords_word(discord, tmp_path):
    own, named, doubted, stranger = discord.add_guild(), *(foreign(discord) for _ in range(3))
    discord.faults.fail("GET", f"/guilds/{doubted.guild.id}/members/*", status=503)
    discord.faults.fail("DELETE", f"/users/@me/guilds/{stranger.guild.id}", status=503)
    muted = foreign(discord)
    discord.deny(muted, "send_messages")
    async with BotProcess(discord, tmp_path, env={"CARDNIGHT_SERVERS": str(named.guild.id)}) as bot:
        await bot.says("will ask again")
        assert doubted.guild.has_bot and not doubted.messages and not muted.guild.has_bot
        await bot.says(f"Left server {stranger.guild.id}")
        assert not doubted.guild.has_bot
    (why,) = stranger.messages
    assert f"adding {stranger.guild.id} to CARDNIGHT_SERVERS" in why.text
    assert own.has_bot and named.guild.has_bot


async def test_an_upgrade_keeps_its_servers_and_gives_old_copies_their_month(discord, tmp_path):
    before_choosing = next(at for at, sql in enumerate(MIGRATIONS) if "admission" in sql)
    migrate(tmp_path / "cardnight.db", MIGRATIONS[:before_choosing])
    (old_copy := tmp_path / "cardnight.format-1.db").touch()
    os.utime(old_copy, (0, 0))
    friends = foreign(discord)
    async with BotProcess(discord, tmp_path) as bot:
        await bot.says("Ready as")
        await bot.terminate()
        later = foreign(discord)
        await bot.start()
        await bot.says(f"Left server {later.guild.id}")
    assert friends.guild.has_bot and old_copy.exists()


async def test_it_follows_the_application_as_it_changes(discord, tmp_path):
    mate, invited = discord.add_person("Mate"), discord.add_person("Invited")
    members = [
        {"user": payloads.user(one), "membership_state": state, "role": "admin", "team_id": "1"}
        for one, state in ((mate, 2), (invited, 1))
    ]
    discord.application = {
        "team": {"id": "1", "name": "Team", "icon": None, "members": members},
        "interactions_endpoint_url": "http://127.0.0.1/elsewhere",
    }
    discord.leave(private := discord.add_guild(), mate)
    asked = discord.faults.slow("GET", "/oauth2/applications/@me", 0, times=None)
    async with BotProcess(discord, tmp_path) as bot:
        await bot.says("clear Interactions Endpoint URL")
        await discord.until(lambda: asked.hits == 2)
        await invited.slash(discord.add_channel(private), "help")

        discord.application["bot_public"] = True
        teams = foreign(discord).guild
        discord.leave(only_invited := discord.add_guild(), mate)
        await bot.says(f"Left server {only_invited.id}")
    assert private.has_bot and teams.has_bot


async def test_a_public_bot_stays_anywhere(discord, tmp_path):
    stranger = foreign(discord)
    async with BotProcess(discord, tmp_path, env={"CARDNIGHT_SERVERS": "any"}) as bot:
        await bot.says("Ready as")
        await bot.terminate()  # It finishes what it has begun.
    assert stranger.guild.has_bot


async def test_it_welcomes_a_server_once_where_it_may_and_stays(discord, tmp_path):
    own, muted = (discord.add_channel(discord.add_guild()) for _ in range(2))
    places = own, muted, foreign(discord)
    discord.deny(muted, "send_messages")
    for place in places:
        place.guild.system_channel, place.guild.has_bot = place, False
    async with BotProcess(discord, tmp_path) as bot:
        await bot.says("Ready as")
        for place in reversed(places):
            discord.invite_bot(place.guild)
        await discord.until(lambda: own.messages)
        await bot.terminate()
        await bot.start()
        await bot.says("Ready as")
        await bot.terminate()
    (welcome,), (why,) = own.messages, places[2].messages
    assert "brings this back" in welcome.text and "I am leaving" in why.text
    assert not muted.messages and not discord.owner.dm.messages


async def test_a_lost_database_costs_no_server(discord, tmp_path):
    friends = foreign(discord)
    (tmp_path / "backups").mkdir()
    (tmp_path / "backups/cardnight-2026-01-01.db").touch()
    async with BotProcess(discord, tmp_path) as bot:
        await bot.says("If it was lost, restore")
        await bot.says("Ready as")
        await bot.terminate()
    assert friends.guild.has_bot
