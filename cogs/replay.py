"""Steps through a finished game with every hand open, and exports it."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

import discord
from discord import app_commands

from bot.engine.refusal import Refusal
from bot.history.access import LARGEST_ID, in_sight, open_finished, table_choices
from bot.history.screens.replay import draw_replay
from bot.history.store import HistoryStore
from bot.interactions.cog import BaseCog, control, in_servers, listed_under, served
from bot.interactions.request import Request
from bot.tables.export import export
from bot.tables.table import AnyTable
from bot.ui.controls import Control
from bot.ui.language import N_, _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import MENU_OPTIONS, Screen
from bot.ui.screens.guide import Topic


@dataclass(eq=False)
class ReplayCog(BaseCog):
    presenters: Mapping[str, AnyPresenter]
    history: HistoryStore

    @app_commands.command(
        description=N_("Step through a finished game, with every hand open."),
        extras=listed_under(Topic.RECORD),
    )
    @app_commands.describe(table=N_("The table's number; by default the latest"))
    @in_servers
    @served
    async def replay(
        self, request: Request, table: app_commands.Range[int, 1, LARGEST_ID] | None = None
    ) -> None:
        if table is None:
            if not (latest := await self._latest(request.interaction)):
                raise Refusal("no_such_game")
            table = min(latest, key=lambda one: one.terms.is_sealed(request.now)).id
        await request.pop_up(await self._step(request, table, 0))

    @replay.autocomplete("table")
    async def suggest_table(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        return table_choices(await self._latest(interaction), self.presenters, typed)

    @control("replay")
    async def on_replay(self, request: Request, tapped: Control) -> None:
        """Goes to a step. A result's button names none, and leaves the result where it is."""
        drawn = await self._step(request, tapped.table, int(tapped.argument.split(".")[0] or 0))
        await (request.show if tapped.argument else request.pop_up)(drawn)

    @control("export")
    async def on_export(self, request: Request, tapped: Control) -> None:
        game = await open_finished(request, tapped.table)
        name = f"{game.table.game_key}-{game.table.id}.json"
        words = _("Anyone can check this game with `cardnight verify {file}`.", file=name)
        await request.reply.private(words, (name, export(game).encode()))

    async def _step(self, request: Request, table: int, step: int) -> Screen:
        game = await open_finished(request, table)
        # Every step plays the game again, which for a long one would hold up other tables.
        return await asyncio.to_thread(draw_replay, game, request.presenter(game.table), step)

    async def _latest(self, interaction: discord.Interaction) -> list[AnyTable]:
        """Lists the latest finished games: those in channels, and the user's own private ones."""
        history, guild = self.history, interaction.guild_id or 0
        shared = in_sight(interaction, await history.latest_tables(guild, MENU_OPTIONS))
        own = await history.played_by(interaction.user.id, guild, MENU_OPTIONS)
        return [*shared, *(table for table in own if table.is_private)][:MENU_OPTIONS]
