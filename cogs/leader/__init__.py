"""Follow the Leader's cog."""

from bot.interactions.game_cog import GameCog, opening_command
from bot.ui.language import N_
from cogs.leader.presenter import LeaderPresenter

PRESENTER = LeaderPresenter()


class LeaderCog(GameCog):
    presenter = PRESENTER
    leader = opening_command(
        PRESENTER, N_("Open a table of Follow the Leader: match the top card or go one up.")
    )
