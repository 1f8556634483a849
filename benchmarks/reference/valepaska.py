"""A slow Valepaska player: it plays hard's likeliest options out over guesses at the hidden cards.

Play-outs are too noisy to choose among dozens of moves, so hard's odds serve as a prior. Its own
later moves, and its rivals', are a normal computer's.
"""

from math import log
from random import Random
from typing import Any

import numpy as np
from numba import njit

from benchmarks.compiled.valepaska import Switches, features, follows, lookahead, sketch
from bot.engine.game import Level, Move
from bot.games.valepaska import computer
from bot.games.valepaska.expert import Expert
from bot.games.valepaska.reading import follow_claim, let_stand, read_position
from bot.games.valepaska.sketch import NOBODY
from bot.games.valepaska.state import Phase, View

_OPTIONS, _LEAST_ODDS = 3, 0.05
_GUESSES = 300
_PRIOR = 0.02
"""The chance of winning that each factor of e in hard's odds stands for."""
Sketch = sketch.Sketch


def play(view: View, random: Random) -> Move:
    if view.board.phase is Phase.RACE:
        return computer.choose(view, Level.HARD, random).move
    answering = view.board.phase is Phase.WINDOW
    expert = Expert(view, answering)
    likely = sorted(expert.odds, key=lambda option: -expert.odds[option])[:_OPTIONS]
    if len(likely := [one for one in likely if expert.odds[one] > _LEAST_ODDS]) == 1:
        return expert.favourite
    game, count = read_position(view)
    if game.claimant != NOBODY:
        (follow_claim if answering else let_stand)(view, game, count)
    wins = _wins(
        Switches(*(getattr(game.rules, name) for name in Switches._fields)),
        (view.seat, game.top, game.run, game.claimant, game.count),
        np.array([*game.out, NOBODY]),
        np.array([*game.claims, NOBODY]),
        np.array(count.chances()),
        np.array(count.sizes),
        expert.lie,
        np.array(likely),
        np.random.default_rng(random.getrandbits(64)),
    )
    scores = wins / _GUESSES + [_PRIOR * log(expert.odds[one]) for one in likely]
    return expert.move(likely[scores.argmax()])


@njit
def _wins(
    rules: Switches,
    facts: Any,
    out: Any,
    claims: Any,
    chances: Any,
    sizes: Any,
    lie: float,
    options: Any,
    random: Any,
) -> Any:
    """Counts, for each option, the guesses in which the seat is the next to go out."""
    room = list(sizes)
    known = Sketch(rules, follows(rules), [room], room, room)
    known.turn, known.top, known.run, known.claimant, known.count = facts
    known.out, known.claims = list(out[:-1]), list(claims[:-1])
    me, wins, by_spot = known.turn, np.zeros(len(options)), [list(spot) for spot in chances]
    for _ in range(_GUESSES):
        guessed, is_lie = lookahead.guess(known, by_spot, room, random), random.random() < lie
        for at in range(len(options)):
            game = guessed.copy()
            game.lie = is_lie
            if options[at] == features.DOUBTS:
                game.doubt(me)
            elif options[at] == features.BELIEVES:
                lookahead.settle(game, me, random)
            elif options[at] == features.DRAWS:
                game.draw()
            else:
                rank, cards = features.play_of(game, options[at])
                game.play(rank, cards)
                lookahead.settle(game, me, random)
            while len(game.out) == len(known.out) and not game.is_over():
                lookahead.take_turn(game, random)
            wins[at] += me in game.out
    return wins
