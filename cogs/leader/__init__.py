"""Follow the Leader's cog."""

from discord import app_commands

from bot.interactions.cog import BaseCog, in_servers, served
from bot.interactions.opening import LEVELS, OPTIONS, Computers, Timer, open_table, preset_choices
from bot.interactions.request import Request
from cogs.leader.presenter import LeaderPresenter

PRESENTER = LeaderPresenter()


class LeaderCog(BaseCog):
    presenter = PRESENTER

    @app_commands.command()
    @app_commands.describe(
        decks="How many packs",
        jokers="Two jokers a pack; they go on anything",
        one_lower="The rank below fits too",
        play_drawn="A drawn card that fits is played at once",
        auto_draw="A forced draw happens at once",
        first_out="The game ends when the first player is out",
        **OPTIONS,
    )
    @app_commands.choices(preset=preset_choices(PRESENTER), level=LEVELS)
    @in_servers
    @served
    async def leader(
        self,
        request: Request,
        preset: str | None = None,
        decks: app_commands.Range[int, 1, 2] | None = None,
        jokers: bool | None = None,
        one_lower: bool | None = None,
        play_drawn: bool | None = None,
        auto_draw: bool | None = None,
        first_out: bool | None = None,
        timer: Timer | None = None,
        computers: Computers = 0,
        level: str = "normal",
        hints: bool = False,
    ) -> None:
        """Open a table of Follow the Leader: match the top card or go one up."""
        given = {
            "decks": decks,
            "jokers": jokers,
            "one_lower": one_lower,
            "play_drawn": play_drawn,
            "auto_draw": auto_draw,
            "first_out": first_out,
        }
        await open_table(request, PRESENTER, given, preset, timer, computers, level, hints)
