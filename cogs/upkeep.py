"""Follows what happens on Discord: outages, lost channels, buried boards and departed servers."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.engine.refusal import Refusal
from bot.storage.errors import StorageError
from bot.tables.commands import Close
from bot.tables.table import AnyTable, Closing
from bot.ui import access
from bot.ui.cog import HouseCog
from bot.ui.courier import vacate
from bot.ui.pacer import Urgency
from bot.ui.show import Kind, Show
from bot.ui.wire import Trouble, Undelivered, delivering

log = logging.getLogger(__name__)

BURIED_AFTER = 8
UNBURY_EVERY = 20
_DAY = 86_400
_listener = commands.Cog.listener


class UpkeepCog(HouseCog):
    @_listener()
    async def on_shard_ready(self, shard: int) -> None:
        """A new session: anything may have happened since the last one."""
        on_shard = self._on_shard(shard)
        await self.house.timekeeper.resume(on_shard)
        for show in self.house.publisher:
            if on_shard(show.table):
                self.house.publisher.refresh(show)
                self.house.alarms.spawn(self._check(show.table, ask=True))

    @_listener()
    async def on_shard_resumed(self, shard: int) -> None:
        await self.house.timekeeper.resume(self._on_shard(shard))

    @_listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.house.timekeeper.suspend(self._on_shard(shard))

    @_listener()
    async def on_ready(self) -> None:
        client = self.house.client
        log.info(
            "Ready as %s. Servers: %d. Open tables: %d",
            client.user,
            len(client.guilds),
            len(self.house.hall),
        )
        await self._take_roll()

    @_listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._take_roll()

    @_listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._check_guild(guild.id)
        await self._take_roll()

    @_listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.house.client.is_ready():
            await self._check_guild(guild.id)

    @_listener()
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await self._check_guild(channel.guild.id)

    @_listener()
    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        await self._check_guild(role.guild.id)

    @_listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_in(channel.id)
        await self._check_guild(channel.guild.id, ask=True)  # Its threads went with it.

    @_listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_in(event.thread_id)

    @_listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._close_in(event.thread_id)

    @_listener()
    async def on_message(self, message: discord.Message) -> None:
        table = self.house.hall.in_channel(message.channel.id)
        if table is None or message.author == self.house.client.user:
            return
        show, alarms = self.house.publisher.show_of(table), self.house.alarms
        show.chatter += 1
        if show.chatter == BURIED_AFTER:
            at = max(alarms.now(), show.unburied_at + UNBURY_EVERY)
            alarms.set(("unbury", table.id), at, partial(self._unbury, show))

    @_listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, {event.message_id})

    @_listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_ids)

    def _deleted(self, channel: int, messages: set[int]) -> None:
        if table := self.house.hall.in_channel(channel):
            show = self.house.publisher.show_of(table)
            if show.board.handle and show.board.handle.message in messages:
                vacate(show.board)
                self.house.publisher.touch(show, show.board)

    async def _unbury(self, show: Show) -> None:
        if show.table.is_open and show.chatter >= BURIED_AFTER:
            show.unburied_at, show.board.repost = self.house.alarms.now(), True
            self.house.publisher.touch(show, show.surface(Kind.BOARD))

    async def _check_guild(self, guild: int, ask: bool = False) -> None:
        for table in self.house.hall.in_guild(guild):
            await self._check(table, ask)

    async def _check(self, table: AnyTable, ask: bool) -> None:
        if table.is_open and await self._is_lost(table, ask):
            await self._close_in(table.channel)

    async def _is_lost(self, table: AnyTable, ask: bool) -> bool:
        """`ask` has Discord asked about a channel that is not cached, as an old thread is not."""
        guild = self.house.client.get_guild(table.guild)
        if guild is None or guild.unavailable:
            return guild is None
        channel: object = guild.get_channel_or_thread(table.channel)
        if channel is None and ask:
            await self.house.pacer.admit(Urgency.OTHER)
            try:
                with delivering():
                    channel = await guild.fetch_channel(table.channel)
            except Undelivered as error:
                return error.trouble is Trouble.UNREACHABLE
        return access.is_shut_out(channel)

    async def _close_in(self, channel: int) -> None:
        if table := self.house.hall.in_channel(channel):
            with suppress(Refusal):
                await self.house.hall.submit(table.id, Close(Closing.UNREACHABLE))
                log.info("Table %d closed: its channel is out of reach", table.id)

    async def _take_roll(self) -> None:
        """Daily, and whenever the servers change: delete the data of those that are long gone."""
        house, now = self.house, self.house.alarms.now()
        house.alarms.set("roll", now + _DAY, self._take_roll)
        try:
            await house.guilds.take_roll({guild.id for guild in house.client.guilds}, now)
            for guild in await house.guilds.purge(now):
                log.info("Deleted the data of server %d", guild)
        except StorageError as error:
            log.error("%s", error)

    def _on_shard(self, shard: int) -> Callable[[AnyTable], bool]:
        shards = self.house.client.shard_count or 1
        return lambda table: (table.guild >> 22) % shards == shard
