"""The client with which the loopback's own tests call it, in their own process."""

import discord
from discord import app_commands
from discord.ext import commands


class Puppet(commands.AutoShardedBot):
    """A bot that answers nothing by itself: each test answers for it."""

    def __init__(self):
        intents = discord.Intents(guilds=True, guild_messages=True, moderation=True)
        super().__init__((), intents=intents, max_messages=None, guild_ready_timeout=0.02)

    async def setup_hook(self):
        group = app_commands.Group(name="table", description="Tables.")

        @group.command(description="Seat someone.")
        async def seat(interaction, who: discord.User, note: str = ""):
            self.dispatch("seated", who, note)

        @seat.autocomplete("note")
        async def complete(interaction, typed: str):
            return [app_commands.Choice(name=typed + "!", value=typed)]

        @self.tree.command(description="Do nothing.")
        async def ping(interaction):
            pass

        @self.tree.command(description="Do nothing, in a server.")
        @app_commands.allowed_contexts(guilds=True)
        async def manage(interaction):
            pass

        self.tree.add_command(group)
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        pass

    async def next(self, event):
        return await self.wait_for(event, timeout=20)

    def sees(self, channel):
        return self.get_partial_messageable(channel.id)
