"""The two ways in which a crowd comes to be playing."""

# The players that the tests lend are not annotated.
# mypy: allow-untyped-calls

import asyncio
from collections.abc import Callable
from itertools import cycle
from random import Random

from benchmarks.crowd import SECONDS_A_MOVE, UNEVENNESS, BusyTable
from benchmarks.seeding import NAMES, Seated, seat_tables
from bot.games import GAMES
from tests.club import Club
from tests.nights.crowd import Crowd
from tests.parties import Player

AT_THE_NIGHT = 20
_TABLES_A_SERVER = 10
_OPENINGS_A_SECOND = 4
_LOBBIES_AT_ONCE = 30
"""A new table costs a dozen requests for its DMs, and a crowd of them would wait for the limit."""
_WAKING_TAPS_A_SECOND = 100


class TrueToLife:
    """Lobbies, whole games and rematches, half of the people in the channel, and a night."""

    def __init__(self, club: Club, size: int, on_tap: Callable[[], None]) -> None:
        self.tables: list[BusyTable] = []
        self.players: list[Player] = []
        self._club, self._size, self._on_tap = club, size, on_tap

    async def prepare(self) -> None:
        discord, random = self._club.discord, Random(0)
        guilds = [discord.add_guild() for _ in range(0, self._size, _TABLES_A_SERVER)]
        for _, guild, game in zip(range(self._size), cycle(guilds), cycle(GAMES)):
            people = [discord.add_person(f"{name} {random.randrange(10_000)}") for name in NAMES]
            table = BusyTable(discord.add_channel(guild), game, people, people[1::2], self._on_tap)
            self.tables.append(table)
            self.players += table.party.players
        self._night = Crowd(self._club, AT_THE_NIGHT, _think)
        self.players += self._night.players

    async def begin(self, playing: asyncio.TaskGroup) -> None:
        lobbies = asyncio.Semaphore(_LOBBIES_AT_ONCE)

        async def deal(table: BusyTable, delay: float) -> None:
            await asyncio.sleep(delay)
            async with lobbies:
                await table.party.deal()
            playing.create_task(table.play())

        playing.create_task(self._night.play())
        await self._night.gather()
        await asyncio.gather(
            *(deal(table, at / _OPENINGS_A_SECOND) for at, table in enumerate(self.tables))
        )


class WorstCase(TrueToLife):
    """As in the middle of a long game: everyone has tapped their DM lately, and nobody a board."""

    _seated: list[Seated]

    async def prepare(self) -> None:
        self._seated = await seat_tables(self._club.discord, self._club.bot.database, self._size)
        for one in self._seated:
            table = BusyTable(one.board.channel, one.table.game_key, one.people, (), self._on_tap)
            table.party.began = 0
            self.tables.append(table)
            self.players += table.party.players

    async def begin(self, playing: asyncio.TaskGroup) -> None:
        for table, seated in zip(self.tables, self._seated, strict=True):
            for player in table.party.players:
                player.person.click(player.panel, seated.refresh)
            await asyncio.sleep(len(seated.people) / _WAKING_TAPS_A_SECOND)
        for table in self.tables:
            await table.party.channel.until(lambda table=table: table.board_writes, seconds=None)
        for table in self.tables:
            playing.create_task(table.play())


def _think(random: Random) -> float:
    return SECONDS_A_MOVE + random.uniform(-1, 1) * UNEVENNESS
