"""The bot's seeded process on the loopback Discord, and what a test may read of its database."""

import asyncio
import re
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from itertools import count
from pathlib import Path

from bot.delivery.table_messages import TableMessages
from bot.delivery.tracked import Kind
from bot.storage.tables import Stored
from bot.tables import codec
from bot.tables.replay import FinishedGame
from bot.ui.controls import Control
from bot.ui.screen import Buttons, Menu
from cogs.games import game_cogs
from tests.loopback import Answer, BotProcess, Loopback
from tests.parties import REFUSED, Party, boards

PATIENCE = 60
SEEDED_BOT = (sys.executable, "-P", str(Path(__file__).with_name("seeded_bot.py")), "run")
PRESENTERS = {cog.presenter.game.key: cog.presenter for cog in game_cogs()}
NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus")


async def eventually(condition, seconds=PATIENCE):
    """Poll, for what no message announces. Returns the first true value."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.03)
    return value


class Club:
    def __init__(self, discord, bot):
        self.discord, self.bot = discord, bot
        self._serial = count(1)

    def party(self, game="leader", size=2, *, channel=None, in_channel=0, think=None, **options):
        """New people, by default in a new server, with no timer to move for them."""
        number, discord = next(self._serial), self.discord
        people = [discord.add_person(f"{name}{number}") for name in NAMES[:size]]
        channel = channel or discord.add_channel(discord.add_guild())
        options = {"timer": 0} | options
        return Party(
            channel, people, game, options, seed=number, in_channel=people[:in_channel], think=think
        )

    async def dealt(self, *args, **kwargs):
        party = self.party(*args, **kwargs)
        async with asyncio.timeout(PATIENCE):
            await party.deal()
        await self.in_step(party)
        return party

    async def move(self, party):
        """Have whoever is on turn make one move."""
        before = self.table(party).moves
        while self.table(party).moves == before:
            await (await eventually(lambda: party.on_turn)).move()

    async def start(self):
        await self.bot.start()
        await self.bot.says("Ready as")

    async def told(self, interaction):
        """The words that answered an interaction, even if the bot first asked for time."""
        written = len(self.discord.versions)
        assert not (await interaction).missed
        if interaction.answer in (Answer.MESSAGE, Answer.UPDATE):
            return interaction.said

        def later():
            own = {one.id for one in (interaction.original, *interaction.messages)}
            versions = [one for one in self.discord.versions[written:] if one.id in own]
            return [one.text for one in versions if not one.loading]

        await eventually(later)
        await asyncio.sleep(1)  # An edit that was under way may have come first.
        return next((text for text in later() if REFUSED in text), later()[-1])

    def rows(self, sql, *parameters):
        with closing(sqlite3.connect(f"file:{self.bot.database}?mode=ro", uri=True)) as reader:
            return reader.execute(sql, parameters).fetchall()

    def table(self, party):
        """As it is on disk; None once a closed table has been cleared away."""
        sql = "SELECT id, game, snapshot, saved_at FROM tables WHERE id = ?"
        return next((codec.load(Stored(*row)) for row in self.rows(sql, party.table)), None)

    def record(self, party):
        sql = "SELECT seat, move FROM moves WHERE table_id = ? ORDER BY number"
        moves = tuple((seat, codec.load_move(move)) for seat, move in self.rows(sql, party.table))
        return FinishedGame(self.table(party), moves)

    def wallets(self, party):
        sql = "SELECT owner, balance FROM accounts WHERE guild = ? AND kind = 'wallet'"
        balances = dict(self.rows(sql, party.channel.guild.id))
        return [balances.get(person.id) for person in party.people]

    def is_open(self, party):
        return bool((table := self.table(party)) and table.is_open)

    async def in_step(self, party):
        """Wait for one board, and one DM each, all showing what is on disk."""
        try:
            await eventually(lambda: not self.out_of_step(party))
        except TimeoutError:
            raise AssertionError(f"{self.out_of_step(party)}\n{self.bot.output}") from None

    def out_of_step(self, party):
        table = self.table(party)
        show = TableMessages(table, PRESENTERS[table.game_key], None, None, lambda guild: "en")
        board = show.draw(Kind.BOARD)
        lines = [block for block in board.blocks if isinstance(block, str)]
        found = boards(party.channel)
        if len(found) != 1 or not all(line in found[0].text for line in lines):
            return f"The channel has {found}, and should have {lines}"
        kept = self.rows("SELECT message FROM messages WHERE table_id = ?", table.id)
        for player in party.players if table.state is not None else ():
            person, wanted = player.person, show.draw(Kind.PANEL, player.person.id)
            panels = person.dm.messages
            if len(panels) != person.dms_open:
                return f"{person.name} has the DMs {panels}"
            # A panel that went out just before a kill is unknown to the bot until it is tapped.
            if player.place is party.channel and player.panel and (player.panel.id,) in kept:
                panels = [*panels, player.panel]
            for panel in panels:
                if _gist_of_message(panel) != _gist_of_screen(wanted):
                    return f"{person.name} has {panel}, and should have {wanted}"
        return None


def _gist_of_message(message):
    return _gist(message.text, [control.custom_id for control in message.controls])


def _gist_of_screen(screen):
    text = "\n".join(block for block in screen.blocks if isinstance(block, str))
    controls = [block for block in screen.blocks if isinstance(block, Menu)]
    controls += [one for row in screen.blocks if isinstance(row, Buttons) for one in row.items]
    return _gist(text, [one.id for one in controls if hasattr(one, "id")])


def _gist(text, ids):
    """The hand, and the moment that can be answered: what picking cards does not change."""
    hand = re.search("```.*```", text, re.DOTALL)
    return hand and hand[0], {Control.parse(one).moment for one in ids} - {None}


@asynccontextmanager
async def club_in(folder, **options):
    """Discord waits as long as a busy test machine needs, and not three seconds."""
    async with Loopback(**{"rate_limits": False} | options) as discord:
        discord.interactions.answer_within = PATIENCE
        async with BotProcess(discord, folder, SEEDED_BOT) as bot:
            await bot.says("Ready as")
            yield Club(discord, bot)
