"""The games: rules and computer players, with no I/O."""

from bot.engine.game import AnyGame
from bot.games.burnout.rules import Burnout
from bot.games.leader.rules import Leader
from bot.games.valepaska.rules import Valepaska

GAMES: dict[str, AnyGame] = {game.key: game for game in (Leader(), Valepaska(), Burnout())}
"""The registry: each game as new tables play it. Its cog is found by its key, in `cogs`."""


def game_of(key: str, revision: int) -> AnyGame:
    """Returns the rules that a stored table or an export was played by. Raises `KeyError`."""
    newest = GAMES[key]
    if revision == newest.revision:
        return newest
    return {game.revision: game for game in newest.earlier}[revision]
