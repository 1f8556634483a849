"""Computer players for Follow the Leader."""

from enum import StrEnum
from random import Random

from bot.engine.game import Choice, Level, Move
from bot.games.leader.state import DRAW, View


class Reason(StrEnum):
    NOTHING_FITS = "nothing_fits"
    FITS = "fits"


def choose(view: View, level: Level, random: Random) -> Choice:
    if not view.playable:
        return Choice(DRAW, Reason.NOTHING_FITS)
    return Choice(Move("play", (random.choice(view.playable),)), Reason.FITS)
