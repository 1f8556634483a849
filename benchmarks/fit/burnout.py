"""Fits the hard Burnout player's weights to the slow one: `python -m benchmarks.fit.burnout`.

The slow player plays itself, and values its best few discards in every position. The weights are
those whose choices give the least of that value away.
"""

from random import Random
from typing import Any

import numpy as np
import typer

from benchmarks.reference import burnout as slow
from bot.cli.match import play_match
from bot.engine.game import Move
from bot.games import GAMES
from bot.games.burnout.computer import terms
from bot.games.burnout.prospects import prospects
from bot.games.burnout.reading import Stakes, live_cards
from bot.games.burnout.state import Rules, View

_DISCARDS = 4
_SOFTNESS = 0.0008
"""Discards whose scores are this close count as chosen about equally often."""


def fitted(inputs: Any, values: Any) -> Any:
    """Begins from least squares, and then descends the expected regret."""
    inputs, values = (one - one.mean(axis=1, keepdims=True) for one in (inputs, values))
    weights = np.linalg.lstsq(np.vstack(inputs), values.ravel())[0]
    sizes = inputs.std(axis=(0, 1))
    for step in np.geomspace(1e-4, 1e-6, 600):
        scores = inputs @ weights / _SOFTNESS
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        gains = values - (chances * values).sum(axis=1, keepdims=True)
        weights += step * np.sign(np.einsum("nk,nkf->f", chances * gains, inputs)) / sizes
    return weights / np.abs(weights).max()


def main(matches: int = 60, seed: int = 1) -> None:
    luck, inputs, values = np.random.default_rng(seed), [], []

    def player(view: View, random: Random) -> Move:
        if not slow.is_a_choice(view) or len(cards := slow.candidates(view)) < _DISCARDS:
            return slow.play(view, random)
        endings = slow.endings_of(view, luck)
        best = np.argsort(-slow.worths(view, cards, 80, endings, luck))[:_DISCARDS]
        cards, stakes = [cards[at] for at in best], Stakes(view)
        options = {
            one.discard: one for one in prospects(view.hand, view.board.melding, live_cards(view))
        }
        inputs.append([terms(options[card], stakes) for card in cards])
        values.append(slow.worths(view, cards, 400, endings, luck))
        return Move("discard", (cards[values[-1].argmax()],))

    for number in range(matches):
        list(play_match(GAMES["burnout"], Rules(), [player] * 3, 1, 1000 * seed + number))
    print(f"From {len(values):,} positions:", fitted(np.array(inputs), np.array(values)).round(3))


if __name__ == "__main__":
    typer.run(main)
