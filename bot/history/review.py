"""Sets a player's decisions in a finished game beside what hard would have done."""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from bot.engine.game import TAKE_OVER, Appraisal, Move
from bot.tables.replay import FinishedGame

MOST_SHOWN = 3
MOST_MOVES = 1000
MOST_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Decision:
    number: int
    """Its place among the game's moves."""
    view: Any
    """All that it is judged by."""
    move: Move


@dataclass(frozen=True, slots=True)
class Review:
    mistakes: tuple[tuple[Decision, Appraisal], ...]
    """The costliest few, worst first."""
    judged: int
    """How many real choices were looked at."""
    whole: bool
    """Otherwise the game was too long, and only its end was looked at."""


def review(game: FinishedGame, seat: int, seconds: float = MOST_SECONDS) -> Review:
    """Reviews a seat from its last move back. The result varies only if time runs out."""
    deadline, judged = time.monotonic() + seconds, []
    waiting = deque(decisions(game, seat), MOST_MOVES + 1)
    for _ in range(MOST_MOVES):
        if not waiting or time.monotonic() >= deadline:
            break
        one = waiting.pop()
        if appraisal := game.table.game.appraise(one.view, one.move, Random(one.number)):
            judged.append((one, appraisal))
    mistakes = sorted((one for one in judged if one[1].is_mistake), key=lambda one: -one[1].loss)
    return Review(tuple(mistakes[:MOST_SHOWN]), len(judged), whole=not waiting)


def decisions(game: FinishedGame, seat: int) -> Iterator[Decision]:
    """Lists what the seat's last owner chose, without timers, stand-ins or earlier owners."""
    numbered = list(enumerate(game.moves))
    arrived = max((number for number, made in numbered if made == (seat, TAKE_OVER)), default=0)
    for (number, (mover, move)), before in zip(numbered, game.frames(), strict=False):
        if mover == seat and number >= arrived and number in game.chosen:
            yield Decision(number, game.table.game.view(before.state, seat), move)
