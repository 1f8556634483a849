"""The games' cogs. A new game adds itself here and in `bot.games`."""

from discord import app_commands

from cogs.burnout import BurnoutCog
from cogs.leader import LeaderCog
from cogs.valepaska import ValepaskaCog

GAME_COGS = (LeaderCog, ValepaskaCog, BurnoutCog)

GAME_CHOICES = [
    app_commands.Choice(name=cog.presenter.title, value=cog.presenter.game.key) for cog in GAME_COGS
]
