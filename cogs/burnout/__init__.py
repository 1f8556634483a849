"""Russian Burnout's cog."""

import discord
from discord import app_commands

from bot.interactions.cog import listed_under, served
from bot.interactions.game_cog import GameCog, opening_command
from bot.interactions.request import Request
from bot.interactions.typed import make_move, suggestions
from bot.ui.language import N_
from bot.ui.presenter import Typed
from bot.ui.screens.guide import Topic
from cogs.burnout.presenter import BurnoutPresenter


class BurnoutCog(GameCog):
    presenter = BurnoutPresenter()
    burnout = opening_command(
        presenter, N_("Open a table of Russian Burnout, a rummy played for a pot.")
    )

    @app_commands.command(
        description=N_("Burnout: end your turn by discarding."), extras=listed_under(Topic.MOVES)
    )
    @app_commands.describe(card=N_("The card to throw away, such as 7c"))
    @served
    async def discard(self, request: Request, card: str) -> None:
        await make_move(request, Typed("discard", card))

    @discard.autocomplete("card")
    async def suggest_discard(
        self, interaction: discord.Interaction, card: str
    ) -> list[app_commands.Choice[str]]:
        return suggestions(interaction, "cards", Typed("discard", card))

    @app_commands.command(
        description=N_("Burnout: lay out your melds."), extras=listed_under(Topic.MOVES)
    )
    @app_commands.describe(
        layout=N_("Groups split by |, as in 7c 8c 9c | kh kd jk. Or best, or done")
    )
    @served
    async def arrange(self, request: Request, layout: str) -> None:
        await make_move(request, Typed("arrange", layout))

    @arrange.autocomplete("layout")
    async def suggest_layout(
        self, interaction: discord.Interaction, layout: str
    ) -> list[app_commands.Choice[str]]:
        return suggestions(interaction, "layout", Typed("arrange", layout))

    @app_commands.command(
        description=N_("Burnout: pay the fee and come back after burning out."),
        extras=listed_under(Topic.MOVES),
    )
    @served
    async def reenter(self, request: Request) -> None:
        await make_move(request, Typed("reenter"))
