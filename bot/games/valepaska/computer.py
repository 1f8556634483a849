"""Computer players for Valepaska."""

from enum import StrEnum
from random import Random

from bot.engine.game import Choice, Level, Move
from bot.games.valepaska.state import BELIEVE, DOUBT, Phase, View


class Reason(StrEnum):
    WHIM = "whim"


def choose(view: View, level: Level, random: Random) -> Choice:
    if view.board.phase is Phase.WINDOW and view.may_doubt and not view.answered:
        return Choice(DOUBT if random.random() < 0.2 else BELIEVE, Reason.WHIM)
    move = Move("play", (random.choice(view.hand),), random.choice(view.board.claims))
    return Choice(move, Reason.WHIM)
