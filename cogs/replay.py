"""Stepping through a finished game with every hand open, and exporting it."""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands

from bot.engine.refusal import Refusal
from bot.interactions.cog import BaseCog, control, in_servers, listed_under, served
from bot.interactions.request import Request
from bot.tables.export import export
from bot.tables.replay import FinishedGame, finished_game, latest_tables
from bot.tables.table import AnyTable
from bot.tables.views import public
from bot.ui.controls import Control
from bot.ui.language import N_, _
from bot.ui.screen import MENU_OPTIONS
from bot.ui.screens.guide import Topic
from bot.ui.screens.replay import draw_replay
from bot.ui.stage import Stage
from bot.ui.text import dotted

_LARGEST_ID = 2**53 - 1


class ReplayCog(BaseCog):
    @app_commands.command(
        description=N_("Step through a finished game, with every hand open."),
        extras=listed_under(Topic.RECORD),
    )
    @app_commands.describe(table=N_("The table's number; by default the latest"))
    @in_servers
    @served
    async def replay(
        self, request: Request, table: app_commands.Range[int, 1, _LARGEST_ID] | None = None
    ) -> None:
        if table is None:
            table = await self._latest(request)
        await self._step(request, table, 0)

    @replay.autocomplete("table")
    async def suggest_table(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        tables = await latest_tables(
            self.services.registry.store, interaction.guild_id or 0, MENU_OPTIONS
        )
        labelled = (
            (table.id, self._label(table))
            for table in tables
            if _may_see(interaction, table, _cached(interaction, table))
        )
        return [
            app_commands.Choice(name=label[:100], value=number)
            for number, label in labelled
            if str(typed).casefold() in label.casefold()
        ]

    @control("replay")
    async def on_replay(self, request: Request, tapped: Control) -> None:
        await self._step(request, tapped.table, int(tapped.argument.split(".")[0] or 0))

    @control("export")
    async def on_export(self, request: Request, tapped: Control) -> None:
        game = await self._game(request, tapped.table)
        name = f"{game.table.game_key}-{game.table.id}.json"
        words = _("Anyone can check this game with `cardnight verify {file}`.", file=name)
        await request.reply.private(words, (name, export(game).encode()))

    async def _step(self, request: Request, table: int, step: int) -> None:
        game = await self._game(request, table)
        # Every step plays the game again, which for a long one would hold up other tables.
        drawn = await asyncio.to_thread(draw_replay, game, request.presenter(game.table), step)
        await request.show(drawn)

    async def _game(self, request: Request, table: int) -> FinishedGame:
        store, now = self.services.registry.store, self.services.alarms.now()
        game = await finished_game(store, table, request.guild, request.user, now)
        if not await _may_replay(request.interaction, game.table):
            raise Refusal("no_such_game")
        return game

    async def _latest(self, request: Request) -> int:
        interaction = request.interaction
        for table in await latest_tables(self.services.registry.store, request.guild, MENU_OPTIONS):
            if _may_see(interaction, table, _cached(interaction, table)):
                return table.id
        raise Refusal("no_such_game")

    def _label(self, table: AnyTable) -> str:
        title = _(self.services.presenters[table.game_key].title)
        return dotted(str(table.id), title, ", ".join(Stage.of(public(table)).labels))


async def _may_replay(interaction: discord.Interaction, table: AnyTable) -> bool:
    """As `_may_see`, but asking Discord about a thread that is archived or private."""
    channel = _cached(interaction, table)
    if _may_see(interaction, table, channel):
        return True
    with suppress(discord.HTTPException):
        channel = channel or await interaction.client.fetch_channel(table.channel)
        if isinstance(channel, discord.Thread) and channel.is_private():
            await channel.fetch_member(interaction.user.id)
            channel = channel.parent
        return _may_see(interaction, table, channel)
    return False


def _may_see(interaction: discord.Interaction, table: AnyTable, channel: object) -> bool:
    """A game is for those who played it, and those who can see its channel."""
    user = interaction.user
    if table.channel == interaction.channel_id or any(one.user == user.id for one in table.seats):
        return True
    if not isinstance(user, discord.Member):
        return False
    private = isinstance(channel, discord.Thread) and channel.is_private()
    if isinstance(channel, discord.Thread):
        channel = channel.parent
    if not isinstance(channel, discord.abc.GuildChannel):
        return user.guild_permissions.administrator
    held = channel.permissions_for(user)
    return held.view_channel and (held.manage_threads or not private)


def _cached(interaction: discord.Interaction, table: AnyTable) -> object:
    return interaction.client.get_channel(table.channel)
