"""Fits the hard Valepaska player's weights by self-play: `python -m benchmarks.fit.valepaska`.

The method is proximal policy optimisation. One network scores the options, and beside them learns
the seat's outlook and whether a claim is a lie. The same seed gives the same weights on the same
kind of processor; another rounds differently, and so gives others of about the same strength.
"""

import json
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import typer

from benchmarks.compiled.self_play import Decisions, fill
from bot.games.valepaska.features import INPUTS, LIE, OUTPUTS, VALUE

WEIGHTS = Path("bot/games/valepaska/weights.json")
_UNITS = (INPUTS, 96, 64, OUTPUTS)
_ROWS, _BATCH, _PASSES = 65_536, 2048, 2
_FIRST_STEP = 1.5e-3
_CLIP = 0.2
_ENTROPY = 0.015
"""The reward for keeping options open. It falls with the step size, to a quarter of this."""
_VALUE_WEIGHT, _LIE_WEIGHT = 2, 0.3


def gradients(layers: list[Any], rows: Decisions, entropy: float) -> list[Any]:
    """Returns the gradient of the loss for each layer."""
    activity = [rows.inputs]
    for layer in layers:
        outputs = activity[-1] @ layer[:-1] + layer[-1]
        activity.append(np.maximum(outputs, 0))

    scores = np.where(rows.legal, outputs, np.float32(-60))
    scores -= scores.max(axis=1, keepdims=True)
    chances = np.exp(scores) * rows.legal
    total = chances.sum(axis=1, keepdims=True)
    chances /= total
    taken = np.arange(len(scores)), rows.chosen
    ratio = chances[taken] / rows.chance
    clipped = np.where(rows.advantage > 0, ratio > 1 + _CLIP, ratio < 1 - _CLIP)
    push = np.minimum(ratio, 3) * ~clipped * rows.advantage / rows.advantage.std()

    scores -= np.einsum("ij,ij->i", chances, scores)[:, None]
    error = chances * (push[:, None] + np.float32(entropy) * scores)
    error[taken] -= push
    error[:, VALUE] = _VALUE_WEIGHT * (outputs[:, VALUE] - rows.outcome)
    said = (1 + np.tanh(outputs[:, LIE] / 2)) / 2
    error[:, LIE] = _LIE_WEIGHT * (said - rows.lie) * (rows.lie >= 0)

    found = []
    for layer, inputs in zip(reversed(layers), reversed(activity[:-1]), strict=True):
        found.append(np.vstack([inputs.T @ error, error.sum(axis=0)]) / len(inputs))
        if layer is not layers[0]:
            error = (error @ layer[:-1].T) * (inputs > 0)
    return found[::-1]


def save(layers: list[Any], path: Path) -> None:
    """Writes a line for each unit: its weights, and its bias last."""
    units = (
        [json.dumps(unit) for unit in layer.T.astype(float).round(3).tolist()] for layer in layers
    )
    text = "\n],[\n".join(",\n".join(lines).replace(" ", "") for lines in units)
    path.write_text(f"[[\n{text}\n]]\n", encoding="utf-8")


def main(rounds: int = 700, seed: int = 1, to: Path = WEIGHTS) -> None:
    """Learn from 65,536 decisions a round."""
    random, rows = np.random.default_rng(seed), Decisions.with_room(_ROWS, INPUTS)
    layers = [
        random.normal(0, inputs**-0.5, (inputs + 1, units)).astype(np.float32)
        for inputs, units in pairwise(_UNITS)
    ]
    layers[-1] *= 0.05
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    steps = 0
    for number in range(rounds):
        won, left = fill(rows, tuple(layers), random), 1 - number / rounds
        for _ in range(_PASSES):
            for batch in random.permutation(_ROWS).reshape(-1, _BATCH):
                some = Decisions(*(column[batch] for column in rows))
                found, steps = gradients(layers, some, _ENTROPY * (1 + 3 * left) / 4), steps + 1
                # Adam.
                size = _FIRST_STEP * left * (1 - 0.999**steps) ** 0.5 / (1 - 0.9**steps)
                for layer, slope, mean, square in zip(layers, found, means, squares, strict=True):
                    mean += 0.1 * (slope - mean)
                    square += 0.001 * (slope**2 - square)
                    layer -= size * mean / (np.sqrt(square) + 1e-7)
        if (rounds - 1 - number) % 20 == 0:
            print(f"Round {number + 1}: first in {won:.0%} against two rivals", flush=True)
            save(layers, to)


if __name__ == "__main__":
    typer.run(main)
