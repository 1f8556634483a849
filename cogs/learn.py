"""Has `/learn`, a coached first game, and the step from it to a real one."""

from collections.abc import Mapping
from dataclasses import dataclass

from discord import app_commands

from bot.engine.game import Level
from bot.interactions.cog import BaseCog, control, listed_under, served
from bot.interactions.private import open_private, private_opening, usual_computers
from bot.interactions.request import Request
from bot.solo.lessons import draw_lessons, open_lesson
from bot.ui.controls import Control
from bot.ui.language import N_
from bot.ui.presenter import AnyPresenter
from bot.ui.screens.guide import Topic
from cogs.games import game_choices, presenter_named


@dataclass(eq=False)
class LearnCog(BaseCog):
    presenters: Mapping[str, AnyPresenter]

    async def cog_load(self) -> None:
        app_commands.choices(game=game_choices())(self.learn)

    @app_commands.command(
        description=N_("Learn a game by playing it: two minutes, private, no timer."),
        extras=listed_under(Topic.ALONE),
    )
    @app_commands.describe(game=N_("Which game"))
    @served
    async def learn(self, request: Request, game: str) -> None:
        await open_lesson(request, presenter_named(self.presenters, game))

    @control("learn")
    async def on_learn(self, request: Request, tapped: Control) -> None:
        if tapped.argument:
            await open_lesson(request, presenter_named(self.presenters, tapped.argument))
        else:
            await request.show(draw_lessons(list(self.presenters.values())))

    @control("practise")
    async def on_practise(self, request: Request, tapped: Control) -> None:
        presenter = presenter_named(self.presenters, tapped.argument)
        game, course = presenter.game, presenter.course
        computers = [Level.EASY] * usual_computers(game)
        taught = course.rules.model_dump(exclude_unset=True) if course else {}
        as_taught = game.short_rules("standard").model_copy(update=taught)
        await open_private(request, private_opening(request, game, as_taught, computers))
