"""Valepaska's cog."""

from discord import app_commands

from bot.interactions.cog import listed_under, served
from bot.interactions.game_cog import GameCog, opening_command
from bot.interactions.request import Request
from bot.interactions.typed import make_move
from bot.ui.language import N_
from bot.ui.presenter import Typed
from bot.ui.screens.guide import Topic
from cogs.valepaska.presenter import ValepaskaPresenter


class ValepaskaCog(GameCog):
    presenter = ValepaskaPresenter()
    valepaska = opening_command(
        presenter, N_("Open a table of Valepaska, the Finnish bluffing game.")
    )

    @app_commands.command(
        description=N_("Valepaska: call the latest claim a lie."), extras=listed_under(Topic.MOVES)
    )
    @served
    async def doubt(self, request: Request) -> None:
        await make_move(request, Typed("doubt"))

    @app_commands.command(
        description=N_("Valepaska: let the latest claim pass, so that play goes on sooner."),
        extras=listed_under(Topic.MOVES),
    )
    @served
    async def believe(self, request: Request) -> None:
        await make_move(request, Typed("believe"))
