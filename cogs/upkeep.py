"""Follows what happens on Discord: outages, lost channels, buried boards and departed servers."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import discord
from discord.ext import commands

from bot import __version__
from bot.alarms import Alarms
from bot.delivery.keeper import Keeper
from bot.delivery.publisher import Publisher
from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.clean_up import CleanUp
from bot.interactions.cog import BaseCog
from bot.interactions.gateway import GatewayWatch
from bot.storage.errors import StorageError
from bot.tables.commands import Close
from bot.tables.public import Closing
from bot.tables.registry import TableRegistry
from bot.tables.table import AnyTable
from bot.tables.timekeeper import Timekeeper

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_listener = commands.Cog.listener


@dataclass(eq=False)
class UpkeepCog(BaseCog):
    client: commands.AutoShardedBot
    registry: TableRegistry
    publisher: Publisher
    keeper: Keeper
    timekeeper: Timekeeper
    alarms: Alarms
    clean_up: CleanUp

    def __post_init__(self) -> None:
        self._in_outage: set[int] = set()
        self._gateway = GatewayWatch(self.client, self.alarms, self._make_up_for_stall)
        self.timekeeper.checks.append(self._confirm_gateway)

    @_listener()
    async def on_shard_ready(self, shard: int) -> None:
        """Checks a shard's tables in a new session, as anything may have happened meanwhile."""
        self._gateway.note(shard)
        guilds = self.client.guilds
        self._in_outage -= {guild.id for guild in guilds if guild.shard_id == shard}
        self._in_outage |= {one.id for one in guilds if one.shard_id == shard and one.unavailable}
        await self._catch_up(self._in_service(shard))

    @_listener()
    async def on_shard_resumed(self, shard: int) -> None:
        self._gateway.note(shard)
        await self.timekeeper.resume(self._in_service(shard))

    @_listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        """Stops a shard's clocks from its last sign of life, which may be well before now."""
        self.timekeeper.suspend(self._in_service(shard), self._gateway.last_alive(shard))
        self._gateway.stop_waiting(shard)

    @_listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._gateway.note(self._gateway.shard_of(interaction.guild_id))

    @_listener()
    async def on_ready(self) -> None:
        client = self.client
        log.info(
            "Ready as %s, version %s. Servers: %d. Open tables: %d",
            client.user,
            __version__,
            len(client.guilds),
            len(self.registry),
        )
        await self.clean_up.run()

    @_listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        await self.clean_up.run()

    @_listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._in_outage.discard(guild.id)
        await self._check_guild(guild.id)
        await self.clean_up.run()

    @_listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._in_outage.add(guild.id)
        self.timekeeper.suspend(lambda table: table.guild == guild.id)

    @_listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self._in_outage:
            self._in_outage.remove(guild.id)
            await self._catch_up(lambda table: table.guild == guild.id)

    @_listener("on_member_update")
    @_listener("on_guild_role_update")
    @_listener("on_guild_role_delete")
    @_listener("on_guild_channel_update")
    async def on_rights_change(
        self, changed: discord.Member | discord.Role | discord.abc.GuildChannel, *_: object
    ) -> None:
        """Checks the bot's own rights: without a privileged intent it hears of no other member."""
        await self._check_guild(changed.guild.id)

    @_listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_in(channel.id)
        # Its threads went with it, and those that were archived are known to nobody.
        guild = channel.guild
        self.publisher.recheck(
            lambda table: table.guild == guild.id and guild.get_channel(table.channel) is None
        )

    @_listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_in(event.thread_id)

    @_listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._close_in(event.thread_id)

    @_listener()
    async def on_message(self, message: discord.Message) -> None:
        """Counts talk, and also the announcement of a thread, which comes in the bot's name."""
        ours = message.author == self.client.user
        if not ours or message.type is discord.MessageType.thread_created:
            self.keeper.chatted(message.channel.id)

    @_listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.keeper.deleted(event.channel_id, {event.message_id})

    @_listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.keeper.deleted(event.channel_id, event.message_ids)

    async def _confirm_gateway(self, table: AnyTable) -> None:
        await self._gateway.confirm(self._gateway.shard_of(table.guild))

    async def _make_up_for_stall(self, shard: int, since: float) -> None:
        self.timekeeper.suspend(self._in_service(shard), since)
        await self.timekeeper.resume(self._in_service(shard))

    async def _catch_up(self, affected: Callable[[AnyTable], bool]) -> None:
        """Restarts, redraws and checks tables that can be reached again."""
        self.publisher.recheck(affected)
        await self.timekeeper.resume(affected)
        for table in filter(affected, self.registry):
            await self._check(table)

    async def _check_guild(self, guild: int) -> None:
        for table in self.registry.in_guild(guild):
            await self._check(table)

    async def _check(self, table: AnyTable) -> None:
        """Closes a table whose channel the cache shows as lost. The publisher finds the rest."""
        if table.is_private:
            return
        guild = self.client.get_guild(table.guild)
        channel = guild and not guild.unavailable and guild.get_channel_or_thread(table.channel)
        if guild is None or permissions.is_shut_out(channel):
            await self._close(table.id)

    async def _close_in(self, channel: int) -> None:
        if table := self.registry.in_channel(channel):
            await self._close(table.id)

    async def _close(self, table: int) -> None:
        alarms = self.alarms
        try:
            await self.registry.submit(table, Close(Closing.UNREACHABLE))
        except Refusal:
            pass
        except StorageError:
            alarms.set(("close", table), alarms.now() + _RETRY_SECONDS, partial(self._close, table))
        else:
            log.info("Table %d closed: its channel is out of reach", table)

    def _in_service(self, shard: int) -> Callable[[AnyTable], bool]:
        """Picks the tables of a shard, but for those whose server has an outage."""
        shard_of, in_outage = self._gateway.shard_of, self._in_outage
        return lambda table: shard_of(table.guild) == shard and table.guild not in in_outage
