"""Follows what happens on Discord around nights: lost channels and threads, and signs of life."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import discord
from discord.ext import commands

from bot.alarms import Alarms
from bot.delivery.keeper import Keeper
from bot.engine.refusal import Refusal
from bot.interactions.cog import BaseCog
from bot.interactions.finding import parent_channel_of
from bot.nights import commands as do
from bot.nights.night import Attendance, Night
from bot.nights.wiring import Nights
from bot.storage.errors import StorageError
from bot.ui.controls import Control

_RETRY_SECONDS = 5
_GOING = ("night leave", "night_leave", "night_break", "leave")
"""The command and controls that are no sign of wanting another game."""
_listener = commands.Cog.listener


@dataclass(eq=False)
class NightUpkeepCog(BaseCog):
    client: commands.AutoShardedBot
    keeper: Keeper
    alarms: Alarms
    nights: Nights

    @_listener()
    async def on_shard_ready(self, shard: int) -> None:
        count = self.client.shard_count or 1
        await self._catch_up(lambda night: (night.guild >> 22) % count == shard)

    @_listener("on_guild_remove")
    @_listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.client.is_ready():
            await self._catch_up(lambda night: night.guild == guild.id)

    @_listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        for night in self.nights.registry.in_guild(channel.guild.id):
            if night.channel == channel.id:
                await self._abandon(night.id)

    @_listener()
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        """Lists a night as an event only while its channel is public."""
        for night in self.nights.registry.in_guild(channel.guild.id):
            self.nights.publicity.keep_event(night)

    @_listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._lose_thread(event.parent_id, event.thread_id)

    @_listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._lose_thread(event.parent_id, event.thread_id)

    @_listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Lets any tap end a break that came of missed turns."""
        nights, user = self.nights.registry, interaction.user.id
        near = (
            [nights.running_in(parent_channel_of(interaction))] if interaction.guild_id else nights
        )
        for night in filter(None, near):
            player = night.player(user)
            if player and player.attendance is Attendance.AWAY and not _is_going(interaction):
                with suppress(Refusal, StorageError):
                    await nights.submit(night.id, do.Attend(user))

    async def _catch_up(self, affected: Callable[[Night], bool]) -> None:
        """Looks afresh at nights to which anything may have happened while out of sight."""
        for night in filter(affected, self.nights.registry):
            self.keeper.recheck(self.nights.messages_of(night))
            self.nights.organiser.wake(night)
            self.nights.publicity.keep_event(night)
        for night in filter(affected, self.nights.registry):
            if self.client.get_guild(night.guild) is None:
                await self._abandon(night.id)

    async def _abandon(self, night_id: int) -> None:
        if not await self.nights.registry.close_unreachable(night_id):
            alarms = self.alarms
            again = partial(self._abandon, night_id)
            alarms.set(("abandon", night_id), alarms.now() + _RETRY_SECONDS, again)

    async def _lose_thread(self, parent: int, thread: int) -> None:
        """Stops using a thread. Should this fail, the next table dealt there finds it out."""
        if night := self.nights.registry.running_in(parent):
            with suppress(Refusal, StorageError):
                await self.nights.registry.submit(night.id, do.LoseThread(thread))


def _is_going(interaction: discord.Interaction) -> bool:
    data = cast(dict[str, Any], interaction.data or {})
    tapped = Control.parse(data.get("custom_id", ""))
    command = interaction.command.qualified_name if interaction.command else ""
    return (tapped.action if tapped else command) in _GOING
