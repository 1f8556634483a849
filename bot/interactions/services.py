"""Wires the core of a running bot together, and starts and stops it."""

import asyncio
from pathlib import Path
from typing import Any, cast

import discord

from bot.alarms import Alarms
from bot.delivery.announcer import Announcer
from bot.delivery.api.calls import DiscordApi
from bot.delivery.api.errors import RefusalMemory
from bot.delivery.api.rate_limit import RateLimit
from bot.delivery.emojis import CardEmojis
from bot.delivery.keeper import Keeper
from bot.delivery.ladder import Ladder
from bot.delivery.publisher import Publisher
from bot.delivery.sync import MessageSync
from bot.delivery.watchdog import Watchdog
from bot.interactions.hooks import Hooks
from bot.interactions.languages import Languages
from bot.interactions.members import Members
from bot.interactions.personal_data import PersonalData
from bot.interactions.reply import SlowPlaces
from bot.interactions.throttle import Throttle
from bot.interactions.unseen_turns import UnseenTurns
from bot.storage.database import Database
from bot.storage.guilds import GuildStore
from bot.storage.messages import MessageStore
from bot.storage.preferences import PreferenceStore
from bot.storage.records import Records
from bot.storage.wallets import Wallets
from bot.tables.registry import TableRegistry
from bot.tables.thinker import Thinker
from bot.tables.timekeeper import Timekeeper
from bot.ui.presenter import AnyPresenter

_LAST_EDITS_SECONDS = 2


class Services:
    """Holds the shared parts, for interactions and features' wiring. Cogs get single parts."""

    def __init__(self, client: discord.Client, path: Path, rate_limit: RateLimit) -> None:
        self.client, self.hooks = client, Hooks()
        self.presenters: dict[str, AnyPresenter] = {}
        """Filled by the games' cogs."""
        self.alarms = alarms = Alarms(client)

        self.database = database = Database(path)
        self.guilds, self.preferences = GuildStore(database), PreferenceStore(database)
        self.records, self.wallets = Records(database), Wallets(database)
        self.languages = Languages(client, self.guilds, self.preferences)

        self.registry = registry = TableRegistry(database, alarms.now)
        self.thinker = Thinker()
        self.timekeeper = Timekeeper(registry, database, alarms, self.thinker)

        self.api, self.watchdog = DiscordApi(client, rate_limit), Watchdog(alarms)
        self.ladder = Ladder(RefusalMemory(alarms.now))
        self.announcer = Announcer(self.api, self.ladder, self.languages.of_server)
        self.emojis = CardEmojis(client, self.ladder, alarms)
        messages = MessageStore(database)
        sync = MessageSync(self.api, rate_limit, self.watchdog, messages, alarms, self.ladder)
        self.keeper = Keeper(sync, alarms, self.preferences, self.api.in_outage)
        self.publisher = Publisher(
            self.keeper, registry, messages, alarms, self.presenters, self.languages.of_server
        )
        registry.watchers.append(self.publisher.publish)
        self.languages.watchers.append(self.keeper.preferences_changed)
        UnseenTurns(registry, self.publisher, self.keeper, self.watchdog, self.timekeeper, alarms)

        self.throttle, self.slow_places = Throttle(alarms.now), SlowPlaces(alarms.now)
        self.members = Members(client, registry, database, rate_limit, alarms.now)
        self.personal_data = PersonalData(database, self.preferences, registry, self.keeper)
        self._running: asyncio.Task[None] | None = None

    @staticmethod
    def of(interaction: discord.Interaction) -> "Services":
        return cast(Services, cast(Any, interaction.client).services)

    async def open(self) -> None:
        """Takes up the tables of the last run. Their clocks wait until Discord is there."""
        await self.database.open()
        try:
            await self.guilds.load()
            loaded = await self.registry.load()
            await self.timekeeper.take_over({table.id: at for table, at in loaded if table.is_open})
            await self.publisher.restore(table for table, _ in loaded)
            for hook in self.hooks.opening:
                await hook()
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
            for hook in self.hooks.closing:
                hook()
            await self.timekeeper.note_alive()
            await self.database.close()
