"""Has `/review`, which sets a player their mistakes in a finished game as puzzles."""

from collections.abc import Mapping
from dataclasses import dataclass

import discord
from discord import app_commands

from bot.engine.refusal import Refusal
from bot.history.access import LARGEST_ID, open_finished, table_choices
from bot.history.reviewer import Reviewer
from bot.history.screens.review import ReviewPages
from bot.history.store import HistoryStore
from bot.interactions.cog import BaseCog, control, listed_under, served
from bot.interactions.request import Request
from bot.tables.table import AnyTable
from bot.tables.views import public
from bot.ui.controls import Control, read_move, read_picks
from bot.ui.language import N_
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import MENU_OPTIONS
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
        await request.pop_up((await self._pages(request, table)).summary())

    @review.autocomplete("table")
    async def suggest_table(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        return table_choices(await self._latest(interaction), self.presenters, typed)

    @control("review")
    async def on_review(self, request: Request, tapped: Control) -> None:
        """Turns to a mistake. A result's button names none, and leaves the result where it is."""
        pages = await self._pages(request, tapped.table)
        if not tapped.argument:
            return await request.pop_up(pages.summary())
        page = int(tapped.argument)
        is_there = 0 <= page < len(pages.review.mistakes)
        return await request.show(pages.puzzle(page) if is_there else pages.summary())

    @control("review_summary")
    async def on_summary(self, request: Request, tapped: Control) -> None:
        await request.show((await self._pages(request, tapped.table)).summary())

    @control("review_best")
    async def on_best(self, request: Request, tapped: Control) -> None:
        await request.show((await self._pages(request, tapped.table)).best())

    @control("review_answer")
    async def on_answer(self, request: Request, tapped: Control) -> None:
        pages = await self._pages(request, tapped.table)
        page = pages.review.page_of(int(tapped.argument))
        await request.show(pages.summary() if page is None else pages.answer(page))

    @control("review_try")
    async def on_try(self, request: Request, tapped: Control) -> None:
        """Takes a tap on a puzzle, whose controls wrap those of a panel."""
        number, action, argument = tapped.argument.split(":", 2)
        pages = await self._pages(request, tapped.table)
        if (page := pages.review.page_of(int(number))) is None:
            return await request.show(pages.summary())
        if action != "move":
            picks = read_picks(argument, request.values, 0) if action == "pick" else None
            return await request.show(pages.puzzle(page, picks))
        game, mistake = pages.presenter.game, pages.review.mistakes[page]
        if await self.reviewer.solves(game, request.user, mistake, move := read_move(argument)):
            return await request.show(pages.answer(page, move))
        return await request.show(pages.puzzle(page, missed=True))

    async def _latest(self, interaction: discord.Interaction) -> list[AnyTable]:
        history, guild = self.history, interaction.guild_id or 0
        tables = await history.played_by(interaction.user.id, guild, MENU_OPTIONS)
        return [table for table in tables if table.game.appraises]

    async def _pages(self, request: Request, table: int) -> ReviewPages:
        game = await open_finished(request, table)
        review = await self.reviewer.review(game, request.user)
        return ReviewPages(public(game.table), request.presenter(game.table), review)
