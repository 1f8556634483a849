"""Shows a player their costliest decisions in a finished game."""

from collections.abc import Mapping
from dataclasses import dataclass

import discord
from discord import app_commands

from bot.engine.refusal import Refusal
from bot.history.access import LARGEST_ID, open_finished, table_choices
from bot.history.reviewer import Reviewer
from bot.history.screens.review import draw_review
from bot.history.store import HistoryStore
from bot.interactions.cog import BaseCog, control, listed_under, served
from bot.interactions.request import Request
from bot.tables.table import AnyTable
from bot.tables.views import public
from bot.ui.controls import Control
from bot.ui.language import N_
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import MENU_OPTIONS, Screen
from bot.ui.screens.guide import Topic


@dataclass(eq=False)
class ReviewCog(BaseCog):
    presenters: Mapping[str, AnyPresenter]
    history: HistoryStore
    reviewer: Reviewer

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
            table = min(latest, key=lambda one: one.terms.is_sealed(request.now)).id
        await request.pop_up(await self._page(request, table, 0))

    @review.autocomplete("table")
    async def suggest_table(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        return table_choices(await self._latest(interaction), self.presenters, typed)

    @control("review")
    async def on_review(self, request: Request, tapped: Control) -> None:
        """Turns a page. A result's button names none, and leaves the result where it is."""
        show = request.show if tapped.argument else request.pop_up
        await show(await self._page(request, tapped.table, int(tapped.argument or 0)))

    async def _latest(self, interaction: discord.Interaction) -> list[AnyTable]:
        history, guild = self.history, interaction.guild_id or 0
        tables = await history.played_by(interaction.user.id, guild, MENU_OPTIONS)
        return [table for table in tables if table.game.appraises]

    async def _page(self, request: Request, table: int, page: int) -> Screen:
        game = await open_finished(request, table)
        review = await self.reviewer.review(game, request.user)
        return draw_review(public(game.table), request.presenter(game.table), review, page)
