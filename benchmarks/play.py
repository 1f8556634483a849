"""Random play, against RLCard's environments.

Both sides deal, find who is to move, build what that player sees, pick a legal move with
`Random.choice` and make it. RLCard's observation is a NumPy array, and ours a `View`, which in
Burnout includes the hand's best layout. Ours has four seats and RLCard's two. In Valepaska a play
is one card, and beliefs and doubts are moves, equally likely.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

import rlcard

from benchmarks.measure import Row, race
from benchmarks.random_moves import RANDOM_MOVE
from bot.engine.chance import Chance
from bot.engine.game import AnyGame, Lineup
from bot.games import GAMES

SEATS = 4
MOVES_A_ROUND = 5000
PEERS = {"leader": "uno", "valepaska": "uno", "burnout": "gin-rummy"}
LEAST = {"leader": 1, "valepaska": 0.6, "burnout": 1}
"""Valepaska's state has twenty fields, and `dataclasses.replace` takes nearly half of its move.
That is a few microseconds of the 25 ms that a move costs the bot, so it is left plain."""


def play_ours(game: AnyGame, random: Random) -> int:
    """Whole games, until there have been enough moves."""
    rules, choose, moves = game.rules_type(), RANDOM_MOVE[game.key], 0
    while moves < MOVES_A_ROUND:
        chance = Chance(random.randbytes(32))
        state, _ = game.deal(rules, Lineup(SEATS, dealer=0), chance)
        while prompts := game.prompts(state, 0):
            seat = prompts[0].seat
            state, _ = game.apply(state, seat, choose(game.view(state, seat), random), chance)
            moves += 1
    return moves


def play_theirs(environment: Any, random: Random) -> int:
    moves = 0
    while moves < MOVES_A_ROUND:
        seen, _ = environment.reset()
        while not environment.is_over():
            seen, _ = environment.step(random.choice(list(seen["legal_actions"])))
            moves += 1
    return moves


def rows() -> Iterator[Row]:
    for key, peer in PEERS.items():
        environment = rlcard.make(peer, config={"seed": 0})
        result = race(
            partial(play_ours, GAMES[key], Random(0)), partial(play_theirs, environment, Random(0))
        )
        yield Row(
            f"Random {key.title()}",
            f"{1 / result.ratio:.2f} times the moves a second of {peer} "
            f"({result.costs('µs', 1e6)} a move)",
            f"at least {LEAST[key]}",
            1 / result.ratio >= LEAST[key],
        )
