"""Valepaska's cog."""

from discord import app_commands

from bot.interactions.cog import BaseCog, in_servers, served
from bot.interactions.opening import LEVELS, OPTIONS, Computers, Timer, open_table, preset_choices
from bot.interactions.request import Request
from bot.interactions.typed import make_move
from bot.ui.presenter import Typed
from cogs.valepaska.presenter import ValepaskaPresenter

PRESENTER = ValepaskaPresenter()


class ValepaskaCog(BaseCog):
    presenter = PRESENTER

    @app_commands.command()
    @app_commands.describe(
        refill="Draw back up to five from the stock; off makes a short game",
        burner_leads="Whoever burns the pile leads again",
        truthful_leads="After a wrong doubt, the truthful player leads",
        four_burns="Four cards in a row claimed as one rank burn the pile",
        courts_on_seven="J, Q and K may follow a 7",
        may_draw="You may draw instead of playing on a pile",
        first_out="The game ends when the first player is out",
        doubt_seconds="How long everyone gets to doubt a claim",
        **OPTIONS,
    )
    @app_commands.choices(preset=preset_choices(PRESENTER), level=LEVELS)
    @in_servers
    @served
    async def valepaska(
        self,
        request: Request,
        preset: str | None = None,
        refill: bool | None = None,
        burner_leads: bool | None = None,
        truthful_leads: bool | None = None,
        four_burns: bool | None = None,
        courts_on_seven: bool | None = None,
        may_draw: bool | None = None,
        first_out: bool | None = None,
        doubt_seconds: app_commands.Range[int, 2, 8640] | None = None,
        timer: Timer | None = None,
        computers: Computers = 0,
        level: str = "normal",
        hints: bool = False,
    ) -> None:
        """Open a table of Valepaska, the Finnish bluffing game."""
        given = {
            "refill": refill,
            "burner_leads": burner_leads,
            "truthful_leads": truthful_leads,
            "four_burns": four_burns,
            "courts_on_seven": courts_on_seven,
            "may_draw": may_draw,
            "first_out": first_out,
            "doubt_seconds": doubt_seconds,
        }
        await open_table(request, PRESENTER, given, preset, timer, computers, level, hints)

    @app_commands.command()
    @served
    async def doubt(self, request: Request) -> None:
        """Valepaska: call the latest claim a lie."""
        await make_move(request, Typed("doubt"))

    @app_commands.command()
    @served
    async def believe(self, request: Request) -> None:
        """Valepaska: let the latest claim pass, so that play goes on sooner."""
        await make_move(request, Typed("believe"))
