"""A player's costliest decisions in a finished game."""

import discord
from discord import app_commands

from bot.engine.refusal import Refusal
from bot.interactions.cog import BaseCog, control, listed_under, served
from bot.interactions.finished import LARGEST_ID, open_finished, table_choices
from bot.interactions.request import Request
from bot.tables.replay import played_by
from bot.tables.table import AnyTable
from bot.tables.views import public
from bot.ui.controls import Control
from bot.ui.language import N_
from bot.ui.screen import MENU_OPTIONS, Screen
from bot.ui.screens.guide import Topic
from bot.ui.screens.review import draw_review


class ReviewCog(BaseCog):
    @app_commands.command(
        description=N_("See your costliest mistakes in a finished game."),
        extras=listed_under(Topic.RECORD),
    )
    @app_commands.describe(table=N_("The table's number; by default your latest"))
    @served
    async def review(
        self, request: Request, table: app_commands.Range[int, 1, LARGEST_ID] | None = None
    ) -> None:
        if table is None:
            if not (latest := await self._latest(request.interaction)):
                raise Refusal("nothing_to_review")
            table = latest[0].id
        await request.pop_up(await _page(request, table, 0))

    @review.autocomplete("table")
    async def suggest_table(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        return table_choices(await self._latest(interaction), self.services.presenters, typed)

    @control("review")
    async def on_review(self, request: Request, tapped: Control) -> None:
        """A result's button names no page, and leaves the result where it is."""
        show = request.show if tapped.argument else request.pop_up
        await show(await _page(request, tapped.table, int(tapped.argument or 0)))

    async def _latest(self, interaction: discord.Interaction) -> list[AnyTable]:
        store, guild = self.services.registry.store, interaction.guild_id or 0
        tables = await played_by(store, interaction.user.id, guild, MENU_OPTIONS)
        return [table for table in tables if table.game.appraises]


async def _page(request: Request, table: int, page: int) -> Screen:
    game = await open_finished(request, table)
    review = await request.services.reviewer.review(game, request.user)
    return draw_review(public(game.table), request.presenter(game.table), review, page)
