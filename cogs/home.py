"""Has the front door: `/help`, the controls of the home screen, and a server's welcome."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.interactions.cog import BaseCog, control, served
from bot.interactions.home import show_home
from bot.interactions.opening import open_table
from bot.interactions.request import Request
from bot.ui.controls import Control
from bot.ui.language import N_
from bot.ui.presenter import AnyPresenter
from bot.ui.screens.guide import Topic, draw_commands
from cogs.games import presenter_named


@dataclass(eq=False)
class HomeCog(BaseCog):
    client: commands.AutoShardedBot
    presenters: Mapping[str, AnyPresenter]
    greet: Callable[[discord.Guild], Awaitable[None]]

    @app_commands.command(description=N_("Start here: games, lessons, nights and your page."))
    @served
    async def help(self, request: Request) -> None:
        await show_home(request)

    @control("home")
    async def on_home(self, request: Request, tapped: Control) -> None:
        await show_home(request)

    @control("open")
    async def on_open(self, request: Request, tapped: Control) -> None:
        await open_table(request, presenter_named(self.presenters, tapped.argument), {})

    @control("commands")
    async def on_commands(self, request: Request, tapped: Control) -> None:
        names: dict[Topic, list[str]] = {topic: [] for topic in Topic}
        for cog in self.client.cogs.values():
            for command in cog.get_app_commands():
                if topic := command.extras.get("topic"):
                    inner = getattr(command, "commands", [command])
                    names[topic] += (one.qualified_name for one in inner)
        await request.show(draw_commands(list(self.presenters.values()), names))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.greet(guild)
