"""Tells how a daily deal went as a row of squares, which gives no card away."""

from math import inf

from bot.solo.daily_store import Attempt
from bot.storage.tables import TableStore
from bot.tables.private import OWNER
from bot.tables.replay import FinishedGame, finished_game

SQUARES = 10
AHEAD, BETWEEN, BEHIND = "🟩🟨🟥"


async def pattern_of(store: TableStore, attempt: Attempt) -> str:
    """Returns the squares of an attempt that was played out, also while its replay is shut."""
    return pattern(await finished_game(store, attempt.table, attempt.guild, attempt.user, inf))


def pattern(game: FinishedGame) -> str:
    """Says where the player stood after each tenth of a game. The last square is their place."""
    table, states = game.table, [frame.state for frame in game.frames()]
    stages = (states[len(states) * tenth // SQUARES] for tenth in range(1, SQUARES))
    seats = range(len(table.seats))
    standings = [[table.game.burden(state, seat) for seat in seats] for state in stages]
    return "".join(map(_square, (*standings, list(table.places))))


def _square(burdens: list[int]) -> str:
    own = burdens.pop(OWNER)
    return AHEAD if own < min(burdens) else BEHIND if own > max(burdens) else BETWEEN
