"""The whole bot."""

import asyncio
import logging

import discord
import yarl
from discord import app_commands
from discord.ext import commands
from discord.gateway import DiscordWebSocket

from bot.delivery.rate_limit import RateLimit
from bot.delivery.transport import Transport
from bot.hosting.login import pause_before_login, prepare_library
from bot.hosting.logs import quieten_libraries
from bot.hosting.settings import Settings, load_settings
from bot.interactions.cog import BaseCog
from bot.interactions.command_tree import Commands, SpeakingTree
from bot.interactions.permissions import invite_link
from bot.interactions.router import Router
from bot.interactions.services import Services
from cogs.admin import AdminCog
from cogs.daily import DailyCog
from cogs.games import game_cogs
from cogs.guide import GuideCog
from cogs.latecomers import LatecomersCog
from cogs.learn import LearnCog
from cogs.leaving import LeavingCog
from cogs.lobby import LobbyCog
from cogs.members import MembersCog
from cogs.night import NightCog
from cogs.night_upkeep import NightUpkeepCog
from cogs.privacy import PrivacyCog
from cogs.record import RecordCog
from cogs.replay import ReplayCog
from cogs.review import ReviewCog
from cogs.table import TableCog
from cogs.upkeep import UpkeepCog

log = logging.getLogger(__name__)

_LONGEST_BUCKET_WAIT = 30
"""discord.py raises rather than wait longer than this for a route's bucket. It allows no less."""
_SHARED_COGS = (
    LobbyCog, TableCog, LeavingCog, GuideCog, RecordCog, ReplayCog, PrivacyCog, AdminCog, UpkeepCog,
    MembersCog, NightCog, NightUpkeepCog, LatecomersCog, LearnCog, DailyCog, ReviewCog,
)  # fmt: skip


class CardNight(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        rate_limit = RateLimit()
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=SpeakingTree,
            intents=discord.Intents(guilds=True, guild_messages=True, moderation=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            http_trace=Transport(rate_limit).trace,
            max_ratelimit_timeout=_LONGEST_BUCKET_WAIT,
            shard_count=1,  # Until `connect` asks Discord.
        )
        self.settings = settings
        self.services = Services(self, settings.database, rate_limit)

    async def add_cogs(self) -> None:
        games = game_cogs()
        self.services.presenters.update({cog.presenter.game.key: cog.presenter for cog in games})
        kinds: list[type[BaseCog]] = [*games, *_SHARED_COGS]
        cogs = [kind(self.services) for kind in kinds]
        for cog in cogs:
            await self.add_cog(cog)
        self.add_listener(Router(self.services, cogs).on_interaction)

    async def setup_hook(self) -> None:
        await self.add_cogs()
        await self.services.open()
        await Commands(self.services, self.tree).sync()
        self.services.alarms.spawn(self.services.emojis.keep_up())
        log.info("Invite the bot to a server: %s", invite_link(self.application_id or 0))

    async def connect(self, *, reconnect: bool = True) -> None:
        self.shard_count, gateway, logins = await self.http.get_bot_gateway()
        if pause := pause_before_login(logins, self.shard_count):
            log.warning(
                "Only %d of today's %d logins are left. Is the bot restarting in a loop? "
                "Waiting %.0f seconds",
                logins["remaining"],
                logins["total"],
                pause,
            )
            await asyncio.sleep(pause)
        # discord.py goes back to this address for every new session, whatever the API said.
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
        await super().connect(reconnect=reconnect)

    async def close(self) -> None:
        await self.services.close()
        await super().close()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""


def create_bot(settings: Settings | None = None) -> CardNight:
    """The bot, not yet connected. It needs no token until it logs in."""
    settings = settings or load_settings()
    quieten_libraries()
    prepare_library(settings)
    return CardNight(settings)
