"""Follows a server's members: their names, their bans, and those who go without a word."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord
from discord.ext import commands

from bot.alarms import Alarms
from bot.interactions.cog import BaseCog
from bot.interactions.members import Members
from bot.storage.errors import StorageError
from bot.tables.registry import TableRegistry
from bot.tables.table import AnyTable

_listener = commands.Cog.listener


@dataclass(eq=False)
class MembersCog(BaseCog):
    registry: TableRegistry
    alarms: Alarms
    members: Members

    async def cog_load(self) -> None:
        self.registry.watchers.append(self._ask_after_the_silent)

    @_listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.guild_id and interaction.type is not discord.InteractionType.autocomplete:
            with suppress(StorageError):  # Their next interaction tries again.
                await self.members.saw(interaction.guild_id, interaction.user)

    @_listener()
    async def on_member_ban(self, guild: discord.Guild, user: discord.abc.Snowflake) -> None:
        """Follows a ban, which is heard only where the bot may ban or read the audit log."""
        with suppress(StorageError):
            await self.members.lost(guild.id, user.id)

    def _ask_after_the_silent(self, table: AnyTable) -> None:
        away = [event.seat for event in table.recent if event.kind == "away"]
        quiet = (table.seats[seat].user for seat in table.people if seat in (*away, *table.silent))
        if table.is_open and (users := [user for user in quiet if user]):
            alarms, check = self.alarms, self.members.check
            alarms.set(("members", table.id), alarms.now(), partial(check, table.guild, users))
