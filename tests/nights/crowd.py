"""People at a night on the loopback Discord, who play each game that comes to their DMs."""

import asyncio
from collections import Counter
from random import Random

from bot.nights import store
from bot.nights.games import news_of
from bot.storage.tables import Stored
from bot.tables import codec as table_codec
from bot.ui.controls import Control
from tests.club import PATIENCE, eventually
from tests.loopback.model import snowflake
from tests.parties import Player, control


class Regular(Player):
    _table = None

    def _moment_to_answer(self):
        """One panel shows game after game, and each counts its moments from the start."""
        controls = (
            (Control.parse(one.custom_id) for one in self.panel.controls) if self.panel else ()
        )
        table = next((one.table for one in controls if one and one.table > 0), self._table)
        if table != self._table:
            self._table, self._done_with = table, None
        return super()._moment_to_answer()


class Crowd:
    """To a `Player`, it is their party."""

    def __init__(self, club, size, think, **options):
        discord = self.discord = club.discord
        self.club, self.think, self.options, self.on_tap = club, think, options, None
        discord.grant(guild := discord.add_guild(), "create_public_threads")
        self.channel, self.began = discord.add_channel(guild), snowflake()
        self.people = [discord.add_person(f"Guest{number}") for number in range(size)]
        self.players = [Regular(self, one, Random(one.name), False) for one in self.people]
        self.running = asyncio.Event()
        self.running.set()

    @property
    def messages(self):
        return [one for one in self.channel.messages if control(one, "night_standings")]

    @property
    def saved(self):
        """The night as it is on disk; None once it has been cleared away."""
        sql = "SELECT id, snapshot FROM nights WHERE guild = ?"
        rows = self.club.rows(sql, self.channel.guild.id)
        return next((store.load(*row) for row in rows), None)

    async def gather(self):
        await self.people[0].slash(self.channel, "night start", **self.options)
        (message,) = await eventually(lambda: self.messages)
        taps = [one.click(message, "Join") for one in self.people[1:]]
        await eventually(lambda: len(self.saved.players) == len(self.people))
        return taps

    async def play(self):
        """Until cancelled."""
        await asyncio.gather(*(player.play() for player in self.players))

    async def end(self, at_once):
        """Once a game has counted, or there would be no champion to audit."""
        await eventually(lambda: any(one.games for one in self.saved.players), 5 * PATIENCE)
        for _ in range(1 + at_once):
            await self.people[0].slash(self.channel, "night end")
        await eventually(lambda: not self.saved, 5 * PATIENCE)

    def audit(self):
        """Every finished game is in the results, once."""
        sql = (
            "SELECT id, game, snapshot, saved_at FROM tables"
            " WHERE guild = ? AND status = 'finished' ORDER BY id"
        )
        guild = self.channel.guild.id
        tables = [table_codec.load(Stored(*row)) for row in self.club.rows(sql, guild)]
        counted = [news for news in map(news_of, tables) if news.counts]
        games = Counter(one.user for news in counted for one in news.seats if one.moved)
        kept = self.club.rows("SELECT user, games FROM night_results WHERE guild = ?", guild)
        assert dict(kept) == games
        (announcement,) = self.messages
        assert "🏆" in announcement.text
        return tables
