"""The games: rules and computer players, with no I/O."""

from bot.engine.game import AnyGame
from bot.games.burnout.rules import Burnout
from bot.games.leader.rules import Leader
from bot.games.valepaska.rules import Valepaska

GAMES: dict[str, AnyGame] = {game.key: game for game in (Leader(), Valepaska(), Burnout())}
