"""Follows what happens on Discord: outages, lost channels, buried boards and departed servers."""

import logging
from collections.abc import Callable
from functools import partial

import discord
from discord.ext import commands

from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.cog import BaseCog
from bot.interactions.gateway import GatewayWatch
from bot.interactions.services import Services
from bot.storage.errors import StorageError
from bot.tables.commands import Close
from bot.tables.public import Closing
from bot.tables.table import AnyTable

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_DAY = 86_400
_listener = commands.Cog.listener


class UpkeepCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._in_outage: set[int] = set()
        self._gateway = GatewayWatch(services.client, services.alarms, self._make_up_for_stall)
        services.timekeeper.checks.append(self._confirm_gateway)

    @_listener()
    async def on_shard_ready(self, shard: int) -> None:
        """A new session: anything may have happened since the last one."""
        self._gateway.note(shard)
        guilds = self.services.client.guilds
        self._in_outage -= {guild.id for guild in guilds if guild.shard_id == shard}
        self._in_outage |= {one.id for one in guilds if one.shard_id == shard and one.unavailable}
        await self._catch_up(self._in_service(shard))

    @_listener()
    async def on_shard_resumed(self, shard: int) -> None:
        self._gateway.note(shard)
        await self.services.timekeeper.resume(self._in_service(shard))

    @_listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        """It may have died well before this was noticed."""
        self.services.timekeeper.suspend(self._in_service(shard), self._gateway.last_alive(shard))
        self._gateway.stop_waiting(shard)

    @_listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._gateway.note(self._gateway.shard_of(interaction.guild_id))

    @_listener()
    async def on_ready(self) -> None:
        client = self.services.client
        log.info(
            "Ready as %s. Servers: %d. Open tables: %d",
            client.user,
            len(client.guilds),
            len(self.services.registry),
        )
        await self._take_roll()

    @_listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        await self._take_roll()

    @_listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._in_outage.discard(guild.id)
        await self._check_guild(guild.id)
        await self._take_roll()

    @_listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._in_outage.add(guild.id)
        self.services.timekeeper.suspend(lambda table: table.guild == guild.id)

    @_listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self._in_outage:
            self._in_outage.remove(guild.id)
            await self._catch_up(lambda table: table.guild == guild.id)

    @_listener()
    async def on_member_update(self, _: object, member: discord.Member) -> None:
        """Without a privileged intent, this is heard only of the bot itself."""
        await self._check_guild(member.guild.id)

    @_listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._check_guild(role.guild.id)

    @_listener()
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await self._check_guild(channel.guild.id)

    @_listener()
    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        await self._check_guild(role.guild.id)

    @_listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_in(channel.id)
        # Its threads went with it, and those that were archived are known to nobody.
        guild = channel.guild
        self.services.publisher.out_of_sight(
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
        table = self.services.registry.in_channel(message.channel.id)
        if table and message.author != self.services.client.user:
            self.services.publisher.chatted(table)

    @_listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, {event.message_id})

    @_listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_ids)

    def _deleted(self, channel: int, messages: set[int]) -> None:
        if table := self.services.registry.in_channel(channel):
            self.services.publisher.deleted(table, messages)

    async def _confirm_gateway(self, table: AnyTable) -> None:
        await self._gateway.confirm(self._gateway.shard_of(table.guild))

    async def _make_up_for_stall(self, shard: int, since: float) -> None:
        self.services.timekeeper.suspend(self._in_service(shard), since)
        await self.services.timekeeper.resume(self._in_service(shard))

    async def _catch_up(self, affected: Callable[[AnyTable], bool]) -> None:
        """These tables are in sight again."""
        self.services.publisher.out_of_sight(affected)
        await self.services.timekeeper.resume(affected)
        for table in filter(affected, self.services.registry):
            await self._check(table)

    async def _check_guild(self, guild: int) -> None:
        for table in self.services.registry.in_guild(guild):
            await self._check(table)

    async def _check(self, table: AnyTable) -> None:
        """By what is cached. What is not, the publisher finds out when it draws the board."""
        if table.private:
            return
        guild = self.services.client.get_guild(table.guild)
        channel = guild and not guild.unavailable and guild.get_channel_or_thread(table.channel)
        if guild is None or permissions.is_shut_out(channel):
            await self._close(table.id)

    async def _close_in(self, channel: int) -> None:
        if table := self.services.registry.in_channel(channel):
            await self._close(table.id)

    async def _close(self, table: int) -> None:
        alarms = self.services.alarms
        try:
            await self.services.registry.submit(table, Close(Closing.UNREACHABLE))
        except Refusal:
            pass
        except StorageError:
            alarms.set(("close", table), alarms.now() + _RETRY_SECONDS, partial(self._close, table))
        else:
            log.info("Table %d closed: its channel is out of reach", table)

    async def _take_roll(self) -> None:
        """Daily, and whenever the servers change: delete the data of those that are long gone."""
        services, now = self.services, self.services.alarms.now()
        services.alarms.set("roll", now + _DAY, self._take_roll)
        try:
            await services.guilds.take_roll({guild.id for guild in services.client.guilds}, now)
            for guild in await services.guilds.purge(now):
                log.info("Deleted the data of server %d", guild)
        except StorageError as error:
            log.error("%s", error)

    def _in_service(self, shard: int) -> Callable[[AnyTable], bool]:
        """Picks the tables of a shard, but for those whose server has an outage."""
        shard_of, in_outage = self._gateway.shard_of, self._in_outage
        return lambda table: shard_of(table.guild) == shard and table.guild not in in_outage
