"""Follows what happens on Discord: outages, lost channels, buried boards and departed servers."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord.ext import commands

from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.cog import BaseCog
from bot.interactions.gateway import GatewayWatch
from bot.interactions.services import Services
from bot.storage.errors import StorageError
from bot.storage.wipe import next_wipe, wipe_file, wipe_if_small
from bot.tables.commands import Close
from bot.tables.public import Closing
from bot.tables.table import AnyTable

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_HOUR, _DAY = 3600, 86_400
_QUIET_SECONDS = 300
"""A moment is quiet when nobody has done anything at a table for this long."""
_LONGEST_WAIT_FOR_QUIET = 22 * _HOUR
_listener = commands.Cog.listener


class UpkeepCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._in_outage: set[int] = set()
        self._gateway = GatewayWatch(services.client, services.alarms, self._make_up_for_stall)
        services.timekeeper.checks.append(self._confirm_gateway)

    @_listener()
    async def on_shard_ready(self, shard: int) -> None:
        """Checks a shard's tables in a new session, as anything may have happened meanwhile."""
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
        """Stops a shard's clocks from its last sign of life, which may be well before now."""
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
        await self._clean_up()

    @_listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        await self._clean_up()

    @_listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._in_outage.discard(guild.id)
        await self._check_guild(guild.id)
        await self._clean_up()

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
        """Checks the bot's own roles: without a privileged intent it hears of no other member."""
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
        """Restarts, redraws and checks tables that can be reached again."""
        self.services.publisher.out_of_sight(affected)
        await self.services.timekeeper.resume(affected)
        for table in filter(affected, self.services.registry):
            await self._check(table)

    async def _check_guild(self, guild: int) -> None:
        for table in self.services.registry.in_guild(guild):
            await self._check(table)

    async def _check(self, table: AnyTable) -> None:
        """Closes a table whose channel the cache shows as lost. The publisher finds the rest."""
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

    async def _clean_up(self) -> None:
        """Deletes the data that is due to go. It runs daily, and whenever the servers change."""
        services, now = self.services, self.services.alarms.now()
        services.alarms.set("clean-up", now + _DAY, self._clean_up)
        try:
            await services.guilds.note_present({guild.id for guild in services.client.guilds}, now)
            await services.guilds.drop_expired(now)
            await self._when_quiet("purge", await services.guilds.next_purge(), self._purge)
            await wipe_if_small(services.database)
            await self._when_quiet("wipe", await next_wipe(services.database), self._wipe)
        except StorageError as error:
            log.error("%s", error)

    async def _when_quiet(
        self, name: str, due: float | None, chore: Callable[[], Awaitable[None]]
    ) -> None:
        """Does a chore that holds up every move, if it is due and the moment is quiet.

        The clean-up comes back hourly for one that is due, and does not wait for quiet for ever.
        """
        alarms, now = self.services.alarms, self.services.alarms.now()
        if due is None:
            return
        alarms.set(name, max(due, now + _HOUR), self._clean_up)
        is_quiet = all(table.active_at < now - _QUIET_SECONDS for table in self.services.registry)
        if now >= due + (0 if is_quiet else _LONGEST_WAIT_FOR_QUIET):
            await chore()

    async def _purge(self) -> None:
        async with self.services.timekeeper.clocks_stopped():
            for guild in await self.services.guilds.purge(self.services.alarms.now()):
                log.info("Deleted the data of server %d", guild)

    async def _wipe(self) -> None:
        async with self.services.timekeeper.clocks_stopped():
            await wipe_file(self.services.database)

    def _in_service(self, shard: int) -> Callable[[AnyTable], bool]:
        """Picks the tables of a shard, but for those whose server has an outage."""
        shard_of, in_outage = self._gateway.shard_of, self._in_outage
        return lambda table: shard_of(table.guild) == shard and table.guild not in in_outage
