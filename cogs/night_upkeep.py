"""Follows what happens on Discord around nights: lost channels, buried messages, signs of life."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import discord
from discord.ext import commands

from bot.alarms import Alarms
from bot.delivery.api.events import ServerEvents
from bot.delivery.keeper import Keeper
from bot.engine.refusal import Refusal
from bot.interactions.cog import BaseCog
from bot.interactions.finding import parent_channel_of
from bot.interactions.languages import Languages
from bot.nights import commands as do
from bot.nights.night import Attendance, Night, Phase
from bot.nights.wiring import Nights
from bot.storage.errors import StorageError
from bot.ui.controls import Control
from bot.ui.language import _, speaking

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
    languages: Languages

    def __post_init__(self) -> None:
        self._advertised: set[int] = set()
        self._events = ServerEvents(self.client)
        self.nights.registry.watchers.append(self._keep_event)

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
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._lose_thread(event.parent_id, event.thread_id)

    @_listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._lose_thread(event.parent_id, event.thread_id)

    @_listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Any tap ends a break that came of missed turns."""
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
        """Anything may have happened while these nights were out of sight."""
        for night in filter(affected, self.nights.registry):
            self.keeper.recheck(self.nights.messages_of(night))
            self.nights.organiser.wake(night)
            self._keep_event(night)
        for night in filter(affected, self.nights.registry):
            if self.client.get_guild(night.guild) is None:
                await self._abandon(night.id)

    async def _abandon(self, night_id: int) -> None:
        if not await self.nights.registry.close_unreachable(night_id):
            alarms = self.alarms
            again = partial(self._abandon, night_id)
            alarms.set(("abandon", night_id), alarms.now() + _RETRY_SECONDS, again)

    async def _lose_thread(self, parent: int, thread: int) -> None:
        """Should this fail, the next table that is dealt there finds it out."""
        if night := self.nights.registry.running_in(parent):
            with suppress(Refusal, StorageError):
                await self.nights.registry.submit(night.id, do.LoseThread(thread))

    def _keep_event(self, night: Night) -> None:
        if night.phase is not Phase.PLANNED:
            self._advertised.discard(night.id)
            if night.phase is Phase.CANCELLED and night.event:
                self.alarms.spawn(self._events.cancel(night.guild, night.event))
        elif not (night.event or night.id in self._advertised):
            self._advertised.add(night.id)
            self.alarms.spawn(self._advertise(night))

    async def _advertise(self, night: Night) -> None:
        if night.starts_at <= self.alarms.now():
            return
        with speaking(self.languages.of_server(night.guild)):
            name = _("Game night")
            about = _("Card games for everybody, with a champion at the end. Come and go freely.")
        event = await self._events.create(
            night.guild, night.channel, name, about, night.starts_at, night.ends_at
        )
        if event:
            try:
                with suppress(StorageError):  # A restart finds the same event again.
                    await self.nights.registry.submit(night.id, do.NoteEvent(event))
            except Refusal:
                await self._events.cancel(night.guild, event)


def _is_going(interaction: discord.Interaction) -> bool:
    data = cast(dict[str, Any], interaction.data or {})
    tapped = Control.parse(data.get("custom_id", ""))
    command = interaction.command.qualified_name if interaction.command else ""
    return (tapped.action if tapped else command) in _GOING
