"""A discord.py bot that only acknowledges: the least time in which any bot can answer."""

import asyncio
import os
import signal

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

PING = {"name": "ping", "description": "Be acknowledged."}


class BareBot(discord.AutoShardedClient):
    def __init__(self) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True)
        super().__init__(intents=intents, max_messages=None)

    async def setup_hook(self) -> None:
        # Left alone, discord.py turns to Discord's real gateway when it identifies again.
        _, gateway, _ = await self.http.get_bot_gateway()
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
        assert self.application_id
        if not await self.http.get_global_commands(self.application_id):
            await self.http.bulk_upsert_global_commands(self.application_id, [PING])

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Skip the five seconds between logins, which the loopback does not ask for."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        else:
            await interaction.response.defer(ephemeral=True)


async def main() -> None:
    Route.BASE = os.environ["CARDNIGHT_API_URL"]
    discord.utils.setup_logging()
    stop = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with BareBot() as bot, asyncio.TaskGroup() as tasks:
        await bot.login(os.environ["DISCORD_TOKEN"])
        tasks.create_task(bot.connect())
        await stop.wait()
        await bot.close()


if __name__ == "__main__":
    asyncio.run(main())
