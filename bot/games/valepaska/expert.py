"""The hard player: a small neural network, fitted by self-play, that scores every option."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import exp, tanh
from operator import mul
from random import Random

from bot.engine.cards import Rank, rank_of
from bot.engine.game import Move
from bot.games.valepaska.features import BELIEVES, DOUBTS, DRAWS, LIE, features, options, play_of
from bot.games.valepaska.reading import let_stand, ranks_of, read_position
from bot.games.valepaska.sketch import NOBODY, Sketch
from bot.games.valepaska.state import BELIEVE, DOUBT, DRAW, View

_MOVES = {DRAWS: DRAW, BELIEVES: BELIEVE, DOUBTS: DOUBT}
_CLOSE = 0.25
"""Options with lower odds are never picked."""
_CERTAIN = 0.999


class Expert:
    """Weighs one decision: the answer to the open claim, or else the move if that claim stands."""

    def __init__(self, view: View, answering: bool) -> None:
        game, count = read_position(view)
        if game.claimant != NOBODY and not answering:
            let_stand(view, game, count)
        disproved = answering and count.lie_chance(game.claimant, game.top, game.count) > _CERTAIN
        open_to = [DOUBTS] if disproved else _worth_weighing(view, game)
        numbers = features(game, count)
        *hidden, last = layers()
        for layer in hidden:
            numbers = [max(0, _weigh(unit, numbers)) for unit in layer]
        scores = {option: _weigh(last[option], numbers) for option in open_to}
        best = max(scores.values())
        self._view, self._game = view, game
        self.odds = {option: exp(scores[option] - best) for option in scores}
        """How often the network picks each option, for each time that it picks its favourite."""
        self.lie = 1 if disproved else (1 + tanh(_weigh(last[LIE], numbers) / 2)) / 2
        """The chance that the open claim is false."""

    @property
    def favourite(self) -> Move:
        return self.move(max(self.odds, key=self.odds.__getitem__))

    def choose(self, random: Random) -> Move:
        """Picks among the close calls by luck, so that nobody can read the hand from them."""
        close = {option: odds**2 for option, odds in self.odds.items() if odds >= _CLOSE}
        return self.move(*random.choices(list(close), list(close.values())))

    def odds_of(self, move: Move) -> float:
        """Returns the odds of the options that are this move, but for suits."""
        bare = _bare(move)
        return sum(odds for option, odds in self.odds.items() if _bare(self.move(option)) == bare)

    def move(self, option: int) -> Move:
        if option in _MOVES:
            return _MOVES[option]
        rank, ranks = play_of(self._game, option)
        held = {one: [card for card in self._view.hand if rank_of(card) == one] for one in ranks}
        return Move("play", tuple([held[one].pop(0) for one in ranks]), rank)


def _worth_weighing(view: View, game: Sketch) -> list[int]:
    """Returns the options, or the one that is best beyond doubt: the network can miss those."""
    found, size = options(game), len(view.hand)
    if game.claimant != NOBODY:
        return [DOUBTS] if not view.board.claims and size == max(game.sizes) else found
    if game.stock or max(game.hands[view.seat]) < size:
        return found
    plays = {option: play_of(game, option) for option in found if option != DRAWS}
    return [option for option, (rank, cards) in plays.items() if cards == [rank] * size] or found


def _bare(move: Move) -> tuple[str, Rank | None, list[Rank]]:
    return move.verb, move.rank, sorted(ranks_of(move.cards))


@cache
def layers() -> list[list[list[float]]]:
    """Returns the network: for each unit of each layer its weights, and its bias last."""
    found: list[list[list[float]]] = json.loads((files(__package__) / "weights.json").read_bytes())
    return found


def _weigh(unit: Sequence[float], inputs: Sequence[float]) -> float:
    return sum(map(mul, unit, inputs), unit[-1])
