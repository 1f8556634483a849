"""The parts of a running bot, wired together, and their start and stop."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

import discord
from discord.ext import commands

from bot.alarms import Alarms
from bot.delivery.answers_first import AnswersFirst
from bot.delivery.api import DiscordApi
from bot.delivery.emojis import CardEmojis
from bot.delivery.events import ServerEvents
from bot.delivery.ladder import Ladder
from bot.delivery.nights import NightPublisher
from bot.delivery.publisher import Publisher
from bot.delivery.rate_limit import RateLimit
from bot.delivery.refusal_memory import RefusalMemory
from bot.delivery.sync import MessageSync
from bot.delivery.venue import DiscordVenue
from bot.delivery.watchdog import Watchdog
from bot.interactions.languages import Languages
from bot.interactions.members import Members
from bot.interactions.reply import SlowPlaces
from bot.interactions.throttle import Throttle
from bot.interactions.unseen_turns import UnseenTurns
from bot.nights.organiser import Organiser
from bot.nights.registry import NightRegistry
from bot.storage import daily, introductions, nights, seasons
from bot.storage.daily import Dailies
from bot.storage.database import Database
from bot.storage.guilds import GuildStore
from bot.storage.introductions import Introductions
from bot.storage.messages import MessageStore
from bot.storage.nights import NightMessageStore
from bot.storage.preferences import PreferenceStore
from bot.storage.records import Records
from bot.storage.seasons import Seasons
from bot.storage.wallets import Wallets
from bot.tables.registry import TableRegistry
from bot.tables.reviewer import Reviewer
from bot.tables.thinker import Thinker
from bot.tables.timekeeper import Timekeeper
from bot.ui.presenter import AnyPresenter

_LAST_EDITS_SECONDS = 2


class Services:
    def __init__(
        self, client: commands.Bot | commands.AutoShardedBot, database: Path, rate_limit: RateLimit
    ) -> None:
        self.client = client
        self.presenters: dict[str, AnyPresenter] = {}
        """Filled by the games' cogs."""
        self.database = Database(database)
        self.database.register(nights.OWNED, seasons.OWNED, daily.OWNED, introductions.OWNED)
        self.dailies = Dailies(self.database)
        self.introductions = Introductions(self.database)
        self.guilds = GuildStore(self.database)
        self.messages = MessageStore(self.database)
        self.preferences = PreferenceStore(self.database)
        self.languages = Languages(client, self.guilds, self.preferences)
        self.records = Records(self.database)
        self.wallets = Wallets(self.database)
        self.alarms = Alarms(client)
        self.throttle = Throttle(self.alarms.now)
        self.slow_places = SlowPlaces(self.alarms.now)
        self.rate_limit = rate_limit
        self.thinker = Thinker()
        self.reviewer = Reviewer()
        self.registry = TableRegistry(self.database, self.alarms.now)
        self.members = Members(
            client, self.registry, self.records, self.rate_limit, self.alarms.now
        )
        self.timekeeper = Timekeeper(self.registry, self.database, self.alarms, self.thinker)
        self.api, answers_first = DiscordApi(client, rate_limit), AnswersFirst()
        self.ladder = Ladder(RefusalMemory(self.alarms.now))
        self.emojis = CardEmojis(client, self.ladder, self.alarms)
        self.events = ServerEvents(client)
        self.watchdog = Watchdog(self.alarms)
        syncing = partial(MessageSync, self.api, rate_limit, answers_first, self.watchdog)
        self.publisher = Publisher(
            self.registry,
            syncing(self.messages, self.alarms, self.ladder),
            self.alarms,
            answers_first,
            self.preferences,
            self.presenters,
            self.api.in_outage,
            self.languages.of_server,
        )
        UnseenTurns(self.registry, self.publisher, self.watchdog, self.timekeeper, self.alarms)
        self.languages.watchers.append(self.publisher.preferences_changed)
        self.seasons = Seasons(self.database)
        self.nights = NightRegistry(self.database, self.registry, self.alarms.now)
        self.members.followers.append(self.nights)
        venue = DiscordVenue(client, self.api, self.languages.of_server)
        self.organiser = Organiser(self.nights, self.registry, self.guilds, self.alarms, venue)
        self._night_messages = NightMessageStore(self.database)
        self.night_publisher = NightPublisher(
            self.nights,
            syncing(self._night_messages, self.alarms, self.ladder),
            self.alarms,
            answers_first,
            self.preferences,
            self.presenters,
            self.api.in_outage,
            self.languages.of_server,
        )
        self.signposts: list[Callable[[discord.Interaction], None]] = []
        """Asked when a command finds no table. One that knows where to go raises a `Refusal`."""
        self._running: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Take up the tables of the last run. Their clocks wait until Discord is there."""
        await self.database.open()
        try:
            await self.guilds.load()
            loaded = await self.registry.load()
            await self.timekeeper.take_over({table.id: at for table, at in loaded if table.is_open})
            self.publisher.restore([table for table, _ in loaded], await self.messages.all())
            await self.nights.load()
            self.night_publisher.restore(self.nights, await self._night_messages.all())
        except BaseException:
            await self.database.close()
            raise
        self._running = asyncio.create_task(self._run())
        await asyncio.sleep(0)  # A task that is cancelled before it starts would not clean up.

    async def close(self) -> None:
        if running := self._running:
            self._running = None
            await self.alarms.drain(_LAST_EDITS_SECONDS)
            running.cancel()
            await asyncio.wait([running])

    async def _run(self) -> None:
        """Owns the database, so that however this task ends, no open connection hangs the exit."""
        try:
            await self.alarms.run()
        finally:
            await self.alarms.drain(0)
            self.thinker.close()
            self.reviewer.close()
            await self.timekeeper.note_alive()
            await self.database.close()
