"""More tables than the rate limit has permits, and a night, while Discord goes wrong at random.

CARDNIGHT_TEST_CHAOS=10 runs that many spells of trouble, and CARDNIGHT_TEST_SEED varies them.
"""

import asyncio
import os
import time
from random import Random

import pytest

from benchmarks.seeding import opened
from bot.delivery.tracked import Kind
from bot.games import GAMES
from bot.hosting.health import is_healthy
from bot.storage.messages import MessageStore, Posted
from bot.tables.commands import Join
from bot.tables.opening import Opening
from bot.tables.registry import TableRegistry
from bot.ui.controls import control_id
from tests.club import PATIENCE, SEEDED_BOT, Club, eventually
from tests.loopback import BotProcess, Loopback
from tests.loopback import conditions as on
from tests.loopback.model import BUTTON, COMPONENTS_V2, ROW
from tests.nights.crowd import Crowd

SPELLS = int(os.environ.get("CARDNIGHT_TEST_CHAOS", "1"))
TROUBLED, CALM, MOVING = 90, 12, 60
"""Tables in the server in trouble and in the other, and how many of the first move in a spell."""
LONG = 12
"""Seconds: longer than the bot waits for an answer, or sleeps out a 429."""


async def seat(club, guild, count):
    """Deals games into the database. No token reaches their messages, which are blanks."""
    parties = [club.party(channel=club.discord.add_channel(guild)) for _ in range(count)]
    async with opened(club.bot.database) as database:
        registry, store = TableRegistry(database, time.time), MessageStore(database)
        await registry.load()
        for party in parties:
            (host, guest), game = party.people, GAMES["leader"]
            place = guild.id, party.channel.id, host.id, host.name
            guests = [Join(guest.id, guest.name)]
            opening = Opening(*place, game, game.rules_type(), 0, False, salt="1", guests=guests)
            party.table = (await registry.open(opening)).id
            blank = {"type": BUTTON, "style": 1, "label": "…"}
            blank["custom_id"] = control_id("refresh", party.table)
            rows = [{"type": ROW, "components": [blank]}]
            places = [(Kind.DM, one.id, one.dm) for one in party.people]
            for kind, user, where in (*places, (Kind.BOARD, 0, party.channel)):
                message = club.discord.post(where, components=rows, flags=COMPONENTS_V2)
                await store.keep(Posted(party.table, kind, user, where.id, message.id))
    return parties


def make_trouble(discord, guild, random):
    """In one server, every call meets one fault or another. Anywhere, emojis are refused."""
    faults, here = discord.faults, on.within(guild)

    def at_random(share):
        return lambda _request: random.random() < share

    discord.network.latency = random.uniform(0.01, 0.1)
    faults.fail(*on.ANY_ROUTE, code=50035, field="components.0.emoji.name", times=None,
                when=[on.with_emoji, at_random(0.03)])  # fmt: skip
    lasting = {"times": None, "when": [here, at_random(0.4)]}
    faults.slow(*on.CHANNEL_ROUTES, LONG, **lasting)
    faults.fail(*on.CHANNEL_ROUTES, status=429, retry_after=LONG, **lasting)
    faults.fail(*on.CHANNEL_ROUTES, status=random.choice([500, 503]), times=None, when=here)


async def in_step(club, parties):
    for party in parties:
        await club.in_step(party)


@pytest.mark.long
async def test_trouble_delays_only_itself_and_everything_catches_up(tmp_path):
    random = Random(os.environ.get("CARDNIGHT_TEST_SEED", "0"))
    async with Loopback(latency=0.02, record=False) as discord:
        discord.interactions.answer_within = PATIENCE
        club = Club(discord, bot := BotProcess(discord, tmp_path, SEEDED_BOT))
        troubled = await seat(club, guild := discord.add_guild(), TROUBLED)
        calm = await seat(club, discord.add_guild(), CALM)
        # Every message of the start has to be sent twice.
        discord.faults.fail(*on.ANY_ROUTE, code=400001, times=None, when=on.with_upload)

        async with bot, asyncio.TaskGroup() as group:
            await in_step(club, troubled + calm)
            assert discord.traffic.global_429s == 0
            crowd = Crowd(club, 7, lambda random: random.uniform(0.5, 1))
            await crowd.gather()
            night = group.create_task(crowd.play())

            for spell in range(SPELLS):
                discord.faults.clear()
                make_trouble(discord, guild, random)
                playing = [one for one in troubled if club.is_open(one)]
                await asyncio.gather(*map(club.move, random.sample(playing, MOVING)))
                if spell % 2 == 0:
                    await bot.kill()
                    await club.start()
                    discord.interactions.give_up()
                for _ in range(2):
                    await asyncio.gather(*map(club.move, filter(club.is_open, calm)))
                    await in_step(club, calm)
                assert any(map(club.out_of_step, troubled))

                discord.faults.clear()
                await in_step(club, troubled + calm)

            await crowd.end(at_once=True)
            night.cancel()
            crowd.audit()
            await eventually(lambda: is_healthy(bot.database))
        assert discord.traffic.toward_ban < 1000 * SPELLS and "Traceback" not in bot.output
        print(f"{discord.traffic.total} calls, by status {dict(discord.traffic.by_status)}")
