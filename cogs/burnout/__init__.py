"""Russian Burnout's cog."""

from typing import Literal

import discord
from discord import app_commands

from bot.interactions.cog import BaseCog, in_servers, served
from bot.interactions.opening import LEVELS, OPTIONS, Computers, Timer, open_table, preset_choices
from bot.interactions.request import Request
from bot.interactions.typed import make_move, suggestions
from bot.ui.presenter import Typed
from cogs.burnout.presenter import BurnoutPresenter

PRESENTER = BurnoutPresenter()


class BurnoutCog(BaseCog):
    presenter = PRESENTER

    @app_commands.command()
    @app_commands.describe(
        limit="A total over this burns",
        stake="Play chips that each player puts in the pot; 0 plays for nothing",
        reentries="Most re-entries a player",
        arranging="assisted: the bot finds your melds. strict: you lay them yourself",
        distinct_suits="A set's suits must all differ",
        auto_draw="The draw happens at once",
        **OPTIONS,
    )
    @app_commands.choices(preset=preset_choices(PRESENTER), level=LEVELS)
    @in_servers
    @served
    async def burnout(
        self,
        request: Request,
        preset: str | None = None,
        limit: app_commands.Range[int, 21, 501] | None = None,
        stake: app_commands.Range[int, 0, 1_000_000] | None = None,
        reentries: app_commands.Range[int, 0, 20] | None = None,
        arranging: Literal["assisted", "strict"] | None = None,
        distinct_suits: bool | None = None,
        auto_draw: bool | None = None,
        timer: Timer | None = None,
        computers: Computers = 0,
        level: str = "normal",
        hints: bool = False,
    ) -> None:
        """Open a table of Russian Burnout, a rummy played for a pot."""
        given = {
            "limit": limit,
            "stake": stake,
            "reentries": reentries,
            "arranging": arranging,
            "distinct_suits": distinct_suits,
            "auto_draw": auto_draw,
        }
        await open_table(request, PRESENTER, given, preset, timer, computers, level, hints)

    @app_commands.command()
    @app_commands.describe(card="The card to throw away, such as 7c")
    @served
    async def discard(self, request: Request, card: str) -> None:
        """Burnout: end your turn by discarding."""
        await make_move(request, Typed("discard", card))

    @discard.autocomplete("card")
    async def suggest_discard(
        self, interaction: discord.Interaction, card: str
    ) -> list[app_commands.Choice[str]]:
        return suggestions(self.services, interaction, "cards", Typed("discard", card))

    @app_commands.command()
    @app_commands.describe(layout="Groups split by |, as in 7c 8c 9c | kh kd jk. Or best, or done")
    @served
    async def arrange(self, request: Request, layout: str) -> None:
        """Burnout: lay out your melds."""
        await make_move(request, Typed("arrange", layout))

    @arrange.autocomplete("layout")
    async def suggest_layout(
        self, interaction: discord.Interaction, layout: str
    ) -> list[app_commands.Choice[str]]:
        return suggestions(self.services, interaction, "layout", Typed("arrange", layout))

    @app_commands.command()
    @served
    async def reenter(self, request: Request) -> None:
        """Burnout: pay the fee and come back after burning out."""
        await make_move(request, Typed("reenter"))
