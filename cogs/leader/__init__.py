"""Follow the Leader's cog."""

from bot.interactions.game_cog import GameCog, opening_command
from bot.ui.language import N_
from cogs.leader.presenter import LeaderPresenter


class LeaderCog(GameCog):
    presenter = LeaderPresenter()
    leader = opening_command(
        presenter, N_("Open a table of Follow the Leader: match the top card or go one up.")
    )
