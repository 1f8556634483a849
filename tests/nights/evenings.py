"""A game night on the simulated Discord, played from what its people are shown."""

import re
from random import Random

import simcord

from bot.engine.game import Level
from bot.nights.games import RESULT_SECONDS
from bot.nights.rounds import GATHERING
from bot.storage.errors import StorageError
from bot.tables.agenda import PACE
from bot.tables.commands import Tap
from bot.ui.controls import Control

MOST_STEPS = 3000


async def refuse(*_):
    raise StorageError("The disk is full.")


class Evening:
    def __init__(self, server):
        self.server = server

    @property
    def state(self):
        """The bot's own, for what a test must know and no player can."""
        return self.server.bot.nights.registry.running_in(self.server.channel.id)

    @property
    def tables(self):
        return [table for table in self.server.services.registry if table.terms.parent_channel]

    @property
    def shown(self):
        """The channel's messages that have a night's controls."""
        return [
            seen
            for seen in self.server.messages()
            for part in seen.parts(2)[:1]
            if Control.parse(part.get("custom_id", "")).action.startswith("night_")
        ]

    @property
    def message(self):
        (only,) = self.shown
        return only

    @property
    def threads(self):
        channels = self.server.env.backend.channels.values()
        return [one.id for one in channels if one.is_thread]

    def thread(self, number):
        env = self.server.env
        return simcord.ChannelHandle(env, self.server.guild, env.backend.get_channel(number))

    def pings(self, channel=None):
        """For each message that was sent there to notify anybody, who that was."""
        path = f"/channels/{channel or self.server.channel.id}/messages"
        sent = (one.json for one in self.server.env.http_requests if one.path == path)
        allowed = (one["allowed_mentions"].get("users") for one in sent if one and "nonce" in one)
        return [sorted(map(int, users)) for users in allowed if users]

    def table_of(self, player):
        """Where they hold cards."""
        seated = ((one, one.seat_of(player.id)) for one in self.tables)
        return next((table for table, seat in seated if seat in table.contenders), None)

    def points(self):
        """By name, as the picture of the night's message has them."""
        found = re.findall(r"(\w+) · (\d+) points?", self.message.alt)
        return {name: int(points) for name, points in found}

    def sums(self):
        """The same for the game points of this round."""
        found = re.findall(r"(\w+) · \d+ points? · This round: (\d+)", self.message.alt)
        return {name: int(points) for name, points in found}

    async def one_game(self, people=3):
        """A night at which one game has been scored."""
        players = await self.begin(people, game="leader")
        await self.finish_game()
        return players

    async def finish_game(self):
        """Plays the oldest table out."""
        number = self.tables[0].id
        await self.hurry(until=lambda: number not in [table.id for table in self.tables])

    async def skip_on(self, until):
        """Plays game after game at a relaxed night, skipping Discord for the moves."""
        while not until():
            if self.tables:
                await self.server.wait(30)
            while self.tables:
                await self.finish_game()
            await self.server.wait(RESULT_SECONDS)

    async def close(self):
        await self.server.admin.slash("admin end", night=self.state.id)

    async def hurry(self, until):
        """Skip Discord, and the clock, for the moves at the oldest table."""
        while not until():
            table = self.tables[0]
            seat = table.prompts[0].seat
            if not table.seats[seat].is_here:
                await self.server.wait(PACE)
                continue
            choice = table.game.choose(table.game.view(table.state, seat), Level.EASY, Random(0))
            await self.server.submit(table.id, Tap(table.seats[seat].user, choice.move, None))
        await self.server.env.settle()

    async def begin(self, people, **options):
        """Up to the first deal."""
        host, *guests = players = self.server.players[:people]
        assert not (answer := await host.slash("night start", **options)).private, answer
        for guest in guests:
            assert (answer := await guest.tap(self.message, "Join")).text.startswith("✅"), answer
        await self.server.wait(GATHERING)
        return players

    async def play(self, players, until, pace=5):
        """Each in turn makes the first move that their newest DM offers. A round takes `pace`."""
        for _ in range(MOST_STEPS):
            moved = False
            for player in players:
                if until():
                    return
                moved |= await self._move(player)
            await self.server.wait(pace if moved else 1.5)
        raise AssertionError(f"it never came to that: {self.shown}")

    async def round(self, players, pace):
        """One move."""
        for player in players:
            if await self._move(player):
                break
        await self.server.wait(pace)

    async def sleep_until_over(self):
        while self.state:
            await self.server.wait(120)

    async def _move(self, player):
        table = self.table_of(player)
        if not table or table.seat_of(player.id) not in [one.seat for one in table.prompts]:
            return False
        panel = player.panel
        labels = [one["label"] for one in panel.controls("move")]
        if fair := [label for label in labels if not label.startswith("Doubt")]:
            answer = await player.tap(panel, fair[0])
            assert "🚫" not in answer.text, answer
        return bool(fair)
