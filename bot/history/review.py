"""Sets a player's decisions in a finished game beside what hard would have done."""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf
from random import Random
from typing import Any, TypeAlias

from bot.engine.game import TAKE_OVER, AnyGame, Appraisal, Move
from bot.tables.replay import FinishedGame

MOST_MOVES = 1000
FEWEST_CHOICES = 5
"""A share of fewer says nothing."""


@dataclass(frozen=True, slots=True)
class Decision:
    number: int
    """Its place among the game's moves."""
    view: Any
    """All that it is judged by."""
    move: Move


Judged: TypeAlias = tuple[Decision, Appraisal]


@dataclass(frozen=True, slots=True)
class Review:
    mistakes: tuple[Judged, ...]
    """Worst first."""
    best: Judged | None
    """The sound move on which most hung."""
    sound: int
    """How many moves were. A close call is neither sound nor a mistake."""
    whole: bool
    """Otherwise the game was too long, and only its end was looked at."""

    @property
    def choices(self) -> int:
        return self.sound + len(self.mistakes)

    @property
    def has_share(self) -> bool:
        return self.choices >= FEWEST_CHOICES

    def page_of(self, number: int) -> int | None:
        """Finds a move among the mistakes. A review that is made again may no longer have it."""
        return next((at for at, one in enumerate(self.mistakes) if one[0].number == number), None)


def review(game: FinishedGame, seat: int, seconds: float = inf) -> Review:
    """Reviews a seat from its last move back. The result varies only if time runs out."""
    deadline, judged = time.monotonic() + seconds, []
    waiting = deque(decisions(game, seat), MOST_MOVES + 1)
    for _ in range(MOST_MOVES):
        if not waiting or time.monotonic() >= deadline:
            break
        if appraisal := appraise(game.table.game, one := waiting.pop()):
            judged.append((one, appraisal))
    judged.sort(key=lambda one: -one[1].loss)
    mistakes = tuple(one for one in judged if one[1].is_mistake)
    own = (one for one in reversed(judged) if one[1].better.move == one[0].move)
    best = next((one for one in own if one[1].loss < 0), None)
    sound = sum(appraisal.is_sound for _, appraisal in judged)
    return Review(mistakes, best, sound, whole=not waiting)


def appraise(game: AnyGame, decision: Decision) -> Appraisal | None:
    return game.appraise(decision.view, decision.move, Random(decision.number))


def solves(game: AnyGame, mistake: Judged, move: Move) -> bool:
    """Says whether a move is no mistake, and loses under half of what a mistake lost."""
    decision, made = mistake
    tried = appraise(game, replace(decision, move=move))
    return tried is None or (not tried.is_mistake and tried.loss < made.loss / 2)


def decisions(game: FinishedGame, seat: int) -> Iterator[Decision]:
    """Lists what the seat's last owner chose, without timers, stand-ins or earlier owners."""
    numbered = list(enumerate(game.moves))
    arrived = max((number for number, made in numbered if made == (seat, TAKE_OVER)), default=0)
    for (number, (mover, move)), before in zip(numbered, game.frames(), strict=False):
        if mover == seat and number >= arrived and number in game.chosen:
            yield Decision(number, game.table.game.view(before.state, seat), move)
