"""Games in progress, written to a database through the real registry before the bot starts."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random

from bot.delivery.tracked import Kind
from bot.engine.game import Level
from bot.games import GAMES
from bot.storage.database import Database
from bot.storage.guilds import GuildSettings
from bot.storage.messages import MessageStore, Posted
from bot.tables.commands import Join, Start, Tap
from bot.tables.opening import Opening
from bot.tables.registry import TABLES_A_GUILD, TableRegistry
from bot.tables.table import AnyTable
from bot.ui.controls import control_id
from tests.loopback import Channel, Control, Loopback, Message, Person
from tests.loopback.model import BUTTON, COMPONENTS_V2, ROW

NAMES = ("Ann", "Bob", "Cat", "Dan")
MOST_OPENING_MOVES = 12


@dataclass(frozen=True, slots=True)
class Seated:
    """A table as it was seeded. Its messages are blanks, which the bot will redraw."""

    table: AnyTable
    board: Message
    people: list[Person]
    refresh: Control
    """The one button of each blank."""


@asynccontextmanager
async def opened(path: Path) -> AsyncIterator[Database]:
    database = Database(path)
    await database.open()
    try:
        yield database
    finally:
        await database.close()


async def deal(
    registry: TableRegistry, game: str, guild: int, channel: int, users: dict[int, str]
) -> AnyTable:
    """A game by the standard rules, on the standard timer."""
    (host, name), *guests = users.items()
    rules, timer = GAMES[game].rules_type(), GuildSettings().timer
    table = await registry.open(
        Opening(guild, channel, host, name, GAMES[game], rules, timer, True)
    )
    for guest in guests:
        await registry.submit(table.id, Join(*guest))
    return await registry.submit(table.id, Start(host, salt=str(channel)))


async def move(registry: TableRegistry, table: AnyTable, random: Random) -> AnyTable:
    """The next move, as a computer would choose it and a person tap it."""
    seat = table.prompts[0].seat
    choice = table.game.choose(table.game.view(table.state, seat), Level.NORMAL, random)
    return await registry.submit(table.id, Tap(table.seats[seat].user or 0, choice.move, None))


async def seat_tables(discord: Loopback, path: Path, count: int) -> list[Seated]:
    """The three games in equal shares, each a few moves in, with a board and a DM for everyone."""
    guilds = [discord.add_guild() for _ in range(0, count, TABLES_A_GUILD)]
    channels = [discord.add_channel(guilds[number // TABLES_A_GUILD]) for number in range(count)]
    async with opened(path) as database:
        registry, store = TableRegistry(database, time.time), MessageStore(database)
        return await asyncio.gather(
            *(
                _seat(discord, registry, store, game, channel, Random(number))
                for number, (channel, game) in enumerate(zip(channels, cycle(GAMES)))
            )
        )


async def _seat(
    discord: Loopback,
    registry: TableRegistry,
    store: MessageStore,
    game: str,
    channel: Channel,
    random: Random,
) -> Seated:
    assert channel.guild
    # With the same names at every table, their lettering would always be cached.
    people = [discord.add_person(f"{name} {random.randrange(10_000)}") for name in NAMES]
    table = await deal(
        registry, game, channel.guild.id, channel.id, {one.id: one.name for one in people}
    )
    for _ in range(random.randrange(MOST_OPENING_MOVES)):
        table = await move(registry, table, random) if table.is_open else table

    async def post(kind: Kind, user: int, place: Channel) -> Message:
        control = control_id("refresh", table.id)
        button = {"type": BUTTON, "style": 1, "label": "Refresh", "custom_id": control}
        rows = [{"type": ROW, "components": [button]}]
        message = discord.post(place, components=rows, flags=COMPONENTS_V2)
        await store.keep(Posted(table.id, kind, user, place.id, message.id))
        return message

    for person in people:
        await post(Kind.DM, person.id, person.dm)
    board = await post(Kind.BOARD, 0, channel)
    return Seated(table, board, people, board.buttons[0])
