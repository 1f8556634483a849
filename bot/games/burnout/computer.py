"""Computer players for Russian Burnout."""

from enum import StrEnum
from random import Random

from bot.engine.game import Choice, Level, Move
from bot.games.burnout.layouts import layout_after
from bot.games.burnout.state import DECLINE, DONE, DRAW, Phase, View


class Reason(StrEnum):
    ONLY_MOVE = "only_move"
    LOWEST_PENALTY = "lowest_penalty"


def choose(view: View, level: Level, random: Random) -> Choice:
    if view.board.phase is Phase.DISCARD:
        card = min(view.hand, key=lambda card: layout_after(view, card).penalty)
        return Choice(Move("discard", (card,)), Reason.LOWEST_PENALTY)
    if view.board.phase is Phase.DRAW:
        return Choice(DRAW, Reason.ONLY_MOVE)
    return Choice(DECLINE if view.seat in view.board.offers else DONE, Reason.ONLY_MOVE)
