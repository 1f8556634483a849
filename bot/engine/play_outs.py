"""Checks by play-outs what a move gave away, before a review calls it a mistake."""

from collections.abc import Callable
from math import inf, sqrt
from statistics import fmean, stdev

from bot.engine.game import Appraisal, Choice

_STANDARD_ERRORS = 3
_HEATS = ((1 / 8, 0.5), (1 / 4, 0.9))
"""Quick looks that spare most moves the full check: shares of the trials and the least loss."""


def check(better: Choice, loss: Callable[[], float], trials: int, least: float) -> Appraisal | None:
    """Appraises a move that hard would not have made. None if it seems to have lost nothing.

    Each call of `loss` plays both moves out on a new guess. A mistake must lose at least `least`.
    """
    losses: list[float] = []
    for share, enough in _HEATS:
        losses += (loss() for _ in range(round(share * trials)))
        if (seen := fmean(losses)) < enough * least:
            return Appraisal(better, seen, inf) if seen > 0 else None
    # On fresh guesses, since those that got a move this far flatter its loss.
    losses = [loss() for _ in range(trials)]
    noise = max(least, _STANDARD_ERRORS * stdev(losses) / sqrt(trials))
    return Appraisal(better, seen, noise) if (seen := fmean(losses)) > 0 else None
