"""Compiles the shipped sketch of Valepaska, with its counting, features and casual play.

Each module is loaded a second time, so that the bot's own stay plain Python. Beware that in a
function with a comprehension, Numba drops writes through a loop's variable: after a change, see
that `NUMBA_DISABLE_JIT=1` plays the same games.
"""

import inspect
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any, NamedTuple, get_args, get_origin

import numpy as np
from numba import from_dtype, njit, typeof, types
from numba.experimental import jitclass

from bot.engine.cards import RANKS
from bot.games.valepaska.state import BURNED, PILE, STOCK, Rules, burns, claims_on


class Switches(NamedTuple):
    """The house rules, as Numba can hold them."""

    refill: bool
    burner_leads: bool
    truthful_leads: bool
    four_burns: bool
    courts_on_seven: bool
    may_draw: bool
    first_out: bool


def _numba_type(annotation: Any) -> Any:
    if annotation is Rules:
        return typeof(Switches(*[True] * len(Switches._fields)))
    if get_origin(annotation) is list:
        return types.List(_numba_type(get_args(annotation)[0]))
    return from_dtype(np.dtype(annotation))


_compiled: dict[str, Any] = {"burns": njit(burns)}
_float = njit(lambda number: number * 1.0)
"""Numba's own takes no truth value."""


def _compile(name: str) -> ModuleType:
    spec = find_spec(f"bot.games.valepaska.{name}")
    assert spec and spec.loader
    spec.loader.exec_module(module := module_from_spec(spec))
    for key, value in vars(module).items():
        if getattr(value, "__module__", None) == spec.name and inspect.isclass(value):
            fields = inspect.get_annotations(value).items()
            _compiled[key] = jitclass(value, [(one, _numba_type(kind)) for one, kind in fields])
        elif getattr(value, "__module__", None) == spec.name:
            _compiled[key] = njit(value, error_model="numpy")
    vars(module)["float"] = _float
    vars(module).update({key: _compiled[key] for key in vars(module).keys() & _compiled.keys()})
    return module


sketch, counting, features, lookahead = map(
    _compile, ("sketch", "counting", "features", "lookahead")
)

_FOLLOWS = np.array(
    [
        [[rank in claims_on(top or None, None, rules) for rank in range(14)] for top in range(14)]
        for rules in (Rules(), Rules(courts_on_seven=True))
    ]
)
_LADDER = claims_on(None, None, Rules())


@njit
def follows(rules: Switches) -> list[list[int]]:
    allowed = _FOLLOWS[int(rules.courts_on_seven)]
    return [[rank for rank in _LADDER if allowed[top, rank]] for top in range(len(RANKS) + 1)]


@njit(fastmath=True)
def evaluate(layers: tuple[Any, ...], inputs: Any) -> Any:
    """Runs the network. A layer has a row for each input, and its biases as the last."""
    for number, layer in enumerate(layers):
        outputs = layer[-1].copy()
        for at in range(len(inputs)):
            value = inputs[at]
            if value > 0 or (number == 0 and value < 0):
                for unit in range(len(outputs)):
                    outputs[unit] += value * layer[at, unit]
        inputs = outputs
    return inputs


@njit
def pick(scores: Any, options: list[int], random: Any) -> tuple[int, float]:
    """Draws an option by the softmax of its score. Returns it, and the chance that it had."""
    best = max([scores[one] for one in options])
    weights = [np.exp(scores[one] - best) for one in options]
    total = sum(weights)
    at, roll = 0, random.random() * total
    while at + 1 < len(options) and roll > weights[at]:
        at, roll = at + 1, roll - weights[at]
    return options[at], weights[at] / total


@njit
def move(game: Any, counts: list[Any], option: int) -> None:
    """Makes the play or the draw that an option stands for."""
    if option == features.DRAWS:
        seat, stock, pile = game.turn, game.stock.copy(), game.pile.copy()
        game.draw()
        tell_of_cards(game, counts, stock, pile, seat, seat)
    else:
        rank, cards = features.play_of(game, option)
        game.play(rank, cards)


@njit
def close_claim(game: Any, counts: list[Any], doubter: int) -> None:
    """Lets the open claim stand or be doubted, and tells the counts what their seats saw."""
    seat, stock, pile = game.claimant, game.stock.copy(), game.pile.copy()
    for count in counts:
        seen = pile[-game.count :] if doubter >= 0 or count.seat == seat else pile[:0]
        count.follow_play(seat, game.top, game.count, doubter, seen)
    taker = BURNED if doubter < 0 else seat if game.lie else doubter
    game.doubt(doubter) if doubter >= 0 else game.stand()
    tell_of_cards(game, counts, stock, pile, taker, seat)


@njit
def tell_of_cards(
    game: Any, counts: list[Any], stock: list[int], pile: list[int], taker: int, drawer: int
) -> None:
    """Tells the counts what has gone from the pile and from the stock, since they were these."""
    drawn = stock[len(game.stock) :]
    for count in counts:
        if pile and not game.pile:
            count.follow_cards(PILE, taker, len(pile), pile)
        if drawn:
            count.follow_cards(STOCK, drawer, len(drawn), drawn)
