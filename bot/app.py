"""Puts the whole bot together: its core, its features and their cogs."""

import asyncio
import logging
from collections.abc import Iterator
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery.api import internals
from bot.delivery.api.rate_limit import RateLimit
from bot.delivery.api.transport import Transport
from bot.history.wiring import History
from bot.hosting.login import pause_before_login
from bot.hosting.logs import quieten_libraries
from bot.hosting.settings import Settings, load_settings
from bot.interactions.clean_up import CleanUp
from bot.interactions.cog import BaseCog, Router
from bot.interactions.command_tree import SpeakingTree, sync_commands
from bot.interactions.home import greet
from bot.interactions.permissions import invite_link
from bot.interactions.services import Services
from bot.nights.wiring import Nights
from bot.solo.wiring import Solo
from cogs.admin import AdminCog
from cogs.alerts import AlertsCog
from cogs.chips import ChipsCog
from cogs.daily import DailyCog
from cogs.games import game_cogs
from cogs.guide import GuideCog
from cogs.home import HomeCog
from cogs.latecomers import LatecomersCog
from cogs.learn import LearnCog
from cogs.leaving import LeavingCog
from cogs.lobby import LobbyCog
from cogs.members import MembersCog
from cogs.night import NightCog
from cogs.night_host import NightHostCog
from cogs.night_upkeep import NightUpkeepCog
from cogs.privacy import PrivacyCog
from cogs.profile import ProfileCog
from cogs.rankings import RankingsCog
from cogs.rematch import RematchCog
from cogs.replay import ReplayCog
from cogs.review import ReviewCog
from cogs.table import TableCog
from cogs.upkeep import UpkeepCog

log = logging.getLogger(__name__)

_LONGEST_BUCKET_WAIT = 30
"""discord.py raises rather than wait longer than this for a route's bucket. It allows no less."""


class CardNight(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        rate_limit = RateLimit()
        self.transport = Transport(rate_limit)
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=SpeakingTree,
            intents=discord.Intents(guilds=True, guild_messages=True, moderation=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            http_trace=self.transport.trace,
            max_ratelimit_timeout=_LONGEST_BUCKET_WAIT,
            shard_count=1,  # Until `connect` asks Discord.
        )
        self.settings = settings
        self.services = Services(self, settings.database, rate_limit)
        self.solo = Solo(self.services)
        self.nights = Nights(self.services)
        self.history = History(self.services)

    async def add_cogs(self) -> None:
        games = [kind() for kind in game_cogs()]
        self.services.presenters.update({cog.presenter.game.key: cog.presenter for cog in games})
        features = [*self._history_cogs(), *self._solo_cogs(), *self._nights_cogs()]
        cogs = [*games, *self._core_cogs(), *features]
        for cog in cogs:
            await self.add_cog(cog)
        self.add_listener(Router(self.services, cogs).on_interaction)

    def _core_cogs(self) -> Iterator[BaseCog]:
        core, presenters = self.services, self.services.presenters
        registry, guilds, alarms = core.registry, core.guilds, core.alarms
        yield LobbyCog(registry, core.publisher)
        yield RematchCog(presenters, registry, guilds)
        yield HomeCog(self, presenters, partial(greet, core))
        yield TableCog(presenters, registry, core.publisher, core.thinker)
        yield LeavingCog(registry, core.members)
        yield LatecomersCog(presenters, registry)
        yield GuideCog(presenters, registry, core.keeper, guilds, core.preferences)
        yield AlertsCog(core.api, core.preferences)
        yield ChipsCog(guilds, core.wallets)
        yield PrivacyCog(registry, core.personal_data)
        yield MembersCog(registry, alarms, core.members)
        clean_up = CleanUp(self, core.database, guilds, registry, core.timekeeper, alarms)
        yield UpkeepCog(
            self, registry, core.publisher, core.keeper, core.timekeeper, alarms, clean_up
        )
        yield AdminCog(self, presenters, registry, core.keeper, guilds, core.wallets, core.hooks)

    def _history_cogs(self) -> Iterator[BaseCog]:
        core, presenters, store = self.services, self.services.presenters, self.history.store
        yield ProfileCog(presenters, core.records, store, core.hooks)
        yield RankingsCog(presenters, core.members, core.records, store)
        yield ReplayCog(presenters, store)
        yield ReviewCog(presenters, store, self.history.reviewer)

    def _solo_cogs(self) -> Iterator[BaseCog]:
        core, presenters, solo = self.services, self.services.presenters, self.solo
        yield LearnCog(presenters)
        yield DailyCog(
            self, presenters, core.registry, core.guilds, core.members, solo.dailies, solo.streaks
        )

    def _nights_cogs(self) -> Iterator[BaseCog]:
        core, presenters, nights = self.services, self.services.presenters, self.nights
        keeper, guilds = core.keeper, core.guilds
        yield NightCog(
            presenters, keeper, guilds, core.preferences, core.records, nights, core.hooks
        )
        yield NightUpkeepCog(self, keeper, core.alarms, nights)
        yield NightHostCog(
            presenters, core.registry, guilds, nights.registry, nights.seasons, nights.publicity
        )

    async def setup_hook(self) -> None:
        await self.add_cogs()
        await self.services.open()
        await sync_commands(self.services, self.tree)
        self.services.alarms.spawn(self.services.emojis.keep_up())
        log.info("Invite the bot to a server: %s", invite_link(self.application_id or 0))

    async def connect(self, *, reconnect: bool = True) -> None:
        self.shard_count, logins = await internals.find_gateway(self)
        if pause := pause_before_login(logins, self.shard_count):
            log.warning(
                "Only %d of today's %d logins are left. Is the bot restarting in a loop? "
                "Waiting %.0f seconds",
                logins["remaining"],
                logins["total"],
                pause,
            )
            await asyncio.sleep(pause)
        await super().connect(reconnect=reconnect)

    async def close(self) -> None:
        await self.services.close()
        await super().close()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""


def create_bot(settings: Settings | None = None) -> CardNight:
    """Returns the bot, not yet connected. It needs no token until it logs in."""
    settings = settings or load_settings()
    quieten_libraries()
    internals.use_api(settings.api_url)
    internals.silence_voice_warnings()
    return CardNight(settings)
